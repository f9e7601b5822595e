"""A brass weight with its mass engraved on it."""

from dataclasses import dataclass

from balance_app.drawing.curves import bar, path, symmetric
from balance_app.drawing.palette import BRASS_SHADES
from balance_app.drawing.shapes import Drawing, Line, LinearGradient, fitted_text, standing

BRASS = LinearGradient(BRASS_SHADES, end=(1, 0))

_EDGE, _ENGRAVING = "#6f4f16", "#3b2a08"
_EDGE_WIDTH = 1.8
_BODY = symmetric(
    path((8, -78), [(6, -64), (14, -63), (28, -61)], [(36, -60), (36, -52)], [(36, -6)]),
)
_KNOB = symmetric(path((0, -95), [(9, -95), (17, -90), (17, -84)], [(17, -78), (9, -73), (0, -73)]))


@dataclass(frozen=True)
class Weight:
    label: str

    def drawing(self) -> Drawing:
        shapes = (
            Line(_BODY, _EDGE, _EDGE_WIDTH, fill=BRASS),
            fitted_text(self.label, (0, -32), 64, 34, _ENGRAVING),
            Line(_KNOB, _EDGE, _EDGE_WIDTH, fill=BRASS),
            Line(bar(-8, 78, 8), _EDGE, _EDGE_WIDTH, fill=BRASS),
        )
        return standing(78, 95, shapes)
