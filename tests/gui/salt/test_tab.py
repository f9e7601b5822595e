from random import Random

import pytest
from PySide6.QtCore import QEvent, QPoint, QSize
from PySide6.QtWidgets import QAbstractButton, QApplication

from balance_app.gui.balance.view import BalanceView
from balance_app.gui.salt import SaltTab
from balance_app.play.salt.game import NewSalt, WeighSalt
from balance_app.salt import Action, Pan, Rules, parse_puzzle
from tests.driving import choose_from_menu, click, dialog, pick, press
from tests.gui.salt.actions import (
    FILLING,
    HALVING,
    SLOW_PUZZLE,
    check_agreement,
    click_row,
    play,
    random_action,
)


@pytest.fixture
def salt(window, wait):
    window.tabs.setCurrentWidget(window.tabs.named["salt"])
    wait()
    return window.tabs.named["salt"]


def test_nothing_is_searched_until_it_is_shown_or_exported(
    qtbot, store, runner, service, preferences, settle
):
    tab = SaltTab(store, runner, preferences)
    qtbot.addWidget(tab)
    store.play(NewSalt.of(parse_puzzle("100", "", "25")))
    assert not service.busy
    subjects = []
    tab.with_subjects(subjects.extend)
    settle()
    assert [subject.result.weighings for subject in subjects] == [2]


def test_one_balance_stands_beside_the_tree_in_a_small_window(tab):
    assert tab.size() == QSize(1000, 540)
    assert tab.findChildren(BalanceView) == [tab.board]
    assert (tab.board.isVisible(), tab.tree_pane.view.isVisible()) == (True, True)
    assert tab.board.mapTo(tab, tab.board.rect().topRight()).x() < tab.panes.mapTo(tab, QPoint()).x()


def test_the_edit_menu_clears_the_pans_and_copies_the_balance(window, salt):
    salt.setFocus()
    press("L")
    pictures = []
    for on_pans in (1, 0):
        assert len(salt.store.game.arrangement.on_pans) == on_pans
        choose_from_menu(window, "Edit", "Copy as picture")
        pictures.append(QApplication.clipboard().image())
        choose_from_menu(window, "Edit", "Clear pans")
    assert pictures[0] != pictures[1] == salt.board.salt_scene.picture()


@pytest.mark.parametrize("rules", [Rules.FREE, Rules.SPLIT])
def test_the_rules_and_the_limit_never_change_by_themselves(tab, store, settle, rules):
    click(tab, "Change…")
    pick(tab.form.rules, rules.title())
    play(tab, "h140>M")
    for text in ("Show the solutions", "Next solution", "Show every weighing", "New game", "Solver step ›"):
        click(tab, text)
        settle()
        assert (store.game.puzzle.rules, store.game.most_weighings) == (rules, 3)


def test_a_win_earns_the_marks_that_its_help_leaves(salt, wait):
    def marks_after(controls, drags=""):
        for text in controls:
            click(salt, text)
            wait()
        play(salt, drags)
        wait()
        return salt.ending.marks.isVisible() and salt.ending.marks.text()

    assert marks_after([], f"{HALVING} {FILLING}") == "✓ won   ★ clean win"
    assert marks_after(["New game", "Show the solutions"], f"{HALVING} {FILLING}").startswith("✓ won   For ★")
    click(salt, "New game")
    wait()
    click_row(salt.tree_pane.view, salt.tree_pane.view.rows[()].rows[0])
    assert marks_after([], f"{HALVING.partition(' ')[2]} {FILLING}").startswith("✓ won   For ★")
    assert marks_after(["New game", *["Solver step ›"] * 5]).startswith("The solver made some")


def test_the_answer_is_copied_and_exported_from_beside_the_tree(salt, wait):
    click(salt.tree_pane, "Copy answer")
    wait()
    words = QApplication.clipboard().text()
    assert "Weighing 3: 35 = 15 + 20" in words
    assert "Pour together 15 g and 35 g to make 50 g." in words
    click(salt.tree_pane, "Export…")
    wait()
    assert dialog().form.subject.result.weighings == 3


def test_a_tab_deleted_in_mid_search_hears_nothing_and_its_game_lives_on(
    qapp, store, runner, service, preferences, show_tab, settle
):
    old = SaltTab(store, runner, preferences)
    old.show()
    store.play(NewSalt.of(parse_puzzle(*SLOW_PUZZLE)))
    click(old, "Show the solutions")
    old.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    store.play(WeighSalt.of(Action.SPLIT, store.game.position.heaps, Pan(), Pan()))
    settle()
    tab = show_tab()
    assert tab.form.total.text() == "9973"
    check_agreement(tab)


def test_tab_visits_each_control_in_reading_order_and_each_has_a_name(tab):
    expected = (
        "New game; Change…; Puzzle; Total; Weights; Targets; Weighings; Rules; Balance; Hint; Solver step ›; "
        "Solver play; History and plan; Show the solutions; Copy answer; Export…; Tree of weighings; "
        "The chosen weighing; Show every weighing; Expand all; Enlarge; New game"
    )
    click(tab, "Change…")
    press("Shift+Tab")
    names = []
    for _ in expected.split("; "):
        control = tab.focusWidget()
        named = tab.panes if control is tab.panes.tabBar() else control
        name = named.accessibleName() or (control.text() if isinstance(control, QAbstractButton) else "")
        names.append("Balance" if control is tab.board else name)
        press("Tab")
    assert "; ".join(names) == expected


@pytest.mark.parametrize("seed", [1, 2])
def test_a_random_walk_keeps_everything_in_agreement(qapp, tab, store, service, preferences, seed):
    random = Random(seed)
    preferences.animate = preferences.salt_reckoning = seed == 2
    for _ in range(200):
        random_action(tab, random)
        if random.random() < 0.1:
            random.choice([store.undo, store.redo, service.cancel_all])()
        qapp.processEvents()
        check_agreement(tab)
