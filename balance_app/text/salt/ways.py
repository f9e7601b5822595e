"""One way through a salt puzzle, told as a recipe: a solution, or a game as far as it was played."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain
from typing import NamedTuple, Self

from balance_app.salt import Masses, Position, SaltPuzzle, Solution, Step, with_fewer_cups
from balance_app.salt.model.moves import effects
from balance_app.salt.plans import purposes
from balance_app.text.language import _, ngettext, pgettext
from balance_app.text.salt.reasons import reason
from balance_app.text.salt.weighings import (
    grouping_sentences,
    mass_text,
    masses_text,
    step_actions,
    tidied,
    weighing_heading,
    weight_name,
)


class Passage(NamedTuple):
    """A part of a recipe. Each of its `actions` goes on a line of its own."""

    heading: str
    actions: Sequence[str]
    why: str = ""

    @property
    def lines(self) -> list[str]:
        """All that comes below the heading."""
        return [*self.actions, self.why] if self.why else list(self.actions)


class Way(NamedTuple):
    """`groups` is `None` unless it reaches the targets."""

    puzzle: SaltPuzzle
    steps: tuple[Step, ...]
    groups: tuple[Masses, ...] | None

    @classmethod
    def of(cls, puzzle: SaltPuzzle, solution: Solution) -> Self:
        """With as few cups as the solution allows."""
        recipe = with_fewer_cups(puzzle, solution)
        return cls(puzzle, recipe.steps, recipe.groups)

    @classmethod
    def beginning(cls, puzzle: SaltPuzzle, steps: tuple[Step, ...], solutions: Iterable[Solution]) -> Self:
        """The `steps`, and then the rest of the first of the `solutions` that begins so, if one does."""
        made = effects(steps)
        for solution in solutions:
            if effects(solution.steps[: len(steps)]) == made:
                return cls(puzzle, steps + solution.steps[len(steps) :], solution.groups)
        return cls(puzzle, steps, None)

    def outcome_sentence(self) -> str:
        count = len(self.steps)
        if self.groups is None:
            template = ngettext(
                "My game so far: {count} weighing.", "My game so far: {count} weighings.", count
            )
        else:
            template = ngettext(
                "My game: solved in {count} weighing.", "My game: solved in {count} weighings.", count
            )
        return template.format(count=count)

    def needs_sentence(self) -> str:
        """All that must be fetched before the first weighing."""
        weights = Counter[Fraction]()
        for step in self.steps:
            weights |= Counter(step.left.weights + step.right.weights)
        cups = any(step.shares_a_pan for step in self.steps)
        return needs_sentence(self.puzzle, tuple(sorted(weights.elements())), cups=cups)

    def weighing(self, number: int) -> Passage:
        """That with this `number`, counted from 1."""
        step, unit = self.steps[number - 1], self.puzzle.unit
        # A reason cannot follow a heap through a joining that the steps do not record.
        traceable = not any(self._joined_heaps())
        uses = purposes(self.steps, self.groups, number - 1) if traceable else ()
        why = _("Why: {reason}").format(reason=reason(step, uses, unit))
        return Passage(weighing_heading(number, step), step_actions(step, unit, number), why)

    def passages(self) -> Iterator[Passage]:
        """One for each weighing, and then one for the targets."""
        unit, told = self.puzzle.unit, [self.weighing(index + 1) for index in range(len(self.steps))]
        if self.groups is not None:
            told.append(Passage(_("To finish"), grouping_sentences(self.groups, unit)))
        for passage, joined in zip(told, self._joined_heaps(), strict=False):
            first = _("First pour heaps together to make {heaps}.")
            joining = [first.format(heaps=masses_text(joined, unit))] if joined else []
            yield passage._replace(actions=[*joining, *passage.actions])

    def lines(self) -> list[str]:
        """The whole recipe as plain text, with what belongs to a heading indented below it."""
        lines = [self.needs_sentence()]
        for passage in self.passages():
            lines += [passage.heading, *(f"   {line}" for line in passage.lines)]
        return lines

    def _joined_heaps(self) -> Iterator[Masses]:
        """For each weighing and then the targets, the heaps that a player must have poured together."""
        made = Counter(Position.start(self.puzzle).heaps)
        for step in self.steps:
            joined = Counter(step.take + step.left.heaps + step.right.heaps) - made
            yield tuple(sorted(joined.elements()))
            made = made + joined - Counter(step.take) + Counter(step.parts)
        yield tuple(sorted((Counter(chain(*self.groups or ())) - made).elements()))


def needs_sentence(puzzle: SaltPuzzle, weights: Masses, *, cups: bool) -> str:
    salt = (
        _("a bag of salt")
        if puzzle.total is None
        else _("{mass} of salt").format(mass=mass_text(puzzle.total, puzzle.unit))
    )
    things = [_("a balance"), salt]
    things += [weight_name(weights, puzzle.unit)] if weights else []
    things += [_("two empty cups of equal weight")] if cups else []
    listed = pgettext("between the items of a list", ", ").join(things[:-1])
    return tidied(_("You need {things} and {last}.").format(things=listed, last=things[-1]))
