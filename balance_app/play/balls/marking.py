"""What a game of balls wins, which of its moves are help or slips, and how "It can't be done" is shown."""

from collections.abc import Iterator, Sequence

from balance_app.balls import Knowledge, Outcome, Puzzle, Result, Weighing
from balance_app.balls.check import check_draft, check_fixed
from balance_app.balls.coach.alternatives import alternatives
from balance_app.balls.coach.grading import need
from balance_app.balls.model.tree import Path
from balance_app.balls.plans.own_tree import OwnTree, has_advised, main_lines
from balance_app.balls.referee import knowledge_after
from balance_app.errors import IllegalError
from balance_app.play.balls.game import BallGame, BallHistory
from balance_app.play.balls.moves import (
    Answer,
    BallMove,
    Follow,
    Graft,
    Hinted,
    Prune,
    Source,
    Start,
    Visit,
    Weigh,
)
from balance_app.play.history import Back
from balance_app.play.kind import Terms
from balance_app.play.marks import SLIPS, Aid, Award, FirstWeighing, Objection, Refutation, Weakness, Win
from balance_app.search import Control
from balance_app.text.balls.plans import weighing_phrase
from balance_app.text.instruments import outcome_name


class BranchingJudge:
    """A right answer against the adversary wins. So does a whole tree, together with any right answer."""

    def __init__(self, control: Control) -> None:
        self._control = control
        self._tree: OwnTree = ()
        self._tree_takes: int | None = None
        """The worst case of that tree, if it is whole."""
        self._answered = False

    def __call__(self, move: BallMove, game: BallGame, aids: frozenset[Aid]) -> Iterator[Win]:
        if isinstance(move, Answer) and game.is_proved:
            self._answered = True
            if game.source is Source.ADVERSARY:
                yield Win(len(game.results), (Award.UNAIDED,) if aids.isdisjoint(SLIPS) else ())
        if game.tree != self._tree:
            draft = dict(_first_tries(game.positions[0], game.tree, ()))
            checked = check_draft(game.puzzle, draft, self._control)
            self._tree, self._tree_takes = game.tree, checked.report.worst if checked.plan else None
        if self._tree_takes is not None:
            yield Win(self._tree_takes, (Award.STRATEGY,), self._answered)


def _first_tries(knowledge: Knowledge, tried: OwnTree, path: Path) -> Iterator[tuple[Path, Weighing]]:
    """Of the weighings that were tried in one place, the first counts."""
    for main in tried[:1]:
        yield path, main.weighing
        for outcome, after in knowledge.branches(main.weighing).items():
            then = tuple(each for each in main.then if each.after == outcome)
            yield from _first_tries(after, then, (*path, outcome))


def judge_fixed_plan(
    control: Control, move: BallMove, game: BallGame, _aids: frozenset[Aid]
) -> Iterator[Win]:
    """The plan is itself the answer."""
    if isinstance(move, Follow) and game.own_plan and game.own_plan.weighings:
        checked = check_fixed(game.puzzle, [load.pans for load in game.own_plan.weighings], control)
        if checked.plan:
            yield Win(checked.report.worst, (Award.STRATEGY, Award.UNAIDED))


def aids_of(before: BallGame | None, move: BallMove, game: BallGame) -> set[Aid]:
    match move:
        case Hinted():
            return {Aid.HINTS}
        case Follow(own_plan) if own_plan and own_plan.document:
            return {Aid.PLAN}
        case Start(tree=tree) | Graft(tree) if has_advised(tree):
            return {Aid.MOVES}
        case Answer() if not game.is_proved:
            return {Aid.WRONG_ANSWER}
    aids = {Aid.MOVES} if getattr(move, "advised", False) else set()
    if isinstance(move, Back | Prune) or (
        isinstance(move, Visit) and before and game.results != before.results
    ):
        aids.add(Aid.RETRY)
    return aids


def own_strategy(history: BallHistory) -> Sequence[BallMove] | None:
    tree, won = main_lines(history.now.tree), first_proved(history)
    if has_advised(tree) or not (won and won.ruling):
        return None
    return Graft(tree), Visit.of(won.results), Answer(won.ruling.answer)


def first_proved(history: BallHistory) -> BallGame | None:
    """A right answer still counts after the player has gone on to other branches."""
    return next((game for game in history.states[: history.cursor + 1] if game.is_proved), None)


def first_weighings(terms: Terms[Puzzle], control: Control) -> list[FirstWeighing]:
    return [
        FirstWeighing(
            weighing_phrase(weighing, brief=True),
            {outcome_name(outcome): Weigh.of(Result(weighing, outcome)) for outcome in Outcome},
        )
        for weighing in _one_for_each_split(terms, control)
    ]


def _one_for_each_split(terms: Terms[Puzzle], control: Control) -> list[Weighing]:
    """A first weighing for each way to split the cases, the smallest first, if all can be listed."""
    if terms.fixed or terms.asks_fewest or not (terms.puzzle.is_plain and terms.puzzle.fakes == 1):
        return []
    start = knowledge_after(terms.puzzle)
    table = alternatives(start, control)
    rows = [row.weighing for row in table.rows] if table.complete else []
    return sorted(rows, key=lambda weighing: (len(weighing.left), -start.split(weighing)[Outcome.BALANCED]))


def objection_to(
    claim: Refutation[BallMove], terms: Terms[Puzzle], allowed: int, control: Control
) -> Objection | None:
    start, given = knowledge_after(terms.puzzle), {}
    for overflow in claim.overflows:
        if not isinstance(overflow.first, Weigh):
            raise IllegalError("The game is not of this puzzle.")
        start.check_weighing(overflow.first.pans)
        given[_split_either_way(start, overflow.first.pans)] = overflow.first.result, overflow.leaves
    for weighing in _one_for_each_split(terms, control):
        name = weighing_phrase(weighing, brief=True)
        if (shown := given.get(_split_either_way(start, weighing))) is None:
            return Objection(Weakness.MISSING, name)
        result, leaves = shown
        after = start.after(*result)
        if after.answer_count != leaves:
            return Objection(Weakness.MISCOUNTED, name)
        if not after.case_count or need(after, control).met_by(allowed - 1) is not False:
            return Objection(Weakness.FITS, name)
    return None


def _split_either_way(start: Knowledge, weighing: Weighing) -> tuple[int, ...]:
    split = start.split(weighing)
    return min(split, split[::-1])
