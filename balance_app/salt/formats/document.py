"""The `balance-salt` JSON document: its shape, and reading and writing it."""

from fractions import Fraction
from typing import Annotated

import msgspec

from balance_app.files import Header, decode_document
from balance_app.salt.model.masses import Masses, format_mass
from balance_app.salt.model.puzzle import Rules, SaltPuzzle
from balance_app.search import Status

HEADER = Header("balance-salt", 1)
BAG = "bag"

_EXACT = r"[0-9]{1,1000}(\.[0-9]{1,1000}|/[1-9][0-9]{0,999})?"
MassText = Annotated[str, msgspec.Meta(pattern=rf"^{_EXACT}\Z")]
SourceText = Annotated[str, msgspec.Meta(pattern=rf"^({BAG}|{_EXACT})\Z")]


def write_masses(masses: Masses) -> tuple[str, ...]:
    return tuple(map(format_mass, masses))


def read_masses(texts: tuple[str, ...]) -> Masses:
    return tuple(map(Fraction, texts))


class _Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A key that is not understood could change the verdict, so it is refused."""


class PuzzleRecord(_Record, frozen=True, omit_defaults=True):
    total: MassText | None
    weights: tuple[MassText, ...]
    targets: tuple[MassText, ...]
    rules: Rules
    unit: str = ""

    @classmethod
    def of(cls, puzzle: SaltPuzzle) -> "PuzzleRecord":
        total = None if puzzle.total is None else format_mass(puzzle.total)
        return cls(
            total, write_masses(puzzle.weights), write_masses(puzzle.targets), puzzle.rules, puzzle.unit
        )

    def read(self) -> SaltPuzzle:
        total = None if self.total is None else Fraction(self.total)
        return SaltPuzzle(total, read_masses(self.weights), read_masses(self.targets), self.rules, self.unit)


class PanRecord(_Record, frozen=True):
    weights: tuple[MassText, ...] = ()
    heaps: tuple[MassText, ...] = ()
    poured: MassText = "0"


class StepRecord(_Record, frozen=True):
    take: tuple[SourceText, ...]
    left: PanRecord
    right: PanRecord


class SolutionRecord(_Record, frozen=True):
    steps: tuple[StepRecord, ...]
    groups: tuple[tuple[MassText, ...], ...]


class Document(_Record, frozen=True, omit_defaults=True):
    """A whole file. If the puzzle was not solved, `cause` says why for programs, and `reason` for people."""

    format: str
    version: int
    puzzle: PuzzleRecord
    status: Status
    weighings: int | None
    lower_bound: int | None
    cause: str | None = None
    reason: str | None = None
    most_weighings: int | None = None
    solution_count: int | None = None
    """The number of shortest solutions, where all of them were found."""
    levels: tuple[int, ...] | None = None
    solutions: tuple[SolutionRecord, ...] | None = None


def write_document(document: Document) -> str:
    return msgspec.json.format(msgspec.json.encode(document), indent=1).decode() + "\n"


def read_document(text: str) -> Document:
    return decode_document(text, Document, HEADER)
