"""What is done with solutions once they are found: numbering them, tracing their heaps, and sparing cups."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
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
        self._beginnings: dict[tuple[Effect, ...], list[Solution]] = {}
        for order, numbered in self._numbers.items():
            for length in range(len(order)):
                self._beginnings.setdefault(order[:length], []).append(solutions[numbered.number - 1])

    def of(self, steps: Sequence[Step]) -> SolutionNumber | None:
        """The number of the solution with these effects, however the pans were loaded.

        No listed solution pours heaps together before its last weighing.
        """
        return self._numbers.get(effects(steps))

    def after(self, steps: Sequence[Step]) -> Sequence[Solution]:
        """The solutions that begin with `steps` and go on from there."""
        return self._beginnings.get(effects(steps), ())

    def first_of(self, family: range) -> Solution:
        """The simplest order, which stands for the others."""
        return self.solutions[family[0] - 1]


class Divided(NamedTuple):
    """Poured from in that `weighing`, `alone` or with other heaps, for the sake of the `wanted` parts."""

    weighing: int
    wanted: Masses
    alone: bool


class Joined(NamedTuple):
    """One of the `heaps` that a player poured together between weighings."""

    heaps: Masses


class InTarget(NamedTuple):
    """One of the `heaps` that make a target."""

    heaps: Masses


@dataclass(frozen=True)
class LeftOver:
    """Part of no target."""


class Purpose(NamedTuple):
    """What becomes of a heap. Its `fate` is `None` if the way ends before that is settled."""

    mass: Fraction
    weight_in: tuple[int, ...]
    """The numbers of the weighings in which it stands on a pan as a weight."""
    fate: Divided | Joined | InTarget | LeftOver | None


def purposes(
    changes: Sequence[Step | Joined], groups: Sequence[Masses] | None, index: int
) -> tuple[Purpose, ...]:
    """What becomes of each heap made by the weighing at `index`. Of equal heaps, the newest goes first."""
    heaps: list[Purpose] = []
    parts_of: dict[int, range] = {}

    def newest(masses: Masses) -> list[int]:
        """Heaps from before `index` are not traced, so some masses may have none."""
        found: list[int] = []
        for mass in masses:
            free = [at for at, heap in enumerate(heaps) if heap.mass == mass and heap.fate is None]
            found += [at for at in free if at not in found][-1:]
        return found

    def settle(masses: Masses, fate: Divided | Joined | InTarget) -> None:
        for at in newest(masses):
            heaps[at] = heaps[at]._replace(fate=fate)

    number = sum(isinstance(change, Step) for change in changes[:index])
    for change in changes[index:]:
        if isinstance(change, Step):
            number, parts = number + 1, change.parts
            settle(change.take, Divided(number, parts, len(change.take) == 1))
            for at in newest(change.left.heaps + change.right.heaps):
                heaps[at] = heaps[at]._replace(weight_in=(*heaps[at].weight_in, number))
            parts_of[number] = range(len(heaps), len(heaps) + len(parts))
        else:
            parts = (sum(change.heaps, Fraction(0)),)
            settle(change.heaps, change)
        heaps += [Purpose(part, (), None) for part in parts]
    for group in groups or ():
        settle(group, InTarget(group))

    def final(heap: Purpose) -> Purpose:
        if groups is not None and isinstance(fate := heap.fate, Divided):
            parts = (heaps[at] for at in parts_of[fate.weighing])
            wanted = tuple(part.mass for part in parts if part.fate is not None or part.weight_in)
            return heap._replace(fate=fate._replace(wanted=wanted or fate.wanted))
        return heap._replace(fate=LeftOver()) if groups is not None and heap.fate is None else heap

    return tuple(final(heaps[at]) for at in parts_of[min(parts_of)])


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
