"""Reading TOML as people paste and mistype it, and writing it a key to a line."""

import json
import re
import tomllib
from collections.abc import Mapping
from typing import Any

from balance_app.errors import LimitError, MalformedError


def parse_toml(text: str) -> dict[str, Any]:
    """The table in a puzzle file or a set file. An error names the line and the likely cause."""
    text = plain_toml(text)
    try:
        return tomllib.loads(text)
    except RecursionError as error:
        raise LimitError("The file is nested too deeply to be one of Balance Lab's.") from error
    except ValueError as error:
        lines = text.rstrip().split("\n")
        place = re.search(r"\(at line (\d+)", str(error))
        number = min(int(place[1]), len(lines)) if place else len(lines)
        line = lines[number - 1].strip()[:80]
        if re.search("overwrite|twice|Duplicate|mutate", str(error)):
            cause = MalformedError(
                "“{text}” repeats a key. Keep one, or start a new [[possibility]].", text=line
            )
        elif re.search("[“”‘’＝，：｛｝【】［］−–\u3000０-９]", line):
            cause = MalformedError(
                "“{text}” has a curly quote or another typographic sign. Use the plain ones: {signs}",
                text=line,
                signs='" = , - [ ] { }',
            )
        else:
            cause = MalformedError(
                "“{text}” cannot be read. Write key = value, with words and ranges in quotes: {example}",
                text=line,
                example='hide = { "1-9" = [1, -1] }' if "hide" in line else 'fakes = "0-2"',
            )
        raise MalformedError("Line {line}: {cause}", line=number, cause=cause) from error


def plain_toml(text: str) -> str:
    """Pasted text brings Markdown fences and fixed spaces. Every line keeps its number."""
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    return re.sub(r"(?m)^```\w*$", "", text.replace("\xa0", " "))


def toml_words(table: Mapping[str, object], key: str, default: str = "") -> str:
    value = table.get(key, default)
    if not isinstance(value, str | int) or isinstance(value, bool):
        raise MalformedError("“{key}” needs words in quotes.", key=key)
    return str(value).strip()


def toml_lines(table: Mapping[str, object]) -> list[str]:
    """A key to a line, as the docs show them. TOML libraries would spread a small table over many."""
    return [f"{_toml_key(key)} = {_toml_value(value)}" for key, value in table.items()]


def _toml_key(key: str) -> str:
    return key if re.fullmatch("[a-z_]+", key) else _toml_value(key)


def _toml_value(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(toml_lines(value)) + " }" if value else "{}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_toml_value, value)) + "]"
    # TOML forbids the first sign, and `plain_toml` would turn the second into a space.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f").replace("\xa0", "\\u00a0")
