"""The search space for small fixed plans, in which one list of weighings must serve every branch at once."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import accumulate, chain, count
from math import inf
from typing import NamedTuple

import numpy as np

from balance_app.balls.model.knowledge import Knowledge
from balance_app.balls.plans.finding import Finding
from balance_app.balls.plans.proof import NoFixedPlan, Proof
from balance_app.balls.plans.strategy import FixedStrategy
from balance_app.balls.solvers.general.knowledge import GeneralKnowledge
from balance_app.balls.solvers.general.load_scorer import CaseList, LoadScore, fitting
from balance_app.balls.solvers.general.shape import patterns_within, spares_after
from balance_app.balls.solvers.general.solver import estimate
from balance_app.balls.solvers.general.tabu_search import TabuSearch, fixed_plan
from balance_app.balls.solvers.search.arrays import Array
from balance_app.balls.solvers.search.load_improver import LoadImprover
from balance_app.balls.solvers.search.loads import BallSupply, every_load, load_sizes
from balance_app.balls.solvers.search.schedule import Budget, Schedule
from balance_app.balls.solvers.search.space import (
    Candidate,
    Candidates,
    FoundPlan,
    PlanStep,
    SearchSpace,
    SearchWidth,
)
from balance_app.balls.solvers.search.work_meter import WorkMeter
from balance_app.search import Control

_WORK = 13e6
_LOADS_LISTED = 4_000
_MOST_LOADS = 300_000
_NUMBERS_AT_ONCE = 500_000
_BRANCHES_SCORED = 40
_IMPROVING_STEPS = 30

BranchCases = tuple[tuple[int, int], ...]
"""Cases that have given the same outcomes but need different answers, each with the lies that it has left."""
Sides = tuple[int, ...]
"""A load: 1 for each place on the left pan, -1 on the right, and 0 off the balance."""


class Cell(NamedTuple):
    """Places that were alike at the start and have stood together ever since, with the uses left to each."""

    places: tuple[int, ...]
    uses: int


class OpenBranches(NamedTuple):
    """A position: every branch that is still open after some weighings, the hardest first."""

    branches: tuple[BranchCases, ...]
    cells: tuple[Cell, ...]
    spares: tuple[int, ...]


def search(start: Knowledge, control: Control, most_weighings: int | None) -> Finding:
    """Find a fixed plan. None beats a plan that may react to outcomes, so the bound starts from that."""
    knowledge = GeneralKnowledge.start(start.puzzle)
    adaptive = estimate(knowledge, control, insist=True)
    bound, stopped = adaptive.bound, adaptive.stopped
    if knowledge.solved:
        return Finding(bound, FixedStrategy(()), 0)
    if stopped or bound.weighings is None:
        return Finding(bound, stopped=stopped)
    work = WorkMeter(control)
    return Schedule(FixedSpace(knowledge, work), work, bound, most_weighings).run(Budget(_WORK, is_main=True))


class FixedSpace(SearchSpace[OpenBranches, Sides]):
    def __init__(self, knowledge: GeneralKnowledge, work: WorkMeter) -> None:
        shape, self.puzzle, self._work = knowledge.shape, knowledge.puzzle, work
        self._start = knowledge
        self._balls, self._list = list(chain(*knowledge.kinds)), CaseList(shape)
        self._answers: list[int] = self._list.answer_of.tolist()
        self._doubts = [frozenset(np.flatnonzero(row).tolist()) for row in self._list.doubts]
        ends = accumulate(shape.sizes)
        kinds = zip(ends, shape.sizes, shape.uses, strict=True)
        cells = tuple(Cell(tuple(range(end - size, end)), uses) for end, size, uses in kinds)
        self.root = OpenBranches((tuple(enumerate(self._list.lies_left.tolist())),), cells, shape.spares)
        self._tabu_searches: dict[int, TabuSearch] = {}

    def whole_plan(self, weighings: int) -> FoundPlan | None:
        """By tabu search. That compares answers, so it cannot serve a goal under which a case has many."""
        if self.puzzle.goal.points:
            return None
        if weighings not in self._tabu_searches:
            self._tabu_searches[weighings] = TabuSearch(self._start, weighings, self._work)
        return self._tabu_searches[weighings].finish()

    def _need(self, branch: BranchCases) -> int:
        """A bound for one branch: by counting, and because a weighing costs only one of two answers a lie."""
        if self.puzzle.goal.points:
            doubted = frozenset[int]().union(*(self._doubts[case] for case, _ in branch))
            solved = self._list.shape.cleared + len(self._balls) - len(doubted) >= self.puzzle.how_many
            return 0 if solved else 1 + min(lies_left for _, lies_left in branch)
        by_answer = {
            self._answers[case]: lies_left for case, lies_left in sorted(branch, key=lambda each: each[1])
        }
        lies_by_answer = sorted(by_answer.values())
        if len(lies_by_answer) == 1 or self.puzzle.digital:
            return min(1, len(lies_by_answer) - 1)
        return next(
            k
            for k in count(1 + sum(lies_by_answer[-2:]))
            if sum(patterns_within(k, lies) for lies in lies_by_answer) <= 3**k
        )

    def least(self, position: OpenBranches) -> float:
        return self._need(position.branches[0]) if position.branches else 0

    def most(self, position: OpenBranches) -> float:
        return sum(len(places) * uses for places, uses in position.cells) if self.puzzle.uses else inf

    def bytes_of(self, position: OpenBranches) -> int:
        return 2_000 + 70 * sum(map(len, position.branches))

    def candidates(
        self, position: OpenBranches, weighings: int, width: SearchWidth
    ) -> list[Candidates[Sides]]:
        usable = [len(places) if uses else 0 for places, uses in position.cells]
        supply = BallSupply(usable, self.puzzle.pan_size, sum(position.spares), self.puzzle.digital)
        most = min(_MOST_LOADS, _LOADS_LISTED * width.effort**2)
        loads = every_load(supply, most, self._work)
        if loads is None:
            return [Candidates(self._improved(position, supply, weighings, width))]
        sides = self._sides(position, loads)
        rows, cost = self._costs(position, sides, weighings, only_fitting=True)
        in_order = rows[np.lexsort((load_sizes(loads[rows]), cost))]
        return [Candidates(((tuple(sides[row].tolist()), None) for row in in_order), complete=True)]

    def _sides(self, position: OpenBranches, loads: Array) -> Array:
        places = [place for cell in position.cells for place in cell.places]
        return self._list.sides(loads, [len(cell.places) for cell in position.cells])[:, np.argsort(places)]

    def _costs(
        self, position: OpenBranches, sides: Array, weighings: int, *, only_fitting: bool
    ) -> tuple[Array, Array]:
        """The loads' indices, and a cost for each. Loads that do not fit are left out, or else cost most.

        The order of a fixed plan's weighings makes no difference, so this one is made to tell something about
        the first branch.
        """
        rows, cost, misfits = np.arange(len(sides)), np.zeros(len(sides)), np.zeros(len(sides))
        for number, branch in enumerate(position.branches[: _BRANCHES_SCORED if weighings > 1 else None]):
            if not len(rows):
                break
            score, room = self._score(branch, sides[rows], weighings)
            cost[rows] += np.square(score.hardness).sum(axis=1)
            misfits[rows] += ~fitting(score, room) + (0 if number else len(position.branches)) * (
                score.outcomes < 2
            )
            rows = rows[misfits[rows] == 0] if only_fitting else rows
        return rows, cost[rows] * (1 + misfits[rows])

    def _score(self, branch: BranchCases, sides: Array, weighings: int) -> tuple[LoadScore, int | None]:
        cases, lies_left = np.array(branch).T
        scorer, batch, scores = (
            self._list.scorer(cases, lies_left, (), weighings),
            _NUMBERS_AT_ONCE // len(branch),
            [],
        )
        for first in range(0, len(sides), batch):
            shown = self._list.shown(sides[first : first + batch], cases)
            self._work.spend(150 + shown.shape[1] * (10 + len(branch)) // 60, shown.shape[1])
            score = self._list.score(cases, lies_left, scorer, shown)
            scores.append(score._replace(hardness=np.linalg.norm(score.hardness, axis=1, keepdims=True)))
        outcomes = len(branch) if self.puzzle.digital else 3
        room = outcomes ** (weighings - 1) if scorer.counts else None
        return LoadScore(*map(np.concatenate, zip(*scores, strict=True))), room

    def _improved(
        self, position: OpenBranches, supply: BallSupply, weighings: int, width: SearchWidth
    ) -> Iterator[Candidate[Sides]]:
        def costs(loads: Array) -> Array:
            loads[:, 1] *= not self.puzzle.digital
            cost = self._costs(position, self._sides(position, loads), weighings, only_fitting=False)[1]
            scaled: Array = (np.log1p(cost) * 2**24).astype(np.int64)[:, None]
            return scaled

        improver = LoadImprover(supply, [1] * len(supply.sizes), costs, width.effort)
        for _ in range(_IMPROVING_STEPS):
            improver.step()
        sides = self._sides(position, improver.loads)
        for row in self._costs(position, sides, weighings, only_fitting=True)[0]:
            yield tuple(sides[row].tolist()), None

    def following(
        self, position: OpenBranches, load: Sides, outcomes: list[int] | None
    ) -> Iterator[tuple[int, OpenBranches]]:
        shown = self._list.shown(np.array([load]))[:, 0].tolist()
        self._work.spend(60 + sum(map(len, position.branches)) * (4 + 8 * bool(self.puzzle.lies)))
        needs: dict[BranchCases, int] = {}
        for branch in position.branches:
            reached = defaultdict(list)
            for case, lies_left in branch:
                for outcome in range(3) if lies_left else [shown[case]]:
                    reached[outcome].append((case, lies_left - (outcome != shown[case])))
            needs |= {
                after: self._need(after) for after in map(tuple, reached.values()) if after not in needs
            }
        branches = sorted(filter(needs.__getitem__, needs), key=lambda branch: (-needs[branch], -len(branch)))
        use_cost = self._list.shape.tables.use_cost
        cells = tuple(
            Cell(together, uses - abs(side) * use_cost)
            for places, uses in position.cells
            for side in (1, -1, 0)
            if (together := tuple(place for place in places if load[place] == side))
        )
        yield (
            0,
            OpenBranches(
                tuple(branches), cells, tuple(spares_after(position.spares, abs(sum(load)) * use_cost))
            ),
        )

    def plan_from(self, steps: Mapping[OpenBranches, PlanStep[OpenBranches, Sides]]) -> FoundPlan:
        loads, position = [], self.root
        while position.branches:
            loads.append(steps[position].load)
            position = steps[position].following.get(0, position._replace(branches=()))
        return fixed_plan(self._start, loads)

    def proof(self, weighings: int | None) -> Proof:
        return NoFixedPlan(weighings)
