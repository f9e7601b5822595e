import io
import json
import os
import re
import shlex
import subprocess
import sys

import pytest

from balance_app.cli.commands import run
from balance_app.errors import UnsupportedError
from balance_app.gui.launch import launch
from balance_app.text.common import columns

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="displays are checked on Linux only")


@pytest.fixture
def app(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run_app(arguments, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        return run(shlex.split(arguments)), *capsys.readouterr()

    return run_app


def in_a_process(*arguments, **environment):
    return subprocess.run(
        [sys.executable, *arguments],
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


@pytest.mark.parametrize(
    ("arguments", "status", "fields"),
    [
        ("12", 0, {"status": "solved", "weighings": 3, "lower_bound": 3}),
        ("13 --goal FIND --method exhaustive", 0, {"weighings": 3}),
        ("7 --fake heavy --maybe-none --fixed", 0, {"weighings": 3, "lower_bound": 3}),
        ("13 --fakes 2 --fake heavy", 0, {"weighings": 4, "lower_bound": 4}),
        ("12 --given '1-4 = 5-8'", 0, {"weighings": 2, "given": ["1 2 3 4 = 5 6 7 8"]}),
        ("13 --weighings 3", 1, {"status": "impossible", "cause": "too_few_weighings", "lower_bound": 4}),
        ("2", 1, {"status": "impossible", "cause": "inseparable", "weighings": None}),
        ("150000 --method exhaustive --time-limit 0.01", 3, {"status": "stopped", "cause": "time"}),
    ],
)
def test_json_and_exit_status(app, arguments, status, fields):
    code, out, err = app(f"balls {arguments} --json")
    document = json.loads(out)
    assert (code, err, {key: document[key] for key in fields}) == (status, "", fields)
    assert ("tree" in document, "reason" in document) == (status == 0, status != 0)


def test_the_table_of_first_weighings(app):
    assert "4 a pan: 8 / 10 / 8" in app("balls 13 --weighings 3")[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("balls 0", "at least 1 ball"),
        ("balls -3", "negative"),
        ("salt 140 --weights 2 7 --targets 50 90", "quotes"),
        ("balls twelve", "not a whole number of balls, a puzzle file or a preset"),
        ("balls 2000000", "limit is 1,000,000"),
        ("balls 1000000 --json", "--summary"),
        ("balls 12 --weighings -1", "negative"),
        ("balls 12 --time-limit 0", "time limit"),
        ("balls 12 --given '1 2 > 3'", "equally many"),
        ("balls 12 --given '1 > 13'", "no ball 13"),
        ("balls 12 --lies 1 --scale digital", "not supported"),
        ("balls 12 --fakes 2 --method direct", "only one fake"),
        ("balls 31 --fakes 2 --fixed", "30 balls and 1,024 cases"),
        ("balls 12 -o no/such/folder.json", "Cannot write"),
        ("salt 10 --targets 6,6", "add up to"),
        ("guide 12", "input ended"),
        ("verify missing.txt", "Cannot read"),
        ("bals", "No such command"),
    ],
)
def test_bad_input_is_one_message_and_status_2(app, arguments, cause):
    code, _, err = app(arguments)
    assert (code, err.count("Error")) == (2, 1)
    assert cause in err


def test_guide_asks_again_after_a_slip(app):
    code, out, err = app("guide 12", "LEFT\nwhat\n\n＝\n>\n")
    assert (code, out.splitlines()[-1]) == (0, "Answer: ball 8 is light.")
    assert err.count("Type l, b or r") == 1


def test_guide_refuses_an_outcome_that_cannot_occur(app):
    code, out, err = app("guide 2 --fake heavy", "b\nr\n")
    assert (code, out.splitlines()[-1]) == (0, "Answer: ball 2 is heavy.")
    assert "cannot happen" in err


@pytest.mark.parametrize(
    "command",
    [
        "balls 39 -o it.json",
        "balls 12 --fixed -o it.txt",
        "salt 140 --weights 2,7 --targets 50,90 --all -o it.json",
    ],
)
def test_verify_accepts_what_the_program_writes(app, command):
    app(command)
    assert app(f"verify {command.split()[-1]}")[0] == 0


def test_a_fixed_plan_as_text_gives_the_command_that_checks_it(app, tmp_path):
    app("balls 14 --goal find --genuine 1 --fixed -o FILE.txt")
    command = (tmp_path / "FILE.txt").read_text(encoding="utf-8").partition("balance-app ")[2].splitlines()[0]
    code, out, _ = app(command.replace("FILE", "FILE.txt"))
    assert (code, out[:8]) == (0, "14 balls")


def test_a_fault_of_ours_is_no_traceback_and_no_proof(app, monkeypatch):
    monkeypatch.setattr("balance_app.cli.balls.solve", lambda *_, **__: 1 / 0)
    code, _, err = app("balls 12")
    assert (code, err.count("\n")) == (70, 1)


def test_verify_applies_rules_to_a_typed_plan(app, tmp_path):
    (tmp_path / "plan").write_text("MADO / LIKE\nMETO / FIND\nFAKE / COIN")
    statuses = [
        app(f"verify plan {rules}")[0] for rules in ("", "--balls 13", "--balls 13 --goal find", "--pan 3")
    ]
    assert statuses == [0, 1, 0, 1]


def test_verify_shows_the_tree_that_it_read_and_lists_open_branches(app, tmp_path):
    (tmp_path / "plan").write_text("Mine\n1-3 v 4-6\n  left heavy: 1 v 2\n  right heavy: similarly")
    assert app("verify plan --balls 9 --fake heavy")[:2] == (
        1,
        "Title: Mine\n9 balls look alike. One is fake and heavy. Find it.\n\n"
        "1 2 3 against 4 5 6\n├─ left heavy: 1 against 2\n├─ balanced: ? 3 cases left\n"
        "└─ right heavy: 4 against 5\n\n"
        "Filled in the branch “right heavy” as the mirror image of “left heavy”.\n"
        "The plan is sound so far, but unfinished: it covers 6 of 9 cases, and 1 branch is open.\n"
        "  After balanced: 3 cases are still open, such as that ball 7 is heavy and that ball 8 is heavy.\n",
    )


@pytest.mark.parametrize(
    ("text", "options", "status", "said"),
    [
        ("9(4,4,1) -> 4(2,2) -> 2(1,1)", "--fake heavy", 0, "another plan takes only 2 weighings."),
        ("1 v 2\n>: 2 is heavy\n<: 1 is heavy", "--balls 3 --fake heavy", 1, "2 conclusions do not follow"),
        ("A v B", "--balls 4 --fake heavy", 1, "when ball 3 is heavy as when ball 4 is heavy"),
        ("0 v 5", "--balls 6 --fake heavy", 1, "when ball 3 is heavy as when ball 4 is heavy"),
        ("1 v 2\nif so: 3 v 4\nelse wobble", "", 2, "no verdict.\n  Line 3, column 6: “wobble”"),
        ("3 balls, one heavy\n1 v 2", "--fake light", 2, "--fake differs"),
    ],
)
def test_verify_says_what_it_made_of_a_typed_plan(app, tmp_path, text, options, status, said):
    (tmp_path / "plan").write_text(text)
    code, out, err = app(f"verify plan {options}")
    assert (code, said in out + err) == (status, True)


def test_verify_reads_json_in_a_fence(app, tmp_path):
    (tmp_path / "post.md").write_text(f"```json\n{app('balls 12 --json')[1]}\n```\n")
    assert app("verify post.md")[0] == 0


def test_verify_never_ignores_a_rule(app):
    app("balls 12 -o it.json")
    assert [app(f"verify it.json {rules}")[0] for rules in ("--balls 12", "--maybe-none")] == [0, 2]


@pytest.mark.parametrize(
    "command", ["balls 12", "salt 20 --weights 2 --targets 9", "guide 1 --fake heavy", "--help"]
)
def test_commands_do_not_load_qt(command):
    result = in_a_process("-X", "importtime", "-m", "balance_app", *command.split())
    assert result.returncode == 0
    assert "PySide6" not in result.stderr
    assert "lark" not in result.stderr


@linux_only
@pytest.mark.parametrize(
    ("display", "advice"), [("", "There is no display"), (":4093", "cannot open the display")]
)
def test_a_missing_display_is_explained(display, advice):
    result = in_a_process("-m", "balance_app", QT_QPA_PLATFORM="", WAYLAND_DISPLAY="", DISPLAY=display)
    assert result.returncode == 2
    assert advice in result.stderr or "apt install" in result.stderr


@linux_only
def test_a_missing_library_is_named(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setattr("balance_app.system_libraries._loads", lambda library: "icccm" not in library)
    with pytest.raises(UnsupportedError, match=r"sudo apt install libxcb-icccm4$"):
        launch(None, None)


def test_chinese_changes_the_words_but_not_the_data():
    english, chinese = (
        json.loads(
            in_a_process(
                "-m", "balance_app", *f"balls 13 --weighings 3 --json --lang {language}".split()
            ).stdout
        )
        for language in ("en", "zh")
    )
    assert english.pop("reason").isascii()
    assert not chinese.pop("reason").isascii()
    assert english == chinese


def test_the_system_language_reaches_clicks_own_messages():
    result = in_a_process("-m", "balance_app", "balls", "3", "--pan", "x", LANGUAGE="", LC_ALL="zh_CN.UTF-8")
    assert "用法" in result.stderr
    assert "不是这里能用的数" in result.stderr


def test_chinese_help_is_lined_up_and_has_no_english_but_what_is_typed():
    text = in_a_process("-m", "balance_app", "--lang", "zh", "salt", "--help", COLUMNS="80").stdout
    assert not re.search("OPTIONS|TOTAL|MASSES|SECONDS|FILE|PATH|TEXT|required|\0", text)
    assert max(map(columns, text.splitlines())) <= 80
    assert len({columns(term) for term in re.findall(r"(?m)^  -.*?  +", text)}) == 1
