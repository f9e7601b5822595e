"""Solving any puzzle: the bounds that need no search, and then a search in the space that suits it."""

from math import inf
from typing import Any

from balance_app.balls.model.case import Goal
from balance_app.balls.model.weighing import Weighing
from balance_app.balls.plans.finding import Bound, Finding
from balance_app.balls.plans.proof import (
    Exhausted,
    Hopeless,
    Inseparable,
    Proof,
    TooFewPatterns,
    TooManyAnswers,
    TooManyToPointTo,
)
from balance_app.balls.plans.strategy import TreeStrategy
from balance_app.balls.solvers.general.branching import BranchingSpace
from balance_app.balls.solvers.general.fallbacks import fallbacks
from balance_app.balls.solvers.general.knowledge import GeneralKnowledge
from balance_app.balls.solvers.general.load_scorer import promising
from balance_app.balls.solvers.general.outcomes import MOST_SUBTERMS
from balance_app.balls.solvers.general.shape import patterns_within
from balance_app.balls.solvers.general.shape_space import ShapeLoads, ShapeSpace
from balance_app.balls.solvers.general.table_space import TableSpace, suits_a_table
from balance_app.balls.solvers.search.loads import as_load, load_sizes
from balance_app.balls.solvers.search.prover import MAX_SEARCH_DEPTH, DeadEndError
from balance_app.balls.solvers.search.schedule import Budget, Schedule
from balance_app.balls.solvers.search.work_meter import WorkMeter
from balance_app.errors import LimitError
from balance_app.search import Control, StopCause, StoppedError

# The work, in about microseconds, after which a plan that is not proved the shortest is accepted.
_WORK_IF_SMALL = 60e6
_WORK_IF_FEW_BALLS = 14e6
_WORK = 8e6
_WORK_IF_MANY_BALLS = 30e6
_QUICK_WORK = 4e5
_FEW_BALLS = 30
_MANY_BALLS = 200
_READABLE_CASES = 100
_COMPARING_WORK = 100_000


def solve(knowledge: GeneralKnowledge, control: Control, most_weighings: int | None = None) -> Finding:
    """The shortest plan that a fixed amount of work finds, and the best bound that it proves.

    With `most_weighings`, the work goes on until a plan that short is found or refuted, or time runs out.
    """
    balls = knowledge.puzzle.balls
    units = (
        _WORK_IF_FEW_BALLS if balls <= _FEW_BALLS else _WORK_IF_MANY_BALLS if balls > _MANY_BALLS else _WORK
    )
    units = _WORK_IF_SMALL if suits_a_table(knowledge) else units
    # The search's plans are easier to read than a fallback, so it gets longer where one may be read.
    readable = knowledge.case_count <= _READABLE_CASES
    budget = Budget(
        units,
        is_main=True,
        before_fallback=2e5,
        after_fallback=4e5 * readable,
    )
    return _solve(knowledge, control, most_weighings, budget)


def estimate(knowledge: GeneralKnowledge, control: Control, *, insist: bool = False) -> Finding:
    """What a moment's work finds. That may be no plan at all, unless it is told to `insist` on one."""
    return _solve(knowledge, control, None, Budget(_QUICK_WORK, insist, before_fallback=2e5 * insist))


def _solve(
    knowledge: GeneralKnowledge, control: Control, most_weighings: int | None, budget: Budget
) -> Finding:
    if knowledge.solved:
        return Finding(Bound(0), TreeStrategy(knowledge.answer()), 0)
    work, bound = WorkMeter(control), Bound(1, Exhausted(0))
    schedule: Schedule[Any, Any] | None = None
    space: BranchingSpace[Any, Any]
    try:
        space = shapes = ShapeSpace(knowledge, work)
        if (bound := _quick_bound(knowledge, shapes, control)).weighings is None:
            return Finding(bound)
        if suits_a_table(knowledge):
            space = TableSpace(knowledge, work)
        schedule = Schedule[Any, Any](space, work, bound, most_weighings)
        return schedule.run(budget, fallbacks(knowledge, work) if budget.insist else ())
    except DeadEndError as dead_end:
        return Finding(Bound(None, space.inseparable(knowledge, dead_end)))
    except StoppedError as stop:
        return Finding(bound, stopped=stop.cause)
    except LimitError as error:
        if schedule and (so_far := schedule.finding(StopCause.MEMORY)).strategy:
            return so_far
        raise LimitError(
            "This puzzle is too large to search: one weighing can divide its cases into over {limit:,} "
            "sorts, which is the limit. Use fewer fakes, or fewer different masses.",
            limit=MOST_SUBTERMS,
        ) from error


def _quick_bound(knowledge: GeneralKnowledge, space: ShapeSpace, control: Control) -> Bound:
    """A bound that needs no search, or only a brief one of the same puzzle without its limit on uses."""
    shape, puzzle = knowledge.shape, knowledge.puzzle
    for term, fakes in enumerate(shape.fakes.sum(axis=1).tolist() if puzzle.goal.points else ()):
        if (fakes if puzzle.goal is Goal.FAKE else puzzle.balls - fakes) < puzzle.how_many:
            return Bound(None, Hopeless(knowledge.sample(term)))
    seen: dict[bytes, int] = {}
    for term, counts in enumerate(shape.terms.counts if puzzle.goal is Goal.WHICH else ()):
        first = seen.setdefault(counts.tobytes(), term)
        if shape.terms.answer_ids[first] != shape.terms.answer_ids[term]:  # One case has two labels.
            return Bound(None, Inseparable(knowledge.sample(first), knowledge.sample(term)))
    if (least := space.least(shape)) == inf:
        return Bound(None, Hopeless(None))
    if puzzle.uses:
        freer = estimate(knowledge.without_uses(), control).bound
        if freer.weighings is None or freer.weighings > least:
            return freer
    return Bound(int(least), _counting_proof(knowledge, int(least) - 1, space.outcomes(shape)))


def _counting_proof(knowledge: GeneralKnowledge, weighings: int, outcomes: int) -> Proof:
    """The simplest argument that so many weighings, each with so many outcomes, are too few."""
    shape, answers = knowledge.shape, knowledge.answer_count
    if answers > 3**weighings and outcomes == 3:
        return TooManyAnswers(answers, weighings)
    lies = int(shape.terms.lies_left.min())
    if (balls := sum(balls for balls, _ in shape.to_point_to)) > outcomes**weighings:
        return TooManyToPointTo(balls, weighings, outcomes)
    if not knowledge.puzzle.goal.points and answers * patterns_within(weighings, lies) > outcomes**weighings:
        return TooFewPatterns(answers, weighings, outcomes, patterns_within(weighings, lies))
    return Exhausted(weighings)


def best_weighings(knowledge: GeneralKnowledge, control: Control, count: int) -> tuple[list[Weighing], bool]:
    """Up to `count` weighings with distinct splits, by gain. Only the most promising are compared."""
    if knowledge.solved or not knowledge.kinds:
        return [], True
    shape_loads = ShapeLoads(knowledge.shape, MAX_SEARCH_DEPTH, WorkMeter(control))
    if (loads := shape_loads.listed(_COMPARING_WORK)) is None:
        loads = shape_loads.improved(0, None)
    found: dict[tuple[int, ...], Weighing] = {}
    rows = promising(shape_loads.score(loads), None, load_sizes(loads)) if len(loads) else loads
    for row in rows[: 20 * count]:
        control.tick()
        weighing = knowledge.weighing_for(as_load(loads[row]))
        found.setdefault(tuple(sorted(knowledge.split(weighing))), weighing)
    return sorted(found.values(), key=knowledge.gain, reverse=True)[:count], False
