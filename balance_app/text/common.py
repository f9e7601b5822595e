"""Phrases that both puzzles use."""

import re
from unicodedata import east_asian_width

from balance_app.search import StopCause
from balance_app.text.language import _, ngettext, pgettext


def weighings(count: int) -> str:
    return ngettext("{count:,} weighing", "{count:,} weighings", count).format(count=count)


def weighings_to_make(count: int) -> str:
    """Chinese needs a verb where the count stands alone."""
    return pgettext("to be made", "{weighings}").format(weighings=weighings(count))


def weighings_made(count: int) -> str:
    return pgettext("made so far", "{weighings}").format(weighings=weighings(count))


def stage_phrase(made: int, allowed: int | None) -> str:
    """The weighing that comes next."""
    if allowed is None:
        return _("Weighing {number}").format(number=made + 1)
    if made < allowed:
        return _("Weighing {number} of {allowed:,}").format(number=made + 1, allowed=allowed)
    return _("Extra weighing {number}").format(number=made + 1 - allowed)


def spaced(text: str) -> str:
    """A mass may end in a Chinese unit or in a digit, so no template can tell whether a space follows it."""
    return re.sub("(?<=[0-9])(?=[一-鿿])", " ", text)


def sentences(*parts: str) -> str:
    """Join sentences as the language does: Chinese puts no space after its own punctuation."""
    return " ".join(filter(None, parts)).replace("。 ", "。").replace("： ", "：")


def abridged(text: str, most: int = 120) -> str:
    """`text`, with its middle left out if it is long: a pan can hold thousands of scattered balls."""
    if len(text) <= most:
        return text
    return f"{text[: most // 2].rpartition(' ')[0]} … {text[-most // 2 :].partition(' ')[2]}"


def columns(text: str) -> int:
    """Its width as plain text, where a Chinese character takes two."""
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def stop_sentence(cause: StopCause) -> str:
    match cause:
        case StopCause.CANCELLED:
            return _("The search was cancelled.")
        case StopCause.TIME:
            return _("The search stopped at its time limit.")
        case StopCause.MEMORY:
            return _("The search stopped at its memory limit.")
