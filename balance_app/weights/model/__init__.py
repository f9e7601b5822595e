"""The two puzzles, what a choice of numbers achieves in them, and what a solver hands back."""
