import pytest
from msgspec.structs import replace

from balance_app import salt
from balance_app.balls import Case, Outcome, Puzzle, Result, parse_result
from balance_app.balls.plans.own_tree import line
from balance_app.errors import InputError
from balance_app.lessons.par import objection_to
from balance_app.lessons.progress_store import ProgressStore
from balance_app.lessons.scoring import Replay, Score, progress
from balance_app.lessons.sets import Item, PuzzleSet
from balance_app.lessons.wording import marks_line
from balance_app.lessons.workbook import COURSE, Consult, Rewind, Workbook
from balance_app.play.balls.moves import Answer, Follow, Graft, Hinted, Load, OwnPlan, Source, Visit, Weigh
from balance_app.play.history import Back
from balance_app.play.marks import Aid, Award, Overflow, Refutation, Weakness
from balance_app.play.salt.game import FillBowls, TakeAdvice, WeighSalt
from balance_app.play.task import Help
from balance_app.search import Control
from tests.lessons.playing import Player, pans, refutation

WON, UNAIDED, STRATEGY = Award


@pytest.fixture
def nine(progress_store):
    return Player(progress_store, "nine")


def finish_tree(player):
    for outcome, then in zip(Outcome, ("1 v 2", "7 v 8", "4 v 5"), strict=True):
        player.play(Graft.of((Result(pans("1-3 v 4-6"), outcome),), line([Result(pans(then), outcome)], ())))
    return player


def test_a_win_needs_the_answer_and_no_extra_weighing(nine):
    assert not nine.weigh("1 v 2").weigh("3 4 v 5 6").score.solved
    score = nine.win().score
    assert (score.solved, score.weighings, score.awards) == (False, 3, set())
    score = nine.again().win().score
    assert (score.solved, score.weighings, score.awards, score.tries) == (True, 2, {WON, UNAIDED}, 2)


@pytest.mark.parametrize(
    ("act", "aid", "awards"),
    [
        (lambda player: player.note(Consult(Help.DEDUCTIONS)), Aid.DEDUCTIONS, {WON, UNAIDED}),
        (lambda player: player.note(Consult(Help.PLAN)), Aid.PLAN, {WON}),
        (lambda player: player.play(Hinted()).undo(), Aid.HINTS, {WON}),
        (lambda player: player.weigh("1 v 2").play(Back()), Aid.RETRY, {WON}),
        (lambda player: player.weigh("1 v 2").undo(), Aid.RETRY, {WON}),
        (lambda player: player.weigh("1 v 2").play(Visit.of(())), Aid.RETRY, {WON}),
        (lambda player: player.play(Answer(Case((1,), "heavy"))), Aid.WRONG_ANSWER, {WON}),
        (lambda player: player.note(refutation(player.item)), Aid.WRONG_CLAIM, {WON}),
        (lambda player: player.weigh("1-3 v 4-6", advised=True), Aid.MOVES, set()),
        (lambda player: player.play(Load.of(pans("1-3 v 4-6"), advised=True)).undo(), Aid.MOVES, set()),
    ],
)
def test_help_counts_even_if_it_is_undone(nine, act, aid, awards):
    score = act(nine).win().score
    assert score.solved
    assert aid in score.aids
    assert score.awards == awards


def test_undoing_a_ball_on_a_pan_is_no_help(nine):
    assert nine.play(Load.of(pans("1 v"))).undo().win().score.awards == {WON, UNAIDED}


def test_a_mark_outlasts_undo_and_later_help(nine):
    score = nine.win().undo().note(Consult(Help.PLAN)).score
    assert (score.awards, score.aids) == ({WON, UNAIDED}, set())


def test_a_new_game_can_earn_the_star_but_the_teacher_still_sees_the_help(nine):
    score = nine.play(Hinted()).again().win().score
    assert (score.awards, score.aids) == ({WON, UNAIDED}, {Aid.HINTS})


def test_outcomes_that_the_player_chose_win_nothing(nine):
    assert not nine.play(Visit.of((parse_result("1 > 2"),))).answer().score.solved
    real = replace(nine.game.start, source=Source.REAL)
    assert not nine.play(real).win().score.solved


def test_a_whole_tree_earns_its_mark_unless_the_solver_helped(progress_store, tmp_path):
    assert finish_tree(Player(progress_store, "nine").win()).score.awards == {WON, UNAIDED, STRATEGY}
    helped = Player(ProgressStore(tmp_path / "other"), "nine").note(Consult(Help.PLAN))
    assert finish_tree(helped).win().score.awards == {WON}
    assert helped.again().game.tree == ()


def test_a_tree_carries_over_and_one_that_is_too_deep_earns_nothing(progress_store):
    player = Player(progress_store, "parts-5").weigh("1 v 2").again()
    assert player.game.tree[0].weighing == pans("1 v 2")
    slow = Player(progress_store, "three").weigh("1 v 2")
    assert not slow.score.solved  # The tree is whole, but the answer is still the player's to give.
    assert slow.answer().score.awards == {WON, UNAIDED, STRATEGY}
    steps = [parse_result(text) for text in ("1 = 2", "3 = 4", "5 = 6", "7 = 8")]
    score = Player(progress_store, "nine").play(Graft(line(steps, ())), Visit.of(tuple(steps))).answer().score
    assert (score.weighings, score.awards) == (4, set())


WRONG = Answer(Case((1,), "heavy"))


@pytest.mark.parametrize(
    "then",
    [
        lambda player: player.play(WRONG),
        lambda player: player.play(Back()),
        lambda player: player.play(WRONG).again(Hinted()),
        lambda player: player.again(WRONG),
    ],
)
def test_a_try_with_no_right_answer_solves_nothing(progress_store, then):
    player = Player(progress_store, "parts-3").play(Weigh.of(parse_result("1 = 2")))
    score = then(player).score
    assert (score.solved, score.awards) == (False, set())
    assert not progress(progress_store.workbook(COURSE), Control())["parts-3"].solved


def test_a_whole_tree_earns_its_marks_with_an_answer_on_any_branch(nine):
    assert finish_tree(nine).score.awards == set()
    leaf = Visit.of((parse_result("1-3 > 4-6"), parse_result("1 > 2")))
    assert nine.play(leaf).answer().score.awards == {WON, STRATEGY}


def test_a_tree_that_is_finished_after_an_earlier_win_earns_its_mark(nine):
    assert finish_tree(nine.win().again()).score.awards == {WON, UNAIDED, STRATEGY}


def test_a_fixed_challenge_takes_only_a_fixed_plan_that_works(progress_store):
    def plan(*lines):
        return Follow(OwnPlan(tuple(Load.of(pans(text)) for text in lines)))

    player = Player(progress_store, "fixed-nine").weigh("1-3 v 4-6").weigh("1 4 7 v 2 5 8").answer()
    assert not player.again(plan("1-3 v 4-6", "1 v 2")).score.solved
    good = plan("1-3 v 4-6", "1 4 7 v 2 5 8")
    assert player.note(Consult(Help.PLAN)).again(good).score.awards == {WON}
    assert player.again().again(good).score.awards == {WON, UNAIDED, STRATEGY}


def test_a_refutation_must_cover_every_weighing_and_count_rightly(progress_store):
    item = Player(progress_store, "four-in-two").item

    def weakness(*rows):
        claim = Refutation(tuple(Overflow(Weigh.of(parse_result(text)), count) for text, count in rows))
        objection = objection_to(claim, item, Control())
        return objection and objection.weakness

    assert weakness(("3 = 4", 4), ("1 3 < 2 4", 4)) is None
    assert weakness(("1 = 2", 4), ("3 = 4", 4)) is Weakness.MISSING
    assert weakness(("1 = 2", 5), ("1 2 > 3 4", 4)) is Weakness.MISCOUNTED
    assert weakness(("1 > 2", 2), ("1 2 > 3 4", 4)) is Weakness.FITS
    assert weakness(("1 = 2", 4), ("1 2 = 3 4", 0)) is Weakness.FITS


@pytest.mark.parametrize(
    "item",
    [
        Item(salt.SaltPuzzle(100, [], [25]), "1", weighings=1),
        Item(Puzzle(3, "heavy", lies=1), "1", weighings=2),
    ],
)
def test_a_bare_claim_that_is_true_solves_but_earns_no_star(progress_store, item):
    progress_store.keep(workbook := Workbook.of(PuzzleSet("", (item,)), "Ann"))
    assert Player(progress_store, "1", workbook.key).note(Refutation()).score.awards == {WON}


def test_salt_is_marked_for_the_fewest_weighings_and_for_help(progress_store):
    player = Player(progress_store, "salt-shift")
    (step,) = salt.solve(player.item.puzzle).solutions[0].steps
    player.play(WeighSalt.of_step(step))
    score = player.play(FillBowls(player.game.groups)).score
    assert (score.solved, score.awards, score.aids) == (True, set(), {Aid.MOVES})
    assert Player(progress_store, "salt-quarter").play(TakeAdvice()).win().score.awards == {WON}


def test_a_log_that_was_edited_is_refused(nine):
    (attempt,) = nine.win().progress_store.workbook(COURSE).attempts
    start, *rest = attempt.log
    lucky = start, Weigh.of(parse_result("1 > 2")), Answer(Case((1,), "heavy"))
    easier = replace(start, puzzle=Puzzle(3, "heavy")), *lucky[1:]
    for log in (), tuple(rest), lucky, easier, (start, Rewind(0)), (start, TakeAdvice()), (start, start):
        with pytest.raises(InputError):
            Replay(nine.item, replace(attempt, log=log), Control())
    assert not progress(Workbook(attempts=(replace(attempt, log=easier),)), Control())["nine"].solved


def test_a_weighing_that_was_set_aside_does_not_count_towards_the_tree(progress_store):
    player = Player(progress_store, "nine").weigh("1 v 2").again()
    player.play(Graft(line([parse_result("1-3 > 4-6")], ())), Visit.of((parse_result("1-3 > 4-6"),)))
    assert len(player.game.tree) == 2
    assert STRATEGY in finish_tree(player).win().score.awards


def test_after_help_the_way_to_a_whole_strategy_is_a_new_game():
    score = Score(True, 3, frozenset({Award.WON, Award.UNAIDED}), frozenset({Aid.PLAN}))
    assert marks_line(Item(Puzzle(12)), score).endswith("in a new game, and use no hint or plan.")
