import re
from itertools import combinations_with_replacement
from random import Random

import pytest

from balance_app.search import Control, StopCause
from balance_app.text.weights.results import headline, reach_lines, reason_lines, verify_document
from balance_app.weights import (
    BagsPuzzle,
    Proof,
    Result,
    WeightsPuzzle,
    reach,
    solve,
    to_document,
    write_document,
)
from balance_app.weights.solvers.bounds import lower_bound, most_masses
from balance_app.weights.solvers.constructions import conway_guy
from tests.weights import brute_force as plain


def reasons(puzzle):
    return " ".join(reason_lines(solve(puzzle)))


def test_the_classic_is_explained_by_counting():
    assert headline(solve(WeightsPuzzle())) == "Use 4 weights: 1, 3, 9, 27 g. That is the fewest possible."
    said = reasons(WeightsPuzzle())
    for words in (
        "three places",
        "With 3 weights there are 27 ways, which balance at most (27 − 1) ÷ 2 = 13.",
        "= 40.",
        "called base three",
    ):
        assert words in said
    assert "base three" not in reasons(WeightsPuzzle("1-63", "one"))


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (
            Result(WeightsPuzzle(), (1, 2, 4, 9, 27), 4),
            "best that was found. Any answer needs at least 4 weights.",
        ),
        (
            Result(WeightsPuzzle(), None, 4, stopped=StopCause.TIME),
            "time limit. No answer was found, but there may",
        ),
        (
            Result(WeightsPuzzle(), (1, 3, 9, 27), 4, 3),
            "It cannot be done with 3 weights. It needs 4 weights, such as 1, 3, 9, 27.",
        ),
        (Result(WeightsPuzzle(total=9), None, None), "It cannot be done under these rules."),
        (
            Result(BagsPuzzle(3, fakes="any"), (1, 2, 5), 7),
            "8 coins in all. That is the best that was found.",
        ),
    ],
)
def test_fewest_is_said_only_with_proof(result, words):
    assert words in headline(result)
    assert "fewest" not in headline(result)


def test_a_list_says_whether_it_is_whole():
    assert "There are 3 such sets." in headline(solve(WeightsPuzzle("1-7", total=7), all_sets=True))
    assert "may be more" in headline(Result(WeightsPuzzle("1-3"), (1, 2), 2, sets=((1, 2),)))


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        (WeightsPuzzle("1-29", per_pan=2), "A search ruled out every choice with 4 weights or fewer."),
        (WeightsPuzzle("1-81", infer=True), "81 loads need only 40 masses"),
        (WeightsPuzzle("1-40", total=39), "must balance 40 g or more, and the whole stone weighs only 39 g"),
        (WeightsPuzzle("1-10", total=11, spare=1), "With fewer than 11 pieces"),
        (WeightsPuzzle("1-20", "one", spare=1), "6 weights cannot reach 20 g"),
        (BagsPuzzle(10), "each of the 10 cases needs a reading of its own"),
        (BagsPuzzle(10, "either"), "The smallest such numbers are 1 to 10."),
        (BagsPuzzle(10, coins=8), "0 to 9. A bag holds 8 coins."),
        (BagsPuzzle(5, fakes="any"), "32 different readings must spread over 31 g"),
        (BagsPuzzle(6, fakes="any", least="largest", coins=19), "at least 20 coins. A bag holds 19"),
    ],
)
def test_the_reason_names_the_numbers(puzzle, words):
    assert words in reasons(puzzle)


def test_the_counts_of_placings_are_true():
    for random in map(Random, range(60)):
        puzzle = plain.random_weights_puzzle(random)
        for count in range(1, 6):
            made = plain.masses(puzzle, [3**power for power in range(count)])
            assert most_masses(puzzle, count) == sum(mass > 0 for mass in made)


def test_the_cases_just_past_half_are_as_many_as_claimed():
    for bags in range(2, 9):
        puzzle = BagsPuzzle(bags, "heavy", "any", "largest")
        for takes in conway_guy(bags), [2**power for power in range(bags)]:
            past = [
                case
                for case in puzzle.cases()
                if any(0 < 2 * case.reading(takes) - sum(takes) < 2 * takes[bag - 1] for bag in case.bags)
            ]
            assert len(past) >= lower_bound(puzzle)[0]


def test_a_promise_of_every_load_is_kept():
    promises = 0
    for weights in combinations_with_replacement(range(1, 10), 3):
        for puzzle in WeightsPuzzle("1"), WeightsPuzzle("1", "one"):
            said = " ".join(reason_lines(Result(puzzle, weights, 1)))
            if found := re.search(r"every (?:load|multiple of (\d+) g) up to (\d+) g", said):
                promises += 1
                unit = int(found[1] or 1)
                assert set(range(unit, int(found[2]) + 1, unit)) <= plain.masses(puzzle, weights)
    assert promises > 10


def test_every_kind_of_bound_has_whole_sentences():
    seen = set()
    for random in map(Random, range(300)):
        for puzzle in plain.random_weights_puzzle(random, 20), plain.random_bags_puzzle(random, 7):
            bound, proof = lower_bound(puzzle)
            lines = reason_lines(Result(puzzle, None, bound, proof=proof))
            seen.add(proof)
            assert lines
            assert not re.search(r"[{}]|None|\b1 (weights|bags|coins|loads)|\b0 weights", " ".join(lines))
    assert seen == set(Proof) - {Proof.SEARCH}


def test_what_given_weights_reach():
    assert reach_lines(reach(WeightsPuzzle("1-12"), (6, 1, 4))) == [
        "The weights 1, 4, 6 g can balance 10 different loads: 1-7, 9-11 g.",
        "They fail on 2 of the loads: 8, 12 g.",
    ]


def test_a_verdict_says_what_was_not_checked_or_what_fails():
    def verdict(result):
        return verify_document(write_document(to_document(result)), Control())

    valid, words = verdict(solve(BagsPuzzle(10)))
    assert (valid, "10 cases" in words, "Not checked: that fewer" in words) == (True, True, True)
    assert verdict(Result(WeightsPuzzle("1-3", spare=1), (1, 1, 2), 3)) == (
        False,
        "The file is wrong. Suppose that the 2 g weight is lost. The weights 1, 1, 2 fail on a load of 3 g.",
    )


def test_what_is_said_to_be_left_after_a_loss_can_be_balanced():
    said = 0
    for weights in combinations_with_replacement(range(1, 8), 4):
        words = " ".join(reason_lines(Result(WeightsPuzzle("1", spare=1), weights, 2)))
        if left := re.search(r"At least (\d+) g is left", words):
            said += 1
            assert reach(WeightsPuzzle(f"1-{left[1]}", spare=1), weights).failed == ()
    assert said > 5
