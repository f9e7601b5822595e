import gc
import sys
import threading

import pytest
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtGui import QFont, QFontDatabase
from PySide6.QtWidgets import QApplication, QDialog

from balance_app.gui.common.preferences import Preferences
from balance_app.gui.common.solver_service import SolverService
from balance_app.gui.common.theme import LIGHT, apply_theme, colours
from balance_app.gui.shell.main_window import MainWindow


@pytest.fixture(scope="session", autouse=True)
def _themed(qapp):
    if sys.platform == "win32":
        # Offscreen, Qt would take the first font in the alphabet, however wide or narrow.
        usual = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont).family()
        QFont.insertSubstitutions(usual, ["Segoe UI", "Liberation Sans"])
    qapp.setStyle("Fusion")
    apply_theme(qapp, LIGHT)


@pytest.fixture(autouse=True)
def _light_again(qapp):
    yield
    if colours() != LIGHT:
        apply_theme(qapp, LIGHT)


@pytest.fixture(autouse=True)
def _no_leaks(qapp):
    """Fail a test that leaves a window showing or a thread running."""
    threads = set(threading.enumerate())
    yield
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    assert [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()] == []
    assert {thread for thread in threading.enumerate() if not thread.daemon} <= threads


@pytest.fixture
def service():
    service = SolverService()
    yield service
    service.shut_down()


@pytest.fixture
def preferences(tmp_path):
    preferences = Preferences(QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat))
    preferences.animate = False
    return preferences


@pytest.fixture
def settle_window(qtbot):
    """Wait until a window's searches have ended, and those that their results started."""

    def settle(window):
        QApplication.processEvents()
        qtbot.waitUntil(lambda: not window.service.busy, timeout=30_000)

    return settle


@pytest.fixture
def open_window(qtbot, qapp, preferences, tmp_path, settle_window):
    windows = []

    def open_one(language=None, size=(1024, 640)):
        window = MainWindow(preferences, tmp_path / "data", language)
        windows.append(window)
        window.resize(*size)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        settle_window(window)
        return window

    yield open_one
    for window in windows:
        for dialog in window.findChildren(QDialog):
            dialog.close()
        window.close()
        window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def window(open_window):
    return open_window()


@pytest.fixture
def wait(window, settle_window):
    return lambda: settle_window(window)
