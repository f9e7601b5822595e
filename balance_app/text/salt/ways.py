"""One way through a salt puzzle, told from start to end: a solution, or a game as far as it was played."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from balance_app.salt import Masses, Position, SaltPuzzle, Step
from balance_app.text.common import sentences
from balance_app.text.language import _, ngettext
from balance_app.text.salt.weighings import masses_text, path_sentences, weighing_heading


class Way(NamedTuple):
    """`groups` is `None` unless it reaches the targets."""

    puzzle: SaltPuzzle
    steps: tuple[Step, ...]
    groups: tuple[Masses, ...] | None

    def outcome_sentence(self) -> str:
        count = len(self.steps)
        if self.groups is None:
            template = ngettext(
                "My game so far: {count} weighing.", "My game so far: {count} weighings.", count
            )
        else:
            template = ngettext(
                "My game: the targets in {count} weighing.",
                "My game: the targets in {count} weighings.",
                count,
            )
        return template.format(count=count)

    def passages(self) -> Iterator[tuple[str, str]]:
        """A heading and instructions for each weighing, and then for the targets."""
        unit, made = self.puzzle.unit, Counter(Position.start(self.puzzle).heaps)

        def joining(used: Masses) -> str:
            """A heap that no weighing made is one that the player poured together."""
            joined = tuple(sorted((Counter(used) - made).elements()))
            made.update(joined)
            if not joined:
                return ""
            return _("First pour heaps together to make {heaps}.").format(heaps=masses_text(joined, unit))

        told = path_sentences(self.steps, self.groups, unit)
        for number, step in enumerate(self.steps, 1):
            first = joining(step.take + step.left.heaps + step.right.heaps)
            yield weighing_heading(number, step), sentences(first, told[number - 1])
            made.subtract(step.take)
            made.update(step.parts)
        if self.groups is not None:
            yield _("The targets"), sentences(joining(tuple(chain(*self.groups))), told[-1])
