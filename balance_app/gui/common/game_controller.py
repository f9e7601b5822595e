"""Makes a tab's moves, the player's and the solver's, gives hints, and says why a move was refused."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from balance_app.errors import InputError
from balance_app.gui.common.search_runner import SearchRunner
from balance_app.gui.common.store import Store
from balance_app.gui.common.widgets import Tone, button, row
from balance_app.play.analysis import A, Advice, HintStage, NoAnswerError, NotYetError
from balance_app.play.history import Back, Move
from balance_app.play.task import Help, allows
from balance_app.text import _, error_sentence
from balance_app.text.common import abridged

PLAY_MILLISECONDS = 1700

T = TypeVar("T")


class GameController(QObject, Generic[A]):
    playing_changed = Signal(bool)
    consulted = Signal(object)
    """A kind of `Help` is about to be given."""
    stepped = Signal()
    """The solver is about to make a move."""

    def __init__(self, store: Store[Any, Any], runner: SearchRunner[A], parent: QObject) -> None:
        super().__init__(parent)
        self.runner = runner
        self.remark: tuple[str, Tone] | None = None
        """What came of the last command, to be shown until the game moves on."""
        self.awaits_consent: Callable[[Help, bool, Callable[[], None]], bool] = lambda *_asked: False
        """Whether the player must first agree to what the help costs."""
        self._store = store
        self._game = store.game
        self._waiting: tuple[Callable[[A], Any], Callable[[Any], None]] | None = None
        self._own_move = False
        self._hints: dict[Hashable, int] = {}
        """How many were given, in the last situation that had any."""
        self.ticker = QTimer(self)
        self.ticker.setInterval(PLAY_MILLISECONDS)
        self.ticker.timeout.connect(self._play_on)
        runner.changed.connect(self._resume)

    def play(self, *moves: Move) -> None:
        try:
            self._store.play(*moves)
        except InputError as error:
            with self.runner.analysis.worded():
                reason = error_sentence(error)
            self.refuse(reason)

    def say(self, text: str, tone: Tone = Tone.PLAIN) -> None:
        self.remark = abridged(text, 600), tone
        self.runner.refresh()

    def refuse(self, reason: str) -> None:
        self.set_playing(False)
        self.say(reason, Tone.ERROR)

    def allows(self, kind: Help) -> bool:
        return allows(self._store.history, kind)

    def permits(self, kind: Help, again: Callable[[], None], *, moves: bool = False) -> bool:
        """Ask before giving any help, so that it is refused, recorded, or put off to be tried `again`.

        `moves` is whether the solver will also choose a move.
        """
        if not self.allows(kind):
            self.refuse(_("Your teacher has switched that help off for this homework."))
        elif self.awaits_consent(kind, moves, again):
            self.set_playing(False)
        else:
            self.consulted.emit(kind)
            return True
        return False

    def hint(self) -> None:
        situation = self.runner.analysis.situation
        stage = HintStage(min(self._hints.get(situation, 0), HintStage.MOVE))
        if not self.permits(Help.HINTS, self.hint, moves=stage is HintStage.MOVE):
            return

        def give(advice: Advice[Any]) -> None:
            self._hints = {situation: stage + 1}
            self.follow(advice)

        self.when_known(lambda analysis: analysis.hint(stage), give)

    def step(self) -> None:
        again = partial(self.set_playing, True) if self.ticker.isActive() else self.step
        if self.permits(Help.PLAN, again, moves=True):
            self.stepped.emit()
            self.when_known(lambda analysis: analysis.step(), self.follow)

    def back(self) -> None:
        if self.runner.analysis.can_go_back:
            self.play(Back())

    def toggle_playing(self) -> None:
        self.set_playing(not self.ticker.isActive())

    def set_playing(self, playing: bool) -> None:
        if playing == self.ticker.isActive():
            return
        self.playing_changed.emit(playing)
        if playing:
            self.ticker.start()
            self.step()
        else:
            self.ticker.stop()
            self._waiting = None

    def when_known(self, read: Callable[[A], T], use: Callable[[T], None], *, insist: bool = True) -> None:
        """Call `use` once the analysis has what `read` needs, unless the game moves on first.

        To `insist` is to run stopped searches again.
        """
        self._waiting, self.remark = (read, use), None
        (self.runner.retry if insist else self.runner.refresh)()

    def follow(self, advice: Advice[Any]) -> None:
        """Unlike a player's own move, this does not end Play."""
        if advice.last:
            self.set_playing(False)
        if advice.move is not None:
            self._own_move = True
            try:
                self.play(advice.move)
            finally:
                self._own_move = False
        if advice.words:
            self.say(advice.words)

    def _resume(self) -> None:
        if self._game is not self._store.game:
            self._game, self._waiting, self.remark = self._store.game, None, None
            if not self._own_move:
                self.set_playing(False)
        if waiting := self._waiting:
            (read, use), self._waiting = waiting, None
            try:
                with self.runner.analysis.worded():
                    found = read(self.runner.analysis)
            except NotYetError:
                self._waiting = waiting
            except NoAnswerError as error:
                self.refuse(str(error))
            else:
                use(found)

    def _play_on(self) -> None:
        if not self._waiting:
            self.step()


class SolverButtons(QWidget):
    def __init__(self, controller: GameController[Any]) -> None:
        super().__init__()
        self._controller = controller
        self._hint = button(_("Hint"), controller.hint, _("A nudge, then the idea, then the move"))
        self._back = button(_("‹ Back"), controller.back, _("Take back the last weighing"))
        self._step = button(_("Solver step ›"), controller.step, _("Let the solver make the next move"))
        self.play = button(_("Solver play"), controller.toggle_playing, _("Let the solver go on by itself"))
        layout = row(self._back, self._hint, self._step, self.play)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        controller.playing_changed.connect(self._show_playing)

    def refresh(self) -> None:
        analysis, allowed = self._controller.runner.analysis, self._controller.allows
        self._hint.setEnabled(allowed(Help.HINTS))
        self._back.setEnabled(analysis.can_go_back)
        for control in (self._step, self.play):
            control.setEnabled(analysis.can_step and allowed(Help.PLAN))

    def _show_playing(self, playing: bool) -> None:
        self.play.setText(_("Pause") if playing else _("Solver play"))
