"""Plans that take little time, however hard the puzzle. The search then has only to shorten them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from balance_app.balls.model.knowledge import Knowledge
from balance_app.balls.model.tree import Path
from balance_app.balls.model.weighing import Weighing
from balance_app.balls.plans.finding import Bound
from balance_app.balls.plans.plan import Node
from balance_app.balls.plans.strategy import Strategy
from balance_app.balls.solvers.general.knowledge import GeneralKnowledge
from balance_app.balls.solvers.general.level_planner import MOST_ROWS, MOST_SUSPECTS, LevelPlanner, rows_of
from balance_app.balls.solvers.general.one_by_one import OneByOneSpace
from balance_app.balls.solvers.general.shape import patterns_within
from balance_app.balls.solvers.general.tabu_search import TabuSearch, needs_a_fixed_plan
from balance_app.balls.solvers.search.prover import MAX_SEARCH_DEPTH, DeadEndError, Prover
from balance_app.balls.solvers.search.space import FoundPlan, SearchWidth
from balance_app.balls.solvers.search.work_meter import WorkMeter

_FEW_ROWS = 15_000
_WORK = 3e6
_BRIEF_WORK = 1.2e6


def fallbacks(known: GeneralKnowledge, work: WorkMeter) -> Iterator[FoundPlan | Bound]:
    """The quickest first. A bound says that no plan exists."""
    if known.shape.suspects > MOST_SUSPECTS:
        return
    rows = rows_of(known)
    if rows <= _FEW_ROWS and (plan := _by_levels(known, work, _BRIEF_WORK)):
        yield plan
        return
    if found := _sure_plan(known, work):
        yield found
    if _FEW_ROWS < rows <= MOST_ROWS and (plan := _by_levels(known, work, 2 * _WORK)):
        yield plan
    elif not found and known.puzzle.uses and isinstance(freer := _sure_plan(known.honest(), work), Bound):
        yield freer


def _by_levels(known: GeneralKnowledge, work: WorkMeter, units: float) -> FoundPlan | None:
    with work.limited_to(units):
        return LevelPlanner(known, work).plan()
    return None


def _sure_plan(known: GeneralKnowledge, work: WorkMeter) -> FoundPlan | Bound | None:
    with work.limited_to(_WORK):
        if not known.puzzle.lies:
            return _one_by_one(known, work)
        if not known.puzzle.uses:
            return _repeating(known, work)
        if needs_a_fixed_plan(known):
            return TabuSearch(known, known.shape.suspects, work).finish()
    return None


def _one_by_one(known: GeneralKnowledge, work: WorkMeter) -> FoundPlan | Bound | None:
    prover = Prover(space := OneByOneSpace(known, work))
    try:
        return space.plan_from(prover.steps) if prover.attempt(MAX_SEARCH_DEPTH, SearchWidth()) else None
    except DeadEndError as dead_end:
        return Bound(None, space.inseparable(known, dead_end))


def _repeating(known: GeneralKnowledge, work: WorkMeter) -> FoundPlan | Bound | None:
    honest, lies = known.honest(), int(known.shape.terms.lies_left.max())
    plan = next(fallbacks(honest, work), None)
    if not isinstance(plan, FoundPlan):
        return plan
    if known.shape.terms.lies_left.min() < lies:
        return None  # Its worst case would be hard to tell.
    weighings = (lies + 1) * plan.weighings + lies
    forks = (plan.forks or 1) * (lies + 1) * patterns_within(weighings, lies)
    return FoundPlan(_Repeating(Node(plan.strategy, honest), lies), weighings, forks)


class _Tally(NamedTuple):
    """A place in the honest plan, the outcomes of its weighing so far, and the lies that were left before."""

    node: Node
    outcomes: Path
    lies: int


class _Repeating(Strategy):
    """Follows a plan for an honest balance, and repeats each weighing until an outcome cannot be a lie."""

    def __init__(self, root: Node, lies: int) -> None:
        self._start = _Tally(root, (), lies)
        self._after = lru_cache(maxsize=2 * MAX_SEARCH_DEPTH)(self._tally_after)

    def weighing(self, knowledge: Knowledge, path: Path) -> Weighing | None:
        return self._after(path).node.weighing

    def _tally_after(self, path: Path) -> _Tally:
        if not path:
            return self._start
        node, outcomes, lies = self._after(path[:-1])
        agreeing = outcomes.count(path[-1])
        if agreeing < lies:
            return _Tally(node, (*outcomes, path[-1]), lies)
        child = node.child(path[-1])
        assert child
        return _Tally(child, (), lies - (len(outcomes) - agreeing))
