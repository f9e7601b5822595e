"""Exporting, copying and printing from the window."""

from balance_app.gui.export.exporter import Exporter

__all__ = ["Exporter"]
