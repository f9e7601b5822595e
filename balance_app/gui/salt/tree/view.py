"""The tree as a widget. It shows the batches that it is given, and asks for those that it lacks."""

from collections.abc import Iterator

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from balance_app.gui.common.theme import colours
from balance_app.gui.salt.tree.items import METHOD, SOLUTIONS, WEIGHING, NodeItem, NoticeItem
from balance_app.play.salt.tree_search import Batch, Path, Row
from balance_app.salt import Numbering, Rules, SaltNode, SaltResult, SaltTree
from balance_app.text import _, pgettext

_UNRANKED = -1
_ROWS_MEASURED = 150
_BETWEEN_ROWS = 4
# Each column's share of the room that the weighings leave.
_SHARES = {SOLUTIONS: 42, METHOD: 58}


class TreeView(QTreeWidget):
    more_wanted = Signal(object)
    """More children of this `NodeItem` are to be shown."""
    all_wanted = Signal(object)
    """All that is below this `NodeItem` is to be shown."""
    chosen = Signal(object)
    """This `NodeItem` was clicked, or Enter was pressed on it."""
    moved = Signal()
    """Another row is the `current_row`."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: dict[Path, NodeItem] = {}
        self._tree: SaltTree | None = None
        self._marked = self._only_shortest = False
        self._numbering = Numbering(())
        self.setAccessibleName(_("Tree of weighings"))
        self.setHeaderLabels(
            [
                _("Weighing"),
                pgettext("the way that a weighing is made", "How"),
                _("Solutions"),
            ]
        )
        self.setWordWrap(True)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setAllColumnsShowFocus(True)
        self.setIndentation(self.fontMetrics().ascent())
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionsMovable(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setResizeContentsPrecision(_ROWS_MEASURED)
        self.itemExpanded.connect(self._fetch_first_batch)
        self.setExpandsOnDoubleClick(False)
        self.itemClicked.connect(self._act_on)
        self.currentItemChanged.connect(self._report_choice)

    @property
    def current_row(self) -> NodeItem | None:
        """The current row or, if that is a notice, the row that it belongs to."""
        item = self.currentItem()
        owner = item.parent() if isinstance(item, NoticeItem) else item
        return owner if isinstance(owner, NodeItem) else None

    def show_root(self, tree: SaltTree, result: SaltResult | None) -> None:
        """Clear the view for a new tree. Its solutions are marked only if there is a `result`."""
        self._tree, self._numbering, self._marked = tree, Numbering(()), result is not None
        self._only_shortest = result is not None and result.weighings == tree.depth
        self.setColumnHidden(SOLUTIONS, not self._marked)
        self.setCurrentIndex(self.rootIndex())
        self.clear()
        self.rows = {}
        self.addTopLevelItem(self._new_item(Row(tree.root, 0, bool(result and result.solutions))))
        self.choose(tree.root)

    def show_numbers(self, numbering: Numbering) -> None:
        """Number the solutions, on the rows that there are and on those to come."""
        self._numbering = numbering
        for item in self.rows.values():
            self._number(item)
        self._refit(self.viewport().height())

    def pin_solution(self, path: list[SaltNode]) -> None:
        """Show a known solution at once: the rows around it can take far longer to work out than it did."""
        for node in path[1:]:
            self.rows[node.steps[:-1]].insert_row(self._new_item(Row(node, _UNRANKED, True)))
            self.open_quietly(self.rows[node.steps[:-1]])

    def show_batch(self, batch: Batch) -> None:
        """Add the rows that are new, and say how many more there are."""
        parent = self.rows[batch.parent.steps]
        known = [self.rows.get(row.node.steps) for row in batch.rows]
        for row, item in zip(batch.rows, known, strict=True):
            if item:
                item.rank = row.rank
        first_new = None
        for row, item in zip(batch.rows, known, strict=True):
            if item is None:
                parent.insert_row(item := self._new_item(row))
                first_new = first_new or item
        if first_new and parent.notice and self.currentItem() is parent.notice:
            self.setCurrentItem(first_new)
        parent.total = batch.total
        parent.show_what_is_missing()

    def open_quietly(self, item: NodeItem) -> None:
        """Expand a row without asking for its children, which are there or on their way."""
        blocked = self.blockSignals(True)
        item.setExpanded(True)
        self.blockSignals(blocked)

    def choose(self, node: SaltNode) -> None:
        item = self.rows[node.steps]
        for length in range(len(node.steps)):
            self.open_quietly(self.rows[node.steps[:length]])
        self.setCurrentItem(item)
        self.fit_columns()
        self.scrollToItem(item)

    def rows_on_show(self) -> Iterator[NodeItem]:
        """The rows from top to bottom, leaving out those under a collapsed row."""
        waiting = [self.rows[()]] if self.rows else []
        while waiting:
            yield (item := waiting.pop())
            waiting += reversed(item.rows) if item.isExpanded() else ()

    def fit_columns(self) -> None:
        """Text wraps, and each row is as tall as that needs. Only a long word widens its column."""
        self.setColumnWidth(WEIGHING, self.sizeHintForColumn(WEIGHING) + self.indentation())
        items, sizes, margin = list(self.rows_on_show()), [], self.indentation()
        shown = {column: share for column, share in _SHARES.items() if not self.isColumnHidden(column)}
        spare, shares = self.viewport().width() - self.columnWidth(WEIGHING), sum(shown.values())
        for column, share in shown.items():
            width = max(spare * share // shares, self.header().sectionSizeHint(column))
            sizes.append([_wrapped_size(item, column, width - margin) for item in items])
            width = max([width, *(size.width() + margin for size in sizes[-1])])
            self.setColumnWidth(column, width)
            spare, shares = spare - width, shares - share
        for item, *cells in zip(items, *sizes, strict=True):
            item.setSizeHint(METHOD, QSize(0, max(cell.height() for cell in cells) + _BETWEEN_ROWS))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._refit(event.oldSize().height())

    def _refit(self, height: int) -> None:
        """Fit the columns again. A current row that was in a view of this `height` stays in view."""
        item = self.currentItem()
        seen = item and self.visualItemRect(item).intersects(QRect(0, 0, self.width(), height))
        self.fit_columns()
        if item and seen:
            self.scrollToItem(item)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Asterisk:
            if item := self.current_row:
                self.all_wanted.emit(item)
        elif event.key() == Qt.Key.Key_Space and isinstance(current := self.currentItem(), NodeItem):
            current.setExpanded(not current.isExpanded() and not current.is_leaf)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._act_on(self.currentItem())
        else:
            super().keyPressEvent(event)

    def _new_item(self, row: Row) -> NodeItem:
        assert self._tree
        is_leaf, depth = self._tree.is_leaf(row.node), self._tree.depth
        # What the split rules cannot finish, a free game still may.
        free = self._tree.puzzle.rules is Rules.FREE
        dead_end = _("can’t finish in {count}").format(count=depth) if free else _("none in this tree")
        item = self.rows[row.node.steps] = NodeItem(
            row, self._tree.puzzle.unit, dead_end, is_leaf=is_leaf, marked=self._marked
        )
        self._number(item)
        return item

    def _number(self, item: NodeItem) -> None:
        if item.node.groups is not None and (numbered := self._numbering.of(item.node.steps)):
            item.show_number(numbered)
        elif not item.counted and self._only_shortest and self._numbering.solutions:
            item.show_count(len(self._numbering.after(item.node.steps)))

    def _fetch_first_batch(self, item: QTreeWidgetItem) -> None:
        if isinstance(item, NodeItem) and item.total is None and not item.is_leaf:
            self.more_wanted.emit(item)
        self.fit_columns()

    def _act_on(self, item: QTreeWidgetItem | None) -> None:
        if isinstance(item, NodeItem):
            item.setExpanded(not item.is_leaf)
            self.chosen.emit(item)
        elif isinstance(item, NoticeItem) and item.can_fetch:
            self.more_wanted.emit(item.parent())

    def _colour_choice(self, *, is_solution: bool) -> None:
        """Blue means a solution here, so any other row is chosen in grey."""
        palette = self.palette()
        palette.setColor(
            QPalette.ColorRole.Highlight, QColor(colours().accent if is_solution else colours().muted)
        )
        self.setPalette(palette)

    def _report_choice(self, item: QTreeWidgetItem | None) -> None:
        is_solution = isinstance(item, NodeItem) and item.node.groups is not None
        self._colour_choice(is_solution=self._marked and is_solution)
        self.moved.emit()


def _wrapped_size(item: NodeItem, column: int, width: int) -> QSize:
    metrics = QFontMetrics(item.font(column))
    return metrics.boundingRect(QRect(0, 0, width, 0), Qt.TextFlag.TextWordWrap, item.text(column)).size()
