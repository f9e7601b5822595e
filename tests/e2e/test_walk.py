"""The real program on a real X server, driven from outside."""

import json
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

FROZEN = Path(__file__).parents[2] / "dist" / "balance-lab"


def until(look):
    """Poll until `look` gives something true."""
    for _ in range(1200):
        if seen := look():
            return seen
        time.sleep(0.025)
    raise TimeoutError


class Screen:
    def __init__(self, report, xdotool):
        self.report, self.xdotool = report, xdotool

    def wait(self, condition=lambda _state: True, **expected):
        def look():
            state = json.loads(self.report.read_text()) if self.report.exists() else {"still": False}
            return state["still"] and expected.items() <= state.items() and condition(state) and state

        return until(look)

    def point(self, name):
        return self.wait(lambda state: name in state["points"])["points"][name]

    def click(self, name):
        self.xdotool("mousemove", *self.point(name), "click", 1)

    def drag(self, name, target):
        (x, y), end = self.point(name), self.point(target)
        self.xdotool(
            "mousemove", x, y, "mousedown", 1, "mousemove", x, y - 40, "mousemove", *end, "mouseup", 1
        )

    def focus(self, front):
        """There is no window manager to do this."""
        self.xdotool("windowfocus", "--sync", self.wait(front=front)["window"])
        self.wait(active=True)

    def export(self, path):
        self.focus("MainWindow")
        self.click("Export…")
        self.focus("ExportDialog")
        self.click("Save…")
        self.focus("QFileDialog")
        self.xdotool("key", "ctrl+a", "type", f"{path}\r")
        until(path.exists)
        self.focus("MainWindow")
        return " ".join(ElementTree.parse(path).getroot().itertext())


def test_drag_weigh_step_chart_salt_tree_and_export(installed, launch, xdotool, tmp_path):
    screen = Screen(tmp_path / "screen.json", xdotool)
    probe = Path(__file__).with_name("probe.py")
    app = launch(sys.executable, probe, PYTHONPATH=str(installed), PROBE_REPORT=str(screen.report))
    assert screen.wait()["package"].startswith(str(installed))

    for ball in range(1, 9):
        screen.drag(str(ball), "left" if ball <= 4 else "right")
        screen.wait(lambda state, ball=ball: str(ball) in state["pans"])
    screen.wait(pans="1 2 3 4 v 5 6 7 8")
    for made, control in enumerate(["Weigh", "Solver step ›", "Solver step ›"], 1):
        screen.click(control)
        state = screen.wait(lambda state, made=made: len(state["bits"]) == made + 1)
    assert (round(state["bits"][0], 3), state["bits"][1], state["bits"][3]) == (4.585, 3, 0)
    assert "Only one answer is left." in state["message"]
    assert "ball 12 is light" in screen.export(tmp_path / "balls.svg")

    screen.click("Salt")
    screen.click("Expand all")
    screen.wait(salt_rows=1 + 2 + 8 + 37)
    assert "35 = 15 + 20" in screen.export(tmp_path / "salt.svg")

    xdotool("key", "ctrl+q")
    assert (app.communicate(timeout=30)[1], app.returncode) == ("", 0)


@pytest.mark.parametrize("build", ["wheel", "frozen"])
def test_by_keyboard_through_a_search_a_kill_and_an_export(
    build, request, launch, xdotool, desktop, tmp_path
):
    if build == "wheel":
        installed = request.getfixturevalue("installed")
        program, environment = installed / "bin" / "balance-app", {"PYTHONPATH": str(installed)}
    elif FROZEN.exists():
        program, environment = FROZEN / "balance-app", {}
        assert "Lesser General Public" in (FROZEN / "licences" / "NOTICE.txt").read_text()
    else:
        pytest.skip("needs the stand-alone app: packaging/bootstrap.py freeze")
    autosave = tmp_path / ".local" / "share" / "balance-lab" / "last-game.balance"

    def focus(title):
        window = until(lambda: xdotool("search", "--onlyvisible", "--name", title).split())[-1]
        xdotool("windowfocus", "--sync", window)

    def step_to(weighings):
        xdotool("key", "F7")
        until(lambda: autosave.exists() and autosave.read_text().count('"weigh"') == weighings)

    for steps in ([1, 2], [3]):
        app = launch(program, **environment)
        focus("Balance Lab$")
        for weighings in steps:
            step_to(weighings)
        if steps != [3]:
            app.kill()
            until(lambda: not xdotool("search", "--name", "Balance Lab$"))

    xdotool("key", "alt+f", "a")
    focus("^Save as$")
    xdotool("key", "ctrl+a", "type", f"{tmp_path}/mine.balance\r")
    until((tmp_path / "mine.balance").exists)
    focus("Balance Lab$")
    xdotool("key", "ctrl+e")
    focus("^Export$")
    xdotool("key", "Return")
    focus("^Export to a file$")
    xdotool("key", "ctrl+a", "type", f"{tmp_path}/plan.pdf\r")
    until((tmp_path / "plan.pdf").exists)
    assert (tmp_path / "plan.pdf").read_bytes().startswith(b"%PDF")

    for arguments in (
        "balls 13 --fakes 2 --fake heavy -o two.html",
        "salt 300 --weights 5,30 --targets 150,100,50 -o salt.png --lang zh",
    ):
        subprocess.run(
            [program, *arguments.split()],
            env=desktop | environment,
            cwd=tmp_path,
            check=True,
            capture_output=True,
        )
    assert (tmp_path / "salt.png").read_bytes().startswith(b"\x89PNG")
