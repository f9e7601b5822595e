"""A game is its own code and a registration: the toy game gets all the rest from the shared code."""

import pytest
from PySide6.QtWidgets import QApplication

from balance_app.gui.kinds import TAB_KINDS
from balance_app.lessons.marking import mark
from balance_app.lessons.set_file import load_set
from balance_app.play.kinds import KINDS
from balance_app.play.marks import Award
from tests.driving import choose_from_menu, dialog, press
from tests.gui.lessons.user import User, click_cell, grid_rows
from tests.toy_game import TOY, TOY_TAB, Target

HOMEWORK = """format = "balance-set"
version = 1
[[puzzle]]
title = "Four"
mass = 4
[[puzzle]]
title = "Six"
mass = 6
[[puzzle]]
balls = 3
"""


@pytest.fixture
def registered():
    KINDS.append(TOY)
    TAB_KINDS.append(TOY_TAB)
    yield
    KINDS.remove(TOY)
    TAB_KINDS.remove(TOY_TAB)


@pytest.fixture
def launch(registered, open_window, settle_window):
    return lambda: User(open_window(), settle_window)


def pan(user):
    return user.window.tabs.named["toy"].store.game.pan


def test_it_is_played_with_undo_the_solver_and_marks(launch):
    user = launch().press("Ctrl+4").click("1 g").click("3 g")
    assert pan(user) == (1, 3)
    assert pan(user.press("Ctrl+Z")) == (1,)
    assert pan(user.press("F7 F7")) == (1, 3, 3)
    assert (user.ending.headline.text(), user.marks.startswith("✓")) == ("✓ Just right!", False)
    assert "✓ won   ★ clean win" in user.press("Ctrl+N").click("3 g").click("3 g").click("1 g").marks
    QApplication.clipboard().clear()
    choose_from_menu(user.window, "Edit", "Copy as picture")
    assert not QApplication.clipboard().image().isNull()


def test_it_is_kept_saved_and_reopened(launch, tmp_path):
    user = launch().press("Ctrl+4").click("3 g").press("Ctrl+S").name_file(tmp_path / "toy.balance")
    user.click("1 g").window.close()
    user = launch()
    assert (user.window.workspace.tab, pan(user)) == (TOY, (3, 1))
    row = user.menu("File", "My games") and dialog().table.topLevelItem(0)
    assert (row.text(0), row.text(1)) == ("Make 7 g.", "3 g to go")
    assert pan(user.click("Close").press("Ctrl+1 Ctrl+O").name_file(tmp_path / "toy.balance")) == (3,)
    assert user.window.tabs.current is user.window.tabs.named["toy"]


def test_it_is_set_as_homework(launch, tmp_path):
    launch().press("Ctrl+4 Ctrl+D").click("Save…").name_file(tmp_path / "week.toml")
    assert dialog().form.verdict.text() == "It can be done in 3 weighings."
    assert [item.puzzle for item in load_set(tmp_path / "week.toml").items] == [Target(7)]


def test_it_is_handed_in_and_marked(launch, tmp_path):
    (tmp_path / "week.toml").write_text(HOMEWORK, encoding="utf-8")
    (folder := tmp_path / "class").mkdir()
    user = launch().open_homework(tmp_path / "week.toml", "Ann").start("Four").click("3 g").click("1 g")
    user.start("Six").click("3 g").click("1 g").click("1 g").click("1 g")
    user.click("Hand in…").name_file(folder / "ann.balance")
    assert mark([folder]).sheets[0].scores[0].awards == {Award.WON, Award.UNAIDED}
    user.menu("File", "Homework", "Mark").name_file(folder)
    assert grid_rows() == [["Ann (ann.balance)", "1 / 3", "✓ ★", "too many weighings", "not tried"]]
    click_cell(0, 1)
    replay = user.settle() and dialog().replay
    replay.moves.setFocus()
    press("End")
    assert replay.moves.currentItem().text() == "Put on 1 g"
    assert [name for name, (view, _show) in replay.views.items() if view.isVisible()] == ["toy"]
    assert [item.text() for item in replay.views["toy"].view.items()] == ["3 + 1"]
