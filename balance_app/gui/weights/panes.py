"""The panes of the Weights tab: what has been tried, and the solver's answer with its reasons."""

from html import escape
from itertools import groupby

from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import QTextBrowser

from balance_app.gui.common.game_controller import GameController
from balance_app.gui.common.store import Store
from balance_app.gui.common.theme import colours
from balance_app.gui.common.widgets import (
    Note,
    Tone,
    Transcript,
    column,
    export_buttons,
    panel,
    paragraph,
    row,
)
from balance_app.gui.frame import Panes
from balance_app.play.analysis import NoAnswerError
from balance_app.play.weights.analysis import WeightsAnalysis
from balance_app.play.weights.game import WeightsGame, WeightsMove
from balance_app.play.weights.kind import WEIGHTS
from balance_app.text import _
from balance_app.text.weights.results import headline, reason_lines


class WeightsPanes(Panes):
    history: Transcript

    def __init__(
        self,
        store: Store[WeightsMove, WeightsGame],
        controller: GameController[WeightsAnalysis],
        copy_wanted: SignalInstance,
        export_wanted: SignalInstance,
    ) -> None:
        history = Transcript(_("History"))
        self.headline, self.reasons = Note(), QTextBrowser()
        self.reasons.setAccessibleName(_("Reasons"))
        self.reasons.setTabChangesFocus(True)
        top = row(self.headline, export_buttons(copy_wanted.emit, export_wanted.emit))
        top.setStretch(0, 1)
        self.plan = panel(layout := column(top, self.reasons))
        layout.setContentsMargins(0, 6, 0, 0)
        self._shown: dict[QTextBrowser, str] = {}
        super().__init__(
            store, controller, {_("History"): history, _("Plan"): self.plan}, history, [self.plan]
        )

    def show_analysis(self, analysis: WeightsAnalysis) -> None:
        history = self._store.history
        made = zip(history.moves[: history.cursor + 1], history.states, strict=False)
        lines = [WEIGHTS.move_words(move, game) for move, game in made if move.is_recorded]
        html = "<br>".join(escape(line) for line, _same in groupby(filter(None, lines)))
        self._show(self.history, html or paragraph(_("What you try goes here."), colours().muted))
        if self.currentWidget() is not self.plan:
            return
        try:
            result = analysis.result
        except NoAnswerError as error:
            self.headline.say(str(error) or _("Searching…"), Tone.MUTED)
            self._show(self.reasons, "")
        else:
            self.headline.say(headline(result))
            self._show(
                self.reasons, "".join(paragraph(line, colours().text) for line in reason_lines(result))
            )

    def _show(self, page: QTextBrowser, html: str) -> None:
        """Setting the same text again would scroll it back."""
        if self._shown.get(page) != html:
            self._shown[page] = html
            page.setHtml(html)
