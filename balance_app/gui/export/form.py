"""The choices of an export, each with room below it for what is wrong with it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple, cast

from PySide6.QtCore import QLocale, Signal
from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from balance_app.errors import InputError
from balance_app.export import Format, Noun, Options, Paper, Scope, Style, Subject
from balance_app.export.formats import PICTURES, STYLED
from balance_app.export.options import MOST_TITLE_LENGTH, Route
from balance_app.export.sheet import SheetSubject
from balance_app.gui.common.widgets import STRETCH, Note, NumberField, Tone, column, labelled, panel
from balance_app.lessons.worksheet import Worksheet
from balance_app.text import N_, _, error_sentence
from balance_app.text.language import pgettext


class StyleAndNoun(NamedTuple):
    """The choices that are remembered from one export to the next."""

    style: Style = Style.TREE
    noun: Noun = Noun.BALLS

    def within(self, subject: Subject, form: Format) -> "StyleAndNoun":
        """These choices, with the default in place of any that the subject or the format cannot take."""
        return StyleAndNoun(
            self.style if form in STYLED and self.style in subject.styles else Style.TREE,
            self.noun if subject.has_noun and form is not Format.JSON else Noun.BALLS,
        )


FORMAT_NAMES = {
    Format.PNG: N_("Picture (PNG)"),
    Format.SVG: N_("Drawing (SVG)"),
    Format.PDF: N_("Pages (PDF)"),
    Format.HTML: N_("Web page (HTML)"),
    Format.TEXT: N_("Plain text"),
    Format.MARKDOWN: N_("Markdown"),
    Format.CSV: N_("Table (CSV)"),
    Format.DOT: N_("Graphviz (DOT)"),
    Format.JSON: N_("Data (JSON)"),
}
"""The formats' names, in the order in which they are offered."""
_MOST_DEPTH = 300
_FOR_PROGRAMS = (Format.CSV, Format.DOT, Format.JSON)
_SCOPE_NAMES = {
    Scope.GAME: N_("My game"),
    Scope.CHOSEN: N_("One solution, step by step"),
    Scope.SOLUTIONS: N_("All the solutions"),
    Scope.TREE: N_("The whole tree"),
    Scope.EXPANDED: N_("The tree as it is expanded"),
}
_STYLE_NAMES = {
    Style.TREE: N_("A tree"),
    Style.WORDS: N_("Steps in words"),
    Style.SIZES: N_("Sizes: 9(3,3,3)"),
}


def usual_paper() -> Paper:
    return (
        Paper.LETTER
        if QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
        else Paper.A4
    )


class ExportForm(QWidget):
    """A choice that the format has no use for is hidden, and counts as not made."""

    changed = Signal()
    scope_changed = Signal()

    def __init__(self, subjects: Sequence[Subject], kind: Format | None, wording: StyleAndNoun) -> None:
        super().__init__()
        self.wording = wording
        """What the user last chose, even while it does not apply."""
        self._contents = [(subject, scope) for subject in subjects for scope in subject.scopes]
        self._routes: list[Route] = []
        self.scope_box = _combo([subject.name or _(_SCOPE_NAMES[scope]) for subject, scope in self._contents])
        self.format_box = _combo([])
        self.subtree_box = _combo([])
        self.style_box = _combo([])
        self.noun_box = _combo(
            [pgettext("noun", "Balls"), pgettext("noun", "Coins"), pgettext("noun", "Parts")]
        )
        self.noun_box.setCurrentIndex(list(Noun).index(wording.noun))
        self.depth_box = NumberField(0, _MOST_DEPTH)
        # Or typing 3001 would choose 300 on the way.
        self.depth_box.setKeyboardTracking(False)
        self.depth_box.setSpecialValueText(_("All weighings"))
        self.title_edit = QLineEdit()
        self.title_edit.setMaxLength(MOST_TITLE_LENGTH)
        self.heading_box = QCheckBox(_("Show the heading"))
        self.heading_box.setChecked(True)
        self.warm_up_box = QCheckBox(_("Begin with warm-ups"))
        self.fewest_box = QCheckBox()
        if isinstance(subjects[0], Worksheet):
            self.warm_up_box.setChecked(subjects[0].warm_up)
            self.fewest_box.setChecked(subjects[0].ask_fewest)
        self.paper_box = _combo([_("A4"), _("Letter")])
        self.paper_box.setCurrentIndex(list(Paper).index(usual_paper()))

        fields: dict[str, tuple[str, QWidget]] = {
            "scope": (_("Contents"), self.scope_box),
            "format": (_("Format"), self.format_box),
            "style": (_("Style"), self.style_box),
            "noun": (_("Things weighed"), self.noun_box),
            "subtree": (_("Branch"), self.subtree_box),
            "depth": (_("Depth"), self.depth_box),
            "title": (_("Title"), self.title_edit),
            "paper": (_("Paper"), self.paper_box),
        }
        self.problems = {name: Note(tone=Tone.ERROR) for name in fields}
        self._rows = {name: _row(*field, self.problems[name]) for name, field in fields.items()}
        ticks = self.heading_box, self.warm_up_box, self.fewest_box
        self.setLayout(layout := column(*self._rows.values(), *ticks, STRETCH))
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(10)

        self.offer_subtrees([])
        self._list_kinds(kind)
        self.show_refusal(None)
        self.scope_box.currentIndexChanged.connect(self._change_scope)
        self.format_box.activated.connect(self._change)
        self.style_box.activated.connect(self._change_style)
        self.noun_box.activated.connect(self._change_noun)
        self.depth_box.refused.connect(self._refuse_depth)
        self.subtree_box.activated.connect(self._change)
        self.paper_box.activated.connect(self._change)
        self.depth_box.valueChanged.connect(self._change)
        for tick in ticks:
            tick.toggled.connect(self._change)
        self.title_edit.textChanged.connect(self._change)

    @property
    def subject(self) -> Subject:
        subject = self._contents[self.scope_box.currentIndex()][0]
        if isinstance(subject, Worksheet):
            return replace(
                subject, warm_up=self.warm_up_box.isChecked(), ask_fewest=self.fewest_box.isChecked()
            )
        return subject

    @property
    def scope(self) -> Scope:
        return self._contents[self.scope_box.currentIndex()][1]

    @property
    def kind(self) -> Format:
        return Format(self.format_box.currentData())

    def options(self) -> Options:
        trims, (style, noun) = self._can_trim(), self._wording_in_force()
        return Options(
            subtree=self._routes[self.subtree_box.currentIndex()] if trims else (),
            depth=(self.depth_box.value() or None) if trims else None,
            title=self.title_edit.text(),
            heading=self.heading_box.isHidden() or self.heading_box.isChecked(),
            paper=list(Paper)[self.paper_box.currentIndex()],
            scope=self.scope,
            style=style,
            noun=noun,
        )

    def offer_subtrees(self, subtrees: list[tuple[Route, str]]) -> None:
        self._routes = [(), *(route for route, _trail in subtrees)]
        self.subtree_box.clear()
        self.subtree_box.addItems([_("From the start"), *(trail for _route, trail in subtrees)])
        # The box is narrow, and what tells the entries apart is at their ends.
        view = self.subtree_box.view()
        view.setMinimumWidth(view.sizeHintForColumn(0) + 2 * view.verticalScrollBar().sizeHint().width())

    def show_refusal(self, error: InputError | None) -> None:
        """Show the error below the field at fault, or below the format if that field is hidden."""
        shown = [name for name, row in self._rows.items() if not row.isHidden()]
        culprit = error and (error.field if error.field in shown else "format")
        for name, note in self.problems.items():
            note.say(error_sentence(error) if error and name == culprit else "", Tone.ERROR)
            note.setVisible(name == culprit)

    def _refuse_depth(self, problem: str) -> None:
        self.problems["depth"].say(problem, Tone.ERROR)
        self.problems["depth"].show()

    def _wording_in_force(self) -> StyleAndNoun:
        return self.wording.within(self.subject, self.kind)

    def _can_trim(self) -> bool:
        whole = self._wording_in_force().style is not Style.TREE
        return not whole and self.subject.can_trim(self.kind, self.scope)

    def _list_kinds(self, wanted: Format | None) -> None:
        kinds, box = self.subject.formats(self.scope), self.format_box
        box.clear()
        for for_programs, group in groupby(
            (each for each in FORMAT_NAMES if each in kinds), _FOR_PROGRAMS.__contains__
        ):
            if for_programs:
                box.addItem(_("For other programs:"))
                cast(QStandardItemModel, box.model()).item(box.count() - 1).setEnabled(False)
            for kind in group:
                box.addItem(_(FORMAT_NAMES[kind]), kind.value)
        box.setCurrentIndex(box.findData((wanted if wanted and wanted in kinds else kinds[0]).value))
        styles = self.subject.styles
        self.style_box.clear()
        self.style_box.addItems([_(_STYLE_NAMES[style]) for style in styles])
        self.style_box.setCurrentIndex(styles.index(self.wording.within(self.subject, Format.TEXT).style))
        self._show_what_applies()

    def _show_what_applies(self) -> None:
        form, trims = self.kind, self._can_trim()
        applies = {
            "scope": len(self._contents) > 1,
            "style": form in STYLED and len(self.subject.styles) > 1,
            "noun": form is not Format.JSON and self.subject.has_noun,
            "subtree": trims,
            "depth": trims,
            "title": form is not Format.JSON,
            "paper": form is Format.PDF,
        }
        for name, shown in applies.items():
            self._rows[name].setVisible(shown)
        self.heading_box.setVisible(form in PICTURES and not isinstance(self.subject, SheetSubject))
        for box in self.warm_up_box, self.fewest_box:
            box.setVisible(isinstance(self.subject, Worksheet))
        if isinstance(self.subject, Worksheet):
            self.fewest_box.setText(self.subject.fewest_option)
        self.title_edit.setEnabled(self.heading_box.isHidden() or self.heading_box.isChecked())
        with self.subject.worded(self._wording_in_force().noun):
            self.title_edit.setPlaceholderText(self.subject.title)

    def _change_scope(self) -> None:
        self.offer_subtrees([])
        self._list_kinds(self.kind)
        self.scope_changed.emit()
        self.changed.emit()

    def _change_style(self, index: int) -> None:
        self.wording = self.wording._replace(style=self.subject.styles[index])
        self._change()

    def _change_noun(self, index: int) -> None:
        self.wording = self.wording._replace(noun=list(Noun)[index])
        self._change()

    def _change(self) -> None:
        self._show_what_applies()
        self.changed.emit()


def _combo(names: list[str]) -> QComboBox:
    box = QComboBox()
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(22)
    box.setMaxVisibleItems(20)
    box.addItems(names)
    return box


def _row(name: str, field: QWidget, problem: Note) -> QWidget:
    layout = column(labelled(name, field), field, problem)
    layout.setSpacing(3)
    return panel(layout)
