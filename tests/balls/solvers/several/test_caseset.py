from random import Random

import pytest

from balance_app.balls.model.case import Case, Direction
from balance_app.balls.model.information import entropy
from balance_app.balls.model.knowledge import Mark
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.weighing import Weighing
from balance_app.balls.referee import knowledge_after
from balance_app.balls.solvers.several.caseset import CaseSet
from balance_app.outcomes import Outcome
from tests.balls.solvers.several.naive import RULES, cases_after, random_game, random_weighing, split_of

MARKS = {
    frozenset(): Mark.GENUINE,
    frozenset({Direction.HEAVY}): Mark.HEAVY,
    frozenset({Direction.LIGHT}): Mark.LIGHT,
    frozenset({Direction.HEAVY, Direction.LIGHT}): Mark.EITHER,
}


def assert_matches(knowledge, cases):
    puzzle = knowledge.puzzle
    answers = [case if puzzle.goal == "name" else case.fakes for case in cases]
    listed = list(knowledge.cases())
    assert (knowledge.case_count, len(listed), set(listed)) == (len(cases), len(cases), set(cases))
    assert knowledge.answer_count == len(set(answers))
    assert knowledge.bits == pytest.approx(entropy(map(answers.count, set(answers))))
    assert list(filter(knowledge.allows, cases_after(puzzle))) == cases
    marks = knowledge.marks()
    for ball in puzzle.all_balls:
        directions = [case.direction for case in cases if ball in case.fakes]
        assert knowledge.chance(ball) == pytest.approx(len(directions) / len(cases))
        assert [mark for mark in Mark if ball in marks[mark]] == [MARKS[frozenset(directions)]]


@pytest.mark.parametrize(("fake", "goal"), RULES)
@pytest.mark.parametrize(
    ("balls", "fakes", "genuine", "pan"),
    [(4, 4, 1, None), (7, 6, 0, None), (8, 4, 0, None), (9, 3, 2, None), (14, 2, 3, 2)],
)
def test_it_agrees_with_a_plain_list_of_cases_throughout_a_game(balls, fakes, genuine, pan, fake, goal):
    puzzle = Puzzle(balls, fake, goal, genuine, pan=pan, fakes=fakes)
    for seed in range(4):
        game = random_game(puzzle, 5, seed)
        for moves in range(len(game) + 1):
            knowledge, cases = knowledge_after(puzzle, game[:moves]), cases_after(puzzle, game[:moves])
            assert_matches(knowledge, cases)
            weighing = random_weighing(puzzle, Random(10 * seed + moves + 100))
            assert knowledge.split(weighing) == split_of(cases, weighing)


@pytest.mark.parametrize("fakes", [2, 3])
def test_a_long_run_of_small_weighings_keeps_many_similar_kinds_apart(fakes):
    puzzle = Puzzle(28, "heavy", fakes=fakes)
    game = [(Weighing([ball], [ball + 1]), Outcome.BALANCED) for ball in range(1, 26, 2)]
    knowledge = CaseSet.start(puzzle)
    for result in game:
        knowledge = knowledge.after(*result)
    assert_matches(knowledge, cases_after(puzzle, game))
    assert sorted(knowledge.kinds)[:13] == [(ball, ball + 1) for ball in range(1, 26, 2)]


def test_balls_that_become_alike_are_one_kind_again():
    knowledge = CaseSet.start(Puzzle(8, "heavy", genuine=1, fakes=2))
    knowledge = knowledge.after(Weighing([1], [9]), Outcome.LEFT_HEAVY)
    knowledge = knowledge.after(Weighing([1, 9], [2, 3]), Outcome.LEFT_HEAVY)
    assert sorted(knowledge.kinds) == [(1,), (4, 5, 6, 7, 8)]


def test_an_outcome_that_cannot_occur_leaves_no_cases():
    start = CaseSet.start(Puzzle(5, "heavy", genuine=1, fakes=2))
    nothing = start.after(Weighing([1], [6]), Outcome.RIGHT_HEAVY)
    assert (nothing.case_count, list(nothing.cases())) == (0, [])
    assert nothing.after(Weighing([1], [2]), Outcome.BALANCED).case_count == 0


@pytest.mark.parametrize(
    "case",
    [
        Case((1, 2)),
        Case((1, 2), Direction.LIGHT),
        Case((1,), Direction.HEAVY),
        Case((1, 1), Direction.HEAVY),
        Case((1, 6), Direction.HEAVY),
    ],
)
def test_it_allows_no_case_that_the_rules_forbid(case):
    assert not CaseSet.start(Puzzle(5, "heavy", genuine=1, fakes=2)).allows(case)


def test_two_million_cases_are_a_few_terms():
    start = CaseSet.start(Puzzle(2000, "heavy", genuine=1_000_000, fakes=2))
    weighing = Weighing(range(1, 601), range(601, 1201))
    tipping = 600 * 599 // 2 + 600 * 800
    assert start.split(weighing) == (tipping, 1_999_000 - 2 * tipping, tipping)
    assert len(start.after(weighing, Outcome.BALANCED).shape.terms) == 2
