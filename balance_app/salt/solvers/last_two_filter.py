"""A quick test of the last two weighings at once. It drops nearly every second-to-last cut that must fail.

If one more weighing can complete a part, then for some net w of the weights

    part = w + Σ e·heap, with each e from −1 to 2 (weighing out), or
    2·part = w + Σ e·heap, with each e from −1 to 3 (splitting),

since a heap may stand on either pan and may also be poured into the part. The terms for the two new pieces
meet the other terms in a table. All is reckoned modulo a prime, so nothing overflows; a chance match only
lets a cut through to the exact test.
"""

from collections.abc import Collection
from functools import cache
from itertools import compress, product

import numpy as np
from numpy.typing import NDArray

from balance_app.salt.model.grouping import Heaps
from balance_app.salt.solvers.loads import in_batches
from balance_app.search import Control

Integers = NDArray[np.int64]

_PRIME = 4_194_301
_SPLIT_OFFSET = _PRIME // 2
"""Added to both sides of the second equation, to keep its entries apart from those of the first."""


@cache
def _coefficients(heaps: int) -> tuple[Integers, Integers]:
    """A row for each choice of the e's; and beside it 0 for the first equation or 1 for the second."""
    weighing_out = list(product(range(-1, 3), repeat=heaps))
    splitting = list(product(range(-1, 4), repeat=heaps))
    equation = [0] * len(weighing_out) + [1] * len(splitting)
    return np.array(weighing_out + splitting, np.int64), np.array(equation, np.int64)[:, None]


def _residues(masses: Collection[int]) -> Integers:
    return np.array([mass % _PRIME for mass in masses], np.int64)


class LastTwoFilter:
    def __init__(self, weight_nets: Collection[int], control: Control) -> None:
        self._weight_nets = _residues(weight_nets)
        self._control = control
        self._table = np.zeros(_PRIME, np.bool_)

    def kept_pieces(self, others: Heaps, heap: int, pieces: Collection[int], part: int) -> list[int]:
        """Those `pieces` of `heap` that satisfy an equation for `part`, when the other heaps are `others`."""
        coefficients, equation = _coefficients(len(others))
        goals = part % _PRIME + equation * ((part + _SPLIT_OFFSET) % _PRIME)
        lacking = (goals - coefficients @ _residues(others)[:, None] - self._weight_nets) % _PRIME
        self._table[lacking] = True
        kept = [
            piece for batch in in_batches(pieces, self._control) for piece in self._matches(heap, list(batch))
        ]
        self._table[lacking] = False
        return kept

    def _matches(self, heap: int, pieces: list[int]) -> list[int]:
        coefficients, equation = _coefficients(2)
        on_piece, on_rest = coefficients[:, :1], coefficients[:, 1:]
        fixed = on_rest * (heap % _PRIME) + equation * _SPLIT_OFFSET
        supplied = ((on_piece - on_rest) * _residues(pieces) + fixed) % _PRIME
        return list(compress(pieces, self._table[supplied].any(axis=0).tolist()))
