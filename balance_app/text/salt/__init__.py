"""Salt puzzles in words."""
