"""What a user can choose about an export."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum

from balance_app.errors import IllegalError, LimitError, MalformedError, member
from balance_app.text.wording import Noun

MOST_TITLE_LENGTH = 200

Route = tuple[int, ...]
"""The way down to a node: the number of the branch taken at each level, counted from 1."""

_OUTCOME_NUMBERS = {"L": 1, ">": 1, "B": 2, "=": 2, "R": 3, "<": 3}


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


class Scope(StrEnum):
    """Which part of a subject to export. One that offers no choice has only `SOLUTIONS`."""

    GAME = "game"
    """The weighings that the player made."""
    CHOSEN = "chosen"
    """One solution."""
    SOLUTIONS = "solutions"
    TREE = "tree"
    EXPANDED = "expanded"
    """The tree as far as it is opened in the window."""


class Style(StrEnum):
    """How to tell a plan: as a tree, as numbered steps in words, or by the sizes of its groups."""

    TREE = "tree"
    WORDS = "words"
    SIZES = "sizes"


@dataclass(frozen=True, kw_only=True)
class Options:
    """`depth` counts the weighings shown from the top of the `subtree`; `None` is all of them."""

    subtree: Route = ()
    depth: int | None = None
    title: str = ""
    heading: bool = True
    """Whether a picture has its title and the sentences above it."""
    paper: Paper = Paper.A4
    scope: Scope = Scope.SOLUTIONS
    summary: bool = False
    """Leave the tree or the solutions out of text and JSON."""
    style: Style = Style.TREE
    noun: Noun = Noun.BALLS

    def __post_init__(self) -> None:
        object.__setattr__(self, "style", member(Style, self.style, "style"))
        object.__setattr__(self, "noun", member(Noun, self.noun, "noun"))
        if self.depth is not None and self.depth < 1:
            raise IllegalError("The depth must be at least 1.", field="depth")
        if len(self.title) > MOST_TITLE_LENGTH:
            raise LimitError(
                "A title can have at most {limit} characters.", field="title", limit=MOST_TITLE_LENGTH
            )
        object.__setattr__(self, "title", _one_line(self.title))

    @property
    def trimmed(self) -> bool:
        """Whether only part of a tree is wanted."""
        return bool(self.subtree) or self.depth is not None


def _one_line(text: str) -> str:
    """`text` without line breaks, which could start new markup, or characters that XML forbids."""
    kept = (
        " " if unicodedata.category(letter) in ("Cc", "Cs") or letter in "\ufffe\uffff" else letter
        for letter in text
    )
    return " ".join("".join(kept).split())


def parse_subtree(text: str) -> Route:
    """Read outcomes, such as `LB` or `>=`, or branch numbers, such as `2.1`."""
    plain = unicodedata.normalize("NFKC", text).upper()
    items = re.findall(r"[0-9]{1,9}|[^\s.,]", plain)
    if not all(item in _OUTCOME_NUMBERS or (item.isascii() and item.isdigit()) for item in items):
        raise MalformedError(
            "“{text}” does not name a branch. Give outcomes (L left heavy, B balanced, R right heavy), "
            "such as LB, or branch numbers, such as 2.1.",
            field="subtree",
            text=text[:60],
        )
    return tuple(_OUTCOME_NUMBERS.get(item) or int(item) for item in items)
