"""The prover and the schedule on a toy space: guess one of n numbers, by dividing them in two."""

from collections import Counter
from math import inf

import pytest

from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.plans.finding import Bound
from balance_app.balls.plans.proof import Exhausted
from balance_app.balls.solvers.search.prover import Prover
from balance_app.balls.solvers.search.schedule import Budget, Schedule
from balance_app.balls.solvers.search.space import Candidates, FoundPlan, PlanStep, SearchSpace, SearchWidth
from balance_app.balls.solvers.search.work_meter import WorkMeter
from balance_app.search import Control, StopCause


class Guessing(SearchSpace):
    """A position is how many numbers are left, and a load how many of them are set apart."""

    puzzle = Puzzle()

    def __init__(self, numbers, *, complete=True, first_load=1):
        self.root, self.complete, self.first_load = numbers, complete, first_load
        self.work, self.tried = WorkMeter(Control()), Counter()

    def fallbacks(self):
        return ()

    def least(self, numbers):
        return int(numbers > 1)

    def candidates(self, numbers, weighings, width):
        yield Candidates([(load, None) for load in range(self.first_load, numbers // 2 + 1)], self.complete)

    def following(self, numbers, load, outcomes):
        self.work.spend(1)
        self.tried[numbers, load] += 1
        return list(enumerate([numbers - load, load]))

    def plan_from(self, steps):
        return FoundPlan("searched", steps[self.root].depth)


class WithFallback(Guessing):
    def fallbacks(self):
        yield FoundPlan("one by one", self.root - 1)


def run(space, budget):
    return Schedule(space, space.work, Bound(1), None).run(budget, space.fallbacks())


@pytest.mark.parametrize("narrow_first", [False, True])
def test_the_gap_is_closed_from_both_sides(narrow_first):
    space = WithFallback(9)
    space.narrow_first = narrow_first
    finding = run(space, Budget(inf))
    assert (finding.strategy, finding.weighings, finding.bound) == ("searched", 4, Bound(4, Exhausted(3)))


def test_failing_among_some_of_the_loads_proves_nothing():
    finding = run(Guessing(9, complete=False), Budget(1e5))
    assert (finding.weighings, finding.bound) == (4, Bound(1))


def test_the_fallback_stands_until_a_search_beats_it():
    assert run(WithFallback(9), Budget(0)).strategy == "one by one"
    assert run(WithFallback(9), Budget(0, each_longer=1e4, all_longer=1e4)).strategy == "searched"


def test_a_stopped_search_keeps_its_plan_unless_it_was_cancelled():
    late, cancelled = WithFallback(9), WithFallback(9)
    late.work = WorkMeter(Control(0))
    cancelled.work.control.cancel()
    findings = run(late, Budget(inf)), run(cancelled, Budget(inf))
    assert [(each.stopped, each.weighings) for each in findings] == [
        (StopCause.TIME, 8),
        (StopCause.CANCELLED, None),
    ]


def test_a_finished_plan_from_the_space_is_used_below_the_root():
    class KnowsFive(Guessing):
        def candidates(self, numbers, weighings, width):
            if numbers == 5:
                yield PlanStep("by heart", 1, {})
            yield from super().candidates(numbers, weighings, width)

    prover = Prover(KnowsFive(6))
    assert prover.attempt(2, SearchWidth())
    assert prover.steps[6] == PlanStep(1, 2, {0: 5})


def test_an_interrupted_attempt_does_not_try_again_the_loads_that_it_refuted():
    space = Guessing(40)
    prover = Prover(space)
    with space.work.limited_to(10):
        prover.attempt(1, SearchWidth())
    assert prover.attempt(1, SearchWidth()) is False
    assert space.tried == Counter((40, load) for load in range(1, 21))


def test_a_load_that_tells_nothing_does_not_make_a_plan_lead_to_itself():
    prover = Prover(Guessing(2, first_load=0))
    assert prover.attempt(3, SearchWidth())
    assert prover.steps[2] == PlanStep(1, 1, {})
