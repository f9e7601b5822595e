"""The set that a teacher is collecting. It is kept after every change, and shared by all windows."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from balance_app.files import MEGABYTE, UnreadFile, make_folder, read_stored
from balance_app.lessons.set_file import read_set, save_set
from balance_app.lessons.sets import Item, PuzzleSet
from balance_app.play.task import Help

NEW_SET = PuzzleSet(withheld=(Help.PLAN, Help.DEDUCTIONS))
"""Homework starts with the thinking left to the pupil."""


class SetDraft:
    """If `keep` raises `InputError`, `puzzles` still has every change, and the next call writes it."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "draft.toml"
        self.puzzles = NEW_SET
        self.file: Path | None = None
        """Where this window last opened or saved the set."""
        self.unread: list[UnreadFile] = []
        self._stored = self.puzzles
        """What this window last read or wrote."""

    def keep(self, puzzles: PuzzleSet) -> None:
        """Take in what another window has written, and write what is new here."""
        self.puzzles = puzzles
        if stored := read_stored(self.path, partial(read_set, draft=True), MEGABYTE, self.unread):
            self.puzzles, self._stored = _merged(self._stored, puzzles, stored), stored
        if self.puzzles != self._stored:
            make_folder(self.path.parent)
            save_set(self.puzzles, self.path)
            self._stored = self.puzzles


def numbered(items: Iterable[Item]) -> tuple[Item, ...]:
    return tuple(replace(item, id=str(number)) for number, item in enumerate(items, 1))


def _merged(before: PuzzleSet, ours: PuzzleSet, theirs: PuzzleSet) -> PuzzleSet:
    """The changes of both. Where both changed the puzzles, any that are new or edited here come last."""
    if before.items in (ours.items, theirs.items):
        items = theirs.items if ours.items == before.items else ours.items
    else:
        known = {replace(item, id="") for item in (*before.items, *theirs.items)}
        items = numbered([*theirs.items, *(item for item in ours.items if replace(item, id="") not in known)])
    return PuzzleSet(
        ours.title if theirs.title == before.title else theirs.title,
        items,
        ours.withheld if theirs.withheld == before.withheld else theirs.withheld,
    )
