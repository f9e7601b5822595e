"""Salt, as the main window sees it."""

from PySide6.QtGui import QImage

from balance_app.gui.common.preferences import Preferences
from balance_app.gui.common.solver_service import SolverService
from balance_app.gui.common.workspace import Workspace
from balance_app.gui.frame import ReplayView, TabKind
from balance_app.gui.salt.board.view import SaltView
from balance_app.gui.salt.tab import SaltTab
from balance_app.play.salt.game import first_history
from balance_app.play.salt.kind import SALT
from balance_app.text import N_
from balance_app.text.salt.help import key_sections, rule_sections


def _build(
    workspace: Workspace, _service: SolverService, preferences: Preferences, presenting: bool
) -> SaltTab:
    return SaltTab(workspace.stores[SALT], workspace.runners[SALT], preferences, presenting=presenting)


def _replay_view(preferences: Preferences) -> ReplayView:
    view = SaltView(preferences, first_history().now)
    return ReplayView(view, view.show_game)


def _in_view(tab: SaltTab) -> QImage:
    return tab.board.salt_scene.picture()


SALT_TAB = TabKind(
    game=SALT,
    title=N_("Salt"),
    build=_build,
    replay_view=_replay_view,
    in_view=_in_view,
    rule_sections=rule_sections,
    key_sections=key_sections,
    deduction_settings=("salt_previews",),
)
