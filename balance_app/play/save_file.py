"""The `balance-save` format: games as their moves and undo cursors. See docs/reference/saved-files.md."""

from dataclasses import dataclass
from datetime import datetime
from functools import cache
from pathlib import Path
from types import GenericAlias
from typing import Annotated, Any, Generic, Literal, Self, cast

import msgspec

from balance_app.errors import MalformedError
from balance_app.files import Header, decode_document, decode_json, replacing
from balance_app.play.history import History, M, S
from balance_app.play.kind import AnyKind, GameKind, TextValue
from balance_app.play.kinds import KINDS, kind_of
from balance_app.play.migrations import MIGRATIONS
from balance_app.search import Control

SAVE_FORMAT = Header("balance-save", 3)
SAVE_SUFFIX = ".balance"


@dataclass(frozen=True)
class Session:
    """Games of any kinds, and the tab on show. The last game of each kind is the one in hand."""

    games: tuple[History[Any, Any], ...] = ()
    tab: AnyKind = KINDS[0]

    @classmethod
    def of_one(cls, game: History[Any, Any]) -> Self:
        return cls((game,), kind_of(game))

    def games_of(self, kind: GameKind[Any, M, S]) -> list[History[M, S]]:
        return [game for game in self.games if kind_of(game) is kind]

    @property
    def in_hand(self) -> dict[AnyKind, History[Any, Any]]:
        return {kind_of(game): game for game in self.games}


class _GameRecord(msgspec.Struct, Generic[M], omit_defaults=True, forbid_unknown_fields=True, kw_only=True):
    begun: Annotated[datetime, msgspec.Meta(tz=True)] | None = None
    cursor: int
    moves: tuple[M, ...]


@cache
def _session_record(*kinds: AnyKind) -> Any:
    """The shape of the file, which has a list of games for each kind."""
    names = tuple(kind.name for kind in kinds)
    fields: list[Any] = [("format", str), ("version", int), ("tab", Literal[names])]
    fields += ((kind.name, GenericAlias(list, cast(Any, _GameRecord)[kind.move_type]), []) for kind in kinds)
    return msgspec.defstruct("Session", fields, forbid_unknown_fields=True)


def _text_value(value_type: type) -> TextValue:
    return next(kind.text_values[value_type] for kind in KINDS if value_type in kind.text_values)


def write_value(value: object) -> str:
    return _text_value(type(value)).write(value)


def read_value(value_type: type, written: object) -> object:
    return _text_value(value_type).read(written)


def session_json(session: Session) -> bytes:
    games = (
        [
            _GameRecord(begun=game.begun, cursor=game.cursor, moves=game.moves)
            for game in session.games_of(kind)
        ]
        for kind in KINDS
    )
    record = _session_record(*KINDS)(SAVE_FORMAT.format, SAVE_FORMAT.version, session.tab.name, *games)
    return msgspec.json.encode(record, enc_hook=write_value) + b"\n"


def save_session(session: Session, path: Path) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(session_json(session))


def read_session(text: str, control: Control | None = None) -> Session:
    """Replay every move. Raises `InputError` unless all of them are valid."""
    for version in range(decode_document(text, Header, SAVE_FORMAT).version, SAVE_FORMAT.version):
        text = MIGRATIONS[version](text)
    record = decode_json(text, _session_record(*KINDS), read_value)
    games = tuple(
        History.replay(kind.next_state, each.moves, each.cursor, each.begun, control)
        for kind in KINDS
        for each in getattr(record, kind.name)
    )
    if not games:
        raise MalformedError("The file holds no game.")
    return Session(games, next(kind for kind in KINDS if kind.name == record.tab))
