import json
import shlex

import pytest

from balance_app.cli.commands import run


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: (run(shlex.split(line)), *capsys.readouterr())


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("weights 1-40", "weights", [1, 3, 9, 27]),
        ("weights 1 to 63 --pans one", "weights", [1, 2, 4, 8, 16, 32]),
        ("weights 1-81 --infer", "weights", [2, 6, 18, 54]),
        ("weights 1-13 --total 13 --all", "sets", [[1, 3, 9]]),
        ("weights 1-3 --spare 1", "lower_bound", 3),
        ("weights 1-28 --per-pan 2", "lower_bound", 4),
        ("weights 1-40 --have 1,3,9,27", "status", "solved"),
        ("bags 10", "takes", list(range(10))),
        ("bags 3 --fake either", "takes", [1, 2, 3]),
        ("bags 4 --fakes any --least largest", "lower_bound", 7),
    ],
)
def test_json_has_the_answer_and_verify_replays_it(command, tmp_path, line, field, value):
    status, out, err = command(f"{line} --json -o answer.json")
    assert (status, json.loads(out)[field], err) == (0, value, "")
    assert (tmp_path / "answer.json").read_text() == out
    status, out, _err = command("verify answer.json")
    assert (status, out[:6]) == (0, "Valid:")


@pytest.mark.parametrize(
    "typed", [" 1,4,6", " 1 4 6", " 1, 4, 6", " '1 4 6'", "=1 4 6", " 1 --have 4,6", " 1，4，6"]
)
def test_weights_are_read_as_people_type_them(command, typed):
    status, out, _err = command(f"weights --have{typed}")
    assert status == 0
    assert "The weights 1, 4, 6 g can balance 10 different loads" in out
    for line in f"weights --have{typed} 1-11", f"weights 7, 8, 9 --have{typed}":
        status, out, _err = command(line)
        assert status == 1
        assert "They fail on 1 of the loads: 8 g." in out


def test_a_billion_loads_get_a_rule_and_no_table(command):
    status, out, _err = command("weights 1-1000000000")
    assert (status, "heaviest first" in out, "Load (g)" in out) == (0, True, False)
    left, right = out.rstrip(".\n").rpartition(": ")[2].split(" = ")
    assert sum(map(int, left.split("+"))) == sum(map(int, right.split("+")))


@pytest.mark.parametrize("line", ["weights 1-40 --most 3", "bags 10 --most 44", "bags 10 --coins 8"])
def test_what_is_proved_impossible_has_status_1_and_no_picture(command, tmp_path, line):
    status, out, err = command(f"{line} -o answer.png")
    assert (status, "It cannot be done" in out, "was not written" in err) == (1, True, True)
    assert list(tmp_path.iterdir()) == []


def test_an_answer_that_is_not_proved_says_so_and_how_to_go_on(command):
    status, out, err = command("bags 12 --fakes any --least largest --time-limit 0.01 --summary")
    assert (status, "fewest possible" in out, "--until-proved" in err) == (0, False, True)


def test_one_load_is_not_taken_for_a_range(command):
    assert "write 1-40" in command("weights 40")[2]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("weights", "Give the loads"),
        ("weights 1.5", "LOADS: “1.5” is not a whole number"),
        ("weights 1-9 --per-pan 0", "--per-pan: A pan must hold at least 1"),
        ("weights --have 0,2", "--have: Choose at least one weight"),
        ("weights --have 1,3 --infer", "LOADS: Say which loads"),
        ("weights --have 1,3 --all", "Leave out --all"),
        ("weights 1-9 --most -1", "--most: "),
        ("weights 1-9 -o page.html", "Choose one of these: .pdf"),
        ("weights 1-9 --depth 2", "No such option"),
        ("bags 9 --weighings 2", "No such option"),
        ("bags 9 --fakes 10", "--fakes: "),
        ("bags 5000", "N: There must be from 1 to 1,000 bags"),
    ],
)
def test_bad_input_names_the_field_or_the_remedy(command, line, message):
    status, out, err = command(line)
    assert (status, out) == (2, "")
    assert message in err


@pytest.mark.parametrize("line", ["weights 1-40 --worksheet", "bags 6 --warm-up 2,3 --ask-fewest"])
def test_a_worksheet_comes_with_its_key(command, tmp_path, line):
    assert command(f"{line} -o sheet.pdf")[0] == 0
    assert sorted(each.name for each in tmp_path.iterdir()) == ["sheet-answers.pdf", "sheet.pdf"]
