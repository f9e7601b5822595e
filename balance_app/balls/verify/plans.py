"""Verifying a tree or a fixed plan: the way in to the verifier."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from balance_app.balls.model.case import Case
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.supported_rules import SupportedRules
from balance_app.balls.model.tree import Conclusion, Path, Tree
from balance_app.balls.model.weighing import Result, Weighing
from balance_app.balls.verify import plain, walk
from balance_app.balls.verify.faults import (
    CalledUnsolved,
    Claims,
    Fault,
    Pans,
    Report,
    WrongBound,
    WrongDepth,
    WrongFixedList,
)
from balance_app.search import Control

# Not shared with any solver, so that teaching a solver a rule never makes the verifier pass over it.
_CHECKED_RULES = SupportedRules(
    **dict.fromkeys(("balls", "genuine", "fakes", "maybe_none", "possibility"), ...),
    **dict.fromkeys(("how_many", "ball", "pan", "lies", "uses"), ...),
    fake=("heavy", "light"),
    goal=("find", "exact", "which", "direction", "count", "genuine", "fake", "ball"),
    scale=("digital",),
)


def verify_tree(
    puzzle: Puzzle,
    tree: Tree,
    given: Iterable[Result] = (),
    claimed_weighings: int | None = None,
    control: Control | None = None,
) -> Report:
    """Replay every case that the `given` results allow, and check each weighing and answer."""
    _CHECKED_RULES.check(puzzle)
    replay_tree = plain.replay_tree if puzzle.is_plain else walk.replay_tree
    report = replay_tree(puzzle, tree, given, control or Control())
    if not report.fault and claimed_weighings not in (None, report.worst):
        return replace(report, fault=WrongDepth(claimed_weighings, report.worst))
    return report


def verify_claims(
    puzzle: Puzzle, tree: Tree, given: Iterable[Result], claims: Claims, control: Control | None = None
) -> Report:
    """Replay the tree and hold the claims against it. A lower bound can be refuted here, but not proved."""
    control = control or Control()
    report = verify_tree(puzzle, tree, given, claims.weighings, control)
    return replace(report, fault=report.fault or _claim_fault(tree, report.worst, claims, control))


def _claim_fault(tree: Tree, worst: int, claims: Claims, control: Control) -> Fault | None:
    if claims.unsolved_by:
        return CalledUnsolved(claims.unsolved_by)
    if claims.lower_bound is None or claims.lower_bound > worst:
        return WrongBound(claims.lower_bound, worst)
    if claims.fixed is None:
        return None
    level: list[Tree] = [tree]
    for number, (left, right) in enumerate(claims.fixed[:worst], 1):
        pans = sorted(left), sorted(right)
        forks = [node for node in level if not isinstance(node, Case)]
        for fork in forks:
            control.tick()
            if (sorted(fork.left), sorted(fork.right)) != pans:
                return WrongFixedList(number)
        level = [branch for fork in forks for branch in fork.below.values()]
    return None if len(claims.fixed) == worst else WrongFixedList(min(len(claims.fixed), worst) + 1)


def verify_fixed(puzzle: Puzzle, weighings: Sequence[Pans], control: Control | None = None) -> Report:
    """Check that one list of weighings, made whatever their outcomes, always gives the answer."""
    _CHECKED_RULES.check(puzzle)
    return walk.replay_fixed(puzzle, weighings, control or Control())


def verify_branches(
    puzzle: Puzzle,
    weighing_at: Callable[[Path], Weighing | None],
    given: Iterable[Result] = (),
    conclusions: Mapping[Path, Sequence[Conclusion]] | None = None,
    control: Control | None = None,
) -> Report:
    """Replay a plan that need not name its answers, and that may be unfinished."""
    _CHECKED_RULES.check(puzzle)
    return walk.replay_branches(puzzle, weighing_at, given, conclusions or {}, control or Control())
