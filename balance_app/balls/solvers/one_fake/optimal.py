"""The `optimal` method: the most informative weighing among those that keep the worst case shortest."""

from bisect import bisect_left

from balance_app.balls.model.classes import Classes
from balance_app.balls.model.counts import ClassLoad, Counts, PanCounts
from balance_app.balls.model.information import entropy
from balance_app.balls.model.weighing import Weighing
from balance_app.balls.solvers.one_fake.by_counts import CountStrategy
from balance_app.balls.solvers.one_fake.reach import capacities, fewest, reach, suspect_totals
from balance_app.search import Control


class Optimal(CountStrategy):
    def worst(self, start: Counts, control: Control) -> int:
        return fewest(self.puzzle, start)

    def choose(self, counts: Counts, control: Control) -> ClassLoad:
        weighings = fewest(self.puzzle, counts)
        most, _ = capacities(self.puzzle, counts, weighings)[0]
        # Whatever is on balanced pans is genuine from then on.
        least = counts.suspects - reach(self.puzzle, counts._replace(genuine=1), weighings - 1)
        totals = suspect_totals(self.puzzle, counts)
        safe = _by_gain(counts, totals[bisect_left(totals, least) : bisect_left(totals, most + 1)], around=2)
        control.tick(len(safe))
        return safe[0]


def best_weighings(knowledge: Classes, control: Control, count: int) -> tuple[list[Weighing], bool]:
    """The best weighing for each of `count` numbers of suspects, best first. None has a higher gain."""
    best = _by_gain(knowledge.counts, suspect_totals(knowledge.puzzle, knowledge.counts), around=count)
    return list(map(knowledge.weighing_for, best[:count])), True


def _by_gain(counts: Counts, totals: range, around: int) -> list[ClassLoad]:
    """The loads with about the best number of suspects on the pans, by gain.

    Gain rises until each outcome has a third of the cases and then falls, so only that peak is looked at.
    """
    peak = bisect_left(totals, counts.cases / 3 if counts.either else 2 * counts.cases / 3)
    near = filter(
        None, (_even_load(counts, total) for total in totals[max(0, peak - around) : peak + around])
    )
    return sorted(near, key=lambda load: (-entropy(counts.split(load)), sum(load.left), load.right.genuine))


def _even_load(counts: Counts, suspects: int) -> ClassLoad | None:
    """Put `suspects` on the pans in like pairs, one of each pair a side, so that both tilts are as likely."""
    pairs, odd = divmod(suspects, 2)
    if counts.either:
        return ClassLoad(PanCounts(either=pairs + odd), PanCounts(either=pairs, genuine=odd))
    heavy = min(pairs, counts.heavy // 2)
    light = pairs - heavy
    if 2 * light > counts.light:
        return None
    odd_heavy = min(odd, counts.heavy - 2 * heavy)
    left = PanCounts(0, heavy + odd_heavy, light + odd - odd_heavy)
    return ClassLoad(left, PanCounts(0, heavy, light, odd))
