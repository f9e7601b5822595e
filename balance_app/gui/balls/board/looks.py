"""How balls look. Every colour comes with a mark, so that nothing depends on colour alone."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap, QPolygonF, QRadialGradient
from PySide6.QtWidgets import QGraphicsEllipseItem, QGraphicsItem, QGraphicsPathItem, QGraphicsScene

from balance_app.balls import Mark
from balance_app.balls.model.groups import Colour
from balance_app.drawing import palette
from balance_app.drawing.balls.balance import BALL_PAINTS, BAND, BAND_PAINTS, band_ink, signs
from balance_app.gui.balance import add_caption
from balance_app.gui.common.theme import colours

_INK = palette.ON_PAINT


@dataclass(frozen=True)
class BallLook:
    """`note` is small print under the label: a chance, or what a group holds."""

    label: str
    mark: Mark | None
    note: str = ""
    starred: bool = False
    uses: int | None = None
    """How often it may still be weighed, where that is limited."""
    band: Colour | None = None
    """That of its named group."""

    def draw(self, parent: QGraphicsItem) -> None:
        sphere = _sphere(self.mark, parent)
        if self.starred:
            sphere.setPen(QPen(QColor(colours().error), 8))
        if self.band:
            add_caption(parent, self.label, QRectF(-38, -15, 76, 28), _INK)
            _band(self.band, self.note, parent)
        elif self.note:
            add_caption(parent, self.label, QRectF(-38, -15, 76, 28), _INK)
            add_caption(parent, self.note, QRectF(-28, 20, 56, 15), _INK)
        else:
            add_caption(parent, self.label, QRectF(-37, -10 if self.mark else -18, 74, 36), _INK)
        if self.mark:
            _sign(self.mark, parent).setPos(0, -31 if self.note else -28)
        if self.uses is not None:
            _badge(self.uses, parent)


def _band(colour: Colour, words: str, parent: QGraphicsItem) -> None:
    outline = QPainterPath()
    outline.addRoundedRect(area := QRectF(*BAND), 10, 10)
    band = QGraphicsPathItem(outline, parent)
    band.setBrush(QColor(BAND_PAINTS[colour]))
    band.setPen(QPen(QColor(_INK), 1.5))
    add_caption(band, words, area.adjusted(5, 4, -5, -4), band_ink(colour))


def _badge(uses: int, parent: QGraphicsItem) -> None:
    badge = QGraphicsEllipseItem(-18, -18, 36, 36, parent)
    badge.setPos(34, -33)
    badge.setBrush(QColor(palette.PAPER if uses else palette.DANGER))
    badge.setPen(QPen(QColor(_INK), 1.5))
    add_caption(badge, str(uses), QRectF(-12, -10, 24, 20), _INK if uses else palette.PAPER)


def _sphere(mark: Mark | None, parent: QGraphicsItem | None) -> QGraphicsEllipseItem:
    paint = QColor(BALL_PAINTS[mark])
    shading = QRadialGradient(QPointF(-8, -10), 62, QPointF(-20, -24))
    for position, colour in (
        (0, QColor("white")),
        (0.4, paint),
        (0.8, paint.darker(108)),
        (1, paint.darker(140)),
    ):
        shading.setColorAt(position, colour)
    sphere = QGraphicsEllipseItem(-49, -49, 98, 98, parent)
    sphere.setBrush(shading)
    sphere.setPen(QPen(paint.darker(170), 1.5))
    return sphere


def _sign(mark: Mark, parent: QGraphicsItem) -> QGraphicsPathItem:
    path = QPainterPath()
    for shape in signs(mark):
        path.addPolygon(QPolygonF([QPointF(*point) for point in shape]))
    sign = QGraphicsPathItem(path, parent)
    sign.setPen(Qt.PenStyle.NoPen)
    sign.setBrush(QColor(_INK))
    return sign


def legend_icon(mark: Mark, size: int, pixel_ratio: float) -> QPixmap:
    scene = QGraphicsScene(-52, -52, 104, 104)
    sphere = _sphere(mark, None)
    _sign(mark, sphere).setScale(2.1)
    scene.addItem(sphere)
    icon = QPixmap(round(size * pixel_ratio), round(size * pixel_ratio))
    icon.fill(Qt.GlobalColor.transparent)
    with QPainter(icon) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        scene.render(painter)
    icon.setDevicePixelRatio(pixel_ratio)
    return icon
