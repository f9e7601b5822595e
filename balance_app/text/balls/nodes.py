"""A node of a plan in words: the same in the window's trees, in an export, and for a plan as it was read."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from balance_app.balls import BallSet, Weighing
from balance_app.balls.model.tree import MAX_TREE_DEPTH
from balance_app.balls.plans.nodes import PlanNode
from balance_app.text.balls.cases import answer_phrase, ball_list
from balance_app.text.balls.plans import against
from balance_app.text.common import abridged
from balance_app.text.instruments import outcome_name
from balance_app.text.language import _
from balance_app.text.wording import Wording, wording

_LONGEST_BRIEF_PAN = 60


class NodeWords(NamedTuple):
    branch: str
    """The outcome that leads to the node. Empty at the root."""
    text: str
    """Its weighing, its answer, or that it has neither."""
    pans: tuple[str, str] | None = None
    """The balls on each pan, if it has a weighing."""


@dataclass(frozen=True)
class NodeWording:
    """How to word the nodes of one tree."""

    brief: bool = False
    """Whether to leave out the middle of a long list of balls."""
    names_cases: bool = True
    """False while the player is to make the deductions: no case or answer is then given away."""
    made_in: Wording = field(default_factory=wording)
    """For a tree that words its nodes later, as they are opened."""

    def words(self, node: PlanNode) -> NodeWords:
        branch = "" if node.outcome is None else outcome_name(node.outcome)
        if node.weighing is not None:
            pans = self.pans(node.weighing)
            return NodeWords(branch, against(*pans), pans)
        if (answer := node.answer) is None:
            return NodeWords(branch, _("no weighing yet"))
        if not self.names_cases:
            return NodeWords(branch, _("one answer left"))
        return NodeWords(branch, answer_phrase(answer, lambda: node.results))

    def pans(self, weighing: Weighing) -> tuple[str, str]:
        return self._cached_pan(weighing.left), self._cached_pan(weighing.right)

    @cached_property
    def _cached_pan(self) -> Callable[[BallSet], str]:
        """A fixed plan has the same long lists of balls throughout each level."""
        return lru_cache(2 * MAX_TREE_DEPTH)(self._pan)

    def _pan(self, balls: BallSet) -> str:
        if not self.brief:
            return ball_list(balls)
        most = _LONGEST_BRIEF_PAN
        if labels := wording().labels:
            # Only the ends can be shown, and a pan may hold very many balls.
            ends = balls.part(0, most) | balls.part(max(0, len(balls) - most), most)
            if any(ball in labels for ball in ends):
                return abridged(ball_list(ends), most)
        return abridged(str(balls), most)
