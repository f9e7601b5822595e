"""What a solver hands back."""

from dataclasses import dataclass
from enum import Enum, auto

from balance_app.search import Status, StopCause
from balance_app.weights.model.puzzle import Puzzle, WeightsPuzzle


class Proof(Enum):
    """What a lower bound rests on. docs/internals/weights.md gives each argument."""

    COUNT = auto()
    """There are too few placings for the loads, or too few readings for the cases."""
    GROWTH = auto()
    """On one pan, a weight can be little heavier than the lighter ones together."""
    STONE = auto()
    """The stone is too light, or has little to spare."""
    DIFFERENT = auto()
    """No two bags may give the same number of coins."""
    MIDDLE = auto()
    """Many cases read just above the middle, within the largest take of it."""
    SEARCH = auto()


@dataclass(frozen=True)
class Result:
    """The best choice that was found, and what is proved about its cost."""

    puzzle: Puzzle
    numbers: tuple[int, ...] | None
    """The weights in rising order, or the coins to take from each bag. `None` if none were found."""
    lower_bound: int | None
    """The least cost that any choice can have; `None` if it is proved that no choice works."""
    most: int | None = None
    """The highest cost that was allowed, if there was a limit."""
    stopped: StopCause | None = None
    proof: Proof = Proof.COUNT
    sets: tuple[tuple[int, ...], ...] | None = None
    """If all were asked for, the working choices of this cost that were found, each in rising order."""
    sets_complete: bool = False
    """Whether it is proved that there are no other `sets`."""

    @property
    def cost(self) -> int | None:
        return None if self.numbers is None else self.puzzle.cost(self.numbers)

    @property
    def status(self) -> Status:
        if self.lower_bound is None or (self.most is not None and self.lower_bound > self.most):
            return Status.IMPOSSIBLE
        fits = self.cost is not None and (self.most is None or self.cost <= self.most)
        return Status.SOLVED if fits else Status.STOPPED

    @property
    def optimal(self) -> bool:
        return self.status is Status.SOLVED and self.cost == self.lower_bound


@dataclass(frozen=True)
class Reach:
    """What given weights can do under a puzzle's rules."""

    puzzle: WeightsPuzzle
    weights: tuple[int, ...]
    runs: tuple[range, ...]
    """The masses from 1 up that they balance, whichever weights are lost."""
    failed: tuple[range, ...] | None
    """The puzzle's loads that they fail on. `None` if its loads were not asked about."""

    @property
    def count(self) -> int:
        return sum(run.stop - run.start for run in self.runs)

    @property
    def status(self) -> Status:
        return Status.IMPOSSIBLE if self.failed else Status.SOLVED
