"""Sets of ball numbers, kept as runs so that a million balls cost no more than twelve."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import chain


class BallSet:
    """An immutable set of ball numbers that iterates in rising order."""

    __slots__ = ("_edges", "_size")

    def __init__(self, balls: Iterable[int] = ()) -> None:
        if isinstance(balls, BallSet):
            self._set_edges(balls._edges)
        elif isinstance(balls, range) and balls.step == 1:
            self._set_edges((balls.start, balls.stop) if balls else ())
        else:
            members = set(balls)
            self._set_edges(sorted(members ^ {ball + 1 for ball in members}))

    def _set_edges(self, edges: Iterable[int]) -> None:
        # Membership flips at each edge: (1, 5, 9, 10) is 1 to 4, and 9.
        self._edges: tuple[int, ...] = tuple(edges)
        self._size: int = sum(self._edges[1::2]) - sum(self._edges[::2])

    @classmethod
    def _from_edges(cls, edges: Iterable[int]) -> "BallSet":
        balls = cls.__new__(cls)
        balls._set_edges(edges)
        return balls

    @classmethod
    def from_runs(cls, runs: Iterable[range]) -> "BallSet":
        edges: list[int] = []
        for run in sorted(filter(None, runs), key=lambda run: run.start):
            if edges and run.start <= edges[-1]:
                edges[-1] = max(edges[-1], run.stop)
            else:
                edges += run.start, run.stop
        return cls._from_edges(edges)

    def runs(self) -> list[range]:
        return list(map(range, self._edges[::2], self._edges[1::2]))

    def part(self, skip: int, count: int) -> "BallSet":
        """`count` balls, after the lowest `skip`."""
        taken = []
        for run in self.runs():
            if count <= 0:
                break
            taken.append(run[skip : skip + count])
            count -= len(taken[-1])
            skip = max(0, skip - len(run))
        return BallSet.from_runs(taken)

    @property
    def lowest(self) -> int:
        return self._edges[0]

    def _combine(self, other: "BallSet", keep: Callable[[bool, bool], bool]) -> "BallSet":
        edges: list[int] = []
        for edge in sorted({*self._edges, *other._edges}):
            if keep(edge in self, edge in other) != len(edges) % 2:
                edges.append(edge)
        return BallSet._from_edges(edges)

    def __and__(self, other: "BallSet") -> "BallSet":
        if not (self._size and other._size):
            return NO_BALLS
        return self._combine(other, lambda mine, theirs: mine and theirs)

    def __or__(self, other: "BallSet") -> "BallSet":
        if not (self._size and other._size):
            return self or other
        return self._combine(other, lambda mine, theirs: mine or theirs)

    def __sub__(self, other: "BallSet") -> "BallSet":
        if not (self._size and other._size):
            return self
        return self._combine(other, lambda mine, theirs: mine and not theirs)

    def __contains__(self, ball: int) -> bool:
        return bisect_right(self._edges, ball) % 2 == 1

    def __iter__(self) -> Iterator[int]:
        return chain.from_iterable(self.runs())

    def __len__(self) -> int:
        return self._size

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BallSet) and self._edges == other._edges

    def __hash__(self) -> int:
        return hash(self._edges)

    def __str__(self) -> str:
        """As a person would type it: short runs in full, longer ones as `1-40`."""
        return " ".join(
            f"{run[0]}-{run[-1]}" if len(run) > 4 else " ".join(map(str, run)) for run in self.runs()
        )

    def __repr__(self) -> str:
        return f"<BallSet {self}>"


NO_BALLS = BallSet()
