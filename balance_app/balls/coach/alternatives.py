"""The different weighings that can be made from a position, side by side."""

from collections.abc import Iterator
from itertools import product
from math import comb, prod
from typing import NamedTuple

from balance_app.balls.coach.bins import held_by
from balance_app.balls.coach.grading import need
from balance_app.balls.model.ballset import BallSet
from balance_app.balls.model.knowledge import Knowledge, Mark
from balance_app.balls.model.weighing import Weighing
from balance_app.balls.solvers.solving import best_weighings, need_is_instant
from balance_app.search import Control, Need

MOST_ALTERNATIVES = 40

_BEST_FEW = 8
_MOST_LOADS = 6_000


class Alternative(NamedTuple):
    """A weighing, the `answers` that each outcome leaves, and the `total` weighings that it leads to."""

    weighing: Weighing
    answers: tuple[int, ...]
    bits: float
    total: Need
    alike: bool = False
    """Whether the number of balls is all that tells this weighing from the others in its table."""


class Alternatives(NamedTuple):
    """Weighings, best first. They are `complete` if every weighing splits the answers as one of them does."""

    rows: tuple[Alternative, ...]
    complete: bool
    has_planned: bool = False


class Planned(NamedTuple):
    """A plan's next weighing, and the most that the plan takes with it."""

    weighing: Weighing
    at_most: int


def alternatives(knowledge: Knowledge, control: Control, planned: Planned | None = None) -> Alternatives:
    if knowledge.solved:
        return Alternatives((), True)
    distinct = _every_split(knowledge, control)
    weighings = best_weighings(knowledge, control, _BEST_FEW)[0] if distinct is None else distinct
    rows = {}
    if planned:
        row = _alternative(knowledge, planned.weighing, control)
        total = Need(row.total.at_least, min(row.total.at_most, planned.at_most))
        rows[planned.weighing] = row._replace(total=total)
    rows |= {each: _alternative(knowledge, each, control) for each in weighings if each not in rows}
    best_first = sorted(rows.values(), key=lambda row: (row.total.at_most, row.total.at_least, -row.bits))
    if _differ_only_in_size(knowledge, list(rows)):
        best_first = [row._replace(alike=True) for row in best_first]
    return Alternatives(tuple(best_first), distinct is not None, planned is not None)


def _differ_only_in_size(knowledge: Knowledge, weighings: list[Weighing]) -> bool:
    """Whether the weighings use only suspects of one kind, so that a number of balls describes each."""
    kinds = [balls for mark, balls in knowledge.marks().items() if balls and mark is not Mark.GENUINE]
    one_kind = need_is_instant(knowledge.puzzle) and len(kinds) == 1
    return one_kind and not any((each.left | each.right) - kinds[0] for each in weighings)


def _alternative(knowledge: Knowledge, weighing: Weighing, control: Control) -> Alternative:
    positions = knowledge.branches(weighing)
    needs = [need(position, control) for position in positions.values()]
    answers = tuple(
        held_by(positions[each]) if each in positions else 0 for each in knowledge.outcomes(weighing)
    )
    total = Need(1 + max(each.at_least for each in needs), 1 + max(each.at_most for each in needs))
    return Alternative(weighing, answers, knowledge.gain(weighing), total)


def _every_split(knowledge: Knowledge, control: Control) -> list[Weighing] | None:
    """The smallest weighing for each split and its mirror image; `None` where they cannot all be listed.

    With one fake, balls with the same mark are interchangeable, so only their numbers matter.
    """
    *suspects, genuine = (knowledge.marks()[mark] for mark in Mark)
    if (
        not need_is_instant(knowledge.puzzle)
        or prod(comb(len(kind) + 2, 2) for kind in suspects) > _MOST_LOADS
    ):
        return None
    smallest: dict[tuple[int, ...], Weighing] = {}
    for weighing in sorted(
        _loads(suspects, genuine, knowledge.puzzle.pan_size), key=lambda each: len(each.left)
    ):
        control.tick(1)
        split = knowledge.split(weighing)
        if max(split) < knowledge.case_count:
            smallest.setdefault(min(split, split[::-1]), weighing)
    return list(smallest.values()) if len(smallest) <= MOST_ALTERNATIVES else None


def _loads(suspects: list[BallSet], genuine: BallSet, pan_size: int) -> Iterator[Weighing]:
    """Every weighing up to swapping alike balls, with genuine balls to even the pans."""
    shares = (
        [
            (kind.part(0, left), kind.part(left, right))
            for left in range(len(kind) + 1)
            for right in range(len(kind) - left + 1)
        ]
        for kind in suspects
    )
    for pairs in product(*shares):
        left, right = (BallSet(ball for pair in pairs for ball in pair[side]) for side in (0, 1))
        if 0 < len(left) <= pan_size and 0 <= len(left) - len(right) <= len(genuine):
            yield Weighing(left, right | genuine.part(0, len(left) - len(right)))
