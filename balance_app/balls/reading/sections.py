"""The plan cut into sections: a condition or a step's heading, and what is to be done there."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from balance_app.balls.reading.clauses import (
    TILTS,
    Clause,
    Condition,
    Continues,
    Deduction,
    DeductionKind,
    Given,
    Heading,
    Jump,
    Outcomes,
    Sizes,
    TableRow,
    Weighed,
)
from balance_app.balls.reading.places import TextSpan, at, not_understood
from balance_app.balls.reading.sentences import Sentence
from balance_app.errors import LimitError, MalformedError

MAX_PLAN_WEIGHINGS = 1_000

_A_SPACE = 2
"""Indentation is counted in half columns."""

_Pans = frozenset[frozenset[int | str]]


@dataclass(eq=False)
class Section:
    """A condition or a step, and what follows. Its weighings are made in turn, and only the last branches."""

    place: TextSpan
    indent: int
    condition: Condition | None = None
    opens_line: bool = False
    heading: Heading | None = None
    deductions: list[tuple[int, Deduction]] = field(default_factory=list)
    """Each with the number of weighings in this section that come before it."""
    weighings: list[Weighed] = field(default_factory=list)
    jump: Jump | None = None
    continues: bool = False
    detached: bool = False
    """Whether its first weighing stands on a later line, and no deeper than its condition."""
    branches: list[tuple[Outcomes, "Section"]] = field(default_factory=list)

    @property
    def answers(self) -> bool:
        return any(
            each.kind
            in (DeductionKind.ANSWER, DeductionKind.ON_PAN, DeductionKind.OFF_PAN, DeductionKind.NAMED)
            for _, each in self.deductions
        )

    @property
    def goes_on(self) -> bool:
        return bool(self.weighings or self.jump or self.continues)


class Sections:
    """The plan's `sections`, in the order written. One with no condition starts the plan, or a step."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        clauses = [clause for sentence in sentences for clause in sentence.clauses]
        self.sections = [Section(clauses[0].place, -1)]
        self.given: list[Given] = []
        self.rows: list[tuple[TableRow, Section]] = []
        self.before_the_cut: list[TextSpan] = []
        """What a part of a plan says about the start of the whole."""
        self.sizes = [clause for clause in clauses if isinstance(clause, Sizes)]
        self.indented = len({sentence.indent for sentence in sentences}) > 1
        self._current = self.sections[0]
        targets = [each.target for each in clauses if isinstance(each, Jump) and each.target]
        self._steps = {target.parts for target in targets if target.kind != "CASE"}
        self._compared = Counter(_pans(each) for each in clauses if isinstance(each, Condition))
        self._weighed: set[_Pans] = set()
        self._headed: dict[tuple[int | str, ...], list[tuple[Heading, Section]]] = defaultdict(list)
        self._heading: Heading | None = None
        self._last: tuple[Heading | None, Sentence] = None, sentences[0]
        """Those of the latest weighing."""
        line = 0
        for sentence in sentences:
            for clause in sentence.clauses:
                if isinstance(clause, Heading):
                    self._add_heading(clause)
                else:
                    self._add(clause, sentence, opens_line=line != sentence.line)
                    line = sentence.line
        if self._heading:
            raise not_understood(self._heading.place)

    def target(self, wanted: Heading) -> Section:
        """The section that a jump names. "Case 2" is not "step 2", but either may be written as a bare 2."""
        headed = self._headed[wanted.parts]
        found = {each for heading, each in headed if heading.kind == wanted.kind} or {
            each
            for heading, each in headed
            if heading.kind == "NUMBERING" or "CASE" not in (heading.kind, wanted.kind)
        }
        if len(found) != 1:
            cause = MalformedError(
                "“{words}” must name exactly one part of the plan.", words=wanted.place.words
            )
            raise at(wanted.place, cause)
        return found.pop()

    def _add_heading(self, heading: Heading) -> None:
        """Of two headings in a row, as in "Case 1, weighing 2", the case counts."""
        if not (self._heading and self._heading.kind == "CASE" != heading.kind):
            self._heading = heading

    def _add(self, clause: Clause, sentence: Sentence, opens_line: bool) -> None:
        heading, self._heading = self._heading, None
        if heading and heading.kind != "CASE" and heading.parts in self._steps:
            # "3. If they balance" is a branch, but "Step 3. If 1 > 2" starts a step with its weighing.
            starts = not isinstance(clause, Condition) or (heading.kind == "STEP" and clause.other)
            heading = self._open_step(heading) if starts else heading
        match clause:
            case Condition():
                self._add_condition(clause, heading, sentence, opens_line)
            case Weighed():
                self._add_weighing(clause, heading, sentence)
            case Deduction():
                self._add_deduction(clause, sentence, opens_line)
            case TableRow():
                self._current = Section(clause.place, sentence.indent)
                self.rows.append((clause, self._current))
            case Given() if self._before_plan:
                self.given.append(clause)
                if clause.cuts:
                    self.before_the_cut += [each.place for _made, each in self._current.deductions]
                    self._current.deductions.clear()
            case Jump() if not self._current.goes_on:
                self._current.jump = clause
            case Continues() if not self._current.jump:
                self._current.continues = True
            case Sizes():
                pass
            case _:
                raise not_understood(clause.place)

    @property
    def _before_plan(self) -> bool:
        previews = all(each.preview for each in self._current.weighings)
        return len(self.sections) == 1 and not self.rows and previews

    def _open_step(self, heading: Heading) -> Heading:
        current = self._current
        if not self._before_plan:
            if current.condition and not (current.goes_on or current.answers):
                current.jump = Jump(heading.place, heading)
            self._current = Section(heading.place, -1)
            self.sections.append(self._current)
        self._headed[heading.parts].append((heading, self._current))
        return heading

    def _add_condition(
        self, condition: Condition, heading: Heading | None, sentence: Sentence, opens_line: bool
    ) -> None:
        if self._is_result(condition, sentence):
            self.given.append(
                Given(condition.place, condition.subject, condition.other, min(condition.outcomes))
            )
            return
        if self._implies_its_weighing(condition):
            self._add_weighing(Weighed(condition.place, condition.subject, condition.other), None, sentence)
        last = self._last[1]
        vague = not (condition.subject or condition.round) and len(self._current.weighings) > 1
        if vague and sentence.line != last.line and sentence.indent <= last.indent:
            raise ambiguous(condition.place)
        self._current = Section(condition.place, sentence.indent, condition, opens_line, heading)
        self.sections.append(self._current)
        if heading:
            self._headed[heading.parts].append((heading, self._current))

    def _is_result(self, condition: Condition, sentence: Sentence) -> bool:
        """Whether it reports a result to go on from, as `1 2 > 3 4` does alone at the top of a text."""
        alone = not sentence.announces and all(
            isinstance(each, Condition | Heading) for each in sentence.clauses
        )
        once = bool(condition.other) and len(condition.outcomes) == self._compared[_pans(condition)] == 1
        return alone and once and self._before_plan and not self._current.weighings

    def _implies_its_weighing(self, condition: Condition) -> bool:
        """In a branch that has weighed nothing yet, "if 1 > 2" needs no "weigh 1 against 2" before it."""
        current = self._current
        if not condition.other or current.goes_on or current.answers:
            return False
        if current.condition and _pans(current.condition) == _pans(condition):
            return False
        return not (current.deductions and _pans(condition) in self._weighed)

    def _add_weighing(self, weighed: Weighed, heading: Heading | None, sentence: Sentence) -> None:
        current = self._current
        if (
            current.weighings
            and current.weighings[-1].preview
            and _pans(current.weighings[-1]) == _pans(weighed)
        ):
            current.weighings.pop()
        if not current.weighings:
            current.detached = sentence.line != current.place.line and sentence.indent <= current.indent
        if not self._belongs_here(weighed, heading, sentence):
            raise unattached(weighed)
        if len(current.weighings) == MAX_PLAN_WEIGHINGS:
            raise LimitError("The limit for a typed plan is {limit:,} weighings.", limit=MAX_PLAN_WEIGHINGS)
        if weighed.genuine:
            said_genuine = Deduction(weighed.place, DeductionKind.GENUINE, weighed.genuine, weighed.genuine)
            current.deductions.append((len(current.weighings), said_genuine))
        current.weighings.append(weighed)
        self._weighed.add(_pans(weighed))
        self._last = heading, sentence

    def _belongs_here(self, weighed: Weighed, heading: Heading | None, sentence: Sentence) -> bool:
        """Whether the weighing clearly continues the current section."""
        current, (last_heading, last) = self._current, self._last
        if current.jump or current.continues or self.rows:
            return False
        if not current.weighings:
            # After branches that only say what is known, the next weighing may be meant for them all.
            before = self.sections[-2] if current.detached else None
            return not (
                before and before.condition and before.deductions and not (before.goes_on or before.answers)
            )
        if current.condition and sentence is not last and sentence.indent <= current.indent:
            return False
        # Smaller weighings, set further in, look like a tree whose outcomes were left out.
        further_in = sentence.indent - last.indent
        if further_in > 0 and further_in != _A_SPACE and len(weighed.left) < len(current.weighings[-1].left):
            return False
        return not heading or (not self._steps and _continues_numbering(heading, last_heading, current))

    def _add_deduction(self, deduction: Deduction, sentence: Sentence, opens_line: bool) -> None:
        current = self._current
        # On a line of its own, after a branch that is done, "1 2 heavier" may be the next condition.
        stands_alone = (
            opens_line and sentence.indent <= current.indent and deduction.kind is DeductionKind.ANSWER
        )
        made = sum(not each.preview for each in current.weighings)
        if made and deduction.kind is DeductionKind.ON_PAN:
            self._add_condition(Condition(deduction.place, TILTS), None, sentence, opens_line=False)
            self._current.deductions.append((0, deduction))
        elif made and deduction.kind is DeductionKind.GENUINE:
            current.deductions.append((made - 1, deduction))
        elif made or current.jump or current.continues or (stands_alone and current.deductions):
            raise deduction.place.error_quoting(
                "After which outcome does “{words}” hold? Put an “if” before it."
            )
        else:
            current.deductions.append((0, deduction))


def _pans(clause: Condition | Weighed) -> _Pans:
    pans = (clause.left, clause.right) if isinstance(clause, Weighed) else (clause.subject, clause.other)
    return frozenset(map(frozenset, pans))


def _continues_numbering(heading: Heading, earlier: Heading | None, section: Section) -> bool:
    """Whether a weighing's heading follows from the one before. Cases such as 2a and 2b are no sequence."""
    (part, *more), before = heading.parts, earlier.parts[-1] if earlier else None
    if more or heading.kind == "CASE":
        return False
    if isinstance(part, str):
        return isinstance(before, str) and part in (before + "i", chr(ord(before[0]) + 1))
    if isinstance(before, int):
        return part > before or (part == before == 1 and heading.kind == "NUMBERING")
    return part == len(section.weighings) + 1 or section.condition is not None


def unattached(weighed: Weighed) -> MalformedError:
    return weighed.place.error_quoting(
        "It is not clear when to weigh “{words}”. Put an outcome before it, such as “If they balance:”."
    )


def ambiguous(place: TextSpan) -> MalformedError:
    return place.error_quoting(
        "“{words}” could be about more than one weighing. Indent each branch under its weighing, "
        "or number the cases 1, 1a, 1b."
    )
