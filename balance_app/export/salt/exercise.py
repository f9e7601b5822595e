"""A salt puzzle on a worksheet: what one weighing can make, and then a way to the targets."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from balance_app.drawing import palette
from balance_app.drawing.shapes import Drawing, gap
from balance_app.errors import LimitError
from balance_app.export.options import Scope
from balance_app.export.salt.strip import frames
from balance_app.export.salt.subject import SaltSubject
from balance_app.export.sheet import Section, SheetBuilder
from balance_app.salt import Rules, SaltPuzzle, SaltResult
from balance_app.salt.model.masses import Masses
from balance_app.search import Control
from balance_app.text import _, pgettext
from balance_app.text.salt.results import result_text
from balance_app.text.salt.weighings import mass_text, masses_text

_WEIGHTS_IN_TABLE = 2
_MOST_BLANK_ROWS = 12


class _Sharing(NamedTuple):
    """The weights on each pan, and the salt that then levels them: all of it, or some from a bag."""

    left: Masses
    right: Masses
    left_salt: Fraction
    right_salt: Fraction


def warm_ups(puzzle: SaltPuzzle) -> list[SaltPuzzle]:
    """With the same salt and weights: a heap that one weighing makes, and one that another makes from it."""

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


def _first_weighings(puzzle: SaltPuzzle, total: Fraction | None) -> list[_Sharing]:
    weights, found = puzzle.weights[:_WEIGHTS_IN_TABLE], dict[Fraction, _Sharing]()
    for sides in product((0, 1, -1), repeat=len(weights)):
        left, right = (
            tuple(w for w, at in zip(weights, sides, strict=True) if at == side) for side in (1, -1)
        )
        surplus = sum(left, Fraction(0)) - sum(right)
        poured = surplus if total is None else total
        less, more = (poured - surplus) / 2, (poured + surplus) / 2
        whole = puzzle.rules is Rules.FREE or not less % puzzle.grain
        if surplus >= 0 and whole and (more if total is None else less) > 0:
            found.setdefault(surplus, _Sharing(left, right, less, more))
    return [found[surplus] for surplus in sorted(found)]


def salt_questions(puzzle: SaltPuzzle, sheet: SheetBuilder) -> list[Drawing]:
    rows = [
        [
            *(masses_text(weights, puzzle.unit) if weights else "–" for weights in (left, right)),
            *(mass_text(salt, puzzle.unit) if salt else "–" for salt in poured),
        ]
        for left, right, *poured in _first_weighings(puzzle, puzzle.total)
    ]
    if not rows:
        return []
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
    return [sheet.paragraph(task), sheet.table(heads, rows, given=2)]


def salt_blank(allowed: int | None, sheet: SheetBuilder) -> Section:
    """Unless the weighings `allowed` are told, it is only ruled lines."""
    task = sheet.paragraph(_("Write what is on each pan, and the heaps that you have afterwards."))
    if not allowed or allowed > _MOST_BLANK_ROWS:
        return Section([task], lines=4)
    heads = [pgettext("its number", "Weighing"), _("Left pan"), _("Right pan"), _("Heaps afterwards")]
    table = sheet.table(heads, [[made + 1, "", "", ""] for made in range(allowed)], shares=[1, 2.5, 2.5, 3])
    return Section(
        [task, table, sheet.paragraph(_("Which heap or heaps make each amount that was asked for?"))], lines=1
    )


def salt_key(result: SaltResult, sheet: SheetBuilder, control: Control) -> Iterator[Section]:
    verdict = sheet.paragraph(result_text(result), palette.ACCENT)
    subject = SaltSubject(result, chosen=next(iter(result.solutions), None))
    if not (result.solutions and (way := subject.only_way(Scope.CHOSEN, control))):
        yield Section([verdict])
        return
    first, *others = frames(way)
    yield Section([verdict, gap(6), first])
    yield from (Section([frame]) for frame in others)
