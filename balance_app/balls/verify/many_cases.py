"""For the verifier: very many cases of one fake as bare ball numbers, which take a fifth of the memory."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter

from balance_app.balls.model.case import NO_FAKE, Case, Direction
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.weighing import Result
from balance_app.search import Control


@dataclass(frozen=True)
class ManyCases:
    heavy: Sequence[int]
    light: Sequence[int]
    none: bool

    @classmethod
    def after(cls, puzzle: Puzzle, given: Iterable[Result], control: Control) -> "ManyCases":
        balls = tuple(range(1, puzzle.balls + 1))
        heavy, light = (
            balls if way in puzzle.directions else () for way in (Direction.HEAVY, Direction.LIGHT)
        )
        many = cls(heavy, light, puzzle.maybe_none)
        for weighing, outcome in given:
            sides = dict.fromkeys(weighing.left, 1) | dict.fromkeys(weighing.right, -1)
            many = many.weighed(sides, control)[outcome]
        return many

    def __len__(self) -> int:
        return len(self.heavy) + len(self.light) + self.none

    def weighed(self, sides: Mapping[int, int], control: Control) -> tuple["ManyCases", ...]:
        """Left heavy, balanced, right heavy. `sides` has 1 for a ball on the left and -1 for the right."""

        def on(side: int, balls: Sequence[int]) -> list[int]:
            control.tick()
            return [ball for ball in balls if sides.get(ball, 0) == side]

        return tuple(
            ManyCases(on(down, self.heavy), on(-down, self.light), self.none and not down)
            for down in (1, 0, -1)
        )

    def cases(self) -> list[Case]:
        """By ball, and heavy before light."""
        cases = [Case((ball,), Direction.HEAVY) for ball in self.heavy]
        cases += [Case((ball,), Direction.LIGHT) for ball in self.light]
        return sorted(cases, key=attrgetter("fakes")) + [NO_FAKE] * self.none
