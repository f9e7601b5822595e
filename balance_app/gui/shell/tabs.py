"""The two tabs. They are built afresh when the language, the theme or the type size changes."""

from PySide6.QtWidgets import QStyle, QTabWidget

from balance_app.gui.balls import BallsTab
from balance_app.gui.common.widgets import button, panel, row
from balance_app.gui.lessons.controller import LessonController
from balance_app.gui.lessons.task_bar import TaskBar
from balance_app.gui.salt import SaltTab
from balance_app.lessons.workbook import COURSE
from balance_app.play.save_file import Tab
from balance_app.text import _


class Tabs(QTabWidget):
    def __init__(self, lessons: LessonController, balls: BallsTab, salt: SaltTab) -> None:
        super().__init__()
        self.lessons = lessons
        self.workspace = workspace = lessons.workspace
        self.balls = balls
        self.salt = salt
        self.setAccessibleName(_("Puzzles"))
        self.addTab(balls, _("Balls"))
        self.addTab(salt, _("Salt"))
        self.challenges = button(
            _("Challenges"),
            self._list_challenges,
            _("New here? Start with three balls, and learn one idea at a time"),
        )
        corner = row(self.challenges)
        self.setCornerWidget(panel(corner))
        corner.setContentsMargins(0, 0, self.style().pixelMetric(QStyle.PixelMetric.PM_LayoutRightMargin), 0)
        self.task_bars = {tab: TaskBar(lessons, tab) for tab in (balls, salt)}
        self.task_bars[balls].plan_wanted.connect(balls.check_plan)
        self._follow_workspace()
        self.currentChanged.connect(self._report)
        workspace.changed.connect(self._follow_workspace)
        for changed in balls.store.changed, salt.store.changed, self.currentChanged:
            changed.connect(self._name_the_list)
        self._name_the_list()
        lessons.item_begun.connect(self._focus_game)

    @property
    def current(self) -> BallsTab | SaltTab:
        return (self.balls, self.salt)[self.currentIndex()]

    def _name_the_list(self) -> None:
        self.challenges.setText(_("Challenges") if self.lessons.key_in_use == COURSE else _("Homework"))

    def _list_challenges(self) -> None:
        self.lessons.list_items()

    def _focus_game(self) -> None:
        self.current.setFocus()

    def _report(self, index: int) -> None:
        self.workspace.show_tab(list(Tab)[index])

    def _follow_workspace(self) -> None:
        if (index := list(Tab).index(self.workspace.tab)) != self.currentIndex():
            self.setCurrentIndex(index)
            self.current.setFocus()
