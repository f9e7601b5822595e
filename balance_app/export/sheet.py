"""Pages for a class: questions with blanks, tables to fill in, and room to write that fills each page."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import NamedTuple, Self

from balance_app.drawing import palette
from balance_app.drawing.lettering import Font, spaced, wrapped
from balance_app.drawing.shapes import Box, Drawing, Figure, Inset, Line, Text, gap, stacked, text_lines
from balance_app.export.formats import Format
from balance_app.export.options import Scope
from balance_app.export.subject import Subject
from balance_app.search import Control
from balance_app.text import _
from balance_app.text.balls.plans import against

_TITLE = Font(21, bold=True)
_SECTION = Font(15, bold=True)
_BODY = Font(13.5)
_ANSWER = Font(13.5, bold=True)
_HEAD = Font(12, bold=True)
_SMALL = Font(10)
_BLANK_WIDTH = 90
_ROW = 27
_TREE_ROW = 35
_INDENT = 22
_SHRINKINGS = 0.94, 0.88
_KEY_SHRINKINGS = *_SHRINKINGS, 0.83, 0.78


class Section(NamedTuple):
    """Kept on one page. Below it come so many ruled `lines`, or more where the page has room."""

    parts: Sequence[Drawing]
    lines: int = 0

    @property
    def height(self) -> float:
        return sum(part.height for part in self.parts) + self.lines * _ROW


class SheetBuilder(NamedTuple):
    """Draws a sheet or, with `answers`, the same things filled in."""

    width: float
    answers: bool
    row_height: float = _ROW

    def title(self, text: str) -> Drawing:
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
        """Every blank is as long, whatever belongs in it."""
        lines = text_lines(question, _BODY, palette.INK, self.width - _BLANK_WIDTH - 12)
        words = stacked([gap(10), *lines])
        x, y = lines[-1].width + 10, words.height
        shapes: list[Figure] = [Inset(words, 0, 0), Line([(x, y), (x + _BLANK_WIDTH, y)], palette.RULE)]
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
        """The first so many columns are `given`, and the rest are to be filled in."""
        shares = shares or [1] * len(heads)
        widths = [self.width * share / sum(shares) for share in shares]
        lines = [_row(widths, [(head, _HEAD, palette.INK) for head in heads], palette.PANEL, _ROW)]
        for row in rows:
            cells = [(str(cell), _BODY, palette.INK) for cell in row[:given]]
            cells += [(str(cell) * self.answers, _ANSWER, palette.ACCENT) for cell in row[given:]]
            lines.append(_row(widths, cells, palette.PAPER, self.row_height))
        return stacked([gap(7), *lines, gap(3)])

    def blank_tree(self, heads: Sequence[str], outcomes: Sequence[str]) -> Drawing:
        """A column for each weighing, then one for the answer after each outcome of the last.

        Every outcome has a cell: the shape of the solver's plan would give it away.
        """
        depth, ways = len(heads), len(outcomes)
        wide, narrow = (self.width * share / (1.6 * depth + ways) for share in (1.6, 1))
        height = _TREE_ROW * ways ** (depth - 1)
        shapes: list[Figure] = []
        for level in range(depth):
            tall = height / ways**level
            for cell in range(ways**level):
                x, y = level * wide, cell * tall
                shapes.append(Box(x, y, wide, tall, palette.PAPER, palette.RULE))
                shapes.append(
                    Text(
                        x + wide / 2, y + tall / 2, against(" ", " ").strip(), _SMALL, palette.RULE, "middle"
                    )
                )
                if level:
                    shapes.append(Text(x + 4, y + 1, outcomes[cell % ways], _SMALL, palette.MUTED))
        shapes += [
            Box(depth * wide + way * narrow, y, narrow, _TREE_ROW, palette.PAPER, palette.RULE)
            for y in range(0, height, _TREE_ROW)
            for way in range(ways)
        ]
        ends = [_("Answer if {outcome}").format(outcome=outcome) for outcome in outcomes]
        head = self.table([*heads, *ends], [], shares=[wide] * depth + [narrow] * ways)
        return Drawing(
            self.width,
            head.height + height,
            [Inset(head, 0, 0), Inset(Drawing(0, 0, shapes), 0, head.height - 3)],
        )


def _row(widths: Sequence[float], cells: Sequence[tuple[str, Font, str]], fill: str, least: float) -> Drawing:
    texts = [wrapped(text, font, width - 8) for (text, font, _ink), width in zip(cells, widths, strict=True)]
    height = max(least, max(map(len, texts)) * _BODY.line_height + 4)
    shapes: list[Figure] = []
    for x, width, lines, (_text, font, ink) in zip(
        accumulate(widths, initial=0), widths, texts, cells, strict=False
    ):
        top = (height - len(lines) * font.line_height) / 2
        shapes.append(Box(x, 0, width, height, fill, palette.RULE))
        for index, line in enumerate(lines):
            shapes.append(Text(x + width / 2, top + index * font.line_height, line, font, ink, "middle"))
    return Drawing(sum(widths), height, shapes)


@dataclass(frozen=True, kw_only=True)
class SheetSubject(Subject):
    """A sheet for pupils or, with `answers`, its key."""

    answers: bool = False

    def formats(self, scope: Scope = Scope.SOLUTIONS) -> tuple[Format, ...]:
        return (Format.PDF,)

    @property
    @abstractmethod
    def own_stem(self) -> str: ...

    @property
    def file_stem(self) -> str:
        return _("{sheet}-answers").format(sheet=self.own_stem) if self.answers else self.own_stem

    @property
    def key(self) -> Self:
        return replace(self, answers=True)

    @abstractmethod
    def solved(self, control: Control) -> Self:
        """The same, with no search left to do."""

    @abstractmethod
    def blocks(self, sheet: SheetBuilder, control: Control) -> Iterator[Section]:
        """All that comes below the title. Called only once it is `solved`."""

    def sheets(self, title: str, width: float, height: float, control: Control) -> list[Drawing]:
        """Type shrinks a little if that saves a page which would be less than half full."""
        solved = self.solved(control)

        def set_at(scale: float) -> list[Section]:
            sheet = SheetBuilder(width / scale, self.answers)
            return [Section([sheet.title(title)]), *solved.blocks(sheet, control)]

        scale, blocks = 1.0, set_at(1)
        fewer = len(_paged(blocks, height)) - 1
        if fewer and sum(block.height for block in blocks) < (fewer + 0.5) * height:
            for smaller in _KEY_SHRINKINGS if self.answers else _SHRINKINGS:
                if len(_paged(tighter := set_at(smaller), height / smaller)) <= fewer:
                    scale, blocks = smaller, tighter
                    break
        width, height = width / scale, height / scale
        return [
            _filled(page, width, height * (not self.answers)).scaled(scale)
            for page in _shared(blocks, height)
        ]


def _paged(blocks: Sequence[Section], height: float) -> list[list[Section]]:
    pages: list[list[Section]] = [[]]
    room = height
    for whole in blocks:
        too_tall = whole.height > height
        for block in (
            [*(Section([part]) for part in whole.parts), Section([], whole.lines)] if too_tall else [whole]
        ):
            if block.height > room and pages[-1]:
                pages.append([])
                room = height
            pages[-1].append(block)
            room -= block.height
    return pages


def _shared(blocks: Sequence[Section], height: float) -> list[list[Section]]:
    """On as few pages as possible, and as evenly as that allows."""
    pages, tallest = _paged(blocks, height), max(block.height for block in blocks)
    while (height := height - _ROW) > tallest and len(evener := _paged(blocks, height)) == len(pages):
        pages = evener
    return pages


def _filled(page: list[Section], width: float, height: float) -> Drawing:
    """What is left of the `height` is ruled, and shared among the places to write."""
    spare = max(0, int((height - sum(block.height for block in page)) // _ROW))
    lines = [block.lines for block in page]
    places = [index for index, count in enumerate(lines) if count][::-1] or [-1]
    for turn in range(spare):
        lines[places[turn % len(places)]] += 1
    rule = Drawing(width, _ROW, [Line([(0, _ROW - 1), (width, _ROW - 1)], palette.GRID)])
    return stacked(
        part for block, count in zip(page, lines, strict=True) for part in (*block.parts, *[rule] * count)
    )
