"""What a plan and a game for balls share as subjects: the puzzle, in the user's labels and noun."""

from collections.abc import Iterable, Mapping
from copy import copy
from functools import lru_cache
from typing import Self

from balance_app.balls import BallSet, Case, Puzzle
from balance_app.balls.model.tree import MAX_TREE_DEPTH
from balance_app.export.subject import TreeSubject
from balance_app.text.balls.cases import Labeller, case_phrase
from balance_app.text.balls.plans import ball_list
from balance_app.text.balls.statement import puzzle_title
from balance_app.text.nouns import Noun


class LabelledSubject(TreeSubject):
    """`labels` are the user's own names for the balls."""

    has_noun = True

    def __init__(self, puzzle: Puzzle, labels: Mapping[int, str] | None) -> None:
        self.puzzle = puzzle
        self.labels = {ball: label for ball, label in (labels or {}).items() if label != str(ball)}
        self.noun = Noun.BALLS
        # A fixed plan has the same long lists of balls throughout each level.
        label = self.label
        self._pan_phrase = lru_cache(2 * MAX_TREE_DEPTH)(lambda pan: ball_list(BallSet(pan), label))

    @property
    def title(self) -> str:
        return puzzle_title(self.puzzle, self.noun)

    @property
    def file_stem(self) -> str:
        return f"{self.noun}-{self.puzzle.balls}"

    @property
    def label(self) -> Labeller | None:
        return (lambda ball: self.labels.get(ball) or str(ball)) if self.labels else None

    def with_noun(self, noun: Noun) -> Self:
        reworded = copy(self)
        reworded.noun = noun
        return reworded

    def pan_phrase(self, balls: Iterable[int]) -> str:
        return self._pan_phrase(tuple(balls))

    def answer_phrase(self, answer: Case) -> str:
        return case_phrase(answer, self.label or str, self.noun)
