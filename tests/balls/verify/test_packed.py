from random import Random

import msgspec
import numpy as np
import pytest

from balance_app.balls import Puzzle, solve, verify_tree
from balance_app.balls.formats.packed_json import tree_json
from balance_app.balls.model.packed_tree import PackedTree
from balance_app.balls.solvers.several.shape_plan import PlacedPlan
from balance_app.balls.verify import packed as verify_packed
from balance_app.balls.verify.packed import packed_fault
from balance_app.search import Control
from tests.balls.solvers.several.naive import random_game

PUZZLES = [
    Puzzle(3, "heavy", fakes=2),
    Puzzle(9, "light", pan=2, fakes=2),
    Puzzle(7, goal="find", genuine=1, fakes=3),
    Puzzle(26, fakes=2),
]


def packed(puzzle, given=()):
    plan = solve(puzzle, given=given)
    return plan.root.strategy.pack(Control()), plan.weighings


@pytest.mark.parametrize("puzzle", [*PUZZLES, Puzzle(130, "heavy", fakes=2)])
def test_the_json_is_that_of_the_tree_itself(puzzle):
    tree, _ = packed(puzzle)
    assert b"".join(tree_json(tree, Control())) == msgspec.json.encode(tree.unpacked(Control()))


@pytest.mark.parametrize("sides_at_once", [1 << 24, 100])
@pytest.mark.parametrize("puzzle", PUZZLES[1:])
def test_both_verifiers_agree_on_damaged_trees(puzzle, sides_at_once, monkeypatch):
    monkeypatch.setattr(verify_packed, "_SIDES_AT_ONCE", sides_at_once)
    monkeypatch.setattr(verify_packed, "_CASES_AT_ONCE", 50)
    random = Random(0)
    for given in (), random_game(puzzle, 1, 0):
        sound, weighings = packed(puzzle, given)
        assert packed_fault(puzzle, sound, given, weighings, Control()) is None
        for _ in range(25):
            tree = PackedTree(*map(np.copy, sound))
            damaged = random.choice([tree.pans, tree.fakes, tree.signs]).reshape(-1)
            index = random.randrange(len(damaged))
            step = random.choice([1, -1])
            damaged[index] = step * damaged[index] if damaged.dtype == np.int8 else damaged[index] + step
            fault = packed_fault(puzzle, tree, given, weighings, Control())
            if verify_tree(puzzle, tree.unpacked(Control()), given, weighings).fault:
                assert fault
            else:
                assert fault is None


def fault_in(puzzle=PUZZLES[0], weighings=1, **changes):
    """Of two heavy balls in three, or of a tree changed from that one."""
    arrays = {
        "sizes": [1],
        "pans": [[1], [2]],
        "links": [[~0, ~1, ~2]],
        "fakes": [[1, 3], [1, 2], [2, 3]],
        "signs": [1, 1, 1],
    }
    tree = PackedTree(**{name: np.array(values) for name, values in (arrays | changes).items()})
    return packed_fault(puzzle, tree, (), weighings, Control())


def test_each_fault_is_named():
    two_answers = {"fakes": [[1, 3], [1, 2]], "signs": [1, 1]}
    two_a_pan = {"sizes": [2], "pans": [[1, 4], [2, 5]]}
    with_spares = Puzzle(3, "heavy", genuine=2, fakes=2)
    assert fault_in() is fault_in(with_spares, **two_a_pan) is None
    assert fault_in(weighings=2) == "it takes 1 weighings"
    assert fault_in(**two_answers) == "the links do not make a tree"
    assert fault_in(links=[[~0, ~1, 0]], **two_answers) == "a case comes to no answer"
    assert fault_in(links=[[~2, ~1, ~0]]) == "an answer has the wrong fakes"
    assert fault_in(signs=[1, 0, 1]) == fault_in(signs=[1, 1, -1]) == "a direction is wrong"
    assert fault_in(sizes=[2]) == "the arrays do not fit"
    assert fault_in(pans=[[1], [1]]) == "a ball is on both pans"
    assert fault_in(**two_a_pan) == fault_in(pans=[[0], [2]]) == "a ball does not exist"
    assert fault_in(Puzzle(3, "heavy", genuine=2, pan=1, fakes=2), **two_a_pan) == "a pan is overloaded"
    assert (
        fault_in(with_spares, sizes=[2], pans=[[1, 1], [2, 5]]) == "a pan repeats a ball or is out of order"
    )
    assert fault_in(Puzzle(3, "heavy", fakes=2, lies=1)) == "the puzzle has a rule that is not replayed"


def test_a_plan_gives_no_tree_that_the_verifier_rejects(monkeypatch):
    plan = solve(PUZZLES[1])
    tree = plan.packed_tree(Control())
    monkeypatch.setattr(PlacedPlan, "pack", lambda *_: tree._replace(signs=-tree.signs))
    with pytest.raises(AssertionError, match="a direction is wrong"):
        plan.tree()
