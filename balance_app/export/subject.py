"""What can be exported. A `Subject` gives a `Document` of blocks, and a writer turns those into a file."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from balance_app.drawing.outline import Entry
from balance_app.drawing.shapes import Drawing
from balance_app.export.formats import Format
from balance_app.export.options import Options, Scope, Style
from balance_app.search import Control
from balance_app.text.wording import Noun, worded


class Paragraph(NamedTuple):
    """Lines that follow one another with no space between. They are read once, so may be made lazily."""

    lines: Iterable[str]


class Steps(NamedTuple):
    """Instructions. A line at the margin begins a step, and the indented lines below belong to it."""

    lines: Sequence[str]


class Table(NamedTuple):
    header: list[str]
    rows: Sequence[Sequence[str | float]]
    least_width: float = 0
    """In pixels, where it is drawn. A narrower table is stretched to this."""

    def text_rows(self) -> list[list[str]]:
        """The rows as a person reads them, with fractions to two places."""
        return [
            [f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row] for row in self.rows
        ]


class Tree(NamedTuple):
    root: Entry
    before: Sequence[str] = ()
    """The weighings that were made before the root, each in words. The web page numbers on from them."""
    as_rows: bool = False
    """Whether pages list it as indented rows, which suits a very wide tree, instead of drawing it."""


class Figure(NamedTuple):
    """Drawings, one below another. A page may end after any of them. The formats for text leave it out."""

    drawings: Sequence[Drawing]


Block = Paragraph | Steps | Table | Tree | Figure


class Document(NamedTuple):
    """What a file holds for a person to read: a heading of title, notes and captions, and then blocks."""

    notes: Sequence[str]
    """The puzzle and the result, in sentences."""
    blocks: Sequence[Block] = ()
    captions: Sequence[str] = ()
    """How to read the picture. Only PDF, SVG and PNG show them."""
    has_heading: bool = True
    """False if the blocks give the title in a way of their own."""
    running_title: str = ""
    """For the foot of each page, where that is not the title."""
    enlargement: float = 1
    """Of the type on pages, for what is read at arm's length. A figure keeps its own size."""

    @property
    def tree(self) -> Tree:
        """For the formats that hold one tree and no other block."""
        return next(block for block in self.blocks if isinstance(block, Tree))


class Subject(ABC):
    """Something to export. It does not change, so a worker thread may read it.

    CSV is written from its `table`, JSON from its `json`, and every other format from its `document`. It
    needs only those that its `formats` call for.
    """

    has_noun = False
    """Whether the user can choose what its things are called."""
    groups: Sequence[Any] = ()
    """The user's names for groups of those things."""

    @property
    def name(self) -> str:
        """What the export dialog lists it as. With none, the dialog lists its scopes instead."""
        return ""

    @property
    @abstractmethod
    def title(self) -> str:
        """Used unless the user gives one."""

    @property
    @abstractmethod
    def file_stem(self) -> str:
        """The name to suggest for its file, without the extension."""

    @property
    def scopes(self) -> tuple[Scope, ...]:
        """The parts of it that can be exported, the likeliest choice first."""
        return (Scope.SOLUTIONS,)

    @property
    def styles(self) -> tuple[Style, ...]:
        """The styles that it can be told in."""
        return (Style.TREE,)

    @property
    def solution(self) -> object | None:
        """The solver's result that it shows, if any. A worksheet can be made from that."""
        return None

    @property
    def was_stopped(self) -> bool:
        """Whether it shows the result of a search that was stopped early."""
        return False

    def worded(self, noun: Noun) -> AbstractContextManager[None]:
        """Whoever asks for its sentences does so inside this."""
        return worded(noun=noun)

    @abstractmethod
    def formats(self, scope: Scope = Scope.SOLUTIONS) -> tuple[Format, ...]:
        """The formats that it can be written in, the likeliest choice first."""

    def can_trim(self, form: Format, scope: Scope) -> bool:
        """Whether a subtree and a depth can be chosen."""
        return False

    def document(self, form: Format, options: Options, control: Control) -> Document:
        raise NotImplementedError

    def table(self, control: Control) -> Table:
        raise NotImplementedError

    def json(self, options: Options, control: Control) -> bytes | Iterable[bytes]:
        raise NotImplementedError
