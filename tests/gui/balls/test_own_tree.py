import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox

from balance_app.balls import Outcome, Weighing
from balance_app.balls.check import check_exported
from balance_app.balls.referee import Verdict
from balance_app.drawing import palette
from balance_app.play.balls.moves import Source
from tests.driving import LEFT, NO_KEY, click, dialog, find_button, name_file, pick, press, refocus, retype
from tests.gui.balls.actions import cards, click_card, click_knob, load, ringed, show_pane, type_balls


@pytest.fixture
def pane(tab, wait):
    show_pane(tab, tab.own_tree)
    wait()
    return tab.own_tree


@pytest.fixture
def weigh(tab, wait):
    def by_hand(left, right):
        if find_button(tab, "Clear pans").isEnabled():
            click(tab, "Clear pans")
        load(tab, left, right)
        click(tab, "Left went down" if tab.store.game.source is Source.REAL else "Weigh")
        wait()

    return by_hand


@pytest.fixture
def press_in(pane, wait):
    def press(text):
        click(pane, text)
        wait()

    return press


@pytest.fixture
def choose(window, pane, wait):
    def from_more(text):
        def pick_entry():
            menu = QApplication.activePopupWidget()
            (action,) = (action for action in menu.actions() if action.text() == text)
            QTest.mouseClick(menu, LEFT, NO_KEY, menu.actionGeometry(action).center())
            menu.close()

        QTimer.singleShot(0, pick_entry)  # The button runs its menu in a loop of its own.
        click(pane, "More")
        refocus(window)
        wait()

    return from_more


def rows(pane):
    return [("➜ " if node is ringed(pane.tree) else "") + node.phrase for node in pane.tree.canvas.cards]


def test_a_tree_is_built_mirrored_finished_and_played_against_the_adversary(
    tab, pane, weigh, press_in, choose, qtbot
):
    weigh([1, 2, 3, 4], [5, 6, 7, 8])
    assert rows(pane) == [
        "1 2 3 4 against 5 6 7 8; ? 24 cases open",
        "➜ left heavy: no weighing yet; ? 8 cases open",
        "balanced: no weighing yet; ? 8 cases open",
        "right heavy: no weighing yet; ? 8 cases open",
    ]
    weigh([1, 2, 6], [3, 4, 5])
    weigh([7], [8])
    for pans in (([3], [4]), None, None, ([1], [2])):
        press_in("Next open branch")
        if pans:
            weigh(*pans)
    assert pane.headline.text() == "8 of 24 cases covered. No mistake so far."
    press_in("Mirror")
    assert pane.headline.text() == "16 of 24 cases covered. No mistake so far."
    press_in("Next open branch")
    choose("Let the solver finish this branch")
    assert pane.headline.text().startswith("Complete: it finds the answer in all 24 cases.")
    assert (tab.ending.isVisible(), tab.ending.headline.text()) == (True, "✓ Your tree is complete!")
    draft = pane.tree.fold_state.roots[0].place.branch.draft()
    assert draft[(Outcome.LEFT_HEAVY,)] == Weighing([1, 2, 6], [3, 4, 5])
    tab.controller.ticker.setInterval(1)
    press_in("Test my tree")
    qtbot.waitUntil(lambda: tab.store.game.ruling is not None)
    game = tab.store.game
    assert (game.source, game.ruling.verdict) == (Source.ADVERSARY, Verdict.PROVED)
    path = tuple(result.outcome for result in game.results)
    assert [result.weighing for result in game.results] == [draft[path[:made]] for made in range(3)]
    qtbot.waitUntil(lambda: tab.ending.comment.text().endswith("Your tree has an answer for every outcome."))


def test_on_a_supposed_branch_only_outcomes_that_can_occur_are_offered(tab, weigh, press_in, wait):
    weigh([1, 2, 3, 4], [5, 6, 7, 8])
    press_in("Next open branch")
    assert tab.message.text() == "Suppose that it had gone this way. What would you weigh next?"
    load(tab, [1], [2])
    wait()
    offered = [find_button(tab, name).isEnabled() for name in ("Left went down", "It balanced")]
    assert offered == [False, True]


def test_a_weighing_is_replaced_brought_back_and_deleted(tab, pane, weigh, choose, press_in, wait):
    weigh([1, 2, 3, 4], [5, 6, 7, 8])
    click_card(pane.tree, pane.tree.fold_state.roots[0])
    weigh([1, 2, 3], [4, 5, 6])
    late, aside = pane.tree.fold_state.roots
    assert (late.phrase, late.entry.badge.colour) == ("1 2 3 against 4 5 6; ✗ too late", palette.DANGER)
    assert aside.phrase == "1 2 3 4 against 5 6 7 8 (set aside); ? 24 cases open"
    assert "12 cases remain, and 2 weighings can separate only 9" in pane.reason.text()
    for key in (Qt.Key.Key_Left, Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(pane.tree, key)
    wait()
    press_in("Add to my tree")
    assert rows(pane)[0] == "➜ 1 2 3 4 against 5 6 7 8; ? 24 cases open"
    choose("Delete this weighing and its branches")
    assert (len(pane.tree.fold_state.roots), rows(pane)[0]) == (1, "➜ 1 2 3 against 4 5 6; ✗ too late")


@pytest.mark.parametrize("reason", [QContextMenuEvent.Reason.Mouse, QContextMenuEvent.Reason.Keyboard])
def test_the_menu_of_a_node_acts_on_that_node(tab, pane, weigh, wait, reason):
    weigh([1, 2, 3, 4], [5, 6, 7, 8])
    tree = pane.tree
    point = tree.mapFromScene(tree.canvas.cards[tree.fold_state.roots[0].below[1]].center())
    if reason is QContextMenuEvent.Reason.Keyboard:
        QTest.keyClick(tree, Qt.Key.Key_Down)
        QApplication.sendEvent(tree, QContextMenuEvent(reason, QPoint(), QPoint()))
    else:
        QApplication.sendEvent(tree.viewport(), QContextMenuEvent(reason, point, point))
    wait()
    menu = QApplication.activePopupWidget()
    QTest.mouseClick(menu, LEFT, NO_KEY, menu.actionGeometry(menu.actions()[0]).center())
    wait()
    assert [row.split("; ")[1] for row in rows(pane)[1:4]] == [
        "? 8 cases open",
        "✓ finished",
        "? 8 cases open",
    ]


def test_the_tree_is_kept_across_games_puzzles_and_launches(tab, pane, weigh, wait, open_window):
    weigh([1, 2, 3, 4], [5, 6, 7, 8])
    tree = tab.store.game.tree
    click(tab, "New game")
    assert tab.store.game.tree == tree
    type_balls(tab, "9")
    assert tab.store.game.tree == ()
    again = open_window().tabs.named["balls"]
    pick(again.form.preset, "Classic")
    assert again.store.game.tree == tree


def test_a_pasted_strategy_opens_in_the_tree_and_its_letters_go_with_the_game(window, tab, wait):
    press("Ctrl+K")
    retype(dialog().editor, "ABCD vs EFGH\nIf they balance: IJK vs ABC")
    wait()
    click(dialog(), "Open in My tree")
    refocus(window)
    wait()
    assert rows(tab.own_tree)[:3] == [
        "➜ A B C D against E F G H; ? 24 cases open",
        "left heavy: no weighing yet; ? 8 cases open",
        "balanced: I J K against A B C; ? 8 cases open",
    ]
    click(tab, "New game")
    wait()
    assert rows(tab.own_tree)[2] == "balanced: 9 10 11 against 1 2 3; ? 8 cases open"


def test_a_complete_tree_and_the_game_are_exported(
    window, tab, pane, weigh, choose, press_in, wait, tmp_path
):
    weigh([5, 6, 7, 8], [9, 10, 11, 12])
    choose("Let the solver finish all")
    press_in("Export…")
    contents = dialog().findChild(QComboBox)
    assert [contents.itemText(row) for row in range(3)] == ["My tree", "The solver's plan", "This game"]
    click(dialog(), "Save…")
    name_file(tmp_path / "mine.json")
    wait()
    assert check_exported((tmp_path / "mine.json").read_text()).plan.root.weighing == tab.store.game.pans


def test_with_deductions_off_the_tree_names_no_fake(pane, choose, preferences, wait):
    choose("Let the solver finish all")
    click_knob(pane.tree, pane.tree.fold_state.roots[0].below[0])
    QTest.keyClick(pane.tree, Qt.Key.Key_Asterisk)
    assert "balanced: ball 6 is light; ✓ finished" in cards(pane.tree)
    preferences.deductions = False
    wait()
    assert "balanced: one answer left; ✓ finished" in cards(pane.tree)
    assert not any(
        each.cases or each.tint or "ball " in each.text for each in pane.tree.canvas.entries.values()
    )


def test_a_new_game_keeps_my_weighings_and_leaves_the_solvers(tab, weigh, wait):
    weigh([1, 2, 3, 4], [5, 6, 7, 8])
    click(tab, "Solver step ›")
    wait()
    assert [len(each.then) for each in tab.store.game.tree] == [1]
    click(tab, "New game")
    assert [(str(each.weighing), each.then) for each in tab.store.game.tree] == [("1 2 3 4 v 5 6 7 8", ())]
