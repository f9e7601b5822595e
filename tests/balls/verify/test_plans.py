import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from balance_app.balls import Case, Direction, Method, Puzzle, parse_result, solve, verify_fixed, verify_tree
from balance_app.balls.check import check_exported
from balance_app.balls.formats.document import plan_json
from balance_app.balls.model.tree import Fork
from balance_app.balls.verify import plain
from balance_app.balls.verify.faults import BadBall, Confused, Overloaded, UnevenPans, WrongAnswer, WrongDepth
from balance_app.errors import InputError
from balance_app.text.balls.checking import report_sentence


def classic():
    return json.loads(plan_json(solve(Puzzle(12)), ""))


def test_the_documented_json():
    written = json.loads(plan_json(solve(Puzzle(3, "heavy")), ""))
    expected = {
        "format": "balance-plan",
        "version": 1,
        "puzzle": {
            "balls": 3,
            "fake": "heavy",
            "goal": "name",
            "genuine": 0,
            "maybe_none": False,
            "pan": None,
            "fakes": 1,
        },
        "status": "solved",
        "weighings": 1,
        "lower_bound": 1,
        "tree": {
            "left": [1],
            "right": [2],
            "left_heavy": {"fake": [1], "is": "heavy"},
            "balanced": {"fake": [3], "is": "heavy"},
            "right_heavy": {"fake": [2], "is": "heavy"},
        },
    }
    assert {key: written[key] for key in expected} == expected


@given(
    st.builds(
        Puzzle,
        st.integers(3, 30),
        st.sampled_from(["either", "light"]),
        st.sampled_from(("name", "find")),
        st.integers(0, 2),
        st.booleans(),
    ),
    st.sampled_from(Method),
)
def test_a_written_plan_reads_back_as_the_same_plan(puzzle, method):
    plan = solve(puzzle, method)
    opened = check_exported(plan_json(plan, "").decode()).plan
    assert (opened.puzzle, opened.weighings, opened.root.weighing) == (
        puzzle,
        plan.weighings,
        plan.root.weighing,
    )
    assert json.loads(plan_json(opened, ""))["tree"] == json.loads(plan_json(plan, ""))["tree"]


def test_a_plan_after_given_weighings_is_checked_from_there():
    plan = solve(Puzzle(12), given=[parse_result("1-4 > 5-8")])
    report = check_exported(plan_json(plan, "").decode()).report
    assert (report.cases, report.worst, report.fault) == (8, 2, None)


def last_fork(document):
    return document["tree"]["left_heavy"]["left_heavy"]


@pytest.mark.parametrize(
    ("tamper", "fault"),
    [
        (lambda d: d["tree"]["left"].pop(), UnevenPans),
        (lambda d: d["tree"].update(left=[], right=[]), UnevenPans),
        (lambda d: d["tree"].update(left=[1, 1, 3, 4]), BadBall),
        (lambda d: d["tree"].update(left=[1, 2, 3, 5]), BadBall),
        (lambda d: d["tree"].update(left=[1, 2, 3, 13]), BadBall),
        (lambda d: d["tree"].update(left=[0, 2, 3, 4]), BadBall),
        (lambda d: d["puzzle"].update(pan=3), Overloaded),
        (lambda d: d["tree"].update(balanced=None), WrongAnswer),
        (lambda d: d["tree"].update(balanced={"fake": [9], "is": "heavy"}), Confused),
        (lambda d: last_fork(d)["left_heavy"].update(fake=[9]), WrongAnswer),
        (lambda d: last_fork(d)["left_heavy"].update({"is": "light"}), WrongAnswer),
        (lambda d: last_fork(d)["left_heavy"].update({"is": None}), WrongAnswer),
        (lambda d: d["puzzle"].update(maybe_none=True), WrongAnswer),
        (lambda d: d.update(weighings=2), WrongDepth),
    ],
)
def test_a_tampered_plan_is_caught(tamper, fault):
    document = classic()
    tamper(document)
    checked = check_exported(json.dumps(document))
    assert isinstance(checked.report.fault, fault)
    assert checked.plan is None
    assert report_sentence(checked.report).startswith("The plan is wrong.")


def test_a_file_cannot_talk_its_way_to_optimal():
    document = json.loads(plan_json(solve(Puzzle(12, pan=1)), ""))
    document["puzzle"]["pan"] = None
    assert not check_exported(json.dumps(document)).plan.optimal


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 4}, "version 4"),
        ({"format": "other"}, "not a “balance-plan”"),
        ({"tree": None}, "no tree"),
        ({"tree": {}}, "neither"),
        ({"puzzle": {"balls": 0}}, "at least 1 ball"),
        ({"given": ["1 > 2", "1 < 2", "3 > 4"]}, "cannot be true together with"),
    ],
)
def test_a_file_that_is_no_plan_is_refused_with_the_cause(change, cause):
    with pytest.raises(InputError, match=cause):
        check_exported(json.dumps(classic() | change))


def test_two_confused_cases_really_do_look_alike():
    fault = verify_fixed(Puzzle(4), [([1], [2]), ([1], [3])]).fault
    assert (fault.first.fakes, fault.second.fakes) == ((4,), (4,))
    assert verify_fixed(Puzzle(4, goal="find"), [([1], [2]), ([1], [3])]).fault is None


@pytest.mark.parametrize("seed", range(40))
def test_the_report_is_the_same_however_long_the_cases_stay_in_bundles(seed, monkeypatch):
    random = Random(seed)
    puzzle = Puzzle(13, random.choice(["either", "light"]), random.choice(["name", "find"]), 1, seed % 2 == 0)
    results = [parse_result("1 2 = 3 4")] if seed % 3 == 0 else []
    tree = fork = solve(puzzle, given=results).tree()
    while isinstance(below := random.choice(fork.branches), Fork) and random.random() < 0.7:
        fork = below
    if seed % 4:
        name = random.choice(["left_heavy", "balanced", "right_heavy"])
        setattr(fork, name, Case((14,), Direction.HEAVY))
    listed_at_once = verify_tree(puzzle, tree, results)
    assert bool(listed_at_once.fault) == bool(seed % 4)
    monkeypatch.setattr(plain, "_MOST_LISTED", 0)
    monkeypatch.setattr(plain, "_CASES_A_BUNDLE", 0)
    assert verify_tree(puzzle, tree, results) == listed_at_once
