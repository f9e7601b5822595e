"""The fallback: a valid plan for any position in a few seconds, however small the pans.

One sequence of weighings goes over the balls again and again. Each branch of the plan follows that sequence
and skips the weighings that would tell it nothing, so all branches are worked out together.
"""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from random import Random

import numpy as np
from numpy.typing import NDArray

from balance_app.balls.model.knowledge import Knowledge, Mark
from balance_app.balls.model.packed_tree import PackedTree
from balance_app.balls.model.tree import Path
from balance_app.balls.model.weighing import Weighing
from balance_app.balls.plans.strategy import PackedStrategy
from balance_app.balls.solvers.several.case_table import CaseTable, case_table
from balance_app.balls.solvers.several.caseset import CaseSet
from balance_app.balls.solvers.several.shape import Shape
from balance_app.search import Control

_Indexes = NDArray[np.int32]
_Pans = tuple[list[int], list[int]]


@dataclass(frozen=True, eq=False)
class FallbackPlan(PackedStrategy):
    """A plan held in arrays. Forks are numbered from 1, each before those below it."""

    depth: int
    cases: CaseTable
    """Every case, with ball numbers and not places."""
    pans: list[tuple[int, int]]
    """The sequence of weighings, with bit `b` for ball `b`."""
    step_of_fork: _Indexes
    """For each fork, the index of its weighing in `pans`."""
    links: _Indexes
    """For each fork and outcome: the next fork, `~row` for a case, or 0 if it cannot occur."""
    open_case: int | None
    """The link to the answer whose direction stays open, if there is one."""

    def weighing(self, knowledge: Knowledge, path: Path) -> Weighing | None:
        fork = 1
        for outcome in path:
            fork = self.links[fork, outcome] if fork > 0 else 0
        if fork <= 0:
            return None
        suspects = knowledge.puzzle.suspects - knowledge.marks()[Mark.GENUINE]
        return Weighing(*_trimmed(self.pans[self.step_of_fork[fork]], sum(1 << ball for ball in suspects)))

    def pack(self, control: Control) -> PackedTree:
        # From the last fork up, since its pans are trimmed to the suspects below it.
        sizes, pans = array("h"), (array("h"), array("h"))
        waiting: dict[int, int] = {}
        for fork in range(len(self.links) - 1, 0, -1):
            control.tick()
            a, b, c = (
                waiting.pop(link) if link > 0 else self._fakes(link) for link in self.links[fork].tolist()
            )
            waiting[fork] = a | b | c
            left, right = _trimmed(self.pans[self.step_of_fork.item(fork)], waiting[fork])
            sizes.append(len(left))
            pans[0].extend(left[::-1])
            pans[1].extend(right[::-1])
        return self._with_answers(np.array(sizes)[::-1], np.array(pans)[:, ::-1].copy())

    def _fakes(self, link: int) -> int:
        return sum([1 << ball for ball in self.cases.fakes[~link].tolist()]) if link else 0

    def _with_answers(self, sizes: NDArray[np.int16], pans: NDArray[np.int16]) -> PackedTree:
        links = self.links[1:]
        signs = self.cases.signs.copy()
        if self.open_case:
            signs[~self.open_case] = 0
        # The two cases of an open answer share one link, so one row is left out.
        is_answer = links < 0
        rows = ~links[is_answer]
        links = links - (links > 0)
        links[is_answer] = ~np.arange(len(rows))
        return PackedTree(sizes, pans, links, np.sort(self.cases.fakes[rows]), signs[rows])


def _trimmed(pans: tuple[int, int], suspects: int) -> _Pans:
    """The same weighing with as few genuine balls as keep the pans even."""
    left, right = pans
    size = max((left & suspects).bit_count(), (right & suspects).bit_count())
    return _filled(left, suspects, size), _filled(right, suspects, size)


def _filled(pan: int, suspects: int, size: int) -> list[int]:
    """The suspects of a pan, and then its genuine balls, up to `size` balls."""
    balls: list[int] = []
    for bits in pan & suspects, pan & ~suspects:
        while bits and len(balls) < size:
            balls.append(ball := bits.bit_length() - 1)
            bits ^= 1 << ball
    return sorted(balls)


def fallback_plan(knowledge: CaseSet, control: Control) -> FallbackPlan:
    """A plan for a position that is not solved and can be."""
    balls = knowledge.balls_by_place()
    table = case_table(knowledge.shape)
    groups = _Groups(knowledge.shape, table)
    pans: list[tuple[int, int]] = []
    for left, right in _weighings(knowledge.shape, groups):
        control.tick(1)
        groups.weigh(left, right, len(pans))
        pans.append((sum(1 << balls[place] for place in left), sum(1 << balls[place] for place in right)))
    links, open_case = groups.finish()
    named = CaseTable(np.array(balls[: knowledge.shape.suspects], np.int16)[table.fakes], table.signs)
    return FallbackPlan(int(groups.depth.max()), named, pans, groups.step_of_fork, links, open_case)


def _weighings(shape: Shape, groups: "_Groups") -> Iterator[_Pans]:
    """The sequence of weighings, as places. It ends when every case has a branch of its own."""
    places = list(range(shape.suspects + min(shape.spare, 1)))
    size = max(1, min(shape.pan, len(places) // 3))
    random = Random(0)
    for turn in count():
        if not groups.drop_settled():
            return
        forks = groups.forks
        for first in range(0, len(places) - 2 * size + 1, 2 * size):
            yield places[first : first + size], places[first + size : first + 2 * size]
        # One ball against one can tell any two cases apart, so shrinking the pans is sure to finish.
        if groups.forks == forks:
            size = max(1, size - 1)
        if turn == 0:
            # Where every weighing balanced, each fake on a right pan had one on the left: try those first.
            places.sort(key=lambda place: place // size % 2)
        else:
            random.shuffle(places)


class _Groups:
    """The cases, grouped by the branch that they have reached. A group keeps its number while it balances."""

    def __init__(self, shape: Shape, table: CaseTable) -> None:
        self._shape = shape
        self._table = table
        self._columns = np.ascontiguousarray(table.fakes.T)
        self._unsettled = np.arange(shape.cases, dtype=np.int32)
        self._rows_by_place: list[_Indexes] = []
        self._group = np.zeros(shape.cases, np.int32)
        self._size, self._slot, self._scratch, self.depth = np.zeros((4, 2 * shape.cases + 1), np.int32)
        self._size[0] = shape.cases
        self._links = np.zeros(3 * shape.cases + 3, np.int32)
        self.step_of_fork = np.zeros(shape.cases + 1, np.int32)
        self.forks = 0

    def drop_settled(self) -> int:
        """Stop following the cases that are alone in their groups, and count the others."""
        self._unsettled = self._unsettled[self._is_open(self._group[self._unsettled])]
        return len(self._unsettled)

    def weigh(self, left: list[int], right: list[int], step: int) -> None:
        rows, tips_right = self._tipping(left, right)
        groups = self._group[rows]
        member = self._one_of_each(groups)
        counts = np.bincount(2 * member + tips_right, minlength=2 * len(rows)).reshape(-1, 2)
        heads = np.flatnonzero(member == np.arange(len(rows)))
        heads = heads[self._is_open(groups[heads]) & (counts[heads].max(axis=1) < self._size[groups[heads]])]
        forks = np.zeros(len(rows), np.int32)
        forks[heads] = self._fork(groups[heads], counts[heads], step)
        forks = forks[member]
        self._group[rows] = np.where(forks, 2 * forks - 1 + tips_right, groups)

    def finish(self) -> tuple[_Indexes, int | None]:
        self._links[self._slot[self._group]] = ~np.arange(self._shape.cases)
        open_case = int(self._links[self._slot[0]]) if self._shape.paired and self._size[0] else None
        return self._links[: 3 * self.forks + 3].reshape(-1, 3), open_case

    def _fork(self, groups: _Indexes, counts: NDArray[np.intp], step: int) -> _Indexes:
        """Fork `f` hands the cases that tip the balance to the new groups `2f - 1` and `2f`."""
        forks = np.arange(self.forks + 1, self.forks + 1 + len(groups), dtype=np.int32)
        self.forks += len(groups)
        self.step_of_fork[forks] = step
        self._links[self._slot[groups]] = forks
        self._slot[groups] = 3 * forks + 1
        self._size[groups] -= counts.sum(axis=1)
        self.depth[groups] += 1
        for side in 0, 1:
            new = 2 * forks - 1 + side
            self._slot[new] = 3 * forks + 2 * side
            self._size[new] = counts[:, side]
            self.depth[new] = self.depth[groups]
        return forks

    def _is_open(self, groups: _Indexes) -> NDArray[np.bool_]:
        # Group 0 has never tipped the balance, so its last answer may keep both directions.
        is_open: NDArray[np.bool_] = self._size[groups] > 1 + (self._shape.paired & (groups == 0))
        return is_open

    def _tipping(self, left: list[int], right: list[int]) -> tuple[_Indexes, NDArray[np.bool_]]:
        """The cases that tip the balance, and whether to the right."""
        side = np.zeros(self._shape.suspects + 1, np.int8)
        side[left], side[right] = 1, -1
        rows = self._rows_near(left + right)
        tilt = self._table.signs[rows] * sum(side.take(column.take(rows)) for column in self._columns)
        return rows[tilt != 0], tilt[tilt != 0] < 0

    def _rows_near(self, places: list[int]) -> _Indexes:
        """At least the unsettled cases with a fake at one of these places, each once."""
        if 2 * len(places) * self._table.fakes.size >= len(self._unsettled) * self._shape.suspects:
            return self._unsettled
        if not self._rows_by_place:
            entries = self._table.fakes.ravel()
            rows = (entries.argsort(kind="stable") // self._shape.fake_count).astype(np.int32)
            self._rows_by_place = np.split(rows, np.bincount(entries).cumsum())
        rows = np.concatenate([self._rows_by_place[place] for place in places])
        return rows.compress(self._one_of_each(rows) == np.arange(len(rows)))

    def _one_of_each(self, values: _Indexes) -> _Indexes:
        """For each value, the index of one chosen occurrence of it: grouping without a sort."""
        self._scratch[values] = np.arange(len(values))
        chosen: _Indexes = self._scratch[values]
        return chosen
