"""Plans, games and figures for balls as exports and worksheets."""

from balance_app.export.balls.subject import BallSubject

__all__ = ["BallSubject"]
