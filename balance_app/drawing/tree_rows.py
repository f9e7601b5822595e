"""A tree of steps as indented rows. However wide the tree, the type keeps its size."""

from collections.abc import Iterator
from itertools import pairwise

from balance_app.drawing import palette
from balance_app.drawing.lettering import Font
from balance_app.drawing.outline import Entry, Role, remarks
from balance_app.drawing.shapes import Box, Drawing, Inset, Line, Shape, stacked, text_lines
from balance_app.text import _

_SIZE = 11.5
_INDENT = 16
_MOST_INDENT = 110
_PADDING = 3
_COLUMN_ENDS = 0.3, 0.67, 1

Trail = tuple[Entry, ...]


def rows_caption() -> str:
    return _(
        "Each row is a weighing that can follow the one it hangs from. A solution is shaded, and the rows "
        "that lead to one are bold. Only the rows that were on show are listed."
    )


def tree_rows(root: Entry, width: float) -> Iterator[tuple[Trail, Drawing]]:
    """For each node in reading order: its ancestors from the root down, and its row."""
    indent = min(_INDENT, _MOST_INDENT / max(root.height, 1))
    path: list[Entry] = []
    for level, entry in root.walk():
        path[level:] = [entry]
        yield tuple(path[:-1]), _row(path, indent, width)


def _row(path: list[Entry], indent: float, width: float) -> Drawing:
    entry, level = path[-1], len(path) - 1
    solution = entry.role is Role.SOLUTION
    plain, strong = Font(_SIZE), Font(_SIZE, bold=solution or entry.promising)
    notes = remarks(entry)[entry.cups :]  # The first would explain the cups, at length and on most rows.
    method = _("{method}, using two cups").format(method=entry.branch) if entry.cups else entry.branch
    cells = (
        (entry.text, strong, palette.ACCENT if solution else palette.INK),
        (method, plain, palette.INK),
        ("; ".join(notes), plain, palette.MUTED),
    )
    words, left = [], level * indent + _PADDING
    for (text, font, colour), end in zip(cells, _COLUMN_ENDS, strict=True):
        words.append(Inset(stacked(text_lines(text, font, colour, end * width - left - 8)), left, _PADDING))
        left = end * width
    height, start = max(cell.drawing.height for cell in words) + 2 * _PADDING, level * indent
    shapes: list[Shape] = [Line([(start, height), (width, height)], palette.GRID, 0.6)]
    if solution:
        shapes.append(Box(start, 0, width - start, height, palette.ACCENT_WASH, palette.ACCENT, radius=3))
    middle = _PADDING + plain.line_height / 2
    for depth, (parent, child) in enumerate(pairwise(path)):
        x = (depth + 0.5) * indent
        if child is not parent.children[-1]:
            shapes.append(Line([(x, 0), (x, height)], palette.RULE))
        if child is entry:
            shapes.append(Line([(x, 0), (x, middle), (start, middle)], palette.RULE))
    return Drawing(width, height, [*shapes, *words])
