"""Judging a position, a weighing or a player's tree."""
