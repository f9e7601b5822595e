"""Pictures as plain shapes, in pixels at 96 an inch. SVG, PNG, PDF and print all draw from these."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from balance_app.drawing import palette
from balance_app.drawing.lettering import Font, wrapped

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str
    stroke: str
    weight: float = 1
    radius: float = 0
    dashed: bool = False


class Line(NamedTuple):
    points: Sequence[Point]
    stroke: str
    weight: float = 1
    dashed: bool = False
    fill: str | None = None


class Text(NamedTuple):
    """One line. `y` is the top of its line box, and `anchor` says which part of it is at `x`."""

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
    drawing: "Drawing"
    x: float
    y: float
    scale: float = 1


Figure = Box | Line | Text | Inset


class Drawing(NamedTuple):
    width: float
    height: float
    shapes: Sequence[Figure] = ()

    def scaled(self, scale: float) -> "Drawing":
        return Drawing(self.width * scale, self.height * scale, [Inset(self, 0, 0, scale)])

    def padded(self, margin: float) -> "Drawing":
        return Drawing(self.width + 2 * margin, self.height + 2 * margin, [Inset(self, margin, margin)])


def gap(height: float) -> Drawing:
    return Drawing(0, height)


def stacked(drawings: Iterable[Drawing]) -> Drawing:
    """One below another, flush left."""
    insets, width, height = [], 0.0, 0.0
    for drawing in drawings:
        insets.append(Inset(drawing, 0, height))
        width, height = max(width, drawing.width), height + drawing.height
    return Drawing(width, height, insets)


def abreast(drawings: Iterable[Drawing], between: float) -> Drawing:
    """Side by side, standing on one line."""
    row = list(drawings)
    insets, x, height = [], 0.0, max((drawing.height for drawing in row), default=0)
    for drawing in row:
        insets.append(Inset(drawing, x, height - drawing.height))
        x += drawing.width + between
    return Drawing(max(0, x - between), height, insets)


def text_lines(text: str, font: Font, colour: str, width: float) -> list[Drawing]:
    return [
        Drawing(font.width(line), font.line_height, [Text(0, 0, line, font, colour)])
        for line in wrapped(text, font, width)
    ]
