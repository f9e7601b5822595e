"""Whole plans by local search on single balls, for positions with too little symmetry to gain from it.

A set of cases is an integer with a bit for each. One even weighing is chosen by moving balls between the
pans, and its outcomes are planned in turn. Where one fails, another weighing is tried. It proves nothing.
"""

from itertools import combinations, compress, filterfalse, islice
from random import Random
from typing import NamedTuple

from balance_app.balls.model.case import Case, Direction
from balance_app.balls.model.information import patterns
from balance_app.balls.solvers.search.work_meter import WorkMeter
from balance_app.balls.solvers.several.case_table import case_table
from balance_app.balls.solvers.several.shape import DIRECTIONS, Shape
from balance_app.balls.solvers.several.shape_plan import ShapeFork, ShapePlan

_WORK_A_CASE = 150
_TRIES = 4
_CASES_A_TICK = 256
_BITS_AS_BYTES = bytes.maketrans(b"01", b"\0\1")
Columns = dict[int, int]
"""For each place that may hold a fake, the set of cases in which it does."""

_PASSES = 30
_PASSES_WORTH_POLISHING = 3
_CHANCE_IF_SAME = 0.5
_CHANCE_IF_WORSE = 0.04
_OTHER_SIDES = {0: (1, -1), 1: (0, -1), -1: (1, 0)}


def local_plan(shape: Shape, weighings: int, work: WorkMeter, effort: int) -> ShapeFork | None:
    """A plan of at most `weighings`, if the search comes upon one. The shape must not be paired."""
    table = case_table(shape)
    rows = zip(table.fakes.tolist(), table.signs.tolist(), strict=True)
    cases = [Case(tuple(fakes), DIRECTIONS[sign]) for fakes, sign in rows]
    with work.limited_to(effort * _WORK_A_CASE * shape.cases):
        return _LocalSearch(shape, cases, work, _WeighingChooser(shape, work, Random(effort))).plan_all(
            weighings
        )
    return None


class _Choice(NamedTuple):
    """The suspects on each pan, and the cases that give each outcome."""

    left: list[int]
    right: list[int]
    outcomes: tuple[int, int, int]


def even_enough(cases: int, room: int) -> int:
    """The size of the largest outcome that is good enough, when no outcome may have more than `room` cases.

    It is near a third of the cases, which leaves most of the spare room to later weighings.
    """
    third = (cases + 2) // 3
    return third + min((room - third) // 4, cases // 40)


class _WeighingChooser:
    """Chooses one even weighing by moving single balls."""

    def __init__(self, shape: Shape, work: WorkMeter, random: Random) -> None:
        self._shape = shape
        self._work = work
        self._random = random

    def choose(self, cases: int, light: int, columns: Columns, room: int, attempt: int) -> _Choice | None:
        """A legal weighing that leaves no outcome more than `room` cases, if one is met.

        Starting from empty pans, each ball in turn tries the other sides. A move's cost is the excess of the
        outcomes over the aim, plus a penalty for each ball that genuine ones or the pans cannot make up for.
        This is the innermost loop of the whole search, so it makes no calls that it can avoid.
        """
        count, random = cases.bit_count(), self._random.random
        spare, pan = self._shape.suspects + self._shape.spare - len(columns), self._shape.pan
        aim = even_enough(count, room)
        places = self._in_order(columns, attempt)
        penalty = count * self._shape.fake_count / len(places) / 3
        # at_least[zero + n] holds the cases with at least n more fakes on the left than on the right.
        zero = self._shape.fake_count + 2
        at_least = [cases] * (zero + 1) + [0] * zero
        sides = [0] * len(places)
        on_pans = lead = 0  # The suspects on both pans, and how many more of them are on the left.
        cost: float = count - aim
        best, to_beat = None, min(room + 1, count)
        for passes in range(_PASSES * (attempt + 1)):
            self._work.spend(10 + len(places) * (2 + cases.bit_length() // 1000), 2 * len(places))
            for index, (_, column) in enumerate(places):
                old = sides[index]
                for new in _OTHER_SIDES[old] if lead <= 0 else _OTHER_SIDES[old][::-1]:
                    # Split the cases as if the ball had moved.
                    shift = new - old
                    more, no_fewer = at_least[zero + 1], at_least[zero]
                    more ^= (more ^ at_least[zero + 1 - shift]) & column
                    no_fewer ^= (no_fewer ^ at_least[zero - shift]) & column
                    tips = more ^ no_fewer ^ cases
                    to_left = more ^ (tips & light)
                    left, level = to_left.bit_count(), count - tips.bit_count()
                    right = count - left - level
                    # Price the move.
                    uneven, loaded = abs(lead + shift), on_pans + new * new - old * old
                    fuller = (loaded + uneven) // 2
                    illegal = (uneven > spare and uneven - spare) + (fuller > pan and fuller - pan)
                    excess = (left > aim and left - aim) + (right > aim and right - aim)
                    excess += level > aim and level - aim
                    # Remember the most even legal weighing, whether or not the move is made.
                    if not illegal and left < to_beat and level < to_beat and right < to_beat:
                        to_beat = max(left, level, right)
                        best = sides.copy(), (to_left, cases ^ tips, tips ^ to_left)
                        best[0][index] = new
                        if not excess:
                            return _as_choice(places, *best)
                    # Make it if it is cheaper or, after the first pass, now and then if it is not.
                    rise = excess + penalty * illegal - cost
                    if rise < 0 or (passes and random() < (_CHANCE_IF_WORSE if rise else _CHANCE_IF_SAME)):
                        _shift(at_least, column, shift)
                        sides[index], on_pans, lead = new, loaded, lead + shift
                        cost = excess + penalty * illegal
                        break
            if best and passes + 1 >= _PASSES_WORTH_POLISHING:
                break
        return _as_choice(places, *best) if best else None

    def _in_order(self, columns: Columns, attempt: int) -> list[tuple[int, int]]:
        """At first the likeliest fakes lead, which fills the pans with few balls."""
        places = list(columns.items())
        if attempt:
            self._random.shuffle(places)
        else:
            places.sort(key=lambda place: -place[1].bit_count())
        return places


def _shift(at_least: list[int], column: int, shift: int) -> None:
    """The cases in `column` gain `shift` fakes on the left. The two entries at each end never change."""
    inner = range(2, len(at_least) - 2)
    for n in inner if shift < 0 else reversed(inner):
        at_least[n] ^= (at_least[n] ^ at_least[n - shift]) & column


def _as_choice(places: list[tuple[int, int]], sides: list[int], outcomes: tuple[int, int, int]) -> _Choice:
    choice = _Choice([], [], outcomes)
    for (place, _), side in compress(zip(places, sides, strict=True), sides):
        (choice.left if side > 0 else choice.right).append(place)
    return choice


class _LocalSearch:
    """Plans for subsets of one list of cases."""

    def __init__(self, shape: Shape, cases: list[Case], work: WorkMeter, chooser: _WeighingChooser) -> None:
        self._shape = shape
        self._places = range(shape.suspects + shape.spare)
        self._cases = cases
        self._work = work
        self._chooser = chooser
        self._light = 0

    def plan_all(self, weighings: int) -> ShapeFork | None:
        columns: Columns = {}
        for index, case in enumerate(self._cases):
            if index % _CASES_A_TICK == _CASES_A_TICK - 1:
                self._work.control.tick()
            bit = 1 << index
            for place in case.fakes:
                columns[place] = columns.get(place, 0) | bit
            if case.direction is Direction.LIGHT:
                self._light |= bit
        return self._plan((1 << len(self._cases)) - 1, columns, weighings)

    def _plan(self, cases: int, columns: Columns, weighings: int) -> ShapeFork | None:
        count = cases.bit_count()
        if 25 < count < len(self._cases) // 20:
            return self._narrowed(cases).plan_all(weighings)
        columns = {place: kept for place, column in columns.items() if (kept := column & cases)}
        if count <= 3 and (fork := self._last_fork(cases, columns)):
            return fork
        room = patterns(weighings - 1)
        for attempt in range(_TRIES):
            choice = self._chooser.choose(cases, self._light & cases, columns, room, attempt)
            if choice is None:
                return None
            left, right, outcomes = choice
            branches: list[ShapePlan | None] = []
            depth = 0
            for outcome in outcomes:
                if outcome & (outcome - 1) == 0:
                    branches.append(self._cases[outcome.bit_length() - 1] if outcome else None)
                elif fork := self._plan(outcome, columns, weighings - 1):
                    branches.append(fork)
                    depth = max(depth, fork.depth)
                else:
                    break
            else:
                self._even_out(left, right, columns)
                return ShapeFork(left, right, branches, depth + 1)
        return None

    def _narrowed(self, cases: int) -> "_LocalSearch":
        """A search of these cases alone, whose integers are shorter."""
        chosen = compress(self._cases, f"{cases:b}"[::-1].encode().translate(_BITS_AS_BYTES))
        return _LocalSearch(self._shape, list(chosen), self._work, self._chooser)

    def _even_out(self, left: list[int], right: list[int], columns: Columns) -> None:
        """Add genuine balls to the pan that has fewer."""
        if missing := len(left) - len(right):
            genuine = filterfalse(columns.__contains__, self._places)
            (right if missing > 0 else left).extend(islice(genuine, abs(missing)))

    def _last_fork(self, cases: int, columns: Columns) -> ShapeFork | None:
        """One ball against one nearly always tells two or three cases apart, and most forks are these."""
        for (first, on_left), (second, on_right) in combinations(columns.items(), 2):
            tips = on_left ^ on_right
            to_left = tips & (on_left ^ self._light)
            to_right, level = tips ^ to_left, cases ^ tips
            if not (to_left & (to_left - 1) or to_right & (to_right - 1) or level & (level - 1)):
                named = self._cases
                answers = (
                    named[to_left.bit_length() - 1] if to_left else None,
                    named[level.bit_length() - 1] if level else None,
                    named[to_right.bit_length() - 1] if to_right else None,
                )
                return ShapeFork((first,), (second,), answers, 1)
        return None
