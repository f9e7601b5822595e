"""Positions, and the weighings that lead from one to the next."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import Self

from balance_app.errors import IllegalError
from balance_app.salt.model.grouping import Grouper
from balance_app.salt.model.masses import Masses, common_measure, in_grains
from balance_app.salt.model.puzzle import Rules, SaltPuzzle
from balance_app.search import Control


class Action(StrEnum):
    SPLIT = "split"
    """Pour all that was taken over both pans, so that they balance."""
    WEIGH_OUT = "weigh_out"
    """Pour into the lighter pan until they balance. The rest stays a heap."""


@dataclass(frozen=True)
class Pan:
    """The weights and measured heaps that stand on a pan, and the salt poured in beside them."""

    weights: Masses = ()
    heaps: Masses = ()
    poured: Fraction = Fraction(0)

    @property
    def standing(self) -> Fraction:
        return sum(self.weights + self.heaps, Fraction(0))


@dataclass(frozen=True)
class Step:
    """One weighing. `take` holds the heaps poured from, and is empty for the bag."""

    take: Masses
    left: Pan
    right: Pan

    @property
    def action(self) -> Action:
        return Action.SPLIT if self.left.poured and self.right.poured else Action.WEIGH_OUT

    @property
    def shares_a_pan(self) -> bool:
        """Whether salt is poured onto a pan that holds a measured heap, so the two must be kept apart."""
        return any(pan.heaps and pan.poured for pan in (self.left, self.right))

    @cached_property
    def taken(self) -> Fraction | None:
        """The mass poured from, or `None` for the bag."""
        return sum(self.take, Fraction(0)) if self.take else None

    @property
    def poured(self) -> Fraction:
        return self.left.poured + self.right.poured

    @cached_property
    def parts(self) -> Masses:
        """The new heaps, lighter first. The bag gives only one."""
        rest = Fraction(0) if self.taken is None else self.taken - self.poured
        return tuple(sorted(part for part in (self.left.poured, self.right.poured, rest) if part))


@dataclass(frozen=True)
class Position:
    """The measured heaps, lightest first, without the bag. `fresh` are those that were made last."""

    heaps: Masses
    fresh: Masses

    @classmethod
    def start(cls, puzzle: SaltPuzzle) -> Self:
        heaps = () if puzzle.total is None else (puzzle.total,)
        return cls(heaps, heaps)

    def after(self, step: Step) -> Self:
        parts = step.parts
        return replace(self, heaps=tuple(sorted(without(self.heaps, step.take) + parts)), fresh=parts)

    def pour_together(self, heaps: Masses) -> Self:
        if len(heaps) < 2:
            raise IllegalError("Choose at least two heaps to pour together.")
        _check_heaps(self, heaps)
        kept = without(self.heaps, heaps)
        fresh = tuple((Counter(self.fresh) & Counter(kept)).elements())
        return replace(self, heaps=tuple(sorted((*kept, sum(heaps, Fraction(0))))), fresh=fresh)


@dataclass(frozen=True)
class Solution:
    """The weighings, and then for each target in turn the heaps to pour together."""

    steps: tuple[Step, ...]
    groups: tuple[Masses, ...]

    @property
    def effort(self) -> tuple[int, int, int, int]:
        """A sort key, simplest first: shared pans, things on pans, heaps among them, fractions."""
        sharing = sum(step.shares_a_pan for step in self.steps)
        pans = [pan for step in self.steps for pan in (step.left, step.right)]
        heaps = sum(len(pan.heaps) for pan in pans)
        fractional = sum(pan.poured.denominator > 1 for pan in pans)
        return sharing, heaps + sum(len(pan.weights) for pan in pans), heaps, fractional


Effect = tuple[Fraction | None, Masses]


def effects(steps: Iterable[Step]) -> tuple[Effect, ...]:
    """What each step does: the mass taken and its parts. Two solutions with equal effects are the same."""
    return tuple((step.taken, step.parts) for step in steps)


def without(masses: Masses, removed: Iterable[Fraction]) -> Masses:
    kept = list(masses)
    for mass in removed:
        kept.remove(mass)
    return tuple(kept)


def target_groups(
    puzzle: SaltPuzzle, position: Position, control: Control | None = None
) -> tuple[Masses, ...] | None:
    """For each target, the heaps that make it; or `None` if the heaps cannot make them all."""
    grain = common_measure(position.heaps + puzzle.targets)
    targets = tuple(target // grain for target in puzzle.targets)
    groups = Grouper(control or Control()).groups(in_grains(position.heaps, grain), targets)
    return None if groups is None else tuple(tuple(heap * grain for heap in group) for group in groups)


def weigh(
    puzzle: SaltPuzzle, position: Position, action: Action, take: Masses, left: Pan, right: Pan
) -> Step:
    """Pour from `take` (the bag, if empty) until the loaded pans balance, or raise `IllegalError`."""
    if not take and puzzle.total is not None:
        raise IllegalError("Choose the heap to pour from.")
    if Counter(left.weights + right.weights) - Counter(puzzle.weights):
        raise IllegalError("Only the puzzle’s own weights can stand on the pans, each of them once.")
    _check_heaps(position, take + left.heaps + right.heaps)
    taken = sum(take, Fraction(0)) if take else None
    pour = _split if action is Action.SPLIT else _weigh_out
    on_left, on_right = pour(taken, left.standing - right.standing)
    step = Step(take, replace(left, poured=on_left), replace(right, poured=on_right))
    if puzzle.rules is Rules.SPLIT:
        _check_split_rules(puzzle, position, step)
    return step


def _check_heaps(position: Position, used: Masses) -> None:
    if Counter(used) - Counter(position.heaps):
        raise IllegalError("Only the heaps on the table can be used, each of them in one place.")


def _split(taken: Fraction | None, left_excess: Fraction) -> tuple[Fraction, Fraction]:
    if taken is None:
        raise IllegalError("A bag of unknown mass cannot be split. Weigh salt out of it instead.")
    _check_enough(taken, left_excess)
    return (taken - left_excess) / 2, (taken + left_excess) / 2


def _weigh_out(taken: Fraction | None, left_excess: Fraction) -> tuple[Fraction, Fraction]:
    if not left_excess:
        raise IllegalError("The pans balance already, so there is nothing to weigh out. Load one of them.")
    if taken is not None:
        _check_enough(taken, left_excess)
    return max(-left_excess, Fraction(0)), max(left_excess, Fraction(0))


def _check_enough(taken: Fraction, left_excess: Fraction) -> None:
    if abs(left_excess) >= taken:
        raise IllegalError(
            "The pans differ by as much as the salt taken, or more, so it cannot be divided. "
            "Take more salt, or load the pans more evenly."
        )


def _check_split_rules(puzzle: SaltPuzzle, position: Position, step: Step) -> None:
    if step.action is not Action.SPLIT:
        raise IllegalError("Split rules spread a whole heap over both pans. To weigh out, choose free rules.")
    if step.left.heaps or step.right.heaps:
        raise IllegalError("Split rules let only weights stand on the pans. To use heaps, choose free rules.")
    if len(step.take) > 1 or step.take[0] not in position.fresh:
        raise IllegalError(
            "Split rules let only one of the two heaps just made be split. To take others, choose free rules."
        )
    if step.left.poured % puzzle.grain:
        raise IllegalError(
            "Split rules allow no heap finer than the greatest common divisor of the puzzle’s masses. "
            "Use other weights, or choose free rules."
        )
