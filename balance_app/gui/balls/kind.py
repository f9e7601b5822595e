"""Balls, as the main window sees it."""

from balance_app.gui.balance import BalanceView
from balance_app.gui.balls.board.tokens import game_tokens
from balance_app.gui.balls.on_screen import in_view, with_figures
from balance_app.gui.balls.tab import BallsTab
from balance_app.gui.common.preferences import Preferences
from balance_app.gui.frame import ReplayView, TabKind
from balance_app.play.balls.game import BallGame
from balance_app.play.balls.kind import BALLS
from balance_app.text import N_, _
from balance_app.text.balls.help import rule_sections
from balance_app.text.balls.statement import instrument_of


def _replay_view(preferences: Preferences) -> ReplayView:
    view = BalanceView(preferences, _("Balance and balls"))

    def show_game(game: BallGame) -> None:
        with game.worded():
            view.show_tokens(game_tokens(game, deductions=True), game.tilt, instrument_of(game.puzzle))

    return ReplayView(view, show_game)


BALLS_TAB = TabKind(
    game=BALLS,
    title=N_("Balls"),
    build=BallsTab,
    replay_view=_replay_view,
    in_view=in_view,
    rule_sections=rule_sections,
    with_figures=with_figures,
    deduction_settings=("deductions", "bins"),
)
