"""The workbooks on this computer. Every step is written at once, and merged with what other windows wrote."""

import re
from contextlib import suppress
from datetime import datetime
from functools import reduce
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from balance_app.errors import FileError, InputError, MalformedError
from balance_app.files import UnreadFile, make_folder, newest_first, read_stored
from balance_app.lessons.sets import Item
from balance_app.lessons.workbook import (
    COURSE,
    MAX_WORK_BYTES,
    Attempt,
    Workbook,
    read_workbook,
    save_workbook,
)
from balance_app.play.history import History, Move
from balance_app.play.save_file import SAVE_SUFFIX
from balance_app.play.task import Task, task_of

_KEY = re.compile(f"{COURSE}|[0-9a-f]{{16}}")


class ProgressStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.unread: list[UnreadFile] = []
        """For the window to tell of, and then to clear."""
        self._known: dict[str, Workbook] = {}
        self._unsaved: set[str] = set()
        self._unreadable: set[str] = set()
        self._followed: dict[tuple[Task, datetime], Attempt] = {}
        """This window's log of each game."""
        self._latest: dict[Task, Attempt] = {}
        """This window's last attempt at each item."""

    def path(self, key: str) -> Path:
        return self.folder / f"{key}{SAVE_SUFFIX}"

    def workbook(self, key: str) -> Workbook | None:
        """As this window last saw it."""
        return self._known.get(key) or self._reread(key)

    def _reread(self, key: str) -> Workbook | None:
        try:
            self._merge_stored(key)
        except FileError as error:
            if key not in self._unreadable:
                self.unread.append(UnreadFile(self.path(key), error))
            self._unreadable.add(key)
        return self._known.setdefault(key, Workbook()) if key == COURSE else self._known.get(key)

    def _merge_stored(self, key: str) -> None:
        def read(text: str) -> Workbook:
            if (workbook := read_workbook(text)).key != key:
                raise MalformedError("It holds the work of another pupil, or on another set.")
            return workbook

        if _KEY.fullmatch(key) and (stored := read_stored(self.path(key), read, MAX_WORK_BYTES, self.unread)):
            self._known[key] = stored.with_attempts(self._known.get(key, stored).attempts)

    def workbooks(self, first: str = COURSE) -> list[Workbook]:
        """The challenges, the one with the key `first`, and other homework, the last worked on first.

        Each has all that its pupil did on its puzzles. Of sets that differ only in wording, one is listed.
        """
        newest = [path.stem for _changed, path in newest_first(self.folder, f"*{SAVE_SUFFIX}")]
        course, *homework = filter(
            None, map(self._reread, dict.fromkeys([COURSE, first, *newest, *self._known]))
        )
        listed: dict[object, Workbook] = {}
        for workbook in homework:
            pupil = workbook.name.casefold()
            others = (each for each in homework if each.name.casefold() == pupil and each is not workbook)
            self._known[workbook.key] = whole = reduce(Workbook.with_work_from, others, workbook)
            listed.setdefault((pupil, workbook.puzzles.rules), whole)
        return [course, *listed.values()]

    def latest(self, key: str) -> Workbook:
        """With all that any window has added."""
        return next(workbook for workbook in self.workbooks(key) if workbook.key == key)

    def keep(self, workbook: Workbook) -> None:
        """Raises `InputError` if it cannot be written. It is then still known, and `flush` tries again."""
        key = workbook.key
        self._known[key] = self._known.get(key, workbook).with_attempts(workbook.attempts)
        self._unsaved.add(key)
        self._write(key)

    def flush(self) -> None:
        for key in list(self._unsaved):
            self._write(key)

    def _write(self, key: str) -> None:
        self._merge_stored(key)
        make_folder(self.folder)
        save_workbook(self._known[key], self.path(key))
        self._unsaved.remove(key)

    def attempt(self, history: History[Any, Any]) -> tuple[Workbook, Item, Attempt] | None:
        """The log of this game as it stands, if the game is for an item of a workbook here."""
        task = task_of(history)
        workbook = task and self.workbook(task.workbook)
        if not (task and workbook and history.begun and (item := workbook.puzzles.item(task.item))):
            return None
        logged = self._followed.get((task, history.begun)) or next(
            (each for each in reversed(workbook.attempts_at(item.id)) if each.begun == history.begun), None
        )
        attempt = (logged or Attempt(item.id, history.begun)).following(history)
        before = self._latest.get(task)
        if not logged and before and any(entry.brings_plan for entry in attempt.log):
            # A plan that is brought in starts a game, but it was made during the one before.
            opening, *rest = attempt.log
            attempt = replace(attempt, log=(opening, *before.consulted, *rest))
        return workbook, item, attempt

    def record(self, history: History[Any, Any], *entries: Move) -> None:
        """Bring the game's log up to date, and add these to it."""
        if (found := self.attempt(history)) and (task := task_of(history)):
            workbook, _item, attempt = found
            attempt = attempt.then(*(entry for entry in entries if entry not in attempt.consulted))
            self._latest[task] = attempt
            if len(attempt.log) > 1 and attempt != self._followed.get((task, attempt.begun)):
                self._followed[task, attempt.begun] = attempt
                self.keep(replace(workbook, attempts=(attempt,)))

    def game_for(self, workbook: Workbook, item: Item) -> History[Any, Any]:
        """The last attempt at an item as it was left, or else a first one."""
        opening = item.opening(task := workbook.puzzles.task(item, workbook.key))
        for last in workbook.attempts_at(item.id)[-1:]:
            with suppress(InputError):
                moves = last.standing
                if last.is_of(item):
                    # It may have been taken further, with help, in another window or another set.
                    self._followed[task, last.begun] = last
                    return History.replay(item.kind.next_state, moves, len(moves) - 1, last.begun)
        return History.begin(item.kind.next_state, opening)

    def is_own_work(self, history: History[Any, Any]) -> bool:
        """Whether it is an attempt in which no hint or plan was asked for."""
        found = self.attempt(history)
        return found is not None and not found[2].helped
