"""What given weights reach, worked out on runs of masses so that their number does not matter."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, pairwise
from math import comb

from balance_app.errors import LimitError, UnsupportedError
from balance_app.search import Control
from balance_app.weights.model.numbers import MAX_MASS, merged
from balance_app.weights.model.puzzle import MAX_WEIGHTS, Pans, WeightsPuzzle
from balance_app.weights.model.reach import balanced_masses, check_numbers, pan_limit
from balance_app.weights.model.result import Reach

MAX_RUNS = 200_000
_MOST_BITS = 100_000_000
_MOST_WORK = 60_000_000_000
_BITS_A_STEP = 20_000
"""A step on a short number takes as long as this many bits more would."""


def reach(
    puzzle: WeightsPuzzle, weights: Sequence[int], *, with_loads: bool = True, control: Control | None = None
) -> Reach:
    """The masses that these weights balance and, `with_loads`, which of the puzzle's loads they fail on."""
    check_numbers(puzzle, weights)
    if len(weights) > MAX_WEIGHTS or max(weights) > MAX_MASS:
        raise LimitError(
            "The limit is {count:,} weights of up to {mass:,} g each.",
            field="have",
            count=MAX_WEIGHTS,
            mass=MAX_MASS,
        )
    if puzzle.infer and not with_loads:
        raise UnsupportedError("Say which loads must be told apart, such as 1-40.", field="loads")
    control, rising = control or Control(), sorted(weights)
    piles = pan_limit(puzzle, rising) + 1
    states = piles**2 if puzzle.pans is Pans.BOTH else piles
    as_bits = sum(rising) * states <= _MOST_BITS
    step = _BITS_A_STEP + (sum(rising) if as_bits else 0)
    if comb(len(rising), puzzle.spare) * len(rising) * states * step > _MOST_WORK:
        raise LimitError(
            "These weights can stand or be lost in too many ways to try. Give fewer or lighter weights.",
            field="have",
        )
    everything = [range(1, sum(rising) + 1)]
    missed: list[range] = []
    failed: list[range] = []
    for kept in dict.fromkeys(combinations(rising, max(len(rising) - puzzle.spare, 0))):
        control.tick()
        runs = _from_bits(balanced_masses(puzzle, kept)) if as_bits else _by_runs(puzzle, kept, control)
        missed = merged([*missed, *_without(everything, runs)])
        if with_loads:
            failed = merged([*failed, *_failures(puzzle, runs)])
    return Reach(
        puzzle, tuple(rising), tuple(_without(everything, missed)), tuple(failed) if with_loads else None
    )


def _few(runs: list[range]) -> list[range]:
    if len(runs) > MAX_RUNS:
        raise _too_scattered()
    return runs


def _too_scattered() -> LimitError:
    return LimitError(
        "The sums of these weights fall into more than {limit:,} separate runs. Give fewer weights, "
        "or use a larger unit.",
        field="have",
        limit=MAX_RUNS,
    )


def _from_bits(masses: int) -> list[range]:
    if (masses ^ masses << 1).bit_count() > 2 * MAX_RUNS:
        raise _too_scattered()
    return [range(*found.span()) for found in re.finditer("1+", f"{masses:b}"[::-1])]


def _by_runs(puzzle: WeightsPuzzle, weights: Sequence[int], control: Control) -> list[range]:
    most = pan_limit(puzzle, weights)
    step, sums = most > 0, {(0, 0): [range(1)]}
    for weight in weights:
        grown = {counts: list(runs) for counts, runs in sums.items()}
        for (opposite, beside), runs in sums.items():
            control.tick()
            for counts, by in ((opposite + step, beside), weight), ((opposite, beside + step), -weight):
                if max(counts) <= most and (by > 0 or puzzle.pans is Pans.BOTH):
                    grown.setdefault(counts, []).extend(range(run.start + by, run.stop + by) for run in runs)
        sums = {counts: merged(runs) for counts, runs in grown.items()}
        every = _few([run for runs in sums.values() for run in runs])
    return merged(every) if weights else []


def _without(runs: Iterable[range], others: Sequence[range]) -> Iterator[range]:
    for run in runs:
        start, at = run.start, bisect_right(others, run.start, key=lambda other: other.stop)
        while at < len(others) and others[at].start < run.stop:
            if start < others[at].start:
                yield range(start, others[at].start)
            start, at = others[at].stop, at + 1
        if start < run.stop:
            yield range(start, run.stop)


def _failures(puzzle: WeightsPuzzle, masses: Sequence[range]) -> Iterator[range]:
    missed = _without(puzzle.runs, masses)
    if not puzzle.infer:
        yield from missed
        return
    yield from (run for run in missed if run[1:])
    for lower, upper in pairwise(puzzle.runs):
        between = range(lower[-1], upper.start + 1)
        if list(_without([between], masses)) == [between]:
            yield from (lower[-1:], upper[:1])
