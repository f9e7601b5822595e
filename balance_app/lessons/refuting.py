"""The claim that an item cannot be done, and how it is shown."""

from enum import Enum, auto
from typing import NamedTuple

import msgspec

from balance_app.balls import Knowledge, Outcome, Puzzle, Weighing
from balance_app.balls.coach.alternatives import alternatives
from balance_app.balls.coach.grading import need
from balance_app.balls.referee import knowledge_after
from balance_app.lessons import par
from balance_app.lessons.sets import Item
from balance_app.play.balls.moves import Weigh
from balance_app.play.history import Move
from balance_app.search import Control


class Overflow(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A first weighing with one of its outcomes, and how many answers the player says that it `leaves`."""

    first: Weigh
    leaves: int


class Refutation(Move, frozen=True, tag="impossible"):
    """Say that it cannot be done, with an overflow for each of the `first_weighings`."""

    overflows: tuple[Overflow, ...] = ()


class Weakness(Enum):
    MISSING = auto()
    MISCOUNTED = auto()
    FITS = auto()
    """The weighings left can deal with that outcome."""
    POSSIBLE = auto()
    UNDECIDED = auto()


class Objection(NamedTuple):
    weakness: Weakness
    weighing: Weighing | None = None


def first_weighings(item: Item, control: Control) -> list[Weighing]:
    """One for each way to split the cases, the smallest first. None where the bare claim has to do."""
    if not isinstance(item.puzzle, Puzzle) or item.fixed or item.asks_fewest:
        return []
    start = knowledge_after(item.puzzle)
    if not (item.puzzle.is_plain and item.puzzle.fakes == 1 and par.allowed(item, control)):
        return []
    table = alternatives(start, control)
    rows = [row.weighing for row in table.rows] if table.complete else []
    return sorted(rows, key=lambda weighing: (len(weighing.left), -start.split(weighing)[Outcome.BALANCED]))


def objection_to(claim: Refutation, item: Item, control: Control) -> Objection | None:
    """The first thing that is wrong with it."""
    if not (wanted := first_weighings(item, control)):
        possible = par.can_be_done(item, control)
        return None if possible is False else Objection(Weakness.POSSIBLE if possible else Weakness.UNDECIDED)
    assert isinstance(item.puzzle, Puzzle)
    start, left = knowledge_after(item.puzzle), (par.allowed(item, control) or 0) - 1
    for overflow in claim.overflows:
        start.check_weighing(overflow.first.pans)
    given = {_kind(start, overflow.first.pans): overflow for overflow in claim.overflows}
    for weighing in wanted:
        if (shown := given.get(_kind(start, weighing))) is None:
            return Objection(Weakness.MISSING, weighing)
        after = start.after(*shown.first.result)
        if after.answer_count != shown.leaves:
            return Objection(Weakness.MISCOUNTED, weighing)
        if not after.case_count or need(after, control).met_by(left) is not False:
            return Objection(Weakness.FITS, weighing)
    return None


def _kind(start: Knowledge, weighing: Weighing) -> tuple[int, ...]:
    split = start.split(weighing)
    return min(split, split[::-1])
