"""Compare weighings: every distinct one from here, in a table."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from balance_app.balls.coach.alternatives import Alternatives
from balance_app.gui.common.theme import colours
from balance_app.gui.common.widgets import Note, Tone, column, table_view
from balance_app.play.analysis import NoAnswerError
from balance_app.play.balls.analysis import BallAnalysis
from balance_app.text import _
from balance_app.text.balls.alternatives import table_caption, table_header, table_row

_TOTAL = 2


class AlternativesPane(QWidget):
    chosen = Signal(object)
    """A `Weighing` to put on the pans."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Alternatives, int | None] = Alternatives((), False), None
        self.caption = Note()
        self.tree = table_view(_("Compare weighings"), table_header())
        self.tree.itemClicked.connect(self._choose)
        self.tree.itemActivated.connect(self._choose)
        layout = column(self.caption, self.tree, Note(_("Click a row to load the pans."), Tone.MUTED))
        layout.setContentsMargins(0, 6, 0, 0)
        self.setLayout(layout)

    def show_analysis(self, analysis: BallAnalysis) -> None:
        try:
            table = analysis.alternatives()
            self.caption.say(table_caption(table))
        except NoAnswerError as error:
            table = Alternatives((), False)
            self.caption.say(str(error) or _("Searching…"), Tone.MUTED)
        if (table, left := analysis.weighings_left) == self._shown:
            return
        self._shown = table, left
        self.tree.clear()
        for row in table.rows:
            item = QTreeWidgetItem(self.tree, table_row(row, left))
            item.setToolTip(0, item.text(0))
            if left is not None and (enough := row.total.met_by(left)) is not None:
                item.setForeground(_TOTAL, QColor(colours().good if enough else colours().error))

    def _choose(self, item: QTreeWidgetItem) -> None:
        self.chosen.emit(self._shown[0].rows[self.tree.indexOfTopLevelItem(item)].weighing)
