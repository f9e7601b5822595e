"""The verifier's own statement of the rules: which weighings are legal, and which answers are right."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from balance_app.balls.model.ballset import BallSet
from balance_app.balls.model.case import Case, Direction, Goal
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.verify.faults import (
    BadBall,
    Confused,
    IllegalWeighing,
    Overloaded,
    Overused,
    Pans,
    UnevenPans,
    WrongInstrument,
)

Sides = dict[int, int]
"""A weighing as 1 for each ball on the left pan, and -1 for each on the right."""


def sides_of(puzzle: Puzzle, pans: Pans | tuple[BallSet, BallSet], number: int) -> Sides | IllegalWeighing:
    """The sides of the balls, or else why the weighing is illegal. `number` counts weighings from 1."""
    left, right = pans
    if puzzle.digital:
        if right or not left:
            return WrongInstrument(number)
    elif len(left) != len(right) or not left:
        return UnevenPans(number, len(left), len(right))
    if puzzle.pan is not None and len(left) > puzzle.pan:
        return Overloaded(number, puzzle.pan)
    sides = dict.fromkeys(left, 1)
    sides |= dict.fromkeys(right, -1)
    if len(sides) < len(left) + len(right):
        placed = sorted([*left, *right])
        return BadBall(number, next(a for a, b in pairwise(placed) if a == b), True)
    if (stranger := min(sides)) < 1 or (stranger := max(sides)) > puzzle.balls + puzzle.genuine:
        return BadBall(number, stranger, False)
    return sides


def overused(puzzle: Puzzle, used: Counter[int], sides: Sides, number: int) -> Overused | None:
    """`used` counts how often each ball has been weighed, up to and including this weighing."""
    worn = (Overused(number, ball, puzzle.uses) for ball in sides if puzzle.uses and used[ball] > puzzle.uses)
    return next(worn, None)


def is_right(puzzle: Puzzle, answer: Case, truth: Case) -> bool:
    """Whether the answer is true of this case, and says all that the puzzle asks."""
    if puzzle.goal.points:
        named = set(answer.fakes if puzzle.goal is Goal.FAKE else answer.genuine)
        return len(named) >= puzzle.how_many and named <= _pointable(puzzle, truth)
    if puzzle.goal.finds_all and answer == truth:  # Most are, and this is far quicker than the rest.
        return True
    # An answer may say more than was asked, but nothing false.
    true = set(answer.heavy) <= set(truth.heavy) and set(answer.light) <= set(truth.light)
    return true and _asked(puzzle, answer) == _asked(puzzle, truth)


def confusion(puzzle: Puzzle, samples: Iterable[Case]) -> Confused | None:
    """Why no answer is right for all these cases, if none is."""
    cases = iter(samples)
    if (first := next(cases, None)) is None:
        return None
    if not puzzle.goal.points:
        for case in cases:
            if _differ(puzzle, first, case):
                return Confused(first, case)
        return None
    certain = _pointable(puzzle, first).intersection(*(_pointable(puzzle, case) for case in cases))
    return Confused(first, None) if len(certain) < puzzle.how_many else None


def _differ(puzzle: Puzzle, first: Case, second: Case) -> bool:
    """Whether two cases need different answers. Most pairs do so plainly, by having different fakes."""
    return (first.fakes != second.fakes and puzzle.goal.finds_all) or _asked(puzzle, first) != _asked(
        puzzle, second
    )


def _asked(puzzle: Puzzle, case: Case) -> object:
    """What a case or an answer says on the question, where that has a single answer."""
    match puzzle.goal:
        case Goal.NAME:
            return len(case.fakes), set(case.heavy), set(case.light)
        case Goal.FIND:
            return sorted(case.fakes)
        case Goal.EXACT:
            return case.by_ball
        case Goal.WHICH:
            return case.label
        case Goal.DIRECTION:
            return case.direction or (Direction.EITHER if case.fakes else None)
        case Goal.COUNT:
            return case.count or len(case.fakes)
    return puzzle.ball in case.heavy, puzzle.ball in case.light


def _pointable(puzzle: Puzzle, case: Case) -> set[int]:
    """The balls that an answer may point to, if this case is the truth."""
    return set(case.fakes) if puzzle.goal is Goal.FAKE else set(puzzle.suspects).difference(case.fakes)
