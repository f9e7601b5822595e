from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest

from balance_app.errors import IllegalError
from balance_app.play.analysis import HintStage, NoAnswerError
from balance_app.play.history import Back
from balance_app.play.salt.analysis import Merit, SaltAnalysis
from balance_app.play.salt.game import FillBowls, PourTogether, TakeAdvice, new_history
from balance_app.salt import SaltPuzzle, load_presets, solve
from tests.play.analysing import analysed
from tests.play.salt.moves import BAG, CLASSIC, CLASSIC_SPLIT, asking, played, split, weigh_out

KEPT, WASTED, LOST = Merit
HALVING = [split("140"), split("70"), split("35", "w2", "w7")]


def read(history, name):
    return analysed(SaltAnalysis, history.now, lambda analysis: getattr(analysis, name))


def hint(history, stage=HintStage.MOVE):
    return analysed(SaltAnalysis, history.now, lambda analysis: analysis.hint(stage))


def hints(history):
    return [hint(history, stage).words for stage in HintStage]


def won(history):
    return history.play(FillBowls(history.now.groups))


def stepped(history):
    return history.play(analysed(SaltAnalysis, history.now, SaltAnalysis.step).move)


@pytest.mark.parametrize("name", ["classic", "three_heaps", "dudeney", "bag"])
def test_following_hints_wins_in_the_fewest(name):
    history = new_history(load_presets()[name].puzzle)
    for to_go in range(solve(history.now.puzzle).weighings, 0, -1):
        assert hint(history, HintStage.NUDGE).words.startswith(f"From here it takes {to_go} more weighing")
        history = stepped(history.play(hint(history).move))
    for _ in history.now.puzzle.targets:
        assert not history.now.is_solved
        history = history.play(hint(history).move)
    assert history.now.is_solved


@pytest.mark.parametrize(
    ("history", "words"),
    [
        (
            played(CLASSIC_SPLIT, *HALVING[:2]),
            [
                "From here it takes 1 more weighing. Look at the heap of 35.",
                "Share the heap of 35 so that one pan gets 5 more. What could make up the difference?",
                "The pans are ready. Drag the heap of 35 to the middle, to share it between them.",
            ],
        ),
        (
            played(BAG, weigh_out("", "w1")),
            [
                "From here it takes 3 more weighings. Look at the bag.",
                "Pour 2 out of the bag. What could you put on the pans to measure that?",
                "The pans are ready. Pour from the bag into the lighter pan.",
            ],
        ),
        (
            played(CLASSIC, *HALVING),
            [
                "No more weighing is needed. Look at the bowls.",
                "2 of your heaps together fill the 50 g bowl.",
                "The 50 g bowl takes 15 g and 35 g.",
            ],
        ),
    ],
)
def test_a_hint_is_a_nudge_then_the_idea_then_the_move(history, words):
    assert hints(history) == words
    moved = [history.play(hint(history, stage).move).now.arrangement for stage in HintStage]
    assert [each != history.now.arrangement for each in moved] == [False, False, True]


@pytest.mark.parametrize(
    ("move", "sums"),
    [
        (split("140"), ["140 ÷ 2 = 70 g"]),
        (split("140", "w2"), ["(140 − 2) ÷ 2 = 69 g", "140 − 69 = 71 g"]),
        (split("140", "w2", "w7"), ["(140 + 5) ÷ 2 = 72.5 g", "140 − 72.5 = 67.5 g"]),
        (weigh_out("140", "", "w2 w7"), ["2 + 7 = 9 g", "140 − 9 = 131 g"]),
        (weigh_out("140", "w2", "w7"), ["7 − 2 = 5 g", "140 − 5 = 135 g"]),
        (weigh_out("140", "w7"), ["That is 7 g.", "140 − 7 = 133 g"]),
    ],
)
def test_hints_do_the_sum_for_a_heap_to_work_out(move, sums):
    history = played(CLASSIC, asking(move))
    for words in sums:
        assert hint(history).words == words
        history = history.play(hint(history).move)
    assert (history.now.reckoning.asked, history.now.helped) == ((), frozenset())


def test_after_a_wasted_weighing_only_the_first_hint_says_to_go_back():
    first, second, _ = hints(played(SaltPuzzle(100, [3], [25]), weigh_out("100", "w3")))
    assert first.startswith("That weighing brought you no nearer. Go back")
    assert "Go back" not in second


def test_a_lost_game_is_told_how_far_to_go_back():
    history = played(CLASSIC_SPLIT, split("140"), split("70", "w2"), split("34"), most=3)
    assert read(history, "merits") == [KEPT, LOST]
    assert read(history, "review").slip == 1
    with pytest.raises(NoAnswerError, match=r"cannot be filled from here\. Go back to before weighing 2\."):
        hint(history, HintStage.NUDGE)


def test_a_hint_knows_what_arithmetic_forbids_and_no_weighing_is_blamed():
    history = played(SaltPuzzle(100, [], [30]), split("100"))
    assert (read(history, "merits"), read(history, "review")) == ([], None)
    with pytest.raises(NoAnswerError, match=r"multiple of 50.* 30 is neither"):
        hint(history)


def test_pouring_together_is_blamed_only_where_it_costs_a_weighing():
    assert read(played(CLASSIC, *HALVING, PourTogether((15, 35))), "merits") == [KEPT] * 4
    history = played(CLASSIC, *HALVING, PourTogether((15, 20)))
    assert read(history, "merits") == [KEPT, KEPT, KEPT, WASTED]
    assert hints(history)[0].startswith("You needed those heaps apart.")


def test_ten_weighings_for_dudeneys_nine_are_traced_to_the_wasted_one():
    fours = [weigh_out(heap, "w9", "w5") for heap in ("20", "16", "12", "8")]
    history = played(SaltPuzzle(20, [5, 9], [2] * 10), *fours, split("4"), split("2"), *[split("4")] * 4)
    assert read(history, "review") is None
    fewest, slip, better, *rest = read(won(history), "review")
    assert (fewest, slip, [step.take for step in better], rest) == (9, 5, [(4,)] * 4, [0, True])


def test_help_earns_no_credit_even_after_going_back():
    def credit(history):
        review = read(won(history), "review")
        return review.advised, review.unaided

    assert credit(played(CLASSIC, *HALVING)) == (0, True)
    assert credit(played(CLASSIC, TakeAdvice(), *HALVING)) == (1, False)
    assert credit(played(CLASSIC, *HALVING, TakeAdvice())) == (0, False)
    assert credit(played(CLASSIC, *HALVING[:2], TakeAdvice(), Back(), *HALVING[1:])) == (1, False)
    assert credit(stepped(played(CLASSIC, *HALVING[:2])).play(Back()).play(HALVING[2])) == (1, False)


def test_steps_fill_the_bowls_whatever_is_in_them_already():
    random = Random(1)
    start = played(SaltPuzzle(16, [], [4, 4, 6]), split("16"), split("8"), split("8"), split("4"), split("2"))
    for _ in range(60):
        bowls = [[], [], [], []]
        for heap in start.now.position.heaps:
            random.choice(bowls).append(Fraction(heap))
        history = start
        with suppress(IllegalError):
            history = start.play(FillBowls(tuple(map(tuple, bowls[:3]))))
        for _ in range(3):
            history = history if history.now.is_solved else stepped(history)
        assert history.now.is_solved


@pytest.mark.parametrize(
    "puzzle",
    [
        *(load_presets()[name].puzzle for name in ("classic", "three_heaps", "dudeney", "bag", "kilogram")),
        SaltPuzzle(41, [6], [8]),  # A fresh search after its first weighing goes another way.
    ],
)
def test_what_the_solver_says_of_each_heap_comes_true(puzzle):
    history, promised = new_history(puzzle), []
    while not history.now.is_solved:
        history = stepped(history)
        if len(promised) < len(history.now.steps):
            promised.append(history.now.purposes(len(promised), read(history, "solvers_way")))
    happened = [history.now.purposes(index, None) for index in range(len(promised))]
    assert promised == happened
    assert history.now.steps == solve(puzzle).solutions[0].steps
    assert all(heap.fate is not None for heaps in promised for heap in heaps)


def test_a_players_own_weighing_does_not_look_ahead():
    history = stepped(new_history(CLASSIC)).play(split("70"))
    assert read(history, "solvers_way") is None
    assert [heap.fate for heap in history.now.purposes(1, None)] == [None] * 2
    assert len(read(history.play(Back()), "solvers_way").steps) == 3
