"""What the verifier can find wrong with a plan, and its report."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from balance_app.balls.model.case import Case
from balance_app.balls.model.tree import Conclusion, Path

Pans = tuple[Sequence[int], Sequence[int]]


class UnevenPans(Struct, frozen=True):
    weighing: int
    left: int
    right: int


class Overloaded(Struct, frozen=True):
    weighing: int
    limit: int


class BadBall(Struct, frozen=True):
    """A ball that stands on the pans twice, or else does not exist."""

    weighing: int
    ball: int
    repeated: bool


class Overused(Struct, frozen=True):
    weighing: int
    ball: int
    limit: int


class WrongInstrument(Struct, frozen=True):
    """A weighing on a balance where the puzzle has a digital scale, or the other way round."""

    weighing: int


class Confused(Struct, frozen=True):
    """Two cases that need different answers give the same outcomes.

    Where the goal is to point there is no `second`: the outcomes of the `first` leave too few balls certain.
    """

    first: Case
    second: Case | None


class WrongAnswer(Struct, frozen=True):
    """`answer` is `None` where the plan says that the outcomes of `truth` cannot occur."""

    truth: Case
    answer: Case | None


class WrongDepth(Struct, frozen=True):
    claimed: int
    actual: int


class BadAnswer(Struct, frozen=True):
    """An answer that the rules do not allow, in a branch that no case reaches."""

    weighing: int


class WrongBound(Struct, frozen=True):
    """A lower bound that the plan itself beats. `None` claims that no number of weighings is enough."""

    claimed: int | None
    actual: int


class CalledUnsolved(Struct, frozen=True):
    """A file holds a working plan, but its `key` says that it has none."""

    key: str


class WrongFixedList(Struct, frozen=True):
    """A file's list of fixed weighings differs from its tree at this weighing."""

    weighing: int


class WrongConclusions(Struct, frozen=True):
    """The conclusions that do not follow, each with its path and a case there that contradicts it."""

    wrong: tuple[tuple[Path, Conclusion, Case], ...]


class OpenBranch(Struct, frozen=True):
    """A plan stops at `path`, though the `cases` that arrive there need different answers."""

    path: Path
    cases: int
    confused: Confused


class Unfinished(Struct, frozen=True):
    """Nothing is wrong so far, but some branches are open."""

    branches: tuple[OpenBranch, ...]


class FalseRemark(Struct, frozen=True):
    """A false thing that a typed plan says about itself, such as that no plan is shorter."""

    words: str


FalseClaim = FalseRemark | WrongDepth | WrongBound | CalledUnsolved | WrongFixedList
IllegalWeighing = UnevenPans | Overloaded | BadBall | Overused | WrongInstrument
Fault = IllegalWeighing | Confused | WrongAnswer | BadAnswer | WrongConclusions | Unfinished | FalseClaim


class Claims(Struct, frozen=True):
    """What a file says about its tree. `unsolved_by` is a key by which it denies having a plan."""

    weighings: int | None = None
    lower_bound: int | None = 0
    unsolved_by: str | None = None
    fixed: Sequence[Pans] | None = None


@dataclass(frozen=True)
class Report:
    """With no `fault`, the plan is right in every one of its `cases` and takes at most `worst` weighings."""

    cases: int
    worst: int = 0
    fault: Fault | None = None
    path: Path = field(default=(), repr=False)
    """In a plan that branches, where an illegal weighing stands or two cases are confused."""
