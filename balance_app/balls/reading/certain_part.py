"""What can be taken for certain from a text that the reader refuses: its first weighings, and its names."""

import re
from bisect import bisect_right
from itertools import accumulate
from string import ascii_uppercase
from typing import NamedTuple

from balance_app.balls.draft import Draft
from balance_app.balls.model.knowledge import Knowledge
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.tree import Path
from balance_app.balls.model.weighing import Weighing
from balance_app.balls.reading.places import places_of
from balance_app.balls.reading.typed_plan import TypedPlan, read_strategy
from balance_app.balls.referee import knowledge_after
from balance_app.errors import IllegalError, InputError
from balance_app.search import Control

_MOST_LOOKED_AT = 20_000
_SENTENCE_END = re.compile(r"[.!?](?=\s)|[。！？\n]")
_CAPITALS = re.compile(r"(?<![A-Za-z0-9])[A-Z]+(?![A-Za-z0-9])")
_LETTER_AND_NUMBER = re.compile(r"(?<![A-Za-z])[A-Za-z][0-9]{1,2}(?![0-9])")


class CertainPart(NamedTuple):
    puzzle: Puzzle
    draft: Draft
    labels: dict[int, str]
    length: int = 0
    """How many characters, from the top, gave the `draft`."""


def certain_part(text: str, rules: Puzzle, control: Control) -> CertainPart:
    """Reading stops for good at the first sentence that is not understood, since it may open a branch."""
    text = text[:_MOST_LOOKED_AT]
    cuts = [0, *(end.end() for end in _SENTENCE_END.finditer(text))]
    cuts += [len(text)] * (cuts[-1] < len(text) < _MOST_LOOKED_AT)
    typed, length = _readable_start(text, cuts, rules, control)
    if typed and (draft := _sure_weighings(typed)):
        return CertainPart(typed.puzzle, draft, _labels(typed, text), length)
    return CertainPart(rules, {}, dict(enumerate(_names_used(text, len(rules.all_balls)), 1)))


def _readable_start(
    text: str, cuts: list[int], rules: Puzzle, control: Control
) -> tuple[TypedPlan | None, int]:
    """The most whole sentences from the top that the reader understands, and where they end."""
    end = cuts[-1]
    while end:
        part = text[:end]
        try:
            return read_strategy(part, rules, at_least=rules.balls, control=control, by_sense=False), end
        except InputError as error:
            line_starts = [0, *accumulate(map(len, part.splitlines(keepends=True)))]
            unread = [line_starts[line - 1] + column - 1 for line, column, _words in places_of(error)]
            end = cuts[bisect_right(cuts, min(*unread, end - 1)) - 1] if unread else 0
    return None, 0


def _sure_weighings(typed: TypedPlan) -> Draft:
    """Those that the rules allow. Of a plain list only the first is sure: the rest may be for one outcome."""
    repeats = any(len({*left, *right}) < len(left + right) for left, right in typed.weighings[:1])
    if typed.given or typed.tree.implied or repeats:
        return {}
    sure: dict[Path, Weighing] = {}
    pending: list[tuple[Path, Knowledge]] = [((), knowledge_after(typed.puzzle))]
    for path, knowledge in pending:
        if (weighing := typed.weighing_at(path)) and not (path and typed.is_fixed):
            try:
                knowledge.check_weighing(weighing)
            except IllegalError:
                continue
            sure[path] = weighing
            pending += [((*path, shown), after) for shown, after in knowledge.branches(weighing).items()]
    return sure


def _labels(typed: TypedPlan, text: str) -> dict[int, str]:
    """The names that were read. Balls that come up only later get the text's other names, if it is clear."""
    if all(label == str(ball) for ball, label in typed.labels.items()):
        return {}
    balls, read = typed.puzzle.all_balls, set(typed.labels.values())
    if read <= set(used := _names_used(text, len(balls))):
        others = (name for name in used if name not in read)
        return {ball: typed.labels.get(ball) or next(others) for ball in balls}
    displaced = (int(label) for label in read if label.isdecimal() and int(label) in balls)
    return {ball: typed.label(ball) for ball in (*typed.labels, *displaced)}


def _names_used(text: str, count: int) -> list[str]:
    """Names such as A1 or A, where the text has one for each of `count` balls. Otherwise none."""
    indexed = set(_LETTER_AND_NUMBER.findall(text))
    if len(indexed) == count:
        return sorted(indexed, key=lambda name: (name[0], int(name[1:])))
    letters, alphabet = set("".join(_CAPITALS.findall(text))), ascii_uppercase[:count]
    return list(alphabet) if len(alphabet) == count > 3 and letters >= set(alphabet) else []
