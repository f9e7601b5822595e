"""The weighings with the highest expected gain."""

import numpy as np

from balance_app.balls.model.information import entropy
from balance_app.balls.model.weighing import Weighing
from balance_app.balls.solvers.search.load_improver import LoadImprover, unevenness
from balance_app.balls.solvers.search.loads import as_load
from balance_app.balls.solvers.search.work_meter import WorkMeter
from balance_app.balls.solvers.several.caseset import CaseSet
from balance_app.balls.solvers.several.shape import Shape
from balance_app.balls.solvers.several.shape_plan import pans_of
from balance_app.balls.solvers.several.splits import (
    Loads,
    Splits,
    Splitter,
    in_standard_order,
    loads_of,
    supply_of,
)
from balance_app.search import Control

_MOST_LOADS = 150_000
_WORK = 30_000
_IMPROVING_STEPS = 60


def best_splits(knowledge: CaseSet, control: Control, count: int) -> tuple[list[Weighing], bool]:
    """Up to `count` weighings with distinct splits, best first, and whether none can beat the first."""
    shape = knowledge.shape
    if shape.answers <= 1:
        return [], True
    loads, splits, complete = _candidates(shape, WorkMeter(control))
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


def _candidates(shape: Shape, work: WorkMeter) -> tuple[Loads, Splits, bool]:
    splitter = Splitter(shape, work)
    if (loads := loads_of(shape, min(_MOST_LOADS, splitter.loads_within(_WORK)), work)) is not None:
        return *in_standard_order(loads, splitter.cases(loads)), True
    improver = LoadImprover(supply_of(shape), shape.likelihoods, splitter.cases, seed=0)
    with work.limited_to(_WORK):
        for _ in range(_IMPROVING_STEPS):
            improver.step()
    return improver.loads, improver.splits, False
