"""Each shortcut in the search may drop only what plain enumeration would reject."""

from fractions import Fraction
from random import Random

import pytest

from balance_app.salt import Position, SaltPuzzle
from balance_app.salt.model.grouping import Grouper
from balance_app.salt.solvers import loads
from balance_app.salt.solvers.space import Cut, FreeSpace
from balance_app.search import Control
from tests.salt.brute_force import makes, nets


def random_division(random, total, most_parts):
    marks = sorted(random.sample(range(1, total), random.randint(0, most_parts - 1)))
    return tuple(sorted(high - low for low, high in zip([0, *marks], [*marks, total], strict=True)))


def random_space(seed):
    random = Random(seed)
    scale = random.choice([1, 99_999_999_977])
    heaps = tuple(
        Fraction(heap * scale) for heap in sorted(random.sample(range(1, 900), random.randint(3, 4)))
    )
    targets = [random.randint(1, sum(heaps) // scale // 2) * scale for _ in range(random.randint(1, 2))]
    puzzle = SaltPuzzle(None if seed % 4 == 0 else sum(heaps), [random.randint(1, 9) * scale], targets)
    space = FreeSpace(puzzle, Position(heaps, ()), 2, Control())
    return space, space.state(Position(heaps, ()))


@pytest.mark.parametrize("seed", range(20))
def test_the_filter_and_bounds_keep_every_cut_that_can_finish(seed):
    space, state = random_space(seed)
    for heap in state.open:
        for piece in space.pieces(state, heap) - set(space.viable_pieces(state, heap, 2)):
            after = space.after(state, Cut(heap, piece))
            assert not space.is_solved(after)
            assert not any(space.last_pieces(after, last) for last in after.open)


def test_the_filter_drops_most_cuts_of_a_hard_position():
    start = Position((Fraction(9), Fraction(4982), Fraction(4982)), ())
    space = FreeSpace(SaltPuzzle(9973, [2, 7], [4455]), start, 2, Control())
    state = space.state(start)
    pieces = space.pieces(state, state.heaps[-1])
    assert len(space.filtered(state, state.heaps[-1], pieces)) < len(pieces) / 10


def most_blocks(first, second):
    """Deal both sides out in every order, and count the moments at which they are level."""

    def deal(first, second, lead):
        if lead > 0:
            return deal(second, first, -lead)
        return max(
            (
                deal(first[:index] + first[index + 1 :], second, lead + mass) + (lead + mass == 0)
                for index, mass in enumerate(first)
            ),
            default=0,
        )

    return deal(first, second, 0)


@pytest.mark.parametrize("seed", range(60))
def test_grouping_matches_brute_force(seed):
    random = Random(seed)
    heaps, parts = random_division(random, 11, 6), random_division(random, 11, 5)
    grouper, blocks = Grouper(Control()), most_blocks(heaps, parts)
    assert grouper.can_pair(heaps, parts, blocks)
    assert not grouper.can_pair(heaps, parts, blocks + 1)
    assert (grouper.groups(heaps, parts[1:]) is not None) == makes(heaps, parts[1:])


def test_loads_are_whole_when_built_in_batches():
    masses = (1, 3, 10, 31, 95, 290, 880, 2700, 8200)
    smallest = loads.smallest_loads(masses, Control())
    assert smallest.keys() == loads.nets(masses, Control()) == nets(masses)
    assert all(sum(load) == net for net, load in smallest.items())


def test_a_load_has_as_few_masses_as_can_be():
    assert loads.smallest_loads((1, 2, 3, 7), Control())[4] in [(1, 3), (-3, 7)]


def test_many_heaps_are_grouped_without_trying_every_subset():
    class Counting(Control):
        def tick(self, examined=0):
            super().tick(1)

    control = Counting()
    assert Grouper(control).groups(tuple(range(2, 62, 2)), (465,)) is None
    assert control.examined < 100_000
