"""Doing without the two cups, where the salt that they keep apart need not be apart."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

from balance_app.salt.model.masses import Masses
from balance_app.salt.model.moves import Pan, Position, Solution, Step, target_groups, without
from balance_app.salt.model.puzzle import SaltPuzzle


def with_fewer_cups(puzzle: SaltPuzzle, solution: Solution) -> Solution:
    """The same solution, but a heap that stood where salt is poured is first poured into that salt."""
    for index, step in enumerate(solution.steps):
        if step.shares_a_pan and step.take:
            solution = _replayed(puzzle, _mixed_at(solution.steps, index)) or solution
    return solution


def _mixed_at(steps: tuple[Step, ...], index: int) -> tuple[Step, ...]:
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
    if Counter(mixed) - Counter(pan.heaps):
        return pan
    return replace(pan, heaps=tuple(sorted((*without(pan.heaps, mixed), sum(mixed, Fraction(0))))))


def _replayed(puzzle: SaltPuzzle, steps: tuple[Step, ...]) -> Solution | None:
    """`None` if a weighing or a target needs some of the mixed salt apart."""
    position = Position.start(puzzle)
    for step in steps:
        if Counter(step.take + step.left.heaps + step.right.heaps) - Counter(position.heaps):
            return None
        position = position.after(step)
    groups = target_groups(puzzle, position)
    return None if groups is None else Solution(steps, groups)
