"""Pictures as plain shapes, in pixels at 96 an inch. The window and every export draw from these."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from balance_app.drawing import palette
from balance_app.drawing.lettering import Font, wrapped

Point = tuple[float, float]
Stops = tuple[tuple[float, str], ...]
"""The colours of a gradient, each after its position from 0 to 1."""


class Area(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def centre(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2


class LinearGradient(NamedTuple):
    """A fill that changes along a line. (0, 0) is the top left of the shape, and (1, 1) its bottom right."""

    stops: Stops
    start: Point = 0, 0
    end: Point = 0, 1


class RadialGradient(NamedTuple):
    """A fill that changes from `focus` out to a circle, measured as a `LinearGradient` is."""

    stops: Stops
    centre: Point
    radius: float
    focus: Point


Gradient = LinearGradient | RadialGradient
Fill = str | Gradient


class Box(NamedTuple):
    """A rectangle. `weight` is the width of its stroke, and `radius` rounds its corners."""

    x: float
    y: float
    width: float
    height: float
    fill: Fill
    stroke: str | None
    weight: float = 1
    radius: float = 0
    dashed: bool = False


class Line(NamedTuple):
    """Straight lines from point to point, or with a `fill` a polygon. `weight` is the stroke's width."""

    points: Sequence[Point]
    stroke: str | None
    weight: float = 1
    dashed: bool = False
    fill: Fill | None = None


class Text(NamedTuple):
    """One line of text. `y` is the top of its line box, and `anchor` says which part of it is at `x`."""

    x: float
    y: float
    text: str
    font: Font
    colour: str = palette.INK
    anchor: Literal["start", "middle", "end"] = "start"

    @property
    def baseline(self) -> float:
        return self.y + self.font.size

    def left(self, width: float) -> float:
        return self.x - width * {"start": 0, "middle": 0.5, "end": 1}[self.anchor]

    def overlaps(self, other: "Text") -> bool:
        width, others = self.font.width(self.text), other.font.width(other.text)
        across = -others < other.left(others) - self.left(width) < width
        return across and -other.font.line_height < other.y - self.y < self.font.line_height


class Inset(NamedTuple):
    """One drawing within another: scaled and turned clockwise about its origin, which is put at `x`, `y`."""

    drawing: "Drawing"
    x: float
    y: float
    scale: float = 1
    degrees: float = 0


Shape = Box | Line | Text | Inset


class Drawing(NamedTuple):
    """Shapes in the order in which they are painted. The size is the room that it takes in a layout."""

    width: float
    height: float
    shapes: Sequence[Shape] = ()

    def scaled(self, scale: float) -> "Drawing":
        return Drawing(self.width * scale, self.height * scale, [Inset(self, 0, 0, scale)])

    def padded(self, margin: float) -> "Drawing":
        return Drawing(self.width + 2 * margin, self.height + 2 * margin, [Inset(self, margin, margin)])


def disc(centre: Point, radius: float, fill: Fill, stroke: str | None, weight: float = 1) -> Box:
    return Box(centre[0] - radius, centre[1] - radius, 2 * radius, 2 * radius, fill, stroke, weight, radius)


def fitted_text(text: str, centre: Point, width: float, size: float, colour: str) -> Text:
    """Bold text around `centre`, in a font of this `size`, or smaller if it would be wider than `width`."""
    font = Font(min(size, width / Font(1, bold=True).width(text or " ")), bold=True)
    return Text(centre[0], centre[1] - font.line_height / 2, text, font, colour, "middle")


def standing(width: float, height: float, shapes: Sequence[Shape]) -> Drawing:
    """A drawing of shapes whose coordinates are measured from the middle of its bottom edge."""
    return Drawing(width, height, [Inset(Drawing(0, 0, shapes), width / 2, height)])


def gap(height: float) -> Drawing:
    """Empty space, to put between stacked drawings."""
    return Drawing(0, height)


def stacked(drawings: Iterable[Drawing]) -> Drawing:
    """The drawings one below another, flush left."""
    insets, width, height = [], 0.0, 0.0
    for drawing in drawings:
        insets.append(Inset(drawing, 0, height))
        width, height = max(width, drawing.width), height + drawing.height
    return Drawing(width, height, insets)


def abreast(drawings: Iterable[Drawing], between: float) -> Drawing:
    """The drawings side by side, standing on one line."""
    row = list(drawings)
    insets, x, height = [], 0.0, max((drawing.height for drawing in row), default=0)
    for drawing in row:
        insets.append(Inset(drawing, x, height - drawing.height))
        x += drawing.width + between
    return Drawing(max(0, x - between), height, insets)


def text_lines(text: str, font: Font, colour: str, width: float) -> list[Drawing]:
    """`text` wrapped to `width`, as a drawing for each line."""
    return [
        Drawing(font.width(line), font.line_height, [Text(0, 0, line, font, colour)])
        for line in wrapped(text, font, width)
    ]
