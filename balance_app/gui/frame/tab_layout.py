"""Where the parts of a tab stand, and which of them give way."""

from typing import NamedTuple

from PySide6.QtWidgets import QBoxLayout, QVBoxLayout, QWidget

from balance_app.gui.common.theme import scaled_font
from balance_app.gui.common.widgets import STRETCH, Note, Tone, button, column, panel, row, split
from balance_app.gui.frame.panes import Panes
from balance_app.text import _

_Direction = QBoxLayout.Direction


class Parts(NamedTuple):
    """What a game brings to the frame. `cases` go under the instrument, and `chart` under the panes.

    A `source` is a text or a figure to work from. On show, it stands above the panes and the chart gives way.
    """

    form: QWidget
    instrument: QWidget
    controls: QWidget
    panes: Panes
    legend: QWidget | None = None
    cases: QWidget | None = None
    chart: QWidget | None = None
    source: QWidget | None = None


class Words(NamedTuple):
    """What the frame says, in every game."""

    bar: QWidget
    position: QWidget
    message: QWidget
    ending: QWidget


class TabLayout(QVBoxLayout):
    """A lesson needs only the instrument and the cases. The panes come back when one is asked for."""

    def __init__(self, parts: Parts, words: Words, *, presenting: bool) -> None:
        super().__init__()
        self._parts, self.presenting = parts, presenting
        self._enlarge = button(_("Enlarge"), self._share, _("Let this pane fill the window"))
        self._enlarge.setCheckable(True)
        parts.panes.setCornerWidget(self._enlarge)
        self._stage = self._stage_for_a_lesson(words) if presenting else self._plain_stage(words)
        below = parts.cases, None if presenting else words.message, words.ending, parts.controls
        scene = column(self._stage, *filter(None, below))
        scene.setStretch(0, 1)
        shares: dict[QWidget, int] = {parts.panes: 71} | ({parts.chart: 29} if parts.chart else {})
        self._shares = ({parts.source: 55} if parts.source else {}) | shares
        self._with_source = False
        self._scene, self._side = panel(scene), split(self._shares, across=False)
        self.addWidget(split({self._scene: 55, self._side: 45}, across=True), 1)
        parts.panes.currentChanged.connect(self._share)
        self._share()

    def _plain_stage(self, words: Words) -> QBoxLayout:
        self.addWidget(words.bar)
        top = row(words.position, *filter(None, [self._parts.legend]))
        top.setStretch(0, 1)
        stage = column(top, self._parts.instrument)
        stage.setStretch(1, 1)
        return stage

    def _stage_for_a_lesson(self, words: Words) -> QBoxLayout:
        """A screen is wider than the instrument, so the words stand beside it and leave it the height."""
        words.position.setFont(scaled_font(1.3, bold=True))
        words.message.setFont(scaled_font(1.2))
        keys = Note(_("Ctrl+1 to Ctrl+3 change the game, Ctrl+6 shows the plan, and Esc leaves."), Tone.MUTED)
        keys.setFont(scaled_font(0.8))
        self._small_print = panel(column(*filter(None, [self._parts.legend, keys])))
        said = column(words.bar, words.position, words.message, STRETCH, self._small_print)
        return row(said, self._parts.instrument)

    def _share(self) -> None:
        panes = self._parts.panes
        on_history = panes.currentWidget() is panes.history
        enlarged = self._enlarge.isChecked() and not on_history
        self._enlarge.setVisible(not on_history)
        self._scene.setVisible(not enlarged)
        self._side.setVisible(self._with_source or not (self.presenting and on_history))
        if self._parts.source:
            self._parts.source.setVisible(self._with_source and not enlarged)
        if self._parts.chart:
            self._parts.chart.setVisible(not (enlarged or self.presenting or self._with_source))
        if self.presenting:
            self._small_print.setVisible(on_history)
            self._stage.setDirection(_Direction.LeftToRight if on_history else _Direction.TopToBottom)
            self._stage.setStretch(0, int(on_history))
            self._stage.setStretch(1, 2)

    def show_source(self, shown: bool) -> None:
        if shown != self._with_source:
            self._with_source = shown
            self._share()
            self._side.setSizes([100 * share for share in self._shares.values()])

    def show_pane(self, pane: QWidget) -> None:
        """In a lesson, asking for it again puts it away."""
        panes = self._parts.panes
        panes.setCurrentWidget(panes.history if self.presenting and pane is panes.currentWidget() else pane)

    def show_instrument(self) -> None:
        self._enlarge.setChecked(False)
        self._share()
