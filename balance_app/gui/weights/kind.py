"""Weights and bags, as the main window sees them."""

from balance_app.export.weights.subject import ChoiceSubject
from balance_app.gui.common.preferences import Preferences
from balance_app.gui.frame import ReplayView, TabKind
from balance_app.gui.weights.board import WeightsView
from balance_app.gui.weights.tab import WeightsTab
from balance_app.play.weights.kind import WEIGHTS
from balance_app.text import N_
from balance_app.text.weights.game import key_sections, rule_sections


def _replay_view(preferences: Preferences) -> ReplayView:
    view = WeightsView(preferences)
    return ReplayView(view, view.show_game)


WEIGHTS_TAB = TabKind(
    game=WEIGHTS,
    title=N_("Weights"),
    build=WeightsTab,
    replay_view=_replay_view,
    in_view=lambda tab: ChoiceSubject(tab.store.game.puzzle, tab.store.game.numbers),
    rule_sections=rule_sections,
    key_sections=key_sections,
    deduction_settings=("deductions",),
)
