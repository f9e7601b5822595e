"""The panes beside the balance. In a challenge or in homework, to look at the solver's is to take help."""

from functools import partial

from PySide6.QtWidgets import QTabWidget

from balance_app.gui.balls.alternatives_pane import AlternativesPane
from balance_app.gui.balls.decoding_pane import DecodingPane
from balance_app.gui.balls.history_pane import HistoryPane
from balance_app.gui.balls.own_tree_pane import OwnTreePane
from balance_app.gui.balls.plan_pane import PlanPane
from balance_app.gui.conductor import Conductor
from balance_app.gui.store import Store
from balance_app.play.ball_analysis import BallAnalysis
from balance_app.play.ball_game import BallGame
from balance_app.play.ball_moves import BallMove
from balance_app.play.task import Help
from balance_app.text import _


class Panes(QTabWidget):
    def __init__(self, store: Store[BallMove, BallGame], conductor: Conductor[BallAnalysis]) -> None:
        super().__init__()
        self._store = store
        self._conductor = conductor
        self._lineage = store.history.lineage
        self.history = HistoryPane()
        self.own_tree = OwnTreePane(conductor)
        self.plan = PlanPane(conductor.analyst)
        self.alternatives = AlternativesPane()
        self.decoding = DecodingPane()
        self.setAccessibleName(_("History and plan"))
        self.addTab(self.history, _("History"))
        self.addTab(self.own_tree, _("My tree"))
        self.addTab(self.plan, _("Plan"))
        self.addTab(self.alternatives, _("Compare"))
        self.addTab(self.decoding, _("Decoding"))
        store.changed.connect(self._follow_task)
        self.currentChanged.connect(self._follow_task)
        self._follow_task()

    def show_analysis(self, analysis: BallAnalysis, *, coach: bool, deductions: bool) -> None:
        self.history.show_analysis(analysis, coach=coach, deductions=deductions)
        pane = self.currentWidget()
        if isinstance(pane, PlanPane | AlternativesPane):
            pane.show_analysis(analysis)
        elif pane is self.own_tree:
            self.own_tree.show_analysis(analysis, answers=deductions)
        spot = analysis.spot
        self.setTabVisible(self.indexOf(self.decoding), bool(spot and spot.plan.fixed))
        if spot and spot.plan.fixed:
            self.decoding.show_table(
                analysis.decoding(spot.plan) or {}, spot.node.path, digital=analysis.game.puzzle.digital
            )

    def _follow_task(self) -> None:
        history, allowed = self._store.history, self._conductor.allows(Help.PLAN)
        fresh, self._lineage = history.lineage is not self._lineage, history.lineage
        telling = self.plan, self.alternatives, self.decoding
        if history.now.start.task and self.currentWidget() in telling:
            # A pane that was left open must not spoil an attempt before it has begun.
            again = partial(self.setCurrentIndex, self.currentIndex())
            if (
                fresh
                or not allowed
                or not (self._shows_typed_plan() or self._conductor.permits(Help.PLAN, again))
            ):
                self.setCurrentWidget(self.history)
        for pane in telling:
            self.setTabEnabled(self.indexOf(pane), allowed)

    def _shows_typed_plan(self) -> bool:
        game = self._store.game
        typed = game.own_plan is not None and bool(game.own_plan.weighings)
        return typed and not game.results and self.currentWidget() is not self.alternatives
