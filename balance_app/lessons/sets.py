"""A set of puzzles, which is the course of challenges or a teacher's homework."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from enum import StrEnum, auto
from operator import attrgetter

from balance_app.balls import Method, Puzzle
from balance_app.balls.model.groups import NamedGroup
from balance_app.balls.solvers.engines import engine_for
from balance_app.errors import UnsupportedError, refuse_negative_weighings
from balance_app.play.balls.moves import Source, Start
from balance_app.play.salt.game import NewSalt
from balance_app.play.task import Help, Task
from balance_app.salt import SaltPuzzle
from balance_app.salt.formats.document import PuzzleRecord
from balance_app.salt.model.puzzle import check_weighings
from balance_app.text.balls.statement import puzzle_statement, puzzle_title
from balance_app.text.nouns import Noun
from balance_app.text.salt.weighings import puzzle_text


class Level(StrEnum):
    """How hard a puzzle is."""

    EASY = auto()
    MEDIUM = auto()
    HARD = auto()


@dataclass(frozen=True)
class Item:
    """With no `weighings`, the fewest are allowed. An item that `asks_fewest` does not say how many."""

    puzzle: Puzzle | SaltPuzzle
    id: str = ""
    chapter: str = ""
    title: str = ""
    text: str = ""
    closing: str = ""
    weighings: int | None = None
    asks_fewest: bool = False
    fixed: bool = False
    """Whether every weighing must be chosen before any is made."""
    noun: Noun = Noun.BALLS
    groups: tuple[NamedGroup, ...] = ()
    level: Level | None = None

    def __post_init__(self) -> None:
        if isinstance(self.puzzle, SaltPuzzle):
            check_weighings(self.weighings)
        refuse_negative_weighings(self.weighings)
        if self.fixed:
            if isinstance(self.puzzle, SaltPuzzle):
                raise UnsupportedError("Only a puzzle of balls can ask for a fixed plan.", field="fixed")
            engine_for(self.puzzle, Method.FIXED)

    @property
    def rules(self) -> Hashable:
        """All that work on it depends on. The rest is wording."""
        return self.puzzle, self.weighings, self.fixed

    @property
    def is_balls(self) -> bool:
        return isinstance(self.puzzle, Puzzle)

    @property
    def name(self) -> str:
        if isinstance(self.puzzle, SaltPuzzle):
            return self.title or puzzle_text(self.puzzle)
        return self.title or puzzle_title(self.puzzle, self.noun)

    @property
    def statement(self) -> str:
        if isinstance(self.puzzle, SaltPuzzle):
            return puzzle_text(self.puzzle)
        return puzzle_statement(self.puzzle, noun=self.noun, groups=self.groups)

    @property
    def tells_weighings(self) -> bool:
        return self.weighings is not None or (self.is_balls and not self.asks_fewest)

    def opening(self, task: Task | None) -> Start | NewSalt:
        """Balls are played against the adversary, so that luck wins nothing."""
        if isinstance(self.puzzle, SaltPuzzle):
            return NewSalt(PuzzleRecord.of(self.puzzle), self.weighings, task)
        return Start(self.puzzle, Source.ADVERSARY, task=task, weighings=self.weighings, groups=self.groups)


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
