"""The nodes that the drawn tree shows, of a plan or of My tree. Each is made when first seen."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from balance_app.balls import BallSet, Knowledge, Node, Plan, Result, Weighing
from balance_app.balls.coach.survey import Completion, OwnBranch
from balance_app.balls.model.tree import Path
from balance_app.drawing import palette
from balance_app.drawing.balls.nodes import answer_entry, weighing_entry, with_cases
from balance_app.drawing.outline import Badge, Entry, Role
from balance_app.text import _
from balance_app.text.balls.cases import case_phrase
from balance_app.text.balls.own_tree import standing_phrase
from balance_app.text.balls.plans import ball_list, cases_left, outcome_name
from balance_app.text.common import abridged
from balance_app.text.nouns import Noun

_LONGEST_PAN = 60


@dataclass(frozen=True)
class NodeWording:
    """`labels` are the player's own names for the balls. Without `answers`, no case is named."""

    labels: Mapping[int, str]
    noun: Noun = Noun.BALLS
    answers: bool = True

    def label(self, ball: int) -> str:
        return self.labels.get(ball) or str(ball)

    def entry(self, knowledge: Knowledge, results: Sequence[Result], weighing: Weighing | None) -> Entry:
        if weighing:
            entry = weighing_entry(self._pan(weighing.left), self._pan(weighing.right))
        elif not knowledge.solved:
            entry = Entry(Role.OPEN, _("no weighing yet"))
        elif self.answers:
            entry = answer_entry(answer := knowledge.answer(), case_phrase(answer, self.label, self.noun))
        else:
            entry = Entry(Role.ANSWER, _("one answer left"))
        return with_cases(entry, knowledge, results, self.label, listing=self.answers)

    def _pan(self, balls: BallSet) -> str:
        named = any(ball in balls and label != str(ball) for ball, label in self.labels.items())
        listed = balls.part(0, _LONGEST_PAN) if named else balls
        return abridged(ball_list(listed, self.label if named else None), _LONGEST_PAN)


class TreeNode(ABC):
    def __init__(self, place: Node | OwnBranch, wording: NodeWording, parent: Self | None) -> None:
        self.place, self.wording, self.parent = place, wording, parent

    @property
    @abstractmethod
    def key(self) -> Hashable:
        """The same for the same node of a tree that has since grown."""

    @property
    @abstractmethod
    def results(self) -> tuple[Result, ...]:
        """The weighings that lead to it, from the start of the game."""

    @abstractmethod
    def _grow(self) -> Sequence[Self]: ...

    @cached_property
    def below(self) -> Sequence[Self]:
        return self._grow()

    @property
    def depth(self) -> int:
        return len(self.place.path)

    @property
    def way(self) -> list[Self]:
        """From the root down to it."""
        way = [self]
        while parent := way[-1].parent:
            way.append(parent)
        return way[::-1]

    @cached_property
    def entry(self) -> Entry:
        entry = self.wording.entry(self.place.knowledge, self.results, self.place.weighing)
        entry.branch = outcome_name(self.place.path[-1]) if self.place.path else ""
        return self._adorned(entry)

    def _adorned(self, entry: Entry) -> Entry:
        return entry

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


class PlanNode(TreeNode):
    place: Node

    def __init__(self, plan: Plan, node: Node, wording: NodeWording, parent: Self | None = None) -> None:
        super().__init__(node, wording, parent)
        self.plan = plan

    @property
    def key(self) -> Hashable:
        return self.place.path

    @property
    def results(self) -> tuple[Result, ...]:
        weighings = [node.place.weighing for node in self.way[:-1] if node.place.weighing]
        return *self.plan.given, *map(Result, weighings, self.place.path)

    def _grow(self) -> Sequence[Self]:
        return [type(self)(self.plan, node, self.wording, self) for node in self.place.children()]

    def at(self, path: Path) -> Self:
        node = self
        for outcome in path:
            node = next(each for each in node.below if each.place.path[-1] == outcome)
        return node


class OwnNode(TreeNode):
    place: OwnBranch
    aside = False

    @classmethod
    def tried(cls, branch: OwnBranch, wording: NodeWording, parent: Self | None = None) -> list[Self]:
        """The weighing that counts at a position, and then those that were set aside."""
        nodes = [cls(each, wording, parent) for each in (branch, *branch.aside)]
        for node in nodes[1:]:
            node.aside = True
        return nodes

    @property
    def key(self) -> Hashable:
        return self.place.results, self.place.weighing

    @property
    def results(self) -> tuple[Result, ...]:
        return self.place.results

    def _grow(self) -> Sequence[Self]:
        return [node for branch in self.place.below for node in self.tried(branch, self.wording, self)]

    def _adorned(self, entry: Entry) -> Entry:
        completion = self.place.completion
        colour = (palette.GOOD, palette.MUTED, palette.DANGER)[completion]
        # On the paint of an answer, no other ink would read in both themes.
        entry.badge = Badge(standing_phrase(self.place), palette.ON_PAINT if entry.tint else colour)
        if completion is Completion.OPEN and self.place.open_cases == self.place.knowledge.case_count:
            entry.notes = ()  # The badge has the same number.
        if self.aside:
            entry.aside, entry.notes = True, (*entry.notes, _("set aside"))
        return entry
