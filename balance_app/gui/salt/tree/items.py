"""The rows of the tree. They override nothing, so painting them runs no Python."""

import re
from bisect import bisect
from itertools import count

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTreeWidgetItem

from balance_app.gui.common.theme import colours, scaled_font
from balance_app.gui.salt.step_list import with_units_kept
from balance_app.play.salt.tree_search import Row
from balance_app.salt import SolutionNumber
from balance_app.text import _, ngettext, pgettext
from balance_app.text.salt.results import number_phrase
from balance_app.text.salt.weighings import heaps_text, method_phrase, step_equation

WEIGHING, METHOD, SOLUTIONS = COLUMNS = range(3)

TICK = "✓"

_BEFORE_A_NUMBER = re.compile(r"(?<=[^\W\d]) (?=\d)")


class NodeItem(QTreeWidgetItem):
    def __init__(self, row: Row, unit: str, dead_end: str, *, is_leaf: bool, marked: bool) -> None:
        """`dead_end` is what to say if the row has rows below it, but no solution."""
        texts = _texts(
            row, unit, pgettext("last row of the salt tree", "not solved") if is_leaf else dead_end
        )
        super().__init__(texts if marked else texts[:SOLUTIONS])
        self.node, self.rank, self.leads_to_solution = row
        self.is_leaf = is_leaf
        self.rows: list[NodeItem] = []
        """The children that have been fetched, in order."""
        self.total: int | None = None
        """How many children there are in all, once that is known."""
        self.notice: NoticeItem | None = None
        self.counted = not self.leads_to_solution or self.node.groups is not None
        if not is_leaf:
            self.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
        self.setToolTip(WEIGHING, _("heaps: {heaps}").format(heaps=heaps_text(self.node.position.heaps)))
        if marked:
            self._colour()

    @property
    def first_missing_rank(self) -> int:
        ranks = {row.rank for row in self.rows}
        return next(rank for rank in count() if rank not in ranks)

    def insert_row(self, item: "NodeItem") -> None:
        index = bisect(self.rows, item.rank, key=lambda row: row.rank)
        self.rows.insert(index, item)
        self.insertChild(index, item)

    def show_count(self, solutions: int) -> None:
        self.counted = True
        self.setText(SOLUTIONS, f"{solutions:,}")

    def show_number(self, numbered: SolutionNumber) -> None:
        first, phrase = numbered.family[0], f"{TICK} {number_phrase(numbered)}"
        reordered = _("{solution} (solution {first:,} in another order)").format(solution=phrase, first=first)
        self.setText(SOLUTIONS, _unbroken(phrase if numbered.number == first else reordered))

    def show_notice(self, text: str, *, can_fetch: bool = False) -> None:
        """Say `text` below the children, or nothing if it is empty."""
        if text:
            if self.notice is None:
                self.notice = NoticeItem(self)
            self.notice.say(text, can_fetch=can_fetch)
        elif self.notice:
            self.removeChild(self.notice)
            self.notice = None

    def show_what_is_missing(self) -> None:
        assert self.total is not None
        if missing := self.total - len(self.rows):
            more = ngettext(
                "Show more ({count:,} other way to weigh)",
                "Show more ({count:,} other ways to weigh)",
                missing,
            )
            self.show_notice(more.format(count=missing), can_fetch=True)
        else:
            self.show_notice("" if self.total else _("This tree has no weighing to make from here."))

    def _colour(self) -> None:
        theme = colours()
        if self.node.groups is not None:
            for column in COLUMNS:
                self.setForeground(column, QColor(theme.accent))
                self.setBackground(column, QColor(theme.accent_soft))
        self.setForeground(SOLUTIONS, QColor(theme.accent if self.leads_to_solution else theme.muted))
        if self.leads_to_solution:
            for column in (WEIGHING, SOLUTIONS):
                self.setFont(column, scaled_font(1, bold=True))


class NoticeItem(QTreeWidgetItem):
    """The last row below a node whose children are not all there."""

    def __init__(self, owner: NodeItem) -> None:
        super().__init__(owner)
        self.can_fetch = False
        self.setFirstColumnSpanned(True)

    def say(self, text: str, *, can_fetch: bool) -> None:
        self.can_fetch = can_fetch
        font = scaled_font(1)
        font.setUnderline(can_fetch)
        self.setText(WEIGHING, text)
        self.setFont(WEIGHING, font)
        self.setForeground(WEIGHING, QColor(colours().muted))


def _unbroken(text: str) -> str:
    return _BEFORE_A_NUMBER.sub("\N{NO-BREAK SPACE}", text)


def _texts(row: Row, unit: str, dead_end: str) -> list[str]:
    node = row.node
    if node.groups is not None:
        solutions = TICK + " " + _("solution")
    else:
        solutions = _("1 or more") if row.leads_to_solution else dead_end
    if node.steps:
        return [
            step_equation(node.steps[-1]),
            with_units_kept(method_phrase(node.steps[-1], unit)),
            solutions,
        ]
    return [heaps_text(node.position.heaps) or _("the bag"), "", solutions]
