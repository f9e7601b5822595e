"""Finding a fixed plan by tabu search: start with a whole plan, and move two balls at a time.

Choosing one weighing after another commits to the first ones blindly. Here each step makes the change that
leaves the fewest cases confused. A ball that has just moved must rest for some steps, so that the search does
not undo its changes. It proves nothing.
"""

import numpy as np

from balance_app.balls.solvers.general.load_scorer import CaseList
from balance_app.balls.solvers.search.arrays import Array
from balance_app.balls.solvers.search.work_meter import WorkMeter

_LONGEST_REST = 8
_MOST_PAIRS_WEIGHED = 2_000


class TabuSearch:
    """Each weighing is a row: a side for each place, and last the genuine balls that bring its sum to 0.

    So every change raises one number of a row and lowers another by as much.
    """

    def __init__(self, cases: CaseList, weighings: int, work: WorkMeter) -> None:
        shape, self._work = cases.shape, work
        self._puzzle = puzzle = shape.tables.puzzle
        places = shape.suspects
        spare = places if puzzle.digital else 0 if puzzle.uses else sum(shape.spares)
        self._highest = np.array([1] * places + [0 if puzzle.digital else spare])
        self._lowest = np.array([0 if puzzle.digital else -1] * places + [-spare])
        self._uses = np.array([puzzle.uses or weighings] * places + [spare * weighings])
        self._differences = np.pad(cases.differences.T, ((0, 1), (0, 0)))
        self._pairs = np.nonzero(cases.answer_of[:, None] < cases.answer_of)
        single = np.eye(places + 1, dtype=np.int8)
        shifts = (single[:, None] - single)[single == 0]
        self._changes = np.concatenate([shifts, 2 * shifts])
        self._rows = np.zeros((weighings, places + 1), np.int8)
        self._rests = np.zeros(self._rows.shape, int)
        self._random = np.random.default_rng(weighings)
        self._fewest = np.inf
        """The least shortfall so far. A change that beats it is allowed even to balls at rest."""

    def finish(self) -> list[tuple[int, ...]]:
        """Goes on until the work runs out or the plan works. It can be called again to go on further."""
        first, second = self._pairs
        while True:
            self._work.spend(100 + len(self._rows) * len(first) // 100)
            shown = self._shown(self._rows)
            apart = shown.take(first, axis=1) != shown.take(second, axis=1)
            # Lies cannot confuse two cases whose outcomes differ more than twice as often as there are lies.
            lacking = 2 * self._puzzle.lies + 1 - apart.sum(axis=0, dtype=np.int16)
            if not (shortfall := int(lacking[lacking > 0].sum())):
                return [tuple(row[:-1].tolist()) for row in self._rows if row.any()]
            self._fewest = min(self._fewest, shortfall)
            offers = (self._best_change(row, apart[row], lacking, shortfall) for row in range(len(apart)))
            _, row, change = min(offers, key=lambda offer: offer[0])
            self._rows[row] += change
            self._rests -= 1
            self._rests[row, change != 0] = self._random.integers(1, _LONGEST_REST + 1)

    def _shown(self, rows: Array) -> Array:
        tilts: Array = rows.astype(np.float32) @ self._differences
        return tilts if self._puzzle.digital else np.sign(tilts).astype(np.int8)

    def _best_change(
        self, row: int, apart: Array, lacking: Array, shortfall: int
    ) -> tuple[float, int, Array]:
        """The cost, row and change of the best move in one weighing.

        Only the pairs of cases that rely on this weighing to part them can make a difference.
        """
        relying = np.flatnonzero(lacking + apart > 0)[:_MOST_PAIRS_WEIGHED]
        loads = self._rows[row] + self._changes
        uses = self._uses - abs(self._rows).sum(axis=0) + abs(self._rows[row])
        legal = ((self._lowest <= loads) & (loads <= self._highest) & (abs(loads) <= uses)).all(axis=1)
        legal &= np.maximum(loads, 0).sum(axis=1) <= self._puzzle.pan_size
        changes, shown = self._changes[legal], self._shown(loads[legal])
        self._work.spend(200 + len(shown) * (shown.shape[1] + len(relying)) // 300, len(shown))
        if not len(changes):
            return np.inf, row, 0 * self._rows[row]
        first, second = (shown[:, cases[relying]] for cases in self._pairs)
        left = shortfall + apart[relying].sum() - (first != second).sum(axis=1)
        barred = (changes[:, self._rests[row] > 0] != 0).any(axis=1) & (left >= self._fewest)
        costs = left + self._random.random(len(left)) + barred * 1e9
        return costs.min(), row, changes[costs.argmin()]
