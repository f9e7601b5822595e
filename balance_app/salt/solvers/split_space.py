"""The cuts that split rules allow."""

from collections.abc import Iterator

from balance_app.salt.model.masses import in_grains
from balance_app.salt.model.moves import Action, Position
from balance_app.salt.model.puzzle import SaltPuzzle
from balance_app.salt.solvers.loads import check_room, in_batches
from balance_app.salt.solvers.space import Cut, Setup, Space, State, others
from balance_app.search import Control


class SplitSpace(Space):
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

    def can_last(self, state: State, weighings: int) -> bool:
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
