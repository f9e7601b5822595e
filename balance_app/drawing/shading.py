"""Gradients and fading made of flat colours, which every format draws alike."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from balance_app.drawing import palette
from balance_app.drawing.shapes import Box, Drawing, Figure, Inset, Line, Point, Text

Gradient = Sequence[tuple[float, str]]

_BANDS = 9
_FADING = 0.72


def mixed(colour: str, other: str, share: float) -> str:
    """With that `share` of the `other`."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + (added - own) * share) for own, added in pairs).hex()


def bands(outline: list[Point], gradient: Gradient, axis: int) -> Iterator[tuple[list[Point], str]]:
    """Ever less of the outline, from its left (axis 0) or its top (1), to be painted in that order."""
    first, last = (end(point[axis] for point in outline) for end in (min, max))
    for band in range(_BANDS):
        middle = (band + 0.5) / _BANDS
        (start, near), (stop, far) = next(pair for pair in pairwise(gradient) if middle <= pair[1][0])
        kept = _beyond(outline, axis, first + (last - first) * band / _BANDS)
        yield list(kept), mixed(near, far, (middle - start) / (stop - start))


def _beyond(outline: list[Point], axis: int, cut: float) -> Iterator[Point]:
    for a, b in pairwise([*outline, outline[0]]):
        if a[axis] >= cut:
            yield a
        if (a[axis] >= cut) != (b[axis] >= cut):
            share = (cut - a[axis]) / (b[axis] - a[axis])
            yield a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def faded(shape: Figure) -> Figure:
    def pale(colour: str) -> str:
        return mixed(colour, palette.PAPER, _FADING)

    match shape:
        case Inset(drawing):
            return shape._replace(drawing=Drawing(*drawing[:2], [faded(each) for each in drawing.shapes]))
        case Text():
            return shape._replace(colour=pale(shape.colour))
        case Box() | Line():
            shape = shape._replace(stroke=shape.stroke and pale(shape.stroke))
            return shape._replace(fill=pale(shape.fill)) if isinstance(shape.fill, str) else shape
