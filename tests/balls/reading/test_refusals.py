"""No verdict on text that was not wholly understood."""

import re

import pytest

from balance_app.balls import Puzzle, parse_fixed_plan, read_strategy
from balance_app.balls.reading.lines import parse_text
from balance_app.balls.reading.places import TextSpan, places_of
from balance_app.balls.reading.results import parse_results
from balance_app.errors import InputError, LimitError, UnsupportedError
from balance_app.search import Control
from balance_app.text.balls.reading import readable_forms, reading_lines, unread_text
from balance_app.text.wording import set_wording
from tests.balls.reading.verdicts import HEAVY, LIGHT, TWELVE, verdict

FIXED = "1 2 3 v 4 5 6\n1 4 7 v 2 5 8\n"
FIRST = "1 2 3 v 4 5 6\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FIRST + "Unless they balance: 1 4 v 2 5", "“Unless” was not"),
        (FIRST + "Never weigh 1 4 7 v 2 5 8", "“Never” was not"),
        (FIRST + "Do not weigh 1 4 7 v 2 5 8", "not understood"),
        (FIRST + "If it is heavier: 1 v 2", "not understood"),
        (FIRST + "lighter: 1 v 2", "not understood"),
        (FIXED + "If both balance, 9 is heavy.", "“both” was not"),
        (FIXED + "If they balance, 9 is heavy.", "more than one weighing"),
        (FIRST + "## Alternatively\n1 4 7 v 2 5 8", "“Alternatively” was not"),
        (FIRST + "- 1 v 2\n- 4 v 5\n- 7 v 8", "not clear when"),
        (FIRST + "| 7 v 8 | balanced |\n1 4 v 2 5", "not understood"),
        ("No.\tLeft\tRight\n#N/A\t1 2 3\t4 5 6\n2\t1 4 7\t2 5 8", "not understood"),
        ("# 9 balls look alike. The balance may lie once.\n" + FIXED, "“may lie once” was not"),
        (FIRST + "Weigh 7 v 8 if they balance.\n1 4 v 2 5", "not understood"),
        (FIRST + "Weigh 7 v 8, if they balance.\n1 4 v 2 5", "not understood"),
        (FIRST + "1 4 7 v 2 5 8 or 1 v 2", "not understood"),
        (FIRST + "1 or 4 v 2", "not understood"),
        (FIRST + "1 4 v 2 5 (3 6)", "not understood"),
        (FIRST + "~~1 4 7 v 2 5 8~~", "not understood"),
        (FIRST + "1 4 7 v 2 5 8 TWICE", "not understood"),
        (FIRST + "balanced: 7 is not the fake", "not understood"),
        (FIRST + "balanced: the fake is among 7-9\n1 2 3 heavier, so weigh 1 v 2", "After which outcome"),
        (FIRST + "balanced: OK", "not understood"),
        (FIRST + "If 1 is heavier: 1 v 2", "not a whole pan"),
        (FIRST + "1 2 3 > 4 5 7: 1 v 2", "not a whole pan"),
        (FIRST + "  left heavy: 1 v 2\n  left heavy: 4 v 5\n  balanced: 7 v 8", "has a branch already"),
        (FIRST + "otherwise: 1 v 2", "fits no weighing"),
        ("If they balance: 1 v 2", "fits no weighing"),
        (
            FIRST + "balanced: 7 v 8\nleft heavy: 7 is heavy\nright heavy: 8 is heavy",
            "more than one weighing",
        ),
        (FIRST + "left heavy: 4 v 5\nbalanced: 7 v 8\nelse: 1 v 2", "more than one weighing"),
        (FIRST + "balanced: 7 v 8\n1 4 v 2 5", "not clear when"),
        (FIRST + "   1 v 2\n   4 v 5\n   7 v 8", "not clear when"),
        (FIRST + "a) 1 v 2\nb) 4 v 5\nc) 7 v 8", "not clear when"),
        (FIRST + "Case 1: 1 v 2\nCase 2: 4 v 5\nCase 3: 7 v 8", "not clear when"),
        (FIRST + "Weighing 2: 1 v 2\nWeighing 2: 4 v 5\nWeighing 2: 7 v 8", "not clear when"),
        (FIRST + "0: 7 v 8\n1: 1 v 2\n2: 4 v 5", "not clear when"),
        (
            FIRST + "unequal: the fake is among 1-6\nequal: the fake is among 7-9\n1 4 7 v 2 5 8",
            "not clear when",
        ),
        (FIRST + "# If they balance\n7 v 8", "a note or a branch"),
        (FIRST + ">=: 1 v 2", "not clear when"),
        (FIRST + "1 is heavy", "After which outcome"),
        (FIRST + "balanced: 7 heavy, 8 heavy", "a second answer"),
        (FIRST + "balanced: 10 is heavy", "There is no ball 10"),
        (FIRST + "balanced: 7 7 v 8 9", "names a ball twice"),
        (FIRST + "balanced: go to step 2", "must name exactly one"),
        (FIRST + "balanced: similarly", "cannot be filled in"),
        (FIRST + "left heavy: similarly\nright heavy: similarly", "cannot be filled in"),
        ("Step 1. 1 v 2\nIf they balance, go to step 1.", "in a circle"),
        ("Weigh 3 against 3", "how many balls to weigh, but not which"),
        ("1-2-3 v 4-5-6\n1-4 v 2-5", "a range or two balls"),
        ("123 v 456\n147 v 25", "one ball or several"),
        ("1 2 3 v 4 5 6; off: 6 7", "both on a pan and aside"),
        ("9(4,3,2)", "two of them must be equal"),
        ("9(3,3,3) → 4(2,2)", "Nothing leads to"),
        ("12 balls\n" + FIXED, "differs from the rules"),
        (FIRST + "The fake is light.\n1 4 7 v 2 5 8", "After which outcome"),
        (FIRST + "2 more weighings\n1 4 7 v 2 5 8", "one branch or about the whole"),
        ("Wiegh 7 v 8\n" + FIXED, "“Wiegh” was not"),
        ("Start with half on each side\n" + FIXED, "not understood"),
        ("Here the forged one happens to be lighter\n" + FIXED, "not understood"),
        ("Adapted from my uncle's 12 balls\n" + FIXED, "might state a rule"),
        *(
            (f"{title}\n{FIXED}", "not understood")
            for title in (
                "Wiegh ABC v DEF",
                "Wiegh AB CD",
                "red against blue",
                "甲乙丙对丁戊己",
                "The balance sticks once",
                "My dud is underweight",
                "Twenty coins",
                "天平不太准",
            )
        ),
        (FIXED + "But the scale sticks", "not understood"),
        (FIXED + "Sadly the scale sticks", "not understood"),
        ("Split the balls into three groups of three.\nWeigh A against B.", "name every ball"),
        (FIRST + "左重：1 v 2\n3号重的话，称 3 v 4", "not understood"),
        (FIRST + "left heavy: the lighter side is 4 5 6", "not understood"),
        (FIRST + "balanced: 7 is heavy?", "not understood"),
        ("Make three piles. Weigh 1 against 2.", "name every ball"),
        ("Split into 3 groups of 4.\n" + FIXED, "differs from the rules"),
        ("Split into 3 groups: A, B, C.\n" + FIXED, "not understood"),
        (FIRST + "balanced: the fake is among 7-9, so weigh them.", "“weigh them” was not"),
        (FIRST + "balanced: 7 v 8. Weigh it against 1.", "“Weigh it” was not"),
        (FIRST + "balanced: 7 v 8: left = 7, right = 8", "not understood"),
        (FIXED + "This does not work", "not understood"),
        (FIXED + "Repeat until done.", "not understood"),
        (FIRST + "You get the picture.", "“You get the picture.” was not"),
        (FIRST + "Take a breath.\n1 4 7 v 2 5 8", "not understood"),
    ],
)
def test_doubtful_text_is_refused_with_its_cause(text, cause):
    assert re.match(f"refused: Line .*{re.escape(cause)}", str(verdict(text, 9, **HEAVY)))


def test_a_bare_side_is_doubtful_where_the_fake_is_light():
    assert "sinks or that it rises" in verdict("1 v 2\nleft: 1", 3, **LIGHT)


def test_sizes_need_a_known_direction():
    assert "known to be heavy" in verdict("9(3,3,3) → 3(1,1,1)")


def test_all_that_was_not_understood_is_pointed_at():
    with pytest.raises(InputError) as raised:
        read_strategy("1 v 2\n\n  若天平晃动：3 v 4\nelse wobble about, 1 v b3", Puzzle())
    assert places_of(raised.value) == (
        TextSpan(3, 6, "晃动"),
        TextSpan(4, 6, "wobble about"),
        TextSpan(4, 24, "b3"),
    )


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("Wiegh 7 v 8", "“Weigh 1 2 3 against 4 5 6.”"),
        ("If they wobble, 7 v 8", "“If left is heavier, weigh 1 against 2.”"),
        ("If level, 7 v 8. Whoever sinks is the fake.", "if they balance, it's 3.”"),
        ("Otherwise do the same with 4 5 6", "similarly.”"),
        ("Breathe deeply", "start it with #."),
        ("9(4,3,2)", "to go on the pans."),
    ],
)
def test_a_refusal_shows_a_like_form(line, advice):
    with pytest.raises(InputError) as raised:
        read_strategy(f"{FIRST}{line}\n1 v 2", Puzzle())
    assert unread_text(raised.value).endswith(advice)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_forms_that_are_shown_are_understood(language):
    set_wording(language=language)
    for form in readable_forms().values():
        assert parse_text(form, Control()).sentences


def test_only_a_fixed_plan_is_read_as_one():
    with pytest.raises(UnsupportedError, match="not a fixed plan"):
        parse_fixed_plan(TWELVE, Puzzle())


@pytest.mark.parametrize("before", ["If balanced:", "Not:", "Either: ", "Case 1:", "1 > 2:"])
def test_nothing_before_a_result_is_dropped(before):
    with pytest.raises(InputError, match="Line 2"):
        parse_results(f"1 = 2\n{before} 3 > 4")


@pytest.mark.parametrize("before", ["Weighing 2:", "2.", "b)", "- ", "第二次：", "Given:", "② "])
def test_a_result_may_be_numbered(before):
    assert list(map(str, parse_results(f"1 = 2\n{before} 3 > 4"))) == ["1 = 2", "3 > 4"]


@pytest.mark.parametrize(
    ("text", "balls", "rules"),
    [
        ("1-999999999 v 1", None, {}),
        ("1 v 2\n" * 1001, None, {}),
        ("x" * 3_000_000, None, {}),
        ("1 v 2\n" * 900, 1_000_000, {}),
        ("=\n" * 10_001, None, {}),
        ("1 v 2" + " the" * 60_000, None, {}),
        ("1 v 2" + " 3" * 150_000, None, {}),
        ("1 v 2\nbalanced: " + "among 3-90000. " * 20, 90_000, HEAVY),
        (
            "→".join(f"{3**k}({3 ** (k - 1)},{3 ** (k - 1)},{3 ** (k - 1)})" for k in range(12, 0, -1)),
            None,
            HEAVY,
        ),
    ],
    ids=["range", "weighings", "bytes", "work", "lines", "words", "numbers", "steps", "tree"],
)
def test_oversized_plans_are_refused(text, balls, rules):
    with pytest.raises(LimitError):
        read_strategy(text, Puzzle(**rules), balls)


def test_or_may_join_two_deductions_and_nothing_else():
    opening = "1 v 2\nIf left is heavier, 1 is heavy or "
    assert verdict(opening + "2 is light, weigh 1 v 3.", 3) == "unfinished"
    assert "not understood" in verdict(opening + "weigh 1 v 3.", 3)


def test_a_branch_that_no_case_reaches_is_pointed_out():
    typed = read_strategy("2 balls, one heavy\n1 v 2\n  If they balance, weigh 1 v 2.", Puzzle())
    assert reading_lines(typed) == ["Line 3: the branch “If they balance” can never be reached."]


@pytest.mark.parametrize(
    "text",
    [
        "Homework 1 weighing puzzle\n" + FIXED,
        "Exercise 2 Fake coins\n" + FIXED,
        "# Exercise 2 Fake coins\n" + FIXED,
        "The 10 coins problem\n" + FIXED,
        "# Classic 9 coins\n" + FIXED,
        "2 are fake\n" + FIXED,
        "# 2 are fake\n" + FIXED,
        "# perhaps none is heavy\n" + FIXED,
        "# the scale sticks\n" + FIXED,
        "# 天平不太准\n" + FIXED,
        "# 9 coins, one heavy. Weigh 1 v 2.\n" + FIXED,
        FIXED + "# There may be no fake.",
        FIXED + "# sadly the scale sticks",
        FIRST + "# it lies once\n1 4 7 v 2 5 8",
        FIRST + "1 4 7 v 2 5 8 # with 2 fakes",
    ],
)
def test_a_title_or_a_note_that_might_be_a_rule_gets_no_verdict(text):
    assert "might state a rule, so there is no verdict" in str(verdict(text, **HEAVY))


@pytest.mark.parametrize("mark", ["", "# "])
def test_a_line_that_is_wholly_rules_is_obeyed_with_or_without_its_mark(mark):
    assert verdict(f"{mark}9 coins, one heavy\n{FIXED}") == 2
    assert verdict(f"{mark}9 coins, one heavy\n{mark}There may be no fake.\n{FIXED}") == "wrong"
    assert verdict(f"{mark}The fake is heavy.\n{mark}There are 9 balls.\n{FIXED}") == 2
    statement = "9 balls look alike. One is fake and heavy. Find it."
    assert verdict(f"{mark}There may be no fake.\n{mark}{statement}\n{FIXED}") == "wrong"


@pytest.mark.parametrize(
    "text",
    [
        "The 9 coins problem\n" + FIXED,
        "# My solution in 2 weighings\n" + FIXED,
        "# by J. Smith, class 5b\n" + FIXED,
        FIRST + "# now the heavy side is the one to split\n1 4 7 v 2 5 8",
    ],
)
def test_a_title_or_a_note_that_changes_nothing_is_passed_over(text):
    assert verdict(text, 9, **HEAVY) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "Weigh 1 against 2. If they balance, 1 and 3 are fake.",
            "names several balls, but only one is fake",
        ),
        (
            "Weigh 1 against 2. If they balance, 1 and 3 are heavy.",
            "names several balls, but only one is fake",
        ),
        ("1-1,000 v 1,001-2,000", "“1,000” could be one number or two balls"),
        ("1,100 v 2,200", "“1,100” could be one number or two balls"),
        ("1-1 000 v 1 001-2 000", "“1 000” could be one number or two balls"),
        ("1 1 2 3 v 4 5 6\n2 1 4 7 v 2 5 8", "may begin with the number of its line"),
    ],
)
def test_what_could_be_read_in_two_ways_gets_no_verdict(text, cause):
    assert cause in str(verdict(text, **HEAVY))


@pytest.mark.parametrize("label", ["{}) ", "{}. ", "({}) ", "{}: ", "Weighing {}: ", "- "])
def test_a_line_number_is_no_ball_on_a_digital_scale(label):
    def read(*platters):
        lines = (label.format(number) + platter for number, platter in enumerate(platters, 1))
        return verdict("\n".join(["My plan", *lines]), 4, scale="digital", **HEAVY)

    assert (read("3", "3"), read("1 2", "1, 3")) == ("wrong", 2)


@pytest.mark.parametrize(
    ("note", "result"), [("# 2 fakes", "wrong"), ("# the scale sticks", "might state a rule")]
)
def test_notes_are_read_alike_on_a_digital_scale(note, result):
    assert result in verdict(f"{note}\n1 2\n1 3", 4, scale="digital", **HEAVY)


def test_capitals_are_doubtful_only_where_balls_are_letters():
    text = "Weigh {} against {}.\nIf the LEFT SIDE GOES DOWN, {} is heavy."
    assert verdict(text.format(1, 2, 1), 3, **HEAVY) == 1
    assert "“SIDE” was not" in verdict(text.format(*"ABA"), 3, **HEAVY)
