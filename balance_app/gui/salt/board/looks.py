"""Brass weights, heaps of salt, cups, bowls and the bag, as stock graphics items."""

from dataclasses import dataclass
from random import Random

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QGradient, QLinearGradient, QPainterPath, QPen
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPathItem

from balance_app.gui.balance import PIECE_SIZE, add_caption
from balance_app.gui.balance.beam_balance import brass
from balance_app.gui.balance.pieces import Piece
from balance_app.gui.common.theme import colours

_FLOOR = PIECE_SIZE / 2
_BRASS_EDGE, _ENGRAVING = "#6f4f16", "#3b2a08"
_SALT_EDGE, _SALT_GRAIN, _SALT_INK = "#7f8a9a", "#a9b3c2", "#222a36"
_SACK_EDGE, _SACK_INK = "#6b4f2c", "#3d2b14"
_CUP_EDGE = "#3f6f8f"
_BOWL_EDGE, _BOWL_INK = "#8a3f1d", "#3a1706"
_GRAINS = 150


@dataclass(frozen=True)
class WeightLook:
    """`size` is 1 for the heaviest of its kind, and less for the others."""

    caption: str
    size: float

    def draw(self, parent: QGraphicsItem) -> None:
        body = QPainterPath(QPointF(-8, -28))
        body.cubicTo(-6, -14, -14, -13, -28, -11)
        body.quadTo(-36, -10, -36, -2)
        body.lineTo(-36, 44)
        body.lineTo(36, 44)
        body.lineTo(36, -2)
        body.quadTo(36, -10, 28, -11)
        body.cubicTo(14, -13, 6, -14, 8, -28)
        knob, foot = QPainterPath(), QPainterPath()
        knob.addEllipse(QPointF(0, -34), 17, 11)
        foot.addRoundedRect(QRectF(-39, 42, 78, 8), 3, 3)
        weight = _standing(_shape(parent, body, brass(upright=True), _BRASS_EDGE), self.size)
        for part in (knob, foot):
            _shape(weight, part, brass(upright=True), _BRASS_EDGE)
        add_caption(weight, self.caption, QRectF(-30, 2, 60, 31), _ENGRAVING)


@dataclass(frozen=True)
class HeapLook:
    """The scoop marks the salt to pour from."""

    caption: str
    size: float
    scoop: bool = False

    def draw(self, parent: QGraphicsItem) -> None:
        mound = QPainterPath(QPointF(-51, _FLOOR))
        mound.quadTo(-50, 40, -44, 33)
        mound.quadTo(-40, 15, -30, 6)
        mound.quadTo(-24, -9, -13, -16)
        mound.quadTo(-2, -27, 11, -17)
        mound.quadTo(22, -12, 29, 3)
        mound.quadTo(40, 13, 44, 32)
        mound.quadTo(50, 39, 51, _FLOOR)
        mound.closeSubpath()
        heap = _standing(_shape(parent, mound, _shaded("#ffffff", "#d9dfe9"), _SALT_EDGE), self.size)
        _shape(heap, _grains(mound), QBrush(QColor(_SALT_GRAIN)))
        add_caption(heap, self.caption, QRectF(-36, 15, 72, 30), _SALT_INK)
        if self.scoop:
            add_scoop(heap)


@dataclass(frozen=True)
class CupLook:
    """All cups are one size, as they must weigh the same. One with no caption is empty."""

    caption: str = ""

    def draw(self, parent: QGraphicsItem) -> None:
        salt = QPainterPath(QPointF(-36, -12))
        salt.quadTo(0, -52, 36, -12)
        body = QPainterPath(QPointF(-41, -12))
        for x, y in ((-31, _FLOOR), (31, _FLOOR), (41, -12)):
            body.lineTo(x, y)
        rim = QPainterPath()
        rim.addRoundedRect(QRectF(-45, -17, 90, 8), 4, 4)
        if self.caption:
            _shape(parent, salt, _shaded("#ffffff", "#d9dfe9"), _SALT_EDGE)
        for part in (body, rim):
            _shape(parent, part, _shaded("#dcf0fa", "#a5cde4"), _CUP_EDGE)
        add_caption(parent, self.caption, QRectF(-31, 5, 62, 28), _SALT_INK)


@dataclass(frozen=True)
class BagLook:
    scoop: bool = False

    def draw(self, parent: QGraphicsItem) -> None:
        salt = QPainterPath(QPointF(-27, -16))
        salt.quadTo(0, -54, 27, -16)
        sack = QPainterPath(QPointF(-28, -12))
        sack.cubicTo(-40, 8, -46, _FLOOR, -32, _FLOOR)
        sack.lineTo(32, _FLOOR)
        sack.cubicTo(46, _FLOOR, 40, 8, 28, -12)
        rim = QPainterPath()
        rim.addRoundedRect(QRectF(-34, -20, 68, 13), 6, 6)
        top = _shape(parent, salt, _shaded("#ffffff", "#d9dfe9"), _SALT_EDGE)
        for part in (sack, rim):
            _shape(top, part, _shaded("#e6cb9f", "#b8925c"), _SACK_EDGE)
        add_caption(top, "?", QRectF(-20, 4, 40, 34), _SACK_INK)
        if self.scoop:
            add_scoop(top)


@dataclass(frozen=True)
class BowlLook:
    """`share` is how much of its target it holds, and `holding` says that in figures."""

    target: str
    holding: str
    share: float

    def draw(self, parent: QGraphicsItem) -> None:
        if self.share:
            peak = -24 - 14 * self.share
            salt = QPainterPath(QPointF(-43, -4))
            salt.cubicTo(-30, peak * 1.3, 30, peak * 1.3, 43, -4)
            _shape(parent, salt, _shaded("#ffffff", "#d9dfe9"), _SALT_EDGE)
            add_caption(parent, self.holding, QRectF(-24, -26, 48, 16), _SALT_INK)
        body = QPainterPath(QPointF(-47, -4))
        body.cubicTo(-47, 28, -34, 40, -20, 44)
        for x, y in ((-23, _FLOOR), (23, _FLOOR), (20, 44)):
            body.lineTo(x, y)
        body.cubicTo(34, 40, 47, 28, 47, -4)
        rim = QPainterPath()
        rim.addRoundedRect(QRectF(-50, -8, 100, 7), 3.5, 3.5)
        full = self.share == 1
        glaze = _shaded("#c9f0d4", "#6fc48c") if full else _shaded("#fbd9bd", "#e69a63")
        for part in (body, rim):
            _shape(parent, part, glaze, "#1d7340" if full else _BOWL_EDGE)
        add_caption(parent, self.target, QRectF(-33, 6, 66, 27), _BOWL_INK)
        if full:
            _add_tick(parent).setPos(38, -30)


def widen_rings(piece: Piece) -> None:
    """Rings that hug a ball would cut across these looks, which fill their corners."""
    piece.selection_ring.setRect(-58, -44, 116, 116)
    piece.selection_ring.setPen(QPen(QColor(colours().accent), 4))
    piece.selection_ring.setBrush(QColor(colours().accent_soft))
    piece.focus_ring.setRect(-65, -51, 130, 130)
    for ring in (piece.selection_ring, piece.focus_ring):
        ring.setZValue(-1)


def _shape(parent: QGraphicsItem, path: QPainterPath, brush: QBrush, edge: str = "") -> QGraphicsPathItem:
    item = QGraphicsPathItem(path, parent)
    item.setBrush(brush)
    item.setPen(QPen(QColor(edge), 1.8) if edge else QPen(Qt.PenStyle.NoPen))
    return item


def _standing(item: QGraphicsPathItem, size: float) -> QGraphicsPathItem:
    """Shrink towards the floor, so that a small thing still rests on its pan."""
    item.setTransformOriginPoint(0, _FLOOR)
    item.setScale(size)
    return item


def _shaded(lit: str, shadow: str) -> QBrush:
    gradient = QLinearGradient(0.35, 0.2, 0.9, 1)
    gradient.setCoordinateMode(QGradient.CoordinateMode.ObjectMode)
    gradient.setColorAt(0, QColor(lit))
    gradient.setColorAt(1, QColor(shadow))
    return QBrush(gradient)


def _grains(mound: QPainterPath) -> QPainterPath:
    grains, scatter = QPainterPath(), Random(1)
    for _grain in range(_GRAINS):
        grain = QRectF(scatter.uniform(-48, 46), scatter.uniform(-24, 46), 2, 2)
        if mound.contains(grain) and (grain.y() < 12 or abs(grain.x()) > 37):
            grains.addRect(grain)
    return grains


def add_scoop(salt: QGraphicsItem) -> QGraphicsItem:
    scoop = QPainterPath()
    scoop.setFillRule(Qt.FillRule.WindingFill)
    scoop.addRoundedRect(QRectF(-11, -14, 22, 30), 10, 12)
    scoop.addRoundedRect(QRectF(-4, -42, 8, 34), 4, 4)
    item = _shape(salt, scoop, QBrush(QColor(colours().accent)))
    item.setFlag(QGraphicsItem.GraphicsItemFlag.ItemStacksBehindParent)
    item.setPos(19, -17)
    item.setRotation(42)
    return item


def _add_tick(heap: QGraphicsItem) -> QGraphicsItem:
    disc = QPainterPath()
    disc.addEllipse(QPointF(0, 0), 14, 14)
    badge = _shape(heap, disc, QBrush(QColor(colours().accent)))
    badge.setPos(30, -16)
    tick = QPainterPath(QPointF(-7, 0))
    tick.lineTo(-2, 6)
    tick.lineTo(7, -6)
    _shape(badge, tick, QBrush()).setPen(QPen(QColor(colours().on_accent), 4))
    return badge
