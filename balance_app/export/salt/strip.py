"""One way through a salt puzzle, as a strip: a picture of each weighing beside its instructions."""

from collections.abc import Sequence
from fractions import Fraction

from balance_app.drawing import palette
from balance_app.drawing.cards import balance
from balance_app.drawing.lettering import Font
from balance_app.drawing.salt.things import BLUE_SALT, GREY_SALT, Cup, Heap
from balance_app.drawing.shapes import Drawing, Inset, Line, Shape, abreast, gap, stacked, text_lines
from balance_app.drawing.weight import Weight
from balance_app.salt import Pan, Step
from balance_app.text.salt.ways import Way
from balance_app.text.salt.weighings import mass_text

_WIDTH = 690
_HEADING = Font(14, bold=True)
_BODY = Font(13)
_LABEL = Font(11.5, bold=True)
_LEAST_PICTURE_WIDTH = 210
_MOST_PAN_WIDTH = 185
_LABEL_ROOM = 68
"""About how wide a label can be on a weight, a heap or a cup at its full size."""
_SCALES = 0.46, 1.3
_BESIDE_PICTURE = 22
_AROUND_FRAME = 11


def frames(way: Way) -> list[Drawing]:
    """A drawing for each weighing, and one for the targets if they are reached. Each fits a page's width."""
    unit = way.puzzle.unit
    pictures = [_weighing(step, unit) for step in way.steps]
    if way.groups is not None:
        targets = [
            _sized(Heap(mass_text(sum(group, Fraction(0)), unit), salt=BLUE_SALT)) for group in way.groups
        ]
        pictures.append(_piled(targets, _LEAST_PICTURE_WIDTH))
    column = max([_LEAST_PICTURE_WIDTH, *(picture.width for picture in pictures)])
    return [
        _frame(picture, column, *passage) for picture, passage in zip(pictures, way.passages(), strict=True)
    ]


def _frame(picture: Drawing, column: float, heading: str, instructions: str) -> Drawing:
    left = column + _BESIDE_PICTURE
    words = stacked(
        [
            *text_lines(heading, _HEADING, palette.INK, _WIDTH - left),
            gap(2),
            *text_lines(instructions, _BODY, palette.INK, _WIDTH - left),
        ]
    )
    height = max(picture.height, words.height) + 2 * _AROUND_FRAME
    shapes: list[Shape] = [
        Line([(0, 0), (_WIDTH, 0)], palette.GRID),
        Inset(picture, (column - picture.width) / 2, (height - picture.height) / 2),
        Inset(words, left, _AROUND_FRAME),
    ]
    return Drawing(_WIDTH, height, shapes)


def _weighing(step: Step, unit: str) -> Drawing:
    pans = step.left, step.right
    labels = [mass_text(pan.poured, unit) if pan.poured else "" for pan in pans]
    if step.shares_a_pan:
        # Both cups are drawn at one size, since they must weigh the same.
        poured = [Cup(label, BLUE_SALT).drawing().scaled(max(map(_scale_for, labels))) for label in labels]
    else:
        poured = [_sized(Heap(label, salt=BLUE_SALT)) if label else gap(0) for label in labels]
    return balance(*(_load(pan, salt, unit) for pan, salt in zip(pans, poured, strict=True)))


def _load(pan: Pan, poured: Drawing, unit: str) -> Drawing:
    weights = [_sized(Weight(mass_text(mass, unit))) for mass in pan.weights]
    heaps = [_sized(Heap(mass_text(mass, unit), salt=GREY_SALT)) for mass in pan.heaps]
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


def _sized(thing: Weight | Heap) -> Drawing:
    return thing.drawing().scaled(_scale_for(thing.label))


def _scale_for(label: str) -> float:
    """Things are drawn small, but grow with a long label so that it stays legible."""
    least, most = _SCALES
    return min(max(_LABEL.width(label) / _LABEL_ROOM, least), most)
