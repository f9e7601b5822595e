"""The games that are kept between launches: every one that was played in, and those last in hand.

Each game is a save file named by its puzzle and its content. So two windows can never write different
games to one name, and a game that is opened twice is kept once.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from hashlib import shake_128
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from balance_app.errors import FileError, InputError
from balance_app.files import (
    MAX_FILE_BYTES,
    UnreadFile,
    cannot_write,
    delete_file,
    make_folder,
    newest_first,
    read_stored,
    read_text,
    replacing,
)
from balance_app.play.history import History, Opening
from balance_app.play.save_file import SAVE_SUFFIX, Session, read_session, save_session, session_json
from balance_app.play.task import task_of
from balance_app.search import Control


class KeptGame(NamedTuple):
    path: Path
    changed: datetime
    content: Session | InputError


def _prefix(opening: Opening) -> str:
    return shake_128(msgspec.json.encode(opening.filed_under)).hexdigest(4)


class GameStore:
    def __init__(self, folder: Path) -> None:
        self.resume_file = folder / f"last-game{SAVE_SUFFIX}"
        self.folder = folder / "games"
        self._kept: dict[object, tuple[object, Path]] = {}
        """For each lineage, the history that this window kept last, and where."""
        self.unread: list[UnreadFile] = []
        self._waiting: dict[object, History[Any, Any]] = {}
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
        self._waiting |= {game.lineage: game for game in session.games}
        self._to_resume = session if to_resume else self._to_resume
        self.flush()

    def flush(self) -> None:
        """Write all that is waiting. If this raises `InputError`, the rest waits for the next call."""
        make_folder(self.folder)
        try:
            for lineage, game in list(self._waiting.items()):
                self._keep_one(game)
                del self._waiting[lineage]
        except OSError as error:
            raise cannot_write(self.folder, error) from error
        if self._to_resume is None:
            return
        if self._resume_file_unread:
            for game in self._read_resume_file().games:
                self._keep_one(game)
            self._resume_file_unread = False
        save_session(self._to_resume, self.resume_file)
        self._to_resume = None

    def _keep_one(self, game: History[Any, Any]) -> None:
        earlier, earlier_path = self._kept.get(game.lineage, (None, None))
        if task_of(game):
            return  # Its workbook has it.
        if not game.worth_keeping or (game is earlier and earlier_path and earlier_path.exists()):
            return
        content = session_json(Session.of_one(game))
        path = self.folder / f"{_prefix(game.moves[0])}-{shake_128(content).hexdigest(10)}{SAVE_SUFFIX}"
        if not path.exists():
            with replacing(path) as scratch:
                scratch.write_bytes(content)
        self._kept[game.lineage] = game, path
        if earlier_path and earlier_path != path:
            delete_file(earlier_path)

    def games(self, control: Control) -> list[KeptGame]:
        """The last played first. One that cannot be read is listed too, with the reason."""
        games = []
        for changed, path in newest_first(self.folder, f"*{SAVE_SUFFIX}"):
            try:
                games.append(KeptGame(path, changed, read_session(read_text(path), control)))
            except InputError as error:
                games.append(KeptGame(path, changed, error))
        return games

    def played(self, opening: Opening, apart_from: object) -> Iterator[tuple[datetime, History[Any, Any]]]:
        """The games that are filed with this opening, the last played first, but for that of one lineage."""
        for changed, path in newest_first(self.folder, f"{_prefix(opening)}-*{SAVE_SUFFIX}"):
            with suppress(InputError):
                games = read_session(read_text(path)).games if path != self.path_of(apart_from) else ()
                yield from ((changed, game) for game in games if type(game.moves[0]) is type(opening))

    def path_of(self, lineage: object) -> Path | None:
        return self._kept.get(lineage, (None, None))[1]

    def delete(self, path: Path) -> None:
        try:
            delete_file(path)
        except OSError as error:
            raise cannot_write(path, error) from error
