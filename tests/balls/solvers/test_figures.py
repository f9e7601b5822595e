"""Numbers that a wrong sign or bound would change without spoiling any plan."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from balance_app.balls import BallSet, Case, Direction, Puzzle, Weighing, knowledge_after, parse_result, solve
from balance_app.balls.check import check_exported
from balance_app.balls.formats.document import plan_json
from balance_app.balls.model.counts import ClassLoad, Counts, PanCounts
from balance_app.balls.plans.group_sizes import check_divisible
from balance_app.balls.referee import Ruling, Verdict, rule_on
from balance_app.balls.solvers.one_fake.fixed import fewest_placings, search_codes
from balance_app.balls.solvers.several.bounds import quick_bound
from balance_app.errors import LimitError, UnsupportedError
from balance_app.search import Control, Status

ranges = st.builds(range, st.integers(1, 30), st.integers(1, 30), st.integers(1, 3))


@given(st.lists(ranges, max_size=5))
def test_ball_sets_hold_what_their_ranges_hold(several):
    assert [list(BallSet(each)) for each in several] == list(map(list, several))
    runs = [range(each.start, each.stop) for each in several]
    assert BallSet.from_runs(runs) == BallSet({ball for run in runs for ball in run})


def test_a_run_inside_a_later_run_takes_nothing_from_it():
    assert str(BallSet.from_runs([range(1, 2), range(5, 20), range(6, 8)])) == "1 5-19"


def test_every_ball_that_a_weighing_clears_becomes_genuine():
    pan = PanCounts(heavy=2, light=1)
    tilted, level = Counts(0, 2, 1, 10, False), Counts(0, 1, 2, 10, False)
    assert Counts(0, 5, 4, 4, False).after(ClassLoad(pan, pan)) == (tilted, level, tilted)


def test_an_answer_that_is_ruled_out_is_shown_the_truth_or_else_a_case_that_fits():
    knowledge = knowledge_after(Puzzle(4, "heavy"), [parse_result("1 = 2")])
    one, three, four = (Case((ball,), Direction.HEAVY) for ball in (1, 3, 4))
    assert rule_on(knowledge, one, four) == Ruling(one, Verdict.RULED_OUT, four)
    assert rule_on(knowledge, one, None) == Ruling(one, Verdict.RULED_OUT, three)


def test_the_table_of_first_weighings_holds_their_real_splits():
    plan = solve(Puzzle(9, "heavy", genuine=1, pan=2))
    assert [row.suspects for row in plan.proof.rows] == [1, 2, 3, 4]
    for row in plan.proof.rows:
        size = (row.suspects + row.genuine) // 2
        right = [*range(size + 1, row.suspects + 1), *[10] * row.genuine]
        assert row.answers == plan.start.split(Weighing(range(1, size + 1), right))


def test_small_pans_bound_light_fakes_as_they_do_heavy_ones():
    heavy, light = (knowledge_after(Puzzle(20, way, pan=1, fakes=2)).shape for way in ("heavy", "light"))
    assert quick_bound(light) == quick_bound(heavy)
    assert quick_bound(light)[0] == 13  # After 11 weighings 4 pairs can be left.


def test_a_fake_that_is_already_known_does_not_weaken_that_bound():
    for way, known in ("heavy", "1 > 2"), ("light", "1 < 2"):
        shape = knowledge_after(Puzzle(20, way, pan=1, fakes=2), [parse_result(known)]).shape
        assert quick_bound(shape)[0] == 9  # One fake among 18 balls, two at a time.


def test_a_search_ends_once_its_plan_is_within_the_limit():
    plan = solve(Puzzle(7, "heavy", fakes=2), most_weighings=3, control=Control(5))
    assert (plan.weighings, plan.finding.stopped) == (3, None)


def test_direct_takes_a_pan_that_holds_exactly_a_third():
    assert solve(Puzzle(12, pan=4), "direct").weighings == 3


@pytest.mark.parametrize("balls", [5, 19, 20, 60, 81])
def test_the_fewest_placings_are_those_of_the_sparsest_codes(balls):
    placings = sorted(sum(map(abs, code)) for code in product((1, 0, -1), repeat=4))
    assert fewest_placings(Puzzle(balls, "heavy"), 4) == sum(placings[:balls])


def test_packed_codes_are_as_long_as_asked():
    assert set(map(len, search_codes(Puzzle(20, pan=3), 6, Control()))) == {6}


def test_a_fixed_plan_is_limited_to_300_weighings():
    assert solve(Puzzle(601, "heavy", pan=1), "fixed").weighings >= 300
    with pytest.raises(LimitError, match="more than 300 weighings"):
        solve(Puzzle(602, "heavy", pan=1), "fixed")


def test_a_file_whose_puzzle_is_already_solved_needs_no_proof():
    written = plan_json(solve(Puzzle(3, "heavy"), given=[parse_result("1 > 2")]), "")
    plan = check_exported(written.decode()).plan
    assert (plan.weighings, plan.lower_bound, plan.proof) == (0, 0, None)


def test_sizes_cannot_tell_a_plan_for_two_fakes():
    with pytest.raises(UnsupportedError, match="exactly one fake"):
        check_divisible(Puzzle(7, "heavy", fakes=2), fixed=False)


def test_no_weighings_is_a_limit_like_any_other():
    assert solve(Puzzle(1, "heavy"), most_weighings=0).weighings == 0
    assert solve(Puzzle(2, "heavy"), most_weighings=0).status is Status.IMPOSSIBLE
