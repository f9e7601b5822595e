import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from balance_app.errors import MalformedError, UnsupportedError
from balance_app.salt import (
    Flaw,
    SaltFault,
    SaltPuzzle,
    read_document,
    read_solutions,
    solve,
    to_document,
    verify,
    write_document,
)
from balance_app.text.salt.results import verdict_text
from tests.salt.brute_force import random_puzzle


def pan(poured="0", weights=(), heaps=()):
    return {"weights": list(weights), "heaps": list(heaps), "poured": poured}


def step(take, left, right):
    return {"take": take.split(), "left": left, "right": right}


SPLIT = step("20", pan("9", ["2"]), pan("11"))


def document(steps=(SPLIT,), groups=(["9"], ["11"]), total="20", rules="free", **changes):
    return {
        "format": "balance-salt",
        "version": 1,
        "puzzle": {"total": total, "weights": ["2"], "targets": ["9", "11"], "rules": rules},
        "status": "solved",
        "weighings": len(steps),
        "lower_bound": 1,
        "solutions": [{"steps": list(steps), "groups": list(groups)}],
    } | changes


def check(**changes):
    return verify(read_document(json.dumps(document(**changes))))


def test_the_published_shape():
    assert json.loads(write_document(to_document(solve(SaltPuzzle(20, [2], [9, 11]))))) == document()
    assert check() is None


def test_a_bag_and_a_unit():
    written = json.loads(write_document(to_document(solve(SaltPuzzle(None, [2], [2], unit="lb")))))
    assert (written["puzzle"]["total"], written["puzzle"]["unit"]) == (None, "lb")
    assert written["solutions"][0]["steps"] == [step("bag", pan(weights=["2"]), pan("2"))]


@given(st.integers(0, 10_000), st.sampled_from(["free", "split"]))
def test_a_document_opens_as_it_was_written(seed, rules):
    result = solve(random_puzzle(Random(seed), rules), 3)
    opened = read_document(write_document(to_document(result)))
    assert opened == to_document(result)
    assert (opened.puzzle.read(), read_solutions(opened)) == (result.puzzle, result.solutions)


def test_pouring_together_before_a_weighing_is_valid():
    assert check(steps=[step("20", pan("10"), pan("10")), SPLIT | {"take": ["10", "10"]}]) is None


@pytest.mark.parametrize(
    ("wrong", "flaw"),
    [
        (step("20", pan("8", ["4"]), pan("12")), Flaw.MISSING_WEIGHT),
        (step("20", pan("10", ["2"]), pan("10", ["2"])), Flaw.MISSING_WEIGHT),
        (step("22", pan("11"), pan("11")), Flaw.MISSING_HEAP),
        (step("20", pan(heaps=["20"]), pan("20")), Flaw.MISSING_HEAP),
        (step("bag", pan(weights=["2"]), pan("2")), Flaw.WRONG_SOURCE),
        (step("", pan(weights=["2"]), pan("2")), Flaw.WRONG_SOURCE),
        (step("20", pan("9"), pan("11")), Flaw.UNBALANCED),
        (step("20", pan("9"), pan("9")), Flaw.WRONG_POUR),
        (step("20", pan("11"), pan("11")), Flaw.WRONG_POUR),
        (step("20", pan(), pan()), Flaw.WRONG_POUR),
    ],
)
def test_a_tampered_step_is_rejected(wrong, flaw):
    assert check(steps=[wrong]) == SaltFault(flaw, 1, 1)


def test_a_bag_cannot_be_split():
    assert check(total=None, steps=[SPLIT | {"take": ["bag"]}]) == SaltFault(Flaw.WRONG_POUR, 1, 1)


@pytest.mark.parametrize(
    "steps",
    [
        [step("20", pan(weights=["2"]), pan("2"))],
        [SPLIT, step("9", pan("4.5"), pan("4.5"))],
        [SPLIT, step("11", pan("1", heaps=["9"]), pan("10"))],
        [SPLIT, SPLIT | {"take": ["9", "11"]}],
        [step("20", pan("10"), pan("10")), *[step("10", pan("5"), pan("5"))] * 2],
    ],
)
def test_split_rules_are_held_to(steps):
    assert check(steps=steps, rules="split") == SaltFault(Flaw.BREAKS_SPLIT_RULES, 1, len(steps))
    assert getattr(check(steps=steps), "step", None) is None


@pytest.mark.parametrize(
    ("changes", "flaw"),
    [
        ({"groups": [["11"], ["9"]]}, Flaw.WRONG_GROUPS),
        ({"groups": [["9"]]}, Flaw.WRONG_GROUPS),
        ({"groups": [["9"], ["9", "2"]]}, Flaw.WRONG_GROUPS),
        ({"weighings": 2}, Flaw.WRONG_COUNT),
        ({"lower_bound": 2}, Flaw.WRONG_CLAIM),
        ({"most_weighings": 0}, Flaw.WRONG_CLAIM),
        ({"status": "impossible"}, Flaw.WRONG_CLAIM),
        ({"cause": "time"}, Flaw.WRONG_CLAIM),
        ({"reason": "No."}, Flaw.WRONG_CLAIM),
        ({"status": "stopped", "cause": "arithmetic"}, Flaw.WRONG_CLAIM),
        ({"status": "stopped", "solution_count": 1}, Flaw.WRONG_CLAIM),
    ],
)
def test_a_tampered_ending_is_rejected(changes, flaw):
    assert check(**changes) == SaltFault(flaw, 1)


def test_a_stopped_search_may_list_what_it_had_found():
    assert check(status="stopped", cause="memory", reason="Stopped.") is None


@pytest.mark.parametrize(("copies", "count"), [(1, 0), (1, 2), (2, 2), (2, 1)])
def test_the_count_is_that_of_the_different_solutions(copies, count):
    fault = check(solutions=document()["solutions"] * copies, solution_count=count)
    assert verdict_text(None, fault).startswith("The file is wrong. Its “solution_count” is not")


def test_what_replaying_cannot_show_is_said():
    opened = read_document(json.dumps(document(solution_count=1, levels=[99])))
    assert verdict_text(opened, verify(opened)).splitlines()[1:] == [
        "Not checked: that fewer weighings cannot do it (lower_bound).",
        "Not checked: that there are no other solutions (solution_count).",
        "Not checked: the size of the tree (levels).",
    ]


@pytest.mark.parametrize(
    ("changes", "nearest"),
    [
        ({"level": [1]}, "levels"),
        ({"puzzle": document()["puzzle"] | {"units": "g"}}, "unit"),
        ({"solutions": [document()["solutions"][0] | {"group": []}]}, "groups"),
        ({"steps": [SPLIT | {"taken": []}]}, "take"),
        ({"steps": [SPLIT | {"left": {"weight": ["2"]}}]}, "weights"),
    ],
)
def test_an_unknown_key_is_refused(changes, nearest):
    with pytest.raises(MalformedError, match=f"nearest known key is “{nearest}”"):
        check(**changes)


def test_every_solution_is_checked():
    solutions = [*document()["solutions"], *document(groups=[])["solutions"]]
    assert check(solutions=solutions) == SaltFault(Flaw.WRONG_GROUPS, 2)


def test_a_document_without_solutions_is_not_called_valid():
    with pytest.raises(UnsupportedError, match="nothing to check"):
        check(solutions=[])


@pytest.mark.parametrize("total", ["-20", "1e999999999", "1/0", "twenty", "9" * 5000, 20])
def test_only_exact_masses_are_read(total):
    with pytest.raises(MalformedError):
        check(total=total)


def test_a_heap_that_was_poured_out_is_gone():
    assert check(steps=[SPLIT, SPLIT]) == SaltFault(Flaw.MISSING_HEAP, 1, 2)
    halved = step("9", pan("9/2"), pan("9/2"))
    assert check(steps=[SPLIT, halved]) == SaltFault(Flaw.WRONG_GROUPS, 1)
