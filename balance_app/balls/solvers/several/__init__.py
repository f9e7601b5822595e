"""Puzzles with several fakes: what is known, the best next weighing, and whole plans."""
