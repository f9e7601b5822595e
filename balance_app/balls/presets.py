"""The well-known ball puzzles."""

import tomllib
from functools import cache

from balance_app.assets import RESOURCES
from balance_app.balls.formats.puzzle_file import PuzzleFile, puzzle_from_table
from balance_app.balls.model.puzzle import Puzzle


@cache
def preset_files() -> dict[str, PuzzleFile]:
    tables = tomllib.loads((RESOURCES / "presets" / "balls.toml").read_text(encoding="utf-8"))
    return {name: puzzle_from_table(table) for name, table in tables.items()}


def presets() -> dict[str, Puzzle]:
    return {name: file.puzzle for name, file in preset_files().items()}


def preset_name(puzzle: Puzzle) -> str | None:
    return next((name for name, each in presets().items() if each == puzzle), None)
