"""Cases as the small coloured chips on a tree's cards."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, sqrt

from balance_app.drawing import palette
from balance_app.drawing.lettering import Font
from balance_app.drawing.outline import Chip, Tint
from balance_app.drawing.shapes import Box, Drawing, Inset, Line, Shape, Text, abreast

PAINTS = {
    Tint.HEAVY: (palette.HEAVY, palette.HEAVY_EDGE),
    Tint.LIGHT: (palette.LIGHT, palette.LIGHT_EDGE),
    Tint.FAKE: (palette.EITHER, palette.EITHER_EDGE),
    Tint.GENUINE: (palette.GENUINE, palette.GENUINE_EDGE),
}
"""For each tint, the colours of its fill and of its edge."""

_FONT = Font(10.5)
_HEIGHT = 14
_PADDING = 2
_BETWEEN = 2
_ABOVE_RULE = 3
_MARK = 0.6
"""The width of the triangle for heavy or light, in ems."""


def marked(words: Drawing, tint: Tint, size: float = 13) -> Drawing:
    """`words` in a font of this `size`, followed by ▼ for a heavy `tint` or ▲ for a light one.

    The triangle is drawn, since many fonts lack one.
    """
    if tint not in (Tint.HEAVY, Tint.LIGHT):
        return words
    left, width = words.width + size**2 / 50, _MARK * size
    middle, sink = words.height / 2, width * (0.45 if tint is Tint.HEAVY else -0.45)
    corners = [(left, middle - sink), (left + width, middle - sink), (left + width / 2, middle + sink)]
    mark = Line(corners, palette.ON_PAINT, 0.4, fill=palette.ON_PAINT)
    return Drawing(left + width, words.height, [*words.shapes, mark])


@lru_cache(maxsize=1024)
def _face(chip: Chip) -> Drawing:
    def written(balls: str) -> Drawing:
        return Drawing(_FONT.width(balls), _HEIGHT, [Text(0, 0, balls, _FONT, palette.ON_PAINT)])

    parts = [marked(written(balls), tint, _FONT.size) for balls, tint in chip.parts]
    return abreast([*parts, written("×" * chip.lies)] if chip.lies else parts, _PADDING)


def chip_rows(chips: Sequence[Chip], width: float) -> Drawing:
    """The chips in even rows of about this `width`, or in wider ones if there would be many rows."""
    pitch = max(_face(chip).width for chip in chips) + 2 * _PADDING + _BETWEEN
    most = max(4, round((width + _BETWEEN) / pitch + 0.2), round(sqrt(len(chips) * 2.5 * _HEIGHT / pitch)))
    rows = ceil(len(chips) / most)
    columns = ceil(len(chips) / rows)
    shapes: list[Shape] = []
    for index, chip in enumerate(chips):
        x, y = index % columns * pitch, index // columns * (_HEIGHT + _BETWEEN) + 1
        face, (paint, _edge) = _face(chip), PAINTS[Tint.FAKE if chip.parts[1:] else chip.parts[0][1]]
        shapes += [
            Box(x, y, pitch - _BETWEEN, _HEIGHT, paint, paint, 0.4, radius=4),
            Inset(face, x + (pitch - _BETWEEN - face.width) / 2, y),
        ]
    # The rule keeps them from seeming to lie on the pans.
    width, height = columns * pitch - _BETWEEN, rows * (_HEIGHT + _BETWEEN) + _ABOVE_RULE
    return Drawing(width, height + 1, [*shapes, Line([(0, height), (width, height)], palette.RULE, 0.5)])
