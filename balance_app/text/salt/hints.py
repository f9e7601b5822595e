"""Hints for the salt game. Each comes in three: a nudge, the idea, and the move."""

from collections.abc import Sequence
from fractions import Fraction

from balance_app.salt import Action, Masses, Step, format_mass
from balance_app.text.common import sentences
from balance_app.text.language import _, ngettext
from balance_app.text.salt.weighings import heap_name, mass_text, masses_text, tidied

Hints = tuple[str, str, str]


def salt_name(taken: Fraction | None, unit: str) -> str:
    return _("the bag") if taken is None else heap_name((taken,), unit)


def weighing_hints(steps: Sequence[Step], unit: str) -> Hints:
    """For the first of the `steps` that are still to go."""
    step = steps[0]
    salt = salt_name(step.taken, unit)
    nudge = ngettext(
        "From here it takes {count} more weighing. Look at {salt}.",
        "From here it takes {count} more weighings. Look at {salt}.",
        len(steps),
    )
    if step.action is Action.WEIGH_OUT:
        idea = _("Pour {mass} out of {salt}. What could you put on the pans to measure that?")
        move = _("The pans are ready. Pour from {salt} into the lighter pan.")
    else:
        idea = _("Share {salt} so that one pan gets {mass} more. What could make up the difference?")
        move = _("The pans are ready. Drag {salt} to the middle, to share it between them.")
    excess = abs(step.left.standing - step.right.standing)
    if not excess:
        idea = _("Halve {salt}. Do you need any weights for that?")
    return (
        tidied(nudge.format(count=len(steps), salt=salt)),
        tidied(idea.format(salt=salt, mass=mass_text(excess, unit))),
        tidied(sentences(move.format(salt=salt), cups_sentence(step))),
    )


def cups_sentence(step: Step) -> str:
    return _("Two cups of equal weight keep the salt apart.") if step.shares_a_pan else ""


def bowl_hints(heaps: Masses, unit: str) -> Hints:
    bowl = mass_text(sum(heaps, Fraction(0)), unit)
    idea = ngettext(
        "{count} of your heaps fills the {bowl} bowl.",
        "{count} of your heaps together fill the {bowl} bowl.",
        len(heaps),
    )
    return (
        _("No more weighing is needed. Look at the bowls."),
        idea.format(count=len(heaps), bowl=bowl),
        _("The {bowl} bowl takes {heaps}.").format(bowl=bowl, heaps=masses_text(heaps, unit)),
    )


def reckoning_hints(step: Step, mass: Fraction, unit: str) -> Hints:
    """For working out the part of `step` that has this `mass`."""
    taken, left, right = (
        format_mass(each) for each in (step.taken or Fraction(0), step.left.standing, step.right.standing)
    )
    heavier, lighter = (left, right) if step.left.standing > step.right.standing else (right, left)
    difference = heavier if lighter == "0" else f"{heavier} − {lighter}"
    nudge = _("The beam is level, so both pans hold the same mass.")
    if mass not in (step.left.poured, step.right.poured):
        nudge = _("No salt was lost: what is not on the pan is still in the heap.")
        formula = f"{taken} − {format_mass(step.poured)}"
    elif step.action is Action.WEIGH_OUT:
        formula = difference if lighter != "0" else " + ".join(map(format_mass, _standing(step)))
    elif left == right:
        formula = f"{taken} ÷ 2"
    elif mass == step.left.poured:
        excess = step.left.standing - step.right.standing
        formula = f"({taken} {'−' if excess > 0 else '+'} {format_mass(abs(excess))}) ÷ 2"
    else:
        formula = f"{taken} − {format_mass(step.left.poured)}"
    if formula == format_mass(mass):
        return (
            nudge,
            _("What stands on the other pan?"),
            _("That is {mass}.").format(mass=mass_text(mass, unit)),
        )
    return nudge, _("Work out {formula}.").format(formula=formula), f"{formula} = {mass_text(mass, unit)}"


def _standing(step: Step) -> Masses:
    return step.left.weights + step.left.heaps + step.right.weights + step.right.heaps


def wasted_hint(*, weighed: bool) -> str:
    if weighed:
        return _("That weighing brought you no nearer. Go back, or ask again for a hint from here.")
    return _("You needed those heaps apart. Go back, or ask again for a hint from here.")


def lost_hint(weighing: int | None) -> str:
    """`weighing` is the number of the one that lost the game, unless pouring heaps together did."""
    advice = (
        _("Go back to before you poured heaps together.")
        if weighing is None
        else _("Go back to before weighing {number}.").format(number=weighing)
    )
    return sentences(_("The bowls cannot be filled from here."), advice)
