"""The solver's answer for weights or bags, or someone's own numbers, as something to export."""

from abc import abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from balance_app.errors import IllegalError, LimitError
from balance_app.export.formats import PICTURES, Format
from balance_app.export.options import Options, Scope
from balance_app.export.subject import Block, Document, Figure, Paragraph, Subject, Table
from balance_app.export.weights.listing import rule_lines, table
from balance_app.export.weights.pictures import pictures
from balance_app.search import Control, Status
from balance_app.text import _, error_sentence
from balance_app.text.common import sentences
from balance_app.text.weights.results import headline, reach_lines, reason_lines
from balance_app.text.weights.statement import (
    defeat_sentence,
    limit_sentence,
    listed,
    rules_sentences,
    statement,
    title,
)
from balance_app.weights import (
    BagsPuzzle,
    Puzzle,
    Reach,
    Result,
    WeightsPuzzle,
    reach,
    to_document,
    verify,
    write_document,
)
from balance_app.weights.model.reach import check_numbers, defeat

FORMATS = Format.PDF, Format.SVG, Format.PNG, Format.MARKDOWN, Format.TEXT, Format.CSV, Format.JSON

_MOST_ROWS = 400
_MOST_CSV_ROWS = 10_000
_MOST_SETS_IN_A_PICTURE = 40


def file_stem(puzzle: Puzzle) -> str:
    return f"bags-{puzzle.bags}" if isinstance(puzzle, BagsPuzzle) else f"weights-{puzzle.heaviest}"


class _NumbersSubject(Subject):
    """Sentences, then the picture, and then the table. SVG and PNG leave that out."""

    @abstractmethod
    def _choice(self) -> tuple[Puzzle, Sequence[int]]: ...

    @abstractmethod
    def _notes(self, control: Control, *, summary: bool) -> list[str]: ...

    @property
    def title(self) -> str:
        return title(self._choice()[0])

    @property
    def file_stem(self) -> str:
        return file_stem(self._choice()[0])

    def document(self, form: Format, options: Options, control: Control) -> Document:
        summary = options.summary and form is Format.TEXT
        notes = self._notes(control, summary=summary)
        if Format.PDF not in self.formats():
            return Document(notes)
        puzzle, numbers = self._choice()
        blocks: list[Block] = []
        if (whole := _(", ").join(map(str, numbers))) != listed(numbers):
            blocks.append(Paragraph([_("In full: {numbers}").format(numbers=whole)]))
        if form in PICTURES:
            blocks.append(Figure(pictures(puzzle, numbers)))
        return Document(notes, blocks if summary else [*blocks, *self._listing(form, control)])

    def _listing(self, form: Format, control: Control) -> list[Block]:
        puzzle, numbers = self._choice()
        many = isinstance(puzzle, WeightsPuzzle) and puzzle.load_count > _MOST_ROWS
        if isinstance(puzzle, WeightsPuzzle) and many and (rule := rule_lines(puzzle, numbers)):
            return [Paragraph(rule)]
        if form in (Format.SVG, Format.PNG):
            return []
        rows, left_out = table(puzzle, numbers, _MOST_ROWS, control)
        spare = _("The table uses all the weights, with none lost.")
        lines = [spare if rows and isinstance(puzzle, WeightsPuzzle) and puzzle.spare else "", left_out]
        return [*([Paragraph([sentences(*lines)])] if any(lines) else []), *([rows] if rows else [])]

    def table(self, control: Control) -> Table:
        rows, left_out = table(*self._choice(), _MOST_CSV_ROWS, control)
        if rows is None:
            raise LimitError("There is no table, because these weights are too many and too heavy to list.")
        return rows._replace(rows=[*rows.rows, [left_out]]) if left_out else rows


@dataclass(frozen=True)
class WeightsSubject(_NumbersSubject):
    """What the solver found. Where it lists every set of weights, those are the table."""

    result: Result

    @property
    def name(self) -> str:
        return _("The solver’s answer")

    @property
    def solution(self) -> Result:
        return replace(self.result, sets=None)

    @property
    def was_stopped(self) -> bool:
        return self.result.stopped is not None or self.result.status is Status.STOPPED

    def formats(self, scope: Scope = Scope.SOLUTIONS) -> tuple[Format, ...]:
        return FORMATS if self.result.status is Status.SOLVED else (Format.TEXT, Format.JSON)

    def _choice(self) -> tuple[Puzzle, Sequence[int]]:
        return self.result.puzzle, self.result.numbers or ()

    def _notes(self, control: Control, *, summary: bool) -> list[str]:
        result = self._replayed(control)
        puzzle = sentences(statement(result.puzzle), limit_sentence(result.puzzle, result.most))
        return [puzzle, headline(result), *([] if summary else reason_lines(result))]

    def _listing(self, form: Format, control: Control) -> list[Block]:
        if self.result.sets is None:
            return super()._listing(form, control)
        sets, most = self._sets(), _MOST_SETS_IN_A_PICTURE
        if form not in (Format.SVG, Format.PNG) or len(sets.rows) <= most:
            return [sets]
        part = _("The picture has only the first {shown:,} sets.").format(shown=most)
        return [Paragraph([part]), sets._replace(rows=sets.rows[:most])]

    def table(self, control: Control) -> Table:
        return super().table(control) if self._replayed(control).sets is None else self._sets()

    def _sets(self) -> Table:
        header = [_("Weight {number}").format(number=at + 1) for at in range(self.result.cost or 0)]
        return Table(header, self.result.sets or ())

    def json(self, options: Options, control: Control) -> bytes:
        result = self._replayed(control)
        return write_document(to_document(self.solution if options.summary else result)).encode()

    def _replayed(self, control: Control) -> Result:
        """The result, once the verifier has passed it or found it too large to check."""
        with suppress(LimitError):
            if self.result.numbers and (fault := verify(to_document(self.result), control)):
                raise AssertionError(fault)
        return self.result


@dataclass(frozen=True)
class ChoiceSubject(_NumbersSubject):
    """Numbers that may fail, or be too few so far. `reached` saves working out again what weights reach."""

    puzzle: Puzzle
    numbers: Sequence[int]
    reached: Reach | None = None

    @property
    def name(self) -> str:
        return _("My weights") if isinstance(self.puzzle, WeightsPuzzle) else _("My coins")

    @property
    def title(self) -> str:
        return _("What these weights can weigh") if self._has_no_loads else super().title

    @property
    def _has_no_loads(self) -> bool:
        return self.reached is not None and self.reached.failed is None

    def formats(self, scope: Scope = Scope.SOLUTIONS) -> tuple[Format, ...]:
        unwanted = [Format.JSON] if isinstance(self.puzzle, BagsPuzzle) or self._refusal() else []
        unwanted += [] if self._has_table else [Format.CSV]
        return tuple(form for form in FORMATS if form not in unwanted)

    @property
    def _has_table(self) -> bool:
        return isinstance(self.puzzle, WeightsPuzzle) or len(self.numbers) == self.puzzle.bags

    def _choice(self) -> tuple[Puzzle, Sequence[int]]:
        return self.puzzle, self.numbers

    def _refusal(self) -> str:
        try:
            check_numbers(self.puzzle, self.numbers)
        except IllegalError as error:
            return error_sentence(error)
        return ""

    def _reach(self, control: Control) -> Reach:
        assert isinstance(self.puzzle, WeightsPuzzle)
        return self.reached or reach(self.puzzle, self.numbers, control=control)

    def _notes(self, control: Control, *, summary: bool) -> list[str]:
        puzzle, numbers = self.puzzle, self.numbers
        if refusal := self._refusal():
            so_far = _("Chosen so far: {numbers}.").format(numbers=listed(numbers)) if numbers else ""
            return [statement(puzzle), sentences(so_far, refusal)]
        if isinstance(puzzle, WeightsPuzzle):
            rules = rules_sentences(puzzle) if self._has_no_loads else statement(puzzle)
            return [rules, *reach_lines(self._reach(control))]
        taken = _("Coins taken from the bags in turn: {numbers}.").format(numbers=listed(numbers))
        found = defeat(puzzle, numbers)
        verdict = defeat_sentence(found, numbers) if found else _("Every case has a reading of its own.")
        return [statement(puzzle), taken, verdict]

    def _listing(self, form: Format, control: Control) -> list[Block]:
        return super()._listing(form, control) if self._has_table else []

    def json(self, options: Options, control: Control) -> bytes:
        return write_document(to_document(self._reach(control))).encode()
