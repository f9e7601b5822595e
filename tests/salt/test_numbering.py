from dataclasses import replace

from balance_app.salt import SaltPuzzle, solution_number, solve
from tests.salt.brute_force import effects

THREE_HEAPS = SaltPuzzle(300, [5, 30], [150, 100, 50])
LISTED = solve(THREE_HEAPS, all_shortest=True)


def test_a_solution_is_numbered_by_its_place_in_the_list():
    numbers = [solution_number(LISTED, solution.steps)[:2] for solution in LISTED.solutions]
    assert numbers == [(number, 43) for number in range(1, 44)]


def test_how_the_pans_were_loaded_makes_no_difference():
    mirrored = [replace(step, left=step.right, right=step.left) for step in LISTED.solutions[11].steps]
    assert solution_number(LISTED, mirrored).number == 12


def test_no_number_without_a_whole_list_or_a_whole_solution():
    steps = LISTED.solutions[0].steps
    assert solution_number(LISTED, steps[:-1]) is None
    assert solution_number(solve(THREE_HEAPS), steps) is None


def test_solutions_that_differ_only_in_order_stand_together_behind_their_simplest():
    families = [[LISTED.solutions[number - 1] for number in family] for family in LISTED.numbering.families]
    weighings = [{tuple(sorted(effects(solution))) for solution in family} for family in families]
    assert [len(kinds) for kinds in weighings] == [1] * 40
    assert len(set().union(*weighings)) == 40
    for run in [*families, [family[0] for family in families]]:
        assert run == sorted(run, key=lambda solution: solution.effort)
