"""How far small weights can carry the heaps from the halves, quarters, eighths… of all the salt.

Take such a fraction as the unit. A mass *drifts* by its distance from the nearest multiple of the unit. Let D
be the drift of all the heaps and weights together. No net drifts by more than D, so weighing out at most
triples D, and a split at most doubles it while it halves the unit. Pouring together adds no drift, so D must
grow to that of the parts wanted and the weights.
"""

from functools import cache
from typing import NamedTuple

from balance_app.salt.model.grouping import Heaps


def _drift(masses: Heaps, unit: int) -> int:
    half = unit // 2
    return sum([abs((mass + half) % unit - half) for mass in masses])


class _Demand(NamedTuple):
    unit: int
    given: int
    """The drift of the weights, which counts towards what is needed."""
    needed: int


class Drift:
    """The `parts` make up all the salt, which must stay a whole number through `depth` halvings."""

    def __init__(self, parts: Heaps, weights: Heaps, depth: int) -> None:
        self._units = [sum(parts) >> halvings for halvings in range(depth + 1)]
        self._parts = parts
        self._weights = weights
        self._demands = cache(self._work_out_demands)

    def is_enough(self, heaps: Heaps, left: int) -> bool:
        """False proves that `left` weighings are too few."""
        for unit, given, needed in self._demands(left):
            if given < needed and given + _drift(heaps, unit) < needed:
                return False
        return True

    def leeway(self, heaps: Heaps, left: int) -> float:
        """How many times over the heaps and weights have the drift that they need."""
        demands = self._demands(left)
        return min([(given + _drift(heaps, unit)) / needed for unit, given, needed in demands], default=0)

    def _work_out_demands(self, left: int) -> list[_Demand]:
        """For each unit, the least D from which `left` weighings might make the parts."""
        demands = []
        for unit in self._units:
            given = _drift(self._weights, unit)
            if needed := min(self._needed(unit, given, splits, left) for splits in range(left + 1)):
                demands.append(_Demand(unit, given, needed))
        return demands

    def _needed(self, unit: int, given: int, splits: int, left: int) -> int:
        # Doubling every mass stands in for halving the unit, and keeps the numbers whole.
        at_the_end = _drift(tuple(part << splits for part in self._parts), unit) + (given << splits)
        growth: int = 4**splits * 3 ** (left - splits)
        return -(-at_the_end // growth)
