"""Undo and redo: one game's moves with a cursor, and the games that were in hand before it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Generic, Self, TypeVar

import msgspec

from balance_app.errors import IllegalError, InputError, MalformedError
from balance_app.search import Control

GAMES_TO_UNDO = 20


class Move(msgspec.Struct, frozen=True, tag_field="move", omit_defaults=True, forbid_unknown_fields=True):
    """Something that a player did. Its tag and fields are what the save file holds."""

    @property
    def is_recorded(self) -> bool:
        """Moving things about before a weighing shows nothing, so homework does not record it."""
        return True

    @property
    def brings_plan(self) -> bool:
        """Whether it brings in work that the player did during the game before."""
        return False


class Opening(Move, frozen=True):
    """The first move of a game. Each kind has the fields `puzzle` and `task`."""

    @property
    def filed_under(self) -> object:
        """What its games are filed under, if later games of the puzzle need to find them."""
        return None

    @property
    def worth_keeping(self) -> bool:
        """Whether it took work to state, so that its game is kept even with no other move."""
        return False


class Back(Move, frozen=True, tag="back"):
    """Take back the last weighing, in any game."""


M = TypeVar("M", bound=Move)
S = TypeVar("S")

Rule = Callable[[S | None, M], S]
"""Gives the state after a move, or raises `InputError`. An `Opening` is given no state."""


@dataclass(frozen=True, eq=False)
class History(Generic[M, S]):
    """One game. `lineage` is shared with every history that moves, undo and redo make of this one."""

    rule: Rule[S, M]
    moves: tuple[M, ...]
    states: tuple[S, ...]
    cursor: int
    begun: datetime | None
    lineage: object = field(default_factory=object)

    @classmethod
    def begin(cls, rule: Rule[S, M], opening: M) -> Self:
        return cls(rule, (opening,), (rule(None, opening),), 0, datetime.now(UTC))

    @classmethod
    def replay(
        cls,
        rule: Rule[S, M],
        moves: Sequence[M],
        cursor: int = 0,
        begun: datetime | None = None,
        control: Control | None = None,
    ) -> Self:
        openings = [index for index, move in enumerate(moves) if isinstance(move, Opening)]
        if openings != [0] or not 0 <= cursor < len(moves):
            raise MalformedError("The saved game has no start, or its place in the history is missing.")
        states: list[S] = []
        control = control or Control()
        for number, move in enumerate(moves, 1):
            control.tick()
            try:
                states.append(rule(states[-1] if states else None, move))
            except InputError as error:
                raise IllegalError(
                    "Saved move {number} cannot be made: {cause}", number=number, cause=error
                ) from error
        return cls(rule, tuple(moves), tuple(states), cursor, begun)

    @property
    def now(self) -> S:
        return self.states[self.cursor]

    @property
    def at_opening(self) -> bool:
        return self.cursor == 0

    @property
    def can_redo(self) -> bool:
        return self.cursor < len(self.moves) - 1

    @property
    def worth_keeping(self) -> bool:
        opening = self.moves[0]
        return len(self.moves) > 1 or (isinstance(opening, Opening) and opening.worth_keeping)

    def play(self, move: M) -> Self:
        state, kept = self.rule(self.now, move), self.cursor + 1
        return replace(
            self, moves=(*self.moves[:kept], move), states=(*self.states[:kept], state), cursor=kept
        )

    def at_start(self) -> Self:
        return replace(self, cursor=0)

    def undo(self) -> Self:
        return self if self.at_opening else replace(self, cursor=self.cursor - 1)

    def redo(self) -> Self:
        return replace(self, cursor=self.cursor + 1) if self.can_redo else self


@dataclass(frozen=True, eq=False)
class UndoStack(Generic[M, S]):
    """The game in hand. Taking up another is an action like any other, so Undo takes it back."""

    history: History[M, S]
    behind: tuple[History[M, S], ...] = ()
    ahead: tuple[tuple[int, History[M, S]], ...] = ()
    """The games that Redo takes up again, each with the cursor at which the game before it was left."""

    @property
    def games(self) -> list[History[M, S]]:
        return [*self.behind, self.history, *(game for _cursor, game in self.ahead)]

    @property
    def can_undo(self) -> bool:
        return not self.history.at_opening or bool(self.behind)

    @property
    def can_redo(self) -> bool:
        return self.history.can_redo or bool(self.ahead)

    def take_up(self, history: History[M, S]) -> "UndoStack[M, S]":
        return UndoStack(history, (*self.behind, self.history)[-GAMES_TO_UNDO:])

    def play(self, move: M) -> "UndoStack[M, S]":
        if isinstance(move, Opening):
            return self.take_up(History.begin(self.history.rule, move))
        return UndoStack(self.history.play(move), self.behind)

    def undo(self) -> "UndoStack[M, S]":
        if not (self.history.at_opening and self.behind):
            return replace(self, history=self.history.undo())
        earlier = self.behind[-1]
        return UndoStack(earlier, self.behind[:-1], ((earlier.cursor, self.history), *self.ahead))

    def redo(self) -> "UndoStack[M, S]":
        if not self.ahead or self.ahead[0][0] != self.history.cursor:
            return replace(self, history=self.history.redo())
        return replace(self.take_up(self.ahead[0][1]), ahead=self.ahead[1:])
