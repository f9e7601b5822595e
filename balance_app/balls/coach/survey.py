"""How far a player's own tree has got: which branches are finished, open, or too long."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from balance_app.balls.check import check_draft
from balance_app.balls.coach.prospects import prospect
from balance_app.balls.draft import Draft
from balance_app.balls.model.knowledge import Knowledge
from balance_app.balls.model.tree import Path
from balance_app.balls.model.weighing import Result, Weighing
from balance_app.balls.plans.own_tree import MOST_DEPTH, MOST_WEIGHINGS, OwnTree, Variation, too_large
from balance_app.balls.plans.plan import Node, Plan
from balance_app.balls.solvers.solving import solve
from balance_app.balls.verify.faults import Confused, Unfinished
from balance_app.balls.verify.plans import verify_branches
from balance_app.search import Control, Status

Ended = frozenset[tuple[Result, ...]]
"""The positions at which a posted solution weighs nothing more."""

_MOST_CASES_OF_THE_SAME_FAKES = 2


class Completion(IntEnum):
    """How far a branch has got, which is as far as the worst of its ends."""

    FINISHED = 0
    OPEN = 1
    LATE = 2
    """It takes, or must take, more weighings than the puzzle allows."""


@dataclass(frozen=True, eq=False)
class OwnBranch:
    """A position in the player's tree, with the weighing that was made there unless it is an end."""

    results: tuple[Result, ...]
    knowledge: Knowledge
    variation: Variation | None = None
    below: tuple["OwnBranch", ...] = ()
    aside: tuple["OwnBranch", ...] = ()
    """The other weighings that were tried here. They do not count."""
    prospect: Plan | None = None
    """At an open end: the solver's search within the weighings left."""
    overdue: bool = False

    @property
    def weighing(self) -> Weighing | None:
        return self.variation.weighing if self.variation else None

    @property
    def path(self) -> Path:
        return tuple(result.outcome for result in self.results)

    @property
    def is_open(self) -> bool:
        return not (self.variation or self.knowledge.solved)

    @cached_property
    def completion(self) -> Completion:
        if self.overdue or (self.prospect and self.prospect.status is Status.IMPOSSIBLE):
            return Completion.LATE
        return max((branch.completion for branch in self.below), default=Completion(self.is_open))

    @cached_property
    def open_cases(self) -> int:
        """The cases at its open ends. With lies a case can be at several, and counts at each."""
        return self.knowledge.case_count if self.is_open else sum(branch.open_cases for branch in self.below)

    @property
    def open_ends(self) -> list["OwnBranch"]:
        return [branch for branch in self.walk() if branch.is_open]

    @property
    def knows_the_fakes(self) -> bool:
        """Whether all that is left open is heavy or light."""
        known = self.knowledge
        if not known.puzzle.is_plain or known.case_count > _MOST_CASES_OF_THE_SAME_FAKES:
            return False
        return len({case.fakes for case in known.cases()}) == 1

    def is_in(self, own_tree: OwnTree) -> bool:
        """Whether that tree has this branch's weighing at this position."""
        for weighing, outcome in self.results:
            below = (each.then for each in own_tree if each.weighing == weighing)
            own_tree = tuple(each for each in next(below, ()) if each.after == outcome)
        return any(each.weighing == self.weighing for each in own_tree)

    def has_failed(self, ended: Ended, allowed: int | None) -> bool:
        """Whether it is open, though it has `ended` or has used all the weighings that are `allowed`."""
        return self.is_open and (
            self.results in ended or (allowed is not None and len(self.results) >= allowed)
        )

    def walk(self) -> Iterator["OwnBranch"]:
        """This branch and all below it, in reading order."""
        waiting = [self]
        while waiting:
            yield (branch := waiting.pop())
            waiting += reversed(branch.below)

    def draft(self) -> Draft:
        """Its weighings and those that lead to it, by their paths from the start."""
        above = {self.path[:made]: result.weighing for made, result in enumerate(self.results)}
        return above | {branch.path: branch.weighing for branch in self.walk() if branch.weighing}


def survey(start: Knowledge, own_tree: OwnTree, allowed: int | None, control: Control) -> OwnBranch:
    """Follow the tree from `start`, and search each open end within the `allowed` weighings."""

    def grow(knowledge: Knowledge, results: tuple[Result, ...], tried: list[Variation]) -> OwnBranch:
        control.tick()
        left = None if allowed is None else allowed - len(results)
        if not tried:
            outlook = None if knowledge.solved else prospect(knowledge, left, control)
            return OwnBranch(results, knowledge, prospect=outlook, overdue=left is not None and left < 0)
        main, below = tried[0], []
        for outcome, after in knowledge.branches(main.weighing).items():
            then = [each for each in main.then if each.after == outcome]
            below.append(grow(after, (*results, Result(main.weighing, outcome)), then))
        aside = tuple(grow(knowledge, results, [other]) for other in tried[1:])
        return OwnBranch(results, knowledge, main, tuple(below), aside)

    return grow(start, (), list(own_tree))


def finished(top: OwnBranch, control: Control) -> Draft:
    """The solver's weighings for every open end below `top`, with those that lead to them."""
    draft, ends = dict(top.draft()), top.open_ends
    if (
        not top.knowledge.puzzle.digital
        and sum(end.knowledge.answer_count for end in ends) > 2 * MOST_WEIGHINGS
    ):
        raise too_large()
    for end in ends:
        plan = solve(end.knowledge.puzzle, given=end.results, control=control)
        control.tick()
        if plan.weighings is not None and len(end.results) + plan.weighings > MOST_DEPTH:
            raise too_large()
        for node in _nodes(plan, control) if plan.status is Status.SOLVED else ():
            if node.weighing:
                draft[*end.path, *node.path] = node.weighing
            if len(draft) > MOST_WEIGHINGS:
                raise too_large()
    return draft


class Appraisal(NamedTuple):
    """A complete tree, once every case has been replayed, and its mean weighings beside the solver's."""

    plan: Plan
    mean: float
    solver_mean: float | None
    solver_worst: int | None


def appraise(root: OwnBranch, par: Plan | None, control: Control) -> Appraisal:
    checked = check_draft(root.knowledge.puzzle, root.draft(), control)
    if checked.plan is None:
        raise AssertionError(f"The verifier rejected a complete tree: {checked.report.fault}")
    worst = par.weighings if par else None
    solver_mean = _mean(par, control) if par and worst is not None else None
    return Appraisal(checked.plan, _mean(checked.plan, control), solver_mean, worst)


class PostVerdict(NamedTuple):
    """On a tree that was entered from a text. A `failure` is an open end, with two cases that reach it."""

    cases: int
    worst: int
    allowed: int | None
    failure: tuple[OwnBranch, Confused] | None = None
    finds_the_fakes: bool = False
    """Whether every branch that fails has found the fakes, and lacks only heavy or light."""

    @property
    def works(self) -> bool:
        return not self.failure and (self.allowed is None or self.worst <= self.allowed)


def judge_post(root: OwnBranch, ended: Ended, allowed: int | None, control: Control) -> PostVerdict | None:
    """`None` while some branches are open and none has failed."""
    puzzle, ends = root.knowledge.puzzle, root.open_ends
    if not ends:
        report = check_draft(puzzle, root.draft(), control).report
        if report.fault:
            raise AssertionError(f"The verifier rejected a complete tree: {report.fault}")
        return PostVerdict(root.knowledge.case_count, report.worst, allowed)
    if not (failed := [end for end in ends if end.has_failed(ended, allowed)]):
        return None
    end = min(failed, key=lambda each: each.knows_the_fakes)
    fault = verify_branches(puzzle, lambda _path: None, end.results, control=control).fault
    assert isinstance(fault, Unfinished)
    found = all(each.knows_the_fakes for each in ends)
    return PostVerdict(
        root.knowledge.case_count, len(end.results), allowed, (end, fault.branches[0].confused), found
    )


def _nodes(plan: Plan, control: Control) -> Iterator[Node]:
    nodes = [plan.root]
    for node in nodes:
        control.tick()
        yield node
        nodes += node.children()


def _mean(plan: Plan, control: Control) -> float:
    """The mean weighings over every case and, with lies, every way in which a case can end."""
    ends = [
        (len(node.path), node.knowledge.case_count) for node in _nodes(plan, control) if not node.weighing
    ]
    return sum(depth * cases for depth, cases in ends) / sum(cases for _depth, cases in ends)
