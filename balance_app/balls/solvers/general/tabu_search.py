"""Finding a fixed plan by tabu search: start with a whole plan, and move two balls at a time.

Choosing one weighing after another commits to the first ones blindly. Here each step makes the change that
leaves the fewest cases confused. A ball that has just moved must rest for some steps, so that the search does
not undo its changes. It proves nothing.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from balance_app.balls.plans.strategy import FixedStrategy
from balance_app.balls.solvers.general.knowledge import GeneralKnowledge
from balance_app.balls.solvers.general.load_scorer import CaseList
from balance_app.balls.solvers.general.shape import patterns_within
from balance_app.balls.solvers.search.arrays import Array
from balance_app.balls.solvers.search.space import FoundPlan
from balance_app.balls.solvers.search.work_meter import WorkMeter

_ALL = slice(None)
_LONGEST_REST = 8
_MOST_PAIRS_WEIGHED = 2_000
_MOST_CASES = 1_024


def needs_a_fixed_plan(known: GeneralKnowledge) -> bool:
    """With lies and limited uses, choosing weighings in turn wears the balls out before a lie is found."""
    puzzle = known.puzzle
    return bool(puzzle.lies and puzzle.uses) and not known.used and known.case_count <= _MOST_CASES


class LoadChanges:
    """A load is a row: a side for each place, and last the genuine balls that bring its sum to 0.

    So every change raises one number of a row and lowers another by as much.
    """

    def __init__(self, known: GeneralKnowledge) -> None:
        self.cases, self._puzzle, places = CaseList(known.shape), known.puzzle, known.shape.suspects
        self.balls = list(chain(*known.kinds))
        digital = self._puzzle.digital
        spare = places if digital else 0 if self._puzzle.uses else sum(known.shape.spares)
        self._highest = np.array([1] * places + [0 if digital else spare])
        self._lowest = np.array([0 if digital else -1] * places + [-spare])
        self._differences = np.pad(self.cases.differences.T, ((0, 1), (0, 0)))
        single = np.eye(places + 1, dtype=np.int8)
        shifts = (single[:, None] - single)[single == 0]
        self._changes = np.concatenate([shifts, 2 * shifts])

    def legal(self, row: Array, uses: Array) -> Array:
        """The changes that can be made to a load. `uses` is what the other weighings leave to each place."""
        loads, free = row + self._changes, np.append(uses[:-1] > 0, True)
        legal = ((self._lowest * free <= loads) & (loads <= self._highest * free)).all(axis=1)
        changes: Array = self._changes[legal & (np.maximum(loads, 0).sum(axis=1) <= self._puzzle.pan_size)]
        return changes

    def shown(self, rows: Array, cases: Array | slice = _ALL) -> Array:
        """By load and case: the reading, or else 1 if the left pan goes down, 0 if neither and -1."""
        tilts: Array = rows.astype(np.float32) @ self._differences[:, cases]
        return tilts if self._puzzle.digital else np.sign(tilts).astype(np.int8)


class TabuSearch:
    def __init__(self, known: GeneralKnowledge, weighings: int, work: WorkMeter) -> None:
        self._known, self._puzzle, self._work, self._loads = known, known.puzzle, work, LoadChanges(known)
        # Where a case has many answers, all the cases are told apart.
        answers = np.arange(known.case_count) if known.puzzle.goal.points else self._loads.cases.answer_of
        self._pairs = np.nonzero(answers[:, None] < answers)
        self._rows = np.zeros((weighings, known.shape.suspects + 1), np.int8)
        self._rests = np.zeros(self._rows.shape, int)
        self._random = np.random.default_rng(weighings)
        self._fewest = np.inf
        """The least shortfall so far. A change that beats it is allowed even to balls at rest."""

    def finish(self) -> FoundPlan:
        """Goes on until the work runs out or the plan works. It can be called again to go on further."""
        first, second = self._pairs
        while True:
            self._work.spend(100 + len(self._rows) * len(first) // 100)
            shown = self._loads.shown(self._rows)
            apart = shown.take(first, axis=1) != shown.take(second, axis=1)
            # Lies cannot confuse two cases whose outcomes differ more than twice as often as there are lies.
            lacking = 2 * self._puzzle.lies + 1 - apart.sum(axis=0, dtype=np.int16)
            if not (shortfall := int(lacking[lacking > 0].sum())):
                return fixed_plan(self._known, [row[:-1].tolist() for row in self._rows if row.any()])
            self._fewest = min(self._fewest, shortfall)
            offers = (self._best_change(row, apart[row], lacking, shortfall) for row in range(len(apart)))
            _, row, change = min(offers, key=lambda offer: offer[0])
            self._rows[row] += change
            self._rests -= 1
            self._rests[row, change != 0] = self._random.integers(1, _LONGEST_REST + 1)

    def _best_change(
        self, row: int, apart: Array, lacking: Array, shortfall: int
    ) -> tuple[float, int, Array]:
        """The cost, row and change of the best move in one weighing.

        Only the pairs of cases that rely on this weighing to part them can make a difference.
        """
        relying = np.flatnonzero(lacking + apart > 0)[:_MOST_PAIRS_WEIGHED]
        uses = (self._puzzle.uses or len(self._rows)) - abs(self._rows).sum(axis=0) + abs(self._rows[row])
        changes = self._loads.legal(self._rows[row], uses)
        shown = self._loads.shown(self._rows[row] + changes)
        self._work.spend(200 + len(shown) * (shown.shape[1] + len(relying)) // 300, len(shown))
        if not len(changes):
            return np.inf, row, 0 * self._rows[row]
        first, second = (shown[:, cases[relying]] for cases in self._pairs)
        left = shortfall + apart[relying].sum() - (first != second).sum(axis=1)
        barred = (changes[:, self._rests[row] > 0] != 0).any(axis=1) & (left >= self._fewest)
        costs = left + self._random.random(len(left)) + barred * 1e9
        return costs.min(), row, changes[costs.argmin()]


def fixed_plan(start: GeneralKnowledge, loads: Sequence[Sequence[int]]) -> FoundPlan:
    """From the side of each place in each weighing."""
    weighings, known, balls = [], start, list(chain(*start.kinds))
    for sides in loads:
        weighings.append(weighing := known.placed(balls, sides))
        known = known.after(weighing, weighing.outcome_for(known.sample(0)))  # To count the uses.
    forks = start.case_count * sum(patterns_within(made, start.puzzle.lies) for made in range(len(loads)))
    return FoundPlan(FixedStrategy(tuple(weighings)), len(loads), min(forks, 3 ** len(loads)))
