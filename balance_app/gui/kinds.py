"""The tabs that the window has, in order: one for each kind of game in `play/kinds.py`."""

from balance_app.gui.balls.kind import BALLS_TAB
from balance_app.gui.salt.kind import SALT_TAB
from balance_app.gui.weights.kind import WEIGHTS_TAB

TAB_KINDS = [BALLS_TAB, SALT_TAB, WEIGHTS_TAB]
