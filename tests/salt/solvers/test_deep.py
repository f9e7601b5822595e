"""The bound and the order of search that bring six weighings within reach."""

from fractions import Fraction
from itertools import combinations, islice, pairwise
from random import Random

import pytest

from balance_app.salt import Position, SaltPuzzle, solve, to_document, verify
from balance_app.salt.solvers import solver, traversal
from balance_app.salt.solvers.bounds import DeviationBound
from balance_app.salt.solvers.space import FreeSpace
from balance_app.search import Control
from tests.salt.brute_force import effects, free_weighings, random_puzzle


def bound_allows(puzzle, positions, parts):
    """Whether the bound passes each of `positions`, though they lead to `parts`."""
    depth = len(positions) - 1

    def in_grains(masses):
        return tuple(int(mass * 2**depth) for mass in masses)

    deviation_bound = DeviationBound(in_grains(parts), in_grains(puzzle.weights), depth)
    return all(
        deviation_bound.is_enough(in_grains(heaps), depth - made) for made, heaps in enumerate(positions)
    )


@pytest.mark.parametrize(("total", "weights"), [(1000, [1]), (997, [3]), (101, [24]), (64, [])])
def test_the_deviation_bound_allows_every_way_to_every_target_in_three_weighings(total, weights):
    puzzle = SaltPuzzle(total, weights, [1])
    paths = [[(Fraction(total),)]]
    for _ in range(3):
        paths = [[*path, after] for path in paths for *_, after in free_weighings(puzzle, path[-1])]
    for path in paths:
        assert bound_allows(puzzle, path, path[-1])
        for poured in (*combinations(path[-1], 1), *combinations(path[-1], 2)):
            assert bound_allows(puzzle, path, (sum(poured), total - sum(poured)))


@pytest.mark.parametrize("seed", range(8))
def test_the_deviation_bound_allows_random_ways_of_five_weighings(seed):
    random = Random(seed)
    puzzle = SaltPuzzle(random.randint(5_000, 50_000), [random.randint(1, 20)], [1])
    path = [(puzzle.total,)]
    for _ in range(5):
        path.append(random.choice(sorted(free_weighings(puzzle, path[-1])))[-1])
    assert bound_allows(puzzle, path, path[-1])


def test_the_deviation_bound_alone_shows_that_4455_is_too_far_from_any_sixteenth_of_9973():
    deviation_bound = DeviationBound((4455 * 32, 5518 * 32), (2 * 32, 7 * 32), 5)
    assert [deviation_bound.is_enough((9973 * 32,), left) for left in range(6)] == [False] * 5 + [True]


def shared(solution):
    return sum(step.shares_a_pan for step in solution.steps)


@pytest.mark.parametrize("seed", range(24))
def test_best_first_finds_a_shortest_solution_with_the_fewest_shared_pans(seed, monkeypatch):
    monkeypatch.setattr(solver, "_DEPTH_FIRST_WEIGHINGS", -1)
    monkeypatch.setattr(traversal, "_MOST_WAITING", 1000 if seed % 3 else 0)
    random = Random(seed)
    total = random.randint(200, 400)
    puzzle = SaltPuzzle(total, [3, 7], [random.randint(1, total)]) if seed % 2 else random_puzzle(random)
    result, listed = solve(puzzle, 3), solve(puzzle, 3, all_shortest=True)
    assert (result.status, result.lower_bound) == (listed.status, listed.lower_bound)
    for solution in result.solutions:
        assert effects(solution) in set(map(effects, listed.solutions))
        assert shared(solution) == min(map(shared, listed.solutions))


def test_each_solution_of_the_best_first_search_shares_fewer_pans_than_the_last():
    puzzle = SaltPuzzle(9973, [2, 7], [4343])
    space = FreeSpace(puzzle, Position.start(puzzle), 5, Control())
    paths = traversal.BestFirstSearch(space).paths(space.state(Position.start(puzzle)), 5)
    counts = [sum(choice.setup.shares_a_pan for choice in path) for path in islice(paths, 6)]
    assert counts[0] > counts[-1] == 0
    assert all(later < earlier or not later for earlier, later in pairwise(counts))


@pytest.mark.parametrize("target", [517, 1720])
def test_six_weighings_take_little_work_and_may_need_no_cups(target):
    control = Control()
    result = solve(SaltPuzzle(9973, [2, 7], [target]), control=control)
    assert (result.weighings, shared(result.solutions[0])) == (6, 0)
    assert verify(to_document(result)) is None
    assert control.examined < 200_000
