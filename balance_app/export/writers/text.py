"""Plain text. It has a title only if the user gave one."""

from collections.abc import Iterable, Iterator
from itertools import islice

from balance_app.drawing.outline import Entry, entry_line
from balance_app.export.formats import Format
from balance_app.export.options import Options
from balance_app.export.subject import Document, Figure, Paragraph, Steps, Subject, Table, Tree
from balance_app.search import Control
from balance_app.text.common import columns
from balance_app.text.tree_lines import tree_lines

_LINES_A_PIECE = 500
_BETWEEN_COLUMNS = 3


def write(subject: Subject, options: Options, control: Control) -> Iterator[bytes]:
    """Any refusal comes now. The lines are put together only as the pieces are taken."""
    return _pieces(_lines(subject.document(Format.TEXT, options, control), options.title))


def _pieces(lines: Iterator[str]) -> Iterator[bytes]:
    while some := list(islice(lines, _LINES_A_PIECE)):
        yield "\n".join([*some, ""]).encode()


def _lines(document: Document, title: str) -> Iterator[str]:
    heading = [*filter(None, [title]), *document.notes] if document.has_heading else []
    yield from heading
    for number, block in enumerate(block for block in document.blocks if not isinstance(block, Figure)):
        if heading or number:
            yield ""
        match block:
            case Paragraph() | Steps():
                yield from block.lines
            case Table():
                yield from _table_lines(block)
            case Tree():
                yield from tree_lines(_tree_rows(block.root))


def _table_lines(table: Table) -> Iterable[str]:
    rows = [table.header, *table.text_rows()]
    widths = [max(map(columns, cells)) + _BETWEEN_COLUMNS for cells in zip(*rows, strict=True)]
    for row in rows:
        padded = (cell + " " * (width - columns(cell)) for cell, width in zip(row, widths, strict=True))
        yield "".join(padded).rstrip()


def _tree_rows(entry: Entry, level: int = 0, last: bool = True) -> Iterator[tuple[int, str, bool]]:
    yield level, entry_line(entry), last
    for child in entry.children:
        yield from _tree_rows(child, level + 1, child is entry.children[-1])
