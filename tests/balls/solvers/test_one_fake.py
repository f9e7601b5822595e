from itertools import accumulate, product

import pytest

from balance_app.balls import Case, Goal, Method, Outcome, Puzzle, Weighing, entropy, parse_result, solve
from balance_app.balls.model.ballset import BallSet
from balance_app.balls.model.classes import Classes
from balance_app.balls.model.counts import Counts
from balance_app.balls.model.tree import Fork
from balance_app.balls.plans.proof import Inseparable, NoGoodFirstWeighing, OutOfReach, TooManyAnswers
from balance_app.balls.presets import presets
from balance_app.balls.solvers.compare import compare
from balance_app.balls.solvers.one_fake.exhaustive import Exhaustive
from balance_app.balls.solvers.one_fake.optimal import Optimal, best_weighings
from balance_app.balls.solvers.one_fake.reach import fewest
from balance_app.errors import IllegalError, LimitError, UnsupportedError
from balance_app.search import Control, Status, StopCause
from balance_app.text.balls.plans import PRESET_TITLES
from tests.balls.brute_force import (
    NEVER,
    cases_in,
    fewest_by_counts,
    fewest_by_every_weighing,
    outcomes_by_counts,
)

ADAPTIVE = [Method.OPTIMAL, Method.EXHAUSTIVE, Method.DIRECT]


def every_puzzle(sizes, pans, genuine=(0, 1, 2)):
    for rules in product(sizes, ["either", "heavy", "light"], ("name", "find"), genuine, [False, True], pans):
        yield Puzzle(*rules)


def proved_fewest(puzzle):
    plan = solve(puzzle)
    if plan.status is Status.IMPOSSIBLE:
        assert isinstance(plan.proof, Inseparable)
        return NEVER
    plan.tree()
    assert plan.optimal
    return plan.weighings


@pytest.mark.parametrize("method", ADAPTIVE)
def test_every_classic_puzzle_to_130_gets_a_verified_plan_of_the_known_depth(method):
    for balls in range(3, 131):
        plan = solve(Puzzle(balls), method)
        plan.tree()
        assert plan.weighings == next(k for k in range(9) if balls <= (3**k - 3) // 2)


@pytest.mark.parametrize(
    ("rules", "most"),
    [
        ({"fake": "heavy"}, [9, 27, 81, 243]),
        ({"fake": "light", "maybe_none": True}, [8, 26, 80, 242]),
        ({}, [3, 12, 39, 120]),
        ({"maybe_none": True}, [3, 12, 39, 120]),
        ({"goal": "find"}, [4, 13, 40, 121]),
        ({"genuine": 1}, [4, 13, 40, 121]),
        ({"goal": "find", "genuine": 1}, [5, 14, 41, 122]),
    ],
)
def test_known_most_balls_for_two_to_five_weighings(rules, most):
    for weighings, balls in enumerate(most, 2):
        assert proved_fewest(Puzzle(balls, **rules)) == weighings
        assert proved_fewest(Puzzle(balls + 1, **rules)) == weighings + 1


def test_known_answers_with_pan_limits():
    assert [proved_fewest(Puzzle(n, pan=2)) for n in range(3, 17)] == [
        2,
        3,
        3,
        3,
        3,
        3,
        4,
        4,
        4,
        4,
        5,
        5,
        5,
        5,
    ]
    assert proved_fewest(Puzzle(20, pan=3)) == 5
    assert proved_fewest(Puzzle(20, pan=4)) == 4
    assert proved_fewest(Puzzle(30, "heavy", pan=4)) == 5


@pytest.mark.parametrize("balls", range(1, 6))
def test_optimal_agrees_with_trying_every_weighing(balls):
    for puzzle in every_puzzle([balls], [None, 1, 2], genuine=(0, 1)):
        assert proved_fewest(puzzle) == fewest_by_every_weighing(puzzle), puzzle


@pytest.mark.parametrize("pan", [None, *range(1, 8)])
def test_optimal_agrees_with_brute_force_for_all_rules_to_14_balls(pan):
    for puzzle in every_puzzle(range(1, 15), [pan]):
        start = tuple(solve(puzzle).start.counts)
        assert proved_fewest(puzzle) == fewest_by_counts(start, puzzle.goal is Goal.NAME, pan), puzzle


def positions():
    for genuine, none in product((0, 1, 3), (False, True)):
        yield from (Counts(either, 0, 0, genuine, none) for either in range(3, 15))
        yield from (Counts(0, heavy, 0, genuine, none) for heavy in range(3, 15))
    for heavy, light, genuine in product(range(1, 7), range(2, 7), (0, 1, 3)):
        yield Counts(0, heavy, light, genuine, False)


@pytest.mark.parametrize(("goal", "pan"), list(product((Goal.NAME, Goal.FIND), [None, 1, 2, 3])))
def test_from_any_position_each_method_takes_the_best_weighing_by_its_own_measure(goal, pan):
    def gain(parts):
        return entropy(map(cases_in, parts))

    def needs(parts):
        return 1 + max(fewest_by_counts(tuple(part), goal is Goal.NAME, pan) for part in parts)

    for counts in positions():
        puzzle = Puzzle(counts.suspects + counts.genuine, goal=goal, pan=pan)
        options = list(outcomes_by_counts(counts, pan))
        least = fewest_by_counts(tuple(counts), goal is Goal.NAME, pan)
        optimal = counts.after(Optimal(puzzle).choose(counts, Control()))
        assert fewest(puzzle, counts) == needs(optimal) == least
        assert gain(optimal) == max(gain(parts) for parts in options if needs(parts) == least)
        best = max(map(gain, options))
        assert gain(counts.after(Exhaustive(puzzle).choose(counts, Control()))) == best
        ends = list(accumulate(counts[:3], initial=1))
        knowledge = Classes(puzzle, *map(BallSet, map(range, ends, ends[1:])), counts.maybe_none)
        (advised,), proved = best_weighings(knowledge, Control(), 1)
        assert (entropy(knowledge.split(advised)), proved) == (best, True)


def test_direct_is_as_short_as_optimal_without_a_pan_limit():
    for puzzle in every_puzzle(range(3, 43), [None], genuine=(0, 1)):
        plan = solve(puzzle, Method.DIRECT)
        plan.tree()
        assert plan.optimal, puzzle


def test_direct_refuses_small_pans_and_several_fakes():
    with pytest.raises(UnsupportedError, match="pan limit"):
        solve(Puzzle(12, pan=2), Method.DIRECT)
    with pytest.raises(UnsupportedError, match="only one fake"):
        solve(Puzzle(6, "heavy", fakes=2), Method.DIRECT)


def test_the_classic_plan_uses_low_consecutive_numbers():
    root = solve(Puzzle(12)).root
    assert root.weighing == Weighing([1, 2, 3, 4], [5, 6, 7, 8])
    assert root.child(Outcome.LEFT_HEAVY).weighing == Weighing([1, 2, 5], [3, 4, 6])
    assert root.child(Outcome.BALANCED).weighing == Weighing([9, 10], [11, 1])


@pytest.mark.parametrize("method", Method)
def test_the_lazy_plan_is_the_whole_tree(method):
    def walk(node):
        if node is None or node.weighing is None:
            return node and node.knowledge.answer()
        return list(node.weighing.left), list(node.weighing.right), [walk(node.child(o)) for o in Outcome]

    def plain(tree):
        return (
            (list(tree.left), list(tree.right), list(map(plain, tree.branches)))
            if isinstance(tree, Fork)
            else tree
        )

    for puzzle in every_puzzle([4, 13], [None], genuine=(0, 1)):
        plan = solve(puzzle, method)
        assert walk(plan.root) == plain(plan.tree())


def test_thirteen_in_three_fails_at_the_first_weighing():
    plan = solve(Puzzle(13), most_weighings=3)
    assert (plan.status, plan.weighings, plan.lower_bound) == (Status.IMPOSSIBLE, None, 4)
    assert isinstance(plan.proof, NoGoodFirstWeighing)
    assert [max(row.answers) for row in plan.proof.rows] == [22, 18, 14, 10, 10, 12]
    assert solve(Puzzle(13), most_weighings=2).proof == TooManyAnswers(26, 2)


def test_the_figures_in_every_proof_add_up():
    kinds = set()
    for puzzle in every_puzzle([3, 4, 13, 14, 40, 41, 100, 364], [None, 1, 4, 30], genuine=(0, 1)):
        plan = solve(puzzle)
        kinds.add(type(plan.proof))
        assert plan.proof.weighings == plan.weighings - 1
        match plan.proof:
            case TooManyAnswers(answers, weighings):
                assert plan.start.answer_count == answers > 3**weighings
            case NoGoodFirstWeighing(weighings, rows):
                assert all(max(row.answers) > 3 ** (weighings - 1) for row in rows)
            case OutOfReach() as proof:
                assert proof.cleared + proof.unweighed < puzzle.balls
                assert sum(times for _, times in proof.capacities) == proof.weighings
    assert kinds == {TooManyAnswers, NoGoodFirstWeighing, OutOfReach}


@pytest.mark.parametrize(("balls", "method"), list(product([1, 2], Method)))
def test_one_or_two_balls_cannot_be_solved(balls, method):
    plan = solve(Puzzle(balls), method)
    assert (plan.status, plan.lower_bound) == (Status.IMPOSSIBLE, None)


def test_given_weighings_lead_to_the_known_answer():
    given = map(parse_result, ["A B C D = E F G H", "A B C I > E F J K", "A B I J = E F G H"])
    plan = solve(Puzzle(12), given=given)
    assert plan.weighings == 0
    assert plan.tree() == Case((11,), "light")


def test_contradictory_results_are_named_without_bystanders():
    with pytest.raises(IllegalError, match="“3 > 4” cannot be true together with “1 > 2”\\."):
        solve(Puzzle(12), given=map(parse_result, ["1 > 2", "5 = 6", "3 > 4"]))


def test_a_million_balls_can_be_stepped_through_but_not_unfolded():
    plan = solve(Puzzle(1_000_000))
    truth, node = Case((765_432,), "light"), plan.root
    while node.weighing:
        node = node.child(node.weighing.outcome_for(truth))
    assert node.knowledge.answer() == truth
    assert len(node.path) <= plan.weighings == 14
    with pytest.raises(LimitError, match="--summary"):
        plan.tree()


def test_a_cancelled_search_is_stopped_and_not_impossible():
    control = Control()
    control.cancel()
    plan = solve(Puzzle(40), Method.EXHAUSTIVE, control=control)
    assert (plan.status, plan.finding.stopped, plan.lower_bound) == (Status.STOPPED, StopCause.CANCELLED, 5)


def test_only_a_search_examines_weighings():
    trials = {trial.method: trial for trial in compare([12])}
    assert trials[Method.EXHAUSTIVE].examined > trials[Method.DIRECT].examined == 0
    assert {(trial.worst, trial.mean) for trial in trials.values()} == {(3, 3.0)}


def test_every_preset_has_a_title_and_a_solution():
    assert presets().keys() == PRESET_TITLES.keys()
    assert all(solve(puzzle).optimal for puzzle in presets().values())


@pytest.mark.parametrize(
    "rules", [{"balls": 0}, {"genuine": -1}, {"pan": 0}, {"fakes": 0}, {"fakes": 13}, {"balls": 1_000_001}]
)
def test_bad_rules_name_their_field(rules):
    with pytest.raises((IllegalError, LimitError)) as refusal:
        Puzzle(**rules)
    assert refusal.value.field in rules
