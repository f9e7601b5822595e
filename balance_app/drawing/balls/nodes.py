"""The nodes of a tree for balls, as the exports and the window both show them."""

from collections.abc import Sequence

from balance_app.balls import Case, Direction, Knowledge, Reading, Result, Shown
from balance_app.balls.coach.bins import MOST_LISTED
from balance_app.balls.referee import lies_told
from balance_app.drawing.outline import Chip, Entry, Role, Tint
from balance_app.text.balls.cases import Labeller
from balance_app.text.balls.plans import against, cases_left

_MOST_FAKES_ON_A_CHIP = 5


def weighing_entry(left: str, right: str) -> Entry:
    return Entry(Role.WEIGHING, against(left, right), pans=(left, right))


def branch_number(outcome: Shown) -> int:
    """What names this branch in a route."""
    return outcome if isinstance(outcome, Reading) else outcome + 1


def answer_entry(answer: Case, text: str) -> Entry:
    return Entry(Role.ANSWER, text, tint=_tint(answer))


def _tint(answer: Case) -> Tint | None:
    """No one colour fits a label, a count, or an order of masses."""
    if answer.label or (answer.count and not answer.direction) or not set(answer.differences) <= {1, -1}:
        return None
    if answer.direction in (Direction.HEAVY, Direction.LIGHT):
        return Tint.HEAVY if answer.direction is Direction.HEAVY else Tint.LIGHT
    return Tint.FAKE if answer.fakes or answer.direction else Tint.GENUINE


def with_cases(
    entry: Entry,
    knowledge: Knowledge,
    results: Sequence[Result],
    label: Labeller | None,
    *,
    listing: bool = True,
) -> Entry:
    """Add the cases that `results` leave: each, where they are few and brief, or else their number."""
    if entry.role is Role.ANSWER:
        return entry
    # A chip cannot say by how much a ball differs.
    if listing and knowledge.case_count <= MOST_LISTED and not knowledge.puzzle.has_amounts:
        cases = sorted(
            knowledge.cases(), key=lambda case: (not case.fakes, len(case.fakes), case.light, case.heavy)
        )
        if all(len(case.fakes) <= _MOST_FAKES_ON_A_CHIP for case in cases):
            entry.cases = tuple(
                _chip(case, results if knowledge.puzzle.lies else (), label or str) for case in cases
            )
            return entry
    entry.notes = (cases_left(knowledge.case_count),)
    return entry


def _chip(case: Case, results: Sequence[Result], label: Labeller) -> Chip:
    ways = (case.heavy, Tint.HEAVY), (case.light, Tint.LIGHT)
    parts = tuple((",".join(map(label, balls)), tint) for balls, tint in ways if balls)
    return Chip(parts or (("–", Tint.GENUINE),), len(lies_told(case, results)))
