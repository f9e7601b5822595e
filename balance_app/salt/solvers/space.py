"""The puzzle as a search sees it: the *cuts* of one heap into two that each set of rules allows.

Masses are whole numbers of a small mass, the *grain*. Python's integers have no upper limit, so nothing here
can overflow or round. The *parts* are the targets and any salt that is left over.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import cached_property
from math import gcd
from typing import TYPE_CHECKING, NamedTuple

from balance_app.salt.model.grouping import Grouper, Heaps
from balance_app.salt.model.masses import Masses, common_measure, in_grains
from balance_app.salt.model.moves import Action, Pan, Position, Step
from balance_app.salt.model.puzzle import Rules, SaltPuzzle
from balance_app.salt.solvers.bounds import DeviationBound
from balance_app.salt.solvers.loads import (
    SignedMasses,
    check_room,
    in_batches,
    nets,
    smallest_loads,
    subset_sums,
)
from balance_app.search import Control

if TYPE_CHECKING:
    from balance_app.salt.solvers.last_two_filter import LastTwoFilter

_STATES_IN_A_BATCH = 200
# Below this a search ends before NumPy has loaded; above it the filter's table is too full to drop anything.
_FILTERED_HEAPS = range(3, 8)
_MOST_FILTERED_SUMS = 100_000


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
        """Whether salt is poured beside a heap. A split pours on both pans, weighing out on the right."""
        return bool(self.heaps) and (self.action is Action.SPLIT or min(self.heaps) < 0)

    @property
    def effort(self) -> tuple[bool, int, int]:
        return self.shares_a_pan, len(self.weights) + len(self.heaps), len(self.heaps)


def others(heaps: Heaps, heap: int) -> Heaps:
    """The heaps without one of this mass."""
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

    def margin(self, state: State, left: int) -> float:
        """How far the state is from being ruled out. With more, `left` weighings are likelier to do."""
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

    def viable_pieces(self, state: State, heap: int, left: int) -> list[int]:
        """The cuts of `heap` that no bound rules out as the first of `left` weighings."""
        if left == 1:
            return self.last_pieces(state, heap)
        pieces = self.pieces(state, heap)
        self.control.tick(len(pieces))
        if left == 2:
            pieces = self.filtered(state, heap, pieces)
        return [
            piece
            for batch in in_batches(pieces, self.control, _STATES_IN_A_BATCH)
            for piece in batch
            if self.may_finish(self.after(state, Cut(heap, piece)), left - 1)
        ]

    def filtered(self, state: State, heap: int, pieces: Collection[int]) -> Collection[int]:
        """The pieces without those after which one more weighing cannot finish, if that is quick to tell."""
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


class FreeSpace(Space):
    """The cuts that free rules allow, for up to `depth` weighings: the grain can be halved that often.

    Pouring together is left out. Whatever a weighing does to several heaps poured together, it can do by
    cutting one of them while the others stand on the pans, and the finer heaps that result are never worse.
    """

    def __init__(self, puzzle: SaltPuzzle, start: Position, depth: int, control: Control) -> None:
        masses = start.heaps + puzzle.weights + puzzle.targets
        grain = common_measure(masses) / 2**depth
        # A weighing at most doubles what is known, so a heap of this mass behaves as a bag does:
        # it never runs out, and nothing can balance it.
        plenty = 8 * 2**depth * sum(in_grains(masses, grain))
        super().__init__(puzzle, grain, plenty if puzzle.total is None else puzzle.total // grain, control)
        self._weight_nets = set(self.weight_loads)
        self._deviation_bound = DeviationBound(self.parts, self.weights, depth)

    def state(self, position: Position) -> State:
        heaps = in_grains(position.heaps, self.grain)
        if self.puzzle.total is None:
            heaps += (self.salt - sum(heaps),)
        return State(heaps, tuple(dict.fromkeys(heaps)))

    def after(self, state: State, cut: Cut) -> State:
        heaps = tuple(sorted((*others(state.heaps, cut.heap), cut.piece, cut.heap - cut.piece)))
        return State(heaps, tuple(dict.fromkeys(heaps)))

    def pieces(self, state: State, heap: int) -> set[int]:
        # Most nets of the heaps are too far out for the weights to bring them within this heap's mass.
        reach = sum(self.weights)
        near = [net for net in nets(others(state.heaps, heap), self.control) if -reach <= net < heap + reach]
        found = set()
        for batch in in_batches(nets(self.weights, self.control, near), self.control):
            usable = [net for net in batch if 0 <= net < heap]
            found.update([net if 2 * net < heap else heap - net for net in usable if net])
            if not self.is_bag(heap):
                found.update([(heap - net) // 2 for net in usable])
        return found

    def measurable(self, state: State, heap: int, pieces: set[int]) -> list[int]:
        fewer, more = sorted([nets(others(state.heaps, heap), self.control), self._weight_nets], key=len)
        return [
            piece
            for piece in pieces
            if any(
                not more.isdisjoint([net - share for share in batch])
                for _, net in self._ways(heap, piece)
                for batch in in_batches(fewer, self.control)
            )
        ]

    def setups(self, state: State, heap: int, pieces: list[int]) -> Iterator[Setup]:
        standing = others(state.heaps, heap)
        # The smallest load for a net may use both pans where a larger one would leave a pan free to pour on.
        anywhere = smallest_loads(standing, self.control)
        on_left = smallest_loads(standing, self.control, left_only=True)
        heap_loads = [
            *anywhere.items(),
            *((net, load) for net, load in on_left.items() if load != anywhere[net]),
        ]
        for piece in pieces:
            yield min(self._setups(heap, piece, heap_loads), key=lambda setup: setup.effort)

    def may_finish(self, state: State, left: int) -> bool:
        return (
            self._can_halve_enough(state, left)
            and self._can_draw_enough(state, left)
            and self._deviation_bound.is_enough(state.heaps, left)
            and super().may_finish(state, left)
        )

    def margin(self, state: State, left: int) -> float:
        return self._deviation_bound.margin(state.heaps, left)

    def filtered(self, state: State, heap: int, pieces: Collection[int]) -> Collection[int]:
        sums = 5 ** (len(state.heaps) - 1) * len(self._weight_nets)
        if len(state.heaps) not in _FILTERED_HEAPS or sums > _MOST_FILTERED_SUMS:
            return pieces
        standing = others(state.heaps, heap)
        for part in set(self.parts[:-1]):
            pieces = self._filter.kept_pieces(standing, heap, pieces, part)
        return pieces

    @cached_property
    def _filter(self) -> "LastTwoFilter":
        from balance_app.salt.solvers.last_two_filter import LastTwoFilter

        return LastTwoFilter(self._weight_nets, self.control)

    def _ways(self, heap: int, piece: int) -> list[tuple[Action, int]]:
        """Each action that cuts `piece` from `heap`, with the net that it needs."""
        if self.is_bag(heap):
            return [(Action.WEIGH_OUT, piece)]
        return [(Action.SPLIT, heap - 2 * piece), (Action.WEIGH_OUT, piece), (Action.WEIGH_OUT, heap - piece)]

    def _setups(self, heap: int, piece: int, heap_loads: list[tuple[int, SignedMasses]]) -> Iterator[Setup]:
        self.control.tick()
        for action, net in self._ways(heap, piece):
            for batch in in_batches(heap_loads, self.control):
                for standing, heaps in batch:
                    if net - standing in self.weight_loads:
                        yield Setup(action, self.weight_loads[net - standing], heaps)

    def _can_halve_enough(self, state: State, left: int) -> bool:
        """A weighing at most halves the common measure of the heaps and weights."""
        return (gcd(*self.targets) << left) % gcd(*state.heaps, *self.weights) == 0

    def _can_draw_enough(self, state: State, left: int) -> bool:
        """A weighing draws from a bag at most the mass of the weights and of all that was drawn before."""
        if self.puzzle.total is not None:
            return True
        drawn, weights = self.salt - state.heaps[-1], sum(self.weights)
        return ((drawn + weights) << left) - weights >= sum(self.targets)


class SplitSpace(Space):
    """The cuts that split rules allow."""

    def __init__(self, puzzle: SaltPuzzle, start: Position, control: Control) -> None:
        super().__init__(puzzle, puzzle.grain, sum(in_grains(start.heaps, puzzle.grain)), control)

    def state(self, position: Position) -> State:
        return State(in_grains(position.heaps, self.grain), in_grains(set(position.fresh), self.grain))

    def after(self, state: State, cut: Cut) -> State:
        made = (cut.piece, cut.heap - cut.piece)
        return State(tuple(sorted(others(state.heaps, cut.heap) + made)), tuple(sorted(set(made))))

    def pieces(self, state: State, heap: int) -> list[int]:
        return [
            (heap - net) // 2
            for batch in in_batches(self.weight_loads.keys(), self.control)
            for net in batch
            if 0 <= net < heap and (heap - net) % 2 == 0
        ]

    def measurable(self, state: State, heap: int, pieces: set[int]) -> list[int]:
        return [piece for piece in pieces if heap - 2 * piece in self.weight_loads]

    def setups(self, state: State, heap: int, pieces: list[int]) -> Iterator[Setup]:
        return (Setup(Action.SPLIT, self.weight_loads[heap - 2 * piece], ()) for piece in pieces)

    def has_path_of(self, state: State, weighings: int) -> bool:
        """Whether any path is that long. Heaps shrink by whole grains, so every path ends."""
        too_short: set[tuple[int, int]] = set()

        def lasts(heap: int, left: int) -> bool:
            self.control.tick()
            if left == 0:
                return True
            if (heap, left) in too_short:
                return False
            pieces = self.pieces(state, heap)
            if any(lasts(made, left - 1) for piece in pieces for made in (heap - piece, piece)):
                return True
            too_short.add((heap, left))
            check_room(len(too_short))
            return False

        return any(lasts(heap, weighings) for heap in state.open)


def space_for(puzzle: SaltPuzzle, start: Position, depth: int, control: Control) -> Space:
    if puzzle.rules is Rules.SPLIT:
        return SplitSpace(puzzle, start, control)
    return FreeSpace(puzzle, start, depth, control)
