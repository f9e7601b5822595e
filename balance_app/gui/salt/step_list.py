"""A list of weighings in words, for the history and for the chosen row of the tree."""

import re
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from balance_app.gui.common.theme import colours
from balance_app.gui.common.widgets import Transcript, paragraph
from balance_app.text.salt.ways import Passage, Way

_BEFORE_A_UNIT = re.compile(r"(?<=\d) (?=\w)")


class StepEntry(NamedTuple):
    """One paragraph: a muted `mark` and a bold `heading`, with `text` below them."""

    mark: str
    heading: str
    text: str
    verdict: str = ""
    """The coach's, which comes before the text."""
    is_mistake: bool = False


def recipe_entries(way: Way) -> list[StepEntry]:
    """What is needed, and then every passage."""
    return [needs_entry(way), *(_entry(each.heading, *_bulleted(each), each.why) for each in way.passages())]


def needs_entry(way: Way) -> StepEntry:
    return StepEntry("", "", way.needs_sentence())


def passage_entry(passage: Passage) -> StepEntry:
    """For a weighing by itself. The reason comes first, as the balance beside it shows what was done."""
    return _entry(passage.heading, passage.why, *_bulleted(passage))


def _entry(heading: str, *lines: str) -> StepEntry:
    return StepEntry("", heading, "\n".join(filter(None, lines)))


def _bulleted(passage: Passage) -> list[str]:
    return [f"• {action}" for action in passage.actions]


class StepList(Transcript):
    def __init__(self, name: str, when_empty: str) -> None:
        super().__init__(name)
        self._when_empty = when_empty
        self._html = ""
        self._from_the_top = False
        self.setMinimumHeight(3 * self.fontMetrics().lineSpacing())

    def show_entries(self, entries: Sequence[StepEntry], *, from_the_top: bool = False) -> None:
        html = "".join(map(_as_html, entries)) or paragraph(self._when_empty, colours().muted)
        if html != self._html:
            self._html, self._from_the_top = html, from_the_top
            self.show_html(html)

    def _scroll_to_end(self) -> None:
        if not self._from_the_top:
            super()._scroll_to_end()


def with_units_kept(text: str) -> str:
    """No line will end between a number and its unit."""
    return _BEFORE_A_UNIT.sub("\N{NO-BREAK SPACE}", text)


def _as_html(entry: StepEntry) -> str:
    theme = colours()
    mark, heading, text, verdict = (escape(with_units_kept(part)).replace("\n", "<br>") for part in entry[:4])
    lines = [
        heading and f"<span style='color: {theme.muted}'>{mark}</span> <b>{heading}</b>",
        verdict
        and f"<span style='color: {theme.error if entry.is_mistake else theme.accent}'>{verdict}</span>",
        text,
    ]
    return f"<p style='margin: 6px 2px; color: {theme.text}'>{'<br>'.join(filter(None, lines))}</p>"
