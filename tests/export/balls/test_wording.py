"""Styles, nouns, and the game just played."""

import csv
import json

import pytest

from balance_app.balls import Case, Puzzle, parse_result
from balance_app.balls.check import check_exported
from balance_app.cli.commands import run
from balance_app.errors import MalformedError, UnsupportedError
from balance_app.export import Format, Options, render
from balance_app.export.balls.game import GameSubject
from balance_app.text.wording import set_wording

PLAYED = [parse_result(text) for text in ("1 2 3 4 = 5 6 7 8", "9 10 > 1 11", "9 = 10")]


def game(made=3, answer=None, labels=None):
    return GameSubject(Puzzle(12), PLAYED[:made], answer, labels)


def text(subject, form=Format.TEXT, **options):
    return render(subject, form, Options(**options)).decode("utf-8-sig")


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return lambda line: (run(line.split()), *capsys.readouterr())


def test_words_and_sizes_are_printed(command):
    status, printed, _errors = command("balls 12 --style words --noun coins")
    lines = printed.splitlines()
    assert (status, len(lines), lines[4]) == (0, 20, "Step 1. Weigh 1 2 3 4 against 5 6 7 8.")
    assert "ball" not in printed
    assert "\n27(9,9,9) → 9(3,3,3) → 3(1,1,1)\n" in command("balls 27 --fake light --style sizes")[1]
    assert "\n1000000(333333,333333,333334) → " in command("balls 1000000 --fake light --style sizes")[1]


def test_a_markdown_file_has_the_style_and_its_summary_the_noun(command, tmp_path):
    assert command("balls 12 --style words --noun parts -o plan.md")[1].startswith("12 parts look alike.")
    written = (tmp_path / "plan.md").read_text("utf-8")
    assert written.startswith("# 12 parts, 1 fake\n")
    assert "outcomes.\n\nStep 1. Weigh 1 2 3 4 against 5 6 7 8.\n- If the left is heavier, go to" in written
    assert "swapped.\n\nStep 2." in written


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("balls 12 --style words -o plan.svg", ".svg holds only the tree"),
        ("balls 12 --style words --json", ".json holds only the tree"),
        ("balls 12 --style words --depth 1", "the whole plan"),
        ("balls 12 --style sizes", "exactly one fake"),
        ("balls 9 --fake heavy --fixed --style sizes", "fixed plan"),
    ],
)
def test_a_style_is_refused_and_never_ignored(command, tmp_path, line, reason):
    status, printed, errors = command(line)
    assert (status, printed, list(tmp_path.iterdir())) == (2, "", [])
    assert reason in errors


def test_the_library_refuses_too(plan, split_salt):
    for subject, form, options in [
        (plan(12), Format.HTML, {"style": "words"}),
        (game(), Format.TEXT, {"style": "words"}),
        (split_salt, Format.TEXT, {"noun": "coins"}),
    ]:
        with pytest.raises(UnsupportedError):
            render(subject, form, Options(**options))
    with pytest.raises(MalformedError):
        Options(noun="eggs")


def test_a_plan_without_steps_is_its_summary_in_any_style(plan):
    for subject in plan(13, most_weighings=3), plan(1, fake="heavy"):
        assert text(subject, style="words") == text(subject)


@pytest.mark.parametrize(
    "form", [Format.TEXT, Format.MARKDOWN, Format.SVG, Format.DOT, Format.HTML, Format.CSV]
)
def test_the_noun_reaches_every_format(plan, form):
    set_wording(language="zh")
    subjects = [plan(12, "fixed"), game(answer=Case((11,), "light"))]
    for subject in subjects if form is Format.CSV else [*subjects, plan(13, given=["1 = 2"])]:
        written = text(subject, form, noun="parts")
        assert "号零件偏轻" in written
        assert "球" not in written
        assert "号球偏轻" in text(subject, form)


def test_a_game_is_a_chain_with_the_cases_left():
    assert text(game(answer=Case((11,), "light"))).splitlines()[1:] == [
        "A game as it was played, with 3 weighings. Answer: ball 11 is light. The weighings prove it.",
        "",
        "1 2 3 4 against 5 6 7 8  (24 cases left)",
        "└─ balanced: 9 10 against 1 11  (8 cases left)",
        "   └─ left heavy: 9 against 10  (3 cases left)",
        "      └─ balanced: ball 11 is light  (1 case left)",
    ]


@pytest.mark.parametrize(
    ("made", "answer", "verdict"),
    [
        (2, Case((11,), "light"), "The weighings do not prove it."),
        (3, Case((11,), "heavy"), "The weighings rule it out."),
        (3, Case((11,)), "The weighings prove it."),
        (3, Case(()), "The weighings rule it out."),
        (3, None, "No answer has been given."),
    ],
)
def test_a_game_says_what_its_weighings_show(made, answer, verdict):
    assert game(made, answer).notes()[-1].endswith(verdict)


def test_a_game_as_a_table_keeps_the_labels():
    labels = dict(enumerate("ABCDEFGHIJKL", 1))
    assert list(csv.reader(text(game(2, Case((9,), "heavy"), labels), Format.CSV).splitlines())) == [
        ["Weighing", "Left pan", "Right pan", "Outcome", "Cases left"],
        ["1", "A B C D", "E F G H", "balanced", "8"],
        ["2", "I J", "A K", "left heavy", "3"],
        ["Answer", "", "", "ball I is heavy", ""],
    ]


def test_a_game_as_json_is_a_plan_that_goes_on_from_it():
    written = text(game(2), Format.JSON)
    assert json.loads(written)["given"] == ["1 2 3 4 = 5 6 7 8", "9 10 > 1 11"]
    assert check_exported(written).plan.weighings == 1


def test_a_games_page_does_not_call_the_other_outcomes_impossible():
    assert "cannot occur" not in text(game(), Format.HTML)


@pytest.mark.parametrize("made", [0, 3])
@pytest.mark.parametrize("form", Format)
def test_a_game_can_be_written_in_every_format(form, made):
    assert len(render(game(made), form)) > 40
