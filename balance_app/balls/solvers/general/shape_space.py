"""The search space for large puzzles, whose positions are shapes.

Where a shape has too many weighings to list, it offers a few good ones, and so can prove nothing there.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import count
from math import inf

import numpy as np

from balance_app.balls.model.case import Goal
from balance_app.balls.model.kinds import KindLoad
from balance_app.balls.model.tree import Path
from balance_app.balls.model.weighing import Weighing
from balance_app.balls.plans.finding import Bound
from balance_app.balls.solvers.general.branching import BranchingSpace
from balance_app.balls.solvers.general.knowledge import GeneralKnowledge
from balance_app.balls.solvers.general.level_planner import MOST_ROWS, LevelPlanner, rows_of
from balance_app.balls.solvers.general.load_scorer import (
    HUGE,
    CaseList,
    LoadScore,
    LoadScorer,
    by_terms,
    enough_tilts,
    promising,
    unsolved_outcomes,
)
from balance_app.balls.solvers.general.outcomes import LoadOutcomes, subterms
from balance_app.balls.solvers.general.parts import PartSearch
from balance_app.balls.solvers.general.shape import Shape, simplify
from balance_app.balls.solvers.general.tabu_search import TabuSearch, needs_a_fixed_plan
from balance_app.balls.solvers.general.tree_search import TreeSearch, suits_a_tree_search
from balance_app.balls.solvers.search.arrays import Array
from balance_app.balls.solvers.search.load_improver import LoadImprover
from balance_app.balls.solvers.search.loads import BallSupply, as_load, every_load, load_sizes
from balance_app.balls.solvers.search.space import Candidate, Candidates, FoundPlan, PlanStep, SearchWidth
from balance_app.balls.solvers.search.work_meter import WorkMeter
from balance_app.errors import LimitError

_MOST_NUMBERS_LISTED = 200_000
_WORK_A_BATCH = 8_000
_LISTING_WORK = 4_000
_FEW_KINDS_WORK = 100_000
_MOST_NEW_KINDS = 8
_LARGEST_UNROUNDED = 40
_MOST_LOADS = 1_000_000
_IMPROVING_STEPS = 60
_STEPS_WITHOUT_GAIN = 5


class ShapeLoads:
    """Lists and scores the loads of one shape. It scores by cases or by terms, whichever is cheaper."""

    def __init__(self, shape: Shape, weighings: int, work: WorkMeter, new_kinds: int | None = None) -> None:
        """With `new_kinds`, only loads that make at most so many more kinds are listed."""
        self._new_kinds = new_kinds
        self._shape, self._work, self._puzzle = shape, work, shape.tables.puzzle
        usable = [size if uses else 0 for size, uses in zip(shape.sizes, shape.uses, strict=True)]
        self._supply = BallSupply(usable, self._puzzle.pan_size, sum(shape.spares), self._puzzle.digital)
        counts, weights = shape.terms.counts.astype(float), shape.weights.astype(float)
        spreads = (counts + 1) * (counts + 2) / 2
        if new_kinds is not None:
            spreads = np.sort((counts + 1).prod(axis=2, keepdims=True), axis=1)[:, ::-1][
                :, : max(0, new_kinds)
            ]
        most_subterms = np.minimum(weights, spreads.prod(axis=(1, 2))).sum()
        self._cost_of_a_subterm = 0.1 + 0.05 * len(shape.sizes)
        by_subterms = most_subterms * self._cost_of_a_subterm
        by_cases = shape.cases * (0.1 if self._puzzle.digital else 0.01) + shape.suspects * 0.02
        listed = by_cases < by_subterms and shape.cases * shape.suspects < 10 * _MOST_NUMBERS_LISTED
        self._list = CaseList(shape) if listed else None
        self._cost = 0.3 + (by_cases if listed else by_subterms)
        work.spend(300 + 40 * len(shape.sizes) + (shape.cases if listed else 0))
        if self._list:
            uses = np.repeat(shape.uses, shape.sizes).tolist() if self._puzzle.uses else ()
            self.scorer = self._list.scorer(slice(None), self._list.lies_left, uses, weighings)
        else:
            budgets = shape.fakes @ np.array(shape.uses) if self._puzzle.uses else None
            self.scorer = LoadScorer(
                self._puzzle, weights, shape.terms.lies_left, budgets, shape.answers, weighings
            )

    def listed(self, work: float, *, rounded: bool = False) -> Array | None:
        """Every load; `None` if scoring them would take more than this much work."""
        most = min(_MOST_LOADS, 60 + int(work / self._cost))
        return every_load(self._supply, most, self._work, self._new_kinds, rounded=rounded)

    def score(self, loads: Array) -> LoadScore:
        batch = 1 + int(_WORK_A_BATCH / self._cost)
        scores = [self._score(loads[first : first + batch]) for first in range(0, len(loads), batch)]
        return LoadScore(*map(np.concatenate, zip(*scores, strict=True)))

    def _score(self, loads: Array) -> LoadScore:
        if cases := self._list:
            self._work.spend(100 + int(len(loads) * self._cost), len(loads))
            score = cases.score(
                slice(None), cases.lies_left, self.scorer, cases.shown(cases.sides(loads, self._shape.sizes))
            )
        else:
            cut = subterms(self._shape, loads)
            self._work.spend(
                100 + 130 * len(cut.spreads) + int(len(cut.load) * self._cost_of_a_subterm), len(loads)
            )
            score = by_terms(self._shape, self.scorer, loads, cut)
        return score._replace(hardness=score.cost[:, None]) if self._puzzle.digital else score

    def improved(self, seed: int, room: int | None) -> Array:
        """Good loads. The improver runs while it gains, and for longer while no load fits in the `room`."""
        scale = 0.0

        def costs(loads: Array) -> Array:
            nonlocal scale
            loads[:, 1] *= not self._puzzle.digital
            score = self.score(loads)
            scale = scale or 2**30 / (score.cost.max() or 1)
            excess = np.maximum(0, score.room / min(room or inf, HUGE) - 1 - 1e-9)
            cost = np.minimum(score.cost * scale * (1 + excess) + (excess > 0) * 2**32, 2**36)
            return np.asarray(np.where(score.outcomes > 1, cost, 2**37), np.int64)[:, None]

        likelihoods = list(self._shape.weights.astype(float) @ self._shape.fakes / self._shape.sizes)
        improver, idle = LoadImprover(self._supply, likelihoods, costs, seed), 0
        for _ in range(_IMPROVING_STEPS):
            best = improver.largest
            if not best or idle >= _STEPS_WITHOUT_GAIN * (1 if best < 2**32 else 4):
                break
            self._work.spend(300)
            improver.step()
            idle = 0 if improver.largest < best * (1 - 1e-4) else idle + 1
        return improver.loads


class ShapeSpace(BranchingSpace[Shape, KindLoad]):
    def __init__(self, knowledge: GeneralKnowledge, work: WorkMeter) -> None:
        self.puzzle, self.root, self._work = knowledge.puzzle, knowledge.shape, work
        self._start = knowledge
        self._whole_searches: dict[int, TreeSearch | TabuSearch] = {}
        self._part_searches: dict[int, PartSearch] = {}
        self._attempts = count(1)
        self.looks_ahead = self.puzzle.goal.finds_all or self.puzzle.goal is Goal.FAKE
        if not self.puzzle.goal.finds_all:
            kinds = len(self.root.sizes)
            limits = range(kinds + 1, min(kinds + _MOST_NEW_KINDS, self.root.suspects) + 1)
            roundings = (False, True) if max(self.root.sizes, default=0) > _LARGEST_UNROUNDED else (False,)
            self.few_kinds = [
                [SearchWidth(most_kinds=most, rounded=each) for most in limits] for each in roundings
            ]

    @cached_property
    def _most_outcomes(self) -> float:
        """The most outcomes of any first weighing, which no later one can beat. In sorting it is 2."""
        shape_loads = ShapeLoads(self.root, 1, WorkMeter(self._work.control))
        if (
            not self.puzzle.lies
            and (loads := shape_loads.listed(10 * _LISTING_WORK)) is not None
            and len(loads)
        ):
            return max(2, int(shape_loads.score(loads).outcomes.max()))
        return inf

    def outcomes(self, shape: Shape) -> int:
        """The most outcomes that a weighing can have, here or later."""
        most = 3
        if self.puzzle.digital:
            sums = shape.terms.counts.sum(axis=1) * shape.tables.differences
            most = int(np.maximum(sums, 0).sum(axis=1).max() - np.minimum(sums, 0).sum(axis=1).min()) + 1
        return max(2, int(min(most, self._most_outcomes)))

    def least(self, shape: Shape) -> float:
        if shape.answer_count <= 1:
            return 0
        outcomes = self.outcomes(shape)
        least = next(weighings for weighings in count(1) if shape.fits_in(weighings, outcomes))
        if self.puzzle.goal.points:
            return least
        group_of, answers = shape.answers
        if self.puzzle.lies:
            # Each weighing takes a lie from only one of two cases with different answers.
            lies_left = np.zeros(len(answers), int)
            np.maximum.at(lies_left, group_of, shape.terms.lies_left)
            least = max(least, 1 + int(np.sort(lies_left.repeat(1 + (answers > 1)))[-2:].sum()))
        if self.puzzle.uses:
            most, tilts = self.most(shape), outcomes if self.puzzle.digital else 2
            budgets = np.full(len(answers), int(most))
            np.minimum.at(budgets, group_of, shape.fakes @ np.array(shape.uses))
            if answers[budgets == 0].sum() > 1:
                return inf
            least = next(k for k in count(least) if enough_tilts(budgets, answers.astype(float), k, tilts))
            return least if least <= most else inf
        return least

    def most(self, shape: Shape) -> float:
        return sum(map(int.__mul__, shape.sizes, shape.uses)) if self.puzzle.uses else inf

    def bytes_of(self, shape: Shape) -> int:
        return 3_000 + 14 * shape.terms.counts.size

    def easier(self, shape: Shape) -> Iterator[tuple[Shape, int]]:
        if (
            shape is self.root
            and (lies := int(shape.terms.lies_left.min()))
            and not self.puzzle.goal.finds_all
        ):
            honest = shape.terms._replace(lies_left=0 * shape.terms.lies_left)
            easier = simplify(
                shape.tables, shape.sizes, shape.uses, honest, shape.spares, shape.cleared
            ).shape
            yield easier, lies if self.puzzle.goal.points else 2 * lies

    def candidates(self, shape: Shape, weighings: int, width: SearchWidth) -> Iterable[Candidates[KindLoad]]:
        if self.puzzle.goal is Goal.FAKE:
            yield Candidates((load, None) for load in self._narrowing_loads(shape))
        with suppress(LimitError):
            yield self._useful_loads(shape, weighings, width)

    def _narrowing_loads(self, shape: Shape) -> Iterator[KindLoad]:
        """Halves or thirds of the smallest kind that is sure to hold a fake. Even splits would lose it."""
        sure = shape.fakes.min(axis=0).tolist()
        kinds = [kind for kind, fakes in enumerate(sure) if fakes and shape.uses[kind]]
        if kinds and not (self.puzzle.digital or self.puzzle.lies):
            kind = min(kinds, key=lambda each: shape.sizes[each] - sure[each])
            size = shape.sizes[kind]
            for balls in dict.fromkeys([size // 2, (size + 1) // 3]):
                if 0 < balls <= self.puzzle.pan_size:
                    pan = tuple(balls * (each == kind) for each in range(len(sure)))
                    yield KindLoad(pan, pan)

    def _useful_loads(self, shape: Shape, weighings: int, width: SearchWidth) -> Candidates[KindLoad]:
        new_kinds = width.most_kinds - len(shape.sizes) if width.most_kinds else None
        shape_loads, outcomes = ShapeLoads(shape, weighings, self._work, new_kinds), self.outcomes(shape)
        if width.most_kinds:
            loads = shape_loads.listed(_FEW_KINDS_WORK, rounded=width.rounded)
            if loads is None or not len(loads):
                return Candidates(())
            return Candidates(self._best(shape_loads, loads, outcomes, weighings)[0])
        if (loads := shape_loads.listed(_LISTING_WORK * width.effort**2)) is None:
            return Candidates(self._improved(shape_loads, outcomes, weighings, width))
        if not len(loads):
            return Candidates((), complete=True, stuck=True)
        best, most = self._best(shape_loads, loads, outcomes, weighings, complete=True)
        return Candidates(best, complete=True, stuck=most == 1)

    def _best(
        self, shape_loads: ShapeLoads, loads: Array, outcomes: int, weighings: int, *, complete: bool = False
    ) -> tuple[Iterator[Candidate[KindLoad]], int]:
        """The promising loads, and the most outcomes that any of the loads has."""
        score = shape_loads.score(loads)
        most = int(score.outcomes.max())
        if complete and not self.puzzle.lies:
            outcomes = most
        room = outcomes ** (weighings - 1) if shape_loads.scorer.counts else None
        rows = promising(score, room, load_sizes(loads))
        loads, hardness = loads[rows], score.hardness[rows]
        pairs = zip(loads, hardness, strict=True)
        return ((as_load(load), unsolved_outcomes(self.puzzle, hard)) for load, hard in pairs), most

    def _improved(
        self, shape_loads: ShapeLoads, outcomes: int, weighings: int, width: SearchWidth
    ) -> Iterator[Candidate[KindLoad]]:
        """The best two loads from each of several runs of the improver, or more if uses are limited."""
        room = outcomes ** (weighings - 1) if shape_loads.scorer.counts else None
        for attempt in range(1 + int(min(width.breadth, 2 * width.effort)) // 2):
            try:
                loads = shape_loads.improved(width.effort << 16 | attempt, room)
                best = list(self._best(shape_loads, loads, outcomes, weighings)[0])
            except LimitError:
                return
            yield from best if self.puzzle.uses else best[:2]

    def following(
        self, shape: Shape, load: KindLoad, outcomes: list[int] | None
    ) -> Iterator[tuple[int, Shape]]:
        if outcomes == []:
            return
        self._work.spend(100 + 60 * len(shape.sizes))
        outcomes_of = LoadOutcomes(shape, load)
        if outcomes is None:
            outcomes = [
                each
                for _, each in sorted(
                    zip(outcomes_of.split(), outcomes_of.outcomes, strict=True), reverse=True
                )
            ]
        for outcome in outcomes:
            after = outcomes_of.after(outcome).shape
            self._work.spend(350 + after.terms.counts.size // 4)
            yield outcome, after

    def whole_plan(self, weighings: int) -> FoundPlan | None:
        start = self._start
        if (by_tree := suits_a_tree_search(start, weighings)) or needs_a_fixed_plan(start):
            if weighings not in self._whole_searches:
                self._whole_searches[weighings] = (TreeSearch if by_tree else TabuSearch)(
                    start, weighings, self._work
                )
            return self._whole_searches[weighings].finish()
        if not self.puzzle.goal.finds_all or self.puzzle.digital or rows_of(start) > MOST_ROWS:
            return None  # Planning by levels again gains only where a count shows which branches fail.
        return LevelPlanner(start, self._work, next(self._attempts)).plan(weighings)

    def bound_from_part(self, weighings: int) -> Bound | None:
        """Where every fake must be found, counting tells more than a small part can."""
        if self.puzzle.goal.finds_all:
            return None
        if weighings not in self._part_searches:
            self._part_searches = {weighings: PartSearch(self._start, weighings, self._work)}
        return self._part_searches[weighings].bound()

    def weighing(self, knowledge: GeneralKnowledge, load: KindLoad) -> Weighing:
        return knowledge.weighing_for(load)

    def position_of(
        self, knowledge: GeneralKnowledge, path: Path, steps: Mapping[Shape, PlanStep[Shape, KindLoad]]
    ) -> Shape:
        return knowledge.shape
