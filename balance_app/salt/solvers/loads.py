"""What can stand on the pans. The net of a load is the left pan's mass less the right pan's."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import TypeVar

from balance_app.salt.model.grouping import Heaps
from balance_app.search import Control, StopCause, StoppedError

SignedMasses = tuple[int, ...]
"""Masses on the left pan are positive, and those on the right negative."""

MOST_CHOICES = 250_000
"""The most nets, or weighings, that one position may offer before a search stops for lack of memory."""

_BATCH = 2_000

T = TypeVar("T")


def check_room(choices: int) -> None:
    """Stop the search if a position offers too many choices to hold in memory."""
    if choices > MOST_CHOICES:
        raise StoppedError(StopCause.MEMORY)


def in_batches(items: Collection[T], control: Control, size: int = _BATCH) -> Iterable[Iterable[T]]:
    """Hand out `items` in shares that take about a millisecond, with a tick before each."""
    if len(items) <= size:
        return (items,)
    check_room(len(items))
    return _ticking_batches(iter(items), control, size)


def _ticking_batches(items: Iterator[T], control: Control, size: int) -> Iterator[list[T]]:
    while batch := list(islice(items, size)):
        control.tick()
        yield batch


def nets(masses: Heaps, control: Control, start: Iterable[int] = (0,)) -> set[int]:
    """Every net that `masses` can add to one of `start`."""
    found = set(start)
    for mass in masses:
        for batch in in_batches(list(found), control):
            found.update([net + mass for net in batch], [net - mass for net in batch])
    return found


def subset_sums(masses: Heaps, control: Control) -> set[int]:
    found = {0}
    for mass in masses:
        for batch in in_batches(list(found), control):
            found.update([total + mass for total in batch])
    return found


def smallest_loads(masses: Heaps, control: Control, *, left_only: bool = False) -> dict[int, SignedMasses]:
    """For each net, a load that gives it with the fewest of `masses`."""
    loads: dict[int, SignedMasses] = {0: ()}
    for mass in masses:
        for batch in in_batches(list(loads.values()), control):
            for load in batch:
                for larger in [(*load, mass)] if left_only else [(*load, mass), (*load, -mass)]:
                    if len(larger) < len(loads.setdefault(sum(larger), larger)):
                        loads[sum(larger)] = larger
    return loads
