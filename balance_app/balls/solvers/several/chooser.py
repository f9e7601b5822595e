"""Choosing one even weighing by moving single balls, with sets of cases held as bits."""

from itertools import compress
from random import Random
from typing import NamedTuple

from balance_app.balls.solvers.search.work_meter import WorkMeter
from balance_app.balls.solvers.several.shape import Shape

Columns = dict[int, int]
"""For each place that may hold a fake, the cases in which it does."""

_PASSES = 30
_PASSES_WORTH_POLISHING = 3
_CHANCE_IF_SAME = 0.5
_CHANCE_IF_WORSE = 0.04
_OTHER_SIDES = {0: (1, -1), 1: (0, -1), -1: (1, 0)}


class Choice(NamedTuple):
    """The suspects on each pan, and the cases that give each outcome."""

    left: list[int]
    right: list[int]
    outcomes: tuple[int, int, int]


def even_enough(cases: int, room: int) -> int:
    """A largest outcome to be content with: near a third, and leaving most of the slack to later steps."""
    third = (cases + 2) // 3
    return third + min((room - third) // 4, cases // 40)


class Chooser:
    def __init__(self, shape: Shape, work: WorkMeter, random: Random) -> None:
        self._shape = shape
        self._work = work
        self._random = random

    def choose(self, cases: int, light: int, columns: Columns, room: int, attempt: int) -> Choice | None:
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
                            return _choice(places, *best)
                    # Make it if it is cheaper or, after the first pass, now and then if it is not.
                    rise = excess + penalty * illegal - cost
                    if rise < 0 or (passes and random() < (_CHANCE_IF_WORSE if rise else _CHANCE_IF_SAME)):
                        _shift(at_least, column, shift)
                        sides[index], on_pans, lead = new, loaded, lead + shift
                        cost = excess + penalty * illegal
                        break
            if best and passes + 1 >= _PASSES_WORTH_POLISHING:
                break
        return _choice(places, *best) if best else None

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


def _choice(places: list[tuple[int, int]], sides: list[int], outcomes: tuple[int, int, int]) -> Choice:
    choice = Choice([], [], outcomes)
    for (place, _), side in compress(zip(places, sides, strict=True), sides):
        (choice.left if side > 0 else choice.right).append(place)
    return choice
