"""One walk through a plan of any form: a tree, a fixed list of weighings, or branches that may stop short."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, TypeVar

from balance_app.balls.model.ballset import BallSet
from balance_app.balls.model.case import Case, Direction
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.tree import Conclusion, Path, Tree
from balance_app.balls.model.weighing import Result, Weighing
from balance_app.balls.verify import bundles, plain
from balance_app.balls.verify.faults import (
    BadAnswer,
    IllegalWeighing,
    OpenBranch,
    Pans,
    Report,
    Unfinished,
    WrongAnswer,
    WrongConclusions,
)
from balance_app.balls.verify.rules import Sides, confusion, is_right, overused, sides_of
from balance_app.errors import LimitError
from balance_app.outcomes import Outcome, Shown
from balance_app.search import Control

MOST_FOLLOWED = 1_000_000
"""The most bundles followed in all, where a few typed lines may stand for a vast tree."""

_OUTCOMES = tuple(Outcome)  # Much quicker to go through than the enum itself.

N = TypeVar("N")
"""Whatever marks a place in the plan."""


class _Cases(ABC):
    """The cases that come to one place in a plan, truly or by lies."""

    @property
    def bundle_count(self) -> int:
        return 0

    @abstractmethod
    def count(self) -> int: ...

    @abstractmethod
    def samples(self) -> Iterable[Case]:
        """Enough of them that an answer which is wrong for any is wrong for one of these."""

    @abstractmethod
    def weighed(self, sides: Sides, control: Control) -> Mapping[Shown, "_Cases"]:
        """Those that give each outcome that can occur."""


@dataclass
class _Bundled(_Cases):
    puzzle: Puzzle
    held: list[bundles.Bundle]

    @property
    def bundle_count(self) -> int:
        return len(self.held)

    def count(self) -> int:
        return bundles.count(self.held)

    def samples(self) -> Iterable[Case]:
        return bundles.samples(self.puzzle, self.held)

    def weighed(self, sides: Sides, control: Control) -> Mapping[Shown, _Cases]:
        reached = bundles.weigh(self.puzzle, sides, self.held, control)
        return {outcome: _Bundled(self.puzzle, held) for outcome, held in reached.items()}


@dataclass
class _Listed(_Cases):
    """The fast path for a plain puzzle."""

    held: list[Case]

    def count(self) -> int:
        return len(self.held)

    def samples(self) -> Iterable[Case]:
        return self.held

    def weighed(self, sides: Sides, control: Control) -> Mapping[Shown, _Cases]:
        reached = zip(_OUTCOMES, plain.weigh(sides, self.held, control), strict=True)
        return {outcome: _Listed(held) for outcome, held in reached if held}


class _Visit(NamedTuple, Generic[N]):
    """A place in a plan. `cases` is `None` if no case comes there."""

    node: N
    path: Path
    cases: _Cases | None
    is_end: bool
    fault: IllegalWeighing | None = None


class _Walk:
    def __init__(self, puzzle: Puzzle, given: Iterable[Result], control: Control) -> None:
        self._puzzle, self._control = puzzle, control
        given = list(given)
        start = bundles.after_given(puzzle, given, control)
        self._start = _Listed(plain.listed(start, control)) if puzzle.is_plain else _Bundled(puzzle, start)
        self._used = Counter(ball for weighing, _ in given for ball in weighing.left | weighing.right)
        self.case_count = self._start.count()

    def visits(
        self,
        top: N,
        sides_at: Callable[[N, Path], Sides | IllegalWeighing | None],
        below: Callable[[N, Mapping[Shown, _Cases]], dict[Shown, N]],
        *,
        limited: bool = True,
    ) -> Iterator[_Visit[N]]:
        """Every place in reading order, as far as the first illegal weighing.

        `sides_at` gives the weighing at a place, or `None` at an end. `below` gives the places to visit after
        it, knowing the cases that give each outcome. A `limited` walk keeps to `MOST_FOLLOWED`.
        """
        puzzle, followed = self._puzzle, 0
        pending: list[tuple[N, Path, _Cases | None, Counter[int]]] = [(top, (), self._start, self._used)]
        while pending:
            node, path, cases, used = pending.pop()
            if limited and cases and (followed := followed + cases.bundle_count) > MOST_FOLLOWED:
                raise LimitError(
                    "The plan is too large to check: its weighings divide the cases into over {limit:,} "
                    "sorts in all.",
                    limit=MOST_FOLLOWED,
                )
            if (sides := sides_at(node, path)) is None:
                yield _Visit(node, path, cases, True)
                continue
            if isinstance(sides, dict) and puzzle.uses:
                used = used + Counter(sides.keys())
                sides = overused(puzzle, used, sides, len(path) + 1) or sides
            if not isinstance(sides, dict):
                yield _Visit(node, path, cases, False, sides)
                return
            yield _Visit(node, path, cases, False)
            reached = cases.weighed(sides, self._control) if cases else {}
            for outcome, after in reversed(below(node, reached).items()):
                pending.append((after, (*path, outcome), reached.get(outcome), used))


def replay_tree(puzzle: Puzzle, tree: Tree, given: Iterable[Result], control: Control) -> Report:
    """Check every weighing and answer of a tree, even in the branches that no case comes to."""

    def sides_at(node: Tree | None, path: Path) -> Sides | IllegalWeighing | None:
        if node is None or isinstance(node, Case):
            return None
        return sides_of(puzzle, (node.left, node.right), len(path) + 1)

    def below(node: Tree | None, reached: Iterable[Shown]) -> dict[Shown, Tree | None]:
        return {**dict.fromkeys(reached), **({} if node is None or isinstance(node, Case) else node.below)}

    walk, worst = _Walk(puzzle, given, control), 0
    visits: Iterator[_Visit[Tree | None]] = walk.visits(tree, sides_at, below, limited=False)
    for node, path, cases, is_end, fault in visits:
        if fault:
            return Report(walk.case_count, fault=fault, path=path)
        if not is_end:
            continue
        answer = node if isinstance(node, Case) else None
        if not cases:
            if answer and not all(1 <= ball <= puzzle.balls for ball in answer.fakes + answer.genuine):
                return Report(walk.case_count, fault=BadAnswer(len(path)))
            continue
        for truth in cases.samples():
            control.tick()
            if not (answer and is_right(puzzle, answer, truth)):
                confused = answer and confusion(puzzle, cases.samples())
                return Report(walk.case_count, fault=confused or WrongAnswer(truth, answer), path=path)
            worst = max(worst, len(path))
    return Report(walk.case_count, worst)


def replay_fixed(puzzle: Puzzle, weighings: Sequence[Pans], control: Control) -> Report:
    """Every weighing must be legal, even one that comes after all the cases have been told apart."""
    walk, used, legal = _Walk(puzzle, (), control), Counter[int](), []
    for number, pans in enumerate(weighings, 1):
        if not isinstance(sides := sides_of(puzzle, pans, number), dict):
            return Report(walk.case_count, fault=sides)
        used.update(sides.keys())
        if fault := overused(puzzle, used, sides, number):
            return Report(walk.case_count, fault=fault)
        legal.append(sides)

    def sides_at(_node: None, path: Path) -> Sides | None:
        return legal[len(path)] if len(path) < len(legal) else None

    def still_open(_node: None, reached: Mapping[Shown, _Cases]) -> dict[Shown, None]:
        if len(reached) == 1:  # The weighing told nothing, as most do in a long plan.
            return dict.fromkeys(reached)
        return {outcome: None for outcome, cases in reached.items() if confusion(puzzle, cases.samples())}

    for _, path, cases, is_end, _ in walk.visits(None, sides_at, still_open):
        if is_end and cases and (confused := confusion(puzzle, cases.samples())):
            # Without lies or the like, the two cases say it all, so the report leaves out their outcomes.
            return Report(walk.case_count, len(legal), confused, () if puzzle.is_plain else path)
    return Report(walk.case_count, len(legal))


def replay_branches(
    puzzle: Puzzle,
    weighing_at: Callable[[Path], Weighing | None],
    given: Iterable[Result],
    conclusions: Mapping[Path, Sequence[Conclusion]],
    control: Control,
) -> Report:
    """Find the branches that are still open, and the `conclusions` that do not follow."""
    checked: dict[Weighing, Sides | IllegalWeighing] = {}  # A typed weighing may stand in many branches.

    def sides_at(_node: None, path: Path) -> Sides | IllegalWeighing | None:
        if not (weighing := weighing_at(path)):
            return None
        if weighing not in checked:
            checked[weighing] = sides_of(puzzle, (weighing.left, weighing.right), len(path) + 1)
        return checked[weighing]

    walk, worst, wrong, open_branches = _Walk(puzzle, given, control), 0, [], []
    for _, path, cases, is_end, fault in walk.visits(None, sides_at, lambda _, shown: dict.fromkeys(shown)):
        if fault:
            return Report(walk.case_count, fault=fault, path=path)
        assert cases
        for conclusion in conclusions.get(path, ()):
            if truth := _counterexample(conclusion, list(cases.samples())):
                wrong.append((path, conclusion, truth))
        worst = max(worst, len(path))
        if is_end and (confused := confusion(puzzle, cases.samples())):
            open_branches.append(OpenBranch(path, cases.count(), confused))
    return _branches_report(puzzle, Report(walk.case_count, worst), wrong, open_branches)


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


def _counterexample(conclusion: Conclusion, cases: list[Case]) -> Case | None:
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
