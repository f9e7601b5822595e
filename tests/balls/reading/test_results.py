from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from balance_app.balls import (
    Outcome,
    Puzzle,
    Result,
    Weighing,
    parse_balls,
    parse_fixed_plan,
    parse_result,
    solve,
)
from balance_app.balls.check import check_typed
from balance_app.balls.reading.results import parse_results
from balance_app.errors import InputError

SMITH = "MADO / LIKE\nMETO / FIND\nFAKE / COIN\n"
DYSON = "8 9 10 12 / 5 6 7 11\n5 6 7 12 / 2 3 4 11\n2 5 10 11 / 1 4 7 8\n"


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3 4",
        "1-4",
        "1,2, 3;4",
        "ABCD",
        "a–d",
        "１，２，３、４",
        "(1+2+3+4)",
        "4 3 1..2",
        "1 to 3 and 4",
        "A to D",
        "①②③④",
        "1、2、3、4号球",
    ],
)
def test_ways_to_write_balls(text):
    assert list(parse_balls(text)) == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4-1", "backwards"),
        ("1 1", "twice"),
        ("1.5", "not a list"),
        ("-3", "not a list"),
        ("9" * 30, "not a list"),
    ],
)
def test_bad_balls(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_balls(text)


@pytest.mark.parametrize("text", ["1 2 3 4", "1 > 2 > 3", "1 >= 2"])
def test_a_result_needs_one_sign(text):
    with pytest.raises(InputError, match="one of > = <"):
        parse_result(text)


@given(st.sets(st.integers(1, 99)), st.sets(st.integers(1, 99)), st.sampled_from(Outcome))
def test_results_round_trip(left, right, outcome):
    result = Result(Weighing(left, right), outcome)
    assert parse_results(f"\n1. {result}\r\n{result}") == [result, result]


@pytest.mark.parametrize(
    "text",
    [
        SMITH,
        DYSON,
        SMITH.lower().replace("/", "vs."),
        SMITH.replace("/", "V").replace("\n", "\r\n\r\n"),
        "Smith's plan\n=====\n" + SMITH + "# it works",
        "12 balls / 3 weighings\n" + DYSON,
        "我的方案\n1、MADO／LIKE\n2、METO｜FIND\n（3）FAKE 对 COIN",
        "| Left | Right |\n|---|---|\n| MADO | LIKE |\n| METO | FIND |\n| FAKE | COIN |",
        "Weighing 1: 8,9,10,12 against 5-7,11\n2) 5 6 7 12 v 2 3 4 11\n- 2 5 10 11|1 4 7 8",
        "7 8 9 11 / 4 5 6 10\n4 5 6 11 / 1 2 3 10\n1 4 9 10 / 0 3 6 7",
        *(
            f"{title}\n{plan}"
            for title in ("Homework 12/3", "Plan A/B", "Me vs the balance", "MY PLAN", "Smith plan")
            for plan in (SMITH, DYSON)
        ),
        "Weigh balls 8 to 10 and 12 vs balls 5 6 7 11 # first\n② 5 6 7 12 / 2 3 4 11\n②⑤⑩⑪ / ①④⑦⑧",
        SMITH.replace("M", "V ").replace("/", "v"),
    ],
)
def test_valid_plans_as_people_type_them(text):
    typed = parse_fixed_plan(text, Puzzle())
    report = check_typed(typed).report
    assert (typed.puzzle.balls, report.worst, report.fault) == (12, 3, None)


def test_faults_use_the_users_own_labels():
    typed = parse_fixed_plan(SMITH.replace("FAKE / COIN", "FAK / COI"), Puzzle())
    fault = check_typed(typed).report.fault
    assert {typed.label(case.fakes[0]) for case in (fault.first, fault.second)} <= set(SMITH)


@pytest.mark.parametrize(
    ("text", "balls", "genuine"),
    [("1 2 v 3 0\n1 4 v 2 0", 5, "0"), ("A B v C X\nA D v B X", 5, "X"), ("1 2 v 3 G\n1 4 v 2 G", None, "G")],
)
def test_an_odd_label_out_is_the_genuine_ball(text, balls, genuine):
    typed = parse_fixed_plan(text, Puzzle(goal="find", genuine=1), balls)
    assert typed.label(typed.puzzle.balls + 1) == genuine
    assert check_typed(typed).report.fault is None


def test_balls_may_be_more_than_the_labels_but_not_fewer():
    assert check_typed(parse_fixed_plan(DYSON, Puzzle(goal="find"), 13)).report.fault is None
    assert check_typed(parse_fixed_plan(DYSON, Puzzle(), 13)).report.fault is not None
    with pytest.raises(InputError, match="names 12 balls"):
        parse_fixed_plan(DYSON, Puzzle(), 11)


@given(st.integers(3, 60), st.integers(0, 1))
def test_our_fixed_plans_read_back(balls, genuine):
    puzzle = Puzzle(balls, genuine=genuine)
    text = "\n".join(map(str, solve(puzzle, "fixed").fixed.weighings))
    assert check_typed(parse_fixed_plan(text, puzzle, balls)).report.fault is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no weighing"),
        ("1 v 2\n3 4", "Line 2, column 1: Divide"),
        ("1 2 3 4\n1 v 2", "Line 1, column 1: Divide"),
        ("1 / 2 / 3", "Line 1, column 1: “1 / 2 / 3” was not"),
        ("MADO LIKE\nMETO / FIND", "Line 1, column 1: “MADO LIKE” was not"),
        ("MADOvLIKE\nMETO / FIND", "Line 1, column 1: Divide"),
        ("Wiegh 1 2 v 3 4\n1 v 2", "Line 1, column 1: “Wiegh”"),
        ("b1 b2 v b3 b4", "Line 1, column 1: “b1”"),
        ("123 v 456\n147 v 258", "one ball or several"),
        ("1234 v 5678", "one ball or several"),
        ("1 v 2\n\n3 v ?", "Line 3, column 5: “\\?” was not understood"),
    ],
)
def test_bad_plans_name_the_line_and_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_fixed_plan(text, Puzzle())


@given(st.text(" \n-–.,:/|v<>=#0129AZaß１（）对") | st.text())
def test_any_text_is_read_or_refused_and_never_crashes(text):
    with suppress(InputError):
        assert all(result.outcome in Outcome for result in parse_results(text))
    with suppress(InputError):
        assert check_typed(parse_fixed_plan(text, Puzzle())).report.cases > 0
