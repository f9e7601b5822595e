"""The teacher's table of a folder of homework, or of one file."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTreeWidgetItem, QWidget

from balance_app.errors import InputError
from balance_app.gui.solver_service import SolverService
from balance_app.gui.theme import scaled_font
from balance_app.gui.widgets import (
    Note,
    Tone,
    ask_for_file,
    button,
    close_button,
    column,
    heading,
    table_view,
)
from balance_app.lessons.marking import Markbook, file_name, mark, passed_over_heading
from balance_app.lessons.wording import marks_legend, no_proof_against_cheating
from balance_app.text import _, error_sentence
from balance_app.text.common import abridged


class MarksDialog(QDialog):
    def __init__(self, path: Path, service: SolverService, parent: QWidget) -> None:
        super().__init__(parent)
        self._folder = path if path.is_dir() else path.parent
        self._markbook = Markbook()
        self.setWindowTitle(_("Mark homework"))
        self.resize(self.fontMetrics().averageCharWidth() * 160, self.fontMetrics().lineSpacing() * 34)
        self.title = heading(_("Marking") + "…")
        self.table = table_view(_("Marks"), Markbook.header())
        self.table.setRootIsDecorated(True)
        self.table.setWordWrap(True)
        self.table.currentItemChanged.connect(self._spell_out)
        self.note = Note(marks_legend(), Tone.MUTED)
        self._save = button(_("Save as CSV…"), self._ask_where)
        self._save.setEnabled(False)
        buttons = close_button(self)
        buttons.addButton(self._save, QDialogButtonBox.ButtonRole.ActionRole)
        self.setLayout(column(self.title, self.table, self.note, Note(no_proof_against_cheating()), buttons))
        job, failed = partial(mark, [path], None), partial(self.title.say, tone=Tone.ERROR)
        service.submit(self, "marks", job, self._list, label=_("Marking"), failed=failed, time_limit=None)

    def _list(self, markbook: Markbook) -> None:
        self._markbook = markbook
        self.title.say(abridged(markbook.title))
        for sheet in markbook.sheets:
            self._add_group(sheet.headline, markbook.rows(sheet), bold=not sheet.problem)
        if markbook.passed_over:
            self._add_group(
                passed_over_heading(), ([file_name(each)] for each in markbook.passed_over), bold=False
            )
        self.table.expandAll()
        self._save.setEnabled(True)

    def _add_group(self, headline: str, rows: Iterable[Sequence[object]], *, bold: bool) -> None:
        line = QTreeWidgetItem(self.table, [headline])
        line.setFirstColumnSpanned(True)
        line.setFont(0, scaled_font(1.0, bold=bold))
        line.addChildren([QTreeWidgetItem(list(map(str, cells))) for cells in rows])

    def _spell_out(self, line: QTreeWidgetItem) -> None:
        """A row may be too long for the table."""
        self.note.say(
            marks_legend() if line.childCount() or line.parent() else abridged(line.text(0), 500), Tone.MUTED
        )

    def _ask_where(self) -> None:
        suggested = self._folder / f"{self._markbook.file_stem}.csv"
        ask_for_file(self, _("Save as"), "CSV (*.csv)", self._save_to, save_as=suggested)

    def _save_to(self, path: Path) -> None:
        try:
            self._markbook.save_csv(path)
        except InputError as error:
            self.note.say(error_sentence(error), Tone.ERROR)
        else:
            self.note.say(_("Saved {name}.").format(name=path.name), Tone.GOOD)
