"""What an item asks for. No set stores a par: the solver works it out, once for each puzzle."""

from math import inf

from balance_app import salt
from balance_app.balls import Method, Puzzle, solve
from balance_app.balls.coach.grading import Need
from balance_app.lessons.sets import Item
from balance_app.salt import SaltPuzzle
from balance_app.search import Control, Status

_SECONDS_TO_SOLVE = 20

_found: dict[tuple[Puzzle | SaltPuzzle, bool, int | None], Need] = {}


def needed(item: Item, control: Control) -> Need:
    key = item.puzzle, item.fixed, item.weighings
    if key not in _found:
        need = _search(item, control.briefly(_SECONDS_TO_SOLVE))
        control.tick()  # A search that was cancelled must not be remembered.
        _found[key] = need
    return _found[key]


def _search(item: Item, control: Control) -> Need:
    if isinstance(item.puzzle, SaltPuzzle):
        result = salt.solve(item.puzzle, item.weighings, control=control)
        if result.weighings is not None:
            return Need(result.weighings, result.weighings)
        beyond = inf if item.weighings is None else item.weighings + 1
        return Need(beyond if result.status is Status.IMPOSSIBLE else 0, inf)
    plan = solve(item.puzzle, Method.FIXED if item.fixed else Method.OPTIMAL, control=control)
    least, most = plan.lower_bound, plan.weighings
    return Need(inf if least is None else least, inf if most is None else most)


def allowed(item: Item, control: Control) -> int | None:
    """`None` if the item states no number and the solver finds no plan."""
    if item.weighings is not None:
        return item.weighings
    most = needed(item, control).at_most
    return None if most == inf else int(most)


def can_be_done(item: Item, control: Control) -> bool | None:
    """`None` if that is not proved either way."""
    need = needed(item, control)
    if item.weighings is not None:
        return need.met_by(item.weighings)
    return True if need.at_most < inf else False if need.at_least == inf else None
