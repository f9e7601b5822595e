"""The fields in which a teacher words one puzzle of a set, and says what it asks."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from balance_app.errors import InputError
from balance_app.gui.common.solver_service import SolverService
from balance_app.gui.common.widgets import Note, NumberField, Tone, choice, labelled, row
from balance_app.lessons.set_file import closing_line
from balance_app.lessons.sets import Item
from balance_app.lessons.wording import solvability_sentence
from balance_app.text import _, error_sentence, pgettext
from balance_app.text.common import abridged
from balance_app.text.wording import Noun

_TOLD, _ASKED, _STATED = range(3)
_MOST_WEIGHINGS = 1_000_000


class ItemForm(QWidget):
    edited = Signal(object)
    """The `Item` as it now is."""

    def __init__(self, service: SolverService) -> None:
        super().__init__()
        self._service = service
        self._item: Item | None = None
        self.statement, self.verdict = Note(), Note()
        self.title = QLineEdit()
        self.text, self.closing = QPlainTextEdit(), QPlainTextEdit()
        limits = (
            _("Pupils are told the fewest"),
            _("Pupils must find the fewest"),
            _("Pupils may use at most:"),
        )
        self.limit = choice({text: text for text in limits})
        self.number = NumberField(0, _MOST_WEIGHINGS, 3)
        self.number.setAccessibleName(limits[_STATED])
        nouns = pgettext("noun", "Balls"), pgettext("noun", "Coins"), pgettext("noun", "Parts")
        self.noun = choice(dict(zip(Noun, nouns, strict=True)))
        self.fixed = QCheckBox(_("All weighings must be chosen in advance"))
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow(self.statement)
        for name, field in (
            (_("Title"), self.title),
            (_("Before"), self.text),
            (_("Afterwards"), self.closing),
        ):
            form.addRow(labelled(name, field), field)
        self._limit_name = labelled(_("Weighings"), self.limit)
        form.addRow(self._limit_name, row(self.limit, self.number))
        form.addRow(labelled(_("Things weighed"), self.noun), self.noun)
        form.addRow(self.fixed)
        form.addRow(self.verdict)
        self.text.setPlaceholderText(_("Shown with the puzzle"))
        for box in (self.text, self.closing):
            box.setTabChangesFocus(True)
            box.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
            box.textChanged.connect(self._read)
        for signal in (self.title.textEdited, self.limit.activated, self.noun.activated, self.fixed.clicked):
            signal.connect(self._read)
        self.number.valueChanged.connect(self._read)

    def show_item(self, item: Item | None) -> None:
        self._item = None  # Filling the fields is no edit.
        self.setEnabled(item is not None)
        self.title.setText(item.title if item else "")
        self.text.setPlainText(item.text if item else "")
        self.closing.setPlainText(item.closing if item else "")
        self.closing.setPlaceholderText(
            _("Left empty, the challenge’s own closing line is shown.")
            if item and closing_line(replace(item, closing=""))
            else _("Shown once it is solved. Pupils can also read it in the file.")
        )
        if item is None:
            self.statement.say(_("Add a challenge, or the puzzle that the window shows."), Tone.MUTED)
            self._service.drop(self, "verdict")
            self.verdict.clear()
            return
        if item.weighings is not None:
            self.number.setValue(item.weighings)
        self.noun.setCurrentIndex(list(Noun).index(item.noun))
        self._describe(item)

    def _describe(self, item: Item) -> None:
        self._item = item
        unstated = _TOLD if item.tells_weighings else _ASKED
        self.limit.setCurrentIndex(unstated if item.weighings is None else _STATED)
        self._limit_name.setText(item.measure.heading)
        self.number.setVisible(item.weighings is not None)
        self.fixed.setChecked(item.fixed)
        self.fixed.setEnabled(item.kind.has_outcomes)
        self.noun.setEnabled(item.kind.has_noun)
        self.statement.say(abridged(item.statement, 400))
        job = partial(solvability_sentence, item)
        self._service.submit(
            self, "verdict", job, self.verdict.say, label=_("Planning"), failed=self.verdict.say
        )

    def _read(self) -> None:
        if (item := self._item) is None:
            return
        limit = self.limit.currentIndex()
        try:
            item = replace(
                item,
                title=self.title.text().strip(),
                text=self.text.toPlainText().strip(),
                closing=self.closing.toPlainText().strip(),
                weighings=self.number.value() if limit == _STATED else None,
                asks_fewest=limit == _ASKED and item.kind.has_outcomes,
                fixed=self.fixed.isChecked(),
                noun=list(Noun)[self.noun.currentIndex()],
            )
        except InputError as error:
            self.fixed.setChecked(item.fixed)
            self.verdict.say(error_sentence(error), Tone.ERROR)
        else:
            self._describe(item)
            self.edited.emit(item)
