"""Checks the claims of a document. It shares no code with the solvers, or with the sums of the model."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import combinations, pairwise
from math import gcd
from typing import NamedTuple

from balance_app.errors import LimitError, UnsupportedError
from balance_app.search import Control, Status
from balance_app.weights.document import Document, ReachRecord
from balance_app.weights.model.puzzle import BagsPuzzle, Pans, Puzzle, WeightsPuzzle

_MOST_BITS = 100_000_000
_MOST_SPANS = 600_000

_Spans = list[tuple[int, int]]
"""Whole numbers, as the first and the last of each unbroken stretch, in rising order."""


class Flaw(Enum):
    NOT_ALLOWED = auto()
    MISSED_LOAD = auto()
    SAME_READING = auto()
    WRONG_BOUND = auto()
    WRONG_STATUS = auto()
    WRONG_SETS = auto()
    WRONG_REACH = auto()


class Fault(NamedTuple):
    """The first thing found wrong, with the numbers at fault, and the load or reading that defeats them."""

    flaw: Flaw
    numbers: tuple[int, ...] = ()
    value: int = 0
    lost: tuple[int, ...] = ()


def verify(document: Document, control: Control | None = None) -> Fault | None:
    """`None` if every claim holds. A lower bound, or that a list is whole, can only be refuted."""
    control, puzzle, numbers = control or Control(), document.puzzle, document.numbers
    choices = list(dict.fromkeys([*([] if numbers is None else [numbers]), *(document.sets or ())]))
    if not choices:
        raise UnsupportedError("This file lists no solution, so there is nothing to check.")
    for choice in choices:
        if not _allowed(puzzle, choice):
            return Fault(Flaw.NOT_ALLOWED, choice)
    if document.reach and isinstance(puzzle, WeightsPuzzle):
        return _reach_fault(document, puzzle, document.reach, control)
    for choice in choices:
        control.tick()
        fault = (
            _collision(puzzle, choice) if isinstance(puzzle, BagsPuzzle) else _gap(puzzle, choice, control)
        )
        if fault:
            return fault
    return _claim_fault(document, choices)


def _allowed(puzzle: Puzzle, numbers: Sequence[int]) -> bool:
    if isinstance(puzzle, BagsPuzzle):
        return len(numbers) == puzzle.bags and 0 <= min(numbers) <= max(numbers) <= (
            puzzle.coins or max(numbers)
        )
    return min(numbers, default=0) > 0 and puzzle.total in (None, sum(numbers))


def _claim_fault(document: Document, choices: list[tuple[int, ...]]) -> Fault | None:
    costs = set(map(document.puzzle.cost, choices))
    bound, most = document.lower_bound, document.most
    if bound is None or bound > min(costs):
        return Fault(Flaw.WRONG_BOUND, value=min(costs))
    if most is None or min(costs) <= most:
        status = Status.SOLVED
    else:
        status = Status.IMPOSSIBLE if bound > most else Status.STOPPED
    if document.status is not status:
        return Fault(Flaw.WRONG_STATUS)
    listed = {tuple(sorted(each)) for each in document.sets or ()}
    left_out = document.sets_complete and tuple(sorted(choices[0])) not in listed
    if len(costs) > 1 or len(listed) < len(document.sets or ()) or left_out:
        return Fault(Flaw.WRONG_SETS)
    return None


def _collision(puzzle: BagsPuzzle, takes: tuple[int, ...]) -> Fault | None:
    seen, whole = set(), sum(takes)
    for false in puzzle.fake_counts:
        fewer = min(false, puzzle.bags - false)
        for some in combinations(takes, fewer):
            coins = sum(some) if fewer == false else whole - sum(some)
            for sign in puzzle.signs if false else [0]:
                if sign * coins in seen:
                    return Fault(Flaw.SAME_READING, takes, sign * coins)
                seen.add(sign * coins)
    return None


def _gap(puzzle: WeightsPuzzle, weights: tuple[int, ...], control: Control) -> Fault | None:
    if _surely_enough(puzzle, weights, control):
        return None
    for lost in _losses(puzzle, weights):
        kept = list((Counter(weights) - Counter(lost)).elements())
        if not (puzzle.spare and _surely_enough(puzzle, kept, control, spare=0)):
            unit = gcd(*kept) or 1
            masses = _masses(puzzle, [weight // unit for weight in kept], control)
            if load := _first_missed(puzzle, masses, unit):
                return Fault(Flaw.MISSED_LOAD, weights, load, lost)
    return None


def _losses(puzzle: WeightsPuzzle, weights: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Losing fewer can only help."""
    return combinations(sorted(weights), min(puzzle.spare, len(weights)))


def _surely_enough(
    puzzle: WeightsPuzzle, weights: Sequence[int], control: Control, spare: int | None = None
) -> bool:
    """Whether a part of the weights that is quick to check does the job. Most large answers have one."""
    spare = puzzle.spare if spare is None else spare
    never_lost = [
        weight for weight, copies in sorted(Counter(weights).items()) for _ in range(copies - spare)
    ]
    if not _first_missed(puzzle, _joined((weight, weight) for weight in never_lost), 1):
        return True
    if _room(puzzle, weights):
        return bool(spare) and not _first_missed(puzzle, _masses(puzzle, never_lost, control), 1)
    for unit in {*sorted(set(weights))[:2], 2, 1}:
        # A weight lengthens an unbroken stretch from 0 if it is within the reach of those that are left.
        ladder: list[int] = []
        far = 0
        for weight in sorted(weight // unit for weight in weights if weight % unit == 0):
            if weight <= 1 + far * (2 if puzzle.pans is Pans.BOTH else 1):
                ladder.append(weight)
                far += ladder[-1 - spare] if len(ladder) > spare else 0
        others = [
            weight // unit for weight in never_lost if weight % unit == 0 and weight // unit not in ladder
        ]
        below = far if puzzle.pans is Pans.BOTH else 0
        if not _first_missed(puzzle, _joined((base - below, base + far) for base in [0, *others]), unit):
            return True
    return False


def _room(puzzle: WeightsPuzzle, weights: Sequence[int]) -> int:
    """How many fit on a pan, or 0 if all do."""
    return puzzle.per_pan if puzzle.per_pan and puzzle.per_pan < len(weights) else 0


def _joined(spans: Iterable[tuple[int, int]]) -> _Spans:
    joined: _Spans = []
    for first, last in sorted(spans):
        if joined and first <= joined[-1][1] + 1:
            joined[-1] = joined[-1][0], max(last, joined[-1][1])
        else:
            joined.append((first, last))
    return joined


def _masses(puzzle: WeightsPuzzle, weights: Sequence[int], control: Control) -> _Spans:
    """All that the weights balance, from 1 up."""
    room = _room(puzzle, weights)
    used = int(room > 0)
    moves = [(1, used, 0), (-1, 0, used)][: 2 if puzzle.pans is Pans.BOTH else 1]
    zero = sum(sorted(weights)[-room:])
    if zero * (room + 1) ** len(moves) > _MOST_BITS:
        return _heavy_masses(weights, moves, room, control)
    table = {(room, room): 1 << zero}
    for weight in weights:
        control.tick()
        for (right, left), bits in list(table.items()):
            for sign, on_right, on_left in moves:
                if min(after := (right - on_right, left - on_left)) >= 0:
                    table[after] = table.get(after, 0) | (bits << weight if sign > 0 else bits >> weight)
    every = 0
    for bits in table.values():
        every |= bits >> zero + 1
    _refuse_scattered((every & ~(every << 1)).bit_count())
    return [(found.start() + 1, found.end()) for found in re.finditer("1+", bin(every)[:1:-1])]


def _heavy_masses(
    weights: Sequence[int], moves: list[tuple[int, int, int]], room: int, control: Control
) -> _Spans:
    table = {(room, room): [(0, 0)]}
    for weight in sorted(weights):
        for (right, left), spans in list(table.items()):
            control.tick()
            for sign, on_right, on_left in moves:
                if min(after := (right - on_right, left - on_left)) >= 0:
                    moved = [(first + sign * weight, last + sign * weight) for first, last in spans]
                    table[after] = _joined(table.get(after, []) + moved)
        _refuse_scattered(sum(map(len, table.values())))
    return _joined((max(first, 1), last) for spans in table.values() for first, last in spans if last > 0)


def _refuse_scattered(spans: int) -> None:
    if spans > _MOST_SPANS:
        raise LimitError("The sums of these weights are too many to check.")


def _needs(puzzle: WeightsPuzzle, masses: _Spans, unit: int) -> Iterator[tuple[int, int]]:
    """Stretches that must each hold a mass. Those inside a span that leaves no room for a gap are skipped."""
    for run in puzzle.runs:
        load = run.start
        while load + puzzle.infer < run.stop:
            yield load, load + puzzle.infer
            at = bisect_left(masses, load, key=lambda span: span[1] * unit)
            load = masses[at][1] * unit + 1 if unit <= 1 + puzzle.infer else load + 1
    if puzzle.infer:
        yield from ((lower[-1], upper[0]) for lower, upper in pairwise(puzzle.runs))


def _holds(masses: _Spans, low: int, high: int) -> bool:
    at = bisect_left(masses, low, key=lambda span: span[1])
    return at < len(masses) and max(masses[at][0], low) <= high


def _first_missed(puzzle: WeightsPuzzle, masses: _Spans, unit: int) -> int | None:
    """A load that fails, where the `masses` are in multiples of `unit`."""
    needs = _needs(puzzle, masses, unit)
    return next((low for low, high in needs if not _holds(masses, -(-low // unit), high // unit)), None)


def _outside(spans: _Spans, end: int) -> _Spans:
    """The rest of 1 to `end`."""
    edges = pairwise([(0, 0), *spans, (end + 1, end + 1)])
    return [(below + 1, above - 1) for (_, below), (above, _) in edges if below + 1 < above]


def _reach_fault(
    document: Document, puzzle: WeightsPuzzle, stated: ReachRecord, control: Control
) -> Fault | None:
    weights = document.weights or ()
    end = max(sum(weights), puzzle.heaviest)
    not_loads = _outside([(run[0], run[-1]) for run in puzzle.runs], end)
    missed: _Spans = []
    failed: _Spans = []
    for lost in set(_losses(puzzle, weights)):
        masses = _masses(puzzle, list((Counter(weights) - Counter(lost)).elements()), control)
        missed = _joined(missed + _outside(masses, end))
        loads = _outside(_joined(masses + not_loads), end)
        if puzzle.infer:
            loads = [(first, last) for first, last in loads if first < last]
            for lower, upper in pairwise(puzzle.runs):
                if not _holds(masses, lower[-1], upper[0]):
                    loads += [(lower[-1], lower[-1]), (upper[0], upper[0])]
        failed = _joined(failed + loads)
    reached = _outside(missed, end)
    count = sum(last - first + 1 for first, last in reached)
    if (stated.count, list(stated.loads)) != (count, reached) or stated.failed not in (None, tuple(failed)):
        return Fault(Flaw.WRONG_REACH, weights, count)
    if document.status is not (Status.IMPOSSIBLE if stated.failed else Status.SOLVED):
        return Fault(Flaw.WRONG_STATUS)
    if (document.lower_bound, document.most, document.sets, document.sets_complete) != (None,) * 4:
        raise UnsupportedError("A file that gives “reach” cannot also give a bound, a limit or “sets”.")
    return None
