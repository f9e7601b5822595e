"""A list of weighings in words, for the history and for the chosen row of the tree."""

import re
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from balance_app.gui.common.theme import colours
from balance_app.gui.common.widgets import Transcript, paragraph
from balance_app.salt import Masses, Step
from balance_app.text import _
from balance_app.text.common import sentences
from balance_app.text.salt.weighings import grouping_sentences, step_equation, step_text

TICK = "✓"
_BEFORE_A_UNIT = re.compile(r"(?<=\d) (?=\w)")


class StepEntry(NamedTuple):
    """One paragraph: a muted `mark` and a bold `heading`, with `text` below them."""

    mark: str
    heading: str
    text: str
    colour: str = ""
    """Of the text, where it is not plain."""


def weighing_entry(number: int, step: Step, unit: str) -> StepEntry:
    """The mark is `Weighing 4:`, since `4.` before `8 = 4 + 4` would read as 4.8."""
    mark = _("Weighing {number}:").format(number=number)
    return StepEntry(mark, step_equation(step), step_text(step, unit, number))


def ending_entries(groups: Sequence[Masses] | None, unit: str) -> list[StepEntry]:
    """How the heaps make up the targets, if they do."""
    return [] if groups is None else [StepEntry(TICK, sentences(*grouping_sentences(groups, unit)), "")]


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


def _as_html(entry: StepEntry) -> str:
    mark, heading, text = (escape(_BEFORE_A_UNIT.sub("\N{NO-BREAK SPACE}", part)) for part in entry[:3])
    ink, mark_ink = (colours().accent,) * 2 if mark == TICK else (colours().text, colours().muted)
    text = text.replace("\n", "<br>")
    title = f"<span style='color: {mark_ink}'>{mark}</span> <b style='color: {ink}'>{heading}</b>"
    below = text and f"<br><span style='color: {entry.colour or ink}'>{text}</span>"
    return f"<p style='margin: 6px 2px'>{title}{below}</p>"
