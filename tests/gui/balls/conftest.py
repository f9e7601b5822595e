import pytest

from balance_app.balls import Case, Direction, Puzzle
from balance_app.play.balls.moves import Source, Start
from tests.driving import click


@pytest.fixture
def tab(window, wait):
    """The classic puzzle, in which ball 7 is light."""
    window.workspace.balls.play(Start(Puzzle(12), Source.HIDDEN, Case((7,), Direction.LIGHT)))
    wait()
    click(window.tabs.balls, "Change…")
    window.tabs.balls.setFocus()
    return window.tabs.balls
