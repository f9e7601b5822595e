"""找次品, the grade-5 lesson on finding a faulty part, as one page in the textbook's words and notation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count, groupby, islice
from typing import Self

from balance_app.balls import Direction, Plan, Puzzle, solve
from balance_app.drawing import palette
from balance_app.errors import IllegalError, UnsupportedError
from balance_app.export.balls.exercise import grouping, in_class_notation
from balance_app.export.sheet import Section, SheetBuilder, SheetSubject
from balance_app.search import Control
from balance_app.text import _
from balance_app.text.balls.solution import sizes_lines

LESSON_SIZES = 8, 9, 10, 27, 28

_MOST_SIZES = 6
_FEWEST_PARTS, _MOST_PARTS = 2, 1000
_MOST_TABLES = 2
_MOST_PARTS_IN_A_TABLE = 9
_EXAMPLE = 5
_RANGES = 4
_ROW_FOR_A_CHILD = 33


@dataclass(frozen=True)
class PartsLesson(SheetSubject):
    """The smallest `sizes` get a table of every grouping, and the rest a row each."""

    sizes: Sequence[int] = LESSON_SIZES
    fake: Direction = Direction.HEAVY

    def __post_init__(self) -> None:
        fitting = all(_FEWEST_PARTS <= size <= _MOST_PARTS for size in self.sizes)
        if not (fitting and 0 < len(self.sizes) <= _MOST_SIZES and self.fake != Direction.EITHER):
            raise IllegalError(
                "The lesson takes up to {limit} numbers of parts, each from {least} to {most:,}, with one "
                "part known to be heavy or known to be light.",
                limit=_MOST_SIZES,
                least=_FEWEST_PARTS,
                most=_MOST_PARTS,
            )

    @property
    def title(self) -> str:
        return _("Finding the faulty part")

    @property
    def name(self) -> str:
        return _("The lesson's answer key") if self.answers else _("The lesson “Finding the faulty part”")

    @property
    def own_stem(self) -> str:
        return _("faulty-part")

    def solved(self, control: Control) -> Self:
        return self

    def sections(self, sheet: SheetBuilder, control: Control) -> Iterator[Section]:
        sizes, number = sorted(set(self.sizes)), count(1)
        tabled = [size for size in sizes if size <= _MOST_PARTS_IN_A_TABLE][:_MOST_TABLES]
        sheet = sheet._replace(row_height=_ROW_FOR_A_CHILD)
        fewest = _("Fewest weighings that are sure to find it")

        def numbered(words: str) -> str:
            return _("{number}) {title}").format(number=next(number), title=words)

        yield Section([sheet.paragraph(self._story()), sheet.paragraph(_notation_sentence())])
        for size in tabled:
            task = numbered(_("One of {count} parts is faulty. Try each grouping.").format(count=size))
            heads = [_("Grouping"), _("Parts on each pan"), _("Parts left to search, at worst"), fewest]
            table = sheet.table(heads, list(_groupings(size)), shares=[4, 4, 5, 5])
            yield Section([sheet.heading(task), table])
        if rows := [[size, _chain(size), _fewest(size)] for size in sizes if size not in tabled]:
            task = numbered(_("Now with more parts. Write how you divide them, step by step."))
            table = sheet.table(
                [_("Number of parts"), _("How you divide them"), fewest], rows, shares=[10, 68, 22]
            )
            yield Section([sheet.heading(task), table])
        ranges = list(islice(_ranges(), _RANGES))
        heads = [
            _("Number of parts"),
            *(_("{least}–{most}").format(least=low, most=high) for low, high, _k in ranges),
        ]
        if not sheet.answers:
            heads[-1] = _("{least}–{most}").format(least=ranges[-1][0], most="____")
        table = sheet.table(
            heads, [[fewest, *(needed for *_range, needed in ranges)]], shares=[3] + [1] * _RANGES
        )
        yield Section([sheet.heading(numbered(_("Look for the pattern."))), table])
        question = sheet.heading(
            numbered(_("How should the parts be divided, so as to weigh the fewest times?"))
        )
        rule = _(
            "Divide them into 3 groups, as evenly as you can: the groups should differ by at most 1. "
            "Each further weighing then copes with 3 times as many parts."
        )
        yield (
            Section([question, sheet.paragraph(rule, palette.ACCENT)])
            if sheet.answers
            else Section([question], lines=2)
        )

    def _story(self) -> str:
        way = _("a little heavier") if self.fake == Direction.HEAVY else _("a little lighter")
        return _(
            "Some parts look alike, but one is faulty and {way}. With a balance, what is the fewest "
            "weighings that are sure to find it?"
        ).format(way=way)


def lesson_for(solution: object, smaller: Sequence[int] | None, *, in_its_words: bool) -> PartsLesson:
    """The lesson that ends with the puzzle of a solver's result, after the `smaller` sizes or the usual ones.

    `in_its_words` is false if the user asked for a noun or a style that the lesson does not have.
    """
    if not (in_its_words and isinstance(solution, Plan) and _suits_the_lesson(solution)):
        raise UnsupportedError(
            "The lesson is about parts, of which one is heavy or one is light, with no other rule. "
            "Try: balls 28 --fake heavy --textbook -o lesson.pdf"
        )
    last = solution.puzzle.balls
    smaller = [size for size in LESSON_SIZES if size < last] if smaller is None else smaller
    return PartsLesson([*smaller, last], solution.puzzle.fake)


def _suits_the_lesson(plan: Plan) -> bool:
    return not (plan.given or plan.fixed) and plan.puzzle.stated.keys() - {"balls"} == {"fake"}


@cache
def _plan(size: int) -> Plan:
    """Sizes are the same whether the faulty part is heavy or light."""
    return solve(Puzzle(size, Direction.HEAVY))


def _fewest(size: int) -> int:
    plan = _plan(size)
    assert plan.optimal
    return plan.weighings or 0


def _chain(size: int) -> str:
    """Such as 9(3,3,3) → 3(1,1,1): how the parts are divided, and then the largest group each time."""
    return in_class_notation(sizes_lines(_plan(size))[0])


def _notation_sentence() -> str:
    return _(
        "Write it like this: {chain}. The first two numbers in brackets go on the pans, and the arrow "
        "follows the unluckiest outcome."
    ).format(chain=_chain(_EXAMPLE))


def _groupings(size: int) -> Iterator[list[object]]:
    """A row of the table for each number of parts on a pan."""
    for pan in range(1, size // 2 + 1):
        left = max(pan, size - 2 * pan)
        yield [grouping(size, pan, pan), pan, left, 1 + _fewest(left)]


def _ranges() -> Iterator[tuple[int, int, int]]:
    """The least and the most parts that take each number of weighings, and that number."""
    for needed, group in groupby(count(_FEWEST_PARTS), _fewest):
        sizes = list(group)
        yield sizes[0], sizes[-1], needed
