from itertools import combinations

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from balance_app.drawing.salt.things import Cup
from balance_app.gui.salt.board.scene import SHELF
from balance_app.play.place import Place
from balance_app.play.salt.arrangement import Kind
from tests.driving import LEFT, NO_KEY, click, pick, press, refocus, retype
from tests.gui.salt.actions import (
    CONTROL,
    FILLING,
    HALVING,
    MIDDLE,
    SLOW_PUZZLE,
    carry,
    click_thing,
    find,
    masses_on,
    open_form,
    play,
    turn_to,
    type_puzzle,
)


def captions(tab):
    return sorted(
        piece.token.look.label
        for key, piece in tab.board.balance_scene.pieces.items()
        if key.kind is Kind.HEAP
    )


def history_text(tab):
    return tab.panes.step_list.toPlainText().replace("\N{NO-BREAK SPACE}", " ")


def ending(tab):
    assert tab.ending.isVisible()
    return tab.ending.headline.text(), tab.ending.comment.text()


WON = "✓ Every bowl is right!"
WAYS = {
    "Classic:": (3, "w2>L w7>L h140>R w2>T h9>L h131>R w7>T h16>L h115>R h90>b90 h25>b50 h9>b50 h16>b50"),
    "2 kg": (3, "h9000>M h4500>M w50>L w200>L h2250>R h2000>b2000"),
    "15 g": (4, "w1>L s0>R h1>L s0>R h2>L s0>R h4>L s0>R h1>b15 h2>b15 h4>b15 h8>b15"),
    "25 g": (2, "h100>M h50>M h25>b25"),
}


@pytest.mark.parametrize("preset", WAYS)
def test_the_well_known_ways_can_be_poured(tab, store, preset):
    pick(open_form(tab).preset, preset)
    count, drags = WAYS[preset]
    for drag in drags.split():
        assert not store.game.is_solved
        play(tab, drag)
    assert (tab.position.text(), tab.ending.headline.text()) == (f"{count} weighings", WON)


def test_nothing_is_told_before_the_move_and_the_player_wins_by_filling_the_bowls(tab, settle):
    play(tab, "w2>L w7>L")
    assert not any(character.isdigit() for character in tab.message.text())
    play(tab, "w2>T w7>T " + HALVING)
    settle()
    assert tab.message.text().startswith("The pans balance: 20 g on the left and 15 g on the right.")
    assert (tab.ending.isHidden(), "Review" in history_text(tab)) == (True, False)
    play(tab, FILLING)
    settle()
    assert ending(tab) == (WON, "3 weighings is the fewest possible.")
    assert (tab.is_won, tab.message.isHidden()) == (True, True)
    assert "Weighing 3: 35 = 15 + 20" in history_text(tab)
    assert tab.panes.retry_button.isHidden()
    click(tab, "Next puzzle")
    assert (tab.bar.statement.text()[:12], tab.ending.isHidden()) == ("Divide 300 g", True)


def test_a_weighing_past_the_limit_is_allowed_but_does_not_win(tab, store, settle):
    play(tab, HALVING)
    assert tab.message.text().endswith("That was the last weighing. Now fill the bowls.")
    play(tab, "w2>T w7>T h70>M h15>b50 h35>b50 h20>b90 h35>b90 h35>b90")
    settle()
    assert ending(tab) == ("✗ Too many weighings", "You took 4 weighings; it can be done in 3 weighings.")
    assert (tab.is_won, store.game.most_weighings) == (False, 3)
    click(tab, "Try again")
    assert (store.game.steps, tab.position.text()) == ((), "Weighing 1 of 3")


def test_the_balance_stays_level_until_something_is_moved_and_then_the_weights_stay(tab):
    play(tab, "w2>L w7>L h140>R")
    assert [masses_on(tab.board, Kind.HEAP, place) for place in Place] == [[131], [], [9]]
    play(tab, "h131>R")
    assert [masses_on(tab.board, Kind.HEAP, place) for place in Place] == [[9, 122], [], [9]]
    assert masses_on(tab.board, Kind.WEIGHT, Place.LEFT) == [2, 7]


def test_under_the_lighter_pan_a_heap_stands_as_a_weight(tab, store):
    play(tab, "h140>M w2>L h70>r")
    assert (len(store.game.steps), masses_on(tab.board, Kind.HEAP, Place.RIGHT)) == (1, [70])


def test_a_heap_dropped_on_another_joins_it(tab, store):
    play(tab, "h140>M h70>M h35>h70")
    assert store.game.position.heaps == (35, 105)
    assert "Poured together: 35 g and 70 g make 105 g" in history_text(tab)
    click(tab, "‹ Back")
    assert store.game.position.heaps == (35, 35, 70)


def test_selected_heaps_are_carried_together(tab, store):
    play(tab, HALVING + " w2>T")
    click_thing(tab.board, find(tab, "h15"))
    click_thing(tab.board, find(tab, "h35"), CONTROL)
    play(tab, "h35>b50")
    assert store.game.arrangement.bowls == ((15, 35), ())


def test_a_bowl_refuses_too_much_and_gives_its_heaps_back(tab, store):
    play(tab, HALVING + " h35>b50 h20>b50")
    assert tab.message.text() == "That would make 55 g: too much for the 50 g bowl."
    assert tab.board.balance_scene.pieces[find(tab, "b50")].token.name == "the 50 g bowl, holding 35 g"
    play(tab, "b50>T")
    assert masses_on(tab.board, Kind.HEAP) == [15, 20, 35, 70]


def menu_texts():
    return [action.text() for action in QApplication.activePopupWidget().actions() if action.text()]


def test_b_asks_which_bowl_unless_that_is_obvious_and_goes_on_to_the_next_heap(tab, store):
    play(tab, HALVING)
    press("B")
    assert menu_texts() == ["Put in the 50 g bowl, empty\t&1", "Put in the 90 g bowl, empty\t&2"]
    press("1")
    refocus(tab)
    assert tab.board.current == find(tab, "h20")
    press("3")
    assert tab.message.text() == "There is no bowl 3."
    press("2 B B")
    assert store.game.arrangement.bowls == ((15, 35), (20, 70))


def test_b_fills_the_bowl_that_is_selected(tab, store):
    play(tab, HALVING)
    click_thing(tab.board, find(tab, "h35"))
    click_thing(tab.board, find(tab, "b90"), CONTROL)
    press("B")
    assert (store.game.arrangement.bowls, tab.board.current) == (((), (35,)), find(tab, "h70"))


def test_the_menu_shows_its_keys_and_takes_one_heap_out_again(tab, store):
    play(tab, HALVING + " h15>b50 h20>b50")
    tab.board.current = find(tab, "h35")
    QApplication.sendEvent(
        tab.board, QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, QPoint(), QPoint())
    )
    assert "".join(text[-1] for text in menu_texts()[:-2]) == "LRTSWG12"
    assert menu_texts()[-2:] == ["Take 15 g out of the 50 g bowl", "Take 20 g out of the 50 g bowl"]
    press("Up Return")
    assert store.game.arrangement.bowls == ((15,), ())


def test_a_bowl_in_the_selection_stays_to_take_the_heaps_and_the_tray_keeps_its_places(tab, store):
    pick(open_form(tab).limit, "No limit")
    play(tab, HALVING + " h15>T")
    places = [tab.board.position_of(find(tab, name)) for name in ("h15", "h35")]
    for name in ("h20", "h70", "b90"):
        click_thing(tab.board, find(tab, name), CONTROL)
    play(tab, "h70>b90")
    assert store.game.arrangement.bowls == ((), (20, 70))
    assert [tab.board.position_of(find(tab, name)) for name in ("h15", "h35")] == places
    assert tab.message.text().startswith("Go on filling the bowls")
    play(tab, "w2>b50")
    assert tab.message.text().startswith("Choose only heaps")


def test_previews_are_given_only_when_switched_on_and_escape_calls_off_a_drag(tab, store, preferences):
    play(tab, "w2>R w7>R")
    before = store.history
    for preferences.salt_previews in (False, True):
        QTest.mousePress(tab.board.viewport(), LEFT, NO_KEY, tab.board.position_of(find(tab, "h140")))
        QTest.mouseMove(tab.board.viewport(), tab.board.mapFromScene(MIDDLE))
        shared = "Sharing the 140 g heap gives 74.5 g on the left and 65.5 g on the right."
        assert (tab.message.text() == shared) == preferences.salt_previews
        press("Esc")
        QTest.mouseRelease(tab.board.viewport(), LEFT, NO_KEY, QPoint(5, 5))
        assert (store.history, tab.board.zones) == (before, {})
    assert tab.message.text().endswith(
        "Pouring from the 140 g heap gives 9 g on the pan and 131 g left over."
    )


def test_split_rules_say_what_a_refused_move_would_have_given_and_can_be_won(tab, store, settle):
    pick(open_form(tab).rules, "Split")
    play(tab, "w2>L w7>L h140>M")
    assert tab.message.text() == (
        "That would give 65.5 g on the left and 74.5 g on the right. "
        "Split rules allow only whole multiples of 1 g. To do it, choose free rules."
    )
    play(tab, "h140>R")
    assert tab.message.text().startswith("That would give 9 g on the pan and 131 g left over. Split rules")
    assert (store.game.steps, masses_on(tab.board, Kind.HEAP, Place.TRAY)) == ((), [140])
    play(tab, f"w2>T w7>T {HALVING} {FILLING}")
    settle()
    assert ending(tab) == (WON, "3 weighings is the fewest under split rules.")


def test_what_makes_no_sense_is_refused_with_the_reason(tab):
    play(tab, "w2>L h140>R w7>L h2>M")
    assert tab.message.text().startswith("The pans differ by 9 g. All 2 g would go into one pan")
    press("G")
    assert tab.message.text().startswith("Drop one heap on another.")
    pick(open_form(tab).preset, "15 g")
    play(tab, "s0>L")
    assert tab.message.text().startswith("The bag cannot stand on a pan")


def test_the_classic_can_be_won_by_keyboard_alone(tab, store):
    tab.setFocus()
    press("S Return Home R L S")
    assert store.game.position.heaps == (15, 20, 35, 70)
    assert tab.board.accessibleName() == "the 15 g heap, on the left pan"
    press("Space Right Right Space G")
    assert store.game.position.heaps == (20, 50, 70)
    press("Home Right Right Space End Return Home Right Right B")
    assert store.game.arrangement.bowls == ((50,), (20,))
    press("Home Right Right B")
    assert store.game.is_solved


def test_the_player_can_be_made_to_work_out_each_heap(tab, store, preferences):
    preferences.salt_reckoning = preferences.salt_previews = True
    play(tab, "w2>L h140>M")
    assert (captions(tab), tab.answer.hasFocus()) == (["?", "?"], True)
    names = [piece.token.name for piece in tab.board.balance_scene.pieces.values()]
    assert not any(mass in tab.message.text() + history_text(tab) + str(names) for mass in ("69", "71"))
    assert (tab.tree_pane.isVisible(), tab.panes.isTabEnabled(0)) == (False, False)
    for typed, reply in (
        ("70", "It is not 70 g. How much"),
        ("6,9", "Type one mass"),
        ("0.069 kg", "right pan?"),
    ):
        retype(tab.answer, typed + "\n")
        assert reply in tab.message.text()
    play(tab, "h69>M")
    assert tab.message.text() == "First work out what the new heap weighs."
    assert captions(tab) == ["69 g", "?"]
    retype(tab.answer, "71\n")
    assert (captions(tab), tab.board.hasFocus()) == (["69 g", "71 g"], True)
    assert tab.panes.isTabEnabled(0)
    play(tab, "h71>M")
    assert "is divided" not in history_text(tab)
    preferences.salt_reckoning = False
    assert "?" not in captions(tab)


def test_hints_give_more_away_each_time_and_begin_again_after_a_weighing(tab, store, settle):
    def hint():
        click(tab, "Hint")
        settle()
        return tab.message.text()

    play(tab, "h140>M h70>M")
    assert hint().startswith("From here it takes 1 more weighing.")
    play(tab, "w2>L")
    assert hint().endswith("?")
    assert hint() == hint()
    assert tab.message.text().startswith("The pans are ready.")
    tab.board.setFocus()
    press("S" if "middle" in tab.message.text() else "W")
    assert hint() == "No more weighing is needed. Look at the bowls."
    for _ in range(2):
        click(tab, "Solver step ›")
        settle()
    assert "You had help with 1 of 3 weighings." in history_text(tab)
    assert (ending(tab)[0], tab.board.hasFocus()) == (WON, True)


def test_a_wasted_weighing_is_named_and_can_be_made_again(tab, store, settle, preferences):
    turn_to(tab, tab.panes.history)
    type_puzzle(tab, "100", "", "25")
    play(tab, "h100>M h50>M h25>b25 b25>T h50>M h25>b25")
    settle()
    assert ending(tab) == (WON, "You took 3 weighings; it can be done in 2 weighings.")
    assert history_text(tab).count("This was not needed: your heaps could already fill the bowls.") == 1
    assert "Weighing 3 was wasted: your heaps could fill the bowls already." in history_text(tab)
    assert history_text(tab).endswith("You needed no help.")
    preferences.coach = False
    assert ("not needed" in history_text(tab), tab.panes.retry_button.isHidden()) == (False, True)
    preferences.coach = True
    settle()
    click(tab, "Retry from weighing 3")
    assert (store.game.position.heaps, tab.ending.isHidden()) == ((25, 25, 50), True)


def test_the_review_names_a_better_weighing(tab, settle):
    type_puzzle(tab, "100", "7", "25")
    play(tab, "h100>M w7>L h50>R w7>T h50>M h25>b25")
    settle()
    assert (
        "Weighing 2 was wasted: you needed 1 weighing before it, and no fewer after it.\n"
        "A better weighing was 50 = 25 + 25 (halve it)."
    ) in history_text(tab)


def test_a_lost_game_is_named_and_can_be_taken_back(tab, store, settle):
    pick(open_form(tab).rules, "Split")
    turn_to(tab, tab.panes.history)
    play(tab, "h140>M w2>L h70>M h34>M")
    settle()
    assert tab.position.text() == "3 weighings"
    assert "Weighing 2 lost the game." in history_text(tab)
    click(tab, "Retry from weighing 2")
    assert tab.position.text() == "Weighing 2 of 3"
    click(tab, "New game")
    assert masses_on(tab.board, Kind.HEAP) == [140]


def test_a_hint_for_an_earlier_position_is_dropped(tab, settle, preferences):
    preferences.coach = False
    type_puzzle(tab, *SLOW_PUZZLE)
    click(tab, "Hint")
    play(tab, "h9973>M")
    settle()
    assert tab.message.text().startswith("The pans balance: 4986.5 g on the left and 4986.5 g on the right.")


def test_salt_flows_until_the_beam_is_level_and_only_then_is_its_mass_told(qtbot, tab, preferences):
    play(tab, "w7>L")
    preferences.animate = True
    play(tab, "h140>R")
    scene = tab.board.salt_scene
    assert (len(scene.streams), scene.instrument.angle < 0) == (1, True)
    assert (captions(tab), tab.message.text()) == (["?", "?"], "Pouring…")
    assert "133" not in history_text(tab)
    qtbot.waitUntil(
        lambda: tab.message.text().startswith("The pans balance: 7 g on the pan and 133 g left over.")
    )
    assert (captions(tab), scene.streams, scene.instrument.angle) == (["133 g", "7 g"], {}, 0)


def test_play_goes_on_to_full_bowls_and_stops(tab, store, qtbot):
    tab.controller.ticker.setInterval(1)
    click(tab, "Solver play")
    qtbot.waitUntil(lambda: not tab.controller.ticker.isActive())
    assert store.game.is_solved
    assert ending(tab)[0] == WON


def cups_on(board):
    tokens = (piece.token for piece in board.balance_scene.pieces.values())
    return {token.place: token.look.label for token in tokens if isinstance(token.look, Cup)}


@pytest.mark.parametrize(
    ("drags", "cups"),
    [
        ("h2>L h138>M", {Place.LEFT: "67 g", Place.RIGHT: "71 g"}),
        ("w2>T h2>L w7>R h138>L", {Place.LEFT: "5 g", Place.RIGHT: ""}),
    ],
)
def test_salt_poured_beside_a_heap_is_shown_in_cups(tab, drags, cups):
    play(tab, "w2>L h140>R " + drags)
    assert cups_on(tab.board) == cups
    assert "Two cups of equal weight keep the salt apart." in tab.message.text()
    play(tab, "h2>T")
    assert cups_on(tab.board) == {}


def test_a_hint_that_shares_a_pan_stands_the_cups_on_it(tab, store, settle):
    pick(open_form(tab).limit, "No limit")
    type_puzzle(tab, "200 g", "7", "61, 139")
    for button in ["Solver step ›"] * 3 + ["Hint"] * 3:
        assert not cups_on(tab.board)
        click(tab, button)
        settle()
    assert cups_on(tab.board) == {Place.LEFT: "", Place.RIGHT: ""}
    carry(tab.board, store.game.arrangement.source, MIDDLE)
    assert store.game.groups
    assert all(cups_on(tab.board).values())


@pytest.mark.parametrize("count", [1, 3, 4, 10, 13, 20])
def test_the_bowls_stand_apart_on_their_shelf(tab, count):
    type_puzzle(tab, "20", "", f"{count}x1")
    pieces = tab.board.balance_scene.pieces
    bowls = [piece.item.sceneBoundingRect() for key, piece in pieces.items() if key.kind is Kind.BOWL]
    assert len(bowls) == count
    assert all(SHELF.contains(bowl) for bowl in bowls)
    assert not any(first.intersects(second) for first, second in combinations(bowls, 2))


def test_the_solvers_step_has_one_reason_under_the_balance_in_the_tree_and_in_the_history(tab, settle):
    [step] = (each for each in tab.findChildren(QPushButton) if each.text().startswith("Solver step"))
    QTest.mouseClick(step, LEFT)
    settle()
    why = (
        "One heap of 70 g helps to make the 90 g asked for (20 + 70). "
        "The other is divided in weighing 2, to get 35 g and 35 g."
    )
    row = tab.tree_pane.step_list.toPlainText().replace("\N{NO-BREAK SPACE}", " ")
    assert [why in text for text in (tab.message.text(), row, history_text(tab))] == [True] * 3


def test_the_coach_counts_down_and_looks_back_but_never_ahead(tab, settle):
    play(tab, "h140>M h70>M")
    settle()
    assert history_text(tab).splitlines() == [
        "Weighing 1: 140 = 70 + 70",
        "Good: 2 more weighings are enough.",
        "The pans start level, so each gets half of the salt. "
        "One heap of 70 g is divided in weighing 2, to get 35 g and 35 g.",
        "Weighing 2: 70 = 35 + 35",
        "Good: 1 more weighing is enough.",
        "The pans start level, so each gets half of the salt.",
    ]
    play(tab, "h35>M")
    settle()
    assert "No weighings are left, and these heaps cannot fill the bowls." in history_text(tab)
