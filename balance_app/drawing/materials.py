"""What the things that are weighed are made of. They look the same in either theme."""

from typing import NamedTuple

from balance_app.drawing.shapes import Line, LinearGradient, Point

_EDGE_WIDTH = 1.8


class Material(NamedTuple):
    """The fill and the edge of everything that is made of one stuff."""

    fill: LinearGradient
    edge: str

    def shape(self, outline: list[Point]) -> Line:
        return Line(outline, self.edge, _EDGE_WIDTH, fill=self.fill)


def material(lit: str, shadow: str, edge: str) -> Material:
    """Lit from the upper left."""
    return Material(LinearGradient(((0, lit), (1, shadow)), (0.35, 0.2), (0.9, 1)), edge)


SACKING = material("#e6cb9f", "#b8925c", "#6b4f2c")
SACK_INK = "#3d2b14"
