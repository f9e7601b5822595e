"""What an export will look like: its pages one at a time, or the beginning of its text."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFontDatabase, QImage, QPalette, QPixmap, QResizeEvent
from PySide6.QtWidgets import QLabel, QPlainTextEdit, QScrollArea, QStackedWidget, QWidget

from balance_app.drawing.shapes import Drawing
from balance_app.export.painting import image
from balance_app.gui.common.solver_service import SolverService
from balance_app.gui.common.widgets import STRETCH, button, column, panel, row
from balance_app.text import _

_SCALES = 0.6, 1.25
_RESIZE_PAUSE_MILLISECONDS = 120
_BESIDE_PAGE = 12


class Preview(QWidget):
    def __init__(self, service: SolverService) -> None:
        super().__init__()
        self._service = service
        self._pages: Sequence[Drawing] = ()
        self._page = 0
        self.picture = QLabel()
        self.picture.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._scroller = QScrollArea()
        self._scroller.setAccessibleName(_("Preview"))
        self._scroller.setWidgetResizable(True)
        self._scroller.setWidget(self.picture)
        self._scroller.setBackgroundRole(QPalette.ColorRole.Mid)
        self.text = QPlainTextEdit()
        self.text.setReadOnly(True)
        self.text.setTabChangesFocus(True)
        self.text.setAccessibleName(_("Preview"))
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self._stack = QStackedWidget()
        self._stack.addWidget(self._scroller)
        self._stack.addWidget(self.text)
        self.previous_button = button(_("Previous page"), self._turn_back)
        self.next_button = button(_("Next page"), self._turn_on)
        self.page_label = QLabel()
        self._pager = panel(row(STRETCH, self.previous_button, self.page_label, self.next_button, STRETCH))
        self.setLayout(layout := column(self._stack, self._pager))
        layout.setContentsMargins(0, 0, 0, 0)
        self._pager.hide()
        self._resized = QTimer(self)
        self._resized.setSingleShot(True)
        self._resized.timeout.connect(self._draw)

    def display(self, content: Sequence[Drawing] | str) -> None:
        """Show pages, or a text. With no pages, the preview is left empty."""
        self._pages = () if isinstance(content, str) else content
        self.text.setPlainText(content if isinstance(content, str) else "")
        self._stack.setCurrentWidget(self.text if isinstance(content, str) else self._scroller)
        self._pager.setVisible(len(self._pages) > 1)
        self._turn_to(self._page if self._page < len(self._pages) else 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._pages:
            self._resized.start(_RESIZE_PAUSE_MILLISECONDS)

    def _turn_back(self) -> None:
        self._turn_to(self._page - 1)

    def _turn_on(self) -> None:
        self._turn_to(self._page + 1)

    def _turn_to(self, page: int) -> None:
        self._page = page
        self.page_label.setText(_("Page {number} of {count}").format(number=page + 1, count=len(self._pages)))
        self.previous_button.setEnabled(page > 0)
        self.next_button.setEnabled(page + 1 < len(self._pages))
        self._draw()

    def _draw(self) -> None:
        if not self._pages:
            self._service.drop(self, "page")
            self.picture.clear()
            return
        page, (least, most) = self._pages[self._page], _SCALES
        room = self.width() - self._scroller.verticalScrollBar().sizeHint().width() - 2 * _BESIDE_PAGE
        scale = min(max(room / page.width, least), most) * self.devicePixelRatio()
        job = partial(image, page, scale=scale)
        self._service.submit(
            self, "page", job, self._show_page, label=_("Drawing the preview"), time_limit=None
        )

    def _show_page(self, page: QImage) -> None:
        page.setDevicePixelRatio(self.devicePixelRatio())
        self.picture.setPixmap(QPixmap.fromImage(page))
