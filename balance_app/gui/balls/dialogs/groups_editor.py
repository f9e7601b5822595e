"""Saying what is hidden in which group of balls, a line at a time."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLineEdit, QWidget

from balance_app.balls.model.possibility import Possibility, Repeat
from balance_app.balls.model.puzzle import MAX_FAKES
from balance_app.errors import MalformedError
from balance_app.gui.common.widgets import (
    STRETCH,
    Note,
    NumberField,
    Tone,
    button,
    choice,
    column,
    panel,
    row,
)
from balance_app.text import _

MOST_LINES = 12


class GroupLine(NamedTuple):
    """A line joined by “or” starts another possibility, and its last three fields are about all of that."""

    joint: QComboBox
    balls: QLineEdit
    heavy: NumberField
    light: NumberField
    others: QLineEdit
    label: QLineEdit
    repeat: QComboBox
    otherwise: QCheckBox

    def possibility(self, hide: dict[str, tuple[int, ...]]) -> Possibility:
        repeat = Repeat(self.repeat.currentData()) if self.repeat.currentData() else None
        return Possibility(hide, self.label.text(), repeat, self.otherwise.isChecked())

    def differences(self) -> tuple[int, ...]:
        words = re.split(r"[\s,;、]+", unicodedata.normalize("NFKC", self.others.text()).replace("−", "-"))
        if odd := [word for word in words if not re.fullmatch(r"([+-]?[0-9]{1,9})?", word)]:
            raise MalformedError(
                "“{text}” is not a whole number. Write differences as 2 -3.", field="hide", text=odd[0][:30]
            )
        return (1,) * self.heavy.value() + (-1,) * self.light.value() + tuple(map(int, filter(None, words)))


class GroupsEditor(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[GroupLine] = []
        self._options: list[QWidget] = []
        """For each line, the panel that holds its `repeat` and `otherwise`."""
        self._too_many: tuple[Possibility, ...] = ()
        self._needs_names = False
        self._titles = (
            "",
            _("Among balls"),
            _("Heavy"),
            _("Light"),
            _("Other differences"),
            _("Name of the possibility"),
        )
        self._grid = QGridLayout()
        self._headings = [Note(title, Tone.MUTED) for title in self._titles]
        for place, heading in enumerate(self._headings):
            self._grid.addWidget(heading, 0, place)
        self._notice = Note(tone=Tone.MUTED)
        self._more = button(_("Add a line"), self._add_blank)
        layout = column(
            self._grid, self._notice, row(self._more, button(_("Remove the last"), self._remove), STRETCH)
        )
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def show_possibilities(self, possibilities: Sequence[Possibility]) -> None:
        """More than fit here, from a file, are kept as they are."""
        while self.lines:
            self._drop_last()
        count = sum(len(each.hide) or 1 for each in possibilities)
        self._too_many = tuple(possibilities) if count > MOST_LINES else ()
        for each in () if self._too_many else possibilities:
            for number, (balls, hidden) in enumerate(each.hide.items() or [("", ())]):
                self._add(balls, hidden, None if number else each)
        self._tidy()

    def possibilities(self) -> tuple[Possibility, ...]:
        """Raises `InputError` for a line that cannot be read."""
        ways: list[tuple[dict[str, tuple[int, ...]], GroupLine]] = []
        for line in self.lines:
            if not ways or line.joint.currentData() == "or":
                ways.append(({}, line))
            balls, hidden, groups = line.balls.text().strip(), line.differences(), ways[-1][0]
            if hidden and not balls:
                raise MalformedError("Say which balls each line is about, such as 1-4 7.", field="hide")
            if balls:
                groups[balls] = groups.get(balls, ()) + hidden
        return self._too_many or tuple(first.possibility(groups) for groups, first in ways)

    def ask_for_names(self, needed: bool) -> None:
        if needed != self._needs_names:
            self._needs_names = needed
            self._tidy()

    def _add_blank(self) -> None:
        self._add("", (1,), None)
        self.lines[-1].balls.setFocus()
        self._tidy()

    def _add(self, balls: str, hidden: Sequence[int], starts: Possibility | None) -> None:
        """`starts` is the possibility of which this is the first line, if it is."""
        plain, whole = set(hidden) <= {1, -1}, starts or Possibility({})
        places = {
            "": _("Only at these balls"),
            Repeat.ROW: _("Anywhere along a row"),
            Repeat.RING: _("Anywhere round a ring"),
        }
        line = GroupLine(
            choice({"and": _("and"), "or": _("or else")}, "or" if starts or not self.lines else "and"),
            QLineEdit(balls),
            NumberField(0, MAX_FAKES, hidden.count(1) if plain else 0),
            NumberField(0, MAX_FAKES, hidden.count(-1) if plain else 0),
            QLineEdit("" if plain else " ".join(map(str, hidden))),
            QLineEdit(whole.label),
            choice(places, whole.repeat),
            QCheckBox(_("Anything that the others leave")),
        )
        self.lines.append(line)
        line.balls.setPlaceholderText("1-4 7")
        line.others.setToolTip(
            _(
                "Each number is one more fake, that much heavier or lighter. For whole masses, on pans "
                "that need not hold equally many, add extra genuine balls to stand for the empty places."
            )
        )
        for place, (field, title) in enumerate(zip(line, self._titles, strict=False)):
            field.setAccessibleName(title or _("How this line is joined"))
            # The row after each line is kept free for the options of a possibility that ends there.
            self._grid.addWidget(field, 2 * len(self.lines) - 1, place)
        line.repeat.setAccessibleName(_("Where this possibility may lie"))
        line.repeat.setToolTip(_("The balls lie in order, and the same pattern may start at any of them."))
        line.otherwise.setChecked(whole.otherwise)
        line.otherwise.setToolTip(_("Leave out the cases that another possibility has: “anything else”."))
        self._options.append(panel(row(line.repeat, line.otherwise, STRETCH)))
        self._options[-1].setParent(self)
        line.otherwise.toggled.connect(self._tidy)
        for box in (line.joint, line.repeat):
            box.currentIndexChanged.connect(self._tidy)
        for text in (line.balls, line.others, line.label):
            text.textChanged.connect(self._tidy)
        for number in (line.heavy, line.light):
            number.valueChanged.connect(self._tidy)

    def _remove(self) -> None:
        self._too_many = ()
        self._drop_last()
        self._tidy()

    def _drop_last(self) -> None:
        for field in (*self.lines.pop(), self._options.pop()) if self.lines else ():
            self._grid.removeWidget(field)
            field.deleteLater()

    def _tidy(self) -> None:
        firsts = [line for line in self.lines if line is self.lines[0] or line.joint.currentData() == "or"]
        # Beside a lone possibility, the field would be taken for the name of its first group.
        named = (
            self._needs_names
            or len(firsts) > 1
            or any(line.label.text() or line.label.hasFocus() for line in firsts)
        )
        self._headings[-1].setVisible(named)
        for line in self.lines:
            line.joint.setVisible(line is not self.lines[0])
            line.label.setVisible(named and line in firsts)
        self._place_options(firsts)
        self._notice.setVisible(bool(self._too_many))
        self._notice.setText(
            _("The file’s {count} possibilities are too many to edit here.").format(count=len(self._too_many))
        )
        self._more.setEnabled(len(self.lines) < MOST_LINES and not self._too_many)
        self.changed.emit()

    def _place_options(self, firsts: list[GroupLine]) -> None:
        """Put each possibility's options under its last line, on screen and in the tab order."""
        starts = [self.lines.index(line) for line in firsts]
        for number, options in enumerate(self._options):
            self._grid.removeWidget(options)
            options.setVisible(number in starts)
        order: list[QWidget] = []
        for start, end in pairwise([*starts, len(self.lines)]):
            first = self.lines[start]
            self._grid.addWidget(self._options[start], 2 * end, 1, 1, len(self._titles) - 1)
            first.otherwise.setVisible(len(firsts) > 1 or first.otherwise.isChecked())
            order += (field for line in self.lines[start:end] for field in line[: len(self._titles)])
            order += first.repeat, first.otherwise
        # A new widget comes last in the dialog's tab order, unless it is told otherwise.
        for earlier, later in pairwise([self._more, *order, self._more] if order else []):
            self.setTabOrder(earlier, later)
