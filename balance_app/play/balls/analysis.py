"""All that the solver and the coach can say about a game of balls as it stands."""

from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from random import sample
from typing import NamedTuple

from balance_app.balls import Case, Knowledge, Method, Plan, Result, Shown, Weighing
from balance_app.balls.coach.alternatives import Alternatives, Planned, alternatives
from balance_app.balls.coach.bins import Sorting, sort_answers
from balance_app.balls.coach.grading import Review
from balance_app.balls.coach.prospects import adversary_choices
from balance_app.balls.coach.survey import Appraisal, Completion, OwnBranch, appraise, finished, survey
from balance_app.balls.model.tree import Path
from balance_app.balls.plans.own_tree import own_tree_of, tried_after
from balance_app.balls.referee import Verdict, shown_for
from balance_app.balls.solvers.solving import methods_for
from balance_app.play.analysis import (
    Advice,
    Analysis,
    HintStage,
    NoAnswerError,
    NotYetError,
    Question,
    SearchCache,
    T,
)
from balance_app.play.balls.coaching import Coaching, Graded
from balance_app.play.balls.game import BallGame, ball_rule
from balance_app.play.balls.moves import Answer, BallMove, Graft, Hinted, Load, OwnPlan, Source, Weigh
from balance_app.play.balls.plans import (
    PlanPosition,
    as_own_plan,
    best_of,
    check_own,
    insist_on,
    plan_after,
    position_in,
    unlucky_bits,
)
from balance_app.play.balls.tree_moves import way_to
from balance_app.search import Control, Status, StopCause
from balance_app.text import N_
from balance_app.text.balls.game import task_statement
from balance_app.text.balls.hints import idea, nudge
from balance_app.text.balls.plans import has_gap

_PLANNING = N_("Planning")
_SURVEYING = N_("Checking your tree")
_MOST_CASES_AT_ONCE = 3_000


class _Limit(NamedTuple):
    """The weighings that a game without a stated limit is given. Until it is `told`, it can still change."""

    weighings: int = 0
    told: bool = False


@dataclass(frozen=True)
class BallAnalysis(Analysis[BallMove, BallGame]):
    preferred_method: str = Method.OPTIMAL

    def worded(self) -> AbstractContextManager[None]:
        return self.game.worded()

    @property
    def situation(self) -> Hashable:
        return self.game.puzzle, self.game.results

    @property
    def can_go_back(self) -> bool:
        return bool(self.game.results)

    @property
    def can_step(self) -> bool:
        return self.game.ruling is None or self.game.ruling.verdict is not Verdict.PROVED

    def hint(self, stage: HintStage = HintStage.MOVE) -> Advice[BallMove]:
        game, weighing = self.game, self._advised_weighing()
        if stage is HintStage.NUDGE and self.can_step:
            return Advice(Hinted(), self._nudge())
        if stage is HintStage.IDEA and weighing:
            return Advice(Hinted(), idea(game.knowledge, weighing))
        if weighing is None:
            return self.answer(game.knowledge.answer()) if self.can_step else Advice(None, last=True)
        loaded = (game.pans, game.tilt) == (weighing, None)
        return Advice(None if loaded else Load.of(weighing, advised=True))

    def _advised_weighing(self) -> Weighing | None:
        """A plan that would overrun the limit is not advised while the search may yet find one that fits."""
        plan, node = self.find_plan_position()
        if node.weighing and self.is_searching(plan) and not self._has_ended(plan.method, plan.given):
            allowed = self.allowed
            if allowed is None:
                overruns = self.game.start.task is not None  # Its marks have a limit that is not known yet.
            else:
                overruns = (plan.lower_bound or 0) <= allowed - len(plan.given) < (plan.weighings or 0)
            if overruns:
                raise NotYetError
        return node.weighing

    def _nudge(self) -> str:
        """After a losing weighing it says to go back."""
        game, plan_position, coaching = self.game, self.find_plan_position(), self.coaching
        if coaching and (warning := coaching.warning()):
            return warning
        if (to_go := self.weighings_left) is None:
            to_go = (plan_position.plan.weighings or 0) - len(plan_position.node.path)
        return nudge(game.knowledge, max(to_go - 1, 0))

    def step(self) -> Advice[BallMove]:
        weighing = self._advised_weighing()
        if weighing is None or self.game.source is Source.REAL:
            return self.hint()
        return self._weighing(weighing, advised=True)

    def weigh(self) -> Advice[BallMove]:
        """Release the beam, with the pans as the player has loaded them."""
        game = self.game
        if game.obstacle:
            raise NoAnswerError(game.obstacle)
        if (game.tilt is not None and not game.repeatable) or game.source is Source.REAL:
            return Advice(None)
        return self._weighing(game.pans, advised=False)

    def report(self, shown: Shown) -> Advice[BallMove]:
        """The player read this from a real balance or scale."""
        return Advice(self.case_counts.precomputed(Weigh.of(Result(self.game.pans, shown))))

    def answer(self, case: Case) -> Advice[BallMove]:
        return Advice(self.case_counts.precomputed(Answer(case)), last=True)

    def _weighing(self, weighing: Weighing, *, advised: bool) -> Advice[BallMove]:
        game = self.game
        if game.truth is not None:
            shown = shown_for(game.puzzle, game.truth, game.results, weighing)
            return Advice(self.case_counts.precomputed(Weigh.of(Result(weighing, shown), advised=advised)))
        hardest = self.search_cache.ask(
            N_("The adversary is thinking"), adversary_choices, game.knowledge, weighing
        )
        replies = [Result(weighing, outcome) for outcome in sample(list(hardest), len(hardest))]
        # Pupils are taught that the worst outcome is the one that leaves most.
        unmet = min(
            replies,
            key=lambda reply: (tried_after(game.tree, (*game.results, reply)), -hardest[reply.outcome]),
        )
        return Advice(Weigh.of(unmet, advised=advised))

    @property
    def method(self) -> Method:
        serving = methods_for(self.game.puzzle)
        return Method(self.preferred_method) if self.preferred_method in serving else Method.OPTIMAL

    def _planning(self, method: Method, given: tuple[Result, ...] = ()) -> Question:
        return Question(_PLANNING, plan_after, (self.game.puzzle, method, given), best_of)

    def take_plan(self, plan: Plan) -> None:
        """Count a plan that another search found among the results of the one that is running."""
        if plan.puzzle == self.game.puzzle and self.is_planning:
            self.search_cache.note_result(self._planning(Method.OPTIMAL), plan)

    def _settled_plan(self, method: Method) -> Plan | None:
        """The plan from the start with which a search ended. Numbers and verdicts rest only on such a one."""
        with suppress(NoAnswerError):
            plan: Plan = self.search_cache.answer_to(self._planning(method))
            # Marks come from a search of their own, which a cancelled one may be far behind.
            cut_short = plan.finding.stopped is StopCause.CANCELLED and has_gap(plan)
            return None if cut_short and self.game.start.task else plan
        return None

    def _plans(self, method: Method, given: tuple[Result, ...] = (), *, search: bool = True) -> list[Plan]:
        """The best plan so far, and then the earlier ones that the player may have begun to follow."""
        question = self._planning(method, given)
        if not self._has_begun:
            self.search_cache.forget_earlier_results(question)
        *earlier, best = self.search_cache.results_so_far(question, search=search)
        if best.status is Status.STOPPED and not self._has_ended(method, given):
            raise NotYetError
        return [best, *(plan for plan in reversed(earlier) if plan.status is Status.SOLVED)]

    @property
    def _has_begun(self) -> bool:
        game = self.game
        return bool(game.results or game.pans.left or game.pans.right) or game.tree != game.start.tree

    @property
    def is_planning(self) -> bool:
        """Whether the first search from the start has yet to end."""
        return not self._has_ended(Method.OPTIMAL)

    def _has_ended(self, method: Method | None, given: tuple[Result, ...] = ()) -> bool:
        return method is None or self._planning(method, given) in self.search_cache.answers

    def is_searching(self, plan: Plan) -> bool:
        """Whether a better plan may yet come in place of this one."""
        return bool(plan.method and self._planning(plan.method, plan.given) in self.search_cache.searching)

    def further_search(self, plan: Plan) -> Question | None:
        """The search that could close this plan's gap, unless it is running or has gone as far as it can."""
        if not (plan.method and has_gap(plan)) or self.is_searching(plan):
            return None
        question = self._planning(plan.method, plan.given)
        spent = question in self.search_cache.went_on and plan.finding.stopped is not StopCause.CANCELLED
        return None if spent else question

    @property
    def par(self) -> Plan | None:
        """The optimal method's plan from the start, once its search has ended."""
        return self._settled_plan(Method.OPTIMAL)

    @property
    def enough(self) -> int | None:
        """The weighings that the solver takes."""
        task = self.game.start.task
        plan = self._settled_plan(Method.FIXED if task and task.fixed else Method.OPTIMAL)
        return plan.weighings if plan else None

    @property
    def fewest_is_secret(self) -> bool:
        """A task can ask for the fewest weighings. They are told once an answer is proved."""
        task = self.game.start.task
        return task is not None and not task.tell_weighings and self.can_step

    @property
    def allowed(self) -> int | None:
        stated = self.game.start.weighings
        return self._solvers_limit() if stated is None and not self.fewest_is_secret else stated

    def _solvers_limit(self) -> int | None:
        """`enough`, but never less than this game was told, nor than a plan that it took up before that."""
        promised, enough, key = (
            self.search_cache.promised,
            self.enough,
            (self.game.puzzle, self.game.start.task),
        )
        limit: _Limit = promised.get(key, _Limit()) if self._has_begun else _Limit()
        if not limit.told:
            taken_up = 0 if self.game.start.task else self._length_taken_up(limit.weighings)
            limit = _Limit(max(taken_up, enough or 0), enough is not None)
        promised.clear()
        promised[key] = limit
        return limit.weighings if limit.told else None

    def _length_taken_up(self, before: int) -> int:
        """The length of the plan that the player is following, or else what it was `before`."""
        game = self.game
        for made in range(len(game.results) + 1 if self.is_planning else 1):
            with suppress(NoAnswerError):
                plans = self._plans(Method.OPTIMAL, game.results[:made], search=False)
                places = list(filter(None, (position_in(plan, game) for plan in plans if plan.weighings)))
                loaded = [each for each in places if game.tilt is None and each.node.weighing == game.pans]
                if followed := loaded or [each for each in places if each.node.path]:
                    return max(made + (followed[0].plan.weighings or 0), before if made else 0)
        return before

    @property
    def statement(self) -> str:
        """A task that asks for the fewest weighings has no limit to state, even once they are told."""
        start = self.game.start
        asks_fewest = start.task is not None and not start.task.tell_weighings
        return task_statement(start.puzzle, start.weighings if asks_fewest else self.allowed, start.title)

    @property
    def weighings_left(self) -> int | None:
        return None if self.allowed is None else self.allowed - len(self.game.results)

    @property
    def case_counts(self) -> "CaseCounts":
        return CaseCounts(self.game, self.search_cache)

    def sorting(self, *, listing: bool = True) -> Sorting:
        """Of the weighing on the balance, made or not. A challenge judges it only once it is made."""
        judged = self.game.start.task is None or self.game.tilt is not None
        return self.case_counts.sorting(self.allowed, listing=listing)._replace(judged=judged)

    def survey(self) -> OwnBranch:
        """How the player's own tree stands."""
        game = self.game
        if game.start.weighings is None:
            self.search_cache.answer_to(self._planning(Method.OPTIMAL))
        # On an empty tree, “too late” would tell whether the task can be done.
        allowed = None if game.start.task and not game.tree else self.allowed
        return self.search_cache.ask(_SURVEYING, survey, game.positions[0], game.tree, allowed)

    @property
    def tree_is_finished(self) -> bool:
        with suppress(NoAnswerError):
            return self.survey().completion is Completion.FINISHED
        return False

    def way(self) -> list[OwnBranch]:
        return way_to(self.survey(), self.game)

    def appraisal(self) -> Appraisal:
        """Only for a tree that is complete."""
        return self.search_cache.ask(_SURVEYING, appraise, self.survey(), self.par)

    def tree_as_plan(self) -> OwnPlan:
        return self.search_cache.ask(_SURVEYING, as_own_plan, self.appraisal().plan)

    def finishing(self, branch: OwnBranch) -> Graft:
        """The move by which the solver finishes a branch of the player's tree."""
        draft = self.search_cache.ask(_PLANNING, finished, branch)
        if draft == branch.draft():
            raise NoAnswerError(self.problem)
        return Graft(own_tree_of(draft, advised=True))

    def first_plan(self) -> Plan:
        """The player's own plan, or else the method's best so far from the start."""
        if self.game.own_plan:
            return self.search_cache.ask(_PLANNING, check_own, self.game.puzzle, self.game.own_plan)
        return insist_on(self._plans(self.method)[0])

    @property
    def problem(self) -> str:
        """Why there is no plan, if that is known."""
        try:
            self.first_plan()
        except NoAnswerError as error:
            return str(error)
        return ""

    def find_plan_position(self, *, search: bool = True) -> PlanPosition:
        """In the first plan while the player keeps to it, or else in one from where they left it."""
        game, first = self.game, self.first_plan()
        if plan_position := position_in(first, game):
            return plan_position
        if not game.own_plan and (plan_position := self._position_among(self._plans(self.method))):
            return plan_position
        method = Method.OPTIMAL if self.method is Method.FIXED else self.method
        for made in range(len(game.results) + 1):
            here = made == len(game.results)
            with suppress(NotYetError):
                plans = self._plans(method, game.results[:made], search=search and here)
                if (here or plans[0].status is Status.SOLVED) and (
                    plan_position := self._position_among(plans)
                ):
                    return plan_position
        raise NotYetError

    def _position_among(self, plans: list[Plan]) -> PlanPosition | None:
        """In the best of one search's plans that the game has kept to. That search is then left running."""
        best, *earlier = plans
        for plan in (insist_on(best), *self._within_limit(earlier)):
            if plan_position := position_in(plan, self.game):
                if plan.method and self.is_searching(plan):
                    self._plans(plan.method, plan.given)
                return plan_position
        return None

    def _within_limit(self, plans: list[Plan]) -> list[Plan]:
        if not plans or (allowed := self.allowed) is None:
            return plans
        return [plan for plan in plans if plan.weighings and len(plan.given) + plan.weighings <= allowed]

    def best_for(self, plan: Plan) -> Plan:
        """The best plan so far from where this one starts."""
        return self._plans(plan.method, plan.given, search=False)[0] if plan.method else plan

    @property
    def plan_position(self) -> PlanPosition | None:
        """`find_plan_position`, where that needs no new search."""
        with suppress(NoAnswerError):
            return self.find_plan_position(search=False)
        return None

    @property
    def solver_bits(self) -> list[float]:
        """None are shown while a task is open, since they tell how many weighings it takes."""
        with suppress(NoAnswerError):
            if not (self.game.start.task and self.can_step):
                return self.search_cache.ask(_PLANNING, unlucky_bits, self.first_plan())
        return []

    def decoding(self, plan: Plan) -> dict[Path, Case] | None:
        return self.search_cache.get(_PLANNING, plan.fixed.decoding_table, plan.start) if plan.fixed else None

    def alternatives(self) -> Alternatives:
        """Where counting is no guide the best weighing may split badly, so the plan's is put in."""
        plan_position, planned = None if self.game.puzzle.is_plain else self.plan_position, None
        if plan_position and (weighing := plan_position.node.weighing) and plan_position.plan.weighings:
            planned = Planned(weighing, plan_position.plan.weighings - len(plan_position.node.path))
        return self.search_cache.ask(N_("Comparing weighings"), _compare, self.game.knowledge, planned)

    @property
    def coaching(self) -> Coaching | None:
        par, allowed = self.par, self.allowed
        if par is None or allowed is None:
            return None
        plans = self._within_limit(self._plans(Method.OPTIMAL))
        return Coaching(self.game, self.search_cache, par, allowed, tuple(plans))

    @property
    def grades(self) -> list[Graded]:
        return coaching.grades if (coaching := self.coaching) else []

    @property
    def lost_at(self) -> int | None:
        return coaching.lost_at if (coaching := self.coaching) else None

    @property
    def coming_bits(self) -> list[float]:
        """After each outcome of the pans, while they are ready to weigh."""
        return self.case_counts.coming_bits

    @property
    def review(self) -> Review | None:
        return coaching.review if (coaching := self.coaching) else None


def _compare(knowledge: Knowledge, planned: Planned | None, control: Control) -> Alternatives:
    return alternatives(knowledge, control, planned)


@dataclass(frozen=True)
class CaseCounts:
    """How the pans divide the cases: counted at once where they are few, and in the background where not."""

    game: BallGame
    search_cache: SearchCache

    def sorting(self, allowed: int | None, *, listing: bool) -> Sorting:
        game, made = self.game, self.game.settled
        left = None if allowed is None else allowed - made - 1
        terms = game.pans, left, game.tilt, not game.obstacle, listing, game.results[:made]
        return self._counted(_sort, game.positions[made], *terms)

    @property
    def coming_bits(self) -> list[float]:
        """After each outcome of the pans, while they are ready to weigh."""
        with suppress(NoAnswerError):
            if self.game.tilt is None and not self.game.obstacle:
                return self._counted(_bits_after, self.game.knowledge, self.game.pans)
        return []

    def precomputed(self, move: Weigh | Answer) -> BallMove:
        """`move`, once a worker has tried it. The rule remembers that, so the window need not wait."""
        if not _is_quick(self.game.knowledge):
            self.search_cache.ask(N_("Checking the cases"), _try_move, self.game, move)
        return move

    def _counted(self, job: Callable[..., T], knowledge: Knowledge, *arguments: Hashable) -> T:
        if _is_quick(knowledge):
            return job(knowledge, *arguments, control=Control())
        return self.search_cache.ask(N_("Counting the cases"), job, knowledge, *arguments)


def _is_quick(knowledge: Knowledge) -> bool:
    return knowledge.puzzle.is_plain or knowledge.case_count <= _MOST_CASES_AT_ONCE


def _try_move(game: BallGame, move: BallMove, control: Control) -> float:
    """The bits are worked out too, since the chart will want them at once."""
    return ball_rule(game, move).knowledge.bits


def _sort(
    knowledge: Knowledge,
    pans: Weighing,
    left: int | None,
    shown: Shown | None,
    ready: bool,
    listing: bool,
    earlier: tuple[Result, ...],
    control: Control,
) -> Sorting:
    return sort_answers(knowledge, pans, left, shown, ready=ready, listing=listing, earlier=earlier)


def _bits_after(knowledge: Knowledge, weighing: Weighing, control: Control) -> list[float]:
    return [position.bits for position in knowledge.branches(weighing).values()]
