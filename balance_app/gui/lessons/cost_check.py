"""Asking, where the player clicked, before help or going back costs a mark."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QDialog, QWidget

from balance_app.gui.common.widgets import STRETCH, Note, button, column, row
from balance_app.lessons.wording import cost_sentence
from balance_app.play.marks import FROM_SOLVER, Aid, Award
from balance_app.text import _


class CostCheck(QDialog):
    """Escape, Enter or a click elsewhere declines."""

    def __init__(
        self, aids: frozenset[Aid], lost: frozenset[Award], take: Callable[[], None], parent: QWidget
    ) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        cost = cost_sentence(aids, lost)
        helped = not aids.isdisjoint(FROM_SOLVER)
        yes, no = (_("Use the help"), _("Go on by myself")) if helped else (_("Go anyway"), _("Stay here"))
        self.setObjectName("check")
        self.setAccessibleName(cost)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.cost = Note(cost)
        decline = button(no, self.reject, primary=True)
        self.setLayout(column(self.cost, row(STRETCH, button(yes, self.accept), decline)))
        self.accepted.connect(take)
        decline.setDefault(True)
        decline.setFocus()
        self.adjustSize()
        room = parent.window().geometry()
        near = QCursor.pos() if room.contains(QCursor.pos()) else room.center()
        # Clear of the pointer, so that a double click presses neither button.
        gap, left = self.fontMetrics().height(), min(near.x(), room.right() - self.width())
        fits_below = near.y() + gap + self.height() < room.bottom()
        self.move(QPoint(left, near.y() + gap if fits_below else near.y() - gap - self.height()))
