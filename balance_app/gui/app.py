"""Starting the application, and catching what nothing else does."""

import os
import signal
import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import (
    QEvent,
    QMessageLogContext,
    QSettings,
    QStandardPaths,
    Qt,
    QTimer,
    QtMsgType,
    qInstallMessageHandler,
)
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from balance_app import __version__
from balance_app.assets import RESOURCES
from balance_app.gui.common.preferences import Preferences
from balance_app.gui.common.solver_service import SolverService
from balance_app.gui.common.widgets import show_problem
from balance_app.loading import loading
from balance_app.text import _

_NAME = "balance-lab"
_LOG_BYTES = 1_000_000
_EXIT_OWN_FAULT = 70


class _Application(QApplication):
    """macOS names a file that was double-clicked in an event, which may come before there is a window."""

    def __init__(self, file: Path | None) -> None:
        self._waiting = [file] if file else []
        self._open: Callable[[Path], None] = self._waiting.append
        # It sends the words of the command line that way too, and Qt drops only those that it was given.
        words = [*sys.orig_argv[1:], *sys.argv] if sys.platform == "darwin" else []
        super().__init__([_NAME, *(word for word in words if not word.startswith("-"))])

    def open_files_with(self, open_file: Callable[[Path], None]) -> None:
        self._open = open_file
        for file in self._waiting:
            open_file(file)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._open(Path(event.file()))
            return True
        return super().event(event)


def run(file: Path | None, language: str | None) -> int:
    app = _application(file)
    folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppDataLocation))
    log = folder / "errors.log"
    # Python handles Ctrl+C only while it runs, which is seldom. The game is always saved already.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Qt hands errors in slots to this hook, and slots already run while the window is built.
    early: list[BaseException] = []
    sys.excepthook = lambda _kind, error, _trace: early.append(error)
    try:
        # Imported here so that a damaged installation gets the dialog too.
        with loading():
            from balance_app.gui.shell.main_window import MainWindow

        settings = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, _NAME, "settings")
        window = MainWindow(Preferences(settings), folder, language)
        window.show()
    except Exception as error:
        _report_failed_start(error, log)
        return _EXIT_OWN_FAULT
    sys.excepthook = ErrorReporter(window, log)
    for missed in early:
        sys.excepthook(type(missed), missed, missed.__traceback__)
    QTimer.singleShot(0, window, partial(app.open_files_with, window.documents.open))
    return app.exec()


def _application(file: Path | None) -> _Application:
    usual_handler = qInstallMessageHandler(_explain_failure_to_start)
    app = _Application(file)
    qInstallMessageHandler(usual_handler)
    app.setApplicationName(_NAME)
    # Wayland desktops find the window's icon and name by this.
    app.setDesktopFileName(_NAME)
    app.setApplicationVersion(__version__)
    app.setWindowIcon(QIcon(str(RESOURCES / "icons" / "balance-lab.svg")))
    app.setStyle("Fusion")
    return app


def _explain_failure_to_start(kind: QtMsgType, _context: QMessageLogContext, message: str) -> None:
    """Qt aborts after a fatal message, and on Linux its advice on the way there is often wrong."""
    if kind == QtMsgType.QtFatalMsg:
        advice = _(
            "Qt cannot open the display ({platform}). Check that DISPLAY or WAYLAND_DISPLAY names a running "
            "one. If there is none, install xvfb and use xvfb-run."
        ).format(platform=os.environ.get("QT_QPA_PLATFORM", sys.platform))
        cause = advice if sys.platform == "linux" else message
        print(_("Error: {message}").format(message=cause), file=sys.stderr, flush=True)
        os._exit(2)
    elif sys.platform != "linux":
        print(message, file=sys.stderr, flush=True)


class ErrorReporter:
    """Logs an unexpected error and tells the user. States are immutable, so the game is still sound."""

    def __init__(self, window: QWidget, log: Path) -> None:
        self._window = window
        self._log = log

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        where, details = _log(error, self._log)
        # An error in painting comes again and again; one message is enough.
        if not isinstance(QApplication.activeModalWidget(), QMessageBox):
            template = _("Something went wrong: {error}\n\nYour game is safe. {where}")
            show_problem(self._window, template.format(error=_summary(error), where=where), details)


def _report_failed_start(error: Exception, log: Path) -> None:
    # A half-built window may have begun a search, and Qt aborts if the program ends with one running.
    for widget in QApplication.topLevelWidgets():
        services: Iterable[SolverService] = widget.findChildren(SolverService)
        for service in services:
            service.shut_down()
        widget.deleteLater()
    where, details = _log(error, log)
    text = _("Balance Lab could not start: {error}\n\n{where}").format(error=_summary(error), where=where)
    box = QMessageBox(QMessageBox.Icon.Critical, _("Balance Lab"), text, QMessageBox.StandardButton.Close)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDetailedText(details)
    box.exec()


def _summary(error: BaseException) -> str:
    return traceback.format_exception_only(error)[-1].strip()[:300]


def _log(error: BaseException, log: Path) -> tuple[str, str]:
    """Returns a sentence on where the details are, and the details themselves if the log refused them."""
    import logging.handlers  # Slow to load, and seldom needed.

    details = "".join(traceback.format_exception(error))
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        handler = logging.handlers.RotatingFileHandler(
            log, maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8", errors="backslashreplace"
        )
        with closing(handler):
            handler.setFormatter(logging.Formatter(f"%(asctime)s Balance Lab {__version__}\n%(message)s"))
            handler.emit(logging.makeLogRecord({"msg": details}))
    except OSError:
        return _("The details could not be written to {log}, so they are given here.").format(
            log=log
        ), details
    return _("The details are in {log}.").format(log=log), ""
