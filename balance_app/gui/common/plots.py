"""pyqtgraph plots in the window's colours."""

import pyqtgraph as pg
from PySide6.QtCore import Qt

from balance_app.gui.common.theme import colours, scaled_font

_MOST_TICKS = 8
_USUAL_LINE_HEIGHT = 18

# Qt deletes the plots with their windows, and pyqtgraph's own tidying at exit then only warns.
pg.setConfigOption("exitCleanup", False)


def new_plot(name: str, across: str, up: str) -> pg.PlotWidget:
    """A plot to look at, not to pan or zoom. Its legend has a row of its own, so it hides no line."""
    theme, font = colours(), scaled_font(0.9)
    plot = pg.PlotWidget(background=theme.surface, enableMenu=False)
    plot.setAccessibleName(name)
    plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    plot.setAcceptDrops(False)
    plot.setMouseEnabled(False, False)
    plot.hideButtons()
    # pyqtgraph makes this menu even when it is off, and gives it no parent to delete it.
    plot.plotItem.ctrlMenu.setParent(plot, Qt.WindowType.Popup)
    plot.setMinimumHeight(130)
    plot.plotItem.setContentsMargins(4, 2, 10, 2)
    style_axis(plot, "bottom", across)
    style_axis(plot, "left", up)
    legend = pg.LegendItem(
        colCount=3, labelTextColor=theme.text, labelTextSize=f"{font.pointSizeF():.0f}pt", horSpacing=4
    )
    legend.setEnabled(False)
    legend.layout.setContentsMargins(0, 0, 0, 0)
    plot.plotItem.legend = legend
    plot.plotItem.layout.removeItem(plot.getAxis("top"))
    plot.plotItem.layout.addItem(legend, 1, 1, Qt.AlignmentFlag.AlignHCenter)
    return plot


def style_axis(plot: pg.PlotWidget, side: str, label: str) -> None:
    theme, font, axis = colours(), scaled_font(0.9), plot.getAxis(side)
    axis.setPen(theme.border)
    axis.setTextPen(theme.muted)
    axis.setStyle(tickFont=font, maxTickLevel=0)
    axis.enableAutoSIPrefix(False)
    axis.setLabel(label, color=theme.muted, **{"font-size": f"{font.pointSizeF():.0f}pt"})


def line(
    plot: pg.PlotWidget,
    name: str,
    colour: str,
    style: Qt.PenStyle = Qt.PenStyle.SolidLine,
    symbol: str | None = None,
    width: float = 2,
) -> pg.PlotDataItem:
    """Add an empty line to the plot and its legend."""
    # Lines grow with the type. pyqtgraph measures pens in device pixels, but symbols in logical ones.
    zoom = max(1.0, plot.fontMetrics().height() / _USUAL_LINE_HEIGHT)
    pen = pg.mkPen(colour, width=width * zoom * plot.devicePixelRatioF(), style=style)
    marker = {
        "symbol": symbol,
        "symbolBrush": colour,
        "symbolPen": None,
        "symbolSize": (5 + 2 * width) * zoom,
    }
    return plot.plot(name=name, pen=pen, antialias=True, **(marker if symbol else {}))


def whole_number_ticks(plot: pg.PlotWidget, last: int) -> None:
    step = -(-last // _MOST_TICKS)
    plot.getAxis("bottom").setTicks([[(tick, str(tick)) for tick in range(0, last + 1, step)]])
