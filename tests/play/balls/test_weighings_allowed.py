"""A game may allow more weighings than the solver takes, or too few."""

import pytest

from balance_app.balls import Case, Direction, Puzzle
from balance_app.balls.coach.survey import Completion
from balance_app.errors import IllegalError
from balance_app.play.analysis import HintStage
from balance_app.play.balls.analysis import BallAnalysis
from balance_app.play.balls.game import ball_rule
from balance_app.play.balls.moves import Source, Start
from balance_app.text.balls.coach import grade_sentence
from balance_app.text.balls.game import excess_sentence
from tests.play.analysing import analysed
from tests.play.balls.moves import weigh


def read(what, balls, weighings, *results):
    game = ball_rule(None, Start(Puzzle(balls), Source.REAL, weighings=weighings))
    for result in results:
        game = ball_rule(game, weigh(result))
    return analysed(BallAnalysis, game, what)


def nudge(analysis):
    return analysis.hint(HintStage.NUDGE).words


def test_with_too_few_the_best_weighing_is_no_mistake_and_there_is_nowhere_to_go_back_to():
    too_few = 13, 3, "1-4 = 5-8"
    (graded,) = read(lambda analysis: analysis.grades, *too_few)
    assert grade_sentence(*graded) == "From there, this weighing was as quick as any."
    assert read(lambda analysis: analysis.lost_at, *too_few) is None
    for results in ([], ["1-4 = 5-8"]):
        assert read(nudge, 13, 3, *results).endswith("Only luck can win in the weighings allowed.")
    assert read(lambda analysis: analysis.review, *too_few, "9 = 10", "11 = 12").slip is None
    assert read(BallAnalysis.survey, 13, 3).completion is Completion.LATE
    assert excess_sentence(4, 3, 4) == "That is more than the 3 weighings allowed."


def test_a_win_that_luck_gave_can_still_be_thrown_away():
    assert read(nudge, 13, 3, "1-4 > 5-8", "1 = 2").endswith("Go back to weighing 2.")


def test_with_one_to_spare_a_poor_weighing_keeps_the_win():
    (graded,) = read(lambda analysis: analysis.grades, 12, 4, "1-6 > 7-12")
    assert grade_sentence(*graded).startswith("Good")


def test_another_game_keeps_the_title_and_the_weighings():
    start, case = Start(Puzzle(), Source.REAL, title="Ours", weighings=2), Case((3,), Direction.LIGHT)
    games = start.again(), start.again(Source.HIDDEN), start.again(chosen=case)
    assert [(each.source, each.title, each.weighings) for each in games] == [
        (source, "Ours", 2) for source in (Source.REAL, Source.HIDDEN, Source.CHOSEN)
    ]
    with pytest.raises(IllegalError):
        ball_rule(None, Start(Puzzle(), Source.REAL, weighings=-1))
