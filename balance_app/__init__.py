"""Balance Lab: play, solve and explain balance puzzles.

The library is `balance_app.balls`, `balance_app.salt` and `balance_app.weights`. None of them needs Qt.
"""

__version__ = "2.0.0"
