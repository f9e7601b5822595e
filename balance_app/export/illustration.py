"""Figures: what is exported as it is drawn, and is not a whole plan."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from balance_app.drawing.outline import Entry
from balance_app.drawing.shapes import Drawing, gap
from balance_app.drawing.tree_layout import tree_drawing
from balance_app.export.formats import Format
from balance_app.export.options import Scope
from balance_app.export.subject import Subject
from balance_app.search import Control
from balance_app.text import _
from balance_app.text.common import columns


class FigureSubject(Subject):
    @property
    def name(self) -> str:
        return self.title

    def formats(self, scope: Scope = Scope.SOLUTIONS) -> tuple[Format, ...]:
        return Format.PNG, Format.SVG, Format.PDF

    def remarks(self, control: Control) -> list[str]:
        """The sentences of its heading."""
        return []

    def as_text(self, title: str, control: Control) -> str:
        """For one that has a table: its remarks, and the table in columns."""
        table = self.table(control)
        assert table
        rows = [
            [f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row] for row in table.rows
        ]
        widths = [max(map(columns, cells)) for cells in zip(table.header, *rows, strict=True)]
        lines = [
            "".join(cell + " " * (width + 3 - columns(cell)) for cell, width in zip(row, widths, strict=True))
            for row in (table.header, *rows)
        ]
        return "\n".join([*filter(None, [title]), *self.remarks(control), "", *map(str.rstrip, lines), ""])

    @abstractmethod
    def blocks(self, control: Control) -> list[Drawing]:
        """One below another. A page may end after any of them."""


@dataclass(frozen=True)
class ShownTree(FigureSubject):
    """A tree as the window has it, folded and unfinished. Weighings that were set aside have roots too."""

    pane: str
    statement: str
    roots: Sequence[Entry]

    @property
    def title(self) -> str:
        return self.pane

    @property
    def name(self) -> str:
        return _("{pane}, as it is shown").format(pane=self.pane)

    @property
    def file_stem(self) -> str:
        return "tree"

    def remarks(self, control: Control) -> list[str]:
        return [self.statement]

    def blocks(self, control: Control) -> list[Drawing]:
        return [part for root in self.roots for part in (gap(10), tree_drawing(root, control))][1:]
