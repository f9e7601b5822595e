"""What the one-fake methods share: each chooses a weighing from the counts of the four classes alone."""

from abc import abstractmethod
from collections import Counter
from itertools import count, filterfalse, islice
from typing import NamedTuple

from balance_app.balls.model.case import NO_FAKE, Case, Direction, Goal
from balance_app.balls.model.classes import Classes
from balance_app.balls.model.counts import ClassLoad, Counts
from balance_app.balls.model.knowledge import Knowledge
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.tree import Fork, Path, Tree
from balance_app.balls.model.weighing import Weighing
from balance_app.balls.plans.finding import Finding
from balance_app.balls.plans.strategy import Strategy
from balance_app.balls.solvers.one_fake.reach import lower_bound
from balance_app.search import Control, StoppedError

Numbers = tuple[int, ...]


class Depths(NamedTuple):
    worst: int
    mean: float


class CountStrategy(Strategy):
    """A whole plan, made by calling `choose` in each position as it is reached."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self._chosen: dict[Counts, ClassLoad | None] = {}

    @classmethod
    def search(cls, start: Classes, control: Control, most_weighings: int | None) -> Finding:
        bound, strategy = lower_bound(start), cls(start.puzzle)
        if bound.weighings is None:
            return Finding(bound)
        try:
            return Finding(bound, strategy, strategy.worst(start.counts, control))
        except StoppedError as stop:
            return Finding(bound, stopped=stop.cause)

    def worst(self, start: Counts, control: Control) -> int:
        return self.depths(start, control).worst

    @abstractmethod
    def choose(self, counts: Counts, control: Control) -> ClassLoad:
        """What to weigh in a position that is solvable and not yet solved."""

    def load(self, counts: Counts, control: Control) -> ClassLoad | None:
        """The remembered choice for a position, or `None` if it is solved."""
        if counts not in self._chosen:
            unsolved = counts.answers(self.puzzle.goal is Goal.NAME) > 1
            self._chosen[counts] = self.choose(counts, control) if unsolved else None
        return self._chosen[counts]

    def depths(self, start: Counts, control: Control) -> Depths:
        """The worst and mean weighings. Equal positions merge, so each level of the plan holds only a few."""
        level, worst, total = Counter([start]), -1, 0
        while level:
            worst += 1
            following: Counter[Counts] = Counter()
            for counts, copies in level.items():
                control.tick()
                if load := self.load(counts, control):
                    total += copies * counts.cases
                    for outcome in counts.after(load):
                        following[outcome] += copies
            level = following
        return Depths(worst, total / start.cases)

    def weighing(self, knowledge: Knowledge, path: Path) -> Weighing | None:
        assert isinstance(knowledge, Classes)
        load = self.load(knowledge.counts, Control())
        return knowledge.weighing_for(load) if load else None

    def unfold(self, start: Knowledge, control: Control) -> Tree:
        """The tree that `weighing` gives, built by slicing tuples, which is many times quicker."""
        assert isinstance(start, Classes)
        total = self.puzzle.balls + self.puzzle.genuine
        # Most pans and all answers hold one ball, so those tuples are shared.
        alone: list[Numbers] = [()] * (total + 1)

        def shared(balls: Numbers) -> Numbers:
            if len(balls) > 1:
                return tuple(sorted(balls))
            alone[balls[0]] = alone[balls[0]] or balls
            return alone[balls[0]]

        def grow(either: Numbers, heavy: Numbers, light: Numbers, maybe_none: bool = False) -> Tree | None:
            suspects = either + heavy + light
            counts = Counts(len(either), len(heavy), len(light), total - len(suspects), maybe_none)
            load = self.load(counts, control)
            if load is None:
                if not suspects:
                    return NO_FAKE if maybe_none else None
                return Case(
                    shared(suspects), Direction.HEAVY if heavy else Direction.LIGHT if light else None
                )
            control.tick()
            left, right = load
            either_left, either_right, either_off = _deal(either, left.either, right.either)
            heavy_left, heavy_right, heavy_off = _deal(heavy, left.heavy, right.heavy)
            light_left, light_right, light_off = _deal(light, left.light, right.light)
            genuine = _lowest_except(suspects, left.genuine + right.genuine)
            return Fork(
                shared(either_left + heavy_left + light_left + genuine[: left.genuine]),
                shared(either_right + heavy_right + light_right + genuine[left.genuine :]),
                grow((), either_left + heavy_left, either_right + light_right),
                grow(either_off, heavy_off, light_off, maybe_none),
                grow((), either_right + heavy_right, either_left + light_left),
            )

        tree = grow(tuple(start.either), tuple(start.heavy), tuple(start.light), start.maybe_none)
        assert tree is not None
        return tree


def _deal(balls: Numbers, left: int, right: int) -> tuple[Numbers, Numbers, Numbers]:
    """The balls for the left pan, those for the right, and the rest."""
    return balls[:left], balls[left : left + right], balls[left + right :]


def _lowest_except(suspects: Numbers, wanted: int) -> Numbers:
    """The lowest genuine balls."""
    return tuple(islice(filterfalse(set(suspects).__contains__, count(1)), wanted)) if wanted else ()
