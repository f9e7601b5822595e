import os
import sys
import tracemalloc
from contextlib import ExitStack
from pathlib import Path

import pytest

from balance_app.errors import FileError, LimitError, MalformedError
from balance_app.files import MEGABYTE, check_writable, read_text, replacing
from tests.faults import refusing

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files and processes")

CHINESE = [
    "1对2",
    "1 vs 2\r\n若不平衡：3 vs 4\r\n",
    "第一次：1、2、3 和 4、5、6\n第二次：1、4、7 和 2、5、8\n",
    "9（4，4，1）→4（2，2）→2（1，1）",
]


def write(path, text):
    with replacing(path) as scratch:
        scratch.write_text(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", ["", "1 v 2", "×÷±§", "½¼ v ¾", "1 ×× 2 °°", *CHINESE])
def test_text_is_read_as_it_was_saved(tmp_path, text, encoding):
    (tmp_path / "plan").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "plan") == text


@pytest.mark.parametrize(
    "content",
    ['title = "The cafés coins. It’s nine"'.encode("cp1252"), *(text.encode("gbk") for text in CHINESE)],
)
def test_an_older_encoding_is_refused_and_never_guessed(tmp_path, content):
    (tmp_path / "plan").write_bytes(content)
    with pytest.raises(MalformedError, match="set the encoding to UTF-8"):
        read_text(tmp_path / "plan")


@pytest.mark.parametrize(
    "content", [b"\x89PNG\r\n\x1a\n\0\0\0\r", bytes(64), b"\xff\xd8\xff\xe0", b"\xff\xfe1"]
)
def test_binary_is_refused(tmp_path, content):
    (tmp_path / "plan").write_bytes(content)
    with pytest.raises(MalformedError, match="not UTF-8 text"):
        read_text(tmp_path / "plan")


def test_a_small_file_is_read_in_little_memory(tmp_path):
    (tmp_path / "plan").write_text("1 v 2")
    tracemalloc.start()
    try:
        read_text(tmp_path / "plan")
        assert tracemalloc.get_traced_memory()[1] < MEGABYTE
    finally:
        tracemalloc.stop()


@posix_only
def test_a_pipe_is_read_to_its_end_or_to_the_limit():
    def through_a_pipe(content):
        reading, writing = os.pipe()
        os.write(writing, content)
        os.close(writing)
        with os.fdopen(reading):
            return read_text(Path(f"/dev/fd/{reading}"), most_bytes=5)

    assert through_a_pipe(b"1 v 2") == "1 v 2"
    with pytest.raises(LimitError):
        through_a_pipe(b"1 v 23")


@pytest.mark.parametrize("attempt", [check_writable, lambda path: write(path, "new")])
def test_a_read_only_file_is_refused(tmp_path, attempt):
    path = tmp_path / "game"
    path.write_text("old")
    path.chmod(0o444)
    with pytest.raises(FileError, match="it is read-only"):
        attempt(path)
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "old")]


def test_a_rename_is_tried_again_and_then_blames_another_program(tmp_path):
    path = tmp_path / "game"
    with refusing("replace", path, times=2):
        write(path, "first")
    with refusing("replace", path), pytest.raises(FileError, match="close that program"):
        write(path, "second")
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "first")]


def test_the_scratch_file_is_not_one_that_samba_would_hide(tmp_path):
    with replacing(tmp_path / "game") as scratch:
        assert not scratch.name.startswith(".")


def test_a_file_is_replaced_where_modes_cannot_be_set(tmp_path):
    write(path := tmp_path / "game", "old")
    with ExitStack() as until_renamed, replacing(path) as scratch:
        until_renamed.enter_context(refusing("chmod", scratch))
        scratch.write_text("new")
    assert path.read_text() == "new"


@posix_only
def test_only_a_regular_file_is_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "loop").symlink_to("loop")
    for path in tmp_path, tmp_path / "pipe", tmp_path / "loop":
        with pytest.raises(FileError, match="Cannot write"):
            write(path, "new")
    (tmp_path / "link").symlink_to("game")
    write(tmp_path / "link", "new")
    assert ((tmp_path / "game").read_text(), (tmp_path / "pipe").is_fifo()) == ("new", True)


def test_a_killed_writers_scratch_file_gets_a_day_and_other_files_stay(tmp_path):
    with replacing(tmp_path / "mine") as recent, replacing(tmp_path / "mine") as stale:
        pass
    others = [tmp_path / "film.part", tmp_path / "balance-lab-20260101.zip.part"]
    recent.touch()
    for path in stale, tmp_path / f".{stale.name}", *others:
        path.touch()
        os.utime(path, (0, 0))
    write(tmp_path / "mine", "")
    assert set(tmp_path.iterdir()) == {recent, *others, tmp_path / "mine"}
