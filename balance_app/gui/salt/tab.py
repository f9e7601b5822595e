"""The form above two pages: the puzzle solved, and the puzzle to play."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Self

from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from balance_app.export.salt import SaltSubject
from balance_app.gui.analyst import Analyst
from balance_app.gui.preferences import Preferences
from balance_app.gui.salt.form import PuzzleForm
from balance_app.gui.salt.play_page import PlayPage
from balance_app.gui.salt.solution_page import SolutionPage
from balance_app.gui.store import Store
from balance_app.gui.tab import PuzzleTab
from balance_app.gui.widgets import Note, column, row
from balance_app.play.history import History
from balance_app.play.salt_analysis import SaltAnalysis
from balance_app.play.salt_game import NewSalt, SaltGame, SaltHistory, SaltMove, salt_rule
from balance_app.play.task import Help, task_of
from balance_app.salt import SaltResult
from balance_app.search import StopCause
from balance_app.text import _
from balance_app.text.salt import puzzle_text, rules_sentence
from balance_app.text.salt_ways import Way

_SOLUTION, _PLAY = range(2)


class SaltTab(PuzzleTab[SaltAnalysis]):
    def __init__(
        self, store: Store[SaltMove, SaltGame], analyst: Analyst[SaltAnalysis], preferences: Preferences
    ) -> None:
        super().__init__(store, analyst, preferences)
        self._shown = store.game
        self._freed: SaltHistory | None = None
        """The game under free rules that took a preset's place when the page was turned."""
        self.form = PuzzleForm(store)
        self.understood = Note()
        self.notice = Note()
        self.modes = QTabBar()
        self.modes.setAccessibleName(_("Solve or play"))
        self.modes.setDrawBase(False)
        self.modes.setUsesScrollButtons(False)
        self.modes.addTab(_("Solution tree"))
        self.modes.addTab(_("Try it yourself"))
        self.solution_page = SolutionPage(store, analyst, self.preferences)
        self.play_page = PlayPage(store, self.conductor, self.preferences)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.solution_page)
        self._pages.addWidget(self.play_page)
        statement = row(self.understood, self.modes)
        statement.setStretch(0, 1)
        layout = column(self.form, statement, self.notice, self._pages)
        layout.setStretch(3, 1)
        self.setLayout(layout)
        self._lineage = store.history.lineage
        self._in_task = task_of(store.history) is not None
        self.modes.setCurrentIndex(_PLAY if preferences.salt_by_hand or self._in_task else _SOLUTION)
        self._show_page()
        self._follow_task()
        self.modes.currentChanged.connect(self._turn_to)
        self.form.error_changed.connect(self._state_puzzle)
        self.form.submitted.connect(self._answer_form)
        self.solution_page.handed_over.connect(self._start_playing)
        self.solution_page.handed_over.connect(self._free_the_rules)
        store.changed.connect(self._follow_store)

    def new_game(self) -> None:
        self.play_page.restart()
        self._start_playing()

    def take_over(self, old: Self) -> None:
        self.solution_page.tree_pane.take_over(old.solution_page.tree_pane)
        self.form.take_over(old.form)
        self._freed = old._freed

    def hint(self) -> None:
        self._start_playing()
        super().hint()

    def toggle_playing(self) -> None:
        self._start_playing()
        super().toggle_playing()

    def step(self) -> None:
        """On the solution page, Step and Back only walk the tree."""
        (self.conductor if self.page is self.play_page else self.solution_page).step()

    def back(self) -> None:
        (self.conductor if self.page is self.play_page else self.solution_page).back()

    def with_subjects(self, use: Callable[[Sequence[SaltSubject]], None]) -> None:
        if not self.conductor.permits(Help.PLAN, partial(self.with_subjects, use)):
            return
        known, game = self.solution_page.result, self.store.game
        played = (
            Way(game.puzzle, game.steps, game.groups) if self.page is self.play_page and game.steps else None
        )

        def export(result: SaltResult) -> None:
            if result is known or result.reason is not StopCause.CANCELLED:
                use([replace(self.solution_page.subject(result), game=played)])

        if known and (listed := self.solution_page.tree_pane.listed):
            export(listed)
        else:
            self.conductor.when_known(SaltAnalysis.fullest_result, export, insist=False)

    @property
    def page(self) -> SolutionPage | PlayPage:
        return self.play_page if self.modes.currentIndex() == _PLAY else self.solution_page

    @property
    def main_control(self) -> QWidget:
        return self.play_page.bench if self.page is self.play_page else self.solution_page.tree_pane.view

    def _turn_to(self, index: int) -> None:
        """The tree is hidden whenever the rules change, or it would begin a search."""
        history = self.store.history
        again = partial(self.modes.setCurrentIndex, index)
        if index == _SOLUTION and not self.conductor.permits(Help.PLAN, again):
            self._start_playing()
            return
        if index == _SOLUTION and history is self._freed and history.at_opening:
            self.store.undo()
        self._show_page()
        if index == _PLAY and len(history.moves) == 1:
            self._free_the_rules()

    def _free_the_rules(self) -> None:
        """A preset's split rules are there to keep its tree small. A player should not run into them."""
        game, history = self.store.game, self.store.history
        stated = self.form.for_hand_play(game.puzzle, game.most_weighings)
        if stated != (game.puzzle, game.most_weighings) and not task_of(history):
            freed = History.replay(salt_rule, [NewSalt.of(*stated), *history.moves[1:]], history.cursor)
            self._freed = replace(freed, begun=history.begun, lineage=history.lineage)
            self.store.take_up(self._freed)

    def _show_page(self) -> None:
        playing = self.page is self.play_page
        self._pages.setCurrentWidget(self.page)
        self.form.by_hand = playing
        if not self._in_task:
            self.preferences.salt_by_hand = playing
        if not playing:
            self.conductor.set_playing(False)
        self.form.submit_button.setText(_("Start") if playing else _("Solve"))
        self._state_puzzle()
        # Arrow keys on the bar must go on turning the pages.
        if self.isVisible() and not self.modes.hasFocus():
            self.setFocus()

    def _start_playing(self) -> None:
        self.modes.setCurrentIndex(_PLAY)

    def _answer_form(self) -> None:
        if self.page is self.solution_page:
            self.analyst.retry()
        else:
            self.play_page.restart()

    def _state_puzzle(self) -> None:
        puzzle = self.store.game.puzzle
        self.understood.say(puzzle_text(puzzle))
        self.understood.setToolTip(rules_sentence(puzzle.rules))
        self.solution_page.verdict.setVisible(self.form.error.isHidden())
        self.notice.say(self._notice())
        self.notice.setVisible(bool(self.notice.text()))

    def _notice(self) -> str:
        """Why what is on show may not be what the user last asked for."""
        if not self.form.error.isHidden():
            return _("This is still the previous puzzle.")
        if self._in_task or not (preset := self.form.preset_set_aside()):
            return ""
        if self.page is self.play_page:
            return _("By hand you play under free rules with no limit, unless you choose otherwise above.")
        template = _("This tree has free rules, as hand play does. For the small tree, choose “{preset}”.")
        return template.format(preset=preset)

    def _follow_task(self) -> None:
        """A challenge or homework states its own puzzle, and never opens on the solution."""
        history = self.store.history
        was_in_task, self._in_task = self._in_task, task_of(history) is not None
        fresh, self._lineage = history.lineage is not self._lineage, history.lineage
        if self._in_task and fresh:
            self._start_playing()
        self.form.setHidden(self._in_task)
        self.modes.setTabEnabled(_SOLUTION, self.conductor.allows(Help.PLAN))
        if was_in_task and not (self._in_task or self.preferences.salt_by_hand):
            self.modes.setCurrentIndex(_SOLUTION)

    def _follow_store(self) -> None:
        before, game = self._shown, self.store.game
        self._shown = game
        self._follow_task()
        self._state_puzzle()
        # A move that is opened, undone or redone must be seen to happen.
        same_puzzle = (before.puzzle, before.most_weighings) == (game.puzzle, game.most_weighings)
        if not self.store.history.at_opening or (same_puzzle and before != game):
            self._start_playing()
