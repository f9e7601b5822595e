"""Timing the three one-fake methods on the classic puzzle."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from time import perf_counter, thread_time

from balance_app.balls.model.classes import Classes
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.plans.plan import Method
from balance_app.balls.solvers.solving import STRATEGIES
from balance_app.search import Control

SIZES = (*range(12, 35), 39, 60, 120, 200, 363, 600, 1092, 2000, 3279)


@dataclass(frozen=True)
class Trial:
    """One method on one number of balls, with the worst and mean weighings of its plan."""

    method: Method
    balls: int
    seconds: float
    """Processor time to choose every weighing of the plan."""
    examined: int
    worst: int
    mean: float


def compare(sizes: Iterable[int] = SIZES, control: Control | None = None) -> list[Trial]:
    control, sizes = control or Control(), list(sizes)
    trials = []
    for done, balls in enumerate(sizes):
        control.fraction = done / len(sizes)
        start = Classes.start(Puzzle(balls))
        for method, strategy in STRATEGIES.items():
            began, examined = _working_time(control), control.examined
            depths = strategy(start.puzzle).depths(start.counts, control)
            trials.append(
                Trial(method, balls, _working_time(control) - began, control.examined - examined, *depths)
            )
    return trials


def _working_time(control: Control) -> float:
    """Windows counts processor time in steps of 15.6 ms, longer than most trials, so it uses the clock."""
    return perf_counter() - control.paused_seconds if sys.platform == "win32" else thread_time()
