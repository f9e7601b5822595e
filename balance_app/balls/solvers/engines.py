"""The one place that picks the code to serve a puzzle: how to hold what is known, and how to solve it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from math import inf
from typing import Any, Generic, TypeVar

from balance_app.balls.model.classes import Classes
from balance_app.balls.model.knowledge import Knowledge
from balance_app.balls.model.puzzle import MAX_DIGITS_OF_CASES, Puzzle
from balance_app.balls.model.supported_rules import ALIKE_FAKES, GENERAL, ONE_FAKE, SupportedRules
from balance_app.balls.model.weighing import Weighing
from balance_app.balls.plans.finding import Finding
from balance_app.balls.plans.plan import Method
from balance_app.balls.solvers.one_fake import direct, fixed, optimal
from balance_app.balls.solvers.one_fake.exhaustive import Exhaustive
from balance_app.balls.solvers.several.caseset import CaseSet
from balance_app.errors import LimitError, UnsupportedError
from balance_app.search import Control

# The limits for a fixed plan that is searched for, as it is for all but one fake on an honest balance.
MAX_SEARCHED_BALLS = 30
MAX_SEARCHED_CASES = 1_024
MAX_SEARCHED_CASES_WITH_LIES = 60

K = TypeVar("K", bound=Knowledge)


@dataclass(frozen=True)
class Engine(Generic[K]):
    """One way to find a plan. `search` is also told the most weighings allowed, if there is a limit."""

    supported: SupportedRules
    search: Callable[[K, Control, int | None], Finding]
    check_size: Callable[[Puzzle], None] | None = None


@dataclass(frozen=True)
class Family(Generic[K]):
    """A class of `Knowledge`, and the solvers that work on it."""

    knowledge: type[K]
    engines: Mapping[Method, Engine[K]]
    best_weighings: Callable[[K, Control, int], tuple[list[Weighing], bool]]
    """As `solving.best_weighings`."""
    quick_cases: float
    """The most cases that are searched while a player waits. Infinite where a formula gives the answer."""
    estimate: Callable[[K, Control], Finding] | None = None
    """A search with a small, fixed budget, for a family in which few cases can still take long."""
    brief_search: Callable[[K, Control], Finding] | None = None
    """The optimal method with a smaller budget. Unlike `estimate`, it always ends with a plan."""


# NumPy is slow to load, so these wait until they are needed.
def _search_several(knowledge: CaseSet, control: Control, most_weighings: int | None) -> Finding:
    from balance_app.balls.solvers.several.solver import solve

    return solve(knowledge, control, most_weighings)


def _search_several_briefly(knowledge: CaseSet, control: Control) -> Finding:
    from balance_app.balls.solvers.several.solver import solve_briefly

    return solve_briefly(knowledge, control)


def _best_of_several(knowledge: CaseSet, control: Control, count: int) -> tuple[list[Weighing], bool]:
    from balance_app.balls.solvers.several.solver import best_weighings

    return best_weighings(knowledge, control, count)


def _search_fixed(knowledge: Knowledge, control: Control, most_weighings: int | None) -> Finding:
    from balance_app.balls.solvers.general.fixed import search

    return search(knowledge, control, most_weighings)


def check_searched_size(puzzle: Puzzle) -> None:
    most = MAX_SEARCHED_CASES_WITH_LIES if puzzle.lies else MAX_SEARCHED_CASES
    if puzzle.balls > MAX_SEARCHED_BALLS or puzzle.cases > most:
        raise LimitError(
            "Under these rules the limit for a fixed plan is {balls} balls and {cases:,} cases. "
            "Use fewer, or a plan that is not fixed.",
            balls=MAX_SEARCHED_BALLS,
            cases=most,
        )


_ANY_FIXED: Engine[Any] = Engine(GENERAL, _search_fixed, check_searched_size)
_SEVERAL_ENGINES = {Method.OPTIMAL: Engine(ALIKE_FAKES, _search_several), Method.FIXED: _ANY_FIXED}
_ONE_FAKE_ENGINES = {
    Method.OPTIMAL: Engine(ONE_FAKE, optimal.Optimal.search),
    Method.EXHAUSTIVE: Engine(ONE_FAKE, Exhaustive.search),
    Method.DIRECT: Engine(ONE_FAKE, direct.Direct.search, direct.check_size),
    Method.FIXED: Engine(ONE_FAKE, fixed.search, fixed.check_size),
}
FAMILIES: tuple[Family[Any], ...] = (
    Family(Classes, _ONE_FAKE_ENGINES, optimal.best_weighings, inf),
    Family(CaseSet, _SEVERAL_ENGINES, _best_of_several, 20_000, brief_search=_search_several_briefly),
)


@cache
def general_family() -> Family[Any]:
    """The family for any puzzle. It is made on first use, because even its knowledge loads NumPy."""
    from balance_app.balls.solvers.general import solver
    from balance_app.balls.solvers.general.knowledge import GeneralKnowledge

    engines = {Method.OPTIMAL: Engine(GENERAL, solver.solve), Method.FIXED: _ANY_FIXED}
    return Family(
        GeneralKnowledge, engines, solver.best_weighings, 10.0**MAX_DIGITS_OF_CASES, solver.estimate
    )


def family_for(puzzle: Puzzle) -> Family[Any]:
    """The first family that supports every rule of the puzzle. Raises `UnsupportedError` if none does."""
    family = next((each for each in FAMILIES if not each.knowledge.supported.unknown(puzzle)), None)
    family = family or general_family()
    family.knowledge.supported.check(puzzle)
    return family


def engine_for(puzzle: Puzzle, method: Method) -> Engine[Any]:
    """Raises an `InputError` that says why, if the method does not serve this puzzle."""
    if not (engine := family_for(puzzle).engines.get(method)):
        raise UnsupportedError(
            "The {method} method serves only one fake on an ordinary balance. Use the optimal method.",
            field="method",
            method=method,
        )
    engine.supported.check(puzzle)
    if engine.check_size:
        engine.check_size(puzzle)
    return engine
