"""The library's name for the chart of information remaining. The code is in `balls/chart.py`."""

from balance_app.export.balls.chart import Chart

__all__ = ["Chart"]
