"""Listing the loads of a shape, and counting for many loads at once the cases that each outcome leaves."""

from functools import cache, reduce
from math import comb, prod

import numpy as np
from numpy.typing import NDArray

from balance_app.balls.solvers.search.loads import BallSupply, every_load
from balance_app.balls.solvers.search.work_meter import WorkMeter
from balance_app.balls.solvers.several.case_table import case_table
from balance_app.balls.solvers.several.shape import Shape, tally

Loads = NDArray[np.int16]
Splits = NDArray[np.int64]
"""For each load, the cases that give each of the three outcomes."""
_Values = NDArray[np.complex128]

_GROWTH = 8
"""With small pans, most of the loads that are begun turn out to overfill them."""
_NUMBERS_AT_ONCE = 1 << 21
_NUMBERS_A_UNIT = 2000


def supply_of(shape: Shape) -> BallSupply:
    return BallSupply(shape.sizes, shape.pan, shape.spare)


def loads_of(shape: Shape, most: int, work: WorkMeter) -> Loads | None:
    """Every load of a shape; `None` if there seem to be over `most`. A wrong guess can only cost a proof."""
    kinds = len(shape.sizes)
    if 2 * shape.pan < shape.suspects - 1:
        too_many = comb(kinds, min(2 * shape.pan, kinds // 2)) > most
    else:
        too_many = prod(comb(size + 2, 2) for size in shape.sizes) > 4 * most * shape.suspects
    # The callers charge a flat rate for the listing, so it gets a meter of its own.
    return None if too_many else every_load(supply_of(shape), most, WorkMeter(work.control), growth=_GROWTH)


def in_standard_order(loads: Loads, splits: Splits) -> tuple[Loads, Splits]:
    """Turn and sort the loads so that, of two equally good ones, a plan prefers the same one every time.

    The first kind that a load shares out unevenly has more on the left. The loads then rise kind by kind.
    """
    lead = loads[:, 0] - loads[:, 1]
    turned = lead[np.arange(len(lead)), (lead != 0).argmax(axis=1)] < 0
    loads = np.where(turned[:, None, None], loads[:, ::-1], loads)
    splits = np.where(turned[:, None], splits[:, ::-1], splits)
    order = np.lexsort(loads.T.reshape(2 * loads.shape[2], -1)[::-1])
    return loads[order], splits[order]


class Splitter:
    """Counts the cases of one shape by outcome, by whichever of two ways is cheaper for it."""

    def __init__(self, shape: Shape, work: WorkMeter) -> None:
        self._shape = shape
        self._work = work
        by_terms = 12 * shape.fake_count * (len(shape.terms) + 4 * len(shape.sizes))
        self._counter = _ByCases(shape) if shape.cases < by_terms else _ByTerms(shape)
        self._cost = min(shape.cases, by_terms) * shape.fake_count + 200

    def loads_within(self, work: int) -> int:
        """How many loads can be split with this much work."""
        return work * _NUMBERS_A_UNIT // self._cost

    def cases(self, loads: Loads) -> Splits:
        splits = np.empty((len(loads), 3), np.int64)
        batch = max(16, _NUMBERS_AT_ONCE // self._cost)
        for first in range(0, len(loads), batch):
            some = loads[first : first + batch]
            self._work.spend(60 + len(some) * self._cost // _NUMBERS_A_UNIT, len(some))
            splits[first : first + batch, ::2] = self._counter.tipping(some)
        splits[:, 1] = self._shape.cases - splits[:, 0] - splits[:, 2]
        return splits

    def leaves(self, loads: Loads) -> Splits:
        """Like `cases`, but the two cases that may share the answer after a level balance count as one."""
        splits = self.cases(loads)
        if self._shape.paired:
            splits[:, 1] -= splits[:, 1] > 0
        return splits


class _ByCases:
    """Puts real balls on the pans and looks at every case."""

    def __init__(self, shape: Shape) -> None:
        self._table = case_table(shape)
        self._kinds = np.repeat(np.arange(len(shape.sizes)), shape.sizes)
        self._ranks = np.array([[rank] for size in shape.sizes for rank in range(size)], np.int16)

    def tipping(self, loads: Loads) -> Splits:
        left, right = loads.transpose(1, 2, 0).take(self._kinds, axis=1)
        sides = 2 * (self._ranks < left).view(np.int8) - (self._ranks < left + right).view(np.int8)
        tilt = self._table.signs[:, None] * sum(sides[column] for column in self._table.fakes.T)
        counts = [tips.view(np.uint8).sum(axis=0, dtype=np.uint32) for tips in (tilt > 0, tilt < 0)]
        return np.array(counts, np.int64).T


class _ByTerms:
    """Uses the polynomial whose coefficient of z**t counts the cases that tilt the balance by t fakes.

    A term's polynomial is a product with a factor for each kind, so it is evaluated at roots of unity, and
    the inverse Fourier transform gives the counts. They are below 2**23, far inside what rounding recovers.
    """

    def __init__(self, shape: Shape) -> None:
        self._shape = shape
        self._sizes = np.array(shape.sizes)[:, None, None]
        tallies = [tally(kinds) for _, kinds in shape.terms]
        width = max(map(len, tallies))
        factors = np.array([counts + [(0, 0)] * (width - len(counts)) for counts in tallies])
        self._factors = (factors[..., 1] * len(shape.sizes) + factors[..., 0]).T
        self._most_of_a_kind = int(factors[..., 1].max())
        self._light = np.array([sign < 0 for sign, _ in shape.terms])

    def tipping(self, loads: Loads) -> Splits:
        roots, transform = _roots(self._shape.fake_count)
        factors = self._choices(loads, roots)
        products = factors[self._factors[0]]
        for column in self._factors[1:]:
            products *= factors[column]
        values = products[~self._light].sum(axis=0) + products[self._light].sum(axis=0).conj()
        from_root_one = self._shape.cases * len(roots) / (2 * len(roots) + 1)
        counts = (values[:, None] * transform).sum(axis=0).real + from_root_one
        rounded: Splits = np.rint(counts.T).astype(np.int64)
        return rounded

    def _choices(self, loads: Loads, roots: _Values) -> _Values:
        """The factor for each number of fakes in each kind, by Newton's identities."""
        left, right = loads.transpose(1, 2, 0)[:, :, None, :]
        powers: list[_Values] = []
        choices: list[_Values] = [np.ones((len(self._sizes), len(roots), len(loads)), np.complex128)]
        for count in range(1, self._most_of_a_kind + 1):
            z = roots**count
            power = (z - 1) * left + (z.conj() - 1) * right + self._sizes
            powers.append(power if count % 2 else -power)
            total: _Values = reduce(np.add, map(np.multiply, powers, reversed(choices)))
            choices.append(np.divide(total, count))
        return np.concatenate(choices)


@cache
def _roots(fake_count: int) -> tuple[_Values, _Values]:
    """Half the roots of unity (the rest are conjugates), and what each adds to the two tipping counts."""
    order = 2 * fake_count + 1
    steps = np.arange(1, fake_count + 1)
    roots = np.exp(2j * np.pi * steps / order)[:, None]
    to_right = (roots**steps).sum(axis=1) * 2 / order
    return roots, np.stack([to_right.conj(), to_right], axis=1)[:, :, None]
