"""Subjects that show one thing as it stands on screen, such as a chart or a table, and not a whole plan."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from balance_app.drawing.outline import Entry
from balance_app.export.formats import Format
from balance_app.export.options import Options, Scope
from balance_app.export.subject import Block, Document, Subject, Tree
from balance_app.search import Control
from balance_app.text import _


class FigureSubject(Subject):
    """Give it `blocks`, and it can be written as a picture. With a table among them, add text formats."""

    @property
    def name(self) -> str:
        return self.title

    def formats(self, scope: Scope = Scope.SOLUTIONS) -> tuple[Format, ...]:
        return Format.PNG, Format.SVG, Format.PDF

    def notes(self, control: Control) -> list[str]:
        """The sentences below its title."""
        return []

    @abstractmethod
    def blocks(self, control: Control) -> list[Block]: ...

    def document(self, form: Format, options: Options, control: Control) -> Document:
        return Document(self.notes(control), self.blocks(control))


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

    def notes(self, control: Control) -> list[str]:
        return [self.statement]

    def blocks(self, control: Control) -> list[Block]:
        return [Tree(root) for root in self.roots]
