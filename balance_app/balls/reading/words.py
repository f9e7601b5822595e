"""Turning a line into words of known kinds, and then joining each list of balls into one word."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, takewhile

from balance_app.balls.reading.places import TextSpan, at
from balance_app.balls.reading.vocabulary import CIRCLED, Atom, Phrase, Values, plain, vocabulary
from balance_app.errors import LimitError, MalformedError

_MOST_POINTED_AT = 30
_BRACKETS = set("()[]{}【】")
_LINKS = {"和", "与", ">", "=", "<"}
_OPERATORS = {"=>": "COLON", "==>": "COLON", "==": "EQUALS", "<>": "DIFFERS"}
_BEFORE_A_ROW = ("STOP", "NUMBERING", "IF", "COLON", "COMMA", "PIPE")
_ANSWERS = ("NUMBER", "LETTERS", "THE_HEAVY", "THE_LIGHT", "WHICHEVER")
_DIVIDERS = [{"/", "|", "对"}, {"vs", "versus", "against"}, {"v"}]
"""In order of preference, since V is also a ball."""
MAX_PLAN_PLACINGS = 1_000_000

Name = int | str
"""What the text calls a ball: a number or a capital letter."""

_ITEMS = {"NUMBER", "LETTERS"}
_RANGES = {"DASH", "RANGE", "TO"}
_SIGNS = {"GREATER", "EQUALS", "LESS", "DIFFERS", "THAN"}
_THOUSANDS = re.compile(
    r"(?<![0-9])[1-9][0-9]{0,2}[, ]0[0-9]{2}(?![0-9])|(?<![0-9,])[0-9]{1,2},[0-9]{3}(?!,?[0-9])"
)


@dataclass(frozen=True)
class Word:
    """A phrase of the vocabulary, or some balls. `values` are its numbers, a label's parts or ball names."""

    kind: str
    start: int
    end: int
    values: Values = ()
    meaning: str = ""


class TextLine:
    """One line, as `typed` and as plain `text`. It is `lettered` if the plan names any ball by a letter."""

    def __init__(self, number: int, typed: str, lettered: bool = True) -> None:
        self.number, self.typed, self.text = number, typed, plain(typed)
        self.capitals_may_be_balls = lettered and not self.text.isupper()

    @cached_property
    def dividing_vs(self) -> str:
        """Which of "v" and "V" divides the pans between letters. Neither, if there is a better divider."""
        atoms = vocabulary().atoms(self.text)[1:-1]
        if any(atom.text in signs for atom in atoms for signs in _DIVIDERS[:-1]):
            return ""
        if any(self.text[atom.start : atom.end] == "v" for atom in atoms):
            return "v"
        # In a sentence such as "T U V W X may be heavy" there are no pans to divide.
        right = self.text.rpartition("V")[2].rstrip(". ")
        weighs = right.isascii() and right.isupper() and ")" not in right
        return "V" if weighs and not any(atom.text in _LINKS for atom in atoms) else ""

    def place(self, start: int = 0, end: int | None = None) -> TextSpan:
        words = self.typed[start:end]
        return TextSpan(self.number, start + 1 + len(words) - len(words.lstrip()), words.strip())

    def span(self, words: Sequence[Word]) -> TextSpan:
        return self.place(words[0].start, words[-1].end)


def _numbering(line: TextLine, atoms: Sequence[Atom]) -> Phrase | None:
    """A label with no word, such as `2.`, `(a)` or `1.2`, at the start of `atoms`."""
    bracketed = len(atoms) > 1 and atoms[0].text == "("
    for end, parts in reversed(list(vocabulary().labels(atoms, bracketed)) if atoms else []):
        label = line.text[atoms[0].start : atoms[end - 1].end]
        closer, after = ([atom.text for atom in atoms[end : end + 2]] + ["", ""])[:2]
        if "-" in label and closer != ":":
            continue  # A range.
        if (closer, after) == (".", ")"):
            return Phrase(end + 2, "NUMBERING", parts)
        if _closes_a_label(line, closer, after, bracketed):
            return Phrase(end + 1, "NUMBERING", parts)
        circled = label in CIRCLED and sum(map(line.text.count, CIRCLED)) == 1
        if circled or ("." in label and not closer.isdigit() and closer not in ("v", "vs", "/")):
            return Phrase(end, "NUMBERING", parts)
    return None


def _closes_a_label(line: TextLine, closer: str, after: str, bracketed: bool) -> bool:
    """Whether `closer` ends a label. Not in `1..4`, `(1) v (2)` or `1、3 号球偏轻`, where 1 is a ball."""
    if closer == "、":
        before_a_ball = after.isdigit() or (len(after) == 1 and after.isascii())
        return not before_a_ball or (
            line.text.count("、") == 1 and any(sign in line.text for sign in "/|对v")
        )
    return closer in (")", ".", ":") and after != "." and not (bracketed and after in ("(", "/", "vs", "v"))


def scan(line: TextLine, start: int = 0, end: int | None = None, *, numbered: bool = True) -> list[Word]:
    """The words of a line, without fillers. Each ball is still a word by itself, until `ListJoiner`."""
    atoms = vocabulary().atoms(line.text[:end], start)
    words, index = [], 0
    if numbered and (label := _numbering(line, atoms)):
        index = label.end
        words.append(Word(label.kind, atoms[0].start, atoms[index - 1].end, label.values))
    spelled = set(_spelled_pans(line, atoms[index:]))
    while index < len(atoms):
        atom = atoms[index]
        # No phrase starts with two numbers, and a large plan is mostly numbers.
        if atom.is_number and index + 1 < len(atoms) and atoms[index + 1].is_number:
            words.append(Word("NUMBER", atom.start, atom.end, (int(atom.text),)))
            index += 1
            continue
        phrase = _operator(line, atoms, index, words) or vocabulary().longest(atoms, index)
        if phrase and atom not in spelled and not (atom.is_number and phrase.kind == "WEIGHTY"):
            words.append(
                Word(phrase.kind, atom.start, atoms[phrase.end - 1].end, phrase.values, phrase.meaning)
            )
            index = phrase.end
        else:
            words.append(_single(line, atoms, index, atom in spelled))
            index += 1
    return _without_fillers(line, words)


def _without_fillers(line: TextLine, words: Sequence[Word]) -> list[Word]:
    kept: list[Word] = []
    for word in reversed(words):
        after = kept[-1] if kept else word
        if word.kind == "FAKE" == after.kind and after.meaning:  # 次品就是3号 says it twice.
            kept[-1] = word
        elif word.kind == "IT_IS" and after.kind in _ANSWERS:
            kept.append(replace(word, kind="FAKE", meaning="implied"))
        elif word.kind not in ("FILLER", "IT_IS"):
            kept.append(word)
        elif line.text[word.start : word.end].isupper() and line.capitals_may_be_balls:
            kept.append(replace(word, kind="UNKNOWN"))  # BE or ON may be balls, and no mere "be" or "on".
    return kept[::-1]


def _operator(line: TextLine, atoms: Sequence[Atom], index: int, words: Sequence[Word]) -> Phrase | None:
    """An operator of several signs, such as the arrow =>. Where a table's row can start, that is outcomes."""
    start = atoms[index].start
    signs = "".join(takewhile("<=>".__contains__, line.text[start : start + 4]))
    if signs not in _OPERATORS or line.text[start - 1 : start] in "<=>":
        return None
    before = next((word.kind for word in reversed(words) if word.kind != "FILLER"), "STOP")
    return None if before in _BEFORE_A_ROW else Phrase(index + len(signs), _OPERATORS[signs], ())


def _single(line: TextLine, atoms: Sequence[Atom], index: int, spelled: bool) -> Word:
    """The word for an atom that starts no phrase."""
    atom, typed = atoms[index], line.text[atoms[index].start : atoms[index].end]
    if atom.is_number:
        return Word("NUMBER", atom.start, atom.end, (int(atom.text),))
    word = Word("UNKNOWN", atom.start, atom.end)
    before, after = (
        atoms[other] if 0 <= other < len(atoms) else Atom("", -1, -1) for other in (index - 1, index + 1)
    )
    glued = before.is_number and before.end == atom.start, after.is_number and after.start == atom.end
    if atom.text == "?" and before.text.isalpha() and before.end == atom.start and not before.is_letter:
        return replace(word, kind="IF_SO")  # As in "Balanced? Weigh 7 against 8."
    if atom.text in _BRACKETS:
        return replace(word, kind="BRACKET")
    if atom.text == "#" and glued[1]:
        return replace(word, kind="FILLER")
    if atom.text == "v" and not spelled and _divides(line, atoms, index):
        return replace(word, kind="VERSUS", end=after.end if after.text == "." else atom.end)
    bracketed = before.text == "(" and after.text == ")" and atoms[index - 2].is_number
    if atom.text in ("h", "l") and not glued[1] and (glued[0] or bracketed):
        return replace(word, kind="HEAVY" if atom.text == "h" else "LIGHT")
    if not (typed.isascii() and typed.isalpha()):
        return word
    if any(glued):  # All of b1 is not understood, and not just its b.
        return replace(
            word, start=(before if glued[0] else atom).start, end=(after if glued[1] else atom).end
        )
    if spelled or atom.is_letter or (typed.isupper() and len(set(typed)) == len(typed)):
        return replace(word, kind="LETTERS", values=tuple(typed.upper()))
    return word


def _divides(line: TextLine, atoms: Sequence[Atom], index: int) -> bool:
    """Whether this v stands between two pans, and is not the ball V."""
    if not 0 < index < len(atoms) - 1:
        return False
    if atoms[index - 1].is_number or atoms[index + 1].is_number:
        return True
    return line.text[atoms[index].start] in line.dividing_vs


def _spelled_pans(line: TextLine, atoms: Sequence[Atom]) -> Iterator[Atom]:
    """The words that spell out balls, as in FAKE / COIN: the pans are even, and no letter comes twice."""

    def typed(atom: Atom) -> str:
        return line.text[atom.start : atom.end]

    def is_word(atom: Atom) -> bool:
        return typed(atom).isascii() and typed(atom).isalpha()

    for index, atom in enumerate(atoms):
        if any(atom.text in signs for signs in [*_DIVIDERS, _LINKS]) and (
            atom.text != "v" or _divides(line, atoms, index)
        ):
            onward = index + 1 + (line.text[atom.end : atom.end + 1] == ".")
            left = list(takewhile(is_word, reversed(atoms[max(0, index - 14) : index])))
            right = list(takewhile(is_word, atoms[onward : onward + 14]))
            if any(each.is_number for each in atoms[onward + len(right) :][:1]) and len(right) == 1:
                continue  # As in "left heavy | coins 2, 3".
            for pans in (left, right), (left[:1], right[:1]):
                first, second = ("".join(map(typed, pan)) for pan in pans)
                both = first + second
                if len(first) == len(second) == len(set(both)) / 2 and (both.isupper() or both.islower()):
                    yield from pans[0] + pans[1]
                    break


def unknown(line: TextLine, words: Sequence[Word]) -> list[TextSpan]:
    """The places of the words that are not in the vocabulary. Neighbouring ones make one place."""
    spans: list[list[Word]] = []
    for before, word in pairwise([None, *words]):
        if word and word.kind in ("UNKNOWN", "WEIGHTY", "TITLE", "WEIGH_IT", "WEIGH_THEM"):
            if not (spans and spans[-1][-1] is before):
                spans.append([])
            spans[-1].append(word)
    return list(map(line.span, spans[:_MOST_POINTED_AT]))


def too_many_placings() -> LimitError:
    return LimitError("A typed plan may put at most {limit:,} balls on pans in all.", limit=MAX_PLAN_PLACINGS)


@dataclass
class ListJoiner:
    """Joins balls into lists, and remembers what the lists so far mean for later ones."""

    room: int = 3 * MAX_PLAN_PLACINGS
    """Conclusions name balls too, so there is more room than the pans may take."""
    hyphenates: bool = False
    """Whether some list is written as 1-2-3, which puts a range such as 1-4 in doubt."""
    first_range: MalformedError | None = None

    def join_lists(self, line: TextLine, words: Sequence[Word]) -> list[Word]:
        """Make each list one word: BALL, BALLS, or CHOICE if it has an "or". Brackets end a list, and go."""
        joined: list[Word] = []
        index = 0
        while index < len(words):
            if words[index].kind in _ITEMS:
                word, index = self._list(line, words, index, _pan_before(joined))
                joined.append(word)
                continue
            if meant := _spelled_out(words[index], joined):
                joined += meant
                index += 1
                continue
            if _opens_an_aside(line, words, index):
                joined.append(replace(words[index], kind="COMMA"))
            # The full stop in "v." ends no sentence.
            if words[index].kind != "BRACKET" and not (joined and words[index].end <= joined[-1].end):
                joined.append(words[index])
            index += 1
        return joined

    def check_hyphens(self) -> None:
        if self.hyphenates and self.first_range:
            raise self.first_range

    def _list(
        self, line: TextLine, words: Sequence[Word], first: int, facing: tuple[int, bool]
    ) -> tuple[Word, int]:
        names: list[Name] = []
        index, kind, comma = first, "BALLS", None
        while True:
            items, index = self._run(line, words, index)
            names += items
            joints = [word.kind for word in words[index : index + 3]] + [""] * 3
            skip = next(
                (count for count, joint in enumerate(joints) if joint not in ("COMMA", "PLUS", "OR")), 0
            )
            if joints[0] == "COMMA" and len(names) == facing[0]:
                comma = index
            if joints[skip] not in _ITEMS:
                break
            kind = "CHOICE" if "OR" in joints[:skip] else kind
            index += skip
        # In "if 1 > 2, 1 is heavy" a comma ends the right pan, which is as large as the left.
        if comma and (facing[1] or (index < len(words) and words[index].kind != "STOP")):
            names, index, kind = names[: facing[0]], comma, "BALLS"
        if found := _THOUSANDS.search(line.text, words[first].start, words[index - 1].end):
            raise line.place(*found.span()).error_quoting(
                "“{words}” could be one number or two balls. Write a number as 1000, and two balls as 1, 100."
            )
        spelled = any(len(word.values) > 1 for word in words[first:index])
        word = Word(
            "BALL" if len(names) == 1 else kind, words[first].start, words[index - 1].end, tuple(names)
        )
        if spelled and any(isinstance(name, int) for name in names):
            # Among numbers, the letters of a word must never pass for balls.
            return replace(word, kind="UNKNOWN"), index
        return replace(word, meaning="spelled" if spelled else ""), index

    def _run(self, line: TextLine, words: Sequence[Word], first: int) -> tuple[Sequence[Name], int]:
        """One item, a range such as 1-4, or a chain such as 1-2-3."""
        last = first
        while (
            last + 2 < len(words) and words[last + 1].kind in _RANGES and _alike(words[last], words[last + 2])
        ):
            last += 2
        ends = [word.values[0] for word in words[first : last + 1 : 2]]
        if last == first:
            return words[first].values, first + 1
        if len(ends) > 2 and all(word.kind == "DASH" for word in words[first + 1 : last : 2]):
            self.hyphenates = True
            return ends, last + 1
        place = line.span(words[first : first + 3])
        low, high = (end if isinstance(end, int) else ord(end) for end in ends[:2])
        if high < low:
            raise at(place, MalformedError("The range {range} runs backwards.", range=place.words))
        if high > low + 1 and words[first + 1].kind == "DASH" and not self.first_range:
            cause = MalformedError(
                "“{words}” could be a range or two balls, since other lists here are written as 1-2-3. "
                "Put spaces between balls.",
                words=place.words,
            )
            self.first_range = at(place, cause)
        self.room -= high - low
        if self.room < 0:
            raise too_many_placings()
        run = range(low, high + 1)
        return run if isinstance(ends[0], int) else list(map(chr, run)), first + 3


def _spelled_out(word: Word, before: Sequence[Word]) -> list[Word]:
    """What "weigh them" means straight after "the fake is 7 or 8", or "weigh it" after "12 is the fake"."""
    said = [each for each in before[-6:] if each.kind not in ("COMMA", "COLON", "STOP", "THEN", "AND")][-2:]
    lists = [each.values for each in said if each.kind in ("BALL", "BALLS", "CHOICE")]
    concluded = any(each.kind in ("FAKE", "AMONG", "THE_HEAVY", "THE_LIGHT") for each in said)
    if not (concluded and lists and (word.kind, len(lists[0])) in (("WEIGH_IT", 1), ("WEIGH_THEM", 2))):
        return []
    first, *others = (replace(word, kind="BALL", values=(name,)) for name in lists[0])
    return [replace(word, kind="WEIGH"), first, *[replace(word, kind="VERSUS")] * len(others), *others]


def _opens_an_aside(line: TextLine, words: Sequence[Word], index: int) -> bool:
    """Whether this bracket opens a remark, as in "1 2 v 3 9 (9 is genuine)"."""
    if line.text[words[index].start] != "(":
        return False
    within = list(takewhile(lambda word: word.kind != "BRACKET", words[index + 1 : index + 40]))
    return len(within) > 1 and within[0].kind in _ITEMS and within[-1].kind == "GENUINE"


def _alike(word: Word, other: Word) -> bool:
    return word.kind == other.kind and len(word.values) == len(other.values) == 1


def _pan_before(joined: Sequence[Word]) -> tuple[int, bool]:
    """The size of the pan that the next list faces, or 0; and whether a sign stands between them."""
    if not joined or joined[-1].kind not in {*_SIGNS, "VERSUS"}:
        return 0, False
    before = joined[-3:-6:-1] if joined[-1].kind == "THAN" else joined[-2:-5:-1]
    pan = takewhile(lambda word: word.kind in ("BALL", "BALLS", "AND", "WITH"), before)
    return sum(len(word.values) for word in pan), joined[-1].kind in _SIGNS
