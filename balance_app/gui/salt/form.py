"""The fields that state a salt puzzle."""

from dataclasses import replace

from PySide6.QtWidgets import QApplication, QGridLayout, QLineEdit, QWidget

from balance_app.errors import InputError
from balance_app.gui.common.store import Store
from balance_app.gui.common.widgets import Note, Tone, choice, labelled, restyle
from balance_app.play.salt.game import NewSalt, SaltGame, SaltMove
from balance_app.salt import MOST_WEIGHINGS, Rules, SaltPuzzle, load_presets, parse_puzzle
from balance_app.text import _, error_sentence
from balance_app.text.common import sentences
from balance_app.text.salt.weighings import preset_title, puzzle_fields, rules_sentence, rules_title

_RULES = (Rules.FREE, Rules.SPLIT)
_LIMITS = (None, *range(MOST_WEIGHINGS + 1))


class SaltForm(QWidget):
    def __init__(self, store: Store[SaltMove, SaltGame]) -> None:
        super().__init__()
        self._store = store
        self._presets = list(load_presets().values())
        self.preset = choice({name: preset_title(name) for name in load_presets()})
        self.preset.setPlaceholderText(_("Custom puzzle"))
        self.total = self._mass_field(
            _("140 g, or bag"), _("One mass, such as 140, 0.5 kg or 20 lb, or “bag”.")
        )
        self.weights = self._mass_field(_("none"), _("The weights at hand, such as 2, 7 or 50 g, 200 g."))
        self.targets = self._mass_field(_("50, 90"), _("The heaps to make, such as 50, 90 or 10x2 or 1/2."))
        self.limit = choice({str(most): _("No limit") if most is None else str(most) for most in _LIMITS})
        self.rules = choice({rules: rules_title(rules) for rules in _RULES})
        self.rules.setToolTip("\n".join(map(rules_sentence, _RULES)))
        self.note = Note()
        self._fields: dict[str, QWidget] = {
            "total": self.total,
            "weights": self.weights,
            "targets": self.targets,
            "weighings": self.limit,
            "rules": self.rules,
        }
        self._lay_out()
        self.preset.activated.connect(self._choose_preset)
        self.limit.activated.connect(self._submit)
        self.rules.activated.connect(self._submit)
        store.changed.connect(self._follow_store)
        self._follow_store()

    def typed(self) -> tuple[SaltPuzzle, int | None]:
        """The puzzle and the most weighings that the fields state, or `InputError`."""
        rules = _RULES[self.rules.currentIndex()]
        puzzle = parse_puzzle(self.total.text(), self.weights.text(), self.targets.text(), rules)
        # Typing 200 over “140 g” means grams.
        puzzle = replace(puzzle, unit=puzzle.unit or self._store.game.puzzle.unit)
        return puzzle, _LIMITS[self.limit.currentIndex()]

    def _mass_field(self, example: str, tip: str) -> QLineEdit:
        field = QLineEdit()
        field.setPlaceholderText(example)
        field.setToolTip(tip)
        field.setMinimumWidth(9 * field.fontMetrics().horizontalAdvance("0"))
        field.textEdited.connect(self._invite_to_submit)
        field.returnPressed.connect(self._submit)
        field.editingFinished.connect(self._submit_on_leaving)
        return field

    def _lay_out(self) -> None:
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(2)
        grid.setHorizontalSpacing(self.fontMetrics().height() // 2)
        columns = (
            (_("Puzzle"), self.preset, 0),
            (_("Total"), self.total, 3),
            (_("Weights"), self.weights, 4),
            (_("Targets"), self.targets, 4),
            (_("Weighings"), self.limit, 0),
            (_("Rules"), self.rules, 0),
        )
        for column, (title, field, stretch) in enumerate(columns):
            label = labelled(title, field)
            label.setProperty("tone", Tone.MUTED.value)
            grid.addWidget(label, 0, column)
            grid.addWidget(field, 1, column)
            grid.setColumnStretch(column, stretch)
        grid.addWidget(self.note, 2, 0, 1, -1)

    def _invite_to_submit(self) -> None:
        self.preset.setCurrentIndex(-1)
        self._say(_("Press Enter to play this puzzle."), Tone.MUTED)

    def _submit_on_leaving(self) -> None:
        """Between one field and the next, the puzzle is only half typed."""
        focused = QApplication.focusWidget()
        if focused and not self.isAncestorOf(focused):
            self._submit()

    def _submit(self) -> None:
        try:
            self._start(*self.typed())
        except InputError as error:
            field = self._fields.get(error.field or "", self.total)
            self._say(sentences(error_sentence(error), _("This is still the previous puzzle.")), Tone.ERROR)
            restyle(field, "invalid", True)
            field.setAccessibleDescription(error_sentence(error))
            if self.isAncestorOf(QApplication.focusWidget()):
                field.setFocus()

    def _choose_preset(self, index: int) -> None:
        self._start(self._presets[index].puzzle, self._presets[index].most_weighings)

    def _start(self, puzzle: SaltPuzzle, most_weighings: int | None) -> None:
        game = self._store.game
        if (puzzle, most_weighings) == (game.puzzle, game.most_weighings):
            self._follow_store()
        else:
            self._store.play(NewSalt.of(puzzle, most_weighings))

    def _follow_store(self) -> None:
        game = self._store.game
        stated = [(preset.puzzle, preset.most_weighings) for preset in self._presets]
        shown = (game.puzzle, game.most_weighings)
        index = stated.index(shown) if shown in stated else -1
        self.preset.setCurrentIndex(index)
        self.rules.setCurrentIndex(_RULES.index(game.puzzle.rules))
        self.limit.setCurrentIndex(_LIMITS.index(game.most_weighings))
        self._say("")
        if not self._states(game.puzzle):
            preset = self._presets[index]
            texts = (
                puzzle_fields(game.puzzle) if index < 0 else (preset.total, preset.weights, preset.targets)
            )
            for field, text in zip((self.total, self.weights, self.targets), texts, strict=True):
                field.setText(text)
                field.setCursorPosition(0)

    def _states(self, puzzle: SaltPuzzle) -> bool:
        """Whether the fields can stay as they were typed."""
        try:
            return self.typed()[0] == puzzle
        except InputError:
            return False

    def _say(self, words: str, tone: Tone = Tone.PLAIN) -> None:
        self.note.say(words, tone)
        self.note.setVisible(bool(words))
        for field in self._fields.values():
            restyle(field, "invalid", False)
            field.setAccessibleDescription("")
