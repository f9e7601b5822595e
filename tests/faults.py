"""Stand-ins for a file that another program holds. The tests may run as root, whom no file refuses."""

from contextlib import contextmanager
from itertools import count
from math import inf
from pathlib import Path

import pytest


@contextmanager
def refusing(method, path, times=inf):
    """Make a method of `Path`, such as `open` or `replace`, fail wherever it touches `path`."""
    usual, calls = getattr(Path, method), count()

    def refuse(*arguments, **options):
        if path in arguments and next(calls) < times:
            raise PermissionError(13, "Permission denied")
        return usual(*arguments, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, method, refuse)
        yield
