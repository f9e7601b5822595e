"""What is known when there are several alike fakes.

`GeneralKnowledge` could hold the same, but it is ten or more times slower after many small weighings.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations, compress, product

from balance_app.balls.model.ballset import BallSet
from balance_app.balls.model.case import Case
from balance_app.balls.model.information import Split
from balance_app.balls.model.kinds import KindKnowledge, Kinds, joined
from balance_app.balls.model.knowledge import Mark
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.supported_rules import ALIKE_FAKES
from balance_app.balls.model.weighing import Weighing
from balance_app.balls.solvers.several.shape import DIRECTIONS, SIGNS, Shape, tally
from balance_app.outcomes import Outcome, Shown


@dataclass(frozen=True)
class CaseSet(KindKnowledge):
    """The possible cases, held as a shape and the balls of each of its kinds. No case is ever listed."""

    supported = ALIKE_FAKES
    puzzle: Puzzle
    shape: Shape
    kinds: Kinds

    @classmethod
    def start(cls, puzzle: Puzzle) -> "CaseSet":
        cls.supported.check(puzzle)
        return cls(puzzle, Shape.start(puzzle), (tuple(puzzle.suspects),))

    @property
    def case_count(self) -> int:
        return self.shape.cases

    @property
    def answer_count(self) -> int:
        return self.shape.answers

    def cases(self) -> Iterator[Case]:
        for sign, kinds in self.shape.terms:
            for choice in product(*(combinations(self.kinds[kind], count) for kind, count in tally(kinds))):
                yield Case(tuple(sorted(chain(*choice))), DIRECTIONS[sign])

    def allows(self, case: Case) -> bool:
        if case.direction not in SIGNS or len(set(case.fakes)) < len(case.fakes):
            return False
        kinds = tuple(sorted(self._kind_of.get(ball, -1) for ball in case.fakes))
        return (SIGNS[case.direction], kinds) in self.shape.terms

    def after(self, weighing: Weighing, outcome: Shown) -> "CaseSet":
        parts, load = self._divided_by(weighing)
        branch = self.shape.branch(load, Outcome(outcome))
        return CaseSet(self.puzzle, branch.shape, joined(parts, branch.parts))

    def split(self, weighing: Weighing) -> Split:
        return self.shape.split(self._divided_by(weighing)[1])

    def marks(self) -> dict[Mark, BallSet]:
        heavy, light = (
            BallSet(chain(*compress(self.kinds, cases_per_ball))) for cases_per_ball in self._cases_per_ball
        )
        return self._marks_for(heavy, light)

    def chance(self, ball: int) -> float:
        if (kind := self._kind_of.get(ball)) is None:
            return 0.0
        heavy, light = self._cases_per_ball
        return (heavy[kind] + light[kind]) / self.case_count

    def balls_by_place(self) -> list[int]:
        """The ball at each place of the shape: the suspects kind by kind, and then the spare balls."""
        return list(chain(*self.kinds, self.marks()[Mark.GENUINE].part(0, self.shape.spare)))

    @cached_property
    def _cases_per_ball(self) -> tuple[list[int], list[int]]:
        return self.shape.cases_per_ball(1), self.shape.cases_per_ball(-1)
