"""The three one-fake methods side by side: python -m benchmarks.methods [PLOT.png]"""

import sys

from PySide6.QtWidgets import QApplication

from balance_app.balls import Method
from balance_app.balls.solvers.compare import compare
from balance_app.gui.balls.dialogs.compare import ComparisonPlots
from balance_app.gui.common.theme import LIGHT, apply_theme
from benchmarks import fixed_plans
from benchmarks.desktop import scratch_desktop
from benchmarks.measure import print_table

METHODS = [Method.EXHAUSTIVE, Method.DIRECT, Method.OPTIMAL]


def main(plot: str = "methods.png") -> None:
    trials = compare()
    rows: dict[int, dict[Method, str]] = {}
    for trial in trials:
        figures = f"{trial.seconds * 1000:.2f} / {trial.worst} / {trial.mean:.3f}"
        rows.setdefault(trial.balls, {})[trial.method] = figures
    print_table(
        ["balls", *(f"{method}: ms / worst / mean" for method in METHODS)],
        ([balls, *map(row.get, METHODS)] for balls, row in rows.items()),
    )
    with scratch_desktop("-platform", "offscreen"):
        apply_theme(QApplication.instance(), LIGHT)
        plots = ComparisonPlots()
        plots.show_trials(trials)
        plots.resize(1100, 340)
        plots.show()
        QApplication.processEvents()
        plots.grab().save(plot)
    print(f"Plotted in {plot}.\n")
    fixed_plans.main()


if __name__ == "__main__":
    main(*sys.argv[1:])
