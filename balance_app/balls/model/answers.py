"""The answer that a case gives to a puzzle's question, and whether an answer is true of a case."""

from collections.abc import Iterable

from balance_app.balls.model.ballset import BallSet
from balance_app.balls.model.case import Case, Direction, Goal
from balance_app.balls.model.puzzle import Puzzle


def answer_to(puzzle: Puzzle, case: Case) -> Case:
    """The answer if this case is the truth. Where the goal is to point, it names every ball that would do."""
    differences = case.by_ball
    match goal := puzzle.goal:
        case Goal.NAME:
            return Case.of({ball: 1 if each > 0 else -1 for ball, each in differences.items()})
        case Goal.FIND:
            return Case(case.fakes)
        case Goal.EXACT:
            whole = puzzle.case(differences)
            return Case(whole.fakes, whole.direction, whole.differences, about=goal)
        case Goal.WHICH:
            return Case((), label=case.label, about=goal)
        case Goal.DIRECTION:
            way = case.direction or (Direction.EITHER if case.fakes else None)
            return Case((), way, about=goal, count=int(len(case.fakes) == puzzle.most_fakes == 1))
        case Goal.COUNT:
            return Case((), count=len(case.fakes), about=goal)
        case Goal.GENUINE:
            return pointing(puzzle, puzzle.suspects - BallSet(case.fakes))
        case Goal.FAKE:
            return pointing(puzzle, case.fakes)
        case Goal.BALL if puzzle.ball in differences:
            way = Direction.HEAVY if differences[puzzle.ball] > 0 else Direction.LIGHT
            return Case((puzzle.ball,), way, about=goal)
        case _:
            return Case((), genuine=(puzzle.ball,), about=goal)


def pointing(puzzle: Puzzle, balls: Iterable[int]) -> Case:
    """The answer that points to these balls as genuine or as fake, whichever the goal asks for."""
    named = tuple(sorted(balls))
    if puzzle.goal is Goal.FAKE:
        return Case(named, about=Goal.FAKE)
    return Case((), about=Goal.GENUINE, genuine=named)


def answer_choices(puzzle: Puzzle) -> list[Case]:
    """The answers to choose among; none where an answer names balls of the player's choice."""
    if puzzle.goal.finds_all or puzzle.goal.points:
        return []
    samples = (puzzle.case(hiding.sample, hiding.label) for hiding in puzzle.disjoint_hidings)
    return sorted(dict.fromkeys(answer_to(puzzle, case) for case in samples), key=lambda each: each.count)


def fits(answer: Case, case: Case) -> bool:
    """Whether the answer is true of the case."""
    match answer.about:
        case None if not (answer.differences or case.differences):
            return answer.fakes == case.fakes and answer.direction in (None, case.direction)
        case None:
            return answer.fakes == case.fakes and _agree(answer, case)
        case Goal.EXACT:
            return answer.by_ball == case.by_ball
        case Goal.WHICH:
            return answer.label == case.label
        case Goal.DIRECTION:
            return answer.direction == (case.direction or (Direction.EITHER if case.fakes else None))
        case Goal.COUNT:
            return answer.count == len(case.fakes)
    fakes = set(case.fakes)
    return fakes.issuperset(answer.fakes) and fakes.isdisjoint(answer.genuine) and _agree(answer, case)


def _agree(answer: Case, case: Case) -> bool:
    return set(answer.heavy) <= set(case.heavy) and set(answer.light) <= set(case.light)
