"""Any puzzle: the kinds and terms of `several`, widened to differences, labels, lies and uses."""
