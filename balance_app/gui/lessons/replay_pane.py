"""A pupil's game, move by move, on the instrument that they played it on."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QWidget

from balance_app.gui.balance import BalanceView
from balance_app.gui.balls.board.tokens import game_tokens
from balance_app.gui.common.preferences import Preferences
from balance_app.gui.common.solver_service import SolverService
from balance_app.gui.common.widgets import row
from balance_app.gui.salt.board.view import SaltView
from balance_app.lessons.marking import Sheet
from balance_app.lessons.moments import Moment, moments
from balance_app.lessons.sets import Item
from balance_app.play.balls.game import BallGame
from balance_app.play.salt.game import first_history
from balance_app.text import _


class ReplayPane(QWidget):
    def __init__(self, service: SolverService, preferences: Preferences) -> None:
        super().__init__()
        self._service = service
        self._moments: list[Moment] = []
        self.balls = BalanceView(preferences, _("Balance and balls"))
        self.salt = SaltView(preferences, first_history().now)
        self.moves = QListWidget()
        self.moves.setAccessibleName(_("Moves"))
        self.moves.setWordWrap(True)
        self.moves.currentRowChanged.connect(self._show_moment)
        for view in self.balls, self.salt:
            view.setInteractive(False)
            view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(layout := row(self.moves, self.balls, self.salt))
        layout.setContentsMargins(0, 0, 0, 0)
        for at in range(layout.count()):
            layout.setStretch(at, 1)
        self.clear()

    def clear(self) -> None:
        self._service.drop(self, "replay")
        self._list([])

    def replay(self, sheet: Sheet, at: int, item: Item) -> None:
        job = partial(moments, item, sheet.attempts[at])
        self._service.submit(self, "replay", job, self._list, label=_("Marking"))

    def _list(self, found: list[Moment]) -> None:
        self._moments = found
        self.moves.clear()
        self.moves.addItems([moment.words for moment in found])
        self.moves.setCurrentRow(0 if found else -1)
        self._show_moment()

    def _show_moment(self) -> None:
        at = self.moves.currentRow()
        game = self._moments[at].game if 0 <= at < len(self._moments) else None
        of_balls = isinstance(game, BallGame)
        self.balls.setVisible(of_balls)
        self.salt.setVisible(game is not None and not of_balls)
        if isinstance(game, BallGame):
            self.balls.show_tokens(game_tokens(game, deductions=True), game.tilt, digital=game.puzzle.digital)
        elif game:
            self.salt.show_game(game)
