"""Fixed plans for one fake: every weighing is chosen before the first is made.

Each ball gets a *code*, which says where it stands in each weighing: 1 is the left pan, -1 the right and 0
off. A heavy ball's outcomes spell its code and a light ball's spell the mirror image. So codes must differ,
and where the direction is unknown so must their mirror images. They are constructed where the pans allow, and
otherwise found by local search.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, count, islice, product
from math import comb
from random import Random

from balance_app.balls.model.case import Direction, Goal
from balance_app.balls.model.classes import Classes
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.weighing import Weighing
from balance_app.balls.plans.finding import Bound, Finding
from balance_app.balls.plans.proof import PansTooSmall, UnevenCodes
from balance_app.balls.plans.strategy import FixedStrategy
from balance_app.balls.solvers.one_fake.reach import lower_bound
from balance_app.errors import LimitError
from balance_app.search import Control, StoppedError

MAX_FIXED_BALLS = 3_300
MAX_FIXED_WEIGHINGS = 300

Code = tuple[int, ...]
Pans = frozenset[int]
"""A code as the pans that a ball stands on: +w for the left pan of weighing w, and -w for its right pan."""

_TRIES = 4_000
_TRIES_A_BALL = 150


def check_size(puzzle: Puzzle) -> None:
    if puzzle.balls > MAX_FIXED_BALLS:
        raise LimitError(
            "The limit for a fixed plan is {limit:,} balls. Use fewer, or a plan that is not fixed.",
            limit=MAX_FIXED_BALLS,
        )


def search(start: Classes, control: Control, most_weighings: int | None) -> Finding:
    puzzle, adaptive = start.puzzle, lower_bound(start)
    if adaptive.weighings is None:
        return Finding(adaptive)
    if not adaptive.weighings:
        return Finding(adaptive, FixedStrategy(()), 0)
    bound = _fixed_bound(puzzle, adaptive)
    assert bound.weighings
    try:
        codes = next(filter(None, (_codes(puzzle, length, control) for length in count(bound.weighings))))
    except StoppedError as stop:
        return Finding(adaptive, stopped=stop.cause)
    weighings = _weighings(puzzle, codes)
    return Finding(bound, FixedStrategy(weighings), len(weighings))


def _fixed_bound(puzzle: Puzzle, bound: Bound) -> Bound:
    """Raise the `bound` for plans that may react to outcomes, which no fixed plan can beat."""
    assert bound.weighings
    for length in count(bound.weighings):
        if length > MAX_FIXED_WEIGHINGS:
            raise LimitError(
                "A fixed plan would need more than {limit} weighings, which is the limit. "
                "Allow more balls on a pan.",
                limit=MAX_FIXED_WEIGHINGS,
            )
        needed, room = fewest_placings(puzzle, length), 2 * puzzle.pan_size * length
        one_sided_and_none = puzzle.fake is not Direction.EITHER and puzzle.maybe_none
        if one_sided_and_none and not puzzle.genuine and puzzle.balls == 3**length - 2:
            bound = Bound(length + 1, UnevenCodes(length))
        elif needed > room:
            bound = Bound(length + 1, PansTooSmall(length, needed, room))
        else:
            break
    return bound


def _codes(puzzle: Puzzle, length: int, control: Control) -> list[Code] | None:
    """A code of this length for each ball, if they can be constructed or are found."""
    # The construction spreads balls over all 3**length codes, so it suits only pans that hold about a third.
    if 3 ** (length - 2) <= 2 * puzzle.balls:
        codes = construct_codes(puzzle, length)
        if all(
            max(column.count(1), column.count(-1)) <= puzzle.pan_size for column in zip(*codes, strict=True)
        ):
            return codes
    return search_codes(puzzle, length, control)


def _weighings(puzzle: Puzzle, codes: Sequence[Code]) -> tuple[Weighing, ...]:
    """Number the balls so that the first weighing is two runs, and even the pans with genuine balls."""
    in_order = sorted(codes, key=lambda code: [(1, -1, 0).index(side) for side in code])
    weighings = []
    for column in zip(*in_order, strict=True):
        left, right = ([ball for ball, side in enumerate(column, 1) if side == pan] for pan in (1, -1))
        genuine = range(puzzle.balls + 1, puzzle.balls + 1 + abs(len(left) - len(right)))
        min(left, right, key=len).extend(genuine)
        if left:
            weighings.append(Weighing(left, right))
    return tuple(weighings)


def mirror(code: Code) -> Code:
    return tuple(-side for side in code)


def may_stay_off(puzzle: Puzzle) -> bool:
    """Whether one ball may have the code of all zeros."""
    return not puzzle.maybe_none and (puzzle.fake is not Direction.EITHER or puzzle.goal is Goal.FIND)


def fewest_placings(puzzle: Puzzle, length: int) -> int:
    """How often balls stand on a pan in all, if they take the codes with the most zeros."""
    balls, placings = puzzle.balls - may_stay_off(puzzle), 0
    for weight in range(1, length + 1):
        codes = comb(length, weight) * 2**weight // len(puzzle.directions)
        placings += weight * min(balls, codes)
        if (balls := balls - codes) <= 0:
            break
    return placings


def construct_codes(puzzle: Puzzle, length: int) -> list[Code]:
    """Codes that keep the pans even, for any `length` that the lower bound allows without a pan limit."""
    balls, off = puzzle.balls, (0,) * length
    if puzzle.fake is not Direction.EITHER:
        if balls % 2 == 0:
            return _pairs(length, balls)
        if may_stay_off(puzzle):
            return [off, *_pairs(length, balls - 1)]
        return _pairs(length, balls + 1)[:-1] if puzzle.genuine else _with_triple(length, balls)
    unweighed = [off] if may_stay_off(puzzle) and (balls > 3 or puzzle.genuine) else []
    weighed = _nearly_even if puzzle.genuine else _even
    return weighed(length, balls - len(unweighed)) + unweighed


def _mirror_pairs(length: int, taken: list[Code]) -> Iterator[Code]:
    """Each code followed by its mirror image: together they leave the pans even."""
    for code in product((1, 0, -1), repeat=length):
        if code > mirror(code) and code not in taken and mirror(code) not in taken:
            yield from (code, mirror(code))


def _pairs(length: int, balls: int) -> list[Code]:
    """Codes for an even number of balls, in mirror pairs."""
    return list(islice(_mirror_pairs(length, []), balls))


def _with_triple(length: int, balls: int) -> list[Code]:
    """An odd number of codes that leave the pans even, without the code of zeros."""
    triple = _nearly_even(length, 3)
    return triple + list(islice(_mirror_pairs(length, triple), balls - 3))


def _nearly_even(length: int, balls: int) -> list[Code]:
    """Codes, none a mirror image of another, that leave each pair of pans at most one ball apart.

    These are Dyson's triples. Stepping every place round left, right, off gives three codes that cancel out,
    and it keeps the way that a code first changes, which a mirror image reverses.
    """

    def triples() -> Iterator[Code]:
        for rest in product((1, 0, -1), repeat=length - 1):
            if next((side for side in rest if side != 1), None) == -1:
                yield from (tuple((side + step + 1) % 3 - 1 for side in (1, *rest)) for step in range(3))

    return list(islice(chain(triples(), [(1,) * length]), balls))


def _even(length: int, balls: int) -> list[Code]:
    """As `_nearly_even`, but exactly even: the first weighing's balls make up for those that sit it out."""
    a_pan = (balls + 1) // 3
    resting = _nearly_even(length - 1, balls - 2 * a_pan)
    imbalance = mirror(tuple(map(sum, zip(*resting, strict=True))))
    off = (0,) * (length - 1)
    left: list[Code]
    right: list[Code]
    if imbalance != off:
        left, right = ([off], [imbalance]) if a_pan % 2 else ([off, imbalance], [])
    else:
        left = right = _nearly_even(length - 1, 3 if a_pan % 2 else 0)
    pairs = _mirror_pairs(length - 1, left + right)
    left = left + list(islice(pairs, a_pan - len(left)))
    right = right + list(islice(pairs, a_pan - len(right)))
    return [(side, *code) for side, codes in ((1, left), (-1, right), (0, resting)) for code in codes]


def search_codes(puzzle: Puzzle, length: int, control: Control) -> list[Code] | None:
    """Codes under a pan limit, by seeded local search. A failure proves nothing."""
    codes = _CodeSearch(puzzle, length)
    for _ in range(_TRIES + _TRIES_A_BALL * puzzle.balls):
        if not codes.faulty:
            weighings = range(1, length + 1)
            return [tuple((w in pans) - (-w in pans) for w in weighings) for pans in codes.balls]
        control.tick(1)
        codes.try_a_change()
    return None


def _mirror(pans: Pans) -> Pans:
    return frozenset(-pan for pan in pans)


class _CodeSearch:
    """Distinct codes for all the balls, changed one at a time until every weighing is legal.

    A *fault* is a ball that would have to leave a weighing. No change adds to the faults, or puts more balls
    on pans than they have places. But moving a ball from an overfull pan to one with room never adds to them,
    so a fault can move on until another cancels it.
    """

    def __init__(self, puzzle: Puzzle, length: int) -> None:
        self._puzzle = puzzle
        self._pan_size = puzzle.pan_size
        self._length = length
        self._random = Random(length)
        self._taken: set[Pans] = set() if may_stay_off(puzzle) else {frozenset()}
        self._balls_on = {pan: list[int]() for pan in range(-length, length + 1)}
        self._spare_places = 2 * puzzle.pan_size * length
        self.faulty: set[int] = set()
        self.balls: list[Pans] = []
        for pans in islice(self._sparsest_free_codes(), puzzle.balls):
            self.balls.append(frozenset())
            self._place(len(self.balls) - 1, pans)

    def _sparsest_free_codes(self) -> Iterator[Pans]:
        for weight in range(self._length + 1):
            codes = [
                frozenset(side * weighing for side, weighing in zip(sides, weighings, strict=True))
                for weighings in combinations(range(1, self._length + 1), weight)
                for sides in product((1, -1), repeat=weight)
            ]
            self._random.shuffle(codes)
            yield from (code for code in codes if code not in self._taken)

    def _codes_taken_by(self, pans: Pans) -> tuple[Pans, ...]:
        return (pans, _mirror(pans)) if self._puzzle.fake is Direction.EITHER else (pans,)

    def _fault(self, left: int, right: int) -> int:
        """How many balls must leave a weighing, given the size of the pans and the genuine balls at hand."""
        most = min(self._pan_size, min(left, right) + self._puzzle.genuine)
        return max(0, left - most) + max(0, right - most)

    def _place(self, ball: int, pans: Pans) -> None:
        old, self.balls[ball] = self.balls[ball], pans
        self._taken.update(self._codes_taken_by(pans))
        self._spare_places -= len(pans) - len(old)
        for pan in old - pans:
            self._balls_on[pan].remove(ball)
        for pan in pans - old:
            self._balls_on[pan].append(ball)
        for weighing in map(abs, old ^ pans):
            if self._fault(len(self._balls_on[weighing]), len(self._balls_on[-weighing])):
                self.faulty.add(weighing)
            else:
                self.faulty.discard(weighing)

    def try_a_change(self) -> None:
        ball, pans = self._proposal()
        old = self.balls[ball]
        if pans in self._taken and pans not in self._codes_taken_by(old):
            return
        if len(pans) - len(old) <= self._spare_places and self._worsening(old, pans) <= 0:
            self._taken.difference_update(self._codes_taken_by(old))
            self._place(ball, pans)

    def _worsening(self, old: Pans, new: Pans) -> int:
        change = 0
        for w in set(map(abs, old ^ new)):
            left, right = len(self._balls_on[w]), len(self._balls_on[-w])
            after = left + (w in new) - (w in old), right + (-w in new) - (-w in old)
            change += self._fault(*after) - self._fault(left, right)
        return change

    def _proposal(self) -> tuple[int, Pans]:
        """Take a ball from the fuller pan of a faulty weighing, or bring one to the emptier pan."""
        random = self._random
        weighing = random.choice(tuple(self.faulty))
        fuller = max(random.sample((weighing, -weighing), 2), key=lambda pan: len(self._balls_on[pan]))
        kind = random.random()
        if kind < 0.2:
            ball = random.randrange(len(self.balls))
            pans = self.balls[ball] - {fuller}
            dropped = {random.choice(tuple(pans))} if pans and kind < 0.15 else set()
            return ball, pans - dropped | {-fuller}
        ball = random.choice(self._balls_on[fuller])
        pans = self.balls[ball]
        if kind < 0.35:
            return ball, _mirror(pans)
        if kind < 0.45:
            return ball, pans - {fuller}
        if kind < 0.55:
            return ball, pans - {fuller} | {-fuller}
        choices = (random.randint(1, self._length) * random.choice((1, -1)) for _ in range(3))
        emptier = min(choices, key=lambda pan: len(self._balls_on[pan]))
        return ball, pans - {fuller, -emptier} | {emptier}
