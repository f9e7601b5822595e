"""The library's names for the figures of a game of balls. The code is in `balls/position.py`."""

from balance_app.export.balls.position import Tableau, WeighingsTable

__all__ = ["Tableau", "WeighingsTable"]
