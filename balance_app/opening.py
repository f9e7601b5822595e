"""Opening whatever file a user brings: a game, a puzzle, homework, or a plan that was exported or typed."""

from dataclasses import dataclass
from pathlib import Path

from balance_app import salt
from balance_app.balls import Plan, PuzzleFile, load_puzzle
from balance_app.balls.check import check_exported
from balance_app.balls.formats.document import PLAN_FORMAT
from balance_app.balls.formats.puzzle_file import PUZZLE_SUFFIX
from balance_app.errors import IllegalError, MalformedError
from balance_app.files import json_format, read_text, without_fence
from balance_app.lessons.set_file import is_set, read_set
from balance_app.lessons.sets import PuzzleSet
from balance_app.lessons.workbook import WORK_FORMAT, Workbook, read_workbook
from balance_app.play.history import History
from balance_app.play.salt.game import NewSalt, SaltHistory, SaltMove, WeighSalt, salt_rule
from balance_app.play.save_file import SAVE_FORMAT, SAVE_SUFFIX, Session, read_session
from balance_app.salt.formats.document import HEADER as SALT_FORMAT
from balance_app.search import Control
from balance_app.text.balls.checking import report_sentence, unchecked_lines
from balance_app.text.salt.results import verdict_text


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


class ZipOfHomework:
    """It is read only as it is marked."""


Opened = Session | ExportedPlan | SaltHistory | TypedText | PuzzleFile | PuzzleSet | Workbook | ZipOfHomework


def open_file(path: Path, control: Control | None = None) -> Opened:
    if path.suffix.lower() == ".zip":
        return ZipOfHomework()
    text = without_fence(read_text(path))
    if is_set(text):
        return read_set(text)
    # Notepad adds a suffix of its own.
    if PUZZLE_SUFFIX in map(str.lower, path.suffixes) and not text.lstrip().startswith("{"):
        return load_puzzle(path)
    match json_format(text):
        case None if path.suffix == SAVE_SUFFIX:
            raise MalformedError("{path} is empty or damaged: it holds no saved game.", path=path)
        case None:
            from balance_app.balls.reading.typed_plan import check_typed_size  # The reader is slow to load.

            check_typed_size(text)
            return TypedText(text)
        case SAVE_FORMAT.format:
            return read_session(text, control)
        case WORK_FORMAT.format:
            return read_workbook(text)
        case PLAN_FORMAT.format:
            return _ball_plan(text, control)
        case SALT_FORMAT.format:
            return _salt_solution(text, control)
    raise MalformedError("{path} is JSON, but not a game or a plan from Balance Lab.", path=path)


def _ball_plan(text: str, control: Control | None) -> ExportedPlan:
    checked = check_exported(text, control)
    if checked.plan is None:
        raise IllegalError("The file was not opened. {fault}", fault=report_sentence(checked.report))
    return ExportedPlan(checked.plan, text, unchecked_lines(checked))


def _salt_solution(text: str, control: Control | None) -> SaltHistory:
    """The file's puzzle, with its first solution waiting as moves to redo."""
    document = salt.read_document(text)
    if document.solutions and (fault := salt.verify(document, control)):
        raise IllegalError("The file was not opened. {fault}", fault=verdict_text(document, fault))
    moves: list[SaltMove] = [NewSalt(document.puzzle, document.most_weighings)]
    for solution in salt.read_solutions(document)[:1]:
        moves += map(WeighSalt.of_step, solution.steps)
    return History.replay(salt_rule, moves)
