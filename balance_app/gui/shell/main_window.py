"""The main window: it holds the games and the services, and builds the tabs and the menus around them."""

from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QMainWindow
from shiboken6 import delete

from balance_app.gui.common.preferences import Preferences
from balance_app.gui.common.solver_service import SolverService
from balance_app.gui.common.widgets import announce, confirm
from balance_app.gui.common.workspace import Workspace
from balance_app.gui.export import Exporter
from balance_app.gui.lessons.controller import LessonController
from balance_app.gui.shell.appearance import Appearance
from balance_app.gui.shell.documents import Documents
from balance_app.gui.shell.menus import Menus
from balance_app.gui.shell.progress_bar import SearchProgress
from balance_app.gui.shell.tabs import Tabs
from balance_app.text import _

_TELL_MILLISECONDS = 8_000
_ROOM_FOR_PLAIN_TYPE = 1024, 640
_FRAME = QSize(2, 32)
"""The real one is not known until the window is shown."""


class MainWindow(QMainWindow):
    def __init__(self, preferences: Preferences, data_folder: Path, language: str | None = None) -> None:
        super().__init__()
        self.preferences = preferences
        self.presenting = False
        self._may_lose_progress = False
        self.appearance = Appearance(preferences, language, self)
        self.service = SolverService(self)
        self.workspace = Workspace(data_folder, self.service, preferences, self)
        self.exporter = Exporter(self, self.service, preferences.settings)
        self.lessons = LessonController(self.workspace, self.service, self.exporter, preferences, self)
        self.documents = Documents(self.workspace, self.service, preferences, self)
        self.lessons.file_wanted.connect(self.documents.browse)
        self.documents.homework_opened.connect(self.lessons.receive)
        self._build()
        self.appearance.add_style_sheet()
        self.workspace.told.connect(self.tell)
        self.exporter.reported.connect(self.tell)
        self.service.failed.connect(self.tell)
        # Queued, because the menu that asked for the change is among the things that are rebuilt.
        self.appearance.changed.connect(self._rebuild, Qt.ConnectionType.QueuedConnection)
        self.setAcceptDrops(True)
        if not self.restoreGeometry(preferences.geometry):
            self.resize(QSize(1360, 800).boundedTo(self.screen().availableSize() - _FRAME))

    def tell(self, news: str) -> None:
        self.statusBar().showMessage(news, _TELL_MILLISECONDS)
        announce(self.statusBar(), news)

    def toggle_presentation(self) -> None:
        """Full screen, with type as large as the screen has room for."""
        if not self.presenting:
            self.preferences.geometry = self.saveGeometry()
        self.presenting = not self.presenting
        screen, (width, height) = self.screen().size(), _ROOM_FOR_PLAIN_TYPE
        largest = max(1.1, min(screen.width() / width, screen.height() / height))
        self.appearance.set_type_scale(largest if self.presenting else 1.0)
        # After the rebuild, or the large type would keep the window from shrinking to its old size.
        QTimer.singleShot(0, self, self._fit_screen)

    def _fit_screen(self) -> None:
        if self.presenting:
            self.showFullScreen()
        else:
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            self.showNormal()
            self.restoreGeometry(self.preferences.geometry)

    def _build(self) -> None:
        self.tabs = Tabs(self.lessons, self.preferences, presenting=self.presenting)
        self.documents.game_file_opened.connect(self.tabs.open)
        for part in (self.tabs.tabBar(), self.tabs.challenges):
            part.setVisible(not self.presenting)
        self.setCentralWidget(self.tabs)
        self.tabs.current.setFocus()
        menus = Menus(self.tabs, self.documents, self.exporter, self.service, self.appearance)
        menus.presenting.setChecked(self.presenting)
        menus.presentation_toggled.connect(self.toggle_presentation)
        self.setMenuBar(menus)
        self.progress = SearchProgress(self.service)
        self.statusBar().addPermanentWidget(self.progress)
        self.progress.hide()
        self.documents.show_title()

    def _rebuild(self) -> None:
        """Widgets own no game and no analysis, so a new language or theme is simply a new set of widgets."""
        self.statusBar().removeWidget(self.progress)
        self.progress.deleteLater()
        # On macOS, a menu bar that goes after its successor has come takes Quit and About with it.
        delete(self.menuBar())
        old = self.tabs
        self._build()
        self.tabs.take_over(old)
        self.tabs.show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.service.busy:
            self.service.cancel_all()
        elif event.key() == Qt.Key.Key_Escape and self.presenting:
            self.toggle_presentation()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.documents.open(
            Path(next(url for url in event.mimeData().urls() if url.isLocalFile()).toLocalFile())
        )
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def _close_anyway(self) -> None:
        self._may_lose_progress = True
        QTimer.singleShot(0, self, self.close)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.tabs.current.controller.set_playing(False)
        if (cause := self.workspace.unsaved_progress()) and not self._may_lose_progress:
            warning = _("Some of your progress is not saved yet, and closing now would lose it. {cause}")
            confirm(self, warning.format(cause=cause), (_("Close anyway"), self._close_anyway))
            event.ignore()
            return
        self.service.shut_down()
        self.workspace.close()
        if not self.presenting:
            self.preferences.geometry = self.saveGeometry()
        super().closeEvent(event)
