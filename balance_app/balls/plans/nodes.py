"""One interface to the nodes of any plan: the solver's, a typed one, the player's own tree, or a game.

What shows a plan, in the window, in a file or on the command line, reads it through `PlanNode`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Self

from balance_app.balls.model.case import Case
from balance_app.balls.model.knowledge import Knowledge
from balance_app.balls.model.tree import MAX_TREE_DEPTH, Tree
from balance_app.balls.model.weighing import Result, Weighing
from balance_app.balls.plans.plan import Node, Plan
from balance_app.outcomes import Shown

if TYPE_CHECKING:
    from balance_app.balls.coach.survey import OwnBranch

_MakeWeighing = Callable[[tuple[int, ...], tuple[int, ...]], Weighing]


class PlanNode(ABC):
    """A position in a plan, and the weighing that is made there."""

    def __init__(self, outcome: Shown | None, weighing: Weighing | None) -> None:
        self.outcome = outcome
        """That of the weighing above, which leads here. `None` at the root."""
        self.weighing = weighing
        """`None` where the plan ends."""
        self.is_leaf = weighing is None

    @property
    def answer(self) -> Case | None:
        """`None` where there is a weighing, or where the plan ends with the answer still open."""
        return self.knowledge.answer() if self.is_leaf and self.knowledge.solved else None

    @property
    @abstractmethod
    def knowledge(self) -> Knowledge:
        """What is known on arriving here."""

    @property
    @abstractmethod
    def results(self) -> tuple[Result, ...]:
        """The weighings that lead here, with their outcomes, from the start of the puzzle."""

    @abstractmethod
    def children(self) -> Sequence[Self]:
        """In the order of their outcomes. Each call makes them anew, so a walk need not keep the tree."""


class StrategyNode(PlanNode):
    """Asks a strategy what to weigh, one node at a time, so the plan may be of any size, or unfinished."""

    def __init__(self, node: Node, results: tuple[Result, ...]) -> None:
        super().__init__(node.path[-1] if node.path else None, node.weighing)
        self._node, self._results = node, results

    @property
    def knowledge(self) -> Knowledge:
        return self._node.knowledge

    @property
    def results(self) -> tuple[Result, ...]:
        return self._results

    def children(self) -> Sequence[Self]:
        if self.weighing is None:
            return []
        return [
            type(self)(child, (*self._results, Result(self.weighing, child.path[-1])))
            for child in self._node.children()
        ]


class VerifiedNode(PlanNode):
    """A node of the whole `tree` that the verifier passed for `plan`.

    Its knowledge is worked out only if asked for, since a text can have a million nodes and needs none.
    """

    def __init__(
        self, plan: Plan, tree: Tree, parent: Self | None = None, outcome: Shown | None = None
    ) -> None:
        # A fixed plan has the same long lists of balls throughout each level, so the tree shares a cache.
        self._weighing_of: _MakeWeighing = (
            parent._weighing_of if parent else lru_cache(MAX_TREE_DEPTH)(Weighing)
        )
        weighing = None if isinstance(tree, Case) else self._weighing_of(tuple(tree.left), tuple(tree.right))
        super().__init__(outcome, weighing)
        self._plan, self._tree, self._parent = plan, tree, parent

    @property
    def answer(self) -> Case | None:
        return self._tree if isinstance(self._tree, Case) else None

    @cached_property
    def knowledge(self) -> Knowledge:
        return self._parent.knowledge.after(*self.results[-1]) if self._parent else self._plan.start

    @cached_property
    def results(self) -> tuple[Result, ...]:
        if self._parent is None or self.outcome is None:
            return self._plan.given
        assert self._parent.weighing is not None
        return *self._parent.results, Result(self._parent.weighing, self.outcome)

    def children(self) -> Sequence[Self]:
        below = {} if isinstance(self._tree, Case) else self._tree.below
        return [type(self)(self._plan, tree, self, outcome) for outcome, tree in below.items()]


class OwnNode(PlanNode):
    """A node of the player's own tree. A weighing that was tried and then replaced is `set_aside`."""

    def __init__(self, branch: "OwnBranch", *, set_aside: bool = False) -> None:
        super().__init__(branch.results[-1].outcome if branch.results else None, branch.weighing)
        self.branch, self.set_aside = branch, set_aside
        self.completion = branch.completion

    @classmethod
    def tried_at(cls, branch: "OwnBranch") -> list[Self]:
        """The weighing that counts at a position, and then those that were set aside there."""
        return [cls(branch), *(cls(other, set_aside=True) for other in branch.aside)]

    @property
    def knowledge(self) -> Knowledge:
        return self.branch.knowledge

    @property
    def results(self) -> tuple[Result, ...]:
        return self.branch.results

    def children(self) -> Sequence[Self]:
        return [node for branch in self.branch.below for node in self.tried_at(branch)]


class PlayedNode(PlanNode):
    """A game after `made` of its weighings, as a plan with one branch that ends in the player's `answer`.

    `known` is the knowledge before each of the `played` weighings, and after the last.
    """

    def __init__(
        self, played: tuple[Result, ...], known: Sequence[Knowledge], answer: Case | None, made: int = 0
    ) -> None:
        outcome = played[made - 1].outcome if made else None
        super().__init__(outcome, played[made].weighing if made < len(played) else None)
        self._played, self._known, self._answer, self._made = played, known, answer, made

    @property
    def answer(self) -> Case | None:
        return self._answer if self.is_leaf else None

    @property
    def knowledge(self) -> Knowledge:
        return self._known[self._made]

    @property
    def results(self) -> tuple[Result, ...]:
        return self._played[: self._made]

    def children(self) -> Sequence[Self]:
        return [] if self.is_leaf else [type(self)(self._played, self._known, self._answer, self._made + 1)]
