import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from balance_app.cli.commands import run

SALT = ["salt", "140", "--weights", "2,7", "--targets", "50,90"]


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments):
        return run(list(arguments)), *capsys.readouterr()

    return invoke


def test_the_tree_follows_the_summary(command):
    _status, summary, _errors = command("balls", "12", "--summary")
    status, whole, errors = command("balls", "12")
    assert (status, errors) == (0, "")
    assert whole.startswith(summary + "\n1 2 3 4 against 5 6 7 8\n")
    assert "against" not in summary


def test_a_subtree_to_a_depth_under_a_title(command):
    lines = command("balls", "39", "--subtree", "LB", "--depth", "1", "--title", "Hard")[1].splitlines()
    assert lines[0] == "Hard"
    made = "1-13 against 14-26 (left heavy) → 1-6 14 15 16 against 7-12 17 18 19 (balanced)"
    assert f"This is the part after: {made}." in lines
    assert sum(line.endswith("(continues…)") for line in lines) == 3


def test_a_tree_too_large_to_print_still_gives_the_answer(command):
    status, printed, errors = command("balls", "1000000")
    assert status == 0
    assert "14 weighings" in printed
    assert errors.startswith("The tree is left out.")


@pytest.mark.parametrize("name", ["plan.txt", "plan.json"])
def test_a_written_plan_verifies(command, name):
    status, printed, _errors = command("balls", "12", "--fixed", "-o", name)
    assert (status, printed) == command("balls", "12", "--fixed", "--summary")[:2]
    assert command("verify", name)[0] == 0


def test_json_is_printed_beside_a_file(command, tmp_path):
    printed = command("balls", "12", "--json", "--depth", "1", "-o", "plan.svg")[1]
    assert json.loads(printed)["tree"]["left"] == [1, 2, 3, 4]
    assert "continues" in (tmp_path / "plan.svg").read_text("utf-8")


@pytest.mark.parametrize(("more", "boxes"), [(["--all"], 48), (["--tree"], 48), (["--all", "--no-tree"], 12)])
def test_what_is_drawn_of_the_split_tree(command, tmp_path, more, boxes):
    assert command(*SALT, "--rules", "split", *more, "-o", "salt.svg")[0] == 0
    assert (tmp_path / "salt.svg").read_text("utf-8").count(" rx=") == boxes


def test_without_a_solution_only_text_and_json_are_written(command, tmp_path):
    status, printed, errors = command("balls", "13", "--weighings", "3", "-o", "plan.svg")
    assert (status, "Impossible" in printed, "not written" in errors) == (1, True, True)
    assert command(*SALT, "--weighings", "2", "--depth", "1", "-o", "salt.txt")[0] == 1
    assert [path.name for path in tmp_path.iterdir()] == ["salt.txt"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-o", "plan.docx"], "Cannot tell the format"),
        (["-o", "missing/plan.svg"], "Cannot write"),
        (["-o", "plan.csv"], "fixed plan"),
        (["--worksheet"], "A worksheet is a PDF"),
        (["--depth", "0"], "at least 1"),
        (["--subtree", "up"], "does not name a branch"),
    ],
)
@pytest.mark.parametrize("puzzle", [["balls", "12"], SALT])
def test_bad_output_is_refused_before_the_search(command, monkeypatch, puzzle, options, cause):
    monkeypatch.setattr(f"balance_app.cli.{puzzle[0]}.solve", lambda *_, **__: pytest.fail("It searched."))
    status, printed, errors = command(*puzzle, *options)
    assert (status, printed) == (2, "")
    assert cause in errors


def fresh_process(tmp_path, script):
    """With no display, and no Qt platform chosen."""
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    environment["PYTHONPATH"] = str(Path(__file__).parents[2])
    source = f"import sys\nfrom balance_app.cli.commands import run\n{script}"
    return subprocess.run(
        [sys.executable, "-c", source], cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8"
    )


def test_only_png_and_pdf_load_qt_and_they_need_no_display(tmp_path):
    ended = fresh_process(
        tmp_path,
        "for name in 'a.json a.txt a.md a.dot a.svg'.split(): assert run(['balls', '12', '-o', name]) == 0\n"
        "assert not {'PySide6', 'jinja2', 'numpy', 'balance_app.salt'} & set(sys.modules)\n"
        "for name in 'a.png', 'a.pdf': assert run(['balls', '12', '-o', name]) == 0",
    )
    assert (ended.returncode, ended.stderr) == (0, "")
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("start", "unwanted"),
    [
        ("assert run('salt 140 --weights 2,7 --targets 50,90'.split()) == 0", "balance_app.balls"),
        ("import balance_app.gui.shell.main_window", "balance_app.balls.reading.typed_plan"),
    ],
)
def test_starting_leaves_slow_imports_for_later(tmp_path, start, unwanted):
    ended = fresh_process(tmp_path, f"{start}\nassert {unwanted!r} not in sys.modules")
    assert (ended.returncode, ended.stderr) == (0, "")


def test_without_qt_the_message_says_what_to_do(tmp_path):
    ended = fresh_process(
        tmp_path, "sys.modules['PySide6'] = None\nsys.exit(run(['balls', '3', '-o', 'a.png']))"
    )
    assert ended.returncode == 2
    assert "Export as .svg instead" in ended.stderr
