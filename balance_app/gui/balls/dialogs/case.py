"""Naming a case: the player's answer, or the balls to hide."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from balance_app.balls import BallSet, Puzzle
from balance_app.balls.model.ballset import NO_BALLS
from balance_app.balls.model.groups import NamedGroup
from balance_app.balls.referee import check_case
from balance_app.errors import InputError
from balance_app.gui.balls.dialogs.case_forms import form_for
from balance_app.gui.common.widgets import Note, Tone, column, letters, ok_cancel
from balance_app.text import _, error_sentence
from balance_app.text.balls.statement import puzzle_statement
from balance_app.text.nouns import Noun


class CaseDialog(QDialog):
    chosen = Signal(object)

    def __init__(
        self,
        puzzle: Puzzle,
        parent: QWidget,
        *,
        as_answer: bool,
        suggested: BallSet = NO_BALLS,
        noun: Noun = Noun.BALLS,
        groups: Sequence[NamedGroup] = (),
    ) -> None:
        super().__init__(parent)
        self._as_answer, self._noun = as_answer, noun
        self.setWindowTitle(_("Your answer") if as_answer else _("Choose the fake"))
        self.setMinimumWidth(letters(self, (48 if puzzle.is_plain else 64)))
        self.form = form_for(puzzle, suggested, noun, as_answer=as_answer)
        self.problem = Note()
        rules = (
            [] if puzzle.is_plain else [Note(puzzle_statement(puzzle, noun=noun, groups=groups), Tone.MUTED)]
        )
        self.setLayout(column(*rules, self.form, self.problem, ok_cancel(self)))

    @property
    def balls(self) -> QLineEdit:
        """The first field, in a form that has any."""
        return self.form.fields[0]

    def accept(self) -> None:
        try:
            case = self.form.case()
            check_case(self.form.puzzle, case, as_answer=self._as_answer)
        except InputError as error:
            self.problem.say(self._noun.reword(error_sentence(error)), Tone.ERROR)
        else:
            super().accept()
            self.chosen.emit(case)
