"""What the two spaces of branching plans share: turning the prover's steps into a strategy."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Generic

from balance_app.balls.model.answers import answer_to
from balance_app.balls.model.knowledge import Knowledge
from balance_app.balls.model.tree import Path
from balance_app.balls.model.weighing import Weighing
from balance_app.balls.plans.proof import Hopeless, Inseparable, Proof
from balance_app.balls.plans.strategy import Strategy
from balance_app.balls.solvers.general.knowledge import GeneralKnowledge
from balance_app.balls.solvers.search.prover import DeadEndError
from balance_app.balls.solvers.search.space import FoundPlan, L, PlanStep, S, SearchSpace


class BranchingSpace(SearchSpace[S, L]):
    @abstractmethod
    def weighing(self, knowledge: GeneralKnowledge, load: L) -> Weighing:
        """The load as real balls."""

    @abstractmethod
    def position_of(self, knowledge: GeneralKnowledge, path: Path, steps: Mapping[S, PlanStep[S, L]]) -> S:
        """The position at the end of `path`, where `knowledge` is known. A space uses whichever suits it."""

    def inseparable(self, known: GeneralKnowledge, dead_end: DeadEndError) -> Proof:
        """Follow the way to a dead end with real balls, and name cases that cannot be told apart there."""
        for load, outcome in reversed(dead_end.trail):
            known = known.after(self.weighing(known, load), known.puzzle.shown(outcome))
        first = known.sample(0)
        second = None if known.puzzle.goal.points else known.rival(answer_to(known.puzzle, first))
        return Inseparable(first, second) if second else Hopeless(first)

    def plan_from(self, steps: Mapping[S, PlanStep[S, L]]) -> FoundPlan:
        # A copy, since the search may go on and change its steps.
        kept: dict[S, PlanStep[S, L]] = {}

        # The depth is measured afresh, because steps found later may have shortened some branches.
        @cache
        def depth_and_forks(position: S) -> tuple[int, int]:
            kept[position] = steps[position]
            below = map(depth_and_forks, steps[position].following.values())
            depths, forks = zip((0, 0), *below, strict=True)
            return 1 + max(depths), 1 + sum(forks)

        return FoundPlan(_StepStrategy(self, kept), *depth_and_forks(self.root))


@dataclass(frozen=True, eq=False)
class _StepStrategy(Strategy, Generic[S, L]):
    space: BranchingSpace[S, L]
    steps: Mapping[S, PlanStep[S, L]]

    def weighing(self, knowledge: Knowledge, path: Path) -> Weighing | None:
        assert isinstance(knowledge, GeneralKnowledge)
        if knowledge.solved:
            return None
        position = self.space.position_of(knowledge, path, self.steps)
        return self.space.weighing(knowledge, self.steps[position].load)
