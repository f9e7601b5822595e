"""The Balls tab: it lays the parts out and redraws them all from the one game."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from balance_app.balls import BallSet, Case, Mark, Method, Plan, Puzzle, PuzzleFile, Result, Weighing
from balance_app.balls.coach.survey import Completion
from balance_app.balls.plans.own_tree import own_tree_of, without_advised
from balance_app.errors import InputError
from balance_app.export import TreeSubject
from balance_app.export.balls.game import GameSubject
from balance_app.export.balls.subject import BallSubject
from balance_app.gui.balls.board.ball_view import BallView, Legend, balls_of
from balance_app.gui.balls.board.bins_view import BinsView
from balance_app.gui.balls.board.commentary import commentary
from balance_app.gui.balls.board.controls import Controls
from balance_app.gui.balls.dialogs.case import CaseDialog
from balance_app.gui.balls.dialogs.compare import CompareDialog
from balance_app.gui.balls.form import BallForm
from balance_app.gui.balls.panes import BallPanes
from balance_app.gui.balls.panes.chart import ChartPane
from balance_app.gui.balls.panes.post import PostPane
from balance_app.gui.common.preferences import Preferences
from balance_app.gui.common.solver_service import SolverService
from balance_app.gui.common.store import Store
from balance_app.gui.common.widgets import Command, Tone, open_dialog, show_problem
from balance_app.gui.common.workspace import Workspace
from balance_app.gui.frame import End, Parts, PuzzleTab, TabCommand
from balance_app.lessons.sets import Item
from balance_app.play.analysis import NoAnswerError, NotYetError
from balance_app.play.balls import posts, tree_moves
from balance_app.play.balls.analysis import BallAnalysis
from balance_app.play.balls.files import ExportedPlan, TypedText
from balance_app.play.balls.game import BallGame, BallHistory
from balance_app.play.balls.kind import BALLS
from balance_app.play.balls.moves import (
    BallMove,
    Follow,
    Graft,
    Load,
    OwnPlan,
    Post,
    Source,
    Start,
    Tag,
    Visit,
)
from balance_app.play.balls.puzzle_code import read_code, write_code
from balance_app.play.place import Place
from balance_app.play.task import Help
from balance_app.text import _, error_sentence
from balance_app.text.balls.cases import case_phrase
from balance_app.text.balls.game import excess_sentence, position_line, truth_sentence
from balance_app.text.balls.posts import question, verdict_headline, verdict_sentences
from balance_app.text.common import sentences, weighings

if TYPE_CHECKING:
    from balance_app.balls.reading.certain_part import CertainPart
    from balance_app.balls.reading.typed_plan import TypedPlan

_MOST_EASY_TO_DRAG = 150


class BallsTab(PuzzleTab[BallAnalysis]):
    store: Store[BallMove, BallGame]
    panes: BallPanes

    def __init__(
        self, workspace: Workspace, service: SolverService, preferences: Preferences, presenting: bool
    ) -> None:
        super().__init__(workspace.stores[BALLS], workspace.runners[BALLS], preferences)
        self._workspace = workspace
        self._service = service
        self._shown = self.store.history
        self._open_tree: object = None
        """The lineage of the game whose tree was last seen with a branch open."""
        self._completed_at: BallHistory | None = None
        self.form = BallForm(self.store.game, service)
        self._legend = Legend(presenting=presenting)
        self.view = BallView(self.preferences)
        self.bins = BinsView(self.preferences)
        self.controls = Controls(self.controller)
        panes = BallPanes(self.store, self.controller)
        self.history, self.own_tree, self.plan = panes.history, panes.own_tree, panes.plan
        self.alternatives, self.decoding = panes.alternatives, panes.decoding
        self.charts = ChartPane()
        self.chart = self.charts.information
        self.post = PostPane(self.controller)
        parts = Parts(
            self.form, self.view, self.controls, panes, self._legend, self.bins, self.charts, self.post
        )
        self.lay_out(parts, presenting=presenting)
        self.commands = {
            TabCommand.ANSWER: self.answer,
            TabCommand.CHECK_PLAN: self.check_plan,
            TabCommand.COPY_CODE: self._copy_code,
            TabCommand.PASTE_CODE: self._paste_code,
            TabCommand.SHOW_OWN_TREE: partial(self.tab_layout.show_pane, self.own_tree),
            TabCommand.SHOW_COMPARISON: partial(self.tab_layout.show_pane, self.alternatives),
        }
        self._connect()
        self._show_game()
        self._show_analysis()

    def _connect(self) -> None:
        self.store.changed.connect(self._show_game)
        self.preferences.changed.connect(self._follow_setting)
        self.runner.changed.connect(self._show_analysis)
        self.form.started.connect(self._begin)
        self.form.planned.connect(self._take_plan)
        self.plan.method_chosen.connect(self._choose_method)
        self.own_tree.adversary_wanted.connect(self._face_adversary)
        self.own_tree.export_wanted.connect(self.export_wanted)
        self.form.refused.connect(self.controller.refuse)
        self.history.retry_wanted.connect(self._retry)
        self.plan.export_wanted.connect(self.export_wanted)
        self.plan.copy_wanted.connect(self.copy_wanted)
        self.plan.comparison_wanted.connect(self._compare_methods)
        self.view.answered.connect(self._give_answer)
        self.alternatives.chosen.connect(self._load_advised)
        self.bins.pointed.connect(self.view.pick_out)
        self.view.moved.connect(self._move)
        self.view.tagged.connect(self._tag)
        self.view.confirmed.connect(self.controls.confirm)
        self.controls.answer_wanted.connect(self.answer)
        self.controls.undo_wanted.connect(self.store.undo)
        self.own_tree.going_on.connect(self.controls.invite_typing)
        self.post.closed.connect(self.new_game)
        self.plan.tree.chosen.connect(self._visit)

    def _follow_setting(self, name: str) -> None:
        if name in ("bins", "coach", "deductions", "typed_pans", "method"):
            self._show_game()
            self.runner.refresh()

    def _show_game(self) -> None:
        game, focused = self.store.game, self.focusWidget()
        before, self._shown = self._shown, self.store.history
        if before.lineage is not self._shown.lineage:
            self.view.clear_selection()
        # It is a rule more than a method, and must not pass unseen to another puzzle's worksheet.
        if before.now.puzzle != game.puzzle and self.preferences.method == Method.FIXED:
            self.preferences.method = Method.OPTIMAL.value
        self.form.show_game(game)
        typed_pans = self.preferences.typed_pans or len(game.puzzle.all_balls) > _MOST_EASY_TO_DRAG
        with game.worded():
            self._legend.show_for(game.puzzle)
            self.view.show_game(game)
            self.controls.show_game(game, typed_pans=typed_pans)
            self.post.show_game(game)
        self.tab_layout.show_source(game.start.post is not None)
        if self.isVisible() and focused and not (focused.isEnabled() and focused.isVisible()):
            self.view.setFocus()

    def _show_analysis(self) -> None:
        with self.store.game.worded():
            self._show_words_and_panes(self.runner.analysis)

    def _show_words_and_panes(self, analysis: BallAnalysis) -> None:
        game, allowed, preferences = analysis.game, analysis.allowed, self.preferences
        try:
            sorting, problem = analysis.sorting(listing=preferences.deductions), ""
        except NoAnswerError as error:
            sorting, problem = None, str(error)
        self.bins.show_sorting(sorting)
        self.controls.offer_outcomes(sorting if game.exploring else None)
        comment = (problem, Tone.ERROR) if problem else commentary(analysis, sorting, coach=preferences.coach)
        self._follow_tree(analysis)
        remark = self.controller.remark
        if game.start.post:
            (asked, tone), end = self._ask_about_post(analysis)
            comment = (sentences(remark[0], asked), remark[1]) if remark else (asked, tone)
        else:
            comment, end = remark or comment, self._end(analysis)
        self.say(
            analysis.statement,
            position_line(game.knowledge, len(game.results), allowed, game.ruling),
            comment,
            end,
        )
        self.bins.setVisible(preferences.bins and self.ending.isHidden())
        self.panes.show_analysis(analysis, coach=preferences.coach, deductions=preferences.deductions)
        self.charts.show_analysis(analysis, coach=preferences.coach)

    def _follow_tree(self, analysis: BallAnalysis) -> None:
        """A tree is completed in its own pane, or by the last answer, so it is surveyed only then."""
        self.whole_tree, history = False, self.store.history
        if analysis.game.start.post or not (self.own_tree.isVisible() or not analysis.can_step):
            return
        with suppress(NoAnswerError):
            if analysis.survey().completion is not Completion.FINISHED:
                self._open_tree = history.lineage
                return
            self.whole_tree = bool(analysis.game.tree)
            if self._open_tree is history.lineage:
                self._open_tree, self._completed_at = None, history

    def _end(self, analysis: BallAnalysis) -> End | None:
        game = analysis.game
        ways: dict[Command, bool] = {
            (_("Try another branch"), self._try_another_branch): not self.whole_tree,
            (_("Face the adversary"), self._meet_adversary): game.start.source is not Source.ADVERSARY,
            (_("Next puzzle"), self.form.next_puzzle): game.start.task is None,
        }
        offered = [way for way, applies in ways.items() if applies]
        if not analysis.can_step:
            return _answered_end(analysis, (_("Try again"), self.new_game), offered)
        # Where the player has played straight through, the answer is next.
        if self._completed_at is self.store.history and (game.exploring or not game.knowledge.solved):
            return _whole_tree_end(analysis, offered)
        return None

    def _ask_about_post(self, analysis: BallAnalysis) -> tuple[tuple[str, Tone], End | None]:
        """The question about this position. A verdict takes its place, unless the user has gone on."""
        game = analysis.game
        try:
            here, verdict, to_ask = posts.standing(analysis)
        except NoAnswerError as error:
            return (str(error), Tone.ERROR), None
        self.controls.offer_to_stop(here in to_ask)
        twins = tree_moves.twins(analysis.way(), late_too=True)
        alike = bool(
            twins and twins[1] is here and twins[0].knowledge.case_count == here.knowledge.case_count
        )
        asked = question(here, was_read=here.is_in(game.start.tree), mirror=alike)
        if not verdict or here in to_ask or game.pans.left or game.pans.right:
            return (asked, Tone.PLAIN), None
        ways: list[Command] = (
            [(_("Enter the other branches"), partial(self._ask_about, to_ask[0].results))] if to_ask else []
        )
        ways.append((_("Check another text"), partial(self.check_plan, "")))
        return (asked, Tone.PLAIN), End(
            verdict_headline(verdict), verdict_sentences(verdict), ways, verdict.works
        )

    def _ask_about(self, results: tuple[Result, ...]) -> None:
        self.controller.play(Visit.of(results))

    def _begin(self, start: Start, *moves: BallMove) -> None:
        if self._is_set(start.puzzle):
            own_work = self._workspace.progress_store.is_own_work(self.store.history)
            self.controller.play(self.store.game.another_try(keep_tree=own_work), *moves)
        else:
            self.controller.play(self._workspace.next_game(BALLS, start), *moves)

    def _take_plan(self, plan: Plan) -> None:
        self.runner.analysis.take_plan(plan)
        self.runner.refresh()

    def _is_set(self, puzzle: Puzzle) -> bool:
        """Whether a game of it would be another attempt at the challenge or homework in hand."""
        return self.store.game.start.task is not None and puzzle == self.store.game.puzzle

    def _choose_method(self, method: Method) -> None:
        self.preferences.method = method.value
        if self.store.game.own_plan:
            self.controller.play(Follow())

    def _try_another_branch(self) -> None:
        self.panes.setCurrentWidget(self.own_tree)
        self.own_tree.go_on()

    def _meet_adversary(self) -> None:
        self._begin(self.store.game.start.again(Source.ADVERSARY))

    def _retry(self, weighing: int) -> None:
        self.controller.play(self.store.game.back_to(weighing))

    def _move(self, keys: list[Hashable], place: Place) -> None:
        self.controller.play(self.store.game.moving(balls_of(keys), place))

    def _load_advised(self, pans: Weighing) -> None:
        if not self.store.game.stands_at(self.store.game.results, pans):
            self.controller.play(Load.of(pans, advised=True))

    def _tag(self, balls: BallSet, mark: Mark | None) -> None:
        self.controller.play(Tag(balls, mark))

    def _visit(self, results: tuple[Result, ...], then: Weighing | None) -> None:
        if not self.store.game.stands_at(results, then):
            self.controller.play(Visit.of(results, then, advised=True))

    @property
    def item(self) -> Item:
        start = self.store.game.start
        return Item(start.puzzle, title=start.title, weighings=start.weighings, groups=start.groups)

    @property
    def is_won(self) -> bool:
        """Outcomes that the player chose or gave win nothing."""
        analysis = self.runner.analysis
        fair = analysis.game.source in (Source.HIDDEN, Source.ADVERSARY)
        return (
            fair
            and not analysis.can_step
            and analysis.weighings_left is not None
            and analysis.weighings_left >= 0
        )

    def clear_pans(self) -> None:
        self.controls.clear_pans()

    def new_game(self) -> None:
        """The solver's weighings are left behind, since they would give the new game away."""
        start = self.store.game.start.again()
        if self._is_set(start.puzzle):
            self._begin(start)
        else:
            carried = self._workspace.next_game(BALLS, start)
            assert isinstance(carried, Start)
            self.controller.play(replace(carried, tree=without_advised(carried.tree)))

    def with_subjects(self, use: Callable[[Sequence[TreeSubject]], None]) -> None:
        on_show = partial(
            _subjects, plan_on_show=self.plan.isVisible(), tree_on_show=self.own_tree.isVisible()
        )
        if self.controller.permits(Help.PLAN, partial(self.with_subjects, use)):
            self.controller.when_known(on_show, use)

    def answer(self) -> None:
        game, selected = self.store.game, balls_of(self.view.selected)
        with game.worded():
            dialog = CaseDialog(game.puzzle, self, as_answer=True, suggested=selected)
        dialog.chosen.connect(self._give_answer)
        self.controller.set_playing(False)
        # In the corner, so that the balls and the history can still be read.
        dialog.adjustSize()
        corner = QPoint(self.width() - dialog.width() - 12, self.height() - dialog.height() - 30)
        dialog.move(self.mapToGlobal(corner))
        open_dialog(dialog)

    def _give_answer(self, case: Case) -> None:
        self.controller.when_known(
            lambda analysis: analysis.answer(case), self.controller.follow, insist=False
        )

    def check_plan(self, text: str | None = None) -> None:
        from balance_app.gui.balls.dialogs.check import CheckDialog  # It brings in the reader of typed plans.

        start = self.store.game.start
        dialog = CheckDialog(start.puzzle, start.task, self._service, self.preferences, self)
        if text is not None:
            dialog.editor.setPlainText(text)
        dialog.chosen.connect(self._follow_own_plan)
        dialog.tree_chosen.connect(self._open_in_tree)
        dialog.entry_chosen.connect(self._enter_post)
        dialog.results_chosen.connect(self._go_on_from)
        open_dialog(dialog)

    def _follow_own_plan(self, typed: "TypedPlan") -> None:
        start = self.store.game.start.turned_to(typed.puzzle)
        own_plan = OwnPlan(tuple(Load.of(Weighing(*pans)) for pans in typed.weighings))
        self._begin(start, Follow(own_plan, tuple(typed.labels.items())))
        self.panes.setCurrentWidget(self.plan)

    def _open_in_tree(self, typed: "TypedPlan") -> None:
        try:
            graft = Graft.of(typed.given, own_tree_of(typed.draft))
        except InputError as error:
            self.controller.refuse(error_sentence(error))
            return
        start = self.store.game.start.turned_to(typed.puzzle)
        self._begin(start, Follow(None, tuple(typed.labels.items())), graft)
        self.panes.setCurrentWidget(self.own_tree)

    def _enter_post(self, text: str, certain: "CertainPart") -> None:
        try:
            read = own_tree_of(certain.draft)
        except InputError as error:
            self.controller.refuse(error_sentence(error))
            return
        # Half of an emoji can be pasted, but not saved.
        post = Post(text.encode(errors="replace").decode(), certain.length)
        start = self.store.game.start.turned_to(certain.puzzle)
        self.controller.play(replace(start, post=post, tree=read, labels=tuple(certain.labels.items())))
        self.tab_layout.show_instrument()
        self.panes.setCurrentWidget(self.own_tree)
        self.controls.invite_typing()
        if read:
            self.controller.when_known(posts.first_question, self.controller.play)

    def _face_adversary(self) -> None:
        def play(own_plan: OwnPlan) -> None:
            self._begin(self.store.game.start.again(Source.ADVERSARY), Follow(own_plan))
            self.tab_layout.show_instrument()
            self.controller.set_playing(True)

        self.controller.when_known(BallAnalysis.tree_as_plan, play)

    def open(self, content: PuzzleFile | ExportedPlan | TypedText) -> None:
        if isinstance(content, PuzzleFile):
            self._start_afresh(Start.stated(content, self.store.game.start.source))
        elif isinstance(content, TypedText):
            self.check_plan(content.text)
        else:
            self._open_plan(content)

    def _start_afresh(self, start: Start) -> None:
        """As free play, even if it is the puzzle of the challenge in hand."""
        self.store.play(self._workspace.next_game(BALLS, start))
        self._workspace.show_tab(BALLS)

    def _copy_code(self) -> None:
        code = write_code(self.store.game.start)
        QApplication.clipboard().setText(code)
        self._workspace.told.emit(_("Copied the puzzle code {code}.").format(code=code))

    def _paste_code(self) -> None:
        try:
            self._start_afresh(read_code(QApplication.clipboard().text()))
        except InputError as error:
            show_problem(self.window(), error_sentence(error))
        else:
            self._workspace.told.emit(_("Started the puzzle from the code."))

    def _open_plan(self, opened: ExportedPlan) -> None:
        plan = opened.plan
        if self._is_set(plan.puzzle) and not self.controller.permits(
            Help.PLAN, partial(self._open_plan, opened)
        ):
            return
        start = self.store.game.start.turned_to(plan.puzzle, Source.REAL if plan.given else None)
        given = [Visit.of(plan.given)] if plan.given else []
        self._begin(start, Follow(OwnPlan(document=opened.document)), *given)
        self.panes.setCurrentWidget(self.plan)
        if opened.unchecked:
            self.controller.say(sentences(*opened.unchecked))

    def _go_on_from(self, results: tuple[Result, ...]) -> None:
        self._begin(self.store.game.start.again(Source.REAL), Visit.of(results))
        self.controller.when_known(BallAnalysis.hint, self.controller.follow)

    def _compare_methods(self) -> None:
        open_dialog(CompareDialog(self._service, self))


def _answered_end(analysis: BallAnalysis, again: Command, ways: Sequence[Command]) -> End:
    game = analysis.game
    assert game.ruling
    made, answer = len(game.results), case_phrase(game.ruling.answer)
    truth = truth_sentence(game.knowledge, game.results, game.truth)
    spent = sentences(truth, _("It took {made}.").format(made=weighings(made)))
    if excess := excess_sentence(made, analysis.allowed, analysis.enough):
        right = _("Your answer is right: {answer}.").format(answer=answer)
        return End.too_many_weighings(sentences(right, spent, excess), again)
    luck = _("Luck played no part against the adversary.") if game.source is Source.ADVERSARY else ""
    question = _("Could you have won whatever the outcomes were?") if made else ""
    onward = _("Your tree has an answer for every outcome.") if analysis.tree_is_finished else question
    return End(_("Proved: {answer}!").format(answer=answer), sentences(spent, luck, onward), ways)


def _whole_tree_end(analysis: BallAnalysis, ways: Sequence[Command]) -> End:
    template = _("Whatever the outcomes are, it finds the answer within {weighings}.")
    return End(_("Your tree is complete!"), template.format(weighings=weighings(analysis.allowed or 0)), ways)


def _subjects(analysis: BallAnalysis, *, plan_on_show: bool, tree_on_show: bool) -> list[TreeSubject]:
    """The likeliest choice first. That is the plan from the start, unless a pane shows another tree."""
    game = analysis.game
    answer = game.ruling.answer if game.ruling else None
    played = (
        [GameSubject(game.puzzle, game.results, answer, game.labels, game.start.groups)]
        if game.results
        else []
    )
    own = []
    # The survey waits for the search to end, which the solver's plan need not.
    if tree_on_show or analysis.game.start.weighings is not None or not analysis.is_planning:
        root = analysis.survey()
        own = [analysis.appraisal().plan] if root.variation and not root.open_cases else []
    try:
        later = analysis.find_plan_position().plan if plan_on_show else None
        plans = [later if later and not later.start.solved else analysis.first_plan()]
    except NotYetError:
        raise
    except NoAnswerError:
        plans = []
    trees = own + plans if tree_on_show else plans + own
    return [*(BallSubject(plan, game.labels, game.start.groups) for plan in trees), *played]
