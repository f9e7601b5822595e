"""The `balance-save` format: games as their moves and undo cursors. docs/files.md describes it."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any, Generic

import msgspec

from balance_app.balls import BallSet, parse_balls
from balance_app.errors import MalformedError
from balance_app.files import Header, decode_document, decode_json, replacing
from balance_app.play.balls.game import BallHistory, ball_rule
from balance_app.play.balls.moves import BallMove
from balance_app.play.history import History, M, Rule, S
from balance_app.play.migrations import MIGRATIONS
from balance_app.play.salt.game import SaltHistory, SaltMove, salt_rule
from balance_app.salt import format_mass
from balance_app.salt.formats.document import MassText
from balance_app.search import Control

SAVE_FORMAT = Header("balance-save", 3)
SAVE_SUFFIX = ".balance"


class Tab(StrEnum):
    BALLS = "balls"
    SALT = "salt"


@dataclass(frozen=True)
class Session:
    """Each tab's games, of which the last is in hand, and the tab on show."""

    balls: tuple[BallHistory, ...] = ()
    salt: tuple[SaltHistory, ...] = ()
    tab: Tab = Tab.BALLS

    @property
    def games(self) -> tuple[History[Any, Any], ...]:
        return *self.balls, *self.salt

    def singly(self) -> list["Session"]:
        """Each game in a session of its own."""
        return [Session(balls=(game,)) for game in self.balls] + [
            Session(salt=(game,), tab=Tab.SALT) for game in self.salt
        ]


class _GameRecord(msgspec.Struct, Generic[M], omit_defaults=True, forbid_unknown_fields=True, kw_only=True):
    begun: Annotated[datetime, msgspec.Meta(tz=True)] | None = None
    cursor: int
    moves: tuple[M, ...]


class _SessionRecord(msgspec.Struct, forbid_unknown_fields=True):
    format: str
    version: int
    tab: Tab
    balls: list[_GameRecord[BallMove]]
    salt: list[_GameRecord[SaltMove]]


def write_value(value: BallSet | Fraction) -> str:
    """Balls are written as people type them, so that a million stay short."""
    return format_mass(value) if isinstance(value, Fraction) else str(value)


def read_value(kind: type, written: object) -> BallSet | Fraction:
    if kind is Fraction:
        return Fraction(msgspec.convert(written, MassText))
    return parse_balls(msgspec.convert(written, str))


def session_json(session: Session) -> bytes:
    def records(games: tuple[History[M, S], ...]) -> list[_GameRecord[M]]:
        return [_GameRecord(begun=game.begun, cursor=game.cursor, moves=game.moves) for game in games]

    header = SAVE_FORMAT.format, SAVE_FORMAT.version
    record = _SessionRecord(*header, session.tab, records(session.balls), records(session.salt))
    return msgspec.json.encode(record, enc_hook=write_value) + b"\n"


def save_session(session: Session, path: Path) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(session_json(session))


def read_session(text: str, control: Control | None = None) -> Session:
    """Replay every move. Raises `InputError` unless all of them are valid."""

    def replayed(rule: Rule[S, M], records: list[_GameRecord[M]]) -> tuple[History[M, S], ...]:
        return tuple(History.replay(rule, each.moves, each.cursor, each.begun, control) for each in records)

    for version in range(decode_document(text, Header, SAVE_FORMAT).version, SAVE_FORMAT.version):
        text = MIGRATIONS[version](text)
    record = decode_json(text, _SessionRecord, read_value)
    if not (record.balls or record.salt):
        raise MalformedError("The file holds no game.")
    return Session(replayed(ball_rule, record.balls), replayed(salt_rule, record.salt), record.tab)
