"""The chart of information remaining: cases on one side, and bits on the other."""

import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPolygonF
from PySide6.QtWidgets import QGraphicsPolygonItem, QWidget

from balance_app.export.chart import Chart
from balance_app.gui.common.plots import line, new_plot, style_axis, whole_number_ticks
from balance_app.gui.common.theme import colours, scaled_font
from balance_app.gui.common.widgets import column, heading
from balance_app.text import _
from balance_app.text.detail import bits_shown

_MOST_TICKS = 4


class InformationChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        theme = colours()
        self.chart = Chart(())
        self.plot = new_plot(_("Information remaining"), _("weighings"), _("cases left"))
        if bits_shown():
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
        self.plot.showAxis("right", with_bits and bits_shown())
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
