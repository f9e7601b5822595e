"""The balance with balls on it, and the legend of their marks."""

from collections.abc import Hashable, Iterable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLabel, QMenu, QWidget

from balance_app.balls import BallSet, Case, Direction, Mark, Puzzle
from balance_app.balls.model.descriptions import is_sorting
from balance_app.drawing.balls.balance import mark_icon
from balance_app.gui.balance import BalanceView
from balance_app.gui.balls.board.tokens import game_tokens
from balance_app.gui.common.drawing_items import pixmap
from balance_app.gui.common.preferences import Preferences
from balance_app.gui.common.theme import scaled_font
from balance_app.gui.common.widgets import Tone, add_action, column, panel, row
from balance_app.play.balls.game import BallGame
from balance_app.text import _
from balance_app.text.balls.cases import case_phrase
from balance_app.text.balls.plans import mark_name
from balance_app.text.balls.statement import instrument_of

_FADED = 0.25
_MARK_KEYS: dict[int, Mark | None] = {
    Qt.Key.Key_0: None,
    Qt.Key.Key_1: Mark.EITHER,
    Qt.Key.Key_2: Mark.HEAVY,
    Qt.Key.Key_3: Mark.LIGHT,
    Qt.Key.Key_4: Mark.GENUINE,
}


def balls_of(keys: Iterable[Hashable]) -> BallSet:
    """All the balls that the tokens with these keys stand for."""
    return BallSet.from_runs(run for key in keys if isinstance(key, BallSet) for run in key.runs())


class BallView(BalanceView):
    """While deductions are off, the player marks balls from the menu or with the number keys."""

    tagged = Signal(object, object)
    """The player gives the balls of this `BallSet` a `Mark`, or `None`."""
    answered = Signal(object)
    """The player answers with this `Case`."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__(preferences, _("Balance and balls"))
        self._game: BallGame | None = None
        self.tapped.connect(self._answer_with)

    def show_game(self, game: BallGame) -> None:
        self._game = game
        tokens = game_tokens(game, deductions=self._preferences.deductions)
        self.show_tokens(tokens, game.tilt, instrument_of(game.puzzle))

    def _answer_with(self, key: Hashable) -> None:
        """If an answer is due, a click on a ball gives the one that names it, or offers a menu."""
        game = self._game
        if not (game and game.awaits_answer and (answers := game.answers_naming(balls_of([key])))):
            return
        # With deductions off, the click may have been meant for marking the ball.
        if len(answers) == 1 and self._preferences.deductions:
            self._give(answers[0])
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._add_answers_and_marks(menu)
        menu.popup(self.viewport().mapToGlobal(self.position_of(key)))

    def _add_answers_and_marks(self, menu: QMenu) -> None:
        if (game := self._game) is None:
            return
        with game.worded():
            for answer in game.answers_naming(balls_of(self.chosen)):
                words = _("Answer: {case}").format(case=case_phrase(answer))
                add_action(menu, words.replace("&", "&&"), partial(self._give, answer))
            if not self._preferences.deductions:
                menu.addSection(_("Mark as"))
                for mark in (*Mark, None):
                    add_action(menu, mark_name(mark) if mark else _("no mark"), partial(self._tag, mark))

    def _give(self, answer: Case) -> None:
        self._select(set())
        self.answered.emit(answer)

    def pick_out(self, balls: BallSet) -> None:
        """Fade every ball but these. With no `balls`, fade none."""
        for key, piece in self.balance_scene.pieces.items():
            piece.item.setOpacity(1 if not balls or balls & balls_of([key]) else _FADED)

    def fill_menu(self, menu: QMenu) -> None:
        super().fill_menu(menu)
        menu.addSeparator()
        self._add_answers_and_marks(menu)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _MARK_KEYS and not self._preferences.deductions:
            self._tag(_MARK_KEYS[event.key()])
        else:
            super().keyPressEvent(event)

    def _tag(self, mark: Mark | None) -> None:
        self.tagged.emit(balls_of(self.chosen), mark)


class Legend(QWidget):
    def __init__(self, *, presenting: bool) -> None:
        super().__init__()
        self._type_scale = 1.1 if presenting else 0.85
        self._names = {mark: QLabel() for mark in Mark}
        self._entries = {mark: self._entry(mark) for mark in Mark}
        self._places = QLabel(_("“#2” on a ball: it is the second lightest"))
        self._places.setFont(scaled_font(self._type_scale))
        self._places.setProperty("tone", Tone.MUTED.value)
        self._places.setWordWrap(presenting)
        self.setLayout(entries := (column if presenting else row)(*self._entries.values(), self._places))
        entries.setContentsMargins(0, 0, 0, 0)

    def _entry(self, mark: Mark) -> QWidget:
        icon, name = QLabel(), self._names[mark]
        name.setFont(scaled_font(self._type_scale))
        icon.setPixmap(
            pixmap(mark_icon(mark).padded(2), name.fontMetrics().height(), max(2, self.devicePixelRatioF()))
        )
        name.setProperty("tone", Tone.MUTED.value)
        entry = row(icon, name)
        entry.setStretch(1, 1)
        entry.setSpacing(3)
        return panel(entry)

    def show_for(self, puzzle: Puzzle) -> None:
        """Show only the marks that the puzzle's balls can have."""
        for mark, name in self._names.items():
            name.setText(mark_name(mark))
        heavy, light = (way in puzzle.directions for way in (Direction.HEAVY, Direction.LIGHT))
        possible = {Mark.EITHER: heavy and light, Mark.HEAVY: heavy, Mark.LIGHT: light, Mark.GENUINE: True}
        for mark, entry in self._entries.items():
            entry.setVisible(possible[mark] and not is_sorting(puzzle))
        self._places.setVisible(is_sorting(puzzle))
