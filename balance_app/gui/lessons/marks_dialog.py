"""The teacher's grid of pupils by puzzles. A cell replays that pupil's game."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from balance_app.errors import InputError
from balance_app.gui.common.preferences import Preferences
from balance_app.gui.common.solver_service import SolverService
from balance_app.gui.common.theme import colours
from balance_app.gui.common.widgets import (
    Note,
    Tone,
    ask_for_file,
    button,
    close_button,
    column,
    fit,
    heading,
    panel,
    split,
)
from balance_app.gui.lessons.replay_pane import ReplayPane
from balance_app.lessons.marking import Markbook, Sheet, file_name, mark, passed_over_heading
from balance_app.lessons.wording import marks_legend, no_proof_against_cheating
from balance_app.text import _, error_sentence
from balance_app.text.common import abridged, sentences

_FIRST_PUZZLE = 1


class MarksDialog(QDialog):
    def __init__(self, path: Path, service: SolverService, preferences: Preferences, parent: QWidget) -> None:
        super().__init__(parent)
        self._folder = path if path.is_dir() else path.parent
        self._markbook = Markbook()
        self.setWindowTitle(_("Mark homework"))
        fit(self, 124, 42)
        self.title = heading(_("Marking") + "…")
        self.grid = QTableWidget()
        self.grid.setAccessibleName(_("Marks"))
        self.grid.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.grid.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.grid.setTabKeyNavigation(False)
        self.grid.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.grid.currentCellChanged.connect(self._open_cell)
        self.passed_over = Note(tone=Tone.MUTED)
        self.note = Note(_("Click a cell to replay that pupil’s game."))
        self.replay = ReplayPane(service, preferences)
        self._save = button(_("Save as CSV…"), self._ask_where)
        self._save.setEnabled(False)
        buttons = close_button(self)
        buttons.addButton(self._save, QDialogButtonBox.ButtonRole.ActionRole)
        halves = split({self.grid: 1, panel(column(self.note, self.replay)): 1}, across=False)
        small_print = Note(f"{marks_legend()}\n{no_proof_against_cheating()}", Tone.MUTED)
        self.setLayout(layout := column(self.title, self.passed_over, halves, small_print, buttons))
        layout.setStretchFactor(halves, 1)
        self.passed_over.hide()
        job, failed = partial(mark, [path], None), partial(self.title.say, tone=Tone.ERROR)
        service.submit(self, "marks", job, self._list, label=_("Marking"), failed=failed, time_limit=None)

    def _list(self, markbook: Markbook) -> None:
        self._markbook, grid = markbook, self.grid
        self.title.say(abridged(markbook.title))
        puzzles = [f"{number}. {item.name}" for number, item in enumerate(markbook.puzzles.items, 1)]
        grid.setColumnCount(_FIRST_PUZZLE + len(puzzles))
        grid.setRowCount(len(markbook.sheets))
        letters = max(20, 90 // max(1, len(puzzles)))
        grid.setHorizontalHeaderLabels([_("Solved"), *(self._shortened(each, letters) for each in puzzles)])
        grid.setVerticalHeaderLabels([self._shortened(sheet.whose, 36) for sheet in markbook.sheets])
        for line, sheet in enumerate(markbook.sheets):
            self._fill(line, sheet)
        names = _(", ").join(map(file_name, markbook.passed_over))
        self.passed_over.say(f"{passed_over_heading()} · {abridged(names, 300)}", Tone.MUTED)
        self.passed_over.setVisible(bool(names))
        self._save.setEnabled(True)

    def _shortened(self, text: str, letters: int) -> str:
        metrics = self.fontMetrics()
        return metrics.elidedText(
            text, Qt.TextElideMode.ElideMiddle, letters * metrics.horizontalAdvance("0")
        )

    def _fill(self, line: int, sheet: Sheet) -> None:
        solved = f"{sum(score.solved for score in sheet.scores)} / {len(sheet.scores)}"
        self.grid.setItem(line, 0, QTableWidgetItem(_("Not marked") if sheet.problem else solved))
        for at, (score, cells) in enumerate(zip(sheet.scores, self._markbook.rows(sheet), strict=True)):
            _puzzle, result, _weighings, signs, *_rest = map(str, cells)
            cell = QTableWidgetItem(signs or result)
            cell.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            cell.setForeground(
                QColor(
                    colours().good if score.solved else colours().error if score.tries else colours().muted
                )
            )
            self.grid.setItem(line, _FIRST_PUZZLE + at, cell)

    def _open_cell(self, line: int, column: int) -> None:
        sheet, at = self._markbook.sheets[line], column - _FIRST_PUZZLE
        if sheet.problem or at < 0:
            self.note.say(abridged(sheet.headline, 500))
            self.replay.clear()
            return
        puzzle, *cells = list(self._markbook.rows(sheet))[at]
        details = (
            _("{name}: {value}").format(name=name, value=cell)
            for name, cell in zip(Markbook.header()[1:], cells, strict=True)
            if cell
        )
        self.note.say(
            sentences(" · ".join([abridged(sheet.whose), abridged(str(puzzle)), *details]), sheet.difference)
        )
        self.replay.replay(sheet, at, self._markbook.puzzles.items[at])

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
