"""A plan as numbered steps. A branch that is like an earlier one refers to that one."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from balance_app.balls.draft import likeness, opposite
from balance_app.balls.model.ballset import BallSet
from balance_app.balls.model.case import Case, Direction
from balance_app.balls.model.knowledge import Knowledge, Mark
from balance_app.balls.model.tree import Fork, Tree
from balance_app.balls.model.weighing import Result, Weighing
from balance_app.balls.plans.plan import Plan
from balance_app.errors import LimitError
from balance_app.outcomes import Outcome
from balance_app.search import Control

MOST_STEPS = 2_000

_Branch = tuple[Tree, Knowledge]


class LastPair(NamedTuple):
    """One ball against another. The one that differs in `direction` is the fake."""

    weighing: Weighing
    direction: Direction
    if_level: Case | None


class AsInStep(NamedTuple):
    """Go on as from an earlier step, with each ball in `old` and its partner in `new` exchanged.

    With no balls to exchange, heavy and light are exchanged instead.
    """

    step: int
    old: tuple[int, ...] = ()
    new: tuple[int, ...] = ()
    mutual: bool = False
    """Whether the earlier steps name any of `new`. If not, the exchange is a plain replacement."""


@dataclass
class Step:
    """A weighing, and what to do after each outcome that can occur."""

    number: int
    knowledge: Knowledge
    weighing: Weighing
    results: tuple[Result, ...]
    """Those that lead to it."""
    continuations: dict[Outcome, "Continuation"] = field(default_factory=dict)


Continuation = Case | LastPair | AsInStep | int
"""An answer, one last weighing, a reference to an earlier step, or the number of the step to go to."""


def numbered_steps(plan: Plan, control: Control | None = None) -> list[Step]:
    """The steps of a verified plan for a balance, with the same worst case.

    Where a position is like an earlier one, a solver's plan refers to that step, whatever it would have
    weighed. A user's own plan does so only if its weighings are alike too.
    """
    control = control or Control()
    maker = _StepMaker(literal=plan.method is None, control=control)
    if isinstance(tree := plan.tree(control), Fork):
        maker.add_step(tree, plan.start, plan.given)
    return maker.steps


class _StepMaker:
    def __init__(self, literal: bool, control: Control) -> None:
        self._literal, self._control = literal, control
        self.steps: list[Step] = []
        self._finished: dict[tuple[int, int], list[tuple[Step, Fork]]] = defaultdict(list)
        self._named: dict[int, set[int]] = {}

    def add_step(self, fork: Fork, knowledge: Knowledge, results: tuple[Result, ...]) -> int:
        if len(self.steps) == MOST_STEPS:
            raise LimitError(
                "In words, this plan takes more than {limit:,} steps. Choose the tree style.",
                field="style",
                limit=MOST_STEPS,
            )
        weighing = Weighing(fork.left, fork.right)
        step = Step(len(self.steps) + 1, knowledge, weighing, results)
        self.steps.append(step)
        for outcome, (tree, known) in _possible(fork, knowledge).items():
            step.continuations[outcome] = self._continuation(
                tree, known, (*results, Result(weighing, outcome))
            )
        later = map(self._balls_named, step.continuations.values())
        self._named[step.number] = set(_suspects(knowledge)).union(fork.left, fork.right, *later)
        self._finished[knowledge.case_count, _height(fork)].append((step, fork))
        return step.number

    def _continuation(self, tree: Tree, known: Knowledge, results: tuple[Result, ...]) -> Continuation:
        if not isinstance(tree, Fork):
            return known.answer()
        # With lies, each answer has to say which weighings those were.
        if not known.puzzle.lies and (pair := _last_pair(tree, known)):
            return pair
        tilted = None if results[-1].outcome is Outcome.BALANCED else results[-1].weighing
        for step, model in reversed(self._finished[known.case_count, _height(tree)]):
            self._control.tick()
            for partners in self._exchanges(step.knowledge, known, tilted):
                swaps = partners | {new: old for old, new in partners.items()}
                if not self._literal or _is_image((model, step.knowledge), (tree, known), swaps):
                    mutual = not self._named[step.number].isdisjoint(partners.values())
                    return AsInStep(step.number, tuple(partners), tuple(partners.values()), mutual)
        return self.add_step(tree, known, results)

    def _exchanges(
        self, model: Knowledge, known: Knowledge, tilted: Weighing | None
    ) -> Iterator[dict[int, int]]:
        """Ways to turn `model` into `known`, each as the pairs of balls to exchange.

        Only those that are easy to follow: balls in pairs, or heavy for light with no pair at all.
        """
        if like := likeness(model, known):
            partners: dict[int, int] = {}
            for old in _suspects(model):
                if old in like.moves and partners.get(like.moves[old]) != old:
                    partners[old] = like.moves[old]
            if like.flipped != bool(partners) and partners.keys().isdisjoint(partners.values()):
                yield partners
        if self._literal and tilted and known.puzzle.is_plain:
            # Players also mirror a branch by exchanging the two pans.
            yield dict(zip(tilted.left, tilted.right, strict=True))

    def _balls_named(self, continuation: Continuation) -> set[int]:
        """The balls that the steps from here on can mention, apart from the suspects."""
        match continuation:
            case int(number):
                return self._named[number]
            case LastPair(weighing):
                return {*weighing.left, *weighing.right}
            case AsInStep(number, _, new):
                return self._named[number].union(new)
        return set()


def _possible(fork: Fork, knowledge: Knowledge) -> dict[Outcome, _Branch]:
    """The subtree and the knowledge after each outcome that can occur."""
    weighing = Weighing(fork.left, fork.right)
    return {
        outcome: (tree, known)
        for outcome, tree in zip(Outcome, fork.branches, strict=True)
        if tree is not None and (known := knowledge.after(weighing, outcome)).case_count
    }


def _suspects(knowledge: Knowledge) -> BallSet:
    return knowledge.puzzle.all_balls - knowledge.marks()[Mark.GENUINE]


def _height(tree: Tree | None) -> int:
    return 1 + max(map(_height, tree.branches)) if isinstance(tree, Fork) else 0


def _last_pair(fork: Fork, knowledge: Knowledge) -> LastPair | None:
    if len(fork.left) > 1 or any(isinstance(tree, Fork) for tree in fork.branches):
        return None
    answers = {outcome: known.answer() for outcome, (_tree, known) in _possible(fork, knowledge).items()}
    tilts = answers.get(Outcome.LEFT_HEAVY), answers.get(Outcome.RIGHT_HEAVY)
    for way, pans in (Direction.HEAVY, (fork.left, fork.right)), (Direction.LIGHT, (fork.right, fork.left)):
        if tilts == tuple(Case(tuple(pan), way) for pan in pans):
            return LastPair(Weighing(fork.left, fork.right), way, answers.get(Outcome.BALANCED))
    return None


def _is_image(model: _Branch, branch: _Branch, swaps: dict[int, int]) -> bool:
    """Whether `branch` weighs and answers as `model` does after the `swaps`, whichever side each pan is on.

    With no swaps, heavy and light are exchanged instead.
    """
    (fork, knowledge), (other, known) = model, branch
    if isinstance(fork, Case) and isinstance(other, Case):
        # Without swaps the cases are known to correspond, so equal weighings give corresponding answers.
        answer = knowledge.answer()
        fakes = tuple(sorted(swaps.get(ball, ball) for ball in answer.fakes))
        return not swaps or known.answer() == Case(fakes, answer.direction)
    if not (isinstance(fork, Fork) and isinstance(other, Fork)):
        return False
    pans = [{swaps.get(ball, ball) for ball in pan} for pan in (fork.left, fork.right)]
    other_pans = [set(other.left), set(other.right)]
    if pans not in (other_pans, other_pans[::-1]):
        return False
    below, images = _possible(fork, knowledge), _possible(other, known)
    if (pans == other_pans) != bool(swaps):
        images = {opposite(outcome): image for outcome, image in images.items()}
    return below.keys() == images.keys() and all(
        _is_image(below[each], images[each], swaps) for each in below
    )
