from itertools import combinations_with_replacement

import pytest

from balance_app.balls import Puzzle, knowledge_after, solve
from balance_app.balls.plans.proof import TooManyUnweighed
from balance_app.balls.reading.results import parse_result
from balance_app.balls.solvers.several.bounds import answers_left_over
from balance_app.balls.solvers.several.solver import solve_briefly
from balance_app.balls.solvers.solving import plan_for_hints
from balance_app.search import Control, StopCause
from tests.balls.solvers.several.naive import RULES, every_weighing, fewest_answers_left, random_game


def claimed_left(puzzle, given, weighings):
    claims = [
        list(each) + [0] * weighings for each in answers_left_over(knowledge_after(puzzle, given).shape)
    ]
    return [max(claim[index] for claim in claims) for index in range(weighings)]


@pytest.mark.parametrize(("fake", "goal"), RULES[1:])
@pytest.mark.parametrize(("balls", "fakes", "pan", "weighings"), [(8, 2, 1, 3), (7, 3, 1, 3), (7, 2, 2, 1)])
def test_no_bound_claims_more_answers_than_the_best_weighings_leave(balls, fakes, pan, weighings, fake, goal):
    puzzle = Puzzle(balls, fake, goal, pan=pan, fakes=fakes)
    games = [[], [parse_result("1 = 2")], *(random_game(puzzle, length, length) for length in (1, 2))]
    for given in games:
        claimed, fewest = (
            claimed_left(puzzle, given, weighings),
            fewest_answers_left(puzzle, given, weighings),
        )
        assert all(map(int.__le__, claimed, fewest)), (given, claimed, fewest)


@pytest.mark.parametrize(("balls", "pan", "given"), [(7, 1, []), (8, 1, ["1 = 2"]), (8, 2, [])])
def test_the_count_of_level_pairs_is_that_of_the_best_sequence_of_weighings(balls, pan, given):
    puzzle, given = Puzzle(balls, "heavy", pan=pan, fakes=2), list(map(parse_result, given))
    cases = list(knowledge_after(puzzle, given).cases())
    level = {frozenset(c for c in cases if not w.outcome_for(c).sign) for w in every_weighing(puzzle)}
    fewest = [
        min(len(frozenset.intersection(*some)) for some in combinations_with_replacement(level, weighings))
        for weighings in range(1, 4 // pan + 1)
    ]
    claimed = claimed_left(puzzle, given, len(fewest))
    assert claimed == fewest if pan == 1 else all(map(int.__le__, claimed, fewest))


def test_two_fakes_in_a_hundred_with_five_a_pan_take_sixteen():
    plan = solve(Puzzle(100, "heavy", pan=5, fakes=2))
    assert (plan.weighings, plan.lower_bound) == (16, 16)
    assert plan.proof == TooManyUnweighed(15, 11, 120)
    assert plan.tree()


@pytest.mark.parametrize(("fake", "pan"), [("heavy", 1), ("light", 3), ("either", 2), ("either", 8)])
def test_the_plan_meets_the_bound(fake, pan):
    for balls in 47, 73:
        plan = solve(Puzzle(balls, fake, pan=pan, fakes=2))
        assert plan.optimal
        assert plan.tree()


def test_a_plan_that_needs_every_load_of_a_large_position_is_found():
    plan = solve(Puzzle(44, "heavy", pan=7, fakes=2))
    assert (plan.weighings, plan.lower_bound) == (7, 7)


def test_a_hint_that_misses_the_bound_is_still_near_it():
    puzzle = Puzzle(85, "heavy", pan=7, fakes=2)
    plans = [plan_for_hints(puzzle, tuple(random_game(puzzle, 2, seed)), Control()) for seed in range(6)]
    assert {plan.weighings - plan.lower_bound for plan in plans} == {0, 1}
    assert all(plan.tree() for plan in plans)


def test_a_brief_search_is_made_once_unless_it_was_stopped():
    position = knowledge_after(Puzzle(41, "light", pan=4, fakes=2))
    assert solve_briefly(position, Control(0)).stopped is StopCause.TIME
    finding = solve_briefly(position, Control())
    assert finding.stopped is None
    assert solve_briefly(position, Control(0)) is finding
