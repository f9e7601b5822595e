"""Many loads at once: listing them all, and counting the cases that each outcome leaves.

An array of loads has the axes (load, pan, kind).
"""

from functools import cache, reduce
from math import comb, prod

import numpy as np
from numpy.typing import NDArray

from balance_app.balls.solvers.search.work_meter import WorkMeter
from balance_app.balls.solvers.several.shape import KindLoad, Shape, tally
from balance_app.balls.solvers.several.table import case_table

Loads = NDArray[np.int16]
Splits = NDArray[np.int64]
_Values = NDArray[np.complex128]

_NUMBERS_AT_ONCE = 1 << 21
_NUMBERS_A_UNIT = 2000


def as_load(pans: Loads) -> KindLoad:
    left, right = pans.tolist()
    return KindLoad(tuple(left), tuple(right))


def unevenness(splits: Splits) -> NDArray[np.int64]:
    """Orders splits by their largest outcome, then by their smallest."""
    order: NDArray[np.int64] = (splits.max(axis=1) << 24) - splits.min(axis=1)
    return order


def every_load(shape: Shape, most: int) -> Loads | None:
    """All legal loads, one of each mirrored pair; `None` if there are more than about `most`."""
    if _looks_hopeless(shape, most):
        return None
    # Loads grow a kind at a time. Only the totals on the pans are carried, and a trail of the choices.
    left, right = np.zeros((2, 1), np.int16)
    mirrored = np.ones(1, bool)
    trail = []
    remaining = shape.suspects
    for size in shape.sizes:
        remaining -= size
        options = _options(size, min(size, shape.pan), shape.suspects - size + shape.spare)
        if len(left) * options.shape[1] > 40 * most:
            return None
        left, right = left[:, None] + options[0], right[:, None] + options[1]
        legal = (np.maximum(left, right) <= shape.pan) & (abs(left - right) <= remaining + shape.spare)
        legal &= ~mirrored[:, None] | (options[0] >= options[1])
        earlier, option = np.nonzero(legal)
        if len(earlier) > most:
            return None
        left, right = left[legal], right[legal]
        mirrored = mirrored[earlier] & (options[0] == options[1])[option]
        trail.append((earlier, options[:, option].T))
    loads = np.empty((len(left), 2, len(trail)), np.int16)
    rows = np.arange(len(left))
    for kind, (earlier, pans) in reversed(list(enumerate(trail))):
        loads[:, :, kind] = pans[rows]
        rows = earlier[rows]
    return loads[1:]  # The first leaves both pans empty.


def _looks_hopeless(shape: Shape, most: int) -> bool:
    """A quick guess that there are over `most` loads. A wrong one can cost a proof, never fake one."""
    if 2 * shape.pan < shape.suspects - 1:
        return comb(len(shape.sizes), min(2 * shape.pan, len(shape.sizes) // 2)) > most
    return prod(comb(size + 2, 2) for size in shape.sizes) > 4 * most * shape.suspects


def _options(size: int, most: int, most_uneven: int) -> Loads:
    """The ways to put balls of one kind on the pans, as a row for each pan."""
    counts = np.arange(most + 1, dtype=np.int16)
    legal = (counts[:, None] + counts <= size) & (abs(counts[:, None] - counts) <= most_uneven)
    return np.array(np.nonzero(legal), np.int16)


class Splitter:
    """Counts the cases of one shape by outcome, by whichever of two ways is cheaper for it."""

    def __init__(self, shape: Shape, work: WorkMeter) -> None:
        self._shape = shape
        self._work = work
        by_terms = 12 * shape.fake_count * (len(shape.terms) + 4 * len(shape.sizes))
        self._counter = _ByCases(shape) if shape.cases < by_terms else _ByTerms(shape)
        self._cost = min(shape.cases, by_terms) * shape.fake_count + 200

    def loads_within(self, work: int) -> int:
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

    def endings(self, loads: Loads) -> Splits:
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
