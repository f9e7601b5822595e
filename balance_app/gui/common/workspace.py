"""What outlives the widgets: the games in hand, their searches, the tab on show, and the stores."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from balance_app.errors import InputError
from balance_app.gui.common.preferences import Preferences
from balance_app.gui.common.search_runner import SearchRunner
from balance_app.gui.common.solver_service import SolverService
from balance_app.gui.common.store import Store
from balance_app.lessons.progress_store import ProgressStore
from balance_app.play.analysis import Analysis, SearchCache
from balance_app.play.game_store import GameStore
from balance_app.play.history import History, M, Opening
from balance_app.play.kind import AnyKind, GameKind
from balance_app.play.kinds import KINDS
from balance_app.play.save_file import Session
from balance_app.text import _, error_sentence

_RETRY_MILLISECONDS = 5_000


class Workspace(QObject):
    """Every change is written at once, so not even a crash loses one. A write that fails is tried again."""

    changed = Signal()
    told = Signal(str)
    """News for the status bar."""

    def __init__(
        self, data_folder: Path, service: SolverService, preferences: Preferences, parent: QObject
    ) -> None:
        super().__init__(parent)
        self.game_store = GameStore(data_folder)
        self.progress_store = ProgressStore(data_folder / "progress")
        self.retry_timer = QTimer(self)
        self.retry_timer.setSingleShot(True)
        self.retry_timer.setInterval(_RETRY_MILLISECONDS)
        self.retry_timer.timeout.connect(self._write_again)
        self._used = False
        resumed = self.game_store.resume()
        self.tab = resumed.tab
        self.stores: dict[AnyKind, Store[Any, Any]] = {}
        self.runners: dict[AnyKind, SearchRunner[Any]] = {}
        for kind in KINDS:
            game = resumed.in_hand.get(kind) or History.begin(kind.next_state, kind.first_opening())
            self.stores[kind] = store = Store(game, self)
            self.runners[kind] = SearchRunner(store, service, partial(_analysis, kind, preferences))
            store.changed.connect(self._follow_games)
        self._keep(resumed)

    @property
    def session(self) -> Session:
        return Session(tuple(store.history for store in self.stores.values()), self.tab)

    def show_tab(self, tab: AnyKind) -> None:
        if tab is not self.tab:
            self.tab = tab
            self._follow_games()

    def next_game(self, kind: GameKind[Any, M, Any], opening: M) -> M:
        """`opening`, with what carries over from earlier games of its puzzle."""
        assert isinstance(opening, Opening)
        in_hand = self.stores[kind].history
        return kind.carried_over(
            opening, in_hand, self.game_store.played(opening, apart_from=in_hand.lineage)
        )

    def take_up(self, opened: Session) -> None:
        """Its last games come into hand, and all of them are kept."""
        self._keep(opened)
        for kind, game in opened.in_hand.items():
            self.stores[kind].take_up(game)
        self.show_tab(opened.tab)

    def close(self) -> None:
        """Another window may have taken this one's game further, and so replaced the kept one."""
        if self._used:
            self._keep(self.session)
        self.retry_timer.stop()

    def unsaved_progress(self) -> str:
        """Why some work on challenges or homework still cannot be written; empty if it all is."""
        return _failure_of(self.progress_store.flush)

    def unread_files(self) -> list[str]:
        """A sentence on each file that could not be read, and that has not been told of."""
        sentences = []
        for unread, template in (
            (
                self.game_store.unread,
                _("Your last game could not be resumed, and is kept as {path}. {cause}"),
            ),
            (
                self.progress_store.unread,
                _("Some of your progress could not be read, and is kept as {path}. {cause}"),
            ),
        ):
            sentences += [template.format(path=path, cause=error_sentence(cause)) for path, cause in unread]
            unread.clear()
        return sentences

    def keep_progress(self, write: Callable[[], None]) -> None:
        self._write(write, _("Your progress is not being kept for next time. {cause}"))

    def _follow_games(self) -> None:
        self._used = True
        self._keep(self.session, to_resume=True)
        self.changed.emit()

    def _keep(self, session: Session, *, to_resume: bool = False) -> None:
        write = partial(self.game_store.keep, session, to_resume=to_resume)
        self._write(write, _("Games are not being kept for next time. {cause}"))

    def _write(self, write: Callable[[], None], complaint: str) -> None:
        if cause := _failure_of(write):
            self.told.emit(complaint.format(cause=cause))
            self.retry_timer.start()

    def _write_again(self) -> None:
        if any([_failure_of(self.progress_store.flush), _failure_of(self.game_store.flush)]):
            self.retry_timer.start()
        else:
            self.told.emit(_("All your work is saved now."))


def _analysis(
    kind: AnyKind, preferences: Preferences, game: object, search_cache: SearchCache
) -> Analysis[Any, Any]:
    return kind.analysis(game, search_cache, preferences.method)


def _failure_of(write: Callable[[], None]) -> str:
    try:
        write()
    except InputError as error:
        return error_sentence(error)
    return ""
