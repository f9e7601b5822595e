"""Reading the files that users bring, and writing so that a failure loses nothing."""

import errno
import json
import os
import re
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from difflib import get_close_matches
from pathlib import Path, PurePath
from typing import NamedTuple, TypeVar

import msgspec

from balance_app.errors import FileError, InputError, LimitError, MalformedError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 300 * MEGABYTE
TOML, PLAIN_TEXT = "toml", "text"
"""The formats of files that do not name one."""

_MOST_EDITED_BY_HAND = 2 * MEGABYTE
_ANYONE_WRITES = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
_PAUSES_BEFORE_TRYING_AGAIN = 0.01, 0.03, 0.08, 0.2
_LONGEST_NAME = 255
_ABANDONED_AFTER = timedelta(days=1)
# Samba hides a file whose name begins with a dot, and it stays hidden when it is renamed.
_SCRATCH_NAME = "balance-lab-{}.part"
_SCRATCH_PATTERNS = _SCRATCH_NAME.format("[0-9a-f]" * 16), "." + _SCRATCH_NAME.format("[0-9a-f]" * 8 + "*")
"""The second is that of earlier releases."""
_UNKNOWN_KEY = re.compile(
    r"Object contains unknown field `(?P<key>.*?)`( - at `(?P<place>[^`]*)`)?", re.DOTALL
)

T = TypeVar("T")


class Header(msgspec.Struct):
    """What each of this program's JSON files says about itself."""

    format: str = ""
    version: int = 0


def read_text(path: Path, most_bytes: int = MAX_FILE_BYTES) -> str:
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            # `read` sets aside all that it is asked for, which is slow on Windows, and holds the file open.
            content = b"" if size > most_bytes else file.read(size + 1)
            if len(content) > size:  # A pipe has no size until it has been read.
                content += file.read(most_bytes - size)
    except OSError as error:
        raise cannot_read(path, error) from error
    if max(size, len(content)) > most_bytes:
        raise too_large(path, most_bytes)
    return decode_text(content, path)


def cannot_read(path: PurePath, error: OSError) -> FileError:
    return FileError("Cannot read {path}: {cause}.", path=path, cause=error.strerror)


def too_large(path: PurePath, most_bytes: int) -> LimitError:
    return LimitError(
        "{path} is too large: the limit is {limit} MB.", path=path, limit=most_bytes // MEGABYTE
    )


def decode_text(content: bytes, path: PurePath) -> str:
    """Only Unicode is read, since the same bytes can be valid in both GBK and Windows-1252."""
    with suppress(UnicodeDecodeError):
        if "\0" not in (text := content.decode(json.detect_encoding(content))):
            return text
    raise MalformedError(
        "{path} is not UTF-8 text. Open it in a text editor, choose Save as, and set the encoding to UTF-8.",
        path=path,
    )


def decode_json(text: str, shape: type[T], read_value: Callable[[type, object], object] | None = None) -> T:
    try:
        return msgspec.json.decode(text, type=shape, dec_hook=read_value)
    except msgspec.ValidationError as error:
        if unknown := _UNKNOWN_KEY.fullmatch(str(error)):
            key, place = unknown["key"], unknown["place"] or "$"
            if nearest := get_close_matches(key[:60].lower(), _known_keys(shape, place), 1, 0):
                raise MalformedError(
                    "The file has an unknown key “{key}” at {place}. The nearest known key is “{nearest}”.",
                    key=key[:60],
                    place=place,
                    nearest=nearest[0],
                ) from error
        raise MalformedError(
            "The file does not hold what Balance Lab writes: {cause}.", cause=error
        ) from error
    except msgspec.DecodeError as error:
        raise MalformedError("The file is cut short or damaged: {cause}.", cause=error) from error
    except RecursionError as error:
        raise LimitError("The file is nested too deeply to be one of Balance Lab's.") from error


def _known_keys(shape: type, place: str) -> list[str]:
    """The keys that an object may have at a `place` such as `$.solutions[0].steps`."""
    fields = _fields(msgspec.inspect.type_info(shape))
    for key in re.findall(r"\.(\w+)", place):
        fields = [inner for field in fields if field.encode_name == key for inner in _fields(field.type)]
    return [field.encode_name for field in fields]


def _fields(kind: msgspec.inspect.Type) -> list[msgspec.inspect.Field]:
    match kind:
        case msgspec.inspect.StructType():
            return list(kind.fields)
        case msgspec.inspect.UnionType():
            return [field for option in kind.types for field in _fields(option)]
        case msgspec.inspect.CollectionType():
            return _fields(kind.item_type)
        case msgspec.inspect.DictType():
            return _fields(kind.value_type)
    return []


def without_fence(text: str) -> str:
    """JSON is often posted between two lines of backticks. Every line keeps its number."""
    fenced = re.fullmatch(r"(\s*)```\w*(\s+\{.*\})\s*```\s*", text, re.DOTALL)
    return fenced[1] + fenced[2] if fenced else text


def json_format(text: str) -> str | None:
    """The format that a JSON object names, or `None` for text that is not one."""
    return decode_json(text, Header).format if re.match(r"\s*(\{\s*(\"|\}|$)|\[\s*[\[{])", text) else None


def decode_document(text: str, shape: type[T], expected: Header) -> T:
    """Decode a file of the expected format, of its version or an earlier one."""
    header = decode_json(text, Header)
    if header.format != expected.format or header.version < 1:
        raise MalformedError("This is not a “{format}” file from Balance Lab.", format=expected.format)
    if header.version > expected.version:
        raise MalformedError(
            "The file is in format version {found}, and this Balance Lab reads up to {known}. "
            "Update Balance Lab to open it.",
            found=header.version,
            known=expected.version,
        )
    document = decode_json(text, shape)
    # msgspec keeps the last of two equal keys. Looking for them is slow, and only an edit leaves any.
    if len(text) <= _MOST_EDITED_BY_HAND:
        with suppress(RecursionError):
            json.loads(text, object_pairs_hook=_refuse_repeated_key, parse_int=str)
    return document


def _refuse_repeated_key(pairs: list[tuple[str, object]]) -> None:
    seen = set()
    for key, _value in pairs:
        if key in seen:
            raise MalformedError("The file gives “{key}” twice in one place. Delete one.", key=key[:60])
        seen.add(key)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path to write. It takes the place of `path` only if the block ends well."""
    with _scratch_for(path) as (scratch, target):
        _clear_abandoned(target.parent)
        yield scratch
        with scratch.open("rb+") as file:
            os.fsync(file.fileno())
        with suppress(OSError):  # The file may be new, or on a share or a USB stick that keeps no modes.
            scratch.chmod(target.stat().st_mode)
        _rename(scratch, target)


def _patiently(change: Callable[[], T]) -> T:
    """Windows will not rename or delete a file that a worker thread, or a virus scanner, is reading."""
    for pause in _PAUSES_BEFORE_TRYING_AGAIN:
        with suppress(PermissionError):
            return change()
        time.sleep(pause)
    return change()


def delete_file(path: Path) -> None:
    _patiently(lambda: path.unlink(missing_ok=True))


def _rename(source: Path, target: Path) -> Path:
    try:
        return _patiently(lambda: source.replace(target))
    except PermissionError as error:
        raise FileError(
            "Cannot write {path}. Another program may have it open: close that program.",
            field="path",
            path=target,
        ) from error


def check_writable(path: Path) -> None:
    """Refuse now what `replacing` would refuse later."""
    with _scratch_for(path):
        pass


@contextmanager
def _scratch_for(path: Path) -> Iterator[tuple[Path, Path]]:
    """A new, empty file, and the file beside it that `path` names once links are followed."""
    try:
        target = Path(os.path.realpath(path))
        if len(target.name) > _LONGEST_NAME:  # Windows may say only that there is no such file yet.
            raise OSError(errno.ENAMETOOLONG, "File name too long")
        with suppress(FileNotFoundError):
            _check_replaceable(path, target.stat().st_mode)
        scratch = target.parent / _SCRATCH_NAME.format(os.urandom(8).hex())
        scratch.touch(exist_ok=False)
        try:
            yield scratch, target
        finally:
            delete_file(scratch)
    except OSError as error:
        raise cannot_write(path, error) from error


def _check_replaceable(path: Path, mode: int) -> None:
    """Renaming asks only the folder's permission, so the file's own is asked here, even of root."""
    if not stat.S_ISREG(mode):
        raise FileError(
            "Cannot write {path}: it is a folder or a device. Choose another name.", field="path", path=path
        )
    if not mode & _ANYONE_WRITES or not os.access(path, os.W_OK):
        raise FileError("Cannot write {path}: it is read-only. Choose another name.", field="path", path=path)


def _clear_abandoned(folder: Path) -> None:
    """Delete the scratch files of writers that were killed. A live one changes its file sooner than this."""
    for pattern in _SCRATCH_PATTERNS:
        with suppress(OSError):
            for changed, scratch in newest_first(folder, pattern):
                if datetime.now(UTC) - changed > _ABANDONED_AFTER:
                    scratch.unlink()


def newest_first(folder: Path, pattern: str) -> list[tuple[datetime, Path]]:
    """The files that match, each with when it was last changed."""
    dated = []
    for path in folder.glob(pattern):
        with suppress(OSError):  # Another window may just have replaced it.
            dated.append((datetime.fromtimestamp(path.stat().st_mtime, UTC), path))
    return sorted(dated, reverse=True)


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(folder, error) from error


def cannot_write(path: Path, error: OSError) -> FileError:
    return FileError(
        "Cannot write {path}: {cause}. Choose another place.", field="path", path=path, cause=error.strerror
    )


def file_stem(*words: str) -> str:
    """A name to suggest, made of a user's own words."""
    return "-".join(re.findall(r"\w+", " ".join(words)))[:60] or "homework"


def with_suffix(path: Path, suffix: str, *others: str) -> Path:
    """Add `suffix`, unless the name ends in it or in one of the `others`. Nothing of the name is cut off."""
    return (
        path if path.suffix.lower() in (suffix, *others) else path.with_name(path.name.rstrip(".") + suffix)
    )


class UnreadFile(NamedTuple):
    """Where a file that could not be read now is, and what is wrong with it."""

    path: Path
    cause: InputError


def read_stored(path: Path, read: Callable[[str], T], most_bytes: int, moved: list[UnreadFile]) -> T | None:
    """Read a file that the app keeps by itself. `None` means that there is none, so one may be written.

    One that is damaged, or from a newer release, is renamed and added to `moved`. If it cannot be opened or
    renamed, this raises `FileError`, and the caller must not write there.
    """
    try:
        return read(read_text(path, most_bytes))
    except FileError as error:
        if not isinstance(error.__cause__, FileNotFoundError | NotADirectoryError):
            raise
    except InputError as error:
        try:
            aside = _rename(path, path.with_stem(f"unread-{datetime.now():%Y%m%d-%H%M%S}-{path.stem}"))
        except (OSError, FileError):
            raise FileError("Cannot use {path}. {cause}", path=path, cause=error) from error
        moved.append(UnreadFile(aside, error))
    return None
