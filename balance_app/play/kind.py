"""What a kind of game, such as Balls or Salt, tells the code that all games share.

Undo, saving, My games, challenges, homework and marks know a game only through its `GameKind`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from balance_app.export.exercise import WorksheetParts
from balance_app.export.sheet import SheetSubject
from balance_app.play.analysis import Analysis, SearchCache
from balance_app.play.history import History, M, S
from balance_app.play.marks import Aid, FirstWeighing, Objection, Refutation, Win
from balance_app.play.measure import Measure, in_weighings
from balance_app.play.task import Task
from balance_app.search import Control, Need
from balance_app.text.wording import Noun

P = TypeVar("P")


@dataclass(frozen=True)
class Terms(Generic[P]):
    """A puzzle, and the terms on which it is set."""

    puzzle: P
    _: KW_ONLY
    weighings: int | None = None
    """The most that are allowed, of whatever its game's `Measure` counts. With `None`, the fewest that do."""
    asks_fewest: bool = False
    """Whether the player must find out how many that is."""
    fixed: bool = False
    """Whether every weighing must be chosen before any is made."""
    noun: Noun = Noun.BALLS
    groups: tuple[Any, ...] = ()
    """Names for groups of the things that are weighed."""


class Summary(NamedTuple):
    """A game as My games lists it."""

    title: str
    statement: str
    progress: str


class TextValue(NamedTuple):
    """How a value that JSON has no type for is written in a move, and read again."""

    write: Callable[[Any], str]
    read: Callable[[object], object]


Opener = Callable[[Path, str, Control], object]
"""Reads a file, given its path and its text, into something that the game's tab can `open`."""

Verifier = Callable[[str, Control], tuple[bool, str]]
"""Says whether the solution in a file's text is right, and gives the verdict in words."""

Judge = Callable[[M, S, frozenset[Aid]], Iterable[Win]]
"""Hears of each move of one attempt, with the state after it and the aids so far, and says what it wins."""


class GameKind(ABC, Generic[P, M, S]):
    """`P` is its puzzle, `M` any of its moves, and `S` the state of one game."""

    name: ClassVar[str]
    """Its key in save files."""
    puzzle_type: ClassVar[type]
    move_type: ClassVar[Any]
    """The union of its moves."""
    toml_keys: ClassVar[tuple[str, ...]]
    """The keys that state its puzzle in a file of homework."""
    limit_key: ClassVar[str] = "weighings"
    """The key there that holds `Terms.weighings`."""
    worksheet_parts: ClassVar[WorksheetParts[Any, Any]]
    """What its puzzles put on a worksheet."""
    text_values: ClassVar[Mapping[type, TextValue]] = {}
    has_noun: ClassVar[bool] = False
    """Whether the things that are weighed can be called balls, coins or parts."""
    has_outcomes: ClassVar[bool] = False
    """Whether a weighing shows something that the player cannot foresee.

    Then going back is a slip, a plan for every outcome earns a mark, and pupils are told the fewest.
    """

    # Playing

    @abstractmethod
    def next_state(self, game: S | None, move: M) -> S:
        """The state after a move, or `InputError`. An opening is given no state."""

    @abstractmethod
    def first_opening(self) -> M:
        """Of the puzzle that a new user sees."""

    @abstractmethod
    def analysis(self, game: S, search_cache: SearchCache, method: str) -> Analysis[M, S]:
        """`method` is the way of solving that the user chose, for a game that has several."""

    @abstractmethod
    def weighings_made(self, game: S) -> int: ...

    @abstractmethod
    def summary(self, history: History[M, S]) -> Summary: ...

    def carried_over(
        self, opening: M, in_hand: History[M, S], kept: Iterable[tuple[datetime, History[M, S]]]
    ) -> M:
        """`opening`, with what it inherits from the game in hand or earlier ones, latest first."""
        return opening

    # Files

    def openers(self) -> Mapping[str, Opener]:
        """For each format of file that is this game's own."""
        return {}

    def verifiers(self) -> Mapping[str, Verifier]:
        """For each JSON format in which it exports solutions."""
        return {}

    @abstractmethod
    def read_table(self, table: dict[str, Any]) -> Terms[P]:
        """The puzzle that these `toml_keys` state."""

    @abstractmethod
    def table_lines(self, terms: Terms[P]) -> list[str]:
        """The TOML that `read_table` reads back."""

    def set_version(self, terms: Terms[P]) -> int:
        """The first version of `balance-set` that has every key of its `table_lines`."""
        return 1

    # Challenges and homework

    def check(self, terms: Terms[P]) -> None:
        """Raise `InputError` if the puzzle cannot be set on these terms."""

    @abstractmethod
    def statement(self, terms: Terms[P]) -> str: ...

    def title(self, terms: Terms[P]) -> str:
        return self.statement(terms)

    def measure(self, terms: Terms[P]) -> Measure:
        return in_weighings()

    def demand(self, terms: Terms[P]) -> str:
        """What is asked beyond the puzzle, if the game has words of its own for that."""
        return ""

    @abstractmethod
    def opening(self, terms: Terms[P], task: Task | None) -> M: ...

    @abstractmethod
    def need(self, terms: Terms[P], control: Control) -> Need:
        """The weighings that the puzzle needs, as far as the solver can tell in the time."""

    def ready_made_sheets(self) -> list[SheetSubject]:
        """Those that the window offers beside any worksheet."""
        return []

    # Marks

    @abstractmethod
    def judge(self, terms: Terms[P], control: Control) -> Judge[M, S]: ...

    @abstractmethod
    def aids_of(self, before: S | None, move: M, game: S) -> set[Aid]:
        """The help that a move took, or the slip that it was."""

    @abstractmethod
    def move_words(self, move: M, game: S) -> str:
        """For a teacher who replays the game. Empty for a move that tells them nothing."""

    def own_strategy(self, history: History[M, S]) -> Sequence[M] | None:
        """The moves that enter a whole plan and a right answer in a fresh game, if the player gave both."""
        return None

    def first_weighings(self, terms: Terms[P], control: Control) -> list[FirstWeighing]:
        """Those that must be ruled out to show that it cannot be done. With none, the bare claim will do."""
        return []

    def objection_to(
        self, claim: Refutation[M], terms: Terms[P], allowed: int, control: Control
    ) -> Objection | None:
        """The first of the `first_weighings` that the claim does not rule out."""
        raise NotImplementedError


AnyKind = GameKind[Any, Any, Any]
