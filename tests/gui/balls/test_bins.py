import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QGraphicsSimpleTextItem

from balance_app.balls import Case, Puzzle
from balance_app.gui.common.theme import DARK
from balance_app.play.balls.moves import Source, Start
from tests.driving import choose_from_menu, click, dialog, pick, press, refocus, retype
from tests.gui.balls.actions import load, type_balls


def sizes(tab):
    return [each.size for each in tab.bins.sorting.bins]


def row_of(tab, case):
    return round(tab.bins.chips[case].y()) // 33


def test_cases_move_between_the_bins_as_balls_are_dragged(tab):
    heavy, light = Case((1,), "heavy"), Case((1,), "light")
    assert (tab.bins.accessibleDescription(), len(tab.bins.chips)) == ("Still possible: 24 cases", 24)
    load(tab, [1], [])
    assert (sizes(tab), row_of(tab, heavy), row_of(tab, light)) == ([1, 22, 1], 0, 2)
    assert tab.bins.sorting.overfull == []


@pytest.mark.parametrize(("each", "overfull"), [(3, [12]), (4, []), (5, [10, 10]), (6, [12, 12])])
def test_an_overfull_bin_shows_before_weighing(tab, each, overfull):
    load(tab, range(1, each + 1), range(7, each + 7))
    assert [held.size for held in tab.bins.sorting.overfull] == overfull
    assert tab.bins.accessibleDescription().endswith("; 2 more weighings can separate only 9")
    assert tab.message.text().startswith("Ready to weigh: at most 8 cases") == (not overfull)


def test_after_weighing_two_bins_fall_away_until_the_pans_change(tab):
    press("F7")
    faded = {case for case, chip in tab.bins.chips.items() if chip.opacity() < 0.5}
    assert tab.bins.chips.keys() - faded == set(tab.store.game.knowledge.cases())
    assert len(faded) == 16
    click(tab, "Clear pans")
    assert (sizes(tab), tab.bins.sorting.room, tab.bins.fallen) == ([0, 8, 0], 3, [])


def test_a_case_that_needs_a_lie_is_legible_in_the_dark_theme(tab, wait, monkeypatch):
    monkeypatch.setattr("balance_app.gui.common.drawing_items.colours", lambda: DARK)
    tab.store.play(Start(Puzzle(3, "heavy", lies=1), Source.REAL))
    load(tab, [1], [2])
    wait()
    # The last copy of ball 1 is in the bin for the right pan, which only a lie would send down.
    frame, label, *_marks = tab.bins.chips[Case((1,), "heavy")].childItems()
    assert isinstance(label, QGraphicsSimpleTextItem)
    assert (frame.brush().color(), label.brush().color()) == (QColor(DARK.surface), QColor(DARK.text))


def test_pointing_at_a_case_picks_out_its_ball(tab):
    def bright():
        return [
            key.lowest for key, piece in tab.view.balance_scene.pieces.items() if piece.item.opacity() == 1
        ]

    chip = tab.bins.chips[Case((5,), "light")]
    QTest.mouseMove(tab.bins.viewport(), tab.bins.mapFromScene(chip.sceneBoundingRect().center()))
    assert bright() == [5]
    QTest.mouseMove(tab.bins.viewport(), QPoint(2, 2))
    assert len(bright()) == 12


def test_where_only_the_ball_is_sought_the_bins_hold_answers(tab, wait):
    pick(tab.form.preset, "13 balls, only find")
    wait()
    load(tab, [1, 2, 3, 4], [5, 6, 7, 8])
    assert (sizes(tab), tab.message.text()) == ([8, 5, 8], "Ready to weigh: at most 8 answers will be left.")


def test_many_cases_become_bars_and_the_bins_can_be_hidden(window, tab, wait):
    type_balls(tab, "1000000")
    wait()
    assert (sizes(tab), tab.bins.chips) == ([0, 2_000_000, 0], {})
    choose_from_menu(window, "View", "Show the cases")
    assert not tab.bins.isVisible()


def test_the_player_names_the_fake_and_is_then_shown_the_ways_on(window, tab, wait):
    press("F7 F7 F7")
    assert tab.message.text().endswith("Only one answer is left. Click the fake.")
    tab.setFocus()
    press("Return")
    assert (dialog().balls.text(), tab.ending.isVisible()) == ("", False)
    refocus(window)
    retype(dialog().balls, "7")
    click(dialog(), "Light")
    click(dialog(), "OK")
    refocus(window)
    assert (tab.ending.isVisible(), tab.ending.headline.text()) == (True, "✓ Proved: ball 7 is light!")
    for way, arrived in (
        ("Try another branch", lambda game: tab.own_tree.isVisible() and len(game.results) == 2),
        ("Face the adversary", lambda game: game.source is Source.ADVERSARY),
        ("Next puzzle", lambda game: game.puzzle.balls == 9),
    ):
        click(tab, way)
        wait()
        assert arrived(tab.store.game)
        press("Ctrl+Z")
        wait()


def test_a_pane_can_fill_the_window(tab):
    press("Ctrl+6")
    click(tab, "Enlarge")
    assert (tab.view.isVisible(), tab.chart.isVisible(), tab.plan.isVisible()) == (False, False, True)
    press("Ctrl+4")
    assert tab.view.isVisible()


def test_presenting_leaves_the_balance_and_the_cases_until_a_pane_is_asked_for(window, wait):
    press("F11")
    wait()
    tab = window.tabs.named["balls"]
    assert [part.isVisible() for part in (tab.view, tab.bins, tab.panes, tab.bar.change)] == [
        True,
        True,
        False,
        False,
    ]
    refocus(window)
    press("Ctrl+5")
    assert tab.own_tree.isVisible()
