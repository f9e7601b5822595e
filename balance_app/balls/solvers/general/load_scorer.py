"""Scoring many weighings at once, by how hard a position each of their outcomes would leave."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import combinations, count
from math import inf
from typing import NamedTuple

import numpy as np

from balance_app.balls.model.case import Goal
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.solvers.general.outcomes import Subterms, shown_by
from balance_app.balls.solvers.general.shape import Answers, Shape, patterns_within
from balance_app.balls.solvers.search.arrays import Array, distinct_rows, expand_ranges

HUGE = 1e300
"""Near the largest float. Room for more patterns than this counts as unlimited."""

_ALL = slice(None)
_NEAR = 2
"""With more weighings to spare than this, counting rules little out, and would mislead as a guide."""


class LoadScore(NamedTuple):
    """The scores of many loads. Every array has an entry for each load."""

    room: Array
    """A lower bound on the patterns of later outcomes that the load's worst outcome needs."""
    outcomes: Array
    """How many outcomes are true of some case."""
    hardness: Array
    """For each outcome, a guess at how hard it is. It is 0 only where nothing is left to find out."""

    @property
    def cost(self) -> Array:
        """One number for each load, lower for better ones."""
        cost: Array = self.hardness.max(axis=1) + np.sqrt(np.square(self.hardness).sum(axis=1)) / 3
        return cost


def fitting(score: LoadScore, room: int | None) -> Array:
    """Which loads leave every outcome within `room` patterns. Rounding can only let more loads through."""
    most = inf if room is None or room > HUGE else room * (1 + (1e-9 if room < 1e7 else 1e-3))
    fits: Array = score.room <= most
    return fits


def promising(score: LoadScore, room: int | None, sizes: Array) -> Array:
    """The indices of the loads that tell something and fit in the `room`: easiest first, then smallest."""
    rows = np.flatnonzero((score.outcomes > 1) & fitting(score, room))
    costs = np.log1p(score.cost[rows]).round(6)  # Rounded, so that equal costs tie.
    in_order: Array = rows[np.lexsort((sizes[rows], costs))]
    return in_order


def unsolved_outcomes(puzzle: Puzzle, hardness: Array) -> list[int] | None:
    """A load's outcomes that leave something to find out, hardest first. `None` on a digital scale."""
    if puzzle.digital:
        return None
    hard = hardness.tolist()
    return sorted(filter(hard.__getitem__, range(3)), key=hard.__getitem__, reverse=True)


class LoadScorer:
    """Scores loads in one position, made of terms or of single cases, with some weighings left.

    An answer that may still be lied about `n` times needs every pattern within `n` changes of its own.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        weights: Array,
        lies_left: Array,
        budgets: Array | None,
        answers: Answers,
        weighings: int,
    ) -> None:
        """`budgets` holds the uses left to each term's fakes together, where those are limited."""
        self._puzzle, self._weights = puzzle, weights
        self._group_of, self._sizes = answers
        self._one_each = puzzle.goal.finds_all and bool(self._sizes.sum() == weights.sum())
        self._budgets = budgets if self._one_each and not puzzle.digital else None
        least = weighings
        if puzzle.lies:
            by_lies = list(enumerate(np.bincount(lies_left, weights).tolist()))
            least = next(
                k for k in count() if sum(n * patterns_within(k, lies) for lies, n in by_lies) <= 3**k
            )
        if self._budgets is not None:
            tilting = np.maximum(1, self._budgets)
            least = next(
                k for k in count(least if puzzle.lies else 0) if enough_tilts(tilting, weights, k, 2)
            )
        self._later = later = weighings - 1 if weighings <= least + _NEAR else least
        self.counts = later == weighings - 1
        """Whether `room` is for the weighings that are really left."""
        pattern_counts = np.array(
            [0, *(patterns_within(later, lies) for lies in range(puzzle.lies + 1))], weights.dtype
        )
        self._if_false = pattern_counts[lies_left]
        self._if_true = pattern_counts[lies_left + 1] - self._if_false
        """The patterns that a case needs if an outcome is true of it, beyond those if it is a lie."""

    def score(self, reach: Array, certain: Array | None = None) -> LoadScore:
        """`reach` holds the cases that truly give an outcome, by outcome, term and load.

        Where the goal is to point, `certain` holds the balls that could be pointed to, by outcome and load.
        """
        goal, sizes = self._puzzle.goal, self._sizes[self._group_of].astype(reach.dtype)
        mass = self._if_true @ reach + self._if_false @ self._weights
        if certain is not None:
            lacking = np.maximum(0, 1 - certain / self._puzzle.how_many) * (mass > 0)
            room, hardness = 1 + (lacking > 0), np.where(lacking > 0, mass * (1 + lacking), 0)
        elif self._one_each:
            room = hardness = (
                mass if self._budgets is None else np.maximum(mass, self._by_tilts(self._budgets, reach))
            )
        else:
            answers = reach * (sizes / self._weights)[:, None] if goal.finds_all else reach > 0
            needs = answers * self._if_true[:, None] + (self._if_false * sizes)[:, None]
            room = sum(needs[:, members].max(axis=1) for members in self._members)
            hardness = mass if goal.finds_all else self._conflict(reach)
        return LoadScore(
            room.max(axis=0).astype(float),
            np.count_nonzero(np.ones_like(sizes) @ reach, axis=0),
            hardness.T.astype(float),
        )

    def _by_tilts(self, budgets: Array, reach: Array) -> Array:
        """The room needed because a case with few uses left needs a pattern with few tilts.

        It is the share of such patterns that the cases need, times the number of all patterns.
        """
        most = np.arange(min(self._later, int(budgets.max())))
        shares = np.array([3**self._later / patterns_within(self._later, tilts) for tilts in most.tolist()])
        # A tilt shows that a fake has been weighed.
        within = (budgets - np.array([1, 0, 1])[:, None, None] <= most[:, None]) * shares[:, None]
        room: Array = (within @ reach).max(axis=1, initial=0)
        return room

    @cached_property
    def _members(self) -> list[Array]:
        return np.split(np.argsort(self._group_of), np.bincount(self._group_of).cumsum()[:-1])

    def _conflict(self, reach: Array) -> Array:
        """The root of the number of pairs of cases that need different answers."""
        member = self._group_of == np.arange(len(self._sizes))[:, None]
        masses = (member * self._if_true) @ reach + (member @ (self._if_false * self._weights))[:, None]
        masses = masses.astype(float)
        conflict: Array = np.sqrt((masses[:, 1:] * masses.cumsum(axis=1)[:, :-1]).sum(axis=1))
        return conflict


def enough_tilts(budgets: Array, answers: Array, weighings: int, tilts: int) -> bool:
    """Whether there are enough patterns for answers whose fakes have few uses left.

    There are `answers[i]` answers that can tilt the balance at most `budgets[i]` times. Each needs its own
    pattern with so few tilts, and a tilt can go `tilts` ways.
    """
    within = np.bincount(np.minimum(budgets, weighings), answers).cumsum().tolist()
    return all(count <= patterns_within(weighings, budget, tilts) for budget, count in enumerate(within))


def by_terms(shape: Shape, scorer: LoadScorer, loads: Array, cut: Subterms) -> LoadScore:
    """Score the loads from their subterms, without listing any cases."""
    puzzle = shape.tables.puzzle
    shown = shown_by(shape, cut.tilt)
    shown = np.unique(shown, return_inverse=True)[1] if puzzle.digital else shown
    axes = int(shown.max()) + 1 if puzzle.digital else 3, len(shape.weights), len(loads)
    places = (shown * axes[1] + cut.term) * axes[2] + cut.load
    reach = np.bincount(places, cut.cases, axes[0] * axes[1] * axes[2]).reshape(axes)
    return scorer.score(reach, _certain(shape, loads, cut, shown, reach) if puzzle.goal.points else None)


def _certain(shape: Shape, loads: Array, cut: Subterms, shown: Array, reach: Array) -> Array:
    """The balls that could be pointed to, by outcome and load."""
    fake, sizes, lies_left = (
        shape.tables.puzzle.goal is Goal.FAKE,
        np.array(shape.sizes),
        shape.terms.lies_left,
    )
    whole = [kind for kind in range(len(sizes)) if kind not in cut.spreads]
    doubts = (shape.fakes < sizes if fake else shape.fakes > 0)[:, whole]
    certain = shape.cleared + _free_of(doubts, reach, lies_left, sizes[whole])
    lying = lies_left[cut.term] > 0
    for kind, (parts, chosen) in cut.spreads.items():
        left, right = loads[:, :, kind].T
        for fakes, size in zip(parts.sum(axis=2).T, (left, right, sizes[kind] - left - right), strict=True):
            doubt = fakes[chosen] < size[cut.load] if fake else fakes[chosen] > 0
            free = np.ones(certain.shape, bool)
            free[shown[doubt], cut.load[doubt]] = False
            free[:, cut.load[doubt & lying]] = False
            certain += free * size
    return certain


def _free_of(doubts: Array, reach: Array, lies_left: Array, sizes: Array) -> Array:
    """The balls that no term left puts in doubt, by outcome and load."""
    sizes = sizes * ~doubts[lies_left > 0].any(axis=0)
    free: Array = sizes.astype(reach.dtype) @ (doubts.T.astype(reach.dtype) @ reach == 0)
    return free


class CaseList:
    """Every case of a shape, as the difference at each *place*. The places are the suspects, kind by kind."""

    def __init__(self, shape: Shape) -> None:
        tables, self.shape = shape.tables, shape
        term, columns = np.arange(len(shape.weights)), np.zeros((len(shape.weights), 0), np.int8)
        for kind, size in enumerate(shape.sizes):
            first, pattern_of = distinct_rows(shape.terms.counts[:, kind])
            arranged = [_arrangements(tuple(each), size) for each in shape.terms.counts[first, kind].tolist()]
            lengths = np.array(list(map(len, arranged)))
            old, entry = expand_ranges(
                (lengths.cumsum() - lengths)[pattern_of[term]], lengths[pattern_of[term]]
            )
            term, columns = term[old], np.concatenate([columns[old], np.concatenate(arranged)[entry]], axis=1)
        self.codes = columns
        """0 for genuine, or else 1 more than the number of the difference."""
        self.differences = np.array([0, *tables.differences], np.float32)[columns]
        self.answer_ids, self.lies_left = shape.terms.answer_ids[term], shape.terms.lies_left[term]
        told = np.array([0, *tables.told.argmax(axis=1) + 1], np.int8)[columns]
        self.answer_of = distinct_rows(told)[1] if tables.puzzle.goal.finds_all else self.answer_ids
        self.doubts = columns == 0 if tables.puzzle.goal is Goal.FAKE else columns > 0

    @staticmethod
    def sides(loads: Array, sizes: Sequence[int]) -> Array:
        """For each load, 1 at each place on the left and -1 on the right. A kind's first balls go first."""
        left, right = loads.repeat(sizes, axis=2).transpose(1, 0, 2)
        ranks = np.concatenate(list(map(np.arange, sizes)))
        sides: Array = 2 * (ranks < left).view(np.int8) - (ranks < left + right).view(np.int8)
        return sides

    def shown(self, sides: Array, cases: Array | slice = _ALL) -> Array:
        """By case and load: the outcome, or the rank of the reading among the load's readings."""
        tilt = self.differences[cases] @ sides.T.astype(np.float32)
        if not self.shape.tables.puzzle.digital:
            shown: Array = (tilt <= 0).view(np.int8) + (tilt < 0).view(np.int8)
            return shown
        order = tilt.argsort(axis=0)
        rising = np.take_along_axis(tilt, order, axis=0)
        ranks = np.zeros(tilt.shape, np.int16)
        np.put_along_axis(ranks, order[1:], (rising[1:] > rising[:-1]).cumsum(axis=0), axis=0)
        return ranks

    def scorer(
        self, cases: Array | slice, lies_left: Array, uses: Sequence[int], weighings: int
    ) -> LoadScorer:
        """A scorer for some of the cases. `uses` has those left at each place, or is empty if unlimited."""
        budgets = (self.codes[cases] > 0) @ np.array(uses) if uses else None
        present, group_of = np.unique(self.answer_of[cases], return_inverse=True)
        answers, puzzle = Answers(group_of, np.ones(len(present))), self.shape.tables.puzzle
        return LoadScorer(puzzle, np.ones(len(lies_left), np.float32), lies_left, budgets, answers, weighings)

    def score(self, cases: Array | slice, lies_left: Array, scorer: LoadScorer, shown: Array) -> LoadScore:
        """Score loads by what they show, which is given for these `cases` only."""
        puzzle = self.shape.tables.puzzle
        outcomes = np.arange(shown.max() + 1 if puzzle.digital else 3, dtype=shown.dtype)
        reach = (shown == outcomes[:, None, None]).astype(np.float32)
        if not puzzle.goal.points:
            return scorer.score(reach)
        ones = np.ones(self.doubts.shape[1])
        return scorer.score(reach, self.shape.cleared + _free_of(self.doubts[cases], reach, lies_left, ones))


@lru_cache(maxsize=256)
def _arrangements(pattern: tuple[int, ...], size: int) -> Array:
    """Every way to place fakes among `size` balls, as rows of codes. `pattern` counts each difference."""
    rows = np.zeros((1, size), np.int8)
    for code, fakes in enumerate(pattern, 1):
        if fakes:
            free = np.nonzero(rows == 0)[1].reshape(len(rows), -1)
            chosen = free[:, list(combinations(range(free.shape[1]), fakes))]
            rows = rows.repeat(chosen.shape[1], axis=0)
            np.put_along_axis(rows, chosen.reshape(len(rows), fakes), code, axis=1)
    return rows
