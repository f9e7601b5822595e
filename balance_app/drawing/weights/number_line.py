"""The number line: a cell for each load or reading, in rows. Fill and outline differ as well as colour."""

from collections.abc import Collection, Sequence
from math import ceil, inf
from typing import NamedTuple

from balance_app.drawing import palette
from balance_app.drawing.lettering import Font
from balance_app.drawing.shapes import Area, Box, Drawing, Line, Shape, Text, abreast, fitted_text
from balance_app.text.weights.cells import Cell, State, cells, state_name

__all__ = ["Cell", "State", "cells", "legend", "number_line"]

_LARGEST_TYPE, _SMALLEST_TYPE, _TYPE_ON_PAPER = 24, 11, 15
_NOTE_SHARE = 0.85
_MARGIN = 2
"""Around each cell. The outline of a marked one lies in it."""
_LEGEND = Font(12)


class _Look(NamedTuple):
    fill: str
    edge: str
    ink: str
    dashed: bool = False
    corner: bool = False
    """Whether its top right corner is flagged."""


_LOOKS = {
    State.BALANCED: _Look(palette.ACCENT, palette.ACCENT, palette.PAPER),
    State.INFERRED: _Look(palette.ACCENT_WASH, palette.ACCENT, palette.INK),
    State.UNTIL_LOSS: _Look(palette.PAPER, palette.CONTRAST, palette.INK, corner=True),
    State.MISSED: _Look(palette.PAPER, palette.RULE, palette.MUTED, dashed=True),
    State.ONE_CASE: _Look(palette.ACCENT, palette.ACCENT, palette.PAPER),
    State.SEVERAL_CASES: _Look(palette.DANGER_WASH, palette.DANGER, palette.DANGER, corner=True),
}


def number_line(
    cells: Sequence[Cell], width: float, height: float | None = None, *, marked: Collection[int] = ()
) -> tuple[Drawing, list[Area]]:
    """The picture, and the area of each cell. It is taller than `height` only where it must be to be read."""
    if not cells:
        return Drawing(width, 0), []
    size, columns, row_height = _layout(cells, width, height)
    pitch = min(width / columns, max(5 * size, 1.2 * size * _ems(cells)))
    shapes: list[Shape] = []
    areas = []
    for index, cell in enumerate(cells):
        area = Area(index % columns * pitch, index // columns * row_height, pitch, row_height)
        areas.append(area)
        shapes += _cell_shapes(cell, area, size)
        if cell.value in marked:
            x, y = area.left + 1, area.top + 1
            ring = [(x, y), (x + pitch - 2, y), (x + pitch - 2, y + row_height - 2), (x, y + row_height - 2)]
            shapes += [Line([*ring, *ring[:2]], *pen) for pen in ((palette.PAPER, 6), (palette.INK, 2.5))]
    return Drawing(width, ceil(len(cells) / columns) * row_height, shapes), areas


def legend(cells: Sequence[Cell]) -> Drawing:
    """A row that explains each kind of cell among these."""
    entries = []
    for state in State:
        if any(cell.state is state for cell in cells):
            name = Text(26, 3, state_name(state), _LEGEND, palette.MUTED)
            sample = _cell_shapes(Cell(0, state, "", ""), Area(0, 0, 22, 22), _LEGEND.size)
            entries.append(Drawing(name.x + _LEGEND.width(name.text), 22, [*sample, name]))
    return abreast(entries, 14)


def _ems(cells: Sequence[Cell]) -> float:
    """The width that the widest cell needs."""
    labels = (Font(1, bold=True).width(cell.label) for cell in cells)
    notes = (Font(_NOTE_SHARE).width(cell.notes[-1]) for cell in cells if cell.notes)
    return max(*labels, *notes, 1.2)


def _layout(cells: Sequence[Cell], width: float, height: float | None) -> tuple[float, int, float]:
    """The largest type that fits, its columns, and a row's height. Rows of tens are easiest to count in."""
    ems, lines = _ems(cells), 2.3 if cells[0].notes else 1.3
    for size in range(_TYPE_ON_PAPER if height is None else _LARGEST_TYPE, _SMALLEST_TYPE - 1, -1):
        most = max(1, int(width / (size * (ems + 0.6) + _MARGIN - 1)))
        least_height = size * lines + 2 * _MARGIN + 2
        counts = [*range(10, most + 1, 10)] or [min(most, 5)]
        if size == _SMALLEST_TYPE or (cells[0].notes and len(cells) > 20):
            counts.append(most)
        for columns in counts:
            room = (inf if height is None else height) / ceil(len(cells) / columns)
            if room >= least_height:
                return size, columns, min(room, least_height + size * 0.7)
    return _SMALLEST_TYPE, counts[-2], least_height + 3


def _cell_shapes(cell: Cell, area: Area, size: float) -> list[Shape]:
    look, (middle, centre) = _LOOKS[cell.state], area.centre
    left, top, width = area.left + _MARGIN, area.top + _MARGIN, area.width - 2 * _MARGIN
    shapes: list[Shape] = [
        Box(left, top, width, area.height - 2 * _MARGIN, look.fill, look.edge, 1.2, 3, look.dashed)
    ]
    if look.corner:
        right, side = left + width, size * 0.7
        shapes.append(Line([(right - side, top), (right, top), (right, top + side)], None, fill=look.edge))
    if cell.notes:
        font = Font(size * _NOTE_SHARE)
        note = next((note for note in cell.notes if font.width(note) <= width - 2), cell.notes[-1])
        shapes.append(Text(middle, centre, note, font, look.ink, "middle"))
        centre -= size * 0.52
    if cell.label:
        shapes.append(fitted_text(cell.label, (middle, centre), width - 2, size, look.ink))
    return shapes
