"""Every sentence of a proof, with figures that can be checked on paper."""

import pytest

from balance_app.balls import Puzzle, solve
from balance_app.balls.plans.proof import FirstWeighing, NoGoodFirstWeighing, TooFewPatterns, TooManyUnweighed
from balance_app.text.balls.proofs import proof_lines

REACH = (
    "cannot be enough: a weighing can take only as many suspects as fit evenly on the pans, and as the later "
    "weighings can tell apart if it tilts. If the pans keep balancing, that clears at most"
)
SENTENCES = [
    (Puzzle(2, "heavy"), "More than one answer is still possible, so a weighing is needed."),
    (Puzzle(2), "Every possible weighing shows the same when ball 1 is heavy as when ball 2 is light."),
    (
        Puzzle(4, fakes=2),
        "Every possible weighing shows the same when balls 1, 2 are heavy as when balls 3, 4 are light.",
    ),
    (
        Puzzle(4, "heavy", fakes=2),
        "1 weighing cannot be enough: there are 6 possible answers and only 3 patterns of outcomes.",
    ),
    (
        Puzzle(2000),
        "7 weighings cannot be enough: there are 4,000 possible answers and only 2,187 patterns of outcomes.",
    ),
    (
        Puzzle(7, goal="find", fakes=2),
        "3 weighings cannot be enough: any tilt shows the direction, so all but one of the 21 possible "
        "answers need two patterns of outcomes. That makes 41, and there are only 27.",
    ),
    (
        Puzzle(15, goal="find", genuine=1),
        f"3 weighings {REACH} 9 + 3 + 1 = 13 of the 15 suspects. Only one may stay unweighed.",
    ),
    (
        Puzzle(3000, pan=1),
        f"1,500 weighings {REACH} 1,499 × 2 + 1 = 2,999 of the 3,000 suspects. None may stay unweighed.",
    ),
    (
        Puzzle(8, "heavy", pan=1, fakes=3),
        "4 weighings cannot be enough: a complete search of every way to weigh found no plan that short.",
    ),
]
FIXED_SENTENCES = [
    (
        Puzzle(7, "heavy", maybe_none=True),
        "2 weighings cannot be enough: in a fixed plan the balls would need all the ways of standing on the "
        "pans but one. All of them together keep the pans even, so with one missing some weighing is uneven.",
    ),
    (
        # Five balls can be weighed once each, and the other 15 need two weighings.
        Puzzle(20, pan=3),
        "5 weighings cannot be enough: to give each ball its own pattern, a fixed plan must put balls on the "
        "pans 35 times in all, and the pans have only 30 places.",
    ),
]


@pytest.mark.parametrize(("puzzle", "sentence"), SENTENCES)
def test_why_not_fewer(puzzle, sentence):
    assert proof_lines(solve(puzzle).proof) == [sentence]


@pytest.mark.parametrize(("puzzle", "sentence"), FIXED_SENTENCES)
def test_why_no_fixed_plan_is_shorter(puzzle, sentence):
    assert proof_lines(solve(puzzle, "fixed").proof) == [sentence]


def test_balls_that_small_pans_never_reach():
    assert proof_lines(TooManyUnweighed(weighings=9, first=2, answers=2300)) == [
        "9 weighings cannot be enough: the pans hold so few balls that 2,300 answers can still be left after "
        "2 weighings, and the rest can tell only 2,187 apart."
    ]


def test_patterns_are_counted_for_lies_and_for_readings():
    # In 3 weighings the truth has 1 pattern, and one lie has 3 places and 2 false outcomes.
    assert proof_lines(solve(Puzzle(9, "heavy", lies=1)).proof) == [
        "3 weighings cannot be enough: with the lies, each of the 9 possible answers can come with 7 "
        "patterns of outcomes. That makes 63, and there are only 27."
    ]
    assert proof_lines(TooFewPatterns(answers=1300, weighings=4, outcomes=6, each=1)) == [
        "4 weighings cannot be enough: no weighing can have more than 6 outcomes, so there are only 1,296 "
        "patterns for 1,300 possible answers."
    ]


def test_thirteen_balls_get_the_whole_table():
    assert proof_lines(solve(Puzzle(13)).proof) == [
        "3 weighings cannot be enough: every first weighing can leave 10 answers or more, and the weighings "
        "after it can tell only 9 apart.",
        "Answers left by each first weighing (left heavy / balanced / right heavy):",
        "  1 a pan: 2 / 22 / 2",
        "  2 a pan: 4 / 18 / 4",
        "  3 a pan: 6 / 14 / 6",
        "  4 a pan: 8 / 10 / 8",
        "  5 a pan: 10 / 6 / 10",
        "  6 a pan: 12 / 2 / 12",
    ]


def test_a_long_table_shows_the_rows_around_the_most_even():
    sentence, heading, *rows = proof_lines(solve(Puzzle(3280)).proof)
    assert "leave 2,188 answers or more, and the weighings after it can tell only 2,187 apart." in sentence
    assert heading == "Answers left by the most even first weighings (left heavy / balanced / right heavy):"
    assert len(rows) == 12
    assert rows[5:7] == ["  1,093 a pan: 2,186 / 2,188 / 2,186", "  1,094 a pan: 2,188 / 2,184 / 2,188"]


def test_a_row_counts_its_genuine_balls():
    proof = NoGoodFirstWeighing(3, (FirstWeighing(suspects=9, genuine=1, answers=(9, 10, 9)),), True)
    assert proof_lines(proof)[2] == "  5 a pan, with 1 genuine: 9 / 10 / 9"
