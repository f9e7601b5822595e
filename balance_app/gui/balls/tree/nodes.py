"""The nodes that the drawn tree shows, of a plan or of My tree. Each is made when first seen."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from balance_app.balls import BallSet, Knowledge, Node, Plan, Result, Weighing
from balance_app.balls.coach.survey import Completion, Limb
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
class Telling:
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


class Twig(ABC):
    def __init__(self, place: Node | Limb, telling: Telling, parent: Self | None) -> None:
        self.place, self.telling, self.parent = place, telling, parent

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
        entry = self.telling.entry(self.place.knowledge, self.results, self.place.weighing)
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


class PlanTwig(Twig):
    place: Node

    def __init__(self, plan: Plan, node: Node, telling: Telling, parent: Self | None = None) -> None:
        super().__init__(node, telling, parent)
        self.plan = plan

    @property
    def key(self) -> Hashable:
        return self.place.path

    @property
    def results(self) -> tuple[Result, ...]:
        weighings = [twig.place.weighing for twig in self.way[:-1] if twig.place.weighing]
        return *self.plan.given, *map(Result, weighings, self.place.path)

    def _grow(self) -> Sequence[Self]:
        return [type(self)(self.plan, node, self.telling, self) for node in self.place.children()]

    def at(self, path: Path) -> Self:
        twig = self
        for outcome in path:
            twig = next(each for each in twig.below if each.place.path[-1] == outcome)
        return twig


class OwnTwig(Twig):
    place: Limb
    aside = False

    @classmethod
    def tried(cls, limb: Limb, telling: Telling, parent: Self | None = None) -> list[Self]:
        """The weighing that counts at a position, and then those that were set aside."""
        twigs = [cls(each, telling, parent) for each in (limb, *limb.aside)]
        for twig in twigs[1:]:
            twig.aside = True
        return twigs

    @property
    def key(self) -> Hashable:
        return self.place.results, self.place.weighing

    @property
    def results(self) -> tuple[Result, ...]:
        return self.place.results

    def _grow(self) -> Sequence[Self]:
        return [twig for limb in self.place.below for twig in self.tried(limb, self.telling, self)]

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
