"""The one numbering of shortest solutions: their places, from 1, in the list that `solve` gives."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from balance_app.salt.model.moves import Effect, Solution, Step, effects


class SolutionNumber(NamedTuple):
    """Solution `number` of `total`. Those in `family` make the same weighings, each in its own order."""

    number: int
    total: int
    family: range


class Numbering:
    """Of all the shortest solutions, among which those that differ only in order stand together."""

    def __init__(self, solutions: Sequence[Solution]) -> None:
        self.solutions = solutions
        self._numbers: dict[tuple[Effect, ...], SolutionNumber] = {}
        self.families: list[range] = []
        for _, run in groupby((effects(solution.steps) for solution in solutions), key=Counter):
            orders, first = list(run), len(self._numbers) + 1
            family = range(first, first + len(orders))
            self.families.append(family)
            for number, order in zip(family, orders, strict=True):
                self._numbers[order] = SolutionNumber(number, len(solutions), family)
        self._beginnings = Counter(order[:length] for order in self._numbers for length in range(len(order)))

    def of(self, steps: Sequence[Step]) -> SolutionNumber | None:
        """However the pans were loaded. No listed solution pours heaps together before its last weighing."""
        return self._numbers.get(effects(steps))

    def count_after(self, steps: Sequence[Step]) -> int:
        """How many of the solutions begin with `steps`."""
        return self._beginnings[effects(steps)]

    def first_of(self, family: range) -> Solution:
        """The simplest order, which stands for the others."""
        return self.solutions[family[0] - 1]
