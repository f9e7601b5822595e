"""What a solver hands back."""

from dataclasses import dataclass

from balance_app.balls.model.information import counting_bound
from balance_app.balls.plans.proof import Proof, TooManyAnswers
from balance_app.balls.plans.strategy import Strategy
from balance_app.search import StopCause


@dataclass(frozen=True)
class Bound:
    """At least `weighings` are needed; `None` if no number is enough.

    `proof` shows that one fewer fails. A bound of 0 needs none.
    """

    weighings: int | None
    proof: Proof | None = None

    @classmethod
    def by_counting(cls, answers: int) -> "Bound":
        least = counting_bound(answers)
        return cls(least, TooManyAnswers(answers, least - 1) if least else None)


@dataclass(frozen=True)
class Finding:
    """The best strategy found, if any, with its worst case, and what has been proved necessary."""

    bound: Bound
    strategy: Strategy | None = None
    weighings: int | None = None
    stopped: StopCause | None = None
    """What ended the search, if it did not run to its end."""
    forks: int | None = None
    """The weighings in the strategy's whole tree, where the number of answers is no guide to that."""
