"""A whole plan as plain data: what is written to JSON and what the verifier reads."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec

from balance_app.balls.model.ballset import BallSet
from balance_app.balls.model.case import Case
from balance_app.balls.model.weighing import Weighing
from balance_app.outcomes import Outcome, Reading, Shown

MAX_TREE_DEPTH = 300
_OUTCOMES = tuple(Outcome)  # Much quicker to go through than the enum itself.

Path = tuple[Shown, ...]
"""The outcomes seen since a plan's first weighing."""


class Fork(msgspec.Struct, gc=False):
    """A weighing and what follows each outcome: `None` where it cannot occur, a `Case` at the end."""

    left: Sequence[int]
    right: Sequence[int]
    left_heavy: "Tree | None"
    balanced: "Tree | None"
    right_heavy: "Tree | None"

    @property
    def branches(self) -> "tuple[Tree | None, Tree | None, Tree | None]":
        return self.left_heavy, self.balanced, self.right_heavy

    @property
    def below(self) -> "dict[Shown, Tree]":
        """What follows each outcome that can occur."""
        return {each: tree for each, tree in zip(_OUTCOMES, self.branches, strict=True) if tree is not None}


class DigitalFork(msgspec.Struct, gc=False):
    """A weighing on a digital scale, and what follows each reading. The platter is `left`."""

    left: Sequence[int]
    readings: "dict[int, Tree]"

    @property
    def right(self) -> Sequence[int]:
        return ()

    @property
    def below(self) -> "dict[Shown, Tree]":
        return {Reading(reading): self.readings[reading] for reading in sorted(self.readings)}


Tree = Fork | DigitalFork | Case


def fork_for(weighing: Weighing, below: Mapping[Shown, Tree]) -> Fork | DigitalFork:
    if weighing.on_platter:
        return DigitalFork(tuple(weighing.left), {int(reading): tree for reading, tree in below.items()})
    return Fork(tuple(weighing.left), tuple(weighing.right), *map(below.get, Outcome))


class Conclusion(NamedTuple):
    """What a plan says at some point: every fake is among `heavy` and heavy, or among `light` and light."""

    heavy: BallSet
    light: BallSet
    none: bool = False
    """Whether it allows that there is no fake."""
    words: str = ""
    partial: bool = False
    """Whether it may name only some of the suspects, as "1 and 2 may be heavy" does."""

    def allows(self, case: Case) -> bool:
        if not case.fakes:
            return self.none
        return all(ball in self.heavy for ball in case.heavy) and all(
            ball in self.light for ball in case.light
        )
