"""Weighings that fill the pans, for pans so small that the most even weighing is not always the best."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, repeat

from balance_app.balls.model.kinds import KindLoad
from balance_app.balls.solvers.several.shape import Shape, tally

_SHARE_IN_REACH = 0.85


def is_cramped(shape: Shape) -> bool:
    """Whether the pans have little or no room beyond what a weighing in thirds would need."""
    if shape.suspects <= 2 * shape.pan:
        return False
    in_reach = sum(map(shape.likelihoods.__getitem__, _likeliest_balls(shape)))
    return in_reach < _SHARE_IN_REACH * shape.cases


def scan(shape: Shape) -> Iterator[KindLoad]:
    """Balls of the largest kind alone. That is slow, but what it leaves is simple and recurs."""
    if shape.sizes[0] >= 2 * shape.pan:
        yield _load(shape, [0] * shape.pan, [0] * shape.pan)


def relay(shape: Shape) -> Iterator[KindLoad]:
    """After A balances B, the pairs across them are still open. So weigh A again, against new balls.

    Two weighings then clear three pans of balls, and no plan for two fakes keeps up a better pace.
    """
    shared_kinds = (kind for _, kinds in shape.terms for kind, count in tally(kinds) if count > 1)
    shared_kind = min(shared_kinds, default=None)
    if shared_kind is None or shape.sizes[shared_kind] < 2 * shape.pan:
        return
    still_open = [kinds for _, kinds in shape.terms if shared_kind not in kinds]
    again = []
    for kind in _by_likelihood(shape):
        if shape.likelihoods[kind] < shape.likelihoods[shared_kind] and any(
            kind in kinds for kinds in still_open
        ):
            again.append(kind)
            still_open = [kinds for kinds in still_open if kind not in kinds]
    if again:
        yield _load(shape, _first_balls(shape, [*again, shared_kind], shape.pan), [shared_kind] * shape.pan)


def likeliest(shape: Shape) -> KindLoad:
    """The likeliest fakes, dealt to the pans in turn."""
    balls = _likeliest_balls(shape)
    return _load(shape, balls[::2], balls[1::2])


def _by_likelihood(shape: Shape) -> list[int]:
    return sorted(range(len(shape.sizes)), key=lambda kind: -shape.likelihoods[kind])


def _likeliest_balls(shape: Shape) -> list[int]:
    return _first_balls(shape, _by_likelihood(shape), 2 * shape.pan)


def _first_balls(shape: Shape, kinds: Iterable[int], count: int) -> list[int]:
    """The kind of each ball, if `count` are taken from these kinds in order."""
    return list(islice(chain.from_iterable(repeat(kind, shape.sizes[kind]) for kind in kinds), count))


def _load(shape: Shape, left: list[int], right: list[int]) -> KindLoad:
    kinds = range(len(shape.sizes))
    return KindLoad(tuple(map(left.count, kinds)), tuple(map(right.count, kinds)))
