"""Bounds, constructions and searches. docs/internals/weights.md explains them."""
