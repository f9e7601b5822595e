"""Check my plan: a typed plan's verdict, the tree as it was read, and two cases that it confuses."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import accumulate
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QTextCharFormat
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTabWidget, QWidget

from balance_app.balls import BallSet, Mark, Puzzle, Report, Result, Shown, TypedPlan, Weighing, solve
from balance_app.balls.check import Checked
from balance_app.balls.model.puzzle import MAX_BALLS
from balance_app.balls.reading.certain_part import CertainPart, certain_part
from balance_app.balls.reading.places import TextSpan, places_of
from balance_app.balls.reading.results import parse_results
from balance_app.balls.reading.typed_plan import MAX_TYPED_BYTES
from balance_app.balls.verify.faults import Confused, Unfinished
from balance_app.errors import InputError
from balance_app.files import read_text
from balance_app.gui.balance import BalanceView
from balance_app.gui.balls.board.tokens import ball_tokens
from balance_app.gui.balls.text_page import TextPage
from balance_app.gui.common.preferences import Preferences
from balance_app.gui.common.solver_service import SolverService
from balance_app.gui.common.theme import colours
from balance_app.gui.common.widgets import (
    STRETCH,
    Note,
    NumberField,
    Tone,
    ask_for_file,
    button,
    close_button,
    column,
    fit,
    labelled,
    panel,
    row,
    split,
)
from balance_app.plan_text import can_be_entered, check_plan_text, is_about_the_statement
from balance_app.play.task import Task
from balance_app.search import Control
from balance_app.text import _, error_sentence
from balance_app.text.balls.cases import case_phrase
from balance_app.text.balls.plans import given_sentence, knowledge_sentence, next_step_sentence, plan_headline
from balance_app.text.balls.reading import (
    advice_lines,
    examples,
    in_its_labels,
    reading_lines,
    tree_as_read,
    typed_plan_lines,
    typed_verdict,
    unread_text,
)
from balance_app.text.balls.statement import instrument_of, puzzle_statement
from balance_app.text.common import abridged, sentences
from balance_app.text.instruments import outcome_name

_READING = Lock()
"""Each key starts a check. They take turns, or under quick typing each would build the parser for itself."""


class _Found(NamedTuple):
    """A plan with its verdict and its reading in words, or else why it has none."""

    typed: TypedPlan | None = None
    report: Report | None = None
    verdict: str = ""
    reading: str = ""
    unread: tuple[TextSpan, ...] = ()
    results: tuple[Result, ...] = ()
    """Where the text is only weighings that were made."""
    certain: CertainPart | None = None
    """Where the text was refused, and the user can enter the rest."""


def _after_results(text: str, puzzle: Puzzle, control: Control) -> _Found | None:
    """What is known, and what to weigh next. `None` unless every line is a weighing with its outcome."""
    try:
        results = parse_results(text, digital=puzzle.digital)
    except InputError:
        return None
    try:
        plan = solve(puzzle, given=results, control=control)
    except InputError as error:
        assumed = _("They were read as weighings of the puzzle in the window:")
        return _Found(verdict=error_sentence(error), reading=f"{assumed}\n{puzzle_statement(puzzle)}")
    advice = sentences(plan_headline(plan), abridged(next_step_sentence(plan)))
    reading = "\n".join([puzzle_statement(puzzle), *map(given_sentence, results)])
    return _Found(
        verdict=f"{abridged(knowledge_sentence(plan.start), 300)}\n{advice}",
        reading=reading,
        results=plan.given,
    )


def _check(text: str, rules: Puzzle, least_balls: int, task: Task | None, control: Control) -> _Found:
    """A plan that names too few balls must not pass by shrinking the puzzle."""
    try:
        if not task and (found := _after_results(text, rules, control)):
            return found
        with _READING:
            typed, checked = check_plan_text(text, rules, at_least=least_balls, control=control)
    except InputError as error:
        remedy = _("If the line states a puzzle, set up that puzzle in the window first.")
        advice = [remedy] if is_about_the_statement(error, text) else advice_lines(error)
        certain = (
            None if task or not can_be_entered(error, text) else _certain(text, rules, least_balls, control)
        )
        offer = _("Not all of this can be read. Press “Enter its weighings”, and give them one at a time.")
        problem = "\n".join([*[offer] * bool(certain), error_sentence(error), *advice])
        return _Found(verdict=problem, reading=unread_text(error), unread=places_of(error), certain=certain)
    with in_its_labels(typed):
        return _in_words(typed, checked, rules, task)


def _certain(text: str, rules: Puzzle, balls: int, control: Control) -> CertainPart:
    with suppress(InputError):  # Some rules are for one number of balls only.
        rules = rules if balls == rules.balls else rules.with_balls(balls)
    with _READING:
        return certain_part(text, rules, control)


def _in_words(typed: TypedPlan, checked: Checked, rules: Puzzle, task: Task | None) -> _Found:
    if task and (objection := _objection(typed, rules, task)):
        return _Found(
            verdict=objection, reading="\n".join([*typed_plan_lines(typed), "", *tree_as_read(typed)])
        )
    # The lines that a verdict lists can be many, so they go where there is a scroll bar.
    lines = typed_verdict(checked).splitlines()
    verdict = sentences(*(line for line in lines if not line.startswith(" ")))
    listed = [line.strip() for line in lines if line.startswith(" ")]
    parts = listed, typed_plan_lines(typed), tree_as_read(typed), reading_lines(typed)
    return _Found(typed, checked.report, verdict, "\n\n".join(map("\n".join, filter(None, parts))))


def _objection(typed: TypedPlan, puzzle: Puzzle, task: Task) -> str:
    """Why a plan is no answer to this challenge or homework, even if it works."""
    if typed.puzzle != puzzle or (task.fixed and typed.given):
        return _("This plan is for a different puzzle, so it does not count here.")
    if task.fixed and not typed.is_fixed:
        return _(
            "This plan depends on the outcomes, so it does not count here. "
            "Choose every weighing in advance, and write one a line."
        )
    return ""


class _Twins(QWidget):
    """Two balances side by side, one for each of two confused cases, that tilt alike at every weighing."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._shown: tuple[TypedPlan, Confused, list[Weighing]] | None = None
        self.views = [BalanceView(preferences, name) for name in (_("First case"), _("Second case"))]
        self.captions = [Note(), Note()]
        self.number = NumberField(1, 1)
        self.number.valueChanged.connect(self._show_weighing)
        for view, caption in zip(self.views, self.captions, strict=True):
            view.setInteractive(False)
            view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
        layout = column(
            row(labelled(_("Show weighing"), self.number), self.number, STRETCH),
            row(*map(column, self.views, self.captions)),
        )
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def show_confusion(self, typed: TypedPlan, confusion: Confused) -> None:
        """Follow the branch that both cases take, and start at its last weighing."""
        weighings: list[Weighing] = []
        path: tuple[Shown, ...] = ()
        while weighing := typed.weighing_at(path):
            weighings.append(weighing)
            path += (weighing.outcome_for(confusion.first),)
        self._shown = typed, confusion, weighings
        self.number.setMaximum(len(weighings))
        self.number.setValue(len(weighings))
        self._show_weighing()

    def _show_weighing(self) -> None:
        assert self._shown
        typed, confusion, weighings = self._shown
        weighing = weighings[self.number.value() - 1]
        for view, caption, case in zip(
            self.views, self.captions, (confusion.first, confusion.second or confusion.first), strict=True
        ):
            fakes, outcome = BallSet(case.fakes), weighing.outcome_for(case)
            marks = {Mark(case.direction): fakes} if case.direction else {}
            with in_its_labels(typed):
                tokens = ball_tokens(typed.puzzle, weighing, marks, fakes, label=typed.label)
                words = _("If {case}: {outcome}").format(
                    case=case_phrase(case), outcome=outcome_name(outcome)
                )
            view.show_tokens(tokens, outcome, instrument_of(typed.puzzle))
            caption.say(words)


class CheckDialog(QDialog):
    chosen = Signal(object)
    """A fixed `TypedPlan` that works, to step through."""
    tree_chosen = Signal(object)
    """A `TypedPlan` whose weighings are legal, finished or not, to open in My tree."""
    results_chosen = Signal(object)
    """Weighings that were made elsewhere, to go on from."""
    entry_chosen = Signal(str, object)
    """A text that was refused and its `CertainPart`, to enter the rest in My tree."""

    def __init__(
        self,
        rules: Puzzle,
        task: Task | None,
        service: SolverService,
        preferences: Preferences,
        parent: QWidget,
    ) -> None:
        super().__init__(parent)
        self._rules = rules
        self._task = task
        self._service = service
        self._preferences = preferences
        self._typed: TypedPlan | None = None
        self._results: tuple[Result, ...] = ()
        self._certain: CertainPart | None = None
        self.setWindowTitle(_("Check my plan"))
        fit(self, 140, 44)
        self.editor = TextPage(_("Your plan"), preferences.typed_plan(task))
        self.editor.setPlaceholderText("1 2 3 4 v 5 6 7 8")
        self.editor.textChanged.connect(self._evaluate)
        self.reading = TextPage(_("As it was read"))
        self.examples = TextPage(
            _("Examples"), "\n\n".join(f"# {name}\n{text}" for name, text in examples().items())
        )
        self.pages = QTabWidget()
        for page in (self.reading, self.examples):
            page.setReadOnly(True)
            self.pages.addTab(page, page.accessibleName())
        self.balls = NumberField(1, MAX_BALLS, rules.balls)
        self.balls.valueChanged.connect(self._evaluate)
        self.verdict = Note()
        self.twins = _Twins(preferences)
        self._step = button(_("Step through it"), self._choose_steps)
        self._open_tree = button(_("Open in My tree"), self._choose_tree)
        self._go_on = button(_("Go on from here"), self._choose_results)
        self._enter = button(_("Enter its weighings"), self._choose_entry, primary=True)
        self._actions = self._open_tree, self._step, self._go_on, self._enter
        buttons = close_button(self)
        for action in self._actions:
            buttons.addButton(action, QDialogButtonBox.ButtonRole.ActionRole)
        buttons.button(QDialogButtonBox.StandardButton.Close).setAutoDefault(False)
        how = _("Type your plan, or paste someone's solution. You are asked about what cannot be read.")
        if not task:
            made = instrument_of(rules).example_result
            how = sentences(
                how,
                _("Or type weighings that you made, such as {example}, to go on from them.").format(
                    example=made
                ),
            )
        elif task.fixed:
            how = _("Write one weighing a line. None may depend on the outcome of another.")
        self.balls.setEnabled(task is None)
        settings = row(
            labelled(_("Number of balls"), self.balls), self.balls, STRETCH, button(_("Open…"), self._browse)
        )
        self.editor.setMinimumHeight(8 * self.fontMetrics().lineSpacing())
        texts = split({panel(column(self.editor, settings)): 6, self.pages: 5}, across=True)
        # A splitter makes no room for text that wraps, so the note stands outside it.
        layout = column(Note(how), texts, self.verdict, self.twins, buttons)
        layout.setStretchFactor(texts, 1)
        layout.setStretchFactor(self.twins, 1)
        self.setLayout(layout)
        self.editor.setFocus()
        self._evaluate()

    def _browse(self) -> None:
        ask_for_file(self, _("Open a plan"), _("Text files (*.txt);;All files (*)"), self._read)

    def _read(self, path: Path) -> None:
        try:
            self.editor.setPlainText(read_text(path, MAX_TYPED_BYTES))
        except InputError as error:
            self.verdict.say(error_sentence(error), Tone.ERROR)

    def _evaluate(self) -> None:
        self._preferences.keep_typed_plan(self._task, text := self.editor.toPlainText())
        for action in self._actions:
            action.setEnabled(False)
        if not text.strip():
            self._service.drop(self, "check")
            self._show_problem("")
            self.pages.setCurrentWidget(self.examples)
            return
        job = partial(_check, text, self._rules, self.balls.value(), self._task)
        self._service.submit(self, "check", job, self._show, label=_("Checking"), failed=self._show_problem)

    def _show_problem(self, problem: str) -> None:
        self._show(_Found(verdict=problem))

    def _show(self, found: _Found) -> None:
        typed, fault = found.typed, found.report.fault if found.report else None
        # Once there is a tree it comes to the front, but the examples stay there if the user goes back.
        if (typed and not self._typed) or (found.results and not self._results):
            self.pages.setCurrentWidget(self.reading)
        self._typed = typed or (self._typed if found.verdict else None)
        self.reading.setPlainText(found.reading)
        self._underline(found.unread)
        works, self._results = typed is not None and fault is None, found.results
        sound = found.results or found.certain or isinstance(fault, Unfinished)
        self.verdict.say(found.verdict, Tone.GOOD if works else Tone.PLAIN if sound else Tone.ERROR)
        self._certain = found.certain
        only = self._go_on if found.results else self._enter if found.certain else None
        for action in self._actions:
            action.setVisible(action is only if only else action in (self._open_tree, self._step))
            action.setEnabled(action is only)
        self._step.setEnabled(works and typed is not None and typed.is_fixed)
        self._open_tree.setEnabled(typed is not None and typed.is_legal)
        (only or (self._step if self._step.isEnabled() else self._open_tree)).setDefault(True)
        self.twins.hide()
        # Cases that only a lie confuses would be drawn tilting differently.
        if typed and isinstance(fault, Confused) and typed.weighing_at(()) and not typed.puzzle.lies:
            self.twins.show_confusion(typed, fault)
            self.twins.show()

    def _underline(self, places: Sequence[TextSpan]) -> None:
        lines = self.editor.toPlainText().splitlines(keepends=True)
        line_starts = [0, *accumulate(map(len, lines))]
        starts = [(line_starts[line - 1] + at - 1, words) for line, at, words in places]
        look = QTextCharFormat()
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        look.setUnderlineColor(QColor(colours().error))
        look.setForeground(QColor(colours().error))
        self.editor.mark([(start, start + len(words)) for start, words in starts], look)

    def _choose_entry(self) -> None:
        self.accept()
        self.entry_chosen.emit(self.editor.toPlainText(), self._certain)

    def _choose_steps(self) -> None:
        self.accept()
        self.chosen.emit(self._typed)

    def _choose_results(self) -> None:
        self.accept()
        self.results_chosen.emit(self._results)

    def _choose_tree(self) -> None:
        self.accept()
        self.tree_chosen.emit(self._typed)
