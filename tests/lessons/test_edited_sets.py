"""A pupil's work belongs to a puzzle's rules, and a teacher's draft to every window."""

from dataclasses import replace

import pytest

from balance_app.balls import Puzzle
from balance_app.errors import InputError
from balance_app.lessons.progress_store import ProgressStore
from balance_app.lessons.scoring import progress
from balance_app.lessons.set_draft import SetDraft, numbered
from balance_app.lessons.set_file import load_set
from balance_app.lessons.sets import Item, PuzzleSet
from balance_app.lessons.workbook import Consult, Workbook
from balance_app.play.marks import Aid, Award
from balance_app.play.task import Help, task_of
from balance_app.search import Control
from tests.faults import refusing
from tests.lessons.playing import Player

THREE, NINE, TEN = (Item(Puzzle(balls, "heavy"), title=str(balls)) for balls in (3, 9, 10))


def set_of(title, *items, withheld=()):
    return PuzzleSet(title, numbered(items), withheld)


def begin(progress_store, homework, name="Ann"):
    progress_store.keep(workbook := Workbook.of(homework, name))
    return progress_store.latest(workbook.key).key


def solved(progress_store, key):
    return [score.solved for score in progress(progress_store.latest(key), Control()).values()]


def test_a_corrected_set_keeps_the_work_and_takes_the_place_of_the_old(progress_store):
    old = begin(progress_store, set_of("Weke 1", THREE, NINE))
    Player(progress_store, "1", old).win()
    Player(progress_store, "2", old).weigh("1-3 v 4-6")
    progress_store = ProgressStore(progress_store.folder)
    new = begin(
        progress_store, set_of("Week 1", NINE, replace(THREE, title="Three"), withheld=(Help.PLAN,)), "ann"
    )
    assert solved(progress_store, new) == [False, True]
    assert [each.puzzles.title for each in progress_store.workbooks(new)] == ["Challenges", "Week 1"]
    player = Player(progress_store, "1", new)
    assert (len(player.game.results), task_of(player.undo_stack.history).withheld) == (1, (Help.PLAN,))
    assert (player.win().score.awards, player.score.tries) == ({Award.WON, Award.UNAIDED}, 1)
    assert solved(progress_store, begin(progress_store, set_of("Week 1", THREE, NINE), "Bo")) == [
        False,
        False,
    ]


def test_help_is_not_shed_by_going_on_in_another_copy_of_the_set(progress_store):
    old, new = (begin(progress_store, set_of(title, NINE)) for title in ("Weke 1", "Week 1"))
    Player(progress_store, "1", old).weigh("1-3 v 4-6")
    Player(progress_store, "1", progress_store.latest(new).key).note(Consult(Help.HINTS))
    score = Player(progress_store, "1", progress_store.latest(old).key).win().score
    assert (score.awards, score.aids) == ({Award.WON}, {Aid.HINTS})


def test_work_stays_with_its_own_puzzle_where_a_set_has_the_same_rules_twice(progress_store):
    again = replace(THREE, title="Again")
    Player(progress_store, "2", begin(progress_store, set_of("One", THREE, again))).win()
    assert solved(progress_store, begin(progress_store, set_of("Two", again, TEN, THREE))) == [
        True,
        False,
        False,
    ]
    assert solved(progress_store, begin(progress_store, set_of("Three", replace(again, weighings=2)))) == [
        False
    ]


def test_an_older_window_adds_its_change_to_the_draft_of_a_newer(tmp_path):
    older, newer = SetDraft(tmp_path), SetDraft(tmp_path)
    older.keep(set_of("Week", THREE))
    newer.keep(newer.puzzles)
    newer.keep(set_of("Week", THREE, NINE, withheld=(Help.PLAN,)))
    older.keep(set_of("Week 1", THREE))
    assert load_set(older.path) == older.puzzles == set_of("Week 1", THREE, NINE, withheld=(Help.PLAN,))
    older.keep(replace(older.puzzles, items=numbered([NINE])))
    newer.keep(replace(newer.puzzles, items=numbered([THREE, NINE, TEN])))
    assert load_set(older.path) == set_of("Week 1", NINE, TEN, withheld=(Help.PLAN,))


def test_a_draft_that_cannot_be_opened_is_not_replaced(tmp_path):
    SetDraft(tmp_path).keep(set_of("Week", THREE))
    draft = SetDraft(tmp_path)
    with refusing("open", draft.path), pytest.raises(InputError):
        draft.keep(set_of("", NINE))
    assert load_set(draft.path) == set_of("Week", THREE)
    draft.keep(draft.puzzles)
    assert load_set(draft.path) == set_of("Week", THREE, NINE)
