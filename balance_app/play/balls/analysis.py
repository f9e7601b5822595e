"""All that the solver and the coach can say about a game of balls as it stands."""

from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from random import sample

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
from balance_app.play.analysis import Advice, Analysis, HintStage, NoAnswerError, NotYetError, SearchCache, T
from balance_app.play.balls.coaching import Coaching, Graded
from balance_app.play.balls.game import BallGame, ball_rule
from balance_app.play.balls.moves import Answer, BallMove, Graft, Hinted, Load, OwnPlan, Source, Weigh
from balance_app.play.balls.plans import (
    PlanPosition,
    as_own_plan,
    check_own,
    insist_on,
    plan_after,
    position_in,
    unlucky_bits,
)
from balance_app.play.balls.tree_moves import way_to
from balance_app.search import Control, Status
from balance_app.text import N_
from balance_app.text.balls.game import task_statement
from balance_app.text.balls.hints import idea, nudge

_PLANNING = N_("Planning")
_SURVEYING = N_("Checking your tree")
_MOST_CASES_AT_ONCE = 3_000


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
        game, weighing = self.game, self.find_plan_position().node.weighing
        if stage is HintStage.NUDGE and self.can_step:
            return Advice(Hinted(), self._nudge())
        if stage is HintStage.IDEA and weighing:
            return Advice(Hinted(), idea(game.knowledge, weighing))
        if weighing is None:
            return self.answer(game.knowledge.answer()) if self.can_step else Advice(None, last=True)
        loaded = (game.pans, game.tilt) == (weighing, None)
        return Advice(None if loaded else Load.of(weighing, advised=True))

    def _nudge(self) -> str:
        """After a losing weighing it says to go back."""
        game, plan_position, coaching = self.game, self.find_plan_position(), self.coaching
        if coaching and (warning := coaching.warning()):
            return warning
        if (to_go := self.weighings_left) is None:
            to_go = (plan_position.plan.weighings or 0) - len(plan_position.node.path)
        return nudge(game.knowledge, max(to_go - 1, 0))

    def step(self) -> Advice[BallMove]:
        weighing = self.find_plan_position().node.weighing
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

    @property
    def par(self) -> Plan | None:
        """The optimal method's plan from the start."""
        return self.search_cache.get(_PLANNING, plan_after, self.game.puzzle, Method.OPTIMAL, ())

    @property
    def enough(self) -> int | None:
        """The weighings that the solver takes."""
        task = self.game.start.task
        method = Method.FIXED if task and task.fixed else Method.OPTIMAL
        plan = self.search_cache.get(_PLANNING, plan_after, self.game.puzzle, method, ())
        return plan.weighings if plan else None

    @property
    def fewest_is_secret(self) -> bool:
        """A task can ask for the fewest weighings. They are told once an answer is proved."""
        task = self.game.start.task
        return task is not None and not task.tell_weighings and self.can_step

    @property
    def allowed(self) -> int | None:
        stated = self.game.start.weighings
        return self.enough if stated is None and not self.fewest_is_secret else stated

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
            self.search_cache.ask(_PLANNING, plan_after, game.puzzle, Method.OPTIMAL, ())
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
        """The player's own plan, or else the method's from the start."""
        if self.game.own_plan:
            return self.search_cache.ask(_PLANNING, check_own, self.game.puzzle, self.game.own_plan)
        return insist_on(self.search_cache.ask(_PLANNING, plan_after, self.game.puzzle, self.method, ()))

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
        method = Method.OPTIMAL if self.method is Method.FIXED else self.method
        for made in range(len(game.results) + 1):
            here = made == len(game.results)
            with suppress(NotYetError):
                arguments = game.puzzle, method, game.results[:made]
                plan = self.search_cache.ask(_PLANNING, plan_after, *arguments, search=search and here)
                if (here or plan.status is Status.SOLVED) and (
                    plan_position := position_in(insist_on(plan), game)
                ):
                    return plan_position
        raise NotYetError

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
        return Coaching(self.game, self.search_cache, par, allowed) if par and allowed is not None else None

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
