"""A player who goes through a `ProgressStore`, as the window does."""

from msgspec.structs import replace

from balance_app import salt, weights
from balance_app.balls import Method, Result, Weighing, parse_balls, solve
from balance_app.balls.coach.grading import worst_outcome
from balance_app.balls.referee import knowledge_after
from balance_app.lessons import par
from balance_app.lessons.par import first_weighings
from balance_app.lessons.scoring import score_item
from balance_app.lessons.workbook import COURSE
from balance_app.play.balls.moves import Answer, Follow, Load, OwnPlan, Weigh
from balance_app.play.history import UndoStack
from balance_app.play.marks import Overflow, Refutation
from balance_app.play.salt.game import FillBowls, WeighSalt
from balance_app.play.salt.kind import SALT
from balance_app.play.weights.analysis import WeightsAnalysis
from balance_app.play.weights.game import Choose, Try
from balance_app.play.weights.kind import WEIGHTS
from balance_app.search import Control
from tests.play.analysing import analysed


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
        own_work = self.progress_store.is_own_work(self.undo_stack.history)
        return self.play(self.game.another_try(keep_tree=own_work), *moves)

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
        if item.kind is SALT:
            for step in salt.solve(item.puzzle).solutions[0].steps:
                self.play(WeighSalt.of(step.action, step.take, step.left, step.right))
            return self.play(FillBowls(self.game.groups))
        if item.kind is WEIGHTS:
            self.play(Choose(weights.solve(item.puzzle).numbers))
            while not self.game.is_solved:
                move = analysed(WeightsAnalysis, self.game, WeightsAnalysis.step).move
                self.play(move if isinstance(move, Try) else replace(move, advised=False))
            return self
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
        start = knowledge_after(item.puzzle)
        counts = {move: start.after(*move.result).answer_count for move in weighing.outcomes.values()}
        fullest = max(counts, key=counts.get)
        overflows.append(Overflow(fullest, counts[fullest]))
    return Refutation(tuple(overflows))
