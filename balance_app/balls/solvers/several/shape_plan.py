"""Plans for shapes, which equal shapes share, and turning them into a plan for real balls.

A plan for a shape names *places*, not balls: the suspects kind by kind from 0, and then the spare balls.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, chain

import msgspec
import numpy as np
from numpy.typing import NDArray

from balance_app.balls.model.case import Case
from balance_app.balls.model.kinds import KindLoad
from balance_app.balls.model.knowledge import Knowledge
from balance_app.balls.model.packed_tree import PackedTree
from balance_app.balls.model.tree import Path
from balance_app.balls.model.weighing import Weighing
from balance_app.balls.plans.strategy import PackedStrategy
from balance_app.balls.solvers.several.shape import DIRECTIONS, SIGNS, Branch, Shape
from balance_app.search import Control


class ShapeFork(msgspec.Struct, gc=False):
    """A weighing of places, the plan for each outcome that can occur, and the weighings that it all takes."""

    left: Sequence[int]
    right: Sequence[int]
    branches: "Sequence[ShapePlan | None]"
    depth: int


class SharedPlan(msgspec.Struct, gc=False):
    """A use of the plan for another shape, whose place `i` is our `places[i]`."""

    places: Sequence[int]
    plan: "ShapePlan"


ShapePlan = ShapeFork | SharedPlan | Case


def _depth_of(plan: ShapePlan | None) -> int:
    if isinstance(plan, SharedPlan):
        return _depth_of(plan.plan)
    return plan.depth if isinstance(plan, ShapeFork) else 0


def answer_of(solved: Shape) -> Case:
    """The answer, as places, in a shape that has only one."""
    return Case(tuple(range(solved.suspects)), None if solved.paired else DIRECTIONS[solved.terms[0][0]])


def pans_of(shape: Shape, load: KindLoad) -> tuple[list[int], list[int]]:
    """The places that a load puts on the pans: the first of each kind, so that they form runs."""
    parts = _parts(shape, load)
    left, right = list(chain(*parts[::3])), list(chain(*parts[1::3]))
    spare = range(shape.suspects, shape.suspects + abs(len(left) - len(right)))
    min(left, right, key=len).extend(spare)
    return left, right


def fork_of(
    shape: Shape, load: KindLoad, branches: list[Branch | None], plan_for: Callable[[Shape], ShapePlan]
) -> ShapeFork:
    """Weigh `load`, then follow the plan for the shape that is left."""
    parts = _parts(shape, load)
    shared = [
        branch and SharedPlan(_places(shape, parts, branch), plan_for(branch.shape)) for branch in branches
    ]
    return ShapeFork(*pans_of(shape, load), shared, 1 + max(map(_depth_of, shared)))


def _parts(shape: Shape, load: KindLoad) -> list[range]:
    ends = list(accumulate(shape.part_sizes(load)))
    return list(map(range, [0, *ends], ends))


def _places(shape: Shape, parts: list[range], branch: Branch) -> list[int]:
    """Our place for each place of the branch's shape."""
    suspects = [place for kind in branch.parts for part in kind for place in parts[part]]
    genuine = sorted(set(range(shape.suspects + shape.spare)).difference(suspects))
    return suspects + genuine[: branch.shape.spare]


@dataclass(frozen=True, eq=False)
class PlacedPlan(PackedStrategy):
    """A plan for a shape, with the ball at each place. Each weighing has its lowest ball on the left."""

    plan: ShapeFork
    balls: Sequence[int]
    fake_count: int

    def weighing(self, knowledge: Knowledge, path: Path) -> Weighing | None:
        plan: ShapePlan | None = self.plan
        balls = self.balls
        for outcome in path:
            plan = _turned(plan, balls)[2][outcome] if isinstance(plan, ShapeFork) else None
            if isinstance(plan, SharedPlan):
                balls = list(map(balls.__getitem__, plan.places))
                plan = plan.plan
        return Weighing(*_turned(plan, balls)[:2]) if isinstance(plan, ShapeFork) else None

    def pack(self, control: Control) -> PackedTree:
        return _all_turned(_Packer(self.fake_count, control).tree(self.plan, self.balls))


def _turned(fork: ShapeFork, balls: Sequence[int]) -> tuple[list[int], list[int], Sequence[ShapePlan | None]]:
    """The fork's pans as balls, and its branches, mirrored if that brings the lowest ball to the left."""
    left, right = sorted(map(balls.__getitem__, fork.left)), sorted(map(balls.__getitem__, fork.right))
    return (left, right, fork.branches) if left < right else (right, left, fork.branches[::-1])


def _all_turned(tree: PackedTree) -> PackedTree:
    """The same for every fork of a packed tree."""
    left, right = tree.pans[:, tree.starts]
    turns = left > right
    pans = np.where(np.repeat(turns, tree.sizes), tree.pans[::-1], tree.pans)
    return tree._replace(pans=pans, links=np.where(turns[:, None], tree.links[:, ::-1], tree.links))


class _Template:
    """A plan as far as its shared plans, laid out like a `PackedTree` in lists, with places for balls."""

    def __init__(self, plan: ShapeFork, control: Control) -> None:
        self.sizes: list[int] = []
        self.pans: tuple[list[int], list[int]] = [], []
        self.links: list[int] = []
        self.fakes: list[Sequence[int]] = []
        self.signs: list[int] = []
        self.shared: list[tuple[int, Sequence[int], ShapeFork]] = []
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
            case SharedPlan(places, Case() as answer):
                return self._link(Case(tuple(places[fake] for fake in answer.fakes), answer.direction), forks)
            case SharedPlan(places, ShapeFork() as plan):
                self.shared.append((len(self.links), places, plan))
        return 0


@dataclass
class _Uses:
    """For each use of one plan: the ball at each place, and the link that is to lead to it."""

    plan: ShapeFork
    balls: list[NDArray[np.int16]] = field(default_factory=list)
    slots: list[NDArray[np.intp]] = field(default_factory=list)


class _Packer:
    """Builds a packed tree. Each shared plan is laid out once, and then copied for all its uses together."""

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
        template, copies = _Template(plan, self._control), len(balls)
        forks = self._forks + len(template.sizes) * np.arange(copies)
        answers = self._answers + len(template.signs) * np.arange(copies)
        self._forks += copies * len(template.sizes)
        self._answers += copies * len(template.signs)
        for slot, places, shared in template.shared:
            uses = self._waiting[shared.depth].setdefault(id(shared), _Uses(shared))
            uses.balls.append(balls.take(places, axis=1))
            uses.slots.append(3 * forks + slot)
        links = np.array(template.links)
        links = links + np.outer(forks, links > 0) - np.outer(answers, links < 0)
        # With its fork's number in the high bits, one sort puts every ball in order within its pan.
        high_bits = np.repeat(np.arange(len(template.sizes)) << 16, template.sizes)
        pans = np.sort([balls.take(pan, axis=1) + high_bits for pan in template.pans]).astype(np.int16)
        fakes = np.sort(balls[:, np.array(template.fakes, np.intp).reshape(-1, self._fake_count)])
        self._parts.append(
            PackedTree(
                np.tile(np.array(template.sizes, np.int16), copies),
                pans.reshape(2, -1),
                links.astype(np.int32).reshape(-1, 3),
                fakes.reshape(-1, self._fake_count),
                np.tile(np.array(template.signs, np.int8), copies),
            )
        )
        return forks
