"""Tidying a position: genuine balls drop out, kinds that are alike join, and the rest go in order."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from balance_app.balls.model.case import Goal
from balance_app.balls.solvers.general.shape import PuzzleTables, Shape, Terms
from balance_app.balls.solvers.search.arrays import Array, distinct_rows

_ROUNDS = 3
_MOST_JOINS_TRIED = 4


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
    """`terms` are over parts of the given `sizes` and `uses`. The ballast and `cleared` leave those out."""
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
    colours = _colours(sizes, uses, terms, (weights / weights.sum()).astype(float))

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
    looks = list(zip(uses.tolist(), colours.tolist(), strict=True))
    for _, run in groupby(sorted(range(len(sizes)), key=looks.__getitem__), looks.__getitem__):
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


def _colours(sizes: Array, uses: Array, terms: Terms, shares: Array) -> Array:
    """A number for a ball of each part, made from the company that it keeps and not from its place."""
    held = terms.counts @ np.sqrt(np.arange(terms.counts.shape[2]) + np.pi)
    term_keys = terms.answer_ids * 0.7 + terms.lies_left * 1.9
    colours = uses + 1.0
    for _ in range(_ROUNDS):
        colours = (shares * (2 + np.sin(term_keys + held @ colours))) @ held / sizes
        colours = colours / colours.max() + uses
    return colours.round(9)
