"""Named groups of balls, in words."""

from collections.abc import Sequence

from balance_app.balls.model.groups import Colour, NamedGroup
from balance_app.text.language import _, ngettext, pgettext
from balance_app.text.nouns import Noun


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


def with_group(ball: int, group: NamedGroup) -> str:
    return _("{ball} ({group})").format(ball=ball, group=group_name(group))


def groups_sentence(groups: Sequence[NamedGroup], noun: Noun) -> str:
    if not groups:
        return ""
    clauses = (
        noun.reword(
            ngettext("ball {balls} is {name}", "balls {balls} are {name}", len(group.members))
        ).format(balls=group.members, name=group_name(group))
        for group in groups
    )
    return _("Of these, {groups}.").format(groups=_("; ").join(clauses))
