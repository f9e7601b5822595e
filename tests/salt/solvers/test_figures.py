"""Numbers that a wrong sign or bound would change without spoiling any solution."""

from fractions import Fraction

import pytest

from balance_app.errors import LimitError
from balance_app.salt import (
    MOST_DIGITS,
    Flaw,
    Rules,
    SaltPuzzle,
    SaltTree,
    parse_puzzle,
    solve,
)
from balance_app.salt.model.moves import Position
from balance_app.salt.solvers.space import SplitSpace
from balance_app.search import Control
from tests.salt.formats.test_document import check, pan, step


def test_a_pound_is_sixteen_ounces():
    assert parse_puzzle("1 lb", "1 oz", "4 oz, 12 oz").total == 16


def test_a_number_may_have_as_many_digits_as_the_limit_and_no_more():
    longest = "1" * MOST_DIGITS
    assert parse_puzzle("bag", longest, "1").weights == (int(longest),)
    with pytest.raises(LimitError):
        parse_puzzle("bag", longest + "1", "1")


def test_effort_counts_the_pans_that_hold_a_fraction():
    halves, whole = (solve(SaltPuzzle(total, [1], [Fraction(total, 2)] * 2)).solutions[0] for total in (5, 6))
    assert (halves.effort[-1], whole.effort[-1]) == (2, 0)


def test_the_levels_of_a_tree_stop_where_the_targets_are_made():
    def level_sizes(tree):
        level = [tree.root]
        for _ in range(tree.depth):
            level = [child for node in level for child in tree.children(node)]
            yield len(level)

    tree = SaltTree(SaltPuzzle(20, [4], [8, 12], Rules.SPLIT), 3)
    assert tree.levels() == list(level_sizes(tree))


def test_pouring_a_whole_heap_onto_one_pan_is_no_weighing():
    again = step("9", pan("9", ["2"]), pan("0", heaps=["11"]))
    fault = check(steps=[step("20", pan("9", ["2"]), pan("11")), again])
    assert (fault.flaw, fault.step) == (Flaw.WRONG_POUR, 2)


def test_a_split_tree_lasts_exactly_as_long_as_its_last_level():
    puzzle = SaltPuzzle(20, [2], [1, 19], Rules.SPLIT)
    space = SplitSpace(puzzle, start := Position.start(puzzle), Control())
    lasting = [space.has_path_of(space.state(start), depth) for depth in range(1, 9)]
    assert lasting == [size > 0 for size in SaltTree(puzzle, 8).levels()]
    assert not lasting[-1]
