"""What a balance or a digital scale can show, in any game."""

from enum import IntEnum


class Outcome(IntEnum):
    """What the balance shows. Anything given per outcome comes in this order."""

    LEFT_HEAVY = 0
    BALANCED = 1
    RIGHT_HEAVY = 2

    @property
    def symbol(self) -> str:
        return ">=<"[self]

    @property
    def sign(self) -> int:
        """1 where the left pan goes down, and -1 where it goes up."""
        return 1 - self


class Reading(int):
    """What a digital scale shows: the sum of the differences on its platter."""

    @property
    def symbol(self) -> str:
        return f"{self:+d}" if self else "0"

    @property
    def sign(self) -> int:
        return (self > 0) - (self < 0)


Shown = Outcome | Reading
