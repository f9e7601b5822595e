"""Drawing a table."""

from collections.abc import Sequence

from balance_app.drawing import palette
from balance_app.drawing.lettering import Font
from balance_app.drawing.shapes import Drawing, Figure, Line, Text
from balance_app.export.subject import Table
from balance_app.search import Control

Cells = Sequence[str | float]

_CELL = Font(13)
_HEAD = Font(13, bold=True)
_ROW_HEIGHT = 24
_BETWEEN_COLUMNS = 20
_VERDICT_COLOURS = {"✓": palette.ACCENT, "✗": palette.DANGER}


class Grid:
    def __init__(
        self, heads: Sequence[str], rows: Sequence[Cells], control: Control, least_width: float = 0
    ) -> None:
        self._heads = heads
        widths = []
        for column, head in enumerate(heads):
            control.tick()
            longest = max({str(row[column]) for row in rows}, key=len, default="")
            widths.append(max(_HEAD.width(head), _CELL.width(longest) * 1.05) + _BETWEEN_COLUMNS)
        self.width = max(sum(widths), least_width)
        self._widths = [width * self.width / sum(widths) for width in widths]

    def head(self) -> Drawing:
        return self._row(self._heads, _HEAD, palette.INK)

    def row(self, cells: Cells) -> Drawing:
        return self._row(cells, _CELL, palette.GRID)

    def _row(self, cells: Cells, font: Font, rule: str) -> Drawing:
        shapes: list[Figure] = [Line([(0, _ROW_HEIGHT), (self.width, _ROW_HEIGHT)], rule)]
        x = 0.0
        for cell, width in zip(map(str, cells), self._widths, strict=True):
            shapes.append(Text(x, 4, cell, font, _VERDICT_COLOURS.get(cell[:1], palette.INK)))
            x += width
        return Drawing(self.width, _ROW_HEIGHT, shapes)


def decoding_grid(table: Table, control: Control) -> Grid:
    """The columns are headed by the numbers of the weighings, whose pans would not fit there."""
    return Grid([*map(str, range(1, len(table.header))), table.header[-1]], table.rows, control)
