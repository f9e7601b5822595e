from math import inf
from random import Random

import pytest

from balance_app.balls import Possibility, Puzzle, knowledge_after, parse_result, solve, verify_fixed
from balance_app.balls.plans.proof import Hopeless, Inseparable
from balance_app.balls.solvers.general import solver
from balance_app.balls.solvers.general.fixed import FixedSpace
from balance_app.balls.solvers.general.knowledge import GeneralKnowledge
from balance_app.balls.solvers.general.shape import PuzzleTables
from balance_app.balls.solvers.general.shape_space import ShapeLoads, ShapeSpace
from balance_app.balls.solvers.search.loads import as_load
from balance_app.balls.solvers.search.prover import Prover
from balance_app.balls.solvers.search.space import SearchWidth
from balance_app.balls.solvers.search.work_meter import WorkMeter
from balance_app.errors import LimitError
from balance_app.search import Control, Status
from tests.balls.solvers.general.plainly import (
    fewest,
    fewest_fixed,
    random_rules,
    shown,
    stated,
    truths,
    weighings,
)


def quick_for_brute_force(rules):
    slow = rules.get("lies", 0) + (rules["balls"] + rules["genuine"] > 4)
    return len(truths(rules)) <= (100, 12, 4, 2)[slow]


RANDOM = list(filter(quick_for_brute_force, (random_rules(Random(seed), 4) for seed in range(260))))


def masses(puzzle, case):
    return [case.by_ball.get(ball, 0) for ball in puzzle.all_balls]


@pytest.mark.parametrize("rules", RANDOM)
def test_both_searches_agree_with_brute_force(rules, monkeypatch):
    puzzle = stated(rules)
    assert puzzle.cases == len(truths(rules))
    plans = [solve(puzzle)]
    monkeypatch.setattr(solver, "suits_a_table", lambda knowledge: False)
    plans.append(solve(puzzle))
    expected = fewest(rules, plans[0].weighings or 4)
    for plan in plans:
        if expected == inf:
            assert (plan.status, plan.lower_bound) == (Status.IMPOSSIBLE, None)
        else:
            assert (plan.weighings, plan.optimal) == (expected, True)
            plan.tree()
        if isinstance(proof := plan.proof, Inseparable):
            first, second = masses(puzzle, proof.first), masses(puzzle, proof.second)
            assert all(shown(rules, each, first) == shown(rules, each, second) for each in weighings(rules))


@pytest.mark.parametrize("rules", [rules for rules in RANDOM[:120] if rules["balls"] + rules["genuine"] <= 4])
def test_fixed_plans_agree_with_brute_force(rules):
    plan = solve(stated(rules), "fixed")
    expected = fewest_fixed(rules, min(plan.weighings or 4, 4))
    assert plan.optimal or plan.lower_bound is None
    assert plan.weighings == expected or (expected == inf and (plan.weighings or inf) > 4)
    if plan.fixed:
        pans = [(list(each.left), list(each.right)) for each in plan.fixed.weighings]
        assert verify_fixed(plan.puzzle, pans).fault is None
        assert plan.fixed.decoding_table(plan.start)
        plan.tree()


@pytest.mark.parametrize(("balls", "known"), [(4, 2), (5, 3), (7, 3), (8, 4), (16, 5)])
def test_two_fakes_by_a_fixed_plan(balls, known):
    plan = solve(Puzzle(balls, "heavy", fakes=2), "fixed")
    assert (plan.weighings, plan.optimal) == (known, True)
    plan.tree()


def hiding(balls, *differences, **rules):
    return Puzzle(balls, possibility=[Possibility({f"1-{balls}": differences})], **rules)


@pytest.mark.parametrize(
    ("puzzle", "known"),
    [
        (Puzzle(21, "heavy", lies=1), 5),
        (Puzzle(22, "heavy", lies=1), 6),
        (Puzzle(27, lies=1), 6),
        (Puzzle(22, "heavy", lies=2), 8),
        (Puzzle(33, "heavy", uses=2), 4),
        (Puzzle(34, "heavy", uses=2), 5),
        (Puzzle(12, "heavy", fakes="0-2"), 4),
        (Puzzle(3, "light", genuine=3, fakes="any"), 3),
        (hiding(3, 1, -1), 3),
        (hiding(9, 1, -1), 4),
        (hiding(5, 1, 2, 3, 4, 5, goal="exact", pan=1), 7),
        (Puzzle(10, "heavy", "direction", fakes="0-9"), 3),
        (Puzzle(40, "light", "genuine", fakes=2, how_many=20), 2),
        (Puzzle(6, "heavy", fakes="any", scale="digital"), 4),
    ],
)
def test_known_answers(puzzle, known):
    plan = solve(puzzle)
    assert (plan.weighings, plan.optimal) == (known, True)
    plan.tree()


@pytest.mark.parametrize(
    ("puzzle", "weighings"),
    [
        (Puzzle(13, genuine=1, uses=9, fake="heavy", pan=3), 3),
        (Puzzle(4, genuine=1, goal="exact"), 2),
        (Puzzle(15, "heavy", uses=2), 3),
        (Puzzle(9, "heavy", lies=1), 4),
        (Puzzle(5, "heavy", fakes="any", scale="digital"), 4),
    ],
)
def test_tabu_search_alone_finds_a_plan_that_keeps_the_rules(puzzle, weighings):
    known, work, plan = GeneralKnowledge.start(puzzle), WorkMeter(Control()), []
    with work.limited_to(2e6):
        plan = FixedSpace(known, work).whole_plan(weighings).strategy.weighings
    assert len(plan) == weighings
    assert verify_fixed(puzzle, [(list(each.left), list(each.right)) for each in plan]).fault is None


def test_a_thousand_balls_are_weighed_in_simple_fractions():
    sums = {"equal": [1, -1], "more": [2, -1], "less": [1, -2]}
    ways = [Possibility({"1-1062": differences}, label) for label, differences in sums.items()]
    known = GeneralKnowledge.start(Puzzle(1062, goal="which", possibility=ways))
    prover = Prover(ShapeSpace(known, WorkMeter(Control())))
    assert prover.attempt(4, SearchWidth(most_kinds=4, rounded=True))


def test_too_few_weighings_are_proved_too_few():
    plan = solve(hiding(3, 1, -1), most_weighings=2)
    assert (plan.status, plan.lower_bound) == (Status.IMPOSSIBLE, 3)


def test_uses_that_run_out_make_it_impossible():
    assert solve(Puzzle(4, uses=1)).proof == Hopeless(None)


def test_a_case_with_nothing_to_point_to_is_named():
    assert solve(Puzzle(50, goal="fake", fakes="0-9")).proof.case.fakes == ()


def test_a_plan_goes_on_from_given_results_and_remembers_the_uses():
    given = [parse_result("1 2 3 > 4 5 6"), parse_result("1 = 7")]
    plan = solve(Puzzle(9, "heavy", uses=2), given=given)
    assert str(plan.root.weighing) == "2 v 3"
    plan.tree()


def test_a_search_that_is_stopped_claims_nothing():
    control = Control()
    control.cancel()
    plan = solve(Puzzle(200, lies=2), control=control)
    assert (plan.status, plan.optimal) == (Status.STOPPED, False)


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle(3, "heavy", "fake"),
        Puzzle(5, "heavy", "fake", fakes=4),
        Puzzle(5, "heavy", "genuine", how_many=2),
        Puzzle(2, goal="direction", genuine=2),
        Puzzle(3, "heavy", "count", genuine=3, fakes="0-1"),
    ],
)
@pytest.mark.parametrize("by_terms", [False, True])
def test_the_scorer_lets_a_last_weighing_through_exactly_if_it_ends_the_puzzle(puzzle, by_terms, monkeypatch):
    if by_terms:  # As for a puzzle with too many cases to list.
        monkeypatch.setattr("balance_app.balls.solvers.general.shape_space._MOST_NUMBERS_LISTED", 0)
    known = knowledge_after(puzzle)
    shape_loads = ShapeLoads(known.shape, 1, WorkMeter(Control()))
    loads = shape_loads.listed(1000)
    after = [known.branches(known.weighing_for(as_load(load))) for load in loads]
    ends = [all(each.solved for each in branches.values()) for branches in after]
    assert list(shape_loads.score(loads).room <= 1) == ends
    assert any(ends)


def test_stating_many_possibilities_takes_little_work_before_the_time_limit_applies(monkeypatch):
    weights, numbers = PuzzleTables.weights, []
    monkeypatch.setattr(
        PuzzleTables, "weights", lambda *given: numbers.append(given[2].size) or weights(*given)
    )
    ring = [Possibility({f"{ball} {ball % 500 + 1}": [-1, -1]}) for ball in range(1, 501)]
    assert knowledge_after(Puzzle(500, possibility=ring)).case_count == 500
    assert sum(numbers) < 10 * 500 * 500


def test_a_puzzle_that_is_too_large_to_search_is_refused_as_a_puzzle():
    masses = Possibility({"1-20": [*range(-7, 0), *range(1, 9)]})
    with pytest.raises(LimitError, match=r"This puzzle is too large to search: .* over 2,000,000 sorts"):
        solve(Puzzle(20, goal="ball", possibility=[masses]))
