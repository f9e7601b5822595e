import os
import runpy
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import click
import pytest

PACKAGING = Path(__file__).parents[1] / "packaging"
FROZEN = PACKAGING.parent / "dist" / "balance-lab"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only the Linux build is tested")
needs_frozen = pytest.mark.skipif(not FROZEN.exists(), reason="needs packaging/bootstrap.py freeze")


@pytest.mark.skipif(not shutil.which("gio"), reason="needs GLib's gio to read the desktop entry")
@pytest.mark.parametrize(
    "name", ["plain", 'it\'s "$HOME" `x` \\n \\ ; & 天平', "100%f a=b \\$", "two\nlines"]
)
def test_the_menu_entry_starts_the_app_from_any_folder(tmp_path, name):
    folder = tmp_path / name
    folder.mkdir()
    for file in "add-to-menu.sh", "balance-lab.desktop":
        shutil.copy(PACKAGING / file, folder)
    program = folder / "balance-app"
    program.write_text('#!/bin/sh\nprintf "%s|%s" "$0" "$1"\n')
    program.chmod(0o755)
    environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "LC_ALL": "C.UTF-8"}
    subprocess.run([folder / "add-to-menu.sh"], env=environment, check=True)
    entry, game = tmp_path / ".local/share/applications/balance-lab.desktop", tmp_path / "my game.balance"
    told = subprocess.check_output(["gio", "launch", entry, game], env=environment, encoding="utf-8")
    assert told == f"{program}|{game}"


SLOW_TO_STOP = """
import sys, time
try:
    print("searching", flush=True)
    time.sleep(60)
except KeyboardInterrupt:
    time.sleep(0.4)  # Longer than `subprocess` waits before it kills.
    print("proved so far")
    sys.exit(3)
"""


def test_ctrl_c_under_bootstrap_lets_the_command_finish():
    script = "import runpy, sys; runpy.run_path(sys.argv[1])['call'](sys.executable, '-c', sys.argv[2])"
    with subprocess.Popen(
        [sys.executable, "-c", script, PACKAGING / "bootstrap.py", SLOW_TO_STOP],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as terminal:
        terminal.stdout.readline()
        os.killpg(terminal.pid, signal.SIGINT)
        assert (*terminal.communicate(), terminal.returncode) == ("proved so far\n", "", 3)


def test_a_library_of_unknown_origin_is_named(tmp_path):
    gather = runpy.run_path(str(PACKAGING / "notices.py"))["gather"]
    bundled = [("click", click.__file__), ("stray.so", str(tmp_path / "stray.so"))]
    assert gather(bundled, tmp_path / "licences") == ["stray.so"]
    assert "Redistribution" in (tmp_path / "licences" / "click.txt").read_text()


@needs_frozen
def test_every_bundled_library_has_a_notice():
    inside, licences = FROZEN / "_internal", FROZEN / "licences"
    index = dict(line.split("\t") for line in (licences / "INDEX.txt").read_text().splitlines())
    libraries = {str(path.relative_to(inside)) for path in inside.rglob("*.so*") if not path.is_symlink()}
    assert len(libraries) > 20
    assert libraries | {"bootloader", "click"} <= set(index)
    assert [name for name, notice in index.items() if not (licences / notice).is_file()] == []


@needs_frozen
def test_the_stand_alone_app_reads_a_typed_plan(tmp_path):
    (tmp_path / "plan.txt").write_text("# 第一次称量\n1 v 2\n1 v 3\n", encoding="utf-16")
    told = subprocess.check_output([FROZEN / "balance-app", "verify", tmp_path / "plan.txt"], text=True)
    assert "right in all 6 cases" in told
