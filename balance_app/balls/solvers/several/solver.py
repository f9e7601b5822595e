"""Closing the gap between the best plan in hand and the weighings proved necessary."""

from contextlib import AbstractContextManager
from functools import lru_cache
from math import inf
from typing import NamedTuple

from balance_app.balls.plans.finding import Bound, Finding
from balance_app.balls.plans.proof import Exhausted
from balance_app.balls.plans.strategy import Strategy, TreeStrategy
from balance_app.balls.solvers.search.work_meter import WorkMeter
from balance_app.balls.solvers.several.bounds import inseparable, lower_bound, quick_bound
from balance_app.balls.solvers.several.caseset import CaseSet
from balance_app.balls.solvers.several.fallback import fallback_plan
from balance_app.balls.solvers.several.packing import PlacedPlan
from balance_app.balls.solvers.several.shape_plan import ShapeFork
from balance_app.balls.solvers.several.shape_search import ShapeSearch
from balance_app.search import Control, StopCause, StoppedError

_MOST_SUSPECTS_ALWAYS_EXACT = 12
_DEEPEST_SEARCH = 200
"""The search over shapes recurses, three calls to a weighing."""


class _WorkBudget(NamedTuple):
    """Work for one stage: a little, so much more for each case, and no more than `most`."""

    least: float
    a_case: float
    most: float = inf


class _Effort(NamedTuple):
    on_first_weighings: int
    before_the_fallback: _WorkBudget
    at_the_bound: _WorkBudget
    above_it: _WorkBudget
    all_above_it: _WorkBudget
    shortening: _WorkBudget
    persisting: _WorkBudget


_NOTHING = _WorkBudget(0, 0)
# The fallback costs about a unit a case, and is often dearer than the best plan. So the search starts, but
# after that much it waits for the fallback, so that the time limit finds a plan. In all, about half a minute.
_THOROUGH = _Effort(
    on_first_weighings=150_000,
    before_the_fallback=_WorkBudget(2e4, 1),
    at_the_bound=_WorkBudget(2e5, 30, 12e6),
    above_it=_WorkBudget(2e5, 20, 6e6),
    all_above_it=_WorkBudget(6e5, 60, 16e6),
    shortening=_WorkBudget(2e5, 30, 6e6),
    persisting=_WorkBudget(2e5, 800, 5e6),
)
_BRIEF = _Effort(
    on_first_weighings=5_000,
    before_the_fallback=_WorkBudget(4e4, 15, 12e6),
    at_the_bound=_NOTHING,
    above_it=_WorkBudget(4e4, 15, 6e6),
    all_above_it=_WorkBudget(2e5, 60, 16e6),
    shortening=_NOTHING,
    persisting=_NOTHING,
)


def solve(knowledge: CaseSet, control: Control, most_weighings: int | None = None) -> Finding:
    """The shortest plan that a fixed amount of work finds, and the best bound that it proves.

    With `most_weighings`, the work goes on until a plan that short is found or refuted, or time runs out.
    """
    return _solve(knowledge, control, _THOROUGH, inf if most_weighings is None else most_weighings)


def solve_briefly(knowledge: CaseSet, control: Control) -> Finding:
    """The same with the work that a player can wait for. Coach, adversary and hint share one search."""
    if found := _findings_for(knowledge):
        return found[0]
    finding = _solve(knowledge, control, _BRIEF, inf)
    if not finding.stopped:
        found.append(finding)
    return finding


@lru_cache(maxsize=8)
def _findings_for(_knowledge: CaseSet) -> list[Finding]:
    return []


def _solve(knowledge: CaseSet, control: Control, effort: _Effort, most_weighings: float) -> Finding:
    if knowledge.solved:
        return Finding(Bound(0), TreeStrategy(knowledge.answer()), 0)
    if twins := inseparable(knowledge):
        return Finding(Bound(None, twins))
    gap = _Gap(knowledge, control, most_weighings)
    try:
        gap.close(effort)
    except StoppedError as stop:
        return gap.finding(stop.cause)
    return gap.finding()


class _Gap:
    """The weighings proved necessary and the best plan so far, which can be read at any moment."""

    def __init__(self, knowledge: CaseSet, control: Control, most_weighings: float) -> None:
        self._knowledge = knowledge
        self._shape = knowledge.shape
        self._most = most_weighings
        self._work = WorkMeter(control)
        self._search = ShapeSearch(self._shape, self._work)
        self._needed, self._proof = quick_bound(self._shape)
        self._strategy: Strategy | None = None
        self._depth = 0

    def finding(self, stopped: StopCause | None = None) -> Finding:
        bound = Bound(self._needed, self._proof)
        if self._strategy is None or stopped is StopCause.CANCELLED:
            return Finding(bound, stopped=stopped)
        return Finding(bound, self._strategy, self._depth, stopped)

    def close(self, effort: _Effort) -> None:
        if self._needed <= self._most:
            self._needed, self._proof = lower_bound(self._shape, self._work, effort.on_first_weighings)
        if self._needed > self._most:
            return
        with self._allowance(effort.before_the_fallback):
            if self._attempt(self._needed):
                return
        net = fallback_plan(self._knowledge, self._work.control)
        self._strategy, self._depth = net, net.depth
        self._improve(effort)
        while self._needed <= self._most < self._depth and self._most <= _DEEPEST_SEARCH:
            self._search.try_harder()
            self._attempt(int(self._most))

    def _improve(self, effort: _Effort) -> None:
        # The bound is usually met. This is tried even if the fallback meets it, for a plan that reads better.
        with self._allowance(effort.at_the_bound):
            self._attempt(self._needed)
        with self._allowance(effort.all_above_it):
            # Each weighing to spare makes a plan far easier to find, and the fallback's may be far too long.
            spare = 1
            while self._is_open and self._needed + spare < self._depth:
                with self._allowance(effort.above_it):
                    self._attempt(self._needed + spare)
                spare *= 2
        with self._allowance(effort.shortening):
            self._shorten()
        exact = self._shape.suspects <= _MOST_SUSPECTS_ALWAYS_EXACT
        with self._allowance(_WorkBudget(inf, 0) if exact else effort.persisting):
            while self._is_open and self._depth - 1 <= _DEEPEST_SEARCH:
                self._search.try_harder()
                self._shorten()

    def _allowance(self, budget: _WorkBudget) -> AbstractContextManager[None]:
        return self._work.limited_to(min(budget.least + budget.a_case * self._shape.cases, budget.most))

    @property
    def _is_open(self) -> bool:
        return self._needed < self._depth and self._needed <= self._most

    def _shorten(self) -> None:
        while self._is_open and self._attempt(self._depth - 1):
            pass

    def _attempt(self, weighings: int) -> bool:
        if weighings > _DEEPEST_SEARCH:
            return False
        if found := self._search.achieves(self._shape, weighings):
            plan = self._search.plans[self._shape]
            assert isinstance(plan, ShapeFork)
            self._strategy = PlacedPlan(plan, self._knowledge.balls_by_place(), self._shape.fake_count)
            self._depth = plan.depth
        elif (needed := self._search.needed(self._shape)) > self._needed:
            self._needed, self._proof = needed, Exhausted(needed - 1)
        return found
