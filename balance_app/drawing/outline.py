"""A node of a tree put into words: the one form that is drawn and written, whichever game it came from."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

import msgspec

from balance_app.text import _
from balance_app.text.tree_lines import after_branch


class Role(Enum):
    """What kind of node an entry is. That decides how it is drawn and worded."""

    WEIGHING = auto()
    """A weighing to make. Its branches are the outcomes."""
    ANSWER = auto()
    OPEN = auto()
    """An end of a player's tree that still needs a weighing."""
    STEP = auto()
    """A weighing that was made by choice, as for salt. Its branches are those that can follow."""
    SOLUTION = auto()
    """A step that solves the puzzle."""


class Tint(Enum):
    """What a case or an answer says of its balls. Each has a colour, and the first two a mark."""

    HEAVY = auto()
    LIGHT = auto()
    FAKE = auto()
    GENUINE = auto()


class Chip(NamedTuple):
    """A case in brief: its heavy balls, its light ones or both, and how many outcomes it makes false."""

    parts: tuple[tuple[str, Tint], ...]
    lies: int = 0


class Badge(NamedTuple):
    text: str
    colour: str


class Entry(msgspec.Struct, gc=False):
    """A node of a tree, with all that is said or drawn of it."""

    role: Role
    text: str
    branch: str = ""
    """The label of the branch that leads here."""
    number: int = 0
    """The number of that branch, counted from 1; on a digital scale, its reading."""
    pans: tuple[str, str] | None = None
    """What is on each pan. A digital scale has nothing on the second."""
    notes: tuple[str, ...] = ()
    cases: tuple[Chip, ...] = ()
    """The cases still possible on arriving here, where they are few enough to draw."""
    tint: Tint | None = None
    badge: Badge | None = None
    """In a player's tree: whether its branch is finished, open or too late."""
    aside: bool = False
    """Whether it is a weighing that the player tried and then replaced."""
    cups: bool = False
    """Whether the last thing named on each pan is a cup, which keeps the poured salt apart."""
    played: bool = False
    """Whether it is a weighing of a game, and so lists only the outcome that was seen."""
    instructions: str = ""
    """How to carry out a step, where `text` is too short to say."""
    promising: bool = False
    """Whether to mark it as on the way to a solution, or to where the player stands."""
    more: bool = False
    """Whether the tree goes on below it, though no children are listed."""
    reference: str = ""
    """If there is `more`: where to find it, such as on another page."""
    children: list["Entry"] = []

    @property
    def choice(self) -> str:
        """What a reader saw or chose in order to get here."""
        return self.branch if self.role in (Role.WEIGHING, Role.ANSWER) else self.text

    @property
    def on_platter(self) -> bool:
        """Whether it is a weighing on a digital scale."""
        return self.role is Role.WEIGHING and self.pans is not None and not self.pans[1]

    @property
    def height(self) -> int:
        """How many levels there are below it."""
        return max(level for level, _entry in self.walk())

    def walk(self) -> Iterator[tuple[int, "Entry"]]:
        """Each entry with its level, parents first, in reading order."""
        stack = [(0, self)]
        while stack:
            level, entry = stack.pop()
            yield level, entry
            stack += [(level + 1, child) for child in reversed(entry.children)]

    def pruned(self, depth: int) -> "Entry":
        """A copy that ends `depth` levels down."""
        if not depth:
            return msgspec.structs.replace(self, children=[], more=self.more or bool(self.children))
        return msgspec.structs.replace(self, children=[child.pruned(depth - 1) for child in self.children])


def trail_phrase(trail: Iterable[Entry]) -> str:
    """The way down to a node, such as "balanced → left heavy"."""
    return " → ".join(entry.choice for entry in trail)


def made_phrase(parent: Entry, entry: Entry) -> str:
    """The weighing that leads from `parent` to `entry`, in full."""
    weighing = parent.text if parent.role is Role.WEIGHING else entry.text
    return with_detail(weighing, entry.branch)


def with_detail(weighing: str, detail: str) -> str:
    return _("{weighing} ({detail})").format(weighing=weighing, detail=detail)


def remarks(entry: Entry) -> list[str]:
    """An entry's notes, and where its children are if they are not listed."""
    return [*entry.notes, entry.reference or _("continues…")] if entry.more else list(entry.notes)


def headline(entry: Entry) -> str:
    """The text of an entry, with a mark if it is a solution."""
    return f"✓ {entry.text}" if entry.role is Role.SOLUTION else entry.text


def entry_line(entry: Entry) -> str:
    """All the words of an entry on one line of plain text."""
    line = after_branch(entry.branch, headline(entry))
    return f"{line}  ({'; '.join(remarks(entry))})" if entry.notes or entry.more else line
