"""Reasons why some number of weighings is not enough. `text/balls/proofs.py` puts them into words."""

from msgspec import Struct

from balance_app.balls.model.ballset import BallSet
from balance_app.balls.model.case import Case
from balance_app.balls.model.information import Split

ROWS_SHOWN = 12
"""The most first weighings that a proof lists."""


class Inseparable(Struct, frozen=True):
    """Every legal weighing shows the same for these two cases, so no number of weighings is enough."""

    first: Case
    second: Case


class Hopeless(Struct, frozen=True):
    """No number of weighings makes an answer certain if `case` is the truth.

    With no `case`, the reason is that the balls run out of uses.
    """

    case: Case | None


class TooFewPatterns(Struct, frozen=True):
    """The `answers` need `each` patterns apiece, to allow for lies, and the weighings have too few.

    Each weighing has at most so many `outcomes`.
    """

    answers: int
    weighings: int
    outcomes: int
    each: int


class TooManyAnswers(Struct, frozen=True):
    """There are more answers than the weighings have patterns of outcomes."""

    answers: int
    weighings: int


class DirectionShows(Struct, frozen=True):
    """Though only the fakes are sought, any tilt shows their direction.

    So every one of the `answers` but one needs two patterns of outcomes, and there are too few for that.
    """

    answers: int
    weighings: int


class FirstWeighing(Struct, frozen=True):
    """A kind of first weighing: `suspects` and `genuine` count the balls on both pans together."""

    suspects: int
    genuine: int
    answers: Split


class NoGoodFirstWeighing(Struct, frozen=True):
    """Every first weighing has an outcome with more answers than the other weighings can tell apart.

    `rows` holds every first weighing or, where there are many, the closest ones.
    """

    weighings: int
    rows: tuple[FirstWeighing, ...]
    complete: bool


class OutOfReach(Struct, frozen=True):
    """If the pans keep balancing, the weighings clear at most `cleared` of the `suspects`.

    `capacities` gives the most suspects that each weighing can take, first to last, as (most, times) pairs.
    At most `unweighed` may stay off the pans.
    """

    weighings: int
    suspects: int
    capacities: tuple[tuple[int, int], ...]
    unweighed: int

    @property
    def cleared(self) -> int:
        return sum(most * times for most, times in self.capacities)


class TooManyUnweighed(Struct, frozen=True):
    """The pans are so small that `answers` answers can all give the same outcomes in the `first` weighings.

    Their fakes have been off the pans, or opposite. They are more than the other weighings can tell apart.
    """

    weighings: int
    first: int
    answers: int


class TooManyToPointTo(Struct, frozen=True):
    """A plan needs an end for each of at least so many `balls`, or it would miss all fakes of some case.

    The weighings, each with at most so many `outcomes`, have too few patterns for that.
    """

    balls: int
    weighings: int
    outcomes: int


class TooHardInPart(Struct, frozen=True):
    """A complete search found no plan with this many weighings, even if only these balls can be fake."""

    weighings: int
    balls: BallSet


class Exhausted(Struct, frozen=True):
    """A complete search found no plan with this many weighings."""

    weighings: int


class NoFixedPlan(Struct, frozen=True):
    """A complete search found no fixed plan with this many weighings.

    With `None`, it found none of any length before the balls ran out of uses.
    """

    weighings: int | None


class UnevenCodes(Struct, frozen=True):
    """A fixed plan would use every pattern but one, and the one left out leaves some pans uneven."""

    weighings: int


class PansTooSmall(Struct, frozen=True):
    """A fixed plan must put balls on pans `needed` times, and the pans have only `room` places."""

    weighings: int
    needed: int
    room: int


Proof = (
    Inseparable
    | Hopeless
    | TooFewPatterns
    | TooManyAnswers
    | DirectionShows
    | NoGoodFirstWeighing
    | OutOfReach
    | TooManyUnweighed
    | TooManyToPointTo
    | TooHardInPart
    | Exhausted
    | NoFixedPlan
    | UnevenCodes
    | PansTooSmall
)
