"""Pictures of a game of balls: the balance, the cases, the chart and the nodes of a tree."""
