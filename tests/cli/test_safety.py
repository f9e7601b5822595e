"""The command line loses no file, and its exit status stays true when things go wrong around it."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from balance_app.cli.commands import run
from balance_app.search import Control

SALT = "salt 140 --weights 2,7 --targets 50,90 --all"


@pytest.fixture
def stop_at(monkeypatch):
    """Press Ctrl+C, or let the time run out, at a chosen tick."""
    tick = Control.tick

    def arrange(how, last):
        ticks = []

        def counted(control, examined=0):
            ticks.append(control)
            if len(ticks) == last and how == "time":
                ticks[0]._deadline = ticks[0]._slice_end = 0
            elif len(ticks) == last:
                signal.raise_signal(signal.SIGINT)
            tick(control, examined)

        monkeypatch.setattr(Control, "tick", counted)
        return ticks

    return arrange


@pytest.mark.parametrize("how", ["time", "ctrl+c"])
@pytest.mark.parametrize(
    "command", ["balls 120 --method exhaustive", "balls 22 --fakes 2 --fake heavy", SALT]
)
def test_a_stopped_search_leaves_an_existing_file(tmp_path, capsys, stop_at, command, how):
    path = tmp_path / "plan.json"
    path.write_text("earlier")
    stop_at(how, 3)
    assert (run([*command.split(), "-o", str(path)]), path.read_text()) == (3, "earlier")
    out, err = capsys.readouterr()
    assert out
    assert err.startswith(f"The search was stopped, so {path} was left as it was.")


def test_some_of_the_solutions_go_to_a_new_file_but_never_over_an_old_one(tmp_path, monkeypatch):
    path = tmp_path / "salt.json"
    for most in 5, 2:
        monkeypatch.setattr("balance_app.salt.solvers.solver.MOST_SOLUTIONS", most)
        assert run([*SALT.split(), "-o", str(path)]) == 3
        assert len(json.loads(path.read_text())["solutions"]) == 5
    assert run(["verify", str(path)]) == 0


def test_a_finished_search_replaces_the_file(tmp_path):
    path = tmp_path / "plan.json"
    path.write_text("earlier")
    assert run(["balls", "2", "-o", str(path)]) == 1
    assert json.loads(path.read_text())["status"] == "impossible"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("command", ["balls 3", "balls 400 --json", "--help"])
def test_a_full_disk_is_one_message_and_status_74(command):
    command = [sys.executable, "-m", "balance_app", *command.split()]
    environment = os.environ | {"PYTHONUNBUFFERED": ""}
    with Path("/dev/full").open("w") as full:
        told = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, env=environment)
        untold = subprocess.run(command, stdout=full, stderr=full, env=environment)
    assert told.stderr == "Error: The output could not be written in full: No space left on device.\n"
    assert (told.returncode, untold.returncode) == (74, 74)


@pytest.mark.parametrize("command", ["balls 3", "balls 400 --json", "--help"])
def test_a_closed_pipe_is_never_taken_for_a_proof_even_with_no_signal_for_it(command):
    reading, writing = os.pipe()
    os.close(reading)
    as_on_windows = "import signal; signal.signal = lambda *_: None; from balance_app.cli import main; main()"
    ended = subprocess.run(
        [sys.executable, "-c", as_on_windows, *command.split()], stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert ended.returncode == 74
