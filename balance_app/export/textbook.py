"""The library's name for the lesson on finding a faulty part. The code is in `balls/textbook.py`."""

from balance_app.export.balls.textbook import PartsLesson

__all__ = ["PartsLesson"]
