"""Joining the balls in a line into lists."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from balance_app.balls.reading.places import at
from balance_app.balls.reading.words import TextLine, Word
from balance_app.errors import LimitError, MalformedError

MAX_PLAN_PLACINGS = 1_000_000

Name = int | str
"""What the text calls a ball: a number or a capital letter."""

_ITEMS = {"NUMBER", "LETTERS"}
_RANGES = {"DASH", "RANGE", "TO"}
_SIGNS = {"GREATER", "EQUALS", "LESS", "DIFFERS", "THAN"}
_THOUSANDS = re.compile(
    r"(?<![0-9])[1-9][0-9]{0,2}[, ]0[0-9]{2}(?![0-9])|(?<![0-9,])[0-9]{1,2},[0-9]{3}(?!,?[0-9])"
)


def too_many_placings() -> LimitError:
    return LimitError("A typed plan may put at most {limit:,} balls on pans in all.", limit=MAX_PLAN_PLACINGS)


@dataclass
class Gatherer:
    """Keeps what the lists so far mean for those to come."""

    room: int = 3 * MAX_PLAN_PLACINGS
    """Conclusions name balls too, so there is more room than the pans may take."""
    hyphenates: bool = False
    """Whether some list is written as 1-2-3, which puts a range such as 1-4 in doubt."""
    first_range: MalformedError | None = None

    def gather(self, line: TextLine, words: Sequence[Word]) -> list[Word]:
        """A list becomes one BALL, BALLS, or a CHOICE if it has an "or". Brackets end a list, and go."""
        gathered: list[Word] = []
        index = 0
        while index < len(words):
            if words[index].kind in _ITEMS:
                word, index = self._list(line, words, index, _pan_before(gathered))
                gathered.append(word)
                continue
            if meant := _spelled_out(words[index], gathered):
                gathered += meant
                index += 1
                continue
            if _opens_an_aside(line, words, index):
                gathered.append(replace(words[index], kind="COMMA"))
            # The full stop in "v." ends no sentence.
            if words[index].kind != "BRACKET" and not (gathered and words[index].end <= gathered[-1].end):
                gathered.append(words[index])
            index += 1
        return gathered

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
    """As in "1 2 v 3 9 (9 is genuine)"."""
    if line.text[words[index].start] != "(":
        return False
    within = list(takewhile(lambda word: word.kind != "BRACKET", words[index + 1 : index + 40]))
    return len(within) > 1 and within[0].kind in _ITEMS and within[-1].kind == "GENUINE"


def _alike(word: Word, other: Word) -> bool:
    return word.kind == other.kind and len(word.values) == len(other.values) == 1


def _pan_before(gathered: Sequence[Word]) -> tuple[int, bool]:
    """The size of the pan that the next list faces, or 0; and whether a sign stands between them."""
    if not gathered or gathered[-1].kind not in {*_SIGNS, "VERSUS"}:
        return 0, False
    before = gathered[-3:-6:-1] if gathered[-1].kind == "THAN" else gathered[-2:-5:-1]
    pan = takewhile(lambda word: word.kind in ("BALL", "BALLS", "AND", "WITH"), before)
    return sum(len(word.values) for word in pan), gathered[-1].kind in _SIGNS
