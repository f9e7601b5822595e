"""The `balance-weights` JSON document: its shape, and reading and writing it."""

import re
from collections.abc import Iterable
from typing import Annotated, NamedTuple

import msgspec

from balance_app.errors import MalformedError
from balance_app.files import Header, decode_document
from balance_app.search import Status
from balance_app.weights.model.numbers import MAX_MASS
from balance_app.weights.model.puzzle import MAX_BAGS, MAX_WEIGHTS, BagsPuzzle, Puzzle
from balance_app.weights.model.result import Reach, Result

HEADER = Header("balance-weights", 1)

_Count = Annotated[int, msgspec.Meta(ge=0)]
_Number = Annotated[int, msgspec.Meta(ge=0, le=MAX_MASS)]
_Numbers = Annotated[tuple[_Number, ...], msgspec.Meta(max_length=max(MAX_WEIGHTS, MAX_BAGS))]
Runs = tuple[tuple[int, int], ...]
"""The first and the last of each run, in rising order."""


class ReachRecord(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    count: int
    loads: Runs
    failed: Runs | None = None


class Document(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    format: str
    version: int
    puzzle: Puzzle
    status: Status
    lower_bound: _Count | None
    most: _Count | None = None
    weights: _Numbers | None = None
    takes: _Numbers | None = None
    sets: tuple[_Numbers, ...] | None = None
    sets_complete: bool | None = None
    reach: ReachRecord | None = None

    @property
    def numbers(self) -> tuple[int, ...] | None:
        return self.takes if isinstance(self.puzzle, BagsPuzzle) else self.weights


class Choice(NamedTuple):
    """What a game can start from."""

    puzzle: Puzzle
    most: int | None
    numbers: tuple[int, ...] | None


def _pairs(runs: Iterable[range]) -> Runs:
    return tuple((run.start, run.stop - 1) for run in runs)


def to_document(result: Result | Reach) -> Document:
    start = HEADER.format, HEADER.version, result.puzzle, result.status
    if isinstance(result, Reach):
        failed = None if result.failed is None else _pairs(result.failed)
        record = ReachRecord(result.count, _pairs(result.runs), failed)
        return Document(*start, None, weights=result.weights, reach=record)
    if isinstance(result.puzzle, BagsPuzzle):
        return Document(*start, result.lower_bound, result.most, takes=result.numbers)
    complete = None if result.sets is None else result.sets_complete
    return Document(
        *start, result.lower_bound, result.most, result.numbers, sets=result.sets, sets_complete=complete
    )


def write_document(document: Document) -> str:
    """Every rule is written out, so that a reader needs to know no defaults."""
    fields = msgspec.to_builtins(document)
    fields["puzzle"] |= msgspec.structs.asdict(document.puzzle)
    if document.reach and document.reach.failed is None:
        del fields["puzzle"]["loads"]
    text = msgspec.json.format(msgspec.json.encode(fields), indent=1).decode()
    return re.sub(r"\[[\s0-9,]+\]", lambda found: "".join(found[0].split()).replace(",", ", "), text) + "\n"


def read_document(text: str) -> Document:
    document = decode_document(text, Document, HEADER)
    of_weights = document.weights, document.sets, document.sets_complete, document.reach
    if any(
        each is not None
        for each in (of_weights if isinstance(document.puzzle, BagsPuzzle) else [document.takes])
    ):
        raise MalformedError("The file mixes two puzzles: “takes” is for bags, and “weights” is for weights.")
    if document.reach and document.weights is None:
        raise MalformedError("The file gives “reach”, but not the “weights” that it is about.")
    return document


def read_choice(text: str) -> Choice:
    """The numbers are as the file has them, and may not work."""
    document = read_document(text)
    puzzle = document.puzzle
    if document.reach and document.reach.failed is None and document.weights:
        puzzle = msgspec.structs.replace(puzzle, loads=f"1-{min(max(sum(document.weights), 2), MAX_MASS)}")
    return Choice(puzzle, document.most, document.numbers)
