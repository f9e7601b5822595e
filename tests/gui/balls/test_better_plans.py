"""The window while a search goes on. Each test says what the search finds, and when."""

from contextlib import suppress
from queue import Empty, SimpleQueue

import pytest
from PySide6.QtWidgets import QPushButton

from balance_app.balls import Case, PuzzleFile
from balance_app.gui.balls.dialogs import custom
from balance_app.play.analysis import NotYetError, SearchCache
from balance_app.play.balls import analysis
from balance_app.play.balls.game import ball_rule
from balance_app.play.balls.moves import Source, Start
from balance_app.play.balls.plans import plan_after
from balance_app.play.task import Task
from balance_app.search import StopCause, StoppedError
from tests.driving import click, dialog
from tests.gui.balls.actions import load, show_pane
from tests.scripted_plans import NINE, plan_of

LOOKING = "at least 2 needed. Still looking for a shorter plan…"


class Search:
    """Stands in for the search from the start. Like the real one, it gives no plan when it is cancelled."""

    def __init__(self, qtbot, window):
        self._qtbot, self._window, self._orders = qtbot, window, SimpleQueue()
        self.controls = []

    def __call__(self, puzzle, method="optimal", given=(), *, control):
        if puzzle != NINE or given:
            return plan_after(puzzle, method, given, control)
        self.controls.append(control)
        with suppress(StoppedError):
            while True:
                control.tick()
                with suppress(Empty):
                    plan, is_last = self._orders.get(timeout=0.002)
                    if is_last:
                        return plan
                    control.improved(plan)
        return plan_of(None, at_least=1, stopped=StopCause.CANCELLED)

    def finds(self, plan):
        self._orders.put((plan, False))
        self._qtbot.waitUntil(self._orders.empty)
        for _poll in range(3):
            self._qtbot.waitSignal(self._window.service.progressed).wait()

    def ends_with(self, plan):
        self._orders.put((plan, True))
        self._qtbot.waitUntil(lambda: not self._window.service.busy, timeout=30_000)

    def is_cancelled(self):
        self._qtbot.waitUntil(self._window.progress.isVisible)
        click(self._window.progress, "Cancel")
        self._qtbot.waitUntil(lambda: not self._window.service.busy, timeout=30_000)


@pytest.fixture
def search(qtbot, window, tab, monkeypatch):
    """Ball 9 is heavy, which each plan finds last."""
    search = Search(qtbot, window)
    monkeypatch.setattr(analysis, "plan_after", search)
    tab.store.play(Start(NINE, Source.HIDDEN, Case((9,), "heavy")))
    show_pane(tab, tab.plan)
    return search


def offers_to_go_on(tab):
    return any(
        each.isVisible() for each in tab.plan.findChildren(QPushButton) if each.text() == "Keep searching"
    )


def weighed(tab):
    return [str(result.weighing.left) for result in tab.store.game.results]


def test_each_better_plan_is_shown_and_no_number_is_promised_before_the_end(tab, search):
    assert tab.plan.headline.text() == "Searching…"
    for weighings in (4, 3):
        search.finds(plan_of(weighings))
        assert tab.plan.headline.text() == f"{weighings} weighings; {LOOKING}"
        assert len(tab.plan.tree.current.place.weighing.left) == 5 - weighings
        assert "You have" not in tab.bar.statement.text()
        assert not offers_to_go_on(tab)
    search.ends_with(plan_of(2))
    assert tab.plan.headline.text() == "2 weighings, the fewest possible."
    assert "You have 2 weighings." in tab.bar.statement.text()
    assert not offers_to_go_on(tab)


def test_a_plan_so_far_can_be_exported(tab, search):
    exported = []
    search.finds(plan_of(4))
    tab.with_subjects(exported.extend)
    assert [subject.plan.weighings for subject in exported] == [4]


def test_a_plan_that_was_begun_can_be_followed_to_a_win(tab, search, wait):
    search.finds(plan_of(4))
    click(tab, "Solver step ›")
    search.ends_with(plan_of(2))
    assert tab.plan.following.isVisible()
    assert "You are following an earlier plan, which takes 4 weighings." in tab.plan.following.text()
    for _ in range(4):
        click(tab, "Solver step ›")
        wait()
    assert weighed(tab) == ["1", "3", "5", "7"]
    assert tab.is_won
    assert tab.history.text.toPlainText().count("Good:") == 4
    click(tab, "New game")
    wait()
    assert "You have 2 weighings." in tab.bar.statement.text()
    assert not tab.plan.following.isVisible()


def test_a_hint_that_is_on_the_pans_is_no_mistake_once_a_shorter_plan_has_come(tab, search, wait):
    search.finds(plan_of(4))
    for _ in range(3):
        click(tab, "Hint")
    search.ends_with(plan_of(2))
    click(tab, "Weigh")
    wait()
    assert weighed(tab) == ["1"]
    assert "Good:" in tab.history.text.toPlainText()


def test_a_plan_that_was_bettered_before_the_game_began_excuses_nothing(tab, search):
    search.finds(plan_of(4))
    search.finds(plan_of(3))
    load(tab, [1], [2])
    click(tab, "Weigh")
    search.ends_with(plan_of(2))
    assert "A mistake" in tab.history.text.toPlainText()
    assert tab.plan.headline.text().startswith("From where you stood after 1 weighing: 2 more")


def test_the_solver_joins_from_elsewhere_while_the_first_search_goes_on(tab, search, qtbot):
    search.finds(plan_of(4))
    load(tab, [1, 2, 3, 4], [5, 6, 9, 8])
    click(tab, "Weigh")
    click(tab, "Solver step ›")
    qtbot.waitUntil(lambda: len(weighed(tab)) == 2)
    search.ends_with(plan_of(2))
    assert "You have 3 weighings." in tab.bar.statement.text()


def test_a_plan_that_overruns_a_stated_limit_is_shown_but_not_yet_advised(tab, search):
    tab.store.play(Start(NINE, Source.HIDDEN, Case((9,), "heavy"), weighings=3))
    search.finds(plan_of(4))
    click(tab, "Solver step ›")
    assert (tab.plan.headline.text(), weighed(tab)) == (f"4 weighings; {LOOKING}", [])
    search.finds(plan_of(3))
    assert weighed(tab) == ["1 2"]


def test_going_on_has_no_limit_and_never_shows_anything_worse(tab, search):
    search.finds(plan_of(3))
    search.is_cancelled()
    unproved = "3 weighings; at least 2 needed. The fewest is not proved."
    assert tab.plan.headline.text() == unproved
    click(tab.plan, "Keep searching")
    search.finds(plan_of(4, at_least=1))
    assert [(each.until_proved, each._deadline == float("inf")) for each in search.controls] == [
        (False, False),
        (True, True),
    ]
    assert (tab.plan.headline.text(), offers_to_go_on(tab)) == (f"3 weighings; {LOOKING}", False)
    search.is_cancelled()
    assert tab.plan.headline.text() == unproved
    click(tab.plan, "Keep searching")
    search.ends_with(plan_of(2))
    assert (tab.plan.headline.text(), offers_to_go_on(tab)) == ("2 weighings, the fewest possible.", False)
    assert "You have 2 weighings." in tab.bar.statement.text()


def test_going_on_takes_no_weighing_from_a_game_that_has_begun(tab, search, wait):
    search.ends_with(plan_of(3, stopped=StopCause.TIME))
    click(tab, "Solver step ›")
    click(tab.plan, "Keep searching")
    click(tab, "Solver step ›")
    search.ends_with(plan_of(2))
    assert weighed(tab) == ["1 2", "5 6"]
    assert "You have 3 weighings." in tab.bar.statement.text()
    assert "mistake" not in tab.history.text.toPlainText()
    for name in ("‹ Back", "‹ Back", "Solver step ›"):
        click(tab, name)
        wait()
    assert weighed(tab) == ["1 2 3"]
    assert "You have 3 weighings." in tab.bar.statement.text()


def test_a_search_without_a_plan_can_go_on_until_it_can_go_no_further(tab, search):
    search.is_cancelled()
    assert tab.plan.headline.text().startswith("Stopped without a plan")
    click(tab.plan, "Keep searching")
    search.ends_with(plan_of(3))
    assert search.controls[-1].until_proved
    assert tab.plan.headline.text().endswith("The fewest is not proved. The search can go no further.")
    assert not offers_to_go_on(tab)


def test_custom_shows_each_better_plan_and_keeps_it_when_cancelled(qtbot, window, monkeypatch):
    search = Search(qtbot, window)
    monkeypatch.setattr(custom, "solve", search)
    shown = custom.CustomDialog(PuzzleFile(NINE), window.service, window)
    search.finds(plan_of(4))
    assert shown.verdict.text() == f"4 weighings; {LOOKING}"
    search.is_cancelled()
    assert shown.verdict.text() == "4 weighings; at least 2 needed. The fewest is not proved."


def test_the_game_starts_from_the_plan_that_custom_had_found(qtbot, window, tab, monkeypatch):
    in_custom, in_game = Search(qtbot, window), Search(qtbot, window)
    monkeypatch.setattr(custom, "solve", in_custom)
    monkeypatch.setattr(analysis, "plan_after", in_game)
    click(tab, "Custom…")
    dialog().form.show_puzzle(PuzzleFile(NINE))
    in_custom.finds(plan_of(3))
    click(dialog(), "OK")
    in_game.finds(plan_of(4))
    assert tab.runner.analysis.first_plan().weighings == 3


def test_a_challenge_takes_neither_advice_nor_its_limit_from_an_unfinished_search():
    cache = SearchCache(lambda _question: None)
    challenge = analysis.BallAnalysis(
        ball_rule(None, Start(NINE, Source.ADVERSARY, task=Task("set", "item"))), cache
    )
    assert challenge.allowed is None
    (question,) = cache.searching = set(cache.in_use)
    cache.note_result(question, plan_of(4))
    with pytest.raises(NotYetError):
        challenge.hint()
    cache.note_answer(question, plan_of(None, stopped=StopCause.CANCELLED))
    assert (challenge.first_plan().weighings, challenge.allowed) == (4, None)
