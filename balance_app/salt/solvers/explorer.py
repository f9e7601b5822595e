"""Depth-first search over the cuts, to a given depth, under either set of rules."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from balance_app.salt.model.moves import Position
from balance_app.salt.model.puzzle import Rules, SaltPuzzle
from balance_app.salt.solvers.free_space import FreeSpace
from balance_app.salt.solvers.loads import check_room
from balance_app.salt.solvers.space import Cut, Setup, Space, State
from balance_app.salt.solvers.split_space import SplitSpace
from balance_app.search import Control

SolutionCounts = dict[tuple[State, int], int]
"""The number of solutions from a state, by the weighings left. Only finished counts are entered."""

MOST_REMEMBERED = 300_000


class CutChoice(NamedTuple):
    cut: Cut
    setup: Setup


Path = tuple[CutChoice, ...]


def space_for(puzzle: SaltPuzzle, start: Position, depth: int, control: Control) -> Space:
    if puzzle.rules is Rules.SPLIT:
        return SplitSpace(puzzle, start, control)
    return FreeSpace(puzzle, start, depth, control)


class Explorer:
    """A path ends as soon as the targets are reached."""

    def __init__(self, space: Space, counts: SolutionCounts | None = None) -> None:
        self.space = space
        self._counts = {} if counts is None else counts
        self._fruitful: dict[tuple[State, int], list[CutChoice]] = {}
        """The choices in each state that has a solution, since other orders of weighing lead back to it."""

    def choices(self, state: State) -> list[CutChoice]:
        """Every weighing, simplest first."""
        return self._simplest_first(state, lambda heap: self.space.pieces(state, heap))

    def hopeful_choices(self, state: State, left: int) -> list[CutChoice]:
        """The weighings that may lead to a solution, simplest first."""
        return self._simplest_first(state, lambda heap: self.space.hopeful_pieces(state, heap, left))

    def paths(self, state: State, left: int) -> Iterator[Path]:
        """Each way to the targets in at most `left` weighings."""
        self.space.control.tick()
        if self._counts.get((state, left)) == 0:
            return
        if self.space.is_solved(state):
            yield ()
            return
        count = 0
        choices = self._fruitful.get((state, left)) or (self.hopeful_choices(state, left) if left else [])
        for choice in choices:
            for rest in self.paths(self.space.after(state, choice.cut), left - 1):
                count += 1
                self._fruitful[state, left] = choices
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
            for piece in self.space.hopeful_pieces(state, heap, left)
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


class UnsharedExplorer(Explorer):
    """Its paths never pour salt onto a pan that holds a heap. It needs `counts` of its own."""

    def hopeful_choices(self, state: State, left: int) -> list[CutChoice]:
        return [choice for choice in super().hopeful_choices(state, left) if not choice.setup.shares_a_pan]
