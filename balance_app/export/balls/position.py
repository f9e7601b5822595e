"""A position in a game of balls as figures: the balance, the cases, and the weighings to choose from."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from balance_app.balls import Puzzle, Result, Shown, knowledge_after
from balance_app.balls.coach.alternatives import Alternatives, alternatives
from balance_app.balls.coach.bins import Sorting
from balance_app.balls.model.groups import NamedGroup
from balance_app.drawing.balls.balance import WIDTH, Ball, balance_drawing, legend
from balance_app.drawing.balls.bins import bins_drawing
from balance_app.drawing.shapes import gap
from balance_app.export.balls.subject import BallSubject
from balance_app.export.figures import FigureSubject
from balance_app.export.formats import Format
from balance_app.export.options import Scope
from balance_app.export.subject import Block, Figure, Table
from balance_app.search import Control
from balance_app.text import _
from balance_app.text.balls.alternatives import table_caption, table_header, table_row
from balance_app.text.balls.groups import group_names
from balance_app.text.balls.statement import instrument_of, puzzle_statement
from balance_app.text.common import abridged, weighings
from balance_app.text.wording import Noun, worded, wording


def _bracketed(result: Result) -> str:
    """Such as (1 2) > (3 4). In a picture, the sign would otherwise seem to join only 2 and 3."""
    left, right = result.weighing.left, result.weighing.right
    return f"({left}) {result.outcome.symbol} ({right})" if right else str(result)


@dataclass(frozen=True)
class _PositionFigure(FigureSubject):
    """A figure of the position after `results`. Its notes state the puzzle and those results."""

    puzzle: Puzzle
    results: Sequence[Result] = ()

    groups: Sequence[NamedGroup] = field(default=(), kw_only=True)

    has_noun = True

    def worded(self, noun: Noun) -> AbstractContextManager[None]:
        return worded(noun=noun, puzzle=self.puzzle, groups=group_names(self.groups))

    def notes(self, control: Control) -> list[str]:
        made = abridged(_("; ").join(map(_bracketed, self.results)), 400)
        so_far = [_("Weighed so far: {results}.").format(results=made)] if made else []
        return [puzzle_statement(self.puzzle), *so_far]


@dataclass(frozen=True)
class Tableau(_PositionFigure):
    """A picture of the balance or the scale with its `balls`, above the cases if there is a `sorting`."""

    balls: Sequence[Ball] = ()
    shown: Shown | None = None
    sorting: Sorting | None = None

    @property
    def title(self) -> str:
        instrument = instrument_of(self.puzzle)
        return _(instrument.title_with_cases if self.sorting else instrument.title)

    @property
    def file_stem(self) -> str:
        return "balance-cases" if self.sorting else "balance"

    def blocks(self, control: Control) -> list[Block]:
        cases = [bins_drawing(self.sorting, WIDTH)] if self.sorting else []
        if not self.balls:
            return [Figure(cases)]
        instrument = balance_drawing(self.balls, self.shown, instrument_of(self.puzzle))
        return [Figure([instrument, legend(self.balls), gap(10 * len(cases)), *cases])]


@dataclass(frozen=True)
class WeighingsTable(_PositionFigure):
    """The table that compares the weighings to choose from. `left` is how many are allowed, if known."""

    left: int | None = None
    found: list[Alternatives] = field(default_factory=list, compare=False)
    """Holds the table once it has been searched for."""

    @property
    def title(self) -> str:
        return _("Compare weighings")

    @property
    def file_stem(self) -> str:
        return f"{wording().noun}-{self.puzzle.balls}-weighings"

    def formats(self, scope: Scope = Scope.SOLUTIONS) -> tuple[Format, ...]:
        return *super().formats(), Format.MARKDOWN, Format.TEXT, Format.CSV

    def notes(self, control: Control) -> list[str]:
        table, key = self._alternatives(control), _("✓ can be done in {weighings}; ✗ cannot.")
        verdicts = [key.format(weighings=weighings(self.left))] if self.left and self.left > 0 else []
        return [*super().notes(control), table_caption(table), *verdicts]

    def table(self, control: Control) -> Table:
        """Bits are numbers, so that a spreadsheet can sort by them."""
        rows = (table_row(row, self.left) for row in self._alternatives(control).rows)
        return Table(
            table_header(), [[*cells[:3], *map(float, cells[3:])] for cells in rows], least_width=560
        )

    def blocks(self, control: Control) -> list[Block]:
        return [self.table(control)]

    def _alternatives(self, control: Control) -> Alternatives:
        if not self.found:
            self.found.append(alternatives(knowledge_after(self.puzzle, self.results), control))
        return self.found[0]


@dataclass(frozen=True)
class DecodingTable(FigureSubject):
    """The table of a `fixed` plan as a picture. The plan's own exports have it in the other formats."""

    fixed: BallSubject

    @property
    def title(self) -> str:
        return _("Decoding")

    @property
    def file_stem(self) -> str:
        return f"{self.fixed.file_stem}-decoding"

    def notes(self, control: Control) -> list[str]:
        weighings, _table = self.fixed.numbered_table(control)
        return weighings

    def blocks(self, control: Control) -> list[Block]:
        _weighings, table = self.fixed.numbered_table(control)
        return [table]
