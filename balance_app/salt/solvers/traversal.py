"""The two orders in which cuts are searched to a given depth: depth first, and best first."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from balance_app.salt.solvers.loads import check_room
from balance_app.salt.solvers.space import Cut, Setup, Space, State

SolutionCounts = dict[tuple[State, int], int]
"""The number of solutions from a state, by the weighings left. Only finished counts are entered."""

MOST_REMEMBERED = 300_000
_FILTERED_A_TURN = 8
"""Filtering this many positions takes about as long as queueing the children of one."""
_MOST_WAITING = 50_000


class CutChoice(NamedTuple):
    cut: Cut
    setup: Setup


Path = tuple[CutChoice, ...]


class DepthFirstSearch:
    """Finds and counts paths to the targets. A path ends as soon as they are reached."""

    def __init__(self, space: Space, counts: SolutionCounts | None = None) -> None:
        self.space = space
        self._counts = {} if counts is None else counts
        self._leading_to_solution: dict[tuple[State, int], list[CutChoice]] = {}
        """The choices in each state that has a solution, since other orders of weighing lead back to it."""

    def choices(self, state: State) -> list[CutChoice]:
        """Every weighing, simplest first."""
        return self._simplest_first(state, lambda heap: self.space.pieces(state, heap))

    def viable_choices(self, state: State, left: int) -> list[CutChoice]:
        """The weighings that may lead to a solution, simplest first."""
        return self._simplest_first(state, lambda heap: self.space.viable_pieces(state, heap, left))

    def paths(self, state: State, left: int) -> Iterator[Path]:
        """Each way to the targets in at most `left` weighings."""
        self.space.control.tick()
        if self._counts.get((state, left)) == 0:
            return
        if self.space.is_solved(state):
            yield ()
            return
        count = 0
        choices = self._leading_to_solution.get((state, left)) or (
            self.viable_choices(state, left) if left else []
        )
        for choice in choices:
            for rest in self.paths(self.space.after(state, choice.cut), left - 1):
                count += 1
                self._leading_to_solution[state, left] = choices
                yield (choice, *rest)
        self._remember(state, left, count)

    def can_finish(self, state: State, left: int) -> bool:
        return bool(self._counts.get((state, left))) or next(self.paths(state, left), None) is not None

    def count(self, state: State, left: int) -> int:
        """The number of `paths`, without walking any state twice."""
        self.space.control.tick()
        if (known := self._counts.get((state, left))) is not None:
            return known
        if self.space.is_solved(state):
            return 1
        count = sum(
            self.count(self.space.after(state, Cut(heap, piece)), left - 1)
            for heap in (state.open if left else ())
            for piece in self.space.viable_pieces(state, heap, left)
        )
        self._remember(state, left, count)
        return count

    def _simplest_first(self, state: State, pieces_of: Callable[[int], Collection[int]]) -> list[CutChoice]:
        # Sorting into buckets can be interrupted; one long call of `sorted` cannot.
        by_effort: defaultdict[tuple[bool, int, int], list[CutChoice]] = defaultdict(list)
        found = 0
        for heap in state.open:
            if pieces := sorted(pieces_of(heap), reverse=True):
                found += len(pieces)
                check_room(found)
                for piece, setup in zip(pieces, self.space.setups(state, heap, pieces), strict=True):
                    self.space.control.tick()
                    by_effort[setup.effort].append(CutChoice(Cut(heap, piece), setup))
        return [choice for effort in sorted(by_effort) for choice in by_effort[effort]]

    def _remember(self, state: State, left: int, count: int) -> None:
        if len(self._counts) > MOST_REMEMBERED:
            self._counts.clear()
        self._counts[state, left] = count


class UnsharedSearch(DepthFirstSearch):
    """A search whose paths never pour salt onto a pan that holds a heap. It needs `counts` of its own."""

    def viable_choices(self, state: State, left: int) -> list[CutChoice]:
        return [choice for choice in super().viable_choices(state, left) if not choice.setup.shares_a_pan]


class _DepthQueue(NamedTuple):
    """The key of a queue: the weighings left, and how many so far poured onto a pan that held a heap."""

    left: int
    shared: int


class BestFirstSearch:
    """Cyclic best-first search, for solutions that are deep and scarce. An instance serves one search.

    Depth-first search can spend minutes below one poor weighing. Here positions wait in queues, which take
    turns to give up the one with the largest margin. Only the order differs, so a search that ends with
    nothing has proved that there is nothing.
    """

    def __init__(self, space: Space) -> None:
        self._space = space
        self._queues: defaultdict[_DepthQueue, list[tuple[float, int, State, Path]]] = defaultdict(list)
        self._arrivals = count()
        self._fewest_shared: dict[State, int] = {}

    def paths(self, state: State, left: int) -> Iterator[Path]:
        """Solutions of at most `left` weighings. Each shares fewer pans than the last, or none."""
        space, search, most_shared = self._space, DepthFirstSearch(self._space), left
        self._enqueue(_DepthQueue(left, 0), state, ())
        while turns := self._turns(most_shared):
            for queue in turns:
                if queue.shared > most_shared or not self._queues[queue]:
                    continue
                *_, state, path = heappop(self._queues[queue])
                if space.is_solved(state):
                    most_shared = max(0, queue.shared - 1)
                    yield path
                elif queue.left:
                    for choice in search.viable_choices(state, queue.left):
                        below = _DepthQueue(queue.left - 1, queue.shared + choice.setup.shares_a_pan)
                        if below.shared <= most_shared:
                            self._enqueue(below, space.after(state, choice.cut), (*path, choice))

    def _turns(self, most_shared: int) -> list[_DepthQueue]:
        """The queues to serve next. The deepest goes alone if it is nearly done, or if too much waits."""
        queues = sorted(
            queue for queue, waiting in self._queues.items() if waiting and queue.shared <= most_shared
        )
        if queues and (queues[0].left < 2 or sum(map(len, self._queues.values())) > _MOST_WAITING):
            return queues[:1]
        return [queue for queue in queues for _ in range(_FILTERED_A_TURN if queue.left == 2 else 1)]

    def _enqueue(self, queue: _DepthQueue, state: State, path: Path) -> None:
        self._space.control.tick()
        if self._fewest_shared.get(state, queue.shared + 1) <= queue.shared:
            return
        if len(self._fewest_shared) > MOST_REMEMBERED:
            self._fewest_shared.clear()
        self._fewest_shared[state] = queue.shared
        margin = self._space.margin(state, queue.left)
        heappush(self._queues[queue], (-margin, next(self._arrivals), state, path))
