"""The `exhaustive` method: try every distinct weighing and take the highest expected gain."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from balance_app.balls.model.counts import ClassLoad, Counts, PanCounts
from balance_app.balls.model.information import Split, entropy
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.solvers.one_fake.by_counts import CountStrategy
from balance_app.search import Control

_MOST_COMPARED = 3_000


class Choice(NamedTuple):
    """How the method came to one weighing."""

    tried: int
    stopped_early: bool
    """Whether it met a weighing that no other can better."""
    runner_up: ClassLoad | None
    """The best of those that split the cases differently."""
    runner_up_is_proved: bool
    """False if there were too many to compare them all."""


class Exhaustive(CountStrategy):
    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle)
        self._tried: dict[Counts, int] = {}

    def choice(self, counts: Counts) -> Choice:
        """For a position that is not solved. It takes at most a few hundredths of a second."""
        chosen = self.load(counts, Control())
        assert chosen
        split, compared = (
            sorted(counts.split(chosen)),
            list(islice(self._loads(counts, Control()), _MOST_COMPARED)),
        )
        others = (
            load for load in compared if sorted(counts.split(load)) not in (split, [0, 0, counts.cases])
        )
        runner_up = max(others, key=lambda load: entropy(counts.split(load)), default=None)
        perfect = split == sorted(self._perfect_split(counts))
        return Choice(self._tried[counts], perfect, runner_up, len(compared) < _MOST_COMPARED)

    def choose(self, counts: Counts, control: Control) -> ClassLoad:
        perfect = sorted(self._perfect_split(counts))
        best, best_gain, tried = None, 0.0, 0
        for load in self._loads(counts, control):
            control.tick(1)
            tried += 1
            split = counts.split(load)
            if (gain := entropy(split)) > best_gain:
                best, best_gain = load, gain
                if sorted(split) == perfect:
                    break
        assert best is not None
        self._tried[counts] = tried
        return best

    def _perfect_split(self, counts: Counts) -> Split:
        """As even as the cases allow, given that only balls on the pans can tilt them."""
        per_ball = 2 if counts.either else 1
        tilting = min(2 * ((counts.cases + 1) // 3), 2 * self.puzzle.pan_size * per_ball)
        return tilting // 2, counts.cases - tilting, tilting // 2

    def _loads(self, counts: Counts, control: Control) -> Iterator[ClassLoad]:
        """Every weighing but mirror images and those with genuine balls on both pans, likely sizes first."""
        largest = min(self.puzzle.pan_size, counts.suspects)
        for size in _outward(min((counts.suspects + 1) // 3, largest), largest):
            for genuine in range(max(0, 2 * size - counts.suspects), min(size, counts.genuine) + 1):
                for left in _pan_counts(counts.either, counts.heavy, counts.light, size):
                    control.tick()
                    rest = counts.either - left.either, counts.heavy - left.heavy, counts.light - left.light
                    for right in _pan_counts(*rest, size - genuine, genuine):
                        yield ClassLoad(left, right)


def _outward(middle: int, largest: int) -> Iterator[int]:
    """The sizes from 1 to `largest`, nearest to `middle` first."""
    for distance in range(largest + 1):
        yield from (size for size in sorted({middle - distance, middle + distance}) if 1 <= size <= largest)


def _pan_counts(either: int, heavy: int, light: int, suspects: int, genuine: int = 0) -> Iterator[PanCounts]:
    """Every way to fill one pan with so many suspects and genuine balls."""
    if either:
        if suspects <= either:
            yield PanCounts(either=suspects, genuine=genuine)
        return
    for heavies in range(min(suspects, heavy), max(0, suspects - light) - 1, -1):
        yield PanCounts(0, heavies, suspects - heavies, genuine)
