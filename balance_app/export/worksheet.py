"""A worksheet of several puzzles, and writing any handout with its answer key beside it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from os.path import lexists
from pathlib import Path
from typing import NamedTuple, Self

from balance_app import balls, salt
from balance_app.balls import Method, Plan, Puzzle
from balance_app.errors import LimitError, UnsupportedError
from balance_app.export.balls import exercise as ball_exercise
from balance_app.export.formats import Format
from balance_app.export.options import Options
from balance_app.export.salt import exercise as salt_exercise
from balance_app.export.salt.subject import salt_title
from balance_app.export.sheet import Section, SheetBuilder, SheetSubject
from balance_app.export.subject import Subject
from balance_app.export.writing import check_worksheet_names, render
from balance_app.files import file_stem, replacing
from balance_app.salt import SaltPuzzle, SaltResult
from balance_app.search import Control, Status
from balance_app.text import _
from balance_app.text.balls.plans import given_sentence
from balance_app.text.balls.statement import puzzle_statement, puzzle_title
from balance_app.text.common import sentences, weighings
from balance_app.text.nouns import Noun
from balance_app.text.salt.weighings import puzzle_text, rules_sentence

MOST_PUZZLES = 50

AnyPuzzle = Puzzle | SaltPuzzle | Plan | SaltResult
"""One that is solved already keeps its plan or its first solution, and its limit on weighings."""


class Exercise(NamedTuple):
    """A puzzle as a teacher set it. With no `weighings` it has the fewest, and with no `noun` the sheet's."""

    puzzle: AnyPuzzle
    title: str = ""
    weighings: int | None = None
    story: str = ""
    noun: Noun | None = None
    ask_fewest: bool = False
    method: Method = Method.OPTIMAL


@dataclass(frozen=True)
class Worksheet(SheetSubject):
    """With no `heading`, it is named after its last puzzle, which is also the one to `warm_up` for."""

    heading: str
    puzzles: Sequence[AnyPuzzle | Exercise]
    ask_fewest: bool = False
    """Of every puzzle. An exercise's own limit is then left out: one that stayed would mark its puzzle."""
    warm_up: bool = False
    in_words: bool = False
    """Whether the key tells a plan in words even where sizes would do."""
    noun: Noun = Noun.BALLS

    def __post_init__(self) -> None:
        if not 0 < len(self.puzzles) <= MOST_PUZZLES:
            raise LimitError("A worksheet holds from 1 to {limit} puzzles.", limit=MOST_PUZZLES)

    @property
    def has_noun(self) -> bool:  # type: ignore[override]
        return any(isinstance(_rules_of(each), Puzzle) and not each.noun for each in self._exercises)

    def with_noun(self, noun: Noun) -> Self:
        return replace(self, noun=noun)

    @property
    def name(self) -> str:
        return _("Its answer key") if self.answers else _("A worksheet on this puzzle")

    @property
    def title(self) -> str:
        return self.heading or self._name(self._exercises[-1])

    @property
    def own_stem(self) -> str:
        if self.heading:
            return file_stem(self.heading)
        rules = _rules_of(self._exercises[-1])
        return f"{self.noun}-{rules.balls}-worksheet" if isinstance(rules, Puzzle) else "salt-worksheet"

    @property
    def _exercises(self) -> list[Exercise]:
        given = [each if isinstance(each, Exercise) else Exercise(each) for each in self.puzzles]
        return (
            [each._replace(weighings=None, ask_fewest=True) for each in given] if self.ask_fewest else given
        )

    def solved(self, control: Control) -> Self:
        exercises = [each._replace(puzzle=_solution(each, control)) for each in self._exercises]
        for each in exercises:
            _check(_solution(each, control), ask_fewest=each.ask_fewest)
        last, easier = _rules_of(exercises[-1]), list[AnyPuzzle]()
        if self.warm_up:
            easier += (
                ball_exercise.warm_ups(last) if isinstance(last, Puzzle) else salt_exercise.warm_ups(last)
            )
        found = (_solution(Exercise(puzzle), control) for puzzle in easier)
        first = [Exercise(each, _("Warm-up"), noun=exercises[-1].noun) for each in found if each.weighings]
        return replace(self, puzzles=[*first, *exercises], warm_up=False)

    def sections(self, sheet: SheetBuilder, control: Control) -> Iterator[Section]:
        found = [_solution(each, control) for each in self._exercises]
        if any(each.weighings is None for each in found):  # Said once, or it would point to the one.
            yield Section([sheet.paragraph(_("If a puzzle cannot be done, explain why."))])
        if sheet.answers and any(each.weighings for each in found):
            yield Section(
                [sheet.paragraph(_("Each plan is one of the right answers. A pupil may well find another."))]
            )
        if any(isinstance(each, Plan) and each.puzzle.is_plain for each in found):
            yield ball_exercise.counting_block(sheet)
        salt_asked = set()
        for number, (exercise, each) in enumerate(zip(self._exercises, found, strict=True), 1):
            name = _("{number}) {title}").format(number=number, title=self._name(exercise))
            allowed, noun = _allowed(each, ask_fewest=exercise.ask_fewest), exercise.noun or self.noun
            limit = _("You have {weighings}.").format(weighings=weighings(allowed)) if allowed else ""
            opening = [sheet.heading(name)] if found[1:] else []
            opening += map(sheet.paragraph, filter(None, exercise.story.splitlines()))
            opening.append(sheet.paragraph(sentences(*_statement(each, noun), limit)))
            if isinstance(each, Plan):
                opening += ball_exercise.ball_questions(each, noun, sheet)
            elif (kit := (each.puzzle.total, each.puzzle.weights, each.puzzle.unit)) not in salt_asked:
                salt_asked.add(kit)
                opening += salt_exercise.salt_questions(each.puzzle, sheet)
            if allowed is None:
                fewest = "–" if each.weighings is None else each.weighings
                opening.append(
                    sheet.question(_("What is the fewest weighings that are sure to do it?"), fewest)
                )
            first, *rest = self._working(each, allowed, noun, sheet, control)
            yield Section([*opening, *first.parts], first.lines)
            yield from rest

    def _working(
        self, found: Plan | SaltResult, allowed: int | None, noun: Noun, sheet: SheetBuilder, control: Control
    ) -> Iterator[Section]:
        if isinstance(found, SaltResult) and sheet.answers:
            yield from salt_exercise.salt_key(found, sheet, control)
        elif isinstance(found, SaltResult):
            yield salt_exercise.salt_blank(allowed, sheet)
        elif sheet.answers:
            yield from ball_exercise.ball_key(found, noun, sheet, control, in_words=self.in_words)
        else:
            yield ball_exercise.ball_blank(found, allowed, noun, sheet)

    def _name(self, exercise: Exercise) -> str:
        rules = _rules_of(exercise)
        return exercise.title or (
            puzzle_title(rules, exercise.noun or self.noun)
            if isinstance(rules, Puzzle)
            else salt_title(rules)
        )


def worksheet_on(subjects: Sequence[Subject]) -> Worksheet | None:
    """On the first of them that is a solved puzzle."""
    solutions = (subject.solution for subject in subjects)
    return next(
        (Worksheet("", [each], warm_up=True) for each in solutions if isinstance(each, Plan | SaltResult)),
        None,
    )


def _check(found: Plan | SaltResult, *, ask_fewest: bool) -> None:
    if found.weighings is None and found.status is Status.STOPPED:
        raise UnsupportedError("The search was stopped, so a worksheet would have no answer.")
    if ask_fewest and isinstance(found, Plan) and found.weighings and not found.optimal:
        raise UnsupportedError("This plan is not proved to be the shortest, so a sheet cannot ask for that.")


def _allowed(found: Plan | SaltResult, *, ask_fewest: bool) -> int | None:
    """What the sheet tells. A search that failed within its limit found no fewest to ask for."""
    if ask_fewest and found.weighings is not None:
        return None
    return found.weighings if found.most_weighings is None else found.most_weighings


def _statement(found: Plan | SaltResult, noun: Noun) -> list[str]:
    if isinstance(found, SaltResult):
        return [puzzle_text(found.puzzle), rules_sentence(found.puzzle.rules)]
    return [puzzle_statement(found.puzzle, None, noun), *(f"{given_sentence(each)}." for each in found.given)]


def _rules_of(exercise: Exercise) -> Puzzle | SaltPuzzle:
    return exercise.puzzle.puzzle if isinstance(exercise.puzzle, Plan | SaltResult) else exercise.puzzle


def _solution(exercise: Exercise, control: Control) -> Plan | SaltResult:
    puzzle, limit = exercise.puzzle, exercise.weighings
    if isinstance(puzzle, Puzzle):
        return balls.solve(puzzle, exercise.method, most_weighings=limit, control=control)
    return salt.solve(puzzle, limit, control=control) if isinstance(puzzle, SaltPuzzle) else puzzle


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
