from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from balance_app.balls import (
    BallSet,
    Goal,
    Mark,
    Outcome,
    Puzzle,
    Weighing,
    entropy,
    knowledge_after,
    parse_balls,
)

sets = st.sets(st.integers(1, 30))


@given(sets, sets, st.integers(0, 30), st.integers(0, 30))
def test_ball_sets_behave_as_sets(first, second, skip, count):
    one, other = BallSet(first), BallSet(second)
    assert list(one) == sorted(first)
    assert (one & other, one | other, one - other) == tuple(
        map(BallSet, (first & second, first | second, first - second))
    )
    assert list(one.part(skip, count)) == sorted(first)[skip : skip + count]
    assert (len(one), skip in one) == (len(first), skip in first)
    assert parse_balls(str(one)) == one


@pytest.mark.parametrize(
    ("size", "split", "gain"),
    [
        (1, (2, 20, 2), 0.8167),
        (2, (4, 16, 4), 1.2516),
        (3, (6, 12, 6), 1.5),
        (4, (8, 8, 8), 1.585),
        (5, (10, 4, 10), 1.4834),
        (6, (12, 0, 12), 1.0),
    ],
)
def test_the_first_weighings_of_twelve_balls(size, split, gain):
    start = knowledge_after(Puzzle(12))
    assert start.bits == pytest.approx(4.585, abs=1e-3)
    assert start.split(Weighing(range(1, size + 1), range(size + 1, 2 * size + 1))) == split
    assert entropy(split) == pytest.approx(gain, abs=1e-4)


puzzles = st.builds(
    Puzzle,
    st.integers(2, 9),
    st.sampled_from(["either", "heavy", "light"]),
    st.sampled_from(("name", "find")),
    st.integers(0, 2),
    st.booleans(),
)


@given(puzzles, st.randoms())
def test_classes_agree_with_a_plain_list_of_cases(puzzle, random):
    knowledge = knowledge_after(puzzle)
    everything = cases = list(knowledge.cases())
    truth = random.choice(cases)
    assert len(cases) == puzzle.cases
    for _ in range(4):
        size = random.randint(1, puzzle.pan_size)
        balls = random.sample(list(puzzle.all_balls), 2 * size)
        weighing = Weighing(balls[:size], balls[size:])
        outcomes = [weighing.outcome_for(case) for case in cases]
        assert knowledge.split(weighing) == tuple(map(outcomes.count, Outcome))
        knowledge = knowledge.after(weighing, weighing.outcome_for(truth))
        cases = [case for case in cases if weighing.outcome_for(case) is weighing.outcome_for(truth)]
        assert list(knowledge.cases()) == cases == list(filter(knowledge.allows, everything))
        answers = Counter(case if puzzle.goal is Goal.NAME else case.fakes for case in cases)
        assert knowledge.bits == pytest.approx(entropy(answers.values()))
        assert knowledge.solved == (len(answers) == 1)
        for ball in puzzle.all_balls:
            share = sum(ball in case.fakes for case in cases) / len(cases)
            assert knowledge.chance(ball) == pytest.approx(share)
            assert (ball in knowledge.marks()[Mark.GENUINE]) == (share == 0)
