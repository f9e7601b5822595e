"""The verifier names the right fault, weighing and ball, whichever way it replays a plan."""

import pytest

from balance_app.balls import BallSet, Case, Outcome, Puzzle, Weighing, verify_fixed, verify_tree
from balance_app.balls.model.tree import Conclusion, DigitalFork, Fork
from balance_app.balls.verify.faults import (
    BadAnswer,
    BadBall,
    Confused,
    Overloaded,
    Overused,
    UnevenPans,
    WrongAnswer,
    WrongConclusions,
    WrongInstrument,
)
from balance_app.balls.verify.plans import verify_branches
from balance_app.text.balls.checking import report_sentence

# A limit on uses that never binds sends a puzzle to the general replay.
each_replay = pytest.mark.parametrize("uses", [None, 9], ids=["plain", "general"])


def heavy(ball):
    return Case((ball,), "heavy")


def reports(puzzle, first, second):
    """Of the two weighings as a fixed plan, a tree and a draft. The second follows a balance."""
    tree = Fork(*first, heavy(1), Fork(*second, heavy(3), heavy(5), heavy(4)), heavy(2))
    draft = {(): Weighing(*first), (Outcome.BALANCED,): Weighing(*second)}
    return (
        verify_fixed(puzzle, [first, second]),
        verify_tree(puzzle, tree),
        verify_branches(puzzle, draft.get),
    )


@each_replay
@pytest.mark.parametrize(
    ("second", "fault", "words"),
    [
        (([3], [4]), None, "right in all 5 cases, within 2 weighings"),
        (([3, 5], [4]), UnevenPans(2, 2, 1), "the left has 2 and the right has 1"),
        (([1, 2, 3], [4, 5, 6]), Overloaded(2, 2), "Weighing 2 has too many balls: a pan holds at most 2"),
        (([3, 1], [4, 3]), BadBall(2, 3, True), "Weighing 2 uses ball 3 twice"),
        (([3, 6], [4, 1]), None, "always works"),
        (([3, 7], [4, 1]), BadBall(2, 7, False), "uses ball 7, which the puzzle does not have"),
    ],
)
def test_an_illegal_weighing_is_named_by_its_number(uses, second, fault, words):
    for report in reports(Puzzle(5, "heavy", genuine=1, pan=2, uses=uses), ([1], [2]), second):
        assert report.fault == fault
        assert words in report_sentence(report)


def test_the_ball_that_is_used_too_often_is_named():
    for report in reports(Puzzle(5, "heavy", genuine=1, uses=1), ([1], [2]), ([3, 6], [4, 2])):
        assert report.fault == Overused(2, 2, 1)


def test_a_digital_scale_has_no_right_pan():
    for report in reports(Puzzle(5, "heavy", scale="digital"), ([1], [2]), ([3], [4])):
        assert report.fault == WrongInstrument(1)


@each_replay
@pytest.mark.parametrize(("ball", "fault"), [(0, BadAnswer(1)), (1, None), (2, None), (3, BadAnswer(1))])
def test_an_answer_that_no_case_reaches_must_still_name_a_suspect(uses, ball, fault):
    tree = Fork([1], [2], heavy(1), heavy(ball), heavy(2))
    assert verify_tree(Puzzle(2, "heavy", genuine=1, uses=uses), tree).fault == fault


def test_a_digital_weighing_does_not_suit_a_balance():
    tree = Fork([1], [2], heavy(1), DigitalFork([3], {0: heavy(4), 1: heavy(3)}), heavy(2))
    assert verify_tree(Puzzle(4, "heavy"), tree).fault == WrongInstrument(2)


@each_replay
def test_a_branch_that_is_left_out_has_no_answer(uses):
    tree = Fork([1], [2], heavy(1), None, heavy(2))
    assert verify_tree(Puzzle(3, "heavy", uses=uses), tree).fault == WrongAnswer(heavy(3), None)


@each_replay
def test_only_finding_the_fake_still_takes_telling_two_balls_apart(uses):
    report = verify_fixed(Puzzle(4, "heavy", "find", uses=uses), [([1], [2])])
    assert report.fault == Confused(heavy(3), heavy(4))


@each_replay
def test_an_answer_that_says_more_than_was_asked_must_be_true(uses):
    false = Case((2,), "light")
    tree = Fork([1], [2], Case((1,)), None, false)
    assert verify_tree(Puzzle(2, "heavy", "find", uses=uses), tree).fault == WrongAnswer(heavy(2), false)


@each_replay
def test_a_conclusion_that_does_not_follow_is_reported_with_a_case_against_it(uses):
    said, level = Conclusion(BallSet([3]), BallSet()), (Outcome.BALANCED,)
    draft = {(): Weighing([1], [2]), level: Weighing([3], [4])}
    report = verify_branches(Puzzle(4, "heavy", uses=uses), draft.get, conclusions={level: [said]})
    assert report.fault == WrongConclusions(((level, said, heavy(4)),))


@pytest.mark.parametrize("lies", [1, 2, 3])
def test_a_weighing_must_be_repeated_until_the_truth_outvotes_every_lie(lies):
    puzzle, weighing = Puzzle(2, "heavy", lies=lies), ([1], [2])
    assert verify_fixed(puzzle, [weighing] * (2 * lies + 1)).fault is None
    assert isinstance(verify_fixed(puzzle, [weighing] * (2 * lies)).fault, Confused)
