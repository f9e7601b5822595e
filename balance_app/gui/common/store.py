"""The one holder of a tab's game."""

from collections.abc import Callable
from functools import partial, reduce
from typing import Generic

from PySide6.QtCore import QObject, Signal

from balance_app.play.history import History, M, S, UndoStack


class Store(QObject, Generic[M, S]):
    """Everything that a tab shows derives from `game`, and is redrawn on `changed`."""

    changed = Signal()

    def __init__(self, history: History[M, S], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.undo_stack = UndoStack(history)
        self.awaits_consent: Callable[[History[M, S], Callable[[], None]], bool] = lambda _next, _go_on: False
        """Whether the player must first agree to what a change would cost. If they do, it calls back."""

    @property
    def history(self) -> History[M, S]:
        return self.undo_stack.history

    @property
    def game(self) -> S:
        return self.history.now

    def play(self, *moves: M) -> None:
        """Make all of the moves, or raise `InputError` and make none."""
        self._hold(reduce(UndoStack.play, moves, self.undo_stack))

    def take_up(self, history: History[M, S]) -> None:
        self._hold(self.undo_stack.take_up(history))

    def undo(self) -> None:
        self._hold(self.undo_stack.undo())

    def redo(self) -> None:
        self._hold(self.undo_stack.redo())

    def _hold(self, undo_stack: UndoStack[M, S]) -> None:
        go_on = partial(self._hold_if_unchanged, self.undo_stack, undo_stack)
        if undo_stack.history is not self.history and not self.awaits_consent(undo_stack.history, go_on):
            go_on()

    def _hold_if_unchanged(self, before: UndoStack[M, S], undo_stack: UndoStack[M, S]) -> None:
        if self.undo_stack is before:
            self.undo_stack = undo_stack
            self.changed.emit()
