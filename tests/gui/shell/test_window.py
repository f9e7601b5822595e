import sys

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QMenu,
    QPushButton,
    QTextBrowser,
    QWidget,
)

from balance_app.balls import Puzzle, solve
from balance_app.balls.formats.document import plan_json
from balance_app.gui.app import ErrorReporter
from balance_app.gui.common import theme
from balance_app.play.balls.kind import BALLS
from tests.driving import (
    LEFT,
    NO_KEY,
    choose_from_menu,
    click,
    dialog,
    find_button,
    name_file,
    pick,
    press,
    refocus,
)
from tests.gui.balls.actions import check_agreement, pick_method, show_pane, type_balls


def test_undo_and_redo_reach_across_a_change_of_puzzle(window, wait):
    press("F7")
    played = window.workspace.stores[BALLS].game
    type_balls(window.tabs.named["balls"], "20")
    window.tabs.named["balls"].setFocus()
    press("Ctrl+Z")
    assert window.workspace.stores[BALLS].game is played
    press("Ctrl+Y")
    assert window.workspace.stores[BALLS].game.puzzle == Puzzle(20)


def test_a_bad_file_changes_nothing(window, wait, tmp_path):
    press("F7")
    before = window.workspace.stores[BALLS].history
    (tmp_path / "cut.balance").write_text('{"format": "balance-save", "ver')
    choose_from_menu(window, "File", "Open…")
    name_file(tmp_path / "cut.balance")
    wait()
    assert "cut short" in dialog().text()
    assert window.workspace.stores[BALLS].history is before


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent.*:DeprecationWarning")  # Qt 6.8 has no other form.
def test_a_dropped_plan_is_stepped_through(window, wait, tmp_path):
    plan = solve(Puzzle(15), "fixed")
    (tmp_path / "plan.json").write_bytes(plan_json(plan, ""))
    files = QMimeData()
    files.setUrls([QUrl.fromLocalFile(tmp_path / "plan.json")])
    for event in (
        QDragEnterEvent(QPoint(300, 300), Qt.DropAction.CopyAction, files, LEFT, NO_KEY),
        QDropEvent(QPointF(300, 300), Qt.DropAction.CopyAction, files, LEFT, NO_KEY),
    ):
        QApplication.sendEvent(window.windowHandle(), event)
    wait()
    press("F7 F7 F7 F7")
    assert (
        tuple(result.weighing for result in window.workspace.stores[BALLS].game.results)
        == plan.fixed.weighings
    )


def test_a_puzzle_code_carries_the_hidden_ball(window):
    truth = window.workspace.stores[BALLS].game.truth
    choose_from_menu(window, "Edit", "Copy puzzle code")
    pick(window.tabs.named["balls"].form.preset, "39 balls")
    choose_from_menu(window, "Edit", "Paste puzzle code")
    assert (window.workspace.stores[BALLS].game.puzzle, window.workspace.stores[BALLS].game.truth) == (
        Puzzle(12),
        truth,
    )


def test_closing_in_mid_search_is_clean(window):
    pick_method(window.tabs.named["balls"], "Exhaustive")
    type_balls(window.tabs.named["balls"], "300000")
    assert window.service.busy
    press("Ctrl+Q")
    assert (window.isVisible(), window.service.busy) == (False, False)


def test_language_and_theme_change_in_mid_game_and_are_remembered(window, wait, preferences, open_window):
    press("F7")
    game = window.workspace.stores[BALLS].game
    choose_from_menu(window, "View", "Theme", "Dark")
    wait()
    choose_from_menu(window, "View", "Language", "简体中文")
    wait()
    assert (window.workspace.stores[BALLS].game, theme.colours()) == (game, theme.DARK)
    check_agreement(window.tabs.named["balls"], preferences)
    window.close()
    again = open_window()
    assert (again.tabs.tabText(1), theme.colours()) == ("分盐", theme.DARK)
    click(again.tabs.named["balls"], "作答…")
    click(dialog(), "取消")


def test_the_theme_follows_the_system(window, wait, monkeypatch):
    hints = QApplication.styleHints()
    monkeypatch.setattr(type(hints), "colorScheme", lambda _self: Qt.ColorScheme.Dark)
    hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    wait()
    assert window.tabs.named["balls"].view.backgroundBrush().color().name() == theme.DARK.surface


def test_presentation_mode(window, wait):
    plain = QApplication.font().pointSizeF()
    press("F11")
    wait()
    assert window.isFullScreen()
    assert window.tabs.named["balls"].message.font().pointSizeF() > plain
    refocus(window)
    press("Esc")
    wait()
    assert (window.isFullScreen(), QApplication.font().pointSizeF()) == (False, plain)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_layout_fits_a_small_screen_and_every_control_has_a_name(open_window, settle_window, language):
    window = open_window(language)
    for keys in ("F7", "Ctrl+2", "F5"):
        press(keys)
        settle_window(window)
        assert window.size().toTuple() == (1024, 640)
        for control in window.centralWidget().findChildren(QWidget):
            by_tab_key = control.focusPolicy() & Qt.FocusPolicy.TabFocus and not control.focusProxy()
            if control.isVisible() and by_tab_key:
                named = control.text() if isinstance(control, QAbstractButton) else control.accessibleName()
                assert named or control.parent().accessibleName(), control


@pytest.mark.parametrize("keys", ["F5", "Ctrl+2", "Ctrl+2 F5"])
def test_the_tab_key_reaches_every_button_and_list(window, wait, keys):
    press(keys)
    wait()
    visited = set()
    for _ in range(40):
        press("Tab")
        visited.add(QApplication.focusWidget())
    controls = window.tabs.current.findChildren(QPushButton) + window.tabs.current.findChildren(QComboBox)
    assert {control for control in controls if control.isVisible() and control.isEnabled()} <= visited


@pytest.mark.parametrize("language", ["en", "zh"])
def test_no_menu_uses_a_letter_twice(open_window, language):
    bar = open_window(language).menuBar()
    for menu in (bar, *bar.findChildren(QMenu)):
        letters = [
            action.text().partition("&")[2][0].lower() for action in menu.actions() if "&" in action.text()
        ]
        assert len(letters) == len(set(letters)), letters


@pytest.mark.parametrize(
    ("item", "words"), [("Rules", "What a bit is"), ("Keyboard", "Ctrl+E"), ("About", "model-written")]
)
def test_help_pages(window, item, words):
    choose_from_menu(window, "Help", item)
    assert words in dialog().findChild(QTextBrowser).toPlainText()


def test_an_unexpected_error_is_logged_and_shown_and_the_game_goes_on(window, tmp_path, monkeypatch):
    press("F7")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "excepthook", ErrorReporter(window, tmp_path / "errors.log"))
        patch.setattr("balance_app.play.balls.game.learn", lambda *_: 1 / 0)
        click(window.tabs.named["balls"], "Solver step ›")
    assert "ZeroDivisionError" in dialog().text()
    assert "Traceback" in (tmp_path / "errors.log").read_text()
    click(dialog(), "OK")
    click(window.tabs.named["balls"], "Solver step ›")
    assert len(window.workspace.stores[BALLS].game.results) == 2


@pytest.mark.parametrize("switch", ["Show the solutions", "Show every weighing"])
def test_theme_and_language_keep_the_salt_trees_switches_and_row(window, wait, preferences, switch):
    def shown():
        pane = window.tabs.named["salt"].tree_pane
        return pane.marked.isChecked(), pane.wide.isChecked(), pane.view.current_row.node.steps

    press("Ctrl+2")
    wait()
    find_button(window, switch).click()
    wait()
    window.tabs.named["salt"].tree_pane.view.setFocus()
    press("Down Return")
    wait()
    before = shown()
    assert (sum(before[:2]), len(before[2])) == (1, 1)
    for name, value in ("theme", "dark"), ("language", "zh"):
        setattr(preferences, name, value)
        wait()
        assert shown() == before


def test_presenting_keeps_the_open_pane(window, wait):
    show_pane(window.tabs.named["balls"], window.tabs.named["balls"].plan)
    for _ in range(2):
        refocus(window)
        press("F11")
        wait()
        assert window.tabs.named["balls"].plan.isVisible()
    assert not window.isFullScreen()


def test_a_lesson_puts_the_words_beside_the_balance_and_a_pane_away_again(window, wait):
    press("F11")
    wait()
    refocus(window)
    tab = window.tabs.named["balls"]
    assert tab.message.geometry().right() < tab.view.x()
    for shown in (True, False):
        press("Ctrl+6")
        wait()
        assert tab.plan.isVisible() == shown


def test_the_edit_menu_copies_the_plan(window, wait):
    choose_from_menu(window, "Edit", "Copy as text")
    wait()
    assert "left heavy: 1 2 5 against 3 4 6" in QApplication.clipboard().text()
    choose_from_menu(window, "Edit", "Copy as picture")
    wait()
    assert QApplication.clipboard().image().width() > 500
    QApplication.clipboard().clear()


def test_open_remembers_its_folder_and_its_kind_of_file(window, wait, tmp_path):
    (folder := tmp_path / "puzzles").mkdir()
    (folder / "nine.toml").write_text("balls = 9")
    press("Ctrl+O")
    kind = dialog().nameFilters()[-1]
    pick(dialog().findChild(QComboBox, "fileTypeCombo"), kind)
    name_file(folder / "nine.toml")
    wait()
    refocus(window)
    press("Ctrl+O")
    assert (dialog().directory().absolutePath(), dialog().selectedNameFilter()) == (folder.as_posix(), kind)


def test_the_keys_turn_to_tabs_and_panes_with_no_entry_on_the_view_menu(window):
    (view,) = (menu for menu in window.findChildren(QMenu) if menu.title() == "&View")
    assert not {"Balls", "Salt", "History", "My tree", "Plan"} & {
        action.text().replace("&", "") for action in view.actions()
    }
    press("Ctrl+2 Ctrl+4")
    assert window.tabs.named["salt"].panes.history.isVisible()
    press("Ctrl+1 Ctrl+5")
    assert window.tabs.named["balls"].own_tree.isVisible()


def test_a_plan_that_a_step_opened_closes_with_its_game_after_a_change_of_theme(window, wait):
    press("F7")
    wait()
    choose_from_menu(window, "View", "Theme", "Dark")
    wait()
    tab = window.tabs.named["balls"]
    assert tab.plan.isVisible()
    click(tab, "New game")
    assert not tab.plan.isVisible()
