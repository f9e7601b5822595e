"""Finding weighings that split the cases evenly, as a knapsack problem.

If no case has two fakes among the balls on the pans, each ball adds its own cases to an outcome, whatever the
others do. Filling a pan is then a knapsack problem. Such a load cuts few kinds, so the shapes after it stay
simple and recur.
"""

from collections.abc import Sequence

from balance_app.balls.model.kinds import KindLoad
from balance_app.balls.solvers.several.chooser import even_enough
from balance_app.balls.solvers.several.shape import Shape


def knapsack_load(shape: Shape, room: int) -> KindLoad | None:
    """A legal load that leaves no outcome more than `room` cases, if this way finds one.

    It has the same on both pans, so that two outcomes leave one shape.
    """
    degrees, aim = shape.likelihoods, even_enough(shape.cases, room)
    halves = {kind: shape.sizes[kind] // 2 for kind in _strangers(shape, degrees)}
    pan = _filled(halves, degrees, (shape.cases - aim + 1) // 2, aim)
    return KindLoad(pan, pan) if pan and sum(pan) <= shape.pan else None


def _strangers(shape: Shape, degrees: Sequence[int]) -> list[int]:
    """Some kinds, no two of whose balls are ever fake together. Those that can do most come first."""
    met: list[set[int]] = [set() for _ in shape.sizes]
    for _, kinds in shape.terms:
        for index, kind in enumerate(kinds):
            met[kind].update(kinds[:index], kinds[index + 1 :])
    chosen: list[int] = []
    for kind in sorted(range(len(met)), key=lambda kind: -(shape.sizes[kind] // 2) * degrees[kind]):
        if shape.sizes[kind] > 1 and met[kind].isdisjoint([kind, *chosen]):
            chosen.append(kind)
    return chosen


def _filled(supply: dict[int, int], degrees: Sequence[int], least: int, most: int) -> tuple[int, ...] | None:
    """The balls of each kind for a pan that holds a fake in `least` to `most` cases."""
    # Bit `n` of `totals[i]` is set if balls of the first `i` kinds can make up `n` cases.
    totals = [1]
    for kind, balls in supply.items():
        reached, lot = totals[-1], 1
        while balls:
            reached |= reached << lot * degrees[kind]
            balls -= lot
            lot = min(2 * lot, balls)
        totals.append(reached & (2 << most) - 1)
    total = totals.pop().bit_length() - 1
    if total < max(least, 1):
        return None
    pan = [0] * len(degrees)
    for kind in reversed(supply):
        before, degree = totals.pop(), degrees[kind]
        none_or_most = (0, *range(min(supply[kind], total // degree), 0, -1))
        pan[kind] = next(balls for balls in none_or_most if before >> total - balls * degree & 1)
        total -= pan[kind] * degree
    return tuple(pan)
