"""Above a challenge or a piece of homework: what it asks and, once it is done, its closing line.

It also gives the ending its marks, and asks before anything costs one.
"""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple, cast

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QBoxLayout, QDialog, QFrame, QWidget

from balance_app.gui.common.widgets import STRETCH, Note, button, column, heading, open_dialog, restyle, row
from balance_app.gui.frame import End, PuzzleTab, TabCommand
from balance_app.gui.lessons.controller import LessonController
from balance_app.gui.lessons.refuting_dialog import RefutingDialog
from balance_app.lessons.scoring import (
    Replay,
    Score,
    aids_between,
    marks_in_reach,
    progress,
)
from balance_app.lessons.set_file import closing_line
from balance_app.lessons.sets import Item
from balance_app.lessons.wording import (
    cost_sentence,
    demand,
    marks_line,
    signs,
    unanswered_tree_sentence,
    workbook_title,
)
from balance_app.lessons.workbook import Attempt, Consult, Workbook
from balance_app.play.history import History
from balance_app.play.marks import FROM_SOLVER, Aid, Award, Refutation
from balance_app.play.task import Help, task_of
from balance_app.search import Control
from balance_app.text import _
from balance_app.text.common import abridged, sentences, weighings

_MOST_SHOWN = 600


class CostCheck(QDialog):
    """Escape, Enter or a click elsewhere declines."""

    def __init__(
        self, aids: frozenset[Aid], lost: frozenset[Award], take: Callable[[], None], parent: QWidget
    ) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        cost = cost_sentence(aids, lost)
        helped = not aids.isdisjoint(FROM_SOLVER)
        yes, no = (_("Use the help"), _("Go on by myself")) if helped else (_("Go anyway"), _("Stay here"))
        self.setObjectName("check")
        self.setAccessibleName(cost)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.cost = Note(cost)
        decline = button(no, self.reject, primary=True)
        self.setLayout(column(self.cost, row(STRETCH, button(yes, self.accept), decline)))
        self.accepted.connect(take)
        decline.setDefault(True)
        decline.setFocus()
        self.adjustSize()
        room = parent.window().geometry()
        near = QCursor.pos() if room.contains(QCursor.pos()) else room.center()
        # Clear of the pointer, so that a double click presses neither button.
        gap, left = self.fontMetrics().height(), min(near.x(), room.right() - self.width())
        fits_below = near.y() + gap + self.height() < room.bottom()
        self.move(QPoint(left, near.y() + gap if fits_below else near.y() - gap - self.height()))


class _SoFar(NamedTuple):
    begun: datetime | None = None
    score: Score = Score()
    aids: frozenset[Aid] = frozenset()
    all_solved: bool = False
    """Of homework."""


def _standing(workbook: Workbook, item: Item, attempt: Attempt, control: Control) -> _SoFar:
    replay = Replay(item, attempt, control)
    score, aids = replay.score, frozenset(replay.aids)
    if not (workbook.set and score.solved):
        return _SoFar(attempt.begun, score, aids)
    scores = progress(workbook, control) | {item.id: score}
    return _SoFar(attempt.begun, score, aids, all(each.solved for each in scores.values()))


class TaskBar(QFrame):
    def __init__(self, lessons: LessonController, tab: PuzzleTab[Any]) -> None:
        super().__init__()
        self._lessons = lessons
        self._tab, self._store = tab, tab.store
        self._marked: Attempt | None = None
        self._scored = _SoFar()
        self._agreed: dict[datetime, frozenset[Aid]] = {}
        """For each game, the aids that the player was asked about, and took."""
        self.setObjectName("task")
        self.title, self.text = heading(""), Note()
        self._plan = button(_("Write the plan…"), self._write_plan, primary=True)
        self.refute = button(_("It can’t be done…"), self._claim)
        self._hand_in = button(_("Hand in…"), self._ask_to_hand_in)
        self._next = button("", self._go_on, primary=True)
        leave = button(_("Leave"), lessons.leave, _("Go back to free play. Your work is kept."))
        top = row(self.title, self._plan, self.refute, self._next, self._hand_in, leave)
        top.setStretch(0, 1)
        layout = column(top, self.text)
        layout.setContentsMargins(10, 6, 6, 6)
        self.setLayout(layout)
        cast(QBoxLayout, tab.layout()).insertWidget(0, self)
        tab.store.changed.connect(self.refresh)
        tab.runner.changed.connect(self._mark_free_game)
        tab.controller.consulted.connect(self._consult)
        tab.controller.awaits_consent = self._asks_before_help
        tab.store.awaits_consent = self._asks_before_change
        self.refresh()

    def refresh(self) -> None:
        history = self._store.history
        found = self._lessons.progress_store.attempt(history)
        self.setVisible(task_of(history) is not None)
        if not found:
            self._mark_free_game()
            for control in (self._plan, self.refute, self._next, self._hand_in):
                control.hide()
            self.title.say(_("Homework"))
            self.text.say(
                _("This game belongs to homework that is not on this computer, so it earns no mark.")
            )
            return
        workbook, item, attempt = found
        if attempt != self._marked:
            self._marked = attempt
            job = partial(_standing, workbook, item, attempt)
            self._lessons.service.submit(self, "marks", job, self._take_standing, label=_("Marking"))
        where = workbook_title(workbook) if workbook.set else item.chapter
        items = workbook.puzzles.items
        number = f"{items.index(item) + 1}/{len(items)}" if workbook.set else items.index(item) + 1
        title = abridged(f"{where} · {number}. {item.name}")
        self.title.say(f"{title}   {signs(self._standing_of(attempt).score)}".rstrip())
        self._next.setText(_("Next puzzle") if workbook.set else _("Next challenge"))
        self._hand_in.setVisible(bool(workbook.set))
        self._show_standing(item, self._standing_of(attempt))

    def _standing_of(self, attempt: Attempt) -> _SoFar:
        return self._scored if self._scored.begun == attempt.begun else _SoFar()

    def _show_standing(self, item: Item, standing: _SoFar) -> None:
        _begun, score, _aids, all_solved = standing
        words = closing_line(item) if score.solved else sentences(item.text, demand(item))
        self.text.say(abridged(words, _MOST_SHOWN))
        self.text.setVisible(bool(words))
        finished = _("Every puzzle is solved: hand it in.") if all_solved else ""
        unanswered = unanswered_tree_sentence() if score.whole_tree and not score.solved else ""
        lines = filter(None, [marks_line(item, score), unanswered, finished])
        self._tab.ending.show_marks("\n".join(lines), self._end(item, score))
        self._next.setVisible(not all_solved)
        restyle(self._next, "primary", score.solved)
        restyle(self._hand_in, "primary", all_solved)
        self.refute.setVisible(not score.solved)
        self._plan.setVisible(item.fixed and not score.solved)
        restyle(self, "solved", score.solved)

    def _end(self, item: Item, score: Score) -> End | None:
        """The endings that the game itself knows nothing of."""
        if score.solved and score.weighings is None:
            return End(_("Right: it can’t be done!"))
        if not item.fixed or score.weighings is None or item.kind.weighings_made(self._store.game):
            return None
        took = _("It takes {weighings}.").format(weighings=weighings(score.weighings))
        if score.solved:
            return End(_("Your plan always works!"), took)
        return End.too_many_weighings(took, (_("Try again"), self._write_plan))

    def _mark_free_game(self) -> None:
        tab, history = self._tab, self._store.history
        if task_of(history):
            if not self._lessons.progress_store.attempt(history):
                tab.ending.show_marks("")
            return
        game = self._lessons.free_game(history)
        if challenges := game.follow(history, tab.item, won=tab.is_won, whole_tree=tab.whole_tree):
            self._lessons.count_for(challenges, game)
        unanswered = tab.whole_tree and not (game.score.solved or game.aids & FROM_SOLVER)
        tab.ending.show_marks(unanswered_tree_sentence() if unanswered else marks_line(tab.item, game.score))

    def _take_standing(self, standing: _SoFar) -> None:
        self._scored = standing
        self.refresh()

    def _claim(self) -> None:
        if found := self._lessons.progress_store.attempt(self._store.history):
            dialog = RefutingDialog(found[1], self._lessons.service, self)
            dialog.claimed.connect(self._record)
            open_dialog(dialog)

    def _record(self, claim: Refutation[Any]) -> None:
        self._lessons.record(self._store.history, claim)
        self.refresh()

    def _asks_before_help(self, kind: Help, moves: bool, again: Callable[[], None]) -> bool:
        return self._asks_first(frozenset([Aid(kind), *[Aid.MOVES] * moves]), again)

    def _asks_before_change(self, history: History[Any, Any], go_on: Callable[[], None]) -> bool:
        if not task_of(history):
            return False
        return self._asks_first(aids_between(self._store.history, history) - {Aid.WRONG_ANSWER}, go_on)

    def _asks_first(self, aids: frozenset[Aid], go_on: Callable[[], None]) -> bool:
        """Only if these aids would put a mark out of this game's reach."""
        if not (aids and (found := self._lessons.progress_store.attempt(self._store.history))):
            return False
        _workbook, item, attempt = found
        so_far = self._standing_of(attempt)
        used = so_far.aids.union(
            self._agreed.get(attempt.begun, ()), (Aid(each.help) for each in attempt.consulted)
        )
        lost = marks_in_reach(item, so_far.score, used) - marks_in_reach(item, so_far.score, used | aids)

        def agree() -> None:
            self._agreed[attempt.begun] = used | aids
            go_on()

        if lost:
            CostCheck(aids, lost, agree, self).show()
        return bool(lost)

    def _consult(self, kind: Help) -> None:
        self._lessons.free_game(self._store.history).aids.add(Aid(kind))
        self._lessons.record(self._store.history, Consult(kind))

    def _write_plan(self) -> None:
        self._tab.commands[TabCommand.CHECK_PLAN]()

    def _ask_to_hand_in(self) -> None:
        self._lessons.hand_in()

    def _go_on(self) -> None:
        self._lessons.play_next(self._store.history)
