"""The ways that things may be: which differences are hidden in which groups of balls."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum, auto
from functools import cache
from itertools import accumulate, chain, islice, product
from math import factorial, perm, prod
from random import Random
from typing import NamedTuple

import msgspec

from balance_app.balls.model.ball_lists import parse_balls
from balance_app.balls.model.ballset import NO_BALLS, BallSet
from balance_app.errors import IllegalError, LimitError, MalformedError, member

MAX_DIFFERENCE = 1_000
MAX_LABEL = 60
MAX_SPREADS = 20_000

Differences = tuple[int, ...]
_Groups = tuple[tuple[BallSet, Differences], ...]


class Repeat(StrEnum):
    """How the suspects lie, in the order of their numbers. In a ring the first follows the last."""

    ROW = auto()
    RING = auto()


class Hiding(NamedTuple):
    """A set of cases: each group's differences are somewhere in that group, each on a ball of its own."""

    label: str
    groups: _Groups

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


class Possibility(
    msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, repr_omit_defaults=True
):
    """One way that things may be. `hide` maps a group, such as "1-4 7", to the differences hidden in it.

    With `repeat`, its groups may also lie any number of places further on or back, all moving together.
    With `otherwise`, it keeps only the cases that no possibility without `otherwise` has.
    """

    hide: dict[str, Differences]
    label: str = ""
    repeat: Repeat | None = None
    otherwise: bool = False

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
        if self.repeat is not None:
            msgspec.structs.force_setattr(self, "repeat", member(Repeat, self.repeat, "repeat"))
            if not taken:
                raise IllegalError(
                    "This possibility names no ball, so there is nothing to repeat. Name its balls, or "
                    "don’t repeat it.",
                    field="repeat",
                )
        msgspec.structs.force_setattr(self, "hide", tidy)
        msgspec.structs.force_setattr(self, "label", " ".join(self.label.split()))

    def __hash__(self) -> int:
        return hash((frozenset(self.hide.items()), self.label, self.repeat, self.otherwise))

    @property
    def hiding(self) -> Hiding:
        """As it is written, before it is repeated."""
        return Hiding(self.label, tuple((parse_balls(group), each) for group, each in self.hide.items()))

    def shifts(self, balls: int) -> range:
        """The numbers of places by which it may be moved, among so many suspects."""
        if self.repeat is Repeat.ROW:
            named = [ball for group, _ in self.hiding.groups for ball in group]
            return range(1 - min(named), balls - max(named) + 1)
        return range(balls if self.repeat else 1)

    def hidings(self, balls: int) -> tuple[Hiding, ...]:
        """One for each place that it may take, among so many suspects."""
        groups = self.hiding.groups
        return tuple(
            Hiding(self.label, tuple((_shifted(group, shift, balls), hidden) for group, hidden in groups))
            for shift in self.shifts(balls)
        )


def _shifted(group: BallSet, shift: int, balls: int) -> BallSet:
    """What passes the last ball starts again at the first."""
    return BallSet.from_runs(
        range(max(1, run.start + step), min(balls + 1, run.stop + step))
        for run in group.runs()
        for step in (shift, shift - balls)
    )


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


def disjoint(
    ways: Sequence[tuple[Sequence[Hiding], bool]], apart: BallSet = NO_BALLS, *, labelled: bool
) -> list[Hiding]:
    """The cases of the `ways`, each once, in hidings whose groups are either equal or share no ball.

    A way is the hidings of one possibility, and whether it is marked `otherwise`. No group will mix balls
    of `apart` with others. Unless `labelled`, the labels are dropped.
    """
    cells = _cells([apart, *(balls for hidings, _ in ways for _, groups in hidings for balls, _ in groups)])
    spread: list[list[Hiding]] = []
    count = 0
    for hidings, _ in ways:
        spread.append([])
        for label, parts in hidings:
            for choice in product(*(_shares(cells[balls], differences) for balls, differences in parts)):
                placed = sorted(chain(*choice), key=lambda each: each[0].lowest)
                spread[-1].append(Hiding(label, tuple(placed)))
                _check_spreads(count := count + 1)
    if any(marked := [otherwise for _, otherwise in ways]):
        spread = _with_otherwise_applied(spread, marked)
    found = chain(*spread)
    return list(dict.fromkeys(found if labelled else (Hiding("", groups) for _, groups in found)))


def _cells(groups: Iterable[BallSet]) -> dict[BallSet, list[BallSet]]:
    """Each group in parts, lowest first, whose balls all belong to the same groups."""
    distinct = list(dict.fromkeys(groups))
    memberships = defaultdict(list)
    for number, group in enumerate(distinct):
        for ball in group:
            memberships[ball].append(number)
    alike = defaultdict(list)
    for ball in sorted(memberships):
        alike[tuple(memberships[ball])].append(ball)
    cells = defaultdict(list)
    for numbers, balls in alike.items():
        cell = BallSet(balls)
        for number in numbers:
            cells[distinct[number]].append(cell)
    return cells


def _with_otherwise_applied(spread: list[list[Hiding]], marked: list[bool]) -> list[list[Hiding]]:
    """Two hidings over the same cells have all their cases in common or none, so whole ones are dropped."""
    taken = {
        groups
        for hidings, otherwise in zip(spread, marked, strict=True)
        if not otherwise
        for _, groups in hidings
    }
    kept: list[list[Hiding]] = []
    owners: dict[_Groups, tuple[int, str]] = {}
    for number, (hidings, otherwise) in enumerate(zip(spread, marked, strict=True), 1):
        kept.append([each for each in hidings if each.groups not in taken] if otherwise else hidings)
        if not kept[-1]:
            raise IllegalError(
                "Possibility {number} is for the cases that no other one has, but none is left. Remove it, "
                "or let it hide something more.",
                field="otherwise",
                number=number,
            )
        for label, groups in kept[-1] if otherwise else ():
            first, its_label = owners.setdefault(groups, (number, label))
            if its_label != label:
                raise IllegalError(
                    "Possibilities {first} and {number} are both for the cases that no other one has, and "
                    "they share a case. Let only one of them take what is left, or give both the same label.",
                    field="otherwise",
                    first=first,
                    number=number,
                )
    return kept


def _shares(cells: list[BallSet], differences: Differences) -> list[_Groups]:
    """Every way to share the differences among the cells."""

    @cache
    def takings(rest: Differences, least: int, most: int) -> list[tuple[Differences, Differences]]:
        supply = Counter(rest)
        choices = islice(_choices(list(supply.items()), least, most), MAX_SPREADS + 1)
        return [(taken, tuple((supply - Counter(taken)).elements())) for taken in choices]

    partial: list[tuple[_Groups, Differences]] = [((), tuple(sorted(differences)))]
    room, complete = sum(map(len, cells)), list[_Groups]()
    for cell in cells:
        room -= (size := len(cell))
        grown = []
        for shares, rest in partial:
            for taken, left in takings(rest, max(0, len(rest) - room), size):
                grown.append(((*shares, (cell, taken)) if taken else shares, left))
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
            "the limit. Use fewer balls, fewer groups or fewer fakes.",
            field="possibility",
            limit=MAX_SPREADS,
        )
