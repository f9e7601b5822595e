"""The fewest weighings: search each depth in turn, so that every smaller number is proved to fail."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, cached_property, reduce
from itertools import islice
from math import inf

from balance_app.salt.model.masses import Masses
from balance_app.salt.model.moves import Position, Solution, Step, effects, target_groups
from balance_app.salt.model.puzzle import Rules, SaltPuzzle, check_weighings
from balance_app.salt.plans import Numbering, SolutionNumber
from balance_app.salt.solvers.bounds import Obstacle, find_obstacle
from balance_app.salt.solvers.space import Space, SplitSpace, space_for
from balance_app.salt.solvers.traversal import BestFirstSearch, DepthFirstSearch, UnsharedSearch
from balance_app.search import Control, Status, StopCause, StoppedError

MOST_SOLUTIONS = 20_000
"""Listing all the shortest solutions stops here, for lack of memory."""

# One solution is the simplest of the first few. These bounds count work, so every run gives the same one.
_SOLUTIONS_COMPARED = 100
_WEIGHINGS_FOR_SIMPLER = 20_000
_DEPTH_FIRST_WEIGHINGS = 6_000
"""The weighings examined depth first before best first takes over, for each way to load the weights."""
_BEST_FIRST_WEIGHINGS_FOR_SIMPLER = 300_000
_FREE_COMPARISON_SECONDS = 2.0

_Searcher = Callable[[Space], DepthFirstSearch | BestFirstSearch]


class Exhaustion(StrEnum):
    """A search that tried everything and found no solution."""

    WEIGHINGS = "too_few_weighings"
    """Nothing within the weighings allowed."""
    TREE = "tree_exhausted"
    """Nothing in the whole tree of the split rules, however deep."""


@dataclass(frozen=True)
class SaltResult:
    """`lower_bound` is the number of weighings proved necessary. Any `solutions` use exactly that many.

    A search for all of them that was stopped holds those that it had found.
    """

    puzzle: SaltPuzzle
    most_weighings: int | None
    status: Status
    lower_bound: int
    solutions: tuple[Solution, ...] = ()
    all_shortest: bool = False
    """Whether `solutions` is known to hold every shortest solution."""
    reason: Obstacle | Exhaustion | StopCause | None = None
    free_succeeds: bool = False
    """Where split rules fail: whether free rules are known to succeed in the weighings allowed."""
    free_weighings: int | None = None
    """The fewest weighings that they then take, if a short search found it."""

    @property
    def weighings(self) -> int | None:
        return self.lower_bound if self.solutions else None

    @cached_property
    def numbering(self) -> Numbering:
        """Empty unless every shortest solution is listed."""
        return Numbering(self.solutions if self.all_shortest else ())

    @property
    def unlike_solutions(self) -> Sequence[Solution]:
        """The solutions, without those that only reorder an earlier one if all are listed."""
        return [self.numbering.first_of(family) for family in self.numbering.families] or self.solutions


def solution_number(listed: SaltResult, steps: Sequence[Step]) -> SolutionNumber | None:
    """Which of the shortest solutions `steps` is, if `listed` holds them all and it is among them."""
    return listed.numbering.of(steps)


def solve(
    puzzle: SaltPuzzle,
    most_weighings: int | None = None,
    *,
    all_shortest: bool = False,
    start: Position | None = None,
    control: Control | None = None,
) -> SaltResult:
    """Find one shortest solution, or all of them, simplest first; from `start` if one is given."""
    check_weighings(most_weighings)
    control = control or Control()
    result = _deepen(puzzle, most_weighings, all_shortest, start or Position.start(puzzle), control)
    if start is None and puzzle.rules is Rules.SPLIT and isinstance(result.reason, Exhaustion):
        return _compared_with_free_rules(result, control)
    return result


def _deepen(
    puzzle: SaltPuzzle, most_weighings: int | None, all_shortest: bool, start: Position, control: Control
) -> SaltResult:
    depth = 0
    found: list[Solution] = []
    try:
        reason: Obstacle | Exhaustion | StopCause | None = find_obstacle(puzzle, start, control)
        while reason is None:
            (_find_all if all_shortest else _find_simple)(puzzle, start, depth, control, found)
            if found:
                break
            depth += 1
            reason = _exhaustion(puzzle, start, depth, most_weighings, control)
        status = Status.SOLVED if found else Status.IMPOSSIBLE
    except StoppedError as stop:
        status, reason = Status.STOPPED, stop.cause
    complete = all_shortest and status is Status.SOLVED
    return SaltResult(puzzle, most_weighings, status, depth, tuple(found), complete, reason)


def _solutions(
    puzzle: SaltPuzzle, start: Position, depth: int, control: Control, searcher: _Searcher = DepthFirstSearch
) -> Iterator[Solution]:
    space = space_for(puzzle, start, depth, control)
    state = space.state(start)
    if not space.may_finish(state, depth):
        return
    # Solutions share most of their weighings and endings, and fractions are slow.
    step_of = cache(space.step)
    groups_of: dict[tuple[int, ...], tuple[Masses, ...] | None] = {}
    for path in searcher(space).paths(state, depth):
        steps = tuple(step_of(*choice) for choice in path)
        heaps = reduce(space.after, (choice.cut for choice in path), state).heaps
        if (groups := groups_of.get(heaps)) is None:
            groups = groups_of[heaps] = target_groups(puzzle, reduce(Position.after, steps, start), control)
        assert groups is not None
        yield Solution(steps, groups)


def _find_all(
    puzzle: SaltPuzzle, start: Position, depth: int, control: Control, found: list[Solution]
) -> None:
    """Add every solution to `found`: simplest first, each followed by its reorderings."""
    families: dict[Hashable, list[tuple[tuple[int, ...], int, Solution]]] = {}
    try:
        for met, solution in enumerate(_solutions(puzzle, start, depth, control)):
            if met == MOST_SOLUTIONS:
                raise StoppedError(StopCause.MEMORY)
            weighings = frozenset(Counter(effects(solution.steps)).items())
            families.setdefault(weighings, []).append((solution.effort, met, solution))
    finally:
        found += [solution for family in sorted(map(sorted, families.values())) for *_, solution in family]


def _find_simple(
    puzzle: SaltPuzzle, start: Position, depth: int, control: Control, found: list[Solution]
) -> None:
    """Put one simple solution in `found`. It searches depth first and, if that is slow, best first."""

    def shares_a_pan() -> bool:
        return any(step.shares_a_pan for solution in found for step in solution.steps)

    def look(searcher: _Searcher, for_first: float, for_fewer_shared: int = _WEIGHINGS_FOR_SIMPLER) -> bool:
        """Whether the search ended within the weighings that it may examine."""
        limited = _LimitedControl(control, for_first)
        solutions = islice(_solutions(puzzle, start, depth, limited, searcher), _SOLUTIONS_COMPARED)
        try:
            for met, solution in enumerate(solutions):
                found[:] = [min([*found, solution], key=lambda each: each.effort)]
                more = for_fewer_shared if shares_a_pan() else _WEIGHINGS_FOR_SIMPLER
                limited.left = min(limited.left, more) if met else more
        except _OutOfWeighingsError:
            return False
        return True

    depth_first = _DEPTH_FIRST_WEIGHINGS * 3 ** len(puzzle.weights)
    try:
        ended = look(DepthFirstSearch, depth_first if puzzle.rules is Rules.FREE else inf)
        if shares_a_pan():
            look(UnsharedSearch, _WEIGHINGS_FOR_SIMPLER)
        elif not found and not ended:
            look(BestFirstSearch, inf, _BEST_FIRST_WEIGHINGS_FOR_SIMPLER)
    except StoppedError:
        if not found:
            raise


class _OutOfWeighingsError(Exception):
    pass


class _LimitedControl(Control):
    """Passes ticks on, and ends a search once it has examined the weighings that are `left` to it."""

    def __init__(self, control: Control, left: float) -> None:
        super().__init__()
        self._control = control
        self.left = left

    def tick(self, examined: int = 0) -> None:
        self._control.tick(examined)
        self.left -= examined
        if self.left < 0:
            raise _OutOfWeighingsError


def _exhaustion(
    puzzle: SaltPuzzle, start: Position, depth: int, most_weighings: int | None, control: Control
) -> Exhaustion | None:
    """Why there is no need to search `depth`, all smaller depths having failed."""
    if most_weighings is not None and depth > most_weighings:
        return Exhaustion.WEIGHINGS
    if puzzle.rules is Rules.SPLIT:
        space = SplitSpace(puzzle, start, control)
        if not space.has_path_of(space.state(start), depth):
            return Exhaustion.TREE
    return None


def _compared_with_free_rules(result: SaltResult, control: Control) -> SaltResult:
    brief = control.briefly(_FREE_COMPARISON_SECONDS)
    free = solve(replace(result.puzzle, rules=Rules.FREE), result.most_weighings, control=brief)
    # With no obstacle and no limit, Euclid's algorithm on the balance always reaches the targets.
    succeeds = bool(free.solutions) or result.most_weighings is None
    return replace(result, free_succeeds=succeeds, free_weighings=free.weighings)
