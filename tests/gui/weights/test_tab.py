import pytest
from PySide6.QtWidgets import QApplication

from balance_app.balls import Outcome
from balance_app.gui.weights.board import Kind, Thing
from balance_app.lessons.marking import mark
from balance_app.lessons.set_file import load_set
from balance_app.play.place import Place
from balance_app.play.weights.game import NewWeights, Try
from balance_app.weights import WeightsPuzzle
from tests.driving import dialog, drag, pick, press, retype, tap
from tests.gui.lessons.user import User, click_cell, grid_rows
from tests.gui.weights.actions import answer, choose, click_value, put


@pytest.fixture
def user(open_window, settle_window):
    return User(open_window(size=(1024, 740)), settle_window).press("Ctrl+3")


@pytest.fixture
def tab(user):
    return user.window.tabs.named["weights"]


def reached(tab):
    return [cell.value for cell in tab.line.cells if cell.state.works]


def change_to(user, tab, preset):
    user.click("Change…")
    pick(tab.form.preset, preset)


def test_the_number_line_follows_each_key_and_a_click_weighs_a_load(tab):
    assert tab.bar.statement.text() == (
        "Choose weights that can balance every load from 1 to 40 g. Weights may stand on both pans. "
        "You have 4 weights."
    )
    press("1 Return 3")
    assert (reached(tab), tab.position.text()) == ([1, 2, 3, 4], "4 of 40 loads reached")
    press("Return 9")
    click_value(tab, 5)
    assert tab.message.text() == "The pans balance. 5 + 1 + 3 = 9"
    assert tab.view.balance_scene.tilt is Outcome.BALANCED
    put(tab, 1, Place.TRAY)
    assert tab.view.balance_scene.tilt is Outcome.RIGHT_HEAVY
    click_value(tab, 14)
    assert tab.message.text() == "These weights cannot balance a load of 14 g."
    tab.line.setFocus()
    press("Left Return")
    assert tab.message.text() == "The pans balance. 13 = 1 + 3 + 9"


def test_a_gap_is_shown_as_the_load_that_defeats_the_weights(user, tab):
    choose(tab, 1, 3, 9, 28)
    user.click("Try them")
    assert user.ending.headline.text() == "✗ That does not always work"
    assert user.ending.comment.text() == "These weights cannot balance a load of 14 g."
    assert tab.view.balance_scene.pieces[Thing(Kind.PARCEL)].token.look.label == "14 g"
    user.click("Change my choice")
    assert (tab.store.game.numbers, user.ending.isVisible()) == ((1, 3, 9, 28), False)


def test_a_hidden_parcel_is_balanced_and_named_and_a_guess_does_not_count(user, tab):
    choose(tab, 27, 9, 3, 1)
    tab.store.play(Try((27, 9, 3, 1), (23,)))
    assert tab.view.balance_scene.pieces[Thing(Kind.PARCEL)].token.look.label == "?"
    put(tab, 27, Place.RIGHT)
    answer(tab, 23)
    assert tab.message.text().startswith("That is only a guess: it could be anything from 1 to 26 g.")
    assert tab.line.marked == tuple(range(1, 27))
    put(tab, 3, Place.LEFT)
    put(tab, 1, Place.LEFT)
    assert tab.message.text() == "The pans balance. So what does the parcel weigh?"
    answer(tab, 27)
    assert tab.message.text() == "No. The parcel cannot weigh 27 g. Look at the pans again."
    answer(tab, "23 g")
    user.settle()
    assert (user.ending.headline.text(), user.marks) == (
        "✓ Right: the parcel weighs 23 g!",
        "✓ won   ★ clean win",
    )
    assert "? + 3 + 1 = 27" in tab.panes.history.toPlainText()
    assert "weighs 23 g (only a guess)" in tab.panes.history.toPlainText()


def test_coins_are_taken_by_dragging_and_a_bag_is_named_by_a_click(user, tab):
    change_to(user, tab, "Ten bags")
    drag(tab.view, Thing(Kind.BAG, 1), Place.LEFT)
    assert tab.store.game.numbers[:3] == (0, 1, 0)
    user.click("Try them")
    assert (
        user.ending.comment.text()
        == "The scale reads ±0 g when bag 1 is light, and also when bag 3 is light."
    )
    choose(tab, *range(1, 11))
    user.settle()
    assert tab.message.text().startswith("That works, with 55 coins in all. But fewer will do")
    user.click("Try them")
    false = -int(tab.view.balance_scene.instrument.reading)
    tap(tab.view, Thing(Kind.BAG, false - 1))
    user.click("Answer")
    assert user.ending.comment.text() == "You used 55 coins in all. It can be done with 45 coins in all."
    assert not tab.is_won


def test_a_wrong_bag_gets_both_readings_and_the_rings_follow_the_answer(user, tab):
    change_to(user, tab, "Five bags, two")
    tab.store.play(Try((0, 1, 2, 4, 7), (2, 5), -1))
    for bag in 1, 3:
        tap(tab.view, Thing(Kind.BAG, bag))
    assert (tab.answer.text(), tab.view.selected) == ("2 4", {Thing(Kind.BAG, 1), Thing(Kind.BAG, 3)})
    user.click("Answer")
    assert tab.message.text() == (
        "No. If bags 2, 4 are false, the scale reads −5 g, but it reads −8 g. Try again."
    )
    user.click("New game")
    assert tab.view.selected == set()


def test_a_game_is_won_with_the_keyboard_alone(user, tab):
    press("1 Return 3 Return 9 Return 2 7")
    tab.store.play(Try((1, 3, 9, 27), (11,)))
    press("L R Tab")
    assert tab.answer.hasFocus()
    press("Shift+Tab R 1 1 Return")
    assert QApplication.focusWidget().text() == "Next puzzle"
    assert user.settle().ending.headline.text() == "✓ Right: the parcel weighs 11 g!"


def test_another_preset_closes_the_plan_and_an_untouched_game_is_not_kept(user, tab):
    user.press("Ctrl+6")
    assert tab.panes.plan.isVisible()
    change_to(user, tab, "Weights on one pan")
    assert not tab.panes.plan.isVisible()
    retype(tab.form.fields["loads"], "1-20\n")
    assert not tab.store.history.worth_keeping


@pytest.mark.parametrize("preset", range(9))
def test_the_solver_steps_through_every_preset_and_earns_no_mark(user, tab, preset):
    tab.form.choose_preset(preset)
    for _step in range(25):
        user.press("F7")
    assert (tab.is_won, tab.panes.plan.isVisible()) == (True, True)
    assert user.marks.startswith("The solver made some of these moves.")


def test_hints_come_in_three_steps(user, tab):
    choose(tab, 1, 3)
    user.click("Hint")
    assert tab.message.text().startswith("A weight has three places")
    user.click("Hint")
    assert tab.message.text() == (
        "Keep 1, 3 g. The first load that you cannot yet balance is 5 g. Imagine it on one pan, with 4 g of "
        "weights beside it. What new weight would balance that pan? The next hint makes the move for you."
    )
    user.click("Hint")
    assert tab.store.game.numbers == (1, 3, 9)
    assert (
        tab.message.text()
        == "The hint has changed your choice. Weights: 1, 3, 9 g. Edit > Undo takes that back."
    )
    user.press("Ctrl+Z")
    assert [field.value() for field in tab.numbers.fields] == [1, 3, 0, 0]


def test_the_form_states_another_puzzle_and_names_a_bad_field(user, tab):
    user.click("Change…")
    retype(tab.form.fields["loads"], "3, 7, 20\n")
    pick(tab.form.fields["pans"], "one pan")
    assert tab.store.game.puzzle == WeightsPuzzle("3 7 20", "one")
    retype(tab.form.fields["loads"], "1-2000\n")
    assert tab.form.note.text().startswith("A game can have 1,000 loads")
    assert (tab.form.fields["loads"].property("invalid"), tab.store.game.puzzle.loads) == (True, "3 7 20")


def test_it_is_kept_listed_copied_and_exported(user, tab, open_window, settle_window):
    choose(tab, 1, 3, 9)
    user.menu("File", "My games")
    assert dialog().table.topLevelItem(0).text(1) == "Weights: 1, 3, 9 g"
    user.click("Close").press("Ctrl+6").click("Copy answer")
    assert "1, 3, 9" in QApplication.clipboard().text()
    assert "27" in QApplication.clipboard().text()
    user.window.close()
    assert open_window().tabs.current.store.game.numbers == (1, 3, 9)


def test_a_challenge_that_cannot_be_done_is_won_by_saying_so(user, tab):
    user.start("One gram more")
    choose(tab, 1, 3, 10)
    user.click("Try them").click("It can’t be done…")
    assert (
        dialog().claim.text() == "You say that it cannot be done with 3 weights. The solver will check that."
    )
    user.click("Check")
    assert user.ending.headline.text() == "✓ Right: it can’t be done!"


HOMEWORK = """format = "balance-set"
version = 2
[[puzzle]]
title = "Four grams"
loads = "1-4"
[[puzzle]]
title = "Three bags"
bags = 3
most = 3
"""


def test_homework_is_set_handed_in_and_marked(user, tab, tmp_path):
    user.press("Ctrl+D").click("Save…").name_file(tmp_path / "set.toml")
    assert dialog().form.verdict.text() == "It can be done with 4 weights."
    assert [item.rules for item in load_set(tmp_path / "set.toml").items] == [(WeightsPuzzle(), 4, False)]
    dialog().close()
    (tmp_path / "week.toml").write_text(HOMEWORK, encoding="utf-8")
    (folder := tmp_path / "class").mkdir()
    user.settle().open_homework(tmp_path / "week.toml", "Ann").start("Four grams")
    choose(tab, 1, 3)
    tab.store.play(Try((1, 3), (3,)))
    put(tab, 3, Place.RIGHT)
    answer(tab, 3)
    user.settle().start("Three bags")
    choose(tab, 1, 2, 3)
    answer(tab, -int(user.click("Try them") and tab.view.balance_scene.instrument.reading))
    user.settle().click("Hand in…").name_file(folder / "ann.balance")
    book = mark([folder])
    assert [row[1:4] for row in book.rows(book.sheets[0])] == [
        ["solved", "2 weights", "✓ ★"],
        ["too many coins", "6 coins in all", ""],
    ]
    user.menu("File", "Homework", "Mark").name_file(folder)
    assert grid_rows() == [["Ann (ann.balance)", "1 / 2", "✓ ★", "too many coins"]]
    click_cell(0, 1)
    moves = user.settle() and dialog().replay.moves
    assert [moves.item(row).text() for row in range(moves.count())][-4:] == [
        "Weights: 1, 3 g",
        "? = 3",
        "Used help: deductions",
        "Answer: the parcel weighs 3 g ✓",
    ]


def test_custom_points_to_the_bags_when_a_digital_scale_is_chosen(user):
    user.press("Ctrl+1").click("Change…").click("Custom…")
    assert not dialog().form.bags.isVisible()
    pick(dialog().form.fields["scale"], "a digital")
    assert (dialog().form.bags.isVisible(), "Weights tab" in dialog().form.bags.text()) == (True, True)


def test_a_look_at_the_plan_is_remembered_when_its_game_comes_back(user, tab):
    change_to(user, tab, "Ten bags")
    user.press("Ctrl+6").press("Ctrl+4")
    tab.store.play(Try(tuple(range(10)), (4,), -1))
    assert tab.message.text().startswith("They weigh 3 g less than real coins would.")
    answer(tab, 4)
    marks = user.settle().marks
    assert marks.startswith("✓ won   For ★")
    user.click("New game").menu("Edit", "Undo").settle()
    assert (tab.is_won, user.marks) == (True, marks)


def test_a_limit_that_is_too_low_is_answered_with_the_fewest(user, tab):
    tab.store.play(NewWeights(WeightsPuzzle("1-20", spare=1), 4))
    user.press("Ctrl+6")
    assert tab.panes.headline.text().startswith(
        "It cannot be done with 4 weights. It needs 5 weights, such as"
    )


def test_the_challenges_open_at_the_game_on_show(user):
    user.click("Challenges")
    assert dialog().table.currentItem().text(0) == "43. One pan"
