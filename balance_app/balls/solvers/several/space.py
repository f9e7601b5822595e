"""The search space for a known number of fakes that are all alike.

The general spaces could serve these puzzles, but this one is tens of times faster, and proves more where the
pans are small. Its positions are shapes, so equal positions are searched once.
"""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from balance_app.balls.model.information import counting_bound, patterns
from balance_app.balls.model.kinds import KindLoad
from balance_app.balls.solvers.search.load_improver import LoadImprover, unevenness
from balance_app.balls.solvers.search.loads import as_load
from balance_app.balls.solvers.search.space import Candidates, FoundPlan, PlanStep, SearchSpace, SearchWidth
from balance_app.balls.solvers.search.work_meter import WorkMeter
from balance_app.balls.solvers.several.bounds import quick_bound
from balance_app.balls.solvers.several.caseset import CaseSet
from balance_app.balls.solvers.several.local_search import even_enough, local_plan
from balance_app.balls.solvers.several.quick_loads import (
    has_small_pans,
    knapsack_load,
    largest_kind_load,
    likeliest_load,
    relay_load,
)
from balance_app.balls.solvers.several.shape import Branch, Shape
from balance_app.balls.solvers.several.shape_plan import PlacedPlan, ShapeFork, ShapePlan, answer_of, fork_of
from balance_app.balls.solvers.several.splits import (
    Loads,
    Splits,
    Splitter,
    in_standard_order,
    loads_of,
    supply_of,
)

_READABLE_CASES = 300
"""A plan this small may be read by a person, so it is worth choosing the fewest balls at every step."""
# Where local search on single balls is used.
_SYMMETRY_PAYS_CASES = 2_000
_MOST_LOCAL_CASES = 60_000
_CASES_A_TERM = 200
_FEW_KINDS = 3
_FEW_LOADS = 3_000
# Where each of the quick loads is tried.
_SPARE_WEIGHINGS_FOR_ONE_KIND = 2
_FEWEST_TO_MIRROR = 30
_FEWEST_TO_IMPROVE = 200
_CASES_A_TERM_TO_IMPROVE = 15
# Listing every load.
_MOST_LOADS = 600_000
_LISTING_WORK = 20_000
# The steps of the improver: for a mirrored load, once a load fits, and at most.
_MIRRORED_STEPS = 12
_POLISHING_STEPS = 25
_IMPROVING_STEPS = 100


_Step = KindLoad | ShapeFork
"""The next load for a shape, or a whole plan for it that the local search found."""


class AlikeSpace(SearchSpace[Shape, _Step]):
    narrow_first = False

    def __init__(self, knowledge: CaseSet, work: WorkMeter) -> None:
        self.puzzle, self.root = knowledge.puzzle, knowledge.shape
        self._start, self._work = knowledge, work
        self._readable = self.root.cases <= _READABLE_CASES
        self._last_tried: dict[Shape, tuple[KindLoad, list[Branch | None]]] = {}

    def least(self, shape: Shape) -> float:
        return 0 if shape.answers == 1 else quick_bound(shape)[0]

    def bytes_of(self, shape: Shape) -> int:
        return 1_500 + 200 * len(shape.terms)

    def candidates(
        self, shape: Shape, weighings: int, width: SearchWidth
    ) -> Iterator[Candidates[_Step] | PlanStep[Shape, _Step]]:
        """The cheapest first: loads by rule, then local search, then every load or else some good ones."""
        effort = width.effort
        yield _offer(self._quick_loads(shape, weighings, effort))
        local = self._suits_local_search(shape)
        if local and (plan := local_plan(shape, weighings, self._work, effort)):
            yield PlanStep(plan, plan.depth, {})
        elif (loads := self._listed_loads(shape, weighings, effort)) is not None:
            yield _offer(map(as_load, loads), complete=True)
        elif not local or effort > 1:
            yield _offer(self._improved_loads(shape, weighings, effort))

    def following(self, shape: Shape, load: _Step, outcomes: list[int] | None) -> list[tuple[int, Shape]]:
        assert isinstance(load, KindLoad)
        following = [
            (outcome, each.shape) for outcome, each in enumerate(self._branches(shape, load)) if each
        ]
        self._work.spend(
            sum(80 + after.suspects + 8 * after.fake_count * len(after.terms) for _, after in following)
        )
        return sorted(following, key=lambda branch: -branch[1].leaves)

    def plan_from(self, steps: Mapping[Shape, PlanStep[Shape, _Step]]) -> FoundPlan:
        plans: dict[Shape, ShapePlan] = {}

        def plan_for(shape: Shape) -> ShapePlan:
            if shape.answers == 1:
                return answer_of(shape)
            if isinstance(step := steps[shape].load, ShapeFork):
                return step
            if shape not in plans:
                plans[shape] = fork_of(shape, step, self._branches(shape, step), plan_for)
            return plans[shape]

        plan = plan_for(self.root)
        assert isinstance(plan, ShapeFork)
        return FoundPlan(PlacedPlan(plan, self._start.balls_by_place(), self.root.fake_count), plan.depth)

    def _branches(self, shape: Shape, load: KindLoad) -> list[Branch | None]:
        """They are costly, and the load last tried in a shape is nearly always the one in its plan."""
        if shape not in self._last_tried or self._last_tried[shape][0] != load:
            self._last_tried[shape] = load, shape.branches(load)
        return self._last_tried[shape][1]

    def _quick_loads(self, shape: Shape, weighings: int, effort: int) -> Iterator[KindLoad]:
        """Loads that take little or no search to find, and that lead to few and simple shapes."""
        if self._readable:
            return
        self._work.spend(20 + 3 * shape.fake_count * len(shape.terms))
        by_counting, enough = counting_bound(shape.leaves), weighings - _SPARE_WEIGHINGS_FOR_ONE_KIND
        if by_counting < enough and by_counting < self.least(shape) <= enough:
            yield from largest_kind_load(shape)
        if has_small_pans(shape):
            yield from relay_load(shape)
            yield likeliest_load(shape)
        elif shape.cases >= _FEWEST_TO_MIRROR and not shape.paired:
            yield from self._mirrored_load(shape, weighings, effort)

    def _mirrored_load(self, shape: Shape, weighings: int, effort: int) -> Iterator[KindLoad]:
        """With the same on both pans two outcomes leave one shape, which spares a third of what follows."""
        room = patterns(weighings - 1)
        if load := knapsack_load(shape, room):
            yield load
        elif shape.cases > max(_FEWEST_TO_IMPROVE, _CASES_A_TERM_TO_IMPROVE * len(shape.terms)):
            improver = self._improve(shape, room, effort, attempt=0)
            if improver.largest <= 1.1 * even_enough(shape.cases, room):
                yield from map(
                    as_load, _best_first(*_fitting(improver.loads, improver.splits, weighings))[:1]
                )

    def _suits_local_search(self, shape: Shape) -> bool:
        """Moving single balls is quickest, unless symmetry lets branches share plans or loads be listed."""
        if shape.paired or shape.cases > _MOST_LOCAL_CASES:
            return False
        if self._readable or shape.cases > _SYMMETRY_PAYS_CASES:
            many_terms = shape.cases < _CASES_A_TERM * len(shape.terms)
            return many_terms and loads_of(shape, _FEW_LOADS, self._work) is None
        return len(shape.sizes) > _FEW_KINDS

    def _listed_loads(self, shape: Shape, weighings: int, effort: int) -> Loads | None:
        """Every load that counting allows, best first; `None` if there are too many loads to list."""
        self._work.spend(100 + 40 * len(shape.sizes))
        splitter = Splitter(shape, self._work)
        most = min(_MOST_LOADS, splitter.loads_within(_LISTING_WORK * effort**2))
        if (loads := loads_of(shape, most, self._work)) is None:
            return None
        return _best_first(*in_standard_order(*_fitting(loads, splitter.leaves(loads), weighings)))

    def _improved_loads(self, shape: Shape, weighings: int, effort: int) -> Iterator[KindLoad]:
        """The best load from each of several runs of the improver."""
        for attempt in range(1, 2 + effort):
            improver = self._improve(shape, patterns(weighings - 1), effort, attempt)
            yield from map(as_load, _best_first(*_fitting(improver.loads, improver.splits, weighings))[:1])

    def _improve(self, shape: Shape, room: int, effort: int, attempt: int) -> LoadImprover:
        """Run the improver until a load is even enough. Attempt 0 is brief, and loads both pans alike."""
        aim, cost = even_enough(shape.leaves, room), 400 + 20 * len(shape.sizes)
        self._work.spend(cost)
        split, seed = Splitter(shape, self._work).leaves, effort << 16 | attempt
        improver = LoadImprover(supply_of(shape), shape.likelihoods, split, seed, mirrored=not attempt)
        for step in range(_IMPROVING_STEPS if attempt else _MIRRORED_STEPS):
            if improver.largest <= aim or (improver.largest <= room and step > _POLISHING_STEPS):
                break
            self._work.spend(cost)
            improver.step()
        return improver


def _offer(loads: Iterable[KindLoad], *, complete: bool = False) -> Candidates[_Step]:
    return Candidates(((load, None) for load in loads), complete)


def _fitting(loads: Loads, splits: Splits, weighings: int) -> tuple[Loads, Splits]:
    """The loads that tell something, and leave no outcome too many cases for the other weighings."""
    useful = (splits.max(axis=1) <= patterns(weighings - 1)) & (np.count_nonzero(splits, axis=1) > 1)
    return loads[useful], splits[useful]


def _best_first(loads: Loads, splits: Splits) -> Loads:
    """The most even first, and then those with the fewest balls."""
    pans = loads.sum(axis=2)
    in_order: Loads = loads[np.lexsort((-pans.sum(axis=1), pans.max(axis=1), unevenness(splits)))]
    return in_order
