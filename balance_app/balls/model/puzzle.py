"""The rules of a ball puzzle: what may be hidden, what is asked, and how the instrument behaves."""

import re
from collections.abc import Mapping
from enum import StrEnum
from functools import cached_property
from math import comb

import msgspec
from msgspec.structs import force_setattr

from balance_app.balls.model.ball_lists import plain
from balance_app.balls.model.ballset import BallSet
from balance_app.balls.model.case import Case, Direction, Goal
from balance_app.balls.model.possibility import Hiding, Possibility, disjoint
from balance_app.balls.model.weighing import Weighing
from balance_app.errors import IllegalError, LimitError, MalformedError, UnsupportedError, member
from balance_app.outcomes import Outcome, Reading, Shown

MAX_BALLS = 1_000_000
MAX_FAKES = 100
MAX_PLAIN_FAKES = 10
MAX_CASES_OF_SEVERAL = 5_000_000
# These hold for puzzles that are not plain.
MAX_GENERAL_BALLS = 5_000
MAX_CASES_TO_FIND = 200_000
MAX_DIGITS_OF_CASES = 100
MAX_POSSIBILITIES = 500
MAX_DIFFERENCES = 15
MAX_LIES = 5
MAX_USES = 100

PLAIN_RULES = ("balls", "fake", "goal", "genuine", "maybe_none", "pan", "fakes")
ANY = "any"


class Scale(StrEnum):
    BALANCE = "balance"
    DIGITAL = "digital"


class Puzzle(msgspec.Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    """Balls 1 to `balls` are suspects; `genuine` more, numbered after them, are known to be good.

    `fakes` is a number, a range such as "0-2", or "any". docs/reference/puzzle-files.md explains every rule.
    """

    balls: int = 12
    fake: Direction = Direction.EITHER
    goal: Goal = Goal.NAME
    genuine: int = 0
    maybe_none: bool = False
    pan: int | None = None
    fakes: int | str = 1
    possibility: tuple[Possibility, ...] = ()
    how_many: int = 1
    ball: int = 1
    lies: int = 0
    uses: int | None = None
    scale: Scale = Scale.BALANCE

    def __post_init__(self) -> None:
        for rule, kind in ("fake", Direction), ("goal", Goal), ("scale", Scale):
            force_setattr(self, rule, member(kind, getattr(self, rule), rule))
        force_setattr(self, "possibility", tuple(self.possibility))
        if self.balls < 1:
            raise IllegalError("There must be at least 1 ball.", field="balls")
        if self.genuine < 0:
            raise IllegalError("The number of extra genuine balls cannot be negative.", field="genuine")
        self._settle_fakes()
        most = MAX_BALLS if self.is_plain else MAX_GENERAL_BALLS
        if max(self.balls, self.genuine) > most:
            raise LimitError(
                "The limit is {limit:,} balls. Ask for that many or fewer.",
                field="balls" if self.balls > most else "genuine",
                limit=most,
            )
        self._check_instrument()
        self._check_possibilities()
        self._check_goal()
        self._check_size()

    def _settle_fakes(self) -> None:
        """Check `fakes`, and give it one spelling for each meaning, so that equal puzzles compare equal."""
        least, most = _bounds(self.fakes, self.balls)
        if not (0 <= least <= most and 1 <= most <= self.balls):
            raise IllegalError("The number of fakes must be from 1 to the number of balls.", field="fakes")
        if most > MAX_FAKES:
            raise LimitError("The limit is {limit} fakes.", field="fakes", limit=MAX_FAKES)
        if (least, most) == (0, 1):
            force_setattr(self, "maybe_none", True)
        spelling = most if most in (1, least) else ANY if ANY in plain(str(self.fakes)).lower() else None
        force_setattr(self, "fakes", spelling or f"{least}-{most}")

    def _check_instrument(self) -> None:
        if self.pan is not None and self.pan < 1:
            raise IllegalError("A pan must hold at least 1 ball.", field="pan")
        if not 0 <= self.lies <= MAX_LIES:
            raise LimitError("The number of lies must be from 0 to {limit}.", field="lies", limit=MAX_LIES)
        if self.uses is not None and not 1 <= self.uses <= MAX_USES:
            raise LimitError("The uses of a ball must be from 1 to {limit}.", field="uses", limit=MAX_USES)
        if self.lies and self.digital:
            raise UnsupportedError("A digital scale that lies is not supported. Choose one.", field="lies")

    def _check_possibilities(self) -> None:
        if not self.possibility:
            return
        for rule in sorted(self.stated.keys() & {"fake", "fakes", "maybe_none"}):
            raise IllegalError("Possibilities replace “{rule}”. Leave it out.", field=rule, rule=rule)
        if len(self.possibility) > MAX_POSSIBILITIES:
            raise LimitError(
                "The limit is {limit} possibilities. Let one group stand for many balls.",
                field="possibility",
                limit=MAX_POSSIBILITIES,
            )
        for each in self.possibility:
            check_possibility(each, self.balls, self.goal)
        if (count := sum(len(each.shifts(self.balls)) for each in self.possibility)) > MAX_POSSIBILITIES:
            raise LimitError(
                "Repeating makes {count:,} possibilities, and the limit is {limit}. Use fewer balls, or "
                "repeat fewer possibilities.",
                field="repeat",
                count=count,
                limit=MAX_POSSIBILITIES,
            )
        if len(self.differences) > MAX_DIFFERENCES:
            raise LimitError(
                "The limit is {limit} different differences.", field="possibility", limit=MAX_DIFFERENCES
            )

    def _check_goal(self) -> None:
        if self.goal is Goal.WHICH and not self.possibility:
            raise IllegalError(
                "The goal “which” asks for a label. State possibilities, and give each a label.", field="goal"
            )
        for rule, used in ("how_many", self.goal.points), ("ball", self.goal is Goal.BALL):
            if not used and rule in self.stated:
                raise IllegalError(
                    "“{rule}” has no meaning for the goal “{goal}”. Leave it out, or change the goal.",
                    field=rule,
                    rule=rule,
                    goal=self.goal,
                )
            if not 1 <= getattr(self, rule) <= self.balls:
                raise IllegalError(
                    "“{rule}” must be from 1 to the number of balls, {balls:,}.",
                    field=rule,
                    rule=rule,
                    balls=self.balls,
                )

    def _check_size(self) -> None:
        field = "possibility" if self.possibility else "fakes"
        if self.is_plain and self.fakes != 1 and self.cases > MAX_CASES_OF_SEVERAL:
            raise LimitError(
                "With several fakes the limit is {limit:,} cases, and this puzzle has {cases:,}. "
                "Use fewer balls or fewer fakes.",
                field=field,
                limit=MAX_CASES_OF_SEVERAL,
                cases=self.cases,
            )
        if self.cases > 10**MAX_DIGITS_OF_CASES:
            raise LimitError(
                "The limit is 10^{digits} cases. Use fewer balls or fewer fakes.",
                field=field,
                digits=MAX_DIGITS_OF_CASES,
            )
        if not self.is_plain and self.goal.finds_all and self.cases > MAX_CASES_TO_FIND:
            raise LimitError(
                "To find every fake under these rules the limit is {limit:,} cases, and this puzzle has "
                "{cases:,}. Use fewer balls or fewer fakes.",
                field=field,
                limit=MAX_CASES_TO_FIND,
                cases=self.cases,
            )

    @cached_property
    def is_plain(self) -> bool:
        """Whether it asks for one fake or a known few alike, with an honest balance and no further rules."""
        few = isinstance(self.fakes, int) and self.fakes <= (1 if self.maybe_none else MAX_PLAIN_FAKES)
        return few and self.goal in (Goal.NAME, Goal.FIND) and self.stated.keys() <= set(PLAIN_RULES)

    @property
    def digital(self) -> bool:
        return self.scale is Scale.DIGITAL

    @property
    def directions(self) -> tuple[Direction, ...]:
        """The ways in which a fake may differ."""
        heavy, light = (any(each * sign > 0 for each in self.differences) for sign in (1, -1))
        return (Direction.HEAVY,) * heavy + (Direction.LIGHT,) * light

    @cached_property
    def hidings(self) -> tuple[Hiding, ...]:
        """What may be hidden, whether stated by `fakes` or by possibilities. Two may have cases in common.

        `repeat` has been applied and `otherwise` has not, so only `disjoint_hidings` tells a case's label.
        """
        if self.possibility:
            return tuple(hiding for each in self.possibility for hiding in each.hidings(self.balls))
        least, most = _bounds(self.fakes, self.balls)
        signs = {Direction.EITHER: (1, -1), Direction.HEAVY: (1,), Direction.LIGHT: (-1,)}[self.fake]
        alike = [(sign,) * count for count in range(max(1, least), most + 1) for sign in signs]
        none = (Hiding("", ()),) if self.maybe_none or not least else ()
        return (*(Hiding("", ((self.suspects, differences),)) for differences in alike), *none)

    @cached_property
    def disjoint_hidings(self) -> list[Hiding]:
        """The `hidings`, with each case in only one. A label is part of a case only where it is asked for."""
        ways = [(each.hidings(self.balls), each.otherwise) for each in self.possibility]
        apart = BallSet([self.ball] if self.goal is Goal.BALL else [])
        return disjoint(ways or [(self.hidings, False)], apart, labelled=self.goal is Goal.WHICH)

    @property
    def uses_repeat_or_otherwise(self) -> bool:
        """Files that hold such a puzzle need a later version of their format."""
        return any(each.repeat or each.otherwise for each in self.possibility)

    @cached_property
    def differences(self) -> tuple[int, ...]:
        """The differences from the genuine mass that a fake may have, in rising order."""
        return tuple(sorted({each for _, groups in self.hidings for _, hidden in groups for each in hidden}))

    @cached_property
    def fake_counts(self) -> tuple[int, ...]:
        """How many fakes there may be, in rising order."""
        return tuple(sorted({sum(len(hidden) for _, hidden in groups) for _, groups in self.hidings}))

    @property
    def most_fakes(self) -> int:
        return self.fake_counts[-1]

    @property
    def has_amounts(self) -> bool:
        """Whether any fake differs by more than 1."""
        return not set(self.differences) <= {1, -1}

    @cached_property
    def cases(self) -> int:
        if self.is_plain:
            return comb(self.balls, self.most_fakes) * len(self.directions) + self.maybe_none
        return sum(hiding.cases for hiding in self.disjoint_hidings)

    def case(self, differences: Mapping[int, int], label: str = "") -> Case:
        """The case in which these balls differ so, and the others are genuine."""
        return Case.of(differences, label if self.goal is Goal.WHICH else "", amounts=self.has_amounts)

    def shown(self, number: int) -> Shown:
        """The outcome or the reading that was stored as this number."""
        return Reading(number) if self.digital else Outcome(number)

    @property
    def suspects(self) -> BallSet:
        return BallSet(range(1, self.balls + 1))

    @property
    def all_balls(self) -> BallSet:
        return BallSet(range(1, self.balls + self.genuine + 1))

    @property
    def pan_size(self) -> int:
        """The most balls that can stand on each pan, or on the platter."""
        most = (self.balls + self.genuine) // (1 if self.digital else 2)
        return most if self.pan is None else min(self.pan, most)

    @property
    def stated(self) -> dict[str, object]:
        """The rules that differ from the classic puzzle's."""
        rules = zip(msgspec.structs.asdict(self).items(), self.__struct_defaults__, strict=True)
        return {rule: value for (rule, value), default in rules if value != default}

    def with_balls(self, balls: int) -> "Puzzle":
        return type(self)(balls, *msgspec.structs.astuple(self)[1:])

    def check_balls(self, balls: BallSet) -> None:
        if unknown := balls - self.all_balls:
            raise IllegalError(
                "There is no ball {ball}: the balls are numbered 1 to {last}.",
                ball=unknown.lowest,
                last=self.balls + self.genuine,
            )

    def check_pans(self, pans: Weighing) -> None:
        """Raise `IllegalError` unless the pans can be loaded like this, even if not ready to weigh."""
        self.check_balls(pans.left | pans.right)
        if self.digital and pans.right:
            raise IllegalError("A digital scale has one platter, and no right pan.")
        if both := pans.left & pans.right:
            raise IllegalError("Ball {ball} cannot be on both pans.", ball=both.lowest)

    def check_weighing(self, weighing: Weighing) -> None:
        """Raise `IllegalError` unless the rules allow this weighing. `Knowledge` counts the uses."""
        self.check_pans(weighing)
        left, right = weighing.left, weighing.right
        if not left and not right:
            raise IllegalError("Put some balls on the pans first.")
        if len(left) != len(right) and not self.digital:
            raise IllegalError(
                "The pans need equally many balls: the left has {left:,} and the right has {right:,}.",
                left=len(left),
                right=len(right),
            )
        if self.pan is not None and len(left) > self.pan:
            raise IllegalError("Too many balls: the limit for a pan is {limit:,}.", limit=self.pan)


def check_possibility(possibility: Possibility, balls: int, goal: Goal) -> None:
    groups = possibility.hiding.groups
    for group, _ in groups:
        if unknown := group - BallSet(range(1, balls + 1)):
            raise IllegalError(
                "Ball {ball} is not a suspect: those are 1 to {last}. Change the group, or raise “balls”.",
                field="hide",
                ball=unknown.lowest,
                last=balls,
            )
    if sum(len(differences) for _, differences in groups) > MAX_FAKES:
        raise LimitError("The limit is {limit} fakes.", field="hide", limit=MAX_FAKES)
    if goal is Goal.WHICH and not possibility.label:
        raise IllegalError("The goal “which” asks for a label. Give every possibility one.", field="label")


def _bounds(fakes: int | str, balls: int) -> tuple[int, int]:
    """The least and the most fakes that the rule `fakes` allows."""
    if isinstance(fakes, int):
        return fakes, fakes
    if (text := plain(fakes).lower()) == ANY:
        return 0, balls
    if not (found := re.fullmatch(r"([0-9]{1,9})(?: *(?:[-–—~]|\.\.|to) *([0-9]{1,9}))?", text)):
        raise MalformedError(
            "“{text}” is not a number of fakes. Write a number, a range such as 0-2, or any.",
            field="fakes",
            text=fakes[:60],
        )
    least, most = int(found[1]), int(found[2] or found[1])
    if most < least:
        raise MalformedError("The range {range} runs backwards.", field="fakes", range=text)
    return least, most
