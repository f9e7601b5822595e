"""The library's name for a game of balls to export. The code is in `balls/game.py`."""

from balance_app.export.balls.game import GameSubject

__all__ = ["GameSubject"]
