"""What the salt game says of a weighing: what it gives, or the question of what it gave."""

from fractions import Fraction

from balance_app.salt import Action, Step
from balance_app.text.language import _
from balance_app.text.salt.weighings import mass_text


def gives_phrase(step: Step, unit: str) -> str:
    """`69 g on the left and 71 g on the right`"""
    if step.action is Action.SPLIT:
        return _("{left} on the left and {right} on the right").format(
            left=mass_text(step.left.poured, unit), right=mass_text(step.right.poured, unit)
        )
    poured = mass_text(step.poured, unit)
    if step.taken is None:
        return _("{poured} on the pan").format(poured=poured)
    rest = mass_text(step.taken - step.poured, unit)
    return _("{poured} on the pan and {rest} left over").format(poured=poured, rest=rest)


def reckoning_question(step: Step, mass: Fraction) -> str:
    """About the part of `step` that has this `mass`."""
    if mass == step.left.poured == step.right.poured:
        return _("How much salt did you pour on each pan?")
    if mass == step.left.poured:
        return _("How much salt did you pour on the left pan?")
    if mass == step.right.poured:
        return _("How much salt did you pour on the right pan?")
    return _("How much salt is left in the heap?")
