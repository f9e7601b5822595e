"""Limiting a search by the work done and not by the clock, so that a command always gives the same plan."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

from balance_app.search import Control


class _OutOfWorkError(Exception):
    """Unwinds an attempt that has reached its limit. It proves nothing."""


class WorkMeter:
    """Counts the work that a search does. A unit is meant to cost about a microsecond."""

    def __init__(self, control: Control) -> None:
        self.control = control
        self.done = 0
        self._limit = inf

    def spend(self, units: int, examined: int = 0) -> None:
        """Count work, and the weighings `examined`. It raises at a limit, or if the search must stop."""
        self.control.tick(examined)
        self.done += units
        if self.done > self._limit:
            raise _OutOfWorkError

    @contextmanager
    def limited_to(self, units: float) -> Iterator[None]:
        """Leave the block quietly once it has spent this much. Limits may be nested."""
        outer = self._limit
        self._limit = min(outer, self.done + units)
        try:
            yield
        except _OutOfWorkError:
            if self.done > outer:
                raise
        finally:
            self._limit = outer
