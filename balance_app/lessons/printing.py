"""A set as a worksheet."""

from balance_app.balls import Method
from balance_app.export.worksheet import Exercise, Worksheet
from balance_app.lessons.sets import Item, PuzzleSet
from balance_app.text import _
from balance_app.text.common import sentences


def worksheet_of(puzzles: PuzzleSet) -> Worksheet:
    return Worksheet(puzzles.title, [_exercise(item) for item in puzzles.items])


def worksheet_of_item(item: Item) -> Worksheet:
    """If it asks for the fewest weighings, so do the warm-ups."""
    exercise = _exercise(item)._replace(ask_fewest=False)
    return Worksheet("", [exercise], ask_fewest=not item.tells_weighings, warm_up=True)


def _exercise(item: Item) -> Exercise:
    title = sentences(item.name, _("(all weighings chosen in advance)")) if item.fixed else item.title
    method = Method.FIXED if item.fixed else Method.OPTIMAL
    return Exercise(
        item.puzzle, title, item.weighings, item.text, item.noun, not item.tells_weighings, method
    )
