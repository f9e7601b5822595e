"""Search spaces for any puzzle: different masses, labels, lies and limited uses.

See docs/internals/any-puzzle.md.
"""
