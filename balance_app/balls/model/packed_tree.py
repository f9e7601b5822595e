"""A whole tree in a few arrays, for plans whose millions of nodes would be too slow and large as objects."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from balance_app.balls.model.case import Case, Direction
from balance_app.balls.model.tree import Fork, Tree
from balance_app.search import Control

_DIRECTIONS = None, Direction.HEAVY, Direction.LIGHT
"""Indexed by sign."""


class PackedTree(NamedTuple):
    """Fork 0 is the first weighing, and every fork comes before those below it."""

    sizes: NDArray[np.int16]
    """The number of balls on each pan of each fork."""
    pans: NDArray[np.int16]
    """The left pans end to end, and in a second row the right ones. Each pan is in rising order."""
    links: NDArray[np.int32]
    """For each fork and outcome: the next fork, `~row` for an answer, or 0 if it cannot occur."""
    fakes: NDArray[np.int16]
    """A row for each answer, in rising order."""
    signs: NDArray[np.int8]
    """For each answer: 1 for heavy, -1 for light, or 0 if it leaves that open."""

    @property
    def starts(self) -> NDArray[np.int64]:
        """Where each fork's balls begin in `pans`."""
        starts: NDArray[np.int64] = self.sizes.cumsum(dtype=np.int64) - self.sizes
        return starts

    @property
    def highest_ball(self) -> int:
        return int(max(self.pans.max(), self.fakes.max()))

    def unpacked(self, control: Control) -> Tree:
        # One object for each number, since a new one at every mention would double the memory.
        balls = np.arange(self.highest_ball + 1).astype(object)
        answers = [
            Case(tuple(fakes), _DIRECTIONS[sign])
            for fakes, sign in zip(
                _listed(balls[self.fakes], control), _listed(self.signs, control), strict=True
            )
        ]
        # With the answers reversed at its end, a link of either sign is an index into this list.
        nodes: list[Tree | None] = [None] * len(self.links)
        nodes += reversed(answers)
        left, right = (list(_listed(balls[pan], control)) for pan in self.pans)
        rows = _listed(np.column_stack([np.arange(len(self.links)), self.sizes, self.links])[::-1], control)
        end = len(left)
        for fork, size, first, second, third in rows:
            start = end - size
            tree = Fork(left[start:end], right[start:end], nodes[first], nodes[second], nodes[third])
            nodes[fork], end = tree, start
        return tree


def _listed(array: NDArray[Any], control: Control, at_once: int = 1000) -> Iterator[Any]:
    for first in range(0, len(array), at_once):
        control.tick()
        yield from array[first : first + at_once].tolist()
