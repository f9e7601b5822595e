"""From a salt game to what the view shows: its weights, heaps, cups and bowls, and the lean of the beam."""

from fractions import Fraction
from math import sqrt

from balance_app.drawing.salt.things import Bag, Bowl, Cup, Heap
from balance_app.drawing.weight import Weight
from balance_app.gui.balance import Token, place_name
from balance_app.gui.balance.pieces import Drawable
from balance_app.gui.salt.board.scene import bowl_seats
from balance_app.outcomes import Outcome
from balance_app.play.place import Place
from balance_app.play.salt.arrangement import Arrangement, Kind, Thing
from balance_app.text import _
from balance_app.text.salt.weighings import mass_text, masses_text

_SMALLEST_SCALE = 0.78
"""Sizes only hint at masses: a 2 g heap beside a 2 kg one must still be legible."""


def token_for(thing: Thing, arrangement: Arrangement, *, scoop: bool = False, secret: bool = False) -> Token:
    """A heap is `secret` while its mass is not to be shown. The `scoop` marks the salt to pour from."""
    label = "?" if secret else mass_text(thing.mass, arrangement.puzzle.unit)
    name = _("a new heap") if secret else _name(thing, label)
    if thing in arrangement.in_cups:
        name = _("{heap} in a cup").format(heap=name)
    template = _("{thing}, {place}, with the scoop") if scoop else _("{thing}, {place}")
    place = arrangement.place_of(thing)
    look = _look(thing, arrangement, label, scoop=scoop)
    scale = _scale(thing, arrangement) if isinstance(look, Weight | Heap) else 1
    return Token(thing, place, look, template.format(thing=name, place=place_name(place)), scale=scale)


def bowl_tokens(arrangement: Arrangement) -> list[Token]:
    targets = arrangement.puzzle.targets
    return [
        Token(
            Thing(Kind.BOWL, targets[at], at),
            Place.TRAY,
            _bowl(arrangement, at),
            bowl_name(arrangement, at),
            seat,
        )
        for at, seat in enumerate(bowl_seats(len(targets)))
    ]


def bowl_name(arrangement: Arrangement, index: int) -> str:
    target, heaps, unit = arrangement.puzzle.targets[index], arrangement.bowls[index], arrangement.puzzle.unit
    name = _("the {target} bowl, full") if sum(heaps) == target else _("the {target} bowl, holding {heaps}")
    return (name if heaps else _("the {target} bowl, empty")).format(
        target=mass_text(target, unit), heaps=masses_text(heaps, unit) if heaps else ""
    )


def tilt_of(arrangement: Arrangement) -> Outcome | None:
    """Which way the beam leans under its load, or `None` if the pans are empty."""
    if not (excess := arrangement.left_excess):
        return Outcome.BALANCED if arrangement.pan(Place.LEFT).standing else None
    return Outcome.LEFT_HEAVY if excess > 0 else Outcome.RIGHT_HEAVY


def _name(thing: Thing, label: str) -> str:
    if thing.kind is Kind.BAG:
        return _("the bag")
    if thing.kind is Kind.CUP:
        return _("empty cup")
    return (_("the {mass} weight") if thing.kind is Kind.WEIGHT else _("the {mass} heap")).format(mass=label)


def _look(thing: Thing, arrangement: Arrangement, label: str, *, scoop: bool) -> Drawable:
    if thing.kind is Kind.BAG:
        return Bag(scoop)
    if thing.kind is Kind.CUP:
        return Cup()
    if thing in arrangement.in_cups:
        return Cup(label)
    return Weight(label) if thing.kind is Kind.WEIGHT else Heap(label, scoop)


def _scale(thing: Thing, arrangement: Arrangement) -> float:
    """1 for the heaviest of its kind, and less for the others."""
    heaviest = max(other.mass for other in arrangement.things if other.kind is thing.kind)
    return _SMALLEST_SCALE + (1 - _SMALLEST_SCALE) * sqrt(thing.mass / heaviest)


def _bowl(arrangement: Arrangement, index: int) -> Bowl:
    target, unit = arrangement.puzzle.targets[index], arrangement.puzzle.unit
    held = sum(arrangement.bowls[index], Fraction(0))
    share = 1.0 if held == target else min(float(held / target), 0.99)
    return Bowl(mass_text(target, unit), mass_text(held, unit), share)
