"""What is known when there is one fake: each ball is in one of four classes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from balance_app.balls.model.ballset import NO_BALLS, BallSet
from balance_app.balls.model.case import NO_FAKE, Case, Direction, Goal
from balance_app.balls.model.counts import ClassLoad, Counts, PanCounts
from balance_app.balls.model.information import Split
from balance_app.balls.model.knowledge import Knowledge, Mark
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.supported_rules import ONE_FAKE
from balance_app.balls.model.weighing import Weighing
from balance_app.outcomes import Outcome, Shown


@dataclass(frozen=True)
class Classes(Knowledge):
    """The suspects that may be fake either way, only heavy or only light. All other balls are genuine."""

    supported = ONE_FAKE
    puzzle: Puzzle
    either: BallSet = NO_BALLS
    heavy: BallSet = NO_BALLS
    light: BallSet = NO_BALLS
    maybe_none: bool = False

    @classmethod
    def start(cls, puzzle: Puzzle) -> "Classes":
        cls.supported.check(puzzle)
        either, heavy, light = (puzzle.suspects if puzzle.fake is way else NO_BALLS for way in Direction)
        return cls(puzzle, either, heavy, light, puzzle.maybe_none)

    @cached_property
    def genuine(self) -> BallSet:
        return self.puzzle.all_balls - self.either - self.heavy - self.light

    @cached_property
    def counts(self) -> Counts:
        suspects = len(self.either), len(self.heavy), len(self.light)
        return Counts(*suspects, self.puzzle.balls + self.puzzle.genuine - sum(suspects), self.maybe_none)

    @property
    def case_count(self) -> int:
        return self.counts.cases

    @property
    def answer_count(self) -> int:
        return self.counts.answers(self.puzzle.goal is Goal.NAME)

    def cases(self) -> Iterator[Case]:
        for ball in self.either | self.heavy | self.light:
            if ball not in self.light:
                yield Case((ball,), Direction.HEAVY)
            if ball not in self.heavy:
                yield Case((ball,), Direction.LIGHT)
        if self.maybe_none:
            yield NO_FAKE

    def allows(self, case: Case) -> bool:
        if len(case.fakes) != 1:
            return self.maybe_none and not case.fakes
        (ball,) = case.fakes
        one_sided = self.heavy if case.direction == Direction.HEAVY else self.light
        return ball in self.either or ball in one_sided

    def after(self, weighing: Weighing, outcome: Shown) -> "Classes":
        if outcome is Outcome.BALANCED:
            cleared = weighing.left | weighing.right
            either, heavy, light = self.either - cleared, self.heavy - cleared, self.light - cleared
            return Classes(self.puzzle, either, heavy, light, self.maybe_none)
        down, up = weighing.left, weighing.right
        if outcome is Outcome.RIGHT_HEAVY:
            down, up = up, down
        return Classes(
            self.puzzle, heavy=(self.either | self.heavy) & down, light=(self.either | self.light) & up
        )

    def split(self, weighing: Weighing) -> Split:
        left, right = (
            PanCounts(len(pan & self.either), len(pan & self.heavy), len(pan & self.light))
            for pan in (weighing.left, weighing.right)
        )
        return self.counts.split(ClassLoad(left, right))

    def marks(self) -> dict[Mark, BallSet]:
        return dict(zip(Mark, (self.either, self.heavy, self.light, self.genuine), strict=True))

    def chance(self, ball: int) -> float:
        return (2 * (ball in self.either) + (ball in self.heavy) + (ball in self.light)) / self.case_count

    def weighing_for(self, load: ClassLoad) -> Weighing:
        """Fill the left pan and then the right with the lowest numbers of each class."""
        left = right = NO_BALLS
        for balls, on_left, on_right in zip(self.marks().values(), *load, strict=True):
            left |= balls.part(0, on_left)
            right |= balls.part(on_left, on_right)
        return Weighing(left, right)
