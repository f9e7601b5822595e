"""The panes of the Balls tab."""

from PySide6.QtWidgets import QWidget

from balance_app.gui.balls.panes.alternatives import AlternativesPane
from balance_app.gui.balls.panes.decoding import DecodingPane
from balance_app.gui.balls.panes.history import HistoryPane
from balance_app.gui.balls.panes.own_tree import OwnTreePane
from balance_app.gui.balls.panes.plan import PlanPane
from balance_app.gui.common.game_controller import GameController
from balance_app.gui.common.store import Store
from balance_app.gui.frame import Panes
from balance_app.play.balls.analysis import BallAnalysis
from balance_app.play.balls.game import BallGame
from balance_app.play.balls.moves import BallMove
from balance_app.text import _
from balance_app.text.balls.statement import instrument_of


class BallPanes(Panes):
    history: HistoryPane

    def __init__(self, store: Store[BallMove, BallGame], controller: GameController[BallAnalysis]) -> None:
        history = HistoryPane()
        self.own_tree = OwnTreePane(controller)
        self.plan = PlanPane(controller.runner)
        self.alternatives = AlternativesPane()
        self.decoding = DecodingPane()
        panes = {
            _("History"): history,
            _("My tree"): self.own_tree,
            _("Plan"): self.plan,
            _("Compare"): self.alternatives,
            _("Decoding"): self.decoding,
        }
        super().__init__(store, controller, panes, history, [self.plan, self.alternatives, self.decoding])

    def gives_help(self, pane: QWidget) -> bool:
        """A fixed plan that the player has just typed is their own."""
        game = self._store.game
        typed = game.own_plan is not None and bool(game.own_plan.weighings)
        return not typed or bool(game.results) or pane is self.alternatives

    def show_analysis(self, analysis: BallAnalysis, *, coach: bool, deductions: bool) -> None:
        self.history.show_analysis(analysis, coach=coach, deductions=deductions)
        pane = self.currentWidget()
        if isinstance(pane, PlanPane | AlternativesPane):
            pane.show_analysis(analysis)
        elif pane is self.own_tree:
            self.own_tree.show_analysis(analysis, answers=deductions)
        plan_position = analysis.plan_position
        self.setTabVisible(self.indexOf(self.decoding), bool(plan_position and plan_position.plan.fixed))
        if plan_position and plan_position.plan.fixed:
            self.decoding.show_table(
                analysis.decoding(plan_position.plan) or {},
                plan_position.node.path,
                instrument_of(analysis.game.puzzle),
            )
