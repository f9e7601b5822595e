"""A subject as one picture: a title, the puzzle, and the tree or the figure."""

from collections.abc import Sequence
from functools import partial

from balance_app.drawing import palette
from balance_app.drawing.lettering import Font, spaced
from balance_app.drawing.outline import Entry
from balance_app.drawing.shapes import Drawing, gap, stacked, text_lines
from balance_app.drawing.tree_layout import tree_drawing
from balance_app.errors import LimitError
from balance_app.export.formats import Format
from balance_app.export.illustration import FigureSubject
from balance_app.export.options import Options
from balance_app.export.subject import Subject, TreeSubject
from balance_app.search import Control

MOST_WIDTH = 4_000
MOST_HEIGHT = 12_000

_TITLE = Font(21, bold=True)
_NOTE = Font(13)
_CAPTION = Font(12)
_MARGIN = 28
_BARE_MARGIN = 10
_TEXT_WIDTHS = 520, 760


def picture(subject: Subject, form: Format, options: Options, control: Control) -> Drawing:
    notes, captions, body = _contents(subject, form, options, control)
    if not options.heading:
        return body.padded(_BARE_MARGIN)
    narrowest, widest = _TEXT_WIDTHS
    head = heading(options.title or subject.title, notes, captions, min(max(body.width, narrowest), widest))
    return stacked([*head, body]).padded(_MARGIN)


def _contents(
    subject: Subject, form: Format, options: Options, control: Control
) -> tuple[list[str], list[str], Drawing]:
    """The notes, the captions and the figure."""
    if isinstance(subject, FigureSubject):
        if not _readable(body := stacked(subject.blocks(control))):
            raise LimitError("This picture would be too large to read. Export it as .pdf.", field="format")
        return subject.remarks(control), [], body
    assert isinstance(subject, TreeSubject)
    if strip := subject.strip(options, control):
        return strip.notes, strip.captions, stacked(strip.frames)
    draw = partial(_readable_drawing, control=control)
    outline = subject.outline(form, options, control, vet=draw)
    return outline.notes, outline.captions, draw(outline.root)


def heading(title: str, notes: Sequence[str], captions: Sequence[str], width: float) -> list[Drawing]:
    """Line by line, so that a page can end after any of them."""
    lines = [*text_lines(title, _TITLE, palette.INK, width), gap(4)]
    for note in notes:
        lines += [gap(2), *text_lines(spaced(note), _NOTE, palette.INK, width)]
    for caption in captions:
        lines += [gap(4), *text_lines(caption, _CAPTION, palette.MUTED, width)]
    return [*lines, gap(16)]


def _readable_drawing(root: Entry, control: Control) -> Drawing:
    if _readable(drawing := tree_drawing(root, control)):
        return drawing
    raise _too_large(root, control)


def _readable(drawing: Drawing) -> bool:
    return drawing.width <= MOST_WIDTH and drawing.height <= MOST_HEIGHT


def _too_large(root: Entry, control: Control) -> LimitError:
    depth = 0
    while _readable(tree_drawing(root.pruned(depth + 1), control)):
        depth += 1
    if not depth:
        return LimitError("This picture would be too large to read. Export it as .html.", field="format")
    return LimitError(
        "This picture would be too large to read. Choose a depth of {depth} or less, or export it as .html.",
        field="depth",
        depth=depth,
    )
