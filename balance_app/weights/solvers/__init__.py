"""Bounds, constructions and searches. docs/weights-methods.md explains them."""
