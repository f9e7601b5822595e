"""Named groups of balls, in words."""

from collections.abc import Iterable, Sequence

from balance_app.balls.model.groups import Colour, NamedGroup
from balance_app.text.language import pgettext


def colour_names() -> dict[Colour, str]:
    return {
        Colour.RED: pgettext("of balls", "red"),
        Colour.WHITE: pgettext("of balls", "white"),
        Colour.BLUE: pgettext("of balls", "blue"),
        Colour.GREEN: pgettext("of balls", "green"),
        Colour.YELLOW: pgettext("of balls", "yellow"),
        Colour.PURPLE: pgettext("of balls", "purple"),
        Colour.BLACK: pgettext("of balls", "black"),
        Colour.GOLD: pgettext("of balls", "gold"),
        Colour.SILVER: pgettext("of balls", "silver"),
    }


def group_name(group: NamedGroup) -> str:
    return group.name or colour_names()[group.colour]


def group_names(groups: Sequence[NamedGroup]) -> dict[Iterable[int], str]:
    """As a `Wording` holds them."""
    return {group.members: group_name(group) for group in groups}
