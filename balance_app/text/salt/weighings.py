"""Salt puzzles, weighings and solutions in words. Every mass is given in the puzzle's own unit."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import groupby

from balance_app.salt import Action, Masses, Pan, Rules, SaltPuzzle, Solution, Step, format_mass
from balance_app.text.common import sentences, spaced, weighings
from balance_app.text.language import N_, _, ngettext, pgettext

_MASS_IN = {
    "mg": N_("{number} mg"),
    "g": N_("{number} g"),
    "kg": N_("{number} kg"),
    "oz": N_("{number} oz"),
    "lb": N_("{number} lb"),
}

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
        N_(
            "Spread the {heap} heap over both pans until they balance: "
            "{left} on the left, {right} on the right."
        ),
        N_(
            "Share the {heap} heap between the two cups until the pans balance: "
            "{left} on the left, {right} on the right."
        ),
    ),
    Action.WEIGH_OUT: (
        N_(
            "Pour from the {heap} heap into the lighter pan until they balance: "
            "that gives {poured} and leaves {rest}."
        ),
        N_(
            "Pour from the {heap} heap into the cup on the lighter pan until the pans balance: "
            "that gives {poured} and leaves {rest}."
        ),
    ),
    None: (
        N_("Pour from the bag into the lighter pan until they balance: that gives {poured}."),
        N_("Pour from the bag into the cup on the lighter pan until the pans balance: that gives {poured}."),
    ),
}


def preset_title(name: str) -> str:
    return _(_PRESET_TITLES[name])


def rules_title(rules: Rules) -> str:
    return _("Free rules") if rules is Rules.FREE else _("Split rules")


def rules_sentence(rules: Rules) -> str:
    if rules is Rules.FREE:
        return _("Free rules: split any heap or weigh salt out of it, and use other heaps as weights.")
    return _("Split rules: each weighing spreads one of the two newest heaps over both pans.")


def mass_text(mass: Fraction, unit: str) -> str:
    return _(_MASS_IN[unit]).format(number=format_mass(mass)) if unit else format_mass(mass)


def masses_text(masses: Masses, unit: str) -> str:
    """`2 g, 7 g and 10 × 5 g`"""
    *first, last = _counted([mass_text(mass, unit) for mass in masses], " × ")
    return spaced(_("{items} and {last}").format(items=_listed(first), last=last)) if first else last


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
        return sentences(task, _("There are no weights."))
    weights = ngettext("The weight is {weights}.", "The weights are {weights}.", len(puzzle.weights))
    return spaced(sentences(task, weights.format(weights=masses_text(puzzle.weights, puzzle.unit))))


def step_equation(step: Step) -> str:
    """`140 = 69 + 71`"""
    if not step.take:
        return _("bag → {mass}").format(mass=format_mass(step.poured))
    return f"{_summed(step.take)} = {_summed(step.parts)}"


def weighing_heading(number: int, step: Step) -> str:
    """In words, or `4.` before `8 = 4 + 4` would read as 4.8."""
    return _("Weighing {number}: {equation}").format(number=number, equation=step_equation(step))


def method_phrase(step: Step) -> str:
    """A weighing in a few words: `split with weight 7 against weight 2`."""
    loads = [load for load in map(_load_phrase, (step.left, step.right)) if load]
    if not loads:
        return _("split evenly")
    load = _("{load} against {other}").format(load=loads[0], other=loads[1]) if loads[1:] else loads[0]
    template = _("split with {load}") if step.action is Action.SPLIT else _("weigh out with {load}")
    return template.format(load=load)


def pans_text(step: Step) -> str:
    """What balanced what: `weight 2 + salt 69 | salt 71`."""
    return " | ".join(_pan_text(pan, step.shares_a_pan) for pan in (step.left, step.right))


def step_text(step: Step, unit: str, number: int = 1) -> str:
    """How to carry out a weighing, and what it gives. From `number` 2 on, the pans are still loaded."""
    clear = _("Clear the pans, keeping each heap apart.") if number > 1 else ""
    gather = (
        _("Pour together the heaps of {heaps}.").format(heaps=masses_text(step.take, unit))
        if len(step.take) > 1
        else ""
    )
    return spaced(sentences(clear, gather, _loading_sentence(step, unit), _pouring_sentences(step, unit)))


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
    return list(map(spaced, lines))


def path_sentences(steps: Sequence[Step], groups: Sequence[Masses] | None, unit: str) -> list[str]:
    """An entry for each weighing, and a last one for pouring together if the path is a solution."""
    ending = [] if groups is None else [sentences(*grouping_sentences(groups, unit))]
    return [step_text(step, unit, number) for number, step in enumerate(steps, 1)] + ending


def solution_lines(solution: Solution, unit: str) -> list[str]:
    """A solution as plain text."""
    lines = []
    for number, step in enumerate(solution.steps, 1):
        lines += [weighing_heading(number, step), "   " + step_text(step, unit, number)]
    return [*lines, sentences(*grouping_sentences(solution.groups, unit))]


def levels_sentence(levels: Sequence[int]) -> str:
    each = _("{ways:,} with {weighings}")
    listed = _("; ").join(
        each.format(ways=ways, weighings=weighings(count)) for count, ways in enumerate(levels, 1)
    )
    return _("Ways in this tree: {counts}.").format(counts=listed)


def _listed(items: Sequence[str]) -> str:
    return pgettext("between the items of a list", ", ").join(items)


def _counted(masses: Iterable[str], times: str) -> list[str]:
    """Three or more equal masses in a row become one item."""
    items = []
    for mass, run in groupby(masses):
        count = len(list(run))
        items += [f"{count}{times}{mass}"] if count > 2 else [mass] * count
    return items


def _summed(masses: Masses) -> str:
    return " + ".join(map(format_mass, masses))


def _load_phrase(pan: Pan) -> str:
    loads = (
        (ngettext("weight {masses}", "weights {masses}", len(pan.weights)), pan.weights),
        (ngettext("heap {masses}", "heaps {masses}", len(pan.heaps)), pan.heaps),
    )
    return " + ".join(
        template.format(masses="+".join(_counted(map(format_mass, masses), "×")))
        for template, masses in loads
        if masses
    )


def _pan_text(pan: Pan, cup: bool) -> str:
    things = [_load_phrase(Pan(weights=(weight,))) for weight in pan.weights]
    things += [_load_phrase(Pan(heaps=(heap,))) for heap in pan.heaps]
    if pan.poured:
        salt_text = _("salt {mass} in a cup") if cup else _("salt {mass}")
        things.append(salt_text.format(mass=format_mass(pan.poured)))
    elif cup:
        things.append(_("empty cup"))
    return " + ".join(things)


def _load_text(pan: Pan, unit: str) -> str:
    """What stands on a pan, or nothing."""
    loads = []
    if pan.weights:
        template = ngettext("the {masses} weight", "the {masses} weights", len(pan.weights))
        loads.append(template.format(masses=masses_text(pan.weights, unit)))
    if pan.heaps:
        template = ngettext("the {masses} heap", "the {masses} heaps", len(pan.heaps))
        loads.append(template.format(masses=masses_text(pan.heaps, unit)))
    return (
        _("{weights} with {heaps}").format(weights=loads[0], heaps=loads[1]) if loads[1:] else "".join(loads)
    )


def _loading_sentence(step: Step, unit: str) -> str:
    left, right = _load_text(step.left, unit), _load_text(step.right, unit)
    if left and right:
        return _("Put {left} on the left pan, and {right} on the right.").format(left=left, right=right)
    if left:
        return _("Put {left} on the left pan.").format(left=left)
    return _("Put {right} on the right pan.").format(right=right) if right else ""


def _pouring_sentences(step: Step, unit: str) -> str:
    """One cup alone would weigh its pan down, so the other pan gets its twin even if that stays empty."""
    masses = {"poured": step.poured, "left": step.left.poured, "right": step.right.poured}
    if step.taken is not None:
        masses |= {"heap": step.taken, "rest": step.taken - step.poured}
    onto_pans, into_cups = _POURING[step.action if step.take else None]
    pouring = _(into_cups if step.shares_a_pan else onto_pans).format(
        **{name: mass_text(mass, unit) for name, mass in masses.items()}
    )
    if not step.shares_a_pan:
        return pouring
    return sentences(
        _("So that no salt mixes, stand two empty cups of equal weight on the balance, one on each pan."),
        pouring,
        _("Tip the cups out on the table, apart from each other.")
        if step.action is Action.SPLIT
        else _("Tip that cup out on the table."),
    )
