"""Cases and answers in words."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from itertools import groupby

from balance_app.balls import BallSet, Case, Direction, Goal, Puzzle, Result
from balance_app.balls.model.descriptions import is_sorting, order_of
from balance_app.balls.model.groups import NamedGroup
from balance_app.balls.referee import lies_told
from balance_app.text.balls.groups import group_names
from balance_app.text.language import _, ngettext, pgettext
from balance_app.text.wording import worded, wording

_MOST_SPELLED_OUT = 10


def about(puzzle: Puzzle, groups: Sequence[NamedGroup] = ()) -> AbstractContextManager[None]:
    """Sentences are then in this puzzle's own terms, and name its groups."""
    return worded(puzzle=puzzle, groups=group_names(groups))


def puzzle_spoken_of() -> Puzzle | None:
    puzzle = wording().puzzle
    return puzzle if isinstance(puzzle, Puzzle) else None


def answer_phrase(answer: Case, results: Callable[[], Sequence[Result]]) -> str:
    """The answer at the end of a branch and, if the balance may lie, the weighings at which it did."""
    phrase, puzzle = case_phrase(answer), puzzle_spoken_of()
    if not (puzzle and puzzle.lies and (case := _whole_case(puzzle, answer))):
        return phrase
    if not (false := lies_told(case, results())):
        return phrase
    numbers = _(", ").join(str(index + 1) for index in false)
    return with_lies_template(len(false)).format(answer=phrase, numbers=numbers)


def with_lies_template(lies: int) -> str:
    return ngettext("{answer} (weighing {numbers} lied)", "{answer} (weighings {numbers} lied)", lies)


def _whole_case(puzzle: Puzzle, answer: Case) -> Case | None:
    """The case, if the answer leaves nothing of it open."""
    if puzzle.goal is Goal.EXACT or (puzzle.goal is Goal.NAME and not puzzle.has_amounts):
        return answer
    if puzzle.goal is Goal.FIND and len(puzzle.differences) == 1:
        return puzzle.case(dict.fromkeys(answer.fakes, puzzle.differences[0]))
    return None


def case_phrase(case: Case) -> str:
    """Such as "ball 7 is light", with no capital and no full stop."""
    puzzle = puzzle_spoken_of()
    if puzzle and is_sorting(puzzle) and len(case.fakes) == puzzle.most_fakes:
        order = _(", ").join(map(ball_name, order_of(puzzle, case)))
        return _("lightest to heaviest: {balls}").format(balls=order)
    match case.about:
        case Goal.WHICH:
            return _("it is “{label}”").format(label=case.label)
        case Goal.DIRECTION if case.direction:
            return _direction_phrase(case.direction, case.count)
        case Goal.COUNT if case.count:
            template = ngettext("there is {count} fake", "there are {count} fakes", case.count)
            return template.format(count=case.count)
    if case.genuine:
        template = ngettext("ball {balls} is genuine", "balls {balls} are genuine", len(case.genuine))
        return template.format(balls=_balls(case.genuine))
    return with_label(_fakes_phrase(case), case.label)


def two_labels_sentence(case: Case, other_label: str) -> str:
    """Why a puzzle is impossible if it gives this case another label too."""
    return _(
        "One case is called both “{first}” and “{second}”, so no weighing can tell which it is: {case}. "
        "If one of those possibilities means “anything else”, tick “Anything that the others leave” for it "
        "in Custom, or add otherwise = true to it in a file."
    ).format(first=case.label, second=other_label, case=_fakes_phrase(case))


def ball_name(ball: int) -> str:
    """With its group, if that has a name."""
    now = wording()
    for members, group in now.groups.items():
        if ball in members:
            return _("{ball} ({group})").format(ball=now.label(ball), group=group)
    return now.label(ball)


def ball_list(balls: BallSet) -> str:
    now = wording()
    return " ".join(map(now.label, balls)) if now.labels else str(balls)


def listed_balls(balls: Iterable[int]) -> str:
    """For a sentence: in the order given, and with the language's own separator."""
    if wording().labels:
        names = list(map(wording().label, balls))
    else:
        runs = groupby(enumerate(balls), lambda placed: placed[1] - placed[0])
        names = " ".join(str(BallSet(ball for _place, ball in run)) for _offset, run in runs).split()
    return pgettext("between the balls of a list", " ").join(names)


def with_label(phrase: str, label: str) -> str:
    return _("{case} (“{label}”)").format(case=phrase, label=label) if label else phrase


def same_way_phrase(fakes: int) -> str:
    return _("both heavy or both light") if fakes == 2 else _("all heavy or all light")


def _direction_phrase(direction: Direction, count: int) -> str:
    return {
        Direction.HEAVY: ngettext("the fake is heavy", "the fakes are heavy", count),
        Direction.LIGHT: ngettext("the fake is light", "the fakes are light", count),
        Direction.EITHER: _("there are both heavy and light fakes"),
    }[direction]


def _fakes_phrase(case: Case) -> str:
    if not case.fakes:
        return _("there is no fake")
    if not case.differences:
        return _alike_phrase(case.fakes, case.direction)
    if not case.direction and not case.about and set(case.differences) == {1, -1}:
        return _("{heavy} and {light}").format(
            heavy=_alike_phrase(case.heavy, Direction.HEAVY),
            light=_alike_phrase(case.light, Direction.LIGHT),
        )
    rising = sorted(case.fakes, key=case.by_ball.__getitem__)
    template = ngettext("ball {balls} differs by {amounts}", "balls {balls} differ by {amounts}", len(rising))
    return template.format(
        balls=_(", ").join(map(ball_name, rising)), amounts=amounts_phrase(sorted(case.differences))
    )


def _alike_phrase(balls: Sequence[int], direction: Direction | None) -> str:
    count = len(balls)
    if direction == Direction.HEAVY:
        template = ngettext("ball {balls} is heavy", "balls {balls} are heavy", count)
    elif direction == Direction.LIGHT:
        template = ngettext("ball {balls} is light", "balls {balls} are light", count)
    else:
        template = ngettext("ball {balls} is fake", "balls {balls} are fake", count)
    return template.format(balls=_balls(balls))


def _balls(balls: Sequence[int]) -> str:
    if len(balls) == 1:
        return ball_name(balls[0])
    names = list(map(ball_name, balls))
    if len(balls) > _MOST_SPELLED_OUT and names == list(map(str, balls)):
        names = str(BallSet(balls)).split()
    return _(", ").join(names)


def amounts_phrase(differences: Iterable[int]) -> str:
    return _(", ").join(f"{difference:+d}" if difference else "0" for difference in differences)
