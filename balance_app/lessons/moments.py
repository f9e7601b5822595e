"""A pupil's tries at one puzzle, moment by moment, for a teacher to go through."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from balance_app.lessons.refuting import Refutation
from balance_app.lessons.scoring import Aid, Replay
from balance_app.lessons.sets import Item
from balance_app.lessons.wording import aids_phrase
from balance_app.lessons.workbook import Attempt, Consult, LogEntry, Rewind
from balance_app.play.ball_moves import Answer, Follow, Graft, Prune, Start, Visit, Weigh
from balance_app.play.history import Back
from balance_app.play.salt_game import (
    Author,
    FillBowls,
    NewSalt,
    PourTogether,
    TakeAdvice,
    VisitSalt,
    WeighSalt,
)
from balance_app.search import Control
from balance_app.text import _
from balance_app.text.balls import outcome_name, weighing_phrase
from balance_app.text.coach import ruling_sentence
from balance_app.text.common import abridged
from balance_app.text.salt import masses_text, weighing_heading


class Moment(NamedTuple):
    words: str
    game: Any


def moments(item: Item, attempts: Sequence[Attempt], control: Control) -> list[Moment]:
    found = []
    for number, attempt in enumerate(attempts, 1):
        for entry, game in zip(attempt.log, Replay(item, attempt, control).states, strict=True):
            words = (
                _("Try {number}").format(number=number)
                if isinstance(entry, Start | NewSalt)
                else _words(entry, game)
            )
            if getattr(entry, "advised", False) or getattr(entry, "by", None) is Author.SOLVER:
                words = words and _("{move} (by the solver)").format(move=words)
            found += [Moment(item.noun.reword(words), game)] if words else []
    return found


def _words(entry: LogEntry, game: Any) -> str:
    """Nothing for a move that tells a teacher nothing."""
    match entry:
        case Weigh():
            weighing = _("Weighing {number}: {weighing}").format(
                number=len(game.results), weighing=weighing_phrase(entry.pans, brief=True)
            )
            return f"{weighing} → {outcome_name(entry.result.outcome)}"
        case Answer():
            return ruling_sentence(game.ruling, game.label)
        case Follow(plan) if plan and plan.weighings:
            listed = _("; ").join(weighing_phrase(each.pans, brief=True) for each in plan.weighings)
            return _("Wrote a plan: {weighings}").format(weighings=abridged(listed, 300))
        case WeighSalt():
            return weighing_heading(len(game.steps), game.steps[-1])
        case PourTogether(heaps):
            return _("Poured together {heaps}").format(heaps=masses_text(heaps, game.puzzle.unit))
        case FillBowls() | TakeAdvice(FillBowls()):
            return _("Every bowl is right!") if game.is_solved else _("Filled or emptied a bowl")
        case Consult(kind):
            return _("Used help: {help}").format(help=aids_phrase(frozenset({Aid(kind)})))
        case Refutation():
            return _("Said that it can’t be done")
        case Graft():
            return _("Added to the tree")
        case Back() | Rewind() | Prune() | Visit() | VisitSalt():
            return _("Went to another position")
    return ""
