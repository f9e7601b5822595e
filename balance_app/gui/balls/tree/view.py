"""A tree drawn as its export is, to be walked, folded and zoomed. It shows a plan, or My tree."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Generic

from PySide6.QtCore import QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QFontInfo,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QGraphicsView, QToolButton

from balance_app.drawing.tree_layout import TreeLayout
from balance_app.export.paginator import LEAST_SCALE
from balance_app.gui.balls.tree.fold_state import FoldState, T
from balance_app.gui.balls.tree.scene import MARGINS, TreeScene
from balance_app.gui.common.widgets import announce, panel, row
from balance_app.search import Control
from balance_app.text import _

_ZOOMS = 0.1, 4.0
_ZOOM_STEP = 1.25
_MOST_ZOOM_UNASKED = 1.5
_CARD_TEXT_PIXELS = 13
_WHEEL_NOTCH = 120

Key = Qt.Key


class DrawnTree(QGraphicsView, Generic[T]):
    chosen = Signal(object, object)
    """The results that lead to the chosen node, and its weighing or `None`."""
    moved = Signal()
    """Sent when another node becomes `current`."""
    menu_wanted = Signal(object, QPoint)
    """Carries the node that a menu is wanted for, and the point of the screen to show it at."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.canvas: TreeScene[T] = TreeScene(self)
        self.fold_state: FoldState[T] | None = None
        self._own_zoom: float | None = None
        self._room = QSize()
        self._pressed: QPoint | None = None
        self.setScene(self.canvas)
        self.setAccessibleName(name)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self.setInteractive(False)
        self.setAcceptDrops(False)
        self.fit = self._tool(_("Fit"), _("Show all that is unfolded (0)"), self._fit)
        self.fit.setCheckable(True)
        smaller = self._tool("−", _("Zoom out (-)"), lambda: self._zoom_by(1 / _ZOOM_STEP))
        larger = self._tool("+", _("Zoom in (+)"), lambda: self._zoom_by(_ZOOM_STEP))
        tools = row(smaller, larger, self.fit)
        tools.setSpacing(1)
        self._tools = panel(tools)
        self._tools.setParent(self)
        self._tools.move(3, 3)

    @staticmethod
    def _tool(text: str, tip: str, act: Callable[[], None]) -> QToolButton:
        tool = QToolButton()
        tool.setText(text)
        tool.setToolTip(tip)
        tool.setAccessibleName(tip)
        tool.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        tool.clicked.connect(act)
        return tool

    def sizeHint(self) -> QSize:
        return QSize(360, 240)

    @property
    def current(self) -> T | None:
        return self.fold_state.current if self.fold_state else None

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    def show_tree(
        self, roots: Sequence[T], here: T, *, grown: bool = False, on_pans: T | None = None
    ) -> None:
        """The game stands `here`, with `on_pans` just weighed. A `grown` tree keeps the earlier folds."""
        earlier, ringed = self.fold_state, on_pans or here
        if earlier and earlier.roots == roots:
            if here is earlier.here and ringed is earlier.ringed:
                return
            earlier.go_to(here, ringed)
        else:
            self.fold_state = FoldState(roots, here, earlier.choices if earlier and grown else {})
            self.fold_state.go_to(here, ringed)
            self._fill_room()
        self._redraw()
        self.moved.emit()

    def show_nothing(self) -> None:
        if self.fold_state:
            self.fold_state = None
            self.canvas.lay_out([], {})
            self._mark()

    def choose(self, node: T) -> None:
        self._go_to(node)
        self.chosen.emit(node.results, node.place.weighing)

    def _fitting(self, area: QRectF, spare: int = 4) -> float:
        """The zoom at which this much of the scene fills the view, with some pixels to `spare`."""
        area, room = area + MARGINS, self.maximumViewportSize() - QSize(spare, spare)
        return min(room.width() / area.width(), room.height() / area.height())

    @property
    def _plain_zoom(self) -> float:
        """The zoom at which the text on the cards is the size of the window's."""
        return QFontInfo(QApplication.font()).pixelSize() / _CARD_TEXT_PIXELS

    def _fill_room(self) -> None:
        """Unfold as many whole levels as can be read without scrolling."""
        assert self.fold_state
        roots = self.fold_state.roots
        trial, count = FoldState(roots, roots[0], {}), 0
        while len(entries := trial.entries()) > count or trial.levels == 1:
            layout = TreeLayout([entries[root] for root in roots], Control())
            if self._fitting(QRectF(0, 0, layout.width, layout.height)) < LEAST_SCALE * self._plain_zoom:
                break
            trial.levels, count = trial.levels + 1, len(entries)
        self.fold_state.levels = trial.levels - 1

    def _redraw(self) -> None:
        assert self.fold_state
        self.canvas.lay_out(self.fold_state.tops, self.fold_state.entries())
        self._frame()
        self._mark()

    def _frame(self) -> None:
        """Bring the focus into view with its outcomes, and with the weighing that led there."""
        if (current := self.current) is None:
            return
        cards, plain = self.canvas.cards, self._plain_zoom
        head = current if self.canvas.entries[current].children else current.parent or current
        shown = [head, *head.below] if self.canvas.entries[head].children else [head]
        shown += [current.parent] if current.parent and current.parent in cards else []
        family = reduce(QRectF.united, (cards[node] for node in shown))
        whole = min(self._fitting(self.sceneRect() - MARGINS), _MOST_ZOOM_UNASKED * plain)
        least = LEAST_SCALE * plain
        # Scroll bars come only after this, and would cover what is brought to the very edge.
        bar = self.verticalScrollBar().sizeHint().width()
        unasked = whole if whole >= least else min(max(self._fitting(family, 2 * bar), least), plain)
        zoom = whole if self.fit.isChecked() else self._own_zoom or unasked
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self.ensureVisible(family + MARGINS, bar, bar)
        self.ensureVisible(cards[current] + MARGINS, 0, 0)

    def _mark(self) -> None:
        canvas, current = self.canvas, self.current
        canvas.put_ring(canvas.here_ring, self.fold_state.ringed if self.fold_state else None, 0)
        canvas.put_ring(canvas.focus_ring, current if self.hasFocus() else None, 3.5)
        self.setAccessibleDescription(self._spoken(current) if current else "")

    def _spoken(self, node: T) -> str:
        assert self.fold_state
        parts = [node.phrase, _("level {number}").format(number=node.depth + 1)]
        if node.place.weighing:
            parts.append(_("unfolded") if self.canvas.entries[node].children else _("folded"))
        if node is self.fold_state.ringed:
            parts.append(_("you are here"))
        return _("; ").join(parts)

    def _go_to(self, node: T | None) -> None:
        if node is None or self.fold_state is None or node is self.fold_state.current:
            return
        tops, self.fold_state.current = self.fold_state.tops, node
        if node not in self.canvas.cards or self.fold_state.tops != tops:
            self._redraw()
        self.ensureVisible(self.canvas.cards[node] + MARGINS, 0, 0)
        self._mark()
        self.moved.emit()

    def _fold(self, node: T) -> None:
        """Fold the node, or unfold it if it is folded."""
        assert self.fold_state
        self._go_to(node)
        self.fold_state.choices[node.key] = not self.canvas.entries[node].children
        self._redraw()

    def _go_down(self, node: T) -> None:
        """Move the focus to a child: the one on the lit path, or else the first."""
        if node.below and not self.canvas.entries[node].children:
            self._fold(node)
        lit = [each for each in node.below if self.canvas.entries[each].promising]
        self._go_to(next(iter([*lit, *node.below]), None))

    def _neighbour(self, node: T, step: int) -> T | None:
        level = [each for each in self.canvas.cards if each.depth == node.depth]
        index = level.index(node) + step
        return level[index] if 0 <= index < len(level) else None

    def _unfold_below(self) -> None:
        assert self.fold_state
        self.fold_state.unfold_below()
        self._redraw()

    def _fit(self) -> None:
        self._own_zoom = None
        self._frame()

    def _zoom_by(self, factor: float, about: QPoint | None = None) -> None:
        """The point `about` stays where it is. With none, the focus stays in view."""
        self.fit.setChecked(False)
        self._own_zoom = min(max(self.zoom * factor, min(_ZOOMS[0], self.zoom)), _ZOOMS[1])
        if about is None:
            self._frame()
            return
        held = self.mapToScene(about)
        self.setTransform(QTransform.fromScale(self._own_zoom, self._own_zoom))
        self.centerOn(held + self.mapToScene(self.viewport().rect().center()) - self.mapToScene(about))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        acts = self._keys(self.fold_state.current, self.fold_state.ringed) if self.fold_state else {}
        said = self.accessibleDescription()
        if act := next((act for keys, act in acts.items() if event.key() in keys), None):
            act()
        else:
            super().keyPressEvent(event)
        if self.accessibleDescription() != said:
            announce(self, self.accessibleDescription())

    def _keys(self, node: T, here: T) -> dict[tuple[Key, ...], Callable[[], object]]:
        return {
            (Key.Key_Left,): lambda: self._go_to(node.parent),
            (Key.Key_Right,): lambda: self._go_down(node),
            (Key.Key_Up,): lambda: self._go_to(self._neighbour(node, -1)),
            (Key.Key_Down,): lambda: self._go_to(self._neighbour(node, 1)),
            (Key.Key_Home,): lambda: self._go_to(here),
            (Key.Key_Space,): lambda: self._fold(node),
            (Key.Key_Asterisk,): self._unfold_below,
            (Key.Key_Return, Key.Key_Enter): lambda: self.choose(node),
            (Key.Key_Plus, Key.Key_Equal): lambda: self._zoom_by(_ZOOM_STEP),
            (Key.Key_Minus,): lambda: self._zoom_by(1 / _ZOOM_STEP),
            (Key.Key_0,): self.fit.click,
        }

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position().toPoint() if event.button() is Qt.MouseButton.LeftButton else None
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """A click folds or chooses. A drag does not, nor a double click, whose first half may move cards."""
        super().mouseReleaseEvent(event)
        pressed, self._pressed, point = self._pressed, None, event.position().toPoint()
        if pressed is None or (point - pressed).manhattanLength() >= QApplication.startDragDistance():
            return
        if node := self.canvas.knob_at(self.mapToScene(point)):
            self._fold(node)
        elif node := self.canvas.card_at(self.mapToScene(point)):
            self.choose(node)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() is QContextMenuEvent.Reason.Keyboard
        if node := self.current if by_key else self.canvas.card_at(self.mapToScene(event.pos())):
            point = self.mapFromScene(self.canvas.cards[node].center()) if by_key else event.pos()
            self.menu_wanted.emit(node, self.viewport().mapToGlobal(point))

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._zoom_by(_ZOOM_STEP ** (event.angleDelta().y() / _WHEEL_NOTCH), event.position().toPoint())
        else:
            super().wheelEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        # A scroll bar that comes or goes is no reason to start again.
        room, self._room = self._room, self.maximumViewportSize()
        if self.fold_state and room != self._room:
            self._fill_room()
            self._redraw()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._mark()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._mark()
