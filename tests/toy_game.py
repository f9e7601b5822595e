"""A small game in one file: put weights on a pan, one at a time, until they make a given mass."""

from dataclasses import dataclass
from functools import partial
from math import inf

from PySide6.QtWidgets import QGraphicsScene, QGraphicsView, QLabel

from balance_app.errors import IllegalError
from balance_app.gui.common.game_controller import SolverButtons
from balance_app.gui.common.widgets import Tone, button, panel, row
from balance_app.gui.frame import End, Panes, Parts, PuzzleTab, ReplayView, TabKind
from balance_app.lessons.sets import Item
from balance_app.play.analysis import Advice, Analysis
from balance_app.play.history import Back, Move, Opening
from balance_app.play.kind import GameKind, Summary, Terms
from balance_app.play.marks import Aid, Award, Win
from balance_app.play.task import Task
from balance_app.search import Need

WEIGHTS = 1, 3


@dataclass(frozen=True)
class Target:
    mass: int


class NewToy(Opening, frozen=True, tag="new_toy"):
    puzzle: Target
    task: Task | None = None


class Put(Move, frozen=True, tag="put"):
    weight: int
    advised: bool = False


@dataclass(frozen=True)
class ToyGame:
    puzzle: Target
    pan: tuple[int, ...] = ()

    @property
    def missing(self):
        return self.puzzle.mass - sum(self.pan)


@dataclass(frozen=True)
class ToyAnalysis(Analysis):
    situation = property(lambda self: self.game)
    can_go_back = property(lambda self: bool(self.game.pan))
    can_step = property(lambda self: self.game.missing > 0)

    def hint(self, stage=None):
        return Advice(None, "Take the largest that fits.")

    def step(self):
        return Advice(Put(max(weight for weight in WEIGHTS if weight <= self.game.missing), advised=True))


class Toy(GameKind):
    name = "toy"
    puzzle_type = Target
    move_type = NewToy | Put | Back
    toml_keys = ("mass",)

    def next_state(self, game, move):
        if isinstance(move, NewToy):
            return ToyGame(move.puzzle)
        if isinstance(move, Back):
            return ToyGame(game.puzzle, game.pan[:-1])
        if move.weight not in WEIGHTS or move.weight > game.missing:
            raise IllegalError("That weight does not fit.")
        return ToyGame(game.puzzle, (*game.pan, move.weight))

    def first_opening(self):
        return NewToy(Target(7))

    def analysis(self, game, search_cache, method):
        return ToyAnalysis(game, search_cache)

    def weighings_made(self, game):
        return len(game.pan)

    def summary(self, history):
        statement = self.statement(Terms(history.now.puzzle))
        return Summary(statement, statement, f"{history.now.missing} g to go")

    def read_table(self, table):
        return Terms(Target(table["mass"]))

    def table_lines(self, terms):
        return [f"mass = {terms.puzzle.mass}"]

    def statement(self, terms):
        return f"Make {terms.puzzle.mass} g."

    def opening(self, terms, task):
        return NewToy(terms.puzzle, task)

    def need(self, terms, control):
        fewest = sum(divmod(terms.puzzle.mass, 3)) if terms.puzzle.mass >= 0 else inf
        return Need(fewest, fewest)

    def judge(self, terms, control):
        return lambda move, game, aids: [] if game.missing else [Win(len(game.pan), (Award.UNAIDED,))]

    def aids_of(self, before, move, game):
        return {Aid.MOVES} if getattr(move, "advised", False) else set()

    def move_words(self, move, game):
        return f"Put on {move.weight} g"


TOY = Toy()


def pan_view(_preferences):
    view = QGraphicsView()
    view.setScene(QGraphicsScene(view))
    text = view.scene().addSimpleText("")
    return ReplayView(view, lambda game: text.setText(" + ".join(map(str, game.pan))))


class ToyTab(PuzzleTab):
    item = property(lambda self: Item(self.store.game.puzzle))
    is_won = property(lambda self: not self.store.game.missing)

    def __init__(self, workspace, _service, preferences, presenting):
        super().__init__(workspace.stores[TOY], workspace.runners[TOY], preferences)
        self.pan = pan_view(preferences)
        puts = [button(f"{w} g", partial(self.controller.play, Put(w))) for w in WEIGHTS]
        history, plan = QLabel(), QLabel()
        panes = Panes(self.store, self.controller, {"History": history, "Plan": plan}, history, [plan])
        controls = panel(row(*puts, SolverButtons(self.controller)))
        self.lay_out(Parts(QLabel(), self.pan.view, controls, panes), presenting=presenting)
        self.runner.changed.connect(self._show)
        self._show()

    def _show(self):
        self.pan.show_game(self.store.game)
        message = self.controller.remark or ("", Tone.PLAIN)
        self.say(self.item.statement, "", message, End("Just right!") if self.is_won else None)

    def new_game(self):
        self.store.play(self.store.history.moves[0])


TOY_TAB = TabKind(
    game=TOY,
    title="Toy",
    build=ToyTab,
    replay_view=pan_view,
    in_view=lambda tab: tab.pan.view.grab().toImage(),
    rule_sections=lambda: [("The toy", ["Make the mass with the fewest weights."])],
)
