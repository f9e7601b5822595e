"""A fixed plan's decoding table: the answer for each pattern of outcomes."""

from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from balance_app.balls import Case
from balance_app.balls.model.tree import Path
from balance_app.gui.common.widgets import children_of
from balance_app.text import _
from balance_app.text.balls.cases import case_phrase
from balance_app.text.instruments import Instrument


def _spelt(pattern: Path) -> str:
    return " ".join(outcome.symbol for outcome in pattern)


class DecodingPane(QTreeWidget):
    """Lists only the patterns that the outcomes so far still allow."""

    def __init__(self) -> None:
        super().__init__()
        self._table: dict[Path, Case] = {}
        self.setAccessibleName(_("Decoding table"))
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)

    def show_table(self, table: dict[Path, Case], seen: Path, instrument: Instrument) -> None:
        if table is not self._table:
            self._table = table
            self.clear()
            self.setHeaderLabels([_(instrument.outcomes_heading), _("Answer")])
            rows = ([_spelt(pattern), case_phrase(table[pattern])] for pattern in sorted(table))
            self.addTopLevelItems([QTreeWidgetItem(row) for row in rows])
            self.resizeColumnToContents(0)
        beginning = _spelt(seen).split()
        for item in children_of(self.invisibleRootItem()):
            item.setHidden(item.text(0).split()[: len(seen)] != beginning)
