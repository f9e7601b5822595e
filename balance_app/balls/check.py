"""Checking a plan that a user brings, whether typed or exported."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from balance_app.balls.draft import Draft, DraftStrategy, draft_of, nodes_of
from balance_app.balls.formats.document import read_plan
from balance_app.balls.model.case import Case, Goal
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.tree import Tree
from balance_app.balls.model.weighing import Result, Weighing
from balance_app.balls.plans.finding import Finding
from balance_app.balls.plans.plan import Method, Plan
from balance_app.balls.plans.strategy import FixedStrategy, Strategy, TreeStrategy
from balance_app.balls.reading.places import TextSpan, may_be_a_rule, not_understood
from balance_app.balls.referee import knowledge_after
from balance_app.balls.solvers.solving import least_by_counting, solve
from balance_app.balls.verify.faults import FalseRemark, Report, Unfinished
from balance_app.balls.verify.plans import verify_branches, verify_claims, verify_fixed, verify_tree
from balance_app.errors import InputError, UnsupportedError
from balance_app.search import Control

if TYPE_CHECKING:
    from balance_app.balls.reading.typed_plan import TypedPlan

_SECONDS_FOR_THE_BEST = 2


@dataclass(frozen=True)
class Checked:
    """The verifier's report, and the plan if it has no fault."""

    puzzle: Puzzle
    report: Report
    plan: Plan | None = None
    unproved_bound: int | None = None
    """A file's lower bound, where it is higher than the one proved here."""
    unchecked_keys: tuple[str, ...] = ()
    enough: int | None = None
    """The weighings of a plan that is shorter than this one, if the solver found any."""
    unproved: tuple[TextSpan, ...] = ()
    """A typed plan's claims that were neither proved nor refuted."""


def check_exported(text: str, control: Control | None = None, puzzle: Puzzle | None = None) -> Checked:
    """Check a plan in JSON against its own puzzle, unless another is given."""
    puzzle, given, tree, claims, provenance = read_plan(text, puzzle)
    report = verify_claims(puzzle, tree, given, claims, control)
    if report.fault:
        return Checked(puzzle, report)
    plan = _plan(puzzle, given, TreeStrategy(tree), report)
    proved = (claims.lower_bound or 0) <= (plan.lower_bound or 0)
    return Checked(puzzle, report, plan, None if proved else claims.lower_bound, provenance)


def check_fixed(puzzle: Puzzle, weighings: Sequence[Weighing], control: Control | None = None) -> Checked:
    report = verify_fixed(puzzle, [(tuple(each.left), tuple(each.right)) for each in weighings], control)
    return _checked(puzzle, (), FixedStrategy(tuple(weighings)), report)


def check_draft(puzzle: Puzzle, draft: Draft, control: Control | None = None) -> Checked:
    """Check a plan that names no answers. If it is sound but has open branches, the fault is `Unfinished`."""
    report = verify_branches(puzzle, draft.get, control=control)
    return _checked(puzzle, (), DraftStrategy(dict(draft)), report)


def check_tree(
    puzzle: Puzzle, tree: Tree, given: tuple[Result, ...], claimed: int | None, control: Control
) -> Checked:
    return _checked(puzzle, given, TreeStrategy(tree), verify_tree(puzzle, tree, given, claimed, control))


def check_cut_tree(puzzle: Puzzle, tree: Tree, given: tuple[Result, ...], control: Control) -> Checked:
    """Check a tree that was cut off at some depth. It is unfinished unless only answers were cut."""
    for results, node in nodes_of(tree):
        if (
            isinstance(node, Case)
            and (report := verify_tree(puzzle, node, given + results, None, control)).fault
        ):
            return Checked(puzzle, replace(report, path=tuple(result.outcome for result in results)))
    draft = draft_of(tree)
    return _checked(
        puzzle, given, DraftStrategy(draft), verify_branches(puzzle, draft.get, given, control=control)
    )


def takes_conclusions(puzzle: Puzzle) -> bool:
    """Whether typed conclusions can be checked. They name a known number of fakes that differ one way."""
    signs = ({each > 0 for _, hidden in groups for each in hidden} for _, groups in puzzle.hidings)
    counted = set(puzzle.fake_counts) <= {0, puzzle.most_fakes}
    return puzzle.goal in (Goal.NAME, Goal.FIND) and counted and all(len(ways) < 2 for ways in signs)


def check_typed(typed: "TypedPlan", control: Control | None = None) -> Checked:
    """Raises `MalformedError` where words that were passed over might change a verdict against the plan."""
    control, puzzle = control or Control(), typed.puzzle
    if not takes_conclusions(puzzle):
        for said in (each for listed in typed.tree.conclusions.values() for each in listed):
            raise UnsupportedError(
                "“{words}” cannot be checked under these rules. Leave out the conclusions: the weighings "
                "are checked without them.",
                words=said.words[:60],
            )
    report = verify_fixed(typed.puzzle, typed.weighings, control) if typed.is_fixed else None
    if not report or (typed.tree.conclusions and not report.fault):
        report = verify_branches(
            typed.puzzle, typed.weighing_at, typed.given, typed.tree.conclusions, control
        )
    if report.fault and typed.closing:
        raise not_understood(typed.closing)
    if isinstance(report.fault, Unfinished) and not typed.continues:
        report = _out_of_weighings(report, report.fault, _best(typed, Method.OPTIMAL, control))
    if report.fault:
        return Checked(typed.puzzle, report)
    fixed = FixedStrategy(tuple(Weighing(*pans) for pans in typed.weighings))
    checked = _checked(
        typed.puzzle, typed.given, fixed if typed.is_fixed else DraftStrategy(typed.draft), report
    )
    return _with_claims(typed, checked, control)


def _best(typed: "TypedPlan", method: Method, control: Control) -> Plan | None:
    """The solver's plan for the same position, after a brief search."""
    with suppress(InputError):
        return solve(typed.puzzle, method, given=typed.given, control=control.briefly(_SECONDS_FOR_THE_BEST))
    return None


def _out_of_weighings(report: Report, unfinished: Unfinished, best: Plan | None) -> Report:
    """A branch has failed if it is open after as many weighings as this plan and the best one ever take."""
    allowed = max(report.worst, 1, (best.weighings or best.lower_bound or 0) if best else 0)
    for branch in unfinished.branches:
        if len(branch.path) == allowed:
            return replace(report, fault=branch.confused, path=branch.path)
    return report


def _with_claims(typed: "TypedPlan", checked: Checked, control: Control) -> Checked:
    """Compare a plan that works with the best one, and check what it says about itself."""
    assert checked.plan
    start, worst = checked.plan.start, checked.report.worst
    best = None if checked.plan.optimal else _best(typed, Method.OPTIMAL, control)
    if best and best.weighings is not None and best.weighings < worst:
        checked = replace(checked, enough=best.weighings)
    if checked.enough and typed.is_fixed and typed.claims:
        best = _best(typed, Method.FIXED, control) or best  # A fixed plan's claims are about fixed plans.
    shortest = min(worst, best.weighings or worst) if best else worst
    proved = (best.lower_bound or 0) if best else least_by_counting(start).weighings or 0
    for claim in typed.claims:
        needs = {"fewest": worst, "needs": claim.number, "beyond": claim.number + 1}.get(claim.key, 0)
        holds = {
            "takes": worst <= claim.number,
            "more": worst <= claim.number,
            "cases": start.case_count == claim.number,
            "bits": abs(start.bits - claim.number) < 0.011,
        }.get(claim.key, needs <= shortest)
        if not holds and not claim.sure:
            raise may_be_a_rule(claim.place)
        if not holds:
            return replace(
                checked, report=replace(checked.report, fault=FalseRemark(claim.place.words)), plan=None
            )
        if needs > proved:
            checked = replace(checked, unproved=(*checked.unproved, claim.place))
    return checked


def _checked(puzzle: Puzzle, given: tuple[Result, ...], strategy: Strategy, report: Report) -> Checked:
    return Checked(puzzle, report, None if report.fault else _plan(puzzle, given, strategy, report))


def _plan(puzzle: Puzzle, given: tuple[Result, ...], strategy: Strategy, report: Report) -> Plan:
    """A file's own lower bound is only a claim, so the plan gets the one that counting proves."""
    start = knowledge_after(puzzle, given)
    bound = least_by_counting(start)
    return Plan(start, given, None, Finding(bound, strategy, report.worst))
