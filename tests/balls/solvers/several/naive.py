"""Several fakes the slow and obvious way, on plain lists of cases. It shares nothing with the engine."""

from functools import cache
from itertools import combinations, product
from random import Random

from balance_app.balls.model.case import Case
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.weighing import Result, Weighing
from balance_app.outcomes import Outcome

NEVER = float("inf")
RULES = [("heavy", "name"), ("light", "find"), ("either", "name"), ("either", "find")]


def small_puzzles(most_balls):
    """Every combination of rules, with extra genuine balls counted among the balls."""
    return [
        Puzzle(balls, fake, goal, genuine, pan=pan, fakes=fakes)
        for balls in range(2, most_balls + 1)
        for fakes in range(2, balls + 1)
        for genuine in range(min(2, most_balls - balls) + 1)
        for fake, goal in RULES
        for pan in (None, 1, 2)
        if pan is None or pan < (balls + genuine) // 2
    ]


def cases_after(puzzle, results=()):
    cases = (
        Case(fakes, direction)
        for fakes in combinations(range(1, puzzle.balls + 1), puzzle.fakes)
        for direction in puzzle.directions
    )
    return [case for case in cases if all(w.outcome_for(case) == outcome for w, outcome in results)]


def split_of(cases, weighing):
    outcomes = [weighing.outcome_for(case) for case in cases]
    return tuple(map(outcomes.count, Outcome))


def every_weighing(puzzle):
    for sides in product((1, 0, -1), repeat=puzzle.balls + puzzle.genuine):
        left, right = ([ball for ball, side in enumerate(sides, 1) if side == pan] for pan in (1, -1))
        if 0 < len(left) == len(right) <= puzzle.pan_size and left < right:
            yield Weighing(left, right)


def random_weighing(puzzle, random):
    size = random.randint(1, puzzle.pan_size)
    balls = random.sample(list(puzzle.all_balls), 2 * size)
    return Weighing(balls[:size], balls[size:])


def random_game(puzzle, length, seed):
    random = Random(seed)
    truth = random.choice(cases_after(puzzle))
    weighings = [random_weighing(puzzle, random) for _ in range(length)]
    return [Result(weighing, weighing.outcome_for(truth)) for weighing in weighings]


def _cuts(puzzle, results):
    """The answer of each case, and for each weighing what it shows and the cases that give each outcome."""
    cases = cases_after(puzzle, results)
    answers = [case if puzzle.goal == "name" else case.fakes for case in cases]
    outcomes = {tuple(map(weighing.outcome_for, cases)) for weighing in every_weighing(puzzle)}
    cuts = [
        [frozenset(i for i, o in enumerate(row) if o == outcome) for outcome in Outcome] for row in outcomes
    ]
    return answers, outcomes, cuts


def fewest_answers_left(puzzle, results, most_weighings):
    """At worst, after 1, 2, ... weighings that are chosen to leave the fewest."""
    answers, _, cuts = _cuts(puzzle, results)

    @cache
    def left(position, weighings):
        if not weighings:
            return len({answers[i] for i in position})
        return min(max(left(position & part, weighings - 1) for part in cut) for cut in cuts)

    return [left(frozenset(range(len(answers))), k) for k in range(1, most_weighings + 1)]


def fewest_weighings(puzzle, results=()):
    """Try every weighing in every position, one depth after another."""
    answers, outcomes, cuts = _cuts(puzzle, results)
    if any(
        answers[i] != answers[j] and all(row[i] == row[j] for row in outcomes)
        for i, j in combinations(range(len(answers)), 2)
    ):
        return NEVER

    @cache
    def solvable(position, weighings):
        open_answers = len({answers[i] for i in position})
        if open_answers <= 1 or open_answers > 3**weighings:
            return open_answers <= 1
        return any(all(solvable(position & part, weighings - 1) for part in cut) for cut in cuts)

    return next(k for k in range(len(answers)) if solvable(frozenset(range(len(answers))), k))
