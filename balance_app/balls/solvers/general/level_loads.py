"""Choosing an even load for every branch of one level at once, by simulated annealing."""

from itertools import count
from typing import NamedTuple

import numpy as np

from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.solvers.general.shape import patterns_within
from balance_app.balls.solvers.search.arrays import Array
from balance_app.balls.solvers.search.work_meter import WorkMeter

# The changes tried at the lowest effort: to make a load even, and to make it fit the weighings left.
_CHANGES = 160
_CHANGES_TO_FIT = 600
_TEMPERATURE = 0.4
_SLACK_USED = 0.03
_ROOM_USED = 0.85
_NEARLY_ALL = 1 - 1e-9


class CaseRows(NamedTuple):
    """Some branches, with their rows in order of `branch`. `uses` is by branch and ball."""

    branch: Array
    case: Array
    lies: Array
    uses: Array

    @property
    def starts(self) -> Array:
        return np.flatnonzero(np.diff(self.branch, prepend=-1))

    def only(self, chosen: Array) -> "CaseRows":
        kept = chosen[self.branch]
        branch = (chosen.cumsum() - 1)[self.branch[kept]]
        return CaseRows(branch, self.case[kept], self.lies[kept], self.uses[chosen])


class _Change(NamedTuple):
    """For each branch, move `one` ball `step` places to the left, and the `other` as far to the right."""

    one: Array
    other: Array
    step: Array
    """0 where the change that was drawn is not legal."""
    more: Array
    """The balls that it adds to a pan."""
    wear: Array


class LevelLoads:
    """A load's *shares* are the parts of its branch that give each outcome, weighted by the lies left."""

    def __init__(self, puzzle: Puzzle, differences: Array, rows: CaseRows, zero: int, caution: float) -> None:
        """`differences` is by row and ball. `caution` is the cost of the last use of a ball that is in doubt.

        On a digital scale the outcomes are numbered so that `zero` is a reading of 0.
        """
        branch, _, lies, uses = rows
        self._puzzle, self._differences, self._branch, self._zero = puzzle, differences, branch, zero
        self._counts = puzzle.goal.finds_all and not puzzle.digital
        self._outcomes = 2 * zero + 1 if puzzle.digital else 3
        starts = rows.starts
        least, most = np.minimum.reduceat(differences, starts), np.maximum.reduceat(differences, starts)
        self._genuine, doubtful = (least == 0) & (most == 0), least != most
        usable = (uses > 0) & (np.arange(uses.shape[1]) < uses.shape[1] - 1)
        self._doubtful_first = np.argsort(-(usable * (1 + doubtful)), axis=1, kind="stable")
        self._in_doubt, self._in_all = (usable & doubtful).sum(axis=1), usable.sum(axis=1)
        self._wear = np.full(uses.shape, 1e-6)
        if puzzle.uses:
            # A use costs more the likelier the ball is to be fake, and the fewer it has left.
            chance = np.add.reduceat(differences != 0, starts, dtype=np.int32) / np.bincount(branch)[:, None]
            left = np.maximum(1.0, uses)
            self._wear += doubtful * (0.7 * chance / left**2 + caution / left**3)
        self._lies, self._starts = lies, starts

    def _aims(self, left: int) -> tuple[Array, Array, Array, Array]:
        """Each row's weight, and each branch's largest share that is even, that fits well, and that fits."""
        for later in count(int(self._lies.max())):
            weights, room = self._room(later := min(later, left - 1 if self._counts else later))
            total = np.bincount(self._branch, weights)
            if (total <= 3 * room).all() or (self._counts and later == left - 1):
                break
        total = np.maximum(total, 1)
        evenest = np.maximum(np.maximum.reduceat(weights, self._starts), np.ceil(total / self._outcomes))
        even = (evenest + np.maximum(0.003 * total, (room - evenest) * _SLACK_USED)) / total
        even = np.minimum(even, _NEARLY_ALL)
        # Where counting is no guide, any load that divides the branch fits.
        fitting = np.clip(room / total * _ROOM_USED if self._counts else np.inf, even, _NEARLY_ALL)
        most = room / total + 1e-9 if self._counts and later == left - 1 else np.ones(len(total))
        return (
            weights / total[self._branch],
            even,
            fitting,
            most,
        )

    def _room(self, later: int) -> tuple[Array, Array]:
        """The more patterns that each row needs where it is true, and those that each branch has for that."""
        lies = self._lies
        needs = np.array([0, *(patterns_within(later, left) for left in range(lies.max() + 1))], float)
        return needs[lies + 1] - needs[lies], 3.0**later - np.bincount(self._branch, needs[lies])

    def shown(self, tilt: Array) -> Array:
        return tilt + self._zero if self._puzzle.digital else 1 - np.sign(tilt)

    def choose(
        self, left: int, work: WorkMeter, random: np.random.Generator, effort: int
    ) -> tuple[Array, Array]:
        """The side of each ball in each branch, and whether that load may finish in the weighings `left`."""
        outcomes, (weights, even, fitting, most) = self._outcomes, self._aims(left)
        sides: Array = np.zeros(self._wear.shape, np.int8)
        best = sides.copy()
        cost, largest, best_cost = np.ones(len(sides)), np.ones(len(sides)), np.full(len(sides), np.inf)
        worn, loaded = np.zeros(len(sides)), np.zeros(len(sides), int)
        # These hold only the branches that are still being improved, and their rows.
        active, branch = np.arange(len(sides)), self._branch
        first, tilt = np.arange(len(branch)) * sides.shape[1], np.zeros(len(branch), np.int32)
        changes = effort * _CHANGES // (3 if self._puzzle.digital else 1)  # A platter has far fewer changes.
        for turn in range(_CHANGES_TO_FIT * effort):
            if turn % 4 == 0:
                going = largest[active] > (even if turn < changes else fitting)[active]
                if not going.any():
                    break
                kept, active = going[branch], active[going]
                branch, weights, first, tilt = (
                    (going.cumsum() - 1)[branch[kept]],
                    weights[kept],
                    first[kept],
                    tilt[kept],
                )
            work.spend(150 + len(tilt) // 35 + len(active) // 4, len(active))
            one, other, step, more, wear = self._draw(active, sides, loaded[active], random)
            moved = self._differences.take(first + one[branch]) - self._differences.take(
                first + other[branch]
            )
            changed = tilt + step[branch] * moved
            shares = np.bincount(branch * outcomes + self.shown(changed), weights, len(active) * outcomes)
            shares, wear = shares.reshape(-1, outcomes), worn[active] + wear
            new_cost, top = np.square(shares).sum(axis=1) + wear, shares.max(axis=1)
            heat = _TEMPERATURE * (cost[active] - worn[active] - 1 / outcomes + 0.005)
            made = (step != 0) & (new_cost <= cost[active] + heat * random.exponential(size=len(active)))
            tilt, at = np.where(made[branch], changed, tilt), active[made]
            sides[at, one[made]] += step[made]
            sides[at, other[made]] -= step[made] * (not self._puzzle.digital)
            loaded[at], cost[at], worn[at] = loaded[at] + more[made], new_cost[made], wear[made]
            rank = new_cost + (top > fitting[active])
            better = made & (top < _NEARLY_ALL) & (rank < best_cost[active])
            at = active[better]
            best[at], best_cost[at], largest[at] = sides[at], rank[better], top[better]
        return self._trimmed(best), largest < np.minimum(most, _NEARLY_ALL)

    def _draw(self, active: Array, sides: Array, loaded: Array, random: np.random.Generator) -> _Change:
        draws, in_doubt = random.random((4, len(active))), self._in_doubt[active]
        one = self._doubtful_first[active, (draws[0] * in_doubt).astype(int)]
        was = sides[active, one]
        if self._puzzle.digital:
            other = np.full_like(one, sides.shape[1] - 1)
            step = more = 1 - 2 * was
            legal, wear = in_doubt > 0, more * self._wear[active, one]
        else:
            among = np.where(draws[1] < 0.5, in_doubt, self._in_all[active])
            other = self._doubtful_first[active, (draws[2] * among).astype(int)]
            step, other_was = (was + 2 + (draws[3] < 0.5)) % 3 - 1 - was, sides[active, other]
            added, other_added = abs(was + step) - abs(was), abs(other_was - step) - abs(other_was)
            more, legal = (
                (added + other_added) // 2,
                (in_doubt > 0) & (one != other) & (abs(other_was - step) < 2),
            )
            wear = added * self._wear[active, one] + other_added * self._wear[active, other]
        return _Change(one, other, step * (legal & (loaded + more <= self._puzzle.pan_size)), more, wear)

    def _trimmed(self, sides: Array) -> Array:
        """The same loads with no more genuine balls than even the pans."""
        left, right = self._genuine & (sides > 0), self._genuine & (sides < 0)
        needless = np.minimum(left.sum(axis=1), right.sum(axis=1))[:, None]
        sides[(left & (left.cumsum(axis=1) <= needless)) | (right & (right.cumsum(axis=1) <= needless))] = 0
        return sides
