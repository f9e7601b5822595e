import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor

from balance_app.drawing import instruments, palette
from balance_app.drawing.balls.balance import Ball
from balance_app.drawing.salt.things import Bag, Bowl, Cup, Heap
from balance_app.drawing.shapes import Box, Drawing, Inset
from balance_app.drawing.weight import Weight
from balance_app.gui.common import drawing_items
from balance_app.gui.common.drawing_items import add_drawing, drawing_item
from balance_app.gui.common.theme import DARK

THINGS = Ball("12", note="5%", uses=1), Weight("7 g"), Heap("9 g", True), Cup("5 g"), Bag(), Bowl("5", "5", 1)


@pytest.mark.parametrize("thing", THINGS)
def test_a_thing_is_a_few_of_qts_own_items(thing):
    """A subclass in Python would need the interpreter lock to be painted."""
    holder = drawing_item(instruments.tray())
    add_drawing(holder, Inset(thing.drawing(), 0, 0))
    assert len(holder.childItems()) < 10
    assert {type(item).__module__ for item in holder.childItems()} == {"PySide6.QtWidgets"}


def test_nested_insets_are_scaled_and_turned_about_their_origins():
    square = Drawing(1, 1, [Box(0, 0, 1, 1, palette.INK, None)])
    holder = drawing_item(
        Inset(Drawing(0, 0, [Inset(Drawing(0, 0, [Inset(square, 5, 0)]), 10, 0, 2, 90)]), 0, 100)
    )
    [item] = holder.childItems()
    assert item.mapToScene(QPointF(1, 0)) == QPointF(10, 112)


def test_the_palette_follows_the_theme_and_paint_does_not(monkeypatch):
    monkeypatch.setattr(drawing_items, "colours", lambda: DARK)
    holder = drawing_item(Inset(Drawing(1, 1, [Box(0, 0, 1, 1, palette.HEAVY, palette.INK)]), 0, 0))
    [item] = holder.childItems()
    assert (item.brush().color(), item.pen().color()) == (QColor(palette.HEAVY), QColor(DARK.text))
