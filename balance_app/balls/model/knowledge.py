"""What is known after some weighings: the interface that every kind of ball puzzle shares."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from enum import StrEnum
from math import log2
from typing import ClassVar, Self

from balance_app.balls.model.answers import fits
from balance_app.balls.model.ballset import BallSet
from balance_app.balls.model.case import Case
from balance_app.balls.model.information import Split, entropy
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.supported_rules import SupportedRules
from balance_app.balls.model.weighing import Weighing
from balance_app.outcomes import Outcome, Shown


class Mark(StrEnum):
    """What a ball may still be."""

    EITHER = "either"
    HEAVY = "heavy"
    LIGHT = "light"
    GENUINE = "genuine"


class Knowledge(ABC):
    """The cases that are still possible, all equally likely. Immutable."""

    supported: ClassVar[SupportedRules]
    puzzle: Puzzle

    @classmethod
    @abstractmethod
    def start(cls, puzzle: Puzzle) -> Self:
        """What is known before any weighing. A puzzle with a rule that is not `supported` is refused."""

    @property
    @abstractmethod
    def case_count(self) -> int:
        """How many cases are still possible. It is 0 after an outcome that cannot occur."""

    @property
    @abstractmethod
    def answer_count(self) -> int:
        """How many answers are still possible. Where the goal is to point, it is 2 until one is certain."""

    @abstractmethod
    def cases(self) -> Iterator[Case]: ...

    @abstractmethod
    def allows(self, case: Case) -> bool: ...

    @abstractmethod
    def after(self, weighing: Weighing, outcome: Shown) -> "Knowledge": ...

    @abstractmethod
    def split(self, weighing: Weighing) -> Split:
        """How many cases truly give each of the `outcomes`."""

    @abstractmethod
    def marks(self) -> dict[Mark, BallSet]:
        """Every ball, extra genuine ones too, under exactly one of the four marks."""

    def _marks_for(self, heavy: BallSet, light: BallSet) -> dict[Mark, BallSet]:
        return {
            Mark.EITHER: heavy & light,
            Mark.HEAVY: heavy - light,
            Mark.LIGHT: light - heavy,
            Mark.GENUINE: self.puzzle.all_balls - heavy - light,
        }

    @abstractmethod
    def chance(self, ball: int) -> float:
        """The probability that this ball is fake."""

    @property
    def solved(self) -> bool:
        return self.answer_count == 1

    @property
    def bits(self) -> float:
        """The entropy of the answer still sought."""
        # An answer stands for one case or two, and each that stands for two hides one bit.
        doubled = self.case_count - self.answer_count
        return log2(self.case_count) - 2 * doubled / self.case_count

    def outcomes(self, weighing: Weighing) -> tuple[Shown, ...]:
        """What the weighing can show: all three outcomes, or a digital scale's possible readings in order."""
        return tuple(Outcome)

    def branches(self, weighing: Weighing) -> dict[Shown, "Knowledge"]:
        """What would be known after each outcome that can occur."""
        following = ((outcome, self.after(weighing, outcome)) for outcome in self.outcomes(weighing))
        return {outcome: after for outcome, after in following if after.case_count}

    def gain(self, weighing: Weighing) -> float:
        """The bits that a weighing is expected to give."""
        return entropy(self.split(weighing))

    def received(self, weighing: Weighing, outcome: Shown) -> float:
        """The bits that a weighing gave, with this outcome."""
        return log2(self.case_count / self.split(weighing)[outcome])

    def uses_left(self, ball: int) -> int | None:
        """How many more times the ball may be weighed; `None` where there is no limit."""
        return None

    def check_weighing(self, weighing: Weighing) -> None:
        """Raise `IllegalError` unless the rules allow this weighing now."""
        self.puzzle.check_weighing(weighing)

    def witnesses(self, answer: Case) -> Iterator[Case]:
        """Enough cases to include one that the answer fits and one that it does not, where there are any."""
        return self.cases()

    def rival(self, answer: Case) -> Case | None:
        """A possible case for which the answer is wrong, if there is one."""
        return next((case for case in self.witnesses(answer) if not fits(answer, case)), None)

    def admits(self, answer: Case) -> bool:
        """Whether the answer may be right."""
        ways = [answer.direction] if answer.direction or not answer.fakes else self.puzzle.directions
        return any(self.allows(Case(answer.fakes, way)) for way in ways)

    def answer(self) -> Case:
        """The answer, in a position that is solved."""
        case, *other_direction = self.cases()
        return Case(case.fakes) if other_direction else case
