"""What the writers need from the thing that is exported, and how a tree becomes an outline."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple, Self

from balance_app.drawing.outline import Entry, Outline, made_phrase, trail_phrase
from balance_app.drawing.shapes import Drawing
from balance_app.errors import LimitError
from balance_app.export.formats import MOST_NODES, PICTURES, Format, format_that_holds
from balance_app.export.options import Options, Route, Scope, Style
from balance_app.export.trees import Excerpt, Vertex, descend
from balance_app.search import Control
from balance_app.text import _
from balance_app.text.nouns import Noun

Vet = Callable[[Entry], object]

STRIP_WIDTH = 690

_MOST_SUBTREES_OFFERED = 200
_DEEPEST_SUBTREE_OFFERED = 3


class Table(NamedTuple):
    header: list[str]
    rows: Sequence[Sequence[str | float]]
    caption: str = ""
    """How to use it. A table that has one takes the place of the tree on a page."""


class Subject(ABC):
    """Something to export. It does not change, so a worker thread may read it."""

    has_noun = False

    @property
    def name(self) -> str:
        """What to call it among other subjects. With none, it goes by the names of its scopes."""
        return ""

    @property
    @abstractmethod
    def title(self) -> str:
        """Used unless the user gives one."""

    @property
    @abstractmethod
    def file_stem(self) -> str: ...

    @property
    def scopes(self) -> tuple[Scope, ...]:
        return (Scope.SOLUTIONS,)

    @property
    def styles(self) -> tuple[Style, ...]:
        """Those that suit its puzzle."""
        return (Style.TREE,)

    def with_noun(self, noun: Noun) -> Self:
        return self

    @abstractmethod
    def formats(self, scope: Scope = Scope.SOLUTIONS) -> tuple[Format, ...]: ...

    def can_trim(self, form: Format, scope: Scope) -> bool:
        """Whether a subtree and a depth apply."""
        return False

    def table(self, control: Control) -> Table | None:
        return None


class Strip(NamedTuple):
    """Pictures to be read from top to bottom, and the sentences that go above them."""

    notes: list[str]
    captions: list[str]
    frames: list[Drawing]


class TreeSubject(Subject):
    @abstractmethod
    def notes(self) -> list[str]:
        """The puzzle and the result, in sentences."""

    def tree_notes(self, form: Format, options: Options) -> list[str]:
        """Those of the notes that hold for the tree on show."""
        return self.notes()

    def given(self) -> list[str]:
        """The weighings made before the top of the tree, in words."""
        return []

    @abstractmethod
    def captions(self, options: Options) -> list[str]: ...

    @abstractmethod
    def top(self, scope: Scope, control: Control) -> Vertex:
        """The root of the tree, after whatever it claims has been verified."""

    @abstractmethod
    def most_nodes(self, scope: Scope, control: Control) -> int | None:
        """An upper bound on the size of the whole tree; `None` if it is too large even to count."""

    @abstractmethod
    def json(self, options: Options, control: Control) -> bytes | Iterable[bytes]: ...

    @abstractmethod
    def listing(self, options: Options, control: Control) -> list[str] | None:
        """The lines of its text, where that is something other than notes and a tree."""

    def prose(self, options: Options, control: Control, *, as_list: bool = False) -> list[str] | None:
        """What follows the notes in words or sizes. An indented line belongs to the one above."""
        return None

    def strip(self, options: Options, control: Control) -> Strip | None:
        """What to draw, where that is something other than a tree."""
        return None

    def excerpt(self, form: Format, options: Options, control: Control, vet: Vet | None = None) -> Excerpt:
        """The part that `options` asks for, or `LimitError` if that is too large for the format.

        Before a smaller depth is advised, `vet` sees the tree to that depth, and may refuse it too.
        """
        top, trail = descend(self.top(options.scope, control), options.subtree)
        most = self.most_nodes(options.scope, control)
        excerpt = Excerpt(top, trail, options.depth, most or sys.maxsize).fitted(MOST_NODES[form], control)
        if excerpt.depth != options.depth:
            if vet:
                vet(excerpt.root(control, pictured=form in PICTURES))
            raise too_many_nodes(form, excerpt.depth or 0, most)
        return excerpt

    def excerpt_notes(self, excerpt: Excerpt, form: Format, options: Options) -> list[str]:
        notes = self.tree_notes(form, options)
        if made := _made(excerpt):
            notes.append(_("This is the part after: {trail}.").format(trail=" → ".join(made)))
        return notes

    def outline(self, form: Format, options: Options, control: Control, vet: Vet | None = None) -> Outline:
        """The excerpt, all in words at once."""
        excerpt = self.excerpt(form, options, control, vet)
        root = excerpt.root(control, pictured=form in PICTURES)
        notes = self.excerpt_notes(excerpt, form, options)
        captions = self.captions(options) + (_chip_captions(root) if form in PICTURES else [])
        return Outline(options.title or self.title, notes, root, captions, self.given() + _made(excerpt))

    def subtrees(self, scope: Scope, control: Control) -> list[tuple[Route, str]]:
        """The subtrees near the top, to choose from, each with the way to it in words."""
        found = _forks_below(self.top(scope, control), (), control)
        return [
            (tuple(entry.number for entry in trail), trail_phrase(trail))
            for trail in islice(found, _MOST_SUBTREES_OFFERED)
        ]


def _made(excerpt: Excerpt) -> list[str]:
    return [made_phrase(parent, entry) for parent, entry in pairwise(excerpt.trail)]


def _chip_captions(root: Entry) -> list[str]:
    chips = [chip for _level, entry in root.walk() for chip in entry.cases]
    if not chips:
        return []
    lies = _("A case has a cross for each outcome so far that it makes a lie.")
    return [
        _("Above each weighing are the cases still possible: heavy points down, light up."),
        *([lies] if any(chip.lies for chip in chips) else []),
    ]


def _forks_below(vertex: Vertex, trail: tuple[Entry, ...], control: Control) -> Iterator[tuple[Entry, ...]]:
    for child in vertex.below() or ():
        control.tick()
        if (entry := child.entry()).more and child.below():
            yield (*trail, entry)
            if len(trail) + 1 < _DEEPEST_SUBTREE_OFFERED:
                yield from _forks_below(child, (*trail, entry), control)


def too_many_nodes(form: Format, depth: int, most_nodes: int | None) -> LimitError:
    """`depth` is one that fits the format, or 0 if none does."""
    limit = MOST_NODES[form]
    if most_nodes is None:
        return LimitError(
            "The whole tree is too large. Choose a depth of {depth} or less, or only the solutions.",
            field="depth",
            depth=max(depth, 1),
        )
    other = format_that_holds(max(most_nodes, limit + 1)).extension
    if not depth:
        return LimitError(
            "This tree is too large for {format}, where the limit is {limit:,} nodes. Export it as {other}.",
            field="format",
            format=form.extension,
            limit=limit,
            other=other,
        )
    return LimitError(
        "This tree is too large for {format}, where the limit is {limit:,} nodes. "
        "Choose a depth of {depth} or less, or export it as {other}.",
        field="depth",
        format=form.extension,
        limit=limit,
        depth=depth,
        other=other,
    )
