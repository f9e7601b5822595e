"""Effort, counted in work and not in seconds so that one command always gives one plan."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

from balance_app.search import Control


class _OutOfWorkError(Exception):
    """Unwinds an attempt that has used its allowance. It proves nothing."""


class WorkMeter:
    """A unit is meant to cost about a microsecond."""

    def __init__(self, control: Control) -> None:
        self.control = control
        self.done = 0
        self._limit = inf

    def spend(self, units: int, examined: int = 0) -> None:
        self.control.tick(examined)
        self.done += units
        if self.done > self._limit:
            raise _OutOfWorkError

    @contextmanager
    def limited_to(self, units: float) -> Iterator[None]:
        """Leave the block quietly once it has spent this much. Allowances may be nested."""
        outer = self._limit
        self._limit = min(outer, self.done + units)
        try:
            yield
        except _OutOfWorkError:
            if self.done > outer:
                raise
        finally:
            self._limit = outer
