"""A subject as pages, for a PDF or a printer."""

from collections.abc import Sequence

from balance_app.drawing.shapes import Drawing, gap
from balance_app.export.formats import Format
from balance_app.export.options import Options
from balance_app.export.paginator import Paginator, on_paper, printable_size
from balance_app.export.picture import heading_lines, prose_lines
from balance_app.export.subject import Block, Document, Figure, Paragraph, Steps, Subject, Table, Tree
from balance_app.export.tables import table_rows
from balance_app.export.tree_pages import add_tree, add_tree_rows
from balance_app.search import Control

_BETWEEN_BLOCKS = 12
_MOST_PAGES_FROM_ONE = 3


def pages(subject: Subject, options: Options, control: Control) -> list[Drawing]:
    document = subject.document(Format.PDF, options, control)
    title = (options.title or subject.title) if options.heading else ""
    laid_out = _laid_out(document, title, options, control)
    is_drawn_tree = any(isinstance(block, Tree) and not block.as_rows for block in document.blocks)
    if document.enlargement > 1 and is_drawn_tree and 1 < len(laid_out) <= _MOST_PAGES_FROM_ONE:
        # A tree that can be seen at a glance is not cut up to enlarge it.
        plain = _laid_out(document._replace(enlargement=1), title, options, control)
        laid_out = plain if len(plain) == 1 else laid_out
    return on_paper(laid_out, options.paper, document.running_title or title)


def _laid_out(document: Document, title: str, options: Options, control: Control) -> list[list[Drawing]]:
    """Enlarged pages are laid out on smaller paper."""
    scale = document.enlargement
    paginator = Paginator(*(side / scale for side in printable_size(options.paper)))
    if options.heading and document.has_heading:
        paginator.add(heading_lines(title, document, paginator.width))
    for number, block in enumerate(document.blocks):
        if number:
            paginator.add([gap(_BETWEEN_BLOCKS)])
        if isinstance(block, Figure) and scale > 1:
            block = Figure([drawing.scaled(1 / scale) for drawing in block.drawings])
        _add_block(paginator, block, control)
    return (
        [[part.scaled(scale) for part in page] for page in paginator.pages] if scale > 1 else paginator.pages
    )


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
