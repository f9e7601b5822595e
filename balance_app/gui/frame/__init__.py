"""What every game's tab is built on: the puzzle in a sentence, the instrument, the panes and the ending."""

from balance_app.gui.frame.ending import End, Ending
from balance_app.gui.frame.panes import Panes
from balance_app.gui.frame.tab import PuzzleTab, TabCommand
from balance_app.gui.frame.tab_kind import ReplayView, TabKind
from balance_app.gui.frame.tab_layout import Parts

__all__ = ["End", "Ending", "Panes", "Parts", "PuzzleTab", "ReplayView", "TabCommand", "TabKind"]
