"""The balance with a load and the weights, or the digital scale with the bags and the coins taken."""

from collections.abc import Hashable, Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from balance_app.drawing.instruments import PLATTER_ROOM
from balance_app.drawing.seats import seats
from balance_app.drawing.weight import Weight
from balance_app.drawing.weights.things import Bag, Coins, Parcel
from balance_app.errors import IllegalError
from balance_app.gui.balance import BalanceView, Token, place_name
from balance_app.gui.balance.instruments import SIDES
from balance_app.gui.balance.scene import BalanceScene
from balance_app.gui.common.preferences import Preferences
from balance_app.play.place import Place
from balance_app.play.weights.game import Arrange, Choose, WeightsGame, WeightsMove
from balance_app.text import _, ngettext
from balance_app.text.instruments import BALANCE, DIGITAL_SCALE
from balance_app.weights import WeightsPuzzle

_PLACES = {side: place for place, side in SIDES.items()}


class Kind(Enum):
    PARCEL = auto()
    WEIGHT = auto()
    BAG = auto()
    COINS = auto()


class Thing(NamedTuple):
    kind: Kind
    at: int = 0
    """Its index among the game's numbers."""


class _Scene(BalanceScene):
    abreast = 4
    swings = False


class WeightsView(BalanceView):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__(preferences, _("Balance and weights"), _Scene())

    def show_game(self, game: WeightsGame) -> None:
        if isinstance(game.puzzle, WeightsPuzzle):
            self.show_tokens(list(_weights(game)), game.shown, BALANCE)
        else:
            self.show_tokens(list(_bags(game)), game.shown, DIGITAL_SCALE)

    def go_to_first_weight(self) -> None:
        self.current = next((key for key in self.balance_scene.pieces if key != Thing(Kind.PARCEL)), None)
        self.setFocus()

    def ring_bags(self, bags: Iterable[int]) -> None:
        self._select(self.balance_scene.pieces.keys() & {Thing(Kind.BAG, bag - 1) for bag in bags})


def _weights(game: WeightsGame) -> Iterator[Token]:
    # The parcel comes first, so that the keyboard never steps from a weight on to it.
    if game.load is not None:
        label = "?" if game.awaits_answer else _("{mass} g").format(mass=game.load)
        yield Token(Thing(Kind.PARCEL), Place.LEFT, Parcel(label), _("Parcel: {mass}").format(mass=label))
    sides, lost = dict(enumerate(game.sides)), game.trial.lost if game.trial else ()
    for at, mass in enumerate(game.numbers):
        place = _PLACES[sides.get(at, 0)]
        name = _(", ").join([_("Weight of {mass:,} g").format(mass=mass), place_name(place)])
        scale = 0.62 + 0.38 * (mass / max(game.numbers)) ** (1 / 3)
        if at not in lost:
            yield Token(
                Thing(Kind.WEIGHT, at), place, Weight(_("{mass} g").format(mass=mass)), name, scale=scale
            )


def _bags(game: WeightsGame) -> Iterator[Token]:
    false = game.trial.hidden if game.trial and game.is_solved else ()
    for at in range(len(game.numbers)):
        name = _("Bag {bag}").format(bag=at + 1)
        yield Token(Thing(Kind.BAG, at), Place.TRAY, Bag(str(at + 1), at + 1 in false), name)
    # The piles never stand in the tray, so they keep no seat there.
    piles = {at: count for at, count in enumerate(game.numbers) if count}
    for (at, count), seat in zip(piles.items(), seats([-1] * len(piles), PLATTER_ROOM), strict=True):
        template = ngettext("{count:,} coin from bag {bag}", "{count:,} coins from bag {bag}", count)
        name = template.format(count=count, bag=at + 1)
        yield Token(Thing(Kind.COINS, at), Place.LEFT, Coins(count, str(at + 1)), name, seat)


def move_for(game: WeightsGame, keys: list[Hashable], place: Place) -> WeightsMove:
    """A bag that is dragged to the scale gives one more coin, and a pile that is dragged off it one fewer."""
    things = [key for key in keys if isinstance(key, Thing)]
    if not isinstance(game.puzzle, WeightsPuzzle):
        more = {thing.at: 1 if thing.kind is Kind.BAG else -1 for thing in things}
        return Choose(tuple(count + more.get(at, 0) for at, count in enumerate(game.numbers)))
    sides = dict(enumerate(game.sides)) | {
        thing.at: SIDES[place] for thing in things if thing.kind is Kind.WEIGHT
    }
    placed = tuple(sides.get(at, 0) for at in range(len(game.numbers)))
    if Thing(Kind.PARCEL) not in things:
        return game.placing_move(placed)
    if game.awaits_answer or place is not Place.TRAY:
        raise IllegalError("The parcel stays on the left pan. Move the weights.")
    return Arrange(None, placed)
