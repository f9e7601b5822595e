"""Working out the shape that each outcome of a weighing leaves.

A load divides each kind into three parts (see `model/kinds.py`). That divides each term into *subterms*, one
for each *spread*: a way to share the term's fakes among the parts. All cases of a subterm give one outcome.
"""

from functools import lru_cache
from math import factorial, prod
from typing import NamedTuple

import numpy as np

from balance_app.balls.model.kinds import KindLoad
from balance_app.balls.solvers.general.shape import (
    PuzzleTables,
    Shape,
    Simplified,
    Terms,
    simplify,
    spares_after,
)
from balance_app.balls.solvers.search.arrays import Array, distinct_rows, expand_ranges
from balance_app.errors import LimitError

MOST_SUBTERMS = 2_000_000


class Subterms(NamedTuple):
    """Every array has an entry for each subterm: its load, its term, its tilt and its number of cases."""

    load: Array
    term: Array
    tilt: Array
    """The left pan's differences less the right's."""
    cases: Array
    spreads: dict[int, tuple[Array, Array]]
    """For each kind that some load divides: its spreads by part and difference, and each subterm's one."""


def subterms(shape: Shape, loads: Array) -> Subterms:
    """The subterms of a shape under each of the loads, whose axes are (load, pan, kind)."""
    tables, counts = shape.tables, shape.terms.counts
    sizes, (left, right) = np.array(shape.sizes, int), loads.astype(int).transpose(1, 0, 2)
    whole = ((left == sizes) | (right == sizes) | (left + right == 0)).all(axis=0)
    tilt = ((np.sign(left - right) * whole) @ (counts @ tables.differences).T).ravel()
    load, term = np.divmod(np.arange(len(tilt)), len(counts))
    cases = tables.weights(sizes[whole], counts[:, whole]).astype(float)[term]
    spreads: dict[int, tuple[Array, Array]] = {}
    for kind in np.flatnonzero(~whole).tolist():
        size = shape.sizes[kind]
        first, pattern_of = distinct_rows(counts[:, kind])
        table = _spreads(tables, tuple(map(tuple, counts[first, kind].tolist())))
        cuts, cut_of = np.unique(left[:, kind] * (size + 1) + right[:, kind], return_inverse=True)
        _check_subterms(len(cuts) * len(table.owner) // 8)
        on_left, on_right = np.divmod(cuts[:, None], size + 1)
        ways = table.orders * tables.binomials[size - on_left - on_right, table.fakes[2]]
        ways *= tables.binomials[on_left, table.fakes[0]] * tables.binomials[on_right, table.fakes[1]]
        cut, spread = np.nonzero(ways)
        # Each subterm so far is repeated for every spread that suits its load and its term.
        suiting = np.bincount(cut * len(first) + table.owner[spread], minlength=len(cuts) * len(first))
        key = cut_of[load] * len(first) + pattern_of[term]
        _check_subterms(suiting[key].sum())
        old, entry = expand_ranges((suiting.cumsum() - suiting)[key], suiting[key])
        load, term, chosen = load[old], term[old], spread[entry]
        tilt, cases = tilt[old] + table.shift[chosen], cases[old] * ways[cut, spread][entry]
        spreads = {other: (parts, each[old]) for other, (parts, each) in spreads.items()}
        spreads[kind] = table.parts, chosen
    return Subterms(load, term, tilt, cases, spreads)


def _check_subterms(count: int) -> None:
    if count > MOST_SUBTERMS:
        raise _too_many_subterms()


def _too_many_subterms() -> LimitError:
    return LimitError(
        "This weighing would divide the cases into over {limit:,} sorts, which is the limit. "
        "Keep together more of the balls that have been together so far.",
        limit=MOST_SUBTERMS,
    )


class _Spreads(NamedTuple):
    """For each spread: its pattern, its fakes by part and difference, their totals by part, and its tilt."""

    owner: Array
    parts: Array
    fakes: Array
    shift: Array
    orders: Array
    """The ways to give out the differences, once the fakes of each part are chosen."""


@lru_cache(maxsize=512)
def _spreads(tables: PuzzleTables, patterns: tuple[tuple[int, ...], ...]) -> _Spreads:
    """Every way to spread the fakes of each pattern, a count for each difference, over the three parts."""
    _check_subterms(sum(prod((count + 1) * (count + 2) // 2 for count in each) for each in patterns))
    each_pattern = list(map(_spreads_of, patterns))
    parts = np.concatenate([parts for parts, _ in each_pattern])
    return _Spreads(
        np.repeat(np.arange(len(each_pattern)), [len(parts) for parts, _ in each_pattern]),
        parts,
        parts.sum(axis=2).T,
        (parts[:, 0] - parts[:, 1]) @ tables.differences,
        np.concatenate([orders for _, orders in each_pattern]),
    )


@lru_cache(maxsize=1024)
def _spreads_of(pattern: tuple[int, ...]) -> tuple[Array, Array]:
    parts = np.zeros((1, 3, 0), np.int16)
    for count in pattern:
        left, right = np.nonzero(np.add.outer(range(count + 1), range(count + 1)) <= count)
        column = np.stack([left, right, count - left - right], axis=1, dtype=np.int16)[:, :, None]
        parts = np.concatenate(
            [parts.repeat(len(column), axis=0), np.tile(column, (len(parts), 1, 1))], axis=2
        )
    factorials = np.array([float(factorial(count)) for count in range(sum(pattern) + 1)])
    return parts, (factorials[parts.sum(axis=2)] / factorials[parts].prod(axis=2)).round().prod(axis=1)


def shown_by(shape: Shape, tilt: Array) -> Array:
    """What the instrument truly shows for each tilt: the reading, or the outcome as a number."""
    return tilt if shape.tables.puzzle.digital else 1 - np.sign(tilt)


class LoadOutcomes:
    """The outcomes of one load in one shape."""

    def __init__(self, shape: Shape, load: KindLoad) -> None:
        self._shape, self._load = shape, load
        pans = np.array([load], int).reshape(1, 2, len(shape.sizes))
        cut = subterms(shape, pans)
        self._sizes = np.stack([*pans[0], shape.sizes - pans[0].sum(axis=0)], axis=1).ravel().astype(int)
        old = shape.terms.only(cut.term)
        kinds, differences = old.counts.shape[1:]
        if old.counts.size > 16 * MOST_SUBTERMS:
            raise _too_many_subterms()
        counts = old.counts[:, :, None] * (self._sizes > 0).reshape(kinds, 3, 1)
        for kind, (parts, chosen) in cut.spreads.items():
            counts[:, kind] = parts[chosen]
        self._terms = old._replace(counts=counts.reshape(len(counts), 3 * kinds, differences))
        self._shown = shown_by(shape, cut.tilt)
        self._after: dict[tuple[int, tuple[int, ...]], Simplified] = {}
        self.outcomes: list[int] = (
            np.unique(self._shown).tolist() if shape.tables.puzzle.digital else [0, 1, 2]
        )

    def split(self) -> tuple[int, ...]:
        weights = self._shape.tables.weights(self._sizes, self._terms.counts)
        return tuple(int(weights[self._shown == outcome].sum()) for outcome in self.outcomes)

    def after(self, outcome: int, spares: tuple[int, ...] | None = None) -> Simplified:
        """The shape after an outcome.

        `spares` is the genuine balls by uses left, if those that evened the pans may not have been the ones
        with most uses left.
        """
        shape, tables = self._shape, self._shape.tables
        if spares is None:
            lead = abs(sum(self._load.left) - sum(self._load.right))
            spares = tuple(spares_after(shape.spares, lead * tables.use_cost))
        if (outcome, spares) not in self._after:
            lies_left = self._terms.lies_left - (self._shown != outcome)
            terms = Terms(self._terms.counts, self._terms.answer_ids, lies_left).only(lies_left >= 0)
            uses = [
                max(0, left - worn) for left in shape.uses for worn in (tables.use_cost, tables.use_cost, 0)
            ]
            self._after[outcome, spares] = simplify(
                tables, self._sizes.tolist(), uses, terms, spares, shape.cleared
            )
        return self._after[outcome, spares]
