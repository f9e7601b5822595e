"""What the prover and the schedule need to know about a puzzle."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from math import inf
from typing import Generic, NamedTuple, TypeVar

from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.plans.finding import Bound
from balance_app.balls.plans.proof import Exhausted, Hopeless, Proof
from balance_app.balls.plans.strategy import Strategy

S = TypeVar("S", bound=Hashable)
"""A position."""
L = TypeVar("L", bound=Hashable)
"""A load."""


class SearchWidth(NamedTuple):
    """How many loads a search considers in each position."""

    effort: int = 1
    """A higher effort lists the loads of larger positions, and changes the random seeds."""
    breadth: float = inf
    """How many loads may fail in a position before it is given up."""
    most_kinds: int | None = None
    """Try only loads that leave the balls in at most this many kinds."""
    rounded: bool = False
    """Of those, try only loads that divide each kind into simple fractions."""


Candidate = tuple[L, list[int] | None]
"""A load and, if the space knows them, its outcomes that may need more weighings, hardest first."""


class Candidates(NamedTuple, Generic[L]):
    """Loads to try in one position, best first."""

    loads: Iterable[Candidate[L]]
    complete: bool = False
    """Whether every load that could work is among them, so that refuting them all is a proof."""
    stuck: bool = False
    """Whether it is already proved that no number of weighings is enough."""


class PlanStep(NamedTuple, Generic[S, L]):
    """The best plan found for a position: its first load, and the weighings that it takes at worst."""

    load: L
    depth: int
    following: dict[int, S]
    """For each outcome that does not solve the puzzle, the position that it leaves."""


class FoundPlan(NamedTuple):
    """A plan for the real balls, and the weighings that it takes at worst."""

    strategy: Strategy
    weighings: int
    forks: int | None = None
    """The weighings in its whole tree, where the number of answers is no guide to that."""


class SearchSpace(ABC, Generic[S, L]):
    """One way to represent the positions and loads of a puzzle. The search starts at `root`."""

    puzzle: Puzzle
    root: S
    looks_ahead = True
    """Whether it pays to check the quick bound of every outcome of a load before searching any of them."""
    narrow_first = True
    """Whether each round begins at the bound, with a search of only the best few loads and then one of all.

    Otherwise the rounds work only just below the best plan, with one search that can find a plan or a proof.
    """
    lists_all = False
    """Whether every load can be listed in every position."""
    few_kinds: Sequence[Sequence[SearchWidth]] = ()
    """Series of ever wider searches that keep the balls in few kinds, where those are worth a try."""

    @abstractmethod
    def least(self, position: S) -> float:
        """A quick lower bound on the weighings needed. It is 0 exactly if the position is solved."""

    @abstractmethod
    def candidates(
        self, position: S, weighings: int, width: SearchWidth
    ) -> Iterable[Candidates[L] | PlanStep[S, L]]:
        """What to try for a plan of at most `weighings`. Each item is asked for only if those before fail.

        A `PlanStep` is a finished plan that the space found by its own means, and that only it can read.
        """

    @abstractmethod
    def following(self, position: S, load: L, outcomes: list[int] | None) -> Iterable[tuple[int, S]]:
        """Each of the `outcomes` with the position that it leaves. `None` means all, hardest first."""

    @abstractmethod
    def plan_from(self, steps: Mapping[S, PlanStep[S, L]]) -> FoundPlan:
        """Turn the prover's steps, which include one for `root`, into a plan for the real balls."""

    def most(self, position: S) -> float:
        """A number of weighings beyond which more cannot help, because the suspects have no uses left."""
        return inf

    def bytes_of(self, position: S) -> int:
        """About how much memory it takes to remember a position."""
        return 600

    def canonical(self, position: S) -> Hashable:
        """A key under which to share a lower bound. Positions with one key differ only in ball numbers."""
        return position

    def easier(self, position: S) -> Iterator[tuple[S, int]]:
        """Unsolved positions that bound this one, each with how many more weighings this one must need."""
        return iter(())

    def whole_plan(self, weighings: int) -> FoundPlan | None:
        """A plan of at most `weighings`, if the space has its own way to look for a whole one.

        It may run out of work, and is then called again with more.
        """
        return None

    def bound_from_part(self, weighings: int) -> Bound | None:
        """A bound above `weighings`, from a part of the puzzle. It too may be called again with more work."""
        return None

    def proof(self, weighings: int | None) -> Proof:
        """What to report when the search has refuted this many weighings or, with `None`, any number."""
        return Hopeless(None) if weighings is None else Exhausted(weighings)
