"""The things that can be dragged: a game describes each as a `Token`, and the scene shows it as a `Piece`."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Protocol

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPen
from PySide6.QtWidgets import QGraphicsEllipseItem, QGraphicsRectItem

from balance_app.drawing.seats import FULL_SIZE, Seat
from balance_app.drawing.shapes import Drawing, Inset
from balance_app.gui.common.drawing_items import add_drawing
from balance_app.gui.common.theme import colours
from balance_app.play.place import Place


class Drawable(Protocol):
    """A value that can draw itself about `FULL_SIZE` wide, such as a ball, a weight or a heap."""

    def drawing(self) -> Drawing: ...


@dataclass(frozen=True)
class Token:
    """What a game tells the view about one thing."""

    key: Hashable
    """It identifies the thing from one move to the next, and in the view's signals."""
    place: Place
    look: Drawable
    name: str
    """Its tool tip, and what a screen reader says."""
    seat: Seat | None = None
    """A seat of its own, in place of one in the tray's rows."""
    scale: float = 1
    """Below 1 it leaves some of its seat empty, which hints at a smaller mass."""
    is_round: bool = False
    """Whether it is a circle. Anything else may reach into the corners of its square."""

    def looks_like(self, other: "Token") -> bool:
        return (self.look, self.scale) == (other.look, other.scale)


class Piece:
    """A token's items in the scene, with its rings for selection and for keyboard focus."""

    def __init__(self, token: Token, seat: Seat) -> None:
        self.token = token
        self.seat = seat
        self.item = QGraphicsRectItem(-FULL_SIZE / 2, -FULL_SIZE / 2, FULL_SIZE, FULL_SIZE)
        self.item.setPen(Qt.PenStyle.NoPen)
        self.item.setCursor(Qt.CursorShape.OpenHandCursor)
        drawing, scale, theme = token.look.drawing(), token.scale, colours()
        # It stands on the bottom of its square, so that a small thing still rests on its pan.
        left, top = -drawing.width * scale / 2, FULL_SIZE / 2 - drawing.height * scale
        add_drawing(self.item, Inset(drawing, left, top, scale))
        dots = QPen(QColor(theme.text), 4, Qt.PenStyle.DotLine)
        if token.is_round:
            self.selection_ring = self._ring(48, QPen(QColor(theme.accent), 10))
            self.focus_ring = self._ring(57, dots)
        else:
            self.selection_ring = self._ring(58, QPen(QColor(theme.accent), 4))
            self.selection_ring.setBrush(QColor(theme.accent_soft))
            self.focus_ring = self._ring(65, dots)

    def _ring(self, radius: float, pen: QPen) -> QGraphicsEllipseItem:
        ring = QGraphicsEllipseItem(QRectF(-radius, -radius, 2 * radius, 2 * radius), self.item)
        ring.setPen(pen)
        ring.hide()
        if not self.token.is_round:
            # Lower and behind, or it would cut across the corners.
            ring.setY(14)
            ring.setZValue(-1)
        return ring

    @property
    def size(self) -> float:
        return self.item.scale() * FULL_SIZE

    def put(self, centre: QPointF, size: float) -> None:
        self.item.setPos(centre)
        self.item.setScale(size / FULL_SIZE)

    def circle_contains(self, point: QPointF) -> bool:
        gap = point - self.item.pos()
        return QPointF.dotProduct(gap, gap) <= (self.size / 2) ** 2

    def corners_contain(self, point: QPointF) -> bool:
        """Whether it is not round, and `point` is in its square."""
        return not self.token.is_round and self.item.sceneBoundingRect().contains(point)
