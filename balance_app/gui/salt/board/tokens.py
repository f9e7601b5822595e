"""From a salt game to the things on the balance, and the lean of its beam."""

from balance_app.balls import Outcome
from balance_app.gui.balance import Token, place_name
from balance_app.gui.balance.pieces import Look
from balance_app.gui.salt.board.looks import BagLook, CupLook, HeapLook, WeightLook
from balance_app.play.place import Place
from balance_app.play.salt.arrangement import Arrangement, Kind, Thing
from balance_app.text import _
from balance_app.text.salt.weighings import mass_text

_SMALLEST_SIZE = 0.78
"""Sizes only hint at masses: a 2 g heap beside a 2 kg one must still be legible."""


def token_for(thing: Thing, loading: Arrangement, *, scoop: bool = False, secret: bool = False) -> Token:
    """A `secret` heap is one whose mass is not to be told yet."""
    caption = "?" if secret else mass_text(thing.mass, loading.puzzle.unit)
    name = _("a new heap") if secret else _name(thing, caption)
    if thing in loading.in_cups:
        name = _("{heap} in a cup").format(heap=name)
    template = _("{thing}, {place}, with the scoop") if scoop else _("{thing}, {place}")
    place = loading.place_of(thing)
    look = _look(thing, loading, caption, scoop=scoop)
    return Token(thing, place, look, template.format(thing=name, place=place_name(place)))


def tilt_of(loading: Arrangement) -> Outcome | None:
    """The beam is free, so it leans to the heavier pan."""
    if not (excess := loading.left_excess):
        return Outcome.BALANCED if loading.pan(Place.LEFT).standing else None
    return Outcome.LEFT_HEAVY if excess > 0 else Outcome.RIGHT_HEAVY


def _name(thing: Thing, caption: str) -> str:
    if thing.kind is Kind.BAG:
        return _("the bag")
    if thing.kind is Kind.CUP:
        return _("empty cup")
    return (_("the {mass} weight") if thing.kind is Kind.WEIGHT else _("the {mass} heap")).format(
        mass=caption
    )


def _look(thing: Thing, loading: Arrangement, caption: str, *, scoop: bool) -> Look:
    if thing.kind is Kind.BAG:
        return BagLook(scoop)
    if thing.kind is Kind.CUP:
        return CupLook()
    if thing in loading.in_cups:
        return CupLook(caption)
    heaviest = max(other.mass for other in loading.things if other.kind is thing.kind)
    size = _SMALLEST_SIZE + (1 - _SMALLEST_SIZE) * float(thing.mass / heaviest) ** 0.5
    return WeightLook(caption, size) if thing.kind is Kind.WEIGHT else HeapLook(caption, size, scoop)
