"""Dividing drawings among pages, and putting those pages on paper with margins and numbers."""

from collections.abc import Iterable, Sequence

from balance_app.drawing import palette
from balance_app.drawing.lettering import Font, wrapped
from balance_app.drawing.shapes import Drawing, Inset, Shape, Text, stacked
from balance_app.export.options import Paper
from balance_app.text import _

LEAST_SCALE = 0.72
"""How far a drawing may be shrunk to fit. Its main text is then 7 points."""

_PAPER_SIZES = {Paper.A4: (793.7, 1122.5), Paper.LETTER: (816.0, 1056.0)}
_MARGIN = 48
_FOOTER_HEIGHT = 22
_FOOTER = Font(11)
_ROUNDING = 0.01


def printable_size(paper: Paper) -> tuple[float, float]:
    """The width and height, in pixels, inside the margins and above the footer."""
    width, height = _PAPER_SIZES[paper]
    return width - 2 * _MARGIN, height - 2 * _MARGIN - _FOOTER_HEIGHT


class Paginator:
    """Drawings go down the page, one below another. One that does not fit starts the next page."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.pages: list[list[Drawing]] = [[]]
        self.room = height
        """The height that is left on the last page."""

    def turn_page(self) -> None:
        self.pages.append([])
        self.room = self.height

    def has_room(self, height: float) -> bool:
        return height <= self.room + _ROUNDING

    def add(self, drawings: Iterable[Drawing]) -> None:
        for drawing in drawings:
            if not self.has_room(drawing.height) and self.pages[-1]:
                if not drawing.shapes:
                    continue  # A page needs no gap at its top.
                self.turn_page()
            self.pages[-1].append(drawing)
            self.room -= drawing.height

    def add_together(self, drawings: Sequence[Drawing]) -> None:
        """All on one page, unless they are taller than a page."""
        height = sum(drawing.height for drawing in drawings)
        if not self.has_room(height) and height <= self.height:
            self.turn_page()
        self.add(drawings)


def on_paper(pages: Sequence[Sequence[Drawing]], paper: Paper, title: str) -> list[Drawing]:
    """Each page at the size of the paper. If there are several, each has the title and its number below."""
    width, height = _PAPER_SIZES[paper]
    first_line, *rest = wrapped(title, _FOOTER, (width - 2 * _MARGIN) * 0.7) or [""]
    y = height - _MARGIN - _FOOTER.line_height
    finished = []
    for number, drawings in enumerate(pages, 1):
        shapes: list[Shape] = [Inset(stacked(drawings), _MARGIN, _MARGIN)]
        if len(pages) > 1:
            count = _("Page {number} of {count}").format(number=number, count=len(pages))
            shapes += [
                Text(_MARGIN, y, first_line + ("…" if rest else ""), _FOOTER, palette.MUTED),
                Text(width - _MARGIN, y, count, _FOOTER, palette.MUTED, "end"),
            ]
        finished.append(Drawing(width, height, shapes))
    return finished
