"""The number line on paper, and the balance or the scale with one example on it."""

from collections.abc import Collection, Sequence

from balance_app.drawing import instruments, palette
from balance_app.drawing.lettering import Font
from balance_app.drawing.scenes import scene
from balance_app.drawing.shapes import Drawing, Inset, gap, stacked, text_lines
from balance_app.drawing.weight import Weight
from balance_app.drawing.weights.number_line import Cell, cells, legend, number_line
from balance_app.drawing.weights.things import Bag, Coins, Parcel
from balance_app.export.weights.listing import balance_sentence, deciding_weights, first_loads, placings
from balance_app.text import _
from balance_app.weights import BagsPuzzle, Puzzle, WeightsPuzzle
from balance_app.weights.model.reach import readings

WIDTH = 690

_MOST_CELLS = 200
_LINE_HEIGHT = 300
_MOST_BAGS = 20
_MOST_WEIGHTS = 30
_ABREAST = 5
_SCENE_SCALE = 0.55
_ABOVE_SCALE = 120
_CAPTION = Font(13)


def pictures(puzzle: Puzzle, numbers: Sequence[int]) -> list[Drawing]:
    """The example is one that defeats the choice, if the number line shows any."""
    if isinstance(puzzle, BagsPuzzle):
        found = cells(puzzle, numbers, _MOST_CELLS + 1)
        part = _("The picture has only {shown:,} of the readings.")
    else:
        # One more than is drawn, so that the last load has both its neighbours.
        shown = first_loads(puzzle, _MOST_CELLS + 1)
        if (weights := deciding_weights(shown, numbers)) is None:
            return [
                _caption(
                    _("There is no number line, because these weights are too many or too heavy to draw one.")
                )
            ]
        found, part = cells(shown, weights), _("The picture has only the first {shown:,} loads.")
    drawn = found[:_MOST_CELLS]
    if not drawn:
        return []
    failed = next((cell for cell in drawn if not cell.state.works), None)
    if isinstance(puzzle, BagsPuzzle):
        example = failed or drawn[len(drawn) // 2]
        above = _on_scale(puzzle, numbers, example) if len(numbers) == puzzle.bags <= _MOST_BAGS else []
    else:
        example, above = _on_balance(shown, numbers, drawn, failed)
    height = _LINE_HEIGHT if len(drawn) > _MOST_CELLS / 2 else None
    line, _areas = number_line(drawn, WIDTH, height, marked=[example.value] if above else [])
    cut = [_caption(part.format(shown=_MOST_CELLS))] if len(found) > len(drawn) else []
    return [*above, stacked([line, gap(4), legend(drawn), *cut])]


def _on_balance(
    puzzle: WeightsPuzzle, weights: Sequence[int], drawn: Sequence[Cell], failed: Cell | None
) -> tuple[Cell, list[Drawing]]:
    placed = placings(puzzle, weights)
    assert placed

    def interest(cell: Cell) -> tuple[bool, bool, int]:
        beside, opposite = placed.pans(cell.value) or ([], [])
        return bool(opposite), bool(beside), min(len(beside + opposite), 4)

    cell = failed or max(drawn, key=interest)
    beside, opposite = (None if failed else placed.pans(cell.value)) or ([], [])
    if len(weights) > _MOST_WEIGHTS:
        return cell, []
    unused = list(weights)
    for mass in beside + opposite:
        unused.remove(mass)
    sides = (beside, -1), (opposite, 1), (unused, 0)
    things = [(Weight(_grams(mass)).drawing(), side) for masses, side in sides for mass in masses]
    on_pans = [(Parcel(_grams(cell.value)).drawing(), -1), *(each for each in things if each[1])]
    tilt = 0 if opposite else -instruments.TILT_DEGREES
    picture = scene(on_pans, [each for each in things if not each[1]], degrees=tilt, abreast=_ABREAST)
    if not unused:  # An empty tray would only take up room.
        picture = Drawing(picture.width, instruments.GROUND, picture.shapes[1:])
    return cell, _captioned(picture, balance_sentence(cell.value, placed) if opposite else cell.words)


def _on_scale(puzzle: BagsPuzzle, takes: Sequence[int], cell: Cell) -> list[Drawing]:
    false = readings(puzzle, takes)[cell.value][0].bags if cell.state.works else ()
    return _captioned(loaded_scale(takes, false, cell.label).scaled(1.25), cell.words)


def loaded_scale(takes: Sequence[int], false: Collection[int] = (), reading: str = "") -> Drawing:
    """The coins on the scale, and below it the bags, of which the `false` ones are marked."""
    bags = [(Bag(str(bag), bag in false).drawing(), 0) for bag in range(1, len(takes) + 1)]
    piles = [(Coins(take, str(bag)).drawing(), -1) for bag, take in enumerate(takes, 1) if take]
    whole = scene(bags, piles, reading=reading, abreast=_MOST_BAGS)
    return Drawing(whole.width, whole.height - _ABOVE_SCALE, [Inset(whole, 0, -_ABOVE_SCALE)])


def _grams(mass: int) -> str:
    return _("{mass} g").format(mass=mass)


def _captioned(picture: Drawing, words: str) -> list[Drawing]:
    small = picture.scaled(_SCENE_SCALE)
    return [Drawing(WIDTH, small.height, [Inset(small, (WIDTH - small.width) / 2, 0)]), _caption(words)]


def _caption(words: str) -> Drawing:
    return stacked([gap(8), *text_lines(words, _CAPTION, palette.INK, WIDTH), gap(8)])
