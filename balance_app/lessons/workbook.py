"""The `balance-work` format: all that one player did with one set. It holds moves, and never a mark.

A game's own history forgets what is undone, so each attempt is kept as a log that only grows.
"""

from collections.abc import Iterable
from datetime import datetime
from hashlib import shake_128
from itertools import groupby, takewhile
from pathlib import Path
from typing import Annotated, Any, Generic, cast

import msgspec
from msgspec.structs import replace

from balance_app.files import MEGABYTE, Header, decode_document, decode_json, replacing
from balance_app.lessons.set_file import course, read_set, write_set
from balance_app.lessons.sets import Item, PuzzleSet
from balance_app.play.history import History, M, Move, Opening
from balance_app.play.kinds import any_move_type
from balance_app.play.marks import Refutation
from balance_app.play.save_file import read_value, write_value
from balance_app.play.task import Help, Task

WORK_FORMAT = Header("balance-work", 2)
MAX_WORK_BYTES = 20 * MEGABYTE
COURSE = "challenges"


class Consult(Move, frozen=True, tag="consult"):
    """Be shown some help, whether or not a move comes of it."""

    help: Help


class Rewind(Move, frozen=True, tag="rewind"):
    """Undo all but the first moves."""

    keep: int


class Attempt(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One game of an item. If two windows go on from the same one, each has a log with the same `begun`."""

    item: str
    begun: Annotated[datetime, msgspec.Meta(tz=True)]
    log: tuple[Move, ...] = ()

    @property
    def standing(self) -> list[Any]:
        """The game's moves that were not undone."""
        moves: list[Move] = []
        for entry in self.log:
            if isinstance(entry, Rewind):
                del moves[entry.keep :]
            elif not isinstance(entry, Consult | Refutation):
                moves.append(entry)
        return moves

    @property
    def consulted(self) -> list[Consult]:
        return [entry for entry in self.log if isinstance(entry, Consult)]

    @property
    def helped(self) -> bool:
        """Whether a hint or the solver's plan was asked for."""
        return any(each.help is not Help.DEDUCTIONS for each in self.consulted)

    def is_of(self, item: Item) -> bool:
        """Whether it begins with that puzzle, and has only moves of that game."""
        opening = item.opening(None)
        own = item.kind.move_type
        openings: list[Any] = [entry for entry in self.log if isinstance(entry, Opening)]
        return (
            [(type(each), each.puzzle) for each in openings] == [(type(opening), opening.puzzle)]
            and self.log[0] is openings[0]
            and all(isinstance(entry, own | Consult | Rewind | Refutation) for entry in self.log)
        )

    def then(self, *entries: Move) -> "Attempt":
        return replace(self, log=(*self.log, *entries))

    def following(self, history: History[Any, Any]) -> "Attempt":
        """With whatever brings it to where `history` stands."""
        old, new = self.standing, [move for move in history.moves[: history.cursor + 1] if move.is_recorded]
        same = sum(1 for _pair in takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False)))
        return self.then(*[Rewind(same)] * (same < len(old)), *new[same:])

    def moved_to(self, task: Task) -> "Attempt":
        """The same game, as an attempt at that task."""
        log = (replace(each, task=task) if isinstance(each, Opening) else each for each in self.log)
        return Attempt(task.item, self.begun, tuple(log))

    def extends(self, other: "Attempt") -> bool:
        return (self.item, self.begun) == (other.item, other.begun) and self.log[
            : len(other.log)
        ] == other.log


class Workbook(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """Homework has its `set` as the text of a set file, and a `name`. The challenges have neither."""

    format: str = WORK_FORMAT.format
    version: int = WORK_FORMAT.version
    name: str = ""
    set: str = ""
    attempts: tuple[Attempt, ...] = ()

    @classmethod
    def of(cls, homework: PuzzleSet, name: str) -> "Workbook":
        return cls(name=" ".join(name.split()), set=write_set(homework))

    @property
    def puzzles(self) -> PuzzleSet:
        return read_set(self.set) if self.set else course()

    @property
    def key(self) -> str:
        """Pupils who share a computer have a workbook each."""
        whose = msgspec.json.encode([self.name.casefold(), self.set])
        return shake_128(whose).hexdigest(8) if self.set else COURSE

    def attempts_at(self, item_id: str) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.item == item_id]

    def with_work_from(self, other: "Workbook") -> "Workbook":
        """Work belongs to a puzzle's rules, so it counts in any set that has them."""
        puzzles, key = self.puzzles, self.key
        tasks = {old: puzzles.task(item, key) for old, item in puzzles.matches_for(other.puzzles).items()}
        return self.with_attempts(
            each.moved_to(tasks[each.item]) for each in other.attempts if each.item in tasks
        )

    def with_attempts(self, added: Iterable[Attempt]) -> "Workbook":
        """In the order begun. Only a log that another goes on from is dropped, so merging loses nothing."""
        ordered = sorted([*self.attempts, *added], key=lambda attempt: (attempt.begun, len(attempt.log)))
        kept: list[Attempt] = []
        for _begun, group in groupby(ordered, key=lambda attempt: attempt.begun):
            alike = list(group)
            kept += [
                attempt
                for after, attempt in enumerate(alike, 1)
                if not any(longer.extends(attempt) for longer in alike[after:])
            ]
        return replace(self, attempts=tuple(kept))


class _StoredAttempt(Attempt, Generic[M], frozen=True):
    log: tuple[M, ...] = ()


class _StoredWorkbook(Workbook, Generic[M], frozen=True, kw_only=True):
    """A workbook as it is read, when the moves of every kind of game are known."""

    attempts: tuple[_StoredAttempt[M], ...] = ()


def read_workbook(text: str) -> Workbook:
    """Its moves are checked only when they are replayed. Version 2 only added to version 1."""
    decode_document(text, Header, WORK_FORMAT)
    move = any_move_type()
    entry = move | Consult | Rewind | cast(Any, Refutation)[move]
    stored = decode_json(text, cast(Any, _StoredWorkbook)[entry], read_value)
    if stored.set:
        read_set(stored.set)
    attempts = tuple(Attempt(each.item, each.begun, each.log) for each in stored.attempts)
    return Workbook(name=stored.name, set=stored.set, attempts=attempts)


def save_workbook(workbook: Workbook, path: Path) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(msgspec.json.encode(workbook, enc_hook=write_value) + b"\n")
