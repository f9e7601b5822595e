"""The balance's measurements in scene units, and seats for things in the tray and the pans."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from balance_app.drawing import instruments
from balance_app.play.place import Place


def room_above(width: float, height: float) -> QRectF:
    """Measured from the middle of a pan's floor."""
    return QRectF(-width / 2, -height, width, height)


SCENE = QRectF(0, 0, instruments.WIDTH, instruments.HEIGHT)
PIVOT = QPointF(*instruments.PIVOT)
PILE = room_above(*instruments.PILE)
TRAY = QRectF(*instruments.TRAY)
GROUND, LARGEST, TILT_DEGREES = instruments.GROUND, instruments.LARGEST, instruments.TILT_DEGREES


class Seat(NamedTuple):
    """A centre, measured from the `origin` of its place, and a diameter."""

    offset: QPointF
    size: float


def beam_end(place: Place, angle: float) -> QPointF:
    return origin(place, angle) - QPointF(0, instruments.DROP)


def origin(place: Place, angle: float) -> QPointF:
    """The middle of the tray, or of a pan's floor with the beam at `angle` degrees clockwise."""
    side = -1 if place is Place.LEFT else 1
    return TRAY.center() if place is Place.TRAY else QPointF(*instruments.pan_floor(side, angle))


def place_at(point: QPointF) -> Place | None:
    """Where a drop at `point` lands. A pan catches all that falls between the beam and the ground."""
    if TRAY.contains(point):
        return Place.TRAY
    for place in (Place.LEFT, Place.RIGHT):
        near = abs(point.x() - origin(place, 0).x()) <= instruments.PAN_WIDTH / 2 + 10
        if near and PIVOT.y() <= point.y() <= GROUND:
            return place
    return None


def tray_seats(count: int, largest: float = LARGEST) -> list[Seat]:
    if not count:
        return []
    centres, size = instruments.tray_centres(count, largest)
    return [Seat(QPointF(*centre), size) for centre in centres]


def pile_size(count: int, largest: float, pile: QRectF = PILE) -> float:
    return instruments.pile_size(count, largest, (pile.width(), pile.height()))


def pile_seats(count: int, size: float, pile: QRectF = PILE) -> list[Seat]:
    centres = instruments.pile_centres(count, size, (pile.width(), pile.height()))
    return [Seat(QPointF(*centre), size) for centre in centres]
