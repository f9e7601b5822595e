"""The marks of a game outside the challenges, and how its tree counts for the challenge of that puzzle."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from balance_app.balls.plans.own_tree import OwnTree, has_advised, main_lines
from balance_app.balls.referee import Verdict
from balance_app.lessons.scoring import Aid, Award, Score, aids_between, marks_in_reach
from balance_app.lessons.set_file import course
from balance_app.lessons.sets import Item
from balance_app.lessons.workbook import COURSE, Attempt, Workbook
from balance_app.play.balls.game import BallGame
from balance_app.play.balls.moves import Answer, Graft, Visit
from balance_app.play.history import History


@dataclass
class FreeGame:
    """It follows one game as it is played. Nothing of it is saved, but the moves show most help again."""

    history: History[Any, Any]
    aids: set[Aid] = field(default_factory=set)
    score: Score = field(default_factory=Score)

    @classmethod
    def of(cls, history: History[Any, Any]) -> "FreeGame":
        return cls(history, set(aids_between(history.at_start(), history)))

    def follow(self, history: History[Any, Any], item: Item, *, won: bool, whole_tree: OwnTree) -> list[Item]:
        """Returns the challenges that its tree has just won."""
        self.aids |= aids_between(self.history, history)
        self.history = history
        in_reach, earned = marks_in_reach(item, self.score, frozenset(self.aids)), set[Award]()
        own_tree = bool(whole_tree) and not has_advised(main_lines(whole_tree)) and Award.STRATEGY in in_reach
        if won:
            earned |= in_reach - {Award.STRATEGY}
        if own_tree and self._answered():
            earned |= {Award.WON, Award.STRATEGY}
        awards = self.score.awards | earned
        self.score = Score(self.score.solved or won or bool(earned), 0, awards, frozenset(self.aids))
        if Award.STRATEGY not in earned:
            return []
        return [each for each in course().items if each.puzzle == item.puzzle and not each.fixed]

    def _answered(self) -> BallGame | None:
        states = self.history.states[: self.history.cursor + 1]
        return next((game for game in states if game.ruling and game.ruling.verdict is Verdict.PROVED), None)

    def as_work_on(self, challenges: list[Item]) -> Workbook:
        """Marks come only from replaying moves, so it is entered as the tree and one right answer."""
        answered = self._answered()
        assert answered
        assert answered.ruling
        moves = (
            Graft(main_lines(self.history.now.tree)),
            Visit.of(answered.results),
            Answer(answered.ruling.answer),
        )
        attempts = (
            Attempt(item.id, datetime.now(UTC), (item.opening(course().task(item, COURSE)), *moves))
            for item in challenges
        )
        return Workbook(attempts=tuple(attempts))
