"""Finding good weighings by hill climbing, in positions that have too many to list."""

from collections.abc import Callable, Sequence

import numpy as np

from balance_app.balls.solvers.search.arrays import Array
from balance_app.balls.solvers.search.loads import BallSupply

_KEPT = 16
_TRIED = 192


class LoadImprover:
    """Keeps the best loads met so far, best first, and tries random small changes to them in batches."""

    def __init__(
        self,
        supply: BallSupply,
        likelihoods: Sequence[float],
        split: Callable[[Array], Array],
        seed: int,
        *,
        mirrored: bool = False,
    ) -> None:
        """Start from random loads. `likelihoods` is in proportion to each kind's chance of being fake.

        `split` gives a row of costs for each load, such as the cases of each outcome, and the largest is
        minimised. A `mirrored` improver puts the same on both pans, so that two outcomes leave one shape.
        """
        self._supply = supply
        self._split = split
        self._mirrored = mirrored
        self._random = np.random.default_rng(seed)
        self._sizes = np.array(supply.sizes)
        self._reach = max(supply.sizes) / 6
        self.loads = self._legal(self._first_guesses(likelihoods))
        self.splits = split(self.loads)
        self._keep_best()

    @property
    def largest(self) -> int:
        """The largest cost of the best load."""
        return int(self.splits[0].max())

    def step(self) -> None:
        """Try one batch of changes. Each batch makes smaller changes than the last."""
        loads = self.loads[self._random.integers(len(self.loads), size=_TRIED)]
        # Each load gets from one to four changes.
        for share in 1.0, 0.8, 0.4, 0.2:
            self._move(loads[: int(share * _TRIED)])
        loads = self._legal(loads)
        self.splits = np.concatenate([self._split(loads), self.splits])
        self.loads = np.concatenate([loads, self.loads])
        self._keep_best()
        self._reach *= 0.8

    def _first_guesses(self, likelihoods: Sequence[float]) -> Array:
        """Random shares of some of the kinds, and the likeliest fakes packed onto the pans."""
        supply, random = self._supply, self._random
        used = random.random((_TRIED, 1, len(self._sizes))) < random.uniform(0.3, 1.3, (_TRIED, 1, 1))
        shares = used * random.uniform(0.1, 0.45, (_TRIED, 1, 1)) * self._sizes
        shares *= np.minimum(1, supply.pan / (shares.sum(axis=2, keepdims=True) + 1e-9))
        loads: Array = (shares + random.random((_TRIED, 2, len(self._sizes)))).astype(np.int16)
        likeliest = np.argsort(-np.array(likelihoods), kind="stable")
        balls = np.repeat(likeliest, self._sizes[likeliest])
        for row, size in enumerate({1, min(supply.pan, len(balls) // 2) or 1}):
            for pan in 0, 1:
                loads[row, pan] = np.bincount(balls[pan : 2 * size : 2], minlength=len(self._sizes))
        return loads

    def _move(self, loads: Array) -> None:
        """Put some balls of one kind on one pan of each load, or take some off."""
        pan, kind, size, way = self._random.random((4, len(loads)))
        balls = (1 + size * size * (self._reach + 1.5)).astype(np.int16)
        pans = (pan * (1 if self._mirrored else 2)).astype(int)
        kinds = (kind * len(self._sizes)).astype(int)
        loads[np.arange(len(loads)), pans, kinds] += np.where(way < 0.5, balls, -balls)

    def _legal(self, loads: Array) -> Array:
        """The nearest loads that the balls and the pans allow."""
        loads = np.maximum(loads, 0)
        if self._mirrored:
            loads[:, 0] = loads[:, 1] = np.minimum(loads[:, 0], self._sizes // 2)
        else:
            loads[:, 0] = np.minimum(loads[:, 0], self._sizes)
            loads[:, 1] = np.minimum(loads[:, 1], self._sizes - loads[:, 0])
        totals = loads.sum(axis=2, keepdims=True)
        excess = totals - np.minimum(self._supply.pan, totals[:, ::-1] + self._supply.most_uneven)
        if excess.max() > 0:
            order = self._random.permutation(len(self._sizes))
            shuffled = loads[:, :, order]
            loads[:, :, order] = np.clip(shuffled.cumsum(axis=2) - excess, 0, shuffled)
        return loads

    def _keep_best(self) -> None:
        # One load for each split keeps the search from crowding into a single spot.
        _, best = np.unique(unevenness(self.splits), return_index=True)
        self.loads, self.splits = self.loads[best[:_KEPT]], self.splits[best[:_KEPT]]


def unevenness(splits: Array) -> Array:
    """A sort key for splits: the smaller largest outcome first, and then the larger smallest one."""
    order: Array = (splits.max(axis=1) << 24) - splits.min(axis=1)
    return order
