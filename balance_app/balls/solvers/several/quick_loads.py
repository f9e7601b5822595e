"""Weighings that are chosen by a rule, with no search. They lead to few and simple shapes, which recur."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat

from balance_app.balls.model.kinds import KindLoad
from balance_app.balls.solvers.several.local_search import even_enough
from balance_app.balls.solvers.several.shape import Shape, tally

_SHARE_IN_REACH = 0.85


def knapsack_load(shape: Shape, room: int) -> KindLoad | None:
    """A legal load that leaves no outcome more than `room` cases, if this way finds one.

    If no case has two fakes among the balls on the pans, each ball adds its own cases to an outcome, so
    filling a pan is a knapsack problem. Both pans get the same, so that two outcomes leave one shape. For two
    fakes among thousands of balls, this makes the whole search several times faster.
    """
    cases_per_ball, aim = shape.likelihoods, even_enough(shape.cases, room)
    halves = {kind: shape.sizes[kind] // 2 for kind in _never_fake_together(shape, cases_per_ball)}
    pan = _filled(halves, cases_per_ball, (shape.cases - aim + 1) // 2, aim)
    return KindLoad(pan, pan) if pan and sum(pan) <= shape.pan else None


def _never_fake_together(shape: Shape, cases_per_ball: Sequence[int]) -> list[int]:
    """Some kinds, no two of whose balls are ever fake together. Those that cover most cases come first."""
    met: list[set[int]] = [set() for _ in shape.sizes]
    for _, kinds in shape.terms:
        for index, kind in enumerate(kinds):
            met[kind].update(kinds[:index], kinds[index + 1 :])
    chosen: list[int] = []
    for kind in sorted(range(len(met)), key=lambda kind: -(shape.sizes[kind] // 2) * cases_per_ball[kind]):
        if shape.sizes[kind] > 1 and met[kind].isdisjoint([kind, *chosen]):
            chosen.append(kind)
    return chosen


def _filled(
    supply: dict[int, int], cases_per_ball: Sequence[int], least: int, most: int
) -> tuple[int, ...] | None:
    """The balls of each kind for a pan that holds a fake in `least` to `most` cases."""
    # Bit `n` of `totals[i]` is set if balls of the first `i` kinds can make up `n` cases.
    totals = [1]
    for kind, balls in supply.items():
        reached, lot = totals[-1], 1
        while balls:
            reached |= reached << lot * cases_per_ball[kind]
            balls -= lot
            lot = min(2 * lot, balls)
        totals.append(reached & (2 << most) - 1)
    total = totals.pop().bit_length() - 1
    if total < max(least, 1):
        return None
    pan = [0] * len(cases_per_ball)
    for kind in reversed(supply):
        before, per_ball = totals.pop(), cases_per_ball[kind]
        none_or_most = (0, *range(min(supply[kind], total // per_ball), 0, -1))
        pan[kind] = next(balls for balls in none_or_most if before >> total - balls * per_ball & 1)
        total -= pan[kind] * per_ball
    return tuple(pan)


def has_small_pans(shape: Shape) -> bool:
    """Whether the pans can barely hold a weighing in thirds. The most even one may then not be best."""
    if shape.suspects <= 2 * shape.pan:
        return False
    in_reach = sum(map(shape.likelihoods.__getitem__, _likeliest_balls(shape)))
    return in_reach < _SHARE_IN_REACH * shape.cases


def largest_kind_load(shape: Shape) -> Iterator[KindLoad]:
    """Full pans from the largest kind alone. It tells little, but what it leaves is simple and recurs."""
    if shape.sizes[0] >= 2 * shape.pan:
        yield _load(shape, [0] * shape.pan, [0] * shape.pan)


def relay_load(shape: Shape) -> Iterator[KindLoad]:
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


def likeliest_load(shape: Shape) -> KindLoad:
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
