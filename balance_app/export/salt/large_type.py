"""Salt's pages are read at arm's length, beside a balance, so they are laid out small and then enlarged."""

from balance_app.drawing.shapes import Drawing, Inset, stacked
from balance_app.export.options import Options
from balance_app.export.paginator import Paginator, printable_size
from balance_app.export.picture import heading_lines
from balance_app.export.subject import Document, Figure, Tree
from balance_app.export.tree_pages import add_tree, add_tree_rows
from balance_app.search import Control

_ENLARGEMENT = 1.2
_MOST_PAGES_FROM_ONE = 3


def in_large_type(document: Document, title: str, options: Options, control: Control) -> Document:
    """The same document as whole pages. A tree that can be seen at a glance is not cut up to enlarge it."""
    pages = _pages(document, title, options, control, _ENLARGEMENT)
    is_drawn_tree = any(isinstance(block, Tree) and not block.as_rows for block in document.blocks)
    if is_drawn_tree and 1 < len(pages) <= _MOST_PAGES_FROM_ONE:
        ordinary = _pages(document, title, options, control, 1)
        pages = ordinary if len(ordinary) == 1 else pages
    return Document([], [Figure(pages)], has_heading=False)


def _pages(document: Document, title: str, options: Options, control: Control, scale: float) -> list[Drawing]:
    """A figure has its own sizes of type, and keeps them."""
    width, height = (side / scale for side in printable_size(options.paper))
    paginator = Paginator(width, height)
    if options.heading:
        paginator.add(heading_lines(options.title or title, document, width))
    for block in document.blocks:
        if isinstance(block, Tree):
            (add_tree_rows if block.as_rows else add_tree)(paginator, block.root, control)
        elif isinstance(block, Figure):
            paginator.add(drawing.scaled(1 / scale) for drawing in block.drawings)
    # Each is a full page high, so that the page numbers in a tree stay true.
    return [Drawing(width, height, [Inset(stacked(page), 0, 0)]).scaled(scale) for page in paginator.pages]
