import pytest
from PySide6.QtTest import QTest

from balance_app.balls import Case, Puzzle, Weighing
from balance_app.balls.presets import presets
from balance_app.balls.referee import Verdict
from balance_app.gui.balls.dialogs.case import CaseDialog
from balance_app.play.balls.kind import BALLS
from balance_app.play.balls.moves import Source, Start, Weigh
from balance_app.play.place import Place
from tests.balls.model.short_puzzles import ring
from tests.driving import LEFT, NO_KEY, click, dialog, drag, pick, press, refocus, retype
from tests.gui.balls.actions import ball, load


@pytest.fixture
def begin(window, tab, wait):
    def begin(puzzle, hidden=None, label=""):
        puzzle = presets().get(puzzle, puzzle)
        truth = None if hidden is None else puzzle.case(hidden, label)
        window.workspace.stores[BALLS].play(
            Start(puzzle, Source.REAL if truth is None else Source.HIDDEN, truth)
        )
        wait()
        tab.view.setFocus()

    return begin


def fill_in(window, *texts):
    refocus(window)
    for field, text in zip(dialog().form.fields, texts, strict=True):
        retype(field, text)


def test_the_digital_scale_is_loaded_by_drag_key_and_double_click(tab, begin, wait):
    begin("digital", {1: 1, 2: 1, 5: 1})
    press("L R")
    drag(tab.view, ball(3), Place.LEFT)
    QTest.mouseDClick(tab.view.viewport(), LEFT, NO_KEY, tab.view.position_of(ball(4)))
    assert (tab.store.game.pans, tab.view.balance_scene.instrument.reading) == (Weighing([1, 2, 3, 4]), "")
    assert tab.view.balance_scene.pieces[ball(1)].token.name.endswith("on the scale")
    click(tab, "Weigh")
    wait()
    assert tab.view.balance_scene.instrument.reading == "+2"
    assert tab.message.text() == "The load is 2 g too heavy. Load the scale for the next weighing."
    begin("classic")
    load(tab, [1], [2])
    assert tab.store.game.pans == Weighing([1], [2])


def test_a_real_scale_takes_a_typed_reading_and_refuses_what_cannot_be(tab, begin, wait):
    begin("digital")
    press("L L Return")
    assert tab.controls.reading_field.hasFocus()
    for typed, said in ("2.5", "Type a whole number"), ("3", "cannot happen"), ("+1", "1 g too heavy"):
        retype(tab.controls.reading_field, typed)
        press("Return")
        wait()
        assert said in tab.message.text()
    assert tab.store.game.knowledge.case_count == 16


def test_balls_show_their_uses_and_a_worn_out_one_is_refused(tab, begin, wait):
    begin(Puzzle(5, "heavy", uses=1), {5: 1})
    load(tab, [1], [2])
    click(tab, "Weigh")
    assert [piece.token.look.uses for piece in tab.view.balance_scene.pieces.values()] == [0, 0, 1, 1, 1]
    load(tab, [3], [4])
    assert tab.message.text() == "Ball 1 has been weighed as often as the rules allow."


def test_a_direction_is_chosen_in_words_and_the_ending_tells_the_rest(window, tab, begin, wait):
    begin(Puzzle(4, goal="direction"), {3: -1})
    for _ in range(2):
        click(tab, "Solver step ›")
        wait()
    click(tab, "Answer…")
    click(dialog(), "OK")
    assert dialog().problem.text() == "Choose one of the answers."
    click(dialog(), "The fake is light")
    click(dialog(), "OK")
    wait()
    assert tab.ending.comment.text().startswith("In fact, ball 3 is light.")


@pytest.mark.parametrize(
    ("puzzle", "hidden", "typed", "verdict"),
    [
        ("heavy_and_light", {2: 1, 7: -1}, ["2", "7"], Verdict.LUCKY),
        ("heavy_and_light", {2: 1, 7: -1}, ["7", "2"], Verdict.WRONG),
        ("sort_five", {1: 2, 2: 1, 3: 5, 4: 4, 5: 3}, ["2, 1, 5, 4, 3"], Verdict.LUCKY),
        ("up_to_two", {4: 1}, ["4"], Verdict.LUCKY),
        (Puzzle(6, "light", "genuine", fakes=2, how_many=2), {1: -1, 2: -1}, ["5 6"], Verdict.LUCKY),
        (Puzzle(6, "light", "fake", fakes=2), {1: -1, 2: -1}, ["3"], Verdict.WRONG),
    ],
)
def test_each_goal_has_its_own_answer(window, tab, begin, puzzle, hidden, typed, verdict):
    begin(puzzle, hidden)
    click(tab, "Answer…")
    fill_in(window, *typed)
    click(dialog(), "OK")
    assert tab.store.game.ruling.verdict is verdict


def test_a_case_is_chosen_only_as_the_rules_allow(window, tab, begin):
    begin("gold_and_silver")
    pick(tab.form.source, "An answer I choose")
    for heavy, light, problem in (
        ("3", "3", "named twice"),
        ("20", "", "do not allow"),
        ("", "", "Type the numbers"),
    ):
        fill_in(window, heavy, light)
        click(dialog(), "OK")
        assert problem in dialog().problem.text()
    fill_in(window, "", "20")
    click(dialog(), "OK")
    assert tab.store.game.truth == Case((20,), "light")


def test_where_the_goal_is_to_point_the_chart_shows_the_weighings_needed(tab, begin, wait):
    begin(Puzzle(8, "light", "genuine", fakes=2), {1: -1, 2: -1})
    while not tab.store.game.knowledge.solved:
        click(tab, "Solver step ›")
        wait()
    needs = list(tab.charts.need.player.getOriginalDataset()[1])
    assert (tab.charts.need.isVisible(), needs[0], needs[-1]) == (True, tab.runner.analysis.allowed, 0)
    begin("classic")
    assert tab.chart.isVisible()


def test_a_balance_that_may_lie_can_be_asked_again(tab, begin, wait):
    begin("lying_balance", {1: 1})
    load(tab, [1, 2, 3], [4, 5, 6])
    for text in ("Weigh", "Weigh again"):
        click(tab, text)
        wait()
    assert [result.weighing for result in tab.store.game.results] == [Weighing([1, 2, 3], [4, 5, 6])] * 2


def test_typed_pans_are_weighed_without_first_leaving_the_field(tab, begin, wait):
    begin(Puzzle(200))
    tab.store.play(Start(Puzzle(200), Source.ADVERSARY))
    retype(tab.controls.left_field, "1-4")
    retype(tab.controls.right_field, "5-8")
    click(tab, "Weigh")
    wait()
    assert [result.weighing for result in tab.store.game.results] == [Weighing([1, 2, 3, 4], [5, 6, 7, 8])]


def test_balls_that_are_sorted_show_the_places_that_they_may_have(tab, begin):
    begin("sort_five")
    tab.store.play(Weigh(ball(1), ball(2), shows=">"))
    notes = [tab.view.balance_scene.pieces[ball(number)].token.look.note for number in (1, 2, 3)]
    assert notes == ["#2–5", "#1–4", "#1–5"]
    assert {piece.token.look.mark for piece in tab.view.balance_scene.pieces.values()} == {None}


def test_a_wrong_order_is_told_the_weighing_that_it_contradicts(window, tab, begin, wait):
    begin("sort_five", {1: 3, 2: 5, 3: 1, 4: 4, 5: 2})
    tab.store.play(Weigh(ball(1), ball(2), shows="<"), Weigh(ball(3), ball(4), shows="<"))
    click(tab, "Answer…")
    fill_in(window, "1 2 4 3 5")
    click(dialog(), "OK")
    wait()
    assert tab.message.text().startswith("Wrong: if that were so, weighing 2 would have shown “left heavy”.")


def test_sorting_is_answered_and_ended_as_an_order(window, tab, begin, wait):
    begin("sort_five", {1: 3, 2: 5, 3: 1, 4: 4, 5: 2})
    assert "Put them in order." in tab.bar.statement.text()
    while not tab.store.game.knowledge.solved:
        click(tab, "Solver step ›")
        wait()
    click(tab, "Answer…")
    fill_in(window, "3 5 1 4")
    click(dialog(), "OK")
    assert dialog().problem.text() == "Type each of the balls 1 to 5 once, from lightest to heaviest."
    fill_in(window, "3 < 5 < 1 < 4 < 2")
    click(dialog(), "OK")
    wait()
    assert tab.ending.headline.text() == "✓ Proved: lightest to heaviest: 3, 5, 1, 4, 2!"


@pytest.mark.parametrize(("typed", "label"), [("1 6", "neighbours"), ("1 3", "apart")])
def test_a_chosen_case_gets_the_label_that_otherwise_leaves_it(window, typed, label):
    chosen, asking = [], CaseDialog(ring(6), window, as_answer=False)
    asking.chosen.connect(chosen.append)
    asking.open()
    fill_in(window, typed)
    click(asking, "OK")
    assert [case.label for case in chosen] == [label]
