"""Small puzzles that are hard for a search. Effort is counted in work, so none of this depends on time."""

from random import Random

import pytest

from balance_app.balls import Puzzle, solve
from balance_app.balls.plans.proof import Inseparable
from balance_app.balls.referee import random_case
from balance_app.balls.solvers.search import prover
from balance_app.search import Control
from balance_app.text.balls.proofs import proof_sentence
from tests.balls.model.short_puzzles import labels, ring


def plans_until(puzzle, enough):
    """The plans that a search passes on, as far as the first that is good `enough`."""
    control, plans = Control(), []

    def take(plan):
        plans.append(plan)
        if enough(plan):
            control.cancel()

    control.improved = take
    solve(puzzle, control=control)
    return plans


def test_whether_two_coins_in_a_ring_of_26_are_neighbours_takes_three_weighings():
    plan = solve(ring(26))
    assert (plan.weighings, plan.optimal) == (3, True)
    assert proof_sentence(plan.proof) == (
        "2 weighings cannot be enough: suppose that you were told that only balls 1-12 can be fake. "
        "That could only help, and a complete search shows that even then no plan is that short."
    )
    plan.tree()


@pytest.mark.parametrize(("puzzle", "known"), [(labels(7), 3), (Puzzle(30, "heavy", fakes=3, pan=3), 10)])
def test_the_usual_effort_proves_these(puzzle, known):
    plan = solve(puzzle)
    assert (plan.weighings, plan.optimal) == (known, True)
    plan.tree()


@pytest.mark.parametrize("rules", [{}, {"lies": 2}, {"pan": 2}])
def test_no_fakes_and_all_fakes_look_alike(rules):
    proof = solve(Puzzle(16, "light", "count", fakes="any", **rules)).proof
    assert isinstance(proof, Inseparable)
    assert {len(proof.first.fakes), len(proof.second.fakes)} == {0, 16}


def test_counting_among_a_million_cases_has_a_plan_at_once():
    puzzle = Puzzle(20, "light", "count", fakes="any", genuine=1)
    (plan,) = plans_until(puzzle, bool)
    for seed in range(20):
        node, case = plan.root, random_case(puzzle, Random(seed))
        while node.weighing:
            node = node.child(node.weighing.outcome_for(case))
        assert (node.knowledge.answer().count, len(node.path) <= plan.weighings) == (len(case.fakes), True)


def test_a_lie_and_few_uses_have_a_plan_that_then_gets_shorter():
    first, second = plans_until(Puzzle(20, lies=1, uses=3), lambda plan: plan.weighings < 20)
    assert first.weighings > second.weighings
    first.tree()


def test_halving_points_to_one_of_five_fakes_among_twenty():
    *_, plan = plans_until(Puzzle(20, "light", "fake", fakes=5), lambda plan: plan.weighings <= 4)
    assert (plan.lower_bound, plan.weighings) == (3, 4)
    assert proof_sentence(plan.proof) == (
        "2 weighings cannot be enough: there are only 9 patterns of outcomes, so a plan can point to at most "
        "9 different balls, and those could all be genuine."
    )
    plan.tree()


def test_a_search_that_must_forget_gives_the_same_answer(monkeypatch):
    puzzle, forgotten, forget = Puzzle(7, goal="count", fakes="1-3"), [], prover.Prover._forget
    expected = solve(puzzle)
    monkeypatch.setattr(prover, "_MOST_BYTES", 30_000)
    monkeypatch.setattr(prover.Prover, "_forget", lambda self: forgotten.append(forget(self)))
    plan = solve(puzzle)
    assert (plan.weighings, plan.optimal, bool(forgotten)) == (expected.weighings, True, True)
    plan.tree()
