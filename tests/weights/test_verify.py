import json
from importlib import import_module
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from balance_app.errors import InputError
from balance_app.weights import (
    BagsPuzzle,
    Flaw,
    Result,
    WeightsPuzzle,
    reach,
    read_choice,
    read_document,
    solve,
    to_document,
    verify,
    write_document,
)
from tests.weights import brute_force as plain

SAMPLES = Path(__file__).with_name("samples")


def sample(name, **changes):
    return json.dumps(json.loads((SAMPLES / f"{name}-1.json").read_text()) | changes)


@pytest.mark.parametrize("heavy", [False, True])
def test_the_verdict_on_random_numbers_is_that_of_brute_force(heavy, monkeypatch):
    if heavy:
        monkeypatch.setattr(import_module("balance_app.weights.verify"), "_MOST_BITS", -1)
    verdicts = []
    for random in map(Random, range(1500)):
        unit = random.choice([1, 1, 2, 3])
        weights = tuple(unit * random.randint(1, 7) for _ in range(random.randint(1, 5)))
        puzzle = replace(plain.random_weights_puzzle(random, 14), total=None)
        bags = plain.random_bags_puzzle(random)
        takes = tuple(random.randint(0, 12) for _ in range(bags.bags))
        for each, numbers in (puzzle, weights), (bags, takes):
            verdicts.append(verify(to_document(Result(each, numbers, 0))) is None)
            assert verdicts[-1] == plain.works(each, numbers)
        assert verify(to_document(reach(puzzle, weights))) is None
    assert 0.2 < sum(verdicts) / len(verdicts) < 0.8


def test_one_gap_in_a_billion_is_found():
    weights = (*(3**power for power in range(19)), 3**19 + 1)
    fault = verify(to_document(Result(WeightsPuzzle("1-1000000000"), weights, 20)))
    assert (fault.flaw, fault.value) == (Flaw.MISSED_LOAD, 3**19 // 2 + 1)


@pytest.mark.parametrize(
    ("name", "result"),
    [
        ("sets", solve(WeightsPuzzle("1-7", total=7), 3, all_sets=True)),
        ("takes", solve(BagsPuzzle(4, fakes="any", least="largest"))),
        ("reach", reach(WeightsPuzzle("1-12"), (1, 4, 6))),
    ],
)
def test_the_samples_are_what_is_written_and_they_hold(name, result):
    document = read_document(sample(name))
    assert document == to_document(result) == read_document(write_document(document))
    assert verify(document) is None


@pytest.mark.parametrize(
    ("name", "changes", "flaw"),
    [
        ("sets", {"weights": [1, 2, 5]}, Flaw.NOT_ALLOWED),
        ("sets", {"sets": [[1, 2, 4], [2, 2, 3]]}, Flaw.MISSED_LOAD),
        ("sets", {"lower_bound": 4}, Flaw.WRONG_BOUND),
        ("sets", {"lower_bound": None}, Flaw.WRONG_BOUND),
        ("sets", {"status": "impossible"}, Flaw.WRONG_STATUS),
        ("sets", {"most": 2}, Flaw.WRONG_STATUS),
        ("sets", {"sets": [[1, 3, 3], [3, 1, 3]]}, Flaw.WRONG_SETS),
        ("sets", {"sets": [[1, 2, 4]]}, Flaw.WRONG_SETS),
        ("sets", {"sets": [[1, 3, 3], [1, 1, 2, 3]]}, Flaw.WRONG_SETS),
        ("takes", {"takes": [3, 4, 6, 7]}, Flaw.SAME_READING),
        ("takes", {"takes": [3, 5, 6]}, Flaw.NOT_ALLOWED),
        ("reach", {"status": "solved"}, Flaw.WRONG_STATUS),
        ("reach", {"reach": {"count": 11, "loads": [[1, 7], [9, 11]]}}, Flaw.WRONG_REACH),
        ("reach", {"reach": {"count": 10, "loads": [[1, 10]]}}, Flaw.WRONG_REACH),
        ("reach", {"reach": {"count": 10, "loads": [[1, 7], [9, 11]], "failed": [[8, 8]]}}, Flaw.WRONG_REACH),
    ],
)
def test_a_false_claim_is_caught(name, changes, flaw):
    assert verify(read_document(sample(name, **changes))).flaw is flaw


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"version": 2}, "Update Balance Lab"),
        ({"wieghts": [1]}, "nearest known key is “weights”"),
        ({"takes": [1]}, "mixes two puzzles"),
        ({"weights": [1.5]}, "does not hold what"),
        ({"puzzle": {"kind": "weights", "loads": "9-1"}}, "runs backwards"),
        ({"weights": None, "sets": None}, "nothing to check"),
    ],
)
def test_a_file_that_is_not_understood_gets_no_verdict(changes, words):
    with pytest.raises(InputError, match=words):
        verify(read_document(sample("sets", **changes)))


def test_a_game_can_start_from_a_file():
    assert read_choice(sample("sets")) == (WeightsPuzzle("1-7", total=7), 3, (1, 3, 3))
    unasked = write_document(to_document(reach(WeightsPuzzle(), (1, 4, 6), with_loads=False)))
    assert read_choice(unasked) == (WeightsPuzzle("1-11"), None, (1, 4, 6))
