"""Drawing the balance, or the digital scale, with its balls."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from balance_app.balls import Mark, Shown
from balance_app.balls.model.groups import Colour
from balance_app.drawing import instruments, palette
from balance_app.drawing.instruments import PIVOT, PLATTER, TRAY, Fitting, turned
from balance_app.drawing.lettering import Font
from balance_app.drawing.shading import bands, mixed
from balance_app.drawing.shapes import Box, Drawing, Figure, Inset, Line, Point, Text, abreast
from balance_app.text.balls.plans import mark_name

_ZOOM = 0.8
WIDTH = instruments.WIDTH * _ZOOM

BALL_PAINTS = {
    None: "#c3c9d2",
    Mark.EITHER: palette.EITHER,
    Mark.HEAVY: palette.HEAVY,
    Mark.LIGHT: palette.LIGHT,
    Mark.GENUINE: palette.GENUINE,
}

_TRAY_PAINT = "#eceae3"
_LEGEND = Font(12.5)
_GLINTS = 6


BAND = -46, 19, 92, 30
"""Where a ball of size 100 shows its named group: left, top, width and height."""
BAND_PAINTS = dict(
    zip(
        Colour,
        ["#d7263d", "#fdfdfd", "#1d5fd1", "#17803c", "#f5dc28", "#7b2fbe", "#1a1a1a", "#d4a017", "#b4bcc4"],
        strict=True,
    )
)


class Ball(NamedTuple):
    """`side` is -1 on the left pan or the platter, 1 on the right, and 0 in the tray."""

    label: str
    side: int = 0
    mark: Mark | None = None
    note: str = ""
    starred: bool = False
    uses: int | None = None
    """How often it may still be weighed, where that is limited."""
    band: Colour | None = None
    """That of its named group."""


def band_ink(colour: Colour) -> str:
    pale = colour in (Colour.WHITE, Colour.YELLOW, Colour.GOLD, Colour.SILVER)
    return palette.ON_PAINT if pale else palette.PAPER


def signs(mark: Mark) -> list[list[Point]]:
    """For a ball 100 wide. A heavy ball sinks and a light one rises, so their arrows point that way."""

    def arrow(x: float, down: int) -> list[Point]:
        return [(x - 10, -8 * down), (x + 10, -8 * down), (x, 8 * down)]

    tick: list[Point] = [(-12, 1), (-8, -3), (-4, 1), (8, -10), (12, -6), (-4, 9)]
    arrows = {
        Mark.EITHER: [arrow(-9, -1), arrow(9, 1)],
        Mark.HEAVY: [arrow(0, 1)],
        Mark.LIGHT: [arrow(0, -1)],
    }
    return arrows.get(mark, [tick])


def balance_drawing(balls: Sequence[Ball], shown: Shown | None, *, digital: bool) -> Drawing:
    """With nothing `shown`, the beam is level, or the display is blank."""
    left, top, width, height = (length * _ZOOM for length in TRAY)
    shapes: list[Figure] = [Box(left, top, width, height, _TRAY_PAINT, _TRAY_PAINT, radius=11)]
    if digital:
        floors = {-1: PLATTER}
        shapes += _fitted(instruments.scale_fittings(), PLATTER)
        reading = "– – –" if shown is None else shown.symbol
        _x, y, width, height = instruments.DISPLAY
        digits = _caption(reading, (PLATTER[0], PLATTER[1] + y + height / 2), width - 40, height - 16)
        shapes.append(
            digits._replace(colour=instruments.DIMMED_DIGITS if shown is None else instruments.DIGITS)
        )
    else:
        degrees = 0 if shown is None else -shown.sign * instruments.TILT_DEGREES
        floors = {side: instruments.pan_floor(side, degrees) for side in (-1, 1)}
        shapes += _fitted(instruments.stand_fittings(), PIVOT)
        for floor in floors.values():
            shapes += _fitted(instruments.pan_fittings(), floor)
        shapes += _fitted(instruments.beam_fittings(), PIVOT, degrees)
    for ball, centre, size in _seated(
        balls, floors, instruments.PLATTER_PILE if digital else instruments.PILE
    ):
        shapes += _ball(ball, centre, size)
    return Drawing(WIDTH, instruments.HEIGHT * _ZOOM, shapes)


def legend(balls: Sequence[Ball]) -> Drawing:
    """Of the marks that they have."""
    entries = []
    for mark in Mark:
        if any(ball.mark is mark for ball in balls):
            icon = [*_sphere(mark, (12, 12), 24), *_sign(mark, (12, 12), 0.5)]
            name = Text(24, 1, mark_name(mark), _LEGEND, palette.MUTED)
            entries.append(Drawing(24 + _LEGEND.width(name.text), 26, [*icon, name]))
    row = abreast(entries, 16)
    return Drawing(WIDTH, row.height, [Inset(row, (WIDTH - row.width) / 2, 0)])


def _seated(
    balls: Sequence[Ball], floors: dict[int, Point], room: Point
) -> Iterator[tuple[Ball, Point, float]]:
    """Each ball has a place of its own in the tray, which is left empty while it is weighed."""
    centres, size = instruments.tray_centres(len(balls))
    for ball, (x, y) in zip(balls, centres, strict=True):
        if not ball.side:
            yield ball, (TRAY[0] + TRAY[2] / 2 + x, TRAY[1] + TRAY[3] / 2 + y), size
    piles = {floor: [ball for ball in balls if ball.side == side] for side, floor in floors.items()}
    size = instruments.pile_size(max(map(len, piles.values())), size, room)
    for floor, pile in piles.items():
        for ball, (x, y) in zip(pile, instruments.pile_centres(len(pile), size, room), strict=True):
            yield ball, (floor[0] + x, floor[1] + y), size


def _placed(outline: Sequence[Point], origin: Point, degrees: float = 0, scale: float = 1) -> list[Point]:
    points = (turned(point, degrees) for point in outline)
    return [((origin[0] + x * scale) * _ZOOM, (origin[1] + y * scale) * _ZOOM) for x, y in points]


def _fitted(fittings: list[Fitting], origin: Point, degrees: float = 0) -> Iterator[Figure]:
    for outline, finish in fittings:
        if shaded := finish.shades[1:]:
            for band, colour in bands(outline, finish.shades, int(not finish.upright)):
                yield Line(_placed(band, origin, degrees), colour, 0.1, fill=colour)
        edge = _placed([*outline, outline[0]] if finish.shades else outline, origin, degrees)
        flat = finish.shades[0][1] if finish.shades and not shaded else None
        yield Line(edge, finish.edge, finish.weight * _ZOOM, fill=flat)


def _ball(ball: Ball, centre: Point, size: float) -> Iterator[Figure]:
    (x, y), unit = centre, size / 100
    yield from _sphere(ball.mark, centre, size, ringed=ball.starred)
    if ball.band:
        [corner], scale = _placed([BAND[:2]], centre, scale=unit), unit * _ZOOM
        width, height = BAND[2] * scale, BAND[3] * scale
        yield Box(*corner, width, height, BAND_PAINTS[ball.band], palette.ON_PAINT, scale, height / 3)
        yield _caption(ball.label, (x, y - unit), 76 * unit, 36 * unit)
        name = _caption(ball.note or " ", (x, y + 34 * unit), 84 * unit, 26 * unit)
        yield name._replace(colour=band_ink(ball.band))
    elif ball.note:
        yield _caption(ball.label, (x, y - unit), 76 * unit, 36 * unit)
        yield _caption(ball.note, (x, y + 27 * unit), 56 * unit, 20 * unit)
    else:
        yield _caption(ball.label, (x, y + 8 * unit * bool(ball.mark)), 74 * unit, 48 * unit)
    if ball.mark:
        yield from _sign(ball.mark, (x, y - (31 if ball.note else 28) * unit), unit)
    if ball.uses is not None:
        fill, ink = (palette.PAPER, palette.ON_PAINT) if ball.uses else (palette.DANGER, palette.PAPER)
        [corner], radius = _placed([(16, -51)], centre, scale=unit), 18 * unit * _ZOOM
        yield Box(*corner, 2 * radius, 2 * radius, fill, palette.ON_PAINT, radius / 12, radius)
        yield _caption(str(ball.uses), (x + 34 * unit, y - 33 * unit), 28 * unit, 26 * unit)._replace(
            colour=ink
        )


def _sphere(mark: Mark | None, centre: Point, size: float, *, ringed: bool = False) -> Iterator[Figure]:
    """Ever smaller and paler discs, drawn towards the light."""
    paint = BALL_PAINTS[mark]
    for glint in range(_GLINTS):
        radius, shift = size * _ZOOM * (0.49 - 0.075 * glint), size * _ZOOM * 0.04 * glint
        x, y = (each * _ZOOM - shift - radius for each in centre)
        fill = mixed(paint, palette.PAPER, (glint - 1) * 0.16) if glint else mixed(paint, palette.INK, 0.07)
        disc = Box(x, y, 2 * radius, 2 * radius, fill, fill, 0.1, radius)
        if ringed and not glint:
            disc = disc._replace(stroke=palette.DANGER, weight=size / 16)
        elif not glint:
            disc = disc._replace(stroke=mixed(paint, palette.INK, 0.45), weight=min(1, size / 40))
        yield disc


def _sign(mark: Mark, centre: Point, scale: float) -> list[Figure]:
    ink = palette.ON_PAINT
    return [Line(_placed(outline, centre, scale=scale), ink, 0.1, fill=ink) for outline in signs(mark)]


def _caption(text: str, centre: Point, width: float, largest: float) -> Text:
    font = Font(min(largest, width / Font(1, bold=True).width(text or " ")) * _ZOOM, bold=True)
    x, y = centre[0] * _ZOOM, centre[1] * _ZOOM - font.line_height / 2
    return Text(x, y, text, font, palette.ON_PAINT, "middle")
