import json
from fractions import Fraction
from pathlib import Path

import pytest

from balance_app.errors import IllegalError, LimitError
from balance_app.play.history import Back
from balance_app.play.place import Place
from balance_app.play.salt.arrangement import Kind, Thing
from balance_app.play.salt.game import (
    Arrange,
    Author,
    FillBowls,
    PourTogether,
    Reckon,
    TakeAdvice,
    VisitSalt,
    new_history,
)
from balance_app.play.save_file import Session, read_session, session_json
from balance_app.salt import Pan, SaltPuzzle
from tests.play.salt.moves import BAG, CLASSIC, CLASSIC_SPLIT, asking, played, split, weigh_out


@pytest.mark.parametrize(
    ("puzzle", "moves"),
    [
        (CLASSIC, [weigh_out("140", "w2 w7"), weigh_out("131", "w7 9"), weigh_out("115", "", "9 16")]),
        (CLASSIC, [split("140"), split("70"), split("70 35", "w7", "w2")]),
        (CLASSIC, [split("140"), split("70"), PourTogether((35, 70)), split("105", "w7", "w2")]),
        (CLASSIC_SPLIT, [split("140"), split("70"), split("35", "w2", "w7")]),
        (
            SaltPuzzle(300, [5, 30], [150, 100, 50]),
            [split("300", "w30"), split("165", "w5 w30"), split("65", "w5 w30")],
        ),
        (SaltPuzzle(9000, [50, 200], [2000]), [split("9000"), split("4500"), weigh_out("2250", "w50 w200")]),
        (
            SaltPuzzle(20, [5, 9], [2] * 10),
            [weigh_out(heap, "w9", "w5") for heap in ("20", "16", "12", "8")] + [split("4")] * 5,
        ),
        (BAG, [weigh_out("", left) for left in ("w1", "w1 1", "w1 1 2", "w1 1 2 4")]),
    ],
)
def test_the_well_known_ways_can_be_played(puzzle, moves):
    history = played(puzzle, *moves)
    assert tuple(map(sum, history.now.groups)) == puzzle.targets
    assert history.undo().now.groups is None
    assert not history.now.is_solved
    assert history.play(FillBowls(history.now.groups)).now.is_solved


@pytest.mark.parametrize(
    ("puzzle", "moves", "words"),
    [
        (CLASSIC, [split("")], "Choose the heap"),
        (CLASSIC, [split("70")], "heaps on the table"),
        (CLASSIC, [split("140", "140")], "heaps on the table"),
        (CLASSIC, [split("140", "w3")], "own weights"),
        (CLASSIC, [split("140", "w2", "w2")], "own weights"),
        (CLASSIC, [weigh_out("140")], "balance already"),
        (CLASSIC, [split("140"), weigh_out("70", "70")], "cannot be divided"),
        (CLASSIC, [split("140"), split("70", "70 w2")], "cannot be divided"),
        (CLASSIC, [PourTogether((140,))], "at least two"),
        (CLASSIC, [PourTogether((140, 140))], "heaps on the table"),
        (CLASSIC, [FillBowls(((140,), ()))], "more salt than the bowl"),
        (CLASSIC, [FillBowls(((50,), (90,)))], "heaps on the table"),
        (CLASSIC, [split("140"), FillBowls(((), (), (70,)))], "heaps on the table"),
        (CLASSIC, [Reckon(140)], "no heap to work out"),
        (CLASSIC, [asking(split("140")), split("70")], "First work out"),
        (BAG, [split("", "w1")], "cannot be split"),
        (CLASSIC_SPLIT, [weigh_out("140", "w2")], "To weigh out"),
        (CLASSIC_SPLIT, [split("140", "w7")], "finer"),
        (CLASSIC_SPLIT, [split("140", "w2"), split("71", "69")], "only weights"),
        (CLASSIC_SPLIT, [split("140"), split("70"), split("70")], "just made"),
        (CLASSIC_SPLIT, [split("140"), split("70 70")], "just made"),
        (CLASSIC_SPLIT, [split("140"), PourTogether((70, 70)), split("140")], "just made"),
    ],
)
def test_an_illegal_move_says_why(puzzle, moves, words):
    history = played(puzzle, *moves[:-1])
    with pytest.raises(IllegalError, match=words):
        history.play(moves[-1])


def test_only_weighings_count_against_the_limit():
    history = played(CLASSIC, split("140"), PourTogether((70, 70)), most=1)
    assert (history.now.position.heaps, history.now.weighings_left) == ((140,), 0)
    past = history.play(split("140")).now
    assert (len(past.steps), past.most_weighings) == (2, 1)
    with pytest.raises(LimitError):
        new_history(CLASSIC, -1)


def test_a_game_survives_its_save_file():
    puzzle = SaltPuzzle(1, [Fraction(1, 3)], [Fraction(1, 6)], unit="kg")
    history = played(
        puzzle, split("1"), weigh_out("0.5", "w1/3"), PourTogether((Fraction(1, 3), Fraction(1, 2))), most=4
    )
    history = history.play(
        Arrange((Thing(Kind.WEIGHT, Fraction(1, 3)),), source=Thing(Kind.HEAP, Fraction(1, 6)))
    )
    sixth = Fraction(1, 6)
    for move in (
        TakeAdvice(FillBowls(((sixth,),))),
        Back(),
        asking(split("0.5")),
        Reckon(sixth),
        TakeAdvice(),
    ):
        history = history.play(move)
    assert read_session(session_json(Session((history,))).decode()).games[0].states == history.states


def test_back_takes_back_the_last_deed_and_leaves_the_pans_as_they_were_loaded():
    loaded = played(CLASSIC, split("140"), Arrange((Thing(Kind.WEIGHT, 2),)))
    for change in (split("70", "w2"), PourTogether((70, 70))):
        assert loaded.play(change).play(Arrange()).play(Back()).now == loaded.now


def test_what_stood_on_the_pans_stays_there_and_the_salt_poured_does_not():
    game = played(CLASSIC, weigh_out("140", "w2 w7"), weigh_out("131", "w7 9")).now
    assert (game.arrangement.pan(Place.LEFT), game.arrangement.pan(Place.RIGHT)) == (
        Pan((7,), (9,)),
        Pan((), (16,)),
    )
    swept = game.arrangement.moved()
    assert (swept.pan(Place.LEFT), swept.pan(Place.RIGHT)) == (Pan((7,), (9,)), Pan())


def test_a_weighing_tips_out_only_the_bowl_that_it_needs():
    history = played(CLASSIC, split("140"), split("70"), FillBowls(((35,), (70,))))
    assert history.play(split("35")).now.arrangement.bowls == ((35,), (70,))
    assert history.play(split("70")).now.arrangement.bowls == ((35,), ())


def test_new_heaps_are_asked_for_in_turn_and_only_first_tries_count():
    history = played(CLASSIC, asking(split("140", "w2")))
    assert {heap.mass for heap in history.now.secret_heaps} == {69, 71}
    history = history.play(Reckon(71)).play(Reckon(69))
    assert {heap.mass for heap in history.now.secret_heaps} == {71}
    assert history.play(Reckon(71)).now.reckoning.marks == (False, True)
    assert history.play(TakeAdvice()).play(Reckon(71)).now.reckoning.marks == (False, False)


def test_an_old_heap_does_not_give_away_its_new_equal():
    game = played(CLASSIC, weigh_out("140", "w7"), asking(weigh_out("133", "w7"))).now
    assert sorted(heap.mass for heap in game.secret_heaps) == [7, 126]


@pytest.mark.parametrize("joins", [[], [["9", "16"]], [["9", "16"], ["25", "25"]]])
def test_a_game_that_version_1_had_won_is_still_won(joins):
    saved = json.loads(
        (Path(__file__).parents[1] / "samples" / "version-1.balance").read_text(encoding="utf-8")
    )
    third = {"action": "weigh_out", "take": ["115"], "left": {"heaps": ["9", "16"]}, "right": {}}
    moves = [*saved["salt"]["moves"][:3], {"move": "weigh_salt", **third}]
    moves += [{"move": "pour_together", "heaps": heaps} for heaps in joins]
    saved["salt"] = {"cursor": len(moves) - 1, "moves": moves}
    session = read_session(json.dumps(saved))
    assert [game.is_solved for game in session.games[-1].states] == [False] * 3 + [True] * (1 + len(joins))
    assert read_session(session_json(session).decode()).games[-1].states == session.games[-1].states


@pytest.mark.parametrize(
    "move",
    [
        Arrange((Thing(Kind.WEIGHT, 3),)),
        Arrange((Thing(Kind.WEIGHT, 2),), (Thing(Kind.WEIGHT, 2),)),
        Arrange(source=Thing(Kind.HEAP, 70)),
    ],
)
def test_only_what_is_on_the_table_can_be_arranged(move):
    with pytest.raises(IllegalError, match="on the table"):
        played(CLASSIC, move)


def test_a_visit_keeps_the_weighings_that_the_ways_share():
    history = played(CLASSIC, split("140"), split("70", "w2"))
    there = played(CLASSIC, split("140"), split("70"), split("35", "w2", "w7")).now.steps
    visit = VisitSalt.of(history.now.changes, there, Author.PLAYER)
    assert (visit.keep, len(visit.then)) == (1, 2)
    assert history.play(visit).now.steps == there
    assert history.play(VisitSalt()).now.position.heaps == (140,)
