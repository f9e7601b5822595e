"""The coach's view of a game of balls: where a win was certain, and which weighing gave that up."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from math import inf, isfinite
from typing import NamedTuple

from balance_app.balls import Grade, Knowledge, Node, Plan, Result
from balance_app.balls.coach.grading import Review, grade, need, review
from balance_app.balls.coach.prospects import Risk, gravest_risk, prospect
from balance_app.play.analysis import NoAnswerError, SearchCache
from balance_app.play.balls.game import BallGame
from balance_app.search import Control, Need, Status
from balance_app.text import N_
from balance_app.text.balls.hints import go_back_hint

_GRADING = N_("Grading")


class Graded(NamedTuple):
    grade: Grade
    risk: Risk
    held: bool | None
    """Whether a win was certain before this weighing. Only then can it have been a mistake."""
    allowed: int


@dataclass(frozen=True)
class Coaching:
    """`par` is the solver's plan from the start, which may take more weighings than are `allowed`."""

    game: BallGame
    search_cache: SearchCache
    par: Plan
    allowed: int
    winning_plans: tuple[Plan, ...] = ()
    """The plans from the start that are within the limit. To follow any of them is no mistake."""

    @property
    def winnable(self) -> bool | None:
        """Whether a win is certain at the start."""
        return self._at_start.met_by(self.allowed)

    @property
    def _at_start(self) -> Need:
        least, most = self.par.lower_bound, self.par.weighings
        return Need(inf if least is None else least, inf if most is None else most)

    def _grading(self) -> Iterator[Graded]:
        game, held = self.game, self.winnable
        promised = max((made_by(plan, game) for plan in self.winning_plans), default=0)
        for index, result in enumerate(game.results):
            left = self.allowed - index - 1
            judged, risk = self.search_cache.ask(_GRADING, _grade, game.positions[index], result, left)
            if index < promised:
                # The coach's brief search may not find again what the plan has proved.
                judged = replace(judged, safe=True, certain=True)
            elif not held and risk.prospect.lower_bound is None:
                # No number of weighings is enough now, and perhaps no other weighing would have changed that.
                judged = replace(judged, sound=None)
            yield Graded(judged, risk, held, self.allowed)
            held = judged.certain

    @property
    def grades(self) -> list[Graded]:
        """Those of the first weighings, as far as they are known."""
        grades: list[Graded] = []
        with suppress(NoAnswerError):
            grades.extend(self._grading())
        return grades

    @property
    def needs(self) -> list[int]:
        """The weighings proved to be needed at the start and after each one, while that is a number."""
        needs = [self._at_start.at_least]
        with suppress(NoAnswerError):
            for known in self.game.positions[1:]:
                needs.append(self.search_cache.ask(_GRADING, need, known).at_least)
        return list(map(int, takewhile(isfinite, needs)))

    @property
    def lost_at(self) -> int | None:
        """After how many weighings a certain win first became an uncertain one."""
        lost = (each.held is not False and each.grade.certain is False for each in self.grades)
        return next((made for made, is_lost in enumerate(lost, 1) if is_lost), None)

    @property
    def review(self) -> Review | None:
        """Once the game is over and every weighing is graded."""
        game, grades = self.game, self.grades
        over = game.ruling or game.knowledge.solved or len(game.results) >= self.allowed
        if not (over and len(grades) == len(game.results) > 0):
            return None
        slips = (index for index, each in enumerate(grades) if each.held and each.grade.safe is False)
        return replace(review([each.grade for each in grades], game.advised), slip=next(slips, None))

    def warning(self) -> str:
        """Where it is proved that no win is certain: why, and which weighing to make again."""
        game = self.game
        if game.knowledge.solved:
            return ""
        if game.results:
            outlook = self.search_cache.ask(
                _GRADING, prospect, game.knowledge, self.allowed - len(game.results)
            )
        else:
            outlook = replace(self.par, most_weighings=self.allowed)
        if outlook.status is not Status.IMPOSSIBLE:
            return ""
        return go_back_hint(
            outlook, max((at for at, each in enumerate(self._grading()) if each.held), default=None)
        )


def made_by(plan: Plan, game: BallGame) -> int:
    """How many of the game's first weighings are those of a plan from the start."""
    strategy, path = plan.root.strategy, tuple(result.outcome for result in game.results)
    for made, result in enumerate(game.results):
        if Node(strategy, game.positions[made], path[:made]).weighing != result.weighing:
            return made
    return len(path)


def _grade(knowledge: Knowledge, result: Result, left: int, control: Control) -> tuple[Grade, Risk]:
    return grade(knowledge, result, left, control), gravest_risk(knowledge, result, left, control)
