"""What the coach says of a weighing in the salt game. It never names a weighing that is still to come."""

from collections import Counter

from balance_app.salt import Position, SaltPuzzle
from balance_app.text.common import weighings
from balance_app.text.language import _, ngettext
from balance_app.text.salt.weighings import masses_text, tidied


def kept_sentence(needed: int | None) -> str:
    """`needed` is how many more weighings it takes, or `None` if that is not to be told."""
    if needed is None:
        return _("Good: no other weighing would let you finish sooner.")
    if not needed:
        return _("Good: your heaps can now fill the bowls.")
    return ngettext(
        "Good: {count} more weighing is enough.", "Good: {count} more weighings are enough.", needed
    ).format(count=needed)


def wasted_sentence(before: int | None, after: int | None) -> str:
    """How many more weighings it took `before` and takes `after`, where that is to be told."""
    if before is None or after is None:
        return _("This brought you no nearer.")
    if not before:
        return _("This was not needed: your heaps could already fill the bowls.")
    return _("This brought you no nearer: you needed {before} before it, and {after} after it.").format(
        before=weighings(before), after=weighings(after)
    )


def lost_sentence(left: int | None) -> str:
    """`left` is how many weighings the player still has, if there is a limit."""
    if left is None:
        return _("After this the bowls cannot be filled, however often you weigh.")
    if not left:
        return _("No weighings are left, and these heaps cannot fill the bowls.")
    return ngettext(
        "After this, the {count} weighing left is too few to fill the bowls.",
        "After this, the {count} weighings left are too few to fill the bowls.",
        left,
    ).format(count=left)


def progress_sentence(puzzle: SaltPuzzle, before: Position, after: Position) -> str:
    """The heaps that are just what a bowl asks for. Nothing unless there are more of them than `before`."""
    had, has = (Counter(position.heaps) & Counter(puzzle.targets) for position in (before, after))
    if not had.total() < has.total() < len(puzzle.targets):
        return ""
    template = _("You now have {count} of the {total} heaps asked for: {heaps}.")
    heaps = masses_text(tuple(sorted(has.elements())), puzzle.unit)
    return tidied(template.format(count=has.total(), total=len(puzzle.targets), heaps=heaps))
