"""The vocabulary: puzzles, cases, weighings, trees, and what is known of one fake. Nothing here searches."""
