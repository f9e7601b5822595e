"""The Weights tab: choose the numbers beside a number line, and then try them on the instrument."""

import re
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from random import Random
from typing import Self

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit

from balance_app.errors import IllegalError, InputError
from balance_app.export import Subject
from balance_app.export.weights.subject import ChoiceSubject, WeightsSubject
from balance_app.gui.common.game_controller import SolverButtons
from balance_app.gui.common.preferences import Preferences
from balance_app.gui.common.solver_service import SolverService
from balance_app.gui.common.store import Store
from balance_app.gui.common.widgets import STRETCH, Note, Tone, button, column, labelled, panel, row
from balance_app.gui.common.workspace import Workspace
from balance_app.gui.frame import Parts, PuzzleTab
from balance_app.gui.weights import commentary
from balance_app.gui.weights.board import Kind, Thing, WeightsView, move_for
from balance_app.gui.weights.form import WeightsForm
from balance_app.gui.weights.line_view import LineView
from balance_app.gui.weights.number_fields import NumberFields
from balance_app.gui.weights.panes import WeightsPanes
from balance_app.lessons.sets import Item
from balance_app.play.place import Place
from balance_app.play.task import Help, task_of
from balance_app.play.weights.analysis import WeightsAnalysis
from balance_app.play.weights.game import MOST_BAGS, Arrange, Choose, Name, WeightsGame, WeightsMove
from balance_app.play.weights.kind import WEIGHTS
from balance_app.text import _, error_sentence, pgettext
from balance_app.text.common import sentences
from balance_app.text.weights.cells import cells
from balance_app.text.weights.statement import limit_sentence, statement
from balance_app.weights import Result, WeightsPuzzle
from balance_app.weights.model.numbers import parse_numbers
from balance_app.weights.model.reach import placing


class WeightsTab(PuzzleTab[WeightsAnalysis]):
    store: Store[WeightsMove, WeightsGame]
    panes: WeightsPanes

    def __init__(
        self, workspace: Workspace, _service: SolverService, preferences: Preferences, presenting: bool
    ) -> None:
        super().__init__(workspace.stores[WEIGHTS], workspace.runners[WEIGHTS], preferences)
        self._shown: WeightsGame | None = None
        self.form = WeightsForm(self.store)
        self.view = WeightsView(self.preferences)
        self.line = LineView()
        self.numbers = NumberFields()
        self.answer = QLineEdit()
        self._question = labelled("", self.answer)
        self._asking = panel(row(self._question, self.answer, STRETCH))
        self._go = button("", self._go_on, primary=True)
        self._solver = SolverButtons(self.controller)
        controls = panel(column(self._asking, self.numbers, row(self._go, STRETCH, self._solver)))
        self._caption = Note(tone=Tone.MUTED)
        source = panel(column(self._caption, self.line))
        panes = WeightsPanes(self.store, self.controller, self.copy_wanted, self.export_wanted)
        self.lay_out(Parts(self.form, self.view, controls, panes, source=source), presenting=presenting)
        self.tab_layout.show_source(True)
        self.view.moved.connect(self._move)
        self.view.tapped.connect(self._tap)
        self.answer.textChanged.connect(self._ring_answer)
        self.form.preset_coming.connect(self._hide_plan)
        self.line.chosen.connect(self._show_value)
        self.numbers.chosen.connect(self._choose)
        self.numbers.refused.connect(self.controller.refuse)
        for signal in self.view.confirmed, self.numbers.finished, self.answer.returnPressed:
            signal.connect(self._go_on)
        self.preferences.changed.connect(self.runner.refresh)
        self.runner.changed.connect(self._show)
        self._show()

    def focusInEvent(self, event: QFocusEvent) -> None:
        (self.view if self.store.game.trial else self.numbers.fields[0]).setFocus(
            Qt.FocusReason.TabFocusReason
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A digit begins the answer, wherever the keyboard is."""
        if self.store.game.awaits_answer and event.text().isdecimal():
            self.answer.setFocus()
            self.answer.setText(event.text())
        else:
            event.ignore()

    def take_over(self, old: Self) -> None:
        super().take_over(old)
        self.answer.setText(old.answer.text())

    def _hide_plan(self) -> None:
        """It would give away the next puzzle's whole answer."""
        self.panes.setCurrentWidget(self.panes.history)

    def _show(self) -> None:
        analysis, game = self.runner.analysis, self.store.game
        if game is not self._shown:
            self._show_game(game)
        narrowed = game.awaits_answer and game.trial and game.trial.weighings and self.preferences.deductions
        marked = game.possible if narrowed else [] if game.awaits_answer or game.load is None else [game.load]
        self.line.show_cells(self._cells, marked)
        self._caption.setText(commentary.caption(game, narrowed=bool(narrowed)))
        onward = [(_("Try another"), self._try)]
        if is_free := task_of(self.store.history) is None:
            onward.insert(0, (_("Next puzzle"), self._next_puzzle))
        self.say(
            sentences(statement(game.puzzle), limit_sentence(game.puzzle, game.most)),
            commentary.heading(game),
            self.controller.remark or commentary.message(analysis, can_change=is_free),
            commentary.end(analysis, (_("Change my choice"), self._choose_again), onward),
        )
        self._solver.refresh()
        self.panes.show_analysis(analysis)

    def _show_game(self, game: WeightsGame) -> None:
        was_asking = bool(self._shown and self._shown.awaits_answer)
        self._shown, self._cells = game, cells(game.puzzle, game.numbers)
        self.view.show_game(game)
        self.numbers.show_game(game)
        of_weights = isinstance(game.puzzle, WeightsPuzzle)
        self._question.setText(_("The parcel’s mass, in grams") if of_weights else _("Your answer"))
        self.answer.setAccessibleName(self._question.text())
        self._asking.setVisible(game.awaits_answer)
        self._go.setText(pgettext("verb", "Answer") if game.awaits_answer else _("Try them"))
        self._go.setEnabled(game.awaits_answer or (any(game.numbers) and not game.trial))
        if game.awaits_answer != was_asking:
            self.answer.clear()
            if game.awaits_answer and self.isVisible():
                (self.view.go_to_first_weight if of_weights else self.answer.setFocus)()

    def _choose(self, numbers: tuple[int, ...]) -> None:
        if numbers != self.store.game.numbers:
            self.controller.play(Choose(numbers))

    def _choose_again(self) -> None:
        self.controller.play(Choose(self.store.game.numbers))
        self.setFocus()

    def _try(self) -> None:
        self.controller.play(self.store.game.random_try(Random()))

    def _go_on(self) -> None:
        if self.store.game.awaits_answer:
            self._make(self._typed_answer)
            self.ending.focus_first_way()
        elif self._go.isEnabled():
            self._try()

    def _typed_answer(self) -> Name:
        puzzle = self.store.game.puzzle
        named = parse_numbers(self.answer.text(), "answer", MOST_BAGS)
        if isinstance(puzzle, WeightsPuzzle):
            if len(named) != 1:
                self.answer.setFocus()
                raise IllegalError("Type the mass of the parcel as one whole number.")
        elif not set(named) <= set(range(1, puzzle.bags + 1)) or len(set(named)) not in puzzle.fake_counts:
            raise IllegalError(
                "Name as many bags as may be false, by their numbers from 1 to {last}.", last=puzzle.bags
            )
        return Name(tuple(sorted(set(named))))

    def _make(self, move: Callable[[], WeightsMove]) -> None:
        try:
            made = move()
        except InputError as error:
            self.controller.refuse(error_sentence(error))
        else:
            self.controller.play(made)

    def _move(self, keys: list[Hashable], place: Place) -> None:
        self._make(partial(move_for, self.store.game, keys, place))

    def _tap(self, thing: Thing) -> None:
        """A click on a bag, or on its coins, adds it to the answer or takes it out."""
        game = self.store.game
        if game.awaits_answer and thing.kind in (Kind.BAG, Kind.COINS):
            assert not isinstance(game.puzzle, WeightsPuzzle)
            typed = self._typed_bags if game.puzzle.fake_counts[-1] > 1 else set()
            self.answer.setText(" ".join(map(str, sorted(typed ^ {thing.at + 1}))))
            self._ring_answer()

    @property
    def _typed_bags(self) -> set[int]:
        return set(map(int, re.findall("[0-9]{1,9}", self.answer.text())))

    def _ring_answer(self) -> None:
        self.view.ring_bags(self._typed_bags)

    def _show_value(self, value: int) -> None:
        game = self.store.game
        if isinstance(game.puzzle, WeightsPuzzle) and not game.awaits_answer:
            if sides := placing(game.puzzle, game.numbers, value):
                self.controller.play(Arrange(value, sides))
                return
            self.controller.play(Arrange(value, (0,) * len(game.numbers)))
        if not game.awaits_answer or not isinstance(game.puzzle, WeightsPuzzle):
            self.controller.say(next(cell.words for cell in self._cells if cell.value == value))

    def _next_puzzle(self) -> None:
        self.form.choose_preset(self.form.preset.currentIndex() + 1)
        self.setFocus()

    @property
    def item(self) -> Item:
        return Item(self.store.game.puzzle, weighings=self.store.game.most)

    @property
    def is_won(self) -> bool:
        return self.ending.of_game is not None and self.ending.of_game.won

    def new_game(self) -> None:
        self.store.play(self.store.history.moves[0])
        self.setFocus()

    def clear_pans(self) -> None:
        game = self.store.game
        if any(game.sides):
            self.controller.play(game.placing_move((0,) * len(game.numbers)))

    def with_subjects(self, use: Callable[[Sequence[Subject]], None]) -> None:
        game = self.store.game
        own = [ChoiceSubject(game.puzzle, game.numbers)] if any(game.numbers) and not game.obstacle else []

        def export(result: Result) -> None:
            answer = [WeightsSubject(result)]
            use([*answer, *own] if self.panes.plan.isVisible() else [*own, *answer])

        if self.controller.permits(Help.PLAN, partial(self.with_subjects, use)):
            self.controller.when_known(lambda analysis: analysis.result, export)
