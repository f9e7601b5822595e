"""Cases, which say what may be hidden among the balls, and goals, which say what is asked about it."""

from collections.abc import Mapping
from enum import StrEnum
from types import NoneType

import msgspec


class Direction(StrEnum):
    """How a fake differs. `EITHER` means that it is not known."""

    EITHER = "either"
    HEAVY = "heavy"
    LIGHT = "light"


class Goal(StrEnum):
    NAME = "name"
    """Find the fake and say whether it is heavy or light."""
    FIND = "find"
    """Only find the fake."""
    EXACT = "exact"
    """Give every ball's difference."""
    WHICH = "which"
    """Give the label of the true possibility."""
    DIRECTION = "direction"
    COUNT = "count"
    GENUINE = "genuine"
    """Point to some suspects that are certainly genuine."""
    FAKE = "fake"
    """Point to some that are certainly fake."""
    BALL = "ball"
    """Say whether one given ball is heavy, light or genuine."""

    @property
    def finds_all(self) -> bool:
        """Whether an answer lists every fake."""
        return self in (Goal.NAME, Goal.FIND, Goal.EXACT)

    @property
    def points(self) -> bool:
        """Whether an answer points to some balls. A case then has many, so counting answers is no guide."""
        return self in (Goal.GENUINE, Goal.FAKE)


class Case(
    msgspec.Struct,
    frozen=True,
    gc=False,
    forbid_unknown_fields=True,
    omit_defaults=True,
    repr_omit_defaults=True,
    rename={"fakes": "fake", "direction": "is"},
):
    """One possible truth, such as "ball 7 is light", with the fakes in rising order; or an answer.

    `direction` is `None` where there is no fake, where the fakes differ both ways, and in an answer that
    leaves the direction open. An answer to any goal but `NAME` and `FIND` says what it is `about`, and then
    tells only what that goal asks. `Direction.EITHER` there means that some fakes are heavy and some light.
    """

    fakes: tuple[int, ...]
    # A default from a factory is not omitted from JSON, and every leaf of version 1 has "is".
    direction: Direction | None = msgspec.field(default_factory=NoneType)
    differences: tuple[int, ...] = ()
    """Each fake's difference from the genuine mass. It is empty where `direction` says all there is."""
    label: str = ""
    about: Goal | None = None
    genuine: tuple[int, ...] = ()
    count: int = 0
    """How many fakes there are, in an answer that knows that and does not list them."""

    @classmethod
    def of(cls, differences: Mapping[int, int], label: str = "", *, amounts: bool = False) -> "Case":
        """From each ball's difference. `amounts` is for a puzzle whose fakes do not all differ by 1."""
        fakes = tuple(sorted(ball for ball, difference in differences.items() if difference))
        values = tuple(map(differences.__getitem__, fakes))
        ways = {Direction.HEAVY if value > 0 else Direction.LIGHT for value in values}
        listed = amounts or len(ways) > 1
        return cls(fakes, ways.pop() if len(ways) == 1 else None, values if listed else (), label)

    @property
    def by_ball(self) -> dict[int, int]:
        """Each fake's difference. Where that is left open it counts as 1."""
        alike = -1 if self.direction == Direction.LIGHT else 1
        return dict(zip(self.fakes, self.differences or [alike] * len(self.fakes), strict=True))

    @property
    def heavy(self) -> tuple[int, ...]:
        """The balls that the case or answer says are heavy."""
        return self._differing(1)

    @property
    def light(self) -> tuple[int, ...]:
        return self._differing(-1)

    def _differing(self, sign: int) -> tuple[int, ...]:
        known = self.by_ball if self.direction or self.differences else {}
        return tuple(ball for ball, difference in known.items() if difference * sign > 0)


NO_FAKE = Case(())
