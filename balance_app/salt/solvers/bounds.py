"""Proof that no number of weighings can make a target.

Each weighing adds and subtracts masses already known, and may halve the result. So every heap is a whole
multiple of their common measure, divided by a power of two.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import gcd
from typing import NamedTuple

from balance_app.salt.model.grouping import Heaps
from balance_app.salt.model.masses import common_measure, in_grains
from balance_app.salt.model.moves import Position
from balance_app.salt.model.puzzle import SaltPuzzle
from balance_app.salt.solvers.loads import in_batches, nets
from balance_app.search import Control


@dataclass(frozen=True)
class Obstacle:
    """`target` is no multiple of `measure` over a power of two. A `measure` of 0 means nothing is known."""

    target: Fraction
    measure: Fraction


def find_obstacle(puzzle: SaltPuzzle, position: Position, control: Control) -> Obstacle | None:
    measure = known_measure(puzzle, position, control)
    for target in puzzle.targets:
        if not measure or (target / measure).denominator.bit_count() > 1:
            return Obstacle(target, measure)
    return None


def known_measure(puzzle: SaltPuzzle, position: Position, control: Control) -> Fraction:
    """The common measure of the heaps and of each net of weights that the salt is heavy enough to balance."""
    grain = common_measure(position.heaps + puzzle.weights)
    if puzzle.total is None:
        return grain
    salt = puzzle.total // grain
    measure = common_measure(position.heaps) // grain
    for batch in in_batches(nets(in_grains(puzzle.weights, grain), control), control):
        measure = gcd(measure, *(net for net in batch if 0 < net < salt))
    return measure * grain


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
