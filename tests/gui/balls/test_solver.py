from math import log2
from threading import Event

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QLabel, QTextBrowser

from balance_app.balls import Case, Method, Weighing, worst_outcome
from balance_app.balls.referee import Verdict
from balance_app.text.balls.alternatives import table_header
from tests.driving import choose_from_menu, click, dialog, find_button, pick, press, refocus, retype
from tests.gui.balls.actions import (
    ball,
    check_agreement,
    click_node,
    load,
    pick_method,
    plan_items,
    show_pane,
    type_balls,
)

SEVEN_LIGHT = Case((7,), "light")


@pytest.mark.parametrize("method", ["Optimal", "Exhaustive", "Direct", "Fixed plan"])
def test_every_method_steps_to_the_fake(tab, wait, preferences, method):
    pick_method(tab, method)
    for _ in range(4):
        click(tab, "Solver step ›")
        wait()
        check_agreement(tab, preferences)
    assert tab.ending.headline.text() == "✓ Proved: ball 7 is light!"
    assert tab.chart.chart.player[-1] == 0
    assert len(tab.store.game.results) == 3


def test_the_third_hint_loads_and_undo_unloads(tab):
    for words in ("After this weighing, 2 more", "Aim to split", "Ready to weigh"):
        assert tab.store.game.pans == Weighing()
        click(tab, "Hint")
        assert tab.message.text().startswith(words)
    assert (tab.store.game.pans, tab.store.game.results) == (Weighing(range(1, 5), range(5, 9)), ())
    press("Ctrl+Z")
    assert tab.store.game.pans == Weighing()


def test_one_press_of_back_takes_back_a_weighing_made_by_hand(tab):
    load(tab, [1, 2], [3, 4])
    assert not find_button(tab, "‹ Back").isEnabled()
    click(tab, "Weigh")
    click(tab, "‹ Back")
    assert (tab.store.game.pans, tab.store.game.results) == (Weighing(), ())


@pytest.mark.parametrize("keys", ["F8", "F6", "Ctrl+Z", "Ctrl+N", "Ctrl+2", "End L", "Ctrl+Return"])
def test_play_stops_when_the_player_does_anything(tab, keys):
    press("F8")
    assert (tab.controller.ticker.isActive(), find_button(tab, "Pause").isVisible()) == (True, True)
    play = find_button(tab, "Pause")
    press(keys)
    assert (tab.controller.ticker.isActive(), play.text()) == (False, "Solver play")


@pytest.fixture
def thinking(tab, monkeypatch):
    """The game is against an adversary that replies only once this is set."""
    done = Event()

    def slow_reply(knowledge, weighing, control):
        done.wait()
        return {worst_outcome(knowledge, weighing): 1}

    monkeypatch.setattr("balance_app.play.balls.analysis.adversary_choices", slow_reply)
    pick(tab.form.source, "Adversary")
    yield done
    done.set()


def test_the_adversarys_reply_to_pans_that_have_since_changed_is_dropped(tab, wait, thinking):
    load(tab, [1], [2])
    click(tab, "Weigh")
    load(tab, [3], [4])
    thinking.set()
    wait()
    assert (tab.store.game.results, tab.store.game.pans) == ((), Weighing([1, 3], [2, 4]))


@pytest.mark.parametrize(("command", "second_thought"), [("F7", "End L"), ("F8", "F8")])
def test_a_step_that_waits_for_the_adversary_is_dropped_by_a_move_or_by_pause(
    tab, wait, thinking, command, second_thought
):
    tab.view.setFocus()
    press(command)
    assert tab.store.game.results == ()
    press(second_thought)
    thinking.set()
    wait()
    assert tab.store.game.results == ()


def test_a_row_of_the_comparison_loads_the_pans(tab, wait):
    press("Ctrl+7")
    wait()
    rows = {item.text(1): item for item in plan_items(tab.alternatives.tree)}
    assert (rows["8 / 8 / 8"].text(2), rows["12 / 0 / 12"].text(2)) == ("✓ 3", "✗ 4")
    click_node(tab.alternatives.tree, rows["12 / 0 / 12"])
    assert tab.store.game.pans == Weighing(range(1, 7), range(7, 13))


def test_the_chart_shows_where_the_pans_may_lead_and_where_the_win_was_lost(tab, wait):
    load(tab, [1], [2])
    assert list(tab.chart.coming.getOriginalDataset()[1][1::2]) == pytest.approx([1, log2(20), 1])
    click(tab, "Weigh")
    wait()
    assert [list(axis) for axis in tab.chart.slip.getOriginalDataset()] == [[1], [pytest.approx(log2(20))]]
    zone = tab.chart.zone.polygon()
    inside = [zone.containsPoint(QPointF(1, log2(cases)), Qt.FillRule.OddEvenFill) for cases in (8, 10, 20)]
    assert inside == [False, True, True]


def test_one_setting_removes_bits_everywhere(window, wait):
    choose_from_menu(window, "View", "Show bits")
    wait()
    refocus(window)
    press("L R Return F7 F7 F7 F7")
    for keys in ("Ctrl+4", "Ctrl+5", "Ctrl+6", "Ctrl+7"):
        press(keys)
        wait()
    tab = window.tabs.named["balls"]
    texts = [label.text() for label in tab.findChildren(QLabel)] + table_header()
    texts += [browser.toPlainText() for browser in tab.findChildren(QTextBrowser)]
    assert [text for text in texts if "bits" in text.lower()] == []
    assert not tab.chart.plot.getAxis("right").isVisible()


def test_the_chart_draws_the_solvers_line(tab):
    assert list(tab.chart.solver.getOriginalDataset()[1]) == pytest.approx([log2(24), 3, log2(3), 0])


def test_play_goes_on_from_a_poor_weighing_and_the_coach_offers_a_retry(tab, wait, qtbot):
    load(tab, [1], [2])
    click(tab, "Weigh")
    tab.controller.ticker.setInterval(1)
    click(tab, "Solver play")
    qtbot.waitUntil(lambda: tab.store.game.ruling is not None)
    wait()
    assert tab.store.game.ruling.answer == SEVEN_LIGHT
    assert not tab.controller.ticker.isActive()
    assert "After weighing 1 you could no longer be sure" in tab.history.text.toPlainText()
    press("Ctrl+4")
    click(tab, "Retry from weighing 1")
    assert (tab.store.game.results, tab.store.game.pans) == ((), Weighing([1], [2]))


def test_the_coach_can_be_switched_off(tab, wait, preferences):
    click(tab, "Solver step ›")
    wait()
    assert "It told you 1.58 bits" in tab.history.text.toPlainText()
    preferences.coach = False
    assert "Expected" not in tab.history.text.toPlainText()


def test_a_real_balance_cannot_contradict_itself(tab):
    pick(tab.form.source, "My real balance")
    load(tab, [1], [2])
    click(tab, "Left went down")
    click(tab, "Clear pans")
    load(tab, [3], [4])
    click(tab, "Left went down")
    assert "“3 > 4” cannot be true together with “1 > 2”" in tab.message.text()
    assert len(tab.store.game.results) == 1


def name_heavy_ball(window, number):
    refocus(window)
    retype(dialog().balls, number)
    press("Tab Space Return")
    refocus(window)


def test_a_chosen_ball_and_a_lucky_guess(window, tab):
    pick(tab.form.source, "An answer I choose")
    name_heavy_ball(window, "13")
    assert dialog().problem.text() == "Only balls 1 to 12 can be fake."
    name_heavy_ball(window, "4")
    assert tab.store.game.truth == Case((4,), "heavy")
    click(tab, "Answer…")
    name_heavy_ball(window, "4")
    assert "a lucky guess" in tab.message.text()
    assert "could also be “ball 1 is heavy”" in tab.message.text()


def test_the_adversary_allows_no_luck(window, tab, wait):
    pick(tab.form.source, "Adversary")
    load(tab, [1], [2])
    click(tab, "Weigh")
    wait()
    assert tab.store.game.knowledge.case_count == 20
    click(tab, "Answer…")
    name_heavy_ball(window, "3")
    assert tab.store.game.ruling.verdict is Verdict.WRONG


@pytest.mark.parametrize("text", ["0", "twelve", "1000001", "1.5", ""])
def test_a_bad_number_of_balls_leaves_the_game(tab, text):
    load(tab, [1], [2])
    before = tab.store.game
    type_balls(tab, text)
    assert "is not a whole number from 1 to 1,000,000" in tab.message.text()
    assert (tab.store.game, tab.form.balls.text()) == (before, "12")


def test_two_balls_are_explained(tab, wait):
    type_balls(tab, "2")
    wait()
    click(tab, "Hint")
    wait()
    assert tab.message.text().startswith("Impossible in any number of weighings. Every possible weighing")


def test_a_cancelled_search_is_not_kept_as_a_failure(window, tab, wait, qtbot):
    pick_method(tab, "Exhaustive")
    type_balls(tab, "300000")
    click(tab, "Hint")
    qtbot.waitUntil(window.progress.isVisible)
    click(window.progress, "Cancel")
    wait()
    assert "cancelled" in tab.message.text()
    click(tab, "Hint")
    assert window.service.busy
    pick_method(tab, "Direct")
    wait()
    assert tab.runner.analysis.plan_position.plan.method is Method.DIRECT


def test_several_fakes_show_chances_and_step_to_the_end(tab, wait, preferences):
    pick(tab.form.preset, "7 balls, two heavy")
    assert tab.view.balance_scene.pieces[ball(1)].token.look.note == "29%"
    for _ in range(4):
        click(tab, "Solver step ›")
        wait()
        check_agreement(tab, preferences)
    assert tab.store.game.ruling.answer == tab.store.game.truth


def test_a_fixed_plan_narrows_its_decoding_table(tab, wait):
    pick_method(tab, "Fixed plan")
    wait()
    show_pane(tab, tab.decoding)
    press("F7 F7 F7")
    wait()
    rows = map(tab.decoding.topLevelItem, range(24))
    assert [row.text(1) for row in rows if not row.isHidden()] == ["ball 7 is light"]


def test_export_takes_the_whole_plan_unless_a_later_one_is_on_show(tab, wait):
    exported = []
    load(tab, [1], [2])
    click(tab, "Weigh")
    for pane in (tab.history, tab.plan):
        show_pane(tab, pane)
        tab.with_subjects(lambda subjects: exported.append(subjects[0]))
        wait()
    assert [len(subject.plan.given) for subject in exported] == [0, 1]


def test_a_real_balance_by_keyboard_keeps_the_focus(tab):
    pick(tab.form.source, "My real balance")
    tab.setFocus()
    press("L R Return Space")
    assert (tab.store.game.knowledge.case_count, tab.view.hasFocus()) == (20, True)


def test_a_fixed_plan_is_not_carried_over_to_another_puzzle(tab, preferences, wait):
    pick_method(tab, "Fixed plan")
    click(tab, "New game")
    assert preferences.method == "fixed"
    type_balls(tab, "9")
    assert preferences.method == "optimal"
