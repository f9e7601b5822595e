"""What the layout of a line says: margins, tables, and pans that only a wide space divides."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from balance_app.balls.reading.words import TextLine, Word, scan
from balance_app.outcomes import Outcome

_MARGIN = re.compile(r"(?P<blank>[\s│├└─┬┌]*)(?P<bullet>[-*+•◦▪·]\s+)?")
_CELL_DIVIDERS = [re.compile(divider) for divider in (r"\|", r"\t", ";", "/", r"\s{2,}", ",", r"\s+")]
_MAY_HEAD_COLUMNS = re.compile(r"[^0-9:]*(left|lhs|左)[^0-9:]*(right|rhs|右)[^0-9:]*", re.IGNORECASE)
_COLUMNS = {"LEFT": "LEFT", "RIGHT": "RIGHT", "ASIDE": "ASIDE", "WEIGH": "#", "ORDER": "#"}
_INITIALS = {"L": Outcome.LEFT_HEAVY, "R": Outcome.RIGHT_HEAVY} | dict.fromkeys("BE=", Outcome.BALANCED)
# One initial needs a colon or an arrow after it. A row of several does not, unless the line has a weighing.
_PATTERN = re.compile(
    r"[| ]*(?P<letters>[LBER](?= *(:|-+>|=>|→))"
    r"|([LBER=]{2,}|[LBER]( [LBER])+)(?=[ :])(?!.*(\bvs?\b|against|/)))",
    re.IGNORECASE,
)
_SIGNS = ("GREATER", "EQUALS", "LESS")
_OUTCOMES = dict(zip((*_SIGNS, "LEFT HEAVY", "BALANCED", "RIGHT HEAVY"), [*Outcome] * 2, strict=True))
_ITEMS = ("NUMBER", "LETTERS")
_IN_A_CELL = ("COMMA", "DASH", "RANGE", "PLUS", "BRACKET", "NUMBERING", "ROUND", "STEP")


def margin(line: TextLine) -> tuple[int, int]:
    """The column at which the words start, and the indentation in half columns. A bullet counts as one."""
    found = _MARGIN.match(line.typed)
    assert found
    return found.end(), 2 * len(found["blank"].expandtabs(4)) + bool(found["bullet"])


def uses_initials(lines: Sequence[TextLine]) -> bool:
    """Whether lines start with L:, B: and R:, or with patterns such as LBR:, for outcomes."""
    found = (_PATTERN.match(line.text, margin(line)[0]) for line in lines)
    return {"L", "R"} <= {letter for match in found if match for letter in match["letters"].upper()}


def initials(line: TextLine, start: int) -> Word | None:
    """The outcomes that start a line as initials, such as `L:` or `LBR:`, as one word."""
    if not (match := _PATTERN.match(line.text, start)):
        return None
    outcomes = tuple(_INITIALS[each] for each in match["letters"].upper() if each != " ")
    return Word("PATTERN", *match.span("letters"), outcomes, "initials")


def with_patterns(words: Sequence[Word]) -> list[Word]:
    """Join the outcomes in a table's row into one word, so that thousands of rows parse alike."""
    joined: list[Word] = []
    index = 0
    while index < len(words):
        outcomes, end, onward = [], index, index
        while found := _outcome_at(words, onward):
            outcomes.append(found[0])
            end = found[1]
            piped = end < len(words) and words[end].kind == "PIPE"
            onward = end + piped if piped or words[end - 1].kind in _SIGNS else len(words)
        if len(outcomes) > 1:
            joined.append(Word("PATTERN", words[index].start, words[end - 1].end, tuple(outcomes)))
        else:
            joined.append(words[index])
        index = end if len(outcomes) > 1 else index + 1
    return joined


def _outcome_at(words: Sequence[Word], index: int) -> tuple[Outcome, int] | None:
    for end in (index + 1, index + 2):
        if (kinds := " ".join(word.kind for word in words[index:end])) in _OUTCOMES:
            return _OUTCOMES[kinds], end
    return None


def with_wide_space(line: TextLine, words: Sequence[Word]) -> Sequence[Word]:
    """In a line of nothing but balls, add a divider at the one space that is wider than the others."""
    balls = [word for word in words if word.kind not in ("NUMBERING", "STEP", "ROUND", "WEIGH", "COLON")]
    if not all(word.kind in (*_ITEMS, "COMMA", "DASH") for word in balls):
        return words
    gaps = sorted(
        (len(line.text[word.end : after.start].replace("\t", " " * 8).replace("\u3000", "  ")), word.end)
        for word, after in pairwise(balls)
        if word.kind in _ITEMS and after.kind in _ITEMS
    )
    (second, _), (widest, column) = [(1, 0), (1, 0), *gaps][-2:]
    if widest < 2 * max(second, 1):
        return words
    return sorted([*words, Word("VERSUS", column, column + 1, meaning="layout")], key=lambda word: word.start)


class Columns(NamedTuple):
    """The heading of a table of weighings: what divides its cells, and what each column holds."""

    divider: re.Pattern[str]
    kinds: list[str]

    @classmethod
    def of(cls, line: TextLine, start: int) -> "Columns | None":
        if len(line.text) > 100 or not _MAY_HEAD_COLUMNS.fullmatch(line.text):
            return None
        for divider in _CELL_DIVIDERS:
            cells = _cells(line, start, divider)
            kinds = [
                "#" if line.text[slice(*cell)].strip() in ("#", "") else _column(line, *cell)
                for cell in cells
            ]
            if kinds[kinds[:1] == ["#"] :] in (["LEFT", "RIGHT"], ["LEFT", "RIGHT", "ASIDE"]):
                return cls(divider, kinds)
        return None

    def row(self, line: TextLine, start: int) -> list[Word] | None:
        """The words of the weighing that a row stands for."""
        cells = _cells(line, start, self.divider)
        if len(cells) != len(self.kinds) and (len(cells), self.kinds[-1]) != (len(self.kinds) - 1, "ASIDE"):
            return None
        words: list[Word] = []
        for kind, (first, end) in zip(self.kinds, cells, strict=False):
            cell = scan(line, first, end, numbered=kind == "#")
            if kind == "#":
                cell = [replace(word, kind="NUMBERING") if word.kind == "NUMBER" else word for word in cell]
            elif kind != "LEFT":
                words.append(Word("VERSUS" if kind == "RIGHT" else kind, first, first + 1, meaning="layout"))
            if any(word.kind not in (*_ITEMS, *_IN_A_CELL) for word in cell):
                return None
            words += cell
        return words


def _column(line: TextLine, start: int, end: int) -> str:
    kinds = {_COLUMNS.get(word.kind, "?") for word in scan(line, start, end)}
    return kinds.pop() if len(kinds) == 1 else "?"


def _cells(line: TextLine, start: int, divider: re.Pattern[str]) -> list[tuple[int, int]]:
    edges = [
        start,
        *(edge for match in divider.finditer(line.text, start) for edge in match.span()),
        len(line.text),
    ]
    return [
        (first, end)
        for first, end in zip(edges[::2], edges[1::2], strict=True)
        if line.text[first:end].strip()
    ]
