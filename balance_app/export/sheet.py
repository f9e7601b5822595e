"""Sheets for pupils: questions with blanks, tables to fill in, and ruled lines that fill each page."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from balance_app.drawing import palette
from balance_app.drawing.lettering import Font, spaced
from balance_app.drawing.shapes import Drawing, Inset, Line, Text, gap, stacked, text_lines
from balance_app.export.formats import Format
from balance_app.export.options import Options, Scope
from balance_app.export.paginator import Paginator, printable_size
from balance_app.export.subject import Document, Figure, Subject
from balance_app.export.tables import Cell, RowStyle, row_drawing
from balance_app.search import Control
from balance_app.text import _

_TITLE = Font(21, bold=True)
_SECTION = Font(15, bold=True)
_BODY = Font(13.5)
_ANSWER = Font(13.5, bold=True)
_HEAD = Font(12, bold=True)
_BLANK_WIDTH = 90
_ROW = 27
_INDENT = 22
_SHEET_SCALES = 0.94, 0.88
_KEY_SCALES = *_SHEET_SCALES, 0.83, 0.78


class Section(NamedTuple):
    """Drawings that are kept on one page. Below come so many ruled `lines`, or more if the page has room."""

    parts: Sequence[Drawing]
    lines: int = 0

    @property
    def height(self) -> float:
        return sum(part.height for part in self.parts) + self.lines * _ROW


class SheetBuilder(NamedTuple):
    """Draws the things on a sheet. With `answers`, it draws them filled in, for the key."""

    width: float
    answers: bool
    row_height: float = _ROW

    def title(self, text: str) -> Drawing:
        """On a pupil's sheet, it has a line for the name above it."""
        start = self.width * 0.68
        label = Text(start - 6, 0, _("Name:"), _BODY, palette.MUTED, "end")
        name = Drawing(self.width, 20, [label, Line([(start, 16), (self.width, 16)], palette.RULE)])
        return stacked([gap(0) if self.answers else name, *text_lines(text, _TITLE, palette.INK, self.width)])

    def heading(self, text: str) -> Drawing:
        return stacked([gap(16), *text_lines(text, _SECTION, palette.INK, self.width)])

    def paragraph(self, text: str, colour: str = palette.INK, level: int = 0) -> Drawing:
        indent = min(level * _INDENT, self.width / 2)
        lines = stacked(text_lines(spaced(text), _BODY, colour, self.width - indent))
        return Drawing(self.width, lines.height + 5, [Inset(lines, indent, 5)])

    def question(self, question: str, answer: object) -> Drawing:
        """A question and a blank. All blanks are equally long, so that none hints at its answer."""
        lines = text_lines(question, _BODY, palette.INK, self.width - _BLANK_WIDTH - 12)
        words = stacked([gap(10), *lines])
        x, y = lines[-1].width + 10, words.height
        shapes: list[Inset | Line | Text] = [
            Inset(words, 0, 0),
            Line([(x, y), (x + _BLANK_WIDTH, y)], palette.RULE),
        ]
        if self.answers:
            shapes.append(Text(x + 8, y - _BODY.line_height - 1, str(answer), _ANSWER, palette.ACCENT))
        return Drawing(self.width, y + 2, shapes)

    def table(
        self,
        heads: Sequence[str],
        rows: Sequence[Sequence[object]],
        given: int = 1,
        shares: Sequence[float] = (),
    ) -> Drawing:
        """The first `given` columns are printed, and the rest left to fill in. `shares` set their widths."""
        shares = shares or [1] * len(heads)
        widths = [self.width * share / sum(shares) for share in shares]
        head_style = RowStyle(_ROW, palette.RULE, palette.PANEL)
        lines = [row_drawing([Cell(head, _HEAD) for head in heads], widths, head_style)]
        for row in rows:
            cells = [Cell(str(cell), _BODY) for cell in row[:given]]
            cells += [
                Cell(str(cell) if self.answers else "", _ANSWER, palette.ACCENT) for cell in row[given:]
            ]
            lines.append(row_drawing(cells, widths, RowStyle(self.row_height, palette.RULE, palette.PAPER)))
        return stacked([gap(7), *lines, gap(3)])


@dataclass(frozen=True, kw_only=True)
class SheetSubject(Subject):
    """A sheet for pupils or, with `answers`, its key."""

    answers: bool = False

    def formats(self, scope: Scope = Scope.SOLUTIONS) -> tuple[Format, ...]:
        return (Format.PDF,)

    @property
    @abstractmethod
    def own_stem(self) -> str:
        """The name of the sheet's file, from which that of the key is made."""

    @property
    def file_stem(self) -> str:
        return _("{sheet}-answers").format(sheet=self.own_stem) if self.answers else self.own_stem

    @property
    def key(self) -> Self:
        """Its answer key."""
        return replace(self, answers=True)

    @abstractmethod
    def solved(self, control: Control) -> Self:
        """The same sheet with all its puzzles solved, so that it and its key need no further search."""

    @abstractmethod
    def sections(self, sheet: SheetBuilder, control: Control) -> Iterator[Section]:
        """All that comes below the title. Called only once it is `solved`."""

    def document(self, form: Format, options: Options, control: Control) -> Document:
        title = options.title or self.title
        title = _("Answers to “{title}”").format(title=title) if self.answers else title
        pages = self.solved(control)._pages(title, *printable_size(options.paper), control)
        return Document([], [Figure(pages)], has_heading=False, running_title=title)

    def _pages(self, title: str, width: float, height: float, control: Control) -> list[Drawing]:
        """Type shrinks a little if that saves a page which would be less than half full."""

        def sections_at(scale: float) -> list[Section]:
            sheet = SheetBuilder(width / scale, self.answers)
            return [Section([sheet.title(title)]), *self.sections(sheet, control)]

        scale, sections = 1.0, sections_at(1)
        fewer = len(_paginated(sections, width, height)) - 1
        if fewer and sum(section.height for section in sections) < (fewer + 0.5) * height:
            for smaller in _KEY_SCALES if self.answers else _SHEET_SCALES:
                tighter = sections_at(smaller)
                if len(_paginated(tighter, width / smaller, height / smaller)) <= fewer:
                    scale, sections = smaller, tighter
                    break
        width, height = width / scale, height / scale
        pages = _paginated_evenly(sections, width, height)
        if not self.answers:
            pages = [_ruled_to_the_foot(page, width, height) for page in pages]
        return [stacked(page).scaled(scale) for page in pages]


def _ruled_line(width: float) -> Drawing:
    return Drawing(width, _ROW, [Line([(0, _ROW - 1), (width, _ROW - 1)], palette.GRID)])


def _paginated(sections: Sequence[Section], width: float, height: float) -> list[list[Drawing]]:
    paginator = Paginator(width, height)
    for section in sections:
        paginator.add_together([*section.parts, *[_ruled_line(width)] * section.lines])
    return paginator.pages


def _paginated_evenly(sections: Sequence[Section], width: float, height: float) -> list[list[Drawing]]:
    """On as few pages as possible, with the fullest page as short as that allows."""
    pages, tallest = _paginated(sections, width, height), max(section.height for section in sections)
    while (height := height - _ROW) > tallest:
        evener = _paginated(sections, width, height)
        if len(evener) != len(pages):
            break
        pages = evener
    return pages


def _ruled_to_the_foot(page: list[Drawing], width: float, height: float) -> list[Drawing]:
    """Fill the `height` with more ruled lines, shared among the places that have some, or else at the end."""
    line, filled = _ruled_line(width), list(page)
    spare = max(0, int((height - sum(drawing.height for drawing in page)) // _ROW))
    places = [index for index, drawing in enumerate(page) if drawing == line and page[index - 1] != line]
    places = places or [len(page)]
    # From the foot upwards, so that the places above keep their positions.
    for turn, place in enumerate(reversed(places)):
        filled[place:place] = [line] * len(range(turn, spare, len(places)))
    return filled
