"""The kinds of game that the app has."""

from functools import reduce
from operator import or_
from typing import Any

from balance_app.play.balls.kind import BALLS
from balance_app.play.history import History
from balance_app.play.kind import AnyKind
from balance_app.play.salt.kind import SALT
from balance_app.play.weights.kind import WEIGHTS

KINDS: list[AnyKind] = [BALLS, SALT, WEIGHTS]


def kind_of(history: History[Any, Any]) -> AnyKind:
    return next(kind for kind in KINDS if isinstance(history.moves[0], kind.move_type))


def kind_of_puzzle(puzzle: object) -> AnyKind:
    return next(kind for kind in KINDS if isinstance(puzzle, kind.puzzle_type))


def any_move_type() -> Any:
    return reduce(or_, (kind.move_type for kind in KINDS))


def kind_of_format(name: str) -> AnyKind | None:
    return next((kind for kind in KINDS if name in kind.openers()), None)
