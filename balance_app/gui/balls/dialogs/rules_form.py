"""The three questions that make a puzzle, as fields made from the table of rules."""

import re
from collections.abc import Mapping
from typing import cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLabel, QLineEdit, QWidget

from balance_app.balls import Direction, Goal, Puzzle
from balance_app.balls.formats.puzzle_file import PuzzleFile
from balance_app.balls.model.groups import check_groups
from balance_app.balls.model.possibility import Possibility
from balance_app.balls.model.puzzle import Scale
from balance_app.balls.model.tree import MAX_TREE_DEPTH
from balance_app.gui.balls.dialogs.groups_editor import GroupsEditor
from balance_app.gui.balls.dialogs.names_editor import NamesEditor
from balance_app.gui.common.widgets import (
    Note,
    NumberField,
    Tone,
    choice,
    fill_field,
    heading,
    labelled,
    value_in,
)
from balance_app.text import _
from balance_app.text.balls.rules import Rule, Topic, rules

_REPLACED_BY_GROUPS = "fakes", "fake", "maybe_none"


class RulesForm(QWidget):
    """A field that is not on show counts as left at its default."""

    changed = Signal()
    refused = Signal(str)

    def __init__(self, stated: PuzzleFile) -> None:
        super().__init__()
        self.fields: dict[str, QWidget] = {}
        self.grouped = QCheckBox(_("Fakes in certain groups or side by side, or of different masses"))
        self.groups = GroupsEditor()
        self.named = QCheckBox(_("Give groups of balls a name and a colour"))
        self.names = NamesEditor()
        self.bags = Note(_("To take several coins from each of some bags, use the Weights tab."), Tone.MUTED)
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._lay_out()
        self.show_puzzle(stated)
        self.grouped.toggled.connect(self._start_groups)
        cast(QComboBox, self.fields["goal"]).activated.connect(self._ask_for_names)
        for signal in self.groups.changed, self.names.changed, self.named.toggled:
            signal.connect(self._follow)

    def _lay_out(self) -> None:
        allowed = Rule(
            "weighings",
            range(MAX_TREE_DEPTH + 1),
            _("Weighings allowed"),
            unset=_("the fewest possible"),
            topic=Topic.ASKED,
        )
        for topic, question in (
            (Topic.HIDDEN, _("Which balls may be fake?")),
            (Topic.ASKED, _("What is asked?")),
            (Topic.INSTRUMENT, _("What do you weigh with?")),
        ):
            self._form.addRow(heading(question))
            for rule in (*rules(), allowed):
                if rule.topic is topic:
                    self._add_row(rule)
            if topic is Topic.HIDDEN:
                self._form.addRow(self.grouped)
                self._form.addRow(self.groups)
                self._form.addRow(self.named)
                self._form.addRow(self.names)
        self._form.addRow(self.bags)
        self._add_row(Rule("title", None, _("Title"), takes_text=True))

    def _add_row(self, rule: Rule) -> None:
        field: QWidget
        if rule.takes_text:
            field = QLineEdit()
            field.textChanged.connect(self._follow)
        elif isinstance(rule.values, range):
            # The number below the least stands for "unset".
            field = NumberField(rule.values[0] - bool(rule.unset), rule.values[-1])
            field.setSpecialValueText(rule.unset)
            field.valueChanged.connect(self._follow)
            field.refused.connect(self.refused)
        elif rule.values:
            field = choice(rule.values)
            field.currentIndexChanged.connect(self._follow)
        else:
            field = QCheckBox(rule.label)
            field.toggled.connect(self._follow)
        field.setToolTip(rule.help if rule.takes_text else "")
        label = _("Fakes (such as 2, 0-2, any)") if rule.name == "fakes" else rule.label
        if isinstance(field, QCheckBox):
            self._form.addRow(field)
        else:
            self._form.addRow(labelled(label, field), field)
        self.fields[rule.name] = field

    def show_puzzle(self, stated: PuzzleFile) -> None:
        puzzle, blocked = stated.puzzle, self.blockSignals(True)
        for name, field in self.fields.items():
            fill_field(field, getattr(stated if name in stated._fields else puzzle, name))
        self.groups.show_possibilities(puzzle.possibility)
        self.grouped.setChecked(bool(puzzle.possibility))
        self.names.show_groups(stated.groups)
        self.named.setChecked(bool(stated.groups))
        self.blockSignals(blocked)
        self._follow()

    def read(self) -> PuzzleFile:
        """Raises `InputError`."""
        values = {name: value_in(field) for name, field in self.fields.items() if self._applies(name)}
        title, weighings = values.pop("title"), values.pop("weighings")
        possibilities = self.groups.possibilities() if self.grouped.isChecked() else ()
        puzzle = Puzzle(**values, possibility=possibilities)
        check_groups(puzzle, names := self.names.groups() if self.named.isChecked() else ())
        return PuzzleFile(puzzle, " ".join(title.split()), weighings, names)

    def _applies(self, name: str) -> bool:
        goal = Goal(value_in(self.fields["goal"]))
        if name in _REPLACED_BY_GROUPS:
            return not self.grouped.isChecked()
        return {"how_many": goal.points, "ball": goal is Goal.BALL}.get(name, True)

    def _start_groups(self, grouped: bool) -> None:
        """The first line says what the fields that it replaces said, as far as one line can."""
        if grouped and not (self.groups.lines or self.groups.possibilities()):
            balls, fakes, fake = (value_in(self.fields[name]) for name in ("balls", "fakes", "fake"))
            count = min(int(fakes), balls) if re.fullmatch("[1-9][0-9]?", fakes) else 1
            label = "A" if value_in(self.fields["goal"]) == Goal.WHICH else ""
            hide = {f"1-{balls}": (-1 if fake == Direction.LIGHT else 1,) * count}
            self.groups.show_possibilities([Possibility(hide, label)])
        self._follow()

    def _ask_for_names(self) -> None:
        """The goal of saying which possibility is true needs the lines in which they are named."""
        if value_in(self.fields["goal"]) == Goal.WHICH:
            self.grouped.setChecked(True)
        self._follow()

    def _follow(self) -> None:
        for name, field in self.fields.items():
            self._form.setRowVisible(field, self._applies(name))
        self.groups.ask_for_names(value_in(self.fields["goal"]) == Goal.WHICH)
        self._form.setRowVisible(self.groups, self.grouped.isChecked())
        self._form.setRowVisible(self.bags, value_in(self.fields["scale"]) == Scale.DIGITAL)
        self._form.setRowVisible(self.names, self.named.isChecked())
        self.changed.emit()

    def reword(self, fakes: int) -> None:
        for rule in rules(fakes):
            field = self.fields[rule.name]
            label = self._form.labelForField(field)
            if (
                isinstance(rule.values, Mapping)
                and isinstance(field, QComboBox)
                and isinstance(label, QLabel)
            ):
                label.setText(rule.label)
                field.setAccessibleName(rule.label)
                for index, wording in enumerate(rule.values.values()):
                    field.setItemText(index, wording)
