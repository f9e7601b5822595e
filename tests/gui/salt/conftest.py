import pytest

from balance_app.gui.common.search_runner import SearchRunner
from balance_app.gui.common.store import Store
from balance_app.gui.salt import SaltTab
from balance_app.play.salt.analysis import SaltAnalysis
from balance_app.play.salt.game import first_history


@pytest.fixture
def store():
    return Store(first_history())


@pytest.fixture
def runner(store, service):
    return SearchRunner(store, service, SaltAnalysis)


@pytest.fixture
def settle(qtbot, service):
    """Wait until every search has ended."""
    return lambda: qtbot.waitUntil(lambda: not service.busy, timeout=30_000)


@pytest.fixture
def show_tab(qtbot, store, runner, preferences):
    def show():
        tab = SaltTab(store, runner, preferences)
        qtbot.addWidget(tab)
        tab.resize(1000, 540)
        with qtbot.waitActive(tab):
            tab.show()
            tab.activateWindow()
        return tab

    return show


@pytest.fixture
def tab(show_tab, settle):
    tab = show_tab()
    settle()
    return tab
