from itertools import combinations, product

import pytest

from balance_app.balls import Method, Puzzle, parse_result, solve, verify_fixed
from balance_app.balls.plans.proof import PansTooSmall, UnevenCodes
from balance_app.balls.solvers.one_fake.fixed import fewest_placings, search_codes
from balance_app.errors import LimitError, UnsupportedError
from balance_app.text.balls.plans import plan_headline

RULES = list(product(["either", "heavy"], ("name", "find"), [0, 1], [False, True]))


def verified(puzzle):
    plan = solve(puzzle, Method.FIXED)
    pans = [(list(weighing.left), list(weighing.right)) for weighing in plan.fixed.weighings]
    assert verify_fixed(puzzle, pans).fault is None, puzzle
    assert len(pans) == plan.weighings
    return plan


def some_fixed_plan_exists(puzzle, length):
    signs = [1, -1] if puzzle.fake == "either" else [1]
    for codes in combinations(product((1, 0, -1), repeat=length), puzzle.balls):
        columns = list(zip(*codes, strict=True))
        if any(
            abs(sum(c)) > puzzle.genuine or max(c.count(1), c.count(-1)) > puzzle.pan_size for c in columns
        ):
            continue
        meanings = {(0,) * length: {None}} if puzzle.maybe_none else {}
        for code, sign in product(codes, signs):
            answer = (code, sign) if puzzle.goal == "name" else code
            meanings.setdefault(tuple(sign * side for side in code), set()).add(answer)
        if all(len(answers) == 1 for answers in meanings.values()):
            return True
    return False


@pytest.mark.parametrize("rules", RULES)
def test_without_a_pan_limit_the_plan_is_always_proved_shortest(rules):
    for balls in [*range(3, 125), *range(360, 367), *range(1090, 1096)]:
        assert verified(Puzzle(balls, *rules)).optimal


@pytest.mark.parametrize("rules", RULES)
def test_no_shorter_fixed_plan_exists_by_brute_force(rules):
    for balls, pan in product(range(3, 9), [None, 1, 2]):
        plan = verified(Puzzle(balls, *rules, pan))
        assert plan.optimal
        if plan.weighings <= 3 or (plan.weighings == 4 and balls <= 4):
            assert not some_fixed_plan_exists(plan.puzzle, plan.weighings - 1), plan.puzzle


@pytest.mark.parametrize(("balls", "weighings"), [(7, 3), (8, 2), (25, 4), (26, 3)])
def test_the_known_cases_where_fixing_costs_a_weighing(balls, weighings):
    plan = verified(Puzzle(balls, "heavy", maybe_none=True))
    assert plan.weighings == weighings
    assert isinstance(plan.proof, UnevenCodes) == (balls % 2 == 1)


@pytest.mark.parametrize(("balls", "pan"), [(12, 2), (20, 3), (39, 5), (60, 1), (100, 20)])
def test_pan_limits_are_kept_and_the_bound_is_honest(balls, pan):
    plan = verified(Puzzle(balls, pan=pan))
    plan.tree()
    assert solve(plan.puzzle).weighings <= plan.lower_bound <= plan.weighings


@pytest.mark.parametrize("genuine", [0, 1])
@pytest.mark.parametrize(
    "rules", [{}, {"goal": "find"}, {"fake": "heavy"}, {"fake": "light", "maybe_none": True}], ids=str
)
def test_every_pan_limit_gets_the_fewest_weighings_up_to_40_balls(rules, genuine):
    for balls in range(3, 41):
        for pan in range(1, balls // 2 + 1):
            assert verified(Puzzle(balls, genuine=genuine, pan=pan, **rules)).optimal, (balls, pan)


@pytest.mark.parametrize(("balls", "pan", "weighings"), [(56, 8, 7), (60, 1, 40), (106, 23, 6), (300, 7, 40)])
def test_the_bound_is_met_where_it_leaves_no_place_on_the_pans_to_spare(balls, pan, weighings):
    plan = verified(Puzzle(balls, pan=pan))
    assert fewest_placings(plan.puzzle, weighings) == 2 * pan * weighings
    assert (plan.weighings, plan.optimal) == (weighings, True)


def test_small_pans_prove_more_than_the_adaptive_bound():
    assert verified(Puzzle(12, pan=1)).proof == PansTooSmall(7, 17, 14)


def test_a_gap_is_admitted(monkeypatch):
    def unlucky_at_first(puzzle, length, control):
        return search_codes(puzzle, length, control) if length > 8 else None

    monkeypatch.setattr("balance_app.balls.solvers.one_fake.fixed.search_codes", unlucky_at_first)
    plan = verified(Puzzle(20, pan=2))
    assert plan.weighings > plan.lower_bound
    assert "not proved" in plan_headline(plan)


def test_the_decoding_table_has_a_row_for_each_answer():
    plan = verified(Puzzle(13, goal="find"))
    table = plan.fixed.decoding_table(plan.start)
    assert len(table) == 25
    assert [case.direction for case in table.values()].count(None) == 1


def test_what_is_refused():
    with pytest.raises(UnsupportedError):
        solve(Puzzle(12), Method.FIXED, given=[parse_result("1 = 2")])
    with pytest.raises(LimitError):
        solve(Puzzle(5000), Method.FIXED)
    with pytest.raises(LimitError):
        solve(Puzzle(1000, pan=1), Method.FIXED)
