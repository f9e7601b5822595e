"""A parcel, a bag of coins, and the coins that are taken from one.

Each is about 100 wide. Its coordinates are measured from the middle of its base, so up is negative.
"""

from dataclasses import dataclass

from balance_app.drawing import palette
from balance_app.drawing.curves import bar, path, symmetric
from balance_app.drawing.materials import SACK_INK, SACKING, material
from balance_app.drawing.shapes import Box, Drawing, Line, Shape, disc, fitted_text, standing
from balance_app.drawing.weight import BRASS

_WRAPPING = material("#bcd5f6", "#6f9fdc", "#28508a")
_STRING, _TAG, _COIN_EDGE = "#8a3f1d", "#fffdf5", "#6f4f16"
_SACK = symmetric(path((25, -92), [(20, -82), (12, -73)], [(44, -58), (54, 0), (32, 0)]))
_MOST_COINS_DRAWN = 10
_COIN_HEIGHT = 5


@dataclass(frozen=True)
class Parcel:
    label: str

    def drawing(self) -> Drawing:
        bow = path((0, -76), [(-30, -104), (-34, -72), (0, -76)], [(30, -104), (34, -72), (0, -76)])
        shapes = (
            _WRAPPING.shape(symmetric([(47, -75), (47, 0)])),
            Line([(0, -75), (0, 0)], _STRING, 3),
            Line([(-47, -36), (47, -36)], _STRING, 3),
            Line(bow, _STRING, 3),
            Box(-38, -58, 76, 44, _TAG, _WRAPPING.edge, 1.2, radius=5),
            fitted_text(self.label, (0, -36), 70, 34, palette.ON_PAINT),
        )
        return standing(96, 90, shapes)


@dataclass(frozen=True)
class Bag:
    """One that is `starred` has been revealed as false, which rings it in red as it does a ball."""

    label: str
    starred: bool = False

    def drawing(self) -> Drawing:
        sack = SACKING.shape(_SACK)
        shapes: list[Shape] = [
            sack._replace(stroke=palette.DANGER, weight=7) if self.starred else sack,
            Line(bar(-77, 32, 7), SACKING.edge, 1.2, fill=_STRING),
            fitted_text(self.label, (0, -31), 66, 42, SACK_INK),
        ]
        if self.starred:
            shapes += [
                disc((34, -72), 15, palette.DANGER, None),
                fitted_text("!", (34, -72), 20, 24, palette.PAPER),
            ]
        return standing(96, 95, shapes)


@dataclass(frozen=True)
class Coins:
    """A pile of `count` coins, which stands on the `label` of the bag that they came from."""

    count: int
    label: str

    def drawing(self) -> Drawing:
        drawn, floor = min(self.count, _MOST_COINS_DRAWN), -30
        shapes: list[Shape] = [
            SACKING.shape(symmetric([(34, floor), (42, 0)])),
            fitted_text(self.label, (0, floor / 2), 62, 26, SACK_INK),
        ]
        for level in range(1, drawn + 1):
            left, top = -29 + level * 7 % 5 - 2, floor - level * _COIN_HEIGHT
            shapes.append(Box(left, top, 58, _COIN_HEIGHT, BRASS, _COIN_EDGE, 1, radius=2))
        count = fitted_text(f"×{self.count}", (0, floor - drawn * _COIN_HEIGHT - 16), 88, 30, palette.INK)
        return standing(90, 110, [*shapes, count])
