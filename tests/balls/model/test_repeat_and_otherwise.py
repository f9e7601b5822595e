"""`repeat` and `otherwise`, in the model and in the verifier, against lists of cases made by brute force."""

from itertools import combinations, permutations, product
from random import Random

import msgspec
import pytest

from balance_app.balls import (
    Possibility,
    Puzzle,
    knowledge_after,
    read_puzzle,
    solve,
    verify_tree,
    write_puzzle,
)
from balance_app.balls.referee import random_case
from balance_app.balls.verify import bundles
from balance_app.errors import IllegalError, InputError
from balance_app.search import Control, Status
from balance_app.text.balls.proofs import proof_sentence
from tests.balls.model.short_puzzles import labels, ring, ring_file
from tests.balls.solvers.general import plainly


def random_rules(random, most_balls):
    balls = random.randint(3, most_balls)
    ways = [plainly.random_possibility(random, random.randint(1, balls)) for _ in range(random.randint(1, 2))]
    for way in ways:
        if way["hide"] and random.random() < 0.7:
            way["repeat"] = random.choice(["row", "ring"])
    # A wider one with the same differences, so that there is something to take away.
    for way in random.choices(ways, k=random.choice([0, 1, 1, 1, 2])):
        hidden = [each for differences in way["hide"].values() for each in differences] or [1]
        group = random.sample(range(1, balls + 1), random.choice([balls, balls, max(balls - 1, len(hidden))]))
        wider = {
            "hide": {" ".join(map(str, group)): hidden},
            "label": random.choice("ccd"),
            "otherwise": True,
        }
        ways.append(wider | ({"repeat": random.choice(["row", "ring"])} if random.random() < 0.3 else {}))
    random.shuffle(ways)
    return {"balls": balls, "goal": random.choice(["which", "which", "exact", "ball"]), "possibility": ways}


def is_refused(rules):
    ways = [(way, plainly.placings(rules, way)) for way in rules["possibility"]]
    taken = {case for way, cases in ways if "otherwise" not in way for case in cases}
    left = [(way["label"], cases - taken) for way, cases in ways if "otherwise" in way]
    shared = any(one[0] != other[0] and one[1] & other[1] for one, other in combinations(left, 2))
    return shared or not all(cases for _, cases in left)


def listed(balls, held):
    """Every case of some hidings or bundles. One that two of them hold is there twice."""
    cases = []
    for each in held:
        found = set()
        for places in product(*(permutations(group, len(hidden)) for group, hidden in each.groups)):
            hidden = (difference for _, differences in each.groups for difference in differences)
            placed = dict(zip((ball for chosen in places for ball in chosen), hidden, strict=True))
            found.add((tuple(placed.get(ball, 0) for ball in range(1, balls + 1)), each.label))
        cases += found
    return sorted(cases)


@pytest.mark.parametrize("seed", range(300))
def test_the_model_and_the_verifier_hold_each_true_case_once(seed):
    rules = random_rules(Random(seed), 6)
    if is_refused(rules):
        with pytest.raises(msgspec.ValidationError, match="the cases that no other one has"):
            plainly.stated(rules)
        return
    puzzle, truths = plainly.stated(rules), plainly.truths(rules)
    assert listed(puzzle.balls, puzzle.disjoint_hidings) == truths
    assert listed(puzzle.balls, bundles.after_given(puzzle, (), Control())) == truths
    assert puzzle.cases == knowledge_after(puzzle).case_count == len(truths)
    assert read_puzzle(write_puzzle(puzzle)).puzzle == puzzle


@pytest.mark.parametrize(
    "seed", [seed for seed in range(60) if not is_refused(random_rules(Random(seed), 4))]
)
def test_the_fewest_weighings_are_those_of_brute_force(seed):
    rules = random_rules(Random(seed), 4)
    plan = solve(puzzle := plainly.stated(rules))
    if plan.status is Status.SOLVED:
        assert plan.weighings == plainly.fewest(rules, plan.weighings)
        assert verify_tree(puzzle, plan.tree()).fault is None
    else:
        assert (plan.status, plainly.fewest(rules, 4)) == (Status.IMPOSSIBLE, float("inf"))


@pytest.mark.parametrize(
    ("puzzle", "counts"),
    [
        (ring(26), {"neighbours": 26, "apart": 299}),
        (labels(7), {"right": 1, "wrong": 5039}),
    ],
)
def test_the_ring_and_the_labels_are_two_possibilities_each(puzzle, counts):
    held = puzzle.disjoint_hidings
    assert {label: sum(each.cases for each in held if each.label == label) for label in counts} == counts


def test_the_labels_on_six_coins_take_two_weighings():
    plan = solve(labels(6))
    assert (plan.weighings, plan.optimal) == (2, True)


def test_a_hidden_case_has_its_true_label():
    puzzle, random = ring(5), Random(1)
    drawn = {(case.fakes, case.label) for case in (random_case(puzzle, random) for _ in range(200))}
    assert drawn == {
        (pair, "neighbours" if pair[1] - pair[0] in (1, 4) else "apart")
        for pair in combinations(range(1, 6), 2)
    }


def test_a_case_with_two_labels_is_named_with_the_remedy():
    plan = solve(labels(4, otherwise=False))
    sentence = proof_sentence(plan.proof)
    assert plan.status is Status.IMPOSSIBLE
    assert sentence.startswith("One case is called both “right” and “wrong”")
    assert "balls 1, 2, 3, 4 differ by +1, +2, +3, +4." in sentence
    assert "add otherwise = true" in sentence


THIRD = '\n[[possibility]]\nlabel = "far"\notherwise = true\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            ring_file(3),
            "Line 12, “otherwise”: Possibility 2 is for the cases that no other one has, but none is left.",
        ),
        (
            ring_file(6) + THIRD + "hide = { '1 4' = [-1, -1] }",
            "Line 16, “otherwise”: Possibilities 2 and 3 are both",
        ),
        (ring_file(6) + THIRD, "Line 16, “otherwise”: Also say which cases there are to choose from"),
        (ring_file(6).replace('"ring"', '"circle"'), "Line 7, “repeat”: “circle” is not one of: row ring."),
        (
            ring_file(6).replace('"ring"', "true"),
            'Line 7, “repeat”: Write repeat = "row" or repeat = "ring".',
        ),
        (ring_file(6).replace("true", '"rest"'), "Line 12, “otherwise”: It needs true or false."),
        (ring_file(6).replace('"1 2" = [-1, -1]', ""), "Line 7, “repeat”: This possibility names no ball"),
        ("repeat = 'row'\n" + ring_file(6), "Line 1, “repeat”: It belongs to a possibility."),
        (ring_file(500), "Line 7, “repeat”: Repeating makes 501 possibilities, and the limit is 500."),
        (ring_file(200), "over 20,000 ways"),
    ],
)
def test_a_refusal_names_the_line_and_the_remedy(text, message):
    with pytest.raises(InputError) as refusal:
        read_puzzle(text)
    assert message in str(refusal.value)


def test_a_repeated_possibility_must_start_among_the_suspects():
    with pytest.raises(IllegalError, match="Ball 7 is not a suspect"):
        Puzzle(6, genuine=1, possibility=[Possibility({"6 7": (1, 1)}, repeat="ring")])


def test_the_verifier_holds_a_plan_to_the_cases_that_both_keys_give():
    tree = solve(ring(5)).tree()
    in_a_row = read_puzzle(ring_file(5).replace('"ring"', '"row"')).puzzle
    twice_labelled = read_puzzle(ring_file(5).replace("otherwise = true", "")).puzzle
    assert verify_tree(ring(5), tree).fault is None
    assert None not in (verify_tree(in_a_row, tree).fault, verify_tree(twice_labelled, tree).fault)
