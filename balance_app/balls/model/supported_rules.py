"""Which rules a piece of code understands. Code that overlooked a rule would give a false proof."""

from collections.abc import Container
from types import EllipsisType

from balance_app.balls.model.puzzle import Puzzle
from balance_app.errors import UnsupportedError


class SupportedRules:
    """The values understood of each rule, or `...` for all. Any other rule must be at its default.

    Choices are spelt out, so that a new choice is as unknown as a new rule.
    """

    def __init__(self, **known: Container[object] | EllipsisType) -> None:
        self.known = known

    def unknown(self, puzzle: Puzzle) -> dict[str, object]:
        """The puzzle's rules that are not understood, with their values."""
        return {
            rule: value
            for rule, value in puzzle.stated.items()
            if (values := self.known.get(rule, ())) is not ... and value not in values
        }

    def check(self, puzzle: Puzzle) -> None:
        for rule, value in self.unknown(puzzle).items():
            raise UnsupportedError(
                "The rule “{rule} = {value}” cannot be used here. Leave it out.",
                field=rule,
                rule=rule,
                value=value,
            )


_BASIC = SupportedRules(balls=..., fake=("heavy", "light"), goal=("find",), genuine=..., pan=...)
# Code that learns another rule gets wider `SupportedRules` of its own. These are shared, so they never grow.
ONE_FAKE = SupportedRules(**_BASIC.known, maybe_none=...)
ALIKE_FAKES = SupportedRules(**_BASIC.known, fakes=range(2, 11))
GENERAL = SupportedRules(
    **_BASIC.known | {"goal": ("find", "exact", "which", "direction", "count", "genuine", "fake", "ball")},
    **dict.fromkeys(("fakes", "maybe_none", "possibility", "how_many", "ball", "lies", "uses"), ...),
    scale=("digital",),
)
