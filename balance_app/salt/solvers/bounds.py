"""Proofs by arithmetic that a target cannot be made at all, or not within some number of weighings."""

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
    """`target` is no multiple of `measure` over a power of two. `measure` is 0 if no mass is known at all."""

    target: Fraction
    measure: Fraction


def find_obstacle(puzzle: SaltPuzzle, position: Position, control: Control) -> Obstacle | None:
    """A target that no number of weighings can make, if there is one.

    Each weighing adds and subtracts masses already known, and may halve the result. So every heap is a whole
    multiple of their common measure, divided by a power of two.
    """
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


def _deviation(masses: Heaps, unit: int) -> int:
    """The sum of the masses' distances from the nearest multiples of `unit`."""
    half = unit // 2
    return sum([abs((mass + half) % unit - half) for mass in masses])


class _Demand(NamedTuple):
    """For one unit, the deviation that the weights give, and that which they and the heaps need together."""

    unit: int
    given: int
    needed: int


class DeviationBound:
    """Small weights cannot move a heap far from the halves, quarters, eighths… of all the salt.

    Take such a fraction as the unit. The *deviation* of a mass is its distance from the nearest multiple of
    the unit. Let D be that of all the heaps and weights together. No net deviates by more than D, so weighing
    out at most triples D, and a split at most doubles it while it halves the unit. Pouring together adds
    none, so D must grow to that of the parts wanted and the weights.
    """

    def __init__(self, parts: Heaps, weights: Heaps, depth: int) -> None:
        """The `parts` make up all the salt, which must stay a whole number through `depth` halvings."""
        self._units = [sum(parts) >> halvings for halvings in range(depth + 1)]
        self._parts = parts
        self._weights = weights
        self._demands = cache(self._work_out_demands)

    def is_enough(self, heaps: Heaps, left: int) -> bool:
        """False proves that `left` weighings are too few."""
        for unit, given, needed in self._demands(left):
            if given < needed and given + _deviation(heaps, unit) < needed:
                return False
        return True

    def margin(self, heaps: Heaps, left: int) -> float:
        """How many times over the heaps and weights have the deviation that they need."""
        demands = self._demands(left)
        return min([(given + _deviation(heaps, unit)) / needed for unit, given, needed in demands], default=0)

    def _work_out_demands(self, left: int) -> list[_Demand]:
        """For each unit, the least D from which `left` weighings might make the parts."""
        demands = []
        for unit in self._units:
            given = _deviation(self._weights, unit)
            if needed := min(self._needed(unit, given, splits, left) for splits in range(left + 1)):
                demands.append(_Demand(unit, given, needed))
        return demands

    def _needed(self, unit: int, given: int, splits: int, left: int) -> int:
        # Doubling every mass stands in for halving the unit, and keeps the numbers whole.
        at_the_end = _deviation(tuple(part << splits for part in self._parts), unit) + (given << splits)
        growth: int = 4**splits * 3 ** (left - splits)
        return -(-at_the_end // growth)
