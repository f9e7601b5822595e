"""The game of balls: its moves, its state, and what the solver says of it."""
