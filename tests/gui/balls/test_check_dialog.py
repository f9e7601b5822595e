from PySide6.QtWidgets import QApplication

from balance_app.balls import Puzzle, Weighing, solve
from balance_app.export import Format, render
from balance_app.export.balls.subject import BallSubject
from balance_app.play.balls.moves import Source, Start
from balance_app.text.wording import worded
from tests.driving import (
    choose_from_menu,
    click,
    dialog,
    find_button,
    name_file,
    press,
    refocus,
    retype,
)
from tests.gui.balls.actions import ball

SMITH = "MADO / LIKE\nMETO / FIND\nFAKE / COIN"


def test_a_good_plan_can_be_stepped_through(window, tab, wait):
    choose_from_menu(window, "Solver", "Check my plan")
    retype(dialog().editor, SMITH)
    wait()
    assert dialog().verdict.text().startswith("The plan always works")
    click(dialog(), "Step through it")
    refocus(window)
    wait()
    assert tab.view.balance_scene.pieces[ball(9)].token.look.note == "M"
    press("F7 F7 F7")
    assert tab.store.game.results[0].weighing == Weighing([1, 3, 9, 11], [4, 6, 7, 8])
    assert tab.store.game.knowledge.answer() == tab.store.game.truth


def test_a_bad_plan_shows_two_cases_that_tilt_alike(window, tab, wait, tmp_path):
    (tmp_path / "plan.txt").write_text("\ufeffMine\r\n1 2 v 3 4\r\n1 v 2", encoding="utf-8")
    choose_from_menu(window, "Solver", "Check my plan")
    check = dialog()
    retype(check.balls, "4")
    click(check, "Open…")
    name_file(tmp_path / "plan.txt")
    wait()
    assert "same outcomes when ball 3 is light as when ball 4 is light" in check.verdict.text()
    for number, tilt in (("1", 0), ("2", 1)):
        retype(check.twins.number, number)
        assert [view.balance_scene.tilt for view in check.twins.views] == [tilt, tilt]


def test_confused_cases_are_drawn_on_the_puzzles_own_instrument_and_never_disagree(window, tab, wait):
    tab.store.play(Start(Puzzle(3, "heavy", scale="digital"), Source.REAL))
    check = opened(wait, "1 2", balls="3")
    assert [view.balance_scene.instrument.reading for view in check.twins.views] == ["+1", "+1"]
    click(check, "Close")
    refocus(window)
    tab.store.play(Start(Puzzle(3, "heavy", lies=1), Source.REAL))
    press("Ctrl+K")
    retype(dialog().editor, "1 v 2")
    wait()
    assert (dialog().verdict.text()[:17], dialog().twins.isVisible()) == ("The plan is wrong", False)


def test_a_plan_for_fewer_balls_does_not_pass_for_this_puzzle(window, tab, wait):
    press("Ctrl+K")
    retype(dialog().editor, "1 v 2\n1 v 3")
    wait()
    assert dialog().verdict.text().startswith("The plan is wrong")


def opened(wait, text, balls="9"):
    press("Ctrl+K")
    retype(dialog().balls, balls)
    dialog().editor.insertPlainText(text)
    wait()
    return dialog()


def test_the_examples_give_way_to_the_tree_as_it_was_read(window, tab, wait):
    check = opened(wait, "")
    assert check.pages.currentWidget() is check.examples
    retype(check.editor, "9 balls, one heavy\n1-3 v 4-6\n  >: 1 v 2\n  <: similarly")
    wait()
    assert check.pages.currentWidget() is check.reading
    assert check.verdict.text().startswith("The plan is sound so far")
    for line in ("After balanced: 3 cases are still open", "└─ right heavy: 4 against 5", "Filled in"):
        assert line in check.reading.toPlainText()


def test_words_that_were_not_understood_are_underlined_until_they_are_mended(window, tab, wait):
    check = opened(wait, "# 🙂\n1 v 2\nif they wobble: 3 v 4\n若晃动：5 v 6")
    assert [mark.cursor.selectedText() for mark in check.editor.extraSelections()] == ["wobble", "晃动"]
    assert check.verdict.text().splitlines() == [
        "Not all of this can be read. Press “Enter its weighings”, and give them one at a time.",
        "Line 3, column 9: “wobble” was not understood, so there is no verdict.",
        "You could write it like this: “If left is heavier, weigh 1 against 2.”",
    ]
    assert find_button(check, "Enter its weighings").isEnabled()
    retype(check.editor, "1 v 2")
    wait()
    assert check.editor.extraSelections() == []


def test_the_confused_cases_are_drawn_along_the_branch_that_fails(window, tab, wait):
    check = opened(wait, "9 balls, one heavy\n1-3 v 4-6\n  >: 1 v 2\n  =: 7 v 8\n  <: 1 v 2")
    assert "After right heavy → balanced" in check.verdict.text()
    assert [caption.text() for caption in check.twins.captions] == [
        "If ball 4 is heavy: balanced",
        "If ball 5 is heavy: balanced",
    ]
    retype(check.twins.number, "1")
    assert check.twins.captions[1].text() == "If ball 5 is heavy: right heavy"


def test_the_editor_stays_clear_of_the_row_below_it_in_a_small_window(window, tab, wait):
    check = opened(wait, "9 balls, one heavy\n1-3 v 4-6\n  >: 1 v 2\n  =: 7 v 8\n  <: 4 v 7")
    check.resize(600, 300)
    wait()
    assert check.twins.isVisible()
    assert check.editor.geometry().bottom() < check.balls.geometry().top()


def test_an_unfinished_plan_opens_in_my_tree_but_an_illegal_one_does_not(window, tab, wait):
    check = opened(wait, "1-4 v 5-8\nIf they balance: 9 10 v 1", "12")
    assert not find_button(check, "Open in My tree").isEnabled()
    retype(check.editor, "1-4 v 5-8\nIf they balance: 9 10 v 1 11")
    wait()
    assert not find_button(check, "Step through it").isEnabled()
    chosen = []
    check.tree_chosen.connect(chosen.append)
    click(check, "Open in My tree")
    assert list(map(str, chosen[0].draft.values())) == ["1 2 3 4 v 5 6 7 8", "9 10 v 1 11"]


def test_the_apps_own_text_is_read_under_further_rules_in_any_language(window, tab, wait):
    puzzle = Puzzle(4, "heavy", lies=1)
    with worded(language="zh"):
        text = render(BallSubject(solve(puzzle)), Format.TEXT).decode()
    QApplication.clipboard().setText(text)
    press("Ctrl+K")
    refocus(window)
    press("Ctrl+V")
    wait()
    assert dialog().verdict.text().endswith("set up that puzzle in the window first.")
    click(dialog(), "Close")
    refocus(window)
    tab.store.play(Start(puzzle, Source.ADVERSARY))
    press("Ctrl+K")
    wait()
    assert dialog().verdict.text().startswith("The plan always works")
    click(dialog(), "Open in My tree")
    wait()
    assert tab.runner.analysis.tree_is_finished
