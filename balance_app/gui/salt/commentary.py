"""What the Salt tab says about a game: its heading, the line under the balance, and its history."""

from collections.abc import Sequence
from fractions import Fraction

from balance_app.errors import InputError
from balance_app.gui.common.widgets import Tone
from balance_app.gui.salt.step_list import StepEntry
from balance_app.play.salt.analysis import Merit, SaltAnalysis, SaltReview
from balance_app.play.salt.arrangement import Thing
from balance_app.play.salt.game import PourTogether, SaltGame, salt_rule
from balance_app.play.salt.gestures import pour
from balance_app.salt import Action, Rules, Solution, Step
from balance_app.text import _, ngettext
from balance_app.text.common import sentences, stage_phrase, weighings, weighings_made
from balance_app.text.salt.coach import kept_sentence, lost_sentence, progress_sentence, wasted_sentence
from balance_app.text.salt.game import gives_phrase, reckoning_question
from balance_app.text.salt.hints import cups_sentence, salt_name
from balance_app.text.salt.reasons import purposes_text, reason
from balance_app.text.salt.weighings import (
    mass_text,
    masses_text,
    method_phrase,
    puzzle_text,
    rules_sentence,
    step_equation,
    tidied,
)


def statement(game: SaltGame) -> str:
    most, split = game.most_weighings, game.puzzle.rules is Rules.SPLIT
    limit = "" if most is None else _("You have {weighings}.").format(weighings=weighings(most))
    return sentences(puzzle_text(game.puzzle), limit, rules_sentence(Rules.SPLIT) if split else "")


def heading(game: SaltGame) -> str:
    made, most = len(game.steps), game.most_weighings
    if game.is_solved or (made and made == most):
        return weighings_made(made)
    return stage_phrase(made, most)


def message(game: SaltGame, way: Solution | None, *, previews: bool, lost: bool) -> tuple[str, Tone]:
    """The line under the balance: what the last move gave, or that it `lost`, and what to do next.

    After a step along the solver's `way`, it says what the new heaps are for.
    """
    unit, arrangement = game.puzzle.unit, game.arrangement
    if game.is_solved:
        return _("Every bowl is right!"), Tone.GOOD
    if asked := game.reckoning.asked:
        question = reckoning_question(game.steps[-1], asked[0])
        if (missed := game.reckoning.missed) is None:
            return sentences(_("The beam is level."), question), Tone.PLAIN
        return sentences(_("It is not {mass}.").format(mass=mass_text(missed, unit)), question), Tone.ERROR
    ending = _("That was the last weighing. Now fill the bowls.") if game.weighings_left == 0 else ""
    if lost:
        ending = sentences(lost_sentence(game.weighings_left), _("You can go on, or go back."))
    if arrangement.poured:
        level = _("The pans balance: {gives}.").format(gives=gives_phrase(game.steps[-1], unit))
        if way:
            ending = purposes_text(game.purposes(len(game.changes) - 1, way), unit)
        return sentences(
            level, cups_sentence(game.steps[-1]), ending or _("Weigh again, or drag heaps into the bowls.")
        ), Tone.PLAIN
    source = arrangement.source
    outcomes = [preview(game, [source], action) for action in Action if previews and source]
    return ending or sentences(*outcomes) or _invitation(game), Tone.PLAIN


def preview(game: SaltGame, salt: Sequence[Thing], action: Action) -> str:
    """What this weighing would give, or nothing if it would be refused."""
    try:
        step = salt_rule(game, pour(game, salt, action)).steps[-1]
    except InputError:
        return ""
    unit = game.puzzle.unit
    template = (
        _("Sharing {salt} gives {gives}.")
        if action is Action.SPLIT
        else _("Pouring from {salt} gives {gives}.")
    )
    return tidied(template.format(salt=salt_name(step.taken, unit), gives=gives_phrase(step, unit)))


def history_entries(
    analysis: SaltAnalysis, way: Solution | None, *, coach: bool, advise: bool
) -> list[StepEntry]:
    """An entry for each weighing or joining of heaps, and then the coach's review.

    With `advise`, the coach says how many weighings are still needed, and names a better one after a win.
    """
    game, told = analysis.game, []
    unit, stages, merits = game.puzzle.unit, game.stages, analysis.merits if coach else []
    distances = analysis.distances if coach and advise else [None] * len(stages)
    for index, change in enumerate(game.changes):
        merit, (before, after) = merits[index] if index < len(merits) else None, stages[index : index + 2]
        is_mistake = merit not in (None, Merit.KEPT)
        if isinstance(change, PourTogether):
            total = mass_text(sum(change.heaps, Fraction(0)), unit)
            sum_text = _("{heaps} make {total}").format(heaps=masses_text(change.heaps, unit), total=total)
            verdict = _("You needed those heaps apart.") if is_mistake else ""
            told.append(StepEntry(_("Poured together:"), sum_text, "", verdict, is_mistake))
            continue
        # In words, since `4.` before `8 = 4 + 4` would read as 4.8.
        mark = _("Weighing {number}:").format(number=len(after.steps))
        verdict = _verdict(merit, after, *distances[index : index + 2]) if merit else ""
        if after.reckoning.asked:
            told.append(StepEntry(mark, "?", "", verdict, is_mistake))
            continue
        if merit is Merit.KEPT:
            verdict = sentences(verdict, progress_sentence(game.puzzle, before.position, after.position))
        # What became of its heaps would give away those that the player is to work out.
        why = reason(change, () if game.reckoning.asked else game.purposes(index, way), unit)
        told.append(StepEntry(mark, step_equation(change), why, verdict, is_mistake))
    if coach and (review := analysis.review):
        told.append(StepEntry("", _("Review"), "\n".join(_review(game, review, advise=advise))))
    return told


def retry_caption(game: SaltGame, slip: int) -> str:
    return _("Retry from weighing {number}").format(number=len(game.stages[slip].steps) + 1)


def _invitation(game: SaltGame) -> str:
    """What to do next, when there is no result to report."""
    arrangement = game.arrangement
    if arrangement.source is None:
        return _("No salt is left to pour. Take a heap off a pan, or out of a bowl.")
    if arrangement.in_bowls:
        return _("Go on filling the bowls, or weigh again. To empty a bowl, drag it to the tray.")
    if arrangement.left_excess and game.puzzle.rules is Rules.FREE:
        if game.puzzle.total is None:
            return _("Drag the bag over the lighter pan, to pour until the beam is level.")
        return _("Drag salt over the lighter pan to pour, or to the middle to share it between both.")
    if game.changes:
        return _("Weigh again, or drag heaps into the bowls. Drop one heap on another to join them.")
    if game.puzzle.total is None:
        return _("Fill each bowl exactly. Put a weight on one pan, then drag the bag over the other.")
    if arrangement.on_pans or not game.puzzle.weights:
        return _("Drag the salt to the middle of the balance, to share it between both pans.")
    return _(
        "Fill each bowl exactly. Put weights on the pans if you like, then drag the salt to the balance."
    )


def _verdict(merit: Merit, after: SaltGame, needed_before: int | None, needed: int | None) -> str:
    match merit:
        case Merit.KEPT:
            return kept_sentence(needed)
        case Merit.WASTED:
            return wasted_sentence(needed_before, needed)
        case Merit.LOST:
            return lost_sentence(after.weighings_left)


def par_sentence(game: SaltGame, review: SaltReview) -> str:
    """How the number of weighings made compares with the fewest possible."""
    made = weighings(len(game.steps))
    if review.fewest is None:
        return _("It took {made}.").format(made=made)
    if len(game.steps) > review.fewest:
        template = _("You took {made}; it can be done in {fewest}.")
        return template.format(made=made, fewest=weighings(review.fewest))
    free = game.puzzle.rules is Rules.FREE
    template = _("{made} is the fewest possible.") if free else _("{made} is the fewest under split rules.")
    return template.format(made=made)


def _review(game: SaltGame, review: SaltReview, *, advise: bool) -> list[str]:
    lines = []
    if review.slip is not None:
        lines.append(_slip_sentence(game, review.slip, len(review.better)))
        if advise and game.is_solved and review.better:
            better = review.better[0]
            template = _("A better weighing was {equation} ({method}).")
            lines.append(
                template.format(
                    equation=step_equation(better), method=method_phrase(better, game.puzzle.unit)
                )
            )
    if review.advised:
        template = ngettext(
            "You had help with {advised} of {count} weighing.",
            "You had help with {advised} of {count} weighings.",
            len(game.steps),
        )
        lines.append(template.format(advised=review.advised, count=len(game.steps)))
    elif game.is_solved:
        lines.append(_("You needed no help.") if review.unaided else _("Every weighing was your own."))
    if marks := game.reckoning.marks:
        template = _("Masses that you got right at the first try: {right} of {count}.")
        lines.append(template.format(right=sum(marks), count=len(marks)))
    return lines


def _slip_sentence(game: SaltGame, slip: int, needed: int) -> str:
    if not isinstance(game.changes[slip], Step):
        return _("Pouring heaps together set you back.")
    if not game.is_solved:
        template = _("Weighing {number} lost the game.")
    elif needed:
        template = _("Weighing {number} was wasted: you needed {needed} before it, and no fewer after it.")
    else:
        template = _("Weighing {number} was wasted: your heaps could fill the bowls already.")
    return template.format(number=len(game.stages[slip].steps) + 1, needed=weighings(needed))
