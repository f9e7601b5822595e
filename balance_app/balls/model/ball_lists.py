"""Lists of balls as people type them."""

import re
import unicodedata
from typing import NamedTuple

from balance_app.balls.model.ballset import BallSet
from balance_app.errors import IllegalError, MalformedError

_GAPS = r"[\s,;+、和&#()\[\]{}\"“”]"
_DASH = r"\s*(?:[-–—~]|\.\.+)\s*"
_ITEM = re.compile(
    rf"(?P<first>[0-9]{{1,9}})(?:{_DASH}(?P<last>[0-9]{{1,9}}))?(?![0-9])"
    rf"|(?P<from>[A-Z])(?:{_DASH}(?P<to>[A-Z]))?"
    rf"|{_GAPS}+|[.。]\s*$|(?P<other>.)"
)
# These words count as words only beside numbers or single letters: COIN alone is four balls.
_JOINING_WORD = re.compile(r"(?:(?<=[0-9])|(?<=\b[A-Z]))(?:,(?= +AND))? +(TO|AND) +(?=[0-9]|[A-Z]\b)")
_WORD_BESIDE_NUMBERS = re.compile(r"\b(?:WEIGH|BALLS?|COINS?)\b|[号球]")
_WORD = re.compile(r"[A-Z]{2,}|[A-Z][0-9]+")
_CIRCLED = "[①-⑳]"


class Run(NamedTuple):
    """One ball or one range of balls, and whether it was written in letters."""

    balls: range
    lettered: bool


def plain(text: str) -> str:
    """The text with full-width digits, letters and punctuation made ordinary. ①② stays two numbers."""
    text = re.sub(rf"^\s*({_CIRCLED})(?!.*{_CIRCLED})", r"\1.", text)
    return unicodedata.normalize("NFKC", re.sub(rf"({_CIRCLED})(?!\.)", r" \1 ", text)).strip()


def letter_number(letter: str) -> int:
    return ord(letter) - ord("A") + 1


def read_runs(text: str) -> list[Run]:
    runs = []
    for item in _ITEM.finditer(_without_words(plain(text).upper())):
        if item["other"]:
            raise _not_balls(text)
        if item["first"]:
            first, last = int(item["first"]), int(item["last"] or item["first"])
        elif item["from"]:
            first, last = letter_number(item["from"]), letter_number(item["to"] or item["from"])
        else:
            continue
        if last < first:
            raise MalformedError("The range {range} runs backwards.", range=item[0])
        runs.append(Run(range(first, last + 1), bool(item["from"])))
    return runs


def _without_words(text: str) -> str:
    """Drop words such as "ball" and "and". Beside numbers any other word is refused, not read as balls."""
    text = _JOINING_WORD.sub(lambda word: "-" if word[1] == "TO" else " ", text)
    if re.search("[0-9]", text) and (word := _WORD.search(text := _WORD_BESIDE_NUMBERS.sub(" ", text))):
        raise _not_balls(word[0].lower())
    return text


def _not_balls(text: str) -> MalformedError:
    return MalformedError(
        "“{text}” is not a list of balls. Use numbers, letters or ranges, such as 1-4 7.",
        text=text.strip()[:60],
    )


def parse_balls(text: str) -> BallSet:
    """Read `1 2 3`, `1-4, 7` or `ABCD`. A to Z stand for 1 to 26."""
    runs = [run.balls for run in read_runs(text)]
    balls = BallSet.from_runs(runs)
    if len(balls) != sum(map(len, runs)):
        raise IllegalError("“{text}” names a ball twice.", text=text.strip()[:60])
    return balls
