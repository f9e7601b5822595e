"""Grading a player's weighings, by what the position still needs after each."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from math import inf

from balance_app.balls.model.information import Split
from balance_app.balls.model.knowledge import Knowledge
from balance_app.balls.model.weighing import Result, Weighing
from balance_app.balls.solvers.solving import best_weighings, estimate, need_is_instant
from balance_app.outcomes import Shown
from balance_app.search import Control, Need


def need(knowledge: Knowledge, control: Control) -> Need:
    """What a brief search proves about a position."""
    finding = estimate(knowledge, control)
    least, most = finding.bound.weighings, finding.weighings
    return Need(inf if least is None else least, inf if most is None else most)


def _needs_after(knowledge: Knowledge, weighing: Weighing, control: Control) -> dict[Shown, Need]:
    return {outcome: need(after, control) for outcome, after in knowledge.branches(weighing).items()}


def worst_outcome(knowledge: Knowledge, weighing: Weighing, control: Control | None = None) -> Shown:
    """The one outcome that needs the most further weighings and, among those, has the most cases.

    This is for scripts that want a single reply. The window's adversary picks at random among
    `prospects.adversary_choices`, which keeps outcomes that are proved equally hard.
    """
    needs = _needs_after(knowledge, weighing, control or Control())
    split = dict(zip(knowledge.outcomes(weighing), knowledge.split(weighing), strict=True))
    return max(needs, key=lambda outcome: (needs[outcome].at_least, split[outcome]))


def adversary_could_give(knowledge: Knowledge, result: Result) -> bool:
    """Whether an adversary might have given this outcome: False only where another is plainly harder.

    It never searches, so that a saved game replays at once.
    """
    if need_is_instant(knowledge.puzzle):
        needs = _needs_after(knowledge, result.weighing, Control())
        return all(other.at_least <= needs[result.outcome].at_least for other in needs.values())
    following = knowledge.branches(result.weighing)
    return not following[result.outcome].solved or all(after.solved for after in following.values())


@dataclass(frozen=True)
class Grade:
    """One weighing, judged. The two certainties are `None` where the search proved neither answer."""

    split: Split
    outcome: Shown
    best: float
    """The highest expected gain that was on offer, or that was found unless `best_is_proved`."""
    best_is_proved: bool
    safe: bool | None
    """Whether a win would have stayed certain whatever the outcome: the player's doing."""
    certain: bool | None
    """Whether a win is certain after the outcome that came: partly luck."""
    sound: bool | None
    """Whether no other weighing leads to the answer sooner, at worst."""
    expected: float
    received: float


def grade(knowledge: Knowledge, result: Result, weighings_left: int, control: Control | None = None) -> Grade:
    """Judge `result`, which was weighed when `knowledge` was known and left `weighings_left` to spend."""
    control = control or Control()
    split = knowledge.split(result.weighing)
    rivals, proved = best_weighings(knowledge, control, 1)
    gain, received = knowledge.gain(result.weighing), knowledge.received(*result)
    best = max([gain, *map(knowledge.gain, rivals)])
    needs = _needs_after(knowledge, result.weighing, control)
    worst = Need(max(n.at_least for n in needs.values()), max(n.at_most for n in needs.values()))
    certain = needs[result.outcome].met_by(weighings_left)
    before = need(knowledge, control)
    sound = True if worst.at_most < before.at_least else False if worst.at_least >= before.at_most else None
    return Grade(
        split, result.outcome, best, proved, worst.met_by(weighings_left), certain, sound, gain, received
    )


@dataclass(frozen=True)
class Review:
    """A whole game: how good the player's own choices were, and the bits that chance added or took."""

    own: tuple[bool | None, ...]
    """For each weighing that the player chose, whether it was `sound`."""
    advised: int
    luck: float
    slip: int | None
    """The index of the first weighing that gave up the guarantee of a win."""
    flawless: bool
    """Whether every weighing is proved to have kept the guarantee."""


def review(grades: Sequence[Grade], advised: Sequence[bool] = ()) -> Review:
    """`advised` says of each weighing whether it came from the solver, and so shows no skill."""
    return Review(
        own=tuple(grade.sound for grade, helped in zip_longest(grades, advised) if not helped),
        advised=sum(advised),
        luck=sum(grade.received - grade.expected for grade in grades),
        slip=next((index for index, grade in enumerate(grades) if grade.safe is False), None),
        flawless=all(grade.safe for grade in grades),
    )
