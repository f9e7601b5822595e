"""The salt game's scene: the balance, a shelf of bowls, markers for drops, and the pouring animation."""

from collections.abc import Hashable, Sequence
from math import ceil, pi, sin
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QTextOption
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPathItem, QGraphicsTextItem

from balance_app.drawing.instruments import GROUND, HEIGHT, TRAY, tray
from balance_app.drawing.salt.things import SCOOP, WHITE_SALT, Cup
from balance_app.drawing.seats import Seat
from balance_app.drawing.shapes import Area, Inset
from balance_app.gui.balance import Token
from balance_app.gui.balance.instruments import rounded_item
from balance_app.gui.balance.scene import BalanceScene
from balance_app.gui.common.drawing_items import drawing_item
from balance_app.gui.common.theme import colours, scaled_font
from balance_app.outcomes import Outcome, Shown

SHELF = QRectF(862, 14, 186, 534)

_SCENE = QRectF(0, 0, SHELF.right() + 14, HEIGHT)
_MARKER_FONT_PIXELS = 26
_PICTURE_SCALE = 2
_LOADING_MILLISECONDS = 250
_POURING_MILLISECONDS = 1250
_SCOOP_HEIGHT = 118.0
_SMALLEST_HEAP = 0.15


class DropMarker(NamedTuple):
    """Marks an `area` where what is being carried can be dropped."""

    area: QRectF
    words: str = ""


def bowl_seats(count: int) -> list[Seat]:
    """Seats on the shelf, in as many columns as let the bowls be largest."""
    room = SHELF.adjusted(6, 6, -6, -6)
    pitch, columns = max(
        (min(room.width() / across, room.height() / ceil(count / across)), across) for across in (1, 2, 3)
    )
    half_span = QPointF(columns - 1, ceil(count / columns) - 1) * (pitch / 2)
    first = SHELF.center() - QPointF(*TRAY.centre) - half_span
    centres = (first + QPointF(n % columns, n // columns) * pitch for n in range(count))
    return [Seat((centre.x(), centre.y()), pitch * 0.9) for centre in centres]


class SaltScene(BalanceScene):
    flow_ended = Signal()

    largest_pitch = 128.0
    abreast = 6
    swings = False

    def __init__(self) -> None:
        super().__init__()
        self.setSceneRect(_SCENE)
        self.addItem(drawing_item(tray(Area(SHELF.x(), SHELF.y(), SHELF.width(), SHELF.height()))))
        self.markers: dict[str, QGraphicsPathItem] = {}
        self.streams: dict[Hashable, QGraphicsPathItem] = {}
        """For each heap that is growing on a pan, the salt that falls on it."""
        self._angle_before = 0.0

    def picture(self) -> QImage:
        """The scene as an image to copy, larger than on screen so that it stays sharp on a slide."""
        image = QImage((_SCENE.size() * _PICTURE_SCALE).toSize(), QImage.Format.Format_RGB32)
        image.fill(QColor(colours().surface))
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.render(painter)
        return image

    def show_markers(self, markers: dict[str, DropMarker]) -> None:
        """Replace the markers with these, by name."""
        for item in self.markers.values():
            self.removeItem(item)
        self.markers = {name: _marker_item(marker) for name, marker in markers.items()}
        for item in self.markers.values():
            self.addItem(item)
        self.light_up(None)

    def light_up(self, lit: str | None) -> None:
        """Highlight the marker of this name, or none."""
        for name, item in self.markers.items():
            wash = QColor(colours().accent)
            wash.setAlpha(48 if name == lit else 14)
            item.setBrush(wash)
            line = Qt.PenStyle.SolidLine if name == lit else Qt.PenStyle.DashLine
            item.setPen(QPen(QColor(colours().accent), 5 if name == lit else 2, line))

    def pour(self, growing: Sequence[Hashable], tilt_before: Outcome | None) -> None:
        """Animate a weighing that has been made: the `growing` heaps fill up as the beam comes level."""
        self._animation.stop()
        self._angle_before = self.angle_of(tilt_before)
        self.streams = {key: _stream() for key in growing}
        for stream in self.streams.values():
            self.addItem(stream)
        self._run(_LOADING_MILLISECONDS + _POURING_MILLISECONDS)
        self._show_moment(0)

    def arrange(self, tokens: Sequence[Token], tilt: Shown | None, *, animate: bool) -> None:
        if self.streams:
            self.finish()
        super().arrange(tokens, tilt, animate=animate)

    def settle(self, *, animate: bool, swing: bool = False) -> None:
        self._stop_streams()
        super().settle(animate=animate, swing=swing)

    def finish(self) -> None:
        self._stop_streams()
        super().finish()

    def _stop_streams(self) -> None:
        ended, self.streams = self.streams, {}
        for key, stream in ended.items():
            self.removeItem(stream)
            self.pieces[key].item.show()
        if ended:
            self.flow_ended.emit()

    def _show_moment(self, milliseconds: float) -> None:
        if not self.streams:
            super()._show_moment(milliseconds)
        elif milliseconds >= self._animation.duration():
            self.finish()
        else:
            loaded = min(milliseconds / _LOADING_MILLISECONDS, 1)
            self._show_flow(loaded, max(milliseconds - _LOADING_MILLISECONDS, 0) / _POURING_MILLISECONDS)

    def _show_flow(self, loaded: float, poured: float) -> None:
        """The beam stays down until there is nearly enough, and trembles as it comes level."""
        leaning = self._angle_before * (1 - poured**3) + 1.2 * poured * sin(4 * pi * poured)
        self._place_all(self._first_angle + (leaning - self._first_angle) * loaded, loaded)
        for key, stream in self.streams.items():
            piece = self.pieces[key]
            in_cup = isinstance(piece.token.look, Cup)
            size = piece.seat.size * (1 if in_cup else _SMALLEST_HEAP + (1 - _SMALLEST_HEAP) * poured**0.6)
            centre = self._home(piece) + QPointF(0, (piece.seat.size - size) / 2)
            piece.put(centre, size)
            piece.item.setVisible(in_cup or poured > 0)
            stream.setPos(centre.x(), _SCOOP_HEIGHT)
            stream.setPath(_grains_falling(poured, centre.y() - _SCOOP_HEIGHT))


def _marker_item(marker: DropMarker) -> QGraphicsPathItem:
    """The words are along the top or, for a low area, along the bottom, clear of the dragged heap."""
    outline = rounded_item(marker.area)
    if marker.words:
        font = scaled_font(1, bold=True)
        font.setPixelSize(_MARKER_FONT_PIXELS)
        text = QGraphicsTextItem(marker.words)
        text.setFont(font)
        text.setDefaultTextColor(QColor(colours().on_accent))
        text.document().setDefaultTextOption(QTextOption(Qt.AlignmentFlag.AlignHCenter))
        text.setTextWidth(marker.area.width() - 8)
        box = text.boundingRect()
        low = marker.area.top() > GROUND / 2
        box.moveTo(
            marker.area.left() + 4, marker.area.bottom() - box.height() - 4 if low else marker.area.top() + 4
        )
        plate = rounded_item(box, outline)
        plate.setBrush(QColor(colours().accent))
        plate.setPen(Qt.PenStyle.NoPen)
        text.setParentItem(plate)
        text.setPos(box.topLeft())
    return outline


def _stream() -> QGraphicsPathItem:
    """A scoop, and an item for the grains that fall from it."""
    stream = QGraphicsPathItem()
    stream.setBrush(QColor("#ffffff"))
    stream.setPen(QPen(QColor(WHITE_SALT.edge), 1))
    scoop = drawing_item(Inset(SCOOP, 16, -16, 1.7, degrees=55), stream)
    scoop.setFlag(QGraphicsItem.GraphicsItemFlag.ItemStacksBehindParent)
    return stream


def _grains_falling(poured: float, drop: float) -> QPainterPath:
    """Grains leave the scoop one after another, and gather speed."""
    grains, count = QPainterPath(), 46
    grains.setFillRule(Qt.FillRule.WindingFill)
    for grain in range(count):
        age = 4 * poured - grain / count
        if age > 0:
            fallen = age % 1
            grains.addRect(sin(grain * 2.4) * (3 + 7 * fallen) - 3, drop * fallen**1.5, 6, 6)
    return grains
