"""The balance, the digital scale and the tray below them, all in one picture of `WIDTH` by `HEIGHT`.

The parts of the balance are separate drawings, so that the window can move them.
A `side` is -1 for the left pan and 1 for the right.
"""

from balance_app.drawing import palette
from balance_app.drawing.curves import path, symmetric, turned
from balance_app.drawing.shapes import (
    Area,
    Box,
    Drawing,
    Inset,
    Line,
    LinearGradient,
    Point,
    Shape,
    disc,
    fitted_text,
)

WIDTH, HEIGHT = 860, 560
GROUND = 392.0
"""The level on which either instrument stands."""
TRAY = Area(14, 404, 832, 144)
TRAY_RADIUS = 14

PIVOT = 430.0, 74.0
PAN_WIDTH = 320.0
PAN_DROP = 225.0
"""From the end of the beam down to the floor of its pan."""
PAN_ROOM = 292.0, 190.0
"""The width and the height to which things can be piled on a pan."""
TILT_DEGREES = 9.0

PLATTER = 430.0, 250.0
"""The middle of the scale's platter."""
PLATTER_ROOM = 580.0, 220.0

_ARM = 250.0
_NEEDLE = 118.0
_EDGE_WIDTH = 1.2
_BRASS_EDGE, _CORD, _IVORY, _NEEDLE_RED = "#8a6420", "#b7903f", "#fbf6e6", "#e0342b"
_BRASS = LinearGradient(palette.BRASS_SHADES)
_UPRIGHT_BRASS = _BRASS._replace(end=(1, 0))
_STEEL_EDGE, _GLASS, _DIGITS, _DIMMED_DIGITS = "#59626f", "#16241c", "#8dffb0", "#3d6b4d"
_STEEL = LinearGradient(((0, "#f3f5f8"), (0.5, "#cdd3dc"), (1, "#9aa3b0")))


def tray(area: Area = TRAY) -> Inset:
    """A rounded panel on which things lie."""
    return Inset(Drawing(0, 0, [Box(*area, palette.TRAY, None, radius=TRAY_RADIUS)]), 0, 0)


def pan_floor(side: int, degrees: float) -> Point:
    """The middle of a pan's floor, with the beam turned clockwise by `degrees`."""
    x, y = turned((side * _ARM, 0), degrees)
    return PIVOT[0] + x, PIVOT[1] + y + PAN_DROP


def balance_parts(degrees: float) -> list[Inset]:
    """The stand, the left pan, the right pan and the beam, which is turned clockwise by `degrees`."""
    pans = [Inset(_PAN, *pan_floor(side, degrees)) for side in (-1, 1)]
    return [Inset(_STAND, *PIVOT), *pans, Inset(_BEAM, *PIVOT, degrees=degrees)]


def scale_body(display: Inset | None = None) -> Inset:
    """The digital scale, measured from the middle of its platter. The window adds its own `display`."""
    low = GROUND - PLATTER[1]
    shapes: tuple[Shape, ...] = (
        Box(-305, 0, 610, 13, _STEEL, _STEEL_EDGE, _EDGE_WIDTH, radius=6),
        Box(-60, 13, 120, 17, _STEEL, _STEEL_EDGE, _EDGE_WIDTH, radius=2),
        *(Box(x, low - 12, 60, 12, _STEEL, _STEEL_EDGE, _EDGE_WIDTH, radius=4) for x in (-240, 180)),
        Line(symmetric([(240, 30), (275, low - 10)]), _STEEL_EDGE, _EDGE_WIDTH, fill=_STEEL),
        *([display] if display else []),
    )
    return Inset(Drawing(0, 0, shapes), *PLATTER)


def scale_display(reading: str) -> Inset:
    """The display, measured as `scale_body` is. With no `reading`, it shows dim dashes."""
    width, height = 220, 68
    # It shows by how much the load is out, so a plain 0 would look like an empty scale.
    signed = "±0" if reading == "0" else reading.replace("-", "−")
    text, colour = (signed + " g", _DIGITS) if reading else ("– – –", _DIMMED_DIGITS)
    shapes = (
        Box(0, 0, width, height, _GLASS, _STEEL_EDGE, 3, radius=8),
        fitted_text(text, (width / 2, height / 2), width - 40, 56 if reading else 36, colour),
    )
    return Inset(Drawing(width, height, shapes), -width / 2, 46)


def _brass(outline: list[Point], fill: LinearGradient = _BRASS) -> Line:
    return Line(outline, _BRASS_EDGE, _EDGE_WIDTH, fill=fill)


def _stand() -> Drawing:
    """Measured from the pivot."""
    low = GROUND - PIVOT[1]
    flare = path((13, low - 62), [(16, low - 26), (40, low - 22), (66, low - 14)])
    ticks = [[turned((0, _NEEDLE + y), side * TILT_DEGREES) for y in (-2, 8)] for side in (-1, 0, 1)]
    shapes: tuple[Shape, ...] = (
        _brass(symmetric([(7, -34), (13, low - 30)]), _UPRIGHT_BRASS),
        disc((0, -42), 11, _BRASS, _BRASS_EDGE, _EDGE_WIDTH),
        _brass(symmetric(flare), _UPRIGHT_BRASS),
        Box(-88, low - 15, 176, 15, _BRASS, _BRASS_EDGE, _EDGE_WIDTH, radius=5),
        Box(-34, _NEEDLE - 20, 68, 32, _IVORY, _BRASS_EDGE, _EDGE_WIDTH, radius=9),
        *(Line(tick, _BRASS_EDGE, _EDGE_WIDTH) for tick in ticks),
    )
    return Drawing(0, 0, shapes)


def _beam() -> Drawing:
    """Measured from the pivot."""
    bosses = (-_ARM, 9), (_ARM, 9), (0, 19), (0, 7)
    shapes: tuple[Shape, ...] = (
        _brass(symmetric([(0, -12), (_ARM, -4), (_ARM, 4), (0, 12)])),
        Line(symmetric([(4, 0), (0, _NEEDLE)]), _NEEDLE_RED, _EDGE_WIDTH, fill=_NEEDLE_RED),
        *(disc((x, 0), radius, _BRASS, _BRASS_EDGE, _EDGE_WIDTH) for x, radius in bosses),
    )
    return Drawing(0, 0, shapes)


def _pan() -> Drawing:
    """Measured from the middle of its floor."""
    half = PAN_WIDTH / 2
    shapes = (
        _brass(path((6 - half, 5), [(-half * 0.6, 38), (half * 0.6, 38), (half - 6, 5)])),
        Line([(4 - half, 2), (0, -PAN_DROP), (half - 4, 2)], _CORD, 2),
        Box(-half, 0, PAN_WIDTH, 7, _BRASS, _BRASS_EDGE, _EDGE_WIDTH, radius=3.5),
    )
    return Drawing(0, 0, shapes)


_STAND, _BEAM, _PAN = _stand(), _beam(), _pan()
