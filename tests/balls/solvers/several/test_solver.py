from math import comb

import pytest

from balance_app.balls.model.case import Case
from balance_app.balls.model.information import counting_bound
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.weighing import Weighing
from balance_app.balls.plans.plan import Node
from balance_app.balls.plans.proof import (
    DirectionShows,
    Exhausted,
    Inseparable,
    NoGoodFirstWeighing,
    TooManyAnswers,
    TooManyUnweighed,
)
from balance_app.balls.referee import knowledge_after
from balance_app.balls.solvers.several.bounds import quick_bound
from balance_app.balls.solvers.several.caseset import CaseSet
from balance_app.balls.solvers.several.fallback import fallback_plan
from balance_app.balls.solvers.several.solver import solve
from balance_app.balls.verify.packed import packed_fault
from balance_app.balls.verify.plans import verify_tree
from balance_app.outcomes import Outcome
from balance_app.search import Control, StopCause, StoppedError
from tests.balls.solvers.several.naive import (
    NEVER,
    RULES,
    every_weighing,
    fewest_weighings,
    random_game,
    small_puzzles,
)


def verified(puzzle, given=(), control=None, most_weighings=None):
    knowledge = knowledge_after(puzzle, given)
    finding = solve(knowledge, control or Control(), most_weighings)
    if finding.weighings:
        packed = finding.strategy.pack(Control())
        assert packed_fault(puzzle, packed, given, finding.weighings, Control()) is None
    if finding.strategy:
        tree = finding.strategy.unfold(knowledge, Control())
        assert verify_tree(puzzle, tree, given, finding.weighings).fault is None
    if finding.bound.weighings:
        assert finding.bound.proof.weighings == finding.bound.weighings - 1
    return finding


def assert_exact(puzzle, given=()):
    fewest, finding = fewest_weighings(puzzle, given), verified(puzzle, given)
    expected = None if fewest == NEVER else fewest
    assert (finding.weighings, finding.bound.weighings) == (expected, expected), (puzzle, given)


def heavy(balls, fakes, **rules):
    return Puzzle(balls, "heavy", fakes=fakes, **rules)


class StopAfter(Control):
    """Stops at a chosen tick, so that no test depends on a clock."""

    def __init__(self, ticks, cause):
        super().__init__()
        self.ticks, self.cause = ticks, cause

    def tick(self, examined=0):
        self.ticks -= 1
        if self.ticks < 0:
            raise StoppedError(self.cause)


def test_every_small_puzzle_takes_what_brute_force_takes():
    for puzzle in small_puzzles(7):
        assert_exact(puzzle)


@pytest.mark.parametrize(("fake", "goal"), RULES)
@pytest.mark.parametrize(
    ("balls", "fakes", "genuine", "pan"),
    [(8, 2, 0, None), (8, 3, 0, 2), (7, 3, 1, None), (7, 5, 0, None), (9, 2, 0, 1), (6, 4, 2, 1)],
)
def test_positions_in_mid_game_take_what_brute_force_takes(balls, fakes, genuine, pan, fake, goal):
    puzzle = Puzzle(balls, fake, goal, genuine, pan=pan, fakes=fakes)
    for seed in range(3):
        assert_exact(puzzle, random_game(puzzle, 1 + seed, seed))


@pytest.mark.parametrize(("fake", "goal"), RULES[1:])
@pytest.mark.parametrize("pan", [None, 1, 2])
def test_twelve_balls_are_settled_for_every_number_of_fakes(fake, goal, pan):
    for fakes in range(2, 11):
        finding = verified(Puzzle(12, fake, goal, pan=pan, fakes=fakes))
        assert finding.weighings == finding.bound.weighings


@pytest.mark.parametrize(
    ("balls", "fakes", "weighings"),
    [
        *((balls, 2, k) for k, balls in enumerate([4, 7, 13, 22, 38, 66, 115, 198, 344], 2)),
        *[(5, 2, 3), (6, 3, 3), (17, 3, 6), (24, 3, 7), (35, 3, 8), (49, 3, 9)],
        *[(8, 4, 4), (13, 4, 6), (16, 4, 7), (21, 4, 8), (27, 4, 9), (14, 5, 7), (17, 5, 8)],
    ],
)
def test_tight_puzzles_meet_the_counting_bound(balls, fakes, weighings):
    finding = verified(heavy(balls, fakes))
    assert finding.weighings == finding.bound.weighings == weighings == counting_bound(comb(balls, fakes))
    assert finding.bound.proof == TooManyAnswers(comb(balls, fakes), weighings - 1)


def test_three_fakes_in_fifty_need_ten_because_of_the_first_weighing():
    finding = verified(heavy(50, 3))
    assert finding.weighings == finding.bound.weighings == 10
    assert isinstance(finding.bound.proof, NoGoodFirstWeighing)
    assert min(max(row.answers) for row in finding.bound.proof.rows) == 6628


def test_a_tilt_shows_the_direction_even_if_it_is_not_sought():
    assert verified(Puzzle(11, goal="find", fakes=2)).bound.proof == DirectionShows(55, 4)


def test_small_pans_raise_the_bound():
    # After 30 weighings at best 4 balls are unweighed, with 6 pairs, and 24 pairs have only stood opposite.
    assert quick_bound(CaseSet.start(heavy(100, 2, pan=2)).shape) == (34, TooManyUnweighed(33, 30, 30))
    assert verified(heavy(12, 3, pan=1)).bound.proof == Exhausted(7)


@pytest.mark.parametrize("puzzle", [Puzzle(6, fakes=3), Puzzle(4, goal="find", fakes=2), Puzzle(3, fakes=3)])
def test_inseparable_cases_do_show_the_same_in_every_weighing(puzzle):
    proof = verified(puzzle).bound.proof
    assert isinstance(proof, Inseparable)
    assert proof.first != proof.second
    assert all(map(CaseSet.start(puzzle).allows, (proof.first, proof.second)))
    assert all(w.outcome_for(proof.first) == w.outcome_for(proof.second) for w in every_weighing(puzzle))


def test_a_solved_position_needs_no_weighing():
    finding = verified(Puzzle(3, goal="find", fakes=3))
    assert (finding.weighings, finding.strategy.tree) == (0, Case((1, 2, 3)))


def test_a_small_plan_opens_with_runs_of_the_lowest_balls():
    start = CaseSet.start(heavy(12, 2))
    assert solve(start, Control()).strategy.weighing(start, ()) == Weighing([1, 2, 3, 4], [5, 6, 7, 8])


def test_one_puzzle_always_gives_one_plan():
    start = CaseSet.start(heavy(35, 3))
    first, second = (solve(start, Control()).strategy.unfold(start, Control()) for _ in range(2))
    assert first == second


def assert_steps_follow_tree(node, tree):
    if isinstance(tree, Case):
        assert (node.weighing, node.knowledge.answer()) == (None, tree)
        return
    assert node.weighing == Weighing(tree.left, tree.right)
    for outcome, branch in zip(Outcome, tree.branches, strict=True):
        child = node.child(outcome)
        assert (child is None) == (branch is None)
        if child:
            assert_steps_follow_tree(child, branch)


@pytest.mark.parametrize("puzzle", [heavy(30, 2), Puzzle(11, "either", "find", 1, pan=3, fakes=3)])
def test_stepping_through_a_plan_follows_its_whole_tree(puzzle):
    start = CaseSet.start(puzzle)
    for strategy in solve(start, Control()).strategy, fallback_plan(start, Control()):
        assert_steps_follow_tree(Node(strategy, start), strategy.unfold(start, Control()))


def test_the_fallback_is_valid_under_every_rule_and_in_mid_game():
    for seed, puzzle in enumerate([*small_puzzles(7), heavy(60, 2, pan=2), Puzzle(25, pan=1, fakes=3)]):
        given = random_game(puzzle, seed % 3, seed)
        knowledge = knowledge_after(puzzle, given)
        if solve(knowledge, Control(), most_weighings=0).bound.weighings:
            plan = fallback_plan(knowledge, Control())
            assert verify_tree(puzzle, plan.unfold(knowledge, Control()), given, plan.depth).fault is None
            assert packed_fault(puzzle, plan.pack(Control()), given, plan.depth, Control()) is None


def test_two_million_cases_with_one_ball_a_pan_get_a_plan_without_deep_recursion():
    start = CaseSet.start(heavy(2000, 2, pan=1))
    finding = solve(start, Control())
    assert finding.bound.weighings == 1333 <= finding.weighings < 1600
    node, truth = Node(finding.strategy, start), next(start.cases())
    assert node.child(node.weighing.outcome_for(truth)).weighing == Weighing([3], [4])


def test_a_limit_under_the_bound_needs_no_search():
    finding = solve(CaseSet.start(heavy(2000, 2)), StopAfter(0, StopCause.TIME), most_weighings=13)
    assert (finding.bound.weighings, finding.strategy, finding.stopped) == (14, None, None)


def test_a_generous_limit_still_gives_the_fewest():
    assert verified(heavy(13, 2), most_weighings=9).weighings == 4


def test_a_limit_out_of_reach_keeps_the_search_going_and_is_not_called_impossible():
    puzzle = heavy(32, 3, pan=1)
    ticks = StopAfter(10**9, StopCause.TIME)
    ordinary = verified(puzzle, control=ticks)
    limit = ordinary.weighings - 1
    assert ordinary.stopped is None
    assert ordinary.bound.weighings <= limit
    harder = verified(
        puzzle, control=StopAfter(10**9 - ticks.ticks + 50, StopCause.TIME), most_weighings=limit
    )
    assert (harder.stopped, harder.bound) == (StopCause.TIME, ordinary.bound)


def test_the_time_limit_leaves_a_valid_plan():
    finding = verified(heavy(35, 3), control=StopAfter(100, StopCause.TIME))
    assert finding.stopped is StopCause.TIME
    assert finding.weighings > finding.bound.weighings == 8


@pytest.mark.parametrize("ticks", [0, 5, 100])
def test_cancelling_leaves_only_the_bound(ticks):
    finding = verified(heavy(115, 2), control=StopAfter(ticks, StopCause.CANCELLED))
    assert (finding.stopped, finding.strategy, finding.bound.weighings) == (StopCause.CANCELLED, None, 8)
