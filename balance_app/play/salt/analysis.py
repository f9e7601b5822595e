"""All that the solver and the coach can say about a salt game as it stands."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from itertools import chain, compress, pairwise
from typing import NamedTuple

from balance_app.play.analysis import Advice, Analysis, HintStage, NoAnswerError, T
from balance_app.play.salt.game import Arrange, FillBowls, Reckon, SaltGame, SaltMove, TakeAdvice, WeighSalt
from balance_app.salt import (
    Masses,
    Position,
    SaltPuzzle,
    SaltResult,
    Solution,
    Step,
    solve,
    target_groups,
)
from balance_app.salt.model.moves import without
from balance_app.search import Control, Status
from balance_app.text import N_
from balance_app.text.salt.hints import bowl_hints, lost_hint, reckoning_hints, wasted_hint, weighing_hints
from balance_app.text.salt.results import hint_text

_LISTING_SECONDS = 5.0


class Merit(Enum):
    """What a change (a weighing, or pouring heaps together) did to the fewest weighings that can win."""

    KEPT = auto()
    WASTED = auto()
    LOST = auto()


class SaltReview(NamedTuple):
    """The coach's summary of a game that is won or lost."""

    fewest: int | None
    """The fewest weighings that solve the puzzle, once that is known."""
    slip: int | None
    """The index of the change to make again: the one that lost the game, or else the first wasted one."""
    better: tuple[Step, ...]
    """A shortest way on from just before that change."""
    advised: int
    """How many weighings came from the solver."""
    unaided: bool


class SaltAnalysis(Analysis[SaltMove, SaltGame]):
    @property
    def situation(self) -> Hashable:
        game = self.game
        return game.puzzle, game.most_weighings, game.changes, game.reckoning.asked

    @property
    def can_go_back(self) -> bool:
        return bool(self.game.changes)

    @property
    def can_step(self) -> bool:
        return not self.game.is_solved

    def hint(self, stage: HintStage = HintStage.MOVE) -> Advice[SaltMove]:
        game, unit = self.game, self.game.puzzle.unit
        move: Arrange | FillBowls | Reckon
        if game.is_solved:
            return Advice(None, last=True)
        if asked := game.reckoning.asked:
            move, hints = Reckon(asked[0]), reckoning_hints(game.steps[-1], asked[0], unit)
        else:
            steps = self._steps_to_go()
            if steps:
                move = Arrange.of(game.arrangement.ready_for(steps[0]))
                hints = weighing_hints(steps, unit)
            else:
                move, heaps = self._next_bowl()
                hints = bowl_hints(heaps, unit)
            if stage is HintStage.NUDGE and self._last_merit() is Merit.WASTED:
                return Advice(TakeAdvice(), wasted_hint(weighed=isinstance(game.changes[-1], Step)))
        return Advice(TakeAdvice(move if stage is HintStage.MOVE else None), hints[stage])

    def step(self) -> Advice[SaltMove]:
        game = self.game
        if game.is_solved or game.reckoning.asked:
            return self.hint()
        if game.groups is None:
            return Advice(WeighSalt.of_step(self._steps_to_go()[0]))
        move, _ = self._next_bowl()
        return Advice(TakeAdvice(move), last=all(move.bowls))

    @property
    def merits(self) -> list[Merit]:
        """The merit of each change in turn, as far as they are known, and up to one that loses the game."""
        merits = []
        with suppress(NoAnswerError):
            for before, after in pairwise(self.game.stages):
                if (merit := self._merit(before, after)) is None:
                    break
                merits.append(merit)
        return merits

    @property
    def review(self) -> SaltReview | None:
        """The review, once the game is won or known to be lost."""
        game, merits = self.game, self.merits
        if not game.is_solved and Merit.LOST not in merits:
            return None
        fault = Merit.LOST if Merit.LOST in merits else Merit.WASTED
        stages, fewest = game.stages, None
        with suppress(NoAnswerError):
            fewest = self._shortest_from(stages[0]).weighings
        helped = [stage.position in game.helped for stage in stages]
        advised = sum(isinstance(change, Step) for change in compress(game.changes, helped))
        slip = merits.index(fault) if fault in merits else None
        better = () if slip is None else self._shortest_from(stages[slip]).solutions[0].steps
        return SaltReview(fewest, slip, better, advised, not any(helped))

    @property
    def distances(self) -> list[int | None]:
        """The fewest weighings that finish from each stage, as far as `merits` go. `None` once it is lost."""
        graded = len(self.merits)
        stages = self.game.stages[: graded + 1] if graded else []
        return [self._shortest_from(stage).weighings for stage in stages]

    @property
    def solvers_way(self) -> Solution | None:
        """Just after a step of the solver's: the weighings so far and those that it will go on with."""
        with suppress(NoAnswerError):
            if self.game.stepped and (rest := self._way_from(self.game)):
                return Solution(self.game.steps + rest.steps, rest.groups)
        return None

    def _way_from(self, game: SaltGame) -> Solution | None:
        """A shortest way on. The solver keeps to the one that it began, so that its reasons come true."""
        begun = self._way_from(game.before) if game.stepped and game.before else None
        if begun and begun.steps[:1] == game.changes[-1:]:
            return Solution(begun.steps[1:], begun.groups)
        return next(iter(self._shortest_from(game).solutions), None)

    def _shortest_from(self, game: SaltGame) -> SaltResult:
        """The shortest solution from a stage of the game, within the weighings left."""
        task = N_("Looking for the shortest way")
        return self.search_cache.ask(task, _solve, game.puzzle, game.weighings_left, game.position)

    def _merit(self, before: SaltGame, after: SaltGame) -> Merit | None:
        """The merit of the change between two stages; `None` if a search stopped or all was lost before."""
        if (needed := self._shortest_from(before).weighings) is None:
            return None
        rest = self._shortest_from(after)
        if rest.weighings is None:
            return Merit.LOST if rest.status is Status.IMPOSSIBLE else None
        wasted = len(after.steps) + rest.weighings > len(before.steps) + needed
        return Merit.WASTED if wasted else Merit.KEPT

    def _last_merit(self) -> Merit | None:
        return self._merit(self.game.before, self.game) if self.game.before else None

    def _steps_to_go(self) -> tuple[Step, ...]:
        """The weighings that finish the game soonest. If none can, the error says how far to go back."""
        if way := self._way_from(self.game):
            return way.steps
        rest = self._shortest_from(self.game)
        if rest.status is Status.IMPOSSIBLE:
            for stage in reversed(self.game.stages[:-1]):
                if self._shortest_from(stage).solutions:
                    weighed = isinstance(self.game.changes[len(stage.changes)], Step)
                    raise NoAnswerError(lost_hint(len(stage.steps) + 1 if weighed else None))
        raise NoAnswerError(hint_text(rest))

    def _next_bowl(self) -> tuple[FillBowls, Masses]:
        """The move that fills one more bowl, and the heaps that go into it."""
        plan = _keeping_full_bowls(self.game) or self.game.groups
        assert plan is not None
        done = [held == planned for held, planned in zip(self.game.arrangement.bowls, plan, strict=True)]
        index = done.index(False)
        done[index] = True
        bowls = tuple(heaps if full else () for heaps, full in zip(plan, done, strict=True))
        return FillBowls(bowls), plan[index]

    def result(self, puzzle: SaltPuzzle) -> SaltResult:
        """The solver's result from the start, for the game's puzzle or for the same under other rules."""
        return self.search_cache.ask(
            N_("Solving the salt puzzle"), _solve, puzzle, self.game.most_weighings, None
        )

    def fullest_result(self, puzzle: SaltPuzzle) -> SaltResult:
        """As `result`, but with every shortest solution if they can be listed in a few seconds."""
        result = self.result(puzzle)
        if result.status is not Status.SOLVED:
            return result
        return self.search_cache.ask(N_("Listing the solutions"), _with_all_shortest, result)

    def in_tree(self, search: Callable[..., T], *arguments: Hashable) -> T:
        """What a method of a `TreeSearch` finds. It is given once, as the tree on screen keeps its rows."""
        return self.search_cache.take(N_("Working out the tree"), search, *arguments)


def _keeping_full_bowls(game: SaltGame) -> tuple[Masses, ...] | None:
    """Heaps for every bowl, if the others can be filled without tipping out those that are right."""
    bowls = list(zip(game.arrangement.bowls, game.puzzle.targets, strict=True))
    full = [heaps if sum(heaps) == target else () for heaps, target in bowls]
    wanted = [target for heaps, target in bowls if sum(heaps) != target]
    spare = Position(without(game.position.heaps, chain(*full)), ())
    if (groups := target_groups(replace(game.puzzle, targets=tuple(wanted)), spare)) is None:
        return None
    others = iter(groups)
    return tuple(heaps or next(others) for heaps in full)


def _solve(puzzle: SaltPuzzle, most: int | None, start: Position | None, control: Control) -> SaltResult:
    return solve(puzzle, most, start=start, control=control)


def _with_all_shortest(solved: SaltResult, control: Control) -> SaltResult:
    brief = control.briefly(_LISTING_SECONDS)
    listed = solve(solved.puzzle, solved.most_weighings, all_shortest=True, control=brief)
    control.tick()
    return listed if listed.status is Status.SOLVED else solved
