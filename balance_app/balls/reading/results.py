"""Results as people type them."""

import re
from itertools import takewhile

from balance_app.balls.model.ball_lists import parse_balls, plain
from balance_app.balls.model.weighing import Result, Weighing
from balance_app.balls.reading.places import at
from balance_app.errors import InputError, MalformedError
from balance_app.outcomes import Outcome, Reading

_BEFORE_A_RESULT = ("NUMBERING", "STEP", "ROUND", "GIVEN", "COLON", "STOP")
_READING = re.compile(r"(?i)(?P<balls>[^=]*?)(?:(?P<word>reads|读数)|==?) *(?P<reading>[-+]?[0-9]{1,9})")


def parse_result(text: str, *, digital: bool = False) -> Result:
    """Read a weighing that was made, such as `1 2 > 3 4`. `>` means that the left pan went down.

    A digital scale's is `1 2 reads -1` or, where the scale is known to be `digital`, `1 2 = -1`.
    """
    read = _READING.fullmatch(plain(text).replace("−", "-"))
    if read and (digital or read["word"]):
        return Result(Weighing(parse_balls(read["balls"])), Reading(read["reading"]))
    if digital:
        raise MalformedError(
            "“{text}” needs the balls and then the reading, as in 1 2 3 reads 2.", text=text.strip()[:60]
        )
    parts = re.split(r"(==?|[<>])", plain(text).translate(str.maketrans("《》", "<>")))
    if len(parts) != 3:
        raise MalformedError(
            "“{text}” needs one of > = < between the pans, as in 1 2 > 3 4.", text=text.strip()[:60]
        )
    left, symbol, right = parts
    outcome = next(outcome for outcome in Outcome if outcome.symbol == symbol[0])
    return Result(Weighing(parse_balls(left), parse_balls(right)), outcome)


def parse_results(text: str, *, digital: bool = False) -> list[Result]:
    """Read one result a line. Only a number for the line, or "Given:", may stand before it."""
    # Loaded here, since most commands read no such text.
    from balance_app.balls.reading.layout import margin
    from balance_app.balls.reading.words import TextLine, scan

    results = []
    for line in (
        TextLine(number, typed) for number, typed in enumerate(text.splitlines(), 1) if typed.strip()
    ):
        start = margin(line)[0]
        for word in takewhile(lambda word: word.kind in _BEFORE_A_RESULT, scan(line, start)):
            start = word.end
        try:
            results.append(parse_result(line.typed[start:], digital=digital))
        except InputError as error:
            raise at(line.place(start), error) from error
    return results
