"""What is known when there may be several fakes: the suspects are sorted into kinds.

Balls are of one *kind* if swapping them leaves the possible cases unchanged. A weighing divides kind `k` into
three *parts*, which are numbered `3k` (left pan), `3k + 1` (right pan) and `3k + 2` (off the balance).
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from balance_app.balls.model.knowledge import Knowledge
from balance_app.balls.model.weighing import Weighing

Kinds = tuple[tuple[int, ...], ...]
"""The balls of each kind, in rising order. Balls that are known to be genuine are of no kind."""


class KindLoad(NamedTuple):
    """A weighing up to symmetry: the balls of each kind on each pan. Genuine balls even the pans."""

    left: tuple[int, ...]
    right: tuple[int, ...]


class KindKnowledge(Knowledge):
    """Holds the balls of each kind. A subclass adds a *shape*, which says what may be hidden in the kinds."""

    kinds: Kinds

    @cached_property
    def _kind_of(self) -> dict[int, int]:
        return {ball: kind for kind, balls in enumerate(self.kinds) for ball in balls}

    def _divided_by(self, weighing: Weighing) -> tuple[list[list[int]], KindLoad]:
        """The balls in each part, and the weighing as a load."""
        left, right = (set(pan & self.puzzle.suspects) for pan in (weighing.left, weighing.right))
        parts: list[list[int]] = [[] for _ in range(3 * len(self.kinds))]
        for kind, balls in enumerate(self.kinds):
            for ball in balls:
                parts[3 * kind + (0 if ball in left else 1 if ball in right else 2)].append(ball)
        return parts, KindLoad(tuple(map(len, parts[::3])), tuple(map(len, parts[1::3])))


def joined(parts: Sequence[Iterable[int]], parts_of_kinds: list[list[int]]) -> Kinds:
    """The new kinds, given the balls in each part and the parts that make up each kind."""
    return tuple(tuple(sorted(ball for part in kind for ball in parts[part])) for kind in parts_of_kinds)
