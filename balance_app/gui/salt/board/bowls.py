"""The bowls of a game: their seats on the shelf, their looks, and the words for them."""

from fractions import Fraction

from balance_app.gui.balance import Token
from balance_app.gui.salt.board.looks import BowlLook
from balance_app.gui.salt.board.scene import bowl_seats
from balance_app.play.place import Place
from balance_app.play.salt.arrangement import Arrangement, Kind, Thing
from balance_app.salt import Masses
from balance_app.text import _
from balance_app.text.salt.weighings import mass_text, masses_text


def bowl_tokens(loading: Arrangement) -> list[Token]:
    targets = loading.puzzle.targets
    return [
        Token(Thing(Kind.BOWL, targets[at], at), Place.TRAY, _look(loading, at), bowl_name(loading, at), seat)
        for at, seat in enumerate(bowl_seats(len(targets)))
    ]


def bowl_name(loading: Arrangement, index: int) -> str:
    target, heaps, unit = loading.puzzle.targets[index], loading.bowls[index], loading.puzzle.unit
    name = _("the {target} bowl, full") if sum(heaps) == target else _("the {target} bowl, holding {heaps}")
    return (name if heaps else _("the {target} bowl, empty")).format(
        target=mass_text(target, unit), heaps=masses_text(heaps, unit) if heaps else ""
    )


def take_outs(loading: Arrangement, chosen: list[Thing]) -> dict[str, dict[int, Masses]]:
    """Menu entries for taking one heap back: from the `chosen` bowls if they hold any, or else from any."""
    template, unit, targets = (
        _("Take {mass} out of the {target} bowl"),
        loading.puzzle.unit,
        loading.puzzle.targets,
    )
    return {
        template.format(mass=mass_text(heap, unit), target=mass_text(targets[at], unit)): {at: (heap,)}
        for at in [bowl.copy for bowl in chosen if bowl.copy in loading.in_bowls] or loading.unlike_bowls
        for heap in loading.bowls[at]
    }


def _look(loading: Arrangement, index: int) -> BowlLook:
    target, unit = loading.puzzle.targets[index], loading.puzzle.unit
    held = sum(loading.bowls[index], Fraction(0))
    share = 1.0 if held == target else min(float(held / target), 0.99)
    return BowlLook(mass_text(target, unit), mass_text(held, unit), share)
