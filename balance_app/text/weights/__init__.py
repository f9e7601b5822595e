"""Weights and bags in words."""
