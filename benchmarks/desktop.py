"""A real window with scratch settings, for the benchmarks that need one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from balance_app.gui.common.preferences import Preferences


@contextmanager
def scratch_desktop(*qt_options: str) -> Iterator[tuple[Preferences, Path]]:
    app = QApplication(["benchmark", *qt_options])
    app.setStyle("Fusion")
    with TemporaryDirectory() as name:
        yield Preferences(QSettings(f"{name}/settings.ini", QSettings.Format.IniFormat)), Path(name)
