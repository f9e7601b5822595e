"""Dragging salt and weights: which move each drag, key and menu entry asks for."""

from collections.abc import Callable, Collection, Hashable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu

from balance_app.drawing.instruments import GROUND, TRAY
from balance_app.gui.balance import BalanceView
from balance_app.gui.balance.pieces import Piece
from balance_app.gui.common.preferences import Preferences
from balance_app.gui.common.widgets import add_action
from balance_app.gui.salt.board.scene import SHELF, DropMarker, SaltScene
from balance_app.gui.salt.board.tokens import bowl_name, bowl_tokens, tilt_of, token_for
from balance_app.play.place import Place
from balance_app.play.salt.arrangement import Arrangement, Kind, Thing, heaps_in
from balance_app.play.salt.game import SaltGame
from balance_app.salt import Action, Masses, Rules
from balance_app.text import _
from balance_app.text.common import sentences
from balance_app.text.salt.weighings import mass_text

_TOP = 10.0
_MIDDLE = QRectF(352, _TOP, 156, GROUND - _TOP)
_PAN_AREA_WIDTH = 334.0
_BOWL_KEYS = "123456789"


class DropZone(NamedTuple):
    """A marked area, and what to do when the dragged salt is dropped in it."""

    marker: DropMarker
    act: Callable[[], None]


class SaltView(BalanceView):
    """Its signals ask for moves. Most carry first the `Thing`s that are selected or being dragged."""

    poured = Signal(object, object)
    """Weigh with this salt, by this `Action`."""
    joined = Signal(object)
    """Pour these heaps together."""
    put_in_bowl = Signal(object, object)
    """Put these heaps in the bowl with this index."""
    taken_from_bowls = Signal(object)
    """For the index of a bowl, the heaps that it is to give back."""
    hovered = Signal(object, object)
    """This salt is over the zone for this `Action`, or over no such zone."""

    def __init__(self, preferences: Preferences, game: SaltGame) -> None:
        self.salt_scene = SaltScene()
        super().__init__(preferences, _("Balance"), self.salt_scene)
        self.zones: dict[str, DropZone] = {}
        self._game = game
        self._lit: str | None = None
        keys = _(
            "S shares a heap between both pans, W pours from it until they are level, "
            "G pours the selected heaps together, and B puts them in a bowl."
        )
        self.setAccessibleDescription(sentences(self.accessibleDescription(), keys))
        self.confirmed.connect(self._confirm)
        self.salt_scene.flow_ended.connect(self._reveal, Qt.ConnectionType.QueuedConnection)

    def show_game(self, game: SaltGame) -> None:
        before, self._game = self._game, game
        self._end_press()
        arrangement = game.arrangement
        new_heaps = [thing for thing in arrangement.things if thing in arrangement.poured]
        flows = self._animated and bool(new_heaps) and game.changes[:-1] == before.changes
        self._show(arrangement, game.new_heaps if flows else game.secret_heaps)
        if game.changes != before.changes and new_heaps:
            self.current = new_heaps[0]
        elif arrangement.chosen_source not in (None, before.arrangement.chosen_source):
            self.current = arrangement.chosen_source
        self._select(set())
        if flows:
            self.salt_scene.pour(new_heaps, tilt_of(arrangement.moved()))
        self._remove_markers()

    def _reveal(self) -> None:
        """Show the masses of the new heaps, once the pouring has ended."""
        if not (self.salt_scene.streams or self.balance_scene.held):
            self._show(self._game.arrangement, self._game.secret_heaps)
            self._select(self.selected)

    def _show(self, arrangement: Arrangement, secret: Collection[Thing] = ()) -> None:
        """A heap that went into a bowl leaves a gap, so that the others stay where the hand expects them."""
        source, whole = (
            None if self._game.is_solved else arrangement.source,
            replace(arrangement, in_bowls={}),
        )
        tokens = [
            token_for(thing, whole, scoop=thing == source, secret=thing in secret) for thing in whole.things
        ]
        self.balance_scene.arrange(
            tokens + bowl_tokens(arrangement), tilt_of(arrangement), animate=self._animated
        )
        for gone in {*whole.things} - {*arrangement.things}:
            self.balance_scene.removeItem(self.balance_scene.pieces.pop(gone).item)
        if (was := self.current) not in self.balance_scene.pieces:
            heaps = [thing for thing in arrangement.things if thing.kind is Kind.HEAP and _is(was, Kind.HEAP)]
            later = [heap for heap in heaps if isinstance(was, Thing) and heap.mass >= was.mass]
            self.current = [*later, *heaps, *self.balance_scene.pieces][0]

    def _in_hand(self, *kinds: Kind) -> list[Thing]:
        """The things of these kinds that are selected or, with no selection, have the focus."""
        return [key for key in self.chosen if isinstance(key, Thing) and key.kind in kinds]

    def _piece_at(self, position: QPoint) -> Piece | None:
        """An empty cup cannot be picked up."""
        piece = super()._piece_at(position)
        return None if piece is None or _is(piece.token.key, Kind.CUP) else piece

    def _select(self, keys: set[Hashable]) -> None:
        super()._select({key for key in keys if not _is(key, Kind.CUP)})

    def _send(self, keys: list[Hashable], place: Place) -> None:
        self._select(set())
        if things := [key for key in keys if not (_is(key, Kind.BOWL) or _is(key, Kind.CUP))]:
            self.moved.emit(things, place)
        elif bowls := [key for key in keys if isinstance(key, Thing) and key.kind is Kind.BOWL]:
            self._empty(bowls)

    def _lift(self) -> None:
        """Let the beam respond to what was lifted off the pans, and mark where it can be dropped."""
        if self._game.reckoning.asked:
            return
        self._leave_bowls()
        lifted = self._game.arrangement.moved(self._in_hand(*Kind))
        self._show(lifted)
        self._select(self.selected)
        self.zones = self._zones_for(lifted)
        self.salt_scene.show_markers({name: zone.marker for name, zone in self.zones.items()})

    def _leave_bowls(self) -> None:
        """A bowl that was selected along with heaps stays on the shelf, where it can take them."""
        assert self._press
        assert self._press.grips
        for bowl in () if _is(self._press.key, Kind.BOWL) else self._in_hand(Kind.BOWL):
            del self._press.grips[bowl]
            self.balance_scene.held.remove(bowl)
            self.selected.remove(bowl)

    def _zones_for(self, lifted: Arrangement) -> dict[str, DropZone]:
        """The drop zones, by name. There are none unless only heaps, or only the bag, are dragged."""
        salt, heaps = self._in_hand(Kind.HEAP, Kind.BAG), self._in_hand(Kind.HEAP)
        if salt != self.chosen or (heaps and heaps != salt):
            return {}
        zones = self._pan_zones(lifted, salt)
        if heaps:
            marker = DropMarker(_MIDDLE, _("Share between both pans"))
            zones[Action.SPLIT] = DropZone(marker, partial(self.poured.emit, salt, Action.SPLIT))
        for key, piece in self.balance_scene.pieces.items() if heaps else ():
            assert isinstance(key, Thing)
            area = _square(piece)
            if key.kind is Kind.BOWL:
                zones[f"bowl {key.copy}"] = DropZone(
                    DropMarker(area), partial(self.put_in_bowl.emit, heaps, key.copy)
                )
            elif key.kind is Kind.HEAP and key not in heaps and piece.token.place is Place.TRAY:
                zones[f"heap {key.mass} {key.copy}"] = DropZone(
                    DropMarker(area), partial(self.joined.emit, [*heaps, key])
                )
        return zones

    def _pan_zones(self, lifted: Arrangement, salt: list[Thing]) -> dict[str, DropZone]:
        """Above a pan, salt is poured if that can level the beam. Elsewhere by a pan, a heap is a weight."""
        zones, masses = {}, heaps_in(salt)
        angle = self.balance_scene.angle_of(tilt_of(lifted))
        for place, lack in ((Place.LEFT, -lifted.left_excess), (Place.RIGHT, lifted.left_excess)):
            left = self.balance_scene.instrument.origin(place, 0).x() - _PAN_AREA_WIDTH / 2
            area = QRectF(left, _TOP, _PAN_AREA_WIDTH, GROUND - _TOP)
            if lack > 0 and (not masses or lack < sum(masses)):
                above = QRectF(area)
                above.setBottom(self.balance_scene.instrument.origin(place, angle).y() + 36)
                area.setTop(above.bottom() + 4)
                pour = partial(self.poured.emit, salt, Action.WEIGH_OUT)
                zones[Action.WEIGH_OUT.value] = DropZone(DropMarker(above, _("Pour until level")), pour)
            if masses:
                stand = partial(self.moved.emit, salt, place)
                zones[place] = DropZone(DropMarker(area, _("Use as a weight")), stand)
        return zones

    def _zone_at(self, point: QPointF) -> str | None:
        return next((name for name, zone in self.zones.items() if zone.marker.area.contains(point)), None)

    def _hover(self, point: QPointF) -> None:
        name = self._zone_at(point)
        self.balance_scene.instrument.light_up(None if name else self._plain_place(point))
        if name != self._lit:
            self._lit = name
            self.salt_scene.light_up(name)
            action = next((action for action in Action if action == name), None)
            self.hovered.emit(self._in_hand(Kind.HEAP, Kind.BAG), action)

    def _plain_place(self, point: QPointF) -> Place | None:
        """The place that takes a drop outside every zone. A pan that has a zone takes none."""
        place = self.balance_scene.instrument.place_at(point)
        return None if place in self.zones else place

    def _drop(self, point: QPointF | None) -> None:
        game = self._game
        if point is not None and (name := self._zone_at(point)):
            self.zones[name].act()
        elif point is not None and game.reckoning.asked:
            self.moved.emit([], Place.TRAY)  # The game will say why not.
        elif point is not None and (place := self._plain_place(point)):
            self._send(self.chosen, place)
        elif point is not None and SHELF.contains(point) and self.chosen != self._in_hand(Kind.BOWL):
            self.put_in_bowl.emit([], 0)  # The game will say why not.
        if game is self._game:
            self.show_game(game)

    def _bring_to(self, point: QPointF) -> None:
        self.zones = self._zones_for(self._game.arrangement.moved(self._in_hand(*Kind)))
        self._drop(point)

    def _remove_markers(self) -> None:
        self.salt_scene.show_markers({})
        self.zones, was_lit, self._lit = {}, self._lit, None
        if was_lit:
            self.hovered.emit([], None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        commands: dict[int, Callable[[], None]] = {
            Qt.Key.Key_S: partial(self._pour, Action.SPLIT),
            Qt.Key.Key_W: partial(self._pour, Action.WEIGH_OUT),
            Qt.Key.Key_G: self._join,
            Qt.Key.Key_B: self._choose_bowl,
            **{ord(key): partial(self._put_in_bowl, index) for index, key in enumerate(_BOWL_KEYS)},
        }
        if (command := commands.get(event.key())) and not self._press:
            self._keyboard_in_use = True
            command()
        else:
            super().keyPressEvent(event)

    def _pour(self, action: Action) -> None:
        """Pour from the selected salt, or else from that with the scoop in it."""
        source = self._game.arrangement.source
        heaps_first = self._in_hand(Kind.HEAP) or self._in_hand(Kind.BAG)
        self.poured.emit(heaps_first or ([source] if source else []), action)

    def _join(self) -> None:
        self.joined.emit(self._in_hand(Kind.HEAP))

    def _put_in_bowl(self, bowl: int) -> None:
        heaps = self._in_hand(Kind.HEAP)
        self.current = heaps[-1] if heaps else self.current  # The next heap takes the focus from it.
        self.put_in_bowl.emit(heaps, bowl)

    def _empty(self, bowls: list[Thing]) -> None:
        self.taken_from_bowls.emit({bowl.copy: self._game.arrangement.bowls[bowl.copy] for bowl in bowls})

    def _choose_bowl(self) -> None:
        """Put the heaps in the bowl that is selected, has the focus or is obvious; or else ask which."""
        arrangement, heaps = self._game.arrangement, self._in_hand(Kind.HEAP)
        pointed = [*self._in_hand(Kind.BOWL), self.current]
        bowls = (key.copy for key in pointed if isinstance(key, Thing) and key.kind is Kind.BOWL)
        if heaps and (bowl := next(bowls, arrangement.obvious_bowl(heaps_in(heaps)))) is not None:
            self._put_in_bowl(bowl)
        elif self._game.reckoning.asked or not (heaps or arrangement.in_bowls):
            self.put_in_bowl.emit([], 0)  # The game will say why not.
        else:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            self._add_bowls(menu)
            menu.popup(self.viewport().mapToGlobal(self.position_of(self.current)))
            menu.setActiveAction(menu.actions()[0])

    def _confirm(self) -> None:
        """Enter fills or empties a bowl, and elsewhere pours if there is only one way to."""
        thing = self.current
        if isinstance(thing, Thing) and thing.kind is Kind.BOWL:
            if self._in_hand(Kind.HEAP):
                self._put_in_bowl(thing.copy)
            else:
                self._empty([thing])
        else:
            self._pour(Action.SPLIT if self._only_shares() else Action.WEIGH_OUT)

    def _only_shares(self) -> bool:
        lifted = self._game.arrangement.moved(self._in_hand(Kind.HEAP))
        return not lifted.left_excess or self._game.puzzle.rules is Rules.SPLIT

    def fill_menu(self, menu: QMenu) -> None:
        super().fill_menu(menu)
        for action, key in zip(menu.actions(), "LRT", strict=True):
            action.setText(_with_key(action.text(), key))
        heaps, salt = self._in_hand(Kind.HEAP), self._in_hand(Kind.HEAP, Kind.BAG)
        menu.addSeparator()
        for text, key, act, enabled in (
            (_("Share between both pans"), "S", partial(self._pour, Action.SPLIT), heaps),
            (_("Pour until level"), "W", partial(self._pour, Action.WEIGH_OUT), salt),
            (_("Pour together"), "G", self._join, heaps[1:]),
        ):
            add_action(menu, _with_key(text, key), act).setEnabled(bool(enabled))
        menu.addSeparator()
        self._add_bowls(menu)

    def _add_bowls(self, menu: QMenu) -> None:
        arrangement = self._game.arrangement
        for at in arrangement.unlike_bowls if self._in_hand(Kind.HEAP) else ():
            text = _("Put in {bowl}").format(bowl=bowl_name(arrangement, at))
            add_action(menu, _with_key(text, _BOWL_KEYS[at : at + 1]), partial(self._put_in_bowl, at))
        for text, taken in _take_out_entries(arrangement, self._in_hand(Kind.BOWL)).items():
            add_action(menu, text, partial(self.taken_from_bowls.emit, taken))


def _take_out_entries(arrangement: Arrangement, chosen: list[Thing]) -> dict[str, dict[int, Masses]]:
    """Menu entries for taking one heap back: from the `chosen` bowls if they hold any, or else from any."""
    template = _("Take {mass} out of the {target} bowl")
    unit, targets = arrangement.puzzle.unit, arrangement.puzzle.targets
    return {
        template.format(mass=mass_text(heap, unit), target=mass_text(targets[at], unit)): {at: (heap,)}
        for at in [bowl.copy for bowl in chosen if bowl.copy in arrangement.in_bowls]
        or arrangement.unlike_bowls
        for heap in arrangement.bowls[at]
    }


def _with_key(text: str, key: str) -> str:
    """A menu entry's text with its key as a mnemonic, so that the key works in the open menu too."""
    return f"{text}\t&{key}" if key else text


def _is(key: Hashable, kind: Kind) -> bool:
    return isinstance(key, Thing) and key.kind is kind


def _square(piece: Piece) -> QRectF:
    """The square around a piece's seat in the tray or on the shelf, which it may not have reached yet."""
    square = QRectF(0, 0, piece.seat.size, piece.seat.size)
    square.moveCenter(QPointF(*TRAY.centre) + QPointF(*piece.seat.offset))
    return square
