"""Why a weighing is made: how the pans give its heaps, and what each heap is needed for."""

from collections.abc import Sequence
from fractions import Fraction

from balance_app.salt import Action, Masses, Step, format_mass
from balance_app.salt.plans import Divided, InTarget, Joined, LeftOver, Purpose
from balance_app.text.common import sentences
from balance_app.text.language import _, ngettext, pgettext
from balance_app.text.salt.weighings import (
    heap_name,
    joined_with_and,
    mass_text,
    masses_text,
    sum_text,
    tidied,
)


def reason(step: Step, purposes: Sequence[Purpose], unit: str) -> str:
    return sentences(_making_sentence(step, unit), purposes_text(purposes, unit))


def purposes_text(purposes: Sequence[Purpose], unit: str) -> str:
    """A sentence for each heap of a weighing, as far as its use is known."""
    uses = [(purpose.mass, _use_phrase(purpose, unit)) for purpose in purposes]
    if len(uses) == 2 and uses[0][0] == uses[1][0]:
        mass = mass_text(uses[0][0], unit)
        first, second = (use for _mass, use in uses)
        if first and first == second:
            return tidied(_("Each heap of {mass} {use}.").format(mass=mass, use=first))
        if not (first and second):
            first, second = first or second, ""
        one = first and _("One heap of {mass} {use}.").format(mass=mass, use=first)
        return tidied(sentences(one, second and _("The other {use}.").format(use=second)))
    told = (_("{heap} {use}.").format(heap=heap_name((mass,), unit), use=use) for mass, use in uses if use)
    return tidied(sentences(*(sentence[0].upper() + sentence[1:] for sentence in told)))


def _making_sentence(step: Step, unit: str) -> str:
    lighter, heavier = sorted((step.left, step.right), key=lambda pan: pan.standing)
    excess = difference = mass_text(heavier.standing - lighter.standing, unit)
    if lighter.standing == heavier.standing:
        return _("The pans start level, so each gets half of the salt.")
    more, less = heavier.weights + heavier.heaps, lighter.weights + lighter.heaps
    if less or more[1:]:
        excess = " − ".join([sum_text(more), *map(format_mass, less)]) + f" = {excess}"
    side = pgettext("pan", "left") if heavier is step.left else pgettext("pan", "right")
    if step.action is Action.SPLIT:
        template = _(
            "The {side} pan starts {excess} heavier, so it gets {difference} less salt than the other."
        )
    else:
        template = _("The {side} pan starts {excess} heavier, so it takes that much salt to balance it.")
    return tidied(template.format(side=side, excess=excess, difference=difference))


def _use_phrase(purpose: Purpose, unit: str) -> str:
    fate = _fate_phrase(purpose, unit)
    if not purpose.weight_in:
        return fate
    weight = ngettext(
        "serves as a weight in weighing {numbers}",
        "serves as a weight in weighings {numbers}",
        len(purpose.weight_in),
    ).format(numbers=joined_with_and(list(map(str, purpose.weight_in))))
    if not fate or isinstance(purpose.fate, LeftOver):
        return weight
    return _("{use}, and then {later}").format(use=weight, later=fate)


def _fate_phrase(purpose: Purpose, unit: str) -> str:
    match purpose.fate:
        case Divided(weighing, wanted, alone):
            template = (
                _("is divided in weighing {number}, to get {heaps}")
                if alone
                else _("is divided with other salt in weighing {number}, to get {heaps}")
            )
            return template.format(number=weighing, heaps=masses_text(wanted, unit))
        case InTarget(heaps) if len(heaps) == 1:
            return _("is kept, as that amount is asked for")
        case InTarget(heaps):
            return _("helps to make the {target} asked for ({sum})").format(
                target=_total(heaps, unit), sum=sum_text(heaps)
            )
        case Joined(heaps):
            return _("is poured together with other salt to make {mass}").format(mass=_total(heaps, unit))
        case LeftOver():
            return _("is left over")
        case None:
            return ""


def _total(heaps: Masses, unit: str) -> str:
    return mass_text(sum(heaps, Fraction(0)), unit)
