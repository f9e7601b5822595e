"""The Salt tab: one balance to pour on, with the tree of weighings beside it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Self

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit

from balance_app.errors import InputError
from balance_app.export.salt.subject import SaltSubject
from balance_app.gui.common.game_controller import SolverButtons
from balance_app.gui.common.preferences import Preferences
from balance_app.gui.common.search_runner import SearchRunner
from balance_app.gui.common.store import Store
from balance_app.gui.common.widgets import STRETCH, Tone, button, panel, row
from balance_app.gui.frame import End, Parts, PuzzleTab
from balance_app.gui.salt import commentary
from balance_app.gui.salt.board.view import SaltView
from balance_app.gui.salt.form import SaltForm
from balance_app.gui.salt.panes import SaltPanes
from balance_app.lessons.sets import Item
from balance_app.play.place import Place
from balance_app.play.salt import gestures
from balance_app.play.salt.analysis import Merit, SaltAnalysis
from balance_app.play.salt.arrangement import Thing
from balance_app.play.salt.game import Author, NewSalt, Reckon, SaltGame, SaltMove, TakeAdvice, VisitSalt
from balance_app.play.task import Help, task_of
from balance_app.salt import Action, Masses, SaltResult, Step, load_presets
from balance_app.search import StopCause
from balance_app.text import _, error_sentence
from balance_app.text.salt.ways import Way


class SaltTab(PuzzleTab[SaltAnalysis]):
    store: Store[SaltMove, SaltGame]
    panes: SaltPanes

    def __init__(
        self,
        store: Store[SaltMove, SaltGame],
        runner: SearchRunner[SaltAnalysis],
        preferences: Preferences,
        *,
        presenting: bool = False,
    ) -> None:
        super().__init__(store, runner, preferences)
        self._shown = store.history
        self._preview = ""
        self.form = SaltForm(store)
        self.board = SaltView(self.preferences, store.game)
        self.answer = QLineEdit()
        self.answer.setAccessibleName(_("Your answer"))
        self.answer.setPlaceholderText(_("Your answer"))
        self._clear = button(_("Clear pans"), self.clear_pans)
        self._solver = SolverButtons(self.controller)
        controls = panel(row(self._clear, self.answer, STRETCH, self._solver))
        panes = SaltPanes(store, self.controller)
        self.tree_pane = panes.tree
        self.lay_out(Parts(self.form, self.board, controls, panes), presenting=presenting)
        self._connect()
        self._show_game()
        self._show_analysis()

    def _connect(self) -> None:
        self.board.moved.connect(self._move)
        self.board.poured.connect(self._pour)
        self.board.joined.connect(self._join)
        self.board.put_in_bowl.connect(self._put_in_bowl)
        self.board.taken_from_bowls.connect(self._take_from_bowls)
        self.board.hovered.connect(self._show_preview)
        self.board.salt_scene.flow_ended.connect(self.runner.refresh, Qt.ConnectionType.QueuedConnection)
        self.answer.returnPressed.connect(self._answer_mass)
        self.tree_pane.chosen.connect(self._visit)
        self.tree_pane.export_wanted.connect(self.export_wanted)
        self.tree_pane.copy_wanted.connect(self.copy_wanted)
        self.preferences.changed.connect(self._follow_setting)
        self.runner.changed.connect(self._show_analysis)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.runner.refresh()

    def take_over(self, old: Self) -> None:
        self.tree_pane.take_over(old.tree_pane)
        super().take_over(old)

    @property
    def item(self) -> Item:
        return Item(self.store.game.puzzle, weighings=self.store.game.most_weighings)

    @property
    def is_won(self) -> bool:
        return self.ending.of_game is not None and self.ending.of_game.won

    @property
    def is_pouring(self) -> bool:
        """Whether salt is flowing, so that the messages and panes must not yet tell the result."""
        return bool(self.board.salt_scene.streams) and not self.controller.remark

    def new_game(self) -> None:
        self.store.play(self.store.history.moves[0])

    def clear_pans(self) -> None:
        self._move(list(self.store.game.arrangement.on_pans), Place.TRAY)

    def with_subjects(self, use: Callable[[Sequence[SaltSubject]], None]) -> None:
        if not self.controller.permits(Help.PLAN, partial(self.with_subjects, use)):
            return
        game, puzzle = self.store.game, self.tree_pane.puzzle
        played = Way(game.puzzle, game.steps, game.groups) if game.steps else None

        def export(result: SaltResult) -> None:
            if result.reason is not StopCause.CANCELLED:
                use([replace(self.tree_pane.subject(result), game=played)])

        self.controller.when_known(lambda analysis: analysis.fullest_result(puzzle), export)

    def _show_game(self) -> None:
        game, focused = self.store.game, self.focusWidget()
        self._shown, asking = self.store.history, bool(game.reckoning.asked)
        self.board.show_game(game)
        self._clear.setEnabled(bool(game.arrangement.on_pans))
        self._solver.refresh()
        self.answer.clear()
        self.answer.setVisible(asking)
        if self.isVisible() and focused:
            if asking and focused is self.board:
                self.answer.setFocus()
            elif not (focused.isEnabled() and focused.isVisible()):
                self.board.setFocus()

    def _follow_setting(self, name: str) -> None:
        if name == "salt_reckoning" and not self.preferences.salt_reckoning:
            while self.store.game.reckoning.asked:
                self.store.play(TakeAdvice(Reckon(self.store.game.reckoning.asked[0])))
        if name in ("coach", "salt_previews"):
            self.runner.refresh()

    def _show_analysis(self) -> None:
        """Update the messages and the panes. A hidden tab asks the coach nothing, so it starts no search."""
        if self._shown is not self.store.history:
            self._show_game()
        analysis, game = self.runner.analysis, self.store.game
        coach = self.isVisible() and self.preferences.coach
        previews = self.preferences.salt_previews and not self.preferences.salt_reckoning
        lost = coach and bool(game.changes) and analysis.merits[len(game.changes) - 1 :] == [Merit.LOST]
        way = analysis.solvers_way if self.isVisible() else None
        message = self.controller.remark or commentary.message(game, way, previews=previews, lost=lost)
        if self.is_pouring or (self._preview and previews):
            message = _("Pouring…") if self.is_pouring else self._preview, Tone.PLAIN
        self.say(commentary.statement(game), commentary.heading(game), message, self._end(analysis))
        if not self.is_pouring:
            self.panes.show_analysis(analysis, coach=coach)

    def _end(self, analysis: SaltAnalysis) -> End | None:
        game, in_task = analysis.game, task_of(self.store.history) is not None
        if not (game.is_solved and self.isVisible() and (review := analysis.review)):
            return None
        # A challenge that states no limit asks for the fewest.
        allowed = review.fewest if in_task and game.most_weighings is None else game.most_weighings
        comment = commentary.par_sentence(game, review)
        if allowed is not None and len(game.steps) > allowed:
            return End.too_many_weighings(comment, (_("Try again"), self.new_game))
        return End(
            _("Every bowl is right!"), comment, [] if in_task else [(_("Next puzzle"), self._next_puzzle)]
        )

    def _next_puzzle(self) -> None:
        presets = list(load_presets().values())
        later = presets[(self.form.preset.currentIndex() + 1) % len(presets)]
        self.store.play(NewSalt.of(later.puzzle, later.most_weighings))

    def _show_preview(self, salt: list[Thing], action: Action | None) -> None:
        self._preview = commentary.preview(self.store.game, salt, action) if action else ""
        self._show_analysis()

    def _visit(self, steps: tuple[Step, ...]) -> None:
        """Put on the balance the position after `steps`, which was chosen in the tree."""
        changes = self.store.game.changes
        move = VisitSalt.of(
            changes, steps, Author.SOLVER if self.panes.gives_help(self.tree_pane) else Author.PLAYER
        )
        # Even an unmarked row has done the sums.
        if move != VisitSalt(len(changes)) and (
            not move.then or self.controller.permits(Help.PLAN, partial(self._visit, steps))
        ):
            self.controller.play(move)

    def _make(self, moves: Callable[[SaltGame], Sequence[SaltMove]]) -> None:
        """Play the moves that a gesture means, or say why it is refused."""
        try:
            self.store.play(*moves(self.store.game))
        except InputError as error:
            self.controller.refuse(error_sentence(error))

    def _move(self, things: list[Thing], place: Place) -> None:
        self._make(partial(gestures.move_things, things=things, place=place))

    def _join(self, heaps: list[Thing]) -> None:
        self._make(partial(gestures.join_heaps, heaps=heaps))

    def _put_in_bowl(self, heaps: list[Thing], bowl: int) -> None:
        self._make(partial(gestures.put_in_bowl, heaps=heaps, bowl=bowl))

    def _take_from_bowls(self, taken: dict[int, Masses]) -> None:
        self._make(partial(gestures.take_from_bowls, taken=taken))

    def _answer_mass(self) -> None:
        self._make(partial(gestures.answer_mass, typed=self.answer.text()))

    def _pour(self, salt: list[Thing], action: Action) -> None:
        game = self.store.game
        try:
            self.store.play(gestures.pour(game, salt, action, ask=self.preferences.salt_reckoning))
        except InputError as error:
            self.controller.refuse(gestures.explain_refusal(game, salt, action) or error_sentence(error))
