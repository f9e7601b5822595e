"""Finding a short plan by changing its whole tree: start with any, and move two balls at a time.

Where many cases share an answer, no count tells a good weighing from a bad one, so choosing them in turn goes
wrong. Here each step makes a change that gets more cases the right answer. A case that stays wrong counts for
ever more, which keeps the search from settling. It proves nothing.
"""

from itertools import chain
from typing import cast

import numpy as np

from balance_app.balls.model.tree import Tree, fork_for
from balance_app.balls.plans.strategy import TreeStrategy
from balance_app.balls.solvers.general.knowledge import GeneralKnowledge
from balance_app.balls.solvers.general.tabu_search import LoadChanges
from balance_app.balls.solvers.search.arrays import Array
from balance_app.balls.solvers.search.space import FoundPlan
from balance_app.balls.solvers.search.work_meter import WorkMeter

_MOST_WEIGHINGS = 4
_MOST_SUSPECTS = 40
_MOST_NUMBERS = 6_000
_CHANGES_COMPARED = 200
_NOISE = 0.1
_STEPS_BETWEEN_WEIGHTS = 5
_WEIGHT_KEPT = 0.99


def suits_a_tree_search(known: GeneralKnowledge, weighings: int) -> bool:
    puzzle = known.puzzle
    if puzzle.goal.finds_all or puzzle.lies or puzzle.digital or puzzle.how_many > 1 or known.used:
        return False
    answers = known.shape.suspects if puzzle.goal.points else len(known.shape.tables.choices)
    small = known.shape.suspects <= _MOST_SUSPECTS and known.case_count * answers <= _MOST_NUMBERS
    return small and weighings <= _MOST_WEIGHINGS


class TreeSearch:
    """The forks are numbered level by level, so that those after fork `f` are `3f + 1` to `3f + 3`."""

    def __init__(self, known: GeneralKnowledge, weighings: int, work: WorkMeter) -> None:
        self._known, self._depth, self._work, self._loads = known, weighings, work, LoadChanges(known)
        cases = self._loads.cases
        fits = (
            ~cases.doubts
            if known.puzzle.goal.points
            else cases.answer_of[:, None] == np.unique(cases.answer_of)
        )
        self._fits = fits.astype(np.float32)
        """By case and answer, whether the answer is right."""
        self._rows = np.zeros((3**weighings // 2, known.shape.suspects + 1), np.int8)
        self._shown = np.ones((len(self._rows), len(fits)), np.int8)
        self._weights = np.ones(len(fits), np.float32)
        self._random, self._steps = np.random.default_rng(weighings), 0

    def finish(self) -> FoundPlan:
        """Goes on until the work runs out or the plan works. It can be called again to go on further."""
        cases = np.arange(len(self._fits))
        while True:
            self._work.spend(350 + self._fits.size // 4, _CHANGES_COMPARED)
            ends = self._ends(0, cases, self._depth)
            reaching = (ends == np.arange(3**self._depth)[:, None]) * self._weights
            wrong = self._fits[cases, (reaching @ self._fits).argmax(axis=1)[ends]] == 0
            if not wrong.any():
                tree, depth = self._tree(self._known, 0)
                return FoundPlan(TreeStrategy(tree), depth, len(self._rows))
            self._steps += 1
            if self._steps % _STEPS_BETWEEN_WEIGHTS == 0:
                self._weights = 1 + (self._weights + wrong - 1) * _WEIGHT_KEPT
            # Change one of the forks on the way to an end that has a wrong case.
            level = int(self._random.integers(self._depth))
            branches = ends // 3 ** (self._depth - level)
            branch = self._random.choice(np.unique(ends[wrong])) // 3 ** (self._depth - level)
            self._change(3**level // 2 + branch, np.flatnonzero(branches == branch), self._depth - level - 1)

    def _ends(self, fork: int, cases: Array, levels: int) -> Array:
        """The number of the end that each case comes to, among the ends below this fork."""
        forks, ends = np.full(len(cases), fork), np.zeros(len(cases), int)
        for _ in range(levels):
            shown = self._shown[forks, cases]
            forks, ends = 3 * forks + 1 + shown, 3 * ends + shown
        return ends

    def _change(self, fork: int, cases: Array, levels_below: int) -> None:
        changes = self._loads.legal(self._rows[fork], self._uses_left(fork))
        loads = self._rows[fork] + np.pad(
            self._random.permutation(changes)[:_CHANGES_COMPARED], ((0, 1), (0, 0))
        )
        shown, right = 1 - self._loads.shown(loads, cases), _NOISE * self._random.gumbel(size=len(loads))
        fits = self._fits[cases] * self._weights[cases, None]
        for outcome in range(3):
            ends = self._ends(3 * fork + 1 + outcome, cases, levels_below)
            by_end = (ends[:, None] == np.arange(3**levels_below))[:, :, None] * fits[:, None]
            totals = (shown == outcome).astype(np.float32) @ by_end.reshape(len(cases), -1)
            right += totals.reshape(len(loads), -1, fits.shape[1]).max(axis=2).sum(axis=1)
        self._rows[fork] = loads[right.argmax()]
        self._shown[fork] = 1 - self._loads.shown(self._rows[fork])

    def _uses_left(self, fork: int) -> Array:
        """For each place, the uses that the forks above and below this one leave to it."""
        uses = np.full(self._rows.shape[1], self._known.puzzle.uses or self._depth)
        if uses[0] < self._depth:
            uses -= self._most_used_below(fork)
            while fork:
                fork = (fork - 1) // 3
                uses -= abs(self._rows[fork])
        return uses

    def _most_used_below(self, fork: int) -> Array:
        below = range(3 * fork + 1, min(3 * fork + 4, len(self._rows)))
        used: Array = np.max(
            [0 * self._rows[0], *(abs(self._rows[each]) + self._most_used_below(each) for each in below)],
            axis=0,
        )
        return used

    def _tree(self, known: GeneralKnowledge, fork: int) -> tuple[Tree, int]:
        """The plan below a fork, without the weighings that tell nothing, and the weighings that it takes."""
        if known.solved:
            return known.answer(), 0
        sides = dict(zip(self._loads.balls, self._rows[fork].tolist(), strict=False))
        # With limited uses the genuine balls must stay as they are, since no others may have a use to spare.
        balls = list(sides if known.puzzle.uses else chain(*known.kinds))
        weighing = known.placed(balls, [sides[ball] for ball in balls])
        following = known.branches(weighing)
        if len(following) == 1:
            return self._tree(known, 3 * fork + 1 + next(iter(following)))
        below = {
            outcome: self._tree(cast(GeneralKnowledge, after), 3 * fork + 1 + outcome)
            for outcome, after in following.items()
        }
        tree = fork_for(weighing, {outcome: tree for outcome, (tree, _) in below.items()})
        return tree, 1 + max(depth for _, depth in below.values())
