"""Bringing an older save file up to date, one version at a time."""

from collections.abc import Callable
from typing import Any

import msgspec

from balance_app.balls import parse_result
from balance_app.errors import MalformedError
from balance_app.files import decode_json


class _MoveList(msgspec.Struct, forbid_unknown_fields=True):
    """Version 1 had all of a tab's games in one list of moves."""

    cursor: int
    moves: list[dict[str, Any]]


class _Version1(msgspec.Struct, forbid_unknown_fields=True):
    format: str
    version: int
    tab: str
    balls: _MoveList
    salt: _MoveList


def _from_1(text: str) -> str:
    old = decode_json(text, _Version1)
    for move in old.balls.moves:
        _rewrite_1(move)
    games = {"balls": _games(old.balls, "start"), "salt": _games(old.salt, "new_salt")}
    return msgspec.json.encode({"format": old.format, "version": 2, "tab": old.tab, **games}).decode()


def _rewrite_1(move: dict[str, Any]) -> None:
    """Anything of another shape is left as it is, to be refused when it is read."""
    match move:
        case {"move": "start", "own_plan": {"labels": _}}:
            move["labels"] = move["own_plan"].pop("labels")
        case {"move": "weigh", "result": str()}:
            move |= _weigh_move(move.pop("result"))
        case {"move": "visit", "results": list(results)} if isinstance(move.get("then", {}), dict):
            del move["results"]
            move |= move.pop("then", {}) | {
                "move": "visit",
                "after": [_weigh_move(str(each)) for each in results],
            }


def _weigh_move(text: str) -> dict[str, str]:
    pans, outcome = parse_result(text)
    return {"move": "weigh", "left": str(pans.left), "right": str(pans.right), "shows": outcome.symbol}


def _games(run: _MoveList, opening: str) -> list[dict[str, Any]]:
    """The game with the cursor in it comes last, so that it is the one in hand."""
    if not 0 <= run.cursor < len(run.moves):
        raise MalformedError("The saved game has no start, or its place in the history is missing.")
    starts = [index for index, move in enumerate(run.moves) if not index or move.get("move") == opening]
    spans = sorted(map(range, starts, [*starts[1:], len(run.moves)]), key=lambda span: run.cursor in span)
    return [
        {
            "cursor": span.index(run.cursor) if run.cursor in span else len(span) - 1,
            "moves": run.moves[span.start : span.stop],
        }
        for span in spans
    ]


MIGRATIONS: dict[int, Callable[[str], str]] = {1: _from_1, 2: str}
"""For each earlier version, what turns its text into the next version's. Version 3 only added to 2."""
