"""Puzzles beyond the classic, played without a window."""

from random import Random

import pytest

from balance_app.balls import BallSet, Case, Puzzle, Result, Weighing, solve
from balance_app.balls.coach.survey import Completion
from balance_app.balls.model.possibility import Possibility
from balance_app.balls.plans.own_tree import Variation
from balance_app.balls.presets import presets
from balance_app.balls.referee import Verdict
from balance_app.drawing.balls.bins import bins_drawing
from balance_app.errors import IllegalError
from balance_app.play.analysis import HintStage, NotYetError, SearchCache
from balance_app.play.balls import tree_moves
from balance_app.play.balls.analysis import BallAnalysis
from balance_app.play.balls.game import ball_rule
from balance_app.play.balls.moves import Graft, Load, Source, Start, Weigh
from balance_app.play.balls.puzzle_code import read_code, write_code
from balance_app.play.history import History
from balance_app.play.save_file import Session, read_session, session_json
from balance_app.text.balls.bins import bin_note, chip_label, chip_phrase, sorting_sentence
from balance_app.text.balls.coach import grade_sentence
from balance_app.text.balls.game import lie_lines, truth_sentence
from balance_app.text.balls.own_tree import coverage_sentence
from tests.balls.model.short_puzzles import labels, ring
from tests.play.analysing import analysed
from tests.play.balls.moves import load, weigh

LABELLED = Puzzle(
    4, goal="which", possibility=(Possibility({"1-2": (1,)}, "front"), Possibility({"3-4": (2, -1)}, "back"))
)
PUZZLES = presets() | {
    "labelled": LABELLED,
    "ring": ring(6),
    "labels": labels(4),
    "count": Puzzle(4, "heavy", "count", fakes="0-2", genuine=2),
    "one_ball": Puzzle(5, goal="ball", ball=2),
    "point_to_a_fake": Puzzle(5, "light", "fake", fakes=2),
    "lying_direction": Puzzle(4, goal="direction", lies=1),
    "digital_either_way": Puzzle(4, goal="find", scale="digital", uses=2),
}
LIAR, POINTER, DIGITAL = (PUZZLES[name] for name in ("lying_balance", "one_genuine", "digital"))


def played(puzzle, *moves, weighings=None):
    game = ball_rule(None, Start(puzzle, Source.REAL, weighings=weighings))
    for move in moves:
        game = ball_rule(game, weigh(move) if isinstance(move, str) else move)
    return game


def read(what, puzzle, *moves, **terms):
    return analysed(BallAnalysis, played(puzzle, *moves, **terms), what)


@pytest.mark.parametrize("name", PUZZLES)
def test_step_proves_the_answer_in_time_and_the_game_reopens(name):
    puzzle, answers = PUZZLES[name], {}
    for source in (Source.HIDDEN, Source.ADVERSARY):
        history = History.begin(ball_rule, Start.dealt(puzzle, source, Random(name)))
        while history.now.ruling is None:
            for stage in HintStage:
                analysed(BallAnalysis, history.now, lambda now, stage=stage: now.hint(stage), answers=answers)
            history = history.play(
                analysed(BallAnalysis, history.now, BallAnalysis.step, answers=answers).move
            )
            analysed(BallAnalysis, history.now, BallAnalysis.sorting, answers=answers)
        game = history.now
        allowed, sorting = analysed(
            BallAnalysis, game, lambda now: (now.allowed, now.sorting()), answers=answers
        )
        assert game.ruling.verdict is Verdict.PROVED
        assert len(game.results) <= allowed
        assert not sorting.overfull
        (reopened,) = read_session(session_json(Session((history,))).decode()).games
        assert (reopened.moves, reopened.now.ruling) == (history.moves, game.ruling)


@pytest.mark.parametrize("name", PUZZLES)
def test_a_code_carries_the_puzzle_and_hides_its_case(name):
    puzzle, random = PUZZLES[name], Random(name)
    starts = [Start.dealt(puzzle, Source.HIDDEN, random) for _ in range(20)]
    codes = list(map(write_code, starts))
    assert list(map(read_code, codes)) == starts
    prefix = "BL1" if puzzle.is_plain else "BL3" if name in ("ring", "labels") else "BL2"
    assert {(code[:3], len(code)) for code in codes} == {(prefix, len(codes[0]))}


def test_a_code_carries_the_weighings_allowed():
    start = Start(Puzzle(13), Source.ADVERSARY, title="十三", weighings=3)
    assert read_code(write_code(start)) == start


def test_with_lies_the_bins_count_patterns_and_show_what_each_case_makes_false():
    sorting = read(BallAnalysis.sorting, LIAR, "1-3 > 7-9", load("1-4", "5-8"))
    left = sorting.bins[0]
    # Three cases may still lie in either of two weighings, in two ways; the fourth has lied.
    assert [(each.size, each.demand) for each in sorting.bins] == [(4, 3 * 5 + 1), (4, 4), (7, 7)]
    assert (sorting.overfull, sorting.room, bin_note(sorting, left)) == (
        [left],
        None,
        "16 possibilities with lies",
    )
    assert sorting_sentence(sorting) == (
        "“Left goes down” would leave 4 cases, or 16 possibilities with lies, "
        "and 2 more weighings can separate only 9."
    )
    assert chip_phrase(left, Case((4,), "heavy")) == "If ball 4 is heavy: weighing 1 lied"
    assert not read(BallAnalysis.sorting, LIAR, "1-3 > 7-9", load("1 4 7", "2 5 8")).overfull


def test_with_lies_the_coach_and_the_history_give_the_real_reason():
    (graded,) = read(lambda now: now.grades, LIAR, "1-4 > 5-8")
    assert grade_sentence(*graded) == (
        "A mistake: 9 cases remain. With the lies they need 33 patterns of outcomes, "
        "and 3 weighings can give only 27. You can no longer be sure to finish in 4 weighings."
    )
    game = played(LIAR, "1-3 > 7-9", "1 4 7 = 2 5 8")
    assert lie_lines(game.knowledge, game.results) == [
        "If ball 3 is heavy: the balance has not lied",
        "If one of balls 6 9 is heavy: weighing 1 lied",
        "If one of balls 1 2 is heavy: weighing 2 lied",
    ]
    assert (
        truth_sentence(game.knowledge, game.results, Case((6,), "heavy"))
        == "Weighing 1 lied: it showed “left heavy”, and should have shown “balanced”."
    )
    assert coverage_sentence(analysed(BallAnalysis, game, BallAnalysis.survey), 4).startswith(
        "5 branches open."
    )


def test_a_digital_scale_has_a_bin_for_each_reading_and_no_line_before_the_last():
    sorting = read(BallAnalysis.sorting, DIGITAL, load("1-5"), weighings=2)
    assert [(each.outcome, each.size) for each in sorting.bins] == list(enumerate([1, 5, 10, 10, 5, 1]))
    assert (sorting.room, sorting.overfull) == (None, [])
    last = read(BallAnalysis.sorting, DIGITAL, "1-5 reads 1", load("1"), weighings=2)
    assert [each.outcome for each in last.overfull] == [0]
    with pytest.raises(IllegalError, match="not something that this balance or scale can show"):
        played(Puzzle(), Weigh(BallSet([1]), BallSet([2]), shows=1))


def test_millions_of_cases_are_counted_in_the_background_and_are_never_too_many():
    game = played(POINTER, load("1-26", "27-52"), weighings=2)
    with pytest.raises(NotYetError):
        BallAnalysis(game, SearchCache(lambda question: None)).sorting()
    sorting = analysed(BallAnalysis, game, BallAnalysis.sorting)
    assert (sum(each.size for each in sorting.bins), sorting.overfull) == (3_921_225, [])
    assert sorting_sentence(sorting) == "Ready to weigh: you could answer after 0 of its 3 outcomes."


def test_no_bin_spells_out_the_answer_before_the_player_does():
    puzzle = Puzzle(4, goal="direction")
    before = read(BallAnalysis.sorting, puzzle, "1 2 > 3 4", load("1", "2"))
    assert [list(map(chip_label, each.listed)) for each in before.bins] == [["heavy"], ["light"], ["heavy"]]
    for moves in (["1 = 2"], ["1 = 2", load()]):
        assert not any(each.listed for each in read(BallAnalysis.sorting, puzzle, "1 2 > 3 4", *moves).bins)


def test_a_worn_out_ball_stops_the_next_weighing_but_not_the_one_that_wore_it_out():
    puzzle, pans = Puzzle(3, "heavy", uses=1), Weighing([1], [2])
    assert played(puzzle, "1 = 2").obstacle == ""
    assert (
        played(puzzle, "1 = 2", load("1", "3")).obstacle
        == "Ball 1 has been weighed as often as the rules allow."
    )
    again = Variation(pans.left, pans.right, after=1)
    with pytest.raises(IllegalError, match="as often as"):
        played(puzzle, Graft((Variation(pans.left, pans.right, then=(again,)),)))


def test_compare_lists_the_plans_weighing_where_even_splits_are_no_guide():
    table, planned = read(lambda now: (now.alternatives(), now.par.root.weighing), PUZZLES["all_alike"])
    assert next(row.total.at_most for row in table.rows if row.weighing == planned) == 3


@pytest.mark.parametrize(
    "name", ["lying_balance", "weighed_twice", "heavy_and_light", "one_genuine", "digital"]
)
def test_the_solver_finishes_my_tree_and_the_verifier_accepts_it(name):
    puzzle = PUZZLES[name]
    graft = read(lambda now: now.finishing(now.survey()), puzzle)
    root, appraisal = read(lambda now: (now.survey(), now.appraisal()), puzzle, graft)
    assert root.completion is Completion.FINISHED
    assert 1 <= appraisal.mean == appraisal.solver_mean <= appraisal.solver_worst


@pytest.mark.parametrize(("name", "first"), [("lying_balance", "1-3 > 4-6"), ("weighed_twice", "1-5 > 6-10")])
def test_a_finished_branch_is_mirrored(name, first):
    puzzle = PUZZLES[name]
    graft = read(lambda now: now.finishing(now.way()[-1]), puzzle, first)

    def mirror(now):
        return tree_moves.mirror(now.survey(), *tree_moves.twins(now.way()))

    root = read(BallAnalysis.survey, puzzle, first, graft, read(mirror, puzzle, first, graft))
    assert [branch.completion for branch in root.below] == [
        Completion.FINISHED,
        Completion.OPEN,
        Completion.FINISHED,
    ]


@pytest.mark.parametrize(
    "name", [name for name, puzzle in PUZZLES.items() if not puzzle.is_plain and puzzle.cases < 40]
)
def test_a_bin_is_overfull_and_a_weighing_a_mistake_only_where_the_solver_finds_no_win(name):
    puzzle, random, answers = PUZZLES[name], Random(name), {}
    for _ in range(4):
        game = ball_rule(None, Start.dealt(puzzle, Source.HIDDEN, random))
        while not game.knowledge.solved and len(game.results) < 3:
            size = random.randint(1, puzzle.pan_size)
            balls = random.sample(list(puzzle.all_balls), size if puzzle.digital else 2 * size)
            if (game := ball_rule(game, Load(BallSet(balls[:size]), BallSet(balls[size:])))).obstacle:
                break
            sorting = analysed(BallAnalysis, game, BallAnalysis.sorting, answers=answers)
            assert sorting_sentence(sorting)
            assert bins_drawing(sorting, 600).shapes
            needs = {
                shown: solve(puzzle, given=(*game.results, Result(game.pans, shown))).weighings
                for shown in game.knowledge.branches(game.pans)
            }
            lost = {shown for shown, need in needs.items() if need is None or need > (sorting.left or 0)}
            assert {each.outcome for each in sorting.overfull} <= lost
            game = ball_rule(game, analysed(BallAnalysis, game, BallAnalysis.weigh, answers=answers).move)
            graded = analysed(BallAnalysis, game, lambda now: now.grades, answers=answers)[-1]
            if graded.held and sorting.left is not None:
                assert grade_sentence(*graded).startswith("A mistake" if lost else "Good")
