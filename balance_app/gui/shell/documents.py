"""Saving games, and opening files."""

import filecmp
from contextlib import suppress
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from balance_app.errors import InputError
from balance_app.files import with_suffix
from balance_app.gui.common.preferences import Preferences
from balance_app.gui.common.solver_service import SolverService
from balance_app.gui.common.widgets import ask_for_file, confirm, open_dialog, show_problem, usual_folder
from balance_app.gui.common.workspace import Workspace
from balance_app.gui.shell.games_dialog import GamesDialog
from balance_app.lessons.set_file import SET_SUFFIX
from balance_app.opening import GameFile, Opened, open_file
from balance_app.play.save_file import SAVE_SUFFIX, Session, save_session
from balance_app.play.task import task_of
from balance_app.text import _, error_sentence

_RECENT_FILES = 8


class _SavedFile(NamedTuple):
    """Where Save writes, and what this window last read or wrote there."""

    path: Path
    session: Session
    stamp: tuple[int, int] | None


def _stamp(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None


def _unused_name(path: Path) -> Path:
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(name for name in chain([path], numbered) if _stamp(name) is None)


class Documents(QObject):
    game_file_opened = Signal(object)
    """A `GameFile`, for the tab of its kind."""
    homework_opened = Signal(object, object)
    """A `PuzzleSet`, a `Workbook` or a `ZipOfHomework`, and its `Path`."""

    def __init__(
        self, workspace: Workspace, service: SolverService, preferences: Preferences, window: QWidget
    ) -> None:
        super().__init__(window)
        self._workspace = workspace
        self._service = service
        self._preferences = preferences
        self._window = window
        self._file = self._file_resumed()
        workspace.changed.connect(self.show_title)

    def _file_resumed(self) -> _SavedFile | None:
        """The file last used, if it holds just the games that were resumed."""
        session = self._workspace.session
        for path in map(Path, self._preferences.recent_files[:1]):
            with suppress(OSError):
                if filecmp.cmp(path, self._workspace.game_store.resume_file, shallow=False):
                    return _SavedFile(path, session, _stamp(path))
        return None

    def show_title(self) -> None:
        """With the file's name, and a mark while Save would write something new."""
        games = [game for game in self._workspace.session.games if not task_of(game)]
        name = _("Balance Lab")
        if self._file:
            saved = [(game.lineage, game.moves, game.cursor) for game in self._file.session.games]
            unsaved = any((game.lineage, game.moves, game.cursor) not in saved for game in games)
        else:
            unsaved = any(game.worth_keeping for game in games)
        document = self._file.path.name.replace("[*]", "[*][*]") if self._file else _("Untitled")
        self._window.setWindowTitle(f"{document}[*] – {name}" if self._file or unsaved else f"{name}[*]")
        self._window.setWindowModified(unsaved)

    def list_games(self) -> None:
        open_dialog(GamesDialog(self._workspace, self._service, self._window))

    def browse(self) -> None:
        kinds = _("Games, puzzles, homework and plans ({patterns});;All files (*)").format(
            patterns=f"*{SAVE_SUFFIX} *{SET_SUFFIX} *.toml *.json *.txt *.md *.zip"
        )
        dialog = ask_for_file(
            self._window, _("Open"), kinds, self.open, folder=usual_folder(self._preferences.open_folder)
        )
        dialog.selectNameFilter(self._preferences.open_kind)
        dialog.filterSelected.connect(self._remember_kind)

    def _remember_kind(self, kind: str) -> None:
        self._preferences.open_kind = kind

    def open(self, path: Path) -> None:
        self._service.submit(
            self,
            "open",
            partial(open_file, path),
            partial(self._take, path.absolute(), _stamp(path)),
            label=_("Opening"),
            failed=partial(show_problem, self._window),
            time_limit=None,
        )

    def _take(self, path: Path, stamp: tuple[int, int] | None, opened: Opened) -> None:
        news, self._preferences.open_folder = _("Opened {name}."), str(path.parent)
        if isinstance(opened, GameFile):
            self._workspace.show_tab(opened.kind)
            self.game_file_opened.emit(opened)
        elif isinstance(opened, Session):
            self._file = _SavedFile(path, opened, stamp)
            self._workspace.take_up(opened)
            if any(game.worth_keeping for game in set(opened.games) - set(opened.in_hand.values())):
                news = _("Opened {name}. Its other games are under File > My games.")
        else:
            self.homework_opened.emit(opened, path)
        self._remember(path, news)

    def save(self) -> None:
        if self._file is None:
            self.save_as()
        elif loss := self._loss_by_saving(self._file):
            path = self._file.path
            replace = _("Replace"), partial(self._save_to, path)
            elsewhere = _("Save as…"), partial(self._ask_where, _unused_name(path))
            confirm(self._window, loss.format(name=path.name), replace, safer=elsewhere)
        else:
            self._save_to(self._file.path)

    def _loss_by_saving(self, file: _SavedFile) -> str:
        if (stamp := _stamp(file.path)) is None:
            return ""
        if stamp != file.stamp:
            return _("{name} has changed since this window used it. Replace it, or save under another name?")
        in_hand = {game.lineage for game in self._workspace.session.games}
        if any(game.lineage not in in_hand for game in file.session.games):
            return _("{name} holds a different game. Replace it, or save under another name?")
        return ""

    def save_as(self) -> None:
        path = self._file.path if self._file else _unused_name(usual_folder() / f"game{SAVE_SUFFIX}")
        self._ask_where(path)

    def _ask_where(self, suggested: Path) -> None:
        kinds = _("Balance Lab games ({patterns})").format(patterns=f"*{SAVE_SUFFIX}")
        suggested = with_suffix(suggested, SAVE_SUFFIX)  # A game that was opened may have had none.
        ask_for_file(self._window, _("Save as"), kinds, self._save_to, save_as=suggested)

    def _save_to(self, path: Path) -> None:
        session = self._workspace.session
        try:
            save_session(session, path)
        except InputError as error:
            show_problem(self._window, error_sentence(error))
        else:
            self._file = _SavedFile(path, session, _stamp(path))
            self._remember(path, _("Saved {name}."))

    def _remember(self, path: Path, news: str) -> None:
        others = [name for name in self._preferences.recent_files if name != str(path)]
        self._preferences.recent_files = [str(path), *others][:_RECENT_FILES]
        self.show_title()
        self._workspace.told.emit(news.format(name=path.name))
