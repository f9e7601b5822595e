"""A search for the coins to take from each bag. The cost bounds every take, so its end is a proof."""

from collections.abc import Iterator
from itertools import product
from math import comb

from balance_app.weights.model.puzzle import ANY, BagsPuzzle, Least
from balance_app.weights.solvers.bounds import least_take, moving_bags
from balance_app.weights.solvers.steps import BITS_A_UNIT, Search, lowest_bit

_MOST_BITS = 200_000_000
_MOST_BAGS = 500

_Table = dict[tuple[int, int], int]
"""By the sizes of two sets of bags with none in common, the differences of their coins, as bits."""


def searches(puzzle: BagsPuzzle, cost: int, at_least: int) -> Iterator[Search]:
    if puzzle.bags > _MOST_BAGS:
        return
    # From the largest take down is the quicker proof, and from the smallest up the quicker first find.
    if puzzle.least is Least.LARGEST:
        yield _TakeSearch(puzzle, cost).largest_first(at_least)
    if puzzle.least is Least.TOTAL or cost > at_least:
        yield _TakeSearch(puzzle, cost).smallest_first()


class _TakeSearch:
    def __init__(self, puzzle: BagsPuzzle, cost: int) -> None:
        self._puzzle, self._cost = puzzle, cost
        self._most = min(cost, puzzle.coins or cost)
        self._moving = moving_bags(puzzle)
        self._step = int(puzzle.fakes != ANY)  # If any bags can be false, sizes do not matter.
        sizes = range(self._moving + 1)
        clashing = [
            (one, other - 1) for one, other in product(sizes, sizes[1:]) if self._can_differ_by(one, other)
        ]
        self._barred = clashing if self._step else [(0, 0)]
        """A new take must not be one of these differences."""
        self._kept = {
            each for one, other in self._barred for each in product(range(one + 1), range(other + 1))
        }
        # Where the number of false bags is known, the same coins can be put back into every bag.
        self._first: tuple[int, ...] = () if least_take(puzzle) else (0,)
        self._start = {sizes: 1 for sizes in self._kept if sum(sizes) <= len(self._first)}

    def _can_differ_by(self, one: int, other: int) -> bool:
        """Whether two cases can have this many false bags each, besides those that they share."""
        counts = self._puzzle.fake_counts
        shared = max(counts[0] - min(one, other), 0)
        return max(one, other) + shared <= counts[-1] and one + other + shared <= self._puzzle.bags

    def _with(self, table: _Table, take: int, zero_moves: int) -> _Table:
        table = {sizes: bits << zero_moves for sizes, bits in table.items()} if zero_moves else table
        grown = table.copy()
        for (one, other), bits in table.items():
            if (sizes := (one + self._step, other)) in self._kept:
                grown[sizes] = grown.get(sizes, 0) | bits << take
            if (sizes := (one, other + self._step)) in self._kept:
                grown[sizes] = grown.get(sizes, 0) | bits >> take
        return grown

    def _free(self, table: _Table, zero: int) -> int:
        barred = 0
        for sizes in self._barred:
            barred |= table.get(sizes, 0)
        return ~(barred >> zero | 1)

    def _work(self, zero: int) -> int:
        return 3 + len(self._kept) * (1 + 2 * zero // BITS_A_UNIT)

    def _too_long(self, take: int) -> bool:
        return 2 * take * self._moving * len(self._kept) * self._puzzle.bags > _MOST_BITS

    def smallest_first(self) -> Search:
        return self._rise(self._first, self._start)

    def _rise(self, takes: tuple[int, ...], table: _Table) -> Search:
        last, left = takes[-1] if takes else 0, self._puzzle.bags - len(takes)
        if not left:
            yield takes
            return True
        most = self._most - left + 1
        if self._puzzle.least is Least.TOTAL:
            most = min(most, (self._cost - sum(takes) - comb(left, 2)) // left)
        free, complete = self._free(table, last * self._moving) & -2 << last, True
        while (take := lowest_bit(free)) <= most:
            if self._too_long(take):
                return False
            yield self._work(take * self._moving) + len(takes) // 8
            complete &= yield from self._rise(
                (*takes, take), self._with(table, take, (take - last) * self._moving)
            )
            free &= free - 1
        return complete

    def largest_first(self, at_least: int) -> Search:
        """It is already proved that the largest take is `at_least` this."""
        if self._too_long(self._most):
            return False
        for largest in range(self._most, at_least - 1, -1):
            zero = largest * self._moving
            yield self._work(zero)
            yield from self._fall((largest,), self._with(self._start, largest, zero), zero)
        return True

    def _fall(self, takes: tuple[int, ...], table: _Table, zero: int) -> Search:
        if not (left := self._puzzle.bags - len(takes) - len(self._first)):
            yield self._first + takes
            return True
        free = self._free(table, zero) & (1 << takes[0]) - 1
        while free.bit_count() >= left:
            yield self._work(zero)
            take = free.bit_length() - 1
            yield from self._fall((take, *takes), self._with(table, take, 0), zero)
            free ^= 1 << take
        return True
