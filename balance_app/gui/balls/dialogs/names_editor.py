"""Giving groups of balls a name and a colour, a line at a time."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from balance_app.balls.model.groups import LONGEST_GROUP_NAME, MOST_GROUPS, Colour, NamedGroup
from balance_app.gui.common.widgets import choice, column, labelled, panel, row
from balance_app.text import _, pgettext
from balance_app.text.balls.groups import colour_names


class NameLine(NamedTuple):
    balls: QLineEdit
    colour: QComboBox
    name: QLineEdit


class NamesEditor(QWidget):
    """There is always one blank line after those in use, so it needs no buttons."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.lines = [NameLine(QLineEdit(), choice(colour_names(), each), QLineEdit()) for each in Colour][
            :MOST_GROUPS
        ]
        self._rows = [self._row(line) for line in self.lines]
        self.setLayout(layout := column(*self._rows))
        layout.setContentsMargins(0, 0, 0, 0)

    def _row(self, line: NameLine) -> QWidget:
        line.balls.setPlaceholderText("1-4 7")
        line.name.setPlaceholderText(_("its colour"))
        line.name.setMaxLength(LONGEST_GROUP_NAME)
        for signal in line.balls.textChanged, line.name.textChanged, line.colour.currentIndexChanged:
            signal.connect(self._tidy)
        titles = pgettext("which", "Balls"), _("Colour"), pgettext("of a group", "Name")
        pairs = ((labelled(title, field), field) for title, field in zip(titles, line, strict=True))
        return panel(row(*(part for pair in pairs for part in pair)))

    def show_groups(self, groups: Sequence[NamedGroup]) -> None:
        for at, (line, colour) in enumerate(zip(self.lines, Colour, strict=False)):
            group = groups[at] if at < len(groups) else NamedGroup("", colour)
            line.balls.setText(group.balls)
            line.colour.setCurrentIndex(list(Colour).index(group.colour))
            line.name.setText(group.name)
        self._tidy()

    def groups(self) -> tuple[NamedGroup, ...]:
        return tuple(
            NamedGroup(
                line.balls.text().strip(),
                Colour(line.colour.currentData()),
                " ".join(line.name.text().split()),
            )
            for line in self.lines
            if _in_use(line)
        )

    def _tidy(self) -> None:
        last = max((at for at, line in enumerate(self.lines) if _in_use(line)), default=-1)
        for at, shown in enumerate(self._rows):
            shown.setVisible(at <= last + 1)
        self.changed.emit()


def _in_use(line: NameLine) -> bool:
    return bool(line.balls.text().strip() or line.name.text().strip())
