"""Puzzles about fake balls: rules, solvers, a coach and a verifier. See docs/reference/library.md."""

from importlib import import_module
from typing import TYPE_CHECKING

from balance_app.balls.coach.grading import Grade, grade, review, worst_outcome
from balance_app.balls.formats.puzzle_file import PuzzleFile, load_puzzle, read_puzzle, write_puzzle
from balance_app.balls.model.ball_lists import parse_balls
from balance_app.balls.model.ballset import BallSet
from balance_app.balls.model.case import NO_FAKE, Case, Direction, Goal
from balance_app.balls.model.information import entropy
from balance_app.balls.model.knowledge import Knowledge, Mark
from balance_app.balls.model.possibility import Possibility, Repeat
from balance_app.balls.model.puzzle import Puzzle, Scale
from balance_app.balls.model.weighing import Result, Weighing
from balance_app.balls.plans.plan import Method, Node, Plan
from balance_app.balls.reading.results import parse_result
from balance_app.balls.referee import knowledge_after
from balance_app.balls.solvers.solving import solve
from balance_app.balls.verify.faults import Report
from balance_app.balls.verify.plans import verify_fixed, verify_tree
from balance_app.outcomes import Outcome, Reading, Shown

if TYPE_CHECKING:
    from balance_app.balls.reading.typed_plan import TypedPlan, parse_fixed_plan, read_strategy
else:

    def __getattr__(name: str) -> object:
        """The reader loads on first use, since most commands read no plan."""
        if name not in ("TypedPlan", "parse_fixed_plan", "read_strategy"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("balance_app.balls.reading.typed_plan"), name)


__all__ = [
    "NO_FAKE",
    "BallSet",
    "Case",
    "Direction",
    "Goal",
    "Grade",
    "Knowledge",
    "Mark",
    "Method",
    "Node",
    "Outcome",
    "Plan",
    "Possibility",
    "Puzzle",
    "PuzzleFile",
    "Reading",
    "Repeat",
    "Report",
    "Result",
    "Scale",
    "Shown",
    "TypedPlan",
    "Weighing",
    "entropy",
    "grade",
    "knowledge_after",
    "load_puzzle",
    "parse_balls",
    "parse_fixed_plan",
    "parse_result",
    "read_puzzle",
    "read_strategy",
    "review",
    "solve",
    "verify_fixed",
    "verify_tree",
    "worst_outcome",
    "write_puzzle",
]
