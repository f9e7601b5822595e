"""A salt puzzle on a worksheet: what one weighing can make, and then a way to the targets."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from balance_app.drawing import palette
from balance_app.drawing.scenes import empty_balance
from balance_app.drawing.shapes import Drawing, Inset, Line, abreast, gap, stacked
from balance_app.errors import LimitError, UnsupportedError
from balance_app.export.exercise import Exercise, Finding, WorksheetParts
from balance_app.export.options import Scope
from balance_app.export.salt.strip import equipment, frames
from balance_app.export.salt.subject import SaltSubject, salt_title
from balance_app.export.sheet import Section, SheetBuilder
from balance_app.salt import Rules, SaltPuzzle, SaltResult, solve
from balance_app.salt.model.masses import Masses
from balance_app.search import Control, Status
from balance_app.text import _
from balance_app.text.salt.results import result_text
from balance_app.text.salt.weighings import mass_text, masses_text, puzzle_text, rules_sentence

_WEIGHTS_IN_TABLE = 2
_MOST_BALANCES = 9
_BETWEEN_BALANCES = 18
_WRITING_ROOM = 22


class _LevelPans(NamedTuple):
    """The weights on each pan, and the salt that then levels them: all of it, or some from a bag."""

    left: Masses
    right: Masses
    left_salt: Fraction
    right_salt: Fraction


class SaltParts(WorksheetParts[SaltPuzzle, SaltResult]):
    def title(self, puzzle: SaltPuzzle) -> str:
        return salt_title(puzzle)

    def file_stem(self, puzzle: SaltPuzzle) -> str:
        return "salt-worksheet"

    def solve(self, puzzle: SaltPuzzle, exercise: Exercise, control: Control) -> SaltResult:
        return solve(puzzle, exercise.weighings, control=control)

    def finding(self, solved: SaltResult) -> Finding:
        stopped = solved.weighings is None and solved.status is Status.STOPPED
        return Finding(solved.weighings, solved.most_weighings, stopped, proved_fewest=True)

    def warm_ups(self, puzzle: SaltPuzzle) -> list[SaltPuzzle]:
        """With the same salt and weights: a heap that takes one weighing, and one that takes two."""

        def heaps(total: Fraction | None) -> list[Fraction]:
            made = (each.right_salt for each in _first_weighings(puzzle, total))
            return [heap for heap in made if not heap % puzzle.grain]

        first, found = heaps(puzzle.total), list[SaltPuzzle]()
        second = [2 * heap for heap in first] if puzzle.total is None else heaps(first[0]) if first else []
        for target in first[-1:] + second[-1:]:
            with suppress(LimitError):  # A sum of long numbers may have too many digits.
                targets = [target] if puzzle.total is None else [target, puzzle.total - target]
                found.append(SaltPuzzle(puzzle.total, puzzle.weights, targets, puzzle.rules, puzzle.unit))
        return [each for each in found if sorted(each.targets) != sorted(puzzle.targets)]

    def warm_up_of_size(self, puzzle: SaltPuzzle, size: int) -> SaltPuzzle:
        raise UnsupportedError("Salt has warm-ups of its own. Leave out --warm-up, or give “none”.")

    def statement(self, solved: SaltResult) -> list[str]:
        return [puzzle_text(solved.puzzle), rules_sentence(solved.puzzle.rules)]

    def questions(
        self, solved: SaltResult, earlier: Sequence[SaltResult], sheet: SheetBuilder
    ) -> list[Drawing]:
        """A picture of what is given, and what one weighing can make: once for the same salt and weights."""
        puzzle = solved.puzzle
        if any(_given(each.puzzle) == _given(puzzle) for each in earlier):
            return []
        rows = [
            [
                *(masses_text(weights, puzzle.unit) if weights else "–" for weights in (left, right)),
                *(mass_text(salt, puzzle.unit) if salt else "–" for salt in poured),
            ]
            for left, right, *poured in _first_weighings(puzzle, puzzle.total)
        ]
        picture = equipment(puzzle, sheet.width)
        if not rows:
            return [picture]
        if puzzle.total is None:
            task = _("Pour salt into the lighter pan until the pans are level. How much does each hold?")
        else:
            task = _("Share all the salt between the pans so that they are level. How much does each hold?")
        heads = [
            _("Weights on the left"),
            _("Weights on the right"),
            _("Salt on the left"),
            _("Salt on the right"),
        ]
        return [picture, sheet.paragraph(task), sheet.table(heads, rows, given=2)]

    def working_space(self, solved: SaltResult, allowed: int | None, sheet: SheetBuilder) -> Section:
        """A balance to draw on for each weighing if a few are `allowed`, and otherwise ruled lines."""
        if not allowed or allowed > _MOST_BALANCES:
            task = _("Write what is on each pan, and the heaps that you have afterwards.")
            return Section([sheet.paragraph(task)], lines=4)
        task = _("Draw what is on each pan, and write the heaps that you have afterwards.")
        across = 2 if allowed in (1, 2, 4) else 3
        cell = sheet._replace(width=(sheet.width - (across - 1) * _BETWEEN_BALANCES) / across)
        cells = [_blank_weighing(number, cell) for number in range(1, allowed + 1)]
        rows = [abreast(cells[at : at + across], _BETWEEN_BALANCES) for at in range(0, allowed, across)]
        last = sheet.paragraph(_("Which heap or heaps make each amount that was asked for?"))
        return Section([sheet.paragraph(task), *rows, gap(6), last], lines=1)

    def key(
        self, solved: SaltResult, sheet: SheetBuilder, control: Control, *, in_words: bool
    ) -> Iterator[Section]:
        verdict = sheet.paragraph(result_text(solved), palette.ACCENT)
        subject = SaltSubject(solved, chosen=next(iter(solved.solutions), None))
        if not (solved.solutions and (way := subject.only_way(Scope.CHOSEN, control))):
            yield Section([verdict])
            return
        first, *others = frames(way)
        yield Section([verdict, sheet.paragraph(way.needs_sentence()), gap(6), first])
        yield from (Section([frame]) for frame in others)


def _blank_weighing(number: int, sheet: SheetBuilder) -> Drawing:
    label = sheet.paragraph(_("Heaps afterwards:"), palette.MUTED)
    foot = label.height + _WRITING_ROOM
    blank = Drawing(
        sheet.width, foot, [Inset(label, 0, 0), Line([(0, foot), (sheet.width, foot)], palette.RULE)]
    )
    name = sheet.paragraph(_("Weighing {number}").format(number=number))
    return stacked([gap(4), name, empty_balance(sheet.width), blank])


def _given(puzzle: SaltPuzzle) -> tuple[Fraction | None, Masses, str]:
    return puzzle.total, puzzle.weights, puzzle.unit


def _first_weighings(puzzle: SaltPuzzle, total: Fraction | None) -> list[_LevelPans]:
    """Each way to level the pans with the first weights and `total` salt, which is `None` for a bag."""
    weights, found = puzzle.weights[:_WEIGHTS_IN_TABLE], dict[Fraction, _LevelPans]()
    for sides in product((0, 1, -1), repeat=len(weights)):
        left, right = (
            tuple(w for w, at in zip(weights, sides, strict=True) if at == side) for side in (1, -1)
        )
        surplus = sum(left, Fraction(0)) - sum(right)
        poured = surplus if total is None else total
        less, more = (poured - surplus) / 2, (poured + surplus) / 2
        whole = puzzle.rules is Rules.FREE or not less % puzzle.grain
        if surplus >= 0 and whole and (more if total is None else less) > 0:
            found.setdefault(surplus, _LevelPans(left, right, less, more))
    return [found[surplus] for surplus in sorted(found)]
