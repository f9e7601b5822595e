"""Turning a `Drawing` into the items of a Qt scene, in the colours of the window's theme.

The items are of Qt's own classes, so painting them runs no Python.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import groupby

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPixmap, QPolygonF, QTransform
from PySide6.QtWidgets import (
    QApplication,
    QGraphicsItem,
    QGraphicsPathItem,
    QGraphicsRectItem,
    QGraphicsScene,
    QGraphicsSimpleTextItem,
)

from balance_app.drawing import palette
from balance_app.drawing.shapes import Box, Drawing, Inset, Line, Shape, Text
from balance_app.export.painting import brush_for, pen_for
from balance_app.gui.common.theme import Colours, colours

# Qt takes only whole pixel sizes, so text is set at one size and scaled.
_EM = 64
_POINTS_OF_A_CURVE = 10


def drawing_item(inset: Inset, parent: QGraphicsItem | None = None) -> QGraphicsRectItem:
    """One item, as large as the drawing and placed as the inset says, that holds all the rest."""
    holder = QGraphicsRectItem(0, 0, inset.drawing.width, inset.drawing.height, parent)
    holder.setPen(Qt.PenStyle.NoPen)
    holder.setPos(inset.x, inset.y)
    holder.setScale(inset.scale)
    holder.setRotation(inset.degrees)
    _ItemMaker(holder, outline_text=False).add(inset.drawing, QTransform())
    return holder


def add_drawing(parent: QGraphicsItem, inset: Inset) -> None:
    """Add a drawing to an item that glides and changes size.

    Its text becomes outlines, since Qt would render glyphs anew at each size and snap them to pixels.
    """
    _ItemMaker(parent, outline_text=True).add(inset.drawing, _placing(inset))


def pixmap(drawing: Drawing, size: int, pixel_ratio: float) -> QPixmap:
    """A square drawing as an icon, `size` logical pixels wide."""
    scene = QGraphicsScene(0, 0, drawing.width, drawing.height)
    scene.addItem(drawing_item(Inset(drawing, 0, 0)))
    icon = QPixmap(round(size * pixel_ratio), round(size * pixel_ratio))
    icon.fill(Qt.GlobalColor.transparent)
    with QPainter(icon) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        scene.render(painter)
    icon.setDevicePixelRatio(pixel_ratio)
    return icon


class _ItemMaker:
    """Makes each shape a direct child of `parent`, however deep its inset, as every item slows painting."""

    def __init__(self, parent: QGraphicsItem, *, outline_text: bool) -> None:
        self._parent = parent
        self._outline_text = outline_text
        self._replacements = _theme_replacements(colours())

    def add(self, drawing: Drawing, placing: QTransform) -> None:
        for _key, run in groupby(drawing.shapes, _merging_key):
            first, *others = run
            if isinstance(first, Inset):
                self.add(first.drawing, _placing(first) * placing)
            elif isinstance(first, Text):
                self._add_text(first, placing)
            else:
                self._add_outline(first, _outline([first, *others]), placing)

    def _add_outline(self, shape: Box | Line, outline: QPainterPath, placing: QTransform) -> None:
        pen = pen_for(shape, self._colour)
        is_curved = len(shape.points) > _POINTS_OF_A_CURVE if isinstance(shape, Line) else shape.radius > 0
        if is_curved:
            pen.setJoinStyle(Qt.PenJoinStyle.BevelJoin)  # Round joins are slow, and do not show on a curve.
        item = QGraphicsPathItem(outline, self._parent)
        item.setPen(pen)
        item.setBrush(brush_for(shape.fill, self._colour))
        item.setTransform(placing)

    def _add_text(self, text: Text, placing: QTransform) -> None:
        font = _font(bold=text.font.bold)
        metrics, scale = QFontMetricsF(font), text.font.size / _EM
        natural = metrics.horizontalAdvance(text.text) * scale
        # A font that is wider than the layout allowed for is narrowed to fit.
        width = min(natural, text.font.width(text.text))
        item: QGraphicsPathItem | QGraphicsSimpleTextItem
        if self._outline_text:
            item = QGraphicsPathItem(_letter_outlines(text.text, text.font.bold, font.family()), self._parent)
            item.setPen(Qt.PenStyle.NoPen)
        else:
            item = QGraphicsSimpleTextItem(text.text, self._parent)
            item.setFont(font)
        item.setBrush(self._colour(text.colour))
        corner = QTransform.fromTranslate(text.left(width), text.baseline - metrics.ascent() * scale)
        item.setTransform(corner.scale(scale * width / natural if natural else scale, scale) * placing)

    def _colour(self, colour: str) -> QColor:
        return QColor(self._replacements.get(colour, colour))


def _font(*, bold: bool) -> QFont:
    font = QApplication.font()
    font.setPixelSize(_EM)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


@lru_cache(maxsize=1024)
def _letter_outlines(text: str, bold: bool, _family: str) -> QPainterPath:
    """Cached, as hundreds of balls keep their labels when their marks change. `_family` is only a key."""
    font, letters = _font(bold=bold), QPainterPath()
    letters.setFillRule(Qt.FillRule.WindingFill)
    letters.addText(0, QFontMetricsF(font).ascent(), font, text)
    return letters


def _merging_key(shape: Shape) -> object:
    """Neighbours with one flat fill and no stroke, such as grains of salt, are painted as one item."""
    if isinstance(shape, Box | Line) and shape.stroke is None and isinstance(shape.fill, str):
        return shape.fill
    return object()


def _placing(inset: Inset) -> QTransform:
    return QTransform.fromTranslate(inset.x, inset.y).scale(inset.scale, inset.scale).rotate(inset.degrees)


@cache
def _theme_replacements(theme: Colours) -> dict[str, str]:
    """For each of the palette's colours for paper, the theme's own."""
    return {
        palette.INK: theme.text,
        palette.MUTED: theme.muted,
        palette.RULE: theme.muted,
        palette.GRID: theme.border,
        palette.PAPER: theme.surface,
        palette.PANEL: theme.window,
        palette.TRAY: theme.sunken,
        palette.ACCENT: theme.accent,
        palette.ACCENT_WASH: theme.accent_soft,
        palette.CONTRAST: theme.warm,
        palette.GOOD: theme.good,
        palette.DANGER: theme.error,
        palette.DANGER_WASH: theme.error_soft,
    }


def _outline(shapes: Iterable[Shape]) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for shape in shapes:
        if isinstance(shape, Box):
            path.addRoundedRect(QRectF(*shape[:4]), shape.radius, shape.radius)
        elif isinstance(shape, Line):
            path.addPolygon(QPolygonF([QPointF(*point) for point in shape.points]))
    return path
