"""Choosing the weights that weigh every load, and the coins that find the false bags in one reading."""

from balance_app.weights.document import (
    HEADER,
    Document,
    read_choice,
    read_document,
    to_document,
    write_document,
)
from balance_app.weights.model.puzzle import BagCase, BagsPuzzle, Fake, Least, Pans, Puzzle, WeightsPuzzle
from balance_app.weights.model.result import Proof, Reach, Result
from balance_app.weights.solvers.given import reach
from balance_app.weights.solvers.solver import solve
from balance_app.weights.verify import Fault, Flaw, verify

__all__ = [
    "HEADER",
    "BagCase",
    "BagsPuzzle",
    "Document",
    "Fake",
    "Fault",
    "Flaw",
    "Least",
    "Pans",
    "Proof",
    "Puzzle",
    "Reach",
    "Result",
    "WeightsPuzzle",
    "reach",
    "read_choice",
    "read_document",
    "solve",
    "to_document",
    "verify",
    "write_document",
]
