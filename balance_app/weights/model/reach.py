"""What some weights can balance, and which cases some takes of coins can tell apart.

These list every load and case, so they are for puzzles that are small enough to look at.
"""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations, pairwise
from math import gcd
from typing import NamedTuple

from balance_app.errors import IllegalError
from balance_app.weights.model.puzzle import BagCase, BagsPuzzle, Pans, Puzzle, WeightsPuzzle

Sides = tuple[int, ...]
"""For each weight: 1 on the pan opposite the load, -1 beside the load, and 0 off the balance."""

_MOST_BITS = 1_000_000

_Sums = dict[tuple[int, int], int]
"""By the weights opposite the load and beside it, the sums that they can make, as bits."""


class Gap(NamedTuple):
    """A load that defeats some weights, once those with the indices `lost` are gone.

    Where loads need only be told apart, it is one that cannot be told from the `other`.
    """

    load: int
    lost: tuple[int, ...] = ()
    other: int | None = None


class Collision(NamedTuple):
    """Two cases that give the same reading."""

    first: BagCase
    second: BagCase
    reading: int


def check_numbers(puzzle: Puzzle, numbers: Sequence[int]) -> None:
    """Raise `IllegalError` unless the rules allow this choice, whether or not it works."""
    if isinstance(puzzle, BagsPuzzle):
        if len(numbers) != puzzle.bags or min(numbers) < 0:
            raise IllegalError("Say how many coins to take from each of the {bags:,} bags.", bags=puzzle.bags)
        if puzzle.coins is not None and max(numbers) > puzzle.coins:
            raise IllegalError("A bag holds only {coins:,} coins.", coins=puzzle.coins)
    elif not numbers or min(numbers) < 1:
        raise IllegalError("Choose at least one weight, of 1 g or more.")
    elif puzzle.total is not None and sum(numbers) != puzzle.total:
        raise IllegalError(
            "The pieces must add up to the stone's {total:,} g, and these add up to {sum:,} g.",
            total=puzzle.total,
            sum=sum(numbers),
        )


def pan_limit(puzzle: WeightsPuzzle, weights: Sequence[int]) -> int:
    """The most on a pan, or 0 if all fit, so that they need not be counted."""
    return puzzle.per_pan if puzzle.per_pan and puzzle.per_pan < len(weights) else 0


def _layers(puzzle: WeightsPuzzle, weights: Sequence[int]) -> Iterator[_Sums]:
    """The sums of the first 0, 1, 2, ... weights. Bit `sum(weights)` stands for 0."""
    most = pan_limit(puzzle, weights)
    step = most > 0
    layer: _Sums = {(0, 0): 1 << sum(weights)}
    yield layer
    for weight in weights:
        sums = defaultdict(int, layer)
        for (opposite, beside), bits in layer.items():
            if opposite + step <= most:
                sums[opposite + step, beside] |= bits << weight
            if beside + step <= most and puzzle.pans is Pans.BOTH:
                sums[opposite, beside + step] |= bits >> weight
        yield (layer := sums)


def balanced_masses(puzzle: WeightsPuzzle, weights: Sequence[int]) -> int:
    """A number with bit `m` set for each mass `m` that the weights can balance, 0 included."""
    masses = 0
    for bits in deque(_layers(puzzle, weights), maxlen=1)[0].values():
        masses |= bits
    return masses >> sum(weights)


def placing(puzzle: WeightsPuzzle, weights: Sequence[int], mass: int) -> Sides | None:
    """Where the weights stand to balance this mass, if they can."""
    most = pan_limit(puzzle, weights)
    if sum(weights) * (most + 1) ** 2 > _MOST_BITS:
        return _placing_of_heavy(puzzle, weights, mass)
    layers, step, at = list(_layers(puzzle, weights)), most > 0, sum(weights) + mass
    counts = min((each for each, bits in layers[-1].items() if bits >> at & 1), key=sum, default=None)
    if counts is None:
        return None
    sides: list[int] = []
    for weight, layer in zip(weights[::-1], layers[-2::-1], strict=True):
        for side in (0, 1, -1) if puzzle.pans is Pans.BOTH else (0, 1):
            before = counts[0] - step * (side > 0), counts[1] - step * (side < 0)
            if at >= side * weight and layer.get(before, 0) >> at - side * weight & 1:
                break
        counts, at = before, at - side * weight
        sides.insert(0, side)
    return tuple(sides)


def _placing_of_heavy(puzzle: WeightsPuzzle, weights: Sequence[int], mass: int) -> Sides | None:
    """Heaviest first, dropping any start that the lighter weights cannot make up."""
    if mass in weights:
        return tuple(int(at == weights.index(mass)) for at in range(len(weights)))
    order = sorted(range(len(weights)), key=weights.__getitem__)
    below = [0, *accumulate(weights[at] for at in order)]
    most = pan_limit(puzzle, weights)
    rooms = most or len(weights), (most or len(weights)) if puzzle.pans is Pans.BOTH else 0
    waiting: list[tuple[int, Sides, int, int]] = [] if mass % gcd(*weights) else [(mass, (), *rooms)]
    seen = set()
    while waiting:
        rest, sides, opposite, beside = waiting.pop()
        left = len(weights) - len(sides)
        state = (rest, left, opposite, beside) if most else (rest, left)
        room = opposite if rest > 0 else beside
        if min(opposite, beside) < 0 or abs(rest) > below[left] - below[max(left - room, 0)] or state in seen:
            continue
        if not rest:
            return tuple(side for _at, side in sorted(zip(order, (0,) * left + sides, strict=True)))
        seen.add(state)
        weight = weights[order[left - 1]]
        steps = [
            (rest - side * weight, (side, *sides), opposite - (side > 0), beside - (side < 0))
            for side in (-1, 1, 0)
        ]
        waiting += sorted(steps, key=lambda step: -abs(step[0]))
    return None


def gaps(puzzle: WeightsPuzzle, weights: Sequence[int]) -> dict[int, Gap]:
    """For each load that the weights can fail on, in rising order, one way in which they do."""
    found: dict[int, Gap] = {}
    for count in range(min(puzzle.spare, len(weights)) + 1):
        for lost in combinations(range(len(weights)), count):
            masses = balanced_masses(puzzle, [each for at, each in enumerate(weights) if at not in lost])
            for gap in _gaps_in(puzzle, masses, lost):
                found.setdefault(gap.load, gap)
    return dict(sorted(found.items()))


def _gaps_in(puzzle: WeightsPuzzle, masses: int, lost: tuple[int, ...]) -> Iterator[Gap]:
    flags = f"{masses:b}"[::-1]
    if not puzzle.infer:
        yield from (Gap(load, lost) for load in puzzle.each_load() if flags[load : load + 1] != "1")
        return
    # Two loads are told apart by any mass from the one to the other.
    for lighter, heavier in pairwise(puzzle.each_load()):
        if flags.find("1", lighter, heavier + 1) < 0:
            yield from (Gap(lighter, lost, heavier), Gap(heavier, lost, lighter))


def readings(puzzle: BagsPuzzle, takes: Sequence[int]) -> dict[int, list[BagCase]]:
    """The cases that give each reading, nearest to 0 first."""
    found = defaultdict(list)
    for case in puzzle.cases():
        found[case.reading(takes)].append(case)
    return dict(sorted(found.items(), key=lambda each: (abs(each[0]), each[0])))


def defeat(puzzle: Puzzle, numbers: Sequence[int]) -> Gap | Collision | None:
    """The simplest example that defeats this choice; `None` if it always works."""
    if isinstance(puzzle, WeightsPuzzle):
        return min(gaps(puzzle, numbers).values(), key=lambda gap: len(gap.lost), default=None)
    shared = ((reading, cases) for reading, cases in readings(puzzle, numbers).items() if len(cases) > 1)
    return next((Collision(cases[0], cases[1], reading) for reading, cases in shared), None)
