"""The balance and the digital scale as items in a scene: moving their parts, and where a drop lands."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainterPath, QPen
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPathItem, QGraphicsScene

from balance_app.drawing import instruments
from balance_app.drawing.instruments import GROUND, PAN_DROP, PAN_WIDTH, PIVOT, PLATTER
from balance_app.drawing.shapes import Inset, Point
from balance_app.gui.common.drawing_items import drawing_item
from balance_app.gui.common.theme import colours
from balance_app.outcomes import Shown
from balance_app.play.place import Place
from balance_app.text import _
from balance_app.text.instruments import BALANCE, DIGITAL_SCALE, Instrument

SIDES = {Place.LEFT: -1, Place.TRAY: 0, Place.RIGHT: 1}
"""How `drawing` names the places."""

_TRAY = QRectF(*instruments.TRAY)


def rounded_item(area: QRectF, parent: QGraphicsItem | None = None) -> QGraphicsPathItem:
    """A rectangle with the tray's corners, to mark where something can be dropped."""
    outline = QPainterPath()
    outline.addRoundedRect(area, instruments.TRAY_RADIUS, instruments.TRAY_RADIUS)
    return QGraphicsPathItem(outline, parent)


class InstrumentItems(ABC):
    """What things are weighed on, with the tray below it. It adds its items to the scene."""

    kind: ClassVar[Instrument]
    pans: ClassVar[tuple[Place, ...]]
    room: ClassVar[Point]
    """The width and the height to which things can be piled on a pan."""

    def __init__(self, scene: QGraphicsScene) -> None:
        self.angle = 0.0
        """Of the beam, in degrees clockwise."""
        self._scene = scene
        self._items: list[QGraphicsItem] = []
        self._highlights: dict[Place, QGraphicsItem] = {}
        self._add_highlight(Place.TRAY, _TRAY, self._add(instruments.tray()))

    def origin(self, place: Place, angle: float) -> QPointF:
        """The middle of the tray, or of a pan's floor with the beam at `angle`."""
        return _TRAY.center() if place is Place.TRAY else QPointF(*self._floor(place, angle))

    def place_at(self, point: QPointF) -> Place | None:
        """Where a drop at `point` lands."""
        if _TRAY.contains(point):
            return Place.TRAY
        return next((pan for pan in self.pans if self._catches(pan, point)), None)

    @abstractmethod
    def _floor(self, pan: Place, angle: float) -> Point: ...

    @abstractmethod
    def _catches(self, pan: Place, point: QPointF) -> bool: ...

    @abstractmethod
    def show_reading(self, shown: Shown | None) -> None: ...

    def set_angle(self, angle: float) -> None:
        self.angle = angle

    def light_up(self, target: Place | None) -> None:
        """Highlight the place where a drop would land, or none."""
        for place, highlight in self._highlights.items():
            highlight.setVisible(place is target)

    @property
    def lit(self) -> Place | None:
        return next((place for place, highlight in self._highlights.items() if highlight.isVisible()), None)

    def remove_from_scene(self) -> None:
        for item in self._items:
            self._scene.removeItem(item)

    def _add(self, part: Inset) -> QGraphicsItem:
        self._scene.addItem(item := drawing_item(part))
        self._items.append(item)
        return item

    def _add_highlight(self, place: Place, area: QRectF, parent: QGraphicsItem) -> None:
        wash = QColor(colours().accent)
        wash.setAlpha(36)
        highlight = self._highlights[place] = rounded_item(area, parent)
        highlight.setBrush(wash)
        highlight.setPen(QPen(QColor(colours().accent), 2, Qt.PenStyle.DashLine))
        highlight.hide()


class BeamBalance(InstrumentItems):
    kind = BALANCE
    pans = Place.LEFT, Place.RIGHT
    room = instruments.PAN_ROOM

    def __init__(self, scene: QGraphicsScene) -> None:
        super().__init__(scene)
        self._parts = [self._add(part) for part in instruments.balance_parts(0)]
        _stand, *pan_items, _beam = self._parts
        around_pan = QRectF(-PAN_WIDTH / 2 - 8, -PAN_DROP + 22, PAN_WIDTH + 16, PAN_DROP + 20)
        for pan, item in zip(self.pans, pan_items, strict=True):
            self._add_highlight(pan, around_pan, item)

    def _floor(self, pan: Place, angle: float) -> Point:
        return instruments.pan_floor(SIDES[pan], angle)

    def _catches(self, pan: Place, point: QPointF) -> bool:
        """A pan catches all that is dropped between the beam and the ground."""
        return (
            abs(point.x() - self._floor(pan, 0)[0]) <= PAN_WIDTH / 2 + 10 and PIVOT[1] <= point.y() <= GROUND
        )

    def show_reading(self, shown: Shown | None) -> None:
        """A balance has no display: its angle shows the outcome."""

    def set_angle(self, angle: float) -> None:
        super().set_angle(angle)
        for item, part in zip(self._parts, instruments.balance_parts(angle), strict=True):
            item.setPos(part.x, part.y)
            item.setRotation(part.degrees)


class DigitalScale(InstrumentItems):
    """Its one platter counts as the left pan."""

    kind = DIGITAL_SCALE
    pans = (Place.LEFT,)
    room = instruments.PLATTER_ROOM

    def __init__(self, scene: QGraphicsScene) -> None:
        super().__init__(scene)
        self.reading = ""
        """Empty while the platter is being loaded."""
        self._body = self._add(instruments.scale_body())
        self._display = self._new_display()
        width, height = self.room
        self._add_highlight(
            Place.LEFT, QRectF(-width / 2 - 22, -height - 8, width + 44, height + 30), self._body
        )

    def _floor(self, pan: Place, angle: float) -> Point:
        return PLATTER

    def _catches(self, pan: Place, point: QPointF) -> bool:
        return abs(point.x() - PLATTER[0]) <= self.room[0] / 2 + 25 and 0 <= point.y() <= GROUND

    def show_reading(self, shown: Shown | None) -> None:
        if (reading := "" if shown is None else shown.symbol) != self.reading:
            self.reading = reading
            self._scene.removeItem(self._display)
            self._display = self._new_display()

    def _new_display(self) -> QGraphicsItem:
        display = drawing_item(instruments.scale_display(self.reading), self._body)
        display.setToolTip(_("How many grams too heavy (+) or too light (−) the load is"))
        return display


ITEMS_FOR: dict[Instrument, Callable[[QGraphicsScene], InstrumentItems]] = {
    BALANCE: BeamBalance,
    DIGITAL_SCALE: DigitalScale,
}
