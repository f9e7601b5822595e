"""Solving any puzzle: the bounds that need no search, and then a search in the space that suits it."""

from math import inf
from typing import Any

from balance_app.balls.model.answers import answer_to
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
)
from balance_app.balls.plans.strategy import TreeStrategy
from balance_app.balls.solvers.general.branching import BranchingSpace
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
_WORK = 8e6
_WORK_IF_MANY_BALLS = 30e6
_QUICK_WORK = 4e5
_MANY_BALLS = 200
_COMPARING_WORK = 100_000


def solve(knowledge: GeneralKnowledge, control: Control, most_weighings: int | None = None) -> Finding:
    """The shortest plan that a fixed amount of work finds, and the best bound that it proves.

    With `most_weighings`, the work goes on until a plan that short is found or refuted, or time runs out.
    """
    many = knowledge.puzzle.balls > _MANY_BALLS
    units = _WORK_IF_SMALL if suits_a_table(knowledge) else _WORK_IF_MANY_BALLS if many else _WORK
    return _solve(knowledge, control, most_weighings, Budget(units, is_main=True))


def estimate(knowledge: GeneralKnowledge, control: Control, *, insist: bool = False) -> Finding:
    """What a moment's work finds. That may be no plan at all, unless it is told to `insist` on one."""
    return _solve(knowledge, control, None, Budget(_QUICK_WORK, insist))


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
        return schedule.run(budget)
    except DeadEndError as dead_end:
        return Finding(Bound(None, _inseparable(knowledge, space, dead_end)))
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
    if (least := space.least(shape)) == inf:
        return Bound(None, Hopeless(None))
    if puzzle.uses:
        freer = estimate(knowledge.without_uses(), control).bound
        if freer.weighings is None or freer.weighings > least:
            return freer
    return Bound(int(least), _counting_proof(knowledge, int(least) - 1, space.outcomes(shape)))


def _inseparable(known: GeneralKnowledge, space: BranchingSpace[Any, Any], dead_end: DeadEndError) -> Proof:
    """Follow the way to the dead end with real balls, and name the cases that cannot be told apart there."""
    for load, outcome in reversed(dead_end.trail):
        known = known.after(space.weighing(known, load), known.puzzle.shown(outcome))
    first = known.sample(0)
    second = None if known.puzzle.goal.points else known.rival(answer_to(known.puzzle, first))
    return Inseparable(first, second) if second else Hopeless(first)


def _counting_proof(knowledge: GeneralKnowledge, weighings: int, outcomes: int) -> Proof:
    """The simplest argument that so many weighings, each with so many outcomes, are too few."""
    shape, answers = knowledge.shape, knowledge.answer_count
    if answers > 3**weighings and outcomes == 3:
        return TooManyAnswers(answers, weighings)
    lies = int(shape.terms.lies_left.min())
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
