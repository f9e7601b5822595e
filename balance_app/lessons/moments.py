"""A pupil's tries at one puzzle, moment by moment, for a teacher to go through."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from balance_app.lessons.scoring import Replay
from balance_app.lessons.sets import Item
from balance_app.lessons.wording import aids_phrase
from balance_app.lessons.workbook import Attempt, Consult, Rewind
from balance_app.play.history import Back, Move
from balance_app.play.kind import AnyKind
from balance_app.play.marks import Aid, Refutation
from balance_app.search import Control
from balance_app.text import _


class Moment(NamedTuple):
    words: str
    game: Any


def moments(item: Item, attempts: Sequence[Attempt], control: Control) -> list[Moment]:
    found = []
    for number, attempt in enumerate(attempts, 1):
        states = Replay(item, attempt, control).states
        found.append(Moment(_("Try {number}").format(number=number), states[0]))
        for entry, (before, game) in zip(attempt.log[1:], pairwise(states), strict=True):
            if words := _words(item.kind, before, entry, game):
                found.append(Moment(words, game))
    return found


def _words(kind: AnyKind, before: Any, entry: Move, game: Any) -> str:
    match entry:
        case Consult(help_given):
            return _("Used help: {help}").format(help=aids_phrase(frozenset({Aid(help_given)})))
        case Refutation():
            return _("Said that it can’t be done")
        case Back() | Rewind():
            return _("Went back")
    words = kind.move_words(entry, game)
    by_solver = words and Aid.MOVES in kind.aids_of(before, entry, game)
    return _("{move} (by the solver)").format(move=words) if by_solver else words
