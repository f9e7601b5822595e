"""A quick plan that is near the shortest: choose the weighings of one whole level of the tree at a time.

All the branches of a level are handled together, in arrays, so the work grows with the cases and not with the
branches. A *row* is a case in one branch, with the lies that it has left there. Branches that take too long
are tried again. It proves nothing.
"""

from dataclasses import dataclass
from itertools import chain, count

import numpy as np

from balance_app.balls.model.answers import answer_to, pointing
from balance_app.balls.model.ballset import BallSet
from balance_app.balls.model.case import Case, Goal
from balance_app.balls.model.knowledge import Knowledge
from balance_app.balls.model.tree import DigitalFork, Fork, Path, Tree
from balance_app.balls.model.weighing import Weighing
from balance_app.balls.plans.strategy import Strategy
from balance_app.balls.solvers.general.knowledge import GeneralKnowledge
from balance_app.balls.solvers.general.level_loads import CaseRows, LevelLoads
from balance_app.balls.solvers.general.load_scorer import CaseList
from balance_app.balls.solvers.general.shape import patterns_within
from balance_app.balls.solvers.search.arrays import Array
from balance_app.balls.solvers.search.space import FoundPlan
from balance_app.balls.solvers.search.work_meter import WorkMeter
from balance_app.search import Control

MOST_SUSPECTS = 40
MOST_ROWS = 250_000
_MOST_READINGS = 64
_MOST_LEVELS = 60
_TRIES = 2
_CAUTIONS = 1.0, 0.03, 0.25
_FAILED = 1_000


def rows_of(known: GeneralKnowledge) -> float:
    """About how many rows the planner would hold: each case, once for each way to lie about it."""
    shape, puzzle = known.shape, known.puzzle
    if shape.suspects > MOST_SUSPECTS or (puzzle.digital and 2 * _reach(known) >= _MOST_READINGS):
        return np.inf
    lies = int(shape.terms.lies_left.max())
    length = next(length for length in count() if shape.cases * patterns_within(length, lies) <= 3**length)
    return shape.cases * patterns_within(length, lies)


def _reach(known: GeneralKnowledge) -> int:
    """The most by which any load can be out."""
    return int((known.shape.terms.counts @ abs(known.shape.tables.differences)).sum(axis=1).max())


class LevelPlanner:
    """Each later `attempt` makes other random choices, and may take longer.

    A *link* is the index of a fork or, as `~index`, of an end. A fork's *key* for an outcome is its index
    times `_MOST_READINGS`, plus that outcome.
    """

    def __init__(self, known: GeneralKnowledge, work: WorkMeter, attempt: int = 0) -> None:
        self._known, self._puzzle, self._work = known, known.puzzle, work
        self._effort, self._caution = 1 + attempt // len(_CAUTIONS), _CAUTIONS[attempt % len(_CAUTIONS)]
        self._random = np.random.default_rng(attempt)
        self._cases = CaseList(known.shape)
        spare = sorted(known.genuine_balls, key=lambda ball: known.used.get(ball, 0))
        self._balls = np.array([*chain(*known.kinds), *spare[: known.shape.suspects]])
        # One more column stands for no ball, which is all that a change on a digital scale swaps with.
        extra = (0, 0), (0, len(self._balls) + 1 - known.shape.suspects)
        self._differences = np.pad(self._cases.differences.astype(np.int16), extra)
        self._zero = _reach(known) if self._puzzle.digital else 0
        # These grow by one array for each batch of forks or of ends.
        self._sides: list[Array] = []
        self._edges: list[Array] = []
        self._ends: list[Array] = []

    def plan(self, most: int = _MOST_LEVELS) -> FoundPlan | None:
        """`None` if it finds none of at most this many weighings."""
        known, lies = self._known, self._cases.lies_left
        uses = [known.uses_left(ball) if self._puzzle.uses else 1 for ball in self._balls.tolist()]
        rows = CaseRows(np.zeros(len(lies), int), np.arange(len(lies)), lies, np.array([[*uses, 1]], np.int8))
        (root,), (depth,), (forks,) = self._plan_all(rows, min(most, _MOST_LEVELS)).tolist()
        if depth == _FAILED:
            return None
        keys, links = np.concatenate(self._edges, axis=1)
        sides, ends, order = np.concatenate(self._sides)[:, :-1], np.concatenate(self._ends), keys.argsort()
        return FoundPlan(
            _ArrayPlan(known, self._balls, root, sides, keys[order], links[order], ends, self._zero),
            depth,
            forks,
        )

    def _plan_all(self, rows: CaseRows, left: int) -> Array:
        """The link, the depth and the forks of a plan for each branch. The depth may be `_FAILED`."""
        self._work.spend(300 + len(rows.case))
        solved, ends = self._solved(rows)
        plans = np.zeros((3, len(solved)), int)
        plans[0, solved] = ~(sum(map(len, self._ends)) + np.arange(len(ends)))
        plans[1, ~solved] = _FAILED
        self._ends.append(ends)
        # With weighings and uses to spare, a branch that fails cannot be divided at all.
        tries = _TRIES if self._puzzle.uses or left < _MOST_LEVELS // 2 else 1
        for _ in range(tries if left else 0):
            if (failed := plans[1] == _FAILED).any():
                plans[:, failed] = self._fork_all(rows.only(failed), left)
        return plans

    def _fork_all(self, rows: CaseRows, left: int) -> Array:
        plans = np.full((3, len(rows.uses)), _FAILED)
        loads = LevelLoads(self._puzzle, self._differences[rows.case], rows, self._zero, self._caution)
        sides, fitting = loads.choose(left, self._work, self._random, self._effort)
        if not fitting.any():
            return plans
        rows, sides = rows.only(fitting), sides[fitting]
        shown = loads.shown((self._differences[rows.case] * sides[rows.branch]).sum(axis=1))
        keys, after = self._divided(rows, sides, shown)
        links, depths, forks = self._plan_all(after, left - 1)
        starts, first = (
            np.flatnonzero(np.diff(keys // _MOST_READINGS, prepend=-1)),
            sum(map(len, self._sides)),
        )
        self._sides.append(sides)
        self._edges.append(np.stack([keys + first * _MOST_READINGS, links]))
        depth = np.minimum(1 + np.maximum.reduceat(depths, starts), _FAILED)
        plans[:, fitting] = first + np.arange(len(sides)), depth, 1 + np.add.reduceat(forks, starts)
        return plans

    def _divided(self, rows: CaseRows, sides: Array, shown: Array) -> tuple[Array, CaseRows]:
        """The branches after a weighing, and the key of each, counting the forks from 0."""
        lying = np.flatnonzero(rows.lies)
        row = np.concatenate([np.arange(len(shown)), lying, lying])
        shown = np.concatenate([shown, (shown[lying] + 1) % 3, (shown[lying] + 2) % 3])
        lies = np.concatenate([rows.lies, rows.lies[lying] - 1, rows.lies[lying] - 1])
        keys, branch = np.unique(rows.branch[row] * _MOST_READINGS + shown, return_inverse=True)
        order, uses = branch.argsort(kind="stable"), rows.uses - abs(sides) * bool(self._puzzle.uses)
        return keys, CaseRows(branch[order], rows.case[row[order]], lies[order], uses[keys // _MOST_READINGS])

    def _solved(self, rows: CaseRows) -> tuple[Array, Array]:
        """Which branches are solved, and for each of those what `_ArrayPlan.ends` holds."""
        cases, starts = self._cases, rows.starts
        if self._puzzle.goal.points:
            doubted = np.logical_or.reduceat(cases.doubts[rows.case], starts)
            solved = self._known.shape.cleared + (~doubted).sum(axis=1) >= self._puzzle.how_many
            return solved, doubted[solved]
        answers = cases.answer_of[rows.case]
        solved = np.minimum.reduceat(answers, starts) == np.maximum.reduceat(answers, starts)
        samples = rows.case[starts[solved]]
        return solved, (self._differences if self._puzzle.goal.finds_all else cases.answer_ids)[samples]


@dataclass(frozen=True, eq=False)
class _ArrayPlan(Strategy):
    start: GeneralKnowledge
    balls: Array
    root: int
    sides: Array
    """For each fork and ball, 1 on the left pan and -1 on the right."""
    keys: Array
    links: Array
    ends: Array
    """For each end, as the goal needs: the suspects in doubt, one case's differences, or the answer's id."""
    zero: int
    """The outcome that stands in the keys for a reading of 0."""

    def weighing(self, knowledge: Knowledge, path: Path) -> Weighing | None:
        link = self.root
        for outcome in path:
            link = self.links[self.keys.searchsorted(link * _MOST_READINGS + outcome + self.zero)]
        return Weighing(*self._pans(link)) if link >= 0 else None

    def _pans(self, fork: int) -> tuple[list[int], list[int]]:
        return self.balls[self.sides[fork] > 0].tolist(), self.balls[self.sides[fork] < 0].tolist()

    def unfold(self, start: Knowledge, control: Control) -> Tree:
        """From the arrays, since working out what is known at each fork would take far longer."""
        firsts = self.keys.searchsorted(np.arange(len(self.sides) + 1) * _MOST_READINGS).tolist()
        outcomes, links = (self.keys % _MOST_READINGS - self.zero).tolist(), self.links.tolist()

        def grow(link: int) -> Tree:
            control.tick()
            if link < 0:
                return self._answer(self.ends[~link])
            below = {outcomes[at]: grow(links[at]) for at in range(firsts[link], firsts[link + 1])}
            left, right = map(sorted, self._pans(link))
            return Fork(left, right, *map(below.get, range(3))) if right else DigitalFork(left, below)

        return grow(self.root)

    def _answer(self, end: Array) -> Case:
        puzzle, suspects = self.start.puzzle, self.balls[: self.start.shape.suspects]
        if puzzle.goal is Goal.FAKE:
            return pointing(puzzle, suspects[~end].tolist())
        if puzzle.goal is Goal.GENUINE:
            return pointing(puzzle, puzzle.suspects - BallSet(suspects[end].tolist()))
        if puzzle.goal.finds_all:
            return answer_to(puzzle, puzzle.case(dict(zip(suspects.tolist(), end.tolist(), strict=False))))
        return self.start.shape.tables.choices[int(end)]
