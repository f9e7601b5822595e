"""Turning each parsed sentence into the clauses that it states."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import cycle
from statistics import mode
from string import ascii_uppercase

from balance_app.balls.model.weighing import Outcome
from balance_app.balls.reading.clauses import (
    EVERY_OUTCOME,
    TILTS,
    Clause,
    Condition,
    Continues,
    Deduction,
    Force,
    Given,
    Heading,
    Jump,
    Names,
    Outcomes,
    Sizes,
    Statement,
    TableRow,
    Weighed,
)
from balance_app.balls.reading.grammar import Parsed
from balance_app.balls.reading.places import TextSpan, not_understood
from balance_app.balls.reading.words import TextLine, Word

_LEFT, _LEVEL, _RIGHT = (frozenset({outcome}) for outcome in Outcome)
_HEAVY, _LIGHT = {"HEAVY", "THE_HEAVY"}, {"LIGHT", "THE_LIGHT"}
_SIGNS = {"GREATER": _LEFT, "EQUALS": _LEVEL, "LESS": _RIGHT, "DIFFERS": TILTS}
_LISTS = ("BALL", "BALLS", "CHOICE")


@dataclass(frozen=True)
class _ClauseWords:
    """The words of one clause."""

    line: TextLine
    sentence: Sequence[Word]
    parsed: Parsed

    @property
    def words(self) -> Sequence[Word]:
        return self.sentence[self.parsed.start : self.parsed.end]

    @property
    def kinds(self) -> list[str]:
        return [word.kind for word in self.words]

    @property
    def place(self) -> TextSpan:
        return self.line.span(self.words)

    @property
    def names(self) -> Names:
        return tuple(name for word in self.words if word.kind in _LISTS for name in word.values)

    def has(self, *kinds: str) -> bool:
        return any(word.kind in kinds for word in self.words)

    def parts(self, *rules: str) -> list["_ClauseWords"]:
        return [
            _ClauseWords(self.line, self.sentence, part) for part in self.parsed.parts if part.rule in rules
        ]


def meaning(line: TextLine, sentence: Sequence[Word], parsed: Parsed) -> Clause:
    return _MEANINGS[parsed.rule](_ClauseWords(line, sentence, parsed))


def _weighing(phrase: _ClauseWords) -> Clause:
    first, second = phrase.parts("pan", "list", "spare")
    left, right = first.names, second.names
    if [kind for kind in phrase.kinds if kind in ("LEFT", "RIGHT")] == ["RIGHT", "LEFT"]:
        left, right = right, left
    aside = tuple(name for part in phrase.parts("off") for name in part.names)
    if left == right and len(left) == 1:
        raise phrase.place.error_quoting(
            "“{words}” says how many balls to weigh, but not which. Name them, as in 1 2 v 3 4."
        )
    spares = second.words[0].values[0] if second.has("SPARES") else 1 if second.has("SPARE") else len(left)
    # Uneven pans are a fault of the plan only where there is no doubt about what stands on them.
    doubtful = not phrase.has("VERSUS", "PIPE") or any(word.meaning for word in phrase.words)
    if spares != len(left) or (right and len(left) != len(right) and (doubtful or _mixed(left + right))):
        raise not_understood(phrase.place)
    if set(aside) & {*left, *right}:
        raise phrase.place.error_quoting("“{words}” has a ball both on a pan and aside.")
    return Weighed(
        phrase.place, left, right, aside, second.names if phrase.parts("known") else (), phrase.has("NEXT")
    )


def _mixed(names: Names) -> bool:
    return len(set(map(type, names))) > 1


def _shown(kinds: Sequence[str]) -> Outcomes:
    """The outcomes that one comparison stands for. Its subject is the first side named, or else the left."""
    side = next((kind for kind in kinds if kind in ("LEFT", "RIGHT")), None)
    if sign := next((kind for kind in kinds if kind in _SIGNS), None):
        outcomes = _SIGNS[sign]
    elif "BALANCED" in kinds:
        outcomes = _LEVEL
    elif "TILTED" in kinds and not side:
        outcomes = TILTS
    else:
        outcomes = _RIGHT if {*_LIGHT, "UP"} & set(kinds) else _LEFT
    if side == "RIGHT":
        outcomes = swapped(outcomes)
    return EVERY_OUTCOME - outcomes if "NOT" in kinds else outcomes


def swapped(outcomes: Outcomes) -> Outcomes:
    return frozenset(Outcome(Outcome.RIGHT_HEAVY - outcome) for outcome in outcomes)


def _outcome(phrase: _ClauseWords) -> Clause:
    words = [word for word in phrase.words if word.kind not in ("IF", "WLOG", "ROUND")]
    kinds = [word.kind for word in words]
    rounds = [word.values for word in phrase.words if word.kind == "ROUND"]
    if kinds == ["PATTERN"] and not rounds:
        outcomes = [Outcome(int(outcome)) for outcome in words[0].values]
        if len(outcomes) > 1:
            return TableRow(phrase.place, tuple(outcomes), only_side=words[0].meaning == "initials")
        return Condition(phrase.place, frozenset(outcomes), only_side=Outcome.BALANCED not in outcomes)
    choices = [choice.split() for choice in " ".join(kinds).split(" OR ")]
    twice = any(choice.count(side) > 1 for choice in choices for side in ("LEFT", "RIGHT"))
    number = rounds[0][0] if rounds else None
    if twice or "PATTERN" in kinds or isinstance(number, str):
        raise not_understood(phrase.place)
    return Condition(
        phrase.place,
        frozenset().union(*map(_shown, choices)),
        round=number,
        only_side=any(set(choice) <= {"LEFT", "RIGHT", "NOT"} for choice in choices),
        and_its_mirror=phrase.has("WLOG"),
    )


def _relation(phrase: _ClauseWords) -> Condition:
    subject, *other = (part.names for part in phrase.parts("pan", "list"))
    outcomes = _shown([kind for kind in phrase.kinds if kind not in ("LEFT", "RIGHT")])
    return Condition(phrase.place, outcomes, subject, *other[:1], and_its_mirror=phrase.has("WLOG"))  # type: ignore[arg-type,misc]


def _given(phrase: _ClauseWords) -> Clause:
    relation = _relation(phrase)
    if len(relation.outcomes) > 1:
        raise not_understood(phrase.place)
    return Given(phrase.place, relation.subject, relation.other, min(relation.outcomes))


def _cut(phrase: _ClauseWords) -> Clause:
    left, right = (part.names for part in phrase.parts("pan"))
    return Given(phrase.place, left, right, min(_shown(phrase.kinds)), cuts=True)


def _deduction(force: Force, phrase: _ClauseWords, names: Names | None) -> Deduction:
    heavy, light = () if phrase.has(*_LIGHT, "UP") else names, () if phrase.has(*_HEAVY, "DOWN") else names
    return Deduction(phrase.place, force, heavy, light)


def _suspects(phrase: _ClauseWords) -> Clause:
    return _deduction(Force.MAYBE if phrase.has("MAYBE") else Force.AMONG, phrase, phrase.names)


def _way(phrase: _ClauseWords) -> Clause:
    return _deduction(Force.NAMED if phrase.kinds == ["FAKE"] else Force.AMONG, phrase, None)


def _heading(word: Word, line: TextLine) -> Heading:
    return Heading(line.span([word]), word.kind, word.values)


def _jump(phrase: _ClauseWords) -> Clause:
    targets = (
        _heading(word, phrase.line)
        for word in phrase.words
        if word.kind in ("STEP", "CASE", "ROUND", "GO_TO")
    )
    old, new = (tuple(name for part in phrase.parts(rule) for name in part.names) for rule in ("old", "new"))
    if phrase.has("VICE_VERSA", "SWAPPED"):
        old, new = old + new, new + old
    if len(set(old)) != len(old) or len(phrase.parts("old")) != len(phrase.parts("new")):
        raise not_understood(phrase.place)
    if len({len(part.names) for part in phrase.parts("old", "new")}) > 1:
        raise not_understood(phrase.place)
    alike = not (phrase.has("GO", "GO_TO", "FLIPPED") or old)
    return Jump(phrase.place, next(targets, None), alike, phrase.has("FLIPPED"), old, new)


def _sizes(phrase: _ClauseWords) -> Clause:
    total, *groups = map(int, phrase.words[0].values)
    pan = next((size for size in groups if size and groups.count(size) > 1), None)
    if pan is None or sum(groups) != total:
        raise phrase.place.error_quoting(
            "In “{words}” the groups must add up to the total, and two of them must be equal, "
            "to go on the pans."
        )
    return Sizes(phrase.place, total, pan)


def _groups(phrase: _ClauseWords) -> Clause:
    """Three groups: of 3; of 3, 3 and 2; of 1-3, 4-6 and 7-9; or with no more said."""
    names = phrase.names
    count, *size = map(int, phrase.words[0].values or [len(names)])
    sizes = [each for each in (*size, *names) if isinstance(each, int)]
    if len(size) + len(names) == len(sizes) == count > len(set(sizes)):
        return Statement(phrase.place, {"balls": sum(sizes), "group": mode(sizes)})
    listed = list("".join(map(str, names)) if len(names) == count else map(str, names))
    total = count * size[0] if size else len(listed)
    in_order = list(map(str, range(1, len(listed) + 1))), list(ascii_uppercase[: len(listed)])
    if 0 in size or (names and not (listed in in_order and count < len(listed) == total)):
        raise not_understood(phrase.place)
    return Statement(phrase.place, {"group": max(size, default=0)} | ({"balls": total} if total else {}))


def facts(word: Word) -> dict[str, int | str]:
    """What a statement says, from its key in the vocabulary: `pan=#`, `fake=heavy` or just `fewest`."""
    numbers = cycle(word.values)  # One number may serve two facts.
    pairs = (fact.partition("=")[::2] for fact in word.meaning.split())
    return {
        key: next(numbers) if value == "#" else int(value) if value.isdigit() else value
        for key, value in pairs
    }


def _one(phrase: _ClauseWords) -> Clause:
    way = "heavy" if phrase.has(*_HEAVY) else "light" if phrase.has(*_LIGHT) else "either"
    stated: dict[str, int | str] = {"fake": way} if phrase.has(*_HEAVY, *_LIGHT, "EITHER") else {}
    if phrase.has("MAYBE") and not phrase.has("EITHER"):
        raise not_understood(phrase.place)
    return Statement(phrase.place, stated | {"fakes": 1})


_MEANINGS: dict[str, Callable[[_ClauseWords], Clause]] = {
    "label": lambda phrase: _heading(phrase.words[0], phrase.line),
    "weighing": _weighing,
    "outcome": _outcome,
    "told": _outcome,
    "relation": _relation,
    "named": _relation,
    "otherwise": lambda phrase: Condition(phrase.place, frozenset()),
    "given": _given,
    "cut": _cut,
    "answer": lambda phrase: _deduction(Force.ANSWER, phrase, phrase.names),
    "bare": lambda phrase: _deduction(Force.ANSWER, phrase, phrase.names),
    "suspects": _suspects,
    "genuine": lambda phrase: _deduction(Force.GENUINE, phrase, phrase.names),
    "tilted": lambda phrase: _deduction(Force.ON_PAN, phrase, None),
    "rest": lambda phrase: _deduction(Force.OFF_PAN, phrase, None),
    "fake": _way,
    "way": _way,
    "either_way": _way,
    "none": lambda phrase: Deduction(phrase.place, Force.ANSWER, none=True),
    "maybe_none": lambda phrase: Deduction(phrase.place, Force.MAYBE, none=True),
    "impossible": lambda phrase: Deduction(phrase.place, Force.AMONG),
    "change_pans": lambda phrase: Statement(phrase.place, {"unchecked": ""}),
    "go": _jump,
    "like": _jump,
    "continues": lambda phrase: Continues(phrase.place),
    "sizes": _sizes,
    "statement": lambda phrase: Statement(phrase.place, facts(phrase.words[0])),
    "one": _one,
    "groups": _groups,
    "naming": lambda phrase: Deduction(phrase.place, Force.EVERY, phrase.names, phrase.names),
    "extra": lambda phrase: Deduction(phrase.place, Force.EXTRA, phrase.names, phrase.names),
}
