import pytest

from balance_app.balls import Case, Direction, Mark, Puzzle, Weighing
from balance_app.balls.referee import Verdict
from balance_app.errors import InputError
from balance_app.play.balls.game import ball_rule
from balance_app.play.balls.moves import Answer, Source, Start
from balance_app.play.history import GAMES_TO_UNDO, Back, History, UndoStack
from tests.play.balls.moves import load, tag, visit, weigh

TRUTH = Case((3,), Direction.HEAVY)
HIDDEN = Start(Puzzle(12), Source.HIDDEN, TRUTH)


def after(*moves):
    return History.replay(ball_rule, [HIDDEN, *moves], len(moves))


def test_weighing_tilts_the_beam_until_the_pans_change():
    history = after(weigh("1-4 > 5-8"))
    assert (history.now.tilt, history.now.knowledge.case_count) == (0, 8)
    assert history.play(load("1")).now.tilt is None


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (load("1", "1"), "both pans"),
        (load("13"), "no ball 13"),
        (weigh("1 2 > 3"), "equally many"),
        (weigh("1-4 < 5-8"), "hidden ball"),
        (weigh("1-6 = 7-12"), "cannot happen"),
        (Answer(Case((3,))), "heavy or light"),
        (Answer(Case(())), "one ball"),
        (tag("40", Mark.HEAVY), "no ball 40"),
        (Start(Puzzle(12), Source.HIDDEN), "hidden ball"),
        (Start(Puzzle(2), Source.HIDDEN, TRUTH), "1 to 2"),
    ],
)
def test_illegal_moves_say_why(move, cause):
    with pytest.raises(InputError, match=cause):
        UndoStack(after()).play(move)


def test_undo_and_redo_and_a_new_move_cuts_the_future():
    history = after(load("1"), load("1", "2"))
    assert history.undo().undo().undo().cursor == 0
    assert history.undo().redo().now is history.now
    assert not history.undo().play(load("5")).can_redo


def test_undo_takes_back_a_change_of_game_and_redo_makes_it_again():
    first = after(load("1"), load("1", "2")).undo()
    second = UndoStack(first).play(HIDDEN).play(load("3"))
    back = second.undo().undo()
    assert (back.history, back.history.can_redo) == (first, True)
    assert back.redo().redo().history.now is second.history.now
    assert back.undo().redo().history.now is first.now
    assert not back.play(load("4")).can_redo


def test_undo_reaches_only_so_many_games_back():
    undo_stack = UndoStack(after())
    for _ in range(2 * GAMES_TO_UNDO):
        undo_stack = undo_stack.play(HIDDEN)
    assert len(undo_stack.behind) == GAMES_TO_UNDO


def test_whoever_chose_a_weighing_first_keeps_the_credit():
    hinted = after(load("1-4", "5-8", advised=True), load(), weigh("1-4 > 5-8"), weigh("1 = 2"))
    assert hinted.now.advised == [True, False]
    plan = visit("1-4 > 5-8", "1 = 2", then=Weighing([3], [4]), advised=True)
    assert after(weigh("1-4 > 5-8"), plan, weigh("3 > 4")).now.advised == [False, True, True]


def test_visiting_a_branch_that_the_hidden_ball_misses_hands_the_outcomes_to_the_player():
    elsewhere = after(visit("1-4 = 5-8", then=Weighing([9], [10])))
    assert (elsewhere.now.source, elsewhere.now.truth) == (Source.REAL, None)
    assert elsewhere.play(weigh("9 > 10")).now.knowledge.case_count == 2
    assert elsewhere.play(visit()).now.truth == TRUTH


def test_a_ball_has_one_mark_at_a_time():
    tags = after(tag("1-3", Mark.HEAVY), tag("2", Mark.LIGHT), tag("3")).now.tags
    assert {mark: list(balls) for mark, balls in tags.items()} == {Mark.HEAVY: [1], Mark.LIGHT: [2]}


def test_answers_are_ruled_on():
    assert after(Answer(TRUTH)).now.ruling.verdict is Verdict.LUCKY
    assert after(weigh("3 > 1"), weigh("3 > 2"), Answer(TRUTH)).now.ruling.verdict is Verdict.PROVED


def test_back_takes_back_a_whole_weighing_and_undo_one_action():
    history = after(weigh("1-4 > 5-8"), load("1"), load("1", "2"), weigh("1 = 2"), load("1"), Back())
    first = after(weigh("1-4 > 5-8")).now
    assert (history.now.results, history.now.pans, history.now.tilt) == (
        first.results,
        first.pans,
        first.tilt,
    )
    assert (len(history.undo().now.results), history.undo().now.pans) == (2, Weighing([1]))
    start = history.play(Back())
    assert (start.now.results, start.now.pans) == ((), Weighing())
    with pytest.raises(InputError, match="no weighing to take back"):
        start.play(Back())


@pytest.mark.parametrize(
    ("puzzle", "given", "refused"),
    [
        (Puzzle(12), ["1 = 2", "1-4 < 5-8", "1-4 = 5-8"], "1 > 2"),
        (Puzzle(4, "heavy", fakes=2), ["1 2 = 3 4"], "1 2 > 3 4"),
    ],
)
def test_the_adversary_gives_only_its_adversary_choices(puzzle, given, refused):
    history = History.begin(ball_rule, Start(puzzle, Source.ADVERSARY))
    assert all(history.play(weigh(result)).now.source is Source.ADVERSARY for result in given)
    with pytest.raises(InputError, match="not what the adversary gives"):
        history.play(weigh(refused))
    elsewhere = history.play(visit(refused))
    assert (elsewhere.now.source, elsewhere.play(Back()).now.source) == (Source.REAL, Source.ADVERSARY)
