"""The result of solving a puzzle: a lazy decision tree, with what has been proved about it."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING

from balance_app.balls.model.information import counting_bound
from balance_app.balls.model.knowledge import Knowledge
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.tree import MAX_TREE_DEPTH, Path, Tree
from balance_app.balls.model.weighing import Result, Weighing
from balance_app.balls.plans.finding import Finding
from balance_app.balls.plans.proof import Proof, TooManyAnswers
from balance_app.balls.plans.strategy import FixedStrategy, PackedStrategy, Strategy
from balance_app.balls.verify.plans import verify_tree
from balance_app.errors import LimitError
from balance_app.outcomes import Shown
from balance_app.search import Control, Status

if TYPE_CHECKING:
    from balance_app.balls.model.packed_tree import PackedTree

MAX_TREE_BALLS = 200_000
MAX_TREE_FORKS = 500_000


class Method(StrEnum):
    OPTIMAL = "optimal"
    EXHAUSTIVE = "exhaustive"
    DIRECT = "direct"
    FIXED = "fixed"


@dataclass(frozen=True, eq=False)
class Node:
    """A position in a plan. Its children are worked out when asked for."""

    strategy: Strategy
    knowledge: Knowledge
    path: Path = ()

    @cached_property
    def weighing(self) -> Weighing | None:
        """`None` at the end of the plan, where `knowledge.answer()` names the fake."""
        return self.strategy.weighing(self.knowledge, self.path)

    def child(self, outcome: Shown) -> "Node | None":
        """`None` if the outcome cannot occur."""
        if self.weighing is None:
            return None
        knowledge = self.knowledge.after(self.weighing, outcome)
        return Node(self.strategy, knowledge, (*self.path, outcome)) if knowledge.case_count else None

    def children(self) -> Iterator["Node"]:
        return filter(None, map(self.child, self.knowledge.outcomes(self.weighing) if self.weighing else ()))


@dataclass(frozen=True, eq=False)
class Plan:
    """`start` is what is known after the `given` results. A plan read from a file has no `method`."""

    start: Knowledge
    given: tuple[Result, ...]
    method: Method | None
    finding: Finding
    most_weighings: int | None = None
    examined: int = 0

    @property
    def puzzle(self) -> Puzzle:
        return self.start.puzzle

    @property
    def status(self) -> Status:
        if self.lower_bound is None or not self._within_limit(self.lower_bound):
            return Status.IMPOSSIBLE
        found = self.finding.weighings
        return Status.SOLVED if found is not None and self._within_limit(found) else Status.STOPPED

    def _within_limit(self, weighings: int) -> bool:
        return self.most_weighings is None or weighings <= self.most_weighings

    @property
    def weighings(self) -> int | None:
        """The worst case, if solved."""
        return self.finding.weighings if self.status is Status.SOLVED else None

    @property
    def lower_bound(self) -> int | None:
        """The weighings proved necessary; `None` if no number is enough."""
        return self.finding.bound.weighings

    @property
    def optimal(self) -> bool:
        return self.status is Status.SOLVED and self.weighings == self.lower_bound

    @property
    def proof(self) -> Proof | None:
        """Why fewer than `lower_bound` weighings fail or, if that is simpler, why `most_weighings` do."""
        limit, answers = self.most_weighings, self.start.answer_count
        if (
            self.lower_bound
            and limit is not None
            and limit < counting_bound(answers)
            and not self.puzzle.digital
        ):
            return TooManyAnswers(answers, limit)
        return self.finding.bound.proof

    @property
    def fixed(self) -> FixedStrategy | None:
        strategy = self.finding.strategy
        return strategy if isinstance(strategy, FixedStrategy) and self.status is Status.SOLVED else None

    @cached_property
    def root(self) -> Node:
        if self.status is not Status.SOLVED or self.finding.strategy is None:
            raise ValueError(f"The search ended as {self.status}, so there is no tree.")
        return Node(self.finding.strategy, self.start)

    def check_tree_size(self) -> None:
        """Raise `LimitError` if the whole tree is too large to build."""
        if self.puzzle.balls > MAX_TREE_BALLS or (self.weighings or 0) > MAX_TREE_DEPTH:
            raise LimitError(
                "A whole tree is limited to {balls:,} balls and {depth} weighings. "
                "Ask for a summary (--summary), or step through the plan with “guide” or in the window.",
                balls=MAX_TREE_BALLS,
                depth=MAX_TREE_DEPTH,
            )
        if (self.finding.forks or 0) > MAX_TREE_FORKS:
            raise LimitError(
                "A whole tree is limited to {limit:,} weighings in all its branches. "
                "Ask for a summary (--summary), or step through the plan with “guide” or in the window.",
                limit=MAX_TREE_FORKS,
            )

    def tree(self, control: Control | None = None) -> Tree:
        """The whole tree, after the verifier has replayed every case through it."""
        control = control or Control()
        if packed := self.packed_tree(control):
            return packed.unpacked(control)
        tree = self.root.strategy.unfold(self.start, control)
        self._raise_if_rejected(verify_tree(self.puzzle, tree, self.given, self.weighings, control).fault)
        return tree

    def packed_tree(self, control: Control) -> "PackedTree | None":
        """The whole verified tree in arrays, if the strategy has that form."""
        self.check_tree_size()
        if not isinstance(self.root.strategy, PackedStrategy):
            return None
        from balance_app.balls.verify.packed import packed_fault  # It loads NumPy.

        tree = self.root.strategy.pack(control)
        self._raise_if_rejected(packed_fault(self.puzzle, tree, self.given, self.weighings, control))
        return tree

    def _raise_if_rejected(self, fault: object) -> None:
        if fault:
            raise AssertionError(f"The verifier rejected the plan for {self.puzzle}: {fault}")
