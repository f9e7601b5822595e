"""A position of any puzzle with alike balls counted and not named, so that equal positions are searched once.

The suspects are in kinds (see `model/kinds.py`), and a *term* stands for many cases. It holds how many fakes
of each difference every kind has, the lies that are left, and the answer if that does not list the fakes.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from math import comb
from typing import NamedTuple

import numpy as np

from balance_app.balls.model.answers import answer_choices
from balance_app.balls.model.case import Goal
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.solvers.search.arrays import Array, distinct_rows

_EXACT_IN_FLOATS = 2**52
_ROUNDS = 3
_MOST_JOINS_TRIED = 4


class PuzzleTables:
    """Lookup tables that all the positions of one puzzle share."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.differences = np.array(puzzle.differences or [1])
        self.choices = answer_choices(puzzle)
        self.use_cost = int(puzzle.uses is not None)
        """The uses that a weighing costs a ball. With no limit it is 0, and each ball keeps its 1 use."""
        table = np.zeros((puzzle.balls + 1, puzzle.most_fakes + 1), object)
        table[:, 0] = 1
        for chosen in range(1, puzzle.most_fakes + 1):
            table[1:, chosen] = table[:-1, chosen - 1].cumsum()
        self.binomials = table.astype(float)
        self._exact = self.binomials if puzzle.cases < _EXACT_IN_FLOATS else table
        # What an answer tells apart: every difference, their signs, or only fake from genuine.
        told = {Goal.NAME: np.sign(self.differences), Goal.FIND: 0 * self.differences}.get(
            puzzle.goal, self.differences
        )
        self.told = (told[:, None] == np.unique(told)).astype(np.int16)

    def weights(self, sizes: Array, counts: Array) -> Array:
        """The number of cases in each term, exactly, when the kinds have these `sizes`."""
        room = sizes[:, None] - counts.cumsum(axis=2) + counts
        weights: Array = self._exact[room, counts].prod(axis=(1, 2))
        return weights


tables_for = lru_cache(maxsize=8)(PuzzleTables)


class Terms(NamedTuple):
    """The terms of a shape. Every array has an entry for each term."""

    counts: Array
    """The number of fakes, by term, kind and difference."""
    answer_ids: Array
    """The index of the term's answer in `PuzzleTables.choices`; 0 where there are no choices."""
    lies_left: Array
    """The lies that are left, if one of the term's cases is the truth."""

    def rows(self) -> Array:
        """Each term as one flat row, for comparing them."""
        flat = self.counts.reshape(len(self.answer_ids), self.counts.shape[1] * self.counts.shape[2])
        return np.concatenate(
            [self.answer_ids[:, None], self.lies_left[:, None], flat], axis=1, dtype=np.int16
        )

    def only(self, chosen: Array) -> "Terms":
        return Terms(self.counts[chosen], self.answer_ids[chosen], self.lies_left[chosen])


class Answers(NamedTuple):
    """The terms in groups that have the same answers. No answer is in two groups."""

    group_of: Array
    """The group of each term."""
    sizes: Array
    """The answers in each group. Every term of a group has a case for each of them."""


class Shape:
    """A position without its ball numbers. Genuine balls belong to no kind."""

    def __init__(
        self,
        tables: PuzzleTables,
        sizes: tuple[int, ...],
        uses: tuple[int, ...],
        terms: Terms,
        spares: tuple[int, ...],
        cleared: int,
    ) -> None:
        self.tables = tables
        self.sizes = sizes
        self.uses = uses
        """For a ball of each kind, the weighings that it may still take part in."""
        self.terms = terms
        self.spares = spares
        """The genuine balls with 1, 2, ... uses left, counted only as far as weighings could use them."""
        self.cleared = cleared
        """The suspects known to be genuine, where the goal is to point to some."""
        self._key = sizes, uses, spares, cleared, terms.rows().tobytes(), tables.puzzle
        self._hash = hash(self._key[:-1])

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Shape) and self._key == other._key

    @property
    def suspects(self) -> int:
        return sum(self.sizes)

    @cached_property
    def weights(self) -> Array:
        """The number of cases in each term."""
        return self.tables.weights(np.array(self.sizes, int), self.terms.counts)

    @cached_property
    def cases(self) -> int:
        return int(self.weights.sum())

    @cached_property
    def fakes(self) -> Array:
        """The number of fakes, by term and kind."""
        fakes: Array = self.terms.counts.sum(axis=2)
        return fakes

    @cached_property
    def answers(self) -> Answers:
        """Where the goal is to point, all the terms are one group."""
        tables, (counts, answer_ids, _) = self.tables, self.terms
        if not tables.puzzle.goal.finds_all:
            present, group_of = np.unique(answer_ids, return_inverse=True)
            return Answers(group_of, np.ones(len(present)))
        if tables.told.shape[0] == tables.told.shape[1]:
            return Answers(np.arange(len(answer_ids)), self.weights)
        told = counts @ tables.told
        first, group_of = distinct_rows(told.reshape(len(answer_ids), told.shape[1] * told.shape[2]))
        return Answers(group_of, tables.weights(np.array(self.sizes, int), told[first]))

    @cached_property
    def answer_count(self) -> int:
        puzzle = self.tables.puzzle
        if puzzle.goal.points and self.cases:
            return 1 if self._certain() >= puzzle.how_many else 2
        return int(self.answers.sizes.sum())

    def _certain(self) -> int:
        """How many balls could be pointed to."""
        sizes, fakes = np.array(self.sizes, int), self.fakes
        if self.tables.puzzle.goal is Goal.FAKE:
            return int(sizes @ (fakes == sizes).all(axis=0))
        return self.cleared + int(sizes @ ~fakes.any(axis=0))

    @cached_property
    def to_point_to(self) -> list[tuple[int, int]]:
        """Fakes that different ends of any plan must point to: how many, and with how many lies left.

        With c fakes among s balls, fewer than s - c + 1 balls would miss all the fakes of some case. Lies are
        counted only for cases that have no fake in common. Terms that share no kind share no answer.
        """
        if self.tables.puzzle.goal is not Goal.FAKE:
            return []
        sizes, fakes, lies = np.array(self.sizes), self.fakes, self.terms.lies_left
        each = np.where(lies[:, None], sizes // np.maximum(fakes, 1), sizes - fakes + 1)
        balls = np.where(fakes, each, self.suspects).min(axis=1, initial=self.suspects)
        found, order = [], np.lexsort((np.count_nonzero(fakes, axis=1), -balls, -lies))
        while len(order) and fakes[order[0]].any():
            found.append((int(balls[order[0]]), int(lies[order[0]])))
            order = order[~fakes[order][:, fakes[order[0]] > 0].any(axis=1)]
        return found

    def fits_in(self, weighings: int, outcomes: int) -> bool:
        """False if counting shows that so many weighings, each with so many outcomes, are too few."""
        group_of, sizes = self.answers
        if self.tables.puzzle.goal.points:
            if self.answer_count == 1 or weighings <= self.terms.lies_left.min():
                return self.answer_count == 1
            needed = sum(balls * patterns_within(weighings, lies) for balls, lies in self.to_point_to)
            return needed <= int(outcomes**weighings)
        most = np.zeros(len(sizes), int)
        np.maximum.at(most, group_of, self.terms.lies_left)
        by_lies = np.bincount(most, sizes).tolist()
        return sum(
            int(count) * patterns_within(weighings, lies) for lies, count in enumerate(by_lies)
        ) <= int(outcomes**weighings)


@lru_cache(maxsize=4096)
def patterns_within(weighings: int, lies: int, others: int = 2) -> int:
    """How many patterns differ from a given one in at most `lies` places, each in `others` ways."""
    return sum(comb(weighings, told) * int(others**told) for told in range(lies + 1))


def spares_after(spares: Sequence[int], taken: int) -> list[int]:
    """The genuine balls with 1, 2, ... uses left, after `taken` of them have been used to even the pans.

    Those with the most uses left are taken, which keeps as many as possible for later.
    """
    left, worn = list(spares), 0
    for level in reversed(range(len(left))):
        now = min(taken, left[level])
        left[level] += worn - now
        taken, worn = taken - now, now
    return left


class Simplified(NamedTuple):
    shape: Shape
    parts: list[list[int]]
    """The parts that make up each of its kinds."""


def simplify(
    tables: PuzzleTables,
    sizes: Sequence[int],
    uses: Sequence[int],
    terms: Terms,
    spares: Sequence[int],
    cleared: int,
) -> Simplified:
    """Make a shape from parts: genuine ones drop out, alike ones join into kinds, and the kinds go in order.

    `terms` are over parts of the given `sizes` and `uses`. `spares` and `cleared` count only balls that are
    in none of the parts.
    """
    puzzle, spares = tables.puzzle, list(spares)
    doubtful = terms.counts.any(axis=(0, 2))
    for part in np.flatnonzero(~doubtful).tolist():
        cleared += sizes[part]
        if uses[part]:
            spares[uses[part] - 1] += sizes[part]
    parts = np.flatnonzero(doubtful)
    part_sizes, part_uses = np.array(sizes, int)[parts], np.array(uses, int)[parts]
    terms = terms._replace(counts=terms.counts[:, parts])
    groups = _alike(tables, part_sizes, part_uses, terms) if len(parts) else []
    order = [part for group in groups for part in group]
    if len(groups) < len(order):
        starts = np.cumsum([0, *map(len, groups[:-1])])
        terms = terms._replace(counts=np.add.reduceat(terms.counts[:, order], starts, axis=1, dtype=np.int16))
    else:
        terms = terms._replace(counts=terms.counts[:, order])
    part_list, size_list = parts.tolist(), part_sizes.tolist()
    kinds = tuple(sum(size_list[part] for part in group) for group in groups)
    left = tuple(uses[part_list[group[0]]] for group in groups)
    wanted = sum(map(int.__mul__, kinds, left)) if tables.use_cost else min(sum(kinds), puzzle.pan_size)
    for level in reversed(range(len(spares))):
        spares[level] = 0 if puzzle.digital else min(spares[level], wanted)
        wanted -= spares[level]
    cleared = min(cleared, puzzle.how_many) if puzzle.goal is Goal.GENUINE else 0
    shape = Shape(tables, kinds, left, terms.only(distinct_rows(terms.rows())[0]), tuple(spares), cleared)
    return Simplified(shape, [[part_list[part] for part in group] for group in groups])


def _alike(tables: PuzzleTables, sizes: Array, uses: Array, terms: Terms) -> list[list[int]]:
    """The parts in groups whose balls can be swapped. A join that is missed costs only time."""
    weights = tables.weights(sizes, terms.counts)
    signatures = _signatures(sizes, uses, terms, (weights / weights.sum()).astype(float))

    def can_join(group: list[int]) -> bool:
        """Joining can only add cases, so it is right if it adds none."""
        # Only the terms with a fake in the group change, and they may have fakes in few other parts.
        touched = np.flatnonzero(terms.counts[:, group].any(axis=(1, 2)))
        some = terms.only(touched)
        others = np.array(some.counts.any(axis=(0, 2)))
        others[group] = False
        together = some.counts[:, group].sum(axis=1, keepdims=True, dtype=np.int16)
        counts = np.concatenate([together, some.counts[:, others]], axis=1)
        first, _ = distinct_rows(some._replace(counts=counts).rows())
        joined = np.append(sizes[group].sum(), sizes[others])
        return bool(tables.weights(joined, counts[first]).sum() == weights[touched].sum())

    groups: list[list[int]] = []
    keys = list(zip(uses.tolist(), signatures.tolist(), strict=True))
    for _, run in groupby(sorted(range(len(sizes)), key=keys.__getitem__), keys.__getitem__):
        same = list(run)
        if len(same) == 1 or can_join(same):
            groups.append(same)
            continue
        found: list[list[int]] = []
        for part in same:
            tried = found[-_MOST_JOINS_TRIED:] if len(same) > 2 else []
            if group := next((group for group in tried if can_join([group[0], part])), None):
                group.append(part)
            else:
                found.append([part])
        groups += sorted(found, key=lambda group: sizes[group].sum())
    return groups


def _signatures(sizes: Array, uses: Array, terms: Terms, shares: Array) -> Array:
    """A number for each part that depends on the terms that it is in, and not on its index.

    Parts whose balls can be swapped get the same number.
    """
    held = terms.counts @ np.sqrt(np.arange(terms.counts.shape[2]) + np.pi)
    term_keys = terms.answer_ids * 0.7 + terms.lies_left * 1.9
    signatures = uses + 1.0
    for _ in range(_ROUNDS):
        signatures = (shares * (2 + np.sin(term_keys + held @ signatures))) @ held / sizes
        signatures = signatures / signatures.max() + uses
    return signatures.round(9)
