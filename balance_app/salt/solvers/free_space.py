"""The cuts that free rules allow.

Pouring together is left out. Whatever a weighing does to several heaps poured together, it can do by
cutting one of them while the others stand on the pans, and the finer heaps that result are never worse.
"""

from collections.abc import Collection, Iterator
from functools import cached_property
from math import gcd
from typing import TYPE_CHECKING

from balance_app.salt.model.masses import common_measure, in_grains
from balance_app.salt.model.moves import Action, Position
from balance_app.salt.model.puzzle import SaltPuzzle
from balance_app.salt.solvers.drift import Drift
from balance_app.salt.solvers.loads import SignedMasses, in_batches, nets, smallest_loads
from balance_app.salt.solvers.space import Cut, Setup, Space, State, others
from balance_app.search import Control

if TYPE_CHECKING:
    from balance_app.salt.solvers.sieve import Sieve

# Below this a search ends before NumPy has loaded; above it the sieve's table is too full to drop anything.
_SIEVED_HEAPS = range(3, 8)
_MOST_SIEVED_SUMS = 100_000


class FreeSpace(Space):
    """Good for `depth` weighings from `start`: the grain is fine enough to be halved that often."""

    def __init__(self, puzzle: SaltPuzzle, start: Position, depth: int, control: Control) -> None:
        masses = start.heaps + puzzle.weights + puzzle.targets
        grain = common_measure(masses) / 2**depth
        # A weighing at most doubles what is known, so a heap of this mass behaves as a bag does:
        # it never runs out, and nothing can balance it.
        plenty = 8 * 2**depth * sum(in_grains(masses, grain))
        super().__init__(puzzle, grain, plenty if puzzle.total is None else puzzle.total // grain, control)
        self._weight_nets = set(self.weight_loads)
        self._drift = Drift(self.parts, self.weights, depth)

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
            and self._drift.is_enough(state.heaps, left)
            and super().may_finish(state, left)
        )

    def leeway(self, state: State, left: int) -> float:
        return self._drift.leeway(state.heaps, left)

    def sifted(self, state: State, heap: int, pieces: Collection[int]) -> Collection[int]:
        sums = 5 ** (len(state.heaps) - 1) * len(self._weight_nets)
        if len(state.heaps) not in _SIEVED_HEAPS or sums > _MOST_SIEVED_SUMS:
            return pieces
        standing = others(state.heaps, heap)
        for part in set(self.parts[:-1]):
            pieces = self._sieve.survivors(standing, heap, pieces, part)
        return pieces

    @cached_property
    def _sieve(self) -> "Sieve":
        from balance_app.salt.solvers.sieve import Sieve

        return Sieve(self._weight_nets, self.control)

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
