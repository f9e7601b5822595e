from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QPushButton, QSpinBox

from balance_app.balls import Mark, Outcome, Weighing
from balance_app.play.place import Place
from tests.driving import (
    LEFT,
    NO_KEY,
    choose_entry,
    choose_from_menu,
    click,
    drag,
    find_button,
    press,
    retype,
    sweep,
    tap,
)
from tests.gui.balls.actions import ball, check_agreement, load, type_balls

CONTROL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


def click_ball(tab, number, modifier=NO_KEY):
    QTest.mouseClick(tab.view.viewport(), LEFT, modifier, tab.view.position_of(ball(number)))


def test_first_launch_invites_and_spoils_nothing(window):
    tab = window.tabs.named["balls"]
    assert tab.position.text() == "Weighing 1 of 3 · 24 cases left"
    assert tab.bar.statement.text().endswith("Find it, and say which way. You have 3 weighings.")
    controls = tab.findChildren(QPushButton) + tab.findChildren(QComboBox) + tab.findChildren(QSpinBox)
    assert sum(control.isVisible() for control in controls) == 9
    assert tab.message.text().startswith("Drag")
    assert tab.plan.tree.current is None


def test_weigh_is_off_with_the_reason_until_the_pans_are_even(tab):
    weigh = find_button(tab, "Weigh")
    assert (weigh.isEnabled(), weigh.toolTip()) == (False, "Put some balls on the pans first.")
    load(tab, [1, 2], [3])
    assert not weigh.isEnabled()
    assert "the left has 2 and the right has 1" in tab.message.text()
    load(tab, [], [7])
    assert weigh.isEnabled()
    assert (
        tab.message.text() == "“It balances” would leave 16 cases, and 2 more weighings can separate only 9. "
        "Each has 3 outcomes: 3 × 3 = 9."
    )


def test_the_beam_is_locked_until_weigh_and_then_swings(tab, qtbot, preferences):
    load(tab, [1], [7])
    assert tab.view.balance_scene.instrument.angle == 0
    preferences.animate = True
    click(tab, "Weigh")
    assert tab.view.balance_scene.moving
    qtbot.waitUntil(lambda: not tab.view.balance_scene.moving)
    assert tab.view.position_of(ball(1)).y() > tab.view.position_of(ball(7)).y()
    assert tab.message.text().startswith("The left pan is heavier.")
    check_agreement(tab, preferences)


def test_the_target_pan_lights_up_and_a_drop_elsewhere_returns_the_ball(tab):
    view, home = tab.view, tab.view.position_of(ball(1))
    QTest.mousePress(view.viewport(), LEFT, NO_KEY, home)
    QTest.mouseMove(view.viewport(), view.position_of(Place.RIGHT))
    assert view.balance_scene.instrument.lit is Place.RIGHT
    QTest.mouseMove(view.viewport(), QPoint(3, 3))
    QTest.mouseRelease(view.viewport(), LEFT, NO_KEY, QPoint(3, 3))
    assert (view.balance_scene.instrument.lit, view.position_of(ball(1)), tab.store.game.pans) == (
        None,
        home,
        Weighing(),
    )


def test_bands_and_modifiers_select_many(tab):
    view = tab.view
    sweep(view, view.position_of(ball(1)) - QPoint(30, 40), view.position_of(ball(3)) + QPoint(5, 5))
    drag(view, ball(2), Place.LEFT)
    click_ball(tab, 5)
    click_ball(tab, 7, SHIFT)
    click_ball(tab, 6, CONTROL)
    click_ball(tab, 12, CONTROL)
    drag(view, ball(5), Place.RIGHT)
    assert tab.store.game.pans == Weighing([1, 2, 3], [5, 7, 12])
    drag(view, ball(2), Place.TRAY)
    assert tab.store.game.pans == Weighing([1, 3], [5, 7, 12])


def test_double_clicks_fill_the_pans_in_turn(tab):
    for number in (1, 2, 3, 1):
        QTest.mouseDClick(tab.view.viewport(), LEFT, NO_KEY, tab.view.position_of(ball(number)))
    assert tab.store.game.pans == Weighing([3], [2])


def test_the_keyboard_loads_and_weighs_and_names_the_ball_in_focus(tab):
    press("L L L L R R R R")
    assert tab.view.accessibleName() == "Ball 9, may be either, in the tray"
    press("Return Left")
    assert tab.store.game.results == ((Weighing(range(1, 5), range(5, 9)), Outcome.LEFT_HEAVY),)
    assert tab.view.accessibleName() == "Ball 8, may be light, on the right pan"


def test_with_deductions_off_the_player_marks_balls(window, tab, preferences):
    choose_from_menu(window, "View", "Show deductions")
    click_ball(tab, 3)
    press("4 F7 F7 F7")
    assert "ball 7" not in tab.message.text()
    click_ball(tab, 2)
    choose_entry("may be heavy")
    looks = {key.lowest: piece.token.look.mark for key, piece in tab.view.balance_scene.pieces.items()}
    assert {number: mark for number, mark in looks.items() if mark} == {2: Mark.HEAVY, 3: Mark.GENUINE}


def test_past_400_balls_there_are_groups_and_typed_pans(tab, wait, preferences):
    type_balls(tab, "400")
    assert len(tab.view.balance_scene.pieces) == 400
    type_balls(tab, "1,000,000")
    for field, text in ((tab.controls.left_field, "1-300000"), (tab.controls.right_field, "300001-600000")):
        retype(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)
    assert sorted(map(len, tab.view.balance_scene.pieces)) == [300_000, 300_000, 400_000]
    click(tab, "Weigh")
    retype(tab.controls.left_field, "x?")
    QTest.keyClick(tab.controls.left_field, Qt.Key.Key_Return)
    assert "not a list of balls" in tab.message.text()
    assert len(tab.store.game.results) == 1
    check_agreement(tab, preferences)


def test_a_tap_on_a_ball_and_then_on_a_pan_moves_it(tab):
    for number, place in (1, Place.LEFT), (5, Place.RIGHT), (1, Place.TRAY), (2, Place.LEFT):
        click_ball(tab, number)
        tap(tab.view, place)
    assert (tab.store.game.pans, tab.view.selected) == (Weighing([2], [5]), set())


def test_a_click_on_the_ball_answers_once_one_answer_is_left(tab, wait):
    press("F7 F7")
    click_ball(tab, 7)
    assert (QApplication.activePopupWidget(), tab.store.game.ruling) == (None, None)
    press("F7")
    click_ball(tab, 7)
    choose_entry("Answer: ball 7 is light")
    wait()
    assert tab.ending.headline.text() == "✓ Proved: ball 7 is light!"


def test_the_number_of_weighings_is_set_beside_the_balls(tab, wait):
    type_balls(tab, "13")
    retype(tab.form.weighings, "3")
    press("Return")
    wait()
    assert tab.bar.statement.text().startswith("13 balls")
    assert tab.bar.statement.text().endswith("You have 3 weighings.")
    press("Ctrl+6")
    wait()
    assert tab.plan.headline.text() == "Impossible in 3 weighings. It needs 4 weighings."


def test_a_new_game_begins_with_nothing_selected(tab):
    tap(tab.view, ball(3))
    assert tab.view.selected
    click(tab, "New game")
    assert not tab.view.selected
