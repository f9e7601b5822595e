"""A real window with scratch settings, for the benchmarks and the manual's pictures."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from balance_app.gui.common.preferences import Preferences
from balance_app.gui.shell.main_window import MainWindow


@contextmanager
def scratch_desktop(*qt_options: str) -> Iterator[tuple[Preferences, Path]]:
    app = QApplication.instance() or QApplication(["benchmark", *qt_options])
    app.setStyle("Fusion")
    with TemporaryDirectory() as name:
        yield Preferences(QSettings(f"{name}/settings.ini", QSettings.Format.IniFormat)), Path(name)


def settle(window: MainWindow) -> None:
    QTest.qWait(500)
    while window.service.busy:
        QTest.qWait(50)
