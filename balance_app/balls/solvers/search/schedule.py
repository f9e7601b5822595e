"""Closing the gap between the best plan in hand and the weighings proved necessary."""

from collections import Counter
from itertools import count
from math import inf
from typing import Generic

from balance_app.balls.solvers.search.prover import MAX_SEARCH_DEPTH, L, Prover, S, SearchSpace, SearchWidth
from balance_app.balls.solvers.search.work_meter import WorkMeter

_FIRST_ROUND = 1e5
_WORK_FOR_ANY_PLAN = 200e6
_PLANS_A_SETBACK = 10
_GUESSES = 3
"""How many lengths, from the bound up, are tried with few kinds."""


class SearchSchedule(Generic[S, L]):
    """Searches of several widths take turns, with twice the work each round. It can be read at any time."""

    def __init__(
        self, space: SearchSpace[S, L], work: WorkMeter, needed: int, most_weighings: int | None
    ) -> None:
        self.space, self.prover = space, Prover(space)
        self.needed: float = needed
        self._work = work
        self._most = inf if most_weighings is None else most_weighings
        self._widths: Counter[tuple[object, int]] = Counter()
        """How often each width has run to its end, for each length."""

    @property
    def depth(self) -> float:
        plan = self.prover.plans.get(self.space.root)
        return plan.depth if plan else inf

    @property
    def _is_open(self) -> bool:
        return self.needed < self.depth and self.needed <= min(self._most, MAX_SEARCH_DEPTH)

    def pursue(self, units: float, *, insist: bool) -> None:
        """Work so much. To `insist` is to go on past that while there is no plan, or none short enough."""
        for effort in count(1):
            spent = self._work.done
            planless = self.depth == inf and spent < _WORK_FOR_ANY_PLAN
            wanted = insist and (planless or self.depth > self._most)
            if not self._is_open or (spent >= units and not wanted):
                return
            with self._work.limited_to(inf if wanted else units - spent):
                self._round(effort, _FIRST_ROUND * 2.0 ** min(effort - 1, 10), insist)

    def _round(self, effort: int, units: float, insist: bool) -> None:
        plans, setbacks = len(self.prover.plans), self.prover.setbacks
        self._narrowly(int(self.needed), units)
        if len(self.prover.plans) - plans > _PLANS_A_SETBACK * (self.prover.setbacks - setbacks):
            return  # It is on course for a plan that meets the bound, and lacks only time.
        with self._work.limited_to(units):
            while (
                self._is_open
                and self._attempt(int(self.needed), SearchWidth(int(1.6 ** min(effort, 12)))) is False
            ):
                pass
        for more in range(_GUESSES):
            if self._is_open and self.needed + more <= self._most:
                self._in_few_kinds(int(self.needed) + more, 2 * units)
        if self.depth == inf and self._is_open:
            # Any plan will do for now. Without a limit on uses the first loads tried make one, in time.
            with self._work.limited_to(4 * units if insist else units):
                self._attempt(MAX_SEARCH_DEPTH, SearchWidth(1, inf if self.space.puzzle.uses else effort))
        for search in self._whole_plan, self._narrowly, self._fully:
            while self._is_open and search(self._target, units):
                pass

    @property
    def _target(self) -> int:
        return int(min(self.depth - 1, self._most, self.needed + 1 if self.depth == inf else inf))

    def _narrowly(self, weighings: int, units: float) -> bool:
        """Try only the best few loads everywhere, and then a few more."""
        with self._work.limited_to(units):
            while self.needed <= weighings < self.depth:
                width = self._widths["narrow", weighings]
                self._attempt(weighings, SearchWidth(1 + width, int(1.5 ** min(width, 40))))
                self._widths["narrow", weighings] += 1
        return self.depth <= weighings

    def _in_few_kinds(self, weighings: int, units: float) -> None:
        """Where counting is no guide, the clever plans treat the balls in a few large groups."""
        for number, ladder in enumerate(self.space.few_kinds):
            with self._work.limited_to(units):
                for width in ladder[self._widths[number, weighings] :]:
                    if self.needed <= weighings < self.depth:
                        self._attempt(weighings, width)
                        self._widths[number, weighings] += 1

    def _whole_plan(self, weighings: int, units: float) -> bool:
        loads = []
        with self._work.limited_to(2 * units):
            loads = self.space.whole_plan(weighings)
        self.prover.adopt(loads, self.space.root)
        return self.depth <= weighings

    def _fully(self, weighings: int, units: float) -> bool:
        if self.space.lists_all:
            with self._work.limited_to(units):
                self._attempt(weighings, SearchWidth())
        return self.depth <= weighings

    def _attempt(self, weighings: int, width: SearchWidth) -> bool | None:
        self._work.spend(100)
        verdict = self.prover.attempt(weighings, width)
        self.needed = max(self.needed, self.prover.needed(self.space.root))
        return verdict
