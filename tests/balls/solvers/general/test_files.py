import json
from pathlib import Path
from random import Random

import pytest

from balance_app.balls import Possibility, Puzzle, PuzzleFile, read_puzzle, solve, verify_fixed, write_puzzle
from balance_app.balls.check import check_exported
from balance_app.balls.formats.document import plan_json
from balance_app.balls.verify.faults import Confused, Overused, UnevenPans, WrongAnswer, WrongInstrument
from balance_app.errors import InputError, LimitError, MalformedError
from balance_app.search import Status
from tests.balls.model.short_puzzles import labels, ring
from tests.balls.solvers.general.plainly import random_rules, stated

SAMPLES = Path(__file__).parent / "samples"


@pytest.mark.parametrize("seed", range(60))
def test_a_puzzle_and_its_plan_come_back_from_their_files(seed):
    puzzle = stated(random_rules(Random(seed), 3))
    assert read_puzzle(write_puzzle(puzzle, 'A "题"\\', 3)) == PuzzleFile(puzzle, 'A "题"\\', 3)
    if (plan := solve(puzzle)).status is Status.SOLVED:
        checked = check_exported(text := plan_json(plan, "").decode())
        assert (checked.puzzle, checked.report.fault) == (puzzle, None)
        assert (checked.report.cases, checked.report.worst) == (puzzle.cases, plan.weighings)
        assert json.loads(text)["version"] == (1 if puzzle.is_plain else 2)


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.json")), ids=lambda path: path.stem)
def test_samples_of_each_version_still_check(sample):
    assert check_exported(sample.read_text(encoding="utf-8")).report.fault is None


@pytest.mark.parametrize(
    "puzzle", [ring(5), labels(4), Puzzle(5, possibility=[Possibility({"1 2": (1, 1)}, repeat="row")])]
)
def test_repeat_and_otherwise_are_written_as_version_3(puzzle):
    checked = check_exported(text := plan_json(solve(puzzle), "").decode())
    assert (json.loads(text)["version"], checked.puzzle, checked.report.fault) == (3, puzzle, None)


def test_a_plain_puzzle_keeps_its_json():
    document = json.loads(plan_json(solve(Puzzle(2, "heavy", fakes="0-1")), ""))
    assert list(document["puzzle"]) == ["balls", "fake", "goal", "genuine", "maybe_none", "pan", "fakes"]
    assert document["tree"]["balanced"] == {"fake": [], "is": None}


def checked(puzzle, tree):
    return check_exported(
        json.dumps({"format": "balance-plan", "version": 2, "tree": tree}), puzzle=puzzle
    ).report


def fork(left, right, *below):
    return {"left": left, "right": right} | dict(
        zip(["left_heavy", "balanced", "right_heavy"], below, strict=True)
    )


HONEST = fork([1], [2], {"heavy": [1]}, {"heavy": [3]}, {"heavy": [2]})


def test_the_verifier_replays_every_lie():
    assert checked(Puzzle(3, "heavy", uses=1), HONEST).fault is None
    assert isinstance(checked(Puzzle(3, "heavy", lies=1), HONEST).fault, Confused)
    thrice = [((1,), (2,))] * 3
    assert [verify_fixed(Puzzle(3, "heavy", lies=1), thrice[:count]).fault is None for count in (2, 3)] == [
        False,
        True,
    ]
    assert verify_fixed(Puzzle(3, "heavy", lies=1, uses=2), thrice).fault == Overused(3, 1, 2)


def test_the_verifier_finds_the_one_wrong_case_among_millions():
    puzzle = Puzzle(100, "light", "genuine", fakes=4)
    tree = json.loads(plan_json(solve(puzzle), ""))["tree"]
    assert checked(puzzle, tree).cases == 3_921_225
    leaf = tree["balanced"]["balanced"]["genuine"]
    leaf.append(max(set(puzzle.suspects) - set(leaf)))
    fault = checked(puzzle, tree).fault
    assert isinstance(fault, WrongAnswer)
    assert leaf[-1] in fault.truth.fakes


@pytest.mark.parametrize(
    ("rules", "tree", "fault"),
    [
        ({"uses": 1}, fork([1], [2], HONEST, {"heavy": [3]}, {"heavy": [2]}), Overused),
        ({"scale": "digital"}, HONEST, WrongInstrument),
        ({"uses": 1}, {"on": [1], "readings": {}}, UnevenPans),
        ({"scale": "digital"}, {"on": [1], "readings": {"1": {"heavy": [1]}}}, WrongAnswer),
        ({"goal": "count"}, {"count": 2}, WrongAnswer),
        ({"goal": "direction"}, {"label": "light"}, WrongAnswer),
        (
            {"goal": "genuine", "how_many": 2},
            fork([1], [2], *({"genuine": [ball]} for ball in (2, 1, 1))),
            WrongAnswer,
        ),
        ({"goal": "ball"}, fork([1], [2], {"light": [1]}, {"genuine": [1]}, {"genuine": [1]}), WrongAnswer),
        ({"goal": "exact"}, fork([1], [2], *({"differences": {ball: 2}} for ball in (1, 3, 2))), WrongAnswer),
    ],
)
def test_wrong_plans(rules, tree, fault):
    assert isinstance(checked(Puzzle(3, "heavy", **rules), tree).fault, fault)


@pytest.mark.parametrize("leaf", [{"count": 1}, {"fake": [1], "heavy": [2]}, {"heavy": [1], "light": [1]}])
def test_a_leaf_that_is_not_wholly_understood_is_refused(leaf):
    with pytest.raises(MalformedError, match="does not answer the goal"):
        checked(Puzzle(3, lies=1), leaf)


WAY = "balls = 9\n[[possibility]]\nhide = {}\n\n[[possibility]]\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("balls = 9\nlie = 1", "Line 2, “lie”: There is no such key. The nearest is “lies”."),
        ("coins = 9", "Line 1, “coins”: There is no such key. The nearest is “balls”."),
        ("fake = 'heavy'", "Add a line: balls = 12"),
        ("balls = 9\n\nfake = heavy", "Line 3: “fake = heavy” cannot be read. Write key = value"),
        ("balls = 9\nfake = “heavy”", "Line 2: “fake = “heavy”” has a curly quote"),
        ("balls = 9\nballs = 8", "Line 2: “balls = 8” repeats a key"),
        ("balls = 9.5", "Line 1, “balls”: It needs one whole number."),
        ("balls = 9\ngoal = 'sort'", "Line 2, “goal”: “sort” is not one of: name find exact"),
        ("balls = 9\nfakes = 'some'", "Line 2, “fakes”: “some” is not a number of fakes."),
        ("balls = 9\nhow_many = 2", "Line 2, “how_many”: “how_many” has no meaning for the goal “name”."),
        ("balls = 9\nhide = {}", "Line 2, “hide”: It belongs to a possibility."),
        ("balls = 9\n[possibility]\nhide = {}", "Line 2, “possibility”: Start each one with a line [["),
        ("fake = 'either'\n" + WAY, "Line 1, “fake”: Possibilities replace “fake”."),
        (WAY + "hide = {}\nlies = 1", "Line 7, “lies”: It belongs to the whole puzzle. Move it above"),
        (WAY + "label = 'a'", "Line 5, “hide”: Say what is hidden"),
        (WAY + "hide = { 1-10 = [1] }", "Line 6, “hide”: Ball 10 is not a suspect"),
        (WAY + "hide = { 1-3 = [1], 3-4 = [1] }", "Line 6, “hide”: Ball 3 is in two groups"),
        (WAY + "hide = { 1 = [1, 1] }", "Line 6, “hide”: The group “1” has too few balls"),
        (WAY + "hide = { 1 = [0.5] }", "Line 6, “hide”: Differences are whole numbers"),
        (WAY + "hide = { '3-1' = [1] }", "Line 6, “hide”: The range 3-1 runs backwards."),
        ("goal = 'which'\n" + WAY + "hide = {}", "Line 3, “label”: The goal “which” asks for a label."),
        ("balls = 40\nfakes = 'any'", "Line 2, “fakes”: To find every fake under these rules the limit is"),
    ],
)
def test_a_bad_file_names_the_line_the_key_and_the_remedy(text, message):
    with pytest.raises(InputError) as refusal:
        read_puzzle(text)
    assert message in str(refusal.value)


def test_a_file_may_be_typed_loosely():
    text = '\ufeff```\nballs =\xa0"9"\r\ngoal = "Ｆind"\r\n'
    text += '[[possibility]]\r\nhide = { "1, 2, 3" = 1, "D-F" = [0, -1] }'
    assert read_puzzle(text).puzzle == Puzzle(
        9, goal="find", possibility=[Possibility({"1-3": [1], "4-6": [-1]})]
    )


@pytest.mark.parametrize(
    "rules",
    [
        {"balls": 5001, "lies": 1},
        {"lies": 6},
        {"uses": 101},
        {"balls": 5000, "fakes": 100, "goal": "genuine"},
        {"balls": 101, "fakes": "any", "goal": "count"},
        {"balls": 16, "possibility": [Possibility({"1-16": range(1, 17)})], "goal": "ball"},
        {
            "balls": 40,
            "possibility": [Possibility({f"{ball}-40": [1] * 8}) for ball in range(1, 30)],
            "goal": "count",
        },
        {"balls": 250, "possibility": [Possibility({f"{ball}-250": [1]}) for ball in range(1, 250)]},
    ],
)
def test_a_puzzle_past_a_limit_is_refused_when_it_is_stated(rules):
    with pytest.raises(LimitError):
        Puzzle(**rules)
