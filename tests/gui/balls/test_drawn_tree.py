import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QGraphicsSimpleTextItem

from balance_app.balls import Outcome, Puzzle, Result, Weighing
from balance_app.balls.presets import presets
from balance_app.gui.balls.tree import view as drawn_tree
from balance_app.gui.balls.tree.fold_state import MOST_SHOWN
from balance_app.play.balls.kind import BALLS
from balance_app.play.balls.moves import Source, Start, Visit
from tests.driving import LEFT, NO_KEY, click, press, sweep
from tests.gui.balls.actions import (
    cards,
    check_agreement,
    click_card,
    click_knob,
    ringed,
    show_pane,
    type_balls,
)

TOP = "1 2 3 4 against 5 6 7 8; 24 cases left"
LEVEL = "balanced: 9 10 against 1 11; 8 cases left"


@pytest.fixture
def tree(tab, wait):
    show_pane(tab, tab.plan)
    wait()
    tab.plan.tree.setFocus()
    return tab.plan.tree


def in_view(tree, node):
    return tree.viewport().rect().contains(tree.mapFromScene(tree.canvas.cards[node]).boundingRect())


def written(tree):
    return [item.text() for item in tree.items() if isinstance(item, QGraphicsSimpleTextItem)]


def test_a_click_puts_a_node_on_the_balance_and_lights_the_way_to_it(tab, tree, wait, preferences):
    assert all(
        part in tab.plan.reasons.toPlainText() for part in ("at most 8 cases are left", "Why not fewer?")
    )
    click_card(tree, cards(tree)[LEVEL])
    wait()
    assert (tab.store.game.pans, tab.store.game.source) == (Weighing([9, 10], [1, 11]), Source.REAL)
    assert [node.phrase for node, entry in tree.canvas.entries.items() if entry.promising] == [TOP, LEVEL]
    assert "at most 3 cases are left" in tab.plan.reasons.toPlainText()
    check_agreement(tab, preferences)


def test_stepping_shows_the_weighing_on_the_pans_with_its_parent_and_children(window, tab, wait):
    window.resize(1360, 710)  # What a screen of 1366 by 768 leaves.
    click(tab, "Change…")
    tree = tab.plan.tree
    for made, weighing in enumerate(["1 2 3 4 against 5 6 7 8", "1 2 5 against 3 4 6", "7 against 8"]):
        click(tab, "Solver step ›")
        wait()
        node = ringed(tree)
        assert (tree.isVisible(), tab.chart.isVisible(), node.depth) == (True, True, made)
        assert tab.plan.reasons.toPlainText().startswith(f"Why {weighing}?")
        seen = tree.mapToScene(tree.viewport().rect()).boundingRect()
        assert all(
            seen.contains(tree.canvas.cards[each]) for each in [node.parent or node, node, *node.below]
        )
    assert "ball 7 is light" in written(tree)


def test_the_keys_walk_the_tree_and_each_node_is_announced(tab, tree, wait, monkeypatch):
    said = []
    monkeypatch.setattr(drawn_tree, "announce", lambda _widget, text: said.append(text))
    press("Right Down Right Right Left Left Space Home")
    assert said == [
        "left heavy: 1 2 5 against 3 4 6; 8 cases left; level 2; folded",
        f"{LEVEL}; level 2; folded",
        "left heavy: 9 against 10; 3 cases left; level 3; folded",
        "left heavy: ball 9 is heavy; level 4",
        "left heavy: 9 against 10; 3 cases left; level 3; unfolded",
        f"{LEVEL}; level 2; unfolded",
        f"{LEVEL}; level 2; folded",
        f"{TOP}; level 1; unfolded; you are here",
    ]
    assert (tree.accessibleDescription(), tab.store.game.results) == (said[-1], ())
    press("Right Down Return")
    assert tab.store.game.pans == Weighing([9, 10], [1, 11])


def test_a_knob_folds_and_a_drag_scrolls_without_touching_the_game(tab, tree):
    game = tab.store.game
    click_knob(tree, cards(tree)[LEVEL])
    assert len(cards(tree)) == 7
    start = tree.mapFromScene(tree.canvas.cards[cards(tree)[LEVEL]].center())
    scrolled = tree.horizontalScrollBar().value()
    sweep(tree, start, start + QPoint(30, 0))
    assert tree.horizontalScrollBar().value() < scrolled
    click_knob(tree, cards(tree)[TOP])
    assert (list(cards(tree)), tab.store.game) == ([TOP], game)
    assert "balanced" not in written(tree)


def test_zooming_by_key_button_and_wheel(tree):
    press("*")
    start = tree.zoom
    press("+ + -")
    click(tree, "+")
    assert tree.zoom == pytest.approx(start * 1.25**2)
    point, control = QPoint(60, 50), Qt.KeyboardModifier.ControlModifier
    held, phase = tree.mapToScene(point), Qt.ScrollPhase.NoScrollPhase
    notch = QWheelEvent(
        QPointF(point), QPointF(), QPoint(), QPoint(0, 120), Qt.MouseButton.NoButton, control, phase, False
    )
    QApplication.sendEvent(tree.viewport(), notch)
    assert tree.zoom == pytest.approx(start * 1.25**3)
    assert (tree.mapToScene(point) - held).manhattanLength() < 4
    press("0")
    QApplication.processEvents()
    assert len(tree.canvas.cards) == 1 + 3 + 9 + 24
    assert all(in_view(tree, node) for node in tree.canvas.cards)
    press("0")
    assert tree.zoom == pytest.approx(start)


def test_a_larger_pane_unfolds_more(window, tab, tree, wait):
    assert len(tree.canvas.cards) == 4
    window.resize(1280, 1000)
    QTest.mouseClick(tab.panes.cornerWidget(), LEFT, NO_KEY)
    wait()
    assert len(tree.canvas.cards) == 37
    assert all(in_view(tree, node) for node in tree.canvas.cards)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("digital", {"just right", "5 g too heavy", "32 cases left", "there is no fake"}),
        ("lying_balance", {"×", "ball 9 is heavy"}),
        ("one_genuine", {"3,921,225 cases left", "balls 1-13 are genuine"}),
    ],
)
def test_any_puzzle_is_drawn(window, tree, wait, name, words):
    window.workspace.stores[BALLS].play(Start(presets()[name], Source.REAL))
    wait()
    QTest.keyClick(tree, Qt.Key.Key_Asterisk)
    assert words <= set(written(tree))
    below = tree.current.below[-2]
    click_card(tree, below)
    wait()
    game = window.workspace.stores[BALLS].game
    assert (ringed(tree), game.results, game.pans) == (below, below.results, below.place.weighing)


def test_the_reasons_count_the_cases_that_a_lie_leaves(window, tab, tree, wait):
    window.workspace.stores[BALLS].play(Start(presets()["lying_balance"], Source.REAL))
    wait()
    assert "at most 9 cases are left" in tab.plan.reasons.toPlainText()


def test_a_million_balls_unfold_only_so_far(tab, tree, wait):
    type_balls(tab, "1000000")
    wait()
    assert "2,000,000 cases left" in written(tree)
    tree.setFocus()
    press("*")
    assert MOST_SHOWN <= len(tree.canvas.cards) < MOST_SHOWN + 3
    press("Right " * 7)
    assert tree.current.depth == 7
    assert len(tree.canvas.cards) < MOST_SHOWN + 3 * 7


def test_a_very_long_plan_is_drawn_from_some_way_above_the_position(window, tree, wait):
    results = [Result(Weighing([ball], [ball + 1]), Outcome.BALANCED) for ball in range(1, 130, 2)]
    window.workspace.stores[BALLS].play(Start(Puzzle(400, "heavy", pan=1), Source.REAL), Visit.of(results))
    wait()
    assert (ringed(tree).depth, min(node.depth for node in tree.canvas.cards)) == (65, 40)
    assert "after 40 weighings" in written(tree)
    press("Left " * 6)
    assert (tree.current.depth, min(node.depth for node in tree.canvas.cards)) == (59, 20)
