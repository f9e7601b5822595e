"""The verifier for packed trees. It too replays every case, but all of them at once, a level at a time."""

from collections.abc import Iterable, Iterator
from itertools import chain, combinations, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from balance_app.balls.model.case import Direction, Goal
from balance_app.balls.model.packed_tree import PackedTree
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.weighing import Result
from balance_app.search import Control

_SIDES_AT_ONCE = 1 << 24
_CASES_AT_ONCE = 1 << 15


class _RejectedError(Exception):
    pass


class _Batch(NamedTuple):
    """Some cases on their way through the tree."""

    fakes: NDArray[np.int16]
    """A column for each case."""
    signs: NDArray[np.int8]
    at: NDArray[np.int32]
    """For each case, the index of its fork within the level."""

    def only(self, chosen: NDArray[np.bool_]) -> "_Batch":
        return _Batch(
            self.fakes.compress(chosen, axis=-1), self.signs.compress(chosen), self.at.compress(chosen)
        )


def packed_fault(
    puzzle: Puzzle, tree: PackedTree, given: Iterable[Result], weighings: int | None, control: Control
) -> str | None:
    """What is wrong with a solver's tree, if anything. No user brings one, so this is not translated."""
    try:
        _demand(puzzle.is_plain and not puzzle.maybe_none, "the puzzle has a rule that is not replayed")
        _check_form(puzzle, tree)
        worst = _Descent(puzzle, tree, control).worst(list(_cases_after(puzzle, list(given), control)))
        _demand(worst == weighings, f"it takes {worst} weighings")
    except _RejectedError as rejection:
        return str(rejection)
    return None


def _demand(holds: object, otherwise: str) -> None:
    if not holds:
        raise _RejectedError(otherwise)


def _check_form(puzzle: Puzzle, tree: PackedTree) -> None:
    forks, answers = len(tree.sizes), len(tree.signs)
    forms = (tree.pans.shape, tree.links.shape, tree.fakes.shape)
    _demand(forms == ((2, tree.sizes.sum()), (forks, 3), (answers, puzzle.fakes)), "the arrays do not fit")
    links = np.sort(tree.links[tree.links != 0])
    nodes = np.concatenate([np.arange(-answers, 0, dtype=np.int32), np.arange(1, forks, dtype=np.int32)])
    _demand(np.array_equal(links, nodes), "the links do not make a tree")
    _demand(tree.sizes.min() > 0, "a pan is empty")
    _demand(puzzle.pan is None or int(tree.sizes.max()) <= puzzle.pan, "a pan is overloaded")
    known = tree.pans.min() > 0 and int(tree.pans.max()) <= puzzle.balls + puzzle.genuine
    _demand(known, "a ball does not exist")
    rises = tree.pans[:, 1:] > tree.pans[:, :-1]
    rises[:, tree.starts[1:] - 1] = True
    _demand(rises.all(), "a pan repeats a ball or is out of order")


def _cases_after(puzzle: Puzzle, given: list[Result], control: Control) -> Iterator[_Batch]:
    balls = range(puzzle.balls + 1)
    sides = [np.array([(ball in pans.left) - (ball in pans.right) for ball in balls]) for pans, _ in given]
    for direction in puzzle.directions:
        fakes = chain.from_iterable(combinations(balls[1:], puzzle.most_fakes))
        while len(some := np.fromiter(islice(fakes, _CASES_AT_ONCE * puzzle.most_fakes), np.int16)):
            control.tick()
            columns = some.reshape(-1, puzzle.most_fakes).T.copy()
            signs = np.full(columns.shape[1], 1 if direction is Direction.HEAVY else -1, np.int8)
            cases = _Batch(columns, signs, np.zeros(len(signs), np.int32))
            for side, (_, outcome) in zip(sides, given, strict=True):
                cases = cases.only(np.sign(cases.signs * side[cases.fakes].sum(axis=0)) == outcome.sign)
            yield cases


class _Descent:
    """Takes all the cases down the tree a level at a time.

    A table holds the side of every ball in each fork of the level. A level too large for it is divided.
    """

    def __init__(self, puzzle: Puzzle, tree: PackedTree, control: Control) -> None:
        self._tree, self._starts, self._control = tree, tree.starts, control
        self._may_leave_open = puzzle.goal is Goal.FIND
        self._width = max(puzzle.balls, tree.highest_ball) + 1
        self._most_forks = min(_SIDES_AT_ONCE // self._width, len(tree.sizes))
        self._sides = np.zeros(self._most_forks * self._width, np.int8)
        self._is_given = np.zeros(len(tree.signs), bool)

    def worst(self, cases: list[_Batch]) -> int:
        worst = 0
        pending = [(np.zeros(1, np.int32), cases, 1)]
        while pending:
            forks, cases, depth = pending.pop()
            if len(forks) > self._most_forks:
                pending += ((*part, depth) for part in self._divided(forks, cases))
            elif len(forks):
                pending.append((*self._weigh(forks, cases), depth + 1))
                worst = max(worst, depth)
        _demand(self._is_given.all(), "no case comes to some answer")
        return worst

    def _divided(
        self, forks: NDArray[np.int32], cases: list[_Batch]
    ) -> Iterator[tuple[NDArray[np.int32], list[_Batch]]]:
        """Parts of the level, small enough to fit in the table three levels further down."""
        size = self._most_forks // 27 + 1
        fakes, signs, at = (np.concatenate(arrays, axis=-1) for arrays in zip(*cases, strict=True))
        cases.clear()
        parts = (at // size).astype(np.int16)
        ends = np.bincount(parts, minlength=-(-len(forks) // size)).cumsum()
        for part, rows in enumerate(np.split(parts.argsort(kind="stable"), ends[:-1])):
            self._control.tick()
            first = part * size
            yield (
                forks[first : first + size],
                [_Batch(fakes.take(rows, axis=1), signs[rows], at[rows] - first)],
            )

    def _weigh(self, forks: NDArray[np.int32], cases: list[_Batch]) -> tuple[NDArray[np.int32], list[_Batch]]:
        """The forks of the next level, and the cases that come to them."""
        left, right = self._cells(forks)
        self._sides[left], self._sides[right] = 1, -1
        _demand((self._sides[left] == 1).all(), "a ball is on both pans")
        links = self._tree.links[forks].ravel()
        # The same links, but a fork's gives its place among the next level's, from 1.
        ahead = np.where(links > 0, (links > 0).cumsum(dtype=np.int32), links)
        for index, (fakes, signs, at) in enumerate(cases):
            self._control.tick()
            rows = at * np.intp(self._width)
            tilts = np.sign(signs * sum(self._sides.take(rows + balls) for balls in fakes))
            cases[index] = self._unanswered(_Batch(fakes, signs, ahead.take(3 * at + (1 - tilts))))
        self._sides[left] = self._sides[right] = 0
        return links[links > 0], [batch for batch in cases if len(batch.at)]

    def _cells(self, forks: NDArray[np.int32]) -> NDArray[np.intp]:
        """Where the balls of the left pans, and those of the right, stand in the table."""
        sizes = self._tree.sizes[forks]
        entries = np.repeat(self._starts[forks] - (sizes.cumsum() - sizes), sizes) + np.arange(sizes.sum())
        rows = np.repeat(np.arange(len(forks)) * self._width, sizes)
        cells: NDArray[np.intp] = rows + self._tree.pans.take(entries, axis=1)
        return cells

    def _unanswered(self, cases: _Batch) -> _Batch:
        """Check those that have come to an answer, and number the others' forks from 0."""
        _demand(cases.at.all(), "a case comes to no answer")
        if (ended := cases.at < 0).any():
            fakes, signs, links = cases.only(ended)
            rows = ~links
            _demand((fakes == self._tree.fakes.take(rows, axis=0).T).all(), "an answer has the wrong fakes")
            said = self._tree.signs.take(rows)
            _demand(((said == signs) | ((said == 0) & self._may_leave_open)).all(), "a direction is wrong")
            self._is_given[rows] = True
            cases = cases.only(~ended)
        return cases._replace(at=cases.at - 1)
