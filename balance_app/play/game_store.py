"""The games that are kept between launches: every one that was played in, and those last in hand.

Each game is a save file named by its puzzle and its content. So two windows can never write different
games to one name, and a game that is opened twice is kept once.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import shake_128
from pathlib import Path
from typing import NamedTuple

import msgspec

from balance_app.balls import Puzzle
from balance_app.balls.plans.own_tree import OwnTree, merged
from balance_app.errors import FileError, InputError
from balance_app.files import (
    MAX_FILE_BYTES,
    UnreadFile,
    cannot_write,
    make_folder,
    read_stored,
    read_text,
    replacing,
)
from balance_app.play.balls.game import BallHistory
from balance_app.play.save_file import SAVE_SUFFIX, Session, read_session, save_session, session_json
from balance_app.play.task import task_of
from balance_app.search import Control


class KeptGame(NamedTuple):
    path: Path
    changed: datetime
    content: Session | InputError


def _mark(puzzle: object) -> str:
    """Only the rules that are stated count, so that a new rule with a default renames nothing."""
    stated = sorted(puzzle.stated.items()) if isinstance(puzzle, Puzzle) else None
    return shake_128(msgspec.json.encode(stated)).hexdigest(4)


class GameStore:
    def __init__(self, folder: Path) -> None:
        self.resume_file = folder / f"last-game{SAVE_SUFFIX}"
        self.folder = folder / "games"
        self._kept: dict[object, tuple[object, Path]] = {}
        """For each lineage, the history that this window kept last, and where."""
        self.unread: list[UnreadFile] = []
        self._waiting: dict[object, Session] = {}
        self._to_resume: Session | None = None
        self._resume_file_unread = False

    def resume(self) -> Session:
        """The games last in hand. There are none if their file cannot be read, and `unread` says why."""
        try:
            return self._read_resume_file()
        except FileError as error:
            self.unread.append(UnreadFile(self.resume_file, error))
            self._resume_file_unread = True
            return Session()

    def _read_resume_file(self) -> Session:
        return read_stored(self.resume_file, read_session, MAX_FILE_BYTES, self.unread) or Session()

    def keep(self, session: Session, *, to_resume: bool = False) -> None:
        """Each game takes the place of what this window kept of it before."""
        self._waiting |= {single.games[0].lineage: single for single in session.singly()}
        self._to_resume = session if to_resume else self._to_resume
        self.flush()

    def flush(self) -> None:
        """Write all that is waiting. If this raises `InputError`, the rest waits for the next call."""
        make_folder(self.folder)
        try:
            for lineage, single in list(self._waiting.items()):
                self._keep_one(single)
                del self._waiting[lineage]
        except OSError as error:
            raise cannot_write(self.folder, error) from error
        if self._to_resume is None:
            return
        if self._resume_file_unread:
            for single in self._read_resume_file().singly():
                self._keep_one(single)
            self._resume_file_unread = False
        save_session(self._to_resume, self.resume_file)
        self._to_resume = None

    def _keep_one(self, single: Session) -> None:
        (game,) = single.games
        earlier, earlier_path = self._kept.get(game.lineage, (None, None))
        if task_of(game):
            return  # Its workbook has it.
        if not game.worth_keeping or (game is earlier and earlier_path and earlier_path.exists()):
            return
        content = session_json(single)
        path = self.folder / f"{_mark(game.now.puzzle)}-{shake_128(content).hexdigest(10)}{SAVE_SUFFIX}"
        if not path.exists():
            with replacing(path) as scratch:
                scratch.write_bytes(content)
        self._kept[game.lineage] = game, path
        if earlier_path and earlier_path != path:
            earlier_path.unlink(missing_ok=True)

    def games(self, control: Control) -> list[KeptGame]:
        """The last played first. One that cannot be read is listed too, with the reason."""
        games = []
        for changed, path in self._newest_first("*"):
            try:
                games.append(KeptGame(path, changed, read_session(read_text(path), control)))
            except InputError as error:
                games.append(KeptGame(path, changed, error))
        return games

    def tree_for(self, puzzle: Puzzle, in_hand: BallHistory) -> OwnTree:
        """The player's tree, from the game in hand or else the last that was played of this puzzle.

        That game may have begun before another was last played, in a second window or before it was reopened.
        """
        base = in_hand if in_hand.now.puzzle == puzzle else None
        for changed, other in self._played(puzzle, apart_from=self.path_of(in_hand.lineage)):
            if base is None:
                base = other
            elif base.begun is None or changed > base.begun:
                return merged(base.now.tree, other.now.tree, in_front=False)
            else:
                break
        return base.now.tree if base else ()

    def _played(self, puzzle: Puzzle, apart_from: Path | None) -> Iterator[tuple[datetime, BallHistory]]:
        for changed, path in self._newest_first(f"{_mark(puzzle)}-*"):
            with suppress(InputError):
                games = read_session(read_text(path)).balls if path != apart_from else ()
                yield from ((changed, game) for game in games if game.now.puzzle == puzzle)

    def _newest_first(self, pattern: str) -> list[tuple[datetime, Path]]:
        dated = []
        for path in self.folder.glob(pattern + SAVE_SUFFIX):
            with suppress(OSError):  # Another window may just have moved on in that game.
                dated.append((datetime.fromtimestamp(path.stat().st_mtime, UTC), path))
        return sorted(dated, reverse=True)

    def path_of(self, lineage: object) -> Path | None:
        return self._kept.get(lineage, (None, None))[1]

    def delete(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise cannot_write(path, error) from error
