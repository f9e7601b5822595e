"""How many suspects k weighings can handle when there is one fake. docs/internals/one-fake.md has the proof.

Each suspect on the pans is a case that a tilt leaves open, so a weighing can take only as many as the
weighings after it can tell apart. If the pans keep balancing, the weighings must clear nearly every suspect.
"""

from bisect import bisect_left
from itertools import combinations

from balance_app.balls.model.case import Goal
from balance_app.balls.model.classes import Classes
from balance_app.balls.model.counts import Counts
from balance_app.balls.model.information import counting_bound, patterns
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.plans.finding import Bound
from balance_app.balls.plans.proof import (
    ROWS_SHOWN,
    FirstWeighing,
    Inseparable,
    NoGoodFirstWeighing,
    OutOfReach,
    Proof,
    TooManyAnswers,
)


def reach(puzzle: Puzzle, counts: Counts, weighings: int) -> int:
    """The most suspects like those of `counts` that `weighings` can handle."""
    cleared = sum(most * times for most, times in capacities(puzzle, counts, weighings))
    return cleared + _may_stay_off(puzzle, counts)


def capacities(puzzle: Puzzle, counts: Counts, weighings: int) -> list[tuple[int, int]]:
    """The most suspects that each weighing can take, first to last, as (most, times)."""
    room = 2 * (puzzle.pan or puzzle.balls)
    # A ball of unknown direction stays open after either tilt; a one-sided ball after only one of them.
    per_case = 1 if counts.either else 2
    from_last: list[tuple[int, int]] = []
    separable = 1
    while len(from_last) < weighings and per_case * separable < room:
        from_last.append((per_case * separable, 1))
        separable += min(room, 2 * separable)
    if len(from_last) < weighings:
        from_last.append((room, weighings - len(from_last)))
    elif from_last and not counts.genuine:
        first, _ = from_last.pop()
        from_last.append((first - first % 2, 1))
    return from_last[::-1]


def _may_stay_off(puzzle: Puzzle, counts: Counts) -> int:
    """One suspect may stay off the pans, unless its direction or its being fake would stay open."""
    return 0 if counts.maybe_none or (counts.either and puzzle.goal is Goal.NAME) else 1


def fewest(puzzle: Puzzle, counts: Counts) -> int:
    """The fewest weighings for a position that can be solved."""
    enough = range(counts.suspects + 2)
    return bisect_left(enough, counts.suspects, key=lambda weighings: reach(puzzle, counts, weighings))


def lower_bound(knowledge: Classes) -> Bound:
    puzzle, counts = knowledge.puzzle, knowledge.counts
    if knowledge.solved:
        return Bound(0)
    if counts.suspects + counts.genuine <= 2 and (alike := _inseparable(knowledge)):
        return Bound(None, alike)
    weighings = fewest(puzzle, counts)
    return Bound(weighings, _why_not(puzzle, counts, weighings - 1))


def _inseparable(knowledge: Classes) -> Inseparable | None:
    """One ball allows no weighing, and two allow only 1 against 2."""
    cases = list(knowledge.cases())
    if len(knowledge.puzzle.all_balls) == 1:
        return Inseparable(cases[0], cases[-1])
    for first, second in combinations(cases, 2):
        if first.fakes == (1,) and second.fakes == (2,) and first.direction != second.direction:
            return Inseparable(first, second)
    return None


def _why_not(puzzle: Puzzle, counts: Counts, weighings: int) -> Proof:
    """The simplest argument that so many weighings are too few."""
    answers = counts.answers(puzzle.goal is Goal.NAME)
    if weighings < (by_counting := counting_bound(answers)):
        return TooManyAnswers(answers, weighings)
    if weighings == by_counting:  # With more, no outcome could have too many answers.
        rows, complete = _closest_first_weighings(puzzle, counts)
        if all(max(row.answers) > patterns(weighings - 1) for row in rows):
            return NoGoodFirstWeighing(weighings, rows, complete)
    each = tuple(capacities(puzzle, counts, weighings))
    return OutOfReach(weighings, counts.suspects, each, _may_stay_off(puzzle, counts))


def suspect_totals(puzzle: Puzzle, counts: Counts) -> range:
    """How many suspects a weighing can hold. An odd number needs a genuine ball to even the pans."""
    step = 1 if counts.genuine else 2
    return range(step, min(counts.suspects, 2 * puzzle.pan_size) + 1, step)


def _closest_first_weighings(puzzle: Puzzle, counts: Counts) -> tuple[tuple[FirstWeighing, ...], bool]:
    """The first weighings around the most even one; each step away from it is worse."""

    def row(suspects: int) -> FirstWeighing:
        if counts.either:
            off = counts._replace(either=counts.either - suspects)
            answers = suspects, off.answers(puzzle.goal is Goal.NAME), suspects
        else:
            answers = (suspects + 1) // 2, counts.cases - suspects, suspects // 2
        return FirstWeighing(suspects, suspects % 2, answers)

    totals = suspect_totals(puzzle, counts)
    crossing = bisect_left(totals, 0, key=lambda total: row(total).answers[0] - row(total).answers[1])
    first = max(0, min(crossing - ROWS_SHOWN // 2, len(totals) - ROWS_SHOWN))
    return tuple(map(row, totals[first : first + ROWS_SHOWN])), len(totals) <= ROWS_SHOWN
