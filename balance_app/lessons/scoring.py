"""Marks, which are earned by replaying an attempt."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Any

from balance_app.balls import Knowledge, Weighing
from balance_app.balls.check import check_draft, check_fixed
from balance_app.balls.model.tree import Path
from balance_app.balls.plans.own_tree import OwnTree, has_advised
from balance_app.balls.referee import Verdict
from balance_app.errors import IllegalError, InputError
from balance_app.lessons import par
from balance_app.lessons.refuting import Refutation, first_weighings, objection_to
from balance_app.lessons.sets import Item
from balance_app.lessons.workbook import Attempt, Consult, Rewind, Workbook
from balance_app.play.balls.game import BallGame, ball_rule
from balance_app.play.balls.moves import Answer, BallMove, Follow, Graft, Hinted, Prune, Source, Start, Visit
from balance_app.play.history import Back, History, Move
from balance_app.play.salt.game import (
    Arrange,
    Author,
    FillBowls,
    NewSalt,
    SaltGame,
    SaltMove,
    TakeAdvice,
    VisitSalt,
    WeighSalt,
    salt_rule,
)
from balance_app.play.task import task_of
from balance_app.search import Control


class Award(StrEnum):
    WON = auto()
    """Proved within the weighings allowed, with no move of the solver's."""
    UNAIDED = auto()
    """And with no hint or plan; against the adversary, with nothing taken back either."""
    STRATEGY = auto()
    """A plan for every outcome that the verifier accepts, made with no hint or plan."""


class Aid(StrEnum):
    """The kinds of `Help`, and what else a teacher would want to know of."""

    HINTS = auto()
    PLAN = auto()
    DEDUCTIONS = auto()
    MOVES = auto()
    """The solver chose a weighing."""
    RETRY = auto()
    """A move was taken back."""
    WRONG_ANSWER = auto()
    """Or one that was not proved."""
    WRONG_CLAIM = auto()
    """That it cannot be done, or of why not."""


FROM_SOLVER = frozenset({Aid.HINTS, Aid.PLAN, Aid.MOVES})
SLIPS = frozenset({Aid.RETRY, Aid.WRONG_ANSWER, Aid.WRONG_CLAIM})


@dataclass(frozen=True)
class Score:
    """`aids` are those used up to the best result, or in all if there is none."""

    solved: bool = False
    """Within the weighings allowed, whatever the help."""
    weighings: int | None = None
    """Those of the best proof, even if too many. `None` for an item that was shown impossible."""
    awards: frozenset[Award] = frozenset()
    aids: frozenset[Aid] = frozenset()
    tries: int = 0
    made: int = 0
    """With no result, how many weighings the last try got to."""
    whole_tree: bool = False
    """Whether a tree was finished with no help. It earns its mark once the puzzle is won."""

    @property
    def rank(self) -> tuple[bool, bool, bool, float]:
        spent = float("inf") if self.weighings is None else self.weighings
        return self.solved, Award.WON in self.awards, Award.UNAIDED in self.awards, -spent

    def then(self, later: "Score", aids: frozenset[Aid]) -> "Score":
        """`aids` are all that were used by the time of the `later` score."""
        better = later.rank > self.rank or self.rank == Score().rank
        awards, whole_tree = self.awards | later.awards, self.whole_tree or later.whole_tree
        if whole_tree and Award.WON in awards:
            awards |= {Award.STRATEGY}
        return replace(replace(later, aids=aids) if better else self, awards=awards, whole_tree=whole_tree)


def score_item(item: Item, attempts: Sequence[Attempt], control: Control) -> Score:
    """Raises `InputError` if any of them cannot be replayed."""
    score, used = Score(), frozenset[Aid]()
    for attempt in attempts:
        replay = Replay(item, attempt, control)
        score = score.then(replay.score, used | replay.score.aids)
        used |= replay.aids
    return replace(score, tries=len({attempt.begun for attempt in attempts}))


def progress(workbook: Workbook, control: Control) -> dict[str, Score]:
    """For the player's own eyes. An attempt at a challenge that has since changed is passed over."""
    scores = {}
    for item in workbook.puzzles.items:
        scores[item.id] = Score()
        for attempt in workbook.attempts_at(item.id):
            with suppress(InputError):
                score = Replay(item, attempt, control).score
                scores[item.id] = replace(scores[item.id].then(score, score.aids), tries=1)
    return scores


class Replay:
    """One attempt, from its first move to its last."""

    def __init__(self, item: Item, attempt: Attempt, control: Control) -> None:
        self.score = Score()
        self.aids: set[Aid] = set()
        self._item = item
        self._control = control
        self._games: list[Any] = []
        self._tree: OwnTree = ()
        self._tree_takes: int | None = None
        """The worst case of that tree, if it is whole."""
        self._answered = False
        self._made = 0
        self.states: list[Any] = []
        """The game after each entry of the log."""
        if not attempt.is_of(item):
            raise IllegalError("The game is not of this puzzle.")
        for number, entry in enumerate(attempt.log, 1):
            control.tick()
            try:
                self._take(entry)
            except InputError as error:
                raise IllegalError(
                    "Saved move {number} cannot be made: {cause}", number=number, cause=error
                ) from error
            self.states.append(self._games[-1])
        self._earn(Score(made=self._made))

    def _take(self, entry: Any) -> None:
        match entry:
            case Start():
                self._games.append(ball_rule(None, entry))
                self.aids |= {Aid.MOVES} if has_advised(entry.tree) else set()
            case NewSalt():
                self._games.append(salt_rule(None, entry))
            case Consult(kind):
                self.aids.add(Aid(kind))
            case Rewind(keep):
                if not 0 < keep < len(self._games):
                    raise IllegalError("There is no weighing to take back.")
                self.aids.add(Aid.RETRY)
                del self._games[keep:]
            case Refutation():
                self._refute(entry)
            case _ if isinstance(self._games[-1], BallGame):
                self._play_balls(self._games[-1], entry)
            case _:
                self._play_salt(self._games[-1], entry)

    def _refute(self, claim: Refutation) -> None:
        if objection_to(claim, self._item, self._control):
            self.aids.add(Aid.WRONG_CLAIM)
        else:
            # A bare claim could be a guess.
            self._win(None, *[Award.UNAIDED] * bool(first_weighings(self._item, self._control)))

    def _play_balls(self, before: BallGame, move: BallMove) -> None:
        game = ball_rule(before, move)
        self._games.append(game)
        self._made = max(self._made, len(game.results))
        self.aids |= _aids_of(before, move, game)
        if self._item.fixed:
            if isinstance(move, Follow):
                self._mark_fixed_plan(game)
            return
        if isinstance(move, Answer) and game.ruling and game.ruling.verdict is Verdict.PROVED:
            self._answered = True
            if game.source is Source.ADVERSARY:
                self._win(len(game.results), *[Award.UNAIDED] * self.aids.isdisjoint(SLIPS))
        self._mark_tree(game)

    def _mark_fixed_plan(self, game: BallGame) -> None:
        """The plan is itself the answer."""
        if pans := [load.pans for load in game.own_plan.weighings] if game.own_plan else []:
            checked = check_fixed(game.puzzle, pans, self._control)
            if checked.plan:
                self._win(checked.report.worst, Award.STRATEGY, Award.UNAIDED)

    def _mark_tree(self, game: BallGame) -> None:
        """One weighing can make a whole tree, so a tree wins only together with a right answer."""
        if game.tree != self._tree:
            draft = dict(_main_lines(game.positions[0], game.tree, ()))
            checked = check_draft(game.puzzle, draft, self._control)
            self._tree, self._tree_takes = game.tree, checked.report.worst if checked.plan else None
        if self._tree_takes is None:
            return
        if self._answered:
            self._win(self._tree_takes, Award.STRATEGY)
        elif self._is_few_enough(self._tree_takes) and self.aids.isdisjoint(FROM_SOLVER):
            self._earn(Score(whole_tree=True))

    def _play_salt(self, before: SaltGame, move: SaltMove) -> None:
        game = salt_rule(before, move)
        self._games.append(game)
        self._made = max(self._made, len(game.steps))
        self.aids |= _aids_of(before, move, game)
        if game.is_solved:
            self._win(len(game.steps), Award.UNAIDED)

    def _is_few_enough(self, weighings: int) -> bool:
        allowed = par.allowed(self._item, self._control)
        return allowed is None or weighings <= allowed

    def _win(self, weighings: int | None, *if_unaided: Award) -> None:
        solved = weighings is None or self._is_few_enough(weighings)
        awards = set()
        if solved and Aid.MOVES not in self.aids:
            awards = {Award.WON, *(() if self.aids & FROM_SOLVER else if_unaided)}
        self._earn(Score(solved, weighings, frozenset(awards)))

    def _earn(self, score: Score) -> None:
        self.score = self.score.then(score, frozenset(self.aids))


def marks_in_reach(item: Item, score: Score, aids: frozenset[Aid]) -> frozenset[Award]:
    """Those that a try with this score, and these aids so far, has not earned and still can."""
    if Aid.MOVES in aids or (score.solved and score.weighings is None):
        return frozenset()
    marks = {Award.WON}
    if aids.isdisjoint(FROM_SOLVER):
        if item.fixed or not item.is_balls or aids.isdisjoint(SLIPS):
            marks.add(Award.UNAIDED)
        if item.is_balls and not score.whole_tree:
            marks.add(Award.STRATEGY)
    return frozenset(marks - score.awards)


def aids_between(before: History[Any, Any], after: History[Any, Any]) -> frozenset[Aid]:
    """Those that a try would take on in going from one state of its game to another."""
    if after.begun is None or (before.begun, task_of(before)) != (after.begun, task_of(after)):
        return frozenset()
    so_far = Attempt("", after.begun).following(before)
    added = so_far.following(after).log[len(so_far.log) :]
    aids = {Aid.RETRY for entry in added if isinstance(entry, Rewind)}
    for at, move in enumerate(after.moves[: after.cursor + 1]):
        if any(move is entry for entry in added):
            aids |= _aids_of(after.states[at - 1], move, after.states[at])
    return frozenset(aids)


def _aids_of(before: Any, move: Move, game: Any) -> set[Aid]:
    match move:
        case Hinted() | TakeAdvice(None):
            return {Aid.HINTS}
        case Follow(own_plan) if own_plan and own_plan.document:
            return {Aid.PLAN}
        case Graft(tree) if has_advised(tree):
            return {Aid.MOVES}
        case WeighSalt(by=Author.SOLVER) | TakeAdvice(Arrange() | FillBowls()):
            return {Aid.MOVES}
        case VisitSalt(keep, then):
            advised = any(each.by is Author.SOLVER for each in then)
            return {*[Aid.MOVES] * advised, *[Aid.RETRY] * (keep < len(before.deeds))}
        case Answer() if game.ruling and game.ruling.verdict is not Verdict.PROVED:
            return {Aid.WRONG_ANSWER}
    aids = {Aid.MOVES} if getattr(move, "advised", False) else set()
    if isinstance(move, Back | Prune) or (isinstance(move, Visit) and game.results != before.results):
        aids.add(Aid.RETRY)
    return aids


def _main_lines(knowledge: Knowledge, tried: OwnTree, path: Path) -> Iterator[tuple[Path, Weighing]]:
    """Of the weighings that were tried in one place, the first counts."""
    for main in tried[:1]:
        yield path, main.weighing
        for outcome, after in knowledge.branches(main.weighing).items():
            then = tuple(each for each in main.then if each.after == outcome)
            yield from _main_lines(after, then, (*path, outcome))
