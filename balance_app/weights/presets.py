"""The well-known puzzles of weights and of bags, and a puzzle as a table of TOML."""

import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any

import msgspec

from balance_app.assets import RESOURCES
from balance_app.errors import MalformedError
from balance_app.weights.model.puzzle import BagsPuzzle, Puzzle, WeightsPuzzle

_WORDS = "loads", "pans", "fake", "fakes", "least"


def puzzle_from_table(table: Mapping[str, Any]) -> Puzzle:
    """Raises an `InputError` that names the key."""
    if ("loads" in table) == ("bags" in table):
        raise MalformedError(
            "Say which puzzle it is, with one of: {keys}", keys='balls = 12 / loads = "1-40" / bags = 10'
        )
    kind = WeightsPuzzle if "loads" in table else BagsPuzzle
    for key in sorted(table.keys() - set(kind.__struct_fields__)):
        raise MalformedError("It is for weights or for bags, and this is the other. Leave it out.", field=key)
    return kind(**{key: _value(key, value) for key, value in table.items()})


def _value(key: str, value: Any) -> Any:
    if key in _WORDS:
        return (" ".join(map(str, value)) if isinstance(value, list) else str(value)).strip().lower()
    try:
        return msgspec.convert(value, bool if key == "infer" else int, strict=False)
    except msgspec.ValidationError as error:
        if key == "infer":
            raise MalformedError("It needs true or false.", field=key) from error
        raise MalformedError("It needs one whole number.", field=key) from error


def table_of(puzzle: Puzzle) -> dict[str, Any]:
    """Its first key, and any other that is not at its default."""
    first = puzzle.__struct_fields__[0]
    table: dict[str, Any] = {first: getattr(puzzle, first)} | msgspec.to_builtins(puzzle)
    del table["kind"]
    return table


@cache
def presets() -> dict[str, tuple[Puzzle, int | None]]:
    """Each with its limit."""
    tables = tomllib.loads((RESOURCES / "presets" / "weights.toml").read_text(encoding="utf-8"))
    limits = {name: table.pop("most", None) for name, table in tables.items()}
    return {name: (puzzle_from_table(table), limits[name]) for name, table in tables.items()}
