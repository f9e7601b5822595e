"""A subject as one picture, for SVG, PNG and the clipboard. Pages draw their heading and prose from here."""

from collections.abc import Iterator

from balance_app.drawing import palette
from balance_app.drawing.lettering import Font, spaced
from balance_app.drawing.outline import Entry
from balance_app.drawing.shapes import Drawing, Inset, gap, stacked, text_lines
from balance_app.drawing.tree_layout import tree_drawing
from balance_app.errors import LimitError
from balance_app.export.formats import Format
from balance_app.export.options import Options
from balance_app.export.subject import Block, Document, Figure, Paragraph, Steps, Subject, Table, Tree
from balance_app.export.tables import table_rows
from balance_app.search import Control

MOST_WIDTH = 4_000
MOST_HEIGHT = 12_000

_TITLE = Font(21, bold=True)
_BODY = Font(13)
_CAPTION = Font(12)
_MARGIN = 28
_BARE_MARGIN = 10
_BETWEEN_BLOCKS = 10
_INDENT = 22
_LEAST_TEXT_WIDTH = 520
_MOST_TEXT_WIDTH = 760


def picture(subject: Subject, form: Format, options: Options, control: Control) -> Drawing:
    document = subject.document(form, options, control)
    can_trim = subject.can_trim(form, options.scope)
    drawings = [_block_drawing(block, can_trim, control) for block in document.blocks]
    body = stacked([part for drawing in drawings for part in (gap(_BETWEEN_BLOCKS), drawing)][1:])
    if not (options.heading and document.has_heading):
        return body.padded(_BARE_MARGIN)
    width = min(max(body.width, _LEAST_TEXT_WIDTH), _MOST_TEXT_WIDTH)
    return stacked([*heading_lines(options.title or subject.title, document, width), body]).padded(_MARGIN)


def _block_drawing(block: Block, can_trim: bool, control: Control) -> Drawing:
    match block:
        case Paragraph() | Steps():
            return stacked(prose_lines(block, _LEAST_TEXT_WIDTH, control))
        case Figure():
            return stacked(block.drawings)
        case Tree() if can_trim:
            return readable_tree(block.root, control)
        case Tree():
            drawing = tree_drawing(block.root, control)
        case Table():
            drawing = stacked(table_rows(block, control))
    if not _is_readable(drawing):
        raise LimitError("This picture would be too large to read. Export it as .pdf.", field="format")
    return drawing


def heading_lines(title: str, document: Document, width: float) -> list[Drawing]:
    """The title, the notes and the captions, line by line, so that a page can end after any line."""
    lines = [*text_lines(title, _TITLE, palette.INK, width), gap(4)]
    for note in document.notes:
        lines += [gap(2), *text_lines(spaced(note), _BODY, palette.INK, width)]
    for caption in document.captions:
        lines += [gap(4), *text_lines(caption, _CAPTION, palette.MUTED, width)]
    return [*lines, gap(16)]


def prose_lines(block: Paragraph | Steps, width: float, control: Control) -> Iterator[Drawing]:
    """Line by line, so that a page can end after any line."""
    for line in block.lines:
        control.tick()
        indent = _INDENT if line.startswith(" ") else 0
        rows = text_lines(spaced(line), _BODY, palette.INK, width - indent)
        indented = [Drawing(indent + row.width, row.height, [Inset(row, indent, 0)]) for row in rows]
        yield from [gap(3 if indent else 12), *indented] if isinstance(block, Steps) else [*indented, gap(2)]


def readable_tree(root: Entry, control: Control) -> Drawing:
    """The tree drawn. If that is too large to read, `LimitError` names a depth that is not."""
    if _is_readable(drawing := tree_drawing(root, control)):
        return drawing
    depth = 0
    while _is_readable(tree_drawing(root.pruned(depth + 1), control)):
        depth += 1
    if not depth:
        raise LimitError("This picture would be too large to read. Export it as .html.", field="format")
    raise LimitError(
        "This picture would be too large to read. Choose a depth of {depth} or less, or export it as .html.",
        field="depth",
        depth=depth,
    )


def _is_readable(drawing: Drawing) -> bool:
    return drawing.width <= MOST_WIDTH and drawing.height <= MOST_HEIGHT
