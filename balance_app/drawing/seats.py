"""Where things sit in the tray and on the pans, and how large they can be there."""

from collections.abc import Sequence
from math import ceil, sqrt
from typing import NamedTuple

from balance_app.drawing.instruments import TRAY
from balance_app.drawing.shapes import Point

FULL_SIZE = 100.0
"""Things are drawn about this wide, and then scaled to their seats."""
LARGEST_PITCH = 96.0
"""The most room that a thing gets in the tray, unless its game allows more."""

_PITCH_TO_SIZE = 1.06
_ROW_HEIGHT = sqrt(3) / 2


class Seat(NamedTuple):
    """The centre of a thing, measured from the middle of the tray or of its pan's floor, and its width."""

    offset: Point
    size: float


def seats(
    sides: Sequence[int], room: Point, largest_pitch: float = LARGEST_PITCH, abreast: int = 1
) -> list[Seat]:
    """A seat for each thing, whose side is -1 on the left pan, 1 on the right, and 0 in the tray.

    Each keeps its own place in the tray, which is left empty while it is weighed. A pan has `room` of this
    width and height, and things shrink to let `abreast` of them stand side by side before any is piled up.
    """
    seated = _tray_seats(len(sides), largest_pitch)
    piles = [[index for index, side in enumerate(sides) if side == pan] for pan in (-1, 1)]
    if fullest := max(map(len, piles)):
        widest = (room[0] - 1) / min(fullest, abreast)
        size = _pile_size(fullest, min(seated[0].size, widest), room)
        for pile in piles:
            for index, seat in zip(pile, _pile_seats(len(pile), size, room), strict=True):
                seated[index] = seat
    return seated


def tray_rows(count: int, largest_pitch: float) -> tuple[float, int]:
    """The pitch and the number of columns that let `count` things be largest."""
    width, height = TRAY.width - 16, TRAY.height - 12
    choices = (ceil(count / rows) for rows in range(1, ceil(sqrt(count)) + 1))
    return max(
        (min(width / columns, height / ceil(count / columns), largest_pitch), columns) for columns in choices
    )


def _tray_seats(count: int, largest_pitch: float) -> list[Seat]:
    if not count:
        return []
    pitch, columns = tray_rows(count, largest_pitch)
    left, top = (1 - columns) / 2, (1 - ceil(count / columns)) / 2
    centres = [((left + index % columns) * pitch, (top + index // columns) * pitch) for index in range(count)]
    return [Seat(centre, pitch / _PITCH_TO_SIZE) for centre in centres]


def _pile_size(count: int, largest: float, room: Point) -> float:
    """The largest width, up to `largest`, at which `count` things fit on a pan."""
    size = largest
    while True:
        across, rows = int(room[0] / size), int((room[1] / size - 1) / _ROW_HEIGHT) + 1
        if rows * across - rows // 2 >= count:
            return size
        size *= 0.97


def _pile_seats(count: int, size: float, room: Point) -> list[Seat]:
    """Rows from the floor up, each resting in the hollows of the one below."""
    across = min(count, int(room[0] / size))
    pile: list[Seat] = []
    level = 0
    while len(pile) < count:
        hollows = across - level % 2
        filled = min(hollows, count - len(pile))
        first = (hollows - filled) // 2 - (hollows - 1) / 2
        height = -size / 2 - level * size * _ROW_HEIGHT
        pile += [Seat(((first + index) * size, height), size) for index in range(filled)]
        level += 1
    return pile
