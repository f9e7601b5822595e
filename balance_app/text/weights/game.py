"""A game of weights or bags in words: its presets, its moves, and its rules for the Help menu."""

from collections.abc import Sequence

from balance_app.text.help import KeySection, RuleSection
from balance_app.text.language import N_, _, ngettext
from balance_app.text.weights.statement import cost_phrase, listed
from balance_app.weights import Puzzle, WeightsPuzzle

PRESET_TITLES = {
    "forty": N_("Four weights, up to 40 g"),
    "one_pan": N_("Weights on one pan, up to 63 g"),
    "stone": N_("The pieces of a 14 g stone"),
    "infer": N_("Work out a parcel of up to 27 g"),
    "two_a_pan": N_("At most two weights on a pan"),
    "spare": N_("One weight may be lost"),
    "ten_bags": N_("Ten bags, one false"),
    "two_of_five": N_("Five bags, two false"),
    "any_of_five": N_("Five bags, any of them false"),
}


def choice_sentence(puzzle: Puzzle, numbers: Sequence[int]) -> str:
    template = (
        _("Weights: {numbers} g") if isinstance(puzzle, WeightsPuzzle) else _("Coins: {numbers} ({cost})")
    )
    return template.format(numbers=listed(numbers), cost=cost_phrase(puzzle, puzzle.cost(numbers)))


def pans_sentence(load: str, weights: Sequence[int], sides: Sequence[int], symbol: str) -> str:
    """The two pans as a sum, such as “5 + 1 + 3 = 9”."""
    left, right = (
        [str(mass) for mass, side in zip(weights, sides, strict=False) if side == pan] for pan in (-1, 1)
    )
    return f"{' + '.join(filter(None, [load, *left])) or 0} {symbol} {' + '.join(right) or 0}"


def reading_sentence(reading: int) -> str:
    if not reading:
        return _("They weigh the same as real coins would.")
    template = (
        _("They weigh {grams:,} g more than real coins would.")
        if reading > 0
        else _("They weigh {grams:,} g less than real coins would.")
    )
    return template.format(grams=abs(reading))


def answer_phrase(puzzle: Puzzle, hidden: Sequence[int]) -> str:
    if isinstance(puzzle, WeightsPuzzle):
        return _("the parcel weighs {mass} g").format(mass=listed(hidden))
    if not hidden:
        return _("no bag is false")
    return ngettext("bag {bags} is false", "bags {bags} are false", len(hidden)).format(bags=listed(hidden))


def rule_sections() -> list[RuleSection]:
    weights = _(
        "Choose a few weights that can balance every load. A weight may stand opposite the load, beside it, "
        "or off the balance. Those three places are the same base three as the outcomes that find a fake "
        "ball. The loads that you reach turn blue. Then try your weights on a hidden parcel."
    )
    bags = _(
        "Some bags hold only false coins, each 1 g out. Take some coins from each bag, and read a digital "
        "scale once. Every case must give a reading of its own, so that the reading names the false bags."
    )
    return [(_("Weights and bags"), [weights, bags])]


def key_sections() -> list[KeySection]:
    keys = [
        (_("Arrows"), _("Go to another load or reading")),
        (_("Enter"), _("Put this load on the balance")),
    ]
    return [(_("On the boxes of loads or readings"), keys)]
