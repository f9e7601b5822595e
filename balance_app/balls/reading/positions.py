"""What clauses mean at a position, once their balls have the puzzle's numbers."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import cast

from balance_app.balls.draft import Likeness
from balance_app.balls.model.ballset import NO_BALLS, BallSet
from balance_app.balls.model.knowledge import Knowledge, Mark
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.tree import Conclusion
from balance_app.balls.model.weighing import Result, Weighing
from balance_app.balls.reading.clauses import Deduction, DeductionKind, Names, Weighed
from balance_app.balls.reading.places import at, not_understood
from balance_app.balls.reading.sections import Section
from balance_app.errors import IllegalError
from balance_app.outcomes import Outcome

AS_WRITTEN = Likeness()


def numbers(names: Names) -> tuple[int, ...]:
    """The names, which are all numbers by now."""
    return cast(tuple[int, ...], names)


def weighing_of(weighed: Weighed, knowledge: Knowledge, like: Likeness = AS_WRITTEN) -> Weighing:
    """The real weighing, with balls exchanged as `like` says, and genuine ones for an empty right pan."""
    left, right = (like.moved(BallSet(numbers(pan))) for pan in (weighed.left, weighed.right))
    if (len(left), len(right)) != (len(weighed.left), len(weighed.right)):
        raise at(weighed.place, IllegalError("“{text}” names a ball twice.", text=weighed.place.brief))
    if not right:
        right = (knowledge.marks()[Mark.GENUINE] - left).part(0, len(left))
        if len(right) < len(left):
            raise weighed.place.error_quoting("“{words}” needs more genuine balls than are known here.")
    return Weighing(left, right)


def is_legal(puzzle: Puzzle, weighing: Weighing) -> bool:
    try:
        puzzle.check_weighing(weighing)
    except IllegalError:
        return False
    return True


def conclusions_of(
    section: Section, made: int, puzzle: Puzzle, last: Result | None, like: Likeness = AS_WRITTEN
) -> Iterator[Conclusion]:
    """What a section says once `made` of its weighings are made, where the `last` result led to it."""
    deductions = [deduction for before, deduction in section.deductions if before == made]
    if puzzle.fakes == 1 and (made < len(section.weighings) or section.jump):
        deductions = list(map(_as_suspects, deductions))
    answers = {
        frozenset((each.heavy or ()) + (each.light or ()))
        for each in deductions
        if each.kind is DeductionKind.ANSWER
    }
    if len(answers) > 1:
        raise deductions[-1].place.error_quoting("“{words}” is a second answer in the same branch.")
    suspects = []
    for deduction in deductions:
        conclusion = _conclusion(deduction, section, puzzle, last, like)
        if deduction.kind is DeductionKind.MAYBE:
            suspects.append(conclusion)
        else:
            yield conclusion
    if suspects:
        heavy, light, none, words, _partial = zip(*suspects, strict=True)
        yield Conclusion(_union(heavy), _union(light), any(none), "; ".join(words), partial=True)


def _as_suspects(deduction: Deduction) -> Deduction:
    """Read "1 2 3 are heavy" as naming suspects. With one fake and a weighing to come, it is no answer."""
    several = deduction.kind is DeductionKind.ANSWER and len(deduction.heavy or deduction.light or ()) > 1
    return replace(deduction, kind=DeductionKind.MAYBE) if several else deduction


def _union(sets: Iterable[BallSet]) -> BallSet:
    return BallSet.from_runs(run for balls in sets for run in balls.runs())


def _conclusion(
    deduction: Deduction, section: Section, puzzle: Puzzle, last: Result | None, like: Likeness
) -> Conclusion:
    everyone, words = puzzle.all_balls, deduction.place.words
    heavy, light = (
        everyone if names is None else like.moved(BallSet(numbers(names)))
        for names in (deduction.heavy, deduction.light)
    )
    if like.flipped:
        heavy, light = light, heavy
    tilted = last is not None and last.outcome is not Outcome.BALANCED
    match deduction.kind:
        case DeductionKind.GENUINE:
            return Conclusion(everyone - heavy, everyone - light, True, words)
        case DeductionKind.ANSWER if deduction.none or len(heavy | light) == puzzle.fakes:
            return Conclusion(heavy, light, deduction.none, words)
        case DeductionKind.ANSWER if puzzle.fakes == 1:
            raise deduction.place.error_quoting(
                "“{words}” names several balls, but only one is fake. "
                "For suspects, write “the fake is among”."
            )
        case DeductionKind.MAYBE:
            return Conclusion(heavy, light, deduction.none, words)
        case DeductionKind.AMONG if puzzle.fakes == 1 or not (deduction.heavy or deduction.light):
            return Conclusion(heavy, light, deduction.none, words)
        case DeductionKind.ON_PAN if last and tilted and puzzle.fakes == 1:
            pans = last.weighing.left, last.weighing.right
            down, up = pans if last.outcome is Outcome.LEFT_HEAVY else pans[::-1]
            return Conclusion(down if heavy else NO_BALLS, up if light else NO_BALLS, False, words)
        case DeductionKind.OFF_PAN if last and not tilted and puzzle.fakes == 1:
            rest = everyone - last.weighing.left - last.weighing.right
            return Conclusion(rest, rest, False, words)
        case DeductionKind.NAMED if (
            section.condition and len(section.condition.subject) == puzzle.fakes == 1 and tilted
        ):
            if len(section.condition.outcomes) == 1 and not section.condition.other:
                named = like.moved(BallSet(numbers(section.condition.subject)))
                return Conclusion(named, named, False, words)
    raise not_understood(deduction.place)
