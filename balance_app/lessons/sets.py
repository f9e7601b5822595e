"""A set of puzzles, which is the course of challenges or a teacher's homework."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from enum import StrEnum, auto
from operator import attrgetter
from typing import Any

from balance_app.errors import UnsupportedError, refuse_negative_weighings
from balance_app.play.kind import AnyKind, Terms
from balance_app.play.kinds import kind_of_puzzle
from balance_app.play.measure import Measure
from balance_app.play.task import Help, Task


class Level(StrEnum):
    """How hard a puzzle is."""

    EASY = auto()
    MEDIUM = auto()
    HARD = auto()


@dataclass(frozen=True)
class Item(Terms[Any]):
    """One puzzle of a set, with the words that go with it."""

    id: str = ""
    chapter: str = ""
    title: str = ""
    text: str = ""
    closing: str = ""
    level: Level | None = None

    def __post_init__(self) -> None:
        refuse_negative_weighings(self.weighings)
        self.kind.check(self)
        if self.fixed and not self.kind.has_outcomes:
            raise UnsupportedError("Only a puzzle of balls can ask for a fixed plan.", field="fixed")

    @property
    def kind(self) -> AnyKind:
        return kind_of_puzzle(self.puzzle)

    @property
    def rules(self) -> Hashable:
        """All that work on it depends on. The rest is wording."""
        return self.puzzle, self.weighings, self.fixed

    @property
    def name(self) -> str:
        return self.title or self.kind.title(self)

    @property
    def statement(self) -> str:
        return self.kind.statement(self)

    @property
    def measure(self) -> Measure:
        return self.kind.measure(self)

    @property
    def tells_weighings(self) -> bool:
        return self.weighings is not None or (self.kind.has_outcomes and not self.asks_fewest)

    def opening(self, task: Task | None) -> Any:
        return self.kind.opening(self, task)


@dataclass(frozen=True)
class PuzzleSet:
    title: str = ""
    items: tuple[Item, ...] = ()
    withheld: tuple[Help, ...] = ()

    def item(self, item_id: str) -> Item | None:
        return next((item for item in self.items if item.id == item_id), None)

    @property
    def rules(self) -> Hashable:
        """The same for two sets that differ only in wording, order or the help allowed."""
        return frozenset(Counter(item.rules for item in self.items).items())

    def matches_for(self, other: "PuzzleSet") -> dict[str, Item]:
        """By the id of each puzzle of `other`, the one here with the same rules. None is used twice."""
        matches: dict[str, Item] = {}
        # A set can have the same rules twice, so what else agrees decides between them.
        for also in ("title", "id"), ("title",), ("id",), ():
            key, taken = attrgetter("rules", *also), {item.id for item in matches.values()}
            free: dict[Hashable, list[Item]] = {}
            for item in self.items:
                free.setdefault(key(item), []).extend([item] * (item.id not in taken))
            for item in other.items:
                if item.id not in matches and free.get(key(item)):
                    matches[item.id] = free[key(item)].pop(0)
        return matches

    def task(self, item: Item, workbook: str) -> Task:
        return Task(workbook, item.id, self.withheld, item.noun, item.tells_weighings, item.fixed)
