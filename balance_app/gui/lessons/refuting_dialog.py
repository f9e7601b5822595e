"""Saying that it cannot be done, and showing why. It looks the same whether or not that is so."""

from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QGridLayout, QLabel, QScrollArea, QWidget

from balance_app.gui.common.solver_service import SolverService
from balance_app.gui.common.widgets import Note, NumberField, Tone, button, close_button, column, fit, panel
from balance_app.lessons import par
from balance_app.lessons.sets import Item
from balance_app.lessons.wording import claim_sentences, objection_sentence
from balance_app.play.marks import FirstWeighing, Objection, Overflow, Refutation, Weakness
from balance_app.search import Control
from balance_app.text import _

_MOST_COUNTED = 9_999


def _question(item: Item, control: Control) -> tuple[int | None, list[FirstWeighing]]:
    return par.allowed(item, control) if item.tells_weighings else None, par.first_weighings(item, control)


class RefutingDialog(QDialog):
    claimed = Signal(object)
    """A `Refutation` that has been judged, whether it holds or not."""

    def __init__(self, item: Item, service: SolverService, parent: QWidget) -> None:
        super().__init__(parent)
        self._item = item
        self._service = service
        self.rows: dict[str, tuple[QComboBox, NumberField]] = {}
        """The fields of each first weighing, by its name."""
        self._weighings: list[FirstWeighing] = []
        self.setWindowTitle(_("It can’t be done"))
        fit(self, 88, 28)
        self.claim, self.verdict = Note(), Note()
        self.verdict.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self._table = QScrollArea()
        self._table.setAccessibleName(_("First weighing"))
        self._table.setWidgetResizable(True)
        self._check = button(_("Check"), self._judge, primary=True)
        self._check.setEnabled(False)
        buttons = close_button(self)
        buttons.addButton(self._check, QDialogButtonBox.ButtonRole.ActionRole)
        self.setLayout(column(self.claim, self._table, self.verdict, buttons))
        self._check.setDefault(True)
        job = partial(_question, item)
        service.submit(self, "rows", job, self._ask, label=_("Comparing weighings"), failed=self._fail)

    def _ask(self, question: tuple[int | None, list[FirstWeighing]]) -> None:
        allowed, weighings = question
        self._weighings = weighings
        self.claim.say(claim_sentences(self._item.measure, allowed, shown=bool(weighings)))
        self._check.setEnabled(True)
        if not weighings:
            self._table.hide()
            self.resize(self.width(), self.fontMetrics().lineSpacing() * 9)
            return
        grid = QGridLayout()
        for place, title in enumerate((_("First weighing"), _("Outcome"), _("Answers left"))):
            grid.addWidget(QLabel(title), 0, place)
        for line, weighing in enumerate(weighings, 1):
            self.rows[weighing.name] = fields = self._fields(weighing)
            for place, cell in enumerate((QLabel(weighing.name), *fields)):
                grid.addWidget(cell, line, place)
        grid.setRowStretch(len(weighings) + 1, 1)
        grid.setColumnStretch(3, 1)
        grid.setHorizontalSpacing(2 * self.fontMetrics().height())
        self._table.setWidget(panel(grid))
        grid.setContentsMargins(8, 8, 8, 8)
        self.rows[weighings[0].name][0].setFocus()

    def _fields(self, weighing: FirstWeighing) -> tuple[QComboBox, NumberField]:
        name = weighing.name
        outcome, count = QComboBox(), NumberField(0, _MOST_COUNTED)
        outcome.setPlaceholderText(_("Choose…"))
        outcome.addItems(list(weighing.outcomes))
        outcome.setAccessibleName(f"{name}: " + _("Outcome"))
        count.setSpecialValueText("?")
        count.setAccessibleName(f"{name}: " + _("Answers left"))
        count.refused.connect(self._fail)
        return outcome, count

    def _judge(self) -> None:
        claim = Refutation(
            tuple(
                Overflow(weighing.outcomes[outcome.currentText()], count.value())
                for weighing, (outcome, count) in zip(self._weighings, self.rows.values(), strict=True)
                if outcome.currentIndex() >= 0 and count.value()
            )
        )
        job, done = partial(par.objection_to, claim, self._item), partial(self._rule, claim)
        self._service.submit(self, "claim", job, done, label=_("Marking"), failed=self._fail)

    def _rule(self, claim: Refutation[Any], objection: Objection | None) -> None:
        if objection is None or objection.weakness is not Weakness.MISSING:
            self.claimed.emit(claim)
        if objection is None:
            self.accept()
            return
        self._fail(objection_sentence(objection))
        if objection.weighing:
            field = self.rows[objection.weighing][objection.weakness is Weakness.MISCOUNTED]
            field.setFocus()
            self._table.ensureWidgetVisible(field)

    def _fail(self, reason: str) -> None:
        self.verdict.say(reason, Tone.ERROR)
