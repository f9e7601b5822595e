"""How the pans divide the cases: counted at once where they are few, and in the background where not."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass

from balance_app.balls import Knowledge, Result, Shown, Weighing
from balance_app.balls.coach.bins import Sorting, sort_answers
from balance_app.play.analysis import NoAnswerError, SearchCache, T
from balance_app.play.balls.game import BallGame, ball_rule
from balance_app.play.balls.moves import Answer, BallMove, Weigh
from balance_app.search import Control
from balance_app.text import N_

_MOST_CASES_AT_ONCE = 3_000


@dataclass(frozen=True)
class CaseCounts:
    game: BallGame
    search_cache: SearchCache

    def sorting(self, allowed: int | None, *, listing: bool) -> Sorting:
        game, made = self.game, self.game.settled
        left = None if allowed is None else allowed - made - 1
        terms = game.pans, left, game.tilt, not game.obstacle, listing, game.results[:made]
        return self._counted(_sort, game.positions[made], *terms)

    @property
    def coming_bits(self) -> list[float]:
        """After each outcome of the pans, while they are ready to weigh."""
        with suppress(NoAnswerError):
            if self.game.tilt is None and not self.game.obstacle:
                return self._counted(_bits_after, self.game.knowledge, self.game.pans)
        return []

    def rehearsed(self, move: Weigh | Answer) -> BallMove:
        """`move`, once making it will keep nobody waiting."""
        if not _is_quick(self.game.knowledge):
            self.search_cache.ask(N_("Checking the cases"), _rehearse, self.game, move)
        return move

    def _counted(self, job: Callable[..., T], knowledge: Knowledge, *arguments: Hashable) -> T:
        if _is_quick(knowledge):
            return job(knowledge, *arguments, control=Control())
        return self.search_cache.ask(N_("Counting the cases"), job, knowledge, *arguments)


def _is_quick(knowledge: Knowledge) -> bool:
    return knowledge.puzzle.is_plain or knowledge.case_count <= _MOST_CASES_AT_ONCE


def _rehearse(game: BallGame, move: BallMove, control: Control) -> float:
    """The bits are worked out too, since the chart will want them at once."""
    return ball_rule(game, move).knowledge.bits


def _sort(
    knowledge: Knowledge,
    pans: Weighing,
    left: int | None,
    shown: Shown | None,
    ready: bool,
    listing: bool,
    earlier: tuple[Result, ...],
    control: Control,
) -> Sorting:
    return sort_answers(knowledge, pans, left, shown, ready=ready, listing=listing, earlier=earlier)


def _bits_after(knowledge: Knowledge, weighing: Weighing, control: Control) -> list[float]:
    return [position.bits for position in knowledge.branches(weighing).values()]
