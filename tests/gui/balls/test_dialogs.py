from PySide6.QtWidgets import QPushButton

from balance_app.balls import Weighing
from tests.driving import (
    choose_from_menu,
    click,
    dialog,
    press,
    retype,
)

SMITH = "MADO / LIKE\nMETO / FIND\nFAKE / COIN"


def test_going_on_from_weighings_made_elsewhere(window, tab, wait):
    choose_from_menu(window, "Solver", "Check my plan")
    given = dialog()
    retype(given.editor, "1 > 2\n3 > 4")
    wait()
    assert "cannot be true together" in given.verdict.text()
    assert not any(button.isEnabled() and button.isDefault() for button in given.findChildren(QPushButton))
    retype(given.editor, "ABCD = EFGH")
    wait()
    assert "Weigh 9 10 against 1 11 next." in given.verdict.text()
    click(given, "Go on from here")
    wait()
    assert (tab.store.game.knowledge.case_count, tab.store.game.pans) == (8, Weighing([9, 10], [1, 11]))


def test_compare_methods(window, wait, monkeypatch):
    monkeypatch.setattr("balance_app.gui.balls.dialogs.compare.SIZES", (12, 13))
    press("Ctrl+6")
    click(window, "Compare methods…")
    wait()
    table = dialog().table
    assert [table.topLevelItem(row).text(4) for row in range(6)] == ["3"] * 3 + ["4"] * 3
