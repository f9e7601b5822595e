"""What outlives the widgets: the games in hand, their searches, the tab on show, and the stores."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from balance_app.balls import Puzzle
from balance_app.errors import InputError
from balance_app.gui.common.preferences import Preferences
from balance_app.gui.common.search_runner import SearchRunner
from balance_app.gui.common.solver_service import SolverService
from balance_app.gui.common.store import Store
from balance_app.lessons.progress_store import ProgressStore
from balance_app.play.balls.analysis import BallAnalysis
from balance_app.play.balls.game import BallHistory, ball_rule
from balance_app.play.balls.moves import Source, Start
from balance_app.play.game_store import GameStore
from balance_app.play.history import History
from balance_app.play.salt.analysis import SaltAnalysis
from balance_app.play.salt.game import first_history
from balance_app.play.save_file import Session, Tab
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
        classic: BallHistory = History.begin(ball_rule, Start.dealt(Puzzle(), Source.HIDDEN))
        self.balls = Store(resumed.balls[-1] if resumed.balls else classic, self)
        self.salt = Store(resumed.salt[-1] if resumed.salt else first_history(), self)
        self.ball_runner = SearchRunner(
            self.balls,
            service,
            lambda game, search_cache: BallAnalysis(game, search_cache, preferences.method),
        )
        self.salt_runner = SearchRunner(self.salt, service, SaltAnalysis)
        self.balls.changed.connect(self._follow_games)
        self.salt.changed.connect(self._follow_games)
        self._keep(resumed)

    @property
    def session(self) -> Session:
        return Session((self.balls.history,), (self.salt.history,), self.tab)

    def show_tab(self, tab: Tab) -> None:
        if tab is not self.tab:
            self.tab = tab
            self._follow_games()

    def next_game(self, start: Start) -> Start:
        """`start`, with what carries over from earlier games of its puzzle."""
        game = self.balls.game
        own_plan = game.own_plan if start.puzzle == game.puzzle else None
        return replace(
            start, own_plan=own_plan, tree=self.game_store.tree_for(start.puzzle, self.balls.history)
        )

    def take_up(self, opened: Session) -> None:
        """Its last games come into hand, and all of them are kept."""
        self._keep(opened)
        if opened.balls:
            self.balls.take_up(opened.balls[-1])
        if opened.salt:
            self.salt.take_up(opened.salt[-1])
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


def _failure_of(write: Callable[[], None]) -> str:
    try:
        write()
    except InputError as error:
        return error_sentence(error)
    return ""
