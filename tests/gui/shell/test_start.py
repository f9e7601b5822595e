"""Starting up, in a process of its own as it must be."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parents[2] / "play" / "samples"

PRELUDE = """
import os, sys
from PySide6.QtCore import QSettings, QStandardPaths, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QMessageBox
from balance_app.cli import main
from balance_app.gui import app
from balance_app.gui.common import solver_service
from balance_app.gui.shell import main_window

data = sys.argv.pop(1)
QStandardPaths.writableLocation = lambda _kind: data
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, data)
"""

FAILING_START = """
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
main()
"""

WATCHED_START = """
from functools import partial

build = main_window.MainWindow.__init__

def double_click(variable):
    if file := os.environ.pop(variable, None):
        QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(file))

def look(window):
    double_click("LATE_FILE")
    box = QApplication.activeModalWidget()
    if box or ".balance" in window.windowTitle():
        print(box.text() if box else window.windowTitle())
        window.close()
        QApplication.exit()
    else:
        QTimer.singleShot(20, partial(look, window))

def watched(window, *arguments):
    double_click("EARLY_FILE")
    build(window, *arguments)
    QTimer.singleShot(200, partial(look, window))

main_window.MainWindow.__init__ = watched
main()
"""


def run(script, data, *arguments, **environment):
    command = [sys.executable, "-c", PRELUDE + script, data, *arguments]
    return subprocess.run(
        command, env=os.environ | environment, capture_output=True, encoding="utf-8", timeout=150
    )


def start(data):
    ended = run(FAILING_START, data)
    assert ended.returncode == 70, ended.stderr
    return ended.stdout.split("|", 2)


def test_a_failure_to_start_is_shown_and_logged(tmp_path):
    desktop_entry, text, _details = start(tmp_path / "new")
    log = tmp_path / "new" / "errors.log"
    assert text == f"Balance Lab could not start: ValueError: no <b>luck\n\nThe details are in {log}."
    assert "in fail" in log.read_text()
    assert desktop_entry == "balance-lab"


def test_details_that_cannot_be_logged_are_in_the_dialog(tmp_path):
    (tmp_path / "taken").touch()
    _desktop_entry, text, details = start(tmp_path / "taken")
    assert "could not be written" in text
    assert "in fail" in details


@pytest.mark.parametrize("name", ["gone.balance", "gone"])
def test_a_missing_file_gets_a_dialog(tmp_path, name):
    ended = run(WATCHED_START, tmp_path, tmp_path / name)
    assert ended.stdout.startswith(f"Cannot read {tmp_path / name}: No such file"), ended.stderr


@pytest.mark.parametrize("when", ["EARLY_FILE", "LATE_FILE"])
def test_a_file_that_macos_names_in_an_event_is_opened(tmp_path, when):
    ended = run(WATCHED_START, tmp_path, **{when: str(SAMPLES / "version-1.balance")})
    assert (ended.returncode, ended.stdout.startswith("version-1.balance")) == (0, True), ended.stderr


def test_on_macos_qt_is_told_which_files_are_only_words_of_the_command(tmp_path):
    script = "sys.platform = 'darwin'; print(*app._application(None).arguments(), sep='|')"
    assert "game.balance" in run(script, tmp_path, "game.balance").stdout.strip().split("|")


@pytest.mark.skipif(sys.platform == "win32", reason="with no console, Qt waits in a message box of its own")
def test_outside_linux_a_failure_of_qt_is_told_in_its_own_words(tmp_path):
    ended = run("sys.platform = 'darwin'; app.run(None, None)", tmp_path, QT_QPA_PLATFORM="absent")
    assert ended.returncode == 2
    assert 'Could not find the Qt platform plugin "absent"' in ended.stderr
    assert "Error: This application failed to start" in ended.stderr
    assert "DISPLAY" not in ended.stderr
