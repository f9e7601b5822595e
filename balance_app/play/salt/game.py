"""The salt game: its moves, its state, and the rule that joins them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from fractions import Fraction
from functools import cached_property, reduce
from typing import Self

import msgspec

from balance_app.errors import IllegalError
from balance_app.play.history import Back, History, Move, Opening
from balance_app.play.place import Place
from balance_app.play.salt.arrangement import Arrangement, Kind, Thing
from balance_app.play.task import Task
from balance_app.salt import (
    MOST_WEIGHINGS,
    Action,
    Masses,
    Pan,
    Position,
    SaltPuzzle,
    Solution,
    Step,
    load_presets,
    target_groups,
    weigh,
)
from balance_app.salt.formats.document import PuzzleRecord
from balance_app.salt.model.moves import effects
from balance_app.salt.model.puzzle import check_weighings
from balance_app.salt.plans import Joined, Purpose, purposes


class NewSalt(Opening, frozen=True, tag="new_salt"):
    puzzle: PuzzleRecord
    most_weighings: int | None = None
    task: Task | None = None

    @classmethod
    def of(cls, puzzle: SaltPuzzle, most_weighings: int | None = None) -> Self:
        return cls(PuzzleRecord.of(puzzle), most_weighings)

    @property
    def worth_keeping(self) -> bool:
        presets = (PuzzleRecord.of(preset.puzzle) for preset in load_presets().values())
        return self.task is None and self.puzzle not in presets


class Arrange(Move, frozen=True, tag="arrange"):
    """Set what stands on the pans, and the salt that has the scoop in it."""

    left: tuple[Thing, ...] = ()
    right: tuple[Thing, ...] = ()
    source: Thing | None = None

    @classmethod
    def of(cls, arrangement: Arrangement) -> Self:
        return cls(arrangement.on(Place.LEFT), arrangement.on(Place.RIGHT), arrangement.chosen_source)

    @property
    def is_recorded(self) -> bool:
        return False


class Standing(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What the player stood on a pan. How much salt joins it is for the balance to say."""

    weights: Masses = ()
    heaps: Masses = ()


class Author(StrEnum):
    PLAYER = auto()
    SOLVER = auto()


class WeighSalt(Move, frozen=True, tag="weigh_salt"):
    """Pour from the heaps in `take`, or from the bag if there are none."""

    action: Action
    take: Masses
    left: Standing
    right: Standing
    by: Author | None = None
    """Version 1 did not say. It had no bowls either, so there a weighing that can fill them does."""
    ask: bool = False
    """Whether the player must work out the new heaps."""

    @classmethod
    def of(cls, action: Action, take: Masses, left: Pan, right: Pan, *, ask: bool = False) -> Self:
        pans = Standing(left.weights, left.heaps), Standing(right.weights, right.heaps)
        return cls(action, take, *pans, Author.PLAYER, ask)

    @classmethod
    def of_step(cls, step: Step) -> Self:
        """The move that carries out a step of a solution."""
        move = cls.of(step.action, step.take, step.left, step.right)
        return msgspec.structs.replace(move, by=Author.SOLVER)

    def made_in(self, puzzle: SaltPuzzle, position: Position) -> Step:
        left, right = Pan(self.left.weights, self.left.heaps), Pan(self.right.weights, self.right.heaps)
        return weigh(puzzle, position, self.action, self.take, left, right)


class VisitSalt(Move, frozen=True, tag="visit_salt"):
    """Go back to just after the first changes, and `then` make these weighings."""

    keep: int = 0
    then: tuple[WeighSalt, ...] = ()

    @classmethod
    def of(cls, changes: Sequence["SaltChange"], steps: Sequence[Step], by: Author) -> Self:
        """From a game with these `changes` to the position after `steps`."""
        keep = 0
        for change, step in zip(changes, steps, strict=False):
            if not isinstance(change, Step) or effects([change]) != effects([step]):
                break
            keep += 1
        return cls(
            keep, tuple(msgspec.structs.replace(WeighSalt.of_step(each), by=by) for each in steps[keep:])
        )


class PourTogether(Move, frozen=True, tag="pour_together"):
    heaps: Masses


class FillBowls(Move, frozen=True, tag="fill_bowls"):
    """Set the heaps that each target's bowl holds."""

    bowls: tuple[Masses, ...]


class Reckon(Move, frozen=True, tag="reckon"):
    """Say what the heap in question weighs, rightly or wrongly."""

    mass: Fraction


class TakeAdvice(Move, frozen=True, tag="take_advice"):
    """Be given a hint, and any move that comes with it."""

    then: Arrange | FillBowls | Reckon | None = None


SaltMove = NewSalt | Arrange | WeighSalt | VisitSalt | PourTogether | FillBowls | Reckon | TakeAdvice | Back
SaltChange = Step | PourTogether


@dataclass(frozen=True)
class Reckoning:
    """The new heaps that the player has to work out, and how that has gone so far."""

    asked: Masses = ()
    """The first is the one in question."""
    missed: Fraction | None = None
    """The last wrong answer to it."""
    helped: bool = False
    marks: tuple[bool, ...] = ()
    """For each earlier question, whether it was answered unaided at the first try."""

    def answered(self, mass: Fraction) -> "Reckoning":
        if not self.asked:
            raise IllegalError("There is no heap to work out.")
        if mass != self.asked[0]:
            return replace(self, missed=mass)
        return Reckoning(self.asked[1:], marks=(*self.marks, self.missed is None and not self.helped))


@dataclass(frozen=True)
class SaltGame:
    most_weighings: int | None
    arrangement: Arrangement
    changes: tuple[SaltChange, ...] = ()
    """What was done to the salt so far."""
    before: "SaltGame | None" = None
    """The game as it stood just before the last change."""
    helped: frozenset[Position] = frozenset()
    """Where the solver gave a hint or a step. Going back does not make that the player's own idea."""
    reckoning: Reckoning = Reckoning()
    stepped: bool = False
    """Whether the last change was a step of the solver's, so that it may say where it is heading."""

    @classmethod
    def start(cls, puzzle: SaltPuzzle, most_weighings: int | None) -> "SaltGame":
        return cls(most_weighings, Arrangement(puzzle, Position.start(puzzle)))

    @property
    def puzzle(self) -> SaltPuzzle:
        return self.arrangement.puzzle

    @property
    def position(self) -> Position:
        return self.arrangement.position

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(change for change in self.changes if isinstance(change, Step))

    @property
    def stages(self) -> list["SaltGame"]:
        """The game before each change, and then as it is now."""
        return [*(self.before.stages if self.before else ()), self]

    @property
    def weighings_left(self) -> int | None:
        """The player may weigh on past the limit, but cannot then win."""
        return None if self.most_weighings is None else max(0, self.most_weighings - len(self.steps))

    @cached_property
    def groups(self) -> tuple[Masses, ...] | None:
        """For each target, heaps that make it; or `None` until there are such heaps."""
        return self.arrangement.bowls if self.is_solved else target_groups(self.puzzle, self.position)

    @property
    def is_solved(self) -> bool:
        """Whether every bowl holds just what it asks for."""
        return tuple(map(sum, self.arrangement.bowls)) == self.puzzle.targets

    @property
    def new_heaps(self) -> set[Thing]:
        """What a weighing made, for as long as its salt is on the pans."""
        if not (poured := self.arrangement.poured):
            return set()
        step, tray = self.steps[-1], self.arrangement.on(Place.TRAY)
        left_over = (step.taken or step.poured) - step.poured
        return {*poured, *[heap for heap in tray if (heap.kind, heap.mass) == (Kind.HEAP, left_over)][-1:]}

    @property
    def secret_heaps(self) -> set[Thing]:
        """Those that the player has still to work out."""
        return {heap for heap in self.new_heaps if heap.mass in self.reckoning.asked}

    def purposes(self, index: int, way: Solution | None) -> tuple[Purpose, ...]:
        """What became of the heaps made by the change at `index`, or will if the game goes on along `way`."""
        changes = [change if isinstance(change, Step) else Joined(change.heaps) for change in self.changes]
        if way and not self.is_solved:
            return purposes([*changes, *way.steps[len(self.steps) :]], way.groups, index)
        return purposes(changes, self.groups if self.is_solved else None, index)

    def after(self, change: SaltChange) -> "SaltGame":
        now = self.arrangement
        if isinstance(change, Step):
            in_bowls = now.bowls_without(change.take + change.left.heaps + change.right.heaps)
            then = now.changed(now.position.after(change), in_bowls).just_after(change)
        else:
            then = now.changed(now.position.pour_together(change.heaps), now.bowls_without(change.heaps))
        return replace(self, arrangement=then, changes=(*self.changes, change), before=self, stepped=False)

    def with_bowls_filled(self) -> "SaltGame":
        """As it is, if they cannot all be."""
        return replace(self, arrangement=self.arrangement.with_bowls(self.groups)) if self.groups else self

    def with_help(self) -> "SaltGame":
        if self.reckoning.asked:
            return replace(self, reckoning=replace(self.reckoning, helped=True))
        return replace(self, helped=self.helped | {self.position})


SaltHistory = History[SaltMove, SaltGame]


def new_history(puzzle: SaltPuzzle, most_weighings: int | None = None) -> SaltHistory:
    return History.begin(salt_rule, NewSalt.of(puzzle, most_weighings))


def first_history() -> SaltHistory:
    classic = load_presets()["classic"]
    return new_history(classic.puzzle, classic.most_weighings)


def salt_rule(game: SaltGame | None, move: SaltMove) -> SaltGame:
    """The game after `move`. A move that cannot be made raises `InputError`, saying why."""
    if isinstance(move, NewSalt):
        check_weighings(move.most_weighings)
        return SaltGame.start(move.puzzle.read(), move.most_weighings)
    assert game is not None
    match move:
        case Back():
            if game.before is None:
                raise IllegalError("There is no weighing to take back.")
            return replace(game.before, helped=game.helped)
        case VisitSalt(keep, weighings):
            return reduce(_weighed, weighings, _just_after(game, keep))
        case TakeAdvice(then):
            return salt_rule(game.with_help(), then) if then else game.with_help()
        case Reckon(mass):
            return replace(game, reckoning=game.reckoning.answered(mass))
        case _ if game.reckoning.asked:
            raise IllegalError("First work out what the new heap weighs.")
        case Arrange(left, right, source):
            return replace(game, arrangement=game.arrangement.as_given(left, right, source))
        case FillBowls(bowls):
            return replace(game, arrangement=game.arrangement.with_bowls(bowls))
        case PourTogether():
            return game.after(move).with_bowls_filled() if game.is_solved else game.after(move)
        case WeighSalt():
            return replace(_weighed(game, move), stepped=move.by is Author.SOLVER)


def _just_after(game: SaltGame, changes: int) -> SaltGame:
    if not 0 <= changes <= len(game.changes):
        raise IllegalError("There is no weighing to take back.")
    start = SaltGame.start(game.puzzle, game.most_weighings)
    earlier = game.stages[changes - 1].after(game.changes[changes - 1]) if changes else start
    return replace(earlier, helped=game.helped, reckoning=Reckoning(marks=game.reckoning.marks))


def _weighed(game: SaltGame, move: WeighSalt) -> SaltGame:
    if len(game.steps) == MOST_WEIGHINGS:
        raise IllegalError("There are no weighings left. Go back to try another way.")
    step = move.made_in(game.puzzle, game.position)
    game = (game.with_help() if move.by is Author.SOLVER else game).after(step)
    if move.ask:
        new = [mass for mass in (step.left.poured, step.right.poured, *step.parts) if mass]
        game = replace(game, reckoning=replace(game.reckoning, asked=tuple(dict.fromkeys(new))))
    return game if move.by else game.with_bowls_filled()
