"""Recognising the puzzles that people describe in fewer words than their possibilities take."""

from collections import defaultdict
from functools import lru_cache
from math import comb
from typing import NamedTuple

from balance_app.balls.model.ballset import BallSet
from balance_app.balls.model.case import Case, Goal
from balance_app.balls.model.possibility import Hiding
from balance_app.balls.model.puzzle import Puzzle


def is_sorting(puzzle: Puzzle) -> bool:
    """Whether all the balls weigh differently, so that to tell how each differs is to put them in order."""
    if puzzle.goal is not Goal.EXACT or not puzzle.has_amounts or len(puzzle.hidings) != 1:
        return False
    (balls, hidden), *others = puzzle.hidings[0].groups
    return not others and balls == puzzle.suspects and len(set(hidden)) == len(hidden) >= puzzle.balls - 1


def masses_in_order(puzzle: Puzzle) -> list[int]:
    """The difference of each ball of a puzzle of sorting, from the lightest up. One may be 0."""
    return sorted([*puzzle.differences, *[0] * (puzzle.balls - len(puzzle.differences))])


def order_of(puzzle: Puzzle, case: Case) -> list[int]:
    """The balls from lightest to heaviest."""
    differences = case.by_ball
    return sorted(puzzle.suspects, key=lambda ball: differences.get(ball, 0))


def case_in_order(puzzle: Puzzle, order: list[int]) -> Case:
    return puzzle.case(dict(zip(order, masses_in_order(puzzle), strict=True)))


class Labelling(NamedTuple):
    """Each ball has a label that gives its difference, and the labels may have been mixed up."""

    differences: list[int]
    """By ball, as the labels say."""
    label: str
    label_if_mixed: str


def labelling(puzzle: Puzzle) -> Labelling | None:
    """Only if that is all that the possibilities say."""
    ways = sorted(puzzle.possibility, key=lambda each: each.otherwise)
    if [each.otherwise for each in ways] != [False, True] or len(puzzle.hidings) > 2:
        return None
    right, mixed = (each.hiding for each in ways)
    if not puzzle.has_amounts or right.cases > 1 or [balls for balls, _ in mixed.groups] != [puzzle.suspects]:
        return None
    placed = right.sample
    if len(placed) < puzzle.balls - 1 or sorted(placed.values()) != sorted(mixed.sample.values()):
        return None
    return Labelling([placed.get(ball, 0) for ball in puzzle.suspects], right.label, mixed.label)


class Neighbours(NamedTuple):
    """Some alike fakes that lie next to each other, anywhere in a row or a ring."""

    fakes: int
    signs: frozenset[int]
    """1 if they may be heavy, and -1 if they may be light."""
    ring: bool
    label: str
    label_if_apart: str | None
    """`None` unless they may also lie in any other places."""


@lru_cache(maxsize=16)
def neighbours(puzzle: Puzzle) -> Neighbours | None:
    """Only if that is all that the possibilities say."""
    counts = puzzle.fake_counts
    if (
        not puzzle.possibility
        or puzzle.has_amounts
        or len(counts) != 1
        or not 1 < counts[0] < puzzle.balls - 1
    ):
        return None
    by_label: dict[str, list[Hiding]] = defaultdict(list)
    for hiding in puzzle.hidings:
        if len({each for _, hidden in hiding.groups for each in hidden}) != 1:
            return None
        by_label[hiding.label].append(hiding)
    count, signs = counts[0], frozenset(puzzle.differences)
    for ring in True, False:
        places = range(puzzle.balls if ring else puzzle.balls - count + 1)
        if len(places) > len(puzzle.hidings):
            continue
        runs = {BallSet((at + step) % puzzle.balls + 1 for step in range(count)) for at in places}
        wanted = {(run, sign) for run in runs for sign in signs}
        for label, hidings in by_label.items():
            if {_only_case(each) for each in hidings} != wanted:
                continue
            if len(by_label) == 1:
                return Neighbours(count, signs, ring, label, None)
            other, *more = by_label.keys() - {label}
            if not more and _is_all_the_rest(puzzle, other, wanted):
                return Neighbours(count, signs, ring, label, other)
    return None


def _only_case(hiding: Hiding) -> tuple[BallSet, int] | None:
    placed = hiding.sample
    return (BallSet(placed), max(placed.values())) if hiding.cases == 1 else None


def _is_all_the_rest(puzzle: Puzzle, label: str, runs: set[tuple[BallSet, int]]) -> bool:
    def holds(hiding: Hiding, run: BallSet, sign: int) -> bool:
        return all(len(run & balls) == len(hidden) == hidden.count(sign) for balls, hidden in hiding.groups)

    # A possibility that is marked `otherwise` gives up the runs by itself.
    whole = (each for each in puzzle.possibility if each.label == label and not each.otherwise)
    hidings = (hiding for each in whole for hiding in each.hidings(puzzle.balls))
    every_case = comb(puzzle.balls, puzzle.most_fakes) * len(puzzle.differences)
    return puzzle.cases == every_case and not any(holds(each, *run) for each in hidings for run in runs)
