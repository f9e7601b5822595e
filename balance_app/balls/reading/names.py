"""The user's own names for balls, as they type them: all the names, or those of the balls on a pan."""

import re
from collections.abc import Iterator, Mapping

from balance_app.balls.model.ball_lists import parse_balls, plain
from balance_app.balls.model.ballset import BallSet
from balance_app.errors import IllegalError, MalformedError

_LONGEST_NAME = 4

_GAPS = re.compile(r"(?:[\s,;+、&()\[\]{}号和]|\band\b)+")
_DASH = re.compile(r"\s*(?:[-–—~]|\.\.+)\s*|\s+to\s+", re.IGNORECASE)
_NUMBERED_RANGE = re.compile(r"([^0-9-]*)([0-9]{1,3})-\1?([0-9]{1,3})")
_LETTER_RANGE = re.compile(r"([A-Z])-([A-Z])|([a-z])-([a-z])")
_ONE_NAME = re.compile(r"[0-9]+|[^0-9][0-9]*")


def parse_names(text: str, balls: BallSet, kept: Mapping[int, str]) -> dict[int, str]:
    """A name for each ball, from `A-L` or `A1-A4 B1-B4`. A name in `kept` stays with its ball."""
    names = list(_items(text))
    if len(names) < len(balls):
        names = [name for item in names for name in _ONE_NAME.findall(item)]
    if len(names) != len(balls):
        raise IllegalError(
            "Give one name for each of the {count:,} balls. You gave {given:,}.",
            count=len(balls),
            given=len(names),
        )
    _check_names(names)
    staying = {ball: name for ball, name in kept.items() if name in names}
    others = (name for name in names if name not in staying.values())
    return {ball: staying.get(ball) or next(others) for ball in balls}


def _check_names(names: list[str]) -> None:
    for name in names:
        if names.count(name) > 1:
            raise IllegalError(
                "Two balls are called “{name}”. Number them, as in A1 A2 A3.", name=name[:_LONGEST_NAME]
            )
        if len(name) > _LONGEST_NAME:
            raise IllegalError(
                "“{name}” is too long for a ball. Use at most {most} characters.",
                name=name[:60],
                most=_LONGEST_NAME,
            )


def parse_named_balls(text: str, labels: Mapping[int, str]) -> BallSet:
    """As `parse_balls`, where every ball goes by its label. Letter case counts only if two names need it."""
    if not labels:
        return parse_balls(text)
    known = {name.swapcase(): ball for ball, name in labels.items()}
    known |= {name: ball for ball, name in labels.items()}
    names: list[str] = []
    for item in _items(text):
        names += (named := [item] if item in known else _ONE_NAME.findall(item))
        if unknown := [name for name in named if name not in known]:
            raise MalformedError(
                "No ball is called “{name}”. Use the names on the balls, or change them under “Ball names”.",
                name=(item if item.islower() else unknown[0])[:60],
            )
    balls = BallSet(known[name] for name in names)
    if len(balls) < len(names):
        raise IllegalError("“{text}” names a ball twice.", text=text.strip()[:60])
    return balls


def _items(text: str) -> Iterator[str]:
    """The words of a list, with its ranges written out."""
    for item in filter(None, _GAPS.split(_DASH.sub("-", plain(text)))):
        if (found := _NUMBERED_RANGE.fullmatch(item)) and int(found[2]) < int(found[3]):
            yield from (f"{found[1]}{number}" for number in range(int(found[2]), int(found[3]) + 1))
        elif _LETTER_RANGE.fullmatch(item) and item[0] < item[2]:
            yield from map(chr, range(ord(item[0]), ord(item[2]) + 1))
        else:
            yield item
