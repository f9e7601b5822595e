"""Weighings, and what they show."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from balance_app.balls.model.ballset import BallSet
from balance_app.balls.model.case import Case, Direction
from balance_app.outcomes import Outcome, Reading, Shown


@dataclass(frozen=True, init=False)
class Weighing:
    """The balls on each pan. On a digital scale `left` is the platter, and `right` is empty."""

    left: BallSet
    right: BallSet

    def __init__(self, left: Iterable[int] = (), right: Iterable[int] = ()) -> None:
        object.__setattr__(self, "left", BallSet(left))
        object.__setattr__(self, "right", BallSet(right))

    @property
    def on_platter(self) -> bool:
        """Whether this weighing, if it is legal at all, is on a digital scale."""
        return bool(self.left) and not self.right

    def outcome_for(self, case: Case) -> Shown:
        """What the instrument shows in this case, if it does not lie."""
        sides = [(ball in self.left) - (ball in self.right) for ball in case.fakes]
        if case.differences:
            surplus = sum(map(int.__mul__, sides, case.differences))
        else:
            surplus = sum(sides) if case.direction == Direction.HEAVY else -sum(sides)
        if self.on_platter:
            return Reading(surplus)
        return Outcome.LEFT_HEAVY if surplus > 0 else Outcome.RIGHT_HEAVY if surplus else Outcome.BALANCED

    def __str__(self) -> str:
        return str(self.left) if self.on_platter else f"{self.left} v {self.right}"


class Result(NamedTuple):
    """A weighing that was made, and what it showed."""

    weighing: Weighing
    outcome: Shown

    def __str__(self) -> str:
        if isinstance(self.outcome, Reading):
            return f"{self.weighing.left} reads {self.outcome.symbol}"
        return f"{self.weighing.left} {self.outcome.symbol} {self.weighing.right}"
