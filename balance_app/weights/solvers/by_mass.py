"""Searches that try masses for the weights, and keep their sums as bits."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise
from math import comb, exp
from operator import or_
from random import Random

from balance_app.weights.model.puzzle import Pans, WeightsPuzzle
from balance_app.weights.solvers.bounds import most_masses
from balance_app.weights.solvers.steps import BITS_A_UNIT, Search, lowest_bit

_HEAVIEST = 200_000
_MOST_WEIGHTS = 40
_MOST_BITS = 100_000_000
_MOST_TABLES = 2_000

_Table = dict[tuple[int, int], int]
"""By the weights opposite the load and beside it, their sums as bits. The sum of all so far stands for 0."""

_Losses = list[tuple[int, _Table]]
"""For each way to lose some of the weights so far, how many are lost and what the rest can do."""


def searches(puzzle: WeightsPuzzle, count: int) -> Iterator[Search]:
    heaviest = max(puzzle.heaviest, puzzle.total or 0)
    tables = comb(count + 1, puzzle.spare) * (min(puzzle.per_pan or 0, count) + 1) ** 2
    fits = tables <= _MOST_TABLES and tables * count * heaviest <= _MOST_BITS
    if fits and heaviest <= _HEAVIEST and count <= _MOST_WEIGHTS:
        yield _MassSearch(puzzle, count).lightest_first()
        if 4 < count <= (puzzle.total or count):
            yield _MassSearch(puzzle, count).by_small_changes()


class _MassSearch:
    def __init__(self, puzzle: WeightsPuzzle, count: int) -> None:
        self._puzzle, self._count = puzzle, count
        self._both = puzzle.pans is Pans.BOTH
        self._step, self._room = int(puzzle.per_pan is not None), puzzle.per_pan or 0
        self._masses = [most_masses(puzzle, weights) for weights in range(count + 1)]
        self._loads = sum((1 << run.stop - puzzle.infer) - (1 << run.start) for run in puzzle.runs)
        """Each must be balanced. Where loads need only be told apart, the next mass up will also do."""
        self._between = [
            (2 << upper[0]) - (1 << lower[-1]) for lower, upper in pairwise(puzzle.runs) if puzzle.infer
        ]

    def _with(self, losses: _Losses, weight: int) -> _Losses:
        grown, step, room = [], self._step, self._room
        for lost, table in losses:
            without = {counts: bits << weight for counts, bits in table.items()}
            if lost < self._puzzle.spare:
                grown.append((lost + 1, without.copy()))
            for (opposite, beside), bits in table.items():
                if opposite + step <= room:
                    counts = opposite + step, beside
                    without[counts] = without.get(counts, 0) | bits << 2 * weight
                if self._both and beside + step <= room:
                    counts = opposite, beside + step
                    without[counts] = without.get(counts, 0) | bits
            grown.append((lost, without))
        return grown

    def _unmet(self, table: _Table, zero: int) -> tuple[int, list[int]]:
        masses = reduce(or_, table.values()) >> zero
        loads = self._loads & ~(masses | masses >> self._puzzle.infer)
        return loads, [gap for gap in self._between if not gap & masses]

    def _work(self, losses: _Losses, zero: int) -> int:
        size = 2 * zero + self._puzzle.heaviest
        return 4 + len(losses) * (3 + len(losses[-1][1]) + len(self._between) // 8) * (
            1 + size // BITS_A_UNIT
        )

    def lightest_first(self) -> Search:
        puzzle, start = self._puzzle, [(0, {(0, 0): 1})]
        if puzzle.total is not None or not self._both:
            return (yield from self._extend((), start, None))
        # Two weights of any size can differ by a load, so no limit on the masses makes this a proof.
        for last_but_one in range(1, 2 * puzzle.heaviest + 1 if self._count > 1 else 2):
            yield from self._extend((), start, last_but_one)
        return False

    def _extend(self, weights: tuple[int, ...], losses: _Losses, last_but_one: int | None) -> Search:
        puzzle, zero = self._puzzle, sum(weights)
        yield self._work(losses, zero)
        left = 0 if zero == puzzle.total else self._count - len(weights)
        lightest_needs = []
        for lost, table in losses:
            loads, gaps = self._unmet(table, zero)
            kept = len(weights) - lost
            to_come = self._masses[kept + max(left - puzzle.spare + lost, 0)] - self._masses[kept]
            if loads.bit_count() + len(gaps) > to_come << puzzle.infer:
                return True
            lightest_needs += [gap.bit_length() - 1 for gap in gaps[:1]]
            lightest_needs += [lowest_bit(loads) + puzzle.infer] if loads else []
        if not lightest_needs and puzzle.total in (None, zero):
            yield weights
        elif left:
            for weight in self._next_weights(weights, losses, last_but_one, lightest_needs):
                yield from self._extend((*weights, weight), self._with(losses, weight), last_but_one)
        return True

    def _next_weights(
        self, weights: tuple[int, ...], losses: _Losses, last_but_one: int | None, needs: list[int]
    ) -> Sequence[int] | Iterator[int]:
        puzzle, zero, left = self._puzzle, sum(weights), self._count - len(weights)
        least = weights[-1] if weights else 1
        if last_but_one is not None:
            if left == 1:
                return self._last_weights(losses, zero, least)
            return range(last_but_one if left == 2 else least, last_but_one + 1)
        # On one pan, no later weight can help with a load that is lighter than it.
        most = min(needs) if needs and not self._both else puzzle.total or 0
        if puzzle.total is None:
            return range(most, least - 1, -1)
        # A load falls short of the stone by the pieces left off, and twice those beside it.
        short = zero * (1 + self._both) + 1
        if not puzzle.infer and puzzle.total > short and self._loads >> puzzle.total - short & 1:
            most = min(most, short)
        rest = puzzle.total - zero
        parts = range(min(most, rest // 2), least - 1, -1) if left > 1 else ()
        return [*([rest] if least <= rest <= most else []), *parts]

    def _last_weights(self, losses: _Losses, zero: int, least: int) -> Iterator[int]:
        """The last weight must differ from each missed load by a sum of the others."""
        fitting = (2 << zero + self._puzzle.heaviest) - (1 << least)
        for _lost, table in losses:
            sums = reduce(
                or_, (bits for counts, bits in table.items() if counts[1] + self._step <= self._room)
            )
            loads = self._unmet(table, zero)[0]
            while loads and fitting:
                load = loads.bit_length() - 1
                loads ^= 1 << load
                near = sums | sums << self._puzzle.infer
                fitting &= near << load >> zero | near >> zero + load + self._puzzle.infer
        while fitting:
            yield lowest_bit(fitting)
            fitting &= fitting - 1

    def by_small_changes(self) -> Search:
        """Simulated annealing on the number of loads that are missed, from a fixed seed."""
        chance, count, total = Random(self._count).random, self._count, self._puzzle.total
        weights = [round((self._puzzle.heaviest / 2) ** (at / (count - 1))) or 1 for at in range(count)]
        if total is not None:
            weights = [1 + weight * (total - count) // sum(weights) for weight in weights]
            weights[-1] += total - sum(weights)
        missed, tried = None, weights
        while True:
            losses = reduce(self._with, tried, [(0, {(0, 0): 1})])
            yield self._work(losses, sum(tried)) * (1 + count // 3)
            unmet = (self._unmet(table, sum(tried)) for _lost, table in losses)
            now = sum(loads.bit_count() + len(gaps) for loads, gaps in unmet)
            if missed is None or now <= missed or chance() < exp((missed - now) / (0.5 + missed / 8)):
                weights, missed = tried, now
            if not now:
                yield tuple(sorted(tried))
            tried, one, other = weights.copy(), int(chance() * count), int(chance() * count)
            change = round((weights[one] + 2) ** chance()) * (1 if chance() < 0.5 else -1)
            tried[one] += change
            tried[other] -= change if total else 0
            tried = tried if min(tried) > 0 else weights
