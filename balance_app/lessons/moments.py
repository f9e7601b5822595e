"""A pupil's tries at one puzzle, moment by moment, for a teacher to go through."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from balance_app.lessons.refuting import Refutation
from balance_app.lessons.scoring import Aid, Replay
from balance_app.lessons.sets import Item
from balance_app.lessons.wording import aids_phrase
from balance_app.lessons.workbook import Attempt, Consult, LogEntry, Rewind
from balance_app.play.balls.game import BallGame
from balance_app.play.balls.moves import Answer, Follow, Graft, Prune, Start, Visit, Weigh
from balance_app.play.history import Back
from balance_app.play.salt.game import (
    Author,
    FillBowls,
    NewSalt,
    PourTogether,
    SaltGame,
    TakeAdvice,
    VisitSalt,
    WeighSalt,
)
from balance_app.search import Control
from balance_app.text import _
from balance_app.text.balls.cases import case_phrase
from balance_app.text.balls.coach import ruling_sentence
from balance_app.text.balls.plans import outcome_name, weighing_phrase
from balance_app.text.common import abridged
from balance_app.text.salt.weighings import mass_text, masses_text, weighing_heading


class Moment(NamedTuple):
    words: str
    game: BallGame | SaltGame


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


def _words(entry: LogEntry, game: BallGame | SaltGame) -> str:
    """Nothing for a move that tells a teacher nothing."""
    match entry:
        case Consult(kind):
            return _("Used help: {help}").format(help=aids_phrase(frozenset({Aid(kind)})))
        case Refutation():
            return _("Said that it can’t be done")
        case Back() | Rewind():
            return _("Went back")
        case Prune() | Visit() | VisitSalt():
            return _("Went to another branch")
    return _ball_words(entry, game) if isinstance(game, BallGame) else _salt_words(entry, game)


def _ball_words(entry: LogEntry, game: BallGame) -> str:
    match entry:
        case Weigh():
            weighing = _("Weighing {number}: {weighing}").format(
                number=len(game.results), weighing=weighing_phrase(entry.pans, brief=True)
            )
            return f"{weighing} → {outcome_name(entry.result.outcome)}"
        case Answer(case) if game.ruling:
            given = _("Answer: {case}").format(case=case_phrase(case, game.label))
            return f"{given} → {ruling_sentence(game.ruling, game.label)}"
        case Follow(plan) if plan and plan.weighings:
            listed = _("; ").join(weighing_phrase(each.pans, brief=True) for each in plan.weighings)
            return _("Wrote a plan: {weighings}").format(weighings=abridged(listed, 300))
        case Graft():
            return _("Added to the tree")
    return ""


def _salt_words(entry: LogEntry, game: SaltGame) -> str:
    unit = game.puzzle.unit
    match entry:
        case WeighSalt():
            return weighing_heading(len(game.steps), game.steps[-1])
        case PourTogether(heaps):
            return _("Poured together {heaps}").format(heaps=masses_text(heaps, unit))
        case FillBowls() | TakeAdvice(FillBowls()) if game.is_solved:
            return _("Every bowl is right!")
        case FillBowls() | TakeAdvice(FillBowls()):
            held = (mass_text(sum(bowl, Fraction(0)), unit) for bowl in game.arrangement.bowls)
            return _("The bowls hold {masses}").format(masses=_(", ").join(held))
    return ""
