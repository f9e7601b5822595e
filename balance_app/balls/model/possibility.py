"""The ways that things may be: which differences are hidden in which groups of balls."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, product
from math import factorial, perm, prod
from random import Random
from typing import NamedTuple

import msgspec

from balance_app.balls.model.ball_lists import parse_balls
from balance_app.balls.model.ballset import NO_BALLS, BallSet
from balance_app.errors import IllegalError, LimitError, MalformedError

MAX_DIFFERENCE = 1_000
MAX_LABEL = 60
MAX_SPREADS = 20_000

Differences = tuple[int, ...]


class Hiding(NamedTuple):
    """A set of cases: each group's differences are somewhere in that group, each on a ball of its own."""

    label: str
    groups: tuple[tuple[BallSet, Differences], ...]

    @property
    def cases(self) -> int:
        return prod(placings(len(balls), differences) for balls, differences in self.groups)

    @property
    def sample(self) -> dict[int, int]:
        """The differences of one of its cases, by ball."""
        return {
            ball: each for balls, hidden in self.groups for ball, each in zip(balls, hidden, strict=False)
        }


def placings(balls: int, differences: Differences) -> int:
    """The number of ways to give these differences to some of so many balls."""
    return perm(balls, len(differences)) // prod(map(factorial, Counter(differences).values()))


class Possibility(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One way that things may be. `hide` maps a group, such as "1-4 7", to the differences hidden in it."""

    hide: dict[str, Differences]
    label: str = ""

    def __post_init__(self) -> None:
        if len(self.label) > MAX_LABEL or not " ".join(self.label.split()).isprintable():
            raise LimitError("A label is at most {limit} printable letters.", field="label", limit=MAX_LABEL)
        tidy, taken = {}, NO_BALLS
        for group, differences in self.hide.items():
            balls = _checked_group(group, differences)
            if both := balls & taken:
                raise IllegalError(
                    "Ball {ball} is in two groups of one possibility. Leave it in only one of them.",
                    field="hide",
                    ball=both.lowest,
                )
            taken |= balls
            tidy[str(balls)] = tuple(filter(None, differences))
        msgspec.structs.force_setattr(self, "hide", tidy)
        msgspec.structs.force_setattr(self, "label", " ".join(self.label.split()))

    def __hash__(self) -> int:
        return hash((frozenset(self.hide.items()), self.label))

    @property
    def hiding(self) -> Hiding:
        return Hiding(self.label, tuple((parse_balls(group), each) for group, each in self.hide.items()))


def _checked_group(group: str, differences: Sequence[int]) -> BallSet:
    balls = parse_balls(group)
    if not balls or balls.lowest < 1:
        raise MalformedError(
            "“{text}” is not a group of balls. They are numbered from 1, as in 1-4 7.",
            field="hide",
            text=group[:60],
        )
    if len(differences) > len(balls):
        raise IllegalError(
            "The group “{text}” has too few balls for {count:,} differences. Each needs a ball of its own.",
            field="hide",
            text=group[:60],
            count=len(differences),
        )
    if any(abs(difference) > MAX_DIFFERENCE for difference in differences):
        raise LimitError(
            "A difference is at most {limit:,} either way. Only the ratios matter, so use smaller numbers.",
            field="hide",
            limit=MAX_DIFFERENCE,
        )
    return balls


def random_placing(hidings: Sequence[Hiding], random: Random) -> tuple[dict[int, int], str]:
    """The differences by ball and the label of one case, all being equally likely."""
    ends = list(accumulate(hiding.cases for hiding in hidings))
    label, groups = hidings[bisect_right(ends, random.randrange(ends[-1]))]
    placed: dict[int, int] = {}
    for balls, hidden in groups:
        placed.update(zip(random.sample(list(balls), len(hidden)), hidden, strict=True))
    return placed, label


def disjoint(hidings: Sequence[Hiding], apart: BallSet = NO_BALLS) -> list[Hiding]:
    """The same cases, each once, in hidings whose groups are either equal or share no ball.

    No group will mix balls of `apart` with others.
    """
    groups = list(dict.fromkeys([apart, *(balls for hiding in hidings for balls, _ in hiding.groups)]))
    memberships = defaultdict(list)
    for number, group in enumerate(groups):
        for ball in group:
            memberships[ball].append(number)
    alike = defaultdict(list)
    for ball in sorted(memberships):
        alike[tuple(memberships[ball])].append(ball)
    cells = defaultdict(list)
    for numbers, balls in alike.items():
        for number in numbers:
            cells[groups[number]].append(BallSet(balls))
    found: list[Hiding] = []
    for label, parts in hidings:
        for choice in product(*(_shares(cells[balls], differences) for balls, differences in parts)):
            placed = sorted((share for shares in choice for share in shares), key=lambda each: each[0].lowest)
            found.append(Hiding(label, tuple(placed)))
            _check_spreads(len(found))
    return list(dict.fromkeys(found))


_Shares = tuple[tuple[BallSet, Differences], ...]


def _shares(cells: list[BallSet], differences: Differences) -> list[_Shares]:
    """Every way to share the differences among the cells."""
    partial: list[tuple[_Shares, Counter[int]]] = [((), Counter(differences))]
    room, complete = sum(map(len, cells)), list[_Shares]()
    for cell in cells:
        room -= len(cell)
        grown = []
        for shares, rest in partial:
            for taken in _choices(sorted(rest.items()), rest.total() - room, len(cell)):
                grown.append(((*shares, (cell, taken)) if taken else shares, rest - Counter(taken)))
                _check_spreads(len(complete) + len(grown))
        complete += [shares for shares, rest in grown if not rest]
        partial = [(shares, rest) for shares, rest in grown if rest]
    return complete


def _choices(supply: list[tuple[int, int]], least: int, most: int) -> Iterator[Differences]:
    if not supply:
        yield ()
        return
    (difference, copies), *others = supply
    for count in range(max(0, least - sum(more for _, more in others)), min(copies, most) + 1):
        for rest in _choices(others, least - count, most - count):
            yield (difference,) * count + rest


def _check_spreads(count: int) -> None:
    if count > MAX_SPREADS:
        raise LimitError(
            "The groups overlap so that the fakes can be shared among them in over {limit:,} ways, which is "
            "the limit. Use fewer groups or fewer fakes.",
            field="possibility",
            limit=MAX_SPREADS,
        )
