"""What a kind of game gives the window."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QGraphicsView

from balance_app.export import Subject
from balance_app.gui.common.preferences import Preferences
from balance_app.gui.common.solver_service import SolverService
from balance_app.gui.common.workspace import Workspace
from balance_app.gui.frame.tab import PuzzleTab
from balance_app.play.kind import AnyKind
from balance_app.text.help import KeySection, RuleSection


class ReplayView(NamedTuple):
    """The instrument by itself, and how to show a state of the game on it."""

    view: QGraphicsView
    show_game: Callable[[Any], None]


class TabKind(NamedTuple):
    game: AnyKind
    title: str
    """Not yet translated."""
    build: Callable[[Workspace, SolverService, Preferences, bool], PuzzleTab[Any]]
    """The last argument is whether the window is in presentation mode."""
    replay_view: Callable[[Preferences], ReplayView]
    in_view: Callable[[Any], Subject | QImage]
    """What Copy as picture takes from the tab."""
    rule_sections: Callable[[], list[RuleSection]]
    key_sections: Callable[[], list[KeySection]] = list
    with_figures: Callable[[Sequence[Subject], Any], Sequence[Subject]] = lambda trees, _tab: trees
    """Adds what else the tab can export to its trees, the likeliest first."""
    deduction_settings: tuple[str, ...] = ()
    """The preferences under which the tab shows the player what follows from a weighing."""
