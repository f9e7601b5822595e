"""A fast path for plain puzzles, which have one fake or a known few alike, and an honest balance.

Their plans end by telling every case apart, and there a list of cases is about ten times as fast as bundles.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, combinations, product
from operator import attrgetter

from balance_app.balls.model.case import NO_FAKE, Case, Direction, Goal
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.tree import DigitalFork, Fork, Tree
from balance_app.balls.model.weighing import Result
from balance_app.balls.verify import bundles
from balance_app.balls.verify.bundles import Bundle
from balance_app.balls.verify.faults import BadAnswer, Fault, Report, WrongAnswer, WrongInstrument
from balance_app.balls.verify.rules import Sides, confusion, sides_of
from balance_app.outcomes import Outcome
from balance_app.search import Control

_CASES_A_TICK = 2_000
# Bundles take far less memory than a list, so cases stay in them while they are many and the bundles few.
_MOST_LISTED = 2_000
_CASES_A_BUNDLE = 100

_Hiding = tuple[tuple[frozenset[int], int], ...]
"""Groups of balls, each with the number of fakes in it."""


def listed(arrived: Iterable[Bundle], control: Control) -> list[Case]:
    """Every case of these bundles: by ball, heavy before light, and "no fake" last."""
    directions: dict[_Hiding, list[Direction]] = defaultdict(list)
    none = []
    for groups, _, _ in arrived:
        if groups:
            hiding = tuple((balls, len(hidden)) for balls, hidden in groups)
            directions[hiding].append(Direction.HEAVY if groups[0][1][0] > 0 else Direction.LIGHT)
        else:
            none = [NO_FAKE]
    cases = []
    for hiding, ways in directions.items():
        ways.sort()
        for index, fakes in enumerate(_choices_of_fakes(hiding)):
            if index % _CASES_A_TICK == 0:
                control.tick()
            for way in ways:
                cases.append(Case(fakes, way))
    if len(directions) > 1 or any(len(hiding) > 1 for hiding in directions):
        cases.sort(key=attrgetter("fakes", "direction"))
    return cases + none


def _choices_of_fakes(hiding: _Hiding) -> Iterable[tuple[int, ...]]:
    choices = [combinations(sorted(balls), count) for balls, count in hiding]
    return choices[0] if len(choices) == 1 else (tuple(sorted(chain(*each))) for each in product(*choices))


def weigh(sides: Sides, cases: list[Case], control: Control) -> tuple[list[Case], ...]:
    """Sort the cases by what the balance would show: left heavy, balanced, right heavy."""
    left_heavy: list[Case] = []
    balanced: list[Case] = []
    right_heavy: list[Case] = []
    heavy = Direction.HEAVY
    for start in range(0, len(cases), _CASES_A_TICK):
        control.tick()
        for case in cases[start : start + _CASES_A_TICK]:
            surplus = 0
            for ball in case.fakes:
                surplus += sides.get(ball, 0)
            if not surplus:
                balanced.append(case)
            elif (surplus > 0) == (case.direction is heavy):
                left_heavy.append(case)
            else:
                right_heavy.append(case)
    return left_heavy, balanced, right_heavy


def replay_tree(puzzle: Puzzle, tree: Tree, given: Iterable[Result], control: Control) -> Report:
    """Check a tree, in a loop of its own: the general walk would add much to the time of a large one."""
    bundled = bundles.after_given(puzzle, given, control)
    total, worst = bundles.count(bundled), 0
    # The cases at a node are either still in bundles, or else listed.
    pending: list[tuple[Tree | None, list[Bundle], list[Case], int]] = [(tree, bundled, [], 0)]
    while pending:
        node, bundled, cases, depth = pending.pop()
        if bundled and not (isinstance(node, Fork) and _are_many(bundled)):
            bundled, cases = [], listed(bundled, control)
        if isinstance(node, Fork):
            sides = sides_of(puzzle, (node.left, node.right), depth + 1)
            if not isinstance(sides, dict):
                return Report(total, fault=sides)
            if bundled:
                reached = bundles.weigh(puzzle, sides, bundled, control)
                pending += ((node.branches[each], reached.get(each, []), [], depth + 1) for each in Outcome)
            else:
                for branch, arriving in zip(node.branches, weigh(sides, cases, control), strict=True):
                    pending.append((branch, bundled, arriving, depth + 1))
        elif isinstance(node, DigitalFork):
            return Report(total, fault=WrongInstrument(depth + 1))
        elif cases:
            worst = max(worst, depth)
            if cases != [node] and (fault := _leaf_fault(puzzle, node, cases)):
                return Report(total, fault=fault)
        elif node is not None and not _is_allowed(puzzle, node):
            return Report(total, fault=BadAnswer(depth))
    return Report(total, worst)


def _are_many(bundled: list[Bundle]) -> bool:
    return bundles.count(bundled) > max(_MOST_LISTED, _CASES_A_BUNDLE * len(bundled))


def _is_allowed(puzzle: Puzzle, answer: Case) -> bool:
    if answer == NO_FAKE:
        return puzzle.maybe_none
    suspects = {ball for ball in answer.fakes if 1 <= ball <= puzzle.balls}
    return len(suspects) == len(answer.fakes) == puzzle.fakes and answer.direction in (
        None,
        *puzzle.directions,
    )


def _leaf_fault(puzzle: Puzzle, answer: Case | None, cases: list[Case]) -> Fault | None:
    if answer is None:
        return WrongAnswer(cases[0], None)
    if confused := confusion(puzzle, cases):
        return confused
    must_name = puzzle.goal is Goal.NAME and puzzle.fake is Direction.EITHER
    for truth in cases:
        direction_right = answer.direction == truth.direction or (
            answer.direction is None and not (must_name or answer.differences)
        )
        if tuple(sorted(answer.fakes)) != truth.fakes or not direction_right:
            return WrongAnswer(truth, answer)
    return None
