from pathlib import Path
from random import Random

import pytest

from balance_app.errors import InputError
from balance_app.lessons.set_file import read_set
from balance_app.play.history import Back, History
from balance_app.play.save_file import Session, read_session, session_json
from balance_app.play.weights.analysis import WeightsAnalysis
from balance_app.play.weights.game import Arrange, Choose, Name, NewWeights, Try, WeighParcel, weights_rule
from balance_app.search import Status
from balance_app.weights import BagsPuzzle, WeightsPuzzle, solve
from tests.play.analysing import analysed


def played(puzzle, *moves):
    return History.replay(weights_rule, [NewWeights(puzzle), *moves], len(moves))


@pytest.mark.parametrize(
    ("puzzle", "moves", "cause"),
    [
        (WeightsPuzzle(pans="one"), [Choose((1, 2)), Arrange(1, (-1, 1))], "No weight may stand beside"),
        (WeightsPuzzle(per_pan=1), [Choose((1, 2)), Arrange(3, (1, 1))], "the limit for a pan is 1"),
        (WeightsPuzzle("1-4", total=5), [Try((1, 3), (2,))], "must add up to the stone's 5 g"),
        (WeightsPuzzle("1-4"), [Try((1, 3), (5,))], "do not allow that case"),
        (WeightsPuzzle("1", spare=1), [Try((1, 1), (1,), lost=(0,)), WeighParcel((1, 0))], "no such weight"),
        (WeightsPuzzle("1-4"), [Choose((1, 3)), Name((2,))], "Nothing is hidden yet"),
        (WeightsPuzzle("1-5"), [Try((1, 3), (2,)), Name((5,))], "Nothing is hidden yet"),
        (BagsPuzzle(3, coins=2), [Choose((1, 2, 3))], "A bag holds only 2 coins"),
        (BagsPuzzle(3), [Try((0, 1, 2), (1, 2), -1)], "do not allow that case"),
        (BagsPuzzle(21), [], "A game can have 20 bags"),
    ],
)
def test_a_move_against_the_rules_is_refused(puzzle, moves, cause):
    with pytest.raises(InputError, match=cause):
        played(puzzle, *moves)


def test_a_parcel_that_is_bracketed_need_not_be_balanced():
    moves = [Try((2, 6), (3,)), WeighParcel((1, 0)), Name((3,)), WeighParcel((-1, 1)), Name((3,))]
    states = played(WeightsPuzzle("1-9", infer=True), *moves, Back()).states
    assert [game.is_solved for game in states] == [False] * 5 + [True, False]


def random_puzzle(random):
    if random.random() < 0.3:
        return BagsPuzzle(
            random.randint(3, 4), random.choice(["light", "either"]), random.choice([1, 2, "any"])
        )
    loads = " ".join(map(str, random.sample(range(1, 14), random.randint(2, 6))))
    pans, per_pan = random.choice(["both", "one"]), random.choice([None, None, 2])
    return WeightsPuzzle(loads, pans, random.random() < 0.4, per_pan, random.choice([0, 0, 1]))


@pytest.mark.parametrize("seed", range(40))
def test_the_solver_wins_from_any_choice_and_every_hint_has_words(seed):
    random = Random(seed)
    history = played(puzzle := random_puzzle(random))
    history = history.play(Choose(tuple(random.randint(1, 9) for _ in history.now.numbers or "ab")))
    assert solve(puzzle).status is Status.SOLVED
    for _step in range(20):
        if not analysed(WeightsAnalysis, history.now, lambda analysis: analysis.can_step):
            break
        assert all(
            analysed(WeightsAnalysis, history.now, lambda it, at=at: it.hint(at).words) for at in (0, 1)
        )
        history = history.play(analysed(WeightsAnalysis, history.now, WeightsAnalysis.step).move)
    assert (history.now.is_solved, history.now.cost <= solve(puzzle).cost) == (True, True)
    (again,) = read_session(session_json(Session.of_one(history)).decode()).games
    assert again.now == history.now


def test_the_sample_of_version_3_opens():
    text = (Path(__file__).parent / "samples" / "version-3-weights.balance").read_text(encoding="utf-8")
    weights, bags = read_session(text).games
    assert (weights.now.is_solved, weights.now.load, bags.now.is_solved, bags.now.shown) == (
        True,
        2,
        True,
        -2,
    )


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ('loads = "1-9"\nleast = "total"', "“least”: It is for weights or for bags"),
        ("bags = 3\nweighings = 1", "There is no key “weighings” here"),
        ("bags = 3\nmost = 1.5", "“most”: It needs one whole number"),
        ("coins = 12", "Say which puzzle it is, with one of: balls = 12"),
    ],
)
def test_a_set_names_the_key_at_fault(lines, cause):
    with pytest.raises(InputError, match=cause):
        read_set(f'format = "balance-set"\nversion = 2\n[[puzzle]]\n{lines}')
