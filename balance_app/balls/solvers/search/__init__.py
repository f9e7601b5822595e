"""The one search for a shortest plan, used for every puzzle that has no formula.

A `SearchSpace` (`space.py`) says what the positions and weighings of a puzzle are. The `Prover` (`prover.py`)
asks whether k weighings are enough. The `Schedule` (`schedule.py`) chooses which k to ask about, and for how
long. The spaces are in `several/` and `general/`.

A *position* is what is known after some weighings. A *load* is a weighing in the form that a space finds
convenient, usually the number of balls of each kind on each pan.
"""
