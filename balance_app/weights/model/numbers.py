"""Lists of whole numbers as people type them: loads, weights, or bags."""

import re
import unicodedata
from collections.abc import Iterable

from balance_app.errors import LimitError, MalformedError

MAX_MASS = 10**12

_DASH = re.compile(r"\s*(?:[-–—~]|\.\.+|\bto\b|到|至)\s*")
_UNIT = re.compile(r"(?<=[0-9])\s*(?:grams?|g|克)(?![a-z])")
_GAPS = re.compile(r"(?:[\s,;+、和]|\band\b)+")
_THOUSANDS = re.compile(r"[0-9],0[0-9]{2}(?![0-9])")


def parse_runs(text: str, field: str) -> list[range]:
    """Read `1-40`, or `1, 4, 6 g`, in the order typed."""
    typed = _DASH.sub("-", _UNIT.sub(" ", unicodedata.normalize("NFKC", text).lower())).strip(" .。[]()")
    if _THOUSANDS.search(typed):
        raise MalformedError("Commas separate the numbers, so write a thousand as 1000.", field=field)
    runs = []
    for word in filter(None, _GAPS.split(typed)):
        if not (found := re.fullmatch(r"([0-9]{1,30})(?:-([0-9]{1,30}))?", word)):
            raise MalformedError(
                "“{text}” is not a whole number. Write numbers and ranges, such as 1 4 6 or 1-40.",
                field=field,
                text=word[:30],
            )
        first, last = int(found[1]), int(found[2] or found[1])
        if last < first:
            raise MalformedError("The range {range} runs backwards.", field=field, range=word)
        if last > MAX_MASS:
            raise LimitError("The limit for a number is {limit:,}.", field=field, limit=MAX_MASS)
        runs.append(range(first, last + 1))
    return runs


def parse_numbers(text: str, field: str, most: int) -> tuple[int, ...]:
    """At most `most` numbers, in the order typed. One may come twice."""
    runs = parse_runs(text, field)
    if sum(run.stop - run.start for run in runs) > most:
        raise LimitError("The limit is {limit:,} numbers. Give fewer.", field=field, limit=most)
    return tuple(number for run in runs for number in run)


def merged(runs: Iterable[range]) -> list[range]:
    """The same numbers in rising order, each once."""
    joined: list[range] = []
    for run in sorted(runs, key=lambda each: each.start):
        if joined and run.start <= joined[-1].stop:
            joined[-1] = range(joined[-1].start, max(joined[-1].stop, run.stop))
        else:
            joined.append(run)
    return joined


def runs_text(runs: Iterable[range], between: str = " ") -> str:
    return between.join(
        str(run.start) if run.stop == run.start + 1 else f"{run.start}-{run.stop - 1}" for run in runs
    )
