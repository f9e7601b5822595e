"""The marks that a game can earn, the help that costs them, and the claim that a puzzle cannot be done."""

from collections.abc import Mapping
from enum import Enum, StrEnum, auto
from typing import Generic, NamedTuple

import msgspec

from balance_app.play.history import M, Move


class Award(StrEnum):
    WON = auto()
    """Proved within the weighings allowed, with no move of the solver's."""
    UNAIDED = auto()
    """And with no hint or plan; against the adversary, with nothing taken back either."""
    STRATEGY = auto()
    """A plan for every outcome that the verifier accepts, made with no hint or plan."""


class Aid(StrEnum):
    """The kinds of `Help`, and what else a teacher would want to know of."""

    HINTS = auto()
    PLAN = auto()
    DEDUCTIONS = auto()
    MOVES = auto()
    """The solver chose a weighing."""
    RETRY = auto()
    """A move was taken back."""
    WRONG_ANSWER = auto()
    """Or one that was not proved."""
    WRONG_CLAIM = auto()
    """That it cannot be done, or of why not."""


FROM_SOLVER = frozenset({Aid.HINTS, Aid.PLAN, Aid.MOVES})
SLIPS = frozenset({Aid.RETRY, Aid.WRONG_ANSWER, Aid.WRONG_CLAIM})


class Win(NamedTuple):
    """A puzzle solved in so many `weighings`, and the marks beyond ✓ that it earns if there was no help."""

    weighings: int
    unaided: tuple[Award, ...] = ()
    answered: bool = True
    """A plan for every outcome wins nothing until a right answer is given too."""


class Overflow(msgspec.Struct, Generic[M], frozen=True, forbid_unknown_fields=True):
    """A first weighing with one of its outcomes, and how many answers the player says that it `leaves`."""

    first: M
    leaves: int


class Refutation(Move, Generic[M], frozen=True, tag="impossible"):
    """Say that it cannot be done, with an overflow for each `FirstWeighing` that the game asks about."""

    overflows: tuple[Overflow[M], ...] = ()


class FirstWeighing(NamedTuple):
    """Its name, and for each outcome in words, the move that makes the weighing with that outcome."""

    name: str
    outcomes: Mapping[str, Move]


class Weakness(Enum):
    MISSING = auto()
    MISCOUNTED = auto()
    FITS = auto()
    """The weighings left can deal with that outcome."""
    POSSIBLE = auto()
    UNDECIDED = auto()


class Objection(NamedTuple):
    """What is wrong with a refutation, and the name of the first weighing at which it is."""

    weakness: Weakness
    weighing: str = ""
