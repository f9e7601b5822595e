"""Closing the gap between the lower bound and the best choice, by sharing work among searches."""

from dataclasses import dataclass, replace

from balance_app.errors import IllegalError, LimitError, UnsupportedError
from balance_app.search import Control, Status, StoppedError
from balance_app.weights.model.puzzle import MAX_WEIGHTS, BagsPuzzle, Puzzle, WeightsPuzzle
from balance_app.weights.model.result import Proof, Result
from balance_app.weights.solvers import by_mass, by_placing, by_take
from balance_app.weights.solvers.bounds import has_one_set, highest_cost, lower_bound
from balance_app.weights.solvers.constructions import first_choice
from balance_app.weights.solvers.steps import Search

MAX_SETS = 10_000
MAX_LOAD_WITH_PAN_LIMIT = 100_000
USUAL_WORK = 4_500_000
_TURN = 5_000


def solve(
    puzzle: Puzzle, most: int | None = None, *, all_sets: bool = False, control: Control | None = None
) -> Result:
    """The cheapest choice that can be found. The search ends once it is proved that `most` is too little."""
    if most is not None and most < 0:
        raise IllegalError("The limit cannot be negative.", field="most")
    if isinstance(puzzle, BagsPuzzle) and all_sets:
        raise UnsupportedError("Only sets of weights can be listed.", field="all")
    bound, proof = lower_bound(puzzle)
    if bound is None:
        return Result(puzzle, None, None, most, proof=proof)
    result = Result(puzzle, first_choice(puzzle), bound, most, proof=proof)
    if isinstance(puzzle, WeightsPuzzle):
        _refuse_too_large(puzzle, bound, result.numbers)
    schedule = _Schedule(result, control or Control())
    try:
        schedule.narrow()
        if all_sets:
            schedule.list_sets()
    except StoppedError as stop:
        schedule.result = replace(schedule.result, stopped=stop.cause)
    result = schedule.result
    if all_sets and result.status is Status.SOLVED and result.numbers:
        return replace(result, sets=tuple(sorted({result.numbers, *schedule.sets})))
    return result


def _refuse_too_large(puzzle: WeightsPuzzle, bound: int, first: tuple[int, ...] | None) -> None:
    if puzzle.per_pan and puzzle.heaviest > MAX_LOAD_WITH_PAN_LIMIT:
        raise LimitError(
            "With a limit on the weights on a pan, loads may be up to {limit:,} g. Use lighter loads.",
            field="loads",
            limit=MAX_LOAD_WITH_PAN_LIMIT,
        )
    hopeless = bound > (highest_cost(puzzle) or bound)
    if not hopeless and (bound > MAX_WEIGHTS or (first is None and not (puzzle.total and puzzle.per_pan))):
        raise LimitError(
            "The answer could have more than {limit:,} weights, which is the limit. "
            "Use fewer loads, or looser rules.",
            field="loads",
            limit=MAX_WEIGHTS,
        )


def _searches(puzzle: Puzzle, cost: int, at_least: int) -> list[Search]:
    """Each looks for choices of at most this cost."""
    if isinstance(puzzle, BagsPuzzle):
        return list(by_take.searches(puzzle, cost, at_least))
    return [*by_mass.searches(puzzle, cost), *by_placing.searches(puzzle, cost)]


@dataclass
class _Attempt:
    cost: int
    search: Search
    work: int = 0
    """-1 once the search has ended."""


class _Schedule:
    def __init__(self, result: Result, control: Control) -> None:
        self.result = result
        self.sets: set[tuple[int, ...]] = set()
        self._control = control
        self._work = 0
        self._attempts: dict[int, list[_Attempt]] = {}
        self._passed_on: Result | None = None

    def narrow(self) -> None:
        """Try the lowest cost that may work, which can raise the bound, and just under the best so far."""
        while costs := self._open_costs():
            self._attempts = {cost: self._attempts.get(cost) or self._start(cost) for cost in costs}
            if not self._may_go_on():
                return
            if self._control.improved and self.result.numbers and self._passed_on != self.result:
                self._passed_on = self.result
                self._control.improved(self.result)
            attempt, found, complete = self._take_turn()
            if found:
                self.result = replace(self.result, numbers=found)
                self._attempts.pop(attempt.cost)
            elif complete:
                self.result = replace(self.result, lower_bound=attempt.cost + 1, proof=Proof.SEARCH)

    def list_sets(self) -> None:
        if self.result.status is not Status.SOLVED or (cost := self.result.cost) is None:
            return
        if has_one_set(self.result.puzzle, cost):
            self.result = replace(self.result, sets_complete=True)
            return
        self._work, self._attempts = self._work // 2, {cost: self._start(cost)}
        while self._may_go_on() and len(self.sets) < MAX_SETS - 1:
            _attempt, found, complete = self._take_turn()
            if found and len(found) == cost:
                self.sets.add(found)
            elif complete:
                self.result = replace(self.result, sets_complete=self.result.optimal)
                return

    def _open_costs(self) -> list[int]:
        result, highest = self.result, highest_cost(self.result.puzzle)
        if result.lower_bound is not None and highest is not None and result.lower_bound > highest:
            result = self.result = replace(result, lower_bound=None, proof=Proof.SEARCH)
        if result.lower_bound is None or result.status is Status.IMPOSSIBLE or result.optimal:
            return []
        top = result.cost - 1 if result.cost is not None else highest or result.lower_bound
        if result.cost is None and isinstance(result.puzzle, WeightsPuzzle):
            top = min(top, 2 * result.lower_bound)
        return sorted({result.lower_bound, top, top if result.most is None else min(top, result.most)})

    def _start(self, cost: int) -> list[_Attempt]:
        searches = _searches(self.result.puzzle, cost, self.result.lower_bound or 0)
        work = min((each.work for each in self._running()), default=0)
        return [_Attempt(cost, search, work) for search in searches]

    def _running(self) -> list[_Attempt]:
        return [each for attempts in self._attempts.values() for each in attempts if each.work >= 0]

    def _may_go_on(self) -> bool:
        return bool(self._running()) and (self._work < USUAL_WORK or self._control.until_proved)

    def _take_turn(self) -> tuple[_Attempt, tuple[int, ...] | None, bool]:
        """Run the search that has had least. Give any choice that it found, and whether it tried them all."""
        attempt = min(self._running(), key=lambda each: each.work)
        end = attempt.work + _TURN
        try:
            while attempt.work < end:
                if isinstance(step := next(attempt.search), tuple):
                    return attempt, step, False
                attempt.work += step
                self._work += step
                self._control.tick(1)
        except StopIteration as ended:
            attempt.work = -1
            return attempt, None, ended.value
        return attempt, None, False
