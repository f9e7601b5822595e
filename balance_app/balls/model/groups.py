"""Groups of balls with a name and a colour. They change how a puzzle is shown and told, and no rule."""

from collections.abc import Sequence
from enum import StrEnum, auto

import msgspec

from balance_app.balls.model.ball_lists import parse_balls
from balance_app.balls.model.ballset import BallSet
from balance_app.balls.model.puzzle import Puzzle
from balance_app.errors import IllegalError, InputError, LimitError, MalformedError

MOST_GROUPS = 9
LONGEST_GROUP_NAME = 20


class Colour(StrEnum):
    RED = auto()
    WHITE = auto()
    BLUE = auto()
    GREEN = auto()
    YELLOW = auto()
    PURPLE = auto()
    BLACK = auto()
    GOLD = auto()
    SILVER = auto()


class NamedGroup(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`balls` is a typed list, such as "1-4 7". With no `name`, the group is called by its colour."""

    balls: str
    colour: Colour
    name: str = ""

    @property
    def members(self) -> BallSet:
        return parse_balls(self.balls)


def check_groups(puzzle: Puzzle, groups: Sequence[NamedGroup]) -> None:
    if len(groups) > MOST_GROUPS or any(len(group.name) > LONGEST_GROUP_NAME for group in groups):
        raise LimitError(
            "There can be {groups} named groups, each with a name of up to {letters} letters.",
            field="group",
            groups=MOST_GROUPS,
            letters=LONGEST_GROUP_NAME,
        )
    named = BallSet()
    for group in groups:
        try:
            puzzle.check_balls(members := group.members)
        except InputError as error:
            raise MalformedError("Named groups: {cause}", field="group", cause=error) from error
        if not members:
            raise MalformedError("Say which balls each line is about, such as 1-4 7.", field="group")
        if twice := named & members:
            raise IllegalError("Ball {ball} is in two named groups.", field="group", ball=twice.lowest)
        named |= members


def groups_within(puzzle: Puzzle, groups: Sequence[NamedGroup]) -> tuple[NamedGroup, ...]:
    """The groups without the balls that this puzzle does not have. A group left empty is dropped."""
    kept = ((group, group.members & puzzle.all_balls) for group in groups)
    return tuple(NamedGroup(str(balls), group.colour, group.name) for group, balls in kept if balls)
