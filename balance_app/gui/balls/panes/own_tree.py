"""My tree: the player's own strategy, as it grows."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from balance_app.balls.coach.survey import Completion, OwnBranch
from balance_app.balls.plans.nodes import OwnNode
from balance_app.balls.plans.own_tree import OwnTree
from balance_app.gui.balls.tree.nodes import OwnTreeNode
from balance_app.gui.balls.tree.view import DrawnTree
from balance_app.gui.common.game_controller import GameController
from balance_app.gui.common.widgets import STRETCH, Note, Tone, add_action, button, column, row
from balance_app.play.analysis import NoAnswerError
from balance_app.play.balls import posts, tree_moves
from balance_app.play.balls.analysis import BallAnalysis
from balance_app.play.balls.moves import BallMove, Graft, Prune
from balance_app.play.task import Help
from balance_app.text import _
from balance_app.text.balls.nodes import NodeWording
from balance_app.text.balls.own_tree import appraisal_sentences, branch_sentences, coverage_sentence
from balance_app.text.balls.posts import progress_sentence, verdict_headline


class OwnTreePane(QWidget):
    adversary_wanted = Signal()
    export_wanted = Signal()
    going_on = Signal()
    """Next open branch or Mirror was pressed."""

    def __init__(self, controller: GameController[BallAnalysis]) -> None:
        super().__init__()
        self._controller = controller
        self.headline = Note()
        self.tree: DrawnTree[OwnTreeNode] = DrawnTree(_("My tree"))
        self.tree.chosen.connect(self._go_to_chosen)
        self._roots: list[OwnTreeNode] = []
        self.reason = Note(tone=Tone.MUTED)
        self._next = button(_("Next open branch"), self.go_on)
        self._mirror = button(_("Mirror"), self._fill_twin, _("Copy a finished branch to the opposite tilt"))
        for onward in (self._next, self._mirror):
            onward.clicked.connect(self.going_on)
        self._restore = button(_("Add to my tree"), self._put_in_front)
        self._restore.hide()
        self._adversary = button(
            _("Test my tree"),
            self.adversary_wanted.emit,
            _("Watch your tree meet the hardest outcomes"),
        )
        self._export = button(_("Export…"), self.export_wanted.emit)
        more, menu = QPushButton(_("More")), QMenu(self)
        more.setMenu(menu)
        self._finish_here = add_action(menu, _("Let the solver finish this branch"), self._finish_branch)
        self._finish_everywhere = add_action(menu, _("Let the solver finish all"), self._finish_tree)
        menu.addSeparator()
        self._delete = add_action(menu, _("Delete this weighing and its branches"), self._prune)
        self.tree.menu_wanted.connect(self._show_menu)
        self._menu = menu
        self._adversary.hide()
        buttons = row(self._next, self._mirror, self._adversary, more, STRETCH)
        top = row(self.headline, self._export)
        top.setStretch(0, 1)
        why = row(self.reason, self._restore)
        why.setStretch(0, 1)
        layout = column(top, self.tree, why, buttons)
        layout.setStretchFactor(self.tree, 1)
        layout.setContentsMargins(0, 6, 0, 0)
        self.setLayout(layout)

    def show_analysis(self, analysis: BallAnalysis, *, answers: bool) -> None:
        """Until the survey of the new tree is ready, the old one stays on show."""
        try:
            root, way = analysis.survey(), analysis.way()
            complete = not root.open_cases and root.variation is not None
            post = analysis.game.start.post is not None
            appraisal = analysis.appraisal() if complete and not post else None
            judged = posts.standing(analysis).verdict if post else None
        except NoAnswerError as error:
            if str(error):
                self.headline.say(str(error), Tone.ERROR)
            return
        here, allowed, par = way[-1], analysis.allowed, analysis.par
        if judged:
            self.headline.say(verdict_headline(judged), Tone.GOOD if judged.works else Tone.ERROR)
        elif post:
            self.headline.say(progress_sentence(root))
        elif appraisal:
            verdict = appraisal_sentences(root, appraisal, allowed, fewest=bool(par and par.optimal))
            self.headline.say(verdict, Tone.GOOD if root.completion is Completion.FINISHED else Tone.PLAIN)
        else:
            self.headline.say(coverage_sentence(root, allowed))
        counts = here in root.walk()
        unfinished = root.variation is not None and root.completion is not Completion.FINISHED
        self.reason.setVisible((unfinished and not post) or not counts)
        if counts:
            self.reason.say(
                branch_sentences(here), Tone.ERROR if here.completion is Completion.LATE else Tone.MUTED
            )
        else:
            self.reason.say(_("This weighing is set aside: your tree uses another here."), Tone.MUTED)
        wording = NodeWording(brief=True, names_cases=answers)
        self._show_tree(root, way, wording, analysis.game.start.tree if post else ())
        for control in (self._next, self._mirror, self._adversary):
            control.setVisible((control is self._adversary) == complete)
        if analysis.game.start.task or post:
            self._adversary.hide()  # The marks or the verdict have checked every branch.
        solver = self._controller.allows(Help.PLAN)
        self._export.setEnabled(solver)
        self._next.setEnabled(root.variation is not None)
        self._mirror.setEnabled(tree_moves.twins(way, late_too=post) is not None)
        self._finish_here.setEnabled(solver and not post and here.open_cases > 0)
        self._finish_everywhere.setEnabled(solver and not post and root.open_cases > 0)
        self._restore.setVisible(not counts)
        self._delete.setEnabled(any(branch.variation for branch in way))

    def _show_tree(self, root: OwnBranch, way: list[OwnBranch], wording: NodeWording, read: OwnTree) -> None:
        shown = self._roots[0] if self._roots else None
        if shown is None or shown.place.branch is not root or (shown.wording, shown.read) != (wording, read):
            self._roots = [OwnTreeNode(node, wording, read=read) for node in OwnNode.tried_at(root)]
        choices: Sequence[OwnTreeNode] = self._roots
        for branch in way:
            here = next(node for node in choices if node.place.branch is branch)
            choices = here.below
        self.tree.show_tree(self._roots, here, grown=bool(shown and shown.place.knowledge == root.knowledge))

    def _show_menu(self, node: OwnTreeNode, point: QPoint) -> None:
        self.tree.choose(node)
        self._menu.popup(point)

    def _go_to_chosen(self) -> None:
        assert self.tree.current
        self._go_to(self.tree.current.place.branch)

    def _make(self, move_for: Callable[[BallAnalysis], BallMove | None]) -> None:
        self._controller.when_known(move_for, self._play)

    def _play(self, move: BallMove | None) -> None:
        if move is not None:
            self._controller.play(move)

    def _go_to(self, branch: OwnBranch) -> None:
        if not self._controller.runner.analysis.game.stands_at(branch.results, branch.weighing):
            self._play(tree_moves.visit(branch))

    def go_on(self) -> None:
        """Go to the next branch that still needs a weighing."""

        def next_end(analysis: BallAnalysis) -> OwnBranch | None:
            return tree_moves.next_open(analysis.survey(), analysis.way()[-1])

        self._controller.when_known(next_end, lambda end: self._go_to(end) if end else None)

    def _fill_twin(self) -> None:
        def graft(analysis: BallAnalysis) -> Graft | None:
            post = analysis.game.start.post is not None
            if not (twins := tree_moves.twins(analysis.way(), late_too=post)):
                return None
            mirror = tree_moves.mirror(analysis.survey(), *twins)
            return posts.and_onward(analysis, mirror) if post else mirror

        self._make(graft)

    def _finish_branch(self) -> None:
        if self._controller.permits(Help.PLAN, self._finish_branch, moves=True):
            self._make(lambda analysis: analysis.finishing(analysis.way()[-1]))

    def _finish_tree(self) -> None:
        if self._controller.permits(Help.PLAN, self._finish_tree, moves=True):
            self._make(lambda analysis: analysis.finishing(analysis.survey()))

    def _put_in_front(self) -> None:
        def graft(analysis: BallAnalysis) -> Graft:
            here = analysis.way()[-1]
            return Graft.of(here.results, (here.variation,) if here.variation else ())

        self._make(graft)

    def _prune(self) -> None:
        """Delete the weighing where the game stands or, if there is none, the one that led there."""

        def prune(analysis: BallAnalysis) -> Prune | None:
            branch = next((branch for branch in reversed(analysis.way()) if branch.variation), None)
            return Prune.of(branch.results, branch.weighing) if branch else None

        self._make(prune)
