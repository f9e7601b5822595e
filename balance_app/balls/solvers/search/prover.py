"""A depth-first search for a plan of a given length. Where it refutes every load, that is a proof."""

from collections import defaultdict
from collections.abc import Hashable
from math import inf
from typing import Any, Generic

from balance_app.balls.solvers.search.space import L, PlanStep, S, SearchSpace, SearchWidth
from balance_app.errors import LimitError

MAX_SEARCH_DEPTH = 200
"""The longest plan searched for. The search recurses, with three calls for each weighing."""

_MOST_BYTES = 250e6

Verdict = bool | None
"""True if a plan was found, False if it is proved that there is none, and `None` if the search gave up."""


class DeadEndError(Exception):
    """Some cases can never be told apart. `trail` has the loads and outcomes that led there, last first."""

    def __init__(self) -> None:
        self.trail: list[tuple[Any, int]] = []


class Prover(Generic[S, L]):
    """Remembers for each position the best plan found and the weighings proved necessary.

    An attempt may be interrupted at any moment. What it has found is kept, and the next one builds on it.
    """

    def __init__(self, space: SearchSpace[S, L]) -> None:
        self.steps: dict[S, PlanStep[S, L]] = {}
        self.failures = 0
        """How many loads were searched in vain."""
        self._space = space
        self._needed: dict[Hashable, float] = {}
        self._bytes_held = 0
        self._width = SearchWidth()
        self._given_up: set[tuple[S, int]] = set()
        """The positions and lengths that the current width could not settle."""
        self._refuted: dict[tuple[S, int], set[L]] = defaultdict(set)
        """For each position and length that is not settled, the loads that need not be tried again."""

    def attempt(self, weighings: int, width: SearchWidth) -> Verdict:
        """Look for a plan of at most `weighings` from the root. If there is one, it is left in `steps`."""
        if width != self._width:
            self._width, self._given_up = width, set()
        return self._achieves(self._space.root, weighings)

    def may_start_with(self, load: L, weighings: int) -> bool:
        """False if it is proved that no plan of at most `weighings` begins with this load."""
        return self._try(self._space.root, load, None, weighings)[0] is not False

    def needed(self, position: S) -> float:
        """The weighings proved necessary so far."""
        if (needed := self._needed.get(position)) is None:
            self._bytes_held += self._space.bytes_of(position)
            if self._bytes_held > _MOST_BYTES:
                self._forget()
            needed = self._needed[position] = self._space.least(position)
        return needed

    def _forget(self) -> None:
        """Drop the failures, which only save time, and keep the plans and the bound for the start."""
        self._needed = {
            position: each for position, each in self._needed.items() if position == self._space.root
        }
        self._refuted = defaultdict(
            set, {key: each for key, each in self._refuted.items() if key[0] == self._space.root}
        )
        self._given_up, self._bytes_held = set(), 0

    def _achieves(self, position: S, weighings: int) -> Verdict:
        """Answer from memory if possible. Otherwise search, and remember the verdict."""
        needed = self.needed(position)
        if needed > weighings:
            return False
        if not needed or ((step := self.steps.get(position)) and step.depth <= weighings):
            return True
        if (position, weighings) in self._given_up:
            return None
        most = self._space.most(position)
        canonical = self._space.canonical(position) if weighings > 1 else position
        if (needed := self._needed.get(canonical, 0)) <= weighings:
            useful = int(min(weighings, most))
            verdict = self._search(position, useful) if useful else False
            if verdict is None:
                self._given_up.add((position, weighings))
                return None
            self._refuted.pop((position, useful), None)
            if verdict:
                return True
            needed = max(self.needed(position), inf if weighings >= most else weighings + 1)
        self._needed[position] = self._needed[canonical] = needed
        return False

    def _search(self, position: S, weighings: int) -> Verdict:
        # The search for any plan at all skips this, so that it reaches a dead end only by real outcomes.
        if weighings < MAX_SEARCH_DEPTH // 2 and self._easier_fails(position, weighings):
            return False
        width, refuted = self._width, self._refuted[position, weighings]
        for offer in self._space.candidates(position, weighings, width):
            if isinstance(offer, PlanStep):
                self.steps[position] = offer
                return True
            loads, complete, stuck = offer
            if stuck:
                if self._space.puzzle.uses is None:
                    raise DeadEndError
                self._needed[position] = inf
            # A search for a proof goes on past loads that are refuted, but not past many that stay open.
            may_fail = width.breadth
            may_stay_open = 1 + width.effort if width.breadth == inf and not width.most_kinds else inf
            for load, outcomes in loads:
                if load in refuted:
                    continue
                verdict, searched = self._try(position, load, outcomes, weighings)
                if verdict:
                    return True
                if verdict is False:
                    refuted.add(load)
                else:
                    complete = False
                    may_stay_open -= 1
                self.failures += searched
                may_fail -= searched
                if may_fail < 0 or may_stay_open < 0:
                    break
            else:
                if complete:
                    return False
        return None

    def _easier_fails(self, position: S, weighings: int) -> bool:
        try:
            easier = self._space.easier(position)
            return any(self._achieves(each, weighings - extra) is False for each, extra in easier)
        except DeadEndError:
            return True

    def _try(self, position: S, load: L, outcomes: list[int] | None, weighings: int) -> tuple[Verdict, bool]:
        """The verdict on one load, and whether it took a search and not just a known bound."""
        following, searched = {}, False
        try:
            branches = self._space.following(position, load, outcomes)
            if self._space.looks_ahead:
                ahead = []
                for branch in branches:
                    if self.needed(branch[1]) >= weighings:
                        return False, False
                    ahead.append(branch)
                branches = ahead
            for outcome, after in branches:
                if needed := self.needed(after):
                    following[outcome], searched = after, searched or needed < weighings
                    if not (verdict := self._achieves(after, weighings - 1)):
                        return verdict, searched
        except LimitError:  # The position that it leaves is too large to hold.
            return None, True
        except DeadEndError as dead_end:
            dead_end.trail.append((load, outcome))
            raise
        depth = 1 + max((self.steps[after].depth for after in following.values()), default=0)
        # A load that tells nothing leads back here, and the plan found there must not give way to a loop.
        if position not in self.steps or depth < self.steps[position].depth:
            self.steps[position] = PlanStep(load, depth, following)
        return True, True
