"""All the cases of a position as an array, one case a row."""

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from balance_app.balls.solvers.several.shape import Shape, tally


class CaseTable(NamedTuple):
    fakes: NDArray[np.int16]
    """The places of each case's fakes."""
    signs: NDArray[np.int8]
    """For each case, 1 if its fakes are heavy and -1 if they are light."""


def case_table(shape: Shape) -> CaseTable:
    fakes = np.empty((shape.cases, shape.fake_count), np.int16)
    first_places = list(accumulate(shape.sizes, initial=0))
    row = 0
    for (_, kinds), weight in zip(shape.terms, shape.weights, strict=True):
        column, repeats = 0, 1
        for kind, count in tally(kinds):
            # Small ones recur in every term; large ones would pin megabytes.
            choices = (_remembered if shape.sizes[kind] <= 12 else _combinations)(shape.sizes[kind], count)
            block = fakes[row : row + weight].reshape(repeats, len(choices), -1, shape.fake_count)
            block[..., column : column + count] = choices[:, None] + first_places[kind]
            column += count
            repeats *= len(choices)
        row += weight
    return CaseTable(fakes, np.repeat(np.array([sign for sign, _ in shape.terms], np.int8), shape.weights))


def _combinations(size: int, count: int) -> NDArray[np.int16]:
    """Every way to choose `count` of `size` places, one in each row."""
    rows = np.arange(size - count + 1, dtype=np.int16)[:, None]
    for column in range(1, count):
        last = rows[:, -1].astype(np.int64)
        options = size - count + column - last
        following = np.arange(options.sum()) + np.repeat(last + 1 - (options.cumsum() - options), options)
        rows = np.column_stack([np.repeat(rows, options, axis=0), following.astype(np.int16)])
    return rows


_remembered = lru_cache(maxsize=None)(_combinations)
