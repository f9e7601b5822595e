"""Where a teacher collects puzzles into a set. The draft is kept, so one can go and fetch more."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QLabel,
    QLineEdit,
    QListWidget,
    QMenu,
    QPushButton,
    QWidget,
)

from balance_app.errors import InputError
from balance_app.files import file_stem, with_suffix
from balance_app.gui.common.solver_service import SolverService
from balance_app.gui.common.widgets import (
    STRETCH,
    Note,
    Tone,
    add_action,
    ask_for_file,
    button,
    close_button,
    column,
    confirm,
    fit,
    labelled,
    panel,
    row,
    split,
    usual_folder,
)
from balance_app.gui.lessons.item_form import ItemForm
from balance_app.lessons.set_draft import NEW_SET, SetDraft, numbered
from balance_app.lessons.set_file import (
    OLD_SET_SUFFIX,
    SET_SUFFIX,
    as_homework,
    check_count,
    course,
    load_set,
    save_set,
)
from balance_app.lessons.sets import Item, PuzzleSet
from balance_app.play.task import Help
from balance_app.text import _, error_sentence


class SetDialog(QDialog):
    worksheet_wanted = Signal(object)

    def __init__(self, draft: SetDraft, on_show: Item, service: SolverService, parent: QWidget) -> None:
        super().__init__(parent)
        self._on_show = on_show
        self._draft = draft
        self._saved = PuzzleSet()
        self.setWindowTitle(_("Set homework"))
        fit(self, 130, 32)
        self.title = QLineEdit()
        self.list = QListWidget()
        self.list.setAccessibleName(_("Puzzles"))
        self.form = ItemForm(service)
        self.allowed = {
            Help.HINTS: QCheckBox(_("Hints and the coach")),
            Help.PLAN: QCheckBox(_("The solver’s plan and steps")),
            Help.DEDUCTIONS: QCheckBox(_("Deductions")),
        }
        self.note = Note(_("To add other puzzles, close this and set one up. The draft is kept."), Tone.MUTED)
        self._remove = button(_("Remove"), self._remove_item)
        self._up = button(_("Move up"), partial(self._move, -1))
        self._down = button(_("Move down"), partial(self._move, 1))
        self.save_button = button(_("Save…"), self._ask_where, primary=True)
        self._worksheet = button(_("Worksheet…"), self._ask_for_worksheet)
        self._lay_out()
        self.title.textEdited.connect(self._read)
        for box in self.allowed.values():
            box.clicked.connect(self._read)
        self.list.currentRowChanged.connect(self._show_item)
        self.form.edited.connect(self._replace_item)
        self._show(0)
        self._keep(self.puzzles)

    @property
    def puzzles(self) -> PuzzleSet:
        return self._draft.puzzles

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self._keep(self.puzzles)

    def _lay_out(self) -> None:
        add, menu = QPushButton(_("Add")), QMenu(self)
        add.setAutoDefault(False)
        add.setMenu(menu)
        add_action(menu, _("The puzzle in the window"), self.add_puzzle_on_show)
        menu.addSeparator()
        for chapter, group in groupby(course().items, key=lambda item: item.chapter):
            items, submenu = list(map(as_homework, group)), menu.addMenu(chapter)
            add_action(submenu, _("The whole chapter"), partial(self._add, *items))
            submenu.addSeparator()
            for item in items:
                add_action(submenu, item.title, partial(self._add, item))
        left = panel(column(self.list, row(add, self._remove, self._up, self._down)))
        buttons = close_button(self)
        for text, act in (_("New"), partial(self._take, NEW_SET)), (_("Open…"), self._browse):
            buttons.addButton(button(text, partial(self._unless_unsaved, act)), buttons.ButtonRole.ResetRole)
        for control in (self._worksheet, self.save_button):
            buttons.addButton(control, QDialogButtonBox.ButtonRole.ActionRole)
        layout = column(
            row(labelled(_("Title of the set"), self.title), self.title),
            split({left: 42, self.form: 58}, across=True),
            row(QLabel(_("Help allowed")), *self.allowed.values(), STRETCH),
            self.note,
            buttons,
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.save_button.setDefault(True)

    def add_puzzle_on_show(self) -> None:
        self._add(self._on_show)

    def _add(self, *items: Item) -> None:
        self._arrange([*self.puzzles.items, *items], len(self.puzzles.items))

    def _remove_item(self) -> None:
        items, at = list(self.puzzles.items), self.list.currentRow()
        del items[at]
        self._arrange(items, min(at, len(items) - 1))

    def _move(self, step: int) -> None:
        items, at = list(self.puzzles.items), self.list.currentRow()
        items.insert(at + step, items.pop(at))
        self._arrange(items, at + step)

    def _arrange(self, items: Sequence[Item], chosen: int) -> None:
        try:
            check_count(len(items))
        except InputError as error:
            self.note.say(error_sentence(error), Tone.ERROR)
            return
        self._keep(replace(self.puzzles, items=numbered(items)))
        self._show(chosen)

    def _replace_item(self, item: Item) -> None:
        items, at = self.puzzles.items, self.list.currentRow()
        self.list.item(at).setText(f"{at + 1}. {item.name}")
        self._keep(replace(self.puzzles, items=(*items[:at], item, *items[at + 1 :])))

    def _read(self) -> None:
        withheld = tuple(kind for kind, box in self.allowed.items() if not box.isChecked())
        self._keep(replace(self.puzzles, title=self.title.text().strip(), withheld=withheld))

    def _keep(self, shown: PuzzleSet) -> None:
        """Write any edit, and show what another window has changed."""
        try:
            self._draft.keep(shown)
        except InputError as error:
            self.note.say(
                _("The draft is not being kept. {cause}").format(cause=error_sentence(error)), Tone.ERROR
            )
        while self._draft.unread:
            path, cause = self._draft.unread.pop()
            template = _("The draft could not be read, and is kept as {path}. {cause}")
            self.note.say(template.format(path=path, cause=error_sentence(cause)), Tone.ERROR)
        if self.puzzles != shown:
            self._show(max(0, min(self.list.currentRow(), len(self.puzzles.items) - 1)))

    def _show(self, chosen: int) -> None:
        self.title.setText(self.puzzles.title)
        for kind, box in self.allowed.items():
            box.setChecked(kind not in self.puzzles.withheld)
        self.list.setCurrentRow(-1)
        self.list.clear()
        self.list.addItems([f"{number}. {item.name}" for number, item in enumerate(self.puzzles.items, 1)])
        self.list.setCurrentRow(chosen)
        self._show_item()

    def _show_item(self) -> None:
        at, items = self.list.currentRow(), self.puzzles.items
        self.form.show_item(items[at] if 0 <= at < len(items) else None)
        self._remove.setEnabled(at >= 0)
        self._up.setEnabled(at > 0)
        self._down.setEnabled(0 <= at < len(items) - 1)
        for control in (self._worksheet, self.save_button):
            control.setEnabled(bool(items))

    def _ask_for_worksheet(self) -> None:
        self.accept()
        self.worksheet_wanted.emit(self.puzzles)

    def _unless_unsaved(self, act: Callable[[], None]) -> None:
        if self.puzzles.items and self.puzzles != self._saved:
            confirm(
                self, _("Give up this draft? A set that you have saved is not touched."), (_("Give up"), act)
            )
        else:
            act()

    def _take(self, puzzles: PuzzleSet, file: Path | None = None) -> None:
        self._draft.file = file
        self._keep(puzzles)
        self._saved = puzzles
        self._show(0)

    @staticmethod
    def _kinds(*suffixes: str) -> str:
        return _("Sets of puzzles ({patterns})").format(patterns=" ".join(f"*{each}" for each in suffixes))

    def _browse(self) -> None:
        ask_for_file(self, _("Open"), self._kinds(SET_SUFFIX, OLD_SET_SUFFIX), self._open)

    def _open(self, path: Path) -> None:
        try:
            self._take(load_set(path), path)
        except InputError as error:
            self.note.say(error_sentence(error), Tone.ERROR)

    def _ask_where(self) -> None:
        path = self._draft.file or usual_folder() / file_stem(self.puzzles.title)
        if path.suffix.lower() == OLD_SET_SUFFIX:
            path = path.with_suffix(SET_SUFFIX)
        ask_for_file(
            self,
            _("Save as"),
            self._kinds(SET_SUFFIX),
            self._save_to,
            save_as=with_suffix(path, SET_SUFFIX),
            other_suffixes=[OLD_SET_SUFFIX],
        )

    def _save_to(self, path: Path) -> None:
        try:
            save_set(self.puzzles, path)
        except InputError as error:
            self.note.say(error_sentence(error), Tone.ERROR)
        else:
            self._saved, self._draft.file = self.puzzles, path
            news = _("Saved {name}. Give that file to your pupils, who open it with File > Open.")
            self.note.say(news.format(name=path.name), Tone.GOOD)
