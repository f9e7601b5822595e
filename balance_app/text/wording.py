"""How sentences are worded: the language, what is weighed, the balls' names, and whether to speak of bits.

A function that makes a sentence takes none of these. It follows the `Wording` in force.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TypedDict, Unpack


class Noun(StrEnum):
    """What is weighed. A noun rewords messages about balls, so that none is translated three times."""

    BALLS = "balls"
    COINS = "coins"
    PARTS = "parts"

    def reword(self, message: str) -> str:
        for pattern, replacement in _REWORDINGS[self]:
            message = re.sub(pattern, replacement, message)
        return message


# Not a {placeholder}, an --option or a key of a file.
_BALL = r"(?<![{-])\bball(?=s?\b(?! =))"
_CAPITAL = r"\bBall(?=s?\b)"
# The measure word, where it counts balls and not answers.
_MEASURE = "((?:每边|排除)[^，。个]*)个|个(?=[^，。：个]*(?:球|[次正]品))"

_REWORDINGS = {
    Noun.BALLS: [],
    Noun.COINS: [
        (_BALL, "coin"),
        (_CAPITAL, "Coin"),
        (_MEASURE, r"\1枚"),
        ("次品", "假币"),
        ("正品", "真币"),
        ("球", "硬币"),
    ],
    Noun.PARTS: [(_BALL, "part"), (_CAPITAL, "Part"), ("球", "零件")],
}


@dataclass(frozen=True)
class Wording:
    language: str = "en"
    noun: Noun = Noun.BALLS
    labels: Mapping[int, str] = field(default_factory=dict)
    """The user's own names for balls, such as letters. Any other ball goes by its number."""
    groups: Mapping[Iterable[int], str] = field(default_factory=dict)
    """The names of groups of balls."""
    puzzle: object = None
    """The one that is spoken of. It may have terms of its own, as sorting has."""
    bits: bool = True
    """Young pupils do better with counting alone."""

    def __post_init__(self) -> None:
        own = {ball: label for ball, label in self.labels.items() if label and label != str(ball)}
        object.__setattr__(self, "labels", own)

    def label(self, ball: int) -> str:
        return self.labels.get(ball) or str(ball)


class Changes(TypedDict, total=False):
    language: str
    noun: Noun
    labels: Mapping[int, str]
    groups: Mapping[Iterable[int], str]
    puzzle: object
    bits: bool


_usual = Wording()
_in_force: ContextVar[Wording] = ContextVar("wording")


def wording() -> Wording:
    return _in_force.get(_usual)


def set_wording(**changes: Unpack[Changes]) -> None:
    """For the whole program, from now on."""
    global _usual
    _usual = replace(_usual, **changes)


@contextmanager
def worded(base: Wording | None = None, **changes: Unpack[Changes]) -> Iterator[None]:
    """For the sentences that this thread makes inside the block. The `base` is otherwise the one in force."""
    token = _in_force.set(replace(base or wording(), **changes))
    try:
        yield
    finally:
        _in_force.reset(token)
