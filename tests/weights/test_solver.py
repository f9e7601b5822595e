from itertools import combinations_with_replacement
from random import Random

import pytest

from balance_app.errors import InputError
from balance_app.search import Control, Status, StopCause
from balance_app.weights import BagsPuzzle, Proof, WeightsPuzzle, solve, to_document, verify
from balance_app.weights.solvers import by_mass, by_placing, by_take, solver
from balance_app.weights.solvers.constructions import first_choice
from tests.weights.brute_force import random_bags_puzzle, random_weights_puzzle, working_sets, works


@pytest.fixture
def little_work(monkeypatch):
    monkeypatch.setattr(solver, "USUAL_WORK", 100_000)


def run(search, work=300_000):
    """The choices that one search finds, and whether it claims that they are all."""
    found = set()
    try:
        while work > 0:
            if isinstance(step := next(search), tuple):
                found.add(step)
            else:
                work -= step
    except StopIteration as ended:
        return found, ended.value
    return found, False


@pytest.mark.parametrize("seed", range(150))
def test_weights_agree_with_brute_force(seed, little_work):
    puzzle = random_weights_puzzle(Random(seed))
    result = solve(puzzle, all_sets=True)
    heaviest = puzzle.total or puzzle.heaviest + 5
    counts = range(1, puzzle.total + 1 if puzzle.total and puzzle.total < 9 else 5)
    plain = next(filter(None, (working_sets(puzzle, count, heaviest) for count in counts)), [])
    if plain:
        assert result.lower_bound <= result.cost <= len(plain[0])
        assert result.optimal
        if result.sets_complete and result.cost == len(plain[0]):
            assert [each for each in result.sets if each[-1] <= heaviest] == plain
    if result.numbers:
        assert verify(to_document(result)) is None
        assert result.cost > 7 or all(works(puzzle, each) for each in result.sets[:20])


@pytest.mark.parametrize("seed", range(100))
def test_each_search_for_weights_finds_all_that_it_claims(seed):
    random = Random(seed)
    puzzle = random_weights_puzzle(random)
    for count in range(puzzle.spare + 1, 5):
        plain = set(working_sets(puzzle, count, puzzle.total or 12))
        for search in [*by_mass.searches(puzzle, count), *by_placing.searches(puzzle, count)]:
            found, complete = run(search)
            assert all(works(puzzle, each) for each in sorted(found)[:30])
            assert not complete or plain <= found
        if plain:
            break


@pytest.mark.parametrize("seed", range(120))
def test_bags_agree_with_brute_force(seed):
    puzzle = random_bags_puzzle(Random(seed))
    result = solve(puzzle)
    choices = combinations_with_replacement(range((puzzle.coins or 17) + 1), puzzle.bags)
    best = next((each for each in sorted(choices, key=puzzle.cost) if works(puzzle, each)), None)
    if best is None:
        assert (result.status, result.numbers) == (Status.IMPOSSIBLE, None)
        return
    cost = puzzle.cost(best)
    assert (result.optimal, result.cost, works(puzzle, result.numbers)) == (True, cost, True)
    assert verify(to_document(result)) is None
    if puzzle.fake_counts[0] < puzzle.bags:
        for search in by_take.searches(puzzle, cost, 1):
            found, complete = run(search)
            assert complete and found and all(works(puzzle, each) for each in found)  # noqa: PT018


@pytest.mark.parametrize(
    ("puzzle", "cost"),
    [
        (WeightsPuzzle("1-28", per_pan=2), 4),
        (WeightsPuzzle("1-29", per_pan=2), 5),
        (WeightsPuzzle("1-56", per_pan=2), 5),
        *(
            (WeightsPuzzle(f"1-{top}", spare=1), n)
            for top, n in {1: 2, 2: 3, 3: 3, 4: 4, 7: 4, 8: 5, 21: 5}.items()
        ),
        *(
            (BagsPuzzle(n, fakes="any", least="largest"), most)
            for n, most in enumerate([1, 2, 4, 7, 13, 24], 1)
        ),
        (BagsPuzzle(10), 45),
        (BagsPuzzle(7, fakes=3), 51),
        (BagsPuzzle(7, fakes=3, least="largest"), 22),
    ],
    ids=str,
)
def test_a_known_answer_is_found_and_proved(puzzle, cost):
    result = solve(puzzle)
    assert (result.cost, result.optimal, works(puzzle, result.numbers)) == (cost, True, True)


def test_the_classical_weights():
    assert solve(WeightsPuzzle("1-40")).numbers == (1, 3, 9, 27)
    assert solve(WeightsPuzzle("1-63", "one")).numbers == (1, 2, 4, 8, 16, 32)
    assert solve(WeightsPuzzle("1-81", infer=True)).numbers == (2, 6, 18, 54)


@pytest.mark.parametrize(("stone", "sets"), {5: 2, 7: 3, 13: 1, 14: 10, 40: 1, 41: 131}.items())
def test_the_ways_to_break_a_stone(stone, sets):
    result = solve(WeightsPuzzle(f"1-{stone}", total=stone), all_sets=True)
    assert (len(result.sets), result.sets_complete) == (sets, True)


@pytest.mark.parametrize(("bags", "largest"), {7: 44, 8: 84, 9: 161, 10: 309}.items())
def test_the_conway_guy_takes_are_given_but_not_called_the_least(bags, largest, little_work):
    result = solve(BagsPuzzle(bags, fakes="any", least="largest"))
    assert (result.cost, result.optimal, result.status) == (largest, False, Status.SOLVED)


def test_only_the_powers_reach_as_far_as_counting_allows():
    result = solve(WeightsPuzzle(f"1-{3**19 // 2}"), all_sets=True)
    assert (result.sets, result.sets_complete) == ((tuple(3**power for power in range(19)),), True)
    assert working_sets(WeightsPuzzle("1-13"), 3, 30) == [(1, 3, 9)]


def test_a_weight_may_be_heavier_than_every_load():
    result = solve(WeightsPuzzle("1 5 7 8", per_pan=1), all_sets=True)
    assert (result.cost, result.optimal) == (3, True)
    assert (1, 8, 13) in result.sets


def test_a_few_heavy_loads_are_solved_exactly():
    result = solve(WeightsPuzzle("1000003 2000029 3000032 5000061 77"))
    assert (result.cost, result.optimal, result.proof) == (3, True, Proof.COUNT)


@pytest.mark.parametrize(
    ("rules", "count"),
    [
        ({}, 20),
        ({"pans": "one"}, 30),
        ({"infer": True}, 19),
        ({"total": 10**9}, 20),
        ({"pans": "one", "spare": 1}, 44),
    ],
)
def test_a_billion_loads_need_no_search(rules, count):
    result = solve(WeightsPuzzle("1-1000000000", **rules), control=(control := Control()))
    assert (result.cost, result.optimal, control.examined) == (count, True, 0)
    assert verify(to_document(result)) is None


@pytest.mark.parametrize("seed", range(150))
def test_every_construction_works(seed):
    random = Random(seed)
    for puzzle in random_weights_puzzle(random, random.choice([30, 300])), random_bags_puzzle(random, 12):
        if choice := first_choice(puzzle):
            assert verify(to_document(solver.Result(puzzle, choice, 0))) is None
        else:
            assert getattr(puzzle, "total", None) or puzzle.coins


def test_a_limit_that_is_too_low_is_proved_so():
    assert solve(WeightsPuzzle("1-41"), 4).status is Status.IMPOSSIBLE
    assert solve(WeightsPuzzle("1-29", per_pan=2), 4).status is Status.IMPOSSIBLE
    assert solve(BagsPuzzle(7, fakes=3), 50).status is Status.IMPOSSIBLE
    assert solve(BagsPuzzle(7, fakes=3), 51).status is Status.SOLVED


def test_a_search_that_gives_up_claims_nothing_and_repeats_itself(little_work):
    puzzle = BagsPuzzle(9, fakes="any", least="largest")
    assert solve(puzzle, 160).status is Status.STOPPED
    assert solve(WeightsPuzzle("1-150", per_pan=2)) == solve(WeightsPuzzle("1-150", per_pan=2))


def test_better_choices_are_passed_on_and_a_cancelled_search_keeps_the_last():
    control, seen = Control(), []

    def improved(result):
        seen.append(result)
        if result.cost < seen[0].cost:
            control.cancel()

    control.improved = improved
    result = solve(WeightsPuzzle("1-150", per_pan=2), control=control)
    assert (result.stopped, result.numbers) == (StopCause.CANCELLED, seen[-1].numbers)
    assert solve(BagsPuzzle(9, fakes=3), control=Control(0)).stopped is StopCause.TIME


def test_until_proved_goes_past_the_usual_work(monkeypatch):
    monkeypatch.setattr(solver, "USUAL_WORK", 1)
    puzzle, control = BagsPuzzle(5, fakes="any", least="largest"), Control()
    control.until_proved = True
    assert (solve(puzzle).optimal, solve(puzzle, control=control).optimal) == (False, True)


@pytest.mark.parametrize(
    "puzzle",
    [
        WeightsPuzzle("1-1000000", per_pan=3),
        WeightsPuzzle("1-5000", "one", per_pan=1),
        WeightsPuzzle("1-5000", spare=1, total=5001),
    ],
)
def test_a_puzzle_past_a_limit_is_refused(puzzle):
    with pytest.raises(InputError, match=r"Use (lighter|fewer) loads") as refusal:
        solve(puzzle)
    assert refusal.value.field == "loads"
