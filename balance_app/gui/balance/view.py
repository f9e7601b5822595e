"""Selecting and dragging pieces, by mouse or keyboard. The view only signals; the game makes the move."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPoint, QPointF, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QGraphicsView, QMenu, QRubberBand

from balance_app.drawing.seats import tray_rows
from balance_app.gui.balance.pieces import Piece, Token
from balance_app.gui.balance.scene import BalanceScene
from balance_app.gui.common.preferences import Preferences
from balance_app.gui.common.theme import colours
from balance_app.gui.common.widgets import add_action, announce
from balance_app.outcomes import Shown
from balance_app.play.place import Place
from balance_app.text import _
from balance_app.text.instruments import BALANCE, Instrument

_EXTEND = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
_PLACE_KEYS: dict[int, Place] = {
    Qt.Key.Key_L: Place.LEFT,
    Qt.Key.Key_R: Place.RIGHT,
    Qt.Key.Key_T: Place.TRAY,
    Qt.Key.Key_Delete: Place.TRAY,
    Qt.Key.Key_Backspace: Place.TRAY,
}


def place_name(place: Place, instrument: Instrument = BALANCE) -> str:
    return _("in the tray") if place is Place.TRAY else _(instrument.on_pans[place is Place.RIGHT])


@dataclass
class _Press:
    """A press of the mouse button: on a piece, to drag the selection, or elsewhere, to select a rectangle."""

    at: QPoint
    key: Hashable | None
    """Of the piece under the pointer."""
    kept: set[Hashable]
    """What stays selected, whatever the rectangle takes in."""
    selected_before: set[Hashable]
    grips: dict[Hashable, QPointF] | None = None
    """Once a drag has begun, each piece's offset from the pointer."""


class BalanceView(QGraphicsView):
    """Shows a game's tokens. To give drags other meanings, override `_lift`, `_hover` and `_drop`."""

    moved = Signal(object, object)
    """The user asks to move the tokens with these keys to this `Place`."""
    tapped = Signal(object)
    """The token with this key was clicked, and not dragged."""
    confirmed = Signal()
    """Enter was pressed."""

    def __init__(
        self, preferences: Preferences, name: str, balance_scene: BalanceScene | None = None
    ) -> None:
        super().__init__()
        self.balance_scene = balance_scene or BalanceScene()
        self.balance_scene.setParent(self)
        self.selected: set[Hashable] = set()
        self.current: Hashable | None = None
        self._preferences = preferences
        self._name = name
        self._keyboard_in_use = False
        self._ringed: set[Hashable] = set()
        self._press: _Press | None = None
        self._band = QRubberBand(QRubberBand.Shape.Rectangle, self.viewport())
        self.setScene(self.balance_scene)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setBackgroundBrush(QColor(colours().surface))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAcceptDrops(False)  # Files dropped here are for the window.
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, False)
        self.setMinimumSize(280, 160)
        self.setAccessibleName(name)
        self.setAccessibleDescription(_(BALANCE.keys))

    def sizeHint(self) -> QSize:
        return QSize(640, 400)

    def show_tokens(
        self, tokens: Sequence[Token], tilt: Shown | None = None, instrument: Instrument = BALANCE
    ) -> None:
        """With no `tilt` the beam is locked level, or the display of a digital scale is blank."""
        self._end_press()
        self.balance_scene.choose_instrument(instrument)
        self.setAccessibleDescription(_(instrument.keys))
        self.balance_scene.arrange(tokens, tilt, animate=self._animated)
        if self.current not in self.balance_scene.pieces:
            self.current = next(iter(self.balance_scene.pieces), None)
        self._select(self.selected & self.balance_scene.pieces.keys())

    def clear_selection(self) -> None:
        self.current = None
        self._select(set())

    def position_of(self, target: Hashable) -> QPoint:
        """Where a piece, or the middle of a `Place`, is in the viewport."""
        if isinstance(target, Place):
            return self.mapFromScene(self.balance_scene.instrument.origin(target, 0) - QPointF(0, 30))
        return self.mapFromScene(self.balance_scene.pieces[target].item.pos())

    @property
    def chosen(self) -> list[Hashable]:
        """What a key or a menu acts on: the selection, or else the current piece."""
        return [key for key in self.balance_scene.pieces if key in (self.selected or {self.current})]

    @property
    def _animated(self) -> bool:
        return self._preferences.animate and self.isVisible()

    def _select(self, keys: set[Hashable]) -> None:
        self.selected = keys
        focused = self.current if self.hasFocus() and self._keyboard_in_use else None
        # Of hundreds of pieces, only those that had a ring or get one need a visit.
        ringed = {*keys, focused}
        for key in self._ringed | ringed:
            if piece := self.balance_scene.pieces.get(key):
                piece.selection_ring.setVisible(key in keys)
                piece.focus_ring.setVisible(key == focused)
        self._ringed = ringed
        name = self._name
        if piece_in_focus := self.balance_scene.pieces.get(focused):
            template = _("{name}, selected") if focused in keys else "{name}"
            name = template.format(name=piece_in_focus.token.name)
        if name != self.accessibleName():
            self.setAccessibleName(name)
            announce(self, name)

    def _send(self, keys: list[Hashable], place: Place) -> None:
        """Ask to move these pieces to `place`, unless they are there already."""
        self._select(set())
        if moving := [
            key
            for key in keys
            if (piece := self.balance_scene.pieces.get(key)) and piece.token.place is not place
        ]:
            self.moved.emit(moving, place)

    def _piece_at(self, position: QPoint) -> Piece | None:
        """Squares overlap in a pile, so a piece's corners count only where no circle is hit."""
        point, pieces = self.mapToScene(position), self.balance_scene.pieces.values()
        in_circle = next((piece for piece in pieces if piece.circle_contains(point)), None)
        return in_circle or next((piece for piece in pieces if piece.corners_contain(point)), None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fitInView(self.balance_scene.sceneRect(), Qt.AspectRatioMode.KeepAspectRatio)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._keyboard_in_use |= event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        self._select(self.selected)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._select(self.selected)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or not self.isInteractive():
            return
        self._keyboard_in_use = False
        piece = self._piece_at(event.position().toPoint())
        key = piece.token.key if piece else None
        kept = set(self.selected) if event.modifiers() & _EXTEND or key in self.selected else set()
        self._press = _Press(event.position().toPoint(), key, kept, set(self.selected))
        if piece is None:
            self._select(kept)
            return
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier and self.selected:
            keys = list(self.balance_scene.pieces)
            first, last = sorted((keys.index(self.current), keys.index(key)))
            kept |= set(keys[first : last + 1])
        self.current = key
        self._select(
            kept ^ {key} if event.modifiers() & Qt.KeyboardModifier.ControlModifier else kept | {key}
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        press, position = self._press, event.position().toPoint()
        if press is None:
            super().mouseMoveEvent(event)
        elif press.key is None:
            band = QRect(press.at, position).normalized()
            self._band.setGeometry(band)
            self._band.show()
            self._select(
                press.kept
                | {key for key in self.balance_scene.pieces if band.contains(self.position_of(key))}
            )
        elif press.grips or (position - press.at).manhattanLength() >= QApplication.startDragDistance():
            self._drag(press, self.mapToScene(position))

    def _drag(self, press: _Press, point: QPointF) -> None:
        if press.grips is None:
            self.balance_scene.finish()
            self._select(self.selected | {press.key})
            grip = self.mapToScene(press.at)
            press.grips = {key: self.balance_scene.pieces[key].item.pos() - grip for key in self.selected}
            self.balance_scene.held = set(self.selected)
            self._lift()
        for key, offset in press.grips.items():
            self.balance_scene.pieces[key].item.setPos(point + offset)
            self.balance_scene.pieces[key].item.setZValue(1)
        self._hover(point)

    def _lift(self) -> None:
        """Called when a drag begins."""

    def _hover(self, point: QPointF) -> None:
        """Called as the dragged pieces move, to show where they would land."""
        self.balance_scene.instrument.light_up(self.balance_scene.instrument.place_at(point))

    def _drop(self, point: QPointF | None) -> None:
        """Called when a drag ends. With no `point`, it was cancelled."""
        if point is not None and (place := self.balance_scene.instrument.place_at(point)):
            self._send(self.chosen, place)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or self._press is None:
            return
        press, position = self._press, event.position().toPoint()
        self._end_press()
        if press.grips is None:
            still = (position - press.at).manhattanLength() < QApplication.startDragDistance()
            if still and not event.modifiers() & _EXTEND:
                self._tap(press, self.mapToScene(position))
        else:
            self._drop(self.mapToScene(position))
            # Whatever the game did not take goes back.
            if not self.balance_scene.moving:
                self.balance_scene.settle(animate=self._animated)

    def _tap(self, press: _Press, point: QPointF) -> None:
        """A click on a piece is signalled. One elsewhere moves what was selected to that place."""
        if press.key is not None:
            self.tapped.emit(press.key)
        elif press.selected_before:
            self._select(press.selected_before & self.balance_scene.pieces.keys())
            self._bring_to(point)
            self._select(set())

    def _bring_to(self, point: QPointF) -> None:
        """Move the selection as if it had been dragged to `point`."""
        self._drop(point)

    def _end_press(self) -> None:
        if self._press:
            for key in self._press.grips or ():
                self.balance_scene.pieces[key].item.setZValue(0)
        self._press, self.balance_scene.held = None, set()
        self._band.hide()
        self.balance_scene.instrument.light_up(None)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Send a piece from the tray to the emptier pan, or from a pan to the tray."""
        piece = self._piece_at(event.position().toPoint())
        if piece is None or event.modifiers() & _EXTEND or event.button() != Qt.MouseButton.LeftButton:
            self.mousePressEvent(event)
        elif self.isInteractive():
            places = [other.token.place for other in self.balance_scene.pieces.values()]
            emptier = min(self.balance_scene.instrument.pans, key=places.count)
            self._send([piece.token.key], emptier if piece.token.place is Place.TRAY else Place.TRAY)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if self.current is None or not self.isInteractive():
            event.ignore()
        elif self._press or (key == Qt.Key.Key_Escape and self.selected):
            if key == Qt.Key.Key_Escape:
                self._end_press()
                self._drop(None)
                self._select(set())
                self.balance_scene.settle(animate=self._animated)
        elif event.matches(QKeySequence.StandardKey.SelectAll):
            self._select(set(self.balance_scene.pieces))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.confirmed.emit()
        elif not self._press_key(event):
            event.ignore()

    def _press_key(self, event: QKeyEvent) -> bool:
        """Act on a key that works from the current piece; `False` if it is not one of those."""
        key, keys = event.key(), list(self.balance_scene.pieces)
        index = keys.index(self.current)
        in_rows = sum(piece.token.seat is None for piece in self.balance_scene.pieces.values())
        across = tray_rows(in_rows, self.balance_scene.largest_pitch)[1] if in_rows else 1
        steps: dict[int, int] = {
            Qt.Key.Key_Left: -1,
            Qt.Key.Key_Right: 1,
            Qt.Key.Key_Up: -across,
            Qt.Key.Key_Down: across,
            Qt.Key.Key_Home: -len(keys),
            Qt.Key.Key_End: len(keys),
        }
        if key not in (*steps, *_PLACE_KEYS, Qt.Key.Key_Space):
            return False
        self._keyboard_in_use = True
        if key in steps:
            target = min(max(index + steps[key], 0), len(keys) - 1)
            self.current = keys[target]
            passed = keys[min(index, target) : max(index, target) + 1]
            extending = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self._select(self.selected | set(passed) if extending else self.selected)
        elif key == Qt.Key.Key_Space:
            self._select(self.selected ^ {self.current})
        else:
            # Stepping on lets L L L L R R R R load a whole weighing.
            chosen = self.chosen
            self.current = keys[min(keys.index(chosen[-1]) + 1, len(keys) - 1)]
            place = _PLACE_KEYS[key]
            self._send(
                chosen,
                Place.LEFT
                if place is Place.RIGHT and place not in self.balance_scene.instrument.pans
                else place,
            )
        return True

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            if (piece := self._piece_at(event.pos())) is None:
                return
            self.current = piece.token.key
            self._select(self.selected if self.current in self.selected else {self.current})
        if self.isInteractive() and self.current is not None:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            self.fill_menu(menu)
            menu.popup(self.viewport().mapToGlobal(self.position_of(self.current)))

    def fill_menu(self, menu: QMenu) -> None:
        shown = self.balance_scene.instrument
        names = dict(zip(shown.pans, map(_, shown.kind.to_pans), strict=True)) | {
            Place.TRAY: _("To the tray")
        }
        for place in names:
            add_action(menu, names[place], partial(self._send, self.chosen, place))
