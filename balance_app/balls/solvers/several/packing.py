"""Turning shared plans for shapes into one packed tree of real balls."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from balance_app.balls.model.case import Case
from balance_app.balls.model.knowledge import Knowledge
from balance_app.balls.model.packed_tree import PackedTree
from balance_app.balls.model.tree import Path
from balance_app.balls.model.weighing import Weighing
from balance_app.balls.plans.strategy import PackedStrategy
from balance_app.balls.solvers.several.shape import SIGNS
from balance_app.balls.solvers.several.shape_plan import Borrowed, ShapeFork, ShapePlan
from balance_app.search import Control


@dataclass(frozen=True, eq=False)
class PlacedPlan(PackedStrategy):
    """A plan, and the ball at each of its places. Each weighing is turned to have its lowest ball left."""

    plan: ShapeFork
    balls: Sequence[int]
    fake_count: int

    def weighing(self, knowledge: Knowledge, path: Path) -> Weighing | None:
        plan: ShapePlan | None = self.plan
        balls = self.balls
        for outcome in path:
            plan = _turned(plan, balls)[2][outcome] if isinstance(plan, ShapeFork) else None
            if isinstance(plan, Borrowed):
                balls = list(map(balls.__getitem__, plan.places))
                plan = plan.plan
        return Weighing(*_turned(plan, balls)[:2]) if isinstance(plan, ShapeFork) else None

    def pack(self, control: Control) -> PackedTree:
        return _all_turned(_Packer(self.fake_count, control).tree(self.plan, self.balls))


def _turned(fork: ShapeFork, balls: Sequence[int]) -> tuple[list[int], list[int], Sequence[ShapePlan | None]]:
    left, right = sorted(map(balls.__getitem__, fork.left)), sorted(map(balls.__getitem__, fork.right))
    return (left, right, fork.branches) if left < right else (right, left, fork.branches[::-1])


def _all_turned(tree: PackedTree) -> PackedTree:
    left, right = tree.pans[:, tree.starts]
    turns = left > right
    pans = np.where(np.repeat(turns, tree.sizes), tree.pans[::-1], tree.pans)
    return tree._replace(pans=pans, links=np.where(turns[:, None], tree.links[:, ::-1], tree.links))


class _Pattern:
    """A plan as far as those that it borrows, in the lists of a `PackedTree` and with places for balls."""

    def __init__(self, plan: ShapeFork, control: Control) -> None:
        self.sizes: list[int] = []
        self.pans: tuple[list[int], list[int]] = [], []
        self.links: list[int] = []
        self.fakes: list[Sequence[int]] = []
        self.signs: list[int] = []
        self.borrowed: list[tuple[int, Sequence[int], ShapeFork]] = []
        """The index in `links` where each belongs, its places and its plan."""
        forks = [plan]
        for fork in forks:
            if fork.depth > 2:
                control.tick()
            self.sizes.append(len(fork.left))
            self.pans[0].extend(fork.left)
            self.pans[1].extend(fork.right)
            for branch in fork.branches:
                self.links.append(self._link(branch, forks))

    def _link(self, branch: ShapePlan | None, forks: list[ShapeFork]) -> int:
        match branch:
            case Case():
                self.fakes.append(branch.fakes)
                self.signs.append(SIGNS[branch.direction] if branch.direction else 0)
                return -len(self.fakes)
            case ShapeFork():
                forks.append(branch)
                return len(forks) - 1
            case Borrowed(places, Case() as answer):
                return self._link(Case(tuple(places[fake] for fake in answer.fakes), answer.direction), forks)
            case Borrowed(places, ShapeFork() as plan):
                self.borrowed.append((len(self.links), places, plan))
        return 0


@dataclass
class _Uses:
    """For each use of one plan: the ball at each place, and the link that is to lead to it."""

    plan: ShapeFork
    balls: list[NDArray[np.int16]] = field(default_factory=list)
    slots: list[NDArray[np.intp]] = field(default_factory=list)


class _Packer:
    def __init__(self, fake_count: int, control: Control) -> None:
        self._fake_count = fake_count
        self._control = control
        self._parts: list[PackedTree] = []
        self._forks = self._answers = 0
        self._waiting: dict[int, dict[int, _Uses]] = defaultdict(dict)
        """By depth, then by the identity of the plan."""

    def tree(self, plan: ShapeFork, balls: Sequence[int]) -> PackedTree:
        self._add(plan, np.array([balls], np.int16))
        joins = []
        # A plan is deeper than any that it borrows, so in this order all its uses are known.
        for depth in reversed(range(plan.depth)):
            for uses in self._waiting.pop(depth, {}).values():
                joins.append((np.concatenate(uses.slots), self._add(uses.plan, np.concatenate(uses.balls))))
        sizes, pans, links, fakes, signs = zip(*self._parts, strict=True)
        tree = PackedTree(np.hstack(sizes), np.hstack(pans), *map(np.concatenate, (links, fakes, signs)))
        for slots, forks in joins:
            tree.links.put(slots, forks)
        return tree

    def _add(self, plan: ShapeFork, balls: NDArray[np.int16]) -> NDArray[np.intp]:
        """Add a copy of the plan for each row of `balls`, and return the first fork of each."""
        pattern, copies = _Pattern(plan, self._control), len(balls)
        forks = self._forks + len(pattern.sizes) * np.arange(copies)
        answers = self._answers + len(pattern.signs) * np.arange(copies)
        self._forks += copies * len(pattern.sizes)
        self._answers += copies * len(pattern.signs)
        for slot, places, borrowed in pattern.borrowed:
            uses = self._waiting[borrowed.depth].setdefault(id(borrowed), _Uses(borrowed))
            uses.balls.append(balls.take(places, axis=1))
            uses.slots.append(3 * forks + slot)
        links = np.array(pattern.links)
        links = links + np.outer(forks, links > 0) - np.outer(answers, links < 0)
        # With its fork's number in the high bits, one sort puts every ball in order within its pan.
        high_bits = np.repeat(np.arange(len(pattern.sizes)) << 16, pattern.sizes)
        pans = np.sort([balls.take(pan, axis=1) + high_bits for pan in pattern.pans]).astype(np.int16)
        fakes = np.sort(balls[:, np.array(pattern.fakes, np.intp).reshape(-1, self._fake_count)])
        self._parts.append(
            PackedTree(
                np.tile(np.array(pattern.sizes, np.int16), copies),
                pans.reshape(2, -1),
                links.astype(np.int32).reshape(-1, 3),
                fakes.reshape(-1, self._fake_count),
                np.tile(np.array(pattern.signs, np.int8), copies),
            )
        )
        return forks
