"""Lower bounds that need no search, and the proof from the first weighing."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate, compress, takewhile
from math import comb
from operator import add, mul, sub

import numpy as np
from numpy.typing import NDArray

from balance_app.balls.model.case import Case, Direction
from balance_app.balls.model.information import counting_bound, patterns
from balance_app.balls.plans.proof import (
    ROWS_SHOWN,
    DirectionShows,
    FirstWeighing,
    Inseparable,
    NoGoodFirstWeighing,
    Proof,
    TooManyAnswers,
    TooManyUnweighed,
)
from balance_app.balls.solvers.search.load_improver import unevenness
from balance_app.balls.solvers.search.work_meter import WorkMeter
from balance_app.balls.solvers.several.caseset import CaseSet
from balance_app.balls.solvers.several.shape import Shape, tally
from balance_app.balls.solvers.several.splits import Splitter, in_standard_order, loads_of

_MOST_FIRST_LOADS = 1_100_000


def inseparable(knowledge: CaseSet) -> Inseparable | None:
    """Two cases of an unsolved position that no weighing tells apart.

    One ball against one separates two cases unless they put the balls in the same order of weight. Then
    one is heavy and one light, and the fakes of each are all the balls, or the other's genuine ones.
    """
    puzzle = knowledge.puzzle
    if puzzle.fake is not Direction.EITHER or puzzle.genuine:
        return None
    if puzzle.balls not in (puzzle.fakes, 2 * puzzle.fakes):
        return None
    heavy = next(case for case in knowledge.cases() if case.direction is Direction.HEAVY)
    others = tuple(ball for ball in puzzle.suspects if ball not in heavy.fakes)
    return Inseparable(heavy, Case(others or heavy.fakes, Direction.LIGHT))


def quick_bound(shape: Shape) -> tuple[int, Proof]:
    """A lower bound by counting: of the answers now, or of those that small pans must leave for later."""
    needed = counting_bound(shape.answers)
    proof: Proof = TooManyAnswers(shape.answers, needed - 1)
    if counting_bound(shape.leaves) > needed:
        needed, proof = needed + 1, DirectionShows(shape.answers, needed)
    if 2 * shape.pan < shape.suspects:
        for left_over in answers_left_over(shape):
            for first, answers in enumerate(left_over, 1):
                if answers > 1 and (first >= needed or answers > patterns(needed - first)):
                    needed = first + counting_bound(answers)
                    proof = TooManyUnweighed(needed - 1, first, answers)
    return needed, proof


def answers_left_over(shape: Shape) -> Iterator[Iterable[int]]:
    """Lower bounds on the answers left at worst after 1, 2, ... weighings: a series for each argument."""
    weighed = range(2 * shape.pan, shape.suspects, 2 * shape.pan)
    doubtful = {kind for kind, per_ball in enumerate(shape.likelihoods) if per_ball < shape.cases}
    heavy, light = (_unweighed_cases(shape, sign, doubtful, weighed) for sign in (1, -1))
    # A known fake on a pan would part the heavy cases from the light ones.
    together = len(doubtful) == len(shape.sizes) and not shape.paired
    yield map(add if together else max, heavy, light)
    # That subtracts a case once for each of its fakes. Within one kind the count is exact, and the fakes
    # of other kinds may as well be known. If there are none, a level balance keeps both directions open.
    hidings = Counter(
        (kind, count)
        for _, kinds in shape.terms
        for kind, count in tally(kinds)
        if shape.sizes[kind] > shape.pan
    )
    for (kind, count), terms in hidings.items():
        size, directions = shape.sizes[kind], terms if together and count == shape.fake_count else 1
        yield (directions * comb(size - balls, count) for balls in weighed if balls < size)
        if count == shape.fake_count == 2:
            yield _level_answers(shape, kind, terms)
        elif count > 1:
            yield _level_pairs(size - count + 2, shape.pan, 1)[:, 0].tolist()


def _unweighed_cases(shape: Shape, sign: int, doubtful: set[int], weighed: range) -> list[int]:
    """For each number of balls weighed, the fewest cases of one direction that have no fake among them."""
    cases_per_ball = shape.cases_per_ball(sign)
    missed = _missed(
        shape, sum(map(mul, cases_per_ball, shape.sizes)) // shape.fake_count, cases_per_ball, doubtful
    )
    return [missed[min(balls, len(missed) - 1)] for balls in weighed]


def _missed(shape: Shape, cases: int, cases_per_ball: list[int], kinds: Iterable[int]) -> list[int]:
    """The fewest `cases` that have no fake among 0, 1, 2, ... balls of these kinds, until that is 0."""
    likeliest = sorted(
        (cases_per_ball[kind] for kind in kinds for _ in range(shape.sizes[kind])), reverse=True
    )
    return [*takewhile((0).__lt__, accumulate(likeliest, sub, initial=cases)), 0]


def _level_answers(shape: Shape, shared_kind: int, directions: int) -> list[int]:
    """With two fakes, the fewest answers left after 1, 2, ... weighings that all balance.

    The pairs within one kind, and the cases that have no ball of it, compete for the room on the pans.
    """
    apart = sum(compress(shape.weights, (shared_kind not in kinds for _, kinds in shape.terms)))
    missed = _missed(shape, apart, shape.likelihoods, set(range(len(shape.sizes))) - {shared_kind})
    cases = directions * _level_pairs(shape.sizes[shared_kind], shape.pan, len(missed)) + missed
    answers: list[int] = (cases.min(axis=1) // (1 + shape.paired)).tolist()
    return answers


def _level_pairs(balls: int, pan: int, columns: int) -> NDArray[np.int64]:
    """The fewest pairs of these balls that can have been off the pans, or opposite, in every weighing.

    Row `t - 1` is for `t` weighings, and column `w` for `w` places on the pans given to other balls.
    docs/internals/several-fakes.md proves the count for any number of balls never weighed. It is convex in
    that number, so it is least at `2 * pan`, where its second part ends, or at the fewest that the pans
    allow.
    """
    places = 2 * pan * np.arange(1, (2 * balls + columns) // (3 * pan) + 2)[:, None]
    own = np.maximum(0, places - np.arange(columns))
    shortfall = 2 * balls - own - places // 2
    off = np.maximum(balls - own, np.clip([shortfall // 2, (shortfall + 1) // 2], 0, min(2 * pan, balls)))
    pairs: NDArray[np.int64] = (off * (off - 1) // 2 + pan * np.maximum(0, shortfall - 2 * off)).min(axis=0)
    return pairs


def lower_bound(shape: Shape, work: WorkMeter, units: int) -> tuple[int, Proof]:
    """The quick bound, raised by one if every first weighing has an outcome with too many answers.

    That is checked only if the first weighings can be listed within `units` of work.
    """
    needed, proof = quick_bound(shape)
    splitter = Splitter(shape, work)
    most = _MOST_FIRST_LOADS if len(shape.sizes) == 1 else splitter.loads_within(units)
    if (loads := loads_of(shape, most, work)) is None:
        return needed, proof
    splits = splitter.cases(loads)
    if shape.paired:
        splits[:, 1] //= 2
    if (after_first := counting_bound(int(splits.max(axis=1).min()))) < needed:
        return needed, proof
    loads, splits = in_standard_order(loads, splits)
    closest = np.sort(np.argsort(unevenness(splits), kind="stable")[:ROWS_SHOWN])
    rows = tuple(
        FirstWeighing(left + right, abs(left - right), tuple(split))
        for (left, right), split in zip(
            loads[closest].sum(axis=2).tolist(), splits[closest].tolist(), strict=True
        )
    )
    return after_first + 1, NoGoodFirstWeighing(after_first, rows, len(rows) == len(loads))
