from itertools import pairwise
from random import Random

import pytest

from balance_app.salt import Position, Rules, SaltPuzzle, SaltTree, solve, weigh
from balance_app.search import Control, StoppedError
from tests.salt.brute_force import effects, random_puzzle, tree_solutions

CLASSIC = SaltPuzzle(140, [2, 7], [50, 90])


def levels_of(tree):
    """The whole tree, a level at a time."""
    levels = [[tree.root]]
    for _ in range(tree.depth):
        levels.append([child for node in levels[-1] for child in tree.children(node)])
    return levels


@pytest.mark.parametrize("scale", [1, 2])
def test_the_classic_tree(scale):
    tree = SaltTree(SaltPuzzle(140 * scale, [2 * scale, 7 * scale], [50 * scale, 90 * scale], Rules.SPLIT), 3)
    assert tree.levels() == [len(level) for level in levels_of(tree)[1:]] == [2, 8, 37]
    assert [tree.count_solutions(child) for child in tree.children(tree.root)] == [1, 4]


def test_sets_of_heaps_under_free_rules():
    tree = SaltTree(CLASSIC, 3)
    sets = [{node.position.heaps for node in level} for level in levels_of(tree)[1:]]
    assert list(map(len, sets)) == [9, 146, 5408]
    assert tree.count_solutions(tree.root) == 56


@pytest.mark.parametrize(("rules", "depth"), [(Rules.SPLIT, 4), (Rules.FREE, 2)])
@pytest.mark.parametrize("seed", range(20))
def test_the_direct_last_step_agrees_with_the_full_tree(seed, rules, depth):
    puzzle = random_puzzle(Random(seed), rules)
    tree = SaltTree(puzzle, depth)
    levels = levels_of(tree)
    solutions = {node for level in levels for node in level if node.solution}
    assert set(tree_solutions(SaltTree(puzzle, depth), tree.root)) == solutions
    assert tree.count_solutions(tree.root) == len(solutions)
    assert tree.levels() == [len(level) for level in levels[1:]]
    on_the_way = {node for solution in solutions for node in tree.path(solution.steps)}
    for node in levels[0] + levels[1]:
        children = tree.children(node)
        marked = [child for row, child in enumerate(children) if children.leads_to_solution(row)]
        assert marked == [child for child in children if child in on_the_way]
        assert sorted(map(str, tree.plain_children(node))) == sorted(map(str, children))
        assert tree.leads_to_solution(node) == (node in on_the_way)


@pytest.mark.parametrize(
    "puzzle", [CLASSIC, SaltPuzzle(None, [1, 4], [13]), SaltPuzzle(140, [2, 7], [50], Rules.SPLIT)]
)
def test_every_step_in_the_tree_can_be_played(puzzle):
    for node in levels_of(SaltTree(puzzle, 2))[-1]:
        position = Position.start(puzzle)
        for step in node.steps:
            assert weigh(puzzle, position, step.action, step.take, step.left, step.right) == step
            position = position.after(step)
        assert position == node.position


def test_free_children_come_in_pages_with_solutions_first():
    tree = SaltTree(CLASSIC, 3)
    children = tree.children(tree.children(tree.root)[0])
    marks = [children.leads_to_solution(row) for row in range(len(children))]
    assert set(marks) == {True, False}
    assert marks == sorted(marks, reverse=True)
    assert [children[row] for row in range(len(children))] == list(children)


def test_a_solution_can_be_found_again_in_the_tree():
    tree = SaltTree(CLASSIC, 3)
    solution = solve(CLASSIC).solutions[0]
    path = tree.path(solution.steps)
    assert all(child in tree.children(parent) for parent, child in pairwise(path))
    assert path[-1].solution == solution
    assert effects(next(tree_solutions(tree, tree.root))) == effects(solution)


def test_a_stopped_count_is_not_remembered():
    tree = SaltTree(CLASSIC, 3)

    class Impatient(Control):
        def tick(self, examined=0):
            self.cancelled = self.examined > 300
            super().tick(examined)

    with pytest.raises(StoppedError):
        tree.count_solutions(tree.root, Impatient())
    assert tree.count_solutions(tree.root) == 56


def test_children_can_be_read_after_their_search_was_cancelled():
    tree, control = SaltTree(CLASSIC, 3), Control()
    children = tree.children(tree.root, control)
    control.cancel()
    assert len(list(children)) == 9


def test_a_deep_tree_that_arithmetic_rules_out_is_not_searched():
    tree = SaltTree(SaltPuzzle(140, [300], [5, 30]), 30)
    children = tree.children(tree.root)
    assert (len(children), children.leads_to_solution(0), tree.count_solutions(tree.root)) == (1, False, 0)


def test_the_levels_are_the_same_one_at_a_time():
    tree = SaltTree(CLASSIC, 2)
    assert list(tree.level_sizes(Control())) == [len(level) for level in levels_of(tree)[1:]]
