"""The `balance-set` format, in TOML. docs/reference/homework.md describes the keys."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from balance_app.assets import RESOURCES
from balance_app.errors import InputError, LimitError, MalformedError, member
from balance_app.files import MEGABYTE, Header, decode_document, read_text, replacing
from balance_app.lessons.sets import Item, Level, PuzzleSet
from balance_app.play.kind import AnyKind
from balance_app.play.kinds import KINDS
from balance_app.play.task import Help
from balance_app.text import _
from balance_app.text.wording import Noun
from balance_app.toml_text import parse_toml, toml_lines, toml_words

SET_FORMAT = Header("balance-set", 2)
SET_SUFFIX = ".balanceset"
OLD_SET_SUFFIX = ".toml"
MOST_ITEMS = 200
COURSE_FILE = RESOURCES / "course.toml"
WORDS = ("chapter", "title", "text", "closing")

_FEWEST = "fewest"
_SET_KEYS = ("format", "version", "title", "help", "puzzle")
_ITEM_KEYS = ("id", *WORDS, "fixed", "noun", "level")
_SIGN_OF_A_SET = re.compile(
    r"^\W*(format\W+balance-set|\[\[\s*puzzles?\s*\]\])", re.MULTILINE | re.IGNORECASE
)


def is_set(text: str) -> bool:
    """Whether it was meant for a set file, though it may not be a valid one."""
    return not text.lstrip().startswith("{") and bool(_SIGN_OF_A_SET.search(text[:MEGABYTE]))


@lru_cache(maxsize=256)
def read_set(text: str, *, draft: bool = False) -> PuzzleSet:
    """Raises an `InputError` that names the puzzle, the key and the remedy. Only a `draft` may be empty."""
    if len(text) > MEGABYTE:
        raise LimitError("A set file can be at most 1 MB.")
    table = parse_toml(text)
    version = re.fullmatch("[0-9]{1,9}", str(table.get("version")))
    if "format" not in table or not version:
        raise MalformedError("A set file begins with two lines: {lines}", lines=" / ".join(_heading()))
    header = {"format": str(table["format"]).strip().lower(), "version": int(version[0])}
    decode_document(json.dumps(header), Header, SET_FORMAT)
    if "possibility" in table:
        raise MalformedError("In a set, a possibility begins with the line [[puzzle.possibility]].")
    _refuse_unknown(table, _SET_KEYS)
    tables = table.get("puzzle", [])
    if not (
        isinstance(tables, list) and (tables or draft) and all(isinstance(each, dict) for each in tables)
    ):
        raise MalformedError("The set has no puzzle. Start each one with a line [[puzzle]].")
    check_count(len(tables))
    items = tuple(_numbered_item(number, each) for number, each in enumerate(tables, 1))
    for item_id, count in Counter(item.id for item in items).items():
        if count > 1:
            raise MalformedError("Two puzzles have the id “{id}”. Change one.", id=item_id[:60])
    return PuzzleSet(toml_words(table, "title"), items, _withheld(table.get("help", list(Help))))


def load_set(path: Path) -> PuzzleSet:
    return read_set(read_text(path, MEGABYTE))


def save_set(puzzles: PuzzleSet, path: Path) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(write_set(puzzles).encode())


def check_count(items: int) -> None:
    if items > MOST_ITEMS:
        raise LimitError("A set can have at most {limit} puzzles.", limit=MOST_ITEMS)


def _keys_of(kind: AnyKind) -> tuple[str, ...]:
    return *_ITEM_KEYS, kind.limit_key, *kind.toml_keys


def _refuse_unknown(keys: Iterable[str], known: tuple[str, ...]) -> None:
    for key in keys:
        if key in known:
            continue
        if key in _SET_KEYS:
            raise MalformedError("“{key}” belongs to the whole set. Move it above [[puzzle]].", key=key)
        if known is _SET_KEYS and any(key in _keys_of(kind) for kind in KINDS):
            raise MalformedError("“{key}” belongs to a puzzle. Put a line [[puzzle]] above it.", key=key)
        nearest = get_close_matches(key[:60].lower().replace("coin", "ball"), known, 1, 0)[0]
        raise MalformedError(
            "There is no key “{key}” here. The nearest is “{nearest}”.", key=key[:60], nearest=nearest
        )


def _withheld(allowed: object) -> tuple[Help, ...]:
    if not isinstance(allowed, list):
        raise MalformedError(
            "List the help allowed, as in {example}, or write help = [] for none.",
            example='help = ["hints", "deductions"]',
        )
    kinds = {member(Help, str(name).strip().lower()[:60], "help") for name in allowed}
    return tuple(kind for kind in Help if kind not in kinds)


def _numbered_item(number: int, table: dict[str, Any]) -> Item:
    try:
        return _item(table, str(number))
    except InputError as error:
        if error.field:
            raise MalformedError(
                "Puzzle {number}, “{key}”: {cause}", number=number, key=error.field[:60], cause=error
            ) from error
        raise MalformedError("Puzzle {number}: {cause}", number=number, cause=error) from error


def _item(table: dict[str, Any], default_id: str) -> Item:
    kind = max(KINDS, key=lambda kind: len(table.keys() & kind.toml_keys))
    _refuse_unknown(table, _keys_of(kind))
    rules = {key: value for key, value in table.items() if key in kind.toml_keys}
    weighings, fixed = str(table.get(kind.limit_key, "")).strip().lower(), table.get("fixed", False)
    if kind.limit_key in table and not re.fullmatch(rf"-?[0-9]{{1,9}}|{_FEWEST}", weighings):
        raise MalformedError("It needs one whole number, or “fewest”.", field=kind.limit_key)
    if not isinstance(fixed, bool):
        raise MalformedError("It needs true or false.", field="fixed")
    chapter, title, text, closing = (toml_words(table, key) for key in WORDS)
    stated = kind.read_table(rules)
    return Item(
        stated.puzzle,
        toml_words(table, "id") or default_id,
        chapter,
        title,
        text,
        closing,
        level=member(Level, toml_words(table, "level").lower(), "level") if "level" in table else None,
        weighings=None if weighings in ("", _FEWEST) else int(weighings),
        asks_fewest=weighings == _FEWEST and kind.has_outcomes,
        fixed=fixed,
        noun=member(Noun, toml_words(table, "noun", Noun.BALLS).lower(), "noun"),
        groups=stated.groups,
    )


def _heading(version: int = 1) -> list[str]:
    return toml_lines({"format": SET_FORMAT.format, "version": version})


def write_set(puzzles: PuzzleSet) -> str:
    allowed = [kind for kind in Help if kind not in puzzles.withheld]
    # A set that needs no later version can be opened by pupils who have an earlier release.
    needed = [item.kind.set_version(item) for item in puzzles.items]
    version = max([2 if any(item.level for item in puzzles.items) else 1, *needed])
    lines = [*_heading(version), *toml_lines({"title": puzzles.title, "help": allowed})]
    for number, item in enumerate(puzzles.items, 1):
        about = {
            "id": item.id != str(number) and item.id,
            **{key: getattr(item, key) for key in WORDS},
            "fixed": item.fixed,
            "noun": item.noun is not Noun.BALLS and item.noun,
            "level": item.level,
        }
        keys = {key: value for key, value in about.items() if value}
        if item.asks_fewest or item.weighings is not None:
            keys[item.kind.limit_key] = _FEWEST if item.asks_fewest else item.weighings
        lines += ["", "[[puzzle]]", *toml_lines(keys), *item.kind.table_lines(item)]
    return "\n".join(lines) + "\n"


@cache
def course_in_english() -> PuzzleSet:
    return read_set(COURSE_FILE.read_text(encoding="utf-8"))


def course() -> PuzzleSet:
    """The challenges, in the language in use."""
    puzzles = course_in_english()
    items = (
        replace(
            item, chapter=_(item.chapter), title=_(item.title), text=_(item.text), closing=_(item.closing)
        )
        for item in puzzles.items
    )
    return PuzzleSet(_(puzzles.title), tuple(items))


def as_homework(challenge: Item) -> Item:
    """Without its closing line, which would give the answer to anyone who opens the file."""
    return replace(challenge, chapter="", closing="", level=None)


def closing_line(item: Item) -> str:
    """Its own, or else that of a challenge with the same rules."""
    alike = (each for each in course().items if (each.rules, each.noun) == (item.rules, item.noun))
    return item.closing or next((each.closing for each in alike), "")
