"""The search for the fewest weighings. `solver.solve` is the way in."""
