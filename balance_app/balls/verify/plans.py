"""Verifying a tree or a fixed plan: the way in to the verifier."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from balance_app.balls.model.ballset import BallSet
from balance_app.balls.model.case import NO_FAKE, Case, Direction, Goal
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.supported_rules import SupportedRules
from balance_app.balls.model.tree import Conclusion, DigitalFork, Fork, Path, Tree
from balance_app.balls.model.weighing import Outcome, Result, Weighing
from balance_app.balls.verify import replay
from balance_app.balls.verify.faults import (
    BadAnswer,
    CalledUnsolved,
    Claims,
    Confused,
    Fault,
    OpenBranch,
    Pans,
    Report,
    Unfinished,
    WrongAnswer,
    WrongBound,
    WrongConclusions,
    WrongDepth,
    WrongFixedList,
    WrongInstrument,
)
from balance_app.balls.verify.general import Walk, replay_fixed, replay_tree, sides_of
from balance_app.balls.verify.many_cases import ManyCases
from balance_app.search import Control

_CASES_A_TICK = 2_000
_MOST_LISTED = 2_000
# Not shared with any solver, so that teaching a solver a rule never makes the verifier pass over it.
_REPLAYED = SupportedRules(
    **dict.fromkeys(("balls", "genuine", "fakes", "maybe_none", "possibility"), ...),
    **dict.fromkeys(("how_many", "ball", "pan", "lies", "uses"), ...),
    fake=("heavy", "light"),
    goal=("find", "exact", "which", "direction", "count", "genuine", "fake", "ball"),
    scale=("digital",),
)


def verify_tree(
    puzzle: Puzzle,
    tree: Tree,
    given: Iterable[Result] = (),
    claimed_weighings: int | None = None,
    control: Control | None = None,
) -> Report:
    _REPLAYED.check(puzzle)
    report = (_replay_plain if puzzle.is_plain else replay_tree)(puzzle, tree, given, control or Control())
    if not report.fault and claimed_weighings not in (None, report.worst):
        return replace(report, fault=WrongDepth(claimed_weighings, report.worst))
    return report


def _replay_plain(puzzle: Puzzle, tree: Tree, given: Iterable[Result], control: Control) -> Report:
    """Case by case, which for plain puzzles is several times as quick as by bundles."""
    cases = (ManyCases.after if puzzle.fakes == 1 else _cases_after)(puzzle, given, control)
    worst = 0
    pending: list[tuple[Tree | None, ManyCases | list[Case], int]] = [(tree, cases, 0)]
    while pending:
        node, arrived, depth = pending.pop()
        if node is None and not arrived:
            continue
        if isinstance(node, Fork):
            sides = sides_of(puzzle, (node.left, node.right), depth + 1)
            if not isinstance(sides, dict):
                return Report(len(cases), fault=sides)
            pending += zip(node.branches, _divided(sides, arrived, control), [depth + 1] * 3, strict=True)
            continue
        arrived = _listed(arrived)
        if isinstance(node, DigitalFork):
            return Report(len(cases), fault=WrongInstrument(depth + 1))
        if not arrived:
            if node is not None and not _is_allowed(puzzle, node):
                return Report(len(cases), fault=BadAnswer(depth))
            continue
        worst = max(worst, depth)
        if arrived != [node] and (fault := _leaf_fault(puzzle, node, arrived)):
            return Report(len(cases), fault=fault)
    return Report(len(cases), worst)


def _divided(
    sides: dict[int, int], arrived: ManyCases | list[Case], control: Control
) -> Sequence[ManyCases | list[Case]]:
    if isinstance(arrived, ManyCases) and len(arrived) > _MOST_LISTED:
        return arrived.weighed(sides, control)
    return _weigh(sides, _listed(arrived), control)


def _listed(arrived: ManyCases | list[Case]) -> list[Case]:
    return arrived.cases() if isinstance(arrived, ManyCases) else arrived


def verify_claims(
    puzzle: Puzzle, tree: Tree, given: Iterable[Result], claims: Claims, control: Control | None = None
) -> Report:
    """Replay the tree and hold the claims against it. A lower bound can be refuted here, but not proved."""
    control = control or Control()
    report = verify_tree(puzzle, tree, given, claims.weighings, control)
    return replace(report, fault=report.fault or _claim_fault(tree, report.worst, claims, control))


def _claim_fault(tree: Tree, worst: int, claims: Claims, control: Control) -> Fault | None:
    if claims.unsolved_by:
        return CalledUnsolved(claims.unsolved_by)
    if claims.lower_bound is None or claims.lower_bound > worst:
        return WrongBound(claims.lower_bound, worst)
    if claims.fixed is None:
        return None
    level: list[Tree] = [tree]
    for number, (left, right) in enumerate(claims.fixed[:worst], 1):
        pans = sorted(left), sorted(right)
        forks = [node for node in level if not isinstance(node, Case)]
        for fork in forks:
            control.tick()
            if (sorted(fork.left), sorted(fork.right)) != pans:
                return WrongFixedList(number)
        level = [branch for fork in forks for branch in fork.below.values()]
    return None if len(claims.fixed) == worst else WrongFixedList(min(len(claims.fixed), worst) + 1)


def verify_fixed(puzzle: Puzzle, weighings: Sequence[Pans], control: Control | None = None) -> Report:
    _REPLAYED.check(puzzle)
    control = control or Control()
    if not puzzle.is_plain:
        return replay_fixed(puzzle, weighings, control)
    cases = _every_case(puzzle, control)
    alike = [cases]
    for number, pans in enumerate(weighings, 1):
        sides = sides_of(puzzle, pans, number)
        if not isinstance(sides, dict):
            return Report(len(cases), fault=sides)
        alike = [part for group in alike for part in _weigh(sides, group, control) if len(part) > 1]
    confusions = filter(None, (_confusion(puzzle, group) for group in alike))
    return Report(len(cases), len(weighings), next(confusions, None))


def verify_branches(
    puzzle: Puzzle,
    weighing_at: Callable[[Path], Weighing | None],
    given: Iterable[Result] = (),
    conclusions: Mapping[Path, Sequence[Conclusion]] | None = None,
    control: Control | None = None,
) -> Report:
    """Replay a plan that need not name its answers, and that may be unfinished."""
    _REPLAYED.check(puzzle)
    control, conclusions = control or Control(), conclusions or {}
    if not puzzle.is_plain:
        return _general_branches(puzzle, weighing_at, Walk(puzzle, given, control), conclusions)
    cases = _cases_after(puzzle, given, control)
    worst, wrong, open_branches = 0, [], []
    legal: dict[Weighing, dict[int, int]] = {}
    pending: list[tuple[Path, list[Case]]] = [((), cases)]
    while pending:
        path, arrived = pending.pop()
        for conclusion in conclusions.get(path, ()):
            if truth := _belying(conclusion, arrived):
                wrong.append((path, conclusion, truth))
        if weighing := weighing_at(path):
            sides = legal.get(weighing) or sides_of(puzzle, (weighing.left, weighing.right), len(path) + 1)
            if not isinstance(sides, dict):
                return Report(len(cases), fault=sides, path=path)
            legal[weighing] = sides
            parts = _weigh(sides, arrived, control)
            pending += [((*path, outcome), parts[outcome]) for outcome in reversed(Outcome) if parts[outcome]]
            continue
        worst = max(worst, len(path))
        if confusion := _confusion(puzzle, arrived):
            open_branches.append(OpenBranch(path, len(arrived), confusion))
    return _branches_report(puzzle, Report(len(cases), worst), wrong, open_branches)


def _general_branches(
    puzzle: Puzzle,
    weighing_at: Callable[[Path], Weighing | None],
    walk: Walk,
    conclusions: Mapping[Path, Sequence[Conclusion]],
) -> Report:
    def pans_at(path: Path, _arrived: object) -> tuple[BallSet, BallSet] | None:
        weighing = weighing_at(path)
        return (weighing.left, weighing.right) if weighing else None

    top: Path = ()
    worst, wrong, open_branches = 0, [], []
    arrivals = walk.arrivals(
        top, pans_at, lambda path, reached: {outcome: (*path, outcome) for outcome in reached}
    )
    for _, path, arrived, weighs, fault in arrivals:
        if fault:
            return Report(walk.cases, fault=fault, path=path)
        for conclusion in conclusions.get(path, ()):
            if truth := _belying(conclusion, list(replay.samples(puzzle, arrived))):
                wrong.append((path, conclusion, truth))
        worst = max(worst, len(path))
        if not weighs and (confusion := replay.confusion(puzzle, arrived)):
            open_branches.append(OpenBranch(path, replay.count(arrived), confusion))
    return _branches_report(puzzle, Report(walk.cases, worst), wrong, open_branches)


def _branches_report(
    puzzle: Puzzle, sound: Report, wrong: list[tuple[Path, Conclusion, Case]], open_branches: list[OpenBranch]
) -> Report:
    # An answer that came too early is better explained by the two cases that it confuses.
    answered = {path for path, said, _truth in wrong if len(said.heavy | said.light) <= puzzle.most_fakes}
    for branch in open_branches:
        if branch.path in answered:
            return replace(sound, fault=branch.confused, path=branch.path)
    if wrong:
        return replace(sound, fault=WrongConclusions(tuple(wrong)))
    return replace(sound, fault=Unfinished(tuple(open_branches)) if open_branches else None)


def _belying(conclusion: Conclusion, cases: list[Case]) -> Case | None:
    """A case that the conclusion leaves out. A partial one may do so, if all that it names are suspects."""
    left_out = next((case for case in cases if not conclusion.allows(case)), None)
    if left_out and conclusion.partial:
        heavy, light = (
            BallSet(ball for case in cases if case.direction is way for ball in case.fakes)
            for way in (Direction.HEAVY, Direction.LIGHT)
        )
        if not (conclusion.heavy - heavy or conclusion.light - light):
            return None
    return left_out


def _cases_after(puzzle: Puzzle, given: Iterable[Result], control: Control) -> list[Case]:
    cases = _every_case(puzzle, control)
    for weighing, outcome in given:
        sides = dict.fromkeys(weighing.left, 1) | dict.fromkeys(weighing.right, -1)
        cases = _weigh(sides, cases, control)[outcome]
    return cases


def _every_case(puzzle: Puzzle, control: Control) -> list[Case]:
    cases = []
    directions = puzzle.directions
    for index, fakes in enumerate(combinations(range(1, puzzle.balls + 1), puzzle.most_fakes)):
        if index % _CASES_A_TICK == 0:
            control.tick()
        for direction in directions:
            cases.append(Case(fakes, direction))
    return [*cases, NO_FAKE] if puzzle.maybe_none else cases


def _weigh(sides: dict[int, int], cases: list[Case], control: Control) -> tuple[list[Case], ...]:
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


def _confusion(puzzle: Puzzle, cases: list[Case]) -> Confused | None:
    for other in cases[1:]:
        if puzzle.goal is Goal.NAME or other.fakes != cases[0].fakes:
            return Confused(cases[0], other)
    return None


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
    if confusion := _confusion(puzzle, cases):
        return confusion
    must_name = puzzle.goal is Goal.NAME and puzzle.fake is Direction.EITHER
    for truth in cases:
        direction_right = answer.direction == truth.direction or (
            answer.direction is None and not (must_name or answer.differences)
        )
        if tuple(sorted(answer.fakes)) != truth.fakes or not direction_right:
            return WrongAnswer(truth, answer)
    return None
