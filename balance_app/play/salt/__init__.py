"""The salt game: its moves, its state, and what the solver says of it."""
