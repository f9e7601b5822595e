"""The left of the Balls tab: the balance, the cases and the buttons."""
