"""A puzzle on a worksheet, and what a game supplies so that its puzzles can be on one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, runtime_checkable

from balance_app.drawing.shapes import Drawing
from balance_app.export.sheet import Section, SheetBuilder
from balance_app.search import Control
from balance_app.text import _
from balance_app.text.common import weighings
from balance_app.text.wording import Noun


class Exercise(NamedTuple):
    """A puzzle as a teacher set it."""

    puzzle: object
    """Of any game. A solver's result can stand in for it, and then keeps its solution and its limit."""
    title: str = ""
    weighings: int | None = None
    """How many are allowed. With `None`, the fewest that will do."""
    story: str = ""
    noun: Noun | None = None
    """With `None`, that of the worksheet."""
    ask_fewest: bool = False
    """Whether to ask for the fewest weighings, instead of telling how many are allowed."""
    method: str = ""
    """How to solve it, where its game has several methods and the usual one is not wanted."""
    groups: Sequence[Any] = ()
    """The teacher's names for groups of the things that are weighed."""


@runtime_checkable
class Solved(Protocol):
    """A solver's result. It is told from a puzzle by having one."""

    @property
    def puzzle(self) -> object: ...


class Finding(NamedTuple):
    """What a search found, in weighings or in whatever else its game counts."""

    needed: int | None
    """How many its solution takes. `None` if it has no solution."""
    limit: int | None
    """How many it was allowed, if there was a limit."""
    stopped: bool
    """Whether it ended before it had a solution or a proof that there is none."""
    proved_fewest: bool


P = TypeVar("P")
S = TypeVar("S", bound=Solved)


class WorksheetParts(ABC, Generic[P, S]):
    """The parts of a worksheet that depend on the game, whose puzzles are `P` and solver's results `S`.

    A game has one instance, which all its puzzles share.
    """

    has_noun = False
    """Whether the user can choose what its things are called."""

    def worded(self, puzzle: P, exercise: Exercise) -> AbstractContextManager[None]:
        """For a game whose sentences depend on the puzzle or its groups."""
        return nullcontext()

    @abstractmethod
    def title(self, puzzle: P) -> str: ...

    @abstractmethod
    def file_stem(self, puzzle: P) -> str:
        """The name to suggest for a worksheet on this puzzle, without the extension."""

    @abstractmethod
    def solve(self, puzzle: P, exercise: Exercise, control: Control) -> S:
        """Within the exercise's limit, and by its method."""

    @abstractmethod
    def finding(self, solved: S) -> Finding: ...

    def warm_ups(self, puzzle: P) -> list[P]:
        """Easier puzzles that lead up to it."""
        return []

    @abstractmethod
    def warm_up_of_size(self, puzzle: P, size: int) -> P:
        """The one that `--warm-up` asks for with this number. Raises `UnsupportedError` if none has sizes."""

    def introduction(self, every: Sequence[S], sheet: SheetBuilder) -> list[Section]:
        """What comes once, above the first puzzle. `every` holds this game's puzzles on the sheet."""
        return []

    @abstractmethod
    def statement(self, solved: S) -> list[str]:
        """The puzzle in sentences, without its limit."""

    def limit_sentence(self, puzzle: P, allowed: int) -> str:
        return _("You have {weighings}.").format(weighings=weighings(allowed))

    def fewest_question(self, puzzle: P) -> str:
        """What is asked in place of telling the limit."""
        return _("What is the fewest weighings that are sure to do it?")

    def fewest_option(self, puzzle: P) -> str:
        """What the export dialog calls the choice to ask that."""
        return _("Ask for the fewest weighings")

    def questions(self, solved: S, earlier: Sequence[S], sheet: SheetBuilder) -> list[Drawing]:
        """Those that lead towards a solution. `earlier` holds this game's puzzles above it on the sheet."""
        return []

    @abstractmethod
    def working_space(self, solved: S, allowed: int | None, sheet: SheetBuilder) -> Section:
        """Where a pupil writes the solution. If `allowed` is `None`, its shape must not give that away."""

    @abstractmethod
    def key(self, solved: S, sheet: SheetBuilder, control: Control, *, in_words: bool) -> Iterator[Section]:
        """What the answer key has in place of the working space: at least one section."""
