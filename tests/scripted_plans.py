"""True plans of 4, 3 and 2 weighings for one puzzle, for tests that script a search."""

from dataclasses import dataclass

from balance_app.balls import Mark, Method, Plan, Puzzle, Weighing, knowledge_after
from balance_app.balls.plans.finding import Bound, Finding
from balance_app.balls.plans.strategy import Strategy

NINE = Puzzle(9, "heavy")


@dataclass(frozen=True, eq=False)
class _SoManyAPan(Strategy):
    most: int

    def weighing(self, knowledge, path):
        suspects = list(knowledge.marks()[Mark.HEAVY])
        size = min(self.most, len(suspects) // 2)
        return Weighing(suspects[:size], suspects[size : 2 * size]) if size else None


def plan_of(weighings, *, at_least=2, stopped=None):
    """With `weighings` of `None` there is only the bound."""
    strategy = weighings and _SoManyAPan(5 - weighings)
    finding = Finding(Bound.by_counting(3**at_least), strategy, weighings, stopped)
    return Plan(knowledge_after(NINE), (), Method.OPTIMAL, finding)
