"""Small pieces that every pane and dialog uses."""

import re
from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from functools import partial
from html import escape
from os.path import lexists
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QFileInfo, QSize, QStandardPaths, Qt, QTimer, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QAction,
    QFocusEvent,
    QKeyEvent,
    QValidator,
)
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QMessageBox,
    QPushButton,
    QSpinBox,
    QSplitter,
    QTextBrowser,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from balance_app.files import with_suffix
from balance_app.gui.common.theme import scaled_font
from balance_app.text import _

K = TypeVar("K", bound=str)

Command = tuple[str, Callable[[], object]]
"""A button's text, and what it does."""

_SPACING_A_POINT = 0.6
_LETTER_TO_DIGIT = 0.9
_MOST_OF_THE_SCREEN = 0.93

STRETCH = None
"""In a `row` or a `column`, the gap that takes up any spare room."""


class Tone(StrEnum):
    PLAIN = "plain"
    MUTED = "muted"
    GOOD = "good"
    ERROR = "error"


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Set a property that the style sheet selects on."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say `text`."""
    if text and QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


class Note(QLabel):
    """Wrapping text that is never taken for markup, whatever a user typed into it."""

    def __init__(self, text: str = "", tone: Tone = Tone.PLAIN) -> None:
        super().__init__(text)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        # A long unbroken word must not widen the window.
        self.setMinimumWidth(1)
        self.setProperty("tone", tone.value)

    def say(self, text: str, tone: Tone = Tone.PLAIN) -> None:
        """Show `text`, and announce it if it is new."""
        restyle(self, "tone", tone.value)
        if text != self.text():
            self.setText(text)
            announce(self, text)


class Transcript(QTextBrowser):
    """Keeps its last lines in view, since those tell of what is on the balance."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setTabChangesFocus(True)
        self.verticalScrollBar().rangeChanged.connect(self._scroll_to_end)

    def show_html(self, html: str) -> None:
        self.setHtml(html)
        self._scroll_to_end()

    def _scroll_to_end(self) -> None:
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())


def add_action(
    menu: QMenu, text: str, act: Callable[[], object], role: QAction.MenuRole = QAction.MenuRole.NoRole
) -> QAction:
    # PySide never frees its wrapper for an action that `addAction(text)` makes.
    action = QAction(text, menu)
    action.setMenuRole(role)  # Or macOS would guess one from the text, and move the action.
    menu.addAction(action)
    action.triggered.connect(lambda: act())
    return action


def button(text: str, action: Callable[[], object], tip: str = "", *, primary: bool = False) -> QPushButton:
    made = QPushButton(text)
    made.setToolTip(tip)
    made.setAutoDefault(False)
    made.setProperty("primary", primary)
    made.clicked.connect(action)
    return made


class NumberField(QSpinBox):
    """A whole number. A plain spin box drops the keys that it dislikes, so that 1000001 becomes 100000."""

    refused = Signal(str)

    def __init__(self, least: int, most: int, value: int = 0) -> None:
        super().__init__()
        self.setRange(least, most)
        self.setValue(value)

    def _number_in(self, text: str) -> int | None:
        if self.specialValueText() and text in ("", self.specialValueText()):
            return self.minimum()
        match = re.fullmatch(r"\d{1,9}|\d{1,3}([, ]\d{3}){1,2}", text.strip())
        number = int(re.sub("[, ]", "", match[0])) if match else None
        return number if number is not None and self.minimum() <= number <= self.maximum() else None

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        state = (
            QValidator.State.Intermediate if self._number_in(text) is None else QValidator.State.Acceptable
        )
        return state, text, position

    def valueFromText(self, text: str) -> int:
        number = self._number_in(text)
        return self.value() if number is None else number

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdigit() and self.text() == self.specialValueText():
            self.selectAll()  # A word such as "no limit" gives way to the number, wherever the cursor is.
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter) or not self._refuse_bad_text():
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._refuse_bad_text()
        super().focusOutEvent(event)

    def _refuse_bad_text(self) -> bool:
        if self._number_in(self.text()) is not None:
            return False
        template = _("“{text}” is not a whole number from {least:,} to {most:,}.")
        problem = template.format(text=self.text()[:30], least=self.minimum(), most=self.maximum())
        self.setValue(self.value())
        self.refused.emit(problem)
        return True


def choice(entries: Mapping[K, str], current: K | None = None) -> QComboBox:
    """A list to choose from, whose data are the keys as plain strings."""
    box = QComboBox()
    box.setMaxVisibleItems(20)
    for key, text in entries.items():
        box.addItem(text, str(key))
    if current is not None:
        box.setCurrentIndex(list(entries).index(current))
    return box


def fill_field(field: QWidget, value: Any) -> None:
    if isinstance(field, NumberField):
        field.setValue(field.minimum() if value is None else value)
    elif isinstance(field, QComboBox):
        field.setCurrentIndex(field.findData(str(value)))
    elif isinstance(field, QLineEdit):
        field.setText(str(value))
    else:
        field.setProperty("checked", value)


def value_in(field: QWidget) -> Any:
    if isinstance(field, NumberField):
        return None if field.specialValueText() and field.value() == field.minimum() else field.value()
    if isinstance(field, QLineEdit):
        return field.text()
    return field.currentData() if isinstance(field, QComboBox) else field.property("checked")


def heading(text: str) -> Note:
    note = Note(text)
    note.setFont(scaled_font(1.05, bold=True))
    return note


def paragraph(text: str, colour: str) -> str:
    """Plain `text` as HTML."""
    return f"<p style='color: {colour}'>{escape(text)}</p>"


def section(title: str, lines: Iterable[str]) -> str:
    """Plain `lines` under a bold `title`, as HTML."""
    return "<p>" + "<br>".join([f"<b>{escape(title)}</b>", *map(escape, lines)]) + "</p>"


def ok_cancel(dialog: QDialog) -> QDialogButtonBox:
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def close_button(dialog: QDialog) -> QDialogButtonBox:
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    return buttons


def split(shares: Mapping[QWidget, int], *, across: bool) -> QSplitter:
    """Widgets side by side or one above another, with the room divided by their shares."""
    splitter = QSplitter(Qt.Orientation.Horizontal if across else Qt.Orientation.Vertical)
    splitter.setChildrenCollapsible(False)
    splitter.setHandleWidth(10)
    for widget in shares:
        splitter.addWidget(widget)
    splitter.setSizes([100 * share for share in shares.values()])
    return splitter


def labelled(text: str, field: QWidget) -> QLabel:
    """A label that gives `field` its accessible name."""
    label = QLabel(text)
    label.setBuddy(field)
    field.setAccessibleName(text)
    return label


def table_view(name: str, header: list[str]) -> QTreeWidget:
    """Rows in columns, of which the first takes the spare room."""
    table = QTreeWidget()
    table.setObjectName("table")
    table.setAccessibleName(name)
    table.setHeaderLabels(header)
    table.setRootIsDecorated(False)
    table.setAllColumnsShowFocus(True)
    table.header().setStretchLastSection(False)
    table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    table.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    return table


def children_of(item: QTreeWidgetItem) -> list[QTreeWidgetItem]:
    return [child for index in range(item.childCount()) if (child := item.child(index))]


def row(*parts: QWidget | QLayout | None) -> QBoxLayout:
    return _fill(QHBoxLayout(), parts)


def column(*parts: QWidget | QLayout | None) -> QBoxLayout:
    return _fill(QVBoxLayout(), parts)


def _fill(box: QBoxLayout, parts: tuple[QWidget | QLayout | None, ...]) -> QBoxLayout:
    box.setSpacing(round(_SPACING_A_POINT * QApplication.font().pointSizeF()))
    for part in parts:
        if part is STRETCH:
            box.addStretch()
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part)
    return box


def export_buttons(copy: Callable[[], object], export: Callable[[], object]) -> QBoxLayout:
    """They stand beside each tree of the solver's."""
    return row(
        button(_("Copy answer"), copy, _("Copy the answer in words, ready to post")),
        button(_("Export…"), export),
    )


def panel(layout: QLayout) -> QWidget:
    """A widget that holds `layout` with no margins."""
    widget = QWidget()
    layout.setContentsMargins(0, 0, 0, 0)
    widget.setLayout(layout)
    return widget


def letters(widget: QWidget, count: int) -> int:
    """Their width. A Chinese font's average letter is twice as wide, so this goes by a digit."""
    return round(count * widget.fontMetrics().horizontalAdvance("0") * _LETTER_TO_DIGIT)


def fit(dialog: QDialog, across: int, lines: int) -> None:
    """Make room for so many letters and lines, as far as the screen allows."""
    wanted = QSize(letters(dialog, across), dialog.fontMetrics().lineSpacing() * lines)
    dialog.resize(wanted.boundedTo(dialog.screen().availableSize() * _MOST_OF_THE_SCREEN))


def open_dialog(dialog: QDialog) -> None:
    """Show a dialog without a nested event loop, and delete it when it closes."""
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()


def show_problem(parent: QWidget, text: str, details: str = "") -> None:
    box = QMessageBox(QMessageBox.Icon.Warning, _("Balance Lab"), text, QMessageBox.StandardButton.Ok, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDetailedText(details)
    open_dialog(box)


def confirm(parent: QWidget, text: str, destructive: Command, *, safer: Command | None = None) -> None:
    """Ask before destroying something. Enter takes the `safer` way, or cancels."""
    cancel = QMessageBox.StandardButton.Cancel
    box = QMessageBox(QMessageBox.Icon.Question, _("Balance Lab"), text, cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(cancel)
    box.addButton(destructive[0], QMessageBox.ButtonRole.DestructiveRole).clicked.connect(destructive[1])
    if safer:
        box.setDefaultButton(box.addButton(safer[0], QMessageBox.ButtonRole.AcceptRole))
        # Once the box has gone, since this may open a dialog of its own.
        box.accepted.connect(lambda: QTimer.singleShot(0, parent, safer[1]))
    open_dialog(box)


def usual_folder(last_used: str = "") -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return next(
        (Path(each) for each in (last_used, documents) if each and QFileInfo(each).isDir()), Path.home()
    )


def ask_for_file(
    parent: QWidget,
    title: str,
    kinds: str,
    chosen: Callable[[Path], None],
    *,
    save_as: Path | None = None,
    other_suffixes: Iterable[str] = (),
    folder: Path | None = None,
) -> QFileDialog:
    """Ask for a file to open or, given a name to suggest, for one to write.

    The suggested suffix is added to a name that ends neither in it nor in one of the `other_suffixes`.
    """
    dialog = QFileDialog(parent, title, str(save_as.parent if save_as else folder or ""), kinds)
    if save_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(save_as.suffix)
        dialog.selectFile(save_as.name)
        chosen = partial(_save_with_suffix, parent, chosen, [save_as.suffix, *other_suffixes])
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.fileSelected.connect(lambda name: chosen(Path(name)))
    open_dialog(dialog)
    return dialog


def _save_with_suffix(parent: QWidget, save: Callable[[Path], None], suffixes: list[str], path: Path) -> None:
    """Qt adds no suffix to a name with a dot in it, such as J. Smith, so it has not asked about that file."""
    whole = with_suffix(path, *suffixes)
    if whole != path and lexists(whole):
        question = _("{name} already exists. Replace it?").format(name=whole.name)
        QTimer.singleShot(0, parent, partial(confirm, parent, question, (_("Replace"), partial(save, whole))))
    else:
        save(whole)
