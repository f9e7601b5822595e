"""The search space for small puzzles: a table of what every weighing shows in every case.

A load is an index into the table, and a set of cases is an integer with a bit for each.
"""

from collections.abc import Hashable, Iterator, Mapping
from functools import cached_property
from itertools import chain, combinations, pairwise
from math import inf

import numpy as np

from balance_app.balls.model.puzzle import MAX_DIFFERENCES
from balance_app.balls.model.tree import Path
from balance_app.balls.model.weighing import Weighing
from balance_app.balls.solvers.general.branching import BranchingSpace
from balance_app.balls.solvers.general.knowledge import GeneralKnowledge
from balance_app.balls.solvers.general.load_scorer import CaseList, enough_tilts, promising, unsolved_outcomes
from balance_app.balls.solvers.general.shape import spares_after
from balance_app.balls.solvers.search.arrays import Array, distinct_rows
from balance_app.balls.solvers.search.loads import BallSupply, every_load, load_sizes
from balance_app.balls.solvers.search.space import Candidates, PlanStep, SearchWidth
from balance_app.balls.solvers.search.work_meter import WorkMeter

_MOST_PLACES = 9
_MOST_NUMBERS = 1_000 * 3**_MOST_PLACES
_BASE = MAX_DIFFERENCES + 1

Position = tuple[tuple[int, ...], tuple[int, ...], tuple[int, ...]]
"""A position: the sets of cases with at least 0, 1, ... lies left, and then two items for limited uses.

Those are the uses left at each place, and the genuine balls by uses left. Both are empty with no limit.
"""


def suits_a_table(knowledge: GeneralKnowledge) -> bool:
    return (
        places := knowledge.shape.suspects
    ) <= _MOST_PLACES and knowledge.case_count * 3**places <= _MOST_NUMBERS


def _bits(flags: Array) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def _members(bits: int) -> Iterator[int]:
    while bits:
        yield (highest := bits.bit_length() - 1)
        bits ^= 1 << highest


class TableSpace(BranchingSpace[Position, int]):
    lists_all = True

    def __init__(self, knowledge: GeneralKnowledge, work: WorkMeter) -> None:
        shape, self.puzzle, self._work = knowledge.shape, knowledge.puzzle, work
        self.balls = list(chain(*knowledge.kinds))
        self._list = cases = CaseList(shape)
        uses = np.repeat(shape.uses, shape.sizes)
        usable = np.minimum(uses, 1).tolist()
        supply = BallSupply(usable, self.puzzle.pan_size, sum(shape.spares), self.puzzle.digital)
        loads = every_load(supply, 3 ** len(uses), work)
        assert loads is not None
        loads = loads[::-1][np.argsort(load_sizes(loads[::-1]), kind="stable")]
        self._sides = (loads[:, 0] - loads[:, 1]).astype(np.int8)
        self._shown = cases.shown(self._sides)
        work.spend(500 + self._shown.size // 50)
        self._outcomes = int(self._shown.max(initial=0)) + 1 if self.puzzle.digital else 3
        self._lead = self._sides.sum(axis=1) * (not self.puzzle.digital)
        self._load_sizes = load_sizes(loads)
        self._left, self._right = (loads.astype(int) @ (1 << np.arange(len(uses)))).T
        self._true: dict[int, list[int]] = {}
        by_answer = {each: _bits(cases.answer_of == each) for each in np.unique(cases.answer_of).tolist()}
        self._same_answer = list(map(by_answer.__getitem__, cases.answer_of.tolist()))
        self._doubting = list(map(_bits, cases.doubts.T))
        levels = tuple(_bits(cases.lies_left >= lies) for lies in range(self.puzzle.lies + 1))
        self.root = (
            (levels, tuple(uses.tolist()), shape.spares) if shape.tables.use_cost else (levels, (), ())
        )

    def load_with(self, sides: Mapping[int, int]) -> int | None:
        """The load, or its mirror image, that puts each ball on this side. `None` if that is not legal."""
        left, right = (
            sum(1 << place for place, ball in enumerate(self.balls) if sides[ball] == side)
            for side in (1, -1)
        )
        keys, loads = self._by_pans
        for key in left << len(self.balls) | right, right << len(self.balls) | left:
            if keys[at := min(len(keys) - 1, int(keys.searchsorted(key)))] == key:
                return int(loads[at])
        return None

    @cached_property
    def _by_pans(self) -> tuple[Array, Array]:
        keys = self._left << len(self.balls) | self._right
        return np.sort(keys), keys.argsort()

    def _solved(self, cases: int) -> bool:
        if not cases:
            return True
        if self.puzzle.goal.points:
            certain = sum(not cases & doubting for doubting in self._doubting)
            return self._list.shape.cleared + certain >= self.puzzle.how_many
        return cases & self._same_answer[cases.bit_length() - 1] == cases

    def least(self, position: Position) -> float:
        levels = position[0]
        if self._solved(levels[0]):
            return 0
        if not self.puzzle.lies:
            return 1
        # Each weighing takes a lie from only one of two cases with different answers.
        shared = max(lies for lies, cases in enumerate(levels) if not self._solved(cases))
        return 1 + shared + (0 if self.puzzle.goal.points else sum(map(bool, levels[1:])))

    def most(self, position: Position) -> float:
        return sum(position[1]) if position[1] else inf

    def easier(self, position: Position) -> Iterator[tuple[Position, int]]:
        levels, uses, spares = position
        # The balance can keep a lie back for every case until one weighing from the end.
        if any(levels[1:]) and not self._solved(levels[1]):
            yield ((*levels[1:], 0), uses, spares), 1 if self.puzzle.goal.points else 2
        if uses:
            yield (levels, (), ()), 0

    def _lies_left(self, levels: tuple[int, ...]) -> Array:
        """The lies left in each case, or -1 if it is ruled out. One more entry at the end is always -1."""
        size = len(self._same_answer) + 1
        packed = b"".join(cases.to_bytes(size // 8 + 1, "little") for cases in levels)
        flags = np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little").reshape(len(levels), -1)
        lies_left: Array = flags[:, :size].sum(axis=0, dtype=np.int16) - 1
        return lies_left

    def canonical(self, position: Position) -> Hashable:
        levels, uses, spares = position
        self._work.spend(50)
        lies_left = self._lies_left(levels)
        cases = np.flatnonzero(lies_left >= 0)
        codes, term_keys = (
            self._list.codes[cases],
            self._list.answer_ids[cases] * np.int64(8) + lies_left[cases],
        )
        held, signatures = np.sqrt(codes * np.pi), np.array(uses or [0] * codes.shape[1]) * 99 + 1.0
        for _ in range(3):
            signatures = signatures + np.sin(term_keys + held @ signatures) @ held
        order = signatures.round(6).argsort()
        rows = np.sort(codes[:, order] @ (_BASE ** np.arange(len(order))) + term_keys * _BASE ** len(order))
        return rows.tobytes(), uses and tuple(map(uses.__getitem__, order)), spares

    def candidates(self, position: Position, weighings: int, width: SearchWidth) -> list[Candidates[int]]:
        return [self._useful_loads(position, weighings)]

    def _useful_loads(self, position: Position, weighings: int) -> Candidates[int]:
        levels, uses, _ = position
        if weighings == 1 and not self.puzzle.digital:
            return self._last(position)
        all_lies_left = self._lies_left(levels)
        cases = np.flatnonzero(all_lies_left >= 0)
        lies_left, legal = all_lies_left[cases], self._legal(position)
        if uses and self._has_inseparable_cases(cases, legal):
            return Candidates((), complete=True, stuck=True)
        if uses and not self._tilts_suffice(cases, uses, weighings):
            return Candidates((), complete=True)
        loads = np.flatnonzero(legal & self._distinct(cases, all_lies_left, uses))
        if not len(loads):
            return Candidates((), complete=True, stuck=True)
        self._work.spend(200 + len(loads) * (20 + len(cases)) // 80, len(loads))
        scorer = self._list.scorer(cases, lies_left, uses, weighings)
        score = self._list.score(cases, lies_left, scorer, self._shown[cases].take(loads, axis=1))
        # No later weighing has more outcomes than the best one here.
        outcomes = self._outcomes if lies_left.any() else int(score.outcomes.max())
        rows = promising(
            score, outcomes ** (weighings - 1) if scorer.counts else None, self._load_sizes[loads]
        )
        found = ((int(loads[row]), unsolved_outcomes(self.puzzle, score.hardness[row])) for row in rows)
        return Candidates(found, complete=True, stuck=score.outcomes.max() == 1)

    def _legal(self, position: Position) -> Array:
        _, uses, spares = position
        if not uses:
            return np.ones(len(self._sides), bool)
        spent = sum(1 << place for place, left in enumerate(uses) if not left)
        legal: Array = ((self._left | self._right) & spent == 0) & (abs(self._lead) <= sum(spares))
        return legal

    def _distinct(self, cases: Array, lies_left: Array, uses: tuple[int, ...]) -> Array:
        """The loads to keep: one of those that differ only by alike balls, and none with needless balls."""
        pairs, images, in_order = self._swaps
        alike = (lies_left[images[:, cases]] == lies_left[cases]).all(axis=1)
        if uses:
            alike &= np.equal(*np.array(uses)[pairs.T])
        genuine = _bits(self._list.codes[cases].max(axis=0) == 0)
        left, right = (
            (self._left & genuine > 0) | (self._lead < 0),
            (self._right & genuine > 0) | (self._lead > 0),
        )
        kept: Array = in_order[alike].all(axis=0) & ~(left if self.puzzle.digital else left & right)
        return kept

    @cached_property
    def _swaps(self) -> tuple[Array, Array, Array]:
        """Pairs of places, what swapping them makes of each case, and the loads that favour the first."""
        codes, answer_ids = self._list.codes, self._list.answer_ids.tolist()
        number = {
            (tag, row.tobytes()): case for case, (tag, row) in enumerate(zip(answer_ids, codes, strict=True))
        }
        pairs = np.array(list(combinations(range(codes.shape[1]), 2)), int).reshape(-1, 2)
        images = np.zeros((len(pairs), len(codes)), int)
        for image, pair in zip(images, pairs, strict=True):
            swapped = codes.copy()
            swapped[:, pair] = codes[:, pair[::-1]]
            image[:] = [
                number.get((tag, row.tobytes()), -1) for tag, row in zip(answer_ids, swapped, strict=True)
            ]
        return pairs, images, self._sides.T[pairs[:, 0]] >= self._sides.T[pairs[:, 1]]

    def _has_inseparable_cases(self, cases: Array, legal: Array) -> bool:
        """Whether cases that no weighing can still tell apart need different answers."""
        self._work.spend(100 + len(cases) * len(legal) // 300)
        together: dict[int, int] = {}
        for case, group in zip(
            cases.tolist(), distinct_rows(self._shown[cases][:, legal])[1].tolist(), strict=True
        ):
            together[group] = together.get(group, 0) | 1 << case
        return not all(map(self._solved, together.values()))

    def _tilts_suffice(self, cases: Array, uses: tuple[int, ...], weighings: int) -> bool:
        budgets = np.full(int(self._list.answer_of.max()) + 1, weighings)
        np.minimum.at(budgets, self._list.answer_of[cases], (self._list.codes[cases] > 0) @ np.array(uses))
        budgets = budgets[budgets < weighings]
        return enough_tilts(
            budgets, np.ones(len(budgets)), weighings, self._outcomes if self.puzzle.digital else 2
        )

    def _last(self, position: Position) -> Candidates[int]:
        """A load that solves the position at once, if there is one. All are tested together, as bit sets."""
        levels, count = position[0], len(self._sides)
        self._work.spend(5 + levels[0].bit_count() * (5_000 + count) // 10_000, 1)
        failing = self._uncertain(levels) if self.puzzle.goal.points else self._clashing(levels[0])
        legal = _bits(self._legal(position)) if position[1] else (1 << count) - 1
        good = legal & ~(failing | failing >> count | failing >> 2 * count)
        # The loads are in order of size, so the lowest bit is the smallest.
        return Candidates([((good & -good).bit_length() - 1, None)] if good else (), complete=True)

    def _clashing(self, cases: int) -> int:
        """The bits, one for each outcome of each load, of the outcomes that two answers share.

        Lies need no care, since with one left a single weighing is already known to be too few.
        """
        taken = clashes = 0
        while cases:
            same = cases & self._same_answer[cases.bit_length() - 1]
            cases ^= same
            wanted = self._reached(same)
            clashes |= taken & wanted
            taken |= wanted
        return clashes

    def _uncertain(self, levels: tuple[int, ...]) -> int:
        """The bits of the outcomes that leave too few balls to point to."""
        lying = levels[1] if len(levels) > 1 else 0
        at_least = [-1] + [0] * (self.puzzle.how_many - self._list.shape.cleared)
        for doubting in self._doubting:
            if not doubting & lying:
                self._work.spend(5)
                free = ~self._reached(doubting & levels[0])
                at_least[1:] = [enough | fewer & free for fewer, enough in pairwise(at_least)]
        return ~at_least[-1]

    def _reached(self, cases: int) -> int:
        """The bits of the outcomes that any of these cases gives."""
        reached, outcome_bits = 0, self._outcome_bits
        for case in _members(cases):
            reached |= outcome_bits[case]
        return reached

    @cached_property
    def _outcome_bits(self) -> list[int]:
        """For each case, a bit for each outcome and load: whether it gives that."""
        return [_bits((shown == np.arange(3)[:, None]).ravel()) for shown in self._shown]

    def following(
        self, position: Position, load: int, outcomes: list[int] | None
    ) -> Iterator[tuple[int, Position]]:
        levels, uses, spares = position
        self._work.spend(8)
        if (true := self._true.get(load)) is None:
            true = self._true[load] = [_bits(self._shown[:, load] == each) for each in range(self._outcomes)]
        if uses:
            uses = tuple(map(int.__sub__, uses, map(abs, self._sides[load].tolist())))
            spares = tuple(spares_after(spares, abs(int(self._lead[load]))))
        if outcomes is None:
            outcomes = sorted(range(len(true)), key=lambda outcome: -(true[outcome] & levels[0]).bit_count())
        for outcome in outcomes:
            if len(levels) == 1:
                after: tuple[int, ...] = (levels[0] & true[outcome],)
            else:
                after = tuple(
                    cases & true[outcome] | more for cases, more in zip(levels, (*levels[1:], 0), strict=True)
                )
            if after[0]:
                yield self._shown_as(load, outcome), (after, uses, spares)

    def _shown_as(self, load: int, outcome: int) -> int:
        """The outcome as it is seen. On a digital scale the table holds only the rank of each reading."""
        if not self.puzzle.digital:
            return outcome
        return int(self._list.differences[(self._shown[:, load] == outcome).argmax()] @ self._sides[load])

    def weighing(self, knowledge: GeneralKnowledge, load: int) -> Weighing:
        return knowledge.placed(self.balls, self._sides[load].tolist())

    def position_of(
        self, knowledge: GeneralKnowledge, path: Path, steps: Mapping[Position, PlanStep[Position, int]]
    ) -> Position:
        position = self.root
        for outcome in path:
            position = steps[position].following[outcome]
        return position
