"""The nudge and the idea that come before the solver's move."""

from collections.abc import Sequence

from balance_app.text.common import sentences
from balance_app.text.language import _
from balance_app.text.weights.game import choice_sentence
from balance_app.text.weights.statement import listed
from balance_app.weights import BagsPuzzle, Pans, Puzzle, WeightsPuzzle
from balance_app.weights.model.reach import gaps

Hints = tuple[str, str]


def for_choice(puzzle: Puzzle, kept: Sequence[int], best: Sequence[int]) -> Hints:
    """`kept` are the first of the solver's `best` numbers, which the player has too."""
    if len(kept) == len(best):
        enough = _("Of your numbers, {numbers} are enough.").format(numbers=listed(best))
        return _("You have all that you need. Leave out any that you can spare, and try the rest."), enough
    if isinstance(puzzle, BagsPuzzle):
        return _for_bags(puzzle, best[len(kept)])
    return _nudge_for_weights(puzzle), _idea_for_weights(puzzle, kept, best[len(kept)])


def _nudge_for_weights(puzzle: WeightsPuzzle) -> str:
    if puzzle.infer:
        return _("You need not balance the parcel. If it is more than 2 g and less than 4 g, it is 3 g.")
    if puzzle.spare:
        return _("Any weight may be the one that is lost, so the others must be able to do without it.")
    if puzzle.pans is Pans.ONE:
        return _(
            "A weight is on the pan or off it, so each new one can at best double the loads, and add one."
        )
    return _("A weight has three places: opposite the load, off the balance, or beside the load.")


def _idea_for_weights(puzzle: WeightsPuzzle, kept: Sequence[int], coming: int) -> str:
    missed = next(iter(gaps(puzzle, kept)), None)
    if not kept or missed is None:
        template = _("Choose them from the lightest up. Would one of {mass:,} g help?")
        return template.format(mass=coming)
    reach = sum(kept)
    if missed == reach + 1 and coming == 2 * reach + 1 and puzzle.pans is Pans.BOTH:
        template = _(
            "Keep {kept} g. The first load that you cannot yet balance is {missed:,} g. Imagine it on one "
            "pan, with {reach:,} g of weights beside it. What new weight would balance that pan?"
        )
    else:
        template = _("Keep {kept} g. They fail first at {missed:,} g. What weight would help with that load?")
    return template.format(kept=listed(kept), reach=reach, missed=missed)


def _for_bags(puzzle: BagsPuzzle, coming: int) -> Hints:
    nudge = _(
        "The reading tells only how many false coins are on the scale. So that number must show which "
        "bags are false."
    )
    if not coming:
        return nudge, _("You may leave one bag shut. What does the scale then read if that one is false?")
    if puzzle.fake_counts[-1] == 1:
        return nudge, _("Take a different number of coins from each bag, and keep those numbers small.")
    return nudge, _(
        "The coins from all the false bags count together, so 1 + 4 coins would read the same as 2 + 3. "
        "Choose numbers whose sums all differ."
    )


def for_trial(puzzle: Puzzle, possible: Sequence[int]) -> Hints:
    if isinstance(puzzle, BagsPuzzle):
        return (
            _("Each false coin puts the scale out by 1 g. How many false coins are on it?"),
            _("Find the box that has this reading. It names the false bags."),
        )
    if len(possible) == 1:
        return (
            _("Your weighings have told you the mass already."),
            _("Add up the weights opposite the parcel, and take away those beside it."),
        )
    between = _("It is from {least:,} to {most:,} g. Weigh it against a mass near the middle.")
    return (
        _("Each tilt tells you that the parcel is more, or less, than some mass."),
        between.format(least=possible[0], most=possible[-1]),
    )


def before_move(idea: str) -> str:
    return sentences(idea, _("The next hint makes the move for you."))


def after_choice(puzzle: Puzzle, numbers: Sequence[int]) -> str:
    template = _("The hint has changed your choice. {choice}. Edit > Undo takes that back.")
    return template.format(choice=choice_sentence(puzzle, numbers))
