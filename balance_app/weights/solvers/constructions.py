"""Choices that come from a formula, so that there is one to give at once."""

from collections.abc import Iterator
from itertools import combinations, count, islice, pairwise
from math import gcd, isqrt

from balance_app.weights.model.numbers import MAX_MASS
from balance_app.weights.model.puzzle import MAX_WEIGHTS, BagsPuzzle, Fake, Pans, Puzzle, WeightsPuzzle
from balance_app.weights.solvers.bounds import (
    fastest_growth,
    least_take,
    mass_to_reach,
    masses_needed,
    moving_bags,
)


def first_choice(puzzle: Puzzle) -> tuple[int, ...] | None:
    """The cheapest that works, in rising order."""
    if isinstance(puzzle, WeightsPuzzle):
        sets = (_with_rest_of_stone(puzzle, weights) for weights in _weights(puzzle))
        fitting = (each for each in sets if 0 < len(each) <= MAX_WEIGHTS and each[-1] <= MAX_MASS)
        return min(fitting, key=len, default=None)
    allowed = (tuple(sorted(takes)) for takes in _takes(puzzle) if max(takes) <= (puzzle.coins or MAX_MASS))
    return next((takes for takes in sorted(allowed, key=puzzle.cost) if tells_apart(puzzle, takes)), None)


def _with_rest_of_stone(puzzle: WeightsPuzzle, weights: list[int]) -> tuple[int, ...]:
    rest = 0 if puzzle.total is None else puzzle.total - sum(weights)
    return () if rest < 0 else tuple(sorted([*weights, rest] if rest else weights))


def _weights(puzzle: WeightsPuzzle) -> Iterator[list[int]]:
    top, copies = mass_to_reach(puzzle), puzzle.spare + 1
    sparse = not any(run[1:] for run in puzzle.runs)
    common = gcd(*puzzle.each_load()) if sparse else 1
    # Even masses are enough to tell whole loads apart.
    for unit in dict.fromkeys([2 * common if puzzle.infer else common, common, 1]):
        steps = -(-top // unit)
        ladders = [_ladder(puzzle, steps, unit, None), *_ladders_from_stone(puzzle, steps, unit)]
        yield from (each for each in ladders if len(each) <= (puzzle.per_pan or MAX_WEIGHTS))
        if puzzle.per_pan:
            yield [unit * weight for weight in _digits(puzzle, steps)] * copies
    if puzzle.per_pan is None:
        unit = 2 if puzzle.infer else 1
        first, last = puzzle.runs[0].start // unit, -(-top // unit)
        base = (first + last + 1) // 2 if puzzle.pans is Pans.BOTH else first
        if base:
            yield [base * unit] * copies + _ladder(puzzle, max(base - first, last - base), unit, None)
    if masses_needed(puzzle) <= MAX_WEIGHTS:
        yield list(islice(puzzle.each_load(), puzzle.infer, None, 1 + puzzle.infer)) * copies


def _ladder(puzzle: WeightsPuzzle, steps: int, unit: int, stone: int | None) -> list[int]:
    """Weights that balance the first `steps` multiples of `unit`. With a `stone`, that many units in all."""
    weights: list[int] = []
    if stone is None:
        for weight, reached in fastest_growth(puzzle.pans, puzzle.spare) if steps else ():
            weights.append(weight)
            if reached >= steps:
                break
    else:
        heaviest = (stone - steps) // puzzle.spare if puzzle.spare else stone
        growth = fastest_growth(puzzle.pans, puzzle.spare)
        while stone and len(weights) <= MAX_WEIGHTS:
            weights.append(min(next(growth)[0], heaviest, stone))
            stone -= weights[-1]
    return [unit * weight for weight in weights]


def _ladders_from_stone(puzzle: WeightsPuzzle, steps: int, unit: int) -> Iterator[list[int]]:
    if puzzle.total is not None and puzzle.total // unit >= steps + puzzle.spare:
        yield _ladder(puzzle, steps, unit, puzzle.total // unit)


def _digits(puzzle: WeightsPuzzle, steps: int) -> list[int]:
    """A weight for each digit in each place of some base. On both pans, the low places are taken away."""
    added = min(puzzle.per_pan or 1, steps.bit_length())
    taken = added if puzzle.pans is Pans.BOTH else 0
    sizes = [1] * (taken + added)
    for turn in range(MAX_WEIGHTS + 1):
        sizes[-1 - turn % len(sizes)] += 1
        values = [1]
        for size in sizes:
            values.append(values[-1] * size)
        if values[-1] - values[taken] >= steps:
            break
    return [digit * value for value, above in pairwise(values) for digit in range(1, above // value)]


def conway_guy(bags: int) -> list[int]:
    terms = [0, 1]
    for at in range(1, bags):
        terms.append(2 * terms[at] - terms[at - (isqrt(8 * at) + 1) // 2])
    return [terms[bags] - term for term in terms[:bags]]


def _takes(puzzle: BagsPuzzle) -> Iterator[list[int]]:
    bags, least, moving = puzzle.bags, least_take(puzzle), moving_bags(puzzle)
    if not moving:
        yield [0] * (bags - 1) + [1]
        return
    if moving == 1:
        yield list(range(least, bags + least))
        return
    if bags <= MAX_MASS.bit_length():
        for takes in [2**power for power in range(bags)], conway_guy(bags):
            yield takes
        if not least:
            yield from ([0, *takes] for takes in ([2**at for at in range(bags - 1)], conway_guy(bags - 1)))
    for takes in _sums_differ_by_size(bags, moving):
        # If the number of false bags is not known, a large common part makes the reading tell it.
        common = least * (moving * (max(takes) - min(takes)) + 1) - min(takes)
        yield [take + common for take in takes]


def _sums_differ_by_size(bags: int, most: int) -> Iterator[list[int]]:
    """Takes in which any two sets of the same size, up to `most`, have different sums."""
    prime = next(n for n in count(max(bags, most) + 1) if all(n % d for d in range(2, isqrt(n) + 1)))
    # The sums of the first few powers, modulo a prime, say which numbers were added.
    yield [
        sum(pow(bag, place + 1, prime) * (most * prime) ** place for place in range(most))
        for bag in range(bags)
    ]
    if most == 2:
        # Ruzsa's set gives the sum and the product of the two, in half the range.
        places = range(prime - 1)
        root = next(n for n in count(2) if len({pow(n, at, prime) for at in places}) == len(places))
        yield sorted(
            (prime * at + len(places) * pow(root, at, prime)) % (prime * len(places)) for at in places
        )[:bags]


def tells_apart(puzzle: BagsPuzzle, takes: tuple[int, ...]) -> bool:
    sums: list[int] = []
    whole = sum(takes)
    for size in puzzle.fake_counts:
        if 2 * size <= puzzle.bags:
            sums += map(sum, combinations(takes, size))
        else:
            sums += (whole - sum(genuine) for genuine in combinations(takes, puzzle.bags - size))
    unsigned = puzzle.fake is Fake.EITHER and puzzle.fake_counts[0] > 0 and 0 in sums
    return len(set(sums)) == len(sums) and not unsigned
