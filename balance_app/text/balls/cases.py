"""Cases and answers in words."""

from collections.abc import Iterable, Sequence

from balance_app.balls import BallSet, Case, Direction, Goal
from balance_app.text.language import _, ngettext
from balance_app.text.wording import wording

_MOST_SPELLED_OUT = 10


def case_phrase(case: Case) -> str:
    """Such as "ball 7 is light", with no capital and no full stop."""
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


def ball_name(ball: int) -> str:
    """With its group, if that has a name."""
    now = wording()
    group = next((name for members, name in now.groups.items() if ball in members), None)
    return _("{ball} ({group})").format(ball=now.label(ball), group=group) if group else now.label(ball)


def ball_list(balls: BallSet) -> str:
    now = wording()
    return " ".join(map(now.label, balls)) if now.labels else str(balls)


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
    template = {
        Direction.HEAVY: ngettext("ball {balls} is heavy", "balls {balls} are heavy", count),
        Direction.LIGHT: ngettext("ball {balls} is light", "balls {balls} are light", count),
        Direction.EITHER: ngettext("ball {balls} is fake", "balls {balls} are fake", count),
    }[direction or Direction.EITHER]
    return template.format(balls=_balls(balls))


def _balls(balls: Sequence[int]) -> str:
    names = list(map(ball_name, balls))
    if len(balls) > _MOST_SPELLED_OUT and names == list(map(str, balls)):
        names = str(BallSet(balls)).split()
    return _(", ").join(names)


def amounts_phrase(differences: Iterable[int]) -> str:
    return _(", ").join(f"{difference:+d}" for difference in differences)
