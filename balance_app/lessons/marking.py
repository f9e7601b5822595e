"""A teacher's table of the files that pupils handed in."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath

from balance_app.errors import FileError, IllegalError, InputError
from balance_app.export.formats import Format
from balance_app.export.options import Options, Scope
from balance_app.export.subject import Subject, Table
from balance_app.export.writers import csv
from balance_app.files import replacing
from balance_app.lessons.hand_ins import find_hand_ins
from balance_app.lessons.scoring import Score, score_item
from balance_app.lessons.set_file import load_set
from balance_app.lessons.sets import PuzzleSet
from balance_app.lessons.wording import aids_phrase, awards_in_words, result_phrase, signs
from balance_app.lessons.workbook import Attempt, Workbook
from balance_app.play.marks import SLIPS
from balance_app.search import Control
from balance_app.text import _, error_sentence, ngettext
from balance_app.text.common import sentences

Cell = str | int


@dataclass(frozen=True)
class Sheet:
    """One pupil's file: a score for each item, or else the `problem` with it."""

    path: PurePath
    name: str = ""
    scores: tuple[Score, ...] = ()
    problem: InputError | None = None
    attempts: tuple[Sequence[Attempt], ...] = ()
    """Those at each item."""
    their_title: str = ""
    """That of the pupil's copy of the set."""
    lacking: frozenset[str] = frozenset()
    """The ids of the puzzles that this copy does not have."""
    unmarked: int = 0
    """How many puzzles the pupil worked on that the teacher's set does not have."""

    @property
    def difference(self) -> str:
        """Empty unless the pupil's copy differs from the set in a way that bears on the marks."""
        if not (self.lacking or self.unmarked):
            return ""
        other = _("Their set, “{title}”, has different puzzles.").format(title=self.their_title)
        template = ngettext(
            "Their work on {count} other puzzle is not marked.",
            "Their work on {count} other puzzles is not marked.",
            self.unmarked,
        )
        return sentences(other, template.format(count=self.unmarked) if self.unmarked else "")

    @property
    def summary(self) -> str:
        if self.problem:
            return _("Not marked. {cause}").format(cause=error_sentence(self.problem))
        solved = sum(score.solved for score in self.scores)
        return _("{solved} of {count} solved").format(solved=solved, count=len(self.scores))

    @property
    def whose(self) -> str:
        return f"{self.name} ({file_name(self.path)})" if self.name else file_name(self.path)

    @property
    def headline(self) -> str:
        return " · ".join(filter(None, [self.whose, self.summary, self.difference]))


@dataclass(frozen=True)
class Markbook(Subject):
    puzzles: PuzzleSet = field(default_factory=PuzzleSet)
    sheets: tuple[Sheet, ...] = ()
    passed_over: tuple[PurePath, ...] = ()
    """The files that are not homework."""

    @property
    def title(self) -> str:
        return self.puzzles.title or _("Homework")

    @property
    def file_stem(self) -> str:
        return "marks"

    def formats(self, scope: Scope = Scope.SOLUTIONS) -> tuple[Format, ...]:
        return (Format.CSV,)

    @staticmethod
    def header() -> list[str]:
        return [_("Puzzle"), _("Result"), _("Weighings"), _("Marks"), _("Help used"), _("Slips"), _("Tries")]

    def rows(self, sheet: Sheet, marks: Callable[[Score], str] = signs) -> Iterator[list[Cell]]:
        for number, (item, score) in enumerate(zip(self.puzzles.items, sheet.scores, strict=False), 1):
            yield [
                f"{number}. {item.name}",
                _("not in their set") if item.id in sheet.lacking else result_phrase(item, score),
                (score.made or "") if score.weighings is None else item.measure.in_marks(score.weighings),
                marks(score),
                aids_phrase(score.aids - SLIPS) if score.tries else "",
                aids_phrase(score.aids & SLIPS) if score.tries else "",
                score.tries,
            ]

    def table(self, control: Control) -> Table:
        def remark(words: str) -> list[Cell]:
            return ["", words, *[""] * 5]

        rows: list[list[Cell]] = []
        for sheet in self.sheets:
            cells = [remark(sheet.summary)] if sheet.problem else list(self.rows(sheet, awards_in_words))
            cells += [remark(sheet.difference)] if sheet.difference else []
            rows += ([sheet.name, *row, file_name(sheet.path)] for row in cells)
        rows += (["", *remark(passed_over_heading()), file_name(path)] for path in self.passed_over)
        return Table([_("Name"), *self.header(), _("File")], rows)

    def save_csv(self, path: Path) -> None:
        with replacing(path) as scratch:
            scratch.write_bytes(csv.write(self, Options(), Control()))


def passed_over_heading() -> str:
    return _("Passed over: not homework")


def file_name(path: PurePath) -> str:
    """An archive from another system can leave names that are not Unicode."""
    return path.as_posix().encode(errors="replace").decode()


def mark(paths: Sequence[Path], set_file: Path | None = None, control: Control | None = None) -> Markbook:
    """Mark files, folders and zip files against the teacher's set file, or else the set that most hold."""
    control = control or Control()
    found = find_hand_ins(paths, control)
    read = [(path, content) for path, content in found if content]
    if not read:
        raise FileError(
            "There is no homework from Balance Lab in {path}. Pupils save theirs with “Hand in…”.",
            path=", ".join(map(str, paths)),
        )
    held = [content.puzzles for _path, content in read if isinstance(content, Workbook)]
    puzzles = load_set(set_file) if set_file else _most_held(held)
    sheets = []
    for done, (path, content) in enumerate(read):
        control.fraction = done / len(read)
        sheets.append(_sheet(path, content, puzzles, control))
    sheets.sort(key=lambda sheet: (not sheet.name, sheet.name.casefold()))
    return Markbook(puzzles, tuple(sheets), tuple(path for path, content in found if not content))


def _most_held(held: list[PuzzleSet]) -> PuzzleSet:
    """Copies that differ only in wording count together."""
    copies, alike = Counter(held), Counter(each.rules for each in held)
    return max(copies, key=lambda each: (alike[each.rules], copies[each]), default=PuzzleSet())


def _sheet(path: PurePath, content: Workbook | InputError, puzzles: PuzzleSet, control: Control) -> Sheet:
    if isinstance(content, InputError):
        return Sheet(path, problem=content)
    sheet, theirs = Sheet(path, content.name), content.puzzles
    ids = {item.id: their_id for their_id, item in puzzles.matches_for(theirs).items()}
    try:
        if not ids:
            raise IllegalError(
                "It is for another set, with none of these puzzles: “{title}”.", title=theirs.title
            )
        if any(theirs.item(attempt.item) is None for attempt in content.attempts):
            raise IllegalError("It has a game of a puzzle that is not in the set.")
        attempts = tuple(
            content.attempts_at(ids[item.id]) if item.id in ids else [] for item in puzzles.items
        )
        scores = [score_item(*each, control) for each in zip(puzzles.items, attempts, strict=True)]
    except InputError as error:
        return replace(sheet, problem=error)
    return replace(
        sheet,
        scores=tuple(scores),
        attempts=attempts,
        their_title=theirs.title,
        lacking=frozenset(item.id for item in puzzles.items if item.id not in ids),
        unmarked=len({attempt.item for attempt in content.attempts} - set(ids.values())),
    )
