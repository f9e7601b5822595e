"""The search for a plan of a given length. Where every load is tried, its failures are proofs."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Sequence
from math import inf
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.weighing import Weighing
from balance_app.balls.solvers.general.knowledge import GeneralKnowledge
from balance_app.balls.solvers.general.load_scorer import LoadScore
from balance_app.balls.solvers.general.shape import Array
from balance_app.errors import LimitError

HUGE = 1e300
MAX_SEARCH_DEPTH = 200
"""The search recurses, three calls to a weighing."""

S = TypeVar("S", bound=Hashable)
L = TypeVar("L")


class SearchWidth(NamedTuple):
    """How widely to look."""

    effort: int = 1
    """Grows the number of loads that are listed, and changes the seeds."""
    breadth: float = inf
    """How many loads may fail in a position before it is given up."""
    most_kinds: int | None = None
    """Try only loads that keep the balls in so few kinds."""
    rounded: bool = False
    """Of those, only loads that cut each kind into simple fractions."""


Try = tuple[L, list[int] | None]
"""A load, and those of its outcomes that may need more weighings, hardest first, if that is known."""


class Tries(NamedTuple, Generic[L]):
    """The loads that counting does not rule out, best first."""

    loads: Iterable[Try[L]]
    complete: bool
    stuck: bool = False
    """Whether it is proved that no number of weighings is enough."""


class SearchSpace(ABC, Generic[S, L]):
    """A way to hold positions and loads."""

    puzzle: Puzzle
    root: S
    few_kinds: Sequence[Sequence[SearchWidth]] = ()
    """Ladders of ever wider searches that keep the balls in few kinds, where those are worth a try."""
    lists_all = False
    """Whether every load can be listed in every position."""
    looks_ahead = True
    """Whether it pays to try the quick bound on every outcome of a load before searching any."""

    @abstractmethod
    def least(self, position: S) -> float:
        """A quick bound on the weighings needed, which is 0 exactly if it is solved."""

    @abstractmethod
    def most(self, position: S) -> float:
        """The weighings after which no ball in doubt has a use left."""

    @abstractmethod
    def tries(self, position: S, weighings: int, width: SearchWidth) -> Tries[L]: ...

    @abstractmethod
    def following(self, position: S, load: L, outcomes: list[int] | None) -> Iterator[tuple[int, S]]: ...

    @abstractmethod
    def weighing(self, knowledge: GeneralKnowledge, load: L) -> Weighing: ...

    def canonical(self, position: S) -> Hashable:
        """Equal only for positions that are the same but for the numbers of the balls."""
        return position

    def easier(self, position: S) -> Iterator[tuple[S, int]]:
        """Unsolved positions, each with how many more weighings this one needs at least."""
        return iter(())

    def whole_plan(self, weighings: int) -> list[L]:
        """Where positions never branch: a whole plan, if there is another way to look for one."""
        return []


class PlanStep(NamedTuple, Generic[S, L]):
    load: L
    depth: int
    following: dict[int, S]
    """The positions that are not yet solved, by outcome."""


class BranchingSpace(SearchSpace[S, L]):
    @abstractmethod
    def position_of(
        self, knowledge: GeneralKnowledge, path: Iterable[int], plans: dict[S, PlanStep[S, L]]
    ) -> S:
        """Where the `plans` lead by `path`, which is where `knowledge` is known."""


class DeadEndError(Exception):
    """Some cases can never be told apart. `trail` leads back from them, as loads with their outcomes."""

    def __init__(self) -> None:
        self.trail: list[tuple[object, int]] = []


class Prover(Generic[S, L]):
    """Remembers for each position the best plan found and the weighings proved necessary."""

    def __init__(self, space: SearchSpace[S, L]) -> None:
        self.plans: dict[S, PlanStep[S, L]] = {}
        self.setbacks = 0
        """The loads that were searched in vain."""
        self._space = space
        self._needed: dict[Hashable, float] = {}
        self._width = SearchWidth()
        self._given_up: set[tuple[S, int]] = set()

    def attempt(self, weighings: int, width: SearchWidth) -> bool | None:
        """True if `plans` now holds one this short, False if there is none, and otherwise `None`."""
        self._width, self._given_up = width, set()
        return self._achieves(self._space.root, weighings)

    def adopt(self, loads: Sequence[L], position: S) -> None:
        """Take over a plan that was found `whole_plan`."""
        if loads and self.needed(position):
            for _, after in self._space.following(position, loads[0], None):
                self.adopt(loads[1:], after)
            if position not in self.plans or len(loads) < self.plans[position].depth:
                self._try(position, loads[0], None, len(loads))

    def needed(self, position: S) -> float:
        if (needed := self._needed.get(position)) is None:
            needed = self._needed[position] = self._space.least(position)
        return needed

    def _achieves(self, position: S, weighings: int) -> bool | None:
        needed = self.needed(position)
        if needed > weighings:
            return False
        if not needed or ((plan := self.plans.get(position)) and plan.depth <= weighings):
            return True
        if (position, weighings) in self._given_up:
            return None
        most = self._space.most(position)
        canonical = self._space.canonical(position) if weighings > 1 else position
        if (needed := self._needed.get(canonical, 0)) <= weighings:
            verdict = self._search(position, int(min(weighings, most))) if most else False
            if verdict is None:
                self._given_up.add((position, weighings))
            if verdict is not False:
                return verdict
            needed = max(self._needed[position], inf if weighings >= most else weighings + 1)
        self._needed[position] = self._needed[canonical] = needed
        return False

    def _search(self, position: S, weighings: int) -> bool | None:
        if weighings < MAX_SEARCH_DEPTH // 2 and self._easier_fails(position, weighings):
            return False
        loads, complete, stuck = self._space.tries(position, weighings, self._width)
        if stuck:
            if self._space.puzzle.uses is None:
                raise DeadEndError
            self._needed[position] = inf
        # A search for a proof goes on past loads that are refuted, but not past many that stay open.
        patience, doubts = self._width.breadth, 2 + self._width.effort
        for load, outcomes in loads:
            verdict, searched = self._try(position, load, outcomes, weighings)
            if verdict:
                return True
            complete = complete and verdict is False
            self.setbacks += searched
            patience -= searched
            doubts -= verdict is None and self._width.breadth == inf and not self._width.most_kinds
            if patience < 0 or not doubts:
                return None
        return False if complete else None

    def _easier_fails(self, position: S, weighings: int) -> bool:
        """The search for any plan at all does not ask this, so that it meets a dead end by real outcomes."""
        try:
            easier = self._space.easier(position)
            return any(self._achieves(each, weighings - extra) is False for each, extra in easier)
        except DeadEndError:
            return True

    def _try(
        self, position: S, load: L, outcomes: list[int] | None, weighings: int
    ) -> tuple[bool | None, bool]:
        """The verdict on a load, and whether it took a search."""
        following, searched = {}, False
        try:
            branches = self._space.following(position, load, outcomes)
            if self._space.looks_ahead:
                ahead = []
                for branch in branches:
                    if self.needed(branch[1]) >= weighings:
                        return False, False
                    ahead.append(branch)
                branches = iter(ahead)
            for outcome, after in branches:
                if needed := self.needed(after):
                    following[outcome], searched = after, searched or needed < weighings
                    if not (verdict := self._achieves(after, weighings - 1)):
                        return verdict, searched
        except LimitError:  # What it leaves is too large to hold.
            return None, True
        except DeadEndError as dead_end:
            dead_end.trail.append((load, outcome))
            raise
        depth = 1 + max((self.plans[after].depth for after in following.values()), default=0)
        self.plans[position] = PlanStep(load, depth, following)
        return True, True


def load_sizes(loads: Array) -> Array:
    """Orders loads for a reader: fewer balls first, and then those that need no makeweights."""
    pans = loads.sum(axis=2)
    order: Array = 2 * pans.max(axis=1) + (pans[:, 0] != pans[:, 1])
    return order


def fitting(score: LoadScore, room: int | None) -> Array:
    """The allowance for rounding can only let more loads through."""
    most = inf if room is None or room > HUGE else room * (1 + (1e-9 if room < 1e7 else 1e-3))
    fits: Array = score.room <= most
    return fits


def promising(score: LoadScore, room: int | None, sizes: Array) -> Array:
    """The loads that tell something and fit in the `room`: the easiest first, then the least bulky."""
    rows = np.flatnonzero((score.outcomes > 1) & fitting(score, room))
    costs = np.log1p(score.cost[rows]).round(6)  # Rounded, so that equal costs tie.
    in_order: Array = rows[np.lexsort((sizes[rows], costs))]
    return in_order


def unsolved_outcomes(puzzle: Puzzle, hardness: Array) -> list[int] | None:
    if puzzle.digital:
        return None
    hard = hardness.tolist()
    return sorted(filter(hard.__getitem__, range(3)), key=hard.__getitem__, reverse=True)
