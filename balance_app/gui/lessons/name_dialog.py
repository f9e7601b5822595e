"""Beginning homework: whose is it?"""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCompleter, QDialog, QDialogButtonBox, QLineEdit, QWidget

from balance_app.gui.common.widgets import Note, Tone, column, heading, labelled, letters, ok_cancel, row
from balance_app.lessons.sets import PuzzleSet
from balance_app.lessons.wording import allowed_sentence
from balance_app.lessons.workbook import Workbook
from balance_app.text import _
from balance_app.text.common import abridged

_LONGEST_NAME = 80


class NameDialog(QDialog):
    chosen = Signal(object)
    """An empty `Workbook`."""

    def __init__(self, homework: PuzzleSet, earlier_names: list[str], parent: QWidget) -> None:
        super().__init__(parent)
        self._homework = homework
        self.setWindowTitle(_("Homework"))
        self.setMinimumWidth(letters(self, 60))
        self.name = QLineEdit()
        self.name.setMaxLength(_LONGEST_NAME)
        self.name.setCompleter(QCompleter(earlier_names, self))
        self.name.textChanged.connect(self._check)
        self._buttons = ok_cancel(self)
        earlier = _("Begun on this computer by: {names}. Give the same name to go on.")
        note = Note(earlier.format(names=abridged(_(", ").join(earlier_names), 300)), Tone.MUTED)
        title = heading(abridged(homework.title or _("Homework")))
        name = row(labelled(_("Your name"), self.name), self.name)
        self.setLayout(column(title, Note(allowed_sentence(homework)), name, note, self._buttons))
        note.setVisible(bool(earlier_names))
        self._check()

    def _check(self) -> None:
        self._buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(bool(self.name.text().strip()))

    def accept(self) -> None:
        super().accept()
        self.chosen.emit(Workbook.of(self._homework, self.name.text()))
