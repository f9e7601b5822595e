"""Drawing the chart of information remaining."""

from collections.abc import Callable, Sequence
from itertools import count
from math import ceil
from typing import NamedTuple

from balance_app.drawing import palette
from balance_app.drawing.lettering import Font
from balance_app.drawing.shapes import Box, Drawing, Line, Point, Shape, Text
from balance_app.text import _
from balance_app.text.wording import wording

MOST_TICKS = 9

_FONT = Font(13)
_WIDTH, _HEIGHT = 660, 400
_RIGHT, _TOP, _BOTTOM = 620, 58, 352
_MOST_MARKERS = 40
_MOST_COUNTS = 12
_COUNT = Font(13, bold=True)


class Series(NamedTuple):
    """One line of the chart. Each has its own marker or dash, so that the chart can be printed in black."""

    name: str
    paths: Sequence[Sequence[Point]]
    colour: str | None
    weight: float
    marker: Callable[[Point], Shape] | None = None
    dashed: bool = False
    counted: bool = False
    """Whether each point says how many cases it stands for."""

    def drawn(self, points: Sequence[Point], marked: Sequence[Point]) -> list[Shape]:
        line = [Line(points, self.colour, self.weight, self.dashed)] if self.colour else []
        return [*line, *(map(self.marker, marked) if self.marker else ())]


def plot(
    series: Sequence[Series], zone: Sequence[Point], corner: tuple[int, float], cases: list[tuple[float, str]]
) -> Drawing:
    """The chart. A point is (weighings made, bits left), and `corner` is the top right one.

    `zone` outlines where no win is certain, and `cases` are the ticks of the left axis.
    """
    (last, top), left = corner, 14 + max(20, *(_FONT.width(label) for _bits, label in cases))

    def at(made: float, bits: float) -> Point:
        return left + (_RIGHT - left) * made / last, _BOTTOM - (_BOTTOM - _TOP) * bits / top

    shapes: list[Shape] = []
    if zone:
        shapes.append(Line([at(*point) for point in zone], palette.DANGER_WASH, fill=palette.DANGER_WASH))
    for bits, label in cases:
        shapes += [Line([at(0, bits), at(last, bits)], palette.GRID), _beside(at(0, bits), label, -1)]
    for made in _whole_ticks(last):
        x, y = at(made, 0)
        shapes.append(Line([(x, y), (x, y + 5)], palette.RULE))
        shapes.append(Text(x, y + 9, str(made), _FONT, palette.MUTED, "middle"))
    shapes += [
        Line([at(0, top), at(0, 0), at(last, 0)], palette.RULE),
        Text(0, _TOP - 28, _("cases left"), _FONT),
        Text((left + _RIGHT) / 2, _BOTTOM + 30, _("weighings"), _FONT, anchor="middle"),
    ]
    if wording().bits:
        shapes += [_beside(at(last, bits), str(bits), 1) for bits in _whole_ticks(top)]
        shapes.append(Line([at(last, 0), at(last, top)], palette.RULE))
        shapes.append(Text(_RIGHT + 10, _TOP - 28, _("bits"), _FONT))
    if zone:
        shapes.append(Text(_RIGHT - 8, _TOP + 5, _("danger zone: no sure win"), _FONT, palette.DANGER, "end"))
    for each in series:
        for path in filter(None, each.paths):
            points = [at(*point) for point in path]
            shapes += each.drawn(points, points[:: ceil(len(points) / _MOST_MARKERS)])
            for point in path[:: ceil(len(path) / _MOST_COUNTS)] if each.counted else ():
                shapes += _count_at(at(*point), round(2 ** point[1]), each.colour or palette.INK, shapes)
    return Drawing(_WIDTH, _HEIGHT, shapes + _legend([each for each in series if any(each.paths)]))


def _count_at(point: Point, cases: int, colour: str, drawn: Sequence[Shape]) -> list[Text]:
    """The number of `cases`, on a side of `point` where it meets no other text; or nothing."""
    taken = [shape for shape in drawn if isinstance(shape, Text)]
    label = Text(point[0] + 8, point[1] - 22, short_count(cases), _COUNT, colour)
    before = label._replace(x=point[0] - 8, anchor="end")
    below = [each._replace(y=point[1] + 4) for each in (label, before)]
    places = (label, before, *below) if point[0] < _RIGHT - 60 else (before, below[1])
    return [each for each in places if not any(map(each.overlaps, taken))][:1]


def short_count(cases: int) -> str:
    return f"{cases:,}" if cases < 10**9 else f"{cases:.1e}"


def _whole_ticks(highest: float) -> range:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return range(0, int(highest) + 1, next(step for step in steps if highest <= step * MOST_TICKS))


def _beside(point: Point, label: str, side: int) -> Text:
    x, y = point[0] + 10 * side, point[1] - _FONT.line_height / 2
    return Text(x, y, label, _FONT, palette.MUTED, "start" if side > 0 else "end")


def _legend(shown: list[Series]) -> list[Shape]:
    shapes: list[Shape] = []
    x, y = 0.0, _FONT.line_height / 2
    for series in sorted(shown, key=lambda each: -each.weight):
        shapes += [*series.drawn([(x, y), (x + 32, y)], [(x + 16, y)]), Text(x + 38, 0, series.name, _FONT)]
        x += 58 + _FONT.width(series.name)
    return shapes


def dot(centre: Point) -> Box:
    return Box(centre[0] - 4.5, centre[1] - 4.5, 9, 9, palette.ACCENT, palette.ACCENT, radius=4.5)


def ring(centre: Point) -> Box:
    return dot(centre)._replace(fill=palette.PAPER, weight=1.5)


def cross(centre: Point) -> Line:
    arms = [(-7, -7), (7, 7), (0, 0), (-7, 7), (7, -7)]
    return Line([(centre[0] + x, centre[1] + y) for x, y in arms], palette.DANGER, 3.5)
