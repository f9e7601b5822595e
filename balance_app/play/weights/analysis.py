"""What the solver can say about a game of weights or bags: its answer, hints, and the next move."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, replace
from random import Random

from balance_app.play.analysis import Advice, Analysis, HintStage, NoAnswerError
from balance_app.play.weights.game import Choose, Name, TakeHint, Trial, WeighParcel, WeightsGame, WeightsMove
from balance_app.search import Control, Status
from balance_app.text import N_
from balance_app.text.weights import hints
from balance_app.text.weights.results import headline
from balance_app.weights import BagsPuzzle, Puzzle, Result, WeightsPuzzle, solve
from balance_app.weights.model.reach import Sides, balanced_masses, placing


def _solve(puzzle: Puzzle, most: int | None, control: Control) -> Result:
    """If the limit is too low, it goes on to find how many are needed."""
    result = solve(puzzle, most, control=control)
    if result.status is Status.IMPOSSIBLE and result.lower_bound not in (None, result.cost):
        free = solve(puzzle, control=control)
        if (free.lower_bound or 0) >= (result.lower_bound or 0):
            return replace(free, most=most)
    return result


@dataclass(frozen=True)
class WeightsAnalysis(Analysis[WeightsMove, WeightsGame]):
    @property
    def situation(self) -> Hashable:
        game = self.game
        return game.puzzle, game.numbers, game.trial and game.trial.weighings

    @property
    def can_go_back(self) -> bool:
        return any(self.game.numbers) or self.game.trial is not None

    @property
    def can_step(self) -> bool:
        return not self.game.is_solved or self.is_too_costly

    @property
    def result(self) -> Result:
        """It may raise `NoAnswerError`."""
        return self.search_cache.ask(N_("Planning"), _solve, self.game.puzzle, self.game.most)

    @property
    def allowed(self) -> int | None:
        """The stated limit, or else the cost of the solver's choice once that is known."""
        game = self.game
        if game.most is not None:
            return game.most
        result = self.search_cache.get(N_("Planning"), _solve, game.puzzle, None)
        return result.cost if result else None

    @property
    def is_too_costly(self) -> bool:
        return (allowed := self.allowed) is not None and self.game.cost > allowed

    def hint(self, stage: HintStage = HintStage.MOVE) -> Advice[WeightsMove]:
        game = self.game
        if stage is HintStage.MOVE or not self.can_step:
            advice = self.step()
            if isinstance(advice.move, Choose):
                return Advice(advice.move, hints.after_choice(game.puzzle, advice.move.numbers))
            return advice
        if game.awaits_answer:
            words = hints.for_trial(game.puzzle, game.possible)
        else:
            words = hints.for_choice(game.puzzle, self._kept(self._best()), self._best())
        return Advice(
            TakeHint(), hints.before_move(words[stage]) if stage is HintStage.IDEA else words[stage]
        )

    def step(self) -> Advice[WeightsMove]:
        game = self.game
        if not self.can_step:
            return Advice(None, last=True)
        if game.awaits_answer and game.trial:
            if len(game.possible) > 1:
                return Advice(WeighParcel(self._halving(game.trial), advised=True))
            return Advice(Name(game.trial.hidden, advised=True), last=True)
        best = self._best()
        if not (game.defeat or game.obstacle) and game.cost <= max(game.puzzle.cost(best), game.most or 0):
            return Advice(game.random_try(Random()))
        return Advice(Choose(self._one_more(best), advised=True))

    def _best(self) -> tuple[int, ...]:
        if (result := self.result).status is not Status.SOLVED or result.numbers is None:
            raise NoAnswerError(headline(result))
        return result.numbers

    def _kept(self, best: tuple[int, ...]) -> tuple[int, ...]:
        """The first of the solver's numbers, as far as the player has them too."""
        own, in_order = Counter(self.game.numbers), isinstance(self.game.puzzle, BagsPuzzle)
        for count, number in enumerate(best):
            own[number] -= 1
            if self.game.numbers[count] != number if in_order else own[number] < 0:
                return best[:count]
        return best

    def _one_more(self, best: tuple[int, ...]) -> tuple[int, ...]:
        numbers = best[: len(self._kept(best)) + 1]
        return numbers + (0,) * (len(best) - len(numbers)) * isinstance(self.game.puzzle, BagsPuzzle)

    def _halving(self, trial: Trial) -> Sides:
        """The weighing that leaves the fewest loads possible, whatever it shows."""
        game, loads = self.game, self.game.possible
        assert isinstance(game.puzzle, WeightsPuzzle)
        kept = [at for at in range(len(game.numbers)) if at not in trial.lost]
        weights = [game.numbers[at] for at in kept]
        masses = balanced_masses(game.puzzle, weights)
        mass = min(
            (mass for mass in range(loads[0], loads[-1] + 1) if masses >> mass & 1),
            key=lambda mass: max(bisect_left(loads, mass), len(loads) - bisect_right(loads, mass)),
        )
        sides = dict(zip(kept, placing(game.puzzle, weights, mass) or (), strict=True))
        return tuple(sides.get(at, 0) for at in range(len(game.numbers)))
