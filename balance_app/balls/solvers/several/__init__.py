"""A known number of fakes that are all alike: a fast search space for them.

See docs/internals/several-fakes.md.
"""
