import numpy as np
import pytest

from balance_app.balls.model.information import entropy
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.weighing import Weighing
from balance_app.balls.referee import knowledge_after
from balance_app.balls.solvers.search.load_improver import LoadImprover
from balance_app.balls.solvers.search.loads import as_load
from balance_app.balls.solvers.search.work_meter import WorkMeter
from balance_app.balls.solvers.several.caseset import CaseSet
from balance_app.balls.solvers.several.solver import best_weighings
from balance_app.balls.solvers.several.splits import Splitter, loads_of, supply_of
from balance_app.outcomes import Outcome
from balance_app.search import Control
from tests.balls.solvers.several.naive import RULES, cases_after, every_weighing, random_game, split_of


def unmirrored(split):
    return min(tuple(split), tuple(split)[::-1])


@pytest.mark.parametrize(("fake", "goal"), RULES)
@pytest.mark.parametrize(
    ("balls", "fakes", "genuine", "pan"), [(7, 2, 0, None), (6, 3, 2, 2), (5, 4, 2, None)]
)
@pytest.mark.parametrize("moves", [0, 1, 2])
def test_the_loads_give_the_splits_of_every_real_weighing(balls, fakes, genuine, pan, fake, goal, moves):
    puzzle = Puzzle(balls, fake, goal, genuine, pan=pan, fakes=fakes)
    game = random_game(puzzle, moves, seed=balls)
    knowledge, cases = knowledge_after(puzzle, game), cases_after(puzzle, game)
    real = {unmirrored(split_of(cases, weighing)) for weighing in every_weighing(puzzle)}
    listed = Splitter(knowledge.shape, WorkMeter(Control())).cases(
        loads_of(knowledge.shape, 10_000, WorkMeter(Control()))
    )
    nothing_weighed = {(0, len(cases), 0)}
    assert set(map(unmirrored, listed.tolist())) | nothing_weighed == real | nothing_weighed

    weighings, proved = best_weighings(knowledge, Control(), 4)
    informative = {tuple(sorted(split)) for split in real if max(split) < len(cases) and not knowledge.solved}
    assert proved
    assert [entropy(split_of(cases, w)) for w in weighings] == sorted(map(entropy, informative))[::-1][:4]
    for weighing in weighings:
        puzzle.check_weighing(weighing)


@pytest.mark.parametrize(
    ("balls", "fakes", "fake", "pan"),
    [(3162, 2, "heavy", None), (311, 3, "light", 20), (58, 5, "heavy", None), (24, 10, "either", None)],
)
@pytest.mark.parametrize("mirrored", [False, True])
def test_improved_loads_are_legal_and_counted_exactly_at_the_case_limit(balls, fakes, fake, pan, mirrored):
    knowledge = CaseSet.start(Puzzle(balls, fake, genuine=1, pan=pan, fakes=fakes))
    shape = knowledge.after(Weighing(range(1, 7), range(7, 13)), Outcome.BALANCED).shape
    improver = LoadImprover(
        supply_of(shape),
        shape.likelihoods,
        Splitter(shape, WorkMeter(Control())).cases,
        seed=1,
        mirrored=mirrored,
    )
    for _ in range(3):
        improver.step()
        assert [tuple(split) for split in improver.splits] == [
            shape.split(as_load(load)) for load in improver.loads
        ]
        pans = improver.loads.sum(axis=2)
        assert improver.loads.min() >= 0
        assert np.all(improver.loads.sum(axis=1) <= shape.sizes)
        assert pans.max() <= shape.pan
        assert np.ptp(pans, axis=1).max() <= shape.spare


def test_a_weighing_beyond_listing_is_called_the_best_only_if_no_split_could_be_more_even():
    puzzle = Puzzle(60, "heavy", fakes=3)
    for seed in range(3):
        knowledge = knowledge_after(puzzle, random_game(puzzle, 2, seed))
        assert loads_of(knowledge.shape, 150_000, WorkMeter(Control())) is None
        weighings, proved = best_weighings(knowledge, Control(), 3)
        splits = list(map(knowledge.split, weighings))
        assert proved == (max(splits[0]) - min(splits[0]) <= 1)
        assert entropy(splits[0]) > entropy(splits[1]) > entropy(splits[2]) > 1.55
        for weighing in weighings:
            puzzle.check_weighing(weighing)
