"""What a plan can say. Balls still have the names that the text gave them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from balance_app.balls.reading.places import TextSpan
from balance_app.balls.reading.words import Name
from balance_app.outcomes import Outcome

Names = tuple[Name, ...]
Outcomes = frozenset[Outcome]

EVERY_OUTCOME = frozenset(Outcome)
TILTS = EVERY_OUTCOME - {Outcome.BALANCED}


@dataclass(frozen=True)
class Clause:
    place: TextSpan


@dataclass(frozen=True)
class Heading(Clause):
    """Such as `Step 2` or `Case 1a`. `kind` is STEP, ROUND, CASE, or NUMBERING where there is no word."""

    kind: str
    parts: tuple[int | str, ...]


@dataclass(frozen=True)
class Weighed(Clause):
    """An instruction to weigh."""

    left: Names
    right: Names
    """Empty where the text says that any genuine balls will do."""
    aside: Names = ()
    genuine: Names = ()
    """The balls that the text says are known to be genuine."""
    preview: bool = False
    """Whether it only announces the weighing, as in "weigh 1 against 2 next". The plan may repeat it."""


@dataclass(frozen=True)
class Condition(Clause):
    """An "if". Its `outcomes` are as if `subject` were on the left, and are empty for "otherwise"."""

    outcomes: Outcomes
    subject: Names = ()
    other: Names = ()
    round: int | None = None
    """Which weighing it is about, as in "if the first weighing balances"."""
    only_side: bool = False
    """Whether it names a side and does not say which way that went."""
    and_its_mirror: bool = False
    """Whether it says "without loss of generality", and so stands for the opposite tilt too."""


@dataclass(frozen=True)
class Given(Clause):
    """A result to go on from."""

    left: Names
    right: Names
    outcome: Outcome
    cuts: bool = False
    """Whether the text is only the part of a larger plan that comes after this result."""


@dataclass(frozen=True)
class TableRow(Clause):
    """In a fixed plan's table, an outcome for each weighing."""

    outcomes: tuple[Outcome, ...]
    only_side: bool = False


class DeductionKind(Enum):
    """What a deduction says of its balls."""

    ANSWER = auto()
    AMONG = auto()
    """The fake is one of these."""
    MAYBE = auto()
    """These are suspects, and the next clause may name more."""
    GENUINE = auto()
    EXTRA = auto()
    """These are the puzzle's extra genuine balls."""
    EVERY = auto()
    """These are all the balls."""
    ON_PAN = auto()
    """The heavier one, or the lighter one, is the fake."""
    OFF_PAN = auto()
    NAMED = auto()
    """The ball that the condition named is the fake."""


@dataclass(frozen=True)
class Deduction(Clause):
    """Something said about balls: those that may be heavy and light. `None` stands for any ball."""

    kind: DeductionKind
    heavy: Names | None = ()
    light: Names | None = ()
    none: bool = False


@dataclass(frozen=True)
class Jump(Clause):
    """Go on as at `target`, or at the opposite tilt, perhaps with some changes."""

    target: Heading | None
    alike: bool = False
    """Whether the changes are left for the reader to find."""
    flipped: bool = False
    old: Names = ()
    new: Names = ()


@dataclass(frozen=True)
class Continues(Clause):
    """The rest of this branch is left out on purpose."""


@dataclass(frozen=True)
class Sizes(Clause):
    """A weighing told by the sizes of its groups, such as 8(3,3,2)."""

    total: int
    pan: int


@dataclass(frozen=True)
class Statement(Clause):
    """Rules and claims, by their keys in the vocabulary."""

    facts: Mapping[str, int | str] = field(default_factory=dict)
    sure: bool = True
    """False where it stood among words that were not understood, as in a title."""


def swapped(outcomes: Outcomes) -> Outcomes:
    """The same outcomes with the pans exchanged."""
    return frozenset(Outcome(Outcome.RIGHT_HEAVY - outcome) for outcome in outcomes)
