"""Several fakes: whole runs with the plan verified, pan limits, and what a player waits for.

python -m benchmarks.several            the timings
python -m benchmarks.several records    the table of the most balls in docs/internals/several-fakes.md
python -m benchmarks.several pans       two fakes in up to 100 balls under every pan limit, each plan verified
"""

import re
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from math import comb
from pathlib import Path
from random import Random
from statistics import median
from time import process_time
from typing import NamedTuple

from balance_app.balls import Puzzle, Result, Weighing, grade, knowledge_after
from balance_app.balls.model.information import counting_bound
from balance_app.balls.referee import random_case
from balance_app.balls.solvers import solving
from balance_app.search import Control
from benchmarks.measure import Run, print_table, run_app

RECORD_WEIGHINGS = range(2, 14)
RECORD_FAKES = range(2, 6)
TIGHT = [
    *((balls, 2) for balls in (344, 595, 1031, 1786, 3093)),
    *((balls, 3) for balls in (24, 49, 50)),
    *((balls, 4) for balls in (16, 27)),
    (17, 5),
]
LARGE = [(229, 3), (311, 3), (23, 10)]
PANS = [1, 2, 3, 5, 7, 10, 13, 20]
PLAYED = [
    *(Puzzle(100, fake, pan=pan, fakes=2) for fake in ("heavy", "either") for pan in (None, 2, 5, 10)),
    *(Puzzle(balls, "heavy", fakes=fakes) for balls, fakes in ((30, 3), (50, 3), (100, 3), (40, 4), (20, 5))),
    Puzzle(30, "heavy", pan=3, fakes=3),
]


class Verdict(NamedTuple):
    """Both are `None` if the puzzle was refused."""

    weighings: int | None
    lower_bound: int | None


def solve(balls: int, fakes: int, options: str = "", repeats: int = 1) -> tuple[Verdict, Run]:
    """The program replays every case through the plan before it writes the file."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "plan.json")
        run = run_app(f"balls {balls} --fakes {fakes} --fake heavy -o {path} {options}", repeats)
        head = ""
        # No more is read, because a child's peak memory is reported as at least this process's.
        if path.exists():
            with path.open() as file:
                head = file.read(1000)
    found = (re.search(rf'"{key}":([0-9]+)', head) for key in Verdict._fields)
    return Verdict(*(each and int(each[1]) for each in found)), run


def timing(balls: int, fakes: int) -> list[object]:
    cases = comb(balls, fakes)
    verdict, run = solve(balls, fakes, repeats=3 if cases < 200_000 else 1)
    figures = [f"{run.seconds:.2f}", f"{run.processor_seconds:.2f}", f"{run.megabytes:.0f}"]
    return [balls, fakes, f"{cases:,}", verdict.weighings or "refused", verdict.lower_bound or "", *figures]


def two_fakes_up_to(most: int) -> list[object]:
    runs = {balls: solve(balls, 2) for balls in range(3, most + 1)}
    at_bound = sum(verdict.weighings == counting_bound(comb(n, 2)) for n, (verdict, _) in runs.items())
    slowest = max(runs, key=lambda balls: runs[balls][1].seconds)
    return [f"3 to {most}", f"{at_bound} of {len(runs)}", f"{runs[slowest][1].seconds:.2f} ({slowest} balls)"]


def pan_limit(pan: int) -> list[object]:
    runs = [solve(balls, 2, f"--pan {pan}") for balls in range(20, 101, 20)]
    verdicts = [f"{verdict.weighings} / {verdict.lower_bound}" for verdict, _ in runs]
    return [pan, *verdicts, f"{max(run.seconds for _, run in runs):.2f}"]


def random_moves(puzzle: Puzzle) -> Iterator[tuple[tuple[Result, ...], Result]]:
    """The first four weighings of three games, mostly poor ones, each with those before it."""
    random = Random(0)
    for _ in range(3):
        truth, given = random_case(puzzle, random), ()
        for _ in range(4):
            size = random.randint(1, puzzle.pan_size)
            loaded = random.sample(range(1, puzzle.balls + 1), 2 * size)
            weighing = Weighing(loaded[:size], loaded[size:])
            result = Result(weighing, weighing.outcome_for(truth))
            yield given, result
            given = (*given, result)


def hint(puzzle: Puzzle, given: tuple[Result, ...]) -> None:
    solving.plan_for_hints(puzzle, given, Control())


def median_and_slowest(calls: list[Callable[[], object]]) -> str:
    seconds = []
    for call in calls:
        start = process_time()
        call()
        seconds.append(process_time() - start)
    return f"{median(seconds):.2f} / {max(seconds):.2f}"


def waits(puzzle: Puzzle) -> list[object]:
    """All the hints come first, so that none finds its position already searched for a grade."""
    moves = list(random_moves(puzzle))
    hints = [partial(hint, puzzle, (*given, result)) for given, result in moves]
    grades = [partial(grade, knowledge_after(puzzle, given), result, 10) for given, result in moves]
    rules = puzzle.balls, puzzle.fakes, puzzle.fake, puzzle.pan or ""
    return [*rules, median_and_slowest(hints), median_and_slowest(grades)]


def record(fakes: int, weighings: int) -> str:
    """The most balls solved, then the counting bound, and a star if every number between is ruled out."""
    bound = next(balls for balls in count(fakes) if comb(balls + 1, fakes) > 3**weighings)
    balls, proved = bound, True
    while (verdict := solve(balls, fakes, f"--weighings {weighings}")[0]).weighings is None:
        proved &= (verdict.lower_bound or 0) > weighings
        balls -= 1
    return f"{balls} / {bound}" + ("*" if balls < bound and proved else "")


def records() -> None:
    print_table(
        ["weighings", *(f"{fakes} fakes" for fakes in RECORD_FAKES)],
        ([k, *(record(fakes, k) for fakes in RECORD_FAKES)] for k in RECORD_WEIGHINGS),
    )


def gaps(fake: str) -> list[object]:
    found: Counter[int] = Counter()
    for balls in range(5, 101):
        for pan in range(1, balls // 2):
            plan = solving.solve(Puzzle(balls, fake, pan=pan, fakes=2))
            plan.tree()
            found[min(plan.weighings - plan.lower_bound, 2)] += 1
    return [fake, found.total(), found[0], found[1], found[2]]


def pans() -> None:
    print_table(["two fakes", "puzzles", "at the bound", "1 above", "more"], map(gaps, ["heavy", "either"]))


def main() -> None:
    print_table(
        ["balls", "fakes", "cases", "weighings", "proved necessary", "s", "processor s", "MB"],
        (timing(*puzzle) for puzzle in sorted(TIGHT + LARGE, key=lambda puzzle: comb(*puzzle))),
    )
    print_table(["two fakes, balls", "at the counting bound", "slowest, s"], [two_fakes_up_to(200)])
    print_table(
        ["pan", *(f"{balls} balls" for balls in range(20, 101, 20)), "slowest, s"], map(pan_limit, PANS)
    )
    solving.solve(Puzzle(5, fakes=2))  # Loads NumPy, as the window has by then.
    print_table(["balls", "fakes", "fake", "pan", "hint, s", "grade, s"], map(waits, PLAYED))


if __name__ == "__main__":
    {"records": records, "pans": pans, "": main}["".join(sys.argv[1:])]()
