"""Closing the gap between the best plan in hand and the weighings proved necessary.

There are two stages. The first gets a good plan soon at the lowest effort.
In the second, searches of several widths take turns in rounds, with twice the work each round.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import count
from math import inf
from typing import Generic, NamedTuple

from balance_app.balls.plans.finding import Bound, Finding
from balance_app.balls.solvers.search.prover import MAX_SEARCH_DEPTH, Prover, Verdict
from balance_app.balls.solvers.search.space import FoundPlan, L, S, SearchSpace, SearchWidth
from balance_app.balls.solvers.search.work_meter import WorkMeter
from balance_app.search import StopCause, StoppedError

_MOST_WORK_INSISTING = 200e6
"""The most work spent while there is no plan at all, or while a search is on course to meet the bound."""
_WIDE_GAP = 2
_STEPS_A_FAILURE = 10
"""A search that solves more positions than this for each load that fails is likely to succeed."""
_LENGTHS_WITH_FEW_KINDS = 3
"""How many lengths, from the bound up, are tried with few kinds."""


class Budget(NamedTuple):
    """The work allowed for each part of a search, in the units of `WorkMeter`."""

    all_rounds: float
    insist: bool = True
    """Whether the rounds go on past that while there is no plan, or none within the weighings allowed."""
    is_main: bool = False
    """Whether this search was asked for, and is not side work. Only that one reports its progress."""
    first_round: float = 1e5
    """For each kind of search in the first round. The other fields are for the stage before the rounds."""
    before_fallback: float = 0
    """For a plan that meets the bound, before the fallback is made. It often takes less than the fallback."""
    after_fallback: float = 0
    """For the same, once the fallback is in hand."""
    each_longer: float = 0
    """For each of the plans with 1, 2, 4, ... weighings more than the bound."""
    all_longer: float = 0
    shortening: float = 0
    """For taking one weighing at a time off the plan that those gave."""


class Schedule(Generic[S, L]):
    """One search, starting from a `bound` that is already proved. `finding` can be read at any moment."""

    def __init__(
        self, space: SearchSpace[S, L], work: WorkMeter, bound: Bound, most_weighings: int | None
    ) -> None:
        self._space, self._prover, self._work = space, Prover(space), work
        self._bound = bound
        self._fallback: FoundPlan | None = None
        self._most = inf if most_weighings is None else most_weighings
        self._widths_done: Counter[tuple[object, int]] = Counter()
        """For each series of widths and each length, how many of the widths have been searched to the end."""
        self._improved: Callable[[Finding], None] | None = None
        self._reported = inf, 0.0

    def run(self, budget: Budget, fallbacks: Iterable[FoundPlan | Bound] = ()) -> Finding:
        """Search until the gap is closed, the budget is spent, or the search is stopped.

        `fallbacks` are plans that need no search, or a proof that there is none. Each is made only if wanted.
        """
        if budget.is_main:
            self._improved = self._work.control.improved
            budget = budget._replace(all_rounds=inf) if self._work.control.until_proved else budget
        try:
            self._get_first_plan(budget, fallbacks)
            self._run_rounds(budget)
        except StoppedError as stop:
            return self.finding(stop.cause)
        return self.finding()

    def finding(self, stopped: StopCause | None = None) -> Finding:
        """The highest bound and the shortest plan so far. A cancelled search gives only its bound."""
        if self._bound.weighings is None:
            return Finding(self._bound)
        if self._depth == inf or stopped is StopCause.CANCELLED:
            return Finding(self._bound, stopped=stopped)
        if self._fallback and self._fallback.weighings < self._searched_depth:
            plan = self._fallback
        else:
            plan = self._space.plan_from(self._prover.steps)
        return Finding(self._bound, plan.strategy, plan.weighings, stopped, plan.forks)

    @property
    def _needed(self) -> float:
        return inf if self._bound.weighings is None else self._bound.weighings

    @property
    def _searched_depth(self) -> float:
        step = self._prover.steps.get(self._space.root)
        return step.depth if step else inf

    @property
    def _depth(self) -> float:
        """The weighings of the shortest plan in hand, which may be the fallback."""
        return min(self._searched_depth, self._fallback.weighings if self._fallback else inf)

    @property
    def _is_open(self) -> bool:
        """Whether a shorter plan may exist that is allowed, and not too deep to search for."""
        return self._needed < self._depth and self._needed <= min(self._most, MAX_SEARCH_DEPTH)

    def _get_first_plan(self, budget: Budget, fallbacks: Iterable[FoundPlan | Bound]) -> None:
        if self._needed > self._most:
            return
        if self._meet_bound(budget.before_fallback) or self._needed > self._most or self._needed == inf:
            return
        for found in fallbacks:
            self._adopt(found)
            if not self._is_open:
                break
        # This is tried even if the fallback meets the bound, because a searched plan is easier to read.
        self._meet_bound(budget.after_fallback)
        with self._work.limited_to(budget.all_longer):
            # Each weighing to spare makes a plan far easier to find, and the fallback may be far too long.
            spare = 1
            while self._is_open and self._needed + spare < min(self._depth, MAX_SEARCH_DEPTH + 1):
                self._attempt_within(budget.each_longer, self._needed + spare)
                spare *= 2
        with self._work.limited_to(budget.shortening):
            while self._is_open and self._attempt_within(budget.shortening, self._depth - 1):
                pass

    def _meet_bound(self, units: float) -> bool:
        """Look for a plan that meets the bound, whatever the fallback takes."""
        if not (units and self._space.narrow_first):
            self._attempt_within(units, self._needed)
            return self._searched_depth == self._needed
        with self._work.limited_to(units):
            while self._needed < self._searched_depth and self._needed <= min(self._most, MAX_SEARCH_DEPTH):
                self._search_ever_wider(int(self._needed), inf)
        return self._searched_depth == self._needed

    def _adopt(self, found: FoundPlan | Bound | None) -> None:
        """Take in a plan or a bound that did not come from the prover."""
        if isinstance(found, Bound):
            self._bound = found
        elif found and found.weighings < self._depth:
            self._fallback = found
        self._report()

    def _attempt_within(self, units: float, weighings: float) -> Verdict:
        if units and weighings <= MAX_SEARCH_DEPTH:
            with self._work.limited_to(units):
                return self._attempt(int(weighings), SearchWidth())
        return None

    def _run_rounds(self, budget: Budget) -> None:
        began, on_course = self._work.done, False
        for number in count(1):
            spent, units = self._work.done - began, budget.first_round * 2.0 ** min(number - 1, 10)
            more_allowed = budget.insist and spent < _MOST_WORK_INSISTING
            insisting = (more_allowed and self._depth == inf) or (budget.insist and self._depth > self._most)
            # A search that is on course gets its next turn, and a little more in which to end it.
            left = max(budget.all_rounds - spent, 1.5 * units if more_allowed and on_course else 0)
            if not self._is_open or not (left or insisting):
                return
            on_course = False
            with self._work.limited_to(inf if insisting else left):
                on_course = self._round(number, units, budget.insist)

    def _round(self, number: int, units: float, insist: bool) -> bool:
        """Give each kind of search about `units` of work: first at the bound, then just below the plan.

        True if the first is on course for a plan that meets the bound, and lacks only time.
        """
        if self._space.narrow_first:
            steps, failures = len(self._prover.steps), self._prover.failures
            self._search_ever_wider(int(self._needed), units)
            if len(self._prover.steps) - steps > _STEPS_A_FAILURE * (self._prover.failures - failures):
                return True
            self._raise_bound(SearchWidth(int(1.6 ** min(number, 12))), units)
        with self._work.limited_to(2 * units):
            while self._is_open and (bound := self._space.bound_from_part(int(self._needed))):
                self._adopt(bound)
        for more in range(_LENGTHS_WITH_FEW_KINDS):
            if self._is_open and self._needed + more <= self._most:
                self._search_few_kinds(int(self._needed) + more, 2 * units)
        if self._depth == inf and self._is_open:
            # Any plan will do for now. Without a limit on uses the first loads tried make one, in time.
            with self._work.limited_to(4 * units if insist else units):
                self._attempt(MAX_SEARCH_DEPTH, SearchWidth(1, inf if self._space.puzzle.uses else number))
        for search in self._search_whole_plan, self._search_ever_wider, self._search_every_load:
            while self._is_open and search(self._target, units):
                pass
        if self._is_open and self._target > self._needed + _WIDE_GAP:
            # Weighings to spare are soon wasted, so a far shorter plan can be the easier one to find.
            self._search_ever_wider(int(self._needed) + 1, 2 * units)
        return False

    @property
    def _target(self) -> int:
        """The length of the next plan worth having."""
        shorter = self._needed + 1 if self._depth == inf else min(self._depth - 1, MAX_SEARCH_DEPTH)
        return int(min(shorter, self._most))

    def _raise_bound(self, width: SearchWidth, units: float) -> None:
        with self._work.limited_to(units):
            while self._is_open and self._attempt(int(self._needed), width) is False:
                pass

    def _search_ever_wider(self, weighings: int, units: float) -> bool:
        """Repeat the search with more loads each time that it gives up. True if it found a plan.

        A narrow search starts afresh for each length. Any other goes on from the effort that it has reached,
        and skips the lowest, which the first stage has used.
        """
        narrow = self._space.narrow_first
        key = "wider", weighings if narrow else 0
        with self._work.limited_to(units):
            while self._needed <= weighings < self._searched_depth:
                done = self._widths_done[key]
                width = SearchWidth(1 + done, int(1.5 ** min(done, 40))) if narrow else SearchWidth(2 + done)
                if not self._attempt(weighings, width):
                    self._widths_done[key] += 1
        return self._depth <= weighings

    def _search_few_kinds(self, weighings: int, units: float) -> None:
        """Where counting is no guide, the shortest plans tend to keep the balls in a few large groups."""
        for series, widths in enumerate(self._space.few_kinds):
            with self._work.limited_to(units):
                for width in widths[self._widths_done[series, weighings] :]:
                    if self._needed <= weighings < self._depth:
                        self._attempt(weighings, width)
                        self._widths_done[series, weighings] += 1

    def _search_whole_plan(self, weighings: int, units: float) -> bool:
        with self._work.limited_to(3 * units):
            self._adopt(self._space.whole_plan(weighings))
        return self._depth <= weighings

    def _search_every_load(self, weighings: int, units: float) -> bool:
        if self._space.lists_all:
            self._attempt_within(units, weighings)
        return self._depth <= weighings

    def _attempt(self, weighings: int, width: SearchWidth) -> Verdict:
        """Every search goes through here, so this is where the bound rises and the plan gets shorter."""
        self._work.spend(100)
        verdict = self._prover.attempt(weighings, width)
        if (needed := self._prover.needed(self._space.root)) > self._needed:
            if needed == inf:
                self._bound = Bound(None, self._space.proof(None))
            else:
                self._bound = Bound(int(needed), self._space.proof(int(needed) - 1))
        self._report()
        return verdict

    def _report(self) -> None:
        """Pass on a plan that is shorter than the last, or whose bound is higher, unless it is the result."""
        state = self._depth, self._needed
        if self._improved and self._is_open and self._depth < inf and state != self._reported:
            self._reported = state
            self._improved(self.finding())
