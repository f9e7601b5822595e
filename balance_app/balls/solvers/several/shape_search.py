"""The search over shapes. Where it can list every load it is exact, and its failures are proofs."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from balance_app.balls.model.information import counting_bound, patterns
from balance_app.balls.solvers.search.load_improver import LoadImprover
from balance_app.balls.solvers.search.work_meter import WorkMeter
from balance_app.balls.solvers.several.bounds import quick_bound
from balance_app.balls.solvers.several.chooser import even_enough
from balance_app.balls.solvers.several.knapsack import knapsack_load
from balance_app.balls.solvers.several.local import local_plan
from balance_app.balls.solvers.several.shape import KindLoad, Shape
from balance_app.balls.solvers.several.shape_plan import ShapePlan, answer_of, depth_of, fork_of
from balance_app.balls.solvers.several.small_pans import is_cramped, likeliest, relay, scan
from balance_app.balls.solvers.several.splits import Loads, Splits, Splitter, as_load, every_load, unevenness

_READABLE_CASES = 300
"""A plan this small may be read by a person, so it is worth choosing the fewest balls at every step."""
_SYMMETRY_PAYS_CASES = 2_000
_MOST_LOCAL_CASES = 60_000
_CASES_A_TERM = 200
_SLACK_TO_SCAN = 2
_FEWEST_TO_MIRROR = 30
_FEWEST_TO_CLIMB = 200
_CASES_A_TERM_TO_CLIMB = 15
_FEW_KINDS = 3
_FEW_LOADS = 3_000
_MOST_LOADS = 600_000
_LISTING_WORK = 20_000
_MIRRORED_STEPS = 12
_POLISHING_STEPS = 25
_IMPROVING_STEPS = 100


@dataclass
class _Candidates:
    """Every load that counting allows in some shape, best first, and how many have been refuted."""

    loads: Loads
    refuted: int = 0


class ShapeSearch:
    """Remembers for each shape the best plan found and the weighings proved necessary."""

    def __init__(self, start: Shape, work: WorkMeter) -> None:
        self.plans: dict[Shape, ShapePlan] = {}
        self._work = work
        self._readable = start.cases <= _READABLE_CASES
        self._effort = 1
        self._needed: dict[Shape, int] = {}
        self._candidates: dict[tuple[Shape, int], _Candidates] = {}
        self._given_up: set[tuple[Shape, int]] = set()

    def try_harder(self) -> None:
        """From now on try more loads in each shape, with new seeds, and list them in larger shapes."""
        self._effort += 1
        self._given_up.clear()

    def needed(self, shape: Shape) -> int:
        if shape not in self._needed:
            self._needed[shape] = quick_bound(shape)[0]
        return self._needed[shape]

    def achieves(self, shape: Shape, weighings: int) -> bool:
        """Whether `plans` now holds a plan this short. If not, `needed` tells whether there is none."""
        if shape.answers == 1:
            self.plans[shape] = answer_of(shape)
        if shape in self.plans and depth_of(self.plans[shape]) <= weighings:
            return True
        if self.needed(shape) > weighings or (shape, weighings) in self._given_up:
            return False
        if any(self._try(shape, load, weighings) for load in self._quick_loads(shape, weighings)):
            return True
        local = self._suits_local_search(shape)
        if local and (plan := local_plan(shape, weighings, self._work, self._effort)):
            self.plans[shape] = plan
            return True
        if candidates := self._candidates_for(shape, weighings):
            if self._work_through(candidates, shape, weighings):
                return True
        elif not local or self._effort > 1:
            for load in self._climbed_loads(shape, weighings):
                if self._try(shape, load, weighings):
                    return True
        self._given_up.add((shape, weighings))
        return False

    @property
    def _breadth(self) -> int:
        """How many loads may fail without proof before a shape is given up."""
        return 2 + self._effort

    def _quick_loads(self, shape: Shape, weighings: int) -> Iterator[KindLoad]:
        """Those that take little or no search, and lead to few and simple shapes."""
        if self._readable:
            return
        self._work.spend(20 + 3 * shape.fake_count * len(shape.terms))
        if counting_bound(shape.endings) < self.needed(shape) <= weighings - _SLACK_TO_SCAN:
            yield from scan(shape)
        if is_cramped(shape):
            yield from relay(shape)
            yield likeliest(shape)
        elif shape.cases >= _FEWEST_TO_MIRROR and not shape.paired:
            yield from self._mirrored_load(shape, weighings)

    def _mirrored_load(self, shape: Shape, weighings: int) -> Iterator[KindLoad]:
        """With the same on both pans two outcomes leave one shape, which spares a third of what follows."""
        room = patterns(weighings - 1)
        if load := knapsack_load(shape, room):
            yield load
        elif shape.cases > max(_FEWEST_TO_CLIMB, _CASES_A_TERM_TO_CLIMB * len(shape.terms)):
            improver = self._climb(shape, room, attempt=0)
            if improver.largest <= 1.1 * even_enough(shape.cases, room):
                yield from map(as_load, _fitting(improver.loads, improver.splits, weighings)[:1])

    def _suits_local_search(self, shape: Shape) -> bool:
        """Moving single balls is quickest, unless symmetry lets branches share plans or loads be listed."""
        if shape.paired or shape.cases > _MOST_LOCAL_CASES:
            return False
        if self._readable or shape.cases > _SYMMETRY_PAYS_CASES:
            return shape.cases < _CASES_A_TERM * len(shape.terms) and every_load(shape, _FEW_LOADS) is None
        return len(shape.sizes) > _FEW_KINDS

    def _try(self, shape: Shape, load: KindLoad, weighings: int) -> bool | None:
        """True if this load leads to a plan, False if it is proved not to, and otherwise `None`."""
        branches = shape.branches(load)
        following = sorted((branch.shape for branch in branches if branch), key=lambda after: -after.endings)
        self._work.spend(
            sum(80 + after.suspects + 8 * after.fake_count * len(after.terms) for after in following)
        )
        if any(self.needed(after) >= weighings for after in following):
            return False
        for after in following:
            if not self.achieves(after, weighings - 1):
                return False if self.needed(after) >= weighings else None
        self.plans[shape] = fork_of(shape, load, branches, self.plans)
        return True

    def _candidates_for(self, shape: Shape, weighings: int) -> _Candidates | None:
        """`None` if there are too many loads to list."""
        if (shape, weighings) not in self._candidates:
            self._work.spend(100 + 40 * len(shape.sizes))
            splitter = Splitter(shape, self._work)
            most = min(_MOST_LOADS, splitter.loads_within(_LISTING_WORK * self._effort**2))
            if (loads := every_load(shape, most)) is None:
                return None
            self._candidates[shape, weighings] = _Candidates(
                _fitting(loads, splitter.endings(loads), weighings)
            )
        return self._candidates[shape, weighings]

    def _work_through(self, candidates: _Candidates, shape: Shape, weighings: int) -> bool:
        patience = self._breadth
        for index in range(candidates.refuted, len(candidates.loads)):
            verdict = self._try(shape, as_load(candidates.loads[index]), weighings)
            if verdict:
                del self._candidates[shape, weighings]
                return True
            if verdict is None and not (patience := patience - 1):
                break
            if verdict is False and index == candidates.refuted:
                candidates.refuted += 1
        if candidates.refuted == len(candidates.loads):
            del self._candidates[shape, weighings]
            self._needed[shape] = weighings + 1
        return False

    def _climbed_loads(self, shape: Shape, weighings: int) -> Iterator[KindLoad]:
        """A good load from each of several climbs."""
        for attempt in range(1, self._breadth):
            improver = self._climb(shape, patterns(weighings - 1), attempt)
            yield from map(as_load, _fitting(improver.loads, improver.splits, weighings)[:1])

    def _climb(self, shape: Shape, room: int, attempt: int) -> LoadImprover:
        """Attempt 0 is brief, and mirrored."""
        aim = even_enough(shape.endings, room)
        self._work.spend(400 + 20 * len(shape.sizes))
        improver = LoadImprover(
            shape, Splitter(shape, self._work).endings, self._effort << 16 | attempt, not attempt
        )
        for step in range(_IMPROVING_STEPS if attempt else _MIRRORED_STEPS):
            if improver.largest <= aim or (improver.largest <= room and step > _POLISHING_STEPS):
                break
            self._work.spend(400 + 20 * len(shape.sizes))
            improver.step()
        return improver


def _fitting(loads: Loads, splits: Splits, weighings: int) -> Loads:
    """The loads that counting does not rule out: the most even first, then those with fewest balls."""
    useful = (splits.max(axis=1) <= patterns(weighings - 1)) & (np.count_nonzero(splits, axis=1) > 1)
    loads, splits = loads[useful], splits[useful]
    pans = loads.sum(axis=2)
    in_order: Loads = loads[np.lexsort((-pans.sum(axis=1), pans.max(axis=1), unevenness(splits)))]
    return in_order
