"""One way through a salt puzzle, as a strip: a picture of each weighing beside its instructions."""

from collections.abc import Sequence
from fractions import Fraction

from balance_app.drawing import palette
from balance_app.drawing.cards import balance, centred
from balance_app.drawing.lettering import Font
from balance_app.drawing.shapes import Drawing, Figure, Inset, Line, abreast, gap, stacked, text_lines
from balance_app.export.subject import STRIP_WIDTH
from balance_app.salt import Pan, Step
from balance_app.text.salt.ways import Way
from balance_app.text.salt.weighings import mass_text

_HEADING = Font(14, bold=True)
_BODY = Font(13)
_LABEL = Font(12, bold=True)
_LEAST_PICTURE_WIDTH = 210
_MOST_PAN_WIDTH = 185
_MOST_LABEL_WIDTH = 110
_BESIDE_PICTURE = 22
_AROUND_FRAME = 11
_CUP_RIM = 4


def frames(way: Way) -> list[Drawing]:
    """Each is `STRIP_WIDTH` wide, and a page may end after any of them."""
    unit = way.puzzle.unit
    pictures = [_weighing(step, unit) for step in way.steps]
    if way.groups is not None:
        targets = [_heap(sum(group, Fraction(0)), unit, poured=True) for group in way.groups]
        pictures.append(_piled(targets, _LEAST_PICTURE_WIDTH))
    column = max([_LEAST_PICTURE_WIDTH, *(picture.width for picture in pictures)])
    return [
        _frame(picture, column, *passage) for picture, passage in zip(pictures, way.passages(), strict=True)
    ]


def _frame(picture: Drawing, column: float, heading: str, instructions: str) -> Drawing:
    left = column + _BESIDE_PICTURE
    words = stacked(
        [
            *text_lines(heading, _HEADING, palette.INK, STRIP_WIDTH - left),
            gap(2),
            *text_lines(instructions, _BODY, palette.INK, STRIP_WIDTH - left),
        ]
    )
    height = max(picture.height, words.height) + 2 * _AROUND_FRAME
    shapes: list[Figure] = [
        Line([(0, 0), (STRIP_WIDTH, 0)], palette.GRID),
        Inset(picture, (column - picture.width) / 2, (height - picture.height) / 2),
        Inset(words, left, _AROUND_FRAME),
    ]
    return Drawing(STRIP_WIDTH, height, shapes)


def _weighing(step: Step, unit: str) -> Drawing:
    pans = step.left, step.right
    poured = [_heap(pan.poured, unit, poured=True) if pan.poured else gap(0) for pan in pans]
    if step.shares_a_pan:
        # Both cups are drawn at one size, since they must weigh the same.
        width, height = max(salt.width for salt in poured), max(salt.height for salt in poured)
        poured = [_cup(salt, width + 4 * _CUP_RIM, height + _CUP_RIM) for salt in poured]
    return balance(*(_load(pan, salt, unit) for pan, salt in zip(pans, poured, strict=True)))


def _load(pan: Pan, poured: Drawing, unit: str) -> Drawing:
    weights = [_weight(mass, unit) for mass in pan.weights]
    heaps = [_heap(mass, unit, poured=False) for mass in pan.heaps]
    load = _piled([*weights, *heaps, poured], _MOST_PAN_WIDTH)
    width = max(load.width, _LEAST_PICTURE_WIDTH / 2 - 12)
    return Drawing(width, load.height, [Inset(load, (width - load.width) / 2, 0)])


def _piled(things: Sequence[Drawing], width: float) -> Drawing:
    """In rows no wider than `width`, the first at the bottom."""
    rows: list[list[Drawing]] = [[]]
    for thing in (thing for thing in things if thing.shapes):
        if rows[0] and abreast([*rows[0], thing], 3).width > width:
            rows.insert(0, [])
        rows[0].append(thing)
    return stacked(abreast(row, 3) for row in rows)


def _weight(mass: Fraction, unit: str) -> Drawing:
    label = centred(mass_text(mass, unit), _LABEL, palette.INK, _MOST_LABEL_WIDTH)
    width, height = label.width + 12, label.height + 18
    half = [(3, 8), (3, 5), (5, 1), (-5, 1), (-3, 5), (-3, 8)]
    knob = [(width / 2 + x, y) for x, y in half]
    outline = [(3, 8), (0, height), (width, height), (width - 3, 8), *knob, (3, 8)]
    return _labelled(Line(outline, palette.CONTRAST, fill=palette.BRASS), label, width, height)


def _heap(mass: Fraction, unit: str, *, poured: bool) -> Drawing:
    label = centred(mass_text(mass, unit), _LABEL, palette.INK, _MOST_LABEL_WIDTH)
    width, height = max(label.width + 16, label.width * 1.35), label.height + 19
    mound = [(0, 1), (0.1, 0.58), (0.26, 0.26), (0.42, 0.06), (0.5, 0.03)]
    outline = [(x * width, y * height) for x, y in [*mound, *((1 - x, y) for x, y in mound[::-1]), (0, 1)]]
    stroke, fill = (palette.ACCENT, palette.ACCENT_WASH) if poured else (palette.MUTED, palette.GRID)
    return _labelled(Line(outline, stroke, 1.6 if poured else 1, fill=fill), label, width, height)


def _cup(salt: Drawing, width: float, height: float) -> Drawing:
    outline = [(0, 0), (_CUP_RIM, height), (width - _CUP_RIM, height), (width, 0)]
    return _labelled(Line(outline, palette.INK, 1.6), salt, width, height)


def _labelled(shape: Line, label: Drawing, width: float, height: float) -> Drawing:
    return Drawing(width, height, [shape, Inset(label, (width - label.width) / 2, height - label.height - 2)])
