from math import log2
from random import Random

import pytest

from balance_app.balls import (
    Case,
    Direction,
    Puzzle,
    Result,
    Weighing,
    grade,
    knowledge_after,
    parse_result,
    review,
    solve,
    worst_outcome,
)
from balance_app.balls.referee import Verdict, random_case, rule_on
from balance_app.text.balls.coach import bits_sentence, review_lines
from balance_app.text.balls.game import position_line

START = knowledge_after(Puzzle(12))


def heavy(ball):
    return Case((ball,), Direction.HEAVY)


def test_a_perfect_weighing():
    earned = grade(START, parse_result("1-4 > 5-8"), 2)
    assert earned.expected == earned.best == pytest.approx(log2(3))
    assert (earned.safe, earned.certain) == (True, True)


def test_luck_is_told_from_skill():
    lucky, unlucky = (grade(START, parse_result(text), 2) for text in ("1 > 2", "1 = 2"))
    assert (lucky.safe, lucky.certain, unlucky.safe, unlucky.certain) == (False, True, False, False)
    assert review([lucky]).luck > 0 > review([unlucky]).luck


def test_the_review_names_the_weighing_that_lost_the_guarantee():
    first, second = parse_result("1-4 = 5-8"), parse_result("9 = 10")
    summary = review([grade(START, first, 2), grade(START.after(*first), second, 1)])
    assert summary.slip == 1
    assert summary.luck == pytest.approx(log2(24 / 4) - log2(3) - 1.5)
    assert (
        "After weighing 2 you could no longer be sure to finish in 3 weighings."
        in review_lines(summary, 3)[-1]
    )


@pytest.mark.parametrize(
    "puzzle", [Puzzle(13), Puzzle(14, goal="find"), Puzzle(16, pan=2), Puzzle(7, "heavy", fakes=2)], ids=str
)
def test_nobody_beats_the_adversary_in_fewer_than_the_fewest(puzzle):
    random = Random(1)
    for _ in range(25):
        knowledge = knowledge_after(puzzle)
        for _ in range(solve(puzzle).weighings - 1):
            size = random.randint(1, puzzle.pan_size)
            balls = random.sample(list(puzzle.all_balls), 2 * size)
            weighing = Weighing(balls[:size], balls[size:])
            knowledge = knowledge.after(*Result(weighing, worst_outcome(knowledge, weighing)))
        assert not knowledge.solved
        for guess in knowledge.cases():
            assert rule_on(knowledge, guess, None, adversary=True).verdict is Verdict.WRONG


def test_a_weighing_with_fewer_bits_than_another_is_not_called_the_best():
    start = knowledge_after(Puzzle(12), [parse_result("1-6 > 7-12")])
    graded = grade(start, parse_result("1-3 > 4-6"), 2)
    assert (
        bits_sentence(graded)
        == "It told you 2.00 bits. On average it tells 1.50, and the best weighing 1.58."
    )
    assert review_lines(review([graded]), 3)[0].endswith("was as good as any.")


def test_skill_counts_the_players_own_weighings_by_their_worst_case():
    start = knowledge_after(Puzzle(8, "heavy"))
    first, second = parse_result("1-4 > 5-8"), parse_result("1 2 > 3 4")
    grades = [grade(start, first, 1), grade(start.after(*first), second, 0)]
    skills = [review_lines(review(grades, advised), 3)[0] for advised in ([], [True, False], [True, True])]
    assert skills == [
        "Skill: 1 of your 2 weighings were as good as any.",
        "Skill: your weighing was as good as any. The solver chose the other 1.",
        "Skill: none to judge, since every weighing came from the solver.",
    ]


@pytest.mark.parametrize(
    ("results", "answer", "truth", "heading", "last_line"),
    [
        (["1 > 2", "1 > 3"], 1, 1, "Solved in 2 weighings", "Every weighing kept a win certain."),
        (["1 > 2", "1 > 3"], 2, 1, "Wrong answer after 2 weighings", "The answer was wrong."),
        (["1 = 2"], 3, 4, "Wrong answer after 1 weighing", "The answer was wrong."),
        (["1 = 2"], 3, 3, "Guessed right after 1 weighing", "The answer was a guess, not a proof."),
        (["1 = 2"], 3, None, "Not proved after 1 weighing", "The answer was a guess, not a proof."),
    ],
)
def test_the_heading_and_the_review_follow_the_answer(results, answer, truth, heading, last_line):
    known = knowledge_after(Puzzle(12), map(parse_result, results))
    ruling = rule_on(known, heavy(answer), truth and heavy(truth))
    assert position_line(known, len(results), 3, ruling) == heading
    assert review_lines(review([grade(START, parse_result("1-4 > 5-8"), 2)]), 3, ruling)[-1] == last_line


def test_rulings():
    open_position = START.after(*parse_result("1 > 2"))
    proved = open_position.after(*parse_result("1 > 3"))
    assert rule_on(proved, heavy(1), heavy(1)).verdict is Verdict.PROVED
    lucky = rule_on(open_position, heavy(1), heavy(1))
    assert (lucky.verdict, lucky.other) == (Verdict.LUCKY, Case((2,), Direction.LIGHT))
    assert rule_on(open_position, heavy(1), None).verdict is Verdict.UNPROVED
    assert rule_on(open_position, lucky.other, heavy(1)).verdict is Verdict.WRONG
    assert rule_on(open_position, heavy(5), heavy(1)).verdict is Verdict.RULED_OUT


def test_every_case_can_be_hidden():
    puzzle, random = Puzzle(3, maybe_none=True), Random(0)
    assert {random_case(puzzle, random) for _ in range(200)} == set(knowledge_after(puzzle).cases())
