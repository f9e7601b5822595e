"""Starting up, in a process of its own as it must be."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the data folder is moved by XDG variables")

FAILING_START = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox
from balance_app.gui import app
from balance_app.gui.common import solver_service
from balance_app.gui.shell import main_window

def search(control):
    while True:
        control.tick()

def fail(window, *_):
    super(main_window.MainWindow, window).__init__()
    solver_service.SolverService(window).submit(window, "plan", search, print, label="")
    QTimer.singleShot(0, read_and_close)
    raise ValueError("no <b>luck")

def read_and_close():
    box = QApplication.activeModalWidget()
    print(QApplication.desktopFileName(), box.text(), box.detailedText(), sep="|")
    box.button(QMessageBox.StandardButton.Close).click()

main_window.MainWindow.__init__ = fail
raise SystemExit(app.run(None, None))
"""


def start(data):
    environment = os.environ | {"XDG_DATA_HOME": str(data), "XDG_CONFIG_HOME": str(data)}
    ended = subprocess.run(
        [sys.executable, "-c", FAILING_START], env=environment, capture_output=True, text=True, timeout=60
    )
    assert ended.returncode == 70, ended.stderr
    return ended.stdout.split("|", 2)


def test_a_failure_to_start_is_shown_and_logged(tmp_path):
    desktop_entry, text, _details = start(tmp_path / "new")
    log = tmp_path / "new" / "balance-lab" / "errors.log"
    assert text == f"Balance Lab could not start: ValueError: no <b>luck\n\nThe details are in {log}."
    assert "in fail" in log.read_text()
    assert desktop_entry == "balance-lab"


def test_details_that_cannot_be_logged_are_in_the_dialog(tmp_path):
    (tmp_path / "balance-lab").touch()
    _desktop_entry, text, details = start(tmp_path)
    assert "could not be written" in text
    assert "in fail" in details
