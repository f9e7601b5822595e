"""The tab of any game, and what the main window asks of it."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Any, Generic, Self

from PySide6.QtCore import Signal
from PySide6.QtGui import QFocusEvent, QHideEvent
from PySide6.QtWidgets import QWidget

from balance_app.export import Subject
from balance_app.gui.common.game_controller import GameController
from balance_app.gui.common.preferences import Preferences
from balance_app.gui.common.search_runner import SearchRunner
from balance_app.gui.common.store import Store
from balance_app.gui.common.widgets import Note, Tone, heading
from balance_app.gui.frame.ending import End, Ending
from balance_app.gui.frame.puzzle_bar import PuzzleBar
from balance_app.gui.frame.tab_layout import Parts, TabLayout, Words
from balance_app.lessons.sets import Item
from balance_app.play.analysis import A
from balance_app.play.task import task_of


class TabCommand(Enum):
    """The menu entries and keys that only some games have."""

    ANSWER = auto()
    CHECK_PLAN = auto()
    COPY_CODE = auto()
    PASTE_CODE = auto()
    SHOW_OWN_TREE = auto()
    SHOW_COMPARISON = auto()


class PuzzleTab(QWidget, Generic[A]):
    """A tab is built afresh when the language, the theme or the type size changes; its `store` lives on."""

    export_wanted = Signal()
    copy_wanted = Signal()
    """For the answer in words."""

    def __init__(self, store: Store[Any, Any], runner: SearchRunner[A], preferences: Preferences) -> None:
        super().__init__()
        self.store = store
        self.runner = runner
        self.controller = GameController(store, runner, self)
        self.preferences = preferences.limited_by(self.controller.allows, self)
        self.position = heading("")
        self.message = Note()
        self.message.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self.ending = Ending(self.message)
        self.whole_tree = False
        """Whether the player's own tree is known to answer every outcome in time."""
        self.commands: dict[TabCommand, Callable[[], None]] = {}

    def lay_out(self, parts: Parts, *, presenting: bool) -> None:
        self.bar = PuzzleBar(parts.form, self.new_game, presenting=presenting)
        self.panes, self._instrument = parts.panes, parts.instrument
        self.tab_layout = TabLayout(
            parts, Words(self.bar, self.position, self.message, self.ending), presenting=presenting
        )
        self.setLayout(self.tab_layout)
        if not presenting:
            self.controller.stepped.connect(self.panes.bring_up_plan)

    def say(self, statement: str, position: str, message: tuple[str, Tone], end: End | None) -> None:
        self.bar.statement.say(statement)
        self.bar.allow_change(task_of(self.store.history) is None)
        self.position.setText(position)
        self.message.say(*message)
        self.ending.show_game(end, interrupted=self.controller.remark is not None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        # A focus proxy would do this too, but it would make the Tab key skip the controls before it.
        self._instrument.setFocus(event.reason())

    def hideEvent(self, event: QHideEvent) -> None:
        self.controller.set_playing(False)

    def take_over(self, old: Self) -> None:
        """Show what the tab that this one replaces was showing."""
        self.panes.take_over(old.panes)
        # Nobody asked for the first pane, so a lesson begins without it.
        if self.tab_layout.presenting and not old.tab_layout.presenting and not old.panes.currentIndex():
            self.panes.setCurrentWidget(self.panes.history)
        if old.bar.change.isChecked() and not self.tab_layout.presenting:
            self.bar.change.click()

    def open(self, content: Any) -> None:
        """Take up what its kind of game made of a file."""
        self.store.take_up(content)

    @property
    def item(self) -> Item:
        """The puzzle on show, as it would stand in a set."""
        raise NotImplementedError

    @property
    def is_won(self) -> bool:
        """Whether the game as it stands could earn a mark, help apart."""
        raise NotImplementedError

    def new_game(self) -> None:
        """Start the same puzzle again."""
        raise NotImplementedError

    def clear_pans(self) -> None:
        raise NotImplementedError

    def with_subjects(self, use: Callable[[Sequence[Subject]], None]) -> None:
        """Pass `use` what there is to export, the likeliest first, once any search for it has ended."""
        raise NotImplementedError
