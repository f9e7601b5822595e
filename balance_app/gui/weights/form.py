"""The fields that state a puzzle of weights or of bags."""

import msgspec
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLineEdit, QWidget

from balance_app.errors import InputError
from balance_app.gui.common.store import Store
from balance_app.gui.common.widgets import (
    Note,
    NumberField,
    Tone,
    choice,
    fill_field,
    labelled,
    restyle,
    value_in,
)
from balance_app.play.weights.game import (
    LARGEST_NUMBER,
    MOST_BAGS,
    MOST_WEIGHTS,
    NewWeights,
    WeightsGame,
    WeightsMove,
)
from balance_app.text import _, error_sentence, pgettext
from balance_app.text.common import sentences
from balance_app.text.weights.game import PRESET_TITLES
from balance_app.weights import Fake, Least, Pans
from balance_app.weights.model.puzzle import MAX_SPARE
from balance_app.weights.presets import presets


def _optional(most: int, unset: str, least: int = 1) -> NumberField:
    field = NumberField(least - 1, most)
    field.setSpecialValueText(unset)
    return field


class WeightsForm(QWidget):
    """It shows the fields of the puzzle in hand. A preset changes between weights and bags."""

    preset_coming = Signal()

    def __init__(self, store: Store[WeightsMove, WeightsGame]) -> None:
        super().__init__()
        self._store = store
        self._stated: object = None
        self.preset = choice({name: _(PRESET_TITLES[name]) for name in presets()})
        self.preset.setPlaceholderText(_("Custom puzzle"))
        self.note = Note(tone=Tone.ERROR)
        no_limit = _("No limit")
        columns: dict[str, tuple[str, QWidget]] = {
            "loads": (_("Loads"), QLineEdit()),
            "pans": (_("Weights on"), choice({Pans.BOTH: _("both pans"), Pans.ONE: _("one pan")})),
            "per_pan": (_("Most on a pan"), _optional(MOST_WEIGHTS, no_limit)),
            "spare": (_("May be lost"), NumberField(0, MAX_SPARE)),
            "total": (_("Total mass"), _optional(LARGEST_NUMBER, pgettext("total mass", "any"))),
            "infer": (_("Need not balance"), QCheckBox()),
            "bags": (_("Bags"), NumberField(1, MOST_BAGS)),
            "fakes": (_("How many false, or “any”"), QLineEdit()),
            "fake": (
                _("False coins are"),
                choice(dict(zip(Fake, (_("light"), _("heavy"), _("heavy or light")), strict=True))),
            ),
            "coins": (_("Coins in a bag"), _optional(LARGEST_NUMBER, no_limit)),
            "least": (
                _("Fewest coins"),
                choice({Least.TOTAL: _("in all"), Least.LARGEST: _("from one bag")}),
            ),
            "most": (
                _("Number allowed"),
                _optional(LARGEST_NUMBER * MOST_BAGS, pgettext("weighings allowed", "fewest")),
            ),
        }
        self.fields = {name: field for name, (_title, field) in columns.items()}
        self.fields["loads"].setToolTip(_("Whole grams, such as 1-40 or 3 7 20"))
        self.fields["fakes"].setToolTip(_("A number, a range such as 0-2, or any"))
        self.fields["infer"].setToolTip(_("The parcel may be weighed many times, so it need not balance."))
        self._labels = {name: labelled(*each) for name, each in columns.items()}
        self._lay_out()
        self.preset.activated.connect(self.choose_preset)
        store.changed.connect(self._follow_store)
        self._follow_store()

    def _lay_out(self) -> None:
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(2)
        pairs = [
            (labelled(_("Puzzle"), self.preset), self.preset),
            *zip(self._labels.values(), self.fields.values(), strict=True),
        ]
        for place, (label, field) in enumerate(pairs):
            label.setProperty("tone", Tone.MUTED.value)
            grid.addWidget(label, 0, place)
            grid.addWidget(field, 1, place)
        grid.addWidget(self.note, 2, 0, 1, -1)
        for field in self.fields.values():
            if isinstance(field, NumberField):
                field.setKeyboardTracking(False)
                field.valueChanged.connect(self._submit)
                field.refused.connect(self._say)
            elif isinstance(field, QLineEdit):
                field.editingFinished.connect(self._submit)
            elif isinstance(field, QComboBox):
                field.activated.connect(self._submit)
            elif isinstance(field, QCheckBox):
                field.clicked.connect(self._submit)

    def choose_preset(self, index: int) -> None:
        self._stated = None
        self.preset_coming.emit()
        self._store.play(NewWeights(*list(presets().values())[index % len(presets())]))

    def _submit(self) -> None:
        game = self._store.game
        if self._stated is None:
            return  # The fields are being filled.
        try:
            rules = {name: value_in(self.fields[name]) for name in game.puzzle.__struct_fields__}
            stated = type(game.puzzle)(**rules), value_in(self.fields["most"])
            if stated != (game.puzzle, game.most):
                self._store.play(NewWeights(*stated))
        except InputError as error:
            self._say(sentences(error_sentence(error), _("This is still the previous puzzle.")), error.field)
        else:
            self._say("")

    def _follow_store(self) -> None:
        stated = self._store.game.puzzle, self._store.game.most
        if stated == self._stated:
            return
        self._stated, values = None, msgspec.structs.asdict(stated[0]) | {"most": stated[1]}
        for name, field in self.fields.items():
            field.setVisible(name in values)
            self._labels[name].setVisible(name in values)
            if name in values:
                fill_field(field, values[name])
        known = list(presets().values())
        self.preset.setCurrentIndex(known.index(stated) if stated in known else -1)
        self._stated = stated
        self._say("")

    def _say(self, problem: str, at_fault: str | None = None) -> None:
        self.note.say(problem, Tone.ERROR)
        self.note.setVisible(bool(problem))
        for name, field in self.fields.items():
            restyle(field, "invalid", name == at_fault)
