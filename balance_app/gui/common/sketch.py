"""Showing a `Drawing` in a scene, in the window's colours. Stock items, so that painting runs no Python."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainterPath, QPolygonF, QTransform
from PySide6.QtWidgets import (
    QApplication,
    QGraphicsItem,
    QGraphicsPathItem,
    QGraphicsRectItem,
    QGraphicsSimpleTextItem,
)

from balance_app.drawing import palette
from balance_app.drawing.shapes import Box, Inset, Line, Text
from balance_app.export.painting import brush_for, pen_for
from balance_app.gui.common.theme import colours

# Qt takes only whole pixel sizes, so text is set at one size and scaled.
_EM = 64


def sketch(inset: Inset, parent: QGraphicsItem | None = None) -> QGraphicsRectItem:
    """One item, as large as the drawing and placed as the inset says, that holds all the rest."""
    holder = QGraphicsRectItem(0, 0, inset.drawing.width, inset.drawing.height, parent)
    holder.setPen(Qt.PenStyle.NoPen)
    holder.setPos(inset.x, inset.y)
    holder.setScale(inset.scale)
    holder.setRotation(inset.degrees)
    for shape in inset.drawing.shapes:
        if isinstance(shape, Inset):
            sketch(shape, holder)
        elif isinstance(shape, Text):
            _write(shape, holder)
        else:
            _outline(shape, holder)
    return holder


def _themed(colour: str) -> QColor:
    theme = colours()
    roles = {
        palette.INK: theme.text,
        palette.MUTED: theme.muted,
        palette.RULE: theme.muted,
        palette.GRID: theme.border,
        palette.PAPER: theme.surface,
        palette.PANEL: theme.window,
        palette.ACCENT: theme.accent,
        palette.ACCENT_WASH: theme.accent_soft,
        palette.CONTRAST: theme.warm,
        palette.GOOD: theme.good,
        palette.DANGER: theme.error,
        palette.DANGER_WASH: theme.error_soft,
    }
    return QColor(roles.get(colour, colour))


def _outline(shape: Box | Line, parent: QGraphicsItem) -> None:
    path = QPainterPath()
    if isinstance(shape, Box):
        path.addRoundedRect(QRectF(*shape[:4]), shape.radius, shape.radius)
    else:
        path.addPolygon(QPolygonF([QPointF(*point) for point in shape.points]))
    item = QGraphicsPathItem(path, parent)
    item.setPen(pen_for(shape, _themed))
    item.setBrush(brush_for(shape.fill, _themed))


def _write(text: Text, parent: QGraphicsItem) -> None:
    font = QApplication.font()
    font.setPixelSize(_EM)
    font.setBold(text.font.bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    metrics, scale = QFontMetricsF(font), text.font.size / _EM
    natural = metrics.horizontalAdvance(text.text) * scale
    # A font that is wider than the layout allowed for is narrowed to fit.
    width = min(natural, text.font.width(text.text))
    item = QGraphicsSimpleTextItem(text.text, parent)
    item.setFont(font)
    item.setBrush(_themed(text.colour))
    item.setTransform(QTransform.fromScale(scale * width / natural if natural else scale, scale))
    item.setPos(text.left(width), text.baseline - metrics.ascent() * scale)
