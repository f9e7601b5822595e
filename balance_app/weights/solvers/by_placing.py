"""A search over where the weights stand, which covers weights of every mass.

Each load that is not yet balanced must be balanced by some placing, and that is one more linear equation
in the masses. So the search is no deeper than there are weights.
"""

from collections.abc import Iterator
from itertools import combinations, pairwise, product

from balance_app.weights.model.numbers import MAX_MASS
from balance_app.weights.model.puzzle import Pans, WeightsPuzzle
from balance_app.weights.solvers.steps import Search

_MOST_WEIGHTS = 6
_MOST_LOADS = 400

_Column = list[int]
"""A number for each placing."""

_Sums = tuple[_Column, list[_Column]]
"""Whole masses that fit the equations give the placings the first column plus any multiples of the others."""

_Need = tuple[int, int]
"""Some placing must balance a mass from the first to the second."""


def searches(puzzle: WeightsPuzzle, count: int) -> Iterator[Search]:
    if count <= _MOST_WEIGHTS and puzzle.load_count <= _MOST_LOADS:
        yield _up_to(puzzle, count)


def _up_to(puzzle: WeightsPuzzle, count: int) -> Search:
    """One more weight never does harm, unless it must be broken from a stone."""
    complete = True
    for weights in range(puzzle.spare + 1 if puzzle.total else count, count + 1):
        complete &= yield from _PlacingSearch(puzzle, weights).run()
    return complete


def _with_equation(sums: _Sums, at: int, value: int) -> _Sums | None:
    """Euclid's algorithm leaves one column that can change placing `at`, and the equation uses it up."""
    fixed, (pivot, *others) = sums
    free = []
    for column in others:
        while column[at]:
            times = pivot[at] // column[at]
            pivot, column = (
                column,
                [a - times * b for a, b in zip(pivot, column, strict=True)] if times else pivot,
            )
        free.append(column)
    times, rest = divmod(value - fixed[at], pivot[at])
    return None if rest else ([a + times * b for a, b in zip(fixed, pivot, strict=True)], free)


class _PlacingSearch:
    def __init__(self, puzzle: WeightsPuzzle, count: int) -> None:
        self._puzzle, self._count = puzzle, count
        self._both, room = puzzle.pans is Pans.BOTH, puzzle.per_pan or count
        self._signed = self._both and room >= count and puzzle.total is None
        """A weight then does just what its negative would."""
        every = product((0, 1, -1) if self._both else (0, 1), repeat=count)
        self._placings = [sides for sides in every if max(sides.count(1), sides.count(-1)) <= room]
        self._alone = [
            self._placings.index(tuple(int(at == weight) for at in range(count))) for weight in range(count)
        ]
        self._usable = {
            lost: [at for at, sides in enumerate(self._placings) if not any(sides[each] for each in lost)]
            for lost in combinations(range(count), puzzle.spare)
        }
        loads = list(puzzle.each_load())
        needs = pairwise(loads) if puzzle.infer else zip(loads, loads, strict=True)
        self._needs = sorted(needs, key=lambda need: (need[1] - need[0], -need[0]))
        self._work = 10 + len(self._placings) // 3

    def run(self) -> Search:
        # The last row is all the weights together, which a pan may be too small to hold.
        rows = [*self._placings, (1,) * self._count]
        sums: _Sums | None = [0] * len(rows), [list(column) for column in zip(*rows, strict=True)]
        if sums and self._puzzle.total:
            sums = _with_equation(sums, -1, self._puzzle.total)
        return (yield from self._extend(sums, [()] * self._count))

    def _extend(self, sums: _Sums | None, stood: list[tuple[int, ...]]) -> Search:
        """`stood` has each weight's places in the equations so far."""
        yield self._work
        if sums is None:
            return True
        fixed, free = sums
        moves = list(map(any, zip(*free, strict=True))) or [False] * len(fixed)
        if not self._signed and any(fixed[at] < 1 and not moves[at] for at in self._alone):
            return True
        tightest = None
        for lost, usable in self._usable.items():
            yield 5 + (len(usable) + len(self._needs)) // 5
            if unmet := self._unmet({fixed[at] for at in usable if not moves[at]}):
                open_placings = [at for at in usable if moves[at]]
                slack = (len(open_placings) >> self._both << self._puzzle.infer) - len(unmet)
                if slack < 0:
                    return True
                if tightest is None or slack < tightest[0]:
                    tightest = slack, lost, open_placings, unmet
        if tightest is None:
            yield from self._choices(sums)
            return not free and max(abs(fixed[at]) for at in self._alone) <= MAX_MASS
        return (yield from self._branch(sums, stood, *tightest[1:]))

    def _unmet(self, masses: set[int]) -> list[_Need]:
        if not self._puzzle.infer:
            return [need for need in self._needs if need[0] not in masses]
        return [
            (low, high)
            for low, high in self._needs
            if low not in masses and high not in masses
            if high == low + 1 or not any(low < mass < high for mass in masses)
        ]

    def _branch(
        self,
        sums: _Sums,
        stood: list[tuple[int, ...]],
        lost: tuple[int, ...],
        placings: list[int],
        unmet: list[_Need],
    ) -> Search:
        (fixed, free), (low, high), complete = sums, unmet[0], True
        if len(free) == 1 and high - low < 2:
            yield self._work
            for times in self._last_multiples(fixed, free[0], placings, unmet):
                settled = [a + times * b for a, b in zip(fixed, free[0], strict=True)]
                complete &= yield from self._extend((settled, []), stood)
            return complete
        # Weights that have stood alike so far can be swapped, so one order of them is enough.
        kept = [weight for weight in range(self._count) if weight not in lost]
        twins = [(one, other) for one, other in combinations(kept, 2) if stood[one] == stood[other]]
        unused = [weight for weight in kept if self._signed and not any(stood[weight])]
        chosen: dict[tuple[int, ...], int] = {}
        for at in placings:
            sides = self._placings[at]
            if all(sides[one] >= sides[other] for one, other in twins) and all(sides[w] >= 0 for w in unused):
                chosen.setdefault((fixed[at], *(column[at] for column in free)), at)
        yield 3 * len(placings)
        for mass in range(low, high + 1):
            for at in chosen.values():
                after = [(*before, side) for before, side in zip(stood, self._placings[at], strict=True)]
                complete &= yield from self._extend(_with_equation(sums, at, mass), after)
        return complete

    @staticmethod
    def _last_multiples(fixed: _Column, free: _Column, placings: list[int], unmet: list[_Need]) -> list[int]:
        forms = {(fixed[at], free[at]) for at in placings}
        fitting: set[int] | None = None
        for low, high in unmet:
            if high - low > 1 or fitting == set():
                break
            meets = {(mass - a) // b for mass in {low, high} for a, b in forms if not (mass - a) % b}
            fitting = meets if fitting is None else fitting & meets
        return sorted(fitting or ())

    def _choices(self, sums: _Sums) -> Iterator[int | tuple[int, ...]]:
        """Where the equations leave the masses free, a few of the choices that fit them."""
        fixed, free = sums
        for times in product((0, 1, -1, 2, -2), repeat=len(free)):
            yield 5 * self._count
            weights = [
                fixed[at] + sum(n * column[at] for n, column in zip(times, free, strict=True))
                for at in self._alone
            ]
            weights = [abs(weight) for weight in weights if weight] if self._signed else weights
            if 0 < min(weights) <= max(weights) <= MAX_MASS:
                yield tuple(sorted(weights))
