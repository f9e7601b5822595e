"""The vocabulary: puzzles, masses, positions and weighings."""
