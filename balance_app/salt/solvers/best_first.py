"""Cyclic best-first search: the order in which to look where solutions are deep and scarce.

Depth-first search can spend minutes below one poor weighing. Here positions wait in queues, one for each
number of weighings left and of pans shared so far, and the queues take turns to give up their position with
the most leeway. Only the order differs, so a search that ends with nothing has proved that there is nothing.
"""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from balance_app.salt.solvers.explorer import MOST_REMEMBERED, Explorer, Path
from balance_app.salt.solvers.space import Space, State

_SIEVED_A_TURN = 8
"""Sieving this many positions takes about as long as queueing the children of one."""
_MOST_WAITING = 50_000


class _DepthQueue(NamedTuple):
    left: int
    shared: int


class BestFirstSearch:
    """Good for one search."""

    def __init__(self, space: Space) -> None:
        self._space = space
        self._queues: defaultdict[_DepthQueue, list[tuple[float, int, State, Path]]] = defaultdict(list)
        self._arrivals = count()
        self._fewest_shared: dict[State, int] = {}

    def paths(self, state: State, left: int) -> Iterator[Path]:
        """Solutions of at most `left` weighings, each sharing fewer pans than the last, or none."""
        space, explorer, most_shared = self._space, Explorer(self._space), left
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
                    for choice in explorer.hopeful_choices(state, queue.left):
                        below = _DepthQueue(queue.left - 1, queue.shared + choice.setup.shares_a_pan)
                        if below.shared <= most_shared:
                            self._enqueue(below, space.after(state, choice.cut), (*path, choice))

    def _turns(self, most_shared: int) -> list[_DepthQueue]:
        """The deepest queue goes alone if it is past the sieve, or while too many positions wait."""
        queues = sorted(
            queue for queue, waiting in self._queues.items() if waiting and queue.shared <= most_shared
        )
        if queues and (queues[0].left < 2 or sum(map(len, self._queues.values())) > _MOST_WAITING):
            return queues[:1]
        return [queue for queue in queues for _ in range(_SIEVED_A_TURN if queue.left == 2 else 1)]

    def _enqueue(self, queue: _DepthQueue, state: State, path: Path) -> None:
        self._space.control.tick()
        if self._fewest_shared.get(state, queue.shared + 1) <= queue.shared:
            return
        if len(self._fewest_shared) > MOST_REMEMBERED:
            self._fewest_shared.clear()
        self._fewest_shared[state] = queue.shared
        leeway = self._space.leeway(state, queue.left)
        heappush(self._queues[queue], (-leeway, next(self._arrivals), state, path))
