"""The number line tells the truth about each load and reading, and stays legible in the window's pane."""

from itertools import combinations, pairwise, product
from random import Random

import pytest

from balance_app.drawing.shapes import Box, Text
from balance_app.drawing.weights.number_line import State, cells, number_line
from balance_app.weights import BagsPuzzle, WeightsPuzzle


def weighable(puzzle, weights):
    sides = product((0, 1, -1) if puzzle.pans == "both" else (0, 1), repeat=len(weights))
    masses = {sum(side * weight for side, weight in zip(each, weights, strict=True)) for each in sides}
    loads = list(puzzle.each_load())
    if not puzzle.infer:
        return masses & {*loads}
    alike = (pair for pair in pairwise(loads) if not any(pair[0] <= mass <= pair[1] for mass in masses))
    return {*loads} - {load for pair in alike for load in pair}


@pytest.mark.parametrize("seed", range(40))
def test_each_load_is_shown_as_brute_force_finds_it(seed):
    random = Random(seed)
    puzzle = WeightsPuzzle("1-25", random.choice(["both", "one"]), infer=seed % 2 == 0, spare=seed % 3 // 2)
    weights = [random.randint(1, 12) for _weight in range(4)]
    always = set.intersection(*(weighable(puzzle, kept) for kept in combinations(weights, 4 - puzzle.spare)))
    shown = cells(puzzle, weights)
    assert {cell.value for cell in shown if cell.state.works} == always
    assert {cell.value for cell in shown if cell.state is not State.MISSED} == weighable(puzzle, weights)


def test_a_load_between_two_that_balance_can_be_worked_out():
    three, four = cells(WeightsPuzzle("1-9", infer=True), [2, 6])[2:4]
    assert three.words == "These weights cannot balance 3 g, but can tell it from the other loads."
    assert four.words == "These weights can balance a load of 4 g."


def test_readings_name_their_cases_and_leave_out_bags_that_have_no_number_yet():
    alone, shared = cells(BagsPuzzle(5), [0, 2, None, 2])
    assert (alone.label, alone.notes[0]) == ("±0", "bag 1")
    assert alone.words == "The scale reads ±0 g only when bag 1 is light."
    assert (shared.value, shared.state, shared.notes[0]) == (-2, State.SEVERAL_CASES, "2 or 4")
    assert number_line(cells(BagsPuzzle(5), []), 580)[1] == []


@pytest.mark.parametrize(
    ("puzzle", "numbers"),
    [
        (WeightsPuzzle("1-40"), []),
        (WeightsPuzzle("1-121"), [1, 3, None]),
        (BagsPuzzle(10), range(10)),
        (BagsPuzzle(6, fakes="any"), [11, 17, 20, 22, 23, 24]),
    ],
)
def test_it_fits_the_pane(puzzle, numbers):
    shown = cells(puzzle, numbers)
    drawing, areas = number_line(shown, 580, 230)
    texts = [shape for shape in drawing.shapes if isinstance(shape, Text)]
    assert len(set(areas)) == len(shown)
    assert all(area.left + area.width < 581 and area.top + area.height < 231 for area in areas)
    assert min(text.font.size for text in texts) > 9
    assert not any(one.overlaps(other) for one, other in combinations(texts, 2) if one.x != other.x)


def test_a_thousand_cells_grow_downwards_instead_of_shrinking():
    drawing, areas = number_line(cells(WeightsPuzzle("1-1000"), [1]), 580, 230)
    assert drawing.height == pytest.approx(areas[-1].top + areas[-1].height)
    assert min(shape.font.size for shape in drawing.shapes if isinstance(shape, Text)) >= 11


def test_a_missed_load_is_dashed_and_a_marked_one_outlined():
    shown = cells(WeightsPuzzle("1-3"), [1, 3, 7])[:2] + cells(WeightsPuzzle("3"), [1])
    plain, marked = (number_line(shown, 300, marked=each)[0].shapes for each in ([], [2]))
    assert [shape.dashed for shape in plain if isinstance(shape, Box)] == [False, False, True]
    assert len(marked) > len(plain)
