"""A one-fake position as numbers. Balls of one class are interchangeable, so only the counts matter."""

from typing import NamedTuple

from balance_app.balls.model.information import Split


class PanCounts(NamedTuple):
    """How many balls of each class stand on one pan."""

    either: int = 0
    heavy: int = 0
    light: int = 0
    genuine: int = 0


class ClassLoad(NamedTuple):
    """A weighing, up to swapping balls of the same class."""

    left: PanCounts
    right: PanCounts


class Counts(NamedTuple):
    """How many balls are in each class, and whether "no fake" is still possible.

    The first tilt ends the class `either`, so it never occurs beside `heavy` or `light`.
    """

    either: int
    heavy: int
    light: int
    genuine: int
    maybe_none: bool

    @property
    def suspects(self) -> int:
        return self.either + self.heavy + self.light

    @property
    def cases(self) -> int:
        return self.suspects + self.either + self.maybe_none

    def answers(self, name_direction: bool) -> int:
        """Unless the direction must be named, a ball's heavy and light cases are one answer."""
        return self.cases if name_direction else self.suspects + self.maybe_none

    def after(self, load: ClassLoad) -> tuple["Counts", "Counts", "Counts"]:
        """The position after each of the three outcomes."""
        left, right = load
        total = self.suspects + self.genuine

        def tilted(down: PanCounts, up: PanCounts) -> Counts:
            heavy, light = down.either + down.heavy, up.either + up.light
            return Counts(0, heavy, light, total - heavy - light, False)

        either = self.either - left.either - right.either
        heavy = self.heavy - left.heavy - right.heavy
        light = self.light - left.light - right.light
        level = Counts(either, heavy, light, total - either - heavy - light, self.maybe_none)
        return tilted(left, right), level, tilted(right, left)

    def split(self, load: ClassLoad) -> Split:
        left, right = load
        either = left.either + right.either
        left_heavy = either + left.heavy + right.light
        right_heavy = either + right.heavy + left.light
        return left_heavy, self.cases - left_heavy - right_heavy, right_heavy
