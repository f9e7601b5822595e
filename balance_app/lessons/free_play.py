"""The marks of a game outside the challenges, and how its tree counts for the challenge of that puzzle."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from balance_app.lessons.scoring import Score, aids_between, marks_in_reach
from balance_app.lessons.set_file import course
from balance_app.lessons.sets import Item
from balance_app.lessons.workbook import COURSE, Attempt, Workbook
from balance_app.play.history import History
from balance_app.play.kinds import kind_of
from balance_app.play.marks import Aid, Award


@dataclass
class FreeGame:
    """It follows one game as it is played. Nothing of it is saved, but the moves show most help again."""

    history: History[Any, Any]
    aids: set[Aid] = field(default_factory=set)
    score: Score = field(default_factory=Score)

    @classmethod
    def of(cls, history: History[Any, Any]) -> "FreeGame":
        return cls(history, set(aids_between(history.at_start(), history)))

    def follow(self, history: History[Any, Any], item: Item, *, won: bool, whole_tree: bool) -> list[Item]:
        """Returns the challenges that its tree has just won."""
        self.aids |= aids_between(self.history, history)
        self.history = history
        in_reach, earned = marks_in_reach(item, self.score, frozenset(self.aids)), set[Award]()
        if won:
            earned |= in_reach - {Award.STRATEGY}
        if whole_tree and Award.STRATEGY in in_reach and item.kind.own_strategy(history):
            earned |= {Award.WON, Award.STRATEGY}
        awards = self.score.awards | earned
        self.score = Score(self.score.solved or won or bool(earned), 0, awards, frozenset(self.aids))
        if Award.STRATEGY not in earned:
            return []
        return [each for each in course().items if each.puzzle == item.puzzle and not each.fixed]

    def as_work_on(self, challenges: list[Item]) -> Workbook:
        """Marks come only from replaying moves, so it is entered as the tree and one right answer."""
        moves = kind_of(self.history).own_strategy(self.history) or ()
        attempts = (
            Attempt(item.id, datetime.now(UTC), (item.opening(course().task(item, COURSE)), *moves))
            for item in challenges
        )
        return Workbook(attempts=tuple(attempts))
