import re

import pytest
from PySide6.QtWidgets import QApplication, QLabel, QPlainTextEdit, QScrollArea

from balance_app.balls import Puzzle
from balance_app.balls.formats.puzzle_file import PuzzleFile, load_puzzle
from balance_app.balls.presets import presets
from balance_app.gui.balls.dialogs import rules_form
from balance_app.gui.balls.dialogs.custom import CustomDialog
from balance_app.gui.common.solver_service import SolverService
from tests.balls.model.new_rule import StickyPuzzle, add_rule
from tests.balls.model.short_puzzles import labels, ring
from tests.driving import click, dialog, find_button, name_file, pick, press, refocus, retype
from tests.gui.balls.actions import type_balls


@pytest.fixture
def custom(window, tab):
    click(tab, "Custom…")
    return dialog()


def test_it_shows_the_fewest_as_fields_change(custom, tab, wait):
    retype(custom.form.fields["balls"], "13")
    wait()
    assert custom.verdict.text() == "4 weighings, the fewest possible."
    pick(custom.form.fields["goal"], "only find")
    wait()
    assert custom.verdict.text() == "3 weighings, the fewest possible."
    click(custom, "OK")
    assert tab.store.game.puzzle == Puzzle(13, goal="find")


def test_it_refuses_what_is_past_a_limit(custom):
    retype(custom.form.fields["balls"], "5000")
    retype(custom.form.fields["fakes"], "3")
    assert "the limit is 5,000,000 cases" in custom.problem.text()
    assert not find_button(custom, "OK").isEnabled()


def test_every_rule_can_be_set_and_is_shown_again(custom, window, tab):
    retype(custom.form.fields["genuine"], "2")
    retype(custom.form.fields["pan"], "1")
    pick(custom.form.fields["fake"], "light")
    find_button(custom, "There may be no fake").setFocus()
    press("Space")
    click(custom, "OK")
    refocus(window)
    assert tab.store.game.puzzle == Puzzle(12, "light", genuine=2, maybe_none=True, pan=1)
    click(tab, "Custom…")
    retype(dialog().form.fields["pan"], "no limit")
    click(dialog(), "OK")
    assert tab.store.game.puzzle == Puzzle(12, "light", genuine=2, maybe_none=True)


def test_it_says_that_several_fakes_differ_the_same_way(custom):
    fake = custom.form.fields["fake"]
    (label,) = (label for label in custom.findChildren(QLabel) if label.buddy() is fake)
    for fakes, wording in [
        ("2", "The fakes are both heavy or both light"),
        ("3", "The fakes are all heavy or all light"),
        ("1", "A fake is heavy or light"),
    ]:
        retype(custom.form.fields["fakes"], fakes)
        assert f"{label.text()} {fake.currentText()}" == wording
        assert fake.accessibleName() == label.text()


def test_a_new_row_is_a_new_field_and_a_rule_that_no_engine_knows_is_refused(window, wait, monkeypatch):
    add_rule(monkeypatch, rules_form)
    custom = CustomDialog(PuzzleFile(StickyPuzzle()), window.findChild(SolverService), window)
    custom.open()
    refocus(window)
    assert list(custom.form.fields)[-6:] == ["scale", "pan", "lies", "uses", "glue", "title"]
    retype(custom.form.fields["glue"], "1")
    assert custom.problem.text() == "The rule “glue = 1” cannot be used here. Leave it out."
    assert not find_button(custom, "OK").isEnabled()
    click(custom, "Cancel")


def tick(parent, text):
    find_button(parent, text).setFocus()
    press("Space")


def test_groups_are_stated_line_by_line_and_said_back(custom, tab, wait):
    retype(custom.form.fields["balls"], "25")
    tick(custom, "Fakes in certain groups or side by side, or of different masses")
    assert not custom.form.fields["fakes"].isVisible()
    press("Tab")
    first = custom.form.groups.lines[0]
    assert first.balls.hasFocus()
    retype(first.balls, "1-13")
    click(custom, "Add a line")
    second = custom.form.groups.lines[1]
    assert not find_button(custom, "OK").isEnabled()
    retype(second.balls, "14-25")
    retype(second.heavy, "0")
    retype(second.light, "1")
    pick(second.joint, "or else")
    wait()
    assert "14-25" in custom.statement.text()
    assert custom.verdict.text() == "3 weighings, the fewest possible."
    click(custom, "OK")
    assert tab.store.game.puzzle == presets()["gold_and_silver"]


def test_a_ring_and_the_cases_left_over_are_stated_in_two_lines(custom, tab, wait):
    retype(custom.form.fields["balls"], "6")
    tick(custom, "Fakes in certain groups or side by side, or of different masses")
    lines = custom.form.groups.lines
    assert not lines[0].otherwise.isVisible()
    click(custom, "Add a line")
    assert not lines[1].repeat.isVisible()
    pick(lines[1].joint, "or else")
    for line, balls, label in zip(lines, ("1 2", "1-6"), ("neighbours", "apart"), strict=True):
        for field, text in (line.balls, balls), (line.heavy, "0"), (line.light, "2"), (line.label, label):
            retype(field, text)
    pick(lines[0].repeat, "Anywhere round a ring")
    pick(custom.form.fields["goal"], "say which possibility")
    wait()
    assert f"tick “{lines[1].otherwise.text()}”" in custom.findChild(QPlainTextEdit).toPlainText()
    lines[1].label.setFocus()
    press("Tab Tab Space")
    assert "Either those are next to each other" in custom.statement.text()
    click(custom, "OK")
    assert tab.store.game.puzzle == ring(6)


def test_a_difference_that_is_no_whole_number_is_refused(custom):
    tick(custom, "Fakes in certain groups or side by side, or of different masses")
    retype(custom.form.groups.lines[0].others, "2, 1.5")
    assert custom.problem.text() == "“1.5” is not a whole number. Write differences as 2 -3."
    assert not find_button(custom, "OK").isEnabled()


def test_too_few_weighings_and_a_title_last_from_game_to_game(custom, window, tab, wait):
    retype(custom.form.fields["weighings"], "2")
    retype(custom.form.fields["title"], "<b>Hard</b>")
    wait()
    assert custom.verdict.text() == "Impossible in 2 weighings. It needs 3 weighings."
    click(custom, "OK")
    refocus(window)
    click(tab, "New game")
    pick(tab.form.source, "Adversary")
    wait()
    assert tab.bar.statement.text().startswith("<b>Hard</b> — 12 balls")
    assert tab.bar.statement.text().endswith("You have 2 weighings.")


PUZZLES = presets() | {"ring": ring(26), "labels": labels(7)}


@pytest.mark.parametrize("name", PUZZLES)
def test_a_puzzle_passes_through_the_form_unchanged(name, qtbot):
    stated = PuzzleFile(PUZZLES[name], "A title", 4)
    qtbot.addWidget(form := rules_form.RulesForm(stated))
    assert form.read() == stated


def test_a_puzzle_is_saved_and_opened_again(custom, window, tmp_path):
    retype(custom.form.fields["lies"], "1")
    click(custom, "Save…")
    name_file(tmp_path / "mine.toml")
    refocus(window)
    assert load_puzzle(tmp_path / "mine.toml") == PuzzleFile(Puzzle(12, lies=1))
    retype(custom.form.fields["lies"], "0")
    click(custom, "Open…")
    name_file(tmp_path / "mine.toml")
    refocus(window)
    assert custom.form.read() == PuzzleFile(Puzzle(12, lies=1))


def test_a_bad_file_leaves_the_form_as_it_was(custom, window, tmp_path):
    (tmp_path / "bad.toml").write_text("balls = 9\nlys = 1\n")
    click(custom, "Open…")
    name_file(tmp_path / "bad.toml")
    refocus(window)
    assert "Line 2" in custom.problem.text()
    assert "“lies”" in custom.problem.text()
    assert custom.form.read() == PuzzleFile(Puzzle(12))


def test_a_name_is_for_a_whole_possibility_and_never_seems_to_be_that_of_one_group(custom):
    tick(custom, "Fakes in certain groups or side by side, or of different masses")
    lines = custom.form.groups.lines
    retype(lines[0].balls, "1 2")
    for balls in "3 4", "5 6":
        click(custom, "Add a line")
        retype(lines[-1].balls, balls)
    assert not any(line.label.isVisible() for line in lines)
    pick(lines[2].joint, "or else")
    retype(lines[0].label, "red")
    assert "one of each of the groups (1 2), (3 4) is heavy (“red”), or one of" in custom.statement.text()


def test_named_groups_show_on_the_balls_and_in_sentences(custom, window, tab, wait):
    tick(custom, "Give groups of balls a name and a colour")
    first, second, third = custom.form.names.lines[:3]
    assert (second.balls.isVisible(), third.balls.isVisible()) == (False, False)
    retype(first.balls, "1-6")
    retype(first.name, "old")
    retype(second.balls, "6-12")
    assert custom.problem.text() == "Ball 6 is in two named groups."
    retype(second.balls, "7-12")
    pick(second.colour, "blue")
    click(custom, "OK")
    refocus(window)
    click(tab, "New game")
    wait()
    assert "Of these, balls 1-6 are old; balls 7-12 are blue." in tab.bar.statement.text()
    looks = {key.lowest: piece.token.look for key, piece in tab.view.balance_scene.pieces.items()}
    assert [(looks[ball].band, looks[ball].note) for ball in (1, 12)] == [("red", "old"), ("blue", "blue")]
    press("F7 F7 F7 F7")
    wait()
    assert re.match(r"✓ Proved: ball \d+ \((old|blue)\) is", tab.ending.headline.text())
    type_balls(tab, "8")
    assert "There are 8 balls. Of these, balls 1-6 are old; balls 7 8 are blue." in tab.bar.statement.text()
    assert tab.store.history.worth_keeping


def test_the_first_line_of_groups_keeps_the_fakes_that_were_stated(custom):
    custom.form.fields["fakes"].setText("2")
    pick(custom.form.fields["fake"], "light")
    pick(custom.form.fields["goal"], "say which possibility")
    (line,) = custom.form.groups.lines
    assert (line.heavy.value(), line.light.value(), line.label.isVisible()) == (0, 2, True)


def test_the_questions_need_no_scrolling_sideways(custom):
    custom.resize(920, 690)
    QApplication.processEvents()
    assert custom.findChild(QScrollArea).horizontalScrollBar().maximum() == 0
