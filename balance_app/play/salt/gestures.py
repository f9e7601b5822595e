"""From what the player does with things to the moves that it means. Nonsense raises `InputError`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from balance_app.errors import IllegalError, InputError, MalformedError
from balance_app.play.place import Place
from balance_app.play.salt.arrangement import Thing, heaps_in
from balance_app.play.salt.game import (
    Arrange,
    FillBowls,
    PourTogether,
    Reckon,
    SaltGame,
    SaltMove,
    WeighSalt,
    salt_rule,
)
from balance_app.salt import Action, Masses, Rules, parse_puzzle
from balance_app.salt.model.masses import GRAMS_IN
from balance_app.salt.model.moves import without
from balance_app.text import _, error_sentence
from balance_app.text.common import sentences
from balance_app.text.salt.game import gives_phrase
from balance_app.text.salt.weighings import mass_text


def move_things(game: SaltGame, things: Sequence[Thing], place: Place) -> list[SaltMove]:
    moved = game.arrangement.moved(things, place)
    return [] if moved == game.arrangement else [Arrange.of(moved)]


def pour(game: SaltGame, salt: Sequence[Thing], action: Action, *, ask: bool = False) -> WeighSalt:
    """The weighing that pours from `salt`. With `ask`, the player must then work out the new masses.

    Salt that stands on a pan is lifted off it first.
    """
    _check_not_asked(game)
    if game.is_solved:
        raise IllegalError("The bowls are full already. Start a new game, or go back to try another way.")
    if not salt:
        raise IllegalError("No salt is left to pour. Take a heap off a pan, or out of a bowl.")
    lifted, take, unit = game.arrangement.moved(salt), heaps_in(salt), game.puzzle.unit
    if take and (taken := sum(take, Fraction(0))) <= (excess := abs(lifted.left_excess)):
        raise IllegalError(
            "The pans differ by {excess}. All {taken} would go into one pan, and make no new heap.",
            excess=mass_text(excess, unit),
            taken=mass_text(taken, unit),
        )
    return WeighSalt.of(action, take, lifted.pan(Place.LEFT), lifted.pan(Place.RIGHT), ask=ask)


def explain_refusal(game: SaltGame, salt: Sequence[Thing], action: Action) -> str:
    """For a weighing that only the rules forbid, what it would give and why it is refused; else nothing."""
    puzzle = game.puzzle
    try:
        move = pour(game, salt, action)
        step = move.made_in(replace(puzzle, rules=Rules.FREE), game.position)
    except InputError:
        return ""
    try:
        salt_rule(game, move)
    except InputError as error:
        reason = error_sentence(error)
    else:
        return ""
    if puzzle.rules is Rules.SPLIT and step.left.poured % puzzle.grain:
        template = _("Split rules allow only whole multiples of {grain}. To do it, choose free rules.")
        reason = template.format(grain=mass_text(puzzle.grain, puzzle.unit))
    return sentences(_("That would give {gives}.").format(gives=gives_phrase(step, puzzle.unit)), reason)


def join_heaps(game: SaltGame, heaps: Sequence[Thing]) -> list[SaltMove]:
    if len(heaps) < 2:
        raise IllegalError("Drop one heap on another. Or select each with Space, and then press G.")
    return [*_lift_off_pans(game, heaps), PourTogether(heaps_in(heaps))]


def put_in_bowl(game: SaltGame, heaps: Sequence[Thing], bowl: int) -> list[SaltMove]:
    _check_not_asked(game)
    if not heaps:
        raise IllegalError("Choose only heaps, and then the bowl to put them in.")
    bowls, unit = list(game.arrangement.bowls), game.puzzle.unit
    if bowl >= len(bowls):
        raise IllegalError("There is no bowl {number}.", number=bowl + 1)
    bowls[bowl] += heaps_in(heaps)
    if (held := sum(bowls[bowl], Fraction(0))) > (target := game.puzzle.targets[bowl]):
        raise IllegalError(
            "That would make {held}: too much for the {target} bowl.",
            held=mass_text(held, unit),
            target=mass_text(target, unit),
        )
    return [*_lift_off_pans(game, heaps), FillBowls(tuple(bowls))]


def take_from_bowls(game: SaltGame, taken: Mapping[int, Masses]) -> list[SaltMove]:
    """`taken` has, for the index of a bowl, the heaps to take out of it."""
    held = game.arrangement.bowls
    left = tuple(without(heaps, taken.get(index, ())) for index, heaps in enumerate(held))
    return [] if left == held else [FillBowls(left)]


def answer_mass(game: SaltGame, typed: str) -> list[SaltMove]:
    """The player's answer for a new heap's mass, which may be typed in any unit."""
    try:
        read = parse_puzzle(typed, "", typed)
    except InputError as error:
        raise MalformedError("Type one mass, such as 35 or 17.5, and press Enter.") from error
    unit = game.puzzle.unit
    scale = GRAMS_IN[read.unit] / GRAMS_IN[unit] if read.unit and unit else 1
    return [Reckon(read.targets[0] * scale)]


def _lift_off_pans(game: SaltGame, heaps: Sequence[Thing]) -> list[SaltMove]:
    """Move the heaps to the tray first, or a move that names them by mass might take equal ones instead."""
    standing = game.arrangement.moved().on_pans
    return move_things(game, heaps, Place.TRAY) if any(heap in standing for heap in heaps) else []


def _check_not_asked(game: SaltGame) -> None:
    """Refuse while a mass is still to be worked out, since another refusal might give it away."""
    if game.reckoning.asked:
        raise IllegalError("First work out what the new heap weighs.")
