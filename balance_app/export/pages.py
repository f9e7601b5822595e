"""A subject as pages, for a PDF or a printer."""

from collections.abc import Sequence

from balance_app.drawing.shapes import Drawing, gap
from balance_app.export.formats import Format
from balance_app.export.options import Options
from balance_app.export.paginator import Paginator, on_paper, printable_size
from balance_app.export.picture import heading_lines, prose_lines
from balance_app.export.subject import Block, Figure, Paragraph, Steps, Subject, Table, Tree
from balance_app.export.tables import table_rows
from balance_app.export.tree_pages import add_tree, add_tree_rows
from balance_app.search import Control

_BETWEEN_BLOCKS = 12


def pages(subject: Subject, options: Options, control: Control) -> list[Drawing]:
    document = subject.document(Format.PDF, options, control)
    paginator = Paginator(*printable_size(options.paper))
    title = (options.title or subject.title) if options.heading else ""
    if options.heading and document.has_heading:
        paginator.add(heading_lines(title, document, paginator.width))
    for number, block in enumerate(document.blocks):
        if number:
            paginator.add([gap(_BETWEEN_BLOCKS)])
        _add_block(paginator, block, control)
    return on_paper(paginator.pages, options.paper, document.running_title or title)


def _add_block(paginator: Paginator, block: Block, control: Control) -> None:
    match block:
        case Paragraph() | Steps():
            paginator.add(prose_lines(block, paginator.width, control))
        case Table():
            head, *rows = _narrowed(table_rows(block, control), paginator.width)
            paginator.add_together([head, *rows[:1]])
            for row in rows[1:]:
                # Each new page repeats the head.
                paginator.add_together([row] if paginator.has_room(row.height) else [head, row])
        case Tree():
            (add_tree_rows if block.as_rows else add_tree)(paginator, block.root, control)
        case Figure():
            paginator.add(_narrowed(block.drawings, paginator.width))


def _narrowed(drawings: Sequence[Drawing], width: float) -> list[Drawing]:
    """All shrunk alike, if one is wider than `width`."""
    scale = width / max([width, *(drawing.width for drawing in drawings)])
    return [drawing.scaled(scale) for drawing in drawings]
