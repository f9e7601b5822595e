"""The plan, and the reasons for it. Nothing is shown, or searched for, until the pane is opened."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent, QStandardItemModel
from PySide6.QtWidgets import QBoxLayout, QTextBrowser, QWidget

from balance_app.balls import Method, Plan
from balance_app.balls.plans.nodes import StrategyNode
from balance_app.balls.solvers.solving import methods_for
from balance_app.gui.balls.tree.nodes import TreeNode
from balance_app.gui.balls.tree.view import DrawnTree
from balance_app.gui.common.search_runner import SearchRunner
from balance_app.gui.common.widgets import (
    STRETCH,
    Note,
    Tone,
    button,
    choice,
    column,
    export_buttons,
    letters,
    panel,
    row,
    section,
    split,
)
from balance_app.play.analysis import NoAnswerError, Question
from balance_app.play.balls.analysis import BallAnalysis
from balance_app.play.balls.plans import PlanPosition
from balance_app.text import _
from balance_app.text.balls.nodes import NodeWording
from balance_app.text.balls.plans import (
    answer_sentence,
    following_sentence,
    has_gap,
    headline_within,
    lies_sentence,
    method_name,
    method_summary,
    pans_phrase,
)
from balance_app.text.balls.proofs import proof_lines
from balance_app.text.balls.reasons import reasons
from balance_app.text.common import sentences, weighings

_WIDE_IN_LETTERS = 120


def _explain(plan: Plan, node: TreeNode) -> list[tuple[str, list[str]]]:
    """The reasons for a node's weighing, or its answer, as sections that each have a heading and lines."""
    known, weighing = node.place.knowledge, node.place.weighing
    if weighing is None:
        case = next(known.cases()) if known.puzzle.lies and known.case_count == 1 else None
        return [(answer_sentence(known.answer()), [lies_sentence(case, node.results)] if case else [])]
    why = _("Why {weighing}?").format(weighing=pans_phrase(weighing, brief=True))
    sections = [(why, reasons(plan, known, node.results, weighing))]
    if plan.proof and not node.path:
        sections.append((_("Why not fewer?"), proof_lines(plan.proof)))
    return sections


class PlanPane(QWidget):
    method_chosen = Signal(object)
    comparison_wanted = Signal()
    export_wanted = Signal()
    copy_wanted = Signal()

    def __init__(self, runner: SearchRunner[BallAnalysis]) -> None:
        super().__init__()
        self._runner = runner
        self._html = ""
        self._plan: Plan | None = None
        self._root: TreeNode | None = None
        self.headline = Note()
        self.following = Note()
        self.method = choice({method: method_name(method) for method in Method})
        self.method.setPlaceholderText(_("Your plan"))
        self.method.activated.connect(self._choose_method)
        self._search_again = button(
            _("Keep searching"),
            self._go_on,
            _("Search with no time limit, until the fewest weighings are proved or you press Cancel"),
        )
        self._further: Question | None = None
        self.tree: DrawnTree[TreeNode] = DrawnTree(_("Plan"))
        self.tree.moved.connect(self._show_reasons)
        self.reasons = QTextBrowser()
        self.reasons.setAccessibleName(_("Reasons"))
        self.reasons.setTabChangesFocus(True)
        self.method.setAccessibleName(_("Method"))
        for index, method in enumerate(Method):
            self.method.setItemData(index, method_summary(method), Qt.ItemDataRole.ToolTipRole)
        methods = column(self.method, button(_("Compare methods…"), self.comparison_wanted.emit), STRETCH)
        self.reasons.setMinimumHeight(6 * self.fontMetrics().lineSpacing())
        self._below = row(self.reasons, methods)
        self._splitter = splitter = split({self.tree: 80, panel(self._below): 20}, across=False)
        top = row(self.headline, export_buttons(self.copy_wanted.emit, self.export_wanted.emit))
        top.setStretch(0, 1)
        layout = column(top, self.following, self._search_again, splitter)
        layout.setStretchFactor(splitter, 1)
        layout.setContentsMargins(0, 6, 0, 0)
        self.setLayout(layout)

    def _choose_method(self, index: int) -> None:
        self.method_chosen.emit(list(Method)[index])

    def _go_on(self) -> None:
        self.tree.setFocus()
        if self._further:
            self._runner.go_on(self._further)
        else:
            self._runner.retry(unlimited=True)

    def _show_method(self, analysis: BallAnalysis) -> None:
        self.method.setCurrentIndex(-1 if analysis.game.own_plan else list(Method).index(analysis.method))
        self.method.setToolTip(self.method.currentData(Qt.ItemDataRole.ToolTipRole) or "")
        entries, serving = self.method.model(), methods_for(analysis.game.puzzle)
        assert isinstance(entries, QStandardItemModel)
        for index, method in enumerate(Method):
            entries.item(index).setEnabled(method in serving)

    def _show_headline(self, analysis: BallAnalysis) -> PlanPosition | None:
        try:
            plan_position = analysis.find_plan_position()
        except NoAnswerError as error:
            self.headline.say(str(error) or _("Searching…"), Tone.MUTED)
            return None
        made = len(plan_position.plan.given)
        start = _("From where you stood after {weighings}:").format(weighings=weighings(made))
        if not made:
            start = (
                _("With every weighing chosen in advance:")
                if plan_position.plan.method is Method.FIXED
                else ""
            )
        allowed = None if made or analysis.game.own_plan else analysis.game.start.weighings
        best = analysis.best_for(plan_position.plan)
        searching = analysis.is_searching(best)
        self._further = analysis.further_search(best)
        spent = has_gap(best) and not (searching or self._further)
        headline = headline_within(best, allowed, searching=searching)
        self.headline.say(sentences(start, headline, _("The search can go no further.") if spent else ""))
        self.following.say(following_sentence(plan_position.plan, best), Tone.MUTED)
        return plan_position

    def show_analysis(self, analysis: BallAnalysis) -> None:
        self._show_method(analysis)
        self._further = None
        plan_position = self._show_headline(analysis)
        self.following.setVisible(bool(plan_position and self.following.text()))
        stopped = plan_position is None and analysis.search_cache.stopped()
        self._search_again.setVisible(bool(stopped or self._further))
        if plan_position is None:
            self.tree.show_nothing()
            self._show_reasons()
            return
        root, plan = self._root, plan_position.plan
        wording = NodeWording(brief=True)
        # A higher bound makes a new plan of the same tree, which must keep its folds.
        same_tree = self._plan is not None and self._plan.finding.strategy is plan.finding.strategy
        if root is None or not same_tree or root.wording != wording:
            root = self._root = TreeNode(StrategyNode(plan.root, plan.given), wording)
        earlier, self._plan = self._plan, plan
        here = root.at(plan_position.node.path)
        on_pans = here.parent if analysis.game.tilt is not None else None
        self.tree.show_tree([root], here, on_pans=on_pans)
        if same_tree and plan is not earlier:
            self._show_reasons()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A tree is taller than it is wide, so where there is room the reasons go beside it."""
        wide = self.width() > letters(self, _WIDE_IN_LETTERS)
        self._splitter.setOrientation(Qt.Orientation.Horizontal if wide else Qt.Orientation.Vertical)
        self._below.setDirection(
            QBoxLayout.Direction.TopToBottom if wide else QBoxLayout.Direction.LeftToRight
        )

    def _show_reasons(self) -> None:
        node, plan = self.tree.current, self._plan
        with self._runner.analysis.worded():
            html = "".join(section(*each) for each in _explain(plan, node)) if plan and node else ""
        if html != self._html:
            self._html = html
            self.reasons.setHtml(html)
