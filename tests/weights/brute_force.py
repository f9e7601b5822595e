"""The puzzles done the plain way, and seeded random ones to try it on."""

from contextlib import suppress
from itertools import combinations, combinations_with_replacement, pairwise, product

from balance_app.errors import InputError
from balance_app.weights import BagsPuzzle, WeightsPuzzle


def masses(puzzle, weights):
    room = puzzle.per_pan or len(weights)
    return {
        sum(side * weight for side, weight in zip(sides, weights, strict=True))
        for sides in product((0, 1, -1) if puzzle.pans == "both" else (0, 1), repeat=len(weights))
        if sides.count(1) <= room >= sides.count(-1)
    }


def after_losses(puzzle, weights):
    return (masses(puzzle, kept) for kept in combinations(weights, max(len(weights) - puzzle.spare, 0)))


def failing(puzzle, made):
    loads = list(puzzle.each_load())
    if not puzzle.infer:
        return set(loads) - made
    alike = (pair for pair in pairwise(loads) if not any(pair[0] <= mass <= pair[1] for mass in made))
    return {load for pair in alike for load in pair}


def works(puzzle, numbers):
    if isinstance(puzzle, BagsPuzzle):
        readings = {case.reading(numbers) for case in puzzle.cases()}
        return len(readings) == puzzle.case_count and max(numbers) <= (puzzle.coins or max(numbers))
    whole = puzzle.total in (None, sum(numbers))
    return whole and not any(failing(puzzle, made) for made in after_losses(puzzle, numbers))


def working_sets(puzzle, count, heaviest):
    return [
        each for each in combinations_with_replacement(range(1, heaviest + 1), count) if works(puzzle, each)
    ]


def random_weights_puzzle(random, heaviest=9):
    while True:
        top = random.randint(1, heaviest)
        some = " ".join(map(str, random.sample(range(1, heaviest + 1), random.randint(1, 4))))
        with suppress(InputError):
            return WeightsPuzzle(
                random.choice([f"1-{top}", f"{random.randint(1, top)}-{top}", some]),
                random.choice(["both", "both", "one"]),
                infer=random.random() < 0.3,
                per_pan=random.choice([None, None, 1, 2]),
                spare=random.choice([0, 0, 0, 1, 1, 2]),
                total=random.choice([None, None, random.randint(top, heaviest + 4)]),
            )


def random_bags_puzzle(random, most=5):
    while True:
        bags = random.randint(1, most)
        low, high = sorted(random.randint(0, bags) for _ in range(2))
        with suppress(InputError):
            return BagsPuzzle(
                bags,
                random.choice(["light", "heavy", "either"]),
                random.choice([high, f"{low}-{high}", "any"]),
                random.choice(["total", "largest"]),
                random.choice([None, random.randint(1, 14)]),
            )
