"""Finding the homework among the files, folders and zip files that a teacher has collected."""

import io
import lzma
import os
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path, PurePath
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipFile

from balance_app.errors import FileError, InputError, LimitError, MalformedError
from balance_app.files import MEGABYTE, cannot_read, decode_text, json_format, too_large
from balance_app.lessons.set_file import SET_SUFFIX
from balance_app.lessons.workbook import MAX_WORK_BYTES, WORK_FORMAT, Workbook, read_workbook
from balance_app.play.save_file import SAVE_FORMAT, SAVE_SUFFIX
from balance_app.search import Control

MAX_FILES = 10_000
MAX_ZIP_BYTES = 200 * MEGABYTE
"""Once unpacked, with any zip files inside it."""

_MOST_NESTED_ZIPS = 3
_ZIP_SIGNATURE = b"PK\x03\x04"
_OPENING_BYTES = 1_000
_OUR_JSON = re.compile(f'"format"\\s*:\\s*"({WORK_FORMAT.format}|{SAVE_FORMAT.format})"'.encode())
_ZIP_FAULTS = BadZipFile, EOFError, OSError, RuntimeError, ValueError, lzma.LZMAError, zlib.error


class FoundFile(NamedTuple):
    """`content` is an error if it was meant as homework and cannot be read, and `None` for any other file."""

    path: PurePath
    """From the folder that holds all the files. A zip file counts as a folder."""
    content: Workbook | InputError | None


def find_hand_ins(paths: Sequence[Path], control: Control) -> list[FoundFile]:
    """A file is known by what it holds, whatever its name. School systems often give each pupil a folder."""
    paths = [Path(os.path.abspath(path)) for path in paths]  # noqa: PTH100 - a link keeps its own name
    files = dict.fromkeys(islice((file for path in paths for file in _files_in(path)), MAX_FILES + 1))
    _check_count(len(files))
    top = None
    with suppress(ValueError):  # They are on different drives.
        top = os.path.commonpath([path if path.is_dir() else path.parent for path in paths])
    found = []
    for file in files:
        control.tick()
        name = file.relative_to(top) if top else file
        try:
            with file.open("rb") as stream:
                found += _Reader(control).read(name, stream)
        except OSError as error:
            found.append(FoundFile(name, cannot_read(name, error)))
    return found


def _files_in(path: Path) -> Iterator[Path]:
    """With any folder that is closed or only linked to. Opening it fails, so it gets a row that says so."""
    if not path.is_dir():
        yield path
        return
    closed: list[OSError] = []
    for folder, inner, names in os.walk(path, onerror=closed.append):
        # A home folder has the app's own copy of each pupil's work in a hidden one.
        inner[:] = sorted(name for name in inner if not name.startswith("."))
        yield from filter(Path.is_symlink, (Path(folder, name) for name in inner))
        yield from filter(Path.is_file, (Path(folder, name) for name in sorted(names)))
    yield from (Path(error.filename) for error in closed)


def _check_count(files: int) -> None:
    if files > MAX_FILES:
        raise LimitError(
            "At most {limit:,} files can be looked through. Choose a folder with only the homework.",
            limit=MAX_FILES,
        )


class _Reader:
    """Reads one file, and bounds what may be unpacked from it."""

    def __init__(self, control: Control) -> None:
        self._control = control
        self._bytes = self._files = 0

    def read(self, path: PurePath, stream: IO[bytes], depth: int = 0) -> list[FoundFile]:
        opening = stream.read(_OPENING_BYTES)
        try:
            if opening.startswith(_ZIP_SIGNATURE):
                return self._unpack(path, stream, depth)
            content = opening + stream.read(MAX_WORK_BYTES)
            return [FoundFile(path, _workbook(path, content))]
        except InputError as error:
            meant = path.suffix.lower() == ".zip" or _is_meant_as_homework(path, opening)
            return [FoundFile(path, error if meant else None)]

    def _unpack(self, path: PurePath, stream: IO[bytes], depth: int) -> list[FoundFile]:
        found = []
        try:
            with ZipFile(stream) as archive:
                members = [member for member in archive.infolist() if not member.is_dir()]
                self._count(sum(member.file_size for member in members), len(members), depth)
                for member in members:
                    self._control.tick()
                    with archive.open(member) as packed:
                        inner = io.BytesIO(packed.read(member.file_size))
                    found += self.read(path / member.filename.lstrip("/"), inner, depth + 1)
        except InputError:
            raise
        except _ZIP_FAULTS as error:
            raise FileError("This zip file is damaged, or needs a password. Unpack it first.") from error
        # Documents and spreadsheets are zip files too.
        return found if any(each.content for each in found) else [FoundFile(path, None)]

    def _count(self, size: int, files: int, depth: int) -> None:
        self._bytes += size
        self._files += files
        if self._bytes > MAX_ZIP_BYTES or self._files > MAX_FILES or depth >= _MOST_NESTED_ZIPS:
            raise LimitError(
                "A zip file may hold {size} MB in {files:,} files, and zip files {depth} deep. "
                "Unpack it first.",
                size=MAX_ZIP_BYTES // MEGABYTE,
                files=MAX_FILES,
                depth=_MOST_NESTED_ZIPS,
            )


def _is_meant_as_homework(path: PurePath, opening: bytes) -> bool:
    """Mail can add a suffix of its own, and macOS leaves a hidden twin beside each file."""
    name = path.name.lower().replace(SET_SUFFIX, "")  # The one suffix begins with the other.
    named = SAVE_SUFFIX in name and not name.startswith(".")
    return named or bool(_OUR_JSON.search(opening))


def _workbook(path: PurePath, content: bytes) -> Workbook:
    if len(content) > MAX_WORK_BYTES:
        raise too_large(path, MAX_WORK_BYTES)
    text = ""
    with suppress(MalformedError):  # A file that is cut short inside a character is not text.
        text = decode_text(content, path)
    match json_format(text):
        case WORK_FORMAT.format:
            return read_workbook(text)
        case SAVE_FORMAT.format:
            raise MalformedError("It is one saved game. Homework is saved with “Hand in…”.")
    raise MalformedError("It is damaged, or is not homework from Balance Lab.")
