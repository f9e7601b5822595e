"""Opening the files that only Balls has: a puzzle, an exported plan, and a plan in the user's own words."""

from dataclasses import dataclass
from pathlib import Path

from balance_app.balls import Plan, PuzzleFile, load_puzzle
from balance_app.balls.check import check_exported
from balance_app.errors import IllegalError
from balance_app.search import Control
from balance_app.text.balls.checking import report_sentence, unchecked_lines


@dataclass(frozen=True)
class TypedText:
    """Text that is not JSON, to be checked as a typed plan."""

    text: str


@dataclass(frozen=True)
class ExportedPlan:
    plan: Plan
    document: str
    unchecked: list[str]
    """Sentences on what the file claims and no replay can prove."""


def open_puzzle(path: Path, _text: str, _control: Control) -> PuzzleFile:
    return load_puzzle(path)


def open_typed_plan(_path: Path, text: str, _control: Control) -> TypedText:
    from balance_app.balls.reading.typed_plan import check_typed_size  # The reader is slow to load.

    check_typed_size(text)
    return TypedText(text)


def open_exported_plan(_path: Path, text: str, control: Control) -> ExportedPlan:
    checked = check_exported(text, control)
    if checked.plan is None:
        raise IllegalError("The file was not opened. {fault}", fault=report_sentence(checked.report))
    return ExportedPlan(checked.plan, text, unchecked_lines(checked))
