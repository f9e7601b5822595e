"""Opening whatever file a user brings: a game, a puzzle, homework, or a plan that was exported or typed."""

from pathlib import Path
from typing import NamedTuple

from balance_app.errors import MalformedError
from balance_app.files import PLAIN_TEXT, TOML, json_format, read_text, without_fence
from balance_app.lessons.set_file import SET_SUFFIX, is_set, read_set
from balance_app.lessons.sets import PuzzleSet
from balance_app.lessons.workbook import WORK_FORMAT, Workbook, read_workbook
from balance_app.play.kind import AnyKind
from balance_app.play.kinds import kind_of_format
from balance_app.play.save_file import SAVE_FORMAT, SAVE_SUFFIX, Session, read_session
from balance_app.search import Control


class GameFile(NamedTuple):
    """What one kind of game made of a file of its own. Its tab knows what to do with the `content`."""

    kind: AnyKind
    content: object


class ZipOfHomework:
    """It is read only as it is marked."""


Opened = Session | GameFile | PuzzleSet | Workbook | ZipOfHomework


def open_file(path: Path, control: Control | None = None) -> Opened:
    if path.suffix.lower() == ".zip":
        return ZipOfHomework()
    text, control = without_fence(read_text(path)), control or Control()
    if is_set(text) or _is_toml_named(SET_SUFFIX, path, text):
        return read_set(text)
    match name := _format_of(path, text):
        case SAVE_FORMAT.format:
            return read_session(text, control)
        case WORK_FORMAT.format:
            return read_workbook(text)
    if kind := kind_of_format(name):
        return GameFile(kind, kind.openers()[name](path, text, control))
    raise MalformedError("{path} is JSON, but not a game or a plan from Balance Lab.", path=path)


def _is_toml_named(suffix: str, path: Path, text: str) -> bool:
    # Notepad adds a suffix of its own.
    return suffix in map(str.lower, path.suffixes) and not text.lstrip().startswith("{")


def _format_of(path: Path, text: str) -> str:
    if _is_toml_named(".toml", path, text):
        return TOML
    if (name := json_format(text)) is not None:
        return "" if name in (TOML, PLAIN_TEXT) else name
    if path.suffix == SAVE_SUFFIX:
        raise MalformedError("{path} is empty or damaged: it holds no saved game.", path=path)
    return PLAIN_TEXT
