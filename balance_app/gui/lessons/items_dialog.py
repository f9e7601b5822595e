"""The challenges, or some homework, with the marks so far."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QTreeWidgetItem, QWidget

from balance_app.gui.common.solver_service import SolverService
from balance_app.gui.common.theme import scaled_font
from balance_app.gui.common.widgets import (
    Note,
    Tone,
    button,
    choice,
    close_button,
    column,
    fit,
    row,
    table_view,
)
from balance_app.lessons.scoring import Score, progress
from balance_app.lessons.sets import Item
from balance_app.lessons.wording import (
    allowed_sentence,
    awards_phrase,
    level_name,
    marks_legend,
    result_phrase,
    workbook_title,
)
from balance_app.lessons.workbook import COURSE, Workbook
from balance_app.play.kind import AnyKind
from balance_app.play.marks import Award
from balance_app.play.task import Task
from balance_app.text import _
from balance_app.text.common import abridged, sentences


class ItemsDialog(QDialog):
    chosen = Signal(object, object)
    """A `Workbook`, and an `Item` of it to play."""
    hand_in_wanted = Signal(object)
    file_wanted = Signal()

    def __init__(
        self,
        workbooks: list[Workbook],
        key: str,
        task: Task | None,
        kind: AnyKind,
        service: SolverService,
        parent: QWidget,
    ) -> None:
        super().__init__(parent)
        self._workbooks = workbooks
        self._task = task
        self._kind = kind
        self._service = service
        self._rows: dict[QTreeWidgetItem, Item] = {}
        self.setWindowTitle(_("Challenges or homework"))
        fit(self, 104, 34)
        titles = {each.key: abridged(workbook_title(each), 80) for each in workbooks}
        self.which = choice(titles, key if key in titles else COURSE)
        self.which.setAccessibleName(_("Challenges or homework"))
        self.which.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.summary = Note()
        self.table = table_view(_("Puzzles"), [_("Puzzle"), _("Level"), _("Marks")])
        self.table.setItemsExpandable(False)
        self.note = Note()
        self.note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.note.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self._begin = button(_("Start"), self.accept, primary=True)
        self._hand_in = button(_("Hand in…"), self._ask_to_hand_in)
        buttons = close_button(self)
        buttons.addButton(
            button(_("Open homework…"), self._ask_for_file), QDialogButtonBox.ButtonRole.ResetRole
        )
        for control in (self._hand_in, self._begin):
            buttons.addButton(control, QDialogButtonBox.ButtonRole.ActionRole)
        top = row(self.which, self.summary)
        top.setStretch(1, 1)
        self.setLayout(column(top, self.table, Note(marks_legend(), Tone.MUTED), self.note, buttons))
        self.which.setVisible(len(workbooks) > 1)
        self._begin.setDefault(True)
        self.which.currentIndexChanged.connect(self._list)
        self.table.currentItemChanged.connect(self._describe)
        self.table.itemDoubleClicked.connect(self.accept)
        self._list()
        self.table.setFocus()

    @property
    def _workbook(self) -> Workbook:
        return self._workbooks[self.which.currentIndex()]

    @property
    def _item(self) -> Item | None:
        return next((item for line, item in self._rows.items() if line is self.table.currentItem()), None)

    def _list(self) -> None:
        self._rows = {}
        self.table.clear()
        self.summary.clear()
        chapter = None
        for number, item in enumerate(self._workbook.puzzles.items, 1):
            if item.chapter != (chapter.text(0) if chapter else ""):
                chapter = self._chapter(item.chapter) if item.chapter else None
            line = QTreeWidgetItem([f"{number}. {item.name}", level_name(item.level) if item.level else ""])
            (chapter.addChild if chapter else self.table.addTopLevelItem)(line)
            self._rows[line] = item
        self.table.expandAll()
        self.table.setColumnHidden(1, not any(item.level for item in self._rows.values()))
        self._describe()
        self._hand_in.setVisible(bool(self._workbook.set))
        job, failed = partial(progress, self._workbook), partial(self.summary.say, tone=Tone.ERROR)
        self._service.submit(self, "marks", job, self._show_marks, label=_("Marking"), failed=failed)

    def _chapter(self, title: str) -> QTreeWidgetItem:
        line = QTreeWidgetItem(self.table, [title])
        line.setFont(0, scaled_font(1.0, bold=True))
        return line

    def _show_marks(self, scores: dict[str, Score]) -> None:
        workbook, task = self._workbook, self._task
        for line, item in self._rows.items():
            score = scores[item.id]
            unmarked = _("solved with the solver’s moves") if score.solved else result_phrase(item, score)
            line.setText(2, awards_phrase(score.awards) or (unmarked if score.tries else ""))
        done = {
            key
            for key, score in scores.items()
            if Award.WON in score.awards or (workbook.set and score.solved)
        }
        count = _("{solved} of {count} solved").format(solved=len(done), count=len(scores))
        aside = allowed_sentence(workbook.puzzles) if workbook.set else _("Take them in any order.")
        self.summary.say(f"{count} · {aside}")
        if self._item is None:
            in_hand = task.item if task and task.workbook == workbook.key else None

            def rank(line: QTreeWidgetItem) -> tuple[bool, ...]:
                """Homework is taken in order, but the challenges begin with the game on show."""
                item = self._rows[line]
                return item.id != in_hand, item.id in done, not workbook.set and item.kind is not self._kind

            self.table.setCurrentItem(min(self._rows, key=rank))

    def _describe(self) -> None:
        item = self._item
        self._begin.setEnabled(item is not None)
        self.note.say(abridged(sentences(item.statement, item.text), 500) if item else "")

    def _ask_to_hand_in(self) -> None:
        self.reject()
        self.hand_in_wanted.emit(self._workbook)

    def _ask_for_file(self) -> None:
        self.reject()
        self.file_wanted.emit()

    def accept(self) -> None:
        if item := self._item:
            super().accept()
            self.chosen.emit(self._workbook, item)
