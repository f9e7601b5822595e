"""A ball with its label and its marks, and the balance or the digital scale with balls on it.

Every colour comes with a sign, so that nothing depends on colour alone.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from balance_app.balls import Mark, Shown
from balance_app.balls.model.groups import Colour
from balance_app.drawing import instruments, palette
from balance_app.drawing.lettering import Font
from balance_app.drawing.palette import ON_PAINT, mixed
from balance_app.drawing.scenes import scene
from balance_app.drawing.seats import FULL_SIZE
from balance_app.drawing.shapes import (
    Box,
    Drawing,
    Inset,
    Line,
    Point,
    RadialGradient,
    Shape,
    Text,
    abreast,
    disc,
    fitted_text,
)
from balance_app.text.balls.plans import mark_name
from balance_app.text.instruments import DIGITAL_SCALE, Instrument

_PAPER_SCALE = 0.8
WIDTH = instruments.WIDTH * _PAPER_SCALE
"""Of the exported figure."""

_LEGEND = Font(12.5)
_LEGEND_ICON = 20
# Not the palette's white and red, which the window would replace in the dark theme.
_BLACK, _WHITE, _USED_UP = "#000000", "#fdfdfd", "#b3261f"
_PAINTS = {
    None: "#c3c9d2",
    Mark.EITHER: palette.EITHER,
    Mark.HEAVY: palette.HEAVY,
    Mark.LIGHT: palette.LIGHT,
    Mark.GENUINE: palette.GENUINE,
}
_BAND_PAINTS = dict(
    zip(
        Colour,
        ["#d7263d", _WHITE, "#1d5fd1", "#17803c", "#f5dc28", "#7b2fbe", "#1a1a1a", "#d4a017", "#b4bcc4"],
        strict=True,
    )
)
_PALE_BANDS = Colour.WHITE, Colour.YELLOW, Colour.GOLD, Colour.SILVER


class Ball(NamedTuple):
    label: str
    side: int = 0
    """-1 on the left pan or the platter, 1 on the right pan, and 0 in the tray."""
    mark: Mark | None = None
    note: str = ""
    """Small print under the label, such as a chance or the name of its group."""
    starred: bool = False
    """Whether it has been revealed as a fake, which rings it in red."""
    uses: int | None = None
    """How often it may still be weighed, where that is limited."""
    band: Colour | None = None
    """The colour of its named group."""

    def drawing(self) -> Drawing:
        sphere = _sphere(self.mark)
        shapes: list[Shape] = [sphere._replace(stroke=palette.DANGER, weight=8) if self.starred else sphere]
        if self.band or self.note:
            shapes.append(fitted_text(self.label, (0, -1), 76, 37, ON_PAINT))
        else:
            shapes.append(fitted_text(self.label, (0, 8 if self.mark else 0), 76, 48, ON_PAINT))
        if self.band:
            shapes += [
                Box(-46, 19, 92, 30, _BAND_PAINTS[self.band], ON_PAINT, 1.5, radius=10),
                fitted_text(self.note, (0, 33), 84, 26, ON_PAINT if self.band in _PALE_BANDS else _WHITE),
            ]
        elif self.note:
            shapes.append(fitted_text(self.note, (0, 27), 58, 20, ON_PAINT))
        if self.mark:
            shapes.append(Inset(_sign(self.mark), 0, -31 if self.note else -28))
        if self.uses is not None:
            fill, ink = (_WHITE, ON_PAINT) if self.uses else (_USED_UP, _WHITE)
            badge = 34, -33
            shapes += [disc(badge, 18, fill, ON_PAINT, 1.5), fitted_text(str(self.uses), badge, 28, 27, ink)]
        return _around_centre(shapes)


def mark_icon(mark: Mark) -> Drawing:
    """A ball with a large sign and no label, for a legend."""
    return _around_centre([_sphere(mark), Inset(_sign(mark), 0, 0, 2.1)])


def balance_drawing(balls: Sequence[Ball], shown: Shown | None, instrument: Instrument) -> Drawing:
    """The exported figure. With nothing `shown`, the beam is level, or the display is blank."""
    things = [(ball.drawing(), ball.side) for ball in balls]
    if instrument is DIGITAL_SCALE:
        whole = scene(things, reading="" if shown is None else shown.symbol)
    else:
        whole = scene(things, degrees=0 if shown is None else -shown.sign * instruments.TILT_DEGREES)
    return whole.scaled(_PAPER_SCALE)


def legend(balls: Sequence[Ball]) -> Drawing:
    """A centred row that explains each mark that these balls have."""
    entries = []
    for mark in Mark:
        if any(ball.mark is mark for ball in balls):
            icon = Inset(mark_icon(mark), 0, 0, _LEGEND_ICON / FULL_SIZE)
            name = Text(_LEGEND_ICON + 4, 1, mark_name(mark), _LEGEND, palette.MUTED)
            entries.append(Drawing(name.x + _LEGEND.width(name.text), 26, [icon, name]))
    row = abreast(entries, 16)
    return Drawing(WIDTH, row.height, [Inset(row, (WIDTH - row.width) / 2, 0)])


def _around_centre(shapes: Sequence[Shape]) -> Drawing:
    """A square drawing of shapes that are measured from its centre."""
    return Drawing(FULL_SIZE, FULL_SIZE, [Inset(Drawing(0, 0, shapes), FULL_SIZE / 2, FULL_SIZE / 2)])


@cache
def _sphere(mark: Mark | None) -> Box:
    paint = _PAINTS[mark]
    shades = (0, _WHITE), (0.4, paint), (0.8, mixed(paint, _BLACK, 0.07)), (1, mixed(paint, _BLACK, 0.29))
    shading = RadialGradient(shades, centre=(0.42, 0.4), radius=0.63, focus=(0.3, 0.255))
    return disc((0, 0), 49, shading, mixed(paint, _BLACK, 0.41), 1.5)


@cache
def _sign(mark: Mark) -> Drawing:
    """A heavy ball sinks and a light one rises, so their arrows point that way. A genuine one has a tick."""

    def arrow(x: float, down: int) -> list[Point]:
        return [(x - 10, -8 * down), (x + 10, -8 * down), (x, 8 * down)]

    outlines: dict[Mark, list[list[Point]]] = {
        Mark.EITHER: [arrow(-9, -1), arrow(9, 1)],
        Mark.HEAVY: [arrow(0, 1)],
        Mark.LIGHT: [arrow(0, -1)],
        Mark.GENUINE: [[(-12, 1), (-8, -3), (-4, 1), (8, -10), (12, -6), (-4, 9)]],
    }
    return Drawing(0, 0, [Line(outline, None, fill=ON_PAINT) for outline in outlines[mark]])
