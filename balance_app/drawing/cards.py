"""A node of a tree drawn as a card: a frame around its weighing or answer, its cases and its notes."""

from math import sqrt
from typing import NamedTuple

from balance_app.drawing import palette
from balance_app.drawing.chips import PAINTS, chip_rows, marked
from balance_app.drawing.lettering import Font, spaced, wrapped
from balance_app.drawing.outline import Entry, Role, remarks
from balance_app.drawing.shapes import Box, Drawing, Inset, Line, Shape, Text, abreast, stacked, text_lines

_MAIN = Font(13)
_STRONG = Font(13, bold=True)
_SMALL = Font(11)
_BADGE = Font(11, bold=True)
_PADDING = 7
_PADDING_ABOVE = 3.5
_MOST_TEXT_WIDTH = 190
_MOST_ANSWER_WIDTH = 220
_MOST_METHOD_WIDTH = 104
_PAN_WIDTHS = 100, 200
_BETWEEN_PANS = 15
_BALANCE_HEIGHT = 14
_SCALE_HEIGHT = 16
_TICK_ROOM = 16
_IN_CUP_WIDTH = 52
_CUP_FLARE = 5


class Card(NamedTuple):
    """A node's contents, one part below another. A column frames its cards to a common width."""

    entry: Entry
    parts: list[Drawing]

    @property
    def width(self) -> float:
        return max(part.width for part in self.parts) + 2 * _PADDING

    @property
    def height(self) -> float:
        return sum(part.height for part in self.parts) + 2 * _PADDING_ABOVE

    def framed(self, width: float) -> Drawing:
        shapes: list[Shape] = [_frame(self.entry, width, self.height)]
        y = _PADDING_ABOVE
        for part in self.parts:
            shapes.append(Inset(part, (width - part.width) / 2, y))
            y += part.height
        return Drawing(width, self.height, shapes)


def card(entry: Entry) -> Card:
    ink = palette.ON_PAINT if entry.tint else palette.MUTED
    small_print = [centred(remark, _SMALL, ink, _MOST_TEXT_WIDTH) for remark in remarks(entry)]
    cups = [_balance_with_cups(entry.pans)] if entry.cups and entry.pans else []
    method = [centred(entry.branch, _SMALL, palette.INK, _MOST_METHOD_WIDTH)] if holds_branch(entry) else []
    main = _main_part(entry)
    cases = [chip_rows(entry.cases, main.width)] if entry.cases else []
    badge = [centred(entry.badge.text, _BADGE, entry.badge.colour, _MOST_TEXT_WIDTH)] if entry.badge else []
    return Card(entry, [*cases, main, *method, *cups, *small_print, *badge])


def holds_branch(entry: Entry) -> bool:
    """Whether the label of its branch goes on the card, as for a step, and not along the branch."""
    return bool(entry.branch) and entry.role in (Role.STEP, Role.SOLUTION)


def _main_part(entry: Entry) -> Drawing:
    if entry.role is Role.WEIGHING:
        assert entry.pans
        if entry.on_platter:
            return _digital_scale(_pan(spaced(entry.pans[0])))
        return balance(*(_pan(spaced(balls)) for balls in entry.pans))
    if entry.tint:
        return marked(centred(entry.text, _MAIN, palette.ON_PAINT, _MOST_ANSWER_WIDTH), entry.tint)
    if entry.role is Role.OPEN:
        return centred(entry.text, _SMALL, palette.MUTED, _MOST_TEXT_WIDTH)
    if entry.role is Role.SOLUTION:
        return _ticked(centred(entry.text, _STRONG, palette.ACCENT, _MOST_TEXT_WIDTH))
    return centred(entry.text, _MAIN, palette.INK, _MOST_TEXT_WIDTH)


def _frame(entry: Entry, width: float, height: float) -> Box:
    box = Box(0, 0, width, height, palette.PANEL, palette.RULE, radius=4, dashed=entry.more)
    if entry.role is Role.ANSWER:
        fill, stroke = PAINTS[entry.tint] if entry.tint else (palette.ACCENT_WASH, palette.ACCENT)
        box = box._replace(fill=fill, stroke=stroke, radius=min(12, height / 2))
    elif entry.role is Role.OPEN or entry.aside:
        box = box._replace(fill=palette.PAPER, dashed=True)
    elif entry.role is Role.WEIGHING and entry.promising:
        box = box._replace(stroke=palette.ACCENT, weight=1.6)
    elif entry.role is Role.SOLUTION:
        box = box._replace(fill=palette.ACCENT_WASH, stroke=palette.ACCENT, weight=2.2)
    return box


def centred(text: str, font: Font, colour: str, most_width: float) -> Drawing:
    """`text` wrapped to `most_width`, with each line centred."""
    lines = wrapped(text, font, most_width)
    width = max(map(font.width, lines))
    shapes = [
        Text(width / 2, row * font.line_height, line, font, colour, "middle")
        for row, line in enumerate(lines)
    ]
    return Drawing(width, len(lines) * font.line_height, shapes)


def _pan(balls: str) -> Drawing:
    # A long list is piled about twice as wide as high.
    narrowest, widest = _PAN_WIDTHS
    width = sqrt(2 * _MAIN.width(balls) * _MAIN.line_height)
    return centred(balls, _MAIN, palette.INK, min(max(width, narrowest), widest))


def balance(left: Drawing, right: Drawing) -> Drawing:
    """The two loads, each on its pan, on a beam with a pivot below it."""
    pan, top = max(left.width, right.width, 20) + 4, max(left.height, right.height)
    # Lists of several lines need more room between them, or they read across.
    width = 2 * pan + _BETWEEN_PANS * (1.5 if left.shapes[1:] or right.shapes[1:] else 1)
    middle, beam = width / 2, top + 5.5
    shapes: list[Shape] = [
        Line(
            [(pan / 2, top + 1), (pan / 2, beam), (width - pan / 2, beam), (width - pan / 2, top + 1)],
            palette.MUTED,
        ),
        Line(
            [(middle, beam), (middle + 4, beam + 6), (middle - 4, beam + 6), (middle, beam)],
            palette.MUTED,
            fill=palette.MUTED,
        ),
    ]
    for x, load in ((0, left), (width - pan, right)):
        dish = [(x, top - 2), (x + 2.5, top + 1), (x + pan - 2.5, top + 1), (x + pan, top - 2)]
        shapes += [Inset(load, x + (pan - load.width) / 2, top - load.height), Line(dish, palette.MUTED, 1.2)]
    return Drawing(width, top + _BALANCE_HEIGHT, shapes)


def _digital_scale(load: Drawing) -> Drawing:
    """The load on one platter, over a body with a display."""
    width, top = max(load.width + 8, 46), load.height + 1
    middle, foot = width / 2, load.height + _SCALE_HEIGHT - 1
    platter = [(0, top - 3), (2.5, top), (width - 2.5, top), (width, top - 3)]
    body = [(middle - 15, top + 3), (middle + 15, top + 3), (middle + 19, foot), (middle - 19, foot)]
    display = [(middle - 9, top + 6), (middle + 9, top + 6), (middle + 9, foot - 3), (middle - 9, foot - 3)]
    shapes: list[Shape] = [
        Inset(load, (width - load.width) / 2, 0),
        Line(platter, palette.MUTED, 1.2),
        Line([(middle, top), (middle, top + 3)], palette.MUTED, 3),
        Line([*body, body[0]], palette.MUTED, fill=palette.MUTED),
        Line([*display, display[0]], palette.PAPER, fill=palette.PAPER),
    ]
    return Drawing(width, load.height + _SCALE_HEIGHT, shapes)


def _balance_with_cups(pans: tuple[str, str]) -> Drawing:
    """The last thing on each pan is in a cup. The cups are of one size, since they must weigh the same."""
    loads = [pan.rpartition(" + ") for pan in pans]
    contents = [centred(cup, _SMALL, palette.INK, _IN_CUP_WIDTH) for _rest, _plus, cup in loads]
    width = max(content.width for content in contents) + 2 * _CUP_FLARE + 2
    height = max(content.height for content in contents) + 8
    cup = Line(
        [(0, 4), (_CUP_FLARE, height - 1), (width - _CUP_FLARE, height - 1), (width, 4)],
        palette.CONTRAST,
        1.4,
    )
    sides = []
    for (rest, _plus, _cup), content in zip(loads, contents, strict=True):
        things = rest.split(" + ")
        beside = stacked(
            line for thing in things for line in text_lines(thing, _SMALL, palette.INK, _MOST_TEXT_WIDTH)
        )
        full = Drawing(width, height, [cup, Inset(content, (width - content.width) / 2, 5)])
        sides.append(abreast([beside, full], 3))
    return balance(*sides)


def _ticked(text: Drawing) -> Drawing:
    """`text` after a tick. The tick is drawn as a line, since many fonts lack one."""
    tick = Line([(1, 9), (4.5, 12.5), (11, 4)], palette.ACCENT, 2.2)
    return Drawing(text.width + _TICK_ROOM, text.height, [tick, Inset(text, _TICK_ROOM, 0)])
