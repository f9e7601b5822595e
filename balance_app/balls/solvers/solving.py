"""Solving a puzzle or a position, by whichever engine serves it."""

from collections.abc import Iterable
from contextlib import suppress
from math import inf
from typing import Any

from balance_app.balls.model.knowledge import Knowledge
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.weighing import Result, Weighing
from balance_app.balls.plans.finding import Bound, Finding
from balance_app.balls.plans.plan import Method, Plan
from balance_app.balls.referee import knowledge_after
from balance_app.balls.solvers.engines import Family, engine_for, family_for
from balance_app.balls.solvers.one_fake.by_counts import CountStrategy
from balance_app.balls.solvers.one_fake.direct import Direct
from balance_app.balls.solvers.one_fake.exhaustive import Exhaustive
from balance_app.balls.solvers.one_fake.optimal import Optimal
from balance_app.errors import InputError, UnsupportedError, member, refuse_negative_weighings
from balance_app.search import Control

STRATEGIES: dict[Method, type[CountStrategy]] = {
    Method.OPTIMAL: Optimal,
    Method.EXHAUSTIVE: Exhaustive,
    Method.DIRECT: Direct,
}


def solve(
    puzzle: Puzzle,
    method: Method | str = Method.OPTIMAL,
    *,
    given: Iterable[Result] = (),
    most_weighings: int | None = None,
    control: Control | None = None,
) -> Plan:
    """Plan the weighings that are still needed after the `given` ones."""
    method, given, control = member(Method, method, "method"), tuple(given), control or Control()
    refuse_negative_weighings(most_weighings)
    if method is Method.FIXED and given:
        raise UnsupportedError(
            "A fixed plan is chosen before any weighing, so it cannot go on from given ones.", field="method"
        )
    start = knowledge_after(puzzle, given)
    examined_before = control.examined

    def plan_of(finding: Finding) -> Plan:
        return Plan(start, given, method, finding, most_weighings, control.examined - examined_before)

    with control.converting(plan_of):
        return plan_of(search(start, method, control, most_weighings))


def search(
    knowledge: Knowledge, method: Method, control: Control, most_weighings: int | None = None
) -> Finding:
    """The best plan and bound that the method finds from a position."""
    return engine_for(knowledge.puzzle, method).search(knowledge, control, most_weighings)


def _solving_family(knowledge: Knowledge) -> Family[Any]:
    """Its knowledge may have learnt a rule that its searches have not."""
    engine_for(knowledge.puzzle, Method.OPTIMAL)
    return family_for(knowledge.puzzle)


def search_briefly(knowledge: Knowledge, control: Control) -> Finding:
    """The optimal method, with less work where that is possible, for a player who is waiting."""
    brief_search = _solving_family(knowledge).brief_search
    return brief_search(knowledge, control) if brief_search else search(knowledge, Method.OPTIMAL, control)


def plan_for_hints(puzzle: Puzzle, given: tuple[Result, ...], control: Control) -> Plan:
    """Like `solve`, but by `search_briefly`."""
    start = knowledge_after(puzzle, given)
    return Plan(start, given, Method.OPTIMAL, search_briefly(start, control))


def best_weighings(knowledge: Knowledge, control: Control, count: int) -> tuple[list[Weighing], bool]:
    """Up to `count` weighings of high expected gain, best first, and whether the first is proved the best."""
    return _solving_family(knowledge).best_weighings(knowledge, control, count)


def methods_for(puzzle: Puzzle) -> list[Method]:
    """The methods that accept this puzzle. `engine_for` says why any other does not."""
    methods = []
    for method in Method:
        with suppress(InputError):
            engine_for(puzzle, method)
            methods.append(method)
    return methods


def quick_to_search(knowledge: Knowledge) -> bool:
    """Whether `search` by the optimal method is quick enough for a player to wait for."""
    return knowledge.case_count <= family_for(knowledge.puzzle).quick_cases


def estimate(knowledge: Knowledge, control: Control) -> Finding:
    """The bound, and perhaps a plan, that can be found for a position while a player waits."""
    if quickly := _solving_family(knowledge).estimate:
        return quickly(knowledge, control)
    if not quick_to_search(knowledge):
        return Finding(Bound.by_counting(knowledge.answer_count))
    return search_briefly(knowledge, control)


def least_by_counting(knowledge: Knowledge) -> Bound:
    """A bound that takes no search. One reading of a digital scale can tell any number of answers apart."""
    return Bound.by_counting(
        min(knowledge.answer_count, 2) if knowledge.puzzle.digital else knowledge.answer_count
    )


def need_is_instant(puzzle: Puzzle) -> bool:
    """Whether the optimal method gives the exact need of every position at once, by formula."""
    return family_for(puzzle).quick_cases == inf
