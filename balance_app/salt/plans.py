"""What is done with solutions once they are found: numbering them, and sparing cups in their recipes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from balance_app.salt.model.masses import Masses
from balance_app.salt.model.moves import (
    Effect,
    Pan,
    Position,
    Solution,
    Step,
    effects,
    target_groups,
    without,
)
from balance_app.salt.model.puzzle import SaltPuzzle


class SolutionNumber(NamedTuple):
    """Solution `number` of `total`, counting from 1 in the list that `solve` gives.

    Those in its `family` make the same weighings, each in its own order.
    """

    number: int
    total: int
    family: range


class Numbering:
    """Numbers all the shortest `solutions`, among which those that differ only in order are together."""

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
        """The number of the solution with these effects, however the pans were loaded.

        No listed solution pours heaps together before its last weighing.
        """
        return self._numbers.get(effects(steps))

    def count_after(self, steps: Sequence[Step]) -> int:
        """How many of the solutions begin with `steps`."""
        return self._beginnings[effects(steps)]

    def first_of(self, family: range) -> Solution:
        """The simplest order, which stands for the others."""
        return self.solutions[family[0] - 1]


def with_fewer_cups(puzzle: SaltPuzzle, solution: Solution) -> Solution:
    """The same solution, without the cups that keep poured salt apart from a heap on the same pan.

    Wherever the two are never needed apart, the heap is first poured into the salt that is weighed.
    """
    for index, step in enumerate(solution.steps):
        if step.shares_a_pan and step.take:
            solution = _replayed(puzzle, _mixed_at(solution.steps, index)) or solution
    return solution


def _mixed_at(steps: tuple[Step, ...], index: int) -> tuple[Step, ...]:
    """The steps, with the heaps that share a pan in step `index` mixed into the salt poured there."""
    step, later = steps[index], steps[index + 1 :]
    take, pans = step.take, [step.left, step.right]
    for side, pan in enumerate(pans):
        if pan.heaps and pan.poured:
            mixed = *pan.heaps, pan.poured
            take, pans[side] = take + pan.heaps, Pan(pan.weights, (), sum(mixed, Fraction(0)))
            later = tuple(
                Step(each.take, _as_one(mixed, each.left), _as_one(mixed, each.right)) for each in later
            )
    return *steps[:index], Step(tuple(sorted(take)), *pans), *later


def _as_one(mixed: Masses, pan: Pan) -> Pan:
    """The pan with the `mixed` heaps as one heap, if it holds them all."""
    if Counter(mixed) - Counter(pan.heaps):
        return pan
    return replace(pan, heaps=tuple(sorted((*without(pan.heaps, mixed), sum(mixed, Fraction(0))))))


def _replayed(puzzle: SaltPuzzle, steps: tuple[Step, ...]) -> Solution | None:
    """The steps as a solution; `None` if a weighing or a target needs some of the mixed salt apart."""
    position = Position.start(puzzle)
    for step in steps:
        if Counter(step.take + step.left.heaps + step.right.heaps) - Counter(position.heaps):
            return None
        position = position.after(step)
    groups = target_groups(puzzle, position)
    return None if groups is None else Solution(steps, groups)
