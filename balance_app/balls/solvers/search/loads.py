"""Listing the distinct weighings of a position: all of them, or only those that keep most balls alike.

An array of loads has the axes (load, pan, kind), and holds numbers of balls.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import comb, prod
from typing import NamedTuple

import numpy as np

from balance_app.balls.model.kinds import KindLoad
from balance_app.balls.solvers.search.arrays import Array, expand_ranges
from balance_app.balls.solvers.search.work_meter import WorkMeter


class BallSupply(NamedTuple):
    """The balls that loads can be made of, and the instrument that they go on."""

    sizes: Sequence[int]
    """The balls of each kind that may be weighed."""
    pan: int
    genuine: int
    """The genuine balls that may be used to even the pans."""
    digital: bool = False

    @property
    def most_uneven(self) -> int:
        """How many more suspects one pan may hold than the other."""
        return sum(self.sizes) if self.digital else self.genuine


def every_load(
    supply: BallSupply,
    most: int,
    work: WorkMeter,
    new_kinds: int | None = None,
    *,
    rounded: bool = False,
    growth: int = 4,
) -> Array | None:
    """The legal loads, leaving out mirror images; `None` if there are more than about `most`.

    With `new_kinds`, only loads that add at most so many kinds are listed. `rounded` loads divide each kind
    only into halves, thirds or quarters, give or take a ball or two. The listing is also given up if the
    loads that are partly built, legal or not, come to more than `growth` times `most`.
    """
    sizes, pan, _, digital = supply
    remaining, spare, room = sum(sizes), supply.most_uneven, growth * most + 2000
    unhindered = new_kinds is None and not digital and 2 * pan >= remaining
    if unhindered and prod(comb(size + 2, 2) for size in sizes) > 2 * room * (remaining + 1):
        return None
    budget = 2 * len(sizes) if new_kinds is None else max(0, new_kinds)
    # Loads grow a kind at a time, the largest last, since the others leave it few ways to even the pans.
    totals, mirrored, trail = np.zeros((3, 1), np.int16), np.ones(1, bool), []
    for kind in sorted(range(len(sizes)), key=sizes.__getitem__):
        size, remaining = sizes[kind], remaining - sizes[kind]
        reach, lead = remaining + spare, (totals[1] - totals[0]).astype(np.int32)
        uneven = min(size, pan, int(abs(lead).max()) + reach)
        if budget > 1 and not (digital or rounded) and min(size // 2, pan) * (uneven + 1) > 2 * room:
            return None
        grown = []
        for options in _options(size, pan, uneven, budget, digital, new_kinds is not None, rounded):
            # The options are in order of their lead, so those that suit a load so far are one run.
            leads = options[0] - options[1]
            starts, ends = leads.searchsorted(lead - reach), leads.searchsorted(lead + reach, "right")
            copies = (ends - starts) * (totals[2] + options[2, 0] <= budget)
            if (count := int(copies.sum())) > room:
                return None
            work.spend(40 + count // 8)
            earlier, option = expand_ranges(starts, copies)
            grown.append((earlier, options.take(option, axis=1)))
        earlier, chosen = grown[0] if len(grown) == 1 else map(np.hstack, zip(*grown, strict=True))
        totals, mirrored = totals.take(earlier, axis=1) + chosen, mirrored.take(earlier)
        legal = np.flatnonzero((np.maximum(*totals[:2]) <= pan) & (~mirrored | (chosen[0] >= chosen[1])))
        chosen, totals = chosen[:2].take(legal, axis=1), totals.take(legal, axis=1)
        mirrored = mirrored.take(legal) & (chosen[0] == chosen[1])
        trail.append((kind, earlier.take(legal), chosen))
    rows = np.flatnonzero(totals[0] + totals[1])
    if len(rows) > most:
        return None
    loads = np.empty((len(rows), 2, len(sizes)), np.int16)
    for kind, earlier, pans in reversed(trail):
        loads[:, :, kind] = pans.take(rows, axis=1).T
        rows = earlier.take(rows)
    return loads


def _round_shares(size: int) -> Array:
    """The numbers of balls that are near a simple fraction of `size`."""
    shares = np.array([0, 3, 4, 6, 8, 9, 12]) * size // 12
    counts: Array = np.unique(np.add.outer(shares, range(-1, 3)).clip(0, size))
    return counts


@lru_cache(maxsize=128)
def _options(
    size: int, pan: int, uneven: int, most_cuts: int, digital: bool, apart: bool, rounded: bool
) -> list[Array]:
    """The ways to load one kind, as rows for the left pan, the right pan and the kinds that this adds.

    They are in order of the left pan's lead over the right. They come in one array or, if they are wanted
    `apart`, in one for each number of kinds added.
    """
    counts = (_round_shares(size) if rounded else np.arange(size + 1)).astype(np.int16)
    none = 0 * counts
    if digital:
        left, right = counts, none
    elif most_cuts < 2:
        left, right = np.unique(np.block([[counts, none, counts], [none, counts, size - counts]]), axis=1)
    elif rounded:
        left, right = map(np.ravel, np.meshgrid(counts, counts))
    else:
        grids = np.meshgrid(np.arange(-uneven, uneven + 1, dtype=np.int16), counts[: min(pan, size // 2) + 1])
        lead, fewer = map(np.ravel, grids)
        left, right = fewer + np.maximum(lead, 0), fewer + np.maximum(-lead, 0)
    cuts = np.maximum(0, np.count_nonzero([left, right, size - left - right], axis=0) - 1)
    legal = (left + right <= size) & (np.maximum(left, right) <= pan) & (cuts <= most_cuts)
    options = np.stack([left, right, cuts], dtype=np.int16)[:, legal]
    options = options[:, np.argsort(options[0] - options[1], kind="stable")]
    return [options[:, options[2] == made] for made in np.unique(options[2])] if apart else [options]


def as_load(pans: Array) -> KindLoad:
    """One load from an array of them."""
    left, right = pans.tolist()
    return KindLoad(tuple(left), tuple(right))


def load_sizes(loads: Array) -> Array:
    """A sort key for the reader's sake: fewer balls first, and then loads that need no genuine balls."""
    pans = loads.sum(axis=2)
    order: Array = 2 * pans.max(axis=1) + (pans[:, 0] != pans[:, 1])
    return order
