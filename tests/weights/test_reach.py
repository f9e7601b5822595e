from random import Random

import pytest
from msgspec.structs import replace

from balance_app.errors import IllegalError, LimitError, MalformedError
from balance_app.weights import BagsPuzzle, WeightsPuzzle, reach, to_document, verify
from balance_app.weights.model import reach as model
from balance_app.weights.model.numbers import merged, parse_numbers, parse_runs, runs_text
from balance_app.weights.solvers import given
from tests.weights import brute_force as plain


def some_weights(seed):
    random = Random(seed)
    puzzle = replace(plain.random_weights_puzzle(random, 25), total=None)
    return puzzle, tuple(random.randint(1, 14) for _ in range(random.randint(1, 5)))


@pytest.mark.parametrize("heavy", [False, True])
def test_reach_gaps_and_placings_agree_with_brute_force(heavy, monkeypatch):
    if heavy:
        monkeypatch.setattr(given, "_MOST_BITS", 0)
        monkeypatch.setattr(model, "_MOST_BITS", 0)
    for puzzle, weights in map(some_weights, range(300)):
        after = list(plain.after_losses(puzzle, weights))
        sure = {mass for mass in set.intersection(*after) if mass > 0}
        failed = sorted(set().union(*(plain.failing(puzzle, made) for made in after)))
        found = reach(puzzle, weights)
        assert ([mass for run in found.runs for mass in run], found.count) == (sorted(sure), len(sure))
        assert [load for run in found.failed for load in run] == list(model.gaps(puzzle, weights)) == failed
        assert (model.defeat(puzzle, weights) is None) == (not failed)
        made = plain.masses(puzzle, weights)
        for mass in range(1, 30):
            sides = model.placing(puzzle, weights, mass)
            assert (sides is not None) == (mass in made)
            if sides:
                assert sum(side * weight for side, weight in zip(sides, weights, strict=True)) == mass
                assert max(sides.count(1), sides.count(-1)) <= (puzzle.per_pan or len(weights))
                assert puzzle.pans == "both" or -1 not in sides


def test_a_collision_is_real_and_none_is_missed():
    for random in map(Random, range(300)):
        puzzle = replace(plain.random_bags_puzzle(random), coins=None)
        takes = [random.randint(0, 12) for _ in range(puzzle.bags)]
        found = model.defeat(puzzle, takes)
        assert (found is None) == plain.works(puzzle, takes)
        if found:
            assert found.first != found.second
            assert found.first.reading(takes) == found.second.reading(takes) == found.reading


@pytest.mark.parametrize(
    ("weights", "pans", "count"),
    [
        ((1, 4, 6), "both", 10),
        ((1, 2, 3, 15, 40), "both", 55),
        ((1, 2, 3, 15, 40), "one", 27),
        (range(1, 101), "both", 5050),
        ([3**power for power in range(20)], "both", 3**20 // 2),
    ],
)
def test_known_counts(weights, pans, count):
    found = reach(WeightsPuzzle(pans=pans), weights, with_loads=False)
    assert (found.count, found.failed, verify(to_document(found))) == (count, None, None)


def test_a_billion_has_a_placing():
    weights = [3**power for power in range(20)]
    sides = model.placing(WeightsPuzzle(), weights, 10**9)
    assert sum(side * weight for side, weight in zip(sides, weights, strict=True)) == 10**9


@pytest.mark.parametrize(
    ("rules", "weights"), [({}, [1] * 1001), ({"spare": 3}, range(1, 101)), ({}, [5**n for n in range(17)])]
)
def test_too_much_is_refused(rules, weights):
    with pytest.raises(LimitError) as refusal:
        reach(WeightsPuzzle(**rules), weights)
    assert refusal.value.field == "have"


@pytest.mark.parametrize(
    ("puzzle", "numbers"),
    [
        (WeightsPuzzle(), [0]),
        (WeightsPuzzle(total=5), [1, 3]),
        (BagsPuzzle(2), [1]),
        (BagsPuzzle(2, coins=3), [0, 4]),
    ],
)
def test_numbers_against_the_rules_are_refused(puzzle, numbers):
    with pytest.raises(IllegalError):
        model.check_numbers(puzzle, numbers)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("1 to 40 g", "1-40"), ("6, 1,4", "1 4 6"), ("１到５克、６", "1-6"), ("[2..4; 3–9 and 11]", "2-9 11")],
)
def test_lists_as_people_type_them(typed, meant):
    assert runs_text(merged(parse_runs(typed, "loads"))) == meant


@pytest.mark.parametrize("typed", ["1.5", "-3", "9-2", "1,000", "2 kg", "1-2-3", "9" * 13, "1-11"])
def test_a_list_that_is_not_understood_is_refused(typed):
    with pytest.raises((MalformedError, LimitError)) as refusal:
        parse_numbers(typed, "have", 10)
    assert refusal.value.field == "have"


def test_given_numbers_keep_their_order_and_repeats():
    assert parse_numbers("5 1-3 5", "have", 5) == (5, 1, 2, 3, 5)
