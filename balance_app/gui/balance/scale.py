"""The digital scale: one platter on a steel case, with a display."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPathItem, QGraphicsScene

from balance_app.balls import Shown
from balance_app.drawing import instruments
from balance_app.gui.balance.beam_balance import Instrument, assembled
from balance_app.gui.balance.geometry import GROUND, TRAY, room_above
from balance_app.gui.balance.pieces import add_caption
from balance_app.play.place import Place
from balance_app.text import _

_FLOOR = QPointF(*instruments.PLATTER)
_DISPLAY = QRectF(*instruments.DISPLAY)


class DigitalScale(Instrument):
    pans = (Place.LEFT,)
    pile = room_above(*instruments.PLATTER_PILE)

    def __init__(self, scene: QGraphicsScene) -> None:
        super().__init__(scene)
        self.reading = ""
        """Empty while the platter is being loaded."""
        platter = assembled(instruments.scale_fittings(), _FLOOR)
        self._display = platter.childItems()[-1]
        self._display.setToolTip(_("By how much the balls on the scale differ from genuine ones, in all"))
        self._digits = self._write("")
        self._add_glow(Place.LEFT, self.pile.adjusted(-22, -8, 22, 22), platter)
        self._add(platter)

    def origin(self, place: Place, angle: float) -> QPointF:
        return TRAY.center() if place is Place.TRAY else _FLOOR

    def place_at(self, point: QPointF) -> Place | None:
        if TRAY.contains(point):
            return Place.TRAY
        above = abs(point.x() - _FLOOR.x()) <= self.pile.right() + 25 and 0 <= point.y() <= GROUND
        return Place.LEFT if above else None

    def show_reading(self, shown: Shown | None) -> None:
        if (reading := "" if shown is None else shown.symbol) != self.reading:
            self._scene.removeItem(self._digits)
            self.reading, self._digits = reading, self._write(reading)

    def _write(self, reading: str) -> QGraphicsItem:
        digits = QGraphicsPathItem(self._display)
        digits.setPen(Qt.PenStyle.NoPen)
        box = _DISPLAY.adjusted(20, 12, -20, -12) if reading else _DISPLAY.adjusted(65, 12, -65, -12)
        add_caption(
            digits,
            reading.replace("-", "−") or "– – –",
            box,
            instruments.DIGITS if reading else instruments.DIMMED_DIGITS,
        )
        return digits
