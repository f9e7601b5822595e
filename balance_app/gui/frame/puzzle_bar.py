"""The puzzle in a sentence, with its form behind “Change…”."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from balance_app.gui.common.theme import scaled_font
from balance_app.gui.common.widgets import Note, button, column, row
from balance_app.text import _


class PuzzleBar(QWidget):
    def __init__(self, form: QWidget, new_game: Callable[[], None], *, presenting: bool) -> None:
        super().__init__()
        self._form = form
        self.statement = Note()
        self.statement.setFont(scaled_font(1.3 if presenting else 1.15))
        again = button(_("New game"), new_game)
        self.change = button(_("Change…"), self._show_form, _("Choose another puzzle"))
        self.change.setCheckable(True)
        top = row(self.statement, again, self.change)
        top.setStretch(0, 1)
        layout = column(top, form)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        form.hide()
        if presenting:
            self.change.hide()

    def allow_change(self, allowed: bool) -> None:
        if self.change.isChecked() and not allowed:
            self.change.click()
        self.change.setEnabled(allowed)

    def _show_form(self) -> None:
        self._form.setVisible(self.change.isChecked())
