"""A game of balls: its state, and the rule that takes it from move to move."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from functools import lru_cache

import msgspec

from balance_app.balls import BallSet, Case, Goal, Knowledge, Mark, Puzzle, Result, Shown, Weighing
from balance_app.balls.coach.grading import adversary_could_give
from balance_app.balls.coach.survey import Ended
from balance_app.balls.model.answers import answer_to, pointing
from balance_app.balls.model.groups import NamedGroup, check_groups
from balance_app.balls.plans.own_tree import MOST_DEPTH, OwnTree, check_own_tree, line, merged, without
from balance_app.balls.referee import Ruling, Verdict, check_case, knowledge_after, learn, rule_on
from balance_app.errors import IllegalError, refuse_negative_weighings
from balance_app.play.balls.moves import (
    Answer,
    BallMove,
    EndBranch,
    Follow,
    Graft,
    Hinted,
    Load,
    OwnPlan,
    Prune,
    Source,
    Start,
    Tag,
    Visit,
    Weigh,
)
from balance_app.play.history import Back, History
from balance_app.play.place import Place
from balance_app.text.balls.game import why_not_weighable
from balance_app.text.balls.groups import group_names
from balance_app.text.wording import Noun, worded

_MOST_NAMED_BALLS = 400


@dataclass(frozen=True, eq=False)
class BallGame:
    """`positions` holds what was known at the start and after each of the `results`."""

    start: Start
    source: Source
    """That of the `start`, except on a branch that it would not give: there the player gives the outcomes."""
    positions: tuple[Knowledge, ...]
    results: tuple[Result, ...] = ()
    pans: Weighing = field(default_factory=Weighing)
    tilt: Shown | None = None
    """What the balance shows; `None` while the beam is locked for loading."""
    tags: dict[Mark, BallSet] = field(default_factory=dict)
    ruling: Ruling | None = None
    tree: OwnTree = ()
    hints: int = 0
    """Those in words. One that loads the pans shows in `advised`."""
    own_plan: OwnPlan | None = None
    labels: dict[int, str] = field(default_factory=dict)
    choosers: dict[tuple[tuple[Result, ...], Weighing], bool] = field(default_factory=dict)
    """For a weighing after some results: whether a plan gave it before the player made it."""
    ended: Ended = frozenset()

    @property
    def puzzle(self) -> Puzzle:
        return self.start.puzzle

    def worded(self) -> AbstractContextManager[None]:
        """Sentences then use this game's terms, and its names for the balls."""
        noun = self.start.task.noun if self.start.task else Noun.BALLS
        return worded(
            noun=noun, labels=self.labels, puzzle=self.puzzle, groups=group_names(self.start.groups)
        )

    @property
    def can_be_named(self) -> bool:
        """Whether the balls go by a post's own names, on the balance and where they are typed."""
        return self.start.post is not None and len(self.puzzle.all_balls) <= _MOST_NAMED_BALLS

    @property
    def names(self) -> dict[int, str]:
        """A post's name for every ball. Empty while they all go by their numbers."""
        if not self.can_be_named or all(name == str(ball) for ball, name in self.labels.items()):
            return {}
        return {ball: self.labels.get(ball, str(ball)) for ball in self.puzzle.all_balls}

    def group_of(self, ball: int) -> NamedGroup | None:
        return next((group for group in self.start.groups if ball in group.members), None)

    @property
    def knowledge(self) -> Knowledge:
        return self.positions[-1]

    @property
    def settled(self) -> int:
        """How many weighings came before the one on the balance, whether that is made or not."""
        return len(self.results) - (self.tilt is not None)

    @property
    def obstacle(self) -> str:
        """Why the pans cannot be weighed as they are loaded; empty if they can, or were."""
        return why_not_weighable(self.positions[self.settled], self.pans)

    @property
    def repeatable(self) -> bool:
        """Only a balance that may lie is worth asking the same thing twice."""
        return self.tilt is not None and self.puzzle.lies > 0 and not self.knowledge.solved

    @property
    def exploring(self) -> bool:
        """Whether this is a branch that the source of answers would not give."""
        return self.source is not self.start.source

    @property
    def truth(self) -> Case | None:
        return None if self.exploring else self.start.truth

    @property
    def advised(self) -> list[bool]:
        """For each weighing, whether it came from Hint, Step or a plan."""
        return [
            self.choosers[self.results[:made], result.weighing] for made, result in enumerate(self.results)
        ]

    @property
    def is_proved(self) -> bool:
        """Whether the answer that was given here is the only one left."""
        return self.ruling is not None and self.ruling.verdict is Verdict.PROVED

    @property
    def awaits_answer(self) -> bool:
        return self.knowledge.solved and not self.is_proved

    def answers_naming(self, balls: BallSet) -> list[Case]:
        """The answers that pointing to these balls can stand for. None where more must be said."""
        puzzle = self.puzzle
        if puzzle.goal.points:
            return [pointing(puzzle, balls)] if len(balls) == puzzle.how_many else []
        if puzzle.goal not in (Goal.NAME, Goal.FIND) or puzzle.has_amounts or balls - puzzle.suspects:
            return []
        if len(balls) != puzzle.most_fakes or (len(balls) > 1 and puzzle.possibility):
            return []
        ways = puzzle.directions if puzzle.goal is Goal.NAME or len(puzzle.directions) == 1 else (None,)
        cases = (Case(tuple(balls), way) for way in ways)
        return [case if puzzle.is_plain else answer_to(puzzle, case) for case in cases]

    def moving(self, balls: BallSet, place: Place) -> Load:
        left, right = self.pans.left - balls, self.pans.right - balls
        return Load(
            left | balls if place is Place.LEFT else left, right | balls if place is Place.RIGHT else right
        )

    def back_to(self, weighings: int) -> Visit:
        """The move that returns to just before the weighing of that index, with its balls on the pans."""
        return Visit.of(self.results[:weighings], self.results[weighings].weighing)

    def another_try(self, *, keep_tree: bool) -> Start:
        """The start of another attempt at the same challenge or homework."""
        return msgspec.structs.replace(
            self.start, own_plan=None, labels=(), tree=self.tree if keep_tree else ()
        )

    def stands_at(self, results: tuple[Result, ...], then: Weighing | None) -> bool:
        """Whether a visit there would change nothing."""
        return (self.results, self.pans, self.tilt) == (results, then or Weighing(), None)


BallHistory = History[BallMove, BallGame]


def ball_rule(game: BallGame | None, move: BallMove) -> BallGame:
    """The state after `move`. Raises `InputError` if the move is not allowed."""
    if isinstance(move, Start):
        return _start(move)
    assert game is not None
    match move:
        case Follow():
            return _follow(game, move)
        case Load():
            return _load(game, move)
        case Weigh():
            return _grow(_credit(_weigh(game, move.result), None, move.advised), move.advised)
        case Visit():
            there = _visit(game, tuple(weigh.result for weigh in move.after))
            return _load(_credit(there, None, move.advised), move)
        case Prune():
            there = _visit(game, tuple(weigh.result for weigh in move.after))
            pruned = replace(there, tree=without(game.tree, there.results, move.pans))
            return _load(_credit(pruned, None, advised=False), Load())
        case Graft() | EndBranch():
            changed = _graft(game, move.tree) if isinstance(move, Graft) else _end_branch(game)
            return ball_rule(changed, move.then) if move.then else changed
        case Hinted():
            return replace(game, hints=game.hints + 1)
        case Back():
            return _back(game)
        case Tag(balls, mark):
            return _tag(game, balls, mark)
        case Answer(case):
            return _answer(game, case)


def _start(move: Start) -> BallGame:
    if (move.truth is None) != (move.source in (Source.ADVERSARY, Source.REAL)):
        raise IllegalError("A game has a hidden ball exactly when its answers come from one.")
    if move.truth is not None:
        check_case(move.puzzle, move.truth)
    refuse_negative_weighings(move.weighings)
    check_groups(move.puzzle, move.groups)
    check_own_tree(move.puzzle, move.tree)
    if move.post and move.task:
        raise IllegalError("Someone else's solution cannot be checked in a challenge or in homework.")
    return _follow(BallGame(move, _first_source(move), (knowledge_after(move.puzzle),), tree=move.tree), move)


def _first_source(start: Start) -> Source:
    """A post is followed down every branch. Its `start` keeps the player's source for their next game."""
    return Source.REAL if start.post else start.source


def _graft(game: BallGame, tree: OwnTree) -> BallGame:
    check_own_tree(game.puzzle, tree)
    return replace(game, tree=merged(game.tree, tree, in_front=True))


def _end_branch(game: BallGame) -> BallGame:
    if not game.start.post:
        raise IllegalError("A branch can be ended only while a text is being checked.")
    return replace(game, ended=game.ended | {game.results})


def _follow(game: BallGame, move: Start | Follow) -> BallGame:
    for load in move.own_plan.weighings if move.own_plan else ():
        game.puzzle.check_weighing(load.pans)
    return replace(game, own_plan=move.own_plan, labels=dict(move.labels))


def _load(game: BallGame, move: Load | Visit) -> BallGame:
    game.puzzle.check_pans(move.pans)
    loaded = replace(game, pans=move.pans, tilt=None)
    return _credit(loaded, move.pans, advised=True) if move.advised else loaded


def _credit(game: BallGame, coming: Weighing | None, advised: bool) -> BallGame:
    """Note who chose each weighing so far, and the `coming` one. Whoever came first keeps the credit."""
    weighings = [*(result.weighing for result in game.results), *filter(None, [coming])]
    chosen = {(game.results[:made], weighing): advised for made, weighing in enumerate(weighings)}
    return replace(game, choosers=chosen | game.choosers)


def _grow(game: BallGame, by_solver: bool) -> BallGame:
    """The solver's weighings join the player's tree too, but displace none of the player's."""
    chain: OwnTree = ()
    for result, advised in reversed(list(zip(game.results, game.advised, strict=True))[:MOST_DEPTH]):
        chain = line([result], chain, advised=advised)
    return replace(game, tree=merged(game.tree, chain, in_front=not by_solver))


def _could_give(start: Start, before: Knowledge, result: Result, after: Knowledge) -> bool:
    if start.truth is not None:
        return after.allows(start.truth)
    return start.source is Source.REAL or adversary_could_give(before, result)


# These two can take seconds among millions of cases. They are remembered, so that a worker can go first.
@lru_cache(maxsize=1)
def _answer(game: BallGame, case: Case) -> BallGame:
    check_case(game.puzzle, case, as_answer=True)
    adversary = game.source is Source.ADVERSARY
    return replace(game, ruling=rule_on(game.knowledge, case, game.truth, adversary=adversary))


@lru_cache(maxsize=1)
def _weigh(game: BallGame, result: Result) -> BallGame:
    knowledge = learn(game.knowledge, result, game.results)
    if game.source is not Source.REAL and not _could_give(game.start, game.knowledge, result, knowledge):
        if game.source is Source.ADVERSARY:
            raise IllegalError("“{result}” is not what the adversary gives.", result=result)
        raise IllegalError("“{result}” is not what the hidden ball gives.", result=result)
    return replace(
        game,
        positions=(*game.positions, knowledge),
        results=(*game.results, result),
        pans=result.weighing,
        tilt=result.outcome,
        ruling=None,
    )


def _visit(game: BallGame, results: tuple[Result, ...]) -> BallGame:
    positions, source = [game.positions[0]], _first_source(game.start)
    for index, result in enumerate(results):
        known = results[: index + 1] == game.results[: index + 1]
        positions.append(
            game.positions[index + 1] if known else learn(positions[-1], result, results[:index])
        )
        given = source is Source.REAL or (known and not game.exploring)
        if not (given or _could_give(game.start, positions[index], result, positions[-1])):
            source = Source.REAL
    return replace(game, source=source, positions=tuple(positions), results=results, ruling=None)


def _back(game: BallGame) -> BallGame:
    """To the moment just after the weighing before the last."""
    if not game.results:
        raise IllegalError("There is no weighing to take back.")
    earlier = _visit(game, game.results[:-1])
    pans, tilt = earlier.results[-1] if earlier.results else (Weighing(), None)
    return replace(earlier, pans=pans, tilt=tilt)


def _tag(game: BallGame, balls: BallSet, mark: Mark | None) -> BallGame:
    game.puzzle.check_balls(balls)
    tags = {kind: tagged - balls for kind, tagged in game.tags.items()}
    if mark is not None:
        tags[mark] = tags.get(mark, BallSet()) | balls
    return replace(game, tags=tags)
