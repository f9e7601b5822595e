"""The `direct` method: a third of every class on each pan, with no search."""

from balance_app.balls.model.counts import ClassLoad, Counts, PanCounts
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.solvers.one_fake.by_counts import CountStrategy
from balance_app.errors import UnsupportedError
from balance_app.search import Control


def check_size(puzzle: Puzzle) -> None:
    if puzzle.pan is not None and puzzle.pan < (puzzle.balls + 2) // 3:
        raise UnsupportedError(
            "The direct method puts a third of the balls on each pan, and the pan limit forbids that. "
            "Use the optimal method.",
            field="method",
        )


class Direct(CountStrategy):
    def choose(self, counts: Counts, control: Control) -> ClassLoad:
        if counts.either:
            return _unknown_direction(counts)
        return _one_sided(counts)


def _unknown_direction(counts: Counts) -> ClassLoad:
    if not counts.genuine:
        third = PanCounts(either=(counts.either + 1) // 3)
        return ClassLoad(third, third)
    third_size, remainder = divmod(counts.either, 3)
    extra = min(remainder, 1)
    return ClassLoad(PanCounts(either=third_size + extra), PanCounts(either=third_size, genuine=extra))


def _one_sided(counts: Counts) -> ClassLoad:
    heavy, spare_heavy = divmod(counts.heavy, 3)
    light, spare_light = divmod(counts.light, 3)
    if spare_heavy == 2:
        heavy += 1
    elif spare_light == 2:
        light += 1
    elif spare_heavy + spare_light + counts.maybe_none == 2:
        # Two cases are left over and they make no like pair: weigh one against a genuine ball. If there
        # is none, the other case is "no fake", and a ball that would have stayed off completes the pair.
        extra = PanCounts(0, heavy + spare_heavy, light + 1 - spare_heavy)
        return ClassLoad(extra, PanCounts(0, heavy, light, 1) if counts.genuine else extra)
    return ClassLoad(PanCounts(0, heavy, light), PanCounts(0, heavy, light))
