"""What is proved about the least cost without any search."""

from collections.abc import Iterator
from itertools import count
from math import comb

from balance_app.weights.model.puzzle import ANY, BagsPuzzle, Fake, Least, Pans, Puzzle, WeightsPuzzle
from balance_app.weights.model.result import Proof

Bound = tuple[int | None, Proof]
"""`None` where no choice works."""


def lower_bound(puzzle: Puzzle) -> Bound:
    return _of_weights(puzzle) if isinstance(puzzle, WeightsPuzzle) else _of_bags(puzzle)


def most_masses(puzzle: WeightsPuzzle, weights: int) -> int:
    """The most masses above 0 that this many weights can balance, with none lost."""
    most = puzzle.per_pan or weights
    if most >= weights:
        return int((3**weights - 1) // 2 if puzzle.pans is Pans.BOTH else 2**weights - 1)
    if puzzle.pans is Pans.ONE:
        return sum(comb(weights, opposite) for opposite in range(1, most + 1))
    piles = range(most + 1)
    return sum(comb(weights, one) * comb(weights - one, other) for one in piles for other in piles) // 2


def masses_needed(puzzle: WeightsPuzzle) -> int:
    """Where loads need only be told apart, a mass can part a load from both its neighbours."""
    return puzzle.load_count // 2 if puzzle.infer else puzzle.load_count


def mass_to_reach(puzzle: WeightsPuzzle) -> int:
    """The weights must balance this mass or a heavier one."""
    if not puzzle.infer:
        return puzzle.heaviest
    return puzzle.heaviest - 1 if puzzle.runs[-1][1:] else puzzle.runs[-2][-1]


def has_one_set(puzzle: Puzzle, weights: int) -> bool:
    """Whether every placing is needed for the loads from 1 up, which leaves only the powers of 2 or 3."""
    if isinstance(puzzle, BagsPuzzle) or puzzle.infer or puzzle.spare or puzzle.per_pan:
        return False
    return puzzle.load_count == puzzle.heaviest == most_masses(puzzle, weights)


def fastest_growth(pans: Pans, spare: int) -> Iterator[tuple[int, int]]:
    """Each weight, as heavy as leaves no gap whichever are lost, and how far the weights so far reach."""
    weights: list[int] = []
    reached = 0
    while True:
        weights.append(reached * (2 if pans is Pans.BOTH else 1) + 1)
        reached += weights[-1 - spare] if len(weights) > spare else 0
        yield weights[-1], reached


def _of_weights(puzzle: WeightsPuzzle) -> Bound:
    needed, top = masses_needed(puzzle), mass_to_reach(puzzle)
    if puzzle.per_pan == 1 and puzzle.pans is Pans.ONE:
        counted = needed
    else:
        counted = next(weights for weights in count(1) if most_masses(puzzle, weights) >= needed)
    bounds = [(counted + puzzle.spare, Proof.COUNT)]
    if puzzle.pans is Pans.ONE and puzzle.runs[0].start == 1 and not puzzle.infer:
        growth = enumerate(fastest_growth(Pans.ONE, puzzle.spare), 1)
        bounds.append((next(n for n, (_weight, far) in growth if far >= puzzle.runs[0][-1]), Proof.GROWTH))
    if puzzle.total is not None:
        if puzzle.total - puzzle.spare < top:
            return None, Proof.STONE
        if puzzle.spare:
            bounds.append((-(-puzzle.spare * puzzle.total // (puzzle.total - top)), Proof.STONE))
    return max(bounds, key=lambda bound: bound[0])


def highest_cost(puzzle: Puzzle) -> int | None:
    """No choice that works costs more, where the rules set such a limit."""
    if isinstance(puzzle, BagsPuzzle):
        return puzzle.coins and puzzle.coins * (puzzle.bags if puzzle.least is Least.TOTAL else 1)
    if puzzle.total is None or puzzle.per_pan is None:
        return puzzle.total
    # The pieces that do not stand opposite the heaviest load weigh at least 1 each.
    return min(puzzle.total, puzzle.total - mass_to_reach(puzzle) + puzzle.per_pan)


def least_take(puzzle: BagsPuzzle) -> int:
    """1 if a bag that gave no coins would leave two cases with one reading, and otherwise 0."""
    counts = puzzle.fake_counts
    return int(len(counts) > 1 or (puzzle.fake is Fake.EITHER and counts[0] == 1))


def bag_sets(puzzle: BagsPuzzle) -> int:
    """The sets of bags that can be the false ones."""
    return sum(comb(puzzle.bags, size) for size in puzzle.fake_counts)


def largest_bound(puzzle: BagsPuzzle) -> tuple[int, Proof]:
    if puzzle.fake_counts[0] == puzzle.bags:
        return 1, Proof.COUNT
    bounds = [
        (puzzle.bags - 1 + least_take(puzzle), Proof.DIFFERENT),
        (-(-(bag_sets(puzzle) - 1) // moving_bags(puzzle)), Proof.COUNT),
    ]
    if puzzle.fakes == ANY:
        bounds.append((comb(puzzle.bags, puzzle.bags // 2), Proof.MIDDLE))
    return max(bounds, key=lambda bound: bound[0])


def moving_bags(puzzle: BagsPuzzle) -> int:
    """The most bags that can be false in one case and genuine in another."""
    return min(puzzle.fake_counts[-1], puzzle.bags - puzzle.fake_counts[0])


def _of_bags(puzzle: BagsPuzzle) -> Bound:
    largest, proof = largest_bound(puzzle)
    if puzzle.coins is not None and largest > puzzle.coins:
        return None, proof
    if puzzle.least is Least.LARGEST or not moving_bags(puzzle):
        return largest, proof
    different = comb(puzzle.bags, 2) + puzzle.bags * least_take(puzzle)
    counted = bag_sets(puzzle) - 1
    return (different, Proof.DIFFERENT) if different >= counted else (counted, Proof.COUNT)
