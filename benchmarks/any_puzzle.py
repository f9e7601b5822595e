"""Any puzzle: known answers, each by a whole run of the command line with its plan verified.

python -m benchmarks.any_puzzle [WORD]    the known answers, or only the rows whose name has WORD in it
python -m benchmarks.any_puzzle open      larger sizes, with no known answer to compare
python -m benchmarks.any_puzzle hard      small puzzles that are hard for the search
python -m benchmarks.any_puzzle small     how many random puzzles of up to 8 balls are proved
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time
from typing import NamedTuple

import msgspec

from balance_app.balls import Possibility, Puzzle, solve, write_puzzle
from benchmarks.measure import print_table, run_python
from tests.balls.model.short_puzzles import labels, ring
from tests.balls.solvers.general.plainly import random_rules, stated

RANDOM_PUZZLES = 1_000


class Row(NamedTuple):
    name: str
    puzzle: Puzzle
    known: int
    options: str = ""


class Verdict(msgspec.Struct):
    """The plan is skipped, because a child's peak memory is reported as at least this process's."""

    weighings: int | None
    lower_bound: int


def hiding(balls: int, *differences: int, **rules: object) -> Puzzle:
    return Puzzle(balls, possibility=(Possibility({f"1-{balls}": differences}),), **rules)


def records(name: str, first: int, most_balls: list[int], **rules: object) -> Iterator[Row]:
    """The most balls for each number of weighings, and one ball more, which must be proved too many."""
    for weighings, balls in enumerate(most_balls, first):
        yield Row(name, Puzzle(balls, **rules), weighings)
        yield Row(
            f"{name}: one too many", Puzzle(balls + 1, **rules), weighings + 1, f"--weighings {weighings}"
        )


def known_answers() -> Iterator[Row]:
    yield from records("one heavy, 1 lie", 3, [3, 9, 21, 54, 144, 384, 1035, 2811], fake="heavy", lies=1)
    yield from records("either way, 1 lie", 4, [3, 9, 27, 72, 192, 516], lies=1)
    yield from records("one heavy, 2 lies", 5, [3, 9, 21, 49, 120, 291], fake="heavy", lies=2)
    yield from records("one heavy, 2 uses", 2, [2 * k * k + 1 for k in range(2, 8)], fake="heavy", uses=2)
    yield from records("up to two heavy", 2, [3, 6, 12, 21], fake="heavy", fakes="0-2")
    for balls, known in enumerate([1, 2, 3, 3, 4, 4, 5, 6, 6, 7, 7, 8], 1):
        yield Row("any number light", Puzzle(balls, "light", genuine=balls, fakes="any"), known)
    for balls, known in (3, 3), (5, 3), (6, 4), (9, 4), (16, 5):
        yield Row("a heavy and a light that cancel", hiding(balls, 1, -1), known)
    for balls, known in (10, 3), (30, 4):
        yield Row("all alike?", Puzzle(balls, "heavy", "direction", fakes=f"0-{balls - 1}"), known)
    yield Row("4 light: point to a genuine one", Puzzle(100, "light", "genuine", fakes=4), 2)
    yield Row("2 light: point to 20 genuine", Puzzle(40, "light", "genuine", fakes=2, how_many=20), 2)
    yield Row("8 heavy: is ball 1 heavy?", Puzzle(16, "heavy", "ball", fakes=8), 3)
    yield Row("2 alike: heavy or light?", Puzzle(239, goal="direction", fakes=2), 3)
    yield Row("2 alike, either way", Puzzle(7, fakes=2), 4)
    yield Row(
        "three pairs", Puzzle(6, possibility=(Possibility({"1-2": (1,), "3-4": (1,), "5-6": (1,)}),)), 2
    )
    ways = Possibility({"1-13": (1,)}), Possibility({"14-25": (-1,)})
    yield Row("13 may be heavy, 12 light", Puzzle(25, possibility=ways), 3)
    for balls, known in (4, 5), (5, 7), (6, 10):
        yield Row("sorting", hiding(balls, *range(1, balls + 1), goal="exact", pan=1), known)
    for balls, known in (3, 3), (4, 3), (5, 4), (6, 4), (12, 7):
        yield Row("digital, any number heavy", Puzzle(balls, "heavy", fakes="any", scale="digital"), known)


def open_questions() -> Iterator[Row]:
    for balls, aim in (47, 7), (140, 9), (421, 11):
        yield Row("a heavy and a light that cancel", hiding(balls, 1, -1), aim, f"--weighings {aim}")
    for balls, aim in (4, 2), (5, 2), (7, 3), (8, 3), (11, 4), (12, 4), (16, 5), (23, 6):
        yield Row("two heavy, fixed", Puzzle(balls, "heavy", fakes=2), aim, f"--fixed --weighings {aim}")


def hard_small_ones() -> Iterator[Row]:
    yield from (Row("neighbours in a ring?", ring(balls), 3) for balls in (26, 30))
    yield Row("are the labels right?", labels(7), 3)
    yield Row("any number light", Puzzle(16, "light", fakes="any", genuine=1), 11)
    yield Row("3 heavy, 3 to a pan", Puzzle(30, "heavy", fakes=3, pan=3), 10)
    yield Row("5 light: point to one", Puzzle(20, "light", "fake", fakes=5), 4)
    yield Row("1 lie, 3 uses", Puzzle(20, lies=1, uses=3), 10)


def measured(row: Row) -> list[object]:
    with TemporaryDirectory() as folder:
        (file := Path(folder, "puzzle.toml")).write_text(write_puzzle(row.puzzle), encoding="utf-8")
        # The time limit is on the clock, and a busy machine must not change a result.
        options = f"--json --time-limit 3600 {row.options}".split()
        run = run_python(["-m", "balance_app", "balls", str(file), *options], repeats=1)
    verdict = msgspec.json.decode(run.output, type=Verdict)
    figures = f"{run.processor_seconds:.1f}", f"{run.megabytes:.0f}"
    return [row.name, row.puzzle.balls, row.known, verdict.weighings or "", verdict.lower_bound, *figures]


def small_puzzles() -> Iterator[list[object]]:
    """Seeded random mixes of every rule: 6 to 8 balls and at most 300 cases, or 30 with lies."""
    seconds: dict[bool, list[float]] = {False: [], True: []}
    unproved = dict.fromkeys(seconds, 0)
    puzzles = (stated(random_rules(Random(seed), 8)) for seed in range(RANDOM_PUZZLES))
    for puzzle in (each for each in puzzles if each.cases <= (30 if each.lies else 300)):
        began = process_time()
        plan = solve(puzzle)
        seconds[bool(puzzle.lies)].append(process_time() - began)
        unproved[bool(puzzle.lies)] += not plan.optimal and plan.lower_bound is not None
    for lies, times in seconds.items():
        quick = sum(each < 1 for each in times)
        yield ["with lies" if lies else "without", len(times), len(times) - unproved[lies], quick]


def main(word: str = "") -> None:
    if word == "small":
        print_table(["random puzzles", "tried", "proved", "within a second"], small_puzzles())
        return
    others = {"open": open_questions, "hard": hard_small_ones}
    rows = others[word]() if word in others else (row for row in known_answers() if word in row.name)
    headings = [
        "puzzle",
        "balls",
        "aim" if word in others else "known",
        "plan",
        "proved necessary",
        "s",
        "MB",
    ]
    print_table(headings, map(measured, rows))


if __name__ == "__main__":
    main(*sys.argv[1:2])
