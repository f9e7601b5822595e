"""NumPy helpers that the search spaces share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def distinct_rows(rows: Array) -> tuple[Array, Array]:
    """Where each distinct row first comes, in a standard order, and each row's rank in that order."""
    if not rows.shape[1]:
        return np.zeros(min(1, len(rows)), int), np.zeros(len(rows), int)
    rows = np.ascontiguousarray(rows)
    whole = rows.view(f"V{rows.shape[1] * rows.itemsize}").ravel()
    _, first, place = np.unique(whole, return_index=True, return_inverse=True)
    return first, place


def expand_ranges(starts: Array, lengths: Array) -> tuple[Array, Array]:
    """The ranges with these starts and lengths, end to end: each number's range, and the numbers."""
    owner = np.repeat(np.arange(len(lengths)), lengths)
    return owner, np.arange(len(owner)) + (starts + lengths - lengths.cumsum())[owner]
