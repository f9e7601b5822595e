"""The balance itself: stand, beam, pans and tray. Stock items only, so that painting runs no Python."""

from abc import ABC, abstractmethod
from typing import ClassVar

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QGradient, QLinearGradient, QPainterPath, QPen, QPolygonF
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPathItem, QGraphicsScene

from balance_app.balls import Shown
from balance_app.drawing import instruments
from balance_app.drawing.instruments import DROP, PAN_WIDTH, Finish, Fitting
from balance_app.gui.balance import geometry
from balance_app.gui.balance.geometry import PIVOT, TRAY
from balance_app.gui.common.theme import colours
from balance_app.play.place import Place


def brass(*, upright: bool = False) -> QBrush:
    return _brush(instruments.UPRIGHT if upright else instruments.BRASS)


def _brush(finish: Finish) -> QBrush:
    gradient = QLinearGradient(0, 0, 1, 0) if finish.upright else QLinearGradient(0, 0, 0, 1)
    gradient.setCoordinateMode(QGradient.CoordinateMode.ObjectMode)
    for position, colour in finish.shades:
        gradient.setColorAt(position, QColor(colour))
    return QBrush(gradient) if finish.shades else QBrush()


def assembled(fittings: list[Fitting], origin: QPointF) -> QGraphicsItem:
    """One item that holds them all, as the exported figure has them."""
    whole = QGraphicsPathItem()
    whole.setPos(origin)
    for outline, finish in fittings:
        path = QPainterPath()
        path.addPolygon(QPolygonF([QPointF(*point) for point in outline]))
        if finish.shades:
            path.closeSubpath()
        item = QGraphicsPathItem(path, whole)
        item.setBrush(_brush(finish))
        item.setPen(QPen(QColor(finish.edge), finish.weight))
    return whole


def _panel(rect: QRectF, colour: QColor, parent: QGraphicsItem | None = None) -> QGraphicsPathItem:
    path = QPainterPath()
    path.addRoundedRect(rect, 14, 14)
    item = QGraphicsPathItem(path, parent)
    item.setBrush(colour)
    return item


class Instrument(ABC):
    """What things are weighed on, with the tray below it."""

    pans: ClassVar[tuple[Place, ...]]
    pile: ClassVar[QRectF]
    """The room above a pan's floor."""

    def __init__(self, scene: QGraphicsScene) -> None:
        self.angle = 0.0
        self._scene = scene
        self._items: list[QGraphicsItem] = []
        self._glows: dict[Place, QGraphicsItem] = {}
        tray = _panel(TRAY, QColor(colours().sunken))
        tray.setPen(Qt.PenStyle.NoPen)
        self._add_glow(Place.TRAY, TRAY, tray)
        self._add(tray)

    @abstractmethod
    def origin(self, place: Place, angle: float) -> QPointF:
        """The middle of the tray, or of a pan's floor."""

    @abstractmethod
    def place_at(self, point: QPointF) -> Place | None:
        """Where a drop at `point` lands."""

    @abstractmethod
    def show_reading(self, shown: Shown | None) -> None: ...

    def set_angle(self, angle: float) -> None:
        self.angle = angle

    def light_up(self, target: Place | None) -> None:
        for place, glow in self._glows.items():
            glow.setVisible(place is target)

    @property
    def lit(self) -> Place | None:
        return next((place for place, glow in self._glows.items() if glow.isVisible()), None)

    def take_away(self) -> None:
        for item in self._items:
            self._scene.removeItem(item)

    def _add(self, *items: QGraphicsItem) -> None:
        for item in items:
            self._scene.addItem(item)
        self._items += items

    def _add_glow(self, place: Place, rect: QRectF, parent: QGraphicsItem) -> None:
        wash = QColor(colours().accent)
        wash.setAlpha(36)
        glow = self._glows[place] = _panel(rect, wash, parent)
        glow.setPen(QPen(QColor(colours().accent), 2, Qt.PenStyle.DashLine))
        glow.hide()


class BeamBalance(Instrument):
    pans = Place.LEFT, Place.RIGHT
    pile = geometry.PILE

    def __init__(self, scene: QGraphicsScene) -> None:
        super().__init__(scene)
        self._pans = {place: assembled(instruments.pan_fittings(), PIVOT) for place in self.pans}
        self._beam = assembled(instruments.beam_fittings(), PIVOT)
        for place, pan in self._pans.items():
            self._add_glow(place, QRectF(-PAN_WIDTH / 2 - 8, -DROP + 22, PAN_WIDTH + 16, DROP + 20), pan)
        self._add(assembled(instruments.stand_fittings(), PIVOT), *self._pans.values(), self._beam)
        self.set_angle(0.0)

    def origin(self, place: Place, angle: float) -> QPointF:
        return geometry.origin(place, angle)

    def place_at(self, point: QPointF) -> Place | None:
        return geometry.place_at(point)

    def show_reading(self, shown: Shown | None) -> None:
        """Its angle tells it all."""

    def set_angle(self, angle: float) -> None:
        super().set_angle(angle)
        self._beam.setRotation(angle)
        for place, pan in self._pans.items():
            pan.setPos(geometry.origin(place, angle))
