from collections import Counter
from random import Random

import pytest

from balance_app.balls import (
    Case,
    Direction,
    Mark,
    Outcome,
    Puzzle,
    Result,
    Weighing,
    entropy,
    grade,
    knowledge_after,
    parse_result,
    worst_outcome,
)
from balance_app.balls.coach.grading import need
from balance_app.balls.model.answers import answer_choices, answer_to, fits, pointing
from balance_app.balls.referee import (
    Verdict,
    check_answer,
    check_case,
    lies_told,
    random_case,
    rule_on,
    shown_for,
)
from balance_app.errors import IllegalError
from balance_app.search import Control
from tests.balls.solvers.general.plainly import (
    branches,
    is_solved,
    random_rules,
    shown,
    stated,
    truths,
    weighings,
)


def as_case(puzzle, truth):
    masses, label = truth
    return puzzle.case(dict(enumerate(masses, 1)), label)


@pytest.mark.parametrize("seed", range(120))
def test_a_random_game_is_followed_case_for_case(seed):
    random = Random(seed)
    rules = random_rules(random, 5)
    puzzle, knowledge = stated(rules), knowledge_after(stated(rules))
    position = tuple((truth, rules.get("lies", 0)) for truth in truths(rules))
    for _ in range(4):
        left = [truth for truth, _ in position]
        cases = [as_case(puzzle, truth) for truth in left]
        assert Counter(knowledge.cases()) == Counter(cases)
        assert (knowledge.case_count, knowledge.solved) == (len(left), is_solved(rules, left))
        assert [truth for truth in truths(rules) if knowledge.allows(as_case(puzzle, truth))] == left
        for ball in puzzle.all_balls:
            heavy, light = (any(masses[ball - 1] * way > 0 for masses, _ in left) for way in (1, -1))
            assert ball in knowledge.marks()[Mark(("genuine", "heavy", "light", "either")[heavy + 2 * light])]
            assert knowledge.chance(ball) == pytest.approx(sum(ball in c.fakes for c in cases) / len(left))
        if not puzzle.goal.points:
            answers = Counter(answer_to(puzzle, case) for case in cases)
            assert knowledge.answer_count == len(answers)
            assert knowledge.bits == pytest.approx(entropy(answers.values()))
        guess = answer_to(puzzle, as_case(puzzle, random.choice(truths(rules))))
        assert knowledge.admits(guess) == any(fits(guess, case) for case in cases)
        assert (knowledge.rival(guess) is None) == all(fits(guess, case) for case in cases)
        if knowledge.solved:
            check_case(puzzle, knowledge.answer(), as_answer=True)
            assert all(fits(knowledge.answer(), case) for case in cases)
        sides = random.choice(weighings(rules))
        weighing = Weighing(*([ball for ball, side in enumerate(sides, 1) if side == pan] for pan in (1, -1)))
        number = {each: each if puzzle.digital else each.sign for each in knowledge.outcomes(weighing)}
        true = Counter(shown(rules, sides, masses) for masses, _ in left)
        assert knowledge.split(weighing) == tuple(true[each] for each in number.values())
        assert [number[weighing.outcome_for(c)] for c in cases] == [shown(rules, sides, m) for m, _ in left]
        outcome, knowledge = random.choice(list(knowledge.branches(weighing).items()))
        position = branches(rules, sides, position)[number[outcome]]


def test_a_billion_cases_are_held_without_being_listed():
    puzzle = Puzzle(30, "heavy", "direction", fakes="0-29")
    knowledge = knowledge_after(puzzle, [parse_result("1-15 = 16-30")])
    assert (puzzle.cases, knowledge.case_count, knowledge.answer_count) == (2**30 - 1, 155_117_519, 2)
    assert rule_on(knowledge, answer_choices(puzzle)[0], None).verdict is Verdict.UNPROVED
    check_case(puzzle, random_case(puzzle, Random(1)))


def test_every_case_is_dealt_about_equally_often():
    puzzle, random = Puzzle(3, "heavy", fakes="any"), Random(0)
    dealt = Counter(random_case(puzzle, random) for _ in range(1600))
    assert len(dealt) == 8
    assert min(dealt.values()) > 150


def test_a_hidden_case_lies_sometimes_but_never_too_often():
    puzzle, told = Puzzle(9, "heavy", lies=2), set()
    for ball in puzzle.suspects:
        truth, results = Case((ball,), Direction.HEAVY), []
        for left in range(1, 7):
            weighing = Weighing([left], [left + 1])
            results.append(Result(weighing, shown_for(puzzle, truth, results, weighing)))
        assert knowledge_after(puzzle, results).allows(truth)
        told.add(len(lies_told(truth, results)))
    assert max(told) == 2 > min(told)


def test_a_contradiction_needs_more_than_the_lies_allowed():
    results = list(map(parse_result, ["1 > 2", "1 > 2", "1 < 2", "1 < 2"]))
    assert knowledge_after(Puzzle(3, "heavy", lies=1), results[:3]).answer() == Case((1,), Direction.HEAVY)
    with pytest.raises(IllegalError, match="cannot be true together with “1 > 2”, “1 > 2”, “1 < 2”"):
        knowledge_after(Puzzle(3, "heavy", lies=1), results)


def test_uses_are_counted_for_genuine_balls_too():
    knowledge = knowledge_after(Puzzle(4, genuine=1, uses=1), [parse_result("1 = 5")])
    assert list(map(knowledge.uses_left, (1, 2, 5))) == [0, 1, 0]
    with pytest.raises(IllegalError, match="Ball 5 has been weighed as often"):
        knowledge.check_weighing(Weighing([2], [5]))


def test_a_result_must_suit_the_instrument():
    with pytest.raises(IllegalError, match="no right pan"):
        knowledge_after(Puzzle(scale="digital"), [parse_result("1 = 2")])
    given = [parse_result("1 2 = -1", digital=True), parse_result("1 reads 0")]
    assert knowledge_after(Puzzle(scale="digital"), given).answer() == Case((2,), Direction.LIGHT)


def test_pointing_is_ruled_on():
    puzzle = Puzzle(6, "light", "genuine", how_many=2)
    knowledge, truth = knowledge_after(puzzle, [parse_result("1 2 > 3 4")]), Case((3,), Direction.LIGHT)
    verdicts = [
        rule_on(knowledge, pointing(puzzle, balls), truth).verdict
        for balls in ([1, 6], [1, 4], [1, 3], [3, 4])
    ]
    assert verdicts == [Verdict.PROVED, Verdict.LUCKY, Verdict.WRONG, Verdict.RULED_OUT]
    assert [need(each, Control()).at_least for each in (knowledge_after(puzzle), knowledge)] == [1, 0]
    with pytest.raises(IllegalError, match="at least this many balls: 2"):
        check_answer(puzzle, pointing(puzzle, [1]))


def test_the_coach_and_the_adversary_go_by_need():
    knowledge = knowledge_after(Puzzle(9, "heavy", lies=1))
    poor, good = Weighing([1], [2]), Weighing([1, 2, 3], [4, 5, 6])
    assert worst_outcome(knowledge, poor) is Outcome.BALANCED
    assert [grade(knowledge, Result(each, Outcome.LEFT_HEAVY), 3).safe for each in (poor, good)] == [
        False,
        True,
    ]
