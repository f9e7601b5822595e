"""The plans behind Hint and Step: the searches that make or check one, and a game's place in it."""

from dataclasses import replace
from functools import partial
from math import inf
from typing import NamedTuple

from balance_app.balls import Method, Node, Plan, Puzzle, Result
from balance_app.balls.check import check_exported, check_fixed
from balance_app.balls.formats.document import plan_json
from balance_app.balls.referee import knowledge_after
from balance_app.balls.solvers.solving import plan_for_hints, solve
from balance_app.errors import IllegalError
from balance_app.play.analysis import NoAnswerError
from balance_app.play.balls.game import BallGame
from balance_app.play.balls.moves import OwnPlan
from balance_app.search import Control, Status
from balance_app.text.balls.checking import report_sentence
from balance_app.text.balls.plans import plan_headline, plan_reason
from balance_app.text.common import sentences

MOST_CHART_POINTS = 300


class PlanPosition(NamedTuple):
    """Where the game stands in a plan."""

    plan: Plan
    node: Node


def plan_after(puzzle: Puzzle, method: Method, given: tuple[Result, ...], control: Control) -> Plan:
    if given and method is Method.OPTIMAL and not control.until_proved:
        start = knowledge_after(puzzle, given)
        with control.converting(partial(Plan, start, given, method)):
            return plan_for_hints(puzzle, given, control)
    return solve(puzzle, method, given=given, control=control)


def best_of(earlier: Plan, later: Plan) -> Plan:
    """The shorter plan with the higher bound, ending as `later` did. Among equals the earlier plan stays."""
    if later.lower_bound is None or later.optimal:
        return later
    plan = min(earlier, later, key=lambda each: each.finding.weighings or inf)
    bound = max(earlier, later, key=lambda each: inf if each.lower_bound is None else each.lower_bound)
    finding = replace(plan.finding, bound=bound.finding.bound, stopped=later.finding.stopped)
    return earlier if finding == earlier.finding else replace(later, finding=finding)


def insist_on(plan: Plan) -> Plan:
    if plan.status is not Status.SOLVED:
        raise NoAnswerError(sentences(plan_headline(plan), plan_reason(plan)))
    return plan


def check_own(puzzle: Puzzle, own: OwnPlan, control: Control) -> Plan:
    """It worked when it was brought, but a saved game can be edited."""
    pans = [load.pans for load in own.weighings]
    checked = check_exported(own.document, control) if own.document else check_fixed(puzzle, pans, control)
    if checked.puzzle != puzzle:
        raise IllegalError("Your own plan is for another puzzle.")
    if checked.plan is None:
        raise IllegalError("Your own plan cannot be followed. {fault}", fault=report_sentence(checked.report))
    return checked.plan


def as_own_plan(plan: Plan, control: Control) -> OwnPlan:
    return OwnPlan(document=plan_json(plan, "", control=control).decode())


def position_in(plan: Plan, game: BallGame) -> PlanPosition | None:
    made, node = len(plan.given), plan.root
    if game.results[:made] != plan.given:
        return None
    for result, knowledge in zip(game.results[made:], game.positions[made + 1 :], strict=True):
        if result.weighing != node.weighing:
            return None
        node = Node(node.strategy, knowledge, (*node.path, result.outcome))
    return PlanPosition(plan, node)


def unlucky_bits(plan: Plan, control: Control) -> list[float]:
    """The bits left along a plan from the start, when each outcome is the one that tells least."""
    node = None if plan.given else plan.root
    bits: list[float] = []
    while node and len(bits) <= MOST_CHART_POINTS:
        control.tick()
        bits.append(node.knowledge.bits)
        node = max(node.children(), key=lambda child: child.knowledge.bits, default=None)
    return bits
