import json
import shlex
from dataclasses import replace
from importlib import import_module

import pytest
from click.testing import CliRunner

from balance_app.errors import FileError, InputError
from balance_app.salt import SaltPuzzle, read_document, solve, verify

command = import_module("balance_app.cli.salt")

CLASSIC = "140 --weights 2,7 --targets 50,90"


def run(arguments, *paths):
    return CliRunner().invoke(
        command.salt, [*shlex.split(arguments), *map(str, paths)], catch_exceptions=False
    )


def test_text_shows_the_puzzle_the_proof_and_the_steps():
    result = run('9 kg --weights "50g 200g" --targets 2kg')
    assert result.exit_code == 0
    assert result.stdout.startswith("Measure out 2000 g from 9000 g of salt")
    assert "Solved in 3 weighings, the fewest possible" in result.stdout
    assert "Weighing 3: 2250 = 250 + 2000" in result.stdout


def test_the_classic_tree_as_json():
    output = run(f"{CLASSIC} --rules split --all --json").stdout
    document = json.loads(output)
    assert (document["levels"], len(document["solutions"]), document["weighings"]) == ([2, 8, 37], 5, 3)
    assert verify(read_document(output)) is None


def test_a_summary_leaves_out_the_solutions():
    document = json.loads(run(f"{CLASSIC} --all --json --summary").stdout)
    assert "solutions" not in document
    assert document["solution_count"] == 56
    assert "=" not in run(f"{CLASSIC} --summary").stdout


def test_repeated_options_add_up():
    assert run("140 --weights 2 --weights 7 --targets 50 --targets 90").stdout == run(CLASSIC).stdout


@pytest.mark.parametrize(
    ("arguments", "exit_code", "status", "cause"),
    [
        (f"{CLASSIC} --weighings 2", 1, "impossible", "too_few_weighings"),
        ("100 --targets 30", 1, "impossible", "arithmetic"),
        ("7 --weights 2 --targets 2 --rules split --all", 1, "impossible", "tree_exhausted"),
        ("9973 --weights 2,7 --targets 4455 --time-limit 1e-9", 3, "stopped", "time"),
    ],
)
def test_failures_have_a_status_and_a_reason(arguments, exit_code, status, cause):
    result = run(f"{arguments} --json")
    document = json.loads(result.stdout)
    assert (result.exit_code, document["status"], document["cause"]) == (exit_code, status, cause)
    assert document["reason"] in run(arguments).stdout


@pytest.mark.parametrize(
    "arguments",
    ["lots --targets 5", "10 --targets 6,6", f"{CLASSIC} --weighings -1", f"{CLASSIC} -o salt.xyz"],
)
def test_bad_input_is_an_input_error(arguments):
    with pytest.raises(InputError):
        run(arguments)


def test_output_takes_its_format_from_the_extension(tmp_path):
    run(f"{CLASSIC} -o", tmp_path / "salt.json")
    run(f"{CLASSIC} -o", tmp_path / "salt.txt")
    assert verify(read_document((tmp_path / "salt.json").read_text("utf-8"))) is None
    assert "140 = 70 + 70" in (tmp_path / "salt.txt").read_text("utf-8")
    with pytest.raises(FileError):
        run(f"{CLASSIC} -o", tmp_path / "missing" / "salt.json")


def test_a_wrong_solution_is_never_shown(monkeypatch):
    wrong = replace(solve(SaltPuzzle(140, [2, 7], [50, 90])), puzzle=SaltPuzzle(140, [2], [50, 90]))
    monkeypatch.setattr(command, "solve", lambda *_args, **_options: wrong)
    with pytest.raises(AssertionError, match="weight that the puzzle does not have"):
        run(CLASSIC)


def test_one_solution_has_the_number_that_the_list_gives_it():
    listed = read_document(run(f"{CLASSIC} --all --json").stdout).solutions
    assert read_document(run(f"{CLASSIC} --solution 12 --json").stdout).solutions == (listed[11],)
    assert "This is solution 13 of 56. Solutions 12–13 make" in run(f"{CLASSIC} --solution 13").stdout
    text = run(f"{CLASSIC} --all").stdout
    assert ["\nSolution 12\n" in text, "\nSolution 13\n" in text, "Solutions 12–13" in text] == [
        True,
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("more", "words"), [("57", "numbered from 1 to 56"), ("0", "from 1"), ("2 --all", "Leave out")]
)
def test_a_solution_that_is_not_there_is_refused(more, words):
    with pytest.raises(InputError, match=words):
        run(f"{CLASSIC} --solution {more}")


def test_a_list_that_was_stopped_numbers_nothing(monkeypatch):
    monkeypatch.setattr("balance_app.salt.solvers.solver.MOST_SOLUTIONS", 10)
    result = run(f"{CLASSIC} --solution 2")
    assert result.exit_code == 3
    assert "Weighing" not in result.stdout


def test_a_recipe_names_what_is_needed_and_then_gives_one_action_a_line():
    lines = run("140g --weights 2,7 --targets 50,90").stdout.splitlines()
    assert lines[5] == "You need a balance, 140 g of salt and the 2 g and 7 g weights."
    assert lines[-9:] == [
        "Weighing 3: 35 = 15 + 20",
        "   Clear the pans, keeping each heap apart.",
        "   Put the 7 g weight on the left pan.",
        "   Put the 2 g weight on the right pan.",
        "   Share the 35 g heap between the pans until they balance: 15 g on the left, 20 g on the right.",
        "   Why: The left pan starts 7 − 2 = 5 g heavier, so it gets 5 g less salt than the other. "
        "The 15 g heap helps to make the 50 g asked for (15 + 35). "
        "The 20 g heap helps to make the 90 g asked for (20 + 70).",
        "To finish",
        "   Pour together 15 g and 35 g to make 50 g.",
        "   Pour together 20 g and 70 g to make 90 g.",
    ]
