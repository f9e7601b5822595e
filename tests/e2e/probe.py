"""Runs the installed `balance-app` and reports what is on its screen, so that xdotool knows where to click.

It only looks. Every change comes from real X11 events.
"""

import json
import os
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QAbstractButton, QApplication

import balance_app
from balance_app.cli import main
from balance_app.gui.shell.main_window import MainWindow
from balance_app.play.balls.kind import BALLS
from balance_app.play.place import Place

REPORT = Path(os.environ["PROBE_REPORT"])


def report(window):
    def on_screen(widget, point):
        return widget.mapToGlobal(point).toTuple()

    tab, bar, tree = (
        window.tabs.named["balls"],
        window.tabs.tabBar(),
        window.tabs.named["salt"].tree_pane.view,
    )
    front = QApplication.activeModalWidget() or window
    points = {
        button.text().replace("&", ""): on_screen(button, button.rect().center())
        for button in front.findChildren(QAbstractButton)
        if button.isVisible() and button.isEnabled()
    }
    points |= {bar.tabText(index): on_screen(bar, bar.tabRect(index).center()) for index in range(2)}
    points |= {
        str(key): on_screen(tab.view, tab.view.position_of(key))
        for key in (*tab.view.balance_scene.pieces, *Place)
    }
    state = {
        "package": balance_app.__file__,
        "points": points,
        "front": type(front).__name__,
        "window": int(front.winId()),
        "active": QApplication.activeWindow() is front,
        "still": not (tab.view.balance_scene.moving or window.service.busy),
        "pans": str(window.workspace.stores[BALLS].game.pans),
        "bits": list(tab.chart.player.getOriginalDataset()[1]),
        "message": tab.message.text(),
        "salt_rows": len(list(tree.rows_on_show())),
    }
    REPORT.with_suffix(".part").write_text(json.dumps(state))
    REPORT.with_suffix(".part").replace(REPORT)


def show_and_report(window, show=MainWindow.show):
    show(window)
    timer = QTimer(window)
    timer.timeout.connect(lambda: report(window))
    timer.start(30)


MainWindow.show = show_and_report
sys.exit(main())
