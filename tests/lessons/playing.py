"""A player who goes through a `ProgressStore`, as the window does."""

from balance_app import salt
from balance_app.balls import Method, Outcome, Result, Weighing, parse_balls, solve
from balance_app.balls.coach.grading import worst_outcome
from balance_app.balls.referee import knowledge_after
from balance_app.lessons import par
from balance_app.lessons.refuting import Overflow, Refutation, first_weighings
from balance_app.lessons.scoring import score_item
from balance_app.lessons.workbook import COURSE
from balance_app.play.balls.moves import Answer, Follow, Load, OwnPlan, Weigh
from balance_app.play.history import UndoStack
from balance_app.play.salt.game import FillBowls, WeighSalt
from balance_app.search import Control


def pans(text):
    return Weighing(*map(parse_balls, text.split("v")))


class Player:
    def __init__(self, progress_store, item_id, key=COURSE):
        self.progress_store, self.key = progress_store, key
        self.item = progress_store.workbook(key).puzzles.item(item_id)
        self.undo_stack = UndoStack(progress_store.game_for(progress_store.workbook(key), self.item))

    @property
    def game(self):
        return self.undo_stack.history.now

    @property
    def score(self):
        return score_item(
            self.item, self.progress_store.workbook(self.key).attempts_at(self.item.id), Control()
        )

    def play(self, *moves):
        for move in moves:
            self.undo_stack = self.undo_stack.play(move)
        return self.note()

    def note(self, *entries):
        self.progress_store.record(self.undo_stack.history, *entries)
        return self

    def undo(self):
        self.undo_stack = self.undo_stack.undo()
        return self.note()

    def again(self, *moves):
        return self.play(self.progress_store.again(self.undo_stack.history), *moves)

    def weigh(self, weighing, **how):
        weighing = pans(weighing) if isinstance(weighing, str) else weighing
        return self.play(Weigh.of(Result(weighing, worst_outcome(self.game.knowledge, weighing)), **how))

    def answer(self):
        return self.play(Answer(self.game.knowledge.answer()))

    def win(self):
        """By the solver's moves, passed off as the player's own."""
        item = self.item
        if not par.can_be_done(item, Control()):
            return self.note(refutation(item))
        if not item.is_balls:
            for step in salt.solve(item.puzzle).solutions[0].steps:
                self.play(WeighSalt.of(step.action, step.take, step.left, step.right))
            return self.play(FillBowls(self.game.groups))
        if item.fixed:
            weighings = solve(item.puzzle, Method.FIXED).fixed.weighings
            return self.again(Follow(OwnPlan(tuple(map(Load.of, weighings)))))
        while not self.game.knowledge.solved:
            self.weigh(solve(item.puzzle, given=self.game.results).root.weighing)
        return self.answer()


def refutation(item):
    """The fullest outcome of every first weighing, rightly counted."""
    overflows = []
    for weighing in first_weighings(item, Control()):
        counts = {each: knowledge_after(item.puzzle).after(weighing, each).answer_count for each in Outcome}
        fullest = max(counts, key=counts.get)
        overflows.append(Overflow(Weigh.of(Result(weighing, fullest)), counts[fullest]))
    return Refutation(tuple(overflows))
