"""A tab for each kind of game. All are rebuilt when the language, the theme or the type size changes."""

from typing import Any

from PySide6.QtWidgets import QStyle, QTabWidget

from balance_app.gui.common.preferences import Preferences
from balance_app.gui.common.widgets import button, panel, row
from balance_app.gui.frame import PuzzleTab, TabKind
from balance_app.gui.kinds import TAB_KINDS
from balance_app.gui.lessons.controller import LessonController
from balance_app.gui.lessons.task_bar import TaskBar
from balance_app.lessons.workbook import COURSE
from balance_app.opening import GameFile
from balance_app.text import _


class Tabs(QTabWidget):
    def __init__(self, lessons: LessonController, preferences: Preferences, *, presenting: bool) -> None:
        super().__init__()
        self.lessons = lessons
        self.workspace = workspace = lessons.workspace
        self.named = {
            kind.game.name: kind.build(workspace, lessons.service, preferences, presenting)
            for kind in TAB_KINDS
        }
        self.setAccessibleName(_("Puzzles"))
        for kind, tab in zip(TAB_KINDS, self.named.values(), strict=True):
            self.addTab(tab, _(kind.title))
        self.challenges = button(
            _("Challenges"),
            self._list_challenges,
            _("New here? Start with three balls, and learn one idea at a time"),
        )
        corner = row(self.challenges)
        self.setCornerWidget(panel(corner))
        corner.setContentsMargins(0, 0, self.style().pixelMetric(QStyle.PixelMetric.PM_LayoutRightMargin), 0)
        self.task_bars = {tab: TaskBar(lessons, tab) for tab in self.named.values()}
        self._follow_workspace()
        self.currentChanged.connect(self._report)
        workspace.changed.connect(self._follow_workspace)
        lessons.item_begun.connect(self._focus_game)

    @property
    def current_kind(self) -> TabKind:
        return TAB_KINDS[self.currentIndex()]

    @property
    def current(self) -> PuzzleTab[Any]:
        return self.named[self.current_kind.game.name]

    def open(self, opened: GameFile) -> None:
        self.named[opened.kind.name].open(opened.content)

    def take_over(self, old: "Tabs") -> None:
        for name, tab in self.named.items():
            tab.take_over(old.named[name])

    def _list_challenges(self) -> None:
        self.lessons.list_items()

    def _focus_game(self) -> None:
        self.current.setFocus()

    def _report(self) -> None:
        self.workspace.show_tab(self.current_kind.game)

    def _follow_workspace(self) -> None:
        self.challenges.setText(_("Challenges") if self.lessons.key_in_use == COURSE else _("Homework"))
        if (tab := self.named[self.workspace.tab.name]) is not self.currentWidget():
            self.setCurrentWidget(tab)
            tab.setFocus()
