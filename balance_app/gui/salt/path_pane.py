"""The chosen node on the balance, and the way to it in sentences."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from balance_app.gui.preferences import Preferences
from balance_app.gui.salt.bench import Bench
from balance_app.gui.salt.story import Story, ending_passages, weighing_passage
from balance_app.gui.widgets import STRETCH, announce, button, column, row
from balance_app.play.arrangement import Arrangement
from balance_app.salt import SaltNode, SaltPuzzle, Step
from balance_app.text import _
from balance_app.text.common import sentences


class PathPane(QWidget):
    back_wanted = Signal()
    step_wanted = Signal()
    try_wanted = Signal()

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._shown: tuple[Step, ...] | None = None
        self.bench = Bench(preferences, _("The balance at the chosen weighing"))
        self.bench.setInteractive(False)
        self.bench.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.bench.setAccessibleDescription("")
        self.story = Story(_("The way to the chosen weighing"), _("Nothing has been weighed yet."))
        self.back_button = button(_("‹ Back"), self.back_wanted.emit, _("Show the weighing before this one"))
        self.step_button = button(_("Step ›"), self.step_wanted.emit, _("Show the next weighing"))
        self.try_button = button(
            _("Try from here"), self.try_wanted.emit, _("Carry on by hand from the heaps on show")
        )
        layout = column(
            self.bench, self.story, row(self.back_button, self.step_button, STRETCH, self.try_button)
        )
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setStretch(0, 4)
        layout.setStretch(1, 5)
        self.setLayout(layout)

    def show_node(self, puzzle: SaltPuzzle, node: SaltNode, *, can_step: bool) -> None:
        node = node.with_fewer_cups(puzzle)
        loading = Arrangement(puzzle, node.position)
        self.bench.show_loading(loading.just_after(node.steps[-1]) if node.steps else loading, node.groups)
        weighings = [weighing_passage(number, step, puzzle.unit) for number, step in enumerate(node.steps, 1)]
        ending = ending_passages(node.groups, puzzle.unit)
        # A solution is read from its start, unless the reader has just walked to its end.
        self.story.tell(weighings + ending, from_the_top=bool(ending) and self._shown != node.steps[:-1])
        self._shown = node.steps
        walking = self.back_button.hasFocus() or self.step_button.hasFocus()
        self.back_button.setEnabled(bool(node.steps))
        self.step_button.setEnabled(can_step)
        if walking and not (node.steps and can_step):
            (self.step_button if can_step else self.back_button).setFocus()
        self.try_button.setEnabled(node.groups is None)
        if self.isVisible():
            announce(
                self, sentences(*(passage.text or passage.heading for passage in weighings[-1:] + ending))
            )
