"""The slow but sure way: weigh one ball against one other, until the answer is known.

It keeps the balls in so few kinds that even a billion cases make only some hundred positions.
"""

from collections.abc import Iterator

import numpy as np

from balance_app.balls.model.kinds import KindLoad
from balance_app.balls.solvers.general.outcomes import shown_by, subterms
from balance_app.balls.solvers.general.shape import Shape
from balance_app.balls.solvers.general.shape_space import ShapeSpace
from balance_app.balls.solvers.search.loads import as_load
from balance_app.balls.solvers.search.space import Candidate, Candidates, SearchWidth


class OneByOneSpace(ShapeSpace):
    """For an honest balance."""

    def least(self, shape: Shape) -> float:
        return int(shape.answer_count > 1)

    def candidates(self, shape: Shape, weighings: int, width: SearchWidth) -> Iterator[Candidates[KindLoad]]:
        loads = self._telling_loads(shape)
        if first := next(loads, None):
            yield Candidates([first])
            yield Candidates(loads)
        elif self.puzzle.has_amounts or self.puzzle.uses:
            yield from super().candidates(shape, weighings, width)
        else:
            # All cases put the balls in the same order of weight, and so show the same for any load.
            yield Candidates((), complete=True, stuck=True)

    def _telling_loads(self, shape: Shape) -> Iterator[Candidate[KindLoad]]:
        """A ball of the smallest kind that is in doubt, against the ball that is least in doubt."""
        kinds, counts = range(len(shape.sizes)), shape.terms.counts
        certain = (counts.min(axis=0) == np.array(shape.sizes)[:, None]).any(axis=1).tolist()
        usable = sorted((kind for kind in kinds if shape.uses[kind]), key=shape.sizes.__getitem__)
        for kind in (kind for kind in usable if not certain[kind]):
            others = sorted(usable, key=lambda other: (not certain[other], other == kind))
            against: list[int | None] = [None] if any(shape.spares) or self.puzzle.digital else []
            against += (
                []
                if self.puzzle.digital
                else [each for each in others if each != kind or shape.sizes[kind] > 1]
            )
            for other in against:
                self._work.spend(200 + counts.size // 20)
                load = np.zeros((1, 2, len(kinds)), np.int16)
                load[0, 0, kind] = 1
                if other is not None:
                    load[0, 1, other] = 1
                if np.ptp(shown_by(shape, subterms(shape, load).tilt)):
                    yield as_load(load[0]), None
