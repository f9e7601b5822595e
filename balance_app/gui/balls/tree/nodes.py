"""The nodes of the tree on screen. Each holds a `PlanNode`, with its card and the children seen so far."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Self

from balance_app.balls import Result
from balance_app.balls.coach.survey import Completion
from balance_app.balls.model.tree import Path
from balance_app.balls.plans.nodes import OwnNode, PlanNode
from balance_app.balls.plans.own_tree import OwnTree
from balance_app.drawing import palette
from balance_app.drawing.balls.nodes import node_entry, with_cases
from balance_app.drawing.outline import Badge, Entry
from balance_app.text import _
from balance_app.text.balls.nodes import NodeWording
from balance_app.text.balls.own_tree import standing_phrase
from balance_app.text.balls.plans import cases_left
from balance_app.text.wording import worded


class TreeNode:
    """`place` is the node of the plan that it shows."""

    def __init__(self, place: PlanNode, wording: NodeWording, parent: Self | None = None) -> None:
        self.place, self.wording, self.parent = place, wording, parent
        self.path: Path = (*parent.path, place.outcome) if parent and place.outcome is not None else ()
        """The outcomes that lead to it from the root."""

    @property
    def key(self) -> Hashable:
        """The same for the same node of a tree that has since grown."""
        return self.path

    @property
    def results(self) -> tuple[Result, ...]:
        """The weighings that lead to it, from the start of the game."""
        return self.place.results

    @cached_property
    def below(self) -> Sequence[Self]:
        return [type(self)(child, self.wording, self) for child in self.place.children()]

    @property
    def depth(self) -> int:
        return len(self.path)

    @property
    def way(self) -> list[Self]:
        """The nodes from the root down to it."""
        way = [self]
        while parent := way[-1].parent:
            way.append(parent)
        return way[::-1]

    def at(self, path: Path) -> Self:
        """The node that these outcomes lead to from here."""
        node = self
        for outcome in path:
            node = next(each for each in node.below if each.place.outcome == outcome)
        return node

    @cached_property
    def entry(self) -> Entry:
        """What its card shows."""
        with worded(self.wording.made_in):
            return with_cases(node_entry(self.place, self.wording), self.place, self.wording)

    @property
    def phrase(self) -> str:
        """All that its card says, for a screen reader."""
        entry = self.entry
        text = _("{text} (set aside)").format(text=entry.text) if entry.aside else entry.text
        if entry.branch:
            text = _("{outcome}: {text}").format(outcome=entry.branch, text=text)
        if entry.badge:
            return _("; ").join([text, entry.badge.text])
        cases = [cases_left(self.place.knowledge.case_count)] if self.place.weighing else []
        return _("; ").join([text, *cases])


class OwnTreeNode(TreeNode):
    """A node of My tree. Its card also says whether its branch is finished, open or too late."""

    place: OwnNode

    def __init__(
        self, place: PlanNode, wording: NodeWording, parent: Self | None = None, read: OwnTree = ()
    ) -> None:
        """`read` is the part of the tree that was read from a text."""
        super().__init__(place, wording, parent)
        self.read: OwnTree = parent.read if parent else read

    @property
    def key(self) -> Hashable:
        """Outcomes alone would not tell apart the weighings that were tried at one position."""
        return self.place.results, self.place.weighing

    @property
    def phrase(self) -> str:
        read = [_("read from the text")] if self.place.branch.is_in(self.read) else []
        return _("; ").join([super().phrase, *read])

    @cached_property
    def entry(self) -> Entry:
        entry, branch = super().entry, self.place.branch
        colour = (palette.GOOD, palette.MUTED, palette.DANGER)[self.place.completion]
        # On the paint of an answer, no other ink would read in both themes.
        entry.badge = Badge(standing_phrase(branch), palette.ON_PAINT if entry.tint else colour)
        if self.place.completion is Completion.OPEN and branch.open_cases == branch.knowledge.case_count:
            entry.notes = ()  # The badge has the same number.
        if branch.is_in(self.read):
            entry.notes = (*entry.notes, _("read from the text"))
        if self.place.set_aside:
            entry.aside, entry.notes = True, (*entry.notes, _("set aside"))
        return entry
