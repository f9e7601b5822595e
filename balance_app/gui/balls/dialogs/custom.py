"""Stating any ball puzzle, which is said back with its fewest weighings as the fields change."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFrame, QPlainTextEdit, QScrollArea, QWidget

from balance_app.balls import Method, Plan, solve
from balance_app.balls.formats.puzzle_file import PUZZLE_SUFFIX, PuzzleFile, load_puzzle, write_puzzle
from balance_app.balls.solvers.engines import engine_for
from balance_app.errors import InputError
from balance_app.files import replacing
from balance_app.gui.balls.dialogs.rules_form import RulesForm
from balance_app.gui.common.solver_service import SolverService
from balance_app.gui.common.theme import scaled_font
from balance_app.gui.common.widgets import (
    STRETCH,
    Note,
    Tone,
    ask_for_file,
    button,
    column,
    fit,
    ok_cancel,
    panel,
    row,
    usual_folder,
)
from balance_app.play.balls.plans import best_of
from balance_app.text import _, error_sentence
from balance_app.text.balls.groups import group_names
from balance_app.text.balls.plans import headline_within
from balance_app.text.balls.proofs import proof_lines
from balance_app.text.balls.statement import puzzle_statement
from balance_app.text.common import abridged
from balance_app.text.wording import worded

_SEARCH_SECONDS = 10.0


class CustomDialog(QDialog):
    chosen = Signal(object)
    """A `PuzzleFile`."""
    planned = Signal(object)
    """After `chosen`, the best `Plan` that was found for it, so that the game need not start from a worse."""

    def __init__(self, stated: PuzzleFile, service: SolverService, parent: QWidget) -> None:
        super().__init__(parent)
        self._service = service
        self._stated = stated
        self._best: Plan | None = None
        self.setWindowTitle(_("Custom puzzle"))
        self.form = RulesForm(stated)
        self.statement = Note()
        self.statement.setFont(scaled_font(1.1))
        self.problem = Note()
        self.verdict = Note()
        self.verdict.setFont(scaled_font(1.1, bold=True))
        self._reason = QPlainTextEdit()
        self._reason.setReadOnly(True)
        self._reason.setTabChangesFocus(True)
        self._reason.setAccessibleName(_("Why not fewer?"))
        self._buttons = ok_cancel(self)
        self._save = button(_("Save…"), self._choose_file, _("Write this puzzle to a file"))
        self._lay_out()
        self.form.changed.connect(self._evaluate)
        self.form.refused.connect(self._show_problem)
        self.form.fields["balls"].setFocus()
        self._evaluate()

    def _lay_out(self) -> None:
        questions = QScrollArea()
        questions.setWidget(panel(column(self.form, STRETCH)))
        questions.setWidgetResizable(True)
        questions.setFrameShape(QFrame.Shape.NoFrame)
        questions.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        halves = row(questions, column(self.statement, self.problem, self.verdict, self._reason))
        halves.setStretch(0, 3)
        halves.setStretch(1, 2)
        halves.setSpacing(18)
        self.setLayout(
            column(halves, row(button(_("Open…"), self._browse), self._save, STRETCH, self._buttons))
        )
        fit(self, 136, 38)

    def _evaluate(self) -> None:
        self._service.drop(self, "fewest")
        for shown in (self._reason, self.verdict, self.statement):
            shown.clear()
        self.problem.hide()
        try:
            self._stated = self.form.read()
            engine_for(puzzle := self._stated.puzzle, Method.OPTIMAL)
        except InputError as error:
            self._allow(False)
            self._show_problem(error_sentence(error))
            return
        self._allow(True)
        self.form.reword(puzzle.most_fakes)
        with worded(groups=group_names(self._stated.groups)):
            self.statement.say(abridged(puzzle_statement(puzzle), 600))
        self.verdict.say(_("Searching…"), Tone.MUTED)
        self._best = None
        self._service.submit(
            self,
            "fewest",
            lambda control: solve(puzzle, control=control),
            self._show_plan,
            label=_("Planning"),
            failed=self._show_failure,
            improved=lambda plan: self._show_plan(plan, searching=True),
            time_limit=_SEARCH_SECONDS,
        )

    def _allow(self, allowed: bool) -> None:
        for control in (self._save, self._buttons.button(QDialogButtonBox.StandardButton.Ok)):
            control.setEnabled(allowed)

    def _show_problem(self, text: str) -> None:
        self.problem.say(text, Tone.ERROR)
        self.problem.show()

    def _show_failure(self, reason: str) -> None:
        if self._best:
            self._show_plan(self._best)
        else:
            self.verdict.say(reason)

    def _show_plan(self, found: Plan, *, searching: bool = False) -> None:
        self._best = plan = best_of(self._best, found) if self._best else found
        limited = replace(plan, most_weighings=self._stated.weighings)
        self.verdict.say(headline_within(plan, self._stated.weighings, searching=searching))
        self._reason.setPlainText("\n".join(proof_lines(limited.proof)) if limited.proof else "")

    def _browse(self) -> None:
        ask_for_file(self, _("Open"), self._kinds(), self._read)

    def _choose_file(self) -> None:
        suggested = usual_folder() / f"puzzle{PUZZLE_SUFFIX}"
        ask_for_file(self, _("Save as"), self._kinds(), self._write, save_as=suggested)

    @staticmethod
    def _kinds() -> str:
        return _("Puzzles ({patterns})").format(patterns=f"*{PUZZLE_SUFFIX}")

    def _read(self, path: Path) -> None:
        try:
            self.form.show_puzzle(load_puzzle(path))
        except InputError as error:
            self._show_problem(error_sentence(error))

    def _write(self, path: Path) -> None:
        try:
            with replacing(path) as scratch:
                scratch.write_text(write_puzzle(*self._stated), encoding="utf-8")
        except InputError as error:
            self._show_problem(error_sentence(error))
        else:
            self.problem.say(_("Saved {name}.").format(name=path.name), Tone.GOOD)
            self.problem.show()

    def accept(self) -> None:
        super().accept()
        self.chosen.emit(self._stated)
        if self._best and self._best.weighings:
            self.planned.emit(self._best)
