"""Every dialog fits a screen of 1024 by 768, in both languages."""

import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QSize

from balance_app.text import _
from tests.driving import click, dialog, name_file, press, refocus
from tests.gui.balls.actions import show_choices

SAMPLES = Path(__file__).parents[2] / "lessons" / "samples"
ROOM = QSize(1024, 730)


def open_custom(window, wait, tmp_path):
    show_choices(window.tabs.named["balls"])
    click(window, _("Custom…"))


def compare_methods(window, wait, tmp_path):
    press("Ctrl+6")
    click(window, _("Compare methods…"))


def mark(window, wait, tmp_path):
    shutil.copy(SAMPLES / "homework-1.balance", tmp_path / f"{'long name ' * 20}.balance")
    (tmp_path / "cut.balance").write_text("{")
    window.lessons.mark_folder()
    name_file(tmp_path)
    wait()
    dialog().grid.setCurrentCell(1, 1)


def name_oneself(window, wait, tmp_path):
    window.documents.open(SAMPLES / "set-1.toml")


def refute(window, wait, tmp_path):
    press("Ctrl+J")
    wait()
    refocus(window)
    press("Home " + "Down " * 30 + "Return")
    wait()
    click(window, _("It can’t be done…"))


def answer(window, wait, tmp_path):
    click(window, _("Answer…"))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_dialog_fits_a_small_screen(open_window, settle_window, tmp_path, language):
    window = open_window(language)

    def wait():
        settle_window(window)

    keys = ["Ctrl+E", "Ctrl+K", "Ctrl+J", "Ctrl+D", "Ctrl+Shift+O", "F1"]
    for way in *keys, answer, open_custom, compare_methods, mark, name_oneself, refute:
        refocus(window)
        press(way) if way in keys else way(window, wait, tmp_path)
        window.service.cancel_all() if way is compare_methods else None
        wait()
        least, size = dialog().minimumSizeHint(), dialog().size()
        assert least.boundedTo(ROOM) == least, way
        assert size.boundedTo(window.screen().availableSize().expandedTo(least)) == size, way
        dialog().close()
