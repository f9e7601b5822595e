"""The row that chooses a ball puzzle, and where its answers come from."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from balance_app.balls import Case
from balance_app.balls.formats.puzzle_file import PuzzleFile
from balance_app.balls.model.groups import groups_within
from balance_app.balls.model.puzzle import MAX_BALLS
from balance_app.balls.model.tree import MAX_TREE_DEPTH
from balance_app.balls.presets import preset_files, preset_name
from balance_app.errors import InputError
from balance_app.gui.balls.dialogs.case import CaseDialog
from balance_app.gui.balls.dialogs.custom import CustomDialog
from balance_app.gui.common.solver_service import SolverService
from balance_app.gui.common.widgets import STRETCH, NumberField, button, choice, labelled, open_dialog, row
from balance_app.play.balls.game import BallGame
from balance_app.play.balls.moves import Source, Start
from balance_app.text import _, error_sentence, pgettext
from balance_app.text.balls.plans import PRESET_TITLES


class BallForm(QWidget):
    started = Signal(object)
    """The `Start` of another game."""
    refused = Signal(str)
    planned = Signal(object)

    def __init__(self, game: BallGame, service: SolverService) -> None:
        super().__init__()
        self._game = game
        self._service = service
        self.preset = choice({name: _(PRESET_TITLES[name]) for name in preset_files()})
        self.preset.setPlaceholderText(_("Custom puzzle"))
        self.preset.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.preset.setMinimumContentsLength(19)
        self.preset.setMaxVisibleItems(self.preset.count())
        self.preset.view().setMinimumWidth(self.preset.view().sizeHintForColumn(0) + 40)
        self.preset.activated.connect(self._choose_preset)
        self.balls = NumberField(1, MAX_BALLS)
        self.balls.setKeyboardTracking(False)
        self.balls.valueChanged.connect(self._choose_balls)
        self.balls.refused.connect(self.refused)
        self.weighings = NumberField(-1, MAX_TREE_DEPTH, -1)
        self.weighings.setSpecialValueText(pgettext("weighings allowed", "fewest"))
        self.weighings.setKeyboardTracking(False)
        self.weighings.valueChanged.connect(self._choose_weighings)
        self.weighings.refused.connect(self.refused)
        self.source = choice(
            {
                Source.HIDDEN: _("A hidden answer"),
                Source.CHOSEN: _("An answer I choose…"),
                Source.ADVERSARY: _("Adversary"),
                Source.REAL: _("My real balance"),
            }
        )
        self.source.activated.connect(self._choose_source)
        choices = row(
            labelled(_("Puzzle"), self.preset),
            self.preset,
            labelled(pgettext("how many", "Balls"), self.balls),
            self.balls,
            labelled(_("Weighings"), self.weighings),
            self.weighings,
            button(_("Custom…"), self._customise, _("Set every rule")),
            STRETCH,
            labelled(_("Outcomes from"), self.source),
            self.source,
        )
        choices.setContentsMargins(0, 0, 0, 0)
        self.setLayout(choices)

    def next_puzzle(self) -> None:
        files = list(preset_files().values())
        self._start_stated(files[(self.preset.currentIndex() + 1) % len(files)])

    def show_game(self, game: BallGame) -> None:
        self._game = game
        if self.weighings.value() != (stated := _as_number(game.start.weighings)):
            self.weighings.setValue(stated)
        name = preset_name(game.puzzle)
        self.preset.setCurrentIndex(self.preset.findData(name) if name else -1)
        if self.balls.value() != game.puzzle.balls:
            self.balls.setValue(game.puzzle.balls)
        self.source.setCurrentIndex(list(Source).index(game.start.source))

    def _choose_preset(self) -> None:
        self._start_stated(preset_files()[self.preset.currentData()])

    def _choose_balls(self, balls: int) -> None:
        puzzle = self._game.puzzle
        if balls != puzzle.balls:
            try:
                old, changed = self._game.start, puzzle.with_balls(balls)
                self._start_stated(PuzzleFile(changed, "", old.weighings, groups_within(changed, old.groups)))
            except InputError as error:
                self.balls.setValue(puzzle.balls)
                self.refused.emit(error_sentence(error))

    def _choose_weighings(self, allowed: int) -> None:
        start = self._game.start
        if allowed != _as_number(start.weighings):
            self.started.emit(replace(start.again(), weighings=None if allowed < 0 else allowed))

    def _customise(self) -> None:
        start = self._game.start
        dialog = CustomDialog(
            PuzzleFile(start.puzzle, start.title, start.weighings, start.groups), self._service, self
        )
        dialog.chosen.connect(self._start_stated)
        dialog.planned.connect(self.planned)
        open_dialog(dialog)

    def _start_stated(self, stated: PuzzleFile) -> None:
        self.started.emit(Start.stated(stated, self._game.start.source))

    def _choose_source(self, index: int) -> None:
        source, game = list(Source)[index], self._game
        if source is Source.CHOSEN:
            self.source.setCurrentIndex(list(Source).index(game.start.source))
            dialog = CaseDialog(game.puzzle, self, as_answer=False)
            dialog.chosen.connect(self._start_with)
            open_dialog(dialog)
        elif source is not game.source:
            self.started.emit(game.start.again(source))

    def _start_with(self, truth: Case) -> None:
        self.started.emit(self._game.start.again(chosen=truth))


def _as_number(weighings: int | None) -> int:
    return -1 if weighings is None else weighings
