"""A pupil's game, move by move, on the instrument that they played it on."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QWidget

from balance_app.gui.common.preferences import Preferences
from balance_app.gui.common.solver_service import SolverService
from balance_app.gui.common.widgets import row
from balance_app.gui.kinds import TAB_KINDS
from balance_app.lessons.marking import Sheet
from balance_app.lessons.moments import Moment, moments
from balance_app.lessons.sets import Item
from balance_app.text import _


class ReplayPane(QWidget):
    def __init__(self, service: SolverService, preferences: Preferences) -> None:
        super().__init__()
        self._service = service
        self._moments: list[Moment] = []
        self._kind = ""
        self.views = {tab.game.name: tab.replay_view(preferences) for tab in TAB_KINDS}
        self.moves = QListWidget()
        self.moves.setAccessibleName(_("Moves"))
        self.moves.setWordWrap(True)
        self.moves.currentRowChanged.connect(self._show_moment)
        views = [each.view for each in self.views.values()]
        for view in views:
            view.setInteractive(False)
            view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(layout := row(self.moves, *views))
        layout.setContentsMargins(0, 0, 0, 0)
        for at in range(layout.count()):
            layout.setStretch(at, 1)
        self.clear()

    def clear(self) -> None:
        self._service.drop(self, "replay")
        self._list([])

    def replay(self, sheet: Sheet, at: int, item: Item) -> None:
        job = partial(moments, item, sheet.attempts[at])
        self._service.submit(
            self, "replay", job, partial(self._list, kind=item.kind.name), label=_("Marking")
        )

    def _list(self, found: list[Moment], kind: str = "") -> None:
        self._moments, self._kind = found, kind
        self.moves.clear()
        self.moves.addItems([moment.words for moment in found])
        self.moves.setCurrentRow(0 if found else -1)
        self._show_moment()

    def _show_moment(self) -> None:
        at = self.moves.currentRow()
        for kind, (view, show_game) in self.views.items():
            shown = kind == self._kind and 0 <= at < len(self._moments)
            view.setVisible(shown)
            if shown:
                show_game(self._moments[at].game)
