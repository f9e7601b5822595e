"""Heaps of salt, and the cups, bag and bowls that hold it.

Each is about 100 wide. Its coordinates are measured from the middle of its base, so up is negative.
"""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from random import Random

from balance_app.drawing import palette
from balance_app.drawing.curves import bar, path, symmetric
from balance_app.drawing.materials import SACK_INK, SACKING, Material, material
from balance_app.drawing.shapes import (
    Box,
    Drawing,
    Inset,
    Line,
    Shape,
    disc,
    fitted_text,
    standing,
)

WHITE_SALT = material("#ffffff", "#d9dfe9", "#7f8a9a")
BLUE_SALT = material(palette.ACCENT_WASH, "#bcd5f6", palette.ACCENT)
GREY_SALT = material("#e9ecf0", "#c6ccd5", palette.MUTED)
CUP_GLASS = material("#dcf0fa", "#a5cde4", "#3f6f8f")
_GLAZE = material("#fbd9bd", "#e69a63", "#8a3f1d")
_FULL_GLAZE = material("#c9f0d4", "#6fc48c", "#1d7341")

_GRAIN, _SALT_INK, _BOWL_INK = "#a9b3c2", "#222a36", "#3a1706"
_GRAIN_TRIES = 150
_MOUND = path(
    (-51, 0),
    [(-50, -10), (-44, -17)],
    [(-40, -35), (-30, -44)],
    [(-24, -59), (-13, -66)],
    [(-2, -77), (11, -67)],
    [(22, -62), (29, -47)],
    [(40, -37), (44, -18)],
    [(50, -11), (51, 0)],
    [(-51, 0)],
)

SCOOP = Drawing(
    0,
    0,
    [
        Box(-11, -14, 22, 30, palette.ACCENT, None, radius=10),
        Box(-4, -42, 8, 34, palette.ACCENT, None, radius=4),
    ],
)
"""Upright, with the middle of its bowl at the origin."""
_SCOOP_IN_SALT = Inset(SCOOP, 19, -67, degrees=42)


@dataclass(frozen=True)
class Heap:
    """The `scoop` marks the salt to pour from. Tinted salt has no grains, as it is printed too small."""

    label: str
    scoop: bool = False
    salt: Material = WHITE_SALT

    def drawing(self) -> Drawing:
        shapes: list[Shape] = [_SCOOP_IN_SALT] if self.scoop else []
        shapes += [self.salt.shape(_MOUND), fitted_text(self.label, (0, -20), 76, 34, _SALT_INK)]
        return standing(102, 72, [*shapes, *(_grains() if self.salt == WHITE_SALT else ())])


@dataclass(frozen=True)
class Cup:
    """One with no label is empty."""

    label: str = ""
    salt: Material = WHITE_SALT

    def drawing(self) -> Drawing:
        cup = [CUP_GLASS.shape(symmetric([(41, -62), (31, 0)])), CUP_GLASS.shape(bar(-67, 90, 8))]
        if not self.label:
            return standing(90, 82, cup)
        salt = self.salt.shape(path((-36, -62), [(0, -102), (36, -62)]))
        return standing(90, 82, [salt, *cup, fitted_text(self.label, (0, -31), 66, 32, _SALT_INK)])


@dataclass(frozen=True)
class Bag:
    """A supply of salt whose mass is not known. The `scoop` marks the salt to pour from."""

    scoop: bool = False

    def drawing(self) -> Drawing:
        shapes: list[Shape] = [_SCOOP_IN_SALT] if self.scoop else []
        shapes += [
            WHITE_SALT.shape(path((-27, -66), [(0, -104), (27, -66)])),
            SACKING.shape(symmetric(path((28, -62), [(40, -42), (46, 0), (32, 0)]))),
            SACKING.shape(bar(-70, 68, 13)),
            fitted_text("?", (0, -29), 40, 44, SACK_INK),
        ]
        return standing(82, 85, shapes)


@dataclass(frozen=True)
class Bowl:
    """`share` is how much of its `target` it holds, and `holding` says that in figures."""

    target: str
    holding: str
    share: float

    def drawing(self) -> Drawing:
        shapes: list[Shape] = []
        if self.share:
            peak = -81 - 18 * self.share
            shapes += [
                WHITE_SALT.shape(path((-43, -54), [(-30, peak), (30, peak), (43, -54)])),
                fitted_text(self.holding, (0, -70), 50, 18, _SALT_INK),
            ]
        glaze = _FULL_GLAZE if self.share == 1 else _GLAZE
        shapes += [
            glaze.shape(symmetric(path((47, -54), [(47, -22), (34, -10), (20, -6)], [(23, 0)]))),
            glaze.shape(bar(-58, 100, 7)),
            fitted_text(self.target, (0, -31), 70, 30, _BOWL_INK),
        ]
        if self.share == 1:
            tick = Line([(31, -80), (36, -74), (45, -86)], palette.PAPER, 4)
            shapes += [disc((38, -80), 14, palette.ACCENT, None), tick]
        return standing(100, 94, shapes)


@cache
def _grains() -> list[Box]:
    """Specks that are scattered over a heap, clear of its label."""

    def in_mound(x: float, y: float) -> bool:
        return any(a[0] <= x < b[0] and y > max(a[1], b[1]) for a, b in pairwise(_MOUND))

    scatter = Random(1)
    spots = [(scatter.uniform(-48, 46), scatter.uniform(-74, -4)) for _try in range(_GRAIN_TRIES)]
    return [
        Box(x, y, 2, 2, _GRAIN, None)
        for x, y in spots
        if in_mound(x, y) and in_mound(x + 2, y) and (y < -38 or abs(x) > 37)
    ]
