"""The shapes of the balance and of the digital scale, and the seats for things on them and in the tray."""

from collections.abc import Sequence
from math import ceil, cos, radians, sin, sqrt
from typing import NamedTuple

from balance_app.drawing.shading import Gradient
from balance_app.drawing.shapes import Point

WIDTH, HEIGHT = 860, 560
PIVOT = 430.0, 74.0
ARM = 250.0
DROP = 225.0
"""From the end of the beam down to the floor of its pan."""
PAN_WIDTH = 320.0
PILE = 292.0, 190.0
"""The room above a pan's floor."""
GROUND = 392.0
TRAY = 14.0, 404.0, 832.0, 144.0
PLATTER = 430.0, 250.0
PLATTER_PILE = 580.0, 220.0
DISPLAY = -110.0, 46.0, 220.0, 68.0
TILT_DEGREES = 9.0
LARGEST = 96.0
DIGITS, DIMMED_DIGITS = "#8dffb0", "#3d6b4d"

_NEEDLE = 118.0
_BREATHING = 1.06
_ROW_HEIGHT = sqrt(3) / 2
_CURVE_STEPS = 12


class Finish(NamedTuple):
    """`shades` run from the top or, if `upright`, from the left. With none, the outline is an open line."""

    edge: str
    shades: Gradient = ()
    upright: bool = False
    weight: float = 1.2


BRASS = Finish("#8a6420", ((0, "#d2a648"), (0.3, "#f6e2a4"), (0.65, "#d2a648"), (1, "#8a6420")))
UPRIGHT = BRASS._replace(upright=True)
_CORD = Finish("#b7903f", weight=2)
_IVORY = Finish(BRASS.edge, ((0, "#fbf6e6"),))
_RED = Finish("#e0342b", ((0, "#e0342b"),))
"""It shows against brass, and in either theme."""
_STEEL = Finish("#59626f", ((0, "#f3f5f8"), (0.5, "#cdd3dc"), (1, "#9aa3b0")))
_GLASS = Finish(_STEEL.edge, ((0, "#16241c"),), weight=3)


class Fitting(NamedTuple):
    outline: list[Point]
    finish: Finish = BRASS


def turned(point: Point, degrees: float) -> Point:
    """Clockwise about the origin."""
    (x, y), angle = point, radians(degrees)
    return x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)


def pan_floor(side: int, degrees: float) -> Point:
    """The middle of the left (-1) or the right (1) pan, with the beam turned clockwise."""
    x, y = turned((side * ARM, 0), degrees)
    return PIVOT[0] + x, PIVOT[1] + y + DROP


def stand_fittings() -> list[Fitting]:
    """Measured from the pivot."""
    low = GROUND - PIVOT[1]
    flare = _curve((13, low - 62), (16, low - 26), (40, low - 22), (66, low - 14))
    ticks = [[turned((0, _NEEDLE + y), side * TILT_DEGREES) for y in (-2, 8)] for side in (-1, 0, 1)]
    return [
        Fitting([(-7, -34), (7, -34), (13, low - 30), (-13, low - 30)], UPRIGHT),
        _disc(0, -42, 11),
        Fitting([*flare, *((-x, y) for x, y in flare[::-1])], UPRIGHT),
        Fitting(_rounded(-88, low - 15, 176, 15, 5)),
        Fitting(_rounded(-34, _NEEDLE - 20, 68, 32, 9), _IVORY),
        *(Fitting(tick, _IVORY) for tick in ticks),
    ]


def beam_fittings() -> list[Fitting]:
    """Measured from the pivot."""
    return [
        Fitting([(-ARM, -4), (0, -12), (ARM, -4), (ARM, 4), (0, 12), (-ARM, 4)]),
        Fitting([(-4, 0), (4, 0), (0, _NEEDLE)], _RED),
        *(_disc(x, 0, radius) for x, radius in ((-ARM, 9), (ARM, 9), (0, 19), (0, 7))),
    ]


def pan_fittings() -> list[Fitting]:
    """Measured from the middle of its floor."""
    half = PAN_WIDTH / 2
    return [
        Fitting(_curve((6 - half, 5), (-half * 0.6, 38), (half * 0.6, 38), (half - 6, 5))),
        Fitting([(4 - half, 2), (0, -DROP), (half - 4, 2)], _CORD),
        Fitting(_rounded(-half, 0, PAN_WIDTH, 7, 3.5)),
    ]


def scale_fittings() -> list[Fitting]:
    """Measured from the middle of the platter. The last is the display."""
    low = GROUND - PLATTER[1]
    steel: list[list[Point]] = [
        _rounded(-305, 0, 610, 13, 6),
        _rounded(-60, 13, 120, 17, 2),
        *(_rounded(x, low - 12, 60, 12, 4) for x in (-240, 180)),
        [(-240, 30), (240, 30), (275, low - 10), (-275, low - 10)],
    ]
    return [*(Fitting(outline, _STEEL) for outline in steel), Fitting(_rounded(*DISPLAY, 8), _GLASS)]


def _disc(x: float, y: float, radius: float) -> Fitting:
    return Fitting(_rounded(x - radius, y - radius, 2 * radius, 2 * radius, radius))


def _rounded(x: float, y: float, width: float, height: float, radius: float) -> list[Point]:
    left, top, right, bottom = x + radius, y + radius, x + width - radius, y + height - radius
    return [
        (corner[0] + across, corner[1] + down)
        for quarter, corner in enumerate([(right, bottom), (left, bottom), (left, top), (right, top)])
        for across, down in (turned((radius, 0), 90 * quarter + step) for step in range(0, 91, 15))
    ]


def _curve(*controls: Point) -> list[Point]:
    """A cubic Bézier curve."""

    def blend(values: Sequence[float], t: float) -> float:
        a, b, c, d = values
        return a * (1 - t) ** 3 + 3 * b * t * (1 - t) ** 2 + 3 * c * t**2 * (1 - t) + d * t**3

    xs, ys = zip(*controls, strict=True)
    return [
        (blend(xs, step / _CURVE_STEPS), blend(ys, step / _CURVE_STEPS)) for step in range(_CURVE_STEPS + 1)
    ]


def tray_rows(count: int, largest: float) -> tuple[float, int]:
    """The pitch and the number of columns that let `count` things be largest."""
    width, height = TRAY[2] - 16, TRAY[3] - 12
    widths = (ceil(count / rows) for rows in range(1, ceil(sqrt(count)) + 1))
    return max((min(width / columns, height / ceil(count / columns), largest), columns) for columns in widths)


def tray_centres(count: int, largest: float = LARGEST) -> tuple[list[Point], float]:
    """Measured from the middle of the tray; and the diameter that fits them."""
    pitch, columns = tray_rows(count, largest)
    left, top = (1 - columns) / 2, (1 - ceil(count / columns)) / 2
    centres = [((left + index % columns) * pitch, (top + index // columns) * pitch) for index in range(count)]
    return centres, pitch / _BREATHING


def pile_size(count: int, largest: float, room: Point = PILE) -> float:
    """The largest diameter, up to `largest`, at which `count` things fit in a pan."""
    size = largest
    while True:
        across, rows = int(room[0] / size), int((room[1] / size - 1) / _ROW_HEIGHT) + 1
        if rows * across - rows // 2 >= count:
            return size
        size *= 0.97


def pile_centres(count: int, size: float, room: Point = PILE) -> list[Point]:
    """Rows from the floor up, each resting in the hollows of the one below."""
    across = min(count, int(room[0] / size))
    centres: list[Point] = []
    level = 0
    while len(centres) < count:
        hollows = across - level % 2
        filled = min(hollows, count - len(centres))
        first = (hollows - filled) // 2 - (hollows - 1) / 2
        height = -size / 2 - level * size * _ROW_HEIGHT
        centres += [((first + index) * size, height) for index in range(filled)]
        level += 1
    return centres
