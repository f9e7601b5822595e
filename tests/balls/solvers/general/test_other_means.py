"""The plans and bounds that do not come from the prover, each alone against brute force or the verifier."""

from math import inf
from random import Random

import pytest

from balance_app.balls import Puzzle, knowledge_after, parse_result
from balance_app.balls.plans.finding import Bound
from balance_app.balls.solvers.general import fallbacks
from balance_app.balls.solvers.general.knowledge import GeneralKnowledge
from balance_app.balls.solvers.general.level_planner import LevelPlanner
from balance_app.balls.solvers.general.parts import PartSearch
from balance_app.balls.solvers.general.shape_space import ShapeSpace
from balance_app.balls.solvers.general.tree_search import TreeSearch, suits_a_tree_search
from balance_app.balls.solvers.search.work_meter import WorkMeter
from balance_app.balls.verify.plans import verify_tree
from balance_app.search import Control
from tests.balls.solvers.general.plainly import fewest, random_rules, stated, truths


def unsolved(seeds, balls, most_cases, keep=lambda rules: True):
    drawn = (random_rules(Random(seed), balls) for seed in range(seeds))
    small = (rules for rules in drawn if keep(rules) and len(truths(rules)) <= most_cases)
    return [rules for rules in small if not GeneralKnowledge.start(stated(rules)).solved]


def work():
    return WorkMeter(Control())


def check(known, found, given=()):
    """The verifier also holds the plan to the weighings that it claims."""
    tree = found.strategy.unfold(known, Control())
    assert verify_tree(known.puzzle, tree, given, found.weighings).fault is None
    return tree


@pytest.mark.parametrize(
    "rules", unsolved(150, 4, 16, lambda rules: "uses" not in rules and rules.get("lies", 0) < 2)
)
def test_the_sure_way_gives_a_plan_exactly_if_there_is_one(rules, monkeypatch):
    monkeypatch.setattr(fallbacks, "rows_of", lambda known: inf)
    known = GeneralKnowledge.start(stated(rules))
    (found,) = fallbacks.fallbacks(known, work())
    if isinstance(found, Bound):
        assert (found.weighings, fewest(rules | {"lies": 0}, 5)) == (None, inf)
    else:
        check(known, found)


def test_plans_made_level_by_level_keep_every_rule():
    made = 0
    for rules in unsolved(150, 7, 60, lambda rules: rules.get("lies", 0) < 2):
        known, meter, found = GeneralKnowledge.start(stated(rules)), work(), None
        with meter.limited_to(2e5):
            found = LevelPlanner(known, meter).plan()
        if found:
            tree, made = check(known, found), made + 1
            assert list(found.strategy.weighing(known, ()).left) == list(tree.left)
    assert made > 60


@pytest.mark.parametrize(
    ("puzzle", "bound"),
    [(Puzzle(12, "light", fakes="any", genuine=1), 8), (Puzzle(26, fakes=2, lies=1), 9)],
)
def test_level_by_level_meets_the_counting_bound_where_there_is_room(puzzle, bound):
    known = GeneralKnowledge.start(puzzle)
    found = LevelPlanner(known, work()).plan(bound)
    assert found.weighings == bound
    for seed in range(20):
        node, path, random = known, (), Random(seed)
        while weighing := found.strategy.weighing(node, path):
            outcome, node = random.choice(list(node.branches(weighing).items()))
            path += (outcome,)
        assert node.solved


def test_a_fallback_goes_on_from_given_results():
    given = [parse_result("1 2 3 > 4 5 6"), parse_result("1 = 7")]
    known = knowledge_after(Puzzle(12, "heavy", fakes=2, uses=3), given)
    check(known, next(fallbacks.fallbacks(known, work())), given)


def asks_for_less(rules):
    return rules["goal"] not in ("name", "find", "exact") and rules["balls"] + rules["genuine"] <= 5


@pytest.mark.parametrize(
    "rules", unsolved(300, 5, 20, lambda rules: asks_for_less(rules) and "lies" not in rules)
)
def test_a_part_and_a_whole_tree_agree_with_brute_force(rules):
    known, needed = GeneralKnowledge.start(stated(rules)), fewest(rules, 3)
    exact = "uses" not in rules and rules["goal"] != "genuine"
    assert ShapeSpace(known, work()).least(known.shape) <= needed
    for weighings in 1, 2, 3:
        refuted = PartSearch(known, weighings, work()).bound() is not None
        assert refuted == (needed > weighings) or not (exact or refuted)
    if needed <= 3 and suits_a_tree_search(known, needed) and "uses" not in rules:
        found = TreeSearch(known, needed, work()).finish()
        assert found.weighings == needed
        check(known, found)


@pytest.mark.parametrize(
    "rules", unsolved(500, 3, 5, lambda rules: asks_for_less(rules) and rules.get("lies") == 1)
)
def test_with_a_lie_no_bound_is_above_brute_force(rules):
    known, needed = GeneralKnowledge.start(stated(rules)), fewest(rules, 4)
    assert ShapeSpace(known, work()).least(known.shape) <= needed
    assert needed == inf or PartSearch(known, needed, work()).bound() is None


@pytest.mark.parametrize(("balls", "fakes", "bound"), [(4, 2, 1), (5, 2, 2), (6, 2, 2), (6, 4, 1), (6, 3, 2)])
def test_pointing_to_a_fake_needs_an_end_for_most_balls(balls, fakes, bound):
    rules = {"balls": balls, "fake": "heavy", "fakes": fakes, "goal": "fake"}
    known = GeneralKnowledge.start(stated(rules))
    assert ShapeSpace(known, work()).least(known.shape) == bound <= fewest(rules, 3)
