import pytest

from balance_app.balls import Puzzle
from balance_app.text.balls.statement import puzzle_statement, puzzle_title


@pytest.mark.parametrize(("fakes", "alike"), [(2, "both heavy or both light"), (3, "all heavy or all light")])
def test_several_fakes_are_said_to_differ_the_same_way(fakes, alike):
    puzzle = Puzzle(7, fakes=fakes)
    assert puzzle_title(puzzle) == f"7 balls, {fakes} fakes ({alike})"
    assert f"{fakes} are fakes of equal weight, {alike}." in puzzle_statement(puzzle)


def test_a_title_says_no_more_than_it_must():
    assert puzzle_title(Puzzle(7)) == "7 balls, 1 fake"
    assert puzzle_title(Puzzle(7, "heavy", fakes=2)) == "7 balls, 2 heavy fakes"
