"""How a game ended, its marks, and the ways on. It takes the place of the line under the instrument."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QFrame, QWidget

from balance_app.gui.common.theme import scaled_font
from balance_app.gui.common.widgets import STRETCH, Command, Note, Tone, button, column, restyle, row
from balance_app.lessons.wording import marks_legend
from balance_app.text import _

_MOST_WAYS = 3


class End(NamedTuple):
    """The first of the `ways` on is the one that is suggested."""

    headline: str
    comment: str = ""
    ways: Sequence[Command] = ()
    won: bool = True

    @classmethod
    def too_many_weighings(cls, comment: str, again: Command) -> "End":
        return cls(_("Too many weighings"), comment, [again], won=False)


class Ending(QFrame):
    def __init__(self, message: QWidget) -> None:
        super().__init__()
        self.setObjectName("ending")
        self.of_game: End | None = None
        self._of_task: End | None = None
        self._interrupted = False
        self._message = message
        self.headline, self.comment, self.marks = Note(), Note(), Note()
        self.marks.setToolTip(marks_legend())
        self.headline.setFont(scaled_font(1.4, bold=True))
        self._ways = [button("", partial(self._take, at), primary=not at) for at in range(_MOST_WAYS)]
        self.setLayout(column(self.headline, self.comment, self.marks, row(*self._ways, STRETCH)))
        self.hide()

    def show_game(self, end: End | None, *, interrupted: bool) -> None:
        """It is `interrupted` while the line under the instrument has something to say."""
        self.of_game, self._interrupted = end, interrupted
        self._refresh()

    def show_marks(self, marks: str, end: End | None = None) -> None:
        """A challenge can `end` in a way that the game itself knows nothing of."""
        self._of_task = end
        self.marks.say(marks)
        self.marks.setVisible(bool(marks))
        self._refresh()

    @property
    def _end(self) -> End | None:
        ends = filter(None, [self.of_game, self._of_task])
        return None if self._interrupted else max(ends, key=lambda end: end.won, default=None)

    def focus_first_way(self) -> None:
        if self._ways[0].isVisible():
            self._ways[0].setFocus()

    def _refresh(self) -> None:
        if end := self._end:
            self.headline.say(
                f"{'✓' if end.won else '✗'} {end.headline}", Tone.GOOD if end.won else Tone.ERROR
            )
            self.comment.say(end.comment)
            self.comment.setVisible(bool(end.comment))
            restyle(self, "failed", not end.won)
            for at, way in enumerate(self._ways):
                way.setText(end.ways[at][0] if at < len(end.ways) else "")
                way.setVisible(at < len(end.ways))
        self._message.setVisible(end is None)
        self.setVisible(end is not None)

    def _take(self, at: int) -> None:
        if end := self._end:
            end.ways[at][1]()
