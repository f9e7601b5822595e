"""The controls under the balance."""

from functools import partial
from itertools import islice

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from balance_app.balls import Outcome, Shown, Weighing
from balance_app.balls.coach.bins import Sorting
from balance_app.balls.reading.names import parse_named_balls
from balance_app.errors import InputError
from balance_app.gui.common.game_controller import GameController, SolverButtons
from balance_app.gui.common.widgets import STRETCH, button, column, labelled, panel, restyle, row
from balance_app.play.balls import posts
from balance_app.play.balls.analysis import BallAnalysis
from balance_app.play.balls.game import BallGame
from balance_app.play.balls.moves import BallMove, EndBranch, Load, Source
from balance_app.text import _, error_sentence
from balance_app.text.balls.cases import ball_list
from balance_app.text.balls.statement import instrument_of
from balance_app.text.instruments import reading_question, typed_reading


class Controls(QWidget):
    answer_wanted = Signal()
    undo_wanted = Signal()

    def __init__(self, controller: GameController[BallAnalysis]) -> None:
        super().__init__()
        self._controller = controller
        self._pans = Weighing()
        self._names: dict[int, str] = {}
        self.left_field, self.right_field = QLineEdit(), QLineEdit()
        for field in (self.left_field, self.right_field):
            field.setMaxLength(2**24)
            field.editingFinished.connect(self._load_typed)
            field.textEdited.connect(self._offer_to_weigh)
        self.left_field.returnPressed.connect(self._leave_left_field)
        self.right_field.returnPressed.connect(self._enter_typed)
        self._left_name = labelled(_("Left pan"), self.left_field)
        self._right = panel(row(labelled(_("Right pan"), self.right_field), self.right_field))
        self._typed = panel(row(panel(row(self._left_name, self.left_field)), self._right))
        self.reading_field = QLineEdit()
        self.reading_field.setPlaceholderText(_("such as 2 or 0"))
        self.reading_field.returnPressed.connect(self._report_reading)
        self._reading_question = labelled(reading_question(()), self.reading_field)
        self._reading = panel(
            row(
                self._reading_question,
                self.reading_field,
                button(_("Record"), self._report_reading, primary=True),
            )
        )
        names = _("Left went down"), _("It balanced"), _("Right went down")
        self._outcome_buttons = [
            button(names[each], partial(self._report, each), primary=True) for each in Outcome
        ]
        self._outcomes = panel(row(*self._outcome_buttons))
        self._weigh = button(_("Weigh"), self._release_beam, primary=True)
        self._weigh.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._clear = button(_("Clear pans"), self.clear_pans)
        self._answer = button(_("Answer…"), self.answer_wanted.emit, _("Say what you have found"))
        self.solver = SolverButtons(controller)
        self._playing = panel(row(self._weigh, self._clear, self._answer, STRETCH, self.solver))
        self._enter = button(_("Enter this weighing"), self._enter_weighing, primary=True)
        self._stop = button(
            _("It stops here"), self._end_branch, _("The text weighs nothing more on this branch")
        )
        self.everywhere = QCheckBox(_("Use this weighing whatever happened before"))
        undo = button(_("Undo"), self.undo_wanted.emit)
        self._entering = panel(column(self.everywhere, row(self._enter, self._stop, STRETCH, undo)))
        layout = column(self._typed, self._outcomes, self._reading, self._playing, self._entering)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def show_game(self, game: BallGame, *, typed_pans: bool) -> None:
        obstacle, instrument, real = game.obstacle, instrument_of(game.puzzle), game.source is Source.REAL
        entering = game.start.post is not None
        self._playing.setVisible(not entering)
        self._entering.setVisible(entering)
        self._enter.setEnabled(game.tilt is None)
        self.everywhere.setEnabled(bool(game.results))
        if game.tilt is not None:
            obstacle = "" if game.repeatable else _("These balls have been weighed. Change them first.")
            self.reading_field.clear()
        self._weigh.setText(_("Weigh again") if game.repeatable else _("Weigh"))
        for control in (self._weigh, self._outcomes, self._reading):
            control.setEnabled(not obstacle)
            control.setToolTip(obstacle)
        self._weigh.setVisible(not real)
        self._outcomes.setVisible(real and not entering and bool(instrument.outcomes))
        self._reading.setVisible(real and not entering and not instrument.outcomes)
        if game.puzzle.digital:
            self._reading_question.setText(reading_question(game.puzzle.differences))
            self.reading_field.setAccessibleName(self._reading_question.text())
        self._right.setVisible(len(instrument.pans) > 1)
        self._left_name.setText(_(instrument.pans[0]))
        self.left_field.setAccessibleName(self._left_name.text())
        self._clear.setText(_(instrument.clear))
        restyle(self._answer, "primary", game.knowledge.solved and game.ruling is None)
        self._clear.setEnabled(bool(game.pans.left or game.pans.right))
        self.solver.refresh()
        self._typed.setVisible(typed_pans or entering)
        self._pans, self._names = game.pans, game.names
        example = _("such as {balls}").format(balls=" ".join(islice(self._names.values(), 3)) or "1-4 7")
        for field, pan in ((self.left_field, game.pans.left), (self.right_field, game.pans.right)):
            field.setPlaceholderText(example)
            field.setText(ball_list(pan) if self._names else str(pan))

    def invite_typing(self) -> None:
        """While a text is being entered, put the cursor where the next weighing starts."""
        if self._entering.isVisible():
            self.left_field.setFocus(Qt.FocusReason.TabFocusReason)

    def offer_to_stop(self, offered: bool) -> None:
        self._stop.setEnabled(offered)

    def offer_outcomes(self, sorting: Sorting | None) -> None:
        """Enable the buttons of the outcomes that can occur; with no `sorting`, all of them."""
        empty = [each.outcome for each in sorting.bins if not each.size] if sorting else []
        for outcome, control in zip(Outcome, self._outcome_buttons, strict=True):
            control.setEnabled(outcome not in empty)

    def clear_pans(self) -> None:
        self._load(Weighing())

    def confirm(self) -> None:
        """Act on Enter: weigh, or answer if only that is left, or go to where a real outcome is entered."""
        if self._entering.isVisible():
            self._enter.click()
        elif self._answer.property("primary") and not self._weigh.isEnabled():
            self.answer_wanted.emit()
        elif self._outcomes.isVisible() and self._outcomes.isEnabled():
            left, level, right = self._outcome_buttons
            next(filter(QWidget.isEnabled, (level, left, right))).setFocus(Qt.FocusReason.TabFocusReason)
        elif self._reading.isVisible() and self._reading.isEnabled():
            self.reading_field.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self._release_beam()

    def _offer_to_weigh(self) -> None:
        """Enable Weigh during typing. Leaving the field loads the pans, which may disable it again."""
        self._weigh.setEnabled(True)

    def _release_beam(self) -> None:
        self._controller.when_known(BallAnalysis.weigh, self._controller.follow, insist=False)

    def _report(self, shown: Shown) -> None:
        """Record what the user read from a real balance. If Solver play was waiting for it, it goes on."""
        self._controller.when_known(
            lambda analysis: analysis.report(shown), self._controller.follow, insist=False
        )

    def _report_reading(self) -> None:
        differences = self._controller.runner.analysis.game.puzzle.differences
        try:
            self._report(typed_reading(self.reading_field.text(), differences))
        except InputError as error:
            self._controller.refuse(error_sentence(error))

    def _leave_left_field(self) -> None:
        if self._entering.isVisible() and self._right.isVisible():
            self.right_field.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self._enter_typed()

    def _enter_typed(self) -> None:
        if self._entering.isVisible():
            self._enter.click()

    def _enter_weighing(self) -> None:
        if not self._load_typed():
            return
        everywhere = self.everywhere.isChecked()
        self._controller.when_known(partial(posts.entering, everywhere=everywhere), self._make_entry)

    def _end_branch(self) -> None:
        self._controller.when_known(
            lambda analysis: posts.and_onward(analysis, EndBranch()), self._make_entry
        )

    def _make_entry(self, entry: BallMove) -> None:
        if self.window().focusWidget() in (self.right_field, self._enter, self._stop):
            self.invite_typing()
        self.everywhere.setChecked(False)
        self._controller.play(entry)

    def _load_typed(self) -> bool:
        """Whether the pans now hold what is typed."""
        try:
            pans = Weighing(
                *(
                    parse_named_balls(field.text(), self._names)
                    for field in (self.left_field, self.right_field)
                )
            )
        except InputError as error:
            self._controller.refuse(error_sentence(error))
            return False
        self._load(pans)
        return pans == self._pans

    def _load(self, pans: Weighing) -> None:
        if pans != self._pans:
            self._controller.play(Load.of(pans))
