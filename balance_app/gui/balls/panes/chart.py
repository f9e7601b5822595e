"""The chart of the information remaining or, where not every fake is sought, of the weighings needed."""

import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPolygonF
from PySide6.QtWidgets import QGraphicsPolygonItem, QStackedWidget, QWidget

from balance_app.export.balls.chart import Chart
from balance_app.gui.common.plots import line, new_plot, style_axis, whole_number_ticks
from balance_app.gui.common.theme import colours, scaled_font
from balance_app.gui.common.widgets import column, heading
from balance_app.play.balls.analysis import BallAnalysis
from balance_app.play.balls.plans import MOST_CHART_POINTS
from balance_app.text import _
from balance_app.text.wording import wording

_MOST_TICKS = 4


class InformationChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        theme = colours()
        self.chart = Chart(())
        self.plot = new_plot(_("Information remaining"), _("weighings"), _("cases left"))
        if wording().bits:
            style_axis(self.plot, "right", _("bits"))
        self.zone = QGraphicsPolygonItem()
        self.zone.setPen(Qt.PenStyle.NoPen)
        self.zone.setBrush(QColor(theme.error_soft))
        self._warning = pg.TextItem(_("danger zone: no sure win"), theme.error, anchor=(1, 0))
        self._warning.setFont(scaled_font(0.9))
        for item in (self.zone, self._warning):
            self.plot.addItem(item, ignoreBounds=True)
        self.player: pg.PlotDataItem = line(self.plot, _("You"), theme.accent, symbol="o", width=3)
        self.player.setZValue(1)
        self.solver = line(self.plot, _("Solver"), theme.warm, Qt.PenStyle.DashLine, width=1.2)
        self.coming = self.plot.plot(
            pen=pg.mkPen(theme.accent, style=Qt.PenStyle.DotLine),
            connect="pairs",
            antialias=True,
            symbol="o",
            symbolBrush=theme.surface,
            symbolPen=theme.accent,
            symbolSize=8,
        )
        self.slip = self.plot.plot(
            pen=None, symbol="x", symbolBrush=theme.error, symbolPen=None, symbolSize=20
        )
        self.slip.setZValue(2)
        self.plot.setToolTip(
            _("The solver's line takes the least helpful outcomes. Rings show where the pans may lead.")
        )
        layout = column(heading(_("Information remaining")), self.plot)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def show_chart(self, chart: Chart, *, with_bits: bool = True) -> None:
        self.plot.showAxis("right", with_bits and wording().bits)
        if chart == self.chart:
            return
        self.chart, (last, top) = chart, chart.corner
        self.player.setData(list(chart.player))
        self.solver.setData(list(chart.solver))
        for item, points in (
            (self.coming, [end for fork in chart.forks for end in fork]),
            (self.slip, chart.slip),
        ):
            item.setData([x for x, _y in points], [y for _x, y in points])
        self.plot.setRange(xRange=(0, last), yRange=(0, top), padding=0.05)
        whole_number_ticks(self.plot, last)
        self.plot.getAxis("left").setTicks([chart.case_ticks(_MOST_TICKS)])
        self.zone.setPolygon(QPolygonF([QPointF(*point) for point in chart.zone]))
        self._warning.setVisible(bool(chart.zone))
        self._warning.setPos(last, top)
        counts = _(", ").join(f"{2**bits:,.0f}" for bits in chart.player)
        self.plot.setAccessibleDescription(
            _("Cases left after each weighing: {counts}").format(counts=counts)
        )


class NeedChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        title, theme = _("Weighings still needed"), colours()
        self.plot = new_plot(title, _("weighings"), _("at least"))
        self.allowed = line(self.plot, _("Allowed"), theme.error, Qt.PenStyle.DashLine, width=1.2)
        self.player = line(self.plot, _("You"), theme.accent, symbol="o", width=3)
        self.plot.setToolTip(_("Above the dashed line, no win is certain."))
        layout = column(heading(title), self.plot)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def show_needs(self, needs: list[int], allowed: int | None) -> None:
        self.player.setData(needs)
        self.allowed.setData(*(([], []) if allowed is None else ([0, allowed], [allowed, 0])))
        last, top = max(len(needs) - 1, allowed or 0, 1), max(*needs, allowed or 0, 1)
        self.plot.setRange(xRange=(0, last), yRange=(0, top), padding=0.1)
        whole_number_ticks(self.plot, last)
        self.plot.getAxis("left").setTickSpacing(*[1 + top // 6] * 2)
        self.plot.setAccessibleDescription(_(", ").join(map(str, needs)))


class ChartPane(QStackedWidget):
    def __init__(self) -> None:
        super().__init__()
        self.information = InformationChart()
        self.addWidget(self.information)
        self.need: NeedChart | None = None
        """Made when first wanted, since a plot is slow to make."""

    def show_analysis(self, analysis: BallAnalysis, *, coach: bool) -> None:
        game, allowed = analysis.game, analysis.allowed
        allowed = allowed if allowed is not None and allowed <= MOST_CHART_POINTS else None
        # The shaded zone takes a weighing to have three outcomes, and the bits to be those of the answer.
        zoned = not (game.puzzle.digital or game.puzzle.goal.points)
        bits, lost_at = [known.bits for known in game.positions], analysis.lost_at if coach else None
        # In a challenge, rings in the shaded zone would judge a weighing before it is made.
        coming = [] if game.start.task else analysis.coming_bits
        chart = Chart(
            bits, analysis.solver_bits, allowed if zoned else None, lost_at, coming, analysis.statement
        )
        self.information.show_chart(chart, with_bits=game.start.task is None)
        # Where many cases share an answer, the bits are no count of cases, and can rise.
        if game.puzzle.goal.finds_all:
            self.setCurrentWidget(self.information)
            return
        if self.need is None:
            self.need = NeedChart()
            self.addWidget(self.need)
        self.need.show_needs(coaching.needs if (coaching := analysis.coaching) else [], allowed)
        self.setCurrentWidget(self.need)
