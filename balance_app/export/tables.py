"""Drawing a table: ruled for reading, or boxed for a pupil to fill in."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from balance_app.drawing import palette
from balance_app.drawing.lettering import Font, wrapped
from balance_app.drawing.shapes import Box, Drawing, Line, Shape, Text
from balance_app.export.subject import Table
from balance_app.search import Control

_BODY = Font(13)
_HEAD = Font(13, bold=True)
_RULED_ROW_HEIGHT = 24
_BETWEEN_COLUMNS = 20
_ROOM_FOR_A_LINE = Font(13.5).line_height
_CELL_PADDING = 4
_VERDICT_COLOURS = {"✓": palette.ACCENT, "✗": palette.DANGER}

# A long table repeats a few words in most of its cells.
_wrapped = lru_cache(64)(wrapped)


class Cell(NamedTuple):
    text: str
    font: Font
    colour: str = palette.INK


class RowStyle(NamedTuple):
    least_height: float
    rule: str
    """The colour of its lines."""
    fill: str | None = None
    """With one, each cell is a box with centred text. Without, text is flush left above a single line."""


def row_drawing(cells: Sequence[Cell], widths: Sequence[float], style: RowStyle) -> Drawing:
    """Text is wrapped to its column, and the row grows to hold it."""
    texts = [
        _wrapped(cell.text, cell.font, width - 2 * _CELL_PADDING)
        for cell, width in zip(cells, widths, strict=True)
    ]
    height = max(style.least_height, max(map(len, texts)) * _ROOM_FOR_A_LINE + _CELL_PADDING)
    shapes: list[Shape] = [] if style.fill else [Line([(0, height), (sum(widths), height)], style.rule)]
    x = 0.0
    for (_text, font, colour), width, lines in zip(cells, widths, texts, strict=True):
        if style.fill:
            shapes.append(Box(x, 0, width, height, style.fill, style.rule))
        top = round((height - len(lines) * font.line_height) / 2)
        for number, line in enumerate(lines):
            text = Text(x, top + number * font.line_height, line, font, colour)
            shapes.append(text._replace(x=x + width / 2, anchor="middle") if style.fill else text)
        x += width
    return Drawing(round(x, 6), height, shapes)  # Or a rounding error could add a pixel to a picture.


def table_rows(table: Table, control: Control) -> list[Drawing]:
    """The head and then each row, ruled, with every column as wide as its contents."""
    widths = column_widths(table, control)
    head = [Cell(text, _HEAD) for text in table.header]
    rows = [row_drawing(head, widths, RowStyle(_RULED_ROW_HEIGHT, palette.INK))]
    for row in table.text_rows():
        control.tick()
        cells = [Cell(text, _BODY, _VERDICT_COLOURS.get(text[:1], palette.INK)) for text in row]
        rows.append(row_drawing(cells, widths, RowStyle(_RULED_ROW_HEIGHT, palette.GRID)))
    return rows


def column_widths(table: Table, control: Control) -> list[float]:
    rows, widths = table.text_rows(), []
    for column, head in enumerate(table.header):
        control.tick()
        widest = max(map(_BODY.width, {row[column] for row in rows}), default=0)
        widths.append(max(_HEAD.width(head), widest * 1.05) + _BETWEEN_COLUMNS)
    stretch = max(1, table.least_width / sum(widths))
    return [width * stretch for width in widths]
