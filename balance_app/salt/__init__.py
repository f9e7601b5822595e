"""Dividing salt with a balance and a few weights.

>>> result = solve(parse_puzzle("140 g", "2, 7", "50, 90"), all_shortest=True)
>>> result.weighings, len(result.solutions)
(3, 56)
>>> verify(to_document(result)) is None
True
"""

from balance_app.salt.formats.document import Document, read_document, write_document
from balance_app.salt.formats.notation import parse_puzzle
from balance_app.salt.formats.records import read_solutions, to_document
from balance_app.salt.model.masses import Masses, format_mass
from balance_app.salt.model.moves import Action, Pan, Position, Solution, Step, target_groups, weigh
from balance_app.salt.model.puzzle import (
    MOST_DIGITS,
    MOST_TARGETS,
    MOST_WEIGHINGS,
    MOST_WEIGHTS,
    Rules,
    SaltPuzzle,
)
from balance_app.salt.plans import Numbering, SolutionNumber, with_fewer_cups
from balance_app.salt.presets import Preset, load_presets
from balance_app.salt.solvers.bounds import Obstacle
from balance_app.salt.solvers.solver import MOST_SOLUTIONS, Exhaustion, SaltResult, solution_number, solve
from balance_app.salt.tree import Children, SaltNode, SaltTree
from balance_app.salt.verify import Flaw, SaltFault, verify

__all__ = [
    "MOST_DIGITS",
    "MOST_SOLUTIONS",
    "MOST_TARGETS",
    "MOST_WEIGHINGS",
    "MOST_WEIGHTS",
    "Action",
    "Children",
    "Document",
    "Exhaustion",
    "Flaw",
    "Masses",
    "Numbering",
    "Obstacle",
    "Pan",
    "Position",
    "Preset",
    "Rules",
    "SaltFault",
    "SaltNode",
    "SaltPuzzle",
    "SaltResult",
    "SaltTree",
    "Solution",
    "SolutionNumber",
    "Step",
    "format_mass",
    "load_presets",
    "parse_puzzle",
    "read_document",
    "read_solutions",
    "solution_number",
    "solve",
    "target_groups",
    "to_document",
    "verify",
    "weigh",
    "with_fewer_cups",
    "write_document",
]
