"""Replays the solutions in a document on an ideal balance. It shares no code with the moves or the search."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction

from balance_app.errors import UnsupportedError
from balance_app.salt.formats.document import (
    BAG,
    Document,
    PanRecord,
    SolutionRecord,
    StepRecord,
    read_masses,
)
from balance_app.salt.model.puzzle import Rules, SaltPuzzle
from balance_app.search import Control, Status, StopCause


class Flaw(Enum):
    MISSING_WEIGHT = auto()
    MISSING_HEAP = auto()
    WRONG_SOURCE = auto()
    UNBALANCED = auto()
    WRONG_POUR = auto()
    BREAKS_SPLIT_RULES = auto()
    WRONG_GROUPS = auto()
    WRONG_COUNT = auto()
    WRONG_CLAIM = auto()
    WRONG_SOLUTION_COUNT = auto()


@dataclass(frozen=True)
class SaltFault:
    """The first thing found wrong. Solutions and steps count from 1; the whole list has no number."""

    flaw: Flaw
    solution: int | None
    step: int | None = None


def verify(document: Document, control: Control | None = None) -> SaltFault | None:
    """`None` if every solution works as stated. That no shorter or further one exists is not checked."""
    puzzle = document.puzzle.read()
    if not document.solutions:
        raise UnsupportedError("This file lists no solution, so there is nothing to check.")
    control = control or Control()
    for number, solution in enumerate(document.solutions, 1):
        table = _ReplayState(puzzle)
        for step_number, step in enumerate(solution.steps, 1):
            control.tick()
            if flaw := table.weigh(step):
                return SaltFault(flaw, number, step_number)
        if flaw := table.group(solution) or _claim_flaw(document, len(solution.steps)):
            return SaltFault(flaw, number)
    distinct = len({solution.steps for solution in document.solutions})
    stated = document.solution_count
    if stated is not None and not stated == len(document.solutions) == distinct:
        return SaltFault(Flaw.WRONG_SOLUTION_COUNT, None)
    return None


def _claim_flaw(document: Document, steps: int) -> Flaw | None:
    if steps != document.weighings:
        return Flaw.WRONG_COUNT
    over_limit = document.most_weighings is not None and steps > document.most_weighings
    if not _status_fits(document) or (document.lower_bound or 0) > steps or over_limit:
        return Flaw.WRONG_CLAIM
    return None


def _status_fits(document: Document) -> bool:
    """Whether the status suits a file with solutions. A search for them all may stop after finding some."""
    if document.status is Status.STOPPED:
        return document.cause in (None, *StopCause) and document.solution_count is None
    return document.status is Status.SOLVED and not document.cause and not document.reason


def _mass_on(pan: PanRecord) -> Fraction:
    return sum(read_masses(pan.weights + pan.heaps), Fraction(pan.poured))


class _ReplayState:
    def __init__(self, puzzle: SaltPuzzle) -> None:
        self.puzzle = puzzle
        self.heaps = Counter([] if puzzle.total is None else [puzzle.total])
        self.newest = list(self.heaps)

    def weigh(self, step: StepRecord) -> Flaw | None:
        from_bag = step.take == (BAG,) and self.puzzle.total is None
        if not from_bag and (not step.take or BAG in step.take):
            return Flaw.WRONG_SOURCE
        taken = () if from_bag else read_masses(step.take)
        if Counter(read_masses(step.left.weights + step.right.weights)) - Counter(self.puzzle.weights):
            return Flaw.MISSING_WEIGHT
        if Counter(taken + read_masses(step.left.heaps + step.right.heaps)) - self.heaps:
            return Flaw.MISSING_HEAP
        if _mass_on(step.left) != _mass_on(step.right):
            return Flaw.UNBALANCED
        poured = [mass for mass in read_masses((step.left.poured, step.right.poured)) if mass]
        rest = sum(taken, Fraction(0)) - sum(poured)
        # Salt on both pans is measured only if none is held back: any equal amounts would balance.
        is_split = len(poured) == 2 and rest == 0
        is_weighing_out = len(poured) == 1 and (from_bag or rest > 0)
        if not is_split and not is_weighing_out:
            return Flaw.WRONG_POUR
        if self.puzzle.rules is Rules.SPLIT and not (is_split and self._is_plain_split(step)):
            return Flaw.BREAKS_SPLIT_RULES
        self.newest = [*poured, rest] if rest > 0 else poured
        self.heaps = self.heaps - Counter(taken) + Counter(self.newest)
        return None

    def group(self, solution: SolutionRecord) -> Flaw | None:
        groups = [read_masses(group) for group in solution.groups]
        used = Counter(heap for group in groups for heap in group)
        if used - self.heaps or tuple(map(sum, groups)) != self.puzzle.targets:
            return Flaw.WRONG_GROUPS
        return None

    def _is_plain_split(self, step: StepRecord) -> bool:
        return (
            len(step.take) == 1
            and Fraction(step.take[0]) in self.newest
            and not step.left.heaps + step.right.heaps
            and Fraction(step.left.poured) % self.puzzle.grain == 0
        )
