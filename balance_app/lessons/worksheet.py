"""A worksheet of puzzles from any game, and writing a sheet with its answer key beside it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count
from os.path import lexists
from pathlib import Path
from typing import Any, NamedTuple, Self

from balance_app.errors import LimitError, UnsupportedError
from balance_app.export.exercise import Exercise, Finding, Solved, WorksheetParts
from balance_app.export.formats import Format
from balance_app.export.options import Options
from balance_app.export.sheet import Section, SheetBuilder, SheetSubject
from balance_app.export.subject import Subject
from balance_app.export.writing import check_worksheet_names, render
from balance_app.files import file_stem, replacing
from balance_app.lessons.set_file import course
from balance_app.lessons.sets import Item, PuzzleSet
from balance_app.play.kinds import kind_of_puzzle
from balance_app.search import Control
from balance_app.text import _
from balance_app.text.common import sentences
from balance_app.text.wording import worded, wording

MOST_PUZZLES = 50


def parts_for(puzzle: object) -> WorksheetParts[Any, Any]:
    return kind_of_puzzle(puzzle).worksheet_parts


class _SolvedExercise(NamedTuple):
    exercise: Exercise
    parts: WorksheetParts[Any, Any]
    solved: Solved
    finding: Finding

    @property
    def allowed(self) -> int | None:
        """The limit that the sheet tells, or `None` if it asks for the fewest."""
        # A search that failed within its limit found no fewest to ask for.
        if self.exercise.ask_fewest and self.finding.needed is not None:
            return None
        return self.finding.needed if self.finding.limit is None else self.finding.limit

    def check(self) -> None:
        if self.finding.stopped:
            raise UnsupportedError("The search was stopped, so a worksheet would have no answer.")
        if self.exercise.ask_fewest and self.finding.needed and not self.finding.proved_fewest:
            raise UnsupportedError(
                "This answer is not proved to use the fewest, so a sheet cannot ask for that."
            )


@contextmanager
def _in_its_terms(exercise: Exercise) -> Iterator[None]:
    puzzle = _puzzle_of(exercise)
    with worded(noun=exercise.noun or wording().noun), parts_for(puzzle).worded(puzzle, exercise):
        yield


def _puzzle_of(exercise: Exercise) -> object:
    return exercise.puzzle.puzzle if isinstance(exercise.puzzle, Solved) else exercise.puzzle


def _solve(exercise: Exercise, control: Control) -> _SolvedExercise:
    """There is no search if the exercise already holds a solver's result."""
    given, parts = exercise.puzzle, parts_for(_puzzle_of(exercise))
    solved = given if isinstance(given, Solved) else parts.solve(given, exercise, control)
    return _SolvedExercise(exercise._replace(puzzle=solved), parts, solved, parts.finding(solved))


@dataclass(frozen=True)
class Worksheet(SheetSubject):
    """Numbered puzzles, each with questions and room to solve it."""

    heading: str
    """If empty, the sheet is named after its last puzzle."""
    puzzles: Sequence[object]
    """Each is an `Exercise`, a puzzle of any game, or a solver's result."""
    ask_fewest: bool = False
    """Ask it of every puzzle. An exercise's own limit is left out: one that stayed would mark its puzzle."""
    warm_up: bool = False
    """Whether to begin with easier puzzles that lead up to the last."""
    in_words: bool = False
    """Whether the key tells a plan in words even where sizes would do."""

    def __post_init__(self) -> None:
        if not 0 < len(self.puzzles) <= MOST_PUZZLES:
            raise LimitError("A worksheet holds from 1 to {limit} puzzles.", limit=MOST_PUZZLES)

    @property
    def has_noun(self) -> bool:  # type: ignore[override]
        return any(parts_for(_puzzle_of(each)).has_noun and not each.noun for each in self._exercises)

    @property
    def fewest_option(self) -> str:
        """What to call `ask_fewest`, in words that are true of every puzzle."""
        puzzles = map(_puzzle_of, self._exercises)
        first, *others = {parts_for(puzzle).fewest_option(puzzle) for puzzle in puzzles}
        return _("Ask for the fewest") if others else first

    @property
    def name(self) -> str:
        return _("Its answer key") if self.answers else _("A worksheet")

    @property
    def title(self) -> str:
        return self.heading or self._name(self._exercises[-1])

    @property
    def own_stem(self) -> str:
        if self.heading:
            return file_stem(self.heading)
        puzzle = _puzzle_of(self._exercises[-1])
        return parts_for(puzzle).file_stem(puzzle)

    @property
    def _exercises(self) -> list[Exercise]:
        given = [each if isinstance(each, Exercise) else Exercise(each) for each in self.puzzles]
        return (
            [each._replace(weighings=None, ask_fewest=True) for each in given] if self.ask_fewest else given
        )

    def solved(self, control: Control) -> Self:
        items = [_solve(each, control) for each in self._exercises]
        for item in items:
            item.check()
        last = items[-1]
        easier = last.parts.warm_ups(last.solved.puzzle) if self.warm_up else []
        warm_ups = [_solve(Exercise(each, _("Warm-up"), noun=last.exercise.noun), control) for each in easier]
        items[:0] = [each for each in warm_ups if each.finding.needed]
        return replace(self, puzzles=[item.exercise for item in items], warm_up=False)

    def sections(self, sheet: SheetBuilder, control: Control) -> Iterator[Section]:
        items = [_solve(each, control) for each in self._exercises]
        if any(item.finding.needed is None for item in items):  # Said once, or it would point to the one.
            yield Section([sheet.paragraph(_("If a puzzle cannot be done, explain why."))])
        if sheet.answers and any(item.finding.needed for item in items):
            caveat = _("Where a puzzle has several right answers, this key shows one of them.")
            yield Section([sheet.paragraph(caveat)])
        for parts in dict.fromkeys(item.parts for item in items):
            yield from parts.introduction([item.solved for item in items if item.parts is parts], sheet)
        for index, item in enumerate(items):
            name = _("{number}) {title}").format(number=index + 1, title=self._name(item.exercise))
            heading = [sheet.heading(name)] if len(items) > 1 else []
            earlier = [each.solved for each in items[:index] if each.parts is item.parts]
            with _in_its_terms(item.exercise):
                first, *rest = self._exercise_sections(item, earlier, sheet, control)
            yield Section([*heading, *first.parts], first.lines)
            yield from rest

    def _exercise_sections(
        self, item: _SolvedExercise, earlier: Sequence[Solved], sheet: SheetBuilder, control: Control
    ) -> list[Section]:
        """The story, the puzzle and its questions stay on one page with the start of the solution."""
        exercise, parts, solved, finding = item
        allowed = item.allowed
        limit = parts.limit_sentence(solved.puzzle, allowed) if allowed else ""
        opening = [sheet.paragraph(line) for line in exercise.story.splitlines() if line]
        opening.append(sheet.paragraph(sentences(*parts.statement(solved), limit)))
        opening += parts.questions(solved, earlier, sheet)
        if allowed is None:
            opening.append(
                sheet.question(
                    parts.fewest_question(solved.puzzle), "–" if finding.needed is None else finding.needed
                )
            )
        if sheet.answers:
            first, *rest = parts.key(solved, sheet, control, in_words=self.in_words)
        else:
            first, rest = parts.working_space(solved, allowed, sheet), []
        return [Section([*opening, *first.parts], first.lines), *rest]

    def _name(self, exercise: Exercise) -> str:
        puzzle = _puzzle_of(exercise)
        with _in_its_terms(exercise):
            return exercise.title or parts_for(puzzle).title(puzzle)


def worksheet_on(subjects: Sequence[Subject]) -> Worksheet | None:
    """A worksheet, with warm-ups, on the first of the subjects that shows a solver's result."""
    solved = (Exercise(each.solution, groups=each.groups) for each in subjects if each.solution is not None)
    return next((Worksheet("", [each], warm_up=True) for each in solved), None)


def export_worksheet(
    sheet: SheetSubject,
    path: Path | str,
    options: Options | None = None,
    control: Control | None = None,
    *,
    key: Path | str | None = None,
) -> Path:
    """Write the sheet, and its answers to `key` or else to a new file beside it. Returns the key's path."""
    control, path = control or Control(), Path(path)
    key = Path(key) if key else _free_name(path)
    check_worksheet_names(path, key)
    sheet = sheet.solved(control)
    contents = [render(each, Format.PDF, options, control) for each in (sheet, sheet.key)]
    with replacing(path) as sheet_scratch, replacing(key) as key_scratch:
        for scratch, content in zip((sheet_scratch, key_scratch), contents, strict=True):
            scratch.write_bytes(content)
        control.tick()
    return key


def _free_name(path: Path) -> Path:
    stem = _("{sheet}-answers").format(sheet=path.stem)
    names = (path.parent / f"{stem}{f'-{turn}' * (turn > 1)}.pdf" for turn in count(1))
    return next(name for name in names if not lexists(name))


def worksheet_of(puzzles: PuzzleSet) -> Worksheet:
    return Worksheet(puzzles.title, [_exercise_of(item) for item in puzzles.items])


def worksheet_of_item(item: Item) -> Worksheet:
    """If it asks for the fewest weighings, so do the warm-ups."""
    exercise = _exercise_of(item)._replace(ask_fewest=False)
    return Worksheet("", [exercise], ask_fewest=not item.tells_weighings, warm_up=True)


def _exercise_of(item: Item) -> Exercise:
    title = sentences(item.name, _("(all weighings chosen in advance)")) if item.fixed else item.title
    method = "fixed" if item.fixed else ""
    # A challenge's own words tell a pupil what to drag and press.
    text = "" if any(item.text == each.text for each in course().items) else item.text
    return Exercise(
        item.puzzle,
        title,
        item.weighings,
        text,
        item.noun,
        not item.tells_weighings,
        method,
        item.groups,
    )
