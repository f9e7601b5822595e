"""Compare methods: how long each takes to plan, and how many weighings its plans need."""

from collections.abc import Callable
from functools import partial
from math import log10

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from balance_app.balls import Method
from balance_app.balls.solvers.compare import SIZES, Trial, compare
from balance_app.gui.common.plots import line, new_plot
from balance_app.gui.common.solver_service import SolverService
from balance_app.gui.common.theme import colours
from balance_app.gui.common.widgets import Note, close_button, column, fit, heading, row
from balance_app.text import _, pgettext
from balance_app.text.balls.plans import method_name

_LOG_TICKS = 12, 30, 100, 300, 1000, 3000


class ComparisonPlots(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._figures: dict[pg.PlotWidget, Callable[[Trial], float]] = {}
        layout = row()
        for title, unit, figure in (
            (_("Time to plan"), _("milliseconds"), lambda trial: max(trial.seconds * 1000, 0.001)),
            (_("Worst case"), _("weighings"), lambda trial: trial.worst),
            (_("Average"), _("weighings"), lambda trial: trial.mean),
        ):
            plot = new_plot(title, pgettext("an axis", "balls"), unit)
            plot.setLogMode(x=True, y=not self._figures)
            plot.getAxis("bottom").setTicks([[(log10(tick), str(tick)) for tick in _LOG_TICKS]])
            self._figures[plot] = figure
            layout.addLayout(column(heading(title), plot), stretch=1)
        self.setLayout(layout)

    def show_trials(self, trials: list[Trial]) -> None:
        theme = colours()
        # Widest first, so that lines which coincide all stay visible.
        styles = {
            Method.EXHAUSTIVE: (theme.warm, Qt.PenStyle.DashLine, "s", 2.5),
            Method.OPTIMAL: (theme.accent, Qt.PenStyle.SolidLine, "o", 1.2),
            Method.DIRECT: (theme.text, Qt.PenStyle.DotLine, "+", 0.8),
        }
        for plot, figure in self._figures.items():
            for method, style in styles.items():
                own = [trial for trial in trials if trial.method is method]
                curve = line(plot, method_name(method), *style)
                curve.setData([trial.balls for trial in own], list(map(figure, own)))


class CompareDialog(QDialog):
    def __init__(self, service: SolverService, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Compare methods"))
        fit(self, 160, 46)
        self._status = Note(_("Timing the three methods on the classic puzzle…"))
        self._plots = ComparisonPlots()
        self.table = QTreeWidget()
        self.table.setAccessibleName(_("Figures"))
        self.table.setMinimumHeight(8 * self.fontMetrics().lineSpacing())
        self.table.setRootIsDecorated(False)
        figures = _("Time (ms)"), _("Weighings tried"), _("Worst case"), _("Average")
        self.table.setHeaderLabels([pgettext("how many", "Balls"), _("Method"), *figures])
        self.table.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        layout = column(self._status, self._plots, self.table, close_button(self))
        layout.setStretchFactor(self._plots, 3)
        layout.setStretchFactor(self.table, 2)
        self.setLayout(layout)
        job = partial(compare, SIZES)
        service.submit(
            self, "compare", job, self._show, label=_("Comparing methods"), failed=self._status.say
        )

    def _show(self, trials: list[Trial]) -> None:
        self._plots.show_trials(trials)
        for trial in trials:
            figures = (
                f"{trial.seconds * 1000:.2f}",
                f"{trial.examined:,}",
                str(trial.worst),
                f"{trial.mean:.3f}",
            )
            QTreeWidgetItem(self.table, [f"{trial.balls:,}", method_name(trial.method), *figures])
        self._status.say(
            _("The classic puzzle, timed on this computer. Where lines coincide, the methods agree.")
        )
