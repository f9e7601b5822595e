"""Verifying a plan for a puzzle with further rules, such as lies or different masses."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from balance_app.balls.model.ballset import BallSet
from balance_app.balls.model.case import Case
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.tree import Path, Tree
from balance_app.balls.model.weighing import Result, Shown
from balance_app.balls.verify import replay
from balance_app.balls.verify.faults import (
    BadAnswer,
    BadBall,
    IllegalWeighing,
    Overloaded,
    Overused,
    Pans,
    Report,
    UnevenPans,
    WrongAnswer,
    WrongInstrument,
)
from balance_app.balls.verify.bundles import Bundle
from balance_app.errors import LimitError
from balance_app.search import Control

MOST_FOLLOWED = 1_000_000

N = TypeVar("N")
AnyPans = Pans | tuple[BallSet, BallSet]


def sides_of(puzzle: Puzzle, pans: AnyPans, number: int) -> dict[int, int] | IllegalWeighing:
    """1 for each ball on the left and -1 for each on the right, if the weighing is legal."""
    left, right = pans
    if puzzle.digital:
        if right or not left:
            return WrongInstrument(number)
    elif len(left) != len(right) or not left:
        return UnevenPans(number, len(left), len(right))
    if puzzle.pan is not None and len(left) > puzzle.pan:
        return Overloaded(number, puzzle.pan)
    sides = dict.fromkeys(left, 1)
    sides |= dict.fromkeys(right, -1)
    if len(sides) < len(left) + len(right):
        placed = sorted([*left, *right])
        return BadBall(number, next(a for a, b in pairwise(placed) if a == b), True)
    if (stranger := min(sides)) < 1 or (stranger := max(sides)) > puzzle.balls + puzzle.genuine:
        return BadBall(number, stranger, False)
    return sides


class Arrival(NamedTuple, Generic[N]):
    """A place in a plan and the cases that come there, truly or by lies."""

    node: N
    path: Path
    arrived: list[Bundle]
    weighs: bool
    fault: IllegalWeighing | None = None


class Walk:
    def __init__(self, puzzle: Puzzle, given: Iterable[Result], control: Control) -> None:
        self._puzzle, self._control = puzzle, control
        self._start, self._used = replay.every_bundle(puzzle, control), Counter[int]()
        for weighing, outcome in given:
            sides = dict.fromkeys(weighing.left, 1) | dict.fromkeys(weighing.right, -1)
            self._start = replay.weigh(puzzle, sides, self._start, control).get(outcome, [])
            self._used.update(sides.keys())
        self.cases = replay.count(self._start)

    def arrivals(
        self,
        top: N,
        pans_at: Callable[[N, list[Bundle]], AnyPans | None],
        below: Callable[[N, Iterable[Shown]], dict[Shown, N]],
        *,
        limited: bool = True,
    ) -> Iterator[Arrival[N]]:
        """`below` gives the nodes that follow a node: at least those of the outcomes that are reached.

        The walk is `limited` where a few typed lines may stand for a vast tree.
        """
        puzzle, followed = self._puzzle, 0
        pending: list[tuple[N, Path, list[Bundle], Counter[int]]] = [(top, (), self._start, self._used)]
        while pending:
            node, path, arrived, used = pending.pop()
            if limited and (followed := followed + len(arrived)) > MOST_FOLLOWED:
                raise LimitError(
                    "The plan is too large to check: its weighings divide the cases into over {limit:,} "
                    "sorts in all.",
                    limit=MOST_FOLLOWED,
                )
            if not (pans := pans_at(node, arrived)):
                yield Arrival(node, path, arrived, False)
                continue
            sides = sides_of(puzzle, pans, len(path) + 1)
            if isinstance(sides, dict) and puzzle.uses:
                used = used + Counter(sides.keys())
                if worn := [ball for ball in sides if used[ball] > puzzle.uses]:
                    sides = Overused(len(path) + 1, worn[0], puzzle.uses)
            if not isinstance(sides, dict):
                yield Arrival(node, path, arrived, True, sides)
                return
            yield Arrival(node, path, arrived, True)
            reached = replay.weigh(puzzle, sides, arrived, self._control)
            for outcome, after in reversed(below(node, reached).items()):
                pending.append((after, (*path, outcome), reached.get(outcome, []), used))


def replay_tree(puzzle: Puzzle, tree: Tree, given: Iterable[Result], control: Control) -> Report:
    def pans_at(node: Tree | None, _arrived: list[Bundle]) -> Pans | None:
        return None if node is None or isinstance(node, Case) else (node.left, node.right)

    def below(node: Tree | None, reached: Iterable[Shown]) -> dict[Shown, Tree | None]:
        return {**dict.fromkeys(reached), **({} if node is None or isinstance(node, Case) else node.below)}

    walk, worst = Walk(puzzle, given, control), 0
    arrivals: Iterator[Arrival[Tree | None]] = walk.arrivals(tree, pans_at, below, limited=False)
    for node, path, arrived, weighs, fault in arrivals:
        if fault:
            return Report(walk.cases, fault=fault, path=path)
        if weighs:
            continue
        answer = node if isinstance(node, Case) else None
        if (
            answer
            and not all(1 <= ball <= puzzle.balls for ball in answer.fakes + answer.genuine)
            and not arrived
        ):
            return Report(walk.cases, fault=BadAnswer(len(path)))
        for truth in replay.samples(puzzle, arrived):
            control.tick()
            if not (answer and replay.is_right(puzzle, answer, truth)):
                confused = answer and replay.confusion(puzzle, arrived)
                return Report(walk.cases, fault=confused or WrongAnswer(truth, answer), path=path)
            worst = max(worst, len(path))
    return Report(walk.cases, worst)


def replay_fixed(puzzle: Puzzle, weighings: Sequence[Pans], control: Control) -> Report:
    walk, used = Walk(puzzle, (), control), Counter[int]()
    for number, pans in enumerate(weighings, 1):
        if not isinstance(sides := sides_of(puzzle, pans, number), dict):
            return Report(walk.cases, fault=sides)
        used.update(sides.keys())
        if puzzle.uses and (worn := [ball for ball in sides if used[ball] > puzzle.uses]):
            return Report(walk.cases, fault=Overused(number, worn[0], puzzle.uses))

    def pans_at(made: int, arrived: list[Bundle]) -> Pans | None:
        return weighings[made] if made < len(weighings) and replay.confusion(puzzle, arrived) else None

    for arrival in walk.arrivals(0, pans_at, lambda made, reached: dict.fromkeys(reached, made + 1)):
        if not arrival.weighs and (confused := replay.confusion(puzzle, arrival.arrived)):
            return Report(walk.cases, len(weighings), confused, arrival.path)
    return Report(walk.cases, len(weighings))
