"""What a position, or each outcome of a weighing, leaves to be done in the weighings that remain."""

from typing import NamedTuple

from balance_app.balls.coach.grading import need
from balance_app.balls.model.knowledge import Knowledge
from balance_app.balls.model.weighing import Result, Weighing
from balance_app.balls.plans.finding import Finding
from balance_app.balls.plans.plan import Method, Plan
from balance_app.balls.solvers.solving import least_by_counting, quick_to_search, search_briefly
from balance_app.outcomes import Shown
from balance_app.search import Control, Need, Status

_SECONDS_A_POSITION = 1.0


def prospect(knowledge: Knowledge, left: int | None, control: Control) -> Plan:
    """Whether a win is certain within the weighings `left`, as a plan for the position.

    The plan is solved, impossible with its proof, or stopped if a brief search cannot tell.
    """
    left = None if left is None else max(left, 0)
    counted = Plan(knowledge, (), Method.OPTIMAL, Finding(least_by_counting(knowledge)), left)
    if counted.status is Status.IMPOSSIBLE or not quick_to_search(knowledge):
        return counted
    finding = search_briefly(knowledge, control.briefly(_SECONDS_A_POSITION))
    control.tick()
    return Plan(knowledge, (), Method.OPTIMAL, finding, left)


class Risk(NamedTuple):
    """An outcome of a weighing, and the prospect after it."""

    outcome: Shown
    prospect: Plan


def gravest_risk(knowledge: Knowledge, result: Result, left: int, control: Control) -> Risk:
    """The outcome that best shows why a weighing was unsafe.

    An outcome that loses comes first, then the one that was shown, then the one with most answers.
    """

    def gravity(risk: Risk) -> tuple[bool, bool, int]:
        lost = risk.prospect.status is Status.IMPOSSIBLE
        return lost, lost and risk.outcome == result.outcome, risk.prospect.start.answer_count

    risks = (
        Risk(outcome, prospect(position, left, control))
        for outcome, position in knowledge.branches(result.weighing).items()
    )
    return max(risks, key=gravity)


def adversary_choices(knowledge: Knowledge, weighing: Weighing, control: Control) -> dict[Shown, int]:
    """The outcomes that need the most further weighings, each with the cases that it leaves.

    Where the weighings needed are not known exactly, ties go to the outcomes with most cases.
    """

    def hardness(position: Knowledge, needed: Need) -> tuple[float, int]:
        return needed.at_least, 0 if needed.at_least == needed.at_most else position.case_count

    positions = knowledge.branches(weighing)
    scores = {outcome: hardness(each, need(each, control)) for outcome, each in positions.items()}
    hardest = max(scores.values())
    return {outcome: positions[outcome].case_count for outcome, score in scores.items() if score == hardest}
