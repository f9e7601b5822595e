"""The chart of information remaining: all that the window and the exports draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from balance_app.balls.model.information import BITS_PER_WEIGHING, patterns
from balance_app.drawing import palette
from balance_app.drawing.balls import plot
from balance_app.drawing.shapes import Point
from balance_app.export.figures import FigureSubject
from balance_app.export.formats import Format
from balance_app.export.options import Scope
from balance_app.export.subject import Block, Figure, Table
from balance_app.search import Control
from balance_app.text import _
from balance_app.text.wording import wording


@dataclass(frozen=True)
class Chart(FigureSubject):
    """Bits at the start and after each weighing. `weighings` is how many the puzzle allows, if known."""

    player: Sequence[float]
    solver: Sequence[float] = ()
    weighings: int | None = None
    lost_at: int | None = None
    """After how many weighings a win stopped being certain."""
    coming: Sequence[float] = ()
    """The bits after each outcome of the pans as they are loaded."""
    statement: str = ""
    """The puzzle in words, to go below the title."""

    @property
    def title(self) -> str:
        return _("Information remaining")

    @property
    def file_stem(self) -> str:
        return "information"

    @property
    def limit(self) -> list[float]:
        """The most bits that the weighings left can still remove."""
        if self.weighings is None:
            return []
        return [BITS_PER_WEIGHING * left for left in range(self.weighings, -1, -1)]

    @property
    def corner(self) -> tuple[int, float]:
        """The last weighing on the chart, and the most bits."""
        last = max(len(self.player) - 1 + bool(self.coming), len(self.solver) - 1, self.weighings or 0, 1)
        return last, max([1.0, *self.player, *self.solver, *self.coming]) * 1.15

    @property
    def zone(self) -> list[Point]:
        """The outline of the part of the chart where no win is certain."""
        if self.weighings is None:
            return []
        last, top = self.corner
        start = max(0, self.weighings - top / BITS_PER_WEIGHING)
        return [(start, min(top, self.limit[0])), (self.weighings, 0), (last, 0), (last, top), (start, top)]

    @property
    def slip(self) -> list[Point]:
        """The point at which a win stopped being certain, if there is one."""
        return [] if self.lost_at is None else [(self.lost_at, self.player[self.lost_at])]

    @property
    def forks(self) -> list[tuple[Point, Point]]:
        """A line from where the player is to each point that may come next."""
        made = len(self.player) - 1
        return [((made, self.player[-1]), (made + 1, bits)) for bits in self.coming]

    def case_ticks(self, most: int) -> list[tuple[float, str]]:
        """Up to `most` ticks for the scale of cases, at powers of 3: each a height in bits and a label."""
        powers = range(int(self.corner[1] / BITS_PER_WEIGHING) + 1)
        shown = powers[:: ceil(len(powers) / most)]
        return [(power * BITS_PER_WEIGHING, plot.short_count(patterns(power))) for power in shown]

    def formats(self, scope: Scope = Scope.SOLUTIONS) -> tuple[Format, ...]:
        return *super().formats(), Format.CSV

    def notes(self, control: Control) -> list[str]:
        return [self.statement] if self.statement else []

    def blocks(self, control: Control) -> list[Block]:
        series = [
            plot.Series(
                _("Solver"),
                [list(enumerate(self.solver))],
                palette.CONTRAST,
                1.5,
                dashed=True,
                counted=len(self.player) < 2,
            ),
            plot.Series(_("May come next"), self.forks, palette.ACCENT, 1, plot.ring, dashed=True),
            plot.Series(
                _("Player"), [list(enumerate(self.player))], palette.ACCENT, 2.5, plot.dot, counted=True
            ),
            plot.Series(_("Where the win was lost"), [self.slip], None, 0, plot.cross),
        ]
        return [Figure([plot.plot(series, self.zone, self.corner, self.case_ticks(plot.MOST_TICKS))])]

    def table(self, control: Control) -> Table:
        columns = self.player, self.solver, self.limit
        if wording().bits:
            header = [_("Player (bits)"), _("Solver (bits)"), _("Limit (bits)")]
        else:
            header = [_("Player (cases)"), _("Solver (cases)"), _("Limit (cases)")]
        rows: list[list[str | float]] = [
            [made, *(_amount(bits[made]) if made < len(bits) else "" for bits in columns)]
            for made in range(max(map(len, columns)))
        ]
        return Table([_("Weighings"), *header], rows)


def _amount(bits: float) -> float:
    return round(bits, 4) if wording().bits else round(2**bits)
