"""The scene of the balance: it places the pieces, animates their moves and swings the beam."""

from collections.abc import Hashable, Sequence
from math import cos, exp, pi, sin

from PySide6.QtCore import QPointF, QVariantAnimation
from PySide6.QtWidgets import QGraphicsScene

from balance_app.drawing.instruments import HEIGHT, TILT_DEGREES, WIDTH
from balance_app.drawing.seats import LARGEST_PITCH, Seat, seats
from balance_app.gui.balance.instruments import ITEMS_FOR, SIDES, BeamBalance, InstrumentItems
from balance_app.gui.balance.pieces import Piece, Token
from balance_app.outcomes import Outcome, Reading, Shown
from balance_app.play.place import Place
from balance_app.text.instruments import Instrument

_TRAVEL_MILLISECONDS = 260
_SWING_MILLISECONDS = 900


class BalanceScene(QGraphicsScene):
    """An instrument and a piece for each token."""

    largest_pitch = LARGEST_PITCH
    """The most room that a piece gets in the tray."""
    abreast = 1
    """Pieces shrink to let this many stand side by side on a pan before any is piled on the others."""
    swings = True
    """Whether the beam is held level for loading and then let go, or simply follows its load."""

    def __init__(self) -> None:
        super().__init__(0, 0, WIDTH, HEIGHT)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.instrument: InstrumentItems = BeamBalance(self)
        self.pieces: dict[Hashable, Piece] = {}
        self.tilt: Shown | None = None
        """The outcome or the reading on show, or `None` while the pans are being loaded."""
        self.held: set[Hashable] = set()
        """The keys of the pieces that are being dragged, which animations leave alone."""
        self._departures: dict[Hashable, tuple[QPointF, float]] = {}
        self._first_angle = 0.0
        self._travel = 0
        self._animation = QVariantAnimation(self)
        self._animation.valueChanged.connect(self._show_moment)

    @property
    def moving(self) -> bool:
        return self._animation.state() == QVariantAnimation.State.Running

    def choose_instrument(self, kind: Instrument) -> None:
        """A change of instrument removes the pieces too, so that the next ones are in front of it."""
        if kind is not self.instrument.kind:
            self._animation.stop()
            self.instrument.remove_from_scene()
            for piece in self.pieces.values():
                self.removeItem(piece.item)
            self.instrument, self.pieces, self.tilt = (
                ITEMS_FOR[kind](self),
                {},
                None,
            )

    def arrange(self, tokens: Sequence[Token], tilt: Shown | None, *, animate: bool) -> None:
        """Show `tokens`. Each keeps the seat in the tray that its position in the sequence gives it."""
        earlier, self.pieces = self.pieces, {}
        moved = False
        for token, seat in zip(tokens, self._seats(tokens), strict=True):
            old = earlier.pop(token.key, None)
            moved |= old is not None and (old.token.place, old.seat) != (token.place, seat)
            self.pieces[token.key] = self._piece(token, seat, old)
        for gone in earlier.values():
            self.removeItem(gone.item)
        if moved or tilt != self.tilt or not self.moving:
            swing = self.swings and tilt is not None and (moved or tilt != self.tilt)
            self.tilt = tilt
            self.settle(animate=animate, swing=swing)

    def _seats(self, tokens: Sequence[Token]) -> list[Seat]:
        sides = [SIDES[token.place] for token in tokens if token.seat is None]
        given = iter(seats(sides, self.instrument.room, self.largest_pitch, self.abreast))
        return [token.seat or next(given) for token in tokens]

    def _piece(self, token: Token, seat: Seat, old: Piece | None) -> Piece:
        """The piece for `token`: the `old` one if it looks the same, or else a new one in its place."""
        if old and old.token.looks_like(token):
            piece = old
            piece.token, piece.seat = token, seat
        else:
            piece = Piece(token, seat)
            self.addItem(piece.item)
            if old:
                piece.put(old.item.pos(), old.size)
                self.removeItem(old.item)
            else:
                piece.put(self._home(piece), seat.size)
        piece.item.setToolTip(token.name)
        return piece

    def settle(self, *, animate: bool, swing: bool = False) -> None:
        """Bring every piece to its seat. To `swing` is to level the beam for loading, and then release it."""
        self._animation.stop()
        self._departures = {
            key: (piece.item.pos(), piece.size)
            for key, piece in self.pieces.items()
            if (piece.item.pos() - self._home(piece)).manhattanLength() + abs(piece.size - piece.seat.size)
            > 0.1
        }
        self._first_angle = self.instrument.angle
        rest_angle = 0.0 if swing else self._final_angle
        self._travel = _TRAVEL_MILLISECONDS if self._departures or self.instrument.angle != rest_angle else 0
        duration = self._travel + swing * _SWING_MILLISECONDS
        if not (animate and duration):
            self.finish()
            return
        self.instrument.show_reading(None if swing else self.tilt)
        self._run(duration)

    def _run(self, duration: int) -> None:
        self._animation.blockSignals(True)
        self._animation.setDuration(duration)
        self._animation.setKeyValues([(0.0, 0.0), (1.0, float(duration))])
        self._animation.blockSignals(False)
        self._animation.start()

    def finish(self) -> None:
        """Skip to the end of any movement."""
        self._animation.stop()
        self._come_to_rest()

    def _come_to_rest(self) -> None:
        self._place_all(self._final_angle, arrived=1.0)
        self.instrument.show_reading(self.tilt)

    @staticmethod
    def angle_of(tilt: Shown | None) -> float:
        """The beam's angle at rest for this outcome, in degrees clockwise."""
        return 0.0 if tilt is None or isinstance(tilt, Reading) else -tilt.sign * TILT_DEGREES

    @property
    def _final_angle(self) -> float:
        return self.angle_of(self.tilt)

    def _home(self, piece: Piece) -> QPointF:
        """Where the piece's seat is, with the beam as it is now."""
        return self.instrument.origin(piece.token.place, self.instrument.angle) + QPointF(*piece.seat.offset)

    def _show_moment(self, milliseconds: float) -> None:
        swings = self._animation.duration() > self._travel
        if milliseconds >= self._animation.duration():
            self._come_to_rest()
        elif milliseconds < self._travel:
            arrived = 1 - (1 - milliseconds / self._travel) ** 3
            goal = 0.0 if swings else self._final_angle
            self._place_all(self._first_angle + (goal - self._first_angle) * arrived, arrived)
        else:
            self._place_all(self._swing_angle((milliseconds - self._travel) / _SWING_MILLISECONDS), 1.0)

    def _swing_angle(self, time: float) -> float:
        """A damped swing from level. Balanced pans only shiver, to show that the beam is free."""
        damping = exp(-3 * time) * (1 - time)
        if self.tilt is Outcome.BALANCED:
            return 1.6 * damping * sin(4 * pi * time)
        return self._final_angle * (1 - damping * cos(3 * pi * time))

    def _place_all(self, angle: float, arrived: float) -> None:
        """Show one frame: the beam at `angle`, and the moving pieces this share of the way to their seats."""
        self.instrument.set_angle(angle)
        origins = {place: self.instrument.origin(place, angle) for place in Place}
        for key, piece in self.pieces.items():
            stays = arrived < 1 and piece.token.place is Place.TRAY and key not in self._departures
            if stays or key in self.held:
                continue
            centre, size = origins[piece.token.place] + QPointF(*piece.seat.offset), piece.seat.size
            if arrived < 1 and key in self._departures:
                first_centre, first_size = self._departures[key]
                centre = first_centre + (centre - first_centre) * arrived
                size = first_size + (size - first_size) * arrived
            piece.put(centre, size)
