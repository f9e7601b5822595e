import doctest
import subprocess
import sys
from fractions import Fraction
from random import Random

import pytest

import balance_app.salt
from balance_app.errors import LimitError
from balance_app.salt import (
    Exhaustion,
    Obstacle,
    Position,
    Rules,
    SaltPuzzle,
    format_mass,
    load_presets,
    parse_puzzle,
    solve,
    to_document,
    verify,
)
from balance_app.salt.solvers import loads, solver
from balance_app.search import Control, Status, StopCause
from tests.salt.brute_force import effects, fewest_pouring_together, random_puzzle, shortest_paths

CLASSIC = SaltPuzzle(140, [2, 7], [50, 90])
HARD = SaltPuzzle(9973, [2, 7], [4455])


class CancelAfter(Control):
    def __init__(self, weighings):
        super().__init__()
        self.weighings = weighings

    def tick(self, examined=0):
        self.cancelled = self.examined > self.weighings
        super().tick(examined)


@pytest.mark.parametrize(
    ("total", "weights", "targets", "fewest"),
    [
        ("140", "2, 7", "50, 90", 3),
        ("300", "5, 30", "150, 100, 50", 3),
        ("9 kg", "50 g, 200 g", "2 kg", 3),
        ("20 lb", "5, 9", "10x2", 9),
        ("bag", "1", "15", 4),
        ("bag", "1", "16", 5),
        ("100", "", "25", 2),
        ("1024", "", "1", 10),
        ("1000", "3, 17", "173", 4),
        ("500", "1", "49", 5),
        ("10007", "3, 17", "2894", 5),
        ("10", "3, 3", "6", 1),
        ("1", "1/3", "1/6", 2),
        ("7", "", "7", 0),
    ],
)
def test_known_fewest(total, weights, targets, fewest):
    result = solve(parse_puzzle(total, weights, targets))
    assert (result.status, result.weighings, result.lower_bound) == (Status.SOLVED, fewest, fewest)
    assert verify(to_document(result)) is None


def test_any_whole_number_comes_from_140_in_three():
    assert all(solve(SaltPuzzle(140, [2, 7], [target]), 3).solutions for target in range(1, 140))


def test_9973_takes_more_than_five():
    result = solve(HARD, 5)
    assert (result.status, result.reason, result.lower_bound) == (Status.IMPOSSIBLE, Exhaustion.WEIGHINGS, 6)


@pytest.mark.parametrize("scale", [1, 2])
def test_the_five_classic_solutions_under_split_rules(scale):
    puzzle = SaltPuzzle(140 * scale, [2 * scale, 7 * scale], [50 * scale, 90 * scale], Rules.SPLIT)
    found = [
        [
            tuple(mass / scale for mass in masses)
            for masses in (*(step.parts for step in one.steps), one.groups[0])
        ]
        for one in solve(puzzle, all_shortest=True).solutions
    ]
    assert sorted(found) == [
        [(69, 71), (31, 38), (12, 19), (12, 38)],
        [(69, 71), (31, 38), (19, 19), (19, 31)],
        [(69, 71), (31, 40), (19, 21), (19, 31)],
        [(69, 71), (33, 38), (12, 21), (12, 38)],
        [(70, 70), (35, 35), (15, 20), (15, 35)],
    ]


def test_the_classic_has_56_solutions_simplest_first():
    result = solve(CLASSIC, all_shortest=True)
    efforts = [solution.effort for solution in result.solutions]
    assert len({effects(solution) for solution in result.solutions}) == len(efforts) == 56
    assert efforts[0] == min(efforts)
    assert solve(CLASSIC).solutions == result.solutions[:1]


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("seed", range(30))
def test_all_shortest_solutions_match_brute_force(seed, rules):
    puzzle = random_puzzle(Random(seed), rules)
    most = 3 if rules is Rules.FREE else 5
    result = solve(puzzle, most, all_shortest=True, start=Position.start(puzzle))
    assert {effects(solution) for solution in result.solutions} == shortest_paths(puzzle, most)
    assert not result.solutions or verify(to_document(result)) is None


@pytest.mark.parametrize("seed", range(100, 130))
def test_pouring_together_never_saves_a_weighing(seed):
    puzzle = random_puzzle(Random(seed))
    assert solve(puzzle, 3).weighings == fewest_pouring_together(puzzle, 3)


@pytest.mark.parametrize("seed", range(10))
def test_solving_from_a_position_matches_brute_force(seed):
    random = Random(seed)
    heaps = tuple(sorted(Fraction(random.randint(2, 400), 2) for _ in range(3)))
    targets = [random.randint(1, sum(heaps) // 2) for _ in range(random.randint(1, 2))]
    puzzle = SaltPuzzle(None if seed % 4 == 0 else sum(heaps), [random.randint(1, 9)], targets)
    result = solve(puzzle, 2, all_shortest=True, start=Position(heaps, ()))
    assert {effects(solution) for solution in result.solutions} == shortest_paths(puzzle, 2, heaps)


def test_the_shortest_way_may_need_heaps_finer_than_the_grain():
    result = solve(SaltPuzzle(23, [2], [7]), all_shortest=True)
    for solution in result.solutions:
        assert any(part.denominator > 1 for step in solution.steps for part in step.parts)
    assert {effects(solution) for solution in result.solutions} == shortest_paths(result.puzzle, 3)


def test_masses_beyond_64_bits_stay_exact():
    light, heavy = Fraction(1, 999_999_999_999_989), Fraction(999_999_999_999_947)
    puzzle = SaltPuzzle(heavy, [light, Fraction(3, 999_999_999_999_883)], [15 * light])
    result = solve(puzzle)
    assert result.weighings == 4
    assert verify(to_document(result)) is None
    assert format_mass(sum(result.solutions[0].groups[0])) == "15/999999999999989"


@pytest.mark.parametrize(
    ("puzzle", "obstacle"),
    [
        (SaltPuzzle(100, [], [30]), Obstacle(30, 100)),
        (SaltPuzzle(90, [3, 6], [45, 10]), Obstacle(10, 3)),
        (SaltPuzzle(10, [101], [1]), Obstacle(1, 10)),
        (SaltPuzzle(None, [3], [1]), Obstacle(1, 3)),
        (SaltPuzzle(None, [], [1]), Obstacle(1, 0)),
        (SaltPuzzle(10, [1], [Fraction(1, 3)], Rules.SPLIT), Obstacle(Fraction(1, 3), 1)),
    ],
)
def test_arithmetic_proves_impossibility_without_a_search(puzzle, obstacle):
    control = Control()
    result = solve(puzzle, control=control)
    assert (result.status, result.reason, control.examined) == (Status.IMPOSSIBLE, obstacle, 0)
    assert not result.free_succeeds


def test_weights_too_heavy_alone_can_serve_together():
    assert solve(SaltPuzzle(10, [101, 102], [1])).weighings == 1


def test_split_rules_fail_for_good_where_free_rules_succeed():
    result = solve(SaltPuzzle(7, [2], [2], Rules.SPLIT))
    assert (result.status, result.reason) == (Status.IMPOSSIBLE, Exhaustion.TREE)
    assert (result.free_succeeds, result.free_weighings) == (True, 1)


def test_free_rules_are_not_recommended_where_they_fail_too():
    result = solve(SaltPuzzle(140, [2, 7], [50, 90], Rules.SPLIT), 2)
    assert (result.reason, result.free_succeeds) == (Exhaustion.WEIGHINGS, False)


def test_a_cancelled_search_keeps_what_it_proved():
    result = solve(HARD, control=CancelAfter(5_000))
    assert (result.status, result.reason, result.lower_bound) == (Status.STOPPED, StopCause.CANCELLED, 5)
    assert result.weighings is None


def test_a_search_out_of_time_claims_nothing():
    result = solve(CLASSIC, control=Control(time_limit=0))
    assert (result.status, result.reason, result.solutions) == (Status.STOPPED, StopCause.TIME, ())
    assert result.lower_bound <= 2


def test_too_many_choices_stop_a_search(monkeypatch):
    monkeypatch.setattr(loads, "MOST_CHOICES", 20)
    result = solve(HARD)
    assert (result.status, result.reason) == (Status.STOPPED, StopCause.MEMORY)


def test_too_many_solutions_stop_the_list_but_keep_the_proof(monkeypatch):
    monkeypatch.setattr(solver, "MOST_SOLUTIONS", 10)
    result = solve(CLASSIC, all_shortest=True)
    assert (result.status, result.weighings, len(result.solutions)) == (Status.STOPPED, 3, 10)
    assert not result.all_shortest


@pytest.mark.parametrize("most", [-1, 31])
def test_the_number_of_weighings_is_limited(most):
    with pytest.raises(LimitError):
        solve(CLASSIC, most)


def test_presets_are_puzzles_with_the_classic_first():
    presets = load_presets()
    assert next(iter(presets.values())).puzzle == SaltPuzzle(140, [2, 7], [50, 90], Rules.FREE, "g")
    assert len({preset.puzzle for preset in presets.values()}) == len(presets)


def test_the_example_in_the_package_runs():
    assert doctest.testmod(balance_app.salt) == (0, 3)


def test_three_weighings_need_neither_numpy_nor_gettext():
    program = (
        "import sys; from balance_app.salt import SaltPuzzle, solve; solve(SaltPuzzle(140, [2, 7], [50]));"
        "print(sys.modules.keys() & {'numpy', 'gettext', 'PySide6'})"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
