"""The dialogs of the Balls tab, and their forms."""
