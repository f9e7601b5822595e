"""From results to documents, and from documents back to solutions."""

from collections.abc import Sequence
from fractions import Fraction

from balance_app.salt.formats.document import (
    BAG,
    HEADER,
    Document,
    PanRecord,
    PuzzleRecord,
    SolutionRecord,
    StepRecord,
    read_masses,
    write_masses,
)
from balance_app.salt.model.masses import format_mass
from balance_app.salt.model.moves import Pan, Solution, Step
from balance_app.salt.solvers.bounds import Obstacle
from balance_app.salt.solvers.solver import SaltResult


def to_document(
    result: SaltResult,
    *,
    summary: bool = False,
    levels: Sequence[int] | None = None,
    reason: str | None = None,
) -> Document:
    return Document(
        HEADER.format,
        HEADER.version,
        PuzzleRecord.of(result.puzzle),
        result.status,
        result.weighings,
        result.lower_bound,
        cause="arithmetic" if isinstance(result.reason, Obstacle) else result.reason and result.reason.value,
        reason=reason,
        most_weighings=result.most_weighings,
        solution_count=len(result.solutions) if result.all_shortest else None,
        levels=None if levels is None else tuple(levels),
        solutions=None if summary else tuple(map(_solution_record, result.solutions)),
    )


def _solution_record(solution: Solution) -> SolutionRecord:
    steps = tuple(
        StepRecord(write_masses(step.take) or (BAG,), _pan_record(step.left), _pan_record(step.right))
        for step in solution.steps
    )
    return SolutionRecord(steps, tuple(map(write_masses, solution.groups)))


def read_solutions(document: Document) -> tuple[Solution, ...]:
    """The solutions as they are written. Only `verify` says whether they are right."""
    return tuple(
        Solution(tuple(map(_read_step, solution.steps)), tuple(map(read_masses, solution.groups)))
        for solution in document.solutions or ()
    )


def _pan_record(pan: Pan) -> PanRecord:
    return PanRecord(write_masses(pan.weights), write_masses(pan.heaps), format_mass(pan.poured))


def _read_step(step: StepRecord) -> Step:
    heaps = tuple(source for source in step.take if source != BAG)
    return Step(read_masses(heaps), _read_pan(step.left), _read_pan(step.right))


def _read_pan(pan: PanRecord) -> Pan:
    return Pan(read_masses(pan.weights), read_masses(pan.heaps), Fraction(pan.poured))
