"""What a solver hands back."""

from dataclasses import dataclass

from balance_app.search import Status, StopCause
from balance_app.weights.model.puzzle import Puzzle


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
