"""The panes of the Salt tab."""

from PySide6.QtWidgets import QPushButton, QWidget

from balance_app.gui.common.game_controller import GameController
from balance_app.gui.common.store import Store
from balance_app.gui.common.widgets import announce, column, panel
from balance_app.gui.frame import Panes
from balance_app.gui.salt import commentary
from balance_app.gui.salt.step_list import StepList
from balance_app.gui.salt.tree.pane import TreePane
from balance_app.play.history import Back
from balance_app.play.salt.analysis import Merit, SaltAnalysis
from balance_app.play.salt.game import SaltGame, SaltMove
from balance_app.play.task import task_of
from balance_app.text import _


class SaltPanes(Panes):
    def __init__(self, store: Store[SaltMove, SaltGame], controller: GameController[SaltAnalysis]) -> None:
        self.tree = TreePane(controller.runner)
        self.step_list = StepList(_("History"), _("Your weighings will be listed here."))
        self.retry_button = QPushButton()
        history = panel(column(self.step_list, self.retry_button))
        self._graded = 0
        self._slip: int | None = None
        self._marked_in: object = store.history.lineage
        super().__init__(
            store, controller, {_("Tree"): self.tree, _("History"): history}, history, [self.tree]
        )
        self.retry_button.clicked.connect(self._retry)
        self.tree.marked.clicked.connect(self._follow_game)

    def gives_help(self, pane: QWidget) -> bool:
        """The tree is help if it marks solutions; and in a challenge always, as it works out the masses."""
        return self.tree.marked.isChecked() or task_of(self._store.history) is not None

    def bring_up_plan(self) -> None:
        self.tree.marked.setChecked(True)
        super().bring_up_plan()

    def _follow_game(self) -> None:
        self._follow_puzzle()
        super()._follow_game()
        if self._store.game.reckoning.asked:  # The tree's rows have the masses.
            self.setTabEnabled(self.indexOf(self.tree), False)

    def _follow_puzzle(self) -> None:
        if self._marked_in is not self._store.history.lineage:
            self._marked_in = self._store.history.lineage
            self.tree.marked.setChecked(False)
        self.tree.follow_puzzle(self._store.game.puzzle)

    def show_analysis(self, analysis: SaltAnalysis, *, coach: bool) -> None:
        game = analysis.game
        # The search runner hears of a new game before the panes do.
        self._follow_puzzle()
        if self.tree.isVisible():
            self.tree.show_analysis(analysis)
        merits, review = (analysis.merits, analysis.review) if coach else ([], None)
        way = analysis.solvers_way if self.isVisible() else None
        # A challenge would count a better weighing, or how many are still needed, as help.
        entries = commentary.history_entries(
            analysis, way, coach=coach, advise=not task_of(self._store.history)
        )
        self.step_list.show_entries(entries)
        if len(merits) > self._graded and merits[-1] is not Merit.KEPT:
            announce(self.step_list, entries[len(merits) - 1].verdict)
        self._graded, self._slip = len(merits), review.slip if review else None
        self.retry_button.setVisible(self._slip is not None)
        if self._slip is not None:
            self.retry_button.setText(commentary.retry_caption(game, self._slip))

    def _retry(self) -> None:
        self._controller.play(*[Back()] * (len(self._store.game.changes) - (self._slip or 0)))
