"""Whole plans by local search, for positions with too little symmetry to gain from it.

A set of cases is an integer with a bit for each. Where a branch fails, its parent tries another weighing.
"""

from itertools import combinations, compress, filterfalse, islice
from random import Random

from balance_app.balls.model.case import Case, Direction
from balance_app.balls.model.information import patterns
from balance_app.balls.solvers.search.work_meter import WorkMeter
from balance_app.balls.solvers.several.chooser import Chooser, Columns
from balance_app.balls.solvers.several.shape import DIRECTIONS, Shape
from balance_app.balls.solvers.several.shape_plan import ShapeFork, ShapePlan
from balance_app.balls.solvers.several.table import case_table

_WORK_A_CASE = 150
_TRIES = 4
_CASES_A_TICK = 256
_BITS_AS_BYTES = bytes.maketrans(b"01", b"\0\1")


def local_plan(shape: Shape, weighings: int, work: WorkMeter, effort: int) -> ShapeFork | None:
    """A plan of at most `weighings`, if the search comes upon one. The shape must not be paired."""
    table = case_table(shape)
    rows = zip(table.fakes.tolist(), table.signs.tolist(), strict=True)
    cases = [Case(tuple(fakes), DIRECTIONS[sign]) for fakes, sign in rows]
    with work.limited_to(effort * _WORK_A_CASE * shape.cases):
        return _Search(shape, cases, work, Chooser(shape, work, Random(effort))).plan_all(weighings)
    return None


class _Search:
    """Plans for subsets of one list of cases."""

    def __init__(self, shape: Shape, cases: list[Case], work: WorkMeter, chooser: Chooser) -> None:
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

    def _narrowed(self, cases: int) -> "_Search":
        """A search of these cases alone, whose integers are shorter."""
        chosen = compress(self._cases, f"{cases:b}"[::-1].encode().translate(_BITS_AS_BYTES))
        return _Search(self._shape, list(chosen), self._work, self._chooser)

    def _even_out(self, left: list[int], right: list[int], columns: Columns) -> None:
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
