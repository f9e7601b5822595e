"""The puzzle as a search sees it: whole numbers of a grain, and the cuts that each set of rules allows.

Python's integers have no upper limit, so nothing here can overflow or round.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from fractions import Fraction
from typing import NamedTuple

from balance_app.salt.model.grouping import Grouper, Heaps
from balance_app.salt.model.masses import Masses, in_grains
from balance_app.salt.model.moves import Action, Pan, Position, Step
from balance_app.salt.model.puzzle import SaltPuzzle
from balance_app.salt.solvers.loads import SignedMasses, in_batches, smallest_loads, subset_sums
from balance_app.search import Control

_STATES_IN_A_BATCH = 200


class State(NamedTuple):
    """All the heaps, lightest first, and the different masses among them that may be cut next."""

    heaps: Heaps
    open: Heaps


class Cut(NamedTuple):
    """A weighing by its effect: `heap` becomes `piece` and the rest, which is no lighter."""

    heap: int
    piece: int


class Setup(NamedTuple):
    """How to carry out a cut."""

    action: Action
    weights: SignedMasses
    heaps: SignedMasses

    @property
    def shares_a_pan(self) -> bool:
        """A split pours onto both pans, and weighing out onto the right one."""
        return bool(self.heaps) and (self.action is Action.SPLIT or min(self.heaps) < 0)

    @property
    def effort(self) -> tuple[bool, int, int]:
        return self.shares_a_pan, len(self.weights) + len(self.heaps), len(self.heaps)


def others(heaps: Heaps, heap: int) -> Heaps:
    index = heaps.index(heap)
    return heaps[:index] + heaps[index + 1 :]


class Space(ABC):
    """What both sets of rules share. `salt` is all the salt there is, in grains."""

    def __init__(self, puzzle: SaltPuzzle, grain: Fraction, salt: int, control: Control) -> None:
        self.puzzle = puzzle
        self.grain = grain
        self.salt = salt
        self.control = control
        self.weights = in_grains(puzzle.weights, grain)
        self.weight_loads = smallest_loads(self.weights, control)
        self.targets = in_grains(puzzle.targets, grain)
        remainder = salt - sum(self.targets)
        self.parts = tuple(sorted((*self.targets, remainder))) if remainder else self.targets
        self._grouper = Grouper(control)

    @abstractmethod
    def state(self, position: Position) -> State: ...

    @abstractmethod
    def after(self, state: State, cut: Cut) -> State: ...

    @abstractmethod
    def pieces(self, state: State, heap: int) -> Collection[int]:
        """The lighter piece of every cut of `heap` that one weighing can make."""

    @abstractmethod
    def measurable(self, state: State, heap: int, pieces: set[int]) -> list[int]:
        """Those of `pieces` that one weighing can cut from `heap`."""

    @abstractmethod
    def setups(self, state: State, heap: int, pieces: list[int]) -> Iterator[Setup]:
        """The simplest way to cut each of `pieces` from `heap`."""

    def is_bag(self, heap: int) -> bool:
        return self.puzzle.total is None and 2 * heap > self.salt

    def is_solved(self, state: State) -> bool:
        return self._grouper.groups(state.heaps, self.targets) is not None

    def may_finish(self, state: State, left: int) -> bool:
        """False only where a bound proves that `left` weighings are too few.

        Link each heap to the parts that its salt ends in. If that makes b connected blocks, there are at
        least heaps + parts − b links. Each is a final heap, so at least parts − b cuts are still to come.
        """
        return self._grouper.can_pair(state.heaps, self.parts, len(self.parts) - left)

    def leeway(self, state: State, left: int) -> float:
        """The more there is, the likelier `left` weighings are to finish."""
        return 1

    def last_pieces(self, state: State, heap: int) -> list[int]:
        """The cuts of `heap` that finish an unsolved state, worked out backwards from the targets.

        The two pieces end in different parts, or the cut would be needless. So one of them is what some
        other heaps lack of a part, and that part need not be the last in the list.
        """
        needed = {
            min(part - mass, heap - part + mass)
            for batch in in_batches(subset_sums(others(state.heaps, heap), self.control), self.control)
            for mass in batch
            for part in self.parts[:-1]
            if 0 < part - mass < heap
        }
        if not needed:
            return []
        self.control.tick(len(needed))
        possible = self.measurable(state, heap, needed)
        return [piece for piece in possible if self.is_solved(self.after(state, Cut(heap, piece)))]

    def hopeful_pieces(self, state: State, heap: int, left: int) -> list[int]:
        """The cuts of `heap` that no bound rules out as the first of `left` weighings."""
        if left == 1:
            return self.last_pieces(state, heap)
        pieces = self.pieces(state, heap)
        self.control.tick(len(pieces))
        if left == 2:
            pieces = self.sifted(state, heap, pieces)
        return [
            piece
            for batch in in_batches(pieces, self.control, _STATES_IN_A_BATCH)
            for piece in batch
            if self.may_finish(self.after(state, Cut(heap, piece)), left - 1)
        ]

    def sifted(self, state: State, heap: int, pieces: Collection[int]) -> Collection[int]:
        """Drop, where that can be done quickly, pieces after which one more weighing cannot finish."""
        return pieces

    def step(self, cut: Cut, setup: Setup) -> Step:
        net = sum(setup.weights) + sum(setup.heaps)
        split = setup.action is Action.SPLIT
        on_left, on_right = (cut.piece, cut.heap - cut.piece) if split else (0, net)
        return Step(
            () if self.is_bag(cut.heap) else (cut.heap * self.grain,),
            Pan(self._side(setup.weights, 1), self._side(setup.heaps, 1), on_left * self.grain),
            Pan(self._side(setup.weights, -1), self._side(setup.heaps, -1), on_right * self.grain),
        )

    def _side(self, load: SignedMasses, sign: int) -> Masses:
        return tuple(sign * mass * self.grain for mass in load if sign * mass > 0)
