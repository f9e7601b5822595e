"""The moves of a game of balls. One that is `advised` came from Hint, Step or a plan."""

from enum import StrEnum
from random import Random, getrandbits
from typing import Literal, Self

import msgspec

from balance_app.balls import BallSet, Case, Mark, Outcome, Puzzle, PuzzleFile, Reading, Result, Weighing
from balance_app.balls.model.ballset import NO_BALLS
from balance_app.balls.model.groups import NamedGroup
from balance_app.balls.plans.own_tree import OwnTree, line
from balance_app.balls.presets import preset_files
from balance_app.balls.referee import random_case
from balance_app.play.history import Back, Move, Opening
from balance_app.play.task import Task

Labels = tuple[tuple[int, str], ...]
"""The player's own names for the balls, from a plan that they typed."""

_SYMBOLS: tuple[Literal[">", "=", "<"], ...] = (">", "=", "<")


class Source(StrEnum):
    """Where outcomes come from."""

    HIDDEN = "hidden"
    CHOSEN = "chosen"
    ADVERSARY = "adversary"
    REAL = "real"


class _PanMove(Move, frozen=True):
    left: BallSet = NO_BALLS
    right: BallSet = NO_BALLS
    advised: bool = False

    @property
    def pans(self) -> Weighing:
        return Weighing(self.left, self.right)


class Load(_PanMove, frozen=True, tag="load"):
    """Set what is on the pans."""

    @classmethod
    def of(cls, pans: Weighing, *, advised: bool = False) -> Self:
        return cls(pans.left, pans.right, advised)

    @property
    def is_recorded(self) -> bool:
        return self.advised


class Weigh(_PanMove, frozen=True, tag="weigh", kw_only=True):
    """Load the pans and weigh."""

    shows: Literal[">", "=", "<"] | int
    """A tilt, or the reading of a digital scale."""

    @classmethod
    def of(cls, result: Result, *, advised: bool = False) -> Self:
        weighing, shown = result
        shows = int(shown) if isinstance(shown, Reading) else _SYMBOLS[shown]
        return cls(weighing.left, weighing.right, advised, shows=shows)

    @property
    def result(self) -> Result:
        shows = self.shows
        return Result(self.pans, Reading(shows) if isinstance(shows, int) else Outcome(_SYMBOLS.index(shows)))


class _PansThere(_PanMove, frozen=True):
    after: tuple[Weigh, ...] = ()

    @classmethod
    def of(cls, results: tuple[Result, ...], then: Weighing | None = None, *, advised: bool = False) -> Self:
        pans = then or Weighing()
        return cls(pans.left, pans.right, advised, tuple(map(Weigh.of, results)))


class Visit(_PansThere, frozen=True, tag="visit"):
    """Go to the position `after` some weighings, and load the pans there."""


class Prune(_PansThere, frozen=True, tag="prune"):
    """Go there, and delete that weighing from the player's tree, with all below it."""


class Graft(Move, frozen=True, tag="graft"):
    """Add these weighings to the player's tree, in front of any others in their places."""

    tree: OwnTree
    then: Visit | None = None

    @classmethod
    def of(cls, results: tuple[Result, ...], below: OwnTree) -> Self:
        return cls(line(results, below))


class EndBranch(Move, frozen=True, tag="end_branch"):
    """Say that the posted solution weighs nothing more at this position."""

    then: Visit | None = None


class Tag(Move, frozen=True, tag="tag"):
    """Mark balls by hand, or with no `mark` take their marks off."""

    balls: BallSet
    mark: Mark | None = None

    @property
    def is_recorded(self) -> bool:
        return False


class Hinted(Move, frozen=True, tag="hinted"):
    """Be given a hint in words."""


class Answer(Move, frozen=True, tag="answer"):
    case: Case


class OwnPlan(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A plan that the player brought: the `weighings` of a fixed one, or else an exported `document`."""

    weighings: tuple[Load, ...] = ()
    document: str = ""


class Follow(Move, frozen=True, tag="follow"):
    """Have Hint and Step follow the player's own plan or, with none, the solver's method again."""

    own_plan: OwnPlan | None = None
    labels: Labels = ()

    @property
    def brings_plan(self) -> bool:
        return True


class Post(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A solution that could not be wholly read. Only its first `read` characters were."""

    text: str
    read: int = 0


class Start(Opening, frozen=True, tag="start"):
    """`truth` is the hidden or chosen case. The adversary and a real balance have none."""

    puzzle: Puzzle
    source: Source
    truth: Case | None = None
    own_plan: OwnPlan | None = None
    labels: Labels = ()
    task: Task | None = None
    tree: OwnTree = ()
    """The player's own tree, as earlier games of this puzzle left it."""
    title: str = ""
    weighings: int | None = None
    """How many are allowed, perhaps too few. With `None`, as many as the solver takes."""
    groups: tuple[NamedGroup, ...] = ()
    post: Post | None = None
    """With one, the game's tree is the post's and not the player's, and `tree` is what was read of it."""

    @property
    def worth_keeping(self) -> bool:
        presets = (stated.groups for stated in preset_files().values())
        named = bool(self.groups) and self.groups not in presets
        return self.task is None and (named or self.post is not None)

    @property
    def filed_under(self) -> object:
        """Only the rules that are stated count, so that a new rule with a default renames nothing.

        A post is not filed with its puzzle, so that no later game takes over its tree.
        """
        return None if self.post else sorted(self.puzzle.stated.items())

    def again(self, source: Source | None = None, chosen: Case | None = None) -> "Start":
        """A fresh game of the same puzzle on the same terms, perhaps with the player's `chosen` case."""
        fresh = (
            Start(self.puzzle, Source.CHOSEN, chosen)
            if chosen
            else self.dealt(self.puzzle, source or self.source)
        )
        return msgspec.structs.replace(fresh, title=self.title, weighings=self.weighings, groups=self.groups)

    def turned_to(self, puzzle: Puzzle, source: Source | None = None) -> "Start":
        """A fresh game of `puzzle`, which keeps these terms only if it is the same one."""
        return self.again(source) if puzzle == self.puzzle else self.dealt(puzzle, source or self.source)

    @classmethod
    def stated(cls, file: PuzzleFile, source: Source) -> Self:
        dealt = cls.dealt(file.puzzle, source)
        return msgspec.structs.replace(dealt, title=file.title, weighings=file.weighings, groups=file.groups)

    @classmethod
    def dealt(cls, puzzle: Puzzle, source: Source, random: Random | None = None) -> Self:
        """A fresh game. A ball chosen earlier may not suit `puzzle`, so one is hidden instead."""
        if source in (Source.ADVERSARY, Source.REAL):
            return cls(puzzle, source)
        return cls(puzzle, Source.HIDDEN, random_case(puzzle, random or Random(getrandbits(64))))


BallMove = Start | Follow | Load | Weigh | Visit | Back | Graft | EndBranch | Prune | Tag | Hinted | Answer
