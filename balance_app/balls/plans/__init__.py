"""What a solver returns, with its proof, and a player's own tree."""
