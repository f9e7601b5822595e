"""Each benchmark still runs, at a tiny size. Nothing here looks at a time."""

import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks measure memory as Linux does")

TINY = {
    "balls": ("print(command_row('balls 3'), slowest_step() > 0)", "`balls 3`"),
    "any_puzzle": ("main('three pairs')", "| three pairs | 6 | 2 | 2 | 2 |"),
    "fixed_plans": ("print(sweep_row('few', small_pans(range(6, 7))), command_row('12'))", "['`12`', 3, 3,"),
    "methods": (
        "import benchmarks.methods as it, functools; it.fixed_plans.main = print\n"
        "it.compare = functools.partial(compare, [12]); main(sys.argv[1] + '/plot.png')",
        "| 12 |",
    ),
    "salt": ("print(fewest_row(CASES[0]))", "['140', '2,7', '50,90', '3',"),
    "several": ("print(record(2, 2), waits(Puzzle(5, 'heavy', fakes=2)))", "4 / 4"),
    "soak": ("import benchmarks.soak as it; it.REPORTS, it.MOST_GROWTH = 2, 99; main(4)", "| 4 |"),
    "sweep": ("main(1)", "| 1 | "),
    "weights": ("print(row(*KNOWN[0]), row(*KNOWN[-1]))", "['`weights 1-40`', '4 weights', 'yes',"),
    "window": (
        "import benchmarks.window as it; it.SECONDS_A_TRIAL = 0.01\n"
        "with scratch_desktop() as (preferences, folder):\n"
        "    (window := MainWindow(preferences, folder)).show()\n"
        "    for name, start in ACTIVITIES.items():\n"
        "        next(activity := start(window)), settle(window)\n"
        "        print(name, len(list(zip(range(FRAMES_A_DRAG + 2), activity))))\n"
        "    trial(window, lambda control: solve(Puzzle(3)), None), window.close()",
        "pouring salt 32",
    ),
}


@pytest.mark.parametrize("suite", TINY)
def test_a_benchmark_runs(suite, tmp_path):
    calls, expected = TINY[suite]
    script = f"import sys\nfrom benchmarks.{suite} import *\n{calls}"
    ended = subprocess.run(
        [sys.executable, "-c", script, tmp_path],
        cwd=Path(__file__).parents[1],
        capture_output=True,
        text=True,
    )
    assert (ended.returncode, expected in ended.stdout) == (0, True), ended.stdout + ended.stderr
