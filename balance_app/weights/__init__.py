"""Choosing the weights that weigh every load, and the coins that find the false bags in one reading."""

from balance_app.weights.model.puzzle import BagCase, BagsPuzzle, Fake, Least, Pans, Puzzle, WeightsPuzzle
from balance_app.weights.model.result import Result

__all__ = ["BagCase", "BagsPuzzle", "Fake", "Least", "Pans", "Puzzle", "Result", "WeightsPuzzle"]
