from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from balance_app.balls import Puzzle, Result, Weighing, solve
from balance_app.balls.coach.survey import Completion
from balance_app.balls.plans.own_tree import MOST_DEPTH, Variation
from balance_app.errors import InputError
from balance_app.play.analysis import NoAnswerError
from balance_app.play.balls import tree_moves
from balance_app.play.balls.analysis import BallAnalysis
from balance_app.play.balls.game import ball_rule
from balance_app.play.balls.kind import BALLS
from balance_app.play.balls.moves import Graft, Prune, Source, Start, Weigh
from balance_app.play.game_store import GameStore
from balance_app.play.history import Back, History
from balance_app.play.save_file import Session, read_session, session_json
from balance_app.text.balls.own_tree import (
    appraisal_sentences,
    branch_sentences,
    coverage_sentence,
    standing_phrase,
)
from tests.play.analysing import analysed
from tests.play.balls.moves import load, visit, weigh

CLASSIC = Puzzle(12)
FIRST = "1-4 > 5-8"
LEFT_HEAVY_BRANCH = [
    *(weigh(FIRST), weigh("1 2 5 > 3 4 6"), weigh("1 > 2")),
    *(visit(FIRST, "1 2 5 = 3 4 6"), weigh("7 > 8")),
    *(visit(FIRST, "1 2 5 < 3 4 6"), weigh("3 > 4")),
]


def played(*moves, puzzle=CLASSIC, tree=()):
    history = History.begin(ball_rule, Start(puzzle, Source.REAL, tree=tree))
    for move in moves:
        history = history.play(move)
    return history


def read(history, what=BallAnalysis.survey):
    return analysed(BallAnalysis, history.now, what)


def finish_all(history):
    return history.play(read(history, lambda analysis: analysis.finishing(analysis.survey())))


def mirror(analysis):
    return tree_moves.mirror(analysis.survey(), *tree_moves.twins(analysis.way()))


def test_an_unfinished_tree_is_sound_so_far_and_counts_its_cases():
    root = read(played(*LEFT_HEAVY_BRANCH))
    assert coverage_sentence(root, 3) == "8 of 24 cases covered. No mistake so far."
    assert list(map(standing_phrase, root.below)) == ["✓ finished", "? 8 cases open", "? 8 cases open"]
    assert (
        branch_sentences(root) == "After “balanced”: 8 cases left. This branch can still be finished in time."
    )


@pytest.mark.parametrize(
    ("puzzle", "results", "reason"),
    [
        (
            CLASSIC,
            ["1-3 = 4-6"],
            "12 cases remain, and 2 weighings can separate only 9.",
        ),
        (Puzzle(13, genuine=1), ["1-4 = 5-8"], "10 cases remain, and 2 weighings can separate only 9."),
        (Puzzle(20, pan=3), ["1 = 2"], "cannot be enough"),
        (Puzzle(3, "heavy", genuine=1), ["1 = 4"], "2 cases remain, and no weighing is left."),
        (Puzzle(3, "heavy", genuine=1), ["1 = 4", "2 > 3"], "The answer comes only after 2 weighings."),
    ],
)
def test_a_branch_that_cannot_be_finished_in_time_says_why(puzzle, results, reason):
    way = read(played(*map(weigh, results), puzzle=puzzle), BallAnalysis.way)
    assert [branch.completion for branch in way] == [Completion.LATE] * len(way)
    assert reason in branch_sentences(way[-1])
    assert "Sound" not in coverage_sentence(way[0], solve(puzzle).weighings)


def test_back_keeps_the_tree_and_undo_does_not():
    history = played(weigh(FIRST), weigh("1 = 2"))
    assert history.play(Back()).now.tree == history.now.tree != history.undo().now.tree


def test_another_weighing_sets_the_earlier_one_aside_until_it_is_made_again():
    built = played(*LEFT_HEAVY_BRANCH)
    replaced = built.play(visit()).play(weigh("1 = 2"))
    root = read(replaced)
    assert (root.weighing, [branch.open_cases for branch in root.aside]) == (Weighing([1], [2]), [16])
    assert read(replaced.play(visit()).play(weigh(FIRST))).draft() == read(built).draft()
    assert replaced.play(Prune.of((), root.weighing)).now.tree == built.now.tree


def test_the_solvers_steps_displace_none_of_the_players_weighings():
    history = played(weigh("1 = 2"), visit(), weigh(FIRST, advised=True))
    root, here = read(history, BallAnalysis.way)
    assert (read(history).weighing, root.weighing, here.is_open) == (
        Weighing([1], [2]),
        load("1-4", "5-8").pans,
        True,
    )


def test_next_open_branch_goes_round_every_open_end():
    history, seen = played(weigh(FIRST), weigh("1 2 5 > 3 4 6")), []
    for _ in range(6):
        end = read(history, lambda analysis: tree_moves.next_open(analysis.survey(), analysis.way()[-1]))
        history = history.play(tree_moves.visit(end))
        seen.append("".join(outcome.symbol for outcome in end.path))
    assert seen == [">=", "><", "=", "<", ">>", ">="]


def test_a_finished_branch_is_mirrored_and_the_solver_finishes_the_rest():
    history = played(*LEFT_HEAVY_BRANCH)
    history = history.play(read(history, mirror))
    assert read(history).open_cases == 8
    assert read(history, lambda analysis: tree_moves.twins(analysis.way())) is None
    history = finish_all(history)
    root, appraisal = read(history, lambda analysis: (analysis.survey(), analysis.appraisal()))
    assert appraisal_sentences(root, appraisal, 3, fewest=True) == (
        "Complete: it finds the answer in all 24 cases. "
        "It takes 3 weighings at worst and 3.00 on average. "
        "The solver takes 3 at worst, the fewest possible, and 3.00 on average. "
        "The solver chose 4 of your tree's 13 weighings."
    )


def test_tilts_that_are_no_mirror_images_are_not_mirrored():
    puzzle = Puzzle(5, "heavy", genuine=1)
    with pytest.raises(NoAnswerError, match="not mirror images"):
        read(played(weigh("1 2 3 < 4 5 6"), weigh("4 > 5"), puzzle=puzzle), mirror)


def test_the_mean_weighs_each_end_by_its_cases():
    history = finish_all(played(weigh("1 > 2"), puzzle=Puzzle(9, "heavy")))
    appraisal = read(history, BallAnalysis.appraisal)
    assert (appraisal.plan.weighings, appraisal.mean, appraisal.solver_mean) == (3, pytest.approx(23 / 9), 2)
    assert read(history).completion is Completion.LATE


@pytest.mark.parametrize(
    "puzzle", [Puzzle(8), Puzzle(9, goal="find", pan=2), Puzzle(6, "light", fakes=2)], ids=str
)
def test_any_tree_can_be_finished_is_late_only_if_it_is_and_survives_saving(puzzle):
    random, fewest = Random(3), solve(puzzle).weighings
    for _ in range(6):
        history = played(puzzle=puzzle)
        for _ in range(random.randint(1, 3)):
            size = random.randint(1, puzzle.pan_size)
            balls = random.sample(list(puzzle.all_balls), 2 * size)
            weighing = Weighing(balls[:size], balls[size:])
            case = random.choice(list(history.now.knowledge.cases()))
            history = history.play(Weigh.of(Result(weighing, weighing.outcome_for(case))))
        late = read(history).completion is Completion.LATE
        whole = finish_all(history)
        assert (read(whole, BallAnalysis.appraisal).plan.weighings > fewest) == late
        assert read_session(session_json(Session((whole,))).decode()).games[0].now.tree == whole.now.tree


def test_a_tree_past_the_limits_is_refused():
    with pytest.raises(InputError, match="at most 3,000 weighings"):
        finish_all(played(puzzle=Puzzle(1_000_000)))
    pans, tree = load("1", "2"), ()
    for _ in range(MOST_DEPTH + 1):
        tree = (Variation(pans.left, pans.right, 1, then=tree),)
    with pytest.raises(InputError, match="100 on a branch"):
        played(Graft(tree))
    with pytest.raises(InputError, match="no ball 13"):
        played(Graft((Variation(pans.left, load("13").left),)))


def tree_for(game_store, puzzle, in_hand):
    start = Start(puzzle, Source.REAL)
    return BALLS.carried_over(start, in_hand, game_store.played(start, apart_from=in_hand.lineage)).tree


def test_a_new_game_takes_the_tree_from_the_kept_games_and_from_games_played_since(tmp_path):
    game_store, elsewhere = GameStore(tmp_path), played(puzzle=Puzzle(9))
    older = played(weigh("1 = 2"))
    game_store.keep(Session((older,)))
    assert tree_for(game_store, CLASSIC, elsewhere) == older.now.tree
    assert tree_for(game_store, Puzzle(13), elsewhere) == ()
    long_ago = replace(older, begun=older.begun - timedelta(days=1))
    game_store.keep(Session((played(weigh(FIRST)),)))
    assert [each.weighing for each in tree_for(game_store, CLASSIC, long_ago)] == [
        load("1", "2").pans,
        load("1-4", "5-8").pans,
    ]


def test_what_was_deleted_from_the_tree_does_not_come_back(tmp_path):
    game_store, first = GameStore(tmp_path), played(weigh("1 = 2"))
    game_store.keep(Session((first,)))
    second = played(Prune.of((), Weighing([1], [2])), tree=first.now.tree)
    game_store.keep(Session((second,)))
    assert tree_for(game_store, CLASSIC, second) == ()
