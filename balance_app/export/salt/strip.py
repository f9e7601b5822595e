"""Salt on paper: what a puzzle gives, and one way through it as a strip of pictures and instructions."""

from collections.abc import Sequence
from fractions import Fraction

from balance_app.drawing import palette
from balance_app.drawing.cards import balance
from balance_app.drawing.lettering import Font
from balance_app.drawing.salt.things import BLUE_SALT, GREY_SALT, Bag, Cup, Heap
from balance_app.drawing.scenes import empty_balance
from balance_app.drawing.shapes import Drawing, Inset, Line, Shape, abreast, disc, gap, stacked, text_lines
from balance_app.drawing.weight import Weight
from balance_app.salt import Pan, SaltPuzzle, Step
from balance_app.text.salt.ways import Passage, Way
from balance_app.text.salt.weighings import mass_text

_WIDTH = 690
_HEADING = Font(18, bold=True)
_BODY = Font(16)
_WHY = Font(15)
_LABEL = Font(11.5, bold=True)
_LEAST_PICTURE_WIDTH = 210
_MOST_PAN_WIDTH = 185
_LABEL_ROOM = 68
"""About how wide a label can be on a weight, a heap or a cup at its full size."""
_SCALES = 0.46, 1.3
_MOST_PICTURE_BESIDE = 320
"""A wider picture goes above its words."""
_BESIDE_PICTURE = 22
_BULLET_ROOM = 15
_AROUND_FRAME = 11
_GIVEN_WEIGHT_SCALE = 0.62


def frames(way: Way) -> list[Drawing]:
    """A drawing for each weighing, and one for the targets if they are reached. Each fits a page's width."""
    unit = way.puzzle.unit
    pictures = [_weighing(step, unit) for step in way.steps]
    if way.groups is not None:
        targets = [
            _sized(Heap(mass_text(sum(group, Fraction(0)), unit), salt=BLUE_SALT)) for group in way.groups
        ]
        pictures.append(_piled(targets, _LEAST_PICTURE_WIDTH))
    beside = [picture.width for picture in pictures if picture.width <= _MOST_PICTURE_BESIDE]
    column = max([_LEAST_PICTURE_WIDTH, *beside])
    return [
        _frame(picture, column, passage) for picture, passage in zip(pictures, way.passages(), strict=True)
    ]


def equipment(puzzle: SaltPuzzle, width: float) -> Drawing:
    """The balance, beside the salt and the weights that a pupil is given."""
    unit = puzzle.unit
    salt = Bag().drawing() if puzzle.total is None else Heap(mass_text(puzzle.total, unit)).drawing()
    weights = [Weight(mass_text(mass, unit)) for mass in puzzle.weights]
    drawn = [
        weight.drawing().scaled(max(_scale_for(weight.label), _GIVEN_WEIGHT_SCALE)) for weight in weights
    ]
    scales = empty_balance(width * 0.4)
    things = _piled([salt, *drawn], width - scales.width - 2 * _BESIDE_PICTURE)
    row = abreast([scales, things], _BESIDE_PICTURE)
    return Drawing(width, row.height + _AROUND_FRAME, [Inset(row, (width - row.width) / 2, _AROUND_FRAME)])


def _frame(picture: Drawing, column: float, passage: Passage) -> Drawing:
    left = column + _BESIDE_PICTURE
    room = _WIDTH - left
    above = picture.width > column
    words = stacked(
        [
            *text_lines(passage.heading, _HEADING, palette.INK, room),
            *([gap(6), picture.scaled(min(1, room / picture.width))] if above else []),
            *(_bulleted(action, room) for action in passage.actions),
            gap(6 if passage.why else 0),
            *text_lines(passage.why, _WHY, palette.ACCENT, room),
        ]
    )
    height = max(0 if above else picture.height, words.height) + 2 * _AROUND_FRAME
    shapes: list[Shape] = [Line([(0, 0), (_WIDTH, 0)], palette.GRID)]
    if not above:
        shapes.append(Inset(picture, (column - picture.width) / 2, (height - picture.height) / 2))
    return Drawing(_WIDTH, height, [*shapes, Inset(words, left, _AROUND_FRAME)])


def _bulleted(action: str, width: float) -> Drawing:
    words, top = stacked(text_lines(action, _BODY, palette.INK, width - _BULLET_ROOM)), 4
    bullet = disc((4, top + _BODY.line_height / 2), 2.5, palette.INK, None)
    return Drawing(width, top + words.height, [bullet, Inset(words, _BULLET_ROOM, top)])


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
