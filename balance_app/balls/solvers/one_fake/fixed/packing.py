"""Codes for fixed plans under a pan limit, by seeded local search. A failure here proves nothing."""

from collections.abc import Iterator
from itertools import combinations, islice, product
from random import Random

from balance_app.balls.model.case import Direction
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.solvers.one_fake.fixed.codes import Code, may_stay_off
from balance_app.search import Control

Seats = frozenset[int]
"""Where a ball stands: +w for the left pan of weighing w, and -w for its right pan."""

_TRIES = 4_000
_TRIES_A_BALL = 150


def pack(puzzle: Puzzle, length: int, control: Control) -> list[Code] | None:
    packing = _Packing(puzzle, length)
    for _ in range(_TRIES + _TRIES_A_BALL * puzzle.balls):
        if not packing.faulty:
            weighings = range(1, length + 1)
            return [tuple((w in seats) - (-w in seats) for w in weighings) for seats in packing.balls]
        control.tick(1)
        packing.try_a_change()
    return None


def _mirror(seats: Seats) -> Seats:
    return frozenset(-seat for seat in seats)


class _Packing:
    """Distinct codes for all the balls, changed one at a time until every weighing is legal.

    No change adds to the faults, or seats more balls than the pans have places. But moving a ball from an
    overfull pan to one with room never adds to them, so a fault can wander until another cancels it.
    """

    def __init__(self, puzzle: Puzzle, length: int) -> None:
        self._puzzle = puzzle
        self._pan_size = puzzle.pan_size
        self._length = length
        self._random = Random(length)
        self._taken: set[Seats] = set() if may_stay_off(puzzle) else {frozenset()}
        self._pans = {seat: list[int]() for seat in range(-length, length + 1)}
        self._spare_places = 2 * puzzle.pan_size * length
        self.faulty: set[int] = set()
        self.balls: list[Seats] = []
        for seats in islice(self._sparsest_free_codes(), puzzle.balls):
            self.balls.append(frozenset())
            self._seat(len(self.balls) - 1, seats)

    def _sparsest_free_codes(self) -> Iterator[Seats]:
        for weight in range(self._length + 1):
            codes = [
                frozenset(side * weighing for side, weighing in zip(sides, weighings, strict=True))
                for weighings in combinations(range(1, self._length + 1), weight)
                for sides in product((1, -1), repeat=weight)
            ]
            self._random.shuffle(codes)
            yield from (code for code in codes if code not in self._taken)

    def _spellings(self, seats: Seats) -> tuple[Seats, ...]:
        return (seats, _mirror(seats)) if self._puzzle.fake is Direction.EITHER else (seats,)

    def _fault(self, left: int, right: int) -> int:
        """How many balls must leave a weighing, for its pans' size and for the ballast at hand."""
        most = min(self._pan_size, min(left, right) + self._puzzle.genuine)
        return max(0, left - most) + max(0, right - most)

    def _seat(self, ball: int, seats: Seats) -> None:
        old, self.balls[ball] = self.balls[ball], seats
        self._taken.update(self._spellings(seats))
        self._spare_places -= len(seats) - len(old)
        for seat in old - seats:
            self._pans[seat].remove(ball)
        for seat in seats - old:
            self._pans[seat].append(ball)
        for weighing in map(abs, old ^ seats):
            if self._fault(len(self._pans[weighing]), len(self._pans[-weighing])):
                self.faulty.add(weighing)
            else:
                self.faulty.discard(weighing)

    def try_a_change(self) -> None:
        ball, seats = self._proposal()
        old = self.balls[ball]
        if seats in self._taken and seats not in self._spellings(old):
            return
        if len(seats) - len(old) <= self._spare_places and self._worsening(old, seats) <= 0:
            self._taken.difference_update(self._spellings(old))
            self._seat(ball, seats)

    def _worsening(self, old: Seats, new: Seats) -> int:
        change = 0
        for w in set(map(abs, old ^ new)):
            left, right = len(self._pans[w]), len(self._pans[-w])
            after = left + (w in new) - (w in old), right + (-w in new) - (-w in old)
            change += self._fault(*after) - self._fault(left, right)
        return change

    def _proposal(self) -> tuple[int, Seats]:
        """Take a ball from the fuller pan of a faulty weighing, or bring one to the emptier pan."""
        random = self._random
        weighing = random.choice(tuple(self.faulty))
        fuller = max(random.sample((weighing, -weighing), 2), key=lambda seat: len(self._pans[seat]))
        kind = random.random()
        if kind < 0.2:
            ball = random.randrange(len(self.balls))
            seats = self.balls[ball] - {fuller}
            dropped = {random.choice(tuple(seats))} if seats and kind < 0.15 else set()
            return ball, seats - dropped | {-fuller}
        ball = random.choice(self._pans[fuller])
        seats = self.balls[ball]
        if kind < 0.35:
            return ball, _mirror(seats)
        if kind < 0.45:
            return ball, seats - {fuller}
        if kind < 0.55:
            return ball, seats - {fuller} | {-fuller}
        choices = (random.randint(1, self._length) * random.choice((1, -1)) for _ in range(3))
        emptier = min(choices, key=lambda seat: len(self._pans[seat]))
        return ball, seats - {fuller, -emptier} | {emptier}
