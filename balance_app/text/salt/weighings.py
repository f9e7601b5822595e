"""Salt puzzles, weighings and solutions in words. Every mass is given in the puzzle's own unit."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import groupby

from balance_app.salt import Action, Masses, Pan, Rules, SaltPuzzle, Step, format_mass
from balance_app.text.common import sentences, spaced
from balance_app.text.language import N_, _, ngettext, pgettext

_MASS_IN = {
    "mg": N_("{number} mg"),
    "g": N_("{number} g"),
    "kg": N_("{number} kg"),
    "oz": N_("{number} oz"),
    "lb": N_("{number} lb"),
}

_AFTER_CHINESE = re.compile("(?<=[一-鿿]) ?(?=([0-9一-鿿]))")

_PRESET_TITLES = {
    "classic": N_("Classic: 140 g into 50 g and 90 g"),
    "three_heaps": N_("300 g into three heaps"),
    "nine_kilos": N_("2 kg from 9 kg"),
    "dudeney": N_("Dudeney’s ten packets of 2 lb"),
    "bag": N_("15 g from a bag, with one weight"),
    "no_weights": N_("25 g from 100 g, with no weights"),
    "thirty": N_("30 g from 100 g, with no weights"),
    "kilogram": N_("173 g from 1000 g"),
}

# Straight onto the pans, and into cups. `None` stands for weighing out of the bag.
_POURING = {
    Action.SPLIT: (
        N_("Share {heap} between the pans until they balance: {left} on the left, {right} on the right."),
        N_(
            "Share {heap} between the two cups until the pans balance: "
            "{left} on the left, {right} on the right."
        ),
    ),
    Action.WEIGH_OUT: (
        N_(
            "Pour from {heap} into the lighter pan until they balance: that gives {poured} and leaves {rest}."
        ),
        N_(
            "Pour from {heap} into the cup on the lighter pan until the pans balance: "
            "that gives {poured} and leaves {rest}."
        ),
    ),
    None: (
        N_("Pour from the bag into the lighter pan until they balance: that gives {poured}."),
        N_("Pour from the bag into the cup on the lighter pan until the pans balance: that gives {poured}."),
    ),
}


def tidied(text: str) -> str:
    """Chinese has a space beside a number and nowhere else, but a name may begin with either."""
    return _AFTER_CHINESE.sub(lambda gap: " " if gap[1].isdigit() else "", spaced(text))


def preset_title(name: str) -> str:
    return _(_PRESET_TITLES[name])


def rules_title(rules: Rules) -> str:
    return _("Free rules") if rules is Rules.FREE else _("Split rules")


def rules_sentence(rules: Rules) -> str:
    if rules is Rules.FREE:
        return _("Free rules: any heap may be shared between the pans, poured from, or used as a weight.")
    return _("Split rules: each weighing shares one of the two newest heaps between the pans.")


def mass_text(mass: Fraction, unit: str) -> str:
    return _(_MASS_IN[unit]).format(number=format_mass(mass)) if unit else format_mass(mass)


def masses_text(masses: Masses, unit: str) -> str:
    """`2 g, 7 g and 10 × 5 g`"""
    return joined_with_and(_counted([mass_text(mass, unit) for mass in masses], " × "))


def joined_with_and(items: Sequence[str]) -> str:
    *first, last = items
    return _filled(_("{items} and {last}"), items=_listed(first), last=last) if first else last


def heap_name(masses: Masses, unit: str) -> str:
    """`the 35 g heap`, or with no unit `the heap of 35`"""
    if unit:
        template = ngettext("the {masses} heap", "the {masses} heaps", len(masses))
    else:
        template = ngettext("the heap of {masses}", "the heaps of {masses}", len(masses))
    return _filled(template, masses=masses_text(masses, unit))


def weight_name(masses: Masses, unit: str) -> str:
    """`the 2 g and 7 g weights`, or with no unit `the weights of 2 and 7`"""
    if unit:
        template = ngettext("the {masses} weight", "the {masses} weights", len(masses))
    else:
        template = ngettext("the weight of {masses}", "the weights of {masses}", len(masses))
    return _filled(template, masses=masses_text(masses, unit))


def sum_text(masses: Masses) -> str:
    return " + ".join(map(format_mass, masses))


def heaps_text(heaps: Masses) -> str:
    """`8×2, 4`, for a column of a tree."""
    return ", ".join(_counted(map(format_mass, heaps), "×"))


def puzzle_fields(puzzle: SaltPuzzle) -> tuple[str, str, str]:
    """The total, weights and targets as they can be typed, to fill a form."""

    def typed(masses: Masses) -> str:
        return ", ".join(f"{format_mass(mass)} {puzzle.unit}".strip() for mass in masses)

    total = "bag" if puzzle.total is None else typed((puzzle.total,))
    return total, typed(puzzle.weights), typed(puzzle.targets)


def puzzle_text(puzzle: SaltPuzzle) -> str:
    """The puzzle as it was understood."""
    targets = masses_text(puzzle.targets, puzzle.unit)
    if puzzle.total is None:
        task = _("Measure out {targets} from a bag of salt of unknown mass.").format(targets=targets)
    elif puzzle.remainder:
        task = _("Measure out {targets} from {total} of salt, leaving {remainder}.").format(
            targets=targets,
            total=mass_text(puzzle.total, puzzle.unit),
            remainder=mass_text(puzzle.remainder, puzzle.unit),
        )
    else:
        task = _("Divide {total} of salt into {targets}.").format(
            total=mass_text(puzzle.total, puzzle.unit), targets=targets
        )
    if not puzzle.weights:
        return spaced(sentences(task, _("There are no weights.")))
    weights = ngettext("The weight is {weights}.", "The weights are {weights}.", len(puzzle.weights))
    return spaced(sentences(task, weights.format(weights=masses_text(puzzle.weights, puzzle.unit))))


def step_equation(step: Step) -> str:
    """`140 = 69 + 71`"""
    if not step.take:
        return _("{mass} from the bag").format(mass=format_mass(step.poured))
    return f"{sum_text(step.take)} = {sum_text(step.parts)}"


def weighing_heading(number: int, step: Step) -> str:
    """In words, or `4.` before `8 = 4 + 4` would read as 4.8."""
    return _("Weighing {number}: {equation}").format(number=number, equation=step_equation(step))


def method_phrase(step: Step, unit: str) -> str:
    """A weighing in a few words: `left: the 7 g weight; right: the 2 g weight`."""
    left, right = _load_text(step.left, unit), _load_text(step.right, unit)
    if not (left or right):
        return _("halve it")
    loads = _("; ").join(
        _filled(template, load=load)
        for template, load in ((_("left: {load}"), left), (_("right: {load}"), right))
        if load
    )
    if step.action is Action.SPLIT:
        return loads
    return _filled(_("weigh out {mass}; {loads}"), mass=mass_text(step.poured, unit), loads=loads)


def pan_texts(step: Step, unit: str) -> tuple[str, str]:
    """What balanced what: `the 2 g weight + 69 g of salt` and `71 g of salt`."""
    return _pan_text(step.left, unit, cup=step.shares_a_pan), _pan_text(
        step.right, unit, cup=step.shares_a_pan
    )


def step_actions(step: Step, unit: str, number: int = 1) -> list[str]:
    """How to carry out a weighing, an action at a time. From `number` 2 on, the pans are still loaded."""
    actions = [_("Clear the pans, keeping each heap apart.")] if number > 1 else []
    if len(step.take) > 1:
        actions.append(_("Pour together the heaps of {heaps}.").format(heaps=masses_text(step.take, unit)))
    if left := _load_text(step.left, unit):
        actions.append(_filled(_("Put {left} on the left pan."), left=left))
    if right := _load_text(step.right, unit):
        actions.append(_filled(_("Put {right} on the right pan."), right=right))
    return list(map(tidied, [*actions, *_pouring_actions(step, unit)]))


def grouping_sentences(groups: Sequence[Masses], unit: str) -> list[str]:
    """Which heaps make the targets."""
    ready = tuple(group[0] for group in groups if len(group) == 1)
    lines = [
        _("Pour together {heaps} to make {target}.").format(
            heaps=masses_text(group, unit), target=mass_text(sum(group, Fraction(0)), unit)
        )
        for group in groups
        if len(group) > 1
    ]
    if ready:
        template = ngettext("The heap of {heaps} is ready.", "The heaps of {heaps} are ready.", len(ready))
        lines.append(template.format(heaps=masses_text(ready, unit)))
    return list(map(tidied, lines))


def levels_sentence(levels: Sequence[int]) -> str:
    first, *later = levels
    counts = [
        ngettext("{ways:,} way to make 1 weighing", "{ways:,} ways to make 1 weighing", first).format(
            ways=first
        )
    ]
    counts += [
        ngettext("{ways:,} way to make {count}", "{ways:,} ways to make {count}", ways).format(
            ways=ways, count=count
        )
        for count, ways in enumerate(later, 2)
    ]
    return _filled(_("This tree has {counts}."), counts=joined_with_and(counts))


def _filled(template: str, **names: str) -> str:
    return tidied(template.format(**names))


def _listed(items: Sequence[str]) -> str:
    return pgettext("between the items of a list", ", ").join(items)


def _counted(masses: Iterable[str], times: str) -> list[str]:
    """Three or more equal masses in a row become one item."""
    items = []
    for mass, run in groupby(masses):
        count = len(list(run))
        items += [f"{count}{times}{mass}"] if count > 2 else [mass] * count
    return items


def _pan_text(pan: Pan, unit: str, *, cup: bool) -> str:
    things = [weight_name((weight,), unit) for weight in pan.weights]
    things += [heap_name((heap,), unit) for heap in pan.heaps]
    if pan.poured:
        salt_text = _("{mass} in a cup") if cup else _("{mass} of salt")
        things.append(spaced(salt_text.format(mass=mass_text(pan.poured, unit))))
    elif cup:
        things.append(_("empty cup"))
    return " + ".join(things)


def _load_text(pan: Pan, unit: str) -> str:
    """What stands on a pan, or nothing."""
    loads = [weight_name(pan.weights, unit)] if pan.weights else []
    loads += [heap_name(pan.heaps, unit)] if pan.heaps else []
    return (
        _filled(_("{weights} and {heaps}"), weights=loads[0], heaps=loads[1]) if loads[1:] else "".join(loads)
    )


def _pouring_actions(step: Step, unit: str) -> list[str]:
    """One cup alone would weigh its pan down, so the other pan gets its twin even if that stays empty."""
    masses = {"poured": step.poured, "left": step.left.poured, "right": step.right.poured}
    names = {name: mass_text(mass, unit) for name, mass in masses.items()}
    if step.taken is not None:
        names |= {"heap": heap_name((step.taken,), unit), "rest": mass_text(step.taken - step.poured, unit)}
    onto_pans, into_cups = _POURING[step.action if step.take else None]
    pouring = _filled(_(into_cups if step.shares_a_pan else onto_pans), **names)
    if not step.shares_a_pan:
        return [pouring]
    return [
        _("Put one of the two equal cups on each pan, so that no salt mixes."),
        pouring,
        _("Tip the cups out on the table, apart from each other.")
        if step.action is Action.SPLIT
        else _("Tip that cup out on the table."),
    ]
