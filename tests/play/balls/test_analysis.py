from functools import partial
from itertools import product
from math import inf, log2
from random import seed

import pytest

from balance_app.balls import Case, Direction, Method, Puzzle, Weighing, knowledge_after, parse_result, solve
from balance_app.balls.coach.alternatives import alternatives
from balance_app.balls.coach.grading import grade, need, review
from balance_app.balls.coach.prospects import gravest_risk
from balance_app.play.analysis import HintStage, NoAnswerError, SearchCache
from balance_app.play.balls.analysis import BallAnalysis
from balance_app.play.balls.game import ball_rule
from balance_app.play.balls.moves import Answer, Follow, Hinted, OwnPlan, Source, Start
from balance_app.play.history import Back, History
from balance_app.search import Control, Need
from balance_app.text.balls.alternatives import table_caption, table_row
from balance_app.text.balls.coach import grade_sentence, review_lines, ruling_sentence
from tests.play.analysing import analysed
from tests.play.balls.moves import load, weigh


def reading(read, puzzle, *moves, method=Method.OPTIMAL):
    game = History.replay(ball_rule, [Start(puzzle, Source.REAL), *moves], len(moves)).now
    return analysed(BallAnalysis, game, read, method)


@pytest.mark.parametrize(
    ("puzzle", "cases"), [(Puzzle(12), [24, 8, 3, 1]), (Puzzle(10, "heavy"), [10, 4, 2, 1])]
)
def test_the_solvers_line_takes_the_least_helpful_outcomes(puzzle, cases):
    assert reading(lambda analysis: analysis.solver_bits, puzzle) == pytest.approx(list(map(log2, cases)))


def test_the_solver_goes_on_from_where_the_player_left_its_plan():
    plan_position = reading(BallAnalysis.find_plan_position, Puzzle(12), weigh("1 = 2"), method=Method.FIXED)
    assert (plan_position.plan.given, plan_position.plan.weighings) == ((parse_result("1 = 2"),), 3)


def test_a_method_that_does_not_serve_the_puzzle_gives_way():
    plan = reading(BallAnalysis.first_plan, Puzzle(7, "heavy", fakes=2), method=Method.DIRECT)
    assert plan.method is Method.OPTIMAL


def test_an_own_plan_that_was_tampered_with_is_not_followed():
    with pytest.raises(ValueError, match="cannot be followed"):
        reading(BallAnalysis.hint, Puzzle(12), Follow(OwnPlan((load("1", "2"),))))


def test_a_hint_loads_once_and_at_the_end_answers_once():
    puzzle, solved = Puzzle(3, "heavy"), weigh("1 > 2")
    assert reading(BallAnalysis.hint, puzzle).move == load("1", "2", advised=True)
    assert reading(BallAnalysis.hint, puzzle, load("1", "2")).move is None
    answer = reading(BallAnalysis.step, puzzle, solved)
    assert (answer.move, answer.last) == (Answer(Case((1,), "heavy")), True)
    assert reading(BallAnalysis.step, puzzle, solved, answer.move) == (None, "", True)


def test_uneven_pans_are_not_weighed():
    with pytest.raises(NoAnswerError, match="equally many"):
        reading(BallAnalysis.weigh, Puzzle(12), load("1"))


@pytest.mark.parametrize(
    ("results", "flawless", "slip"),
    [(["1-4 = 5-8", "9 10 = 1 11", "12 > 1"], True, None), (["1 > 2", "1 > 3"], False, 0)],
)
def test_only_a_game_that_never_risked_the_win_is_flawless(results, flawless, slip):
    moves = list(map(weigh, results))
    assert reading(lambda analysis: analysis.review, Puzzle(12), *moves[:-1]) is None
    summary = reading(lambda analysis: analysis.review, Puzzle(12), *moves)
    assert (summary.flawless, summary.slip) == (flawless, slip)
    assert ("Every weighing kept a win certain." in review_lines(summary, 3)) == flawless


def test_above_20_000_cases_the_coach_only_counts_and_says_what_it_cannot_tell():
    below, above = (knowledge_after(Puzzle(balls, "heavy", fakes=2)) for balls in (200, 201))
    assert (below.case_count, above.case_count) == (19_900, 20_100)
    assert (need(below, Control()), need(above, Control())) == (Need(10, 10), Need(10, inf))
    many = knowledge_after(Puzzle(300, "heavy", fakes=2))
    level = parse_result("1 = 2")
    hopeless, unsure = grade(many, level, 9), grade(many, level, 10)
    assert (hopeless.certain, unsure.certain, review([unsure]).flawless) == (False, None, False)
    assert comment(many, level, 10).startswith("The solver cannot tell")


def comment(knowledge, result, left):
    risk = gravest_risk(knowledge, result, left, Control())
    return grade_sentence(grade(knowledge, result, left), risk, True, left + 1)


@pytest.mark.parametrize(
    ("puzzle", "result", "words"),
    [
        (Puzzle(12), "1-4 > 5-8", "Good: no outcome could leave more than 8, so a win is still certain."),
        (Puzzle(12), "1-6 < 7-12", "A mistake: 12 cases remain, and 2 weighings can separate only 9."),
        (Puzzle(3, "heavy"), "1 > 2", "Good: every outcome would have given the answer."),
        (
            Puzzle(13, genuine=1),
            "1-4 = 5-8",
            "A mistake: 10 cases remain, and 2 weighings can separate only 9. "
            "You can no longer be sure to finish in 3 weighings.",
        ),
        (
            Puzzle(13, genuine=1),
            "1-4 > 5-8",
            "A mistake. Suppose that it had shown “balanced”: 10 cases remain, and 2 weighings can separate "
            "only 9. You were lucky: a win is certain now.",
        ),
        (
            Puzzle(12, goal="find"),
            "1-3 = 4-6",
            "A mistake: Only 6 answers remain, but no weighing can split them well enough. "
            "2 weighings cannot be enough: ",
        ),
    ],
)
def test_the_coach_judges_the_move_by_counting_or_gives_the_real_reason(puzzle, result, words):
    said = comment(knowledge_after(puzzle), parse_result(result), solve(puzzle).weighings - 1)
    assert said.startswith(words)


def hints(puzzle, *moves):
    return [reading(partial(BallAnalysis.hint, stage=stage), puzzle, *moves) for stage in HintStage]


def test_hints_are_a_nudge_the_idea_and_the_move():
    nudge, idea, move = hints(Puzzle(12), weigh("1-4 = 5-8"))
    assert nudge.words == "After this weighing, 1 more can separate only 3. So no outcome may leave more."
    assert idea.words == (
        "Aim to split what is left into 3 + 2 + 3. Keep 1 suspect off the pans. "
        "A ball known to be genuine can even up the pans."
    )
    assert (nudge.move, idea.move, move.move) == (Hinted(), Hinted(), load("9 10", "1 11", advised=True))


def test_after_a_losing_weighing_the_first_hint_says_to_go_back():
    assert hints(Puzzle(12), weigh("1-4 = 5-8"), weigh("9 = 10"))[0].words == (
        "4 cases remain, and 1 weighing can separate only 3. Go back to weighing 2."
    )
    assert hints(Puzzle(12), weigh("1 = 2"), weigh("3 = 4"))[0].words.endswith("Go back to weighing 1.")


def test_the_adversary_varies_and_prefers_branches_that_the_player_has_not_met():
    def replies(*moves):
        history = History.replay(ball_rule, [Start(Puzzle(12), Source.ADVERSARY), *moves], len(moves))
        game = history.play(load("1-4", "5-8")).now
        return {analysed(BallAnalysis, game, BallAnalysis.weigh).move.shows for _ in range(40)}

    seed(1)
    assert replies() == {">", "=", "<"}
    assert replies(weigh("1-4 > 5-8"), weigh("1 = 9"), Back(), Back()) == {"=", "<"}


def table(puzzle, *moves):
    found = reading(BallAnalysis.alternatives, puzzle, *moves)
    return table_caption(found), [table_row(row, solve(puzzle).weighings - len(moves)) for row in found.rows]


def test_every_distinct_weighing_stands_beside_the_others():
    assert table(Puzzle(8, "heavy"))[1] == [
        ["3 on each pan", "3 / 2 / 3", "✓ 2", "1.56"],
        ["2 on each pan", "2 / 4 / 2", "✗ 3", "1.50"],
        ["1 on each pan", "1 / 6 / 1", "✗ 3", "1.06"],
        ["4 on each pan", "4 / 0 / 4", "✗ 3", "1.00"],
    ]


def test_a_weighing_goes_by_its_size_only_where_that_tells_it_from_the_others():
    known = knowledge_after(Puzzle(12), map(parse_result, ["1-4 = 5-8", "9 10 > 11 1"]))
    names = [table_row(row, 1)[0] for row in alternatives(known, Control()).rows]
    assert names[0] == "9 against 10"
    assert [name for name in names if "on each pan" in name] == []


def test_the_table_proves_that_thirteen_balls_take_four_and_claims_no_proof_when_it_is_partial():
    caption, rows = table(Puzzle(13))
    assert caption.endswith(
        "10 or more, and 2 weighings can separate only 9, so 3 weighings cannot be enough."
    )
    assert len(rows) == 6
    assert table(Puzzle(1000))[0].endswith("There are others.")


@pytest.mark.parametrize("results", [[], ["1 2 > 3 4"], ["1 = 2"]])
@pytest.mark.parametrize("puzzle", [Puzzle(6), Puzzle(6, "light", maybe_none=True, pan=2)], ids=str)
def test_a_complete_table_has_the_split_of_every_weighing(puzzle, results):
    known = knowledge_after(puzzle, map(parse_result, results))
    sides = product(range(3), repeat=6)
    pans = (
        Weighing(*([ball for ball, at in enumerate(each, 1) if at == side] for side in (1, 2)))
        for each in sides
    )
    splits = {known.split(each) for each in pans if 0 < len(each.left) == len(each.right) <= puzzle.pan_size}
    listed = {known.split(row.weighing) for row in alternatives(known, Control()).rows}
    assert listed | {split[::-1] for split in listed} == {
        split for split in splits if max(split) < known.case_count
    }


def test_the_nudge_counts_the_weighings_allowed_and_not_the_solvers():
    def nudged(weighings):
        game = ball_rule(None, Start(Puzzle(12), Source.REAL, weighings=weighings))
        return analysed(BallAnalysis, game, lambda analysis: analysis.hint(HintStage.NUDGE)).words

    assert nudged(3).startswith("After this weighing, 2 more can separate only 9.")
    assert nudged(4).startswith("Think of the outcome")


def test_weigh_credits_the_player_and_leaves_a_real_balance_to_be_read():
    pans = load("1", "2")
    assert reading(BallAnalysis.weigh, Puzzle(12), pans).move is None
    game = ball_rule(ball_rule(None, Start(Puzzle(12), Source.CHOSEN, Case((1,), "heavy"))), pans)
    assert analysed(BallAnalysis, game, BallAnalysis.weigh).move == weigh("1 > 2", advised=False)


def test_the_solver_keeps_to_the_plan_that_it_made_after_a_detour():
    answers, game = {}, ball_rule(ball_rule(None, Start(Puzzle(12), Source.REAL)), weigh("1 = 2"))
    detour = analysed(BallAnalysis, game, BallAnalysis.find_plan_position, answers=answers)
    game = ball_rule(game, weigh(f"{detour.node.weighing.left} = {detour.node.weighing.right}"))
    assert analysed(BallAnalysis, game, BallAnalysis.find_plan_position, answers=answers).plan is detour.plan


def test_terms_are_kept_only_for_the_same_puzzle():
    start = Start(Puzzle(12), Source.REAL, weighings=4)
    assert [start.turned_to(Puzzle(balls)).weighings for balls in (12, 13)] == [4, None]


def test_only_a_search_that_failed_or_was_stopped_is_run_again():
    search_cache, cancelled = SearchCache(print), Control()
    cancelled.cancel()
    stopped = solve(Puzzle(9, "heavy", lies=1), control=cancelled)
    search_cache.answers = {"solved": solve(Puzzle()), "stopped": stopped, "failed": NoAnswerError("why")}
    assert search_cache.stopped() == {"stopped", "failed"}


def test_of_equally_hard_outcomes_the_adversary_first_gives_one_that_leaves_most():
    moves = [Start(Puzzle(8, "heavy"), Source.ADVERSARY), load("1-3", "4-6")]
    game = History.replay(ball_rule, moves, 1).now
    seed(1)
    replies = {analysed(BallAnalysis, game, BallAnalysis.weigh).move.shows for _ in range(20)}
    assert replies == {">", "<"}


def test_a_guess_against_the_adversary_names_no_fake_that_later_weighings_could_clear():
    moves = [
        Start(Puzzle(8, "heavy"), Source.ADVERSARY),
        weigh("1-3 > 4-6"),
        Answer(Case((1,), Direction.HEAVY)),
    ]
    game = History.replay(ball_rule, moves, 2).now
    assert game.ruling.revealed is None
    assert ruling_sentence(game.ruling, game.knowledge) == (
        "That is only a guess: it could still be “ball 2 is heavy”. Weigh again to be sure."
    )


def test_a_weighing_of_genuine_balls_is_called_wasted_even_when_the_game_is_lost():
    grades = reading(lambda analysis: analysis.grades, Puzzle(8, "heavy"), weigh("1-4 < 5-8"), weigh("1 = 2"))
    assert grade_sentence(*grades[1]) == "This weighing was wasted: you could have known its outcome."
