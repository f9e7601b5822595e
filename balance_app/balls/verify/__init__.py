"""Replaying every case through a plan. It imports only the model, so it shares no code with the solvers.

`plans.py` is the way in. `walk.py` walks any plan, following the cases as `bundles.py` holds them and
judging by `rules.py`. `plain.py` and `packed.py` are fast paths for very large plans of plain puzzles.
"""
