"""No game is lost: not to a new one, a file, a second window or a restart."""

import os
import shutil
from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog

from balance_app.balls import Puzzle, Weighing, solve
from balance_app.balls.formats.document import plan_json
from balance_app.gui.common.widgets import children_of
from balance_app.opening import open_file
from balance_app.play.balls.kind import BALLS
from balance_app.play.salt.kind import SALT
from tests.driving import (
    choose_from_menu,
    click,
    dialog,
    find_button,
    name_file,
    pick,
    press,
    refocus,
    retype,
)
from tests.faults import refusing
from tests.gui.balls.actions import ball, click_node, pick_method, show_pane
from tests.gui.salt.actions import type_puzzle

VERSION_1 = Path(__file__).parents[2] / "play" / "samples" / "version-1.balance"
CLASSIC = "Classic: 12 balls"


def save_as(window, path):
    choose_from_menu(window, "File", "Save as")
    name_file(path)
    refocus(window)


@pytest.fixture
def open_path(settle_window):
    def open_in(window, path):
        choose_from_menu(window, "File", "Open…")
        name_file(path)
        settle_window(window)
        refocus(window)

    return open_in


@pytest.fixture
def my_games(settle_window):
    """Open the list, and give its rows by puzzle and progress."""

    def rows(window):
        refocus(window)
        choose_from_menu(window, "File", "My games")
        settle_window(window)
        items = children_of(dialog().table.invisibleRootItem())
        found = {(item.text(0), item.text(1)): item for item in items}
        assert len(found) == len(items)
        return found

    return rows


def reopen(window, item):
    click_node(dialog().table, item)
    click(dialog(), "Open")
    refocus(window)


@pytest.mark.parametrize(("keys", "made"), [("F7 F7 Ctrl+N", 2), ("F7 F7 Ctrl+Z Ctrl+Z", 0)])
def test_a_played_game_outlasts_opening_a_file_and_a_restart(
    window, open_window, open_path, my_games, tmp_path, keys, made
):
    save_as(window, tmp_path / "lesson")
    truth = window.workspace.stores[BALLS].game.truth
    press(keys)
    open_path(window, tmp_path / "lesson.balance")
    window.close()
    again = open_window()
    reopen(again, my_games(again)[CLASSIC, f"{made} weighings"])
    press("Ctrl+Y Ctrl+Y")
    assert (len(again.workspace.stores[BALLS].game.results), again.workspace.stores[BALLS].game.truth) == (
        2,
        truth,
    )


def test_a_typed_salt_puzzle_is_kept_with_no_moves_but_a_preset_is_not(window, my_games):
    press("Ctrl+2")
    type_puzzle(window.tabs.named["salt"], "90", "5", "20")
    pick(window.tabs.named["salt"].form.preset, "300 g")
    pick(window.tabs.named["salt"].form.preset, "25 g")
    press("Ctrl+1")
    (item,) = my_games(window).values()
    reopen(window, item)
    assert (window.tabs.current, window.tabs.named["salt"].form.total.text()) == (
        window.tabs.named["salt"],
        "90 g",
    )


def test_a_game_stays_until_it_is_deleted_and_the_one_in_hand_cannot_be(window, my_games):
    press("F7 Ctrl+N F7 F7")
    rows = my_games(window)
    games = dialog()
    assert (rows[CLASSIC, "2 weighings"].text(2), find_button(games, "Delete…").isEnabled()) == (
        "open now",
        False,
    )
    click_node(games.table, rows[CLASSIC, "1 weighing"])
    for answer, left in (("Cancel", 2), ("Delete", 1)):
        click(games, "Delete…")
        click(dialog(), answer)
        assert games.table.topLevelItemCount() == left
    click(games, "Close")
    assert list(my_games(window)) == [(CLASSIC, "2 weighings")]


def test_a_win_is_still_listed_after_going_back(window, my_games, wait):
    for key in ["F7"] * 4 + ["F6"] * 2:
        press(key)
        wait()
    assert list(my_games(window)) == [(CLASSIC, "Solved in 3 weighings")]


def test_a_saved_game_keeps_its_file_after_a_restart(window, open_window, tmp_path):
    press("F7")
    save_as(window, tmp_path / "mine.balance")
    window.close()
    again = open_window()
    assert (again.windowTitle(), again.isWindowModified()) == ("mine.balance[*] – Balance Lab", False)


def test_quitting_an_untouched_window_loses_nothing(window, open_window, my_games):
    press("F7")
    window.close()
    untouched, played = open_window(), open_window()
    press("F7")
    played.close()
    untouched.close()
    again = open_window()
    assert len(again.workspace.stores[BALLS].game.results) == 2
    assert list(my_games(again)) == [(CLASSIC, "2 weighings")]


def test_two_windows_that_take_one_game_different_ways_keep_both(window, open_window, my_games):
    press("F7 F7")
    second = open_window()
    press("Ctrl+Z Ctrl+Z L R Return")
    second.close()
    window.close()
    assert set(my_games(open_window())) == {(CLASSIC, "1 weighing"), (CLASSIC, "2 weighings")}


def test_save_writes_only_the_games_in_hand_and_the_title_shows_unsaved_changes(window, wait, tmp_path):
    def title():
        return window.windowHandle().title()

    assert title() == "Balance Lab"
    press("F7 Ctrl+N F7 F7")
    assert title() == "Untitled* – Balance Lab"
    save_as(window, tmp_path / "lesson")
    assert title() == "lesson.balance – Balance Lab"
    press("Ctrl+Z")
    assert title() == "lesson.balance* – Balance Lab"
    press("Ctrl+S")
    assert (title(), dialog()) == ("lesson.balance – Balance Lab", None)
    (saved,) = open_file(tmp_path / "lesson.balance").games_of(BALLS)
    assert (len(saved.now.results), saved.can_redo) == (1, True)
    press("Ctrl+N Ctrl+2")
    choose_from_menu(window, "File", "Open recent", str(tmp_path))
    wait()
    assert (window.workspace.stores[BALLS].history.moves, window.tabs.current) == (
        saved.moves,
        window.tabs.named["balls"],
    )
    assert title() == "lesson.balance – Balance Lab"


@pytest.mark.parametrize("leave", ["Ctrl+N", "Ctrl+Z Ctrl+Z"])
def test_save_asks_before_it_replaces_a_different_game(window, open_path, tmp_path, leave):
    path = tmp_path / "lesson.balance"
    press("F7")
    save_as(window, path)
    before = path.read_bytes()
    press("Ctrl+N")
    open_path(window, path)
    press(f"{leave} F7 F7 Ctrl+S")
    assert dialog().text().startswith("lesson.balance holds a different game.")
    click(dialog(), "Save as…")
    refocus(window)
    assert isinstance(dialog(), QFileDialog)
    dialog().reject()
    assert path.read_bytes() == before
    refocus(window)
    press("Ctrl+S")
    click(dialog(), "Replace")
    assert len(open_file(path).games_of(BALLS)[0].now.results) == 2


def test_save_asks_if_something_else_has_written_the_file(window, tmp_path):
    save_as(window, tmp_path / "lesson")
    shutil.copy(VERSION_1, tmp_path / "lesson.balance")
    press("F7 Ctrl+S")
    assert "has changed since" in dialog().text()


@pytest.mark.parametrize("name", ["nine.toml", "NINE.TOML.txt"])
def test_a_puzzle_file_is_played_on_its_own_terms(window, open_path, tmp_path, name):
    (tmp_path / name).write_text('title = "Nine"\nballs = 9\nfake = "heavy"\nweighings = 4\n')
    press("Ctrl+2")
    open_path(window, tmp_path / name)
    start = window.workspace.stores[BALLS].game.start
    assert (start.puzzle, start.title, start.weighings) == (Puzzle(9, "heavy"), "Nine", 4)
    assert window.tabs.current.position.text().startswith("Weighing 1 of 4")


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("balls = 9\nfaek = 1", "Line 2, “faek”: There is no such key. The nearest is “fake”."),
        ("[[puzzle]]\nballs = 9", "A set file begins with two lines"),
        ("[[possibility]]\nhide = {}", "Add a line: balls = 12"),
    ],
)
def test_a_bad_toml_file_names_its_remedy_and_changes_nothing(window, open_path, tmp_path, text, problem):
    (tmp_path / "bad.toml").write_text(text)
    before = window.workspace.stores[BALLS].history
    open_path(window, tmp_path / "bad.toml")
    assert problem in dialog().text()
    assert window.workspace.stores[BALLS].history is before


def test_a_plan_in_a_markdown_fence_opens_and_says_what_was_not_checked(window, open_path, tmp_path):
    (tmp_path / "plan.md").write_bytes(b"```json\n" + plan_json(solve(Puzzle(13)), "") + b"\n```\n")
    open_path(window, tmp_path / "plan.md")
    assert window.workspace.stores[BALLS].game.own_plan.document
    assert (
        "Not checked: the file says that it needs at least 4 weighings."
        in window.tabs.named["balls"].message.text()
    )


def test_save_refuses_a_read_only_file(window, tmp_path):
    path = tmp_path / "lesson.balance"
    save_as(window, path)
    before = path.read_bytes()
    path.chmod(0o444)
    press("F7 Ctrl+S")
    assert (dialog().text().startswith("Cannot write"), path.read_bytes()) == (True, before)


@pytest.mark.parametrize("resumed", [True, False])
def test_every_game_of_a_version_1_file_is_kept_once(open_window, open_path, my_games, tmp_path, resumed):
    earlier = '"labels": [[1, "A"], [2, "B"]]}},'
    text = VERSION_1.read_text().replace(earlier, earlier + '{"move": "load", "left": "1"},')
    path = tmp_path / "data" / ("last-game.balance" if resumed else "old.balance")
    path.parent.mkdir()
    path.write_text(text.replace('"cursor": 6', '"cursor": 7'))
    window = open_window()
    for _ in range(0 if resumed else 2):
        open_path(window, path)
    assert sorted(progress for _puzzle, progress in my_games(window)) == [
        "0 weighings",
        "2 weighings",
        "Ready to answer after 3 weighings",
    ]


def test_the_next_launch_resumes_without_a_quit(window, open_window):
    press("F7 Ctrl+2")
    again = open_window().workspace
    assert (again.stores[BALLS].history.moves, again.tab) == (
        window.workspace.stores[BALLS].history.moves,
        SALT,
    )


def test_a_game_that_cannot_be_resumed_is_kept(open_window, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "last-game.balance").write_text('{"format": "balance-save", "version": 7}')
    open_window()
    assert "version 7" in dialog().text()
    assert ['"version": 7' in path.read_text() for path in (tmp_path / "data").glob("unread-*")] == [True]


def test_a_resume_file_that_cannot_be_opened_is_not_replaced(window, wait, open_window, tmp_path):
    press("F7")
    wait()
    path = tmp_path / "data" / "last-game.balance"
    before = path.read_bytes()
    with refusing("open", path):
        later = open_window()
        assert "Permission denied" in dialog().text()
        click(dialog(), "OK")
        refocus(later)
        press("Ctrl+2")
    assert path.read_bytes() == before
    press("Ctrl+1")
    assert path.read_bytes() != before


def test_a_damaged_resume_file_in_a_read_only_folder_does_not_stop_the_app(
    open_window, tmp_path, monkeypatch
):
    def refuse(*_arguments, **_options):
        raise PermissionError(13, "Permission denied")

    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "last-game.balance").write_text("{")
    for name in ("replace", "mkdir"):  # The tests may run as root, whom no folder refuses.
        monkeypatch.setattr(os, name, refuse)
    window = open_window()
    assert "last-game.balance" in dialog().text()
    click(dialog(), "OK")
    refocus(window)
    press("F7")
    assert window.statusBar().currentMessage().startswith("Games are not being kept for next time.")
    assert len(window.workspace.stores[BALLS].game.results) == 1


def first_step(window, settle_window):
    refocus(window)
    press("F7")
    settle_window(window)
    return window.workspace.stores[BALLS].game.results[0].weighing


def test_an_opened_plan_is_still_the_plan_after_a_restart(window, open_window, open_path, tmp_path):
    plan = solve(Puzzle(15), "fixed")
    (tmp_path / "plan.json").write_bytes(plan_json(plan, ""))
    open_path(window, tmp_path / "plan.json")
    (tmp_path / "plan.json").unlink()
    again = open_window()
    press("F7 F7 F7 F7")
    assert (
        tuple(result.weighing for result in again.workspace.stores[BALLS].game.results)
        == plan.fixed.weighings
    )


def test_a_typed_plan_outlives_a_new_game_and_a_restart_until_a_method_is_chosen(
    window, wait, open_window, settle_window
):
    press("Ctrl+K")
    retype(dialog().editor, "MADO / LIKE\nMETO / FIND\nFAKE / COIN")
    wait()
    click(dialog(), "Step through it")
    click(window.tabs.named["balls"], "New game")
    assert window.tabs.named["balls"].view.balance_scene.pieces[ball(9)].token.look.note == ""
    again = open_window()
    assert first_step(again, settle_window) == Weighing([1, 3, 9, 11], [4, 6, 7, 8])
    show_pane(again.tabs.named["balls"], again.tabs.named["balls"].plan)
    assert again.tabs.named["balls"].plan.method.currentIndex() == -1
    press("Ctrl+Z")
    pick_method(again.tabs.named["balls"], "Optimal")
    assert first_step(open_window(), settle_window) == Weighing([1, 2, 3, 4], [5, 6, 7, 8])


def test_a_game_played_by_hints_earns_no_skill(window, wait):
    for key in ["F5", "F5", "F5", "Return"] * 3:
        press(key)
        wait()
    assert "Skill: none to judge" in window.tabs.named["balls"].history.text.toPlainText()
