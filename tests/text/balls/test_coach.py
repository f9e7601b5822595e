"""What the coach, the referee and the hints say, and the figures in it."""

from dataclasses import replace
from random import Random

import pytest

from balance_app.balls import (
    NO_FAKE,
    Case,
    Puzzle,
    Weighing,
    grade,
    knowledge_after,
    parse_balls,
    parse_result,
)
from balance_app.balls.coach.grading import Review
from balance_app.balls.coach.prospects import gravest_risk, prospect
from balance_app.balls.referee import random_case, rule_on
from balance_app.search import Control
from balance_app.text.balls.bins import chip_label
from balance_app.text.balls.coach import (
    bits_tell,
    grade_sentence,
    review_lines,
    ruling_sentence,
    shortfall_sentence,
)
from balance_app.text.balls.hints import idea, nudge
from balance_app.text.common import columns
from balance_app.text.wording import Noun, set_wording

POINTING = Puzzle(9, "heavy", fakes=2, goal="genuine")
LYING = Puzzle(9, "heavy", lies=1)


def known(puzzle, *results):
    return knowledge_after(puzzle, map(parse_result, results))


@pytest.mark.parametrize(
    ("luck", "in_bits", "plainly"),
    [
        (0.5, "0.50 bits more than expected.", "Luck was on your side."),
        (-1.25, "1.25 bits less than expected.", "Luck was against you."),
        (0.001, "just as much as expected.", "Luck: the outcomes told you just as much as expected."),
    ],
)
def test_luck_has_the_right_sign_and_size(luck, in_bits, plainly):
    review = Review((True,), 0, luck, None, True)
    assert review_lines(review, 3)[1] == "Luck: the outcomes told you " + in_bits
    set_wording(bits=False)
    assert review_lines(review, 3)[1] == plainly


def test_bits_are_no_measure_of_lies_or_of_pointing():
    assert list(map(bits_tell, (Puzzle(), LYING, POINTING))) == [True, False, False]


@pytest.mark.parametrize(
    ("answer", "truth", "sentence"),
    [
        (
            (1, "heavy"),
            (1, "heavy"),
            "a lucky guess: ball 1 is heavy. From your weighings it could also be “ball 2 is light”.",
        ),
        ((1, "heavy"), (2, "light"), "In fact it is “ball 2 is light”, which your weighings had not"),
        ((1, "light"), (2, "light"), "rule out “ball 1 is light”. It could be “ball 2 is light”."),
        ((3, "heavy"), (1, "heavy"), "show that ball 3 is genuine. It could be “ball 1 is heavy”."),
    ],
)
def test_a_ruling_names_the_answer_and_its_rival(answer, truth, sentence):
    answer, truth = (Case((ball,), way) for ball, way in (answer, truth))
    position = known(Puzzle(), "1 > 2")
    assert sentence in ruling_sentence(rule_on(position, answer, truth), position)


def test_a_wrong_answer_is_told_what_is_certain():
    set_wording(language="zh", noun=Noun.PARTS)
    position, truth = known(Puzzle(6, "heavy"), "1 2 3 < 4 5 6", "4 = 5"), Case((6,), "heavy")
    ruling = rule_on(position, Case((1,), "heavy"), truth)
    assert ruling_sentence(ruling, position) == "不对，1 号零件是正品。次品一定是 6 号。"


def test_no_fake_is_hidden_as_often_as_any_other_case():
    random = Random(1)
    hidden = [random_case(Puzzle(9, "heavy", maybe_none=True), random) for _ in range(1000)]
    assert 70 < hidden.count(NO_FAKE) < 130


@pytest.mark.parametrize(
    ("puzzle", "left", "opening"),
    [
        (POINTING, 0, "You cannot be sure of enough balls, and no weighing is left."),
        (
            Puzzle(9, "heavy", fakes=2, goal="fake"),
            1,
            "You cannot be sure of enough balls yet. 2 weighings cannot",
        ),
        (
            Puzzle(13),
            3,
            "Only 26 cases remain, but no weighing can split them well enough. 3 weighings cannot",
        ),
        (
            LYING,
            3,
            "9 cases remain. With the lies they need 63 patterns of outcomes, and 3 weighings can give",
        ),
        (Puzzle(4, "heavy", scale="digital"), 1, "4 cases remain. 1 weighing cannot"),
    ],
)
def test_why_no_win_is_certain(puzzle, left, opening):
    assert shortfall_sentence(prospect(known(puzzle), left, Control())).startswith(opening)


def test_no_mistake_is_alleged_without_a_proof_to_show():
    start, poor = known(Puzzle()), parse_result("1 = 2")
    judged = grade(start, poor, 2)
    proved, unproved = (gravest_risk(start, poor, left, Control()) for left in (2, 3))
    assert grade_sentence(judged, proved, True, 3).startswith("A mistake: 20 cases remain")
    assert grade_sentence(judged, unproved, True, 3) == "You can no longer be sure to finish in 3 weighings."
    assert (
        grade_sentence(replace(judged, safe=None), proved, True, 3)
        == "You can no longer be sure to finish in 3 weighings."
    )


@pytest.mark.parametrize(
    ("knowledge", "left", "words"),
    [
        (known(Puzzle(9, "heavy")), 2, "Think of the outcome that would leave the most cases"),
        (known(Puzzle(10, "heavy")), 2, "2 more can separate only 9."),
        (known(Puzzle(3, "heavy"), "1 > 2"), 0, "only one answer fits all your weighings"),
        (known(Puzzle(3, goal="direction"), "1 = 2", "3 > 1"), 0, "every case that is left gives the same"),
    ],
)
def test_a_nudge_counts_only_where_counting_binds(knowledge, left, words):
    assert words in nudge(knowledge, left)


@pytest.mark.parametrize(
    ("pans", "mixed", "makeweight"),
    [
        ("1 2 5 / 3 4 6", True, False),
        ("5 / 6", False, False),
        ("1 / 2", False, False),
        ("1 / 9", False, True),
    ],
)
def test_the_idea_tells_only_of_tricks_that_the_weighing_uses(pans, mixed, makeweight):
    words = idea(known(Puzzle(), "1-4 > 5-8"), Weighing(*map(parse_balls, pans.split("/"))))
    assert ("beside one that may be light" in words, "even up the pans" in words) == (mixed, makeweight)


@pytest.mark.parametrize("puzzle", [LYING, Puzzle(9, goal="direction")])
def test_where_counting_is_no_guide_the_idea_gives_the_size_of_the_pans(puzzle):
    words = idea(known(puzzle), Weighing([1, 2], [3, 4]))
    assert words == "Put 2 balls on each pan. Keep 5 suspects off the pans."


def test_a_chip_spells_out_only_differences_beyond_one():
    assert chip_label(Case.of({1: 1, 2: -1})) == "1,2"
    assert chip_label(Case.of({1: 2, 2: -1}, amounts=True)) == "1(+2) 2(-1)"


def test_a_chinese_character_takes_two_columns():
    assert columns("球 12，") == 7
