"""A subject as pages: the tree with cross-references between its parts, a figure, or a handout."""

from collections.abc import Iterable, Sequence

from balance_app.drawing import palette
from balance_app.drawing.lettering import Font, spaced, wrapped
from balance_app.drawing.outline import Entry, trail_phrase
from balance_app.drawing.shapes import Drawing, Figure, Inset, Text, gap, stacked, text_lines
from balance_app.drawing.tree_layout import tree_drawing
from balance_app.drawing.tree_rows import rows_caption, tree_rows
from balance_app.export.formats import Format
from balance_app.export.illustration import FigureSubject, ShownTree
from balance_app.export.options import Options, Paper, Scope
from balance_app.export.picture import heading
from balance_app.export.sheet import SheetSubject
from balance_app.export.subject import Subject, Table, TreeSubject
from balance_app.export.tables import Grid, decoding_grid
from balance_app.export.tree_pages import LEAST_SCALE, Cutter, Part
from balance_app.search import Control
from balance_app.text import _

PAPER_SIZES = {Paper.A4: (793.7, 1122.5), Paper.LETTER: (816.0, 1056.0)}

_MARGIN = 48
_FOOTER = 22
_PART_HEADING = Font(13, bold=True)
_SMALL = Font(11)
_PROSE = Font(13)
_PROSE_INDENT = 22
_PART_HEADING_ROOM = 72
_LONGEST_NUMBER = 9999
_LONGEST_TRAIL = 4


def pages(subject: Subject, options: Options, control: Control) -> list[Drawing]:
    book = _Book(options.paper, control)
    title = options.title or subject.title
    if isinstance(subject, FigureSubject):
        book.add(heading(title, subject.remarks(control), [], book.width) * options.heading)
        if isinstance(subject, ShownTree):
            for root in subject.roots:
                book.add_tree(root)
        else:
            book.add_fitted(subject.blocks(control))
        return book.finished(title * options.heading)
    if isinstance(subject, SheetSubject):
        title = _("Answers to “{title}”").format(title=title) if subject.answers else title
        for number, sheet in enumerate(subject.sheets(title, book.width, book.height, control)):
            if number:
                book.turn_page()
            book.add([sheet])
        return book.finished(title)
    assert isinstance(subject, TreeSubject)
    _add_plan(book, subject, title, options, control)
    return book.finished(title * options.heading)


def _add_plan(book: "_Book", subject: TreeSubject, title: str, options: Options, control: Control) -> None:
    def head(notes: Sequence[str], captions: Sequence[str]) -> None:
        if options.heading:
            book.add(heading(title, notes, captions, book.width))

    prose = subject.prose(options, control)
    table = None if prose or options.trimmed else subject.table(control)
    if prose:
        head(subject.notes(), [])
        for line in prose:
            control.tick()
            book.add(_prose_lines(line, book.width))
    elif (
        table and table.caption and (grid := decoding_grid(table, control)).width * LEAST_SCALE <= book.width
    ):
        head(subject.notes(), [table.caption])
        for weighing in table.header[:-1]:
            book.add([*text_lines(spaced(weighing), _PROSE, palette.INK, book.width), gap(2)])
        book.add([gap(12)])
        book.add_table(table, grid)
    elif strip := subject.strip(options, control):
        head(strip.notes, strip.captions)
        book.add(strip.frames)
    else:
        outline = subject.outline(Format.PDF, options, control)
        as_rows = options.scope is Scope.EXPANDED
        head(outline.notes, [rows_caption()] if as_rows else outline.captions)
        (book.add_rows if as_rows else book.add_tree)(outline.root)


class _Book:
    """Blocks flow down the pages. One that does not fit starts the next."""

    def __init__(self, paper: Paper, control: Control) -> None:
        self._paper = PAPER_SIZES[paper]
        self._control = control
        self.width = self._paper[0] - 2 * _MARGIN
        self.height = self._paper[1] - 2 * _MARGIN - _FOOTER
        self._pages: list[list[Drawing]] = [[]]
        self._room = self.height

    def turn_page(self) -> None:
        self._pages.append([])
        self._room = self.height

    def add(self, blocks: Iterable[Drawing]) -> None:
        for block in blocks:
            if block.height > self._room + 0.01:
                if not block.shapes:
                    continue  # A page needs no gap at its top.
                self.turn_page()
            self._pages[-1].append(block)
            self._room -= block.height

    def add_fitted(self, blocks: Sequence[Drawing]) -> None:
        scale = min(1, self.width / max(block.width for block in blocks))
        self.add(block.scaled(scale) for block in blocks)

    def add_table(self, table: Table, grid: Grid) -> None:
        """The head is repeated on each page."""
        scale = min(1, self.width / grid.width)
        for number, cells in enumerate(table.rows):
            self._control.tick()
            row = grid.row(cells).scaled(scale)
            needs_head = not number or row.height > self._room
            self.add([stacked([grid.head().scaled(scale), row]) if needs_head else row])

    def add_rows(self, root: Entry) -> None:
        """Each new page says what its first row hangs from."""
        for trail, row in tree_rows(root, self.width):
            self._control.tick()
            if trail and row.height > self._room:
                self.turn_page()
                below = _("Continued below {trail}").format(trail=_short_trail(trail))
                self.add([*text_lines(below, _PART_HEADING, palette.INK, self.width), gap(6)])
            self.add([row])

    def add_tree(self, root: Entry) -> None:
        """Pages are assigned with the longest possible references, and then drawn with the true ones."""
        references = (_reference(_LONGEST_NUMBER, _LONGEST_NUMBER, rest) for rest in (False, True))
        longest = max(references, key=_SMALL.width)
        cutter = Cutter(self.width, self.height - _PART_HEADING_ROOM, longest, self._control)
        first_height = self._room if self._room > self.height / 4 else cutter.height
        parts = cutter.cut(root, first_height)
        places: dict[Part, tuple[int, int, float]] = {}
        for number, part in enumerate(parts, 1):
            drawing = tree_drawing(part.root, self._control)
            title = self._part_heading(part, number, _LONGEST_NUMBER) if number > 1 else gap(0)
            height = self.height - title.height if number > 1 else first_height
            scale = min(1, cutter.scale(drawing, height))
            self.add([stacked([title, drawing.scaled(scale)])])
            places[part] = len(self._pages), len(self._pages[-1]) - 1, scale
            if part.join:
                part.join.reference = _reference(number, len(self._pages), bool(part.join.children))
        for number, part in enumerate(parts, 1):
            page, position, scale = places[part]
            origin = places[part.parent or parts[0]][0]
            title = (
                self._part_heading(part, number, None if origin == page else origin) if number > 1 else gap(0)
            )
            drawing = tree_drawing(part.root, self._control).scaled(scale)
            self._pages[page - 1][position] = stacked([title, drawing])

    def _part_heading(self, part: Part, number: int, origin: int | None) -> Drawing:
        """`origin` is the page that it goes on from, if that is another page."""
        trail = _short_trail(part.trail)
        template = _("Part {number}: {trail}") if trail else _("Part {number}")
        name = text_lines(template.format(number=number, trail=trail), _PART_HEADING, palette.INK, self.width)
        continued = _("Continued from page {page}.").format(page=origin) if origin else ""
        return stacked([gap(18), *name, *text_lines(continued, _SMALL, palette.MUTED, self.width), gap(6)])

    def finished(self, title: str) -> list[Drawing]:
        return [self._page(blocks, number, title) for number, blocks in enumerate(self._pages, 1)]

    def _page(self, blocks: Sequence[Drawing], number: int, title: str) -> Drawing:
        shapes: list[Figure] = [Inset(stacked(blocks), _MARGIN, _MARGIN)]
        if len(self._pages) > 1:
            y = self._paper[1] - _MARGIN - _SMALL.line_height
            count = _("Page {number} of {count}").format(number=number, count=len(self._pages))
            running_title, *rest = wrapped(title, _SMALL, self.width * 0.7) or [""]
            shapes += [
                Text(_MARGIN, y, running_title + ("…" if rest else ""), _SMALL, palette.MUTED),
                Text(_MARGIN + self.width, y, count, _SMALL, palette.MUTED, "end"),
            ]
        return Drawing(*self._paper, shapes)


def _short_trail(trail: Sequence[Entry]) -> str:
    return "… → " * (len(trail) > _LONGEST_TRAIL) + trail_phrase(trail[-_LONGEST_TRAIL:])


def _prose_lines(line: str, width: float) -> list[Drawing]:
    indent = _PROSE_INDENT if line.startswith(" ") else 0
    rows = text_lines(spaced(line), _PROSE, palette.INK, width - indent)
    return [gap(3 if indent else 12), *(Drawing(width, row.height, [Inset(row, indent, 0)]) for row in rows)]


def _reference(part: int, page: int, only_the_rest: bool) -> str:
    template = _("more in part {part}, page {page}") if only_the_rest else _("see part {part}, page {page}")
    return template.format(part=part, page=page)
