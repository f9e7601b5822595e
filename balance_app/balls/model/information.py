"""Information, in bits."""

from collections.abc import Iterable
from itertools import count
from math import log2

from balance_app.outcomes import Outcome

_OUTCOMES = len(Outcome)
BITS_PER_WEIGHING = log2(_OUTCOMES)

Split = tuple[int, ...]
"""How many cases give each outcome of a weighing."""


def entropy(counts: Iterable[int]) -> float:
    """The entropy of a choice among groups of equally likely cases. For a `Split`, its expected gain."""
    # Sorted, so that splits with the same counts tie exactly.
    sizes = sorted(filter(None, counts))
    total = sum(sizes)
    return sum((size / total * log2(total / size) for size in sizes), 0.0)


def patterns(weighings: int) -> int:
    """The ways that so many weighings can come out, and so the most answers that they can tell apart."""
    return int(_OUTCOMES**weighings)


def counting_bound(answers: int) -> int:
    """The fewest weighings that have a pattern of outcomes for each answer."""
    return next(weighings for weighings in count() if patterns(weighings) >= answers)
