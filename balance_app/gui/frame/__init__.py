"""What every game's tab is built on: the puzzle in a sentence, the instrument, the panes and the ending."""

from balance_app.gui.frame.ending import End, Ending
from balance_app.gui.frame.panes import Panes
from balance_app.gui.frame.room import Parts
from balance_app.gui.frame.tab import PuzzleTab

__all__ = ["End", "Ending", "Panes", "Parts", "PuzzleTab"]
