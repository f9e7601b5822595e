"""Proof that no number of weighings can make a target.

Each weighing adds and subtracts masses already known, and may halve the result. So every heap is a whole
multiple of their common measure, divided by a power of two.
"""

from dataclasses import dataclass
from fractions import Fraction
from math import gcd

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
