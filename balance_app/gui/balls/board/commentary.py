"""The line under the balance: what just happened, and what to do next."""

from balance_app.balls.coach.bins import Sorting
from balance_app.balls.referee import Verdict
from balance_app.gui.balls.board.tokens import is_grouped
from balance_app.gui.common.widgets import Tone
from balance_app.play.balls.analysis import BallAnalysis
from balance_app.play.balls.game import BallGame
from balance_app.play.balls.moves import Source
from balance_app.text import _
from balance_app.text.balls.bins import sorting_sentence
from balance_app.text.balls.coach import ruling_sentence
from balance_app.text.balls.game import excess_sentence
from balance_app.text.balls.statement import instrument_of
from balance_app.text.common import sentences
from balance_app.text.instruments import outcome_sentence

_TONES = {Verdict.PROVED: Tone.GOOD, Verdict.WRONG: Tone.ERROR, Verdict.RULED_OUT: Tone.ERROR}


def commentary(analysis: BallAnalysis, sorting: Sorting | None, *, coach: bool) -> tuple[str, Tone]:
    """The words and their tone, which never name the fake. `sorting` is `None` until it is counted."""
    game, allowed, problem = analysis.game, analysis.allowed, analysis.problem
    if game.ruling:
        excess = excess_sentence(len(game.results), allowed, analysis.enough)
        return sentences(ruling_sentence(game.ruling, game.knowledge, game.results), excess), _TONES.get(
            game.ruling.verdict, Tone.PLAIN
        )
    outcome = "" if game.tilt is None else outcome_sentence(game.tilt)
    if game.knowledge.solved and (outcome or game.obstacle):
        if game.answers_naming(game.puzzle.suspects.part(0, 1)) and not (
            game.puzzle.goal.points or is_grouped(game.puzzle)
        ):
            how = (
                _("Click the fake, or press Answer if there is none.")
                if 0 in game.puzzle.fake_counts
                else _("Click the fake.")
            )
            return sentences(outcome, _("Only one answer is left."), how), Tone.GOOD
        if game.puzzle.goal.points:
            return sentences(outcome, _("You know enough to point now. Press Answer.")), Tone.GOOD
        return sentences(outcome, _("Only one answer is left. Which is it? Press Answer.")), Tone.GOOD
    if outcome and coach and analysis.lost_at == len(game.results) and analysis.weighings_left:
        return sentences(
            outcome, _("Now you cannot be sure to finish in time. Press Back to try another weighing.")
        ), Tone.ERROR
    if outcome:
        return sentences(outcome, _after_weighing(game, allowed)), Tone.PLAIN
    if game.pans.left or game.pans.right:
        return game.obstacle or _ready(
            game, sorting
        ), Tone.ERROR if sorting and sorting.overfull else Tone.PLAIN
    # In a task it is for the player to find that there is no plan.
    return (problem, Tone.ERROR) if problem and not game.start.task else (_invitation(game), Tone.PLAIN)


def _invitation(game: BallGame) -> str:
    """What to do next, while the pans are empty."""
    if game.exploring:
        return _("Suppose that it had gone this way. What would you weigh next?")
    if game.start.task and game.start.task.fixed and not game.own_plan:
        return _("Try things out on the balance if you like. Only a plan that you write counts.")
    instrument = instrument_of(game.puzzle)
    if is_grouped(game.puzzle) and len(instrument.pans) > 1:
        return _("Type ranges such as 1-100 for each pan, or press Hint.")
    if game.puzzle.pan_size == 1 and not game.puzzle.digital and game.source is not Source.REAL:
        return _("Drag one ball onto each pan, then press Weigh.")
    return _(instrument.load_real if game.source is Source.REAL else instrument.load_first)


def _after_weighing(game: BallGame, allowed: int | None) -> str:
    if allowed is not None and len(game.results) >= allowed:
        return _("Your weighings are used up: answer now, go back, or take an extra one.")
    return _(instrument_of(game.puzzle).load_next)


def _ready(game: BallGame, sorting: Sorting | None) -> str:
    split = sorting_sentence(sorting) if sorting else _("Counting the cases…")
    return sentences(split, _("Choose an outcome to follow.") if game.exploring else "")
