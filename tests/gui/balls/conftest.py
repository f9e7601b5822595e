import pytest

from balance_app.balls import Case, Direction, Puzzle
from balance_app.play.balls.kind import BALLS
from balance_app.play.balls.moves import Source, Start
from tests.driving import click


@pytest.fixture
def tab(window, wait):
    """The classic puzzle, in which ball 7 is light."""
    window.workspace.stores[BALLS].play(Start(Puzzle(12), Source.HIDDEN, Case((7,), Direction.LIGHT)))
    wait()
    click(window.tabs.named["balls"], "Change…")
    window.tabs.named["balls"].setFocus()
    return window.tabs.named["balls"]
