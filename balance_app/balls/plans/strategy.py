"""A strategy says what to weigh next."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from balance_app.balls.model.case import Case
from balance_app.balls.model.knowledge import Knowledge
from balance_app.balls.model.tree import Fork, Path, Tree, fork_for
from balance_app.balls.model.weighing import Weighing
from balance_app.outcomes import Outcome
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
    """A strategy whose whole tree is so large that it is built, verified and written in arrays."""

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


@dataclass(frozen=True)
class FixedStrategy(Strategy):
    """The same weighings in the same order, whatever their outcomes."""

    weighings: tuple[Weighing, ...]

    def weighing(self, knowledge: Knowledge, path: Path) -> Weighing | None:
        return self.weighings[len(path)] if len(path) < len(self.weighings) else None

    def decoding_table(self, start: Knowledge, control: Control | None = None) -> dict[Path, Case]:
        """What each pattern of outcomes means, ball by ball. A missing pattern cannot occur."""
        control = control or Control()
        if not start.puzzle.is_plain:
            return dict(_leaves(super().unfold(start, control), ()))
        table: dict[Path, Case] = {}
        for case in start.cases():
            control.tick()
            pattern = tuple(weighing.outcome_for(case) for weighing in self.weighings)
            # Only a ball that is never weighed shares a pattern, with its own other direction.
            table[pattern] = Case(case.fakes) if pattern in table else case
        return table

    def unfold(self, start: Knowledge, control: Control) -> Tree:
        if not start.puzzle.is_plain:
            return super().unfold(start, control)
        pans = [(tuple(weighing.left), tuple(weighing.right)) for weighing in self.weighings]
        table = self.decoding_table(start, control)

        def grow(patterns: list[Path], level: int) -> Tree:
            if level == len(pans):
                return table[patterns[0]]
            control.tick()
            groups = ([pattern for pattern in patterns if pattern[level] is outcome] for outcome in Outcome)
            return Fork(*pans[level], *(grow(group, level + 1) if group else None for group in groups))

        return grow(list(table), 0)


def _leaves(tree: Tree, path: Path) -> Iterator[tuple[Path, Case]]:
    if isinstance(tree, Case):
        yield path, tree
    else:
        for outcome, below in tree.below.items():
            yield from _leaves(below, (*path, outcome))
