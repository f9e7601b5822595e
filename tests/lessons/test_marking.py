import csv
import re
import shutil
from dataclasses import replace
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from balance_app.balls import Case, Puzzle
from balance_app.cli.commands import run
from balance_app.errors import LimitError
from balance_app.lessons import hand_ins
from balance_app.lessons.marking import file_name, mark
from balance_app.lessons.set_file import load_set, save_set
from balance_app.lessons.sets import Item, PuzzleSet
from balance_app.lessons.workbook import Workbook, save_workbook
from balance_app.play.balls.moves import Answer
from tests.balls.model.short_puzzles import labels, ring
from tests.lessons.playing import Player, refutation

SAMPLES = Path(__file__).parent / "samples"
HOMEWORK = load_set(SAMPLES / "set-1.toml")
ANN = SAMPLES / "homework-1.balance"


def hand_in(progress_store, folder, name, items, homework=HOMEWORK):
    progress_store.keep(workbook := Workbook.of(homework, name))
    for item in items:
        Player(progress_store, item, workbook.key).win()
    folder.mkdir(exist_ok=True)
    save_workbook(progress_store.workbook(workbook.key), path := folder / f"{workbook.key}.balance")
    return path


def test_the_command_gives_a_row_for_every_file_and_names_stay_text(progress_store, tmp_path, capsys):
    folder = tmp_path / "class"
    good = hand_in(progress_store, folder, "=1+1", ["3", "1"])
    hand_in(progress_store, folder / "inner", "李雷\x1b[2J", [])
    hand_in(progress_store, folder, "Cy", [], PuzzleSet("Week 2", (Item(Puzzle(5), "1"),)))
    (folder / "cut.balance").write_bytes(good.read_bytes()[:-40])
    (folder / "empty.balance").touch()
    (folder / "half.balance").write_bytes('{"name": "零件里有次品'.encode()[:-1] + b"\xff")
    (folder / "edited.balance").write_text(re.sub('"balls":9', '"balls":3', good.read_text()))
    (folder / "notes.txt").write_text("not homework")
    assert run(["mark", str(folder), "-o", str(tmp_path / "marks.csv")]) == 0
    printed = capsys.readouterr().out
    assert "2 of 3 solved" in printed
    assert "no proof against cheating" in printed
    assert "\x1b" not in printed
    header, *rows = csv.reader((tmp_path / "marks.csv").read_text(encoding="utf-8-sig").splitlines())
    assert header == ["Name", "Puzzle", "Result", "Weighings", "Marks", "Help used", "Slips", "Tries", "File"]
    assert [row[:8] for row in rows if row[-1] == good.name][:2] == [
        ["'=1+1", "1. Nine parts", "solved", "2", "won, clean win", "none", "none", "1"],
        ["'=1+1", "2. 4 balls, 1 fake", "not tried", "", "", "", "", "0"],
    ]
    unmarked = {row[-1] if row[0] != "Cy" else "Cy": row[2] for row in rows if not row[1]}
    assert unmarked.keys() == {
        "cut.balance",
        "empty.balance",
        "half.balance",
        "edited.balance",
        "Cy",
        "notes.txt",
    }
    assert "cut short" in unmarked["cut.balance"]
    assert "damaged" in unmarked["half.balance"]
    assert "another set" in unmarked["Cy"]
    assert unmarked["notes.txt"] == "Passed over: not homework"
    assert "Passed over: not homework\n  notes.txt\n" in printed
    assert len(rows) == 12


def test_a_puzzle_that_is_not_solved_shows_what_was_tried(progress_store, tmp_path):
    progress_store.keep(workbook := Workbook.of(HOMEWORK, "Bo"))
    player = Player(progress_store, "1", workbook.key).weigh("1-4 v 5-8").weigh("1 v 2")
    player.play(Answer(Case((9,), "heavy"))).note(refutation(player.item))
    markbook = mark([progress_store.path(workbook.key)])
    row = next(markbook.rows(markbook.sheets[0]))
    assert row[1:] == ["not solved", 2, "", "none", "wrong answer, wrong “It can’t be done”", 1]


def test_the_command_refuses_an_empty_folder(tmp_path, capsys):
    assert run(["mark", str(tmp_path)]) == 2
    assert "There is no homework from Balance Lab in" in capsys.readouterr().err


def zipped(path, members):
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path.read_bytes()


def headlines(*paths, set_file=None):
    return [sheet.headline for sheet in mark(paths, set_file).sheets]


def test_a_hand_in_is_marked_whatever_its_name_and_all_else_is_listed(tmp_path):
    (folder := tmp_path / "class").mkdir()
    for name in "J. Smith", "renamed.json":
        shutil.copy(ANN, folder / name)
    inner = zipped(tmp_path / "inner", {"x.txt": ANN.read_bytes()})
    members = {"5a/ann": ANN.read_bytes(), "5a/inner.zip": inner, "__MACOSX/._ann.balance": b"\0\5"}
    zipped(folder / "all.zip", members)
    zipped(folder / "essay.docx", {"word/document.xml": "<w/>"})
    (folder / "plan.json").write_text('{"format": "balance-plan"}')
    markbook = mark([folder])
    assert [sheet.headline for sheet in markbook.sheets] == [
        f"Ann ({name}) · 3 of 3 solved"
        for name in ("J. Smith", "all.zip/5a/ann", "all.zip/5a/inner.zip/x.txt", "renamed.json")
    ]
    assert list(map(file_name, markbook.passed_over)) == [
        "all.zip/__MACOSX/._ann.balance",
        "essay.docx",
        "plan.json",
    ]
    assert len(headlines(folder / "all.zip")) == 2


def test_homework_that_is_damaged_gets_a_row_whatever_its_name(tmp_path):
    (tmp_path / "J. Smith").write_bytes(ANN.read_bytes()[:200])
    (tmp_path / "cut.zip").write_bytes(zipped(tmp_path / "cut.zip", {"a": ANN.read_bytes()})[:-30])
    smith, archive = headlines(tmp_path)
    assert smith.startswith("J. Smith · Not marked. The file is cut short")
    assert archive.startswith("cut.zip · Not marked. This zip file is damaged")


def test_a_zip_file_past_its_limits_is_refused_unpacked(tmp_path, monkeypatch):
    content = ANN.read_bytes()
    for _level in range(4):
        content = zipped(tmp_path / "deep.zip", {"a.zip": content})
    assert "may hold 200 MB in 10,000 files, and zip files 3 deep" in headlines(tmp_path / "deep.zip")[0]
    monkeypatch.setattr(hand_ins, "MAX_ZIP_BYTES", 1_000_000)
    zipped(tmp_path / "large.zip", {"a": ANN.read_bytes(), "b": bytes(1_000_000)})
    assert headlines(tmp_path / "large.zip")[0].startswith("large.zip · Not marked. A zip file may hold 1 MB")
    monkeypatch.setattr(hand_ins, "MAX_FILES", 1)
    with pytest.raises(LimitError, match="At most 1 files"):
        mark([tmp_path])


def test_two_pupils_of_one_name_are_told_apart_by_their_folders(tmp_path):
    for folder in "5a", "5b":
        (tmp_path / folder).mkdir()
        shutil.copy(ANN, tmp_path / folder / "ann.balance")
    expected = [f"Ann ({folder}/ann.balance) · 3 of 3 solved" for folder in ("5a", "5b")]
    assert headlines(tmp_path) == headlines(tmp_path / "5a", tmp_path / "5b") == expected
    assert {row[-1] for row in mark([tmp_path]).table(None).rows} == {"5a/ann.balance", "5b/ann.balance"}


def test_work_is_marked_after_any_edit_that_leaves_the_rules_alone(tmp_path):
    first, second, third = (replace(item, title="New", text="Words") for item in HOMEWORK.items)
    items = replace(third, id="1"), replace(first, id="2", asks_fewest=False), replace(second, id="3")
    save_set(PuzzleSet("Week three", items), edited := tmp_path / "edited.toml")
    (sheet,) = mark([ANN], edited).sheets
    assert sheet.headline == "Ann (homework-1.balance) · 3 of 3 solved"
    assert [score.weighings for score in sheet.scores] == [1, 2, None]


def test_a_puzzle_whose_rules_changed_is_not_marked_and_the_rest_are(tmp_path):
    first, second, third = HOMEWORK.items
    save_set(replace(HOMEWORK, items=(first, replace(second, weighings=3), third)), tmp_path / "set.toml")
    markbook = mark([ANN], tmp_path / "set.toml")
    assert markbook.sheets[0].headline.endswith(
        "2 of 3 solved · Their set, “Week 3”, has different puzzles. "
        "Their work on 1 other puzzle is not marked."
    )
    assert [row[1] for row in markbook.rows(markbook.sheets[0])] == ["solved", "not in their set", "solved"]


def test_copies_that_differ_in_wording_count_together_as_the_usual_set(progress_store, tmp_path):
    other = PuzzleSet("Week 2", (Item(Puzzle(5), "1"),))
    sets = [other, other, HOMEWORK, replace(HOMEWORK, title="Week 3!"), replace(HOMEWORK, title="Week3")]
    for number, homework in enumerate(sets):
        hand_in(progress_store, tmp_path / "class", f"Pupil {number}", [], homework)
    assert mark([tmp_path / "class"]).puzzles.items == HOMEWORK.items


def test_the_apps_own_copy_in_a_hidden_folder_is_not_marked_again(tmp_path):
    (hidden := tmp_path / ".local" / "share").mkdir(parents=True)
    for folder in tmp_path, hidden:
        shutil.copy(ANN, folder / "ann.balance")
    assert [sheet.whose for sheet in mark([tmp_path]).sheets] == ["Ann (ann.balance)"]


def test_repeat_and_otherwise_go_through_a_set_and_a_hand_in(progress_store, tmp_path):
    homework = PuzzleSet("Short", (Item(ring(6), "1"), Item(labels(4), "2")))
    save_set(homework, path := tmp_path / "set.toml")
    assert ("version = 2\n" in path.read_text(encoding="utf-8"), load_set(path)) == (True, homework)
    (sheet,) = mark([hand_in(progress_store, tmp_path / "class", "Ann", ["1", "2"], homework)], path).sheets
    assert [score.solved for score in sheet.scores] == [True, True]


def test_the_command_expands_a_pattern_that_the_shell_left(progress_store, tmp_path, capsys):
    folder = tmp_path / "class [7b]"
    for name in "Ann", "Bo":
        hand_in(progress_store, folder, name, [])
    (folder / "notes.txt").touch()
    assert run(["mark", str(folder / "*.balance")]) == 0
    assert re.findall(r"Ann|Bo\b|notes", capsys.readouterr().out) == ["Ann", "Bo"]
    assert run(["mark", str(folder / "*.zip")]) == 2
    assert "*.zip' does not exist" in capsys.readouterr().err


def test_the_set_may_lie_among_the_hand_ins(tmp_path, capsys):
    shutil.copy(ANN, tmp_path)
    save_set(HOMEWORK, path := tmp_path / "week.balanceset")
    assert run(["mark", str(tmp_path), "--set", str(path)]) == 0
    assert "Passed over: not homework\n  week.balanceset\n" in capsys.readouterr().out


@pytest.mark.parametrize("cell", ["7", "20260100123", "'202601001234", "'007", "'3-12", "'１２"])
def test_a_name_of_digits_is_marked_as_text_only_if_a_spreadsheet_would_change_it(
    progress_store, tmp_path, cell
):
    mark([hand_in(progress_store, tmp_path, cell.lstrip("'"), [])]).save_csv(path := tmp_path / "marks.csv")
    assert path.read_text(encoding="utf-8-sig").splitlines()[1].startswith(f"{cell},")
