"""The number line in the window. A click on a cell, or Enter, chooses its load or reading."""

from collections.abc import Collection

from PySide6.QtCore import QPoint, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPen,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QGraphicsRectItem, QGraphicsScene, QGraphicsView

from balance_app.drawing.shapes import Inset
from balance_app.drawing.weights.number_line import number_line
from balance_app.gui.common.drawing_items import drawing_item
from balance_app.gui.common.theme import colours
from balance_app.gui.common.widgets import announce
from balance_app.text import _
from balance_app.text.weights.cells import Cell

_MARGIN = 8


class LineView(QGraphicsView):
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.cells: list[Cell] = []
        self.marked: tuple[int, ...] = ()
        self._areas: list[QRectF] = []
        self._at = 0
        self._ring: QGraphicsRectItem | None = None
        self.setScene(QGraphicsScene(self))
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setBackgroundBrush(QColor(colours().surface))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAcceptDrops(False)
        self.setMouseTracking(True)
        self.setMinimumHeight(4 * self.fontMetrics().height())
        self.setAccessibleName(_("Number line"))

    def show_cells(self, cells: list[Cell], marked: Collection[int]) -> None:
        if (cells, tuple(marked)) != (self.cells, self.marked):
            self.cells, self.marked, self._at = cells, tuple(marked), min(self._at, len(cells) - 1)
            self._draw()

    def position_of(self, value: int) -> QPoint:
        at = [cell.value for cell in self.cells].index(value)
        return self.mapFromScene(self._areas[at].center())

    def _draw(self) -> None:
        if not (self.isVisible() and self.cells):
            return
        # The scroll bar's room is always kept, or its coming and going would lay the cells out again.
        width = self.maximumViewportSize().width() - self.verticalScrollBar().sizeHint().width() - _MARGIN
        height = self.maximumViewportSize().height() - 2 * _MARGIN
        drawing, areas = number_line(self.cells, width, height, marked=self.marked)
        self.scene().clear()
        self.scene().addItem(drawing_item(Inset(drawing, 0, 0)))
        self.setSceneRect(-2, -2, drawing.width + 4, drawing.height + 4)
        self._areas = [QRectF(*area) for area in areas]
        self._ring = self.scene().addRect(QRectF(), QPen(QColor(colours().text), 2, Qt.PenStyle.DotLine))
        self._show_focus(self.hasFocus())

    def _show_focus(self, shown: bool) -> None:
        if self._ring and self._at < len(self._areas):
            self._ring.setRect(self._areas[self._at].adjusted(-2, -2, 2, 2))
            self._ring.setVisible(shown)

    def _cell_at(self, event: QMouseEvent) -> int | None:
        point = self.mapToScene(event.position().toPoint())
        return next((at for at, area in enumerate(self._areas) if area.contains(point)), None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._draw()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._draw()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._show_focus(event.reason() is not Qt.FocusReason.MouseFocusReason)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._show_focus(False)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = self._cell_at(event)
        self.setToolTip("" if at is None else self.cells[at].words)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (at := self._cell_at(event)) is not None:
            self._at = at
            self.chosen.emit(self.cells[at].value)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        across = sum(area.top() == self._areas[0].top() for area in self._areas)
        key = Qt.Key
        steps: dict[int, int] = {
            key.Key_Left: -1,
            key.Key_Right: 1,
            key.Key_Up: -across,
            key.Key_Down: across,
        }
        if event.key() in steps:
            self._at = min(max(self._at + steps[event.key()], 0), len(self._areas) - 1)
            self._show_focus(True)
            self.ensureVisible(self._areas[self._at], 0, 0)
            announce(self, self.cells[self._at].words)
        elif event.key() in (key.Key_Return, key.Key_Enter, key.Key_Space):
            self.chosen.emit(self.cells[self._at].value)
        else:
            event.ignore()
