"""Small puzzles as people vary them: how soon each has a plan, and how soon that is proved the shortest.

python -m benchmarks.sweep [COUNT]    each of the first COUNT puzzles, and then the totals
"""

import os
import resource
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import combinations, islice
from math import inf
from multiprocessing import Pool
from random import Random
from time import process_time
from typing import Any, NamedTuple

from balance_app.balls import Plan, Possibility, Puzzle, solve
from balance_app.errors import InputError
from balance_app.search import DEFAULT_TIME_LIMIT, Control
from benchmarks.measure import print_table

PUZZLES = 300

Rules = dict[str, Any]


def _run(first: int, last: int) -> str:
    return f"{first}-{last}" if first < last else str(first)


def _hiding(*ways: dict[str, tuple[int, ...]]) -> Rules:
    return {"fake": "either", "possibility": tuple(map(Possibility, ways))}


def _one_in_each_group(balls: int, random: Random) -> Rules:
    groups = random.choice([2, 3])
    ends = [balls * each // groups for each in range(groups + 1)]
    return _hiding({_run(ends[each] + 1, ends[each + 1]): (1,) for each in range(groups)})


def _are_they_neighbours(balls: int, _random: Random) -> Rules:
    ways = (
        Possibility({f"{first} {second}": (-1, -1)}, "next" if second == first + 1 else "apart")
        for first, second in combinations(range(1, balls + 1), 2)
    )
    return {"fake": "either", "possibility": tuple(ways), "goal": "which"}


# A puzzle takes at most one rule from each kind.
HIDDEN: dict[str, Callable[[int, Random], Rules]] = {
    "several fakes": lambda _, random: {"fakes": random.choice([2, 2, 3, 4])},
    "up to some fakes": lambda _, random: {"fakes": random.choice(["0-2", "1-2", "0-3"])},
    "any number": lambda _, random: {"fakes": "any", "fake": "light", "genuine": 1},
    "heavy and light": lambda balls, _: _hiding({_run(1, balls): (1, -1)}),
    "unequal fakes": lambda balls, _: _hiding({_run(1, balls): (1, 2)}),
    "two metals": lambda balls, _: _hiding({_run(1, balls // 2): (1,)}, {_run(balls // 2 + 1, balls): (-1,)}),
    "one in each group": _one_in_each_group,
    "neighbours": lambda balls, _: _hiding(*({_run(ball, ball + 1): (-1, -1)} for ball in range(1, balls))),
    "are they neighbours": _are_they_neighbours,
}
ASKED: dict[str, Callable[[int, Random], Rules]] = {
    "which way": lambda _, random: {"goal": "direction"},
    "how many": lambda _, random: {"goal": "count"},
    "point to genuine": lambda _, random: {"goal": "genuine", "how_many": random.choice([1, 1, 2, 5])},
    "point to a fake": lambda _, random: {"goal": "fake"},
    "one ball": lambda _, random: {"goal": "ball"},
}
WEIGHED: dict[str, Callable[[int, Random], Rules]] = {
    "lies": lambda _, random: {"lies": random.choice([1, 1, 1, 2])},
    "uses": lambda _, random: {"uses": random.choice([2, 3, 3, 4])},
    "small pans": lambda _, random: {"pan": random.choice([1, 2, 3, 4])},
    "digital": lambda _, random: {"scale": "digital"},
}
RULES = HIDDEN | ASKED | WEIGHED


def puzzles() -> Iterator[tuple[str, Puzzle]]:
    """Distinct puzzles of 9 to 30 balls with one or two unusual rules. Each needs a weighing."""
    random, seen = Random(0), set()
    while True:
        balls, names = random.randint(9, 30), random.sample(list(RULES), random.choice([1, 2, 2]))
        if any(set(names) <= kind.keys() for kind in (HIDDEN, ASKED)) and names[1:]:
            continue
        rules: Rules = {"fake": random.choice(["heavy", "light", "either"])}
        for name in sorted(names, key=list(RULES).index):
            rules |= RULES[name](balls, random)
        with suppress(InputError):
            puzzle = Puzzle(balls, **rules)
            if puzzle not in seen and not solve(puzzle, most_weighings=0).start.solved:
                seen.add(puzzle)
                stated = (f"{rule} {value}" for rule, value in puzzle.stated.items() if rule not in _UNSHOWN)
                yield f"{balls}; {', '.join(names)} ({', '.join(stated)})", puzzle


_UNSHOWN = ("balls", "possibility")


class Measured(NamedTuple):
    name: str
    weighings: int | None
    lower_bound: int | None
    first_plan_seconds: float
    """Until there was a plan, or a proof that there is none."""
    seconds: float
    megabytes: float

    @property
    def gap(self) -> float:
        return 0 if self.lower_bound is None else (self.weighings or inf) - self.lower_bound


def measured(named: tuple[str, Puzzle]) -> Measured:
    name, puzzle = named
    first_plan, began = inf, process_time()

    def note_plan(_plan: Plan) -> None:
        nonlocal first_plan
        first_plan = min(first_plan, process_time() - began)

    control = Control(DEFAULT_TIME_LIMIT)
    control.improved = note_plan
    weighings, bound = None, 0
    with suppress(InputError):
        plan = solve(puzzle, control=control)
        weighings, bound = plan.weighings, plan.lower_bound
    seconds = process_time() - began
    if weighings or bound is None:
        first_plan = min(first_plan, seconds)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return Measured(name, weighings, bound, round(first_plan, 2), round(seconds, 2), round(peak))


def main(count: int = PUZZLES) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As the app does, before NumPy loads.
    rows: list[Measured] = []

    def each_row() -> Iterator[Measured]:
        # A process each, so that no puzzle gains by what another left in a cache.
        with Pool(1, maxtasksperchild=1) as pool:
            for row in pool.imap(measured, list(islice(puzzles(), count))):
                rows.append(row)
                yield row

    print_table(["puzzle", "plan", "proved necessary", "first plan, s", "s", "MB"], each_row())
    totals = [
        sum(row.first_plan_seconds <= 2 for row in rows),
        sum(row.gap == 0 and row.seconds <= 10 for row in rows),
        sum(row.gap > 1 for row in rows),
        max(row.megabytes for row in rows),
    ]
    print_table(["puzzles", "a plan in 2 s", "proved in 10 s", "gap above 1", "most MB"], [[count, *totals]])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
