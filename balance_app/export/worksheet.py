"""The library's names for worksheets. The code is in `lessons/worksheet.py`, since it serves every game."""

from balance_app.export.exercise import Exercise
from balance_app.lessons.worksheet import Worksheet, export_worksheet

__all__ = ["Exercise", "Worksheet", "export_worksheet"]
