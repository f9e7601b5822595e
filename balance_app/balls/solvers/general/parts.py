"""A lower bound from a small part of the puzzle. Being told that the other balls are genuine can only help.

The part grows a ball at a time. A first weighing that fails on it fails on any larger part too, so only those
that have not yet failed are tried with the next ball. When none is left, the weighings are too few.
"""

from itertools import chain, zip_longest

from balance_app.balls.model.ballset import BallSet
from balance_app.balls.model.case import Goal
from balance_app.balls.plans.finding import Bound
from balance_app.balls.plans.proof import TooHardInPart
from balance_app.balls.solvers.general.knowledge import GeneralKnowledge
from balance_app.balls.solvers.general.table_space import Position, TableSpace
from balance_app.balls.solvers.search.prover import DeadEndError, Prover
from balance_app.balls.solvers.search.space import SearchWidth
from balance_app.balls.solvers.search.work_meter import WorkMeter

_MOST_BALLS = 12
_MOST_NUMBERS = 3**_MOST_BALLS * 80
_MOST_OPEN_LOADS = 6_000

_Sides = tuple[int, ...]


class PartSearch:
    """Tries to prove that `weighings` are too few."""

    def __init__(self, known: GeneralKnowledge, weighings: int, work: WorkMeter) -> None:
        # The balance can keep its lies for the end. Each then costs two weighings, or one in pointing.
        self._for_lies = int(known.shape.terms.lies_left.min()) * (1 if known.puzzle.goal.points else 2)
        self._known, self._weighings, self._work = known.honest(), weighings, work
        kinds = sorted(self._known.kinds, key=lambda kind: (known.puzzle.ball not in kind, kind))
        self._balls = [ball for ball in chain(*zip_longest(*kinds)) if ball][:_MOST_BALLS]
        self._size = 0
        self._open: list[_Sides] = [()]
        """The first weighings that may work, as the side of each ball of the part."""
        self._untried: list[_Sides] = []
        self._search: tuple[TableSpace, Prover[Position, int]] | None = None

    def bound(self) -> Bound | None:
        """Goes on until the work runs out or the part is too large. It can be called again to go further."""
        weighings = self._weighings - self._for_lies
        while weighings > 0 and self._known.puzzle.goal is not Goal.GENUINE:
            while self._untried and self._search:
                if self._may_work(self._untried[-1], weighings, *self._search):
                    self._open.append(self._untried[-1])
                self._untried.pop()
            if not self._open:
                proof = TooHardInPart(self._weighings, BallSet(self._balls[: self._size]))
                return Bound(self._weighings + 1, proof)
            if self._size == len(self._balls) or len(self._open) > _MOST_OPEN_LOADS or not self._grow():
                break
        return None

    def _grow(self) -> bool:
        part = self._known.among(self._balls[: self._size + 1])
        if part and part.case_count * 3**part.shape.suspects > _MOST_NUMBERS:
            return False
        space = TableSpace(part, self._work) if part and not part.solved else None
        loads = [(*sides, side) for sides in self._open for side in self._sides_for_next(sides)]
        self._size += 1
        self._search = (space, Prover(space)) if space else None
        self._open, self._untried = ([], loads) if space else (loads, [])
        return True

    def _sides_for_next(self, sides: _Sides) -> range:
        """Of loads that differ only by alike balls, or as mirror images, one is enough."""
        lowest = -1 if sides and not self._known.puzzle.digital else 0
        kind = next(kind for kind in self._known.kinds if self._balls[self._size] in kind)
        alike = [side for ball, side in zip(self._balls, sides, strict=False) if ball in kind]
        return range(lowest, min(alike, default=1) + 1)

    def _may_work(
        self, sides: _Sides, weighings: int, space: TableSpace, prover: Prover[Position, int]
    ) -> bool:
        by_ball = dict(zip(self._balls, sides, strict=False))
        try:
            if not any(map(by_ball.get, space.balls)):
                return prover.attempt(weighings - 1, SearchWidth()) is not False
            load = space.load_with(by_ball)
            return load is not None and prover.may_start_with(load, weighings)
        except DeadEndError:
            return False
