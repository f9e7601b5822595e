"""Solving a puzzle with several alike fakes: the bounds that need no search, and then the search."""

from collections.abc import Iterator
from functools import lru_cache
from math import inf

import numpy as np

from balance_app.balls.model.information import entropy
from balance_app.balls.model.weighing import Weighing
from balance_app.balls.plans.finding import Bound, Finding
from balance_app.balls.plans.strategy import TreeStrategy
from balance_app.balls.solvers.search.load_improver import LoadImprover, unevenness
from balance_app.balls.solvers.search.loads import as_load
from balance_app.balls.solvers.search.schedule import Budget, Schedule
from balance_app.balls.solvers.search.space import FoundPlan
from balance_app.balls.solvers.search.work_meter import WorkMeter
from balance_app.balls.solvers.several.bounds import inseparable, lower_bound, quick_bound
from balance_app.balls.solvers.several.caseset import CaseSet
from balance_app.balls.solvers.several.fallback import fallback_plan
from balance_app.balls.solvers.several.shape import Shape
from balance_app.balls.solvers.several.shape_plan import pans_of
from balance_app.balls.solvers.several.space import AlikeSpace
from balance_app.balls.solvers.several.splits import (
    Loads,
    Splits,
    Splitter,
    in_standard_order,
    loads_of,
    supply_of,
)
from balance_app.search import Control, StoppedError

_MOST_SUSPECTS_ALWAYS_EXACT = 12
_FEW_SUSPECTS = 30
_WORK_IF_FEW = 8e6
# The work allowed for the proof that no first weighing is good enough.
_FIRST_WEIGHING_WORK = 150_000
_BRIEF_FIRST_WEIGHING_WORK = 5_000
_MOST_LOADS_COMPARED = 150_000
_COMPARING_WORK = 30_000
_IMPROVING_STEPS = 60


def solve(knowledge: CaseSet, control: Control, most_weighings: int | None = None) -> Finding:
    """The shortest plan that a fixed amount of work finds, and the best bound that it proves.

    With `most_weighings`, the work goes on until a plan that short is found or refuted, or time runs out.
    """
    cases, suspects = knowledge.case_count, knowledge.shape.suspects
    exact = suspects <= _MOST_SUSPECTS_ALWAYS_EXACT
    # The fallback costs about a unit for each case. In all, this comes to half a minute at most.
    budget = Budget(
        is_main=True,
        before_fallback=2e4 + cases,
        after_fallback=min(2e5 + 30 * cases, 12e6),
        each_longer=min(2e5 + 20 * cases, 6e6),
        all_longer=min(6e5 + 60 * cases, 16e6),
        shortening=min(2e5 + 30 * cases, 6e6),
        first_round=5e6,
        all_rounds=inf
        if exact
        else _WORK_IF_FEW
        if suspects <= _FEW_SUSPECTS
        else min(2e5 + 800 * cases, 5e6),
    )
    return _solve(knowledge, control, most_weighings, budget, _FIRST_WEIGHING_WORK)


def solve_briefly(knowledge: CaseSet, control: Control) -> Finding:
    """The same with the work that a player can wait for. Coach, adversary and hint share one search."""
    if found := _findings_for(knowledge):
        return found[0]
    cases = knowledge.case_count
    budget = Budget(
        before_fallback=min(4e4 + 15 * cases, 12e6),
        each_longer=min(4e4 + 15 * cases, 6e6),
        all_longer=min(2e5 + 60 * cases, 16e6),
        all_rounds=0,
    )
    finding = _solve(knowledge, control, None, budget, _BRIEF_FIRST_WEIGHING_WORK)
    if not finding.stopped:
        found.append(finding)
    return finding


@lru_cache(maxsize=8)
def _findings_for(_knowledge: CaseSet) -> list[Finding]:
    """A list in which to keep the finding for a position, once a search of it has run to its end."""
    return []


def _solve(
    knowledge: CaseSet, control: Control, most_weighings: int | None, budget: Budget, first_weighing_work: int
) -> Finding:
    if knowledge.solved:
        return Finding(Bound(0), TreeStrategy(knowledge.answer()), 0)
    if alike := inseparable(knowledge):
        return Finding(Bound(None, alike))
    needed, proof = quick_bound(knowledge.shape)
    work = WorkMeter(control)
    try:
        if most_weighings is None or needed <= most_weighings:
            needed, proof = lower_bound(knowledge.shape, work, first_weighing_work)
    except StoppedError as stop:
        return Finding(Bound(needed, proof), stopped=stop.cause)
    schedule = Schedule(AlikeSpace(knowledge, work), work, Bound(needed, proof), most_weighings)
    return schedule.run(budget, _fallbacks(knowledge, control))


def _fallbacks(knowledge: CaseSet, control: Control) -> Iterator[FoundPlan]:
    plan = fallback_plan(knowledge, control)
    yield FoundPlan(plan, plan.depth)


def best_weighings(knowledge: CaseSet, control: Control, count: int) -> tuple[list[Weighing], bool]:
    """Up to `count` weighings with distinct splits, by expected gain, and whether none can beat the first."""
    shape = knowledge.shape
    if shape.answers <= 1:
        return [], True
    loads, splits, complete = _loads_to_compare(shape, WorkMeter(control))
    fewest_balls = np.argsort(loads.sum(axis=2).max(axis=1), kind="stable")
    distinct = fewest_balls[np.unique(unevenness(splits)[fewest_balls], return_index=True)[1]]
    useful = distinct[splits[distinct].max(axis=1) < shape.cases]
    rows = sorted(useful.tolist(), key=lambda row: -entropy(splits[row].tolist()))
    balls = knowledge.balls_by_place()
    weighings = [
        Weighing(*([balls[place] for place in pan] for pan in pans_of(shape, as_load(loads[row]))))
        for row in rows[:count]
    ]
    return weighings, complete or any(np.ptp(splits[row]) <= 1 for row in rows[:1])


def _loads_to_compare(shape: Shape, work: WorkMeter) -> tuple[Loads, Splits, bool]:
    """Every load if they can be listed, or else some good ones; their splits; and whether that is all."""
    splitter = Splitter(shape, work)
    if (
        loads := loads_of(shape, min(_MOST_LOADS_COMPARED, splitter.loads_within(_COMPARING_WORK)), work)
    ) is not None:
        return *in_standard_order(loads, splitter.cases(loads)), True
    improver = LoadImprover(supply_of(shape), shape.likelihoods, splitter.cases, seed=0)
    with work.limited_to(_COMPARING_WORK):
        for _ in range(_IMPROVING_STEPS):
            improver.step()
    return improver.loads, improver.splits, False
