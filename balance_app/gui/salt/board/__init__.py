"""The balance that salt is poured on, with its weights, heaps and bowls."""
