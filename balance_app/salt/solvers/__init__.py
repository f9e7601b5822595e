"""The search for the fewest weighings.

`solver.solve` is the way in. `space.py` gives the weighings that each set of rules allows, `traversal.py` the
order in which they are tried, and `bounds.py` and `last_two_filter.py` rule most of them out.
"""
