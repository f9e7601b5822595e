"""Curves as lists of points, which is how a `Line` holds them."""

from collections.abc import Sequence
from itertools import pairwise
from math import cos, dist, radians, sin

from balance_app.drawing.shapes import Point

_STEP_LENGTH = 7
_LEAST_STEPS_A_CONTROL = 4
_MOST_STEPS = 12


def turned(point: Point, degrees: float) -> Point:
    """`point`, turned clockwise about the origin."""
    (x, y), angle = point, radians(degrees)
    return x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)


def path(start: Point, *pieces: Sequence[Point]) -> list[Point]:
    """A chain of Bézier curves. Each piece lists its control points and then its end.

    A piece with only an end is straight.
    """
    points = [start]
    for piece in pieces:
        controls = [points[-1], *piece]
        steps = _steps(controls) if piece[1:] else 1
        points += [_along(controls, step / steps) for step in range(1, steps + 1)]
    return points


def symmetric(half: Sequence[Point]) -> list[Point]:
    """A closed outline: `half`, and then its mirror image in the line x = 0."""
    return [*half, *((-x, y) for x, y in reversed(half)), half[0]]


def bar(top: float, width: float, height: float) -> list[Point]:
    """The outline of a level bar with round ends, centred on the line x = 0."""
    end, bulge = (width - height) / 2, width / 2 + height / 6
    return symmetric(path((end, top), [(bulge, top), (bulge, top + height), (end, top + height)]))


def _steps(controls: Sequence[Point]) -> int:
    """As few as look smooth, since the window strokes each one in every frame of an animation."""
    length = sum(dist(a, b) for a, b in pairwise(controls))
    least = _LEAST_STEPS_A_CONTROL * len(controls[1:-1])
    return min(max(round(length / _STEP_LENGTH), least), _MOST_STEPS)


def _along(controls: Sequence[Point], share: float) -> Point:
    """De Casteljau's construction of a point on a Bézier curve."""
    while controls[1:]:
        controls = [(x + (u - x) * share, y + (v - y) * share) for (x, y), (u, v) in pairwise(controls)]
    return controls[0]
