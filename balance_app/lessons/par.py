"""How many weighings an item allows, and whether it can be done. The solver works that out."""

from collections.abc import Hashable
from math import inf
from typing import Any

from balance_app.lessons.sets import Item
from balance_app.play.marks import FirstWeighing, Objection, Refutation, Weakness
from balance_app.search import Control, Need

_SECONDS_TO_SOLVE = 20

_found: dict[Hashable, Need] = {}


def needed(item: Item, control: Control) -> Need:
    if item.rules not in _found:
        need = item.kind.need(item, control.briefly(_SECONDS_TO_SOLVE))
        control.tick()  # A search that was cancelled must not be remembered.
        _found[item.rules] = need
    return _found[item.rules]


def allowed(item: Item, control: Control) -> int | None:
    """`None` if the item states no number and the solver finds no plan."""
    if item.weighings is not None:
        return item.weighings
    most = needed(item, control).at_most
    return None if most == inf else int(most)


def can_be_done(item: Item, control: Control) -> bool | None:
    """`None` if that is not proved either way."""
    need = needed(item, control)
    if item.weighings is not None:
        return need.met_by(item.weighings)
    return True if need.at_most < inf else False if need.at_least == inf else None


def first_weighings(item: Item, control: Control) -> list[FirstWeighing]:
    """Those that a player must rule out to show that it cannot be done."""
    return item.kind.first_weighings(item, control) if allowed(item, control) else []


def objection_to(claim: Refutation[Any], item: Item, control: Control) -> Objection | None:
    """The first thing that is wrong with the claim that it cannot be done."""
    if first_weighings(item, control):
        return item.kind.objection_to(claim, item, allowed(item, control) or 0, control)
    possible = can_be_done(item, control)
    return None if possible is False else Objection(Weakness.POSSIBLE if possible else Weakness.UNDECIDED)
