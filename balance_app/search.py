"""Control over a running search: its time limit, cancellation and progress, and how it ended."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from math import inf
from time import perf_counter  # Before Python 3.13, `monotonic` moves only every 15.6 ms on Windows.
from typing import Any

DEFAULT_TIME_LIMIT = 60.0
_SLICE_SECONDS = 0.001


class Status(StrEnum):
    """How a search ended. Only a proof makes it `IMPOSSIBLE`."""

    SOLVED = "solved"
    IMPOSSIBLE = "impossible"
    STOPPED = "stopped"


class StopCause(StrEnum):
    CANCELLED = "cancelled"
    TIME = "time"
    MEMORY = "memory"


@dataclass(frozen=True)
class Need:
    """Bounds on the weighings that a puzzle or a position needs."""

    at_least: float
    at_most: float

    def met_by(self, weighings: int) -> bool | None:
        """Whether a win is certain with this many; `None` if that is not proved either way."""
        return True if self.at_most <= weighings else False if self.at_least > weighings else None


class StoppedError(Exception):
    """Unwinds work that must end early. It proves nothing about the puzzle."""

    def __init__(self, cause: StopCause) -> None:
        super().__init__(cause)
        self.cause = cause


class Control:
    """The link between a search and whoever waits for it.

    The search calls `tick` about once a millisecond or more often. Any thread may call `cancel` and read
    the progress. `between_slices` runs in the searching thread after each millisecond of work.
    """

    def __init__(
        self, time_limit: float | None = None, between_slices: Callable[[], None] | None = None
    ) -> None:
        self.examined = 0
        """Weighings looked at so far."""
        self.fraction: float | None = None
        """The share of the work that is done, where that can be known."""
        self.paused_seconds = 0.0
        """The time spent in `between_slices`, which is not the search's own."""
        self.cancelled = False
        self.until_proved = False
        """Set this to make a search go on, past its usual effort, until its result is proved the best."""
        self.improved: Callable[[Any], None] | None = None
        """Set this to be given each better result as the search goes on. It runs in the searching thread."""
        self._deadline = inf if time_limit is None else perf_counter() + time_limit
        self._between_slices = between_slices
        self._slice_end = 0.0

    def cancel(self) -> None:
        self.cancelled = True

    def briefly(self, seconds: float) -> "Control":
        """A control for side work that gets only `seconds`, and that also ends whenever this search must."""
        return Control(seconds, between_slices=self.tick)

    @contextmanager
    def converting(self, convert: Callable[[Any], object]) -> Iterator[None]:
        """Within the block, each better result goes through `convert` on its way to `improved`."""
        if improved := self.improved:
            self.improved = lambda result: improved(convert(result))
        try:
            yield
        finally:
            self.improved = improved

    def lift_time_limit(self) -> None:
        """Let the work that follows a search, such as checking and writing its plan, run to its end."""
        self._deadline = inf

    def tick(self, examined: int = 0) -> None:
        """Count work done, and raise `StoppedError` if it must end."""
        self.examined += examined
        if self.cancelled:
            raise StoppedError(StopCause.CANCELLED)
        now = perf_counter()
        if now < self._slice_end:
            return
        if now >= self._deadline:
            raise StoppedError(StopCause.TIME)
        if self._between_slices:
            self._between_slices()
        resumed = perf_counter()
        self.paused_seconds += resumed - now
        self._slice_end = resumed + _SLICE_SECONDS
