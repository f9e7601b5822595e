"""Why a plan makes each weighing. The numbers in a reason are checked by listing the cases."""

import re
from collections import Counter
from itertools import combinations

import pytest

from balance_app.balls import Outcome, Puzzle, Weighing, solve
from balance_app.balls.model.information import entropy
from balance_app.balls.plans.nodes import StrategyNode
from balance_app.balls.presets import presets
from balance_app.text.balls.reasons import reasons


def every_reason(plan):
    nodes = [StrategyNode(plan.root, ())]
    for node in nodes:
        if node.weighing:
            yield node, reasons(plan, node.knowledge, node.results, node.weighing)
            nodes += node.children()


def told(plan, *path):
    return next(lines for node, lines in every_reason(plan) if tuple(r.outcome for r in node.results) == path)


def split(known, weighing):
    return Counter(map(weighing.outcome_for, known.cases()))


def test_the_classic_is_explained_by_counting_and_by_its_ideas():
    plan = solve(Puzzle(12))
    assert told(plan) == [
        "Whatever happens, at most 8 cases are left, and 2 more weighings can settle up to 9. "
        "With 3 on each pan, 12 could be left, which is too many. "
        "With 5 on each pan, 10 could be left, which is too many."
    ]
    assert told(plan, Outcome.LEFT_HEAVY) == [
        "Whatever happens, at most 3 cases are left, and one more weighing can settle up to 3.",
        "Idea: balls 3 4 5 change pans, so the tilt reverses only if the fake has moved.",
    ]
    assert "ball 1 is known to be genuine" in told(plan, Outcome.BALANCED)[1]
    assert (
        told(plan, Outcome.LEFT_HEAVY, Outcome.LEFT_HEAVY)[0]
        == "Each outcome fits only one answer, so whatever happens, you then know it."
    )


@pytest.mark.parametrize(
    "puzzle",
    [Puzzle(12), Puzzle(13, genuine=1), Puzzle(25, "light"), Puzzle(20, pan=3), Puzzle(7, "heavy", fakes=2)],
)
def test_every_count_and_every_idea_is_true(puzzle):
    plan = solve(puzzle)
    for node, lines in every_reason(plan):
        text, known, sizes = " ".join(lines), node.knowledge, split(node.knowledge, node.weighing)
        most = re.search(r"at most (\d+) cases", text)
        assert max(sizes.values()) == (int(most[1]) if most else 1)
        for room in re.findall(r"can settle up to (\d+)", text):
            assert int(most[1]) <= int(room) == 3 ** (plan.weighings - len(node.results) - 1)
        suspects = sorted({ball for case in known.cases() for ball in case.fakes})
        for size, left in re.findall(r"With (\d+) on each pan, (\d+) could", text):
            other = Weighing(suspects[: int(size)], suspects[int(size) : 2 * int(size)])
            assert max(split(known, other).values()) == int(left) > int(room)
        for moved in re.findall(r"balls? ([\d ]+) changes? pans", text):
            reverse = Outcome(2 - node.results[-1].outcome)
            reversing = {
                case.fakes[0] for case in known.cases() if node.weighing.outcome_for(case) == reverse
            }
            assert reversing == set(map(int, moved.split()))


def test_the_exhaustive_method_says_what_it_tried_and_names_the_true_runner_up():
    plan = solve(Puzzle(6), "exhaustive")
    for node, lines in every_reason(plan):
        balls = list(plan.puzzle.all_balls)
        every = (
            Weighing(left, right)
            for size in (1, 2, 3)
            for left in combinations(balls, size)
            for right in combinations(set(balls) - set(left), size)
        )
        splits = {tuple(sorted(split(node.knowledge, each).values())) for each in every} - {
            (node.knowledge.case_count,)
        }
        best = sorted((f"{entropy(each):.2f}" for each in splits), reverse=True)[:2]
        assert re.findall(r"([\d.]+) bits", lines[-1]) == (best if len(best) == 2 else [])
    assert told(solve(Puzzle(12), "exhaustive"))[-1] == (
        "The exhaustive method tried this weighing first, and stopped, since none can split the cases more "
        "evenly. It leaves 8 / 8 / 8 cases (1.58 bits learnt on average); the runner-up, "
        "1 2 3 against 4 5 6, "
        "leaves 6 / 12 / 6 cases (1.50 bits learnt on average)."
    )


def test_the_counts_that_it_tried_add_up_to_the_whole_search():
    plan = solve(Puzzle(13), "exhaustive")
    tried = {
        node.knowledge.counts: int(found[1])
        if (found := re.search(r"tried (?:all )?(\d+)", lines[-1]))
        else 1
        for node, lines in every_reason(plan)
    }
    assert sum(tried.values()) == plan.examined > len(tried)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("lying_balance", "at most 27 possibilities, and 3 more weighings can settle up to 27."),
        ("digital", "The scale can give 6 different readings. Whatever happens, at most 10 cases are left."),
        ("small_pans", "at most 28 cases are left. This plan needs at most 4 more weighings."),
        ("one_genuine", "This plan needs at most one more weighing."),
    ],
)
def test_other_rules_have_reasons_of_their_own(name, reason):
    assert reason in told(solve(presets()[name]))[0]


def test_a_weighing_that_is_made_again_says_why():
    assert "Idea: this repeats weighing 1, in case the balance lied." in told(
        solve(Puzzle(2, "heavy", lies=1)), Outcome.LEFT_HEAVY
    )
