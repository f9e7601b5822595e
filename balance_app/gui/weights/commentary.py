"""What the Weights tab says of the game: its heading, what to do next, and how it ended."""

from collections.abc import Sequence

from balance_app.gui.common.widgets import Command, Tone
from balance_app.gui.frame import End
from balance_app.outcomes import Outcome, Reading
from balance_app.play.weights.analysis import WeightsAnalysis
from balance_app.play.weights.game import Trial, WeightsGame
from balance_app.text import _, error_sentence, ngettext
from balance_app.text.common import sentences
from balance_app.text.instruments import outcome_sentence
from balance_app.text.weights.cells import reading_text
from balance_app.text.weights.game import answer_phrase, pans_sentence, reading_sentence
from balance_app.text.weights.statement import cost_phrase, defeat_sentence, listed
from balance_app.weights import BagCase, WeightsPuzzle
from balance_app.weights.model.reach import gaps, readings


def heading(game: WeightsGame) -> str:
    puzzle = game.puzzle
    if isinstance(puzzle, WeightsPuzzle):
        template = (
            _("{done:,} of {count:,} loads can be told")
            if puzzle.infer
            else _("{done:,} of {count:,} loads reached")
        )
        reached = template.format(
            done=puzzle.load_count - len(gaps(puzzle, game.numbers)), count=puzzle.load_count
        )
        return _("Weigh the hidden parcel") if game.awaits_answer else reached
    own = sum(len(cases) == 1 for cases in readings(puzzle, game.numbers).values())
    told = _("{done:,} of {count:,} cases told apart").format(done=own, count=puzzle.case_count)
    return _("Read the scale") if game.awaits_answer else f"{told} · {cost_phrase(puzzle, game.cost)}"


def caption(game: WeightsGame, *, narrowed: bool) -> str:
    """For the number line."""
    if not isinstance(game.puzzle, WeightsPuzzle):
        return _(
            "Each box shows by how many grams the coins could be out, and which bags would then be false."
        )
    return (
        _("The parcel is one of the outlined loads.")
        if narrowed
        else _("Your weights work for the blue loads.")
    )


def message(analysis: WeightsAnalysis, *, can_change: bool) -> tuple[str, Tone]:
    game = analysis.game
    if game.trial and game.awaits_answer:
        return _in_trial(game, game.trial)
    of_weights = isinstance(game.puzzle, WeightsPuzzle)
    if of_weights and (game.load is not None or any(game.sides)):
        shown = game.outcome(game.load or 0, game.sides)
        pans = pans_sentence(str(game.load or ""), game.numbers, game.sides, shown.symbol)
        return sentences(
            outcome_sentence(shown), pans
        ), Tone.GOOD if shown is Outcome.BALANCED else Tone.PLAIN
    if not any(game.numbers):
        if of_weights:
            more = _("Bags of coins, and other puzzles, are under “Change…”.") if can_change else ""
            start = _("Type the mass of each weight, and watch which loads turn blue.")
            return sentences(start, more), Tone.PLAIN
        return _(
            "Type how many coins to take from each bag, or drag a bag onto the scale for one more."
        ), Tone.PLAIN
    if game.defeat:
        look = _("Click a load to see it weighed.") if of_weights else ""
        return sentences(defeat_sentence(game.defeat, game.numbers), look), Tone.PLAIN
    return _verdict(analysis)


def _verdict(analysis: WeightsAnalysis) -> tuple[str, Tone]:
    """On a choice that no case defeats."""
    game = analysis.game
    if game.obstacle:
        return error_sentence(game.obstacle), Tone.ERROR
    if game.most is not None and game.cost > game.most:
        template = _("That works, but it takes {cost}, and you may use only {most:,}.")
        return template.format(cost=cost_phrase(game.puzzle, game.cost), most=game.most), Tone.ERROR
    if analysis.is_too_costly:
        template = _("That works, with {cost}. But fewer will do: can you see how?")
        return template.format(cost=cost_phrase(game.puzzle, game.cost)), Tone.PLAIN
    return _("That works for every case. Now press “Try them”."), Tone.GOOD


def _in_trial(game: WeightsGame, trial: Trial) -> tuple[str, Tone]:
    if trial.answer is not None:
        return _why_not(game, trial, trial.answer), Tone.ERROR
    if not isinstance(game.puzzle, WeightsPuzzle):
        assert isinstance(game.shown, Reading)
        ask = ngettext(
            "Click the false bag, and press Answer.",
            "Click each false bag, and press Answer.",
            game.puzzle.fake_counts[-1],
        )
        return sentences(reading_sentence(game.shown), ask), Tone.PLAIN
    if not trial.weighings:
        lost = _("You have lost {lost} g.").format(lost=listed(game.numbers[at] for at in trial.lost))
        how = _(
            "Well done: your weights work. Now drag them onto the pans to find the parcel’s mass, or pick "
            "one with the arrow keys and press L or R."
        )
        return sentences(lost if trial.lost else "", how), Tone.PLAIN
    shown = game.outcome(game.load or 0, game.sides)
    ask = _("So what does the parcel weigh?") if shown is Outcome.BALANCED else ""
    return sentences(outcome_sentence(shown), ask), Tone.GOOD if ask else Tone.PLAIN


def _why_not(game: WeightsGame, trial: Trial, answer: tuple[int, ...]) -> str:
    if not isinstance(game.puzzle, WeightsPuzzle):
        sign = trial.sign or game.puzzle.signs[0]
        named, hidden = (
            reading_text(BagCase(bags, sign).reading(game.numbers)) for bags in (answer, trial.hidden)
        )
        template = _("No. If {answer}, the scale reads {named} g, but it reads {hidden} g. Try again.")
        return template.format(answer=answer_phrase(game.puzzle, answer), named=named, hidden=hidden)
    if game.is_guessed:
        template = _("That is only a guess: it could be anything from {least:,} to {most:,} g. Weigh again.")
        return template.format(least=game.possible[0], most=game.possible[-1])
    return _("No. The parcel cannot weigh {mass} g. Look at the pans again.").format(mass=listed(answer))


def end(analysis: WeightsAnalysis, change: Command, onward: Sequence[Command]) -> End | None:
    game = analysis.game
    if game.trial and game.trial.defeat:
        return End(
            _("That does not always work"),
            defeat_sentence(game.trial.defeat, game.numbers),
            [change],
            won=False,
        )
    if not (game.trial and game.is_solved) or (allowed := analysis.allowed) is None:
        return None
    answer = answer_phrase(game.puzzle, game.trial.hidden)
    used = _("You used {cost}.").format(cost=cost_phrase(game.puzzle, game.cost))
    if analysis.is_too_costly:
        template = _("It can be done with {cost}.") if game.most is None else _("Only {cost} may be used.")
        comment = sentences(used, template.format(cost=cost_phrase(game.puzzle, allowed)))
        of_weights = isinstance(game.puzzle, WeightsPuzzle)
        headline = (
            _("Right, but with too many weights") if of_weights else _("Right, but with too many coins")
        )
        return End(headline, comment, [change], won=False)
    return End(
        _("Right: {answer}!").format(answer=answer), sentences(used, _("That works for every case.")), onward
    )
