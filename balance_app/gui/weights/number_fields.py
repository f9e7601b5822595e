"""A field for each weight, or for the coins to take from each bag."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from balance_app.gui.common.widgets import NumberField, Tone
from balance_app.play.weights.game import LARGEST_NUMBER, MOST_BAGS, MOST_WEIGHTS, WeightsGame
from balance_app.text import _
from balance_app.weights import BagsPuzzle

_ACROSS = 10


class NumberFields(QWidget):
    chosen = Signal(object)
    """All the numbers."""
    finished = Signal()
    """Enter was pressed in the last field."""
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._count, self._of_bags = 0, False
        self._title = QLabel()
        self._fields = [NumberField(0, LARGEST_NUMBER) for _at in range(max(MOST_BAGS, MOST_WEIGHTS))]
        self._bag_numbers = [QLabel(str(at + 1)) for at in range(len(self._fields))]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(2)
        grid.addWidget(self._title, 0, 0, 1, _ACROSS + 1)
        for at, (field, label) in enumerate(zip(self._fields, self._bag_numbers, strict=True)):
            label.setProperty("tone", Tone.MUTED.value)
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            field.setMinimumWidth(5 * self.fontMetrics().horizontalAdvance("0"))
            line, place = divmod(at, _ACROSS)
            grid.addWidget(label, 1 + 2 * line, place)
            grid.addWidget(field, 2 + 2 * line, place)
            field.valueChanged.connect(self._report)
            field.refused.connect(self.refused)
            field.lineEdit().returnPressed.connect(partial(self._go_on, at))
        grid.setColumnStretch(_ACROSS, 1)

    @property
    def fields(self) -> list[NumberField]:
        return self._fields[: self._count]

    @property
    def _numbers(self) -> tuple[int, ...]:
        return tuple(field.value() for field in self.fields if field.value() or self._of_bags)

    def show_game(self, game: WeightsGame) -> None:
        """Fields that already say these numbers are left alone, so that a blank one stays where it is."""
        of_bags = isinstance(game.puzzle, BagsPuzzle)
        if (of_bags, game.numbers) != (self._of_bags, self._numbers):
            blocked = self.blockSignals(True)
            for at, field in enumerate(self._fields):
                field.setValue(game.numbers[at] if at < len(game.numbers) else 0)
            self.blockSignals(blocked)
        filled = max((at + 1 for at, field in enumerate(self._fields) if field.value()), default=0)
        wanted = max(filled, filled + 1 if game.most is None else game.most, 1)
        self._of_bags, self._count = of_bags, len(game.numbers) if of_bags else min(wanted, MOST_WEIGHTS)
        self._title.setText(_("Coins to take from each bag") if of_bags else _("My weights, in grams"))
        for at, (field, label) in enumerate(zip(self._fields, self._bag_numbers, strict=True)):
            name = _("Coins from bag {number}") if of_bags else _("Weight {number}")
            field.setAccessibleName(name.format(number=at + 1))
            if field.specialValueText() != (blank := "" if of_bags else "?"):
                field.setSpecialValueText(blank)
            field.setVisible(at < self._count)
            label.setVisible(of_bags and at < self._count)

    def _report(self) -> None:
        self.chosen.emit(self._numbers)

    def _go_on(self, at: int) -> None:
        if at + 1 < self._count and (self._of_bags or self._fields[at].value()):
            self._fields[at + 1].setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self.finished.emit()
