"""A search that ends with a gap says how to go on, outside its result."""

import json
import signal

import pytest

from balance_app.cli import balls
from balance_app.cli.commands import run
from balance_app.search import StopCause
from tests.scripted_plans import plan_of

NINE = ["balls", "9", "--fake", "heavy"]
FOR_FEWEST = "To keep searching for the fewest weighings, run it again with {}.\n"
FOR_ANY = "To keep searching, run it again with {}.\n"


@pytest.fixture
def script(monkeypatch):
    """The search passes on a plan of 4 weighings, and then ends as it is told."""

    def arrange(last):
        controls = []

        def solve(*_arguments, control, **_options):
            controls.append(control)
            control.improved(plan_of(4))
            if last.finding.stopped is StopCause.CANCELLED:
                signal.raise_signal(signal.SIGINT)
            return last

        monkeypatch.setattr(balls, "solve", solve)
        return controls

    return arrange


@pytest.mark.parametrize(
    ("last", "options", "advice"),
    [
        (plan_of(2), "", ""),
        (plan_of(3), "", FOR_FEWEST.format("--until-proved --time-limit 600")),
        (plan_of(3), "--time-limit 900", FOR_FEWEST.format("--until-proved --time-limit 900")),
        (plan_of(3), "--until-proved", ""),
        (plan_of(3, stopped=StopCause.MEMORY), "", ""),
        (
            plan_of(3, stopped=StopCause.TIME),
            "--until-proved --time-limit 600",
            FOR_FEWEST.format("--time-limit 6000"),
        ),
        (plan_of(None, stopped=StopCause.TIME), "", FOR_ANY.format("--until-proved --time-limit 600")),
    ],
)
def test_it_names_only_options_that_can_help(script, capsys, last, options, advice):
    controls = script(last)
    run([*NINE, *options.split()])
    assert capsys.readouterr().err == advice
    assert controls[0].until_proved == ("--until-proved" in options)


def test_the_advice_is_no_part_of_the_result(script, capsys, tmp_path):
    script(plan_of(3))
    printed, written = tmp_path / "printed.txt", tmp_path / "written.txt"
    run(NINE)
    printed.write_text(capsys.readouterr().out, encoding="utf-8")
    run([*NINE, "-o", str(written)])
    for path in (printed, written):
        assert "--until-proved" not in path.read_text(encoding="utf-8")
        assert run(["verify", str(path)]) == 0
    capsys.readouterr()
    run([*NINE, "--json"])
    assert "--until-proved" not in "".join(capsys.readouterr())


def test_ctrl_c_keeps_the_best_plan_so_far(script, capsys):
    script(plan_of(None, stopped=StopCause.CANCELLED))
    assert run([*NINE, "--json"]) == 0
    document = json.loads(capsys.readouterr().out)
    assert (document["weighings"], document["lower_bound"], document["tree"]["left"]) == (4, 2, [1])


def test_salt_that_runs_out_of_time_says_how_to_go_on(capsys):
    assert run(["salt", "140", "--weights", "2,7", "--targets", "50,90", "--time-limit", "1e-9"]) == 3
    assert capsys.readouterr().err == FOR_ANY.format("--time-limit 600")
