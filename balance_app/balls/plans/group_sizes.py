"""A plan for one fake of known direction, reduced to how a group of each size is divided."""

from typing import NamedTuple

from balance_app.balls.model.case import Direction
from balance_app.balls.model.knowledge import Mark
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.tree import MAX_TREE_DEPTH
from balance_app.balls.plans.plan import Node, Plan
from balance_app.errors import LimitError, UnsupportedError
from balance_app.search import Control


class Division(NamedTuple):
    """The suspects on each pan, and those left off."""

    pan: int
    aside: int


def follows_one_group(puzzle: Puzzle) -> bool:
    """Whether each outcome points to just one of the pans, or to the rest."""
    one_way = puzzle.fake is not Direction.EITHER and not puzzle.maybe_none
    return puzzle.is_plain and puzzle.fakes == 1 and one_way


def check_divisible(puzzle: Puzzle, fixed: bool) -> None:
    """Raise `UnsupportedError` where sizes cannot tell any plan of this kind."""
    if not follows_one_group(puzzle):
        raise UnsupportedError(
            "Sizes can tell a plan only when there is exactly one fake, known to be heavy or known to be "
            "light. Choose the words style.",
            field="style",
        )
    if fixed:
        raise UnsupportedError(
            "Sizes cannot tell a fixed plan, which does not follow one group. Choose the words style.",
            field="style",
        )


def divisions(plan: Plan, control: Control | None = None) -> dict[int, Division]:
    """How the plan divides a group of suspects, for each size above 1 that it can meet."""
    check_divisible(plan.puzzle, plan.fixed is not None)
    if (plan.weighings or 0) > MAX_TREE_DEPTH:
        raise LimitError("Sizes are limited to {limit} weighings.", field="style", limit=MAX_TREE_DEPTH)
    control = control or Control()
    found: dict[int, Division] = {}
    waiting = [plan.root]
    while waiting:
        control.tick()
        node = waiting.pop()
        size = node.knowledge.case_count
        # A solver goes by sizes alone, so one group of each size shows all that it does.
        if node.weighing is None or (plan.method and size in found):
            continue
        division = _division(node)
        if found.setdefault(size, division) != division:
            raise UnsupportedError(
                "This plan divides groups of {size:,} in different ways, which sizes cannot show. "
                "Choose the words style.",
                field="style",
                size=size,
            )
        waiting += node.children()
    return found


def _division(node: Node) -> Division:
    assert node.weighing
    if (node.weighing.left | node.weighing.right) & node.knowledge.marks()[Mark.GENUINE]:
        raise UnsupportedError(
            "This plan weighs a ball that is known to be genuine, which sizes cannot show. "
            "Choose the words style.",
            field="style",
        )
    pan = len(node.weighing.left)
    return Division(pan, node.knowledge.case_count - 2 * pan)
