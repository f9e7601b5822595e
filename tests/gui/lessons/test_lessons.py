"""Challenges and homework in the real window, as pupil and as teacher."""

import csv
import re
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QMenu, QTextBrowser, QWidget

from balance_app.balls import BallSet, Mark, Puzzle
from balance_app.balls.coach.survey import Completion
from balance_app.gui.common.widgets import NumberField
from balance_app.gui.export.dialog import ExportDialog
from balance_app.lessons.set_draft import SetDraft
from balance_app.lessons.set_file import load_set, save_set
from balance_app.lessons.sets import Item, PuzzleSet
from balance_app.lessons.workbook import COURSE
from balance_app.play.balls.moves import Source, Start
from balance_app.play.place import Place
from balance_app.play.task import Help, task_of
from tests.driving import (
    LEFT,
    dialog,
    drag,
    find_button,
    pick,
    press,
    retype,
    tap,
)
from tests.export.test_worksheets import read
from tests.faults import refusing
from tests.gui.balls.actions import show_pane
from tests.gui.lessons.user import User, click_cell, grid_rows

SAMPLE = Path(__file__).parents[2] / "lessons" / "samples" / "set-1.toml"


@pytest.fixture
def launch(open_window, settle_window):
    return lambda: User(open_window(size=(1024, 720)), settle_window)


@pytest.fixture
def user(launch):
    return launch()


def test_a_challenge_ends_with_its_closing_line_and_the_next_and_survives_a_restart(user, launch):
    assert not user.bar.isVisible()
    user.click("Challenges").click("Start")
    assert user.bar.title.text() == "Thirds · 1. Three balls"
    user.finish()
    assert "three outcomes, not two" in user.bar.text.text()
    assert user.marks == "✓ won   ★ clean win   ◆ whole strategy"
    user.click("Next challenge").weigh([1, 2, 3], [4, 5, 6])
    again = launch()  # The first window is never closed, as if it had been killed.
    assert (again.bar.title.text(), len(again.balls.store.game.results)) == ("Thirds · 2. Nine balls", 1)
    assert again.finish().row("Nine balls").text(2) == "✓ won   ★ clean win"
    assert dialog().summary.text().startswith("2 of 48 solved")
    again.click("Close").click("Leave")
    assert not again.bar.isVisible()
    assert again.balls.bar.change.isEnabled()


@pytest.mark.parametrize("keys", ["F5 Ctrl+Z", "Ctrl+6 Ctrl+4", "Ctrl+7 Ctrl+4", "Ctrl+Shift+C"])
def test_help_costs_the_star_until_a_new_game(user, keys):
    user.start("Three balls")
    for key in keys.split():
        user.press(key)
        if key not in ("Ctrl+Z", "Ctrl+4"):
            user.take_help()
    assert user.finish().marks.startswith("✓ won   For ★")
    assert "★ clean win" in user.press("Ctrl+6").click("New game").finish().marks


def test_watching_the_solver_earns_nothing_and_undo_costs_the_star(user):
    user.start("Three balls").press("F7").take_help().press("F7")
    assert user.marks.startswith("The solver made")
    user.start("Nine balls").weigh([1], [2]).press("Ctrl+Z").answer_check("Go anyway").finish()
    assert user.marks.endswith("no going back.")


def test_the_fewest_is_not_told_before_the_answer(user):
    user.start("Among 8 parts")
    assert user.balls.bar.statement.text().startswith("8 parts")
    assert "2" not in user.balls.bar.statement.text() + user.balls.position.text()
    assert user.balls.chart.chart.solver == []
    assert "8(3,3,2)" in user.finish().bar.text.text()


def test_neither_chart_nor_tree_tells_that_it_cannot_be_done(user):
    user.start("Four in two").press("Ctrl+5")
    assert user.balls.chart.chart.solver == []
    assert user.balls.own_tree.tree.current.place.completion is not Completion.LATE


def test_impossible_is_won_by_showing_every_overflow(user):
    def fill(*rows):
        for (outcome, count), (name, number) in zip(dialog().rows.values(), rows, strict=False):
            pick(outcome, name)
            if not count.value():
                QTest.mouseClick(count.lineEdit(), LEFT)
                QTest.keyClicks(count, number)
        return user.click("Check")

    user.start("Three balls").click("It can’t be done…")
    fill(("balanced", "1"))
    assert "can deal with that outcome" in dialog().verdict.text()
    user.click("Close").start("Four in two").click("It can’t be done…")
    fill(("balanced", "4"))
    assert "choose an outcome" in dialog().verdict.text()
    assert not user.ending.headline.isVisible()
    fill(("balanced", "4"), ("left", "4"))
    assert (user.ending.headline.isVisible(), user.ending.headline.text()) == (
        True,
        "✓ Right: it can’t be done!",
    )
    assert user.marks == "✓ won   ★ clean win"


def test_a_fixed_plan_is_typed(user, qtbot):
    user.start("Nine, without looking").click("Write the plan…")
    retype(dialog().editor, "1 2 3 v 4 5 6\n1 4 7 v 2 5 8")
    qtbot.waitUntil(lambda: find_button(dialog(), "Step through it").isEnabled())
    user.click("Step through it")
    assert user.marks == "✓ won   ★ clean win   ◆ whole strategy"


def test_the_tree_of_a_salt_challenge_is_help(user):
    salt = user.start("Unequal halves").salt
    assert (salt.tree_pane.isVisible(), salt.bar.change.isEnabled()) == (False, False)
    show_pane(salt, salt.tree_pane)
    assert not salt.tree_pane.isVisible()
    assert user.take_help().salt.tree_pane.isVisible()
    _workbook, _item, attempt = user.window.workspace.progress_store.attempt(salt.store.history)
    assert [each.help for each in attempt.consulted] == [Help.PLAN]
    assert user.settle().click("Leave").salt.tree_pane.isVisible()


def test_withheld_help_cannot_be_had_by_any_key(user, tmp_path, preferences):
    save_set(replace(load_set(SAMPLE), withheld=tuple(Help)), tmp_path / "strict.toml")
    user.press("Ctrl+6").open_homework(tmp_path / "strict.toml", "Ann")
    QApplication.clipboard().clear()
    for title in "Nine parts", "The weight is 4 g.":
        if "g." in title:
            user.click("Homework").press("End").click("Start")
        else:
            user.start(title)
        tab = user.window.tabs.current
        for key in [
            "F5",
            "F7",
            "F8",
            "Ctrl+6",
            "Ctrl+7",
            "Ctrl+E",
            "Ctrl+P",
            "Ctrl+D",
            "Ctrl+Shift+C",
        ]:
            user.press(key)
            assert (dialog(), len(tab.store.history.moves)) == (None, 1), key
        assert not any(
            find_button(tab, text).isEnabled() for text in ("Hint", "Solver step ›", "Solver play")
        )
        assert task_of(user.press("Ctrl+N").window.lessons.history).withheld == tuple(Help)
    assert not user.salt.panes.isTabEnabled(0)
    assert QApplication.clipboard().text() == ""
    user.press("Ctrl+1").press("Ctrl+5")
    assert not any(
        each.isEnabled()
        for each in find_button(user.balls, "More").menu().actions()
        if "solver" in each.text()
    )
    assert not user.balls.bins.isVisible()
    assert user.click("Leave").balls.bins.isVisible()
    assert preferences.deductions


def test_a_draft_with_no_puzzle_yet_keeps_its_title(user):
    user.press("Ctrl+D").click("Remove")
    retype(dialog().title, "Week 1")
    user.click("Close").press("Ctrl+D")
    assert dialog().title.text() == "Week 1"


def test_a_draft_that_cannot_be_read_is_set_aside(user, tmp_path):
    newer = 'format = "balance-set"\nversion = 3\n'
    (folder := tmp_path / "data" / "progress").mkdir(parents=True, exist_ok=True)
    (folder / "draft.toml").write_text(newer)
    user.press("Ctrl+D")
    (kept,) = folder.glob("unread-*-draft.toml")
    assert kept.read_text() == newer
    assert dialog().note.text().startswith(f"The draft could not be read, and is kept as {kept}.")


def test_the_worksheet_of_a_set_speaks_of_what_its_puzzles_weigh(user):
    user.start("Among 8 parts").press("Ctrl+D").take_help().click("Worksheet…")
    assert not dialog().form.noun_box.isVisible()
    assert dialog().form.subject.puzzles[0].noun == "parts"


def test_homework_from_the_teacher_to_the_pupil_and_back(user, tmp_path):
    user.start("Three balls").press("Ctrl+D").take_help()
    assert dialog().form.verdict.text() == "It can be done in 1 weighing."
    retype(dialog().title, "Week 1")
    user.click("Close").click("Leave").press("Ctrl+D")
    pick(dialog().form.limit, "Pupils may use at most")
    retype(dialog().form.number, "2")
    user.settle()
    assert dialog().form.verdict.text().startswith("This cannot be done")
    user.click("Move up")
    assert [kind for kind, box in dialog().allowed.items() if box.isChecked()] == [Help.HINTS]
    QTest.keyClick(dialog().allowed[Help.DEDUCTIONS], Qt.Key.Key_Space)
    user.click("Save…").name_file(tmp_path / "week.balanceset").click("Worksheet…")
    assert isinstance(dialog(), ExportDialog)
    dialog().close()
    homework = load_set(tmp_path / "week.balanceset")
    assert (homework.title, homework.withheld) == ("Week 1", (Help.PLAN,))
    assert [(item.puzzle.balls, item.weighings) for item in homework.items] == [(12, 2), (3, None)]

    (folder := tmp_path / "class").mkdir()
    user.settle().open_homework(tmp_path / "week.balanceset", "=Ann").start("Three balls").press(
        "F5"
    ).take_help().finish()
    user.click("Hand in…").name_file(folder / "ann.balance")
    user.open_homework(tmp_path / "week.balanceset", "Bo").start("Three balls").weigh([1], [2])
    user.press("Ctrl+S").name_file(folder / "bo.balance")
    (folder / "cy.balance").write_text("{")

    user.menu("File", "Homework", "Mark").name_file(folder)
    assert grid_rows() == [
        ["=Ann (ann.balance)", "1 / 2", "not tried", "✓"],
        ["Bo (bo.balance)", "0 / 2", "not tried", "not solved"],
        ["cy.balance", "Not marked"],
    ]
    click_cell(1, 2)
    replay = user.settle() and dialog().replay
    replay.moves.setFocus()
    press("Down")
    assert replay.moves.currentItem().text().startswith("Weighing 1: 1 against 2 → ")
    assert replay.views["balls"].view.balance_scene.pieces[BallSet([2])].token.place is Place.RIGHT
    click_cell(2, 0)
    assert dialog().note.text().startswith("cy.balance · Not marked. The file ")
    user.click("Save as CSV…").name_file(tmp_path / "marks.csv")
    rows = list(csv.reader((tmp_path / "marks.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert rows[2] == [
        "'=Ann",
        "2. Three balls",
        "solved",
        "1",
        "won",
        "hints, deductions",
        "none",
        "1",
        "ann.balance",
    ]


def test_too_many_weighings_do_not_look_like_a_win(user):
    user.start("Nine balls").weigh([1], [2]).finish()
    ending = user.balls.ending
    assert (ending.headline.text(), ending.headline.property("tone")) == ("✗ Too many weighings", "error")
    assert user.balls.position.text() == "You took 3 weighings"
    user.click("Try again").finish()
    assert (ending.headline.property("tone"), ending.property("failed")) == ("good", False)
    assert "★ clean win" in user.marks


@pytest.mark.parametrize(
    "keys",
    [
        "F5",
        "F7",
        "F8",
        "Ctrl+6",
        "Ctrl+7",
        "Ctrl+E",
        "Ctrl+P",
        "Ctrl+D",
        "Ctrl+Shift+C",
        "Worksheet",
    ],
)
def test_help_that_is_declined_shows_nothing_and_costs_nothing(user, keys):
    user.start("Three balls")
    if keys == "Worksheet":
        user.menu("File", keys)
    else:
        user.press(keys)
    check = QApplication.activePopupWidget()
    lost = "✓ ★ ◆" if keys in ("F7", "F8") else "★ ◆"
    assert re.findall("[✓★◆]", check.cost.text()) == lost.split()
    assert check.cost.text().endswith("A new game still can.")
    assert dialog() is None
    assert (user.balls.panes.currentIndex(), len(user.balls.store.history.moves)) == (0, 1)
    assert not user.balls.controller.ticker.isActive()
    assert "★ clean win" in user.click("Go on by myself", check).finish().marks
    assert user.press("Ctrl+6").balls.plan.isVisible()  # Every mark is won.


def test_a_puzzle_of_parts_never_says_ball(user):
    def said():
        widgets = [each for each in user.balls.findChildren(QWidget) if each.isVisible()]
        texts = [each.text() for each in widgets if isinstance(each, QLabel)]
        texts += [each.toPlainText() for each in widgets if isinstance(each, QTextBrowser)]
        trees = user.balls.plan.tree, user.balls.own_tree.tree
        texts += [node.phrase for tree in trees if tree.isVisible() for node in tree.canvas.entries]
        return " ".join(texts)

    user.start("Among 8 parts").click("Answer…").click("OK")
    assert "part" in dialog().problem.text()
    user.click("Cancel").press("Ctrl+6").take_help()
    heard = [said(), user.press("F5").balls.message.text(), user.finish() and said()]
    heard += [user.press(pane) and said() for pane in ("Ctrl+4", "Ctrl+5", "Ctrl+7")]
    assert re.findall(r"(?i).{0,30}\bballs?\b", " ".join(heard)) == []


def test_handing_in_says_how_much_is_solved_and_the_file_is_not_taken_up_unasked(user, tmp_path):
    save_set(
        PuzzleSet("Week 2", (Item(Puzzle(3, "heavy"), "1", title="Only"),)), tmp_path / "week.balanceset"
    )
    user.open_homework(tmp_path / "week.balanceset", "Bo").start("Only").click("Hand in…")
    assert "with 0 of 1 solved" in user.name_file(tmp_path / "bo.balance").window.statusBar().currentMessage()
    assert "hand it in" in user.finish().marks
    assert find_button(user.bar, "Hand in…").property("primary")
    assert not user.bar._next.isVisible()

    user.click("Leave").press("Ctrl+O").name_file(tmp_path / "bo.balance")
    assert "Bo handed in" in dialog().text()
    user.click("Mark it").settle()
    assert grid_rows() == [["Bo (bo.balance)", "0 / 1", "not tried"]]
    user.click("Close").press("Ctrl+O").name_file(tmp_path / "bo.balance").click("Go on with it")
    assert dialog().which.currentText() == "Week 2 (Bo)"


@pytest.mark.parametrize("unset", ["?", "no limit"])
def test_a_digit_replaces_the_word_in_a_number_field(qtbot, unset):
    qtbot.addWidget(field := NumberField(0, 99))
    field.setSpecialValueText(unset)
    field.show()
    QTest.mouseClick(field.lineEdit(), LEFT)
    QTest.keyClicks(field, "42")
    assert (field.text(), field.value()) == ("42", 42)


def test_too_many_weighings_lose_in_free_play_too(user):
    user.balls.store.play(Start(Puzzle(9, "heavy"), Source.ADVERSARY))
    assert user.settle().weigh([1], [2]).finish().balls.ending.headline.text() == "✗ Too many weighings"
    assert user.click("Try again").balls.store.game.results == ()


@pytest.mark.parametrize("keys", ["F6", "Ctrl+Z"])
def test_going_back_asks_before_it_costs_the_star(user, keys):
    user.start("Nine balls").weigh([1, 2, 3], [4, 5, 6]).press(keys)
    assert (
        QApplication.activePopupWidget()
        .cost.text()
        .startswith("If you go back or change branch, this game cannot earn ★ clean win.")
    )
    assert len(user.answer_check("Stay here").balls.store.game.results) == 1
    assert "★ clean win" in user.finish().marks
    assert len(user.press("F6").balls.store.game.results) == 1  # The star is won.


def test_a_move_of_the_solvers_asks_again_after_a_hint(user):
    user.start("Nine balls").press("F5").take_help().press("F5").press("F5")
    assert "cannot earn ✓ won." in QApplication.activePopupWidget().cost.text()
    user.answer_check("Go on by myself").press("Ctrl+6")
    QTest.keyClick(user.balls.plan.tree, Qt.Key.Key_Return)
    assert "cannot earn ✓ won." in QApplication.activePopupWidget().cost.text()
    assert user.answer_check("Go on by myself").finish().marks.startswith("✓ won")


def test_exporting_a_salt_challenge_asks_first(user):
    user.start("Unequal halves").press("Ctrl+E")
    assert "cannot earn ★ clean win." in QApplication.activePopupWidget().cost.text()
    user.take_help()
    assert isinstance(dialog(), ExportDialog)


def test_a_wrong_answer_earns_nothing(user):
    view = user.start("Among 3 parts").weigh([1], [2]).balls.view
    genuine = next(iter(user.balls.store.game.knowledge.marks()[Mark.GENUINE]))
    tap(view, BallSet([genuine]))
    user.settle()
    assert user.balls.store.game.ruling.answer.fakes == (genuine,)
    assert user.marks == ""
    assert user.row("Among 3 parts").text(2) == "not solved"


def test_the_worksheet_and_the_export_of_a_challenge_keep_its_noun_and_its_question(user):
    user.start("Among 8 parts").menu("File", "Worksheet").take_help()
    words = read(dialog().form.subject)
    assert "8 parts look alike" in words
    assert "What is the fewest weighings" in words
    assert re.findall(r"You have|\bballs?\b", words) == []
    user.click("Cancel").press("Ctrl+E")
    assert dialog().form.options().noun == "parts"
    pick(dialog().form.format_box, "Plain text")
    user.settle().click("Copy").click("Leave").press("Ctrl+E")
    assert dialog().form.options().noun == "balls"


def test_a_toml_set_still_opens_and_is_saved_again_with_the_suffix_of_sets(user, tmp_path):
    save_set(load_set(SAMPLE), old := tmp_path / "week.toml")
    user.press("Ctrl+O")
    assert "*.balanceset *.toml" in dialog().selectedNameFilter()
    user.click("Cancel").press("Ctrl+D").click("Open…").click("Give up")
    assert "*.balanceset *.toml" in dialog().selectedNameFilter()
    user.name_file(old).click("Save…").click("Save")
    assert load_set(tmp_path / "week.balanceset") == load_set(old)
    user.click("Save…").name_file(tmp_path / "by choice.toml")
    assert load_set(tmp_path / "by choice.toml") == load_set(old)


def test_an_empty_set_file_is_not_taken_for_a_plan(user, tmp_path):
    (tmp_path / "week.balanceset").touch()
    user.press("Ctrl+O").name_file(tmp_path / "week.balanceset")
    assert "A set file begins with two lines" in dialog().text()


def test_a_set_of_challenges_holds_no_closing_line_but_pupils_still_get_it(user, tmp_path):
    user.start("Among 8 parts").press("Ctrl+D").take_help()
    (thirds,) = (menu for menu in dialog().findChildren(QMenu) if menu.title() == "Thirds")
    thirds.popup(dialog().pos())
    user.press("Down Return")
    user.click("Save…").name_file(tmp_path / "week 1.5").click("Close")
    assert [item.closing for item in load_set(tmp_path / "week 1.5.balanceset").items] == [""] * 5
    user.open_homework(tmp_path / "week 1.5.balanceset", "Ann").start("Among 8 parts").finish()
    assert "8(3,3,2)" in user.bar.text.text()


def test_a_name_with_a_dot_gets_its_suffix_and_replaces_nothing_unasked(user, tmp_path):
    user.open_homework(SAMPLE, "J. Smith").click("Hand in…").name_file(tmp_path / "J. Smith")
    (saved,) = tmp_path.glob("J. Smith*")
    assert saved.name == "J. Smith.balance"
    saved.write_text("other")
    user.list_puzzles()
    pick(dialog().which, "Week 3")
    user.click("Hand in…").name_file(tmp_path / "J. Smith")
    assert (dialog().text(), saved.read_text()) == ("J. Smith.balance already exists. Replace it?", "other")
    user.click("Replace")
    assert "balance-work" in saved.read_text()


def test_a_zip_file_that_is_opened_is_marked(user, tmp_path):
    with ZipFile(tmp_path / "class.zip", "w") as archive:
        archive.write(SAMPLE.with_name("homework-1.balance"), "ann")
        archive.writestr("notes.txt", "")
    user.press("Ctrl+O").name_file(tmp_path / "class.zip").settle()
    assert [row[:2] for row in grid_rows()] == [["Ann (class.zip/ann)", "3 / 3"]]
    assert dialog().passed_over.text().endswith("class.zip/notes.txt")
    click_cell(0, 3)
    replay = user.settle() and dialog().replay
    replay.moves.setFocus()
    press("End")
    assert (replay.views["salt"].view.isVisible(), replay.moves.currentItem().text()) == (
        True,
        "Every bowl is right!",
    )


def test_a_corrected_title_keeps_the_pupils_work(user, tmp_path):
    for name, title in ("old.toml", "Weke 2"), ("new.toml", "Week 2"):
        save_set(PuzzleSet(title, (Item(Puzzle(3, "heavy"), "1", title="Only"),)), tmp_path / name)
    user.open_homework(tmp_path / "old.toml", "Bo").start("Only").finish()
    user.open_homework(tmp_path / "new.toml", "Bo")
    assert (dialog().which.count(), dialog().which.currentText()) == (2, "Week 2 (Bo)")
    assert dialog().summary.text().startswith("1 of 1 solved")


def test_set_homework_follows_another_window(user, tmp_path):
    user.press("Ctrl+D")
    other = SetDraft(tmp_path / "data" / "progress")
    other.keep(other.puzzles)
    other.keep(replace(other.puzzles, items=(*other.puzzles.items, Item(Puzzle(5), "2"))))
    QTest.keyClicks(dialog().title, "W")
    assert (dialog().list.count(), dialog().title.text()) == (2, "W")
    assert load_set(other.path) == replace(other.puzzles, title="W")


def test_a_win_that_could_not_be_written_is_written_without_another_move(user, launch):
    workspace, status = user.window.workspace, user.window.statusBar()
    user.start("Three balls")
    with refusing("replace", workspace.progress_store.path(COURSE)):
        user.finish()
        assert status.currentMessage().endswith("close that program.")
        assert not user.window.close()
        assert dialog().text().startswith("Some of your progress is not saved yet")
        user.click("Cancel")
    assert workspace.retry_timer.isActive()
    workspace.retry_timer.start(0)
    user.settle()
    assert status.currentMessage() == "All your work is saved now."
    assert launch().row("Three balls").text(2).startswith("✓ won")


def test_a_fixed_challenge_takes_no_other_plan_and_keeps_its_own_text(user):
    def typed(text):
        retype(dialog().editor, text)
        user.settle()
        assert not find_button(dialog(), "Step through it").isEnabled()
        assert not find_button(dialog(), "Open in My tree").isEnabled()
        assert dialog().verdict.property("tone") == "error"
        return dialog().verdict.text()

    user.start("Nine, without looking").click("Write the plan…")
    assert typed("1-3 v 4-6\n>: 1 v 2\n=: 7 v 8\n<: 4 v 5").startswith("This plan depends on the outcomes")
    assert typed("3 balls\n1 v 2").startswith("This plan is for a different puzzle")
    user.click("Close").start("Mirror images").click("Write the plan…")
    assert dialog().editor.toPlainText() == ""
    user.click("Close").start("Nine, without looking").click("Write the plan…")
    assert dialog().editor.toPlainText() == "3 balls\n1 v 2"


def test_the_list_says_how_hard_each_challenge_is(user):
    assert [user.row(title).text(1) for title in ("Three balls", "Twelve balls")] == ["●○○ easy", "●●● hard"]


def test_a_challenge_gives_its_verdict_only_after_weigh(user):
    tab = user.start("Nine balls").balls
    drag(tab.view, BallSet([1]), Place.LEFT)
    drag(tab.view, BallSet([2]), Place.RIGHT)
    user.settle()
    assert (tab.bins.sorting.overfull, tab.message.property("tone")) == ([], "plain")
    user.click("Weigh")
    assert ([each.size for each in tab.bins.sorting.overfull], tab.message.property("tone")) == ([7], "error")


def test_free_play_has_the_same_marks(user):
    user.balls.store.play(Start(Puzzle(9, "heavy"), Source.ADVERSARY))
    assert user.settle().finish().marks == "✓ won   ★ clean win   For ◆, finish every branch in My tree."
    assert user.click("New game").press("F5").finish().marks.startswith("✓ won   For ★")
    assert user.click("New game").press("F7").finish().marks.startswith("The solver made")


def test_a_whole_tree_has_an_ending_and_counts_for_the_challenge_of_its_puzzle(user):
    user.balls.store.play(Start(Puzzle(9, "heavy"), Source.ADVERSARY))
    user.settle().finish().click("Try another branch").finish().click("Try another branch")
    assert user.row("Nine balls").text(2) == ""
    user.click("Close").finish()
    assert user.marks == "✓ won   ★ clean win   ◆ whole strategy"
    assert user.ending.comment.text().endswith("Your tree has an answer for every outcome.")
    assert user.row("Nine balls").text(2) == "✓ won   ◆ whole strategy"


def test_a_pupil_can_pass_a_puzzle_and_finds_the_homework_from_either_tab(user):
    user.open_homework(SAMPLE, "Bo").start("Nine parts").click("Next puzzle")
    assert user.bar.title.text().startswith("Week 3 (Bo) · 2/3. ")
    user.press("Ctrl+2").click("Homework")
    assert dialog().which.currentText() == "Week 3 (Bo)"


def test_leaving_takes_both_tabs_back_to_the_games_that_they_had(user):
    before = user.weigh([1], [2]).balls.store.game
    user.start("Three balls").start("Unequal halves").click("Leave")
    assert (user.balls.store.game, task_of(user.salt.store.history)) == (before, None)


def test_a_plan_that_a_step_opened_is_put_away_for_the_next_game(user):
    assert user.press("F7").balls.plan.isVisible()
    assert not user.click("New game").balls.plan.isVisible()
    assert user.press("Ctrl+6").click("New game").balls.plan.isVisible()


def test_the_noun_of_a_challenge_holds_in_every_pane_and_leaves_its_title_alone(user):
    user.start("Among 9 parts").weigh([1], [2]).press("Ctrl+7").take_help()
    assert "the fake is one of 7 parts" in user.balls.position.text()
    assert "the fake is one of 7 parts" in user.balls.history.text.toPlainText()
    said = [label.text() for label in user.balls.findChildren(QLabel) if label.isVisible()]
    assert [text for text in said if "ball" in text.lower()] == []
    assert user.window.tabs.tabText(0) == "Balls"
