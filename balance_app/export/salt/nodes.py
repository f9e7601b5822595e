"""The nodes of a salt tree that is exported, and each in words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from balance_app.drawing.outline import Entry, Role
from balance_app.export.formats import Format
from balance_app.salt import (
    Masses,
    SaltNode,
    SaltResult,
    SaltTree,
    Solution,
    SolutionNumber,
    Step,
    format_mass,
)
from balance_app.search import Control
from balance_app.text import _
from balance_app.text.common import sentences
from balance_app.text.salt.results import number_phrase
from balance_app.text.salt.ways import Way
from balance_app.text.salt.weighings import (
    grouping_sentences,
    heaps_text,
    masses_text,
    method_phrase,
    pan_texts,
    step_equation,
    sum_text,
)

Paths = dict[Step, "Paths"]
"""Paths that begin alike, merged into a tree."""


@dataclass(frozen=True)
class ExportedNode:
    """A `node` of the salt, with as much of the tree below it as is exported.

    That is the `paths`, or all of `tree` if they are `None`. Without a `tree`, the paths are solutions.
    """

    result: SaltResult
    tree: SaltTree | None
    control: Control
    node: SaltNode
    paths: Paths | None
    number: int = 0
    """Its place among its parent's children, counted from 1."""
    chosen: Solution | None = None
    """The one solution that is exported, if it was chosen from the others."""

    @property
    def is_leaf(self) -> bool:
        return self.tree.is_leaf(self.node) if self.tree else not self.paths

    def entry(self, form: Format | None = None) -> Entry:
        """Only a web page and Markdown have room for instructions."""
        recipe = self.node if self.tree else self.node.with_fewer_cups(self.result.puzzle)
        # The weighings above it are shared with other solutions, so only its last can be told otherwise.
        told = recipe if recipe.steps[:-1] == self.node.steps[:-1] else self.node
        entry = _entry(told, self.number, self.result.puzzle.unit, self.result.numbering.of(self.node.steps))
        if form is Format.HTML:
            entry.instructions = "\n".join(self._instructions(told))
        elif form is Format.MARKDOWN:
            entry.instructions = sentences(*self._instructions(told))
        elif form is Format.TEXT and entry.branch:
            # The method has colons of its own, so it cannot stand before the weighing.
            entry.branch, entry.notes = "", (entry.branch, *entry.notes)
        entry.promising = bool(self.tree and self.tree.leads_to_solution(self.node, self.control))
        if self.paths == {}:
            entry.reference = _("not opened")
        return entry

    def _instructions(self, told: SaltNode) -> Iterator[str]:
        puzzle, made = self.result.puzzle, len(told.steps)
        if made:
            onward = [told.solution] if told.solution else self._solutions_below()
            passage = Way.beginning(puzzle, told.steps, onward).weighing(made)
            yield from passage.lines
            if not told.solution and len(onward) > 1 and (first := self.result.numbering.of(onward[0].steps)):
                yield _("That is how solution {number:,} goes on.").format(number=first.number)
        if told.groups is not None:
            yield from grouping_sentences(told.groups, puzzle.unit)

    def _solutions_below(self) -> Sequence[Solution]:
        if self.chosen:
            return [self.chosen]
        return self.result.numbering.after(self.node.steps) or self.result.solutions[:1]

    def children(self) -> Sequence[Self] | None:
        if self.paths is None:
            assert self.tree
            children = self.tree.children(self.node, self.control)
            return [replace(self, node=node, number=number) for number, node in enumerate(children, 1)]
        return [
            replace(self, node=self.node.after(self.result.puzzle, step), paths=paths, number=number)
            for number, (step, paths) in enumerate(self.paths.items(), 1)
        ] or None


def merged(paths: Iterable[Sequence[Step]], control: Control) -> Paths:
    merged: Paths = {}
    for path in paths:
        control.tick()
        fork = merged
        for step in path:
            fork = fork.setdefault(step, {})
    return merged


def _entry(node: SaltNode, number: int, unit: str, numbered: SolutionNumber | None) -> Entry:
    entry = Entry(Role.STEP if node.groups is None else Role.SOLUTION, "", number=number)
    if node.steps:
        step = node.steps[-1]
        entry.text, entry.branch, entry.pans = (
            step_equation(step),
            method_phrase(step, unit),
            pan_texts(step, unit),
        )
        entry.cups = step.shares_a_pan
        entry.notes = (_("heaps: {heaps}").format(heaps=heaps_text(node.position.heaps)),)
    else:
        entry.text = masses_text(node.position.heaps, unit) if node.position.heaps else _("bag")
    if node.groups is not None:
        entry.notes = tuple(_sum_phrase(group) for group in node.groups if len(group) > 1) or entry.notes
        if numbered:
            entry.notes += (number_phrase(numbered),)
    if entry.cups:
        entry.notes = (_("pour into cups of equal weight, one on each pan"), *entry.notes)
    return entry


def _sum_phrase(heaps: Masses) -> str:
    return f"{sum_text(heaps)} → {format_mass(sum(heaps, Fraction(0)))}"
