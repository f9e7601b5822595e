"""A strategy says what to weigh next."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING

from balance_app.balls.model.case import Case
from balance_app.balls.model.knowledge import Knowledge
from balance_app.balls.model.tree import Path, Tree, fork_for
from balance_app.balls.model.weighing import Weighing
from balance_app.search import Control

if TYPE_CHECKING:
    from balance_app.balls.model.packed_tree import PackedTree


class Strategy(ABC):
    @abstractmethod
    def weighing(self, knowledge: Knowledge, path: Path) -> Weighing | None:
        """What to weigh at the end of `path`, where `knowledge` is known; `None` at the end of the plan.

        It is quick: any search was done when the strategy was made.
        """

    def unfold(self, start: Knowledge, control: Control) -> Tree:
        """The whole plan at once."""

        def grow(knowledge: Knowledge, path: Path) -> Tree:
            control.tick()
            if not (weighing := self.weighing(knowledge, path)):
                return knowledge.answer()
            below = {}
            for outcome, after in knowledge.branches(weighing).items():
                below[outcome] = grow(after, (*path, outcome))
            return fork_for(weighing, below)

        return grow(start, ())


class PackedStrategy(Strategy):
    """One whose whole plan is best built, verified and written in arrays."""

    @abstractmethod
    def pack(self, control: Control) -> "PackedTree": ...

    def unfold(self, start: Knowledge, control: Control) -> Tree:
        return self.pack(control).unpacked(control)


@dataclass(frozen=True, eq=False)
class TreeStrategy(Strategy):
    """Follows a tree that is already whole."""

    tree: Tree

    def weighing(self, knowledge: Knowledge, path: Path) -> Weighing | None:
        node: Tree | None = self.tree
        for outcome in path:
            node = None if node is None or isinstance(node, Case) else node.below.get(outcome)
        return None if node is None or isinstance(node, Case) else Weighing(node.left, node.right)

    def unfold(self, start: Knowledge, control: Control) -> Tree:
        return self.tree
