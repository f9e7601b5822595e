"""A whole text as sentences, with its title, its notes and its closing remark set apart."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import dropwhile, islice, pairwise, takewhile

from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.reading import layout
from balance_app.balls.reading.clauses import Clause, Condition, Heading, Statement, TableRow, Weighed
from balance_app.balls.reading.labels import names_in
from balance_app.balls.reading.places import (
    TextSpan,
    at,
    may_be_a_rule,
    no_divider,
    not_a_platter,
    not_understood,
    places_of,
)
from balance_app.balls.reading.sentences import Sentence, SentenceParser, facts, read_sentences
from balance_app.balls.reading.statements import is_rule
from balance_app.balls.reading.vocabulary import vocabulary
from balance_app.balls.reading.words import ListJoiner, TextLine, Word, scan
from balance_app.errors import InputError, LimitError, MalformedError
from balance_app.search import Control

MAX_PLAN_LINES = 10_000
MAX_PLAN_NUMBERS = 150_000
MAX_PLAN_WORDS = 60_000

_MOST_UNREAD_LINES = 20
_MOST_LINES_TO_MEND = 3
_MOST_LETTERS_TO_MEND = 16
_MOST_NUMBERS_IN_A_TITLE = 3
_LONGEST_REMARK = 160
_NUMBER = re.compile(r"[0-9]+,?")
_WORD = re.compile(r"[A-Za-z]+|(?<![0-9]),|[^0-9,\s│├└─]")
_NOTE = re.compile(r"\s#\s.*")
_DECORATION = re.compile(r"\s*((```|~~~)\w*|[-=_,;|:*\s]*[-_,;|*][-=_,;|:*\s]*|={4,}|={2,}(?=\s*$))?\s*")
_BEFORE_A_PLATTER = ("NUMBERING", "STEP", "ROUND", "WEIGH", "COLON")
_OWN_COMMAND = "balance-app verify"
_OF_RULES = {"STATEMENT", "ONE", "MAYBE_NONE", "EXTRA"}
_OF_THE_FAKE = {"HEAVY", "LIGHT", "EITHER", "GENUINE", "NONE"}
_HARMLESS = {
    *("UNKNOWN", "TITLE", "STATEMENT", "FAKE", "EITHER", "AMONG", "NUMBER", "LETTERS", "VERSUS"),
    *("COMMA", "COLON", "DASH", "STOP", "BRACKET", "AND", "WITH", "TO", "THEN"),
}


@dataclass
class ParsedText:
    sentences: list[Sentence] = field(default_factory=list)
    title: list[TextSpan] = field(default_factory=list)
    notes: list[TextSpan] = field(default_factory=list)
    closing: TextSpan | None = None

    @property
    def heading(self) -> str:
        return " ".join(place.words for place in self.title)

    @property
    def clauses(self) -> Iterator[Clause]:
        return (clause for sentence in self.sentences for clause in sentence.clauses)


def parse_text(text: str, control: Control, *, digital: bool = False) -> ParsedText:
    """Read every line. Raises `MalformedError` with the places of all that was not understood."""
    parsed = _read(_lines(text, lettered=False), control, digital)
    if any(isinstance(name, str) for name in names_in(parsed.clauses)):
        return _read(_lines(text, lettered=True), control, digital)
    return parsed


def _read(lines: list[TextLine], control: Control, digital: bool) -> ParsedText:
    # A full statement of the puzzle names its own instrument.
    reader = _LineReader(layout.uses_initials(lines), digital and not any(map(states_the_puzzle, lines[:2])))
    if len(lines) > 1 and reader.read_export_title(lines[0], lines[1]):
        del lines[0]
    errors: list[MalformedError] = []
    for line in lines:
        control.tick()
        try:
            reader.read(line, last=line is lines[-1])
        except MalformedError as error:
            errors.append(error)
            if len(errors) == _MOST_UNREAD_LINES:
                break
    if reader.left_pan:
        errors.append(not_understood(reader.left_pan.place))
    if errors:
        errors[0].values["places"] = tuple(place for error in errors for place in places_of(error))
        if "kinds" in errors[0].values:
            few = len(errors) <= _MOST_LINES_TO_MEND
            errors[0].values["kinds"] = _kinds_around(places_of(errors[0])[0], lines) if few else None
        raise errors[0]
    reader.joiner.check_hyphens()
    reader.check_notes()
    _check_remarks(reader.parsed, reader.remarks)
    _check_line_numbers(reader.parsed)
    return reader.parsed


def _kinds_around(place: TextSpan, lines: Sequence[TextLine]) -> set[str] | None:
    """The kinds of the words in the sentence at `place`, if enough are known to suggest a similar form."""
    line = next(line for line in lines if line.number == place.line)
    start = max(line.text.rfind(sign, 0, place.column - 1) for sign in ".;") + 1
    words = list(takewhile(lambda word: word.kind != "STOP", scan(line, start, start + _LONGEST_REMARK)))
    unknown = sum(columns for word in words if word.kind == "UNKNOWN" for columns in _widths(line, word))
    return {word.kind for word in words} if unknown <= _MOST_LETTERS_TO_MEND else None


def _widths(line: TextLine, word: Word) -> Iterator[int]:
    """A Chinese character says about as much as three letters."""
    return (1 if letter.isascii() else 3 for letter in line.text[word.start : word.end])


def _lines(text: str, lettered: bool) -> list[TextLine]:
    typed = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    if len(typed) > MAX_PLAN_LINES:
        raise LimitError("The limit for a typed plan is {limit:,} lines.", limit=MAX_PLAN_LINES)
    limits = (_NUMBER, MAX_PLAN_NUMBERS), (_WORD, MAX_PLAN_WORDS)
    if any(next(islice(counted.finditer(text), most, None), None) for counted, most in limits):
        raise LimitError(
            "A typed plan may have at most {numbers:,} numbers, and {words:,} words and signs.",
            numbers=MAX_PLAN_NUMBERS,
            words=MAX_PLAN_WORDS,
        )
    quoted = len(typed) > 1 and all(line.startswith(">") for _number, line in typed)
    lines = (TextLine(number, " " + line[1:] if quoted else line, lettered) for number, line in typed)
    return [
        line for line in lines if not _DECORATION.fullmatch(line.text[:200]) or line.text[200:].strip("-=| ")
    ]


class _LineReader:
    def __init__(self, uses_initials: bool, digital: bool) -> None:
        self.parsed, self.joiner = ParsedText(), ListJoiner()
        self.remarks: list[TextSpan] = []
        """The lines passed over that have no word such as "plan" to mark them as a title."""
        self._uses_initials = uses_initials
        self._digital = digital
        self._notes: list[tuple[TextLine, int]] = []
        """Those that are passed over, each with the column at which it starts."""
        self._columns: layout.Columns | None = None
        self.left_pan: Weighed | None = None
        self._splits_pans = False
        self._parser = SentenceParser()
        self._begun = False
        """Whether the plan itself has begun, so that there can be no more titles."""

    def read_export_title(self, line: TextLine, following: TextLine) -> bool:
        """Take the line as a title if it stands above the program's own statement of a puzzle.

        A line that is wholly understood as rules, or that has a weighing, is not a title.
        """
        if not states_the_puzzle(following):
            return False
        statement, title = self._clauses(following), self._clauses(line)
        if statement and not any(isinstance(each, Statement) and "goal" in each.facts for each in statement):
            return False
        if title and (all(map(is_rule, title)) or any(isinstance(each, Weighed) for each in title)):
            return False
        self.parsed.title.append(line.place(_after_hashes(line)))
        return True

    def _clauses(self, line: TextLine) -> list[Clause]:
        """Empty if the line is not understood."""
        with suppress(InputError):
            return [
                clause
                for each in self._parse_line(line, _after_hashes(line), None, 0)[0]
                for clause in each.clauses
            ]
        return []

    def read(self, line: TextLine, last: bool) -> None:
        start, indent = layout.margin(line)
        if columns := layout.Columns.of(line, start):
            self._columns = columns
            return
        hashes = len(line.text[start:]) - len(line.text[start:].lstrip("#"))
        # Neither #1 nor a spreadsheet's #N/A starts a note.
        after = line.text[start + 1 : start + 2].strip()
        if hashes == 1 and not (after.isdigit() or (after and self._columns)):
            self._read_note(line, start + 1)
            return
        start += hashes if hashes > 1 else 0
        if self._read_pan(line, start, indent):
            return
        note = _NOTE.search(line.text, start)
        end = note.start() if note else None
        try:
            self._keep(*(self._platter(line, start, end) or self._parse_line(line, start, end, indent)))
        except MalformedError as error:
            if (self._begun and not last) or not self._pass_over(line, start, end):
                raise self._refusal(error, line, start, end) from None
        if note:
            self.parsed.notes.append(line.place(note.start()))
            self._notes.append((line, line.text.index("#", note.start()) + 1))

    def _refusal(self, error: MalformedError, line: TextLine, start: int, end: int | None) -> MalformedError:
        """The error to raise. If the line may be a rule, it must not suggest making the line a note."""
        words = scan(line, start, start + _LONGEST_REMARK, numbered=False)
        kinds = {word.kind for word in words}
        if not self._begun and kinds & _OF_RULES and "VERSUS" not in kinds and not states_the_puzzle(line):
            return may_be_a_rule(line.place(start, end))
        return not_a_platter(line.place(start, end)) if self._digital else error

    def _platter(
        self, line: TextLine, start: int, end: int | None
    ) -> tuple[list[Sentence], ListJoiner] | None:
        """Read a digital scale's weighing: a list of balls, perhaps after the number of its line."""
        if not self._digital:
            return None
        joiner = replace(self.joiner)
        words = joiner.join_lists(line, scan(line, start, end))
        listed = [
            word
            for word in dropwhile(lambda word: word.kind in _BEFORE_A_PLATTER, words)
            if word.kind not in ("AND", "COMMA")
        ]
        names = tuple(name for word in listed for name in word.values)
        if (
            names
            and all(word.kind in ("BALL", "BALLS") for word in listed)
            and all(isinstance(name, int) for name in names)
        ):
            return [Sentence(line.number, 0, (Weighed(line.span(listed), names, ()),))], joiner
        return None

    def _read_pan(self, line: TextLine, start: int, indent: int) -> bool:
        """Read `Left: 1 2 3`, or the `Right: 4 5 6` that must come on the next line."""
        left, self.left_pan = self.left_pan, None
        if not left and not line.text[start:].lower().lstrip().startswith(("left", "左")):
            return False
        words = replace(self.joiner).join_lists(line, scan(line, start))
        kinds = [word.kind for word in words if word.kind not in ("COLON", "WEIGH")]
        if left:
            right = words[-1].values if kinds in (["RIGHT", "BALL"], ["RIGHT", "BALLS"]) else ()
            if len(right) != len(left.left):
                raise not_understood(left.place)
            self._keep([Sentence(left.place.line, indent, (replace(left, right=right),))], self.joiner)
            self._splits_pans = True
        # Elsewhere, "left: 1" says which ball is the fake if the left pan sinks.
        elif kinds == ["LEFT", "BALLS"] or (kinds == ["LEFT", "BALL"] and self._splits_pans):
            self.left_pan = Weighed(line.span(words), words[-1].values, ())
        return bool(left or self.left_pan)

    def _parse_line(
        self, line: TextLine, start: int, end: int | None, indent: int
    ) -> tuple[list[Sentence], ListJoiner]:
        joiner = replace(self.joiner)
        words = layout.with_patterns(joiner.join_lists(line, self._words(line, start, end)))
        if not self._begun and [word.kind for word in words[:2]] == ["TITLE", "COLON"] and words[2:]:
            words = words[2:]
        return read_sentences(line, words, indent, self._parser), joiner

    def _words(self, line: TextLine, start: int, end: int | None) -> Sequence[Word]:
        if self._uses_initials and (pattern := layout.initials(line, start)):
            return [pattern, *scan(line, pattern.end, end, numbered=False)]
        row = self._columns.row(line, start) if self._columns else None
        return row or layout.with_wide_space(line, scan(line, start, end))

    def _keep(self, sentences: list[Sentence], joiner: ListJoiner) -> None:
        self.joiner = joiner
        self.parsed.sentences += sentences
        self._begun |= any(not isinstance(clause, Statement) for each in sentences for clause in each.clauses)

    def _read_note(self, line: TextLine, start: int) -> None:
        """Read a line that starts with #. An exported fixed plan has its rules and table in such notes."""
        try:
            sentences, joiner = self._parse_line(line, start, None, 0)
        except InputError:
            if states_the_puzzle(line):
                raise
            sentences, joiner = [], self.joiner
        clauses = [clause for each in sentences for clause in each.clauses if not isinstance(clause, Heading)]
        heads = len(clauses) == 1 or any(isinstance(clause, Weighed) for clause in clauses)
        if heads and isinstance(clauses[0], Condition):
            cause = MalformedError("This could be a note or a branch. Remove the #, or the whole line.")
            raise at(line.place(), cause)
        is_row = clauses and isinstance(clauses[0], Condition | TableRow)
        if is_row or (
            clauses
            and all(isinstance(each, Statement) or (is_rule(each) and not self._begun) for each in clauses)
        ):
            self._keep(sentences, joiner)
        elif line.text[start:].strip():
            (self.parsed.notes if self.parsed.sentences else self.parsed.title).append(line.place(start))
            self._notes.append((line, start))

    def check_notes(self) -> None:
        """Refuse a note that may state a rule. Only among the weighings is one free to speak of the fake."""
        plan = [each.line for each in self.parsed.sentences if not all(map(is_rule, each.clauses))]
        for line, start in self._notes:
            if _OWN_COMMAND in line.text:
                continue
            words = scan(line, start, numbered=False)
            inside = bool(plan) and plan[0] <= line.number <= plan[-1]
            if not inside and _is_harmless(line, words, closing=False):
                self._take_mentions(line, line.place(start), words)
            elif _may_be_a_rule(line, words, inside):
                raise may_be_a_rule(line.place(start))

    def _pass_over(self, line: TextLine, start: int, end: int | None) -> bool:
        """Take the line for a title or a remark, if none of its words could be part of a plan."""
        place = line.place(start, end)
        words = scan(line, start, end, numbered=False) if len(place.words) <= _LONGEST_REMARK else []
        if not _is_harmless(line, words, closing=self._begun):
            return False
        self._take_mentions(line, place, words)
        self.remarks += [place] * all(word.kind != "TITLE" for word in words)
        if self._begun:
            self.parsed.closing = place
        else:
            self.parsed.title.append(place)
        return True

    def _take_mentions(self, line: TextLine, place: TextSpan, words: Sequence[Word]) -> None:
        """Record the rules that a title mentions, as in "The 12 coins problem", as unsure statements.

        They set no rule, but the plan gets a verdict only if they agree with the rules.
        """
        stated = [facts(word) for word in words if word.kind == "STATEMENT"]
        stated += [{"fake": "either"} for word in words if word.kind == "EITHER"]
        of_rules = any(key in Puzzle.__struct_fields__ for each in stated for key in each)
        if of_rules and any(word.kind in ("UNKNOWN", "LETTERS") for word in words):
            raise may_be_a_rule(place)
        self.parsed.sentences += [
            Sentence(line.number, 0, (Statement(place, each, sure=False),)) for each in stated
        ]


def _after_hashes(line: TextLine) -> int:
    return len(line.text) - len(line.text.lstrip("# "))


def _may_be_a_rule(line: TextLine, note: Sequence[Word], inside: bool) -> bool:
    kinds = {word.kind for word in note}
    atoms = {atom.text for atom in vocabulary().atoms(line.text, line.text.index("#"))}
    if kinds & _OF_RULES or atoms & vocabulary().rule_words:
        return True
    return not inside and bool(kinds & _OF_THE_FAKE or atoms & vocabulary().topics)


def states_the_puzzle(line: TextLine) -> bool:
    """Whether the line starts as the program's own statement of a puzzle does: "12 balls look alike"."""
    atoms = vocabulary().atoms(line.text[:200], _after_hashes(line))
    first = vocabulary().longest(atoms, 0)
    return first is not None and "whole" in first.meaning


def _is_harmless(line: TextLine, words: Sequence[Word], closing: bool) -> bool:
    """Whether it can be passed over: "Homework 12/3" can, but not "Wiegh 1 v 2" or "The scale sticks"."""
    kinds = {word.kind for word in words}
    if not kinds & {"UNKNOWN", "TITLE", "LETTERS"} or not kinds <= _HARMLESS:
        return False
    if any((word.kind, after.kind) == ("NUMBER", "FAKE") for word, after in pairwise(words)):
        return False
    dividers = {line.text[word.start : word.end] for word in words if word.kind == "VERSUS"}
    sides = [word.kind for word in words if word.kind in ("UNKNOWN", "VERSUS")]
    atoms = {atom.text for atom in vocabulary().atoms(line.text)}
    if "UNKNOWN" in sides[:1] and "UNKNOWN" in sides[-1:] and (dividers or atoms & vocabulary().topics):
        return False
    names = [word.values for word in words if word.kind in ("NUMBER", "LETTERS")]
    balls = [name for name in names if dividers or name not in (("A",), ("I",))]
    if closing:
        return not (balls or dividers)
    if "TITLE" in kinds and dividers <= {"/"}:
        return len(balls) <= _MOST_NUMBERS_IN_A_TITLE
    return len(balls) <= (0 if dividers else 1)


def _check_remarks(parsed: ParsedText, remarks: Sequence[TextSpan]) -> None:
    """Refuse a title that looks like a weighing with no divider, as MADO LIKE does above METO / FIND."""
    weighings = [each.left + each.right for each in parsed.clauses if isinstance(each, Weighed)]
    names = {name for pans in weighings for name in pans}
    for place in remarks if weighings else ():
        letters = [letter.upper() for letter in place.words if letter.isalpha() and letter != "v"]
        familiar = len(names.intersection(letters)) >= len(letters) / 3 > 0
        if familiar and abs(len(letters) - len(weighings[0])) <= 1 and len(set(letters)) == len(letters):
            raise no_divider(place)


def _check_line_numbers(parsed: ParsedText) -> None:
    """Refuse lines such as `1 1 2 v 3 4` and `2 1 3 v 2 4`, which seem to begin with their own numbers."""
    weighings = [each for each in parsed.clauses if isinstance(each, Weighed) and each.right]
    numbered = (
        each.left[0] == number and len(each.left) == len(each.right) + 1
        for number, each in enumerate(weighings, 1)
    )
    if len(weighings) > 1 and all(numbered):
        raise weighings[0].place.error_quoting(
            "“{words}” may begin with the number of its line. If so, put a full stop after each such number."
        )
