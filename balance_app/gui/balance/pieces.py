"""The things that stand on the balance."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Protocol

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainterPath, QPen, QTransform
from PySide6.QtWidgets import QGraphicsEllipseItem, QGraphicsItem, QGraphicsPathItem, QGraphicsRectItem

from balance_app.gui.balance.geometry import Seat
from balance_app.gui.common.theme import colours, scaled_font
from balance_app.play.place import Place

PIECE_SIZE = 100.0
"""A look is drawn within a circle this wide around the origin, and scaled to its seat."""


class Look(Protocol):
    """How a piece looks. Equal looks are not drawn again."""

    def draw(self, parent: QGraphicsItem) -> None: ...


@dataclass(frozen=True)
class Token:
    """What a view is told of one thing. `key` identifies it, and `name` is what a screen reader says."""

    key: Hashable
    place: Place
    look: Look
    name: str
    seat: Seat | None = None
    """A seat of its own, in place of one in the tray's rows."""


def add_caption(parent: QGraphicsItem, text: str, box: QRectF, colour: str) -> None:
    """Centre `text` in `box`, as large as fits. It is an outline, so it scales without hinting."""
    font = scaled_font(1, bold=True)
    font.setPixelSize(64)
    outline = QPainterPath()
    outline.addText(0, 0, font, text)
    inked = outline.boundingRect()
    if inked.isEmpty():
        return
    scale = min(box.width() / inked.width(), box.height() / inked.height())
    outline.translate(-inked.center())
    item = QGraphicsPathItem(QTransform.fromScale(scale, scale).map(outline), parent)
    item.setPos(box.center())
    item.setPen(Qt.PenStyle.NoPen)
    item.setBrush(QColor(colour))


class Piece:
    """A token's items in the scene, with its rings for selection and for keyboard focus."""

    def __init__(self, token: Token, seat: Seat) -> None:
        self.token = token
        self.seat = seat
        self.item = QGraphicsRectItem(-PIECE_SIZE / 2, -PIECE_SIZE / 2, PIECE_SIZE, PIECE_SIZE)
        self.item.setPen(Qt.PenStyle.NoPen)
        self.item.setCursor(Qt.CursorShape.OpenHandCursor)
        token.look.draw(self.item)
        self.selection_ring = self._ring(48, QPen(QColor(colours().accent), 10))
        self.focus_ring = self._ring(57, QPen(QColor(colours().text), 4, Qt.PenStyle.DotLine))

    def _ring(self, radius: float, pen: QPen) -> QGraphicsEllipseItem:
        ring = QGraphicsEllipseItem(-radius, -radius, 2 * radius, 2 * radius, self.item)
        ring.setPen(pen)
        ring.hide()
        return ring

    @property
    def size(self) -> float:
        return self.item.scale() * PIECE_SIZE

    def put(self, centre: QPointF, size: float) -> None:
        self.item.setPos(centre)
        self.item.setScale(size / PIECE_SIZE)

    def covers(self, point: QPointF) -> bool:
        gap = point - self.item.pos()
        return QPointF.dotProduct(gap, gap) <= (self.size / 2) ** 2
