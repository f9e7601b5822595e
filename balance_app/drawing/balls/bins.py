"""The cases sorted by a weighing's outcome: a box for each outcome, and a line at the most that fit."""

from math import ceil
from typing import NamedTuple

from balance_app.balls import Case, Direction, Goal, Outcome
from balance_app.balls.coach.bins import Bin, Sorting
from balance_app.drawing import palette
from balance_app.drawing.balls.plot import short_count
from balance_app.drawing.lettering import Font
from balance_app.drawing.shapes import Box, Drawing, Inset, Line, Shape, Text
from balance_app.text import _
from balance_app.text.balls.bins import bin_note, chip_label, pool_phrase, room_phrase
from balance_app.text.instruments import bin_name

_NAME = Font(12.5)
_COUNT = Font(14, bold=True)
_LABEL = Font(12.5, bold=True)
_SMALLEST_PRINT = 0.62
_NOTE_ROOM = 140
_ROW = 30
_BETWEEN_ROWS = 3
_CAPTION_ROOM = 18
_CHIP_WIDTHS = 16, 34
_LEAST_SLOTS = 4
_MOST_ROWS = 4
_FADING = 0.72
_PAINT: dict[Direction | None, str] = {Direction.HEAVY: palette.HEAVY, Direction.LIGHT: palette.LIGHT}


class BinBox(NamedTuple):
    """One outcome's box. Its `chips` are apart from its `frame`, so that the window can move them.

    It has `fallen`, and is faded, once the weighing has had another outcome.
    """

    frame: Inset
    chips: dict[Case, Inset]
    fallen: bool


class BinsFigure(NamedTuple):
    """The boxes, and the `line` that marks how many cases the weighings left can separate."""

    boxes: list[BinBox]
    line: Drawing


def bins_height(bins: int) -> float:
    return min(bins, _MOST_ROWS) * (_ROW + _BETWEEN_ROWS) + _CAPTION_ROOM


def bins_drawing(sorting: Sorting, width: float) -> Drawing:
    """The whole figure as one drawing, for export."""
    figure = bins_figure(sorting, width)
    shapes = [
        _faded(inset) if bin_box.fallen else inset
        for bin_box in figure.boxes
        for inset in (bin_box.frame, *bin_box.chips.values())
    ]
    return Drawing(width, figure.line.height, [*shapes, Inset(figure.line, 0, 0)])


def _faded(shape: Shape) -> Shape:
    def pale(colour: str) -> str:
        return palette.mixed(colour, palette.PAPER, _FADING)

    match shape:
        case Inset(drawing):
            return shape._replace(drawing=drawing._replace(shapes=[_faded(each) for each in drawing.shapes]))
        case Text():
            return shape._replace(colour=pale(shape.colour))
        case Box() | Line():
            fill = pale(shape.fill) if isinstance(shape.fill, str) else shape.fill
            shape = shape._replace(stroke=shape.stroke and pale(shape.stroke))
            return shape._replace(fill=fill) if fill else shape


def bins_figure(sorting: Sorting, width: float) -> BinsFigure:
    """The figure in parts, which the window animates."""
    if sorting.pooled:
        return _pool(sorting, width)
    if len(sorting.bins) > _MOST_ROWS:
        return _columns(sorting, width)
    total, room = max(sorting.total, *(each.size for each in sorting.bins)), sorting.room
    start = (
        max(_NAME.width(bin_name(each.outcome)) for each in sorting.bins)
        + _COUNT.width(short_count(total))
        + 18
    )
    # One scale for every loading of the pans, so that the line stays where it is.
    slots = max(total, _LEAST_SLOTS, min((room or 0) + 1, 3 * total))
    noted = sorting.puzzle.lies or not sorting.puzzle.goal.finds_all
    pitch = (width - start - 4 - (_NOTE_ROOM if noted else 0)) / slots
    labels = [_LABEL.width(chip_label(answer)) for each in sorting.bins for answer in each.listed]
    listed = bool(labels) and pitch >= max(_CHIP_WIDTHS[0], _SMALLEST_PRINT * max(labels))
    pitch = min(pitch, max(_CHIP_WIDTHS[1], max(labels) + 10)) if listed else pitch
    boxes = []
    for row, each in enumerate(sorting.bins):
        y = row * (_ROW + _BETWEEN_ROWS)
        chips = {
            answer: Inset(
                _chip(answer, pitch - 2, each.false[slot] if each.false else ()),
                start + 2 + slot * pitch,
                y + 2,
            )
            for slot, answer in enumerate(each.listed if listed else ())
        }
        frame = _frame(sorting, each, start, width, bar=0 if listed else each.size * pitch)
        boxes.append(BinBox(Inset(frame, 0, y), chips, sorting.shown not in (None, each.outcome)))
    at = None if room is None or room > slots else start + 1 + room * pitch
    return BinsFigure(boxes, _limit_line(sorting, at, width))


def _pool(sorting: Sorting, width: float) -> BinsFigure:
    """Before the pans are loaded: every case that is still possible, in a single box."""
    held, height = max(sorting.bins, key=lambda each: each.size), bins_height(len(Outcome))
    widest = max((_LABEL.width(chip_label(answer)) for answer in held.listed), default=0)
    pitch = min((width - 16) / max(1, len(held.listed)), max(_CHIP_WIDTHS[1], widest + 10))
    listed = held.listed if pitch >= max(_CHIP_WIDTHS[0], _SMALLEST_PRINT * widest) else ()
    left, top = (width - pitch * len(listed)) / 2, height / 2 - 2
    chips = {
        answer: Inset(_chip(answer, pitch - 2, ()), left + slot * pitch, top)
        for slot, answer in enumerate(listed)
    }
    words = Text(
        width / 2, top - 26 if listed else top - 8, pool_phrase(sorting), _COUNT, palette.INK, "middle"
    )
    frame = Drawing(
        width, height, [Box(0, 8, width, height - 16, palette.PANEL, palette.GRID, radius=5), words]
    )
    unseen = BinBox(Inset(Drawing(0, 0), 0, 0), {}, False)
    boxes = [BinBox(Inset(frame, 0, 0), chips, False) if each is held else unseen for each in sorting.bins]
    return BinsFigure(boxes, Drawing(width, height))


def _columns(sorting: Sorting, width: float) -> BinsFigure:
    """A bar for each of a scale's many readings, labelled as often as there is room."""
    bins, height = sorting.bins, bins_height(len(sorting.bins))
    pitch, fullest = width / len(bins), max(each.size for each in bins)
    floor = height - _CAPTION_ROOM - _NAME.line_height
    widest = max(_NAME.width(text) for each in bins for text in (each.outcome.symbol, short_count(each.size)))
    every, overfull = ceil((widest + 6) / pitch), sorting.overfull
    boxes = []
    for index, each in enumerate(bins):
        colour = palette.DANGER if each in overfull else palette.ACCENT
        bar = max(2, (floor - _NAME.line_height) * each.size / fullest)
        shapes: list[Shape] = [Box(pitch * 0.15, floor - bar, pitch * 0.7, bar, colour, colour, 0.1)]
        if index % every == every // 2:
            shapes.append(Text(pitch / 2, floor + 1, each.outcome.symbol, _NAME, anchor="middle"))
        if every == 1:
            shapes.append(Text(pitch / 2, floor - bar - 17, short_count(each.size), _NAME, colour, "middle"))
        frame = Inset(Drawing(pitch, height, shapes), index * pitch, 0)
        boxes.append(BinBox(frame, {}, sorting.shown not in (None, each.outcome)))
    words = _("{count:,} readings; the likeliest leaves {size}").format(
        count=len(bins), size=short_count(fullest)
    )
    caption = _("; ").join(filter(None, (words, room_phrase(sorting))))
    note = Text(width / 2, height - _NAME.line_height, caption, _NAME, palette.MUTED, "middle")
    return BinsFigure(boxes, Drawing(width, height, [note]))


def _frame(sorting: Sorting, held: Bin, start: float, width: float, bar: float) -> Drawing:
    overfull = held in sorting.overfull
    ink = palette.DANGER if overfull else palette.INK
    fill, edge = (palette.DANGER_WASH, palette.DANGER) if overfull else (palette.PANEL, palette.GRID)
    shapes: list[Shape] = [
        Box(start - 1, 0, width - start, _ROW, fill, edge, 1.6 if overfull else 1, radius=5),
        Text(0, (_ROW - _NAME.line_height) / 2, bin_name(held.outcome), _NAME, ink),
        Text(start - 7, (_ROW - _COUNT.line_height) / 2, short_count(held.size), _COUNT, ink, "end"),
    ]
    if bar:
        colour = palette.DANGER if overfull else palette.ACCENT
        shapes.append(Box(start + 1, 7, max(bar, 2), _ROW - 14, colour, colour, radius=2))
    note, font = bin_note(sorting, held), _LABEL if overfull else _NAME
    if overfull and not note and held.size < 0.8 * sorting.total:
        note = _("too many")
    if note:
        shapes.append(Text(width - 8, (_ROW - font.line_height) / 2, note, font, ink, "end"))
    return Drawing(width, _ROW, shapes)


def _limit_line(sorting: Sorting, at: float | None, width: float) -> Drawing:
    height, words = bins_height(len(sorting.bins)), room_phrase(sorting)
    colour = palette.DANGER if sorting.overfull else palette.MUTED
    if at is None:
        below_notes = [Text(width - 8, height - _CAPTION_ROOM, words, _NAME, colour, "end")]
        return Drawing(width, height, below_notes if words and sorting.room is None else [])
    fits_right = at + 6 + _NAME.width(words) <= width
    caption = Text(at + 6, height - _CAPTION_ROOM, words, _NAME, colour)
    line = Line([(at, 0), (at, height - 3)], colour, 1.6, dashed=True)
    return Drawing(width, height, [line, caption if fits_right else caption._replace(x=at - 6, anchor="end")])


def _chip(answer: Case, width: float, false: tuple[int, ...]) -> Drawing:
    """One case, with an arrow down for a heavy fake and up for a light one.

    `false` are the weighings whose outcomes would be lies. With any, it is hollow and shows their numbers.
    """
    height, label = _ROW - 4, chip_label(answer)
    names_fakes = answer.fakes or answer.direction or answer.about in (Goal.WHICH, Goal.COUNT)
    paint = _PAINT.get(answer.direction, palette.EITHER) if names_fakes else palette.GENUINE
    # A hollow chip has the theme's background, so it needs the theme's ink.
    ink = palette.INK if false else palette.ON_PAINT
    font = Font(
        min(12.5, 12.5 * (width - min(5, 2 * label.count(" ") + 1)) / max(1, _LABEL.width(label))), bold=True
    )
    shapes: list[Shape] = [
        Box(0, 0, width, height, palette.PAPER if false else paint, paint, 2 if false else 1, radius=6),
        Text(
            width / 2,
            (8 if answer.fakes or false else 13) - font.line_height / 2,
            label,
            font,
            ink,
            "middle",
        ),
    ]
    if false:
        numbers, room = "#" + ",".join(str(index + 1) for index in false), width - 9
        small = Font(min(10, 10 * room / Font(10).width(numbers)))
        shapes.append(Text(width - 2, 19 - small.line_height / 2, numbers, small, palette.DANGER, "end"))
    if answer.direction in (Direction.HEAVY, Direction.LIGHT):
        arrows = [1 if answer.direction is Direction.HEAVY else -1]
    else:
        # Fakes that differ both ways have an arrow each, and one that may differ either way has both.
        arrows = [1 if difference > 0 else -1 for difference in answer.differences] or [-1, 1]
    for index, down in enumerate(arrows if answer.fakes else ()):
        x, y = width / 2 + (index - (len(arrows) - 1) / 2) * min(7, width / len(arrows)), height - 6.5
        x = 5.5 + 3 * index if false else x
        corners = [(x - 3.2, y - 2.6 * down), (x + 3.2, y - 2.6 * down), (x, y + 2.6 * down)]
        shapes.append(Line(corners, ink, 0.4, fill=ink))
    return Drawing(width, height, shapes)
