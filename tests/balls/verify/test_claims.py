"""Everything that a plan's file says is checked, or is said not to be."""

import json

import pytest

from balance_app.balls import Puzzle, parse_fixed_plan, solve
from balance_app.balls.check import check_exported, check_typed
from balance_app.balls.formats.document import plan_json
from balance_app.errors import MalformedError
from balance_app.text.balls.checking import report_sentence, unchecked_lines


def written(balls=12, method="optimal", **rules):
    return json.loads(plan_json(solve(Puzzle(balls, **rules), method), ""))


def verdict(document):
    checked = check_exported(json.dumps(document))
    assert (checked.plan is None) == (checked.report.fault is not None)
    return " ".join([report_sentence(checked.report), *unchecked_lines(checked)])


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (
            {"lower_bound": 4},
            "It says that at least 4 weighings must be made, but its own tree takes only 3 weighings.",
        ),
        ({"lower_bound": None}, "It claims that no number of weighings is enough"),
        ({"status": "impossible"}, "Its “status” says that the puzzle was not solved"),
        ({"status": "stopped"}, "Its “status” says"),
        ({"cause": "time"}, "Its “cause” says"),
        ({"reason": "No."}, "Its “reason” says"),
        ({"fixed": []}, "Its “fixed” list and its tree differ at weighing 1."),
    ],
)
def test_a_false_claim_fails_a_right_tree(change, fault):
    assert verdict(written() | change).startswith(f"The plan is wrong. {fault}")


@pytest.mark.parametrize(
    ("tamper", "weighing"),
    [
        (lambda fixed: fixed.reverse(), 1),
        (lambda fixed: fixed[1].update(left=fixed[1]["right"], right=fixed[1]["left"]), 2),
        (lambda fixed: fixed[2]["left"].append(fixed[2]["left"][0]), 3),
        (lambda fixed: fixed.pop(), 3),
        (lambda fixed: fixed.append(fixed[0]), 4),
    ],
)
def test_the_fixed_list_must_be_the_tree(tamper, weighing):
    document = written(method="fixed")
    document["fixed"][0]["left"].reverse()
    assert "always works" in verdict(document)
    tamper(document["fixed"])
    assert verdict(document).endswith(f"differ at weighing {weighing}.")


def test_a_fixed_plan_with_a_needless_weighing_reads_back():
    typed = parse_fixed_plan("1 v 2\n1 v 3\n2 v 3", Puzzle(fake="heavy"))
    assert "always works" in verdict(json.loads(plan_json(check_typed(typed).plan, "")))


@pytest.mark.parametrize(
    ("branch", "said"),
    [
        ({"fake": [2], "is": "heavy"}, "always works"),
        ({"left": [1], "right": [2], "balanced": {"fake": [1]}}, "within 1 weighing."),
        ({"left": [1], "right": [9]}, "Weighing 2 uses ball 9"),
        ({"left": [1], "right": []}, "Weighing 2 needs equally many"),
        ({"left": [1], "right": [2], "balanced": {"fake": [0]}}, "After weighing 2 it has an answer"),
        ({"fake": [3], "is": "heavy"}, "After weighing 1 it has an answer that the puzzle does not allow."),
        ({"fake": [1], "is": "light"}, "does not allow"),
        ({"fake": [1, 2]}, "does not allow"),
        ({"fake": [1, 1]}, "does not allow"),
        ({"fake": []}, "does not allow"),
    ],
)
def test_a_branch_that_no_case_reaches_must_still_be_legal(branch, said):
    document = written(2, fake="heavy")
    assert document["tree"]["balanced"] is None
    document["tree"]["balanced"] = branch
    assert said in verdict(document)


@pytest.mark.parametrize(
    ("place", "key", "message"),
    [
        (lambda d: d, "lowerbound", "“lowerbound” at $. The nearest known key is “lower_bound”."),
        (lambda d: d["puzzle"], "maybe-none", "at $.puzzle. The nearest known key is “maybe_none”."),
        (lambda d: d["fixed"][1], "Right", "at $.fixed[1]. The nearest known key is “right”."),
        (
            lambda d: d["tree"]["balanced"],
            "balance",
            "at $.tree.balanced. The nearest known key is “balanced”.",
        ),
        (lambda d: d["tree"], "fake", "both a weighing and an answer"),
    ],
)
def test_a_key_that_is_not_understood_is_refused(place, key, message):
    document = written(method="fixed")
    place(document)[key] = [1]
    with pytest.raises(MalformedError) as refusal:
        verdict(document)
    assert message in str(refusal.value)


def test_what_replaying_cannot_show_is_said():
    assert verdict(written(13)).endswith(
        "within 4 weighings. Not checked: the file says that it needs at least 4 weighings. "
        "Counting the answers shows only that it needs at least 3. "
        "Not checked: how the plan was found (method, examined)."
    )
    bare = {key: written()[key] for key in ("format", "version", "puzzle", "tree", "lower_bound")}
    assert verdict(bare) == "The plan always works: it is right in all 24 cases, within 3 weighings."


def test_a_rule_that_is_given_twice_is_refused():
    text = json.dumps(written()).replace('"balls"', '"maybe_none": true, "balls"')
    with pytest.raises(MalformedError, match="“maybe_none” twice"):
        check_exported(text)
