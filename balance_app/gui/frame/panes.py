"""The panes beside the instrument. To look at one of the solver's is to take help."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, Self

from PySide6.QtWidgets import QTabWidget, QWidget

from balance_app.gui.common.game_controller import GameController
from balance_app.gui.common.store import Store
from balance_app.play.task import Help, task_of
from balance_app.text import _


class Panes(QTabWidget):
    """The first of the `solvers` panes has the solver's tree."""

    def __init__(
        self,
        store: Store[Any, Any],
        controller: GameController[Any],
        panes: Mapping[str, QWidget],
        history: QWidget,
        solvers: Sequence[QWidget],
    ) -> None:
        super().__init__()
        self.history, self.solvers = history, solvers
        self._store = store
        self._controller = controller
        self._lineage = store.history.lineage
        self._stepped: object = None
        self._unasked = False
        """Whether the pane on show was opened by a step, and not by the player."""
        self._in_task = task_of(store.history) is not None
        self.setAccessibleName(_("History and plan"))
        for name, pane in panes.items():
            self.addTab(pane, name)
        if self._in_task:
            self.setCurrentWidget(history)
        store.changed.connect(self._follow_game)
        self.tabBarClicked.connect(self._keep_pane)
        self.currentChanged.connect(self._keep_pane)
        self.currentChanged.connect(self._follow_game)
        self.currentChanged.connect(controller.runner.refresh)
        self._follow_game()

    def gives_help(self, pane: QWidget) -> bool:
        """Whether this one of the solver's panes tells the player anything as it now is."""
        return True

    def take_over(self, old: Self) -> None:
        self.setCurrentIndex(old.currentIndex())
        self._stepped, self._unasked = old._stepped, old._unasked

    def bring_up_plan(self) -> None:
        """Once a game, so that a player who goes back to the history can stay there."""
        if self._stepped is not self._lineage and self.currentWidget() is self.history:
            self.setCurrentWidget(self.solvers[0])
            self._unasked = True
        self._stepped = self._lineage

    def _keep_pane(self) -> None:
        self._unasked = False

    def _follow_game(self) -> None:
        history, allowed = self._store.history, self._controller.allows(Help.PLAN)
        fresh, self._lineage = history.lineage is not self._lineage, history.lineage
        was_in_task, self._in_task = self._in_task, task_of(history) is not None
        if was_in_task and not self._in_task:
            self.setTabEnabled(0, True)
            self.setCurrentIndex(0)
        if (pane := self.currentWidget()) in self.solvers:
            again = partial(self.setCurrentWidget, pane)
            # A pane that was left open must not spoil an attempt before it has begun.
            spoils = (fresh and (self._in_task or self._unasked)) or not allowed
            if spoils or (self.gives_help(pane) and not self._controller.permits(Help.PLAN, again)):
                self.setCurrentWidget(self.history)
        for pane in self.solvers:
            self.setTabEnabled(self.indexOf(pane), allowed)
