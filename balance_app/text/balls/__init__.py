"""Ball puzzles in words."""

from balance_app.text.balls.plans import plan_reason

__all__ = ["plan_reason"]
