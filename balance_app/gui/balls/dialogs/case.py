"""Naming a case: the player's answer, or the balls to hide."""

import re

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QLineEdit, QRadioButton, QScrollArea, QWidget

from balance_app.balls import NO_FAKE, BallSet, Case, Direction, Goal, Puzzle, knowledge_after, parse_balls
from balance_app.balls.model.answers import answer_choices, answer_to, pointing
from balance_app.balls.model.ball_lists import plain
from balance_app.balls.model.ballset import NO_BALLS
from balance_app.balls.model.descriptions import case_in_order, is_sorting
from balance_app.balls.referee import check_case, check_fakes
from balance_app.errors import IllegalError, InputError
from balance_app.gui.common.widgets import (
    STRETCH,
    Note,
    Tone,
    column,
    labelled,
    letters,
    ok_cancel,
    panel,
    row,
)
from balance_app.text import _, error_sentence, ngettext
from balance_app.text.balls.cases import case_phrase
from balance_app.text.balls.statement import puzzle_statement
from balance_app.text.wording import worded, wording

_MOST_CHOICES_IN_VIEW = 12


class CaseForm(QWidget):
    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__()
        self.puzzle = puzzle
        self.fields: list[QLineEdit] = []
        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)

    def case(self) -> Case:
        """Raises `InputError` if what is filled in is not yet one."""
        raise NotImplementedError

    def _ask_for_balls(self, question: str, suggested: BallSet | None = None) -> QLineEdit:
        field = QLineEdit(str(suggested or ""))
        field.setPlaceholderText(_("from 1 to {last:,}").format(last=self.puzzle.balls))
        self._rows.addRow(labelled(question, field), field)
        self.fields.append(field)
        return field

    def _offer_none(self, *others: QWidget) -> QCheckBox:
        none = QCheckBox(_("There is &no fake"))
        self._rows.addRow("", none)
        self._rows.setRowVisible(none, self.puzzle.maybe_none or 0 in self.puzzle.fake_counts)
        for other in (*self.fields, *others):
            none.toggled.connect(other.setDisabled)
        return none

    def _check_named(self, fakes: BallSet) -> None:
        if not (fakes or self.puzzle.is_plain):
            raise IllegalError("Type the numbers of the balls.")
        check_fakes(self.puzzle, fakes)


class ChoiceForm(CaseForm):
    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle)
        phrases = {answer: case_phrase(answer).replace("&", "&&") for answer in answer_choices(puzzle)}
        self._choices = {
            answer: QRadioButton(text[:1].upper() + text[1:]) for answer, text in phrases.items()
        }
        choices = panel(column(*self._choices.values()))
        if len(phrases) > _MOST_CHOICES_IN_VIEW:
            scrolling = QScrollArea()
            scrolling.setWidget(choices)
            choices = scrolling
        self._rows.addRow(choices)

    def case(self) -> Case:
        for answer, radio in self._choices.items():
            if radio.isChecked():
                return answer
        raise IllegalError("Choose one of the answers.")


class PointingForm(CaseForm):
    def __init__(self, puzzle: Puzzle, suggested: BallSet) -> None:
        super().__init__(puzzle)
        self._ask_for_balls(
            _("Certainly fake") if puzzle.goal is Goal.FAKE else _("Certainly genuine"), suggested
        )

    def case(self) -> Case:
        balls = parse_balls(self.fields[0].text())
        self.puzzle.check_balls(balls)
        return pointing(self.puzzle, balls)


class AlikeForm(CaseForm):
    """Fakes that all differ in one way, or whose ways are not asked for."""

    def __init__(self, puzzle: Puzzle, suggested: BallSet, *, as_answer: bool) -> None:
        super().__init__(puzzle)
        self._only_finds = as_answer and puzzle.goal is Goal.FIND
        self._as_answer = as_answer
        fitting = suggested if len(suggested) in puzzle.fake_counts else None
        self._ask_for_balls(ngettext("Fake ball", "Fake balls", puzzle.most_fakes), fitting)
        self._ways = {Direction.HEAVY: QRadioButton(_("&Heavy")), Direction.LIGHT: QRadioButton(_("&Light"))}
        ways = panel(row(*self._ways.values(), STRETCH))
        self._rows.addRow("", ways)
        self._rows.setRowVisible(ways, len(puzzle.directions) > 1 and not self._only_finds)
        self._none = self._offer_none(ways)

    def case(self) -> Case:
        puzzle, case = self.puzzle, NO_FAKE
        if not self._none.isChecked():
            self._check_named(fakes := parse_balls(self.fields[0].text()))
            ticked = (way for way, radio in self._ways.items() if radio.isChecked())
            way = puzzle.directions[0] if len(puzzle.directions) == 1 else next(ticked, None)
            if way is None and not self._only_finds:
                raise IllegalError("Say heavy or light, as the rules of this puzzle allow.")
            case = Case(tuple(fakes), way)
        return answer_to(puzzle, case) if self._as_answer and not puzzle.is_plain else case


class DifferencesForm(CaseForm):
    """A field for each way in which a ball may differ."""

    def __init__(self, puzzle: Puzzle, suggested: BallSet, *, as_answer: bool) -> None:
        super().__init__(puzzle)
        self._as_answer = as_answer
        by_amount = puzzle.has_amounts and not (as_answer and puzzle.goal is Goal.NAME)
        signs = sorted({1 if each > 0 else -1 for each in puzzle.differences}, reverse=True)
        self._differences = list(puzzle.differences) if by_amount else signs
        for each in self._differences:
            by_sign = _("Heavy balls") if each > 0 else _("Light balls")
            question = _("Differs by {amount:+d}").format(amount=each) if by_amount else by_sign
            self._ask_for_balls(question, suggested if len(self._differences) == 1 else None)
        self._none = self._offer_none()

    def case(self) -> Case:
        puzzle, placed = self.puzzle, {} if self._none.isChecked() else self._placed()
        if self._as_answer:
            return answer_to(puzzle, puzzle.case(placed))
        start = knowledge_after(puzzle)
        labelled_cases = [puzzle.case(placed, hiding.label) for hiding in puzzle.hidings]
        return next(filter(start.allows, dict.fromkeys(labelled_cases)), labelled_cases[0])

    def _placed(self) -> dict[int, int]:
        placed: dict[int, int] = {}
        for difference, field in zip(self._differences, self.fields, strict=True):
            balls = parse_balls(field.text())
            self.puzzle.check_balls(balls)
            if twice := balls & BallSet(placed):
                raise IllegalError(
                    "Ball {ball} is named twice. It can differ in only one way.", ball=twice.lowest
                )
            placed |= dict.fromkeys(balls, difference)
        self._check_named(BallSet(placed))
        return placed


class OrderForm(CaseForm):
    """For sorting."""

    def __init__(self, puzzle: Puzzle, *, as_answer: bool) -> None:
        super().__init__(puzzle)
        self._as_answer = as_answer
        field = self._ask_for_balls(_("Lightest to heaviest"))
        field.setPlaceholderText(_("every ball's number, with spaces between"))

    def case(self) -> Case:
        puzzle, words = self.puzzle, re.split(r"[\s,;、<]+", plain(self.fields[0].text()))
        order = [ball for word in words for ball in parse_balls(word)]
        if sorted(order) != list(puzzle.suspects):
            raise IllegalError(
                "Type each of the balls 1 to {last} once, from lightest to heaviest.", last=puzzle.balls
            )
        case = case_in_order(puzzle, order)
        return answer_to(puzzle, case) if self._as_answer else case


def form_for(puzzle: Puzzle, suggested: BallSet, *, as_answer: bool) -> CaseForm:
    if is_sorting(puzzle):
        return OrderForm(puzzle, as_answer=as_answer)
    if as_answer and not puzzle.goal.finds_all:
        return PointingForm(puzzle, suggested) if puzzle.goal.points else ChoiceForm(puzzle)
    if not puzzle.possibility or (as_answer and puzzle.goal is Goal.FIND):
        return AlikeForm(puzzle, suggested, as_answer=as_answer)
    return DifferencesForm(puzzle, suggested, as_answer=as_answer)


class CaseDialog(QDialog):
    chosen = Signal(object)

    def __init__(
        self,
        puzzle: Puzzle,
        parent: QWidget,
        *,
        as_answer: bool,
        suggested: BallSet = NO_BALLS,
    ) -> None:
        super().__init__(parent)
        self._as_answer, self._wording = as_answer, wording()
        self.setWindowTitle(_("Your answer") if as_answer else _("Choose the fake"))
        self.setMinimumWidth(letters(self, (48 if puzzle.is_plain else 64)))
        self.form = form_for(puzzle, suggested, as_answer=as_answer)
        self.problem = Note()
        self.problem.setMinimumHeight(2 * self.fontMetrics().lineSpacing())  # Or it would squeeze the fields.
        rules = [] if puzzle.is_plain else [Note(puzzle_statement(puzzle), Tone.MUTED)]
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
            with worded(self._wording):
                self.problem.say(error_sentence(error), Tone.ERROR)
        else:
            super().accept()
            self.chosen.emit(case)
