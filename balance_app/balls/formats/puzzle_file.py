"""A puzzle as a TOML file. docs/reference/puzzle-files.md describes the keys."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from balance_app.balls.model.ball_lists import plain
from balance_app.balls.model.case import Goal
from balance_app.balls.model.groups import Colour, NamedGroup, check_groups
from balance_app.balls.model.possibility import Possibility
from balance_app.balls.model.puzzle import Puzzle, check_possibility
from balance_app.errors import IllegalError, InputError, MalformedError, refuse_negative_weighings
from balance_app.files import MEGABYTE, read_text
from balance_app.toml_text import parse_toml, plain_toml, toml_lines

PUZZLE_SUFFIX = ".toml"
MAX_PUZZLE_BYTES = MEGABYTE

_KEYS = ("title", "weighings", "group", *Puzzle.__struct_fields__)
_WORDS = ("title", "label")
_CHOICES = ("fake", "goal", "scale", "repeat")
_SWITCHES = ("maybe_none", "otherwise")
_HEADER = re.compile(r"\s*\[\[\s*[\"']?possibility[\"']?\s*\]\]")

_Locator = Callable[[int | None], AbstractContextManager[object]]


class PuzzleFile(NamedTuple):
    """The rules, and what a file says beside them. `weighings` is the most that are allowed."""

    puzzle: Puzzle
    title: str = ""
    weighings: int | None = None
    groups: tuple[NamedGroup, ...] = ()


def load_puzzle(path: Path | str) -> PuzzleFile:
    return read_puzzle(read_text(Path(path), MAX_PUZZLE_BYTES))


def read_puzzle(text: str) -> PuzzleFile:
    """Raises an `InputError` that names the line, the key and the remedy."""
    return puzzle_from_table(parse_toml(text), _Lines(plain_toml(text)).locating)


def puzzle_from_table(table: Mapping[str, Any], locating: _Locator = nullcontext) -> PuzzleFile:
    """The puzzle in a parsed TOML table.

    `locating` gives a context that adds the line to an error. It is called with the index of the possibility
    that is being read, or with `None`.
    """
    with locating(None):
        _refuse_unknown(table, _KEYS)
        if "balls" not in table:
            raise MalformedError("The file does not say how many balls there are. Add a line: balls = 12")
        ways, groups = table.get("possibility"), _read_groups(table.get("group", []))
        rules = {
            key: _value(key, value) for key, value in table.items() if key not in ("possibility", "group")
        }
        title, weighings = rules.pop("title", ""), rules.pop("weighings", None)
        refuse_negative_weighings(weighings)
        if ways is not None:
            _check_replaced(ways, rules)
    possibilities = []
    for index, way in enumerate(ways or ()):
        with locating(index):
            possibilities.append(_possibility(way))
            goal = Goal.WHICH if rules.get("goal") == Goal.WHICH else Goal.NAME
            if rules["balls"] > 0:
                check_possibility(possibilities[-1], rules["balls"], goal)
    with locating(None):
        check_groups(puzzle := Puzzle(**rules, possibility=tuple(possibilities)), groups)
    return PuzzleFile(puzzle, title, weighings, groups)


def _read_groups(tables: object) -> tuple[NamedGroup, ...]:
    try:
        return msgspec.convert(tables, tuple[NamedGroup, ...])
    except msgspec.ValidationError as error:
        raise MalformedError(
            "Write the groups as in {example}. A name may be left out. The colours are: {colours}.",
            field="group",
            example='group = [{ balls = "1-4", colour = "red", name = "old" }]',
            colours=" ".join(Colour),
        ) from error


def _refuse_unknown(keys: Iterable[str], known: tuple[str, ...]) -> None:
    for key in keys:
        if key in known:
            continue
        if key in _KEYS:
            raise MalformedError("It belongs to the whole puzzle. Move it above [[possibility]].", field=key)
        if key in Possibility.__struct_fields__:
            raise MalformedError(
                "It belongs to a possibility. Put a line [[possibility]] above it.", field=key
            )
        # Posted puzzles speak of coins, which no spelling would lead to "balls".
        nearest = get_close_matches(key[:60].lower().replace("coin", "ball"), known, 1, 0)[0]
        raise MalformedError("There is no such key. The nearest is “{nearest}”.", field=key, nearest=nearest)


def _value(key: str, value: Any) -> Any:
    if key in _WORDS and type(value) in (str, int):
        return str(value)
    if key == "repeat" and not isinstance(value, str):
        raise MalformedError(
            "Write {row} or {ring}.", field=key, row='repeat = "row"', ring='repeat = "ring"'
        )
    if key in _WORDS + _CHOICES:
        if not isinstance(value, str):
            raise MalformedError("It needs words in quotes.", field=key)
        return plain(value).lower()
    if key == "fakes" and isinstance(value, str):
        return value
    try:
        return msgspec.convert(value, bool if key in _SWITCHES else int, strict=False)
    except msgspec.ValidationError as error:
        if key in _SWITCHES:
            raise MalformedError("It needs true or false.", field=key) from error
        raise MalformedError("It needs one whole number.", field=key) from error


def _check_replaced(ways: object, rules: Mapping[str, object]) -> None:
    if not (isinstance(ways, list) and ways and all(isinstance(way, dict) for way in ways)):
        raise MalformedError(
            "Start each one with a line [[possibility]], in double brackets.", field="possibility"
        )
    for rule in sorted(rules.keys() & {"fake", "fakes", "maybe_none"}):
        raise IllegalError("Possibilities replace “{rule}”. Leave it out.", field=rule, rule=rule)


def _possibility(way: dict[str, Any]) -> Possibility:
    _refuse_unknown(way, Possibility.__struct_fields__)
    keys = {key: _value(key, value) for key, value in way.items() if key != "hide"}
    if keys.get("otherwise") and "hide" not in way:
        raise MalformedError(
            "Also say which cases there are to choose from, as in {example}. It keeps those that no other "
            "possibility has.",
            field="otherwise",
            example='hide = { "1-9" = [-1, -1] }',
        )
    if not isinstance(hide := way.get("hide"), dict):
        raise MalformedError(
            "Say what is hidden, as in {example}, or {none} for no fake.",
            field="hide",
            example='hide = { "1-9" = [1, -1] }',
            none="hide = {}",
        )
    lists = {group: each if isinstance(each, list) else [each] for group, each in hide.items()}
    try:
        differences = msgspec.convert(lists, dict[str, tuple[int, ...]], strict=False)
    except msgspec.ValidationError as error:
        raise MalformedError(
            "Differences are whole numbers: 1 for heavy and -1 for light. Multiply to clear fractions.",
            field="hide",
        ) from error
    return Possibility(differences, **keys)


class _Lines:
    """Where keys stand in the text, which `tomllib` does not tell."""

    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")
        self._headers = [index for index, line in enumerate(self._lines) if _HEADER.match(line)]

    def _find(self, key: str, possibility: int | None) -> int | None:
        """The number of the key's line or, if it is not there, of the line that starts its possibility."""
        pattern = re.compile(rf"(?:^[^#]*[{{,.]|^|^\s*\[+)\s*[\"']?{re.escape(key)}[\"']?\s*[=.\]]")
        start, end, home = 0, len(self._lines), None
        if possibility is not None and self._headers:
            start, end = [*self._headers, end][possibility : possibility + 2]
            home = start + 1
        elif possibility is not None:
            home = self._find("possibility", None)
            hides = [
                at for at, line in enumerate(self._lines) for _ in re.findall(r"\bhide\b", line.split("#")[0])
            ]
            start = hides[possibility] if possibility < len(hides) else start
        return next((at + 1 for at in range(start, end) if pattern.search(self._lines[at])), home)

    @contextmanager
    def locating(self, possibility: int | None) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            if isinstance(number := error.values.get("number"), int):  # It is about that possibility.
                possibility = number - 1
            key = error.field or ("" if possibility is None else "hide")
            if not (line := key and self._find(key, possibility)):
                raise
            placed = MalformedError("Line {line}, “{key}”: {cause}", line=line, key=key[:60], cause=error)
            raise type(error)(placed.template, field=error.field, **placed.values) from error


def write_puzzle(
    puzzle: Puzzle, title: str = "", weighings: int | None = None, groups: Iterable[NamedGroup] = ()
) -> str:
    """Only what differs from the classic puzzle is written, and always the number of balls."""
    return "\n".join(puzzle_lines(PuzzleFile(puzzle, title, weighings, tuple(groups)))) + "\n"


def puzzle_lines(stated: PuzzleFile, heading: str = "[[possibility]]") -> list[str]:
    """The lines of the file. `heading` is the line that begins each possibility."""
    puzzle = stated.puzzle
    keys = {"title": stated.title or None, "balls": puzzle.balls} | puzzle.stated
    keys |= {"weighings": stated.weighings, "group": msgspec.to_builtins(stated.groups) or None}
    lines = toml_lines(
        {key: value for key, value in keys.items() if value is not None and key != "possibility"}
    )
    for each in puzzle.possibility:
        said = {"label": each.label, "hide": each.hide, "repeat": each.repeat, "otherwise": each.otherwise}
        lines += [
            "",
            heading,
            *toml_lines({key: value for key, value in said.items() if value or key == "hide"}),
        ]
    return lines
