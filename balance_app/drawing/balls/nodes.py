"""A node of a plan for balls as an `Entry`, which the exports write and the window draws."""

from collections.abc import Sequence

from balance_app.balls import Case, Direction, Reading, Result, Shown
from balance_app.balls.coach.bins import MOST_LISTED
from balance_app.balls.plans.nodes import PlanNode
from balance_app.balls.referee import lies_told
from balance_app.drawing.outline import Chip, Entry, Role, Tint
from balance_app.text.balls.nodes import NodeWording
from balance_app.text.balls.plans import cases_left
from balance_app.text.wording import wording

_MOST_FAKES_ON_A_CHIP = 5


def node_entry(node: PlanNode, node_wording: NodeWording) -> Entry:
    """The node in words, without its children or its cases."""
    branch, text, pans = node_wording.words(node)
    number = 0 if node.outcome is None else _branch_number(node.outcome)
    if pans:
        return Entry(Role.WEIGHING, text, branch, number, pans)
    if (answer := node.answer) is None:
        return Entry(Role.OPEN, text, branch, number)
    return Entry(Role.ANSWER, text, branch, number, tint=_tint(answer) if node_wording.names_cases else None)


def _branch_number(outcome: Shown) -> int:
    """The number by which `--subtree` names the branch for this outcome."""
    return outcome if isinstance(outcome, Reading) else outcome + 1


def _tint(answer: Case) -> Tint | None:
    """The colour of an answer. One that is a label, a count or an order of masses has none."""
    if answer.label or (answer.count and not answer.direction) or not set(answer.differences) <= {1, -1}:
        return None
    if answer.direction in (Direction.HEAVY, Direction.LIGHT):
        return Tint.HEAVY if answer.direction is Direction.HEAVY else Tint.LIGHT
    return Tint.FAKE if answer.fakes or answer.direction else Tint.GENUINE


def with_cases(entry: Entry, node: PlanNode, node_wording: NodeWording) -> Entry:
    """Add the cases that reach `node` to its entry: each, if they are few and brief, or else their number."""
    if entry.role is Role.ANSWER:
        return entry
    knowledge = node.knowledge
    # A chip cannot say by how much a ball differs.
    if node_wording.names_cases and knowledge.case_count <= MOST_LISTED and not knowledge.puzzle.has_amounts:
        cases = sorted(
            knowledge.cases(), key=lambda case: (not case.fakes, len(case.fakes), case.light, case.heavy)
        )
        if all(len(case.fakes) <= _MOST_FAKES_ON_A_CHIP for case in cases):
            results = node.results if knowledge.puzzle.lies else ()
            entry.cases = tuple(_chip(case, results) for case in cases)
            return entry
    entry.notes = (cases_left(knowledge.case_count),)
    return entry


def _chip(case: Case, results: Sequence[Result]) -> Chip:
    ways = (case.heavy, Tint.HEAVY), (case.light, Tint.LIGHT)
    parts = tuple((",".join(map(wording().label, balls)), tint) for balls, tint in ways if balls)
    return Chip(parts or (("–", Tint.GENUINE),), len(lies_told(case, results)))
