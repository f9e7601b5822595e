"""Marks, which are earned by replaying an attempt."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from balance_app.errors import IllegalError, InputError
from balance_app.lessons import par
from balance_app.lessons.par import first_weighings, objection_to
from balance_app.lessons.sets import Item
from balance_app.lessons.workbook import Attempt, Consult, Rewind, Workbook
from balance_app.play.history import History, Move, Opening
from balance_app.play.kinds import kind_of
from balance_app.play.marks import FROM_SOLVER, SLIPS, Aid, Award, Refutation
from balance_app.play.task import task_of
from balance_app.search import Control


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

    def merged_with(self, later: "Score", aids: frozenset[Aid]) -> "Score":
        """The better result, with the awards of both. `aids` are all that were used up to the `later` one."""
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
        score = score.merged_with(replay.score, used | replay.score.aids)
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
                scores[item.id] = replace(scores[item.id].merged_with(score, score.aids), tries=1)
    return scores


class Replay:
    """One attempt, from its first move to its last."""

    def __init__(self, item: Item, attempt: Attempt, control: Control) -> None:
        self.score = Score()
        self.aids: set[Aid] = set()
        self._item = item
        self._control = control
        self._kind = item.kind
        self._judge = item.kind.judge(item, control)
        self._games: list[Any] = []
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
            case Opening():
                self._games.append(game := self._kind.next_state(None, entry))
                self.aids |= self._kind.aids_of(None, entry, game)
            case Consult(kind):
                self.aids.add(Aid(kind))
            case Rewind(keep):
                if not 0 < keep < len(self._games):
                    raise IllegalError("There is no weighing to take back.")
                self.aids.add(Aid.RETRY)
                del self._games[keep:]
            case Refutation():
                self._refute(entry)
            case _:
                self._play(self._games[-1], entry)

    def _refute(self, claim: Refutation[Any]) -> None:
        if objection_to(claim, self._item, self._control):
            self.aids.add(Aid.WRONG_CLAIM)
        else:
            # A bare claim could be a guess.
            self._win(None, *[Award.UNAIDED] * bool(first_weighings(self._item, self._control)))

    def _play(self, before: Any, move: Move) -> None:
        self._games.append(game := self._kind.next_state(before, move))
        self._made = max(self._made, self._kind.weighings_made(game))
        self.aids |= self._kind.aids_of(before, move, game)
        for win in self._judge(move, game, frozenset(self.aids)):
            if win.answered:
                self._win(win.weighings, *win.unaided)
            elif self._is_few_enough(win.weighings) and self.aids.isdisjoint(FROM_SOLVER):
                self._earn(Score(whole_tree=True))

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
        self.score = self.score.merged_with(score, frozenset(self.aids))


def marks_in_reach(item: Item, score: Score, aids: frozenset[Aid]) -> frozenset[Award]:
    """Those that a try with this score, and these aids so far, has not earned and still can."""
    if Aid.MOVES in aids or (score.solved and score.weighings is None):
        return frozenset()
    marks = {Award.WON}
    if aids.isdisjoint(FROM_SOLVER):
        if item.fixed or not item.kind.has_outcomes or aids.isdisjoint(SLIPS):
            marks.add(Award.UNAIDED)
        if item.kind.has_outcomes and not score.whole_tree:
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
            aids |= kind_of(after).aids_of(after.states[at - 1], move, after.states[at])
    return frozenset(aids)
