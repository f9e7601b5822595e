"""Turning the words of a line into sentences, and each sentence into the clauses that it states.

A sentence is parsed by resources/reading/grammar.lark, and `_MEANINGS` makes a clause from each rule. The
parser sees only the kinds of the words, so the thousands of similar lines in a large plan are parsed once.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import cycle, groupby, pairwise
from statistics import mode
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any, NamedTuple

from balance_app.assets import RESOURCES
from balance_app.balls.reading.clauses import (
    EVERY_OUTCOME,
    TILTS,
    Clause,
    Condition,
    Continues,
    Deduction,
    DeductionKind,
    Given,
    Heading,
    Jump,
    Names,
    Outcomes,
    Sizes,
    Statement,
    TableRow,
    Weighed,
    swapped,
)
from balance_app.balls.reading.places import TextSpan, no_divider, not_understood
from balance_app.balls.reading.words import TextLine, Word, unknown
from balance_app.errors import LimitError
from balance_app.outcomes import Outcome

if TYPE_CHECKING:
    import lark

MAX_VARIED_WORDS = 1_000

_MOST_WORDS_A_SENTENCE = 60
_GAPS = {"COMMA", "COLON", "THEN", "PIPE", "DASH"}
_LEFT, _LEVEL, _RIGHT = (frozenset({outcome}) for outcome in Outcome)
_HEAVY, _LIGHT = {"HEAVY", "THE_HEAVY"}, {"LIGHT", "THE_LIGHT"}
_SIGNS = {"GREATER": _LEFT, "EQUALS": _LEVEL, "LESS": _RIGHT, "DIFFERS": TILTS}
_LISTS = ("BALL", "BALLS", "CHOICE")


@dataclass(frozen=True)
class Sentence:
    line: int
    indent: int
    clauses: tuple[Clause, ...]
    announces: bool = False
    """Whether it has an "if" or ends in a colon, and so cannot be a mere report of a result."""


class Parsed(NamedTuple):
    """A rule of the grammar, the words from `start` up to `end` that it covers, and the rules within it."""

    rule: str
    start: int
    end: int
    parts: tuple["Parsed", ...]


class SentenceParser:
    """Parses the sentences of one text, and limits the work that they may take."""

    def __init__(self) -> None:
        self._seen: set[tuple[str, ...]] = set()
        self._words = 0

    def parse(self, kinds: tuple[str, ...]) -> tuple[Parsed, ...] | None:
        """The clauses of a sentence, or `None` unless it can be parsed in exactly one way."""
        if len(kinds) > _MOST_WORDS_A_SENTENCE:
            return None
        # The time to parse a sentence grows faster than its length.
        self._words += 0 if kinds in self._seen else len(kinds) * (1 + len(kinds) // 20)
        self._seen.add(kinds)
        if self._words > MAX_VARIED_WORDS:
            raise LimitError(
                "A typed plan may have at most {limit:,} words in sentences that are worded differently.",
                limit=MAX_VARIED_WORDS,
            )
        return _parse(kinds)


def read_sentences(
    line: TextLine, words: Sequence[Word], indent: int, parser: SentenceParser
) -> list[Sentence]:
    words, reason = _without_reason(line, words)
    if places := unknown(line, words):
        error = not_understood(places[0])
        error.values["places"] = tuple(places)
        raise error
    sentences = []
    for part in _split(words):
        kinds = tuple(word.kind for word in part)
        parsed = parser.parse(kinds)
        if parsed is None and kinds == ("BALLS",):
            raise no_divider(line.span(part))
        if parsed is None:
            raise not_understood(line.span(part))
        announces = bool({"IF", "IF_SO", "WLOG"} & set(kinds)) or kinds[-1] in _GAPS
        sentences.append(Sentence(line.number, indent, _clauses(line, part, parsed), announces))
    return sentences + [
        Sentence(line.number, indent, (Statement(each, {"unchecked": ""}),)) for each in reason
    ]


def _without_reason(line: TextLine, words: Sequence[Word]) -> tuple[Sequence[Word], list[TextSpan]]:
    """Split off the argument after "2 weighings cannot be enough:". The claim is checked, but not that."""
    kinds = [word.kind for word in words]
    weighs = any(kind == "VERSUS" and after.startswith("BALL") for kind, after in pairwise(kinds))
    if kinds[:2] == ["STATEMENT", "COLON"] and "beyond" in facts(words[0]) and words[2:] and not weighs:
        return words[:1], [line.place(words[1].end)]
    return words, []


def _split(words: Sequence[Word]) -> list[list[Word]]:
    """The sentences. One ends at a full stop, after "… next", and where a table's cell starts a weighing."""
    parts: list[list[Word]] = [[]]
    for before, word in zip([None, *words], words, strict=False):
        after_next = before and before.kind == "NEXT" and len(parts[-1]) > 1
        if word.kind == "STOP" or after_next or (word.kind == "ROUND" and before and before.kind == "PIPE"):
            parts.append([])
        if word.kind != "STOP":
            parts[-1].append(word)
    return [part for part in parts if any(word.kind not in _GAPS for word in part)]


def _clauses(line: TextLine, words: Sequence[Word], parsed: Sequence[Parsed]) -> tuple[Clause, ...]:
    rules = [each for each in parsed if each.rule != "or"]
    if [each.rule for each in rules[-3:]] == ["tilted", "bare", "told"]:  # "…, or 3 if they balance"
        rules[-2:] = rules[-1], rules[-2]
    clauses = [meaning(line, words, each) for each in rules]
    first = next((index for index, clause in enumerate(clauses) if not isinstance(clause, Heading)), None)
    if first is None:
        return tuple(clauses)
    heading = clauses[first - 1] if first else None
    clauses[first] = _opening(clauses[first], heading, words, rules[first], clauses[first + 1 :])
    deduced = [isinstance(clause, Deduction) for clause in clauses]
    ors = [sum(rule.end <= each.start for rule in rules) for each in parsed if each.rule == "or"]
    if any(deduced[max(0, index - 1) : index + 1] != [True, True] for index in ors):
        raise not_understood(line.span(words))
    clauses = list(_jumps(line, _rows(line, clauses)))
    # "Weigh 3 against 4, if they balance." must not make a branch of the next sentence.
    trails = len(clauses) > first + 1 and isinstance(clauses[-1], Condition | TableRow)
    if trails and words[-1].kind not in ("COLON", "THEN"):
        raise not_understood(line.span(words))
    return tuple(_alternatives(line, clauses) if ors else clauses)


def _opening(
    clause: Clause, heading: Clause | None, words: Sequence[Word], parsed: Parsed, rest: Sequence[Clause]
) -> Clause:
    """The first clause, as a condition if it is one that lacks its "if", such as `C heavier: …`."""
    kinds = [word.kind for word in words[parsed.start : parsed.end + 1]]
    match clause, heading:
        case Condition(), Heading(place, "ROUND", (int(number),)) if kinds[0] != "IF":
            return clause if place.words[-1] in ":：.)-" else replace(clause, round=number)
        case Deduction(heavy=heavy, light=light), _ if parsed.rule == "answer" and "FAKE" not in kinds:
            heads = kinds[-1] == "COLON" or (isinstance(heading, Heading) and heading.kind == "CASE")
            if heads and not any(isinstance(each, TableRow | Condition) for each in rest[:1]):
                outcome = Outcome.LEFT_HEAVY if heavy else Outcome.RIGHT_HEAVY
                return Condition(clause.place, frozenset({outcome}), heavy or light or ())
    return clause


def _joined(line: TextLine, clauses: Sequence[Clause]) -> TextSpan:
    last = clauses[-1].place
    return line.place(clauses[0].place.column - 1, last.column - 1 + len(last.words))


def _rows(line: TextLine, clauses: Sequence[Clause]) -> list[Clause]:
    """Join outcomes that stand side by side into a row of a table. Its answer may stand before it."""
    joined: list[Clause] = []
    for _plain, group in groupby(clauses, lambda each: isinstance(each, Condition) and not each.subject):
        run = list(group)
        conditions = [each for each in run if isinstance(each, Condition) and not each.subject]
        if len(conditions) < 2:
            joined += run
        elif all(len(each.outcomes) == 1 and not each.round for each in conditions):
            outcomes = tuple(min(each.outcomes) for each in conditions)
            joined.append(TableRow(_joined(line, run), outcomes, any(each.only_side for each in conditions)))
        else:
            raise not_understood(_joined(line, run))
    return joined[::-1] if list(map(type, joined)) == [Deduction, TableRow] else joined


def _jumps(line: TextLine, clauses: Sequence[Clause]) -> Iterator[Clause]:
    """Join the parts of "as in step 2, by symmetry, with heavy and light swapped" into one jump."""
    for _jumping, group in groupby(clauses, lambda clause: isinstance(clause, Jump)):
        run = list(group)
        jumps = [each for each in run if isinstance(each, Jump)]
        targets = [each.target for each in jumps if each.target]
        changes = [each for each in jumps if each.flipped or each.old]
        if len(targets) > 1 or len(changes) > 1:
            raise not_understood(_joined(line, run))
        if len(jumps) > 1:
            main = changes[0] if changes else replace(jumps[0], alike=True)
            run = [replace(main, place=_joined(line, run), target=next(iter(targets), None))]
        yield from run


def _alternatives(line: TextLine, clauses: Sequence[Clause]) -> Iterator[Clause]:
    """Join the parts of "1 heavy, 2 heavy or 6 light" into one deduction."""

    def names_suspects(clause: Clause) -> bool:
        return isinstance(clause, Deduction) and clause.kind is not DeductionKind.GENUINE

    for deduces, group in groupby(clauses, names_suspects):
        run = list(group)
        parts = [each for each in run if isinstance(each, Deduction)]
        if not deduces or len(run) == 1:
            yield from run
        elif any(each.heavy is None or each.light is None for each in parts):
            raise not_understood(_joined(line, run))
        else:
            heavy = tuple(name for each in parts for name in each.heavy or ())
            light = tuple(name for each in parts for name in each.light or ())
            kind = (
                DeductionKind.MAYBE
                if any(each.kind is DeductionKind.MAYBE for each in parts)
                else DeductionKind.AMONG
            )
            yield Deduction(_joined(line, run), kind, heavy, light, any(each.none for each in parts))


@lru_cache(maxsize=4096)
def _parse(kinds: tuple[str, ...]) -> tuple[Parsed, ...] | None:
    import lark  # Most runs read no plan, and start sooner without it.

    try:
        tree = _parser().parse(" ".join(kinds))
    except lark.UnexpectedInput:
        return None
    if any(subtree.data == "_ambig" for subtree in tree.iter_subtrees()):
        return None
    return _parsed(tree).parts


def _parsed(tree: "lark.Tree[Any]") -> Parsed:
    indices = [token.start_pos for token in tree.scan_values(lambda _token: True)]
    parts = (_parsed(child) for child in tree.children if not isinstance(child, str))
    return Parsed(str(tree.data), indices[0], indices[-1] + 1, tuple(parts))


@cache
def _parser() -> "lark.Lark":
    import lark

    class Kinds(lark.lexer.Lexer):
        def __init__(self, _configuration: object) -> None:
            pass

        def lex(self, kinds: str) -> Iterator[lark.Token]:  # type: ignore[override]
            return (lark.Token(kind, kind, index) for index, kind in enumerate(kinds.split()))

    source = (RESOURCES / "reading" / "grammar.lark").read_text(encoding="utf-8")
    return lark.Lark(source, lexer=Kinds, ambiguity="explicit", maybe_placeholders=False)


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


def _deduction(kind: DeductionKind, phrase: _ClauseWords, names: Names | None) -> Deduction:
    heavy, light = () if phrase.has(*_LIGHT, "UP") else names, () if phrase.has(*_HEAVY, "DOWN") else names
    return Deduction(phrase.place, kind, heavy, light)


def _suspects(phrase: _ClauseWords) -> Clause:
    return _deduction(
        DeductionKind.MAYBE if phrase.has("MAYBE") else DeductionKind.AMONG, phrase, phrase.names
    )


def _direction(phrase: _ClauseWords) -> Clause:
    return _deduction(DeductionKind.NAMED if phrase.kinds == ["FAKE"] else DeductionKind.AMONG, phrase, None)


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
    """A statement of three groups: of 3; of 3, 3 and 2; of 1-3, 4-6 and 7-9; or of no given size."""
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


def _one_fake(phrase: _ClauseWords) -> Clause:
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
    "answer": lambda phrase: _deduction(DeductionKind.ANSWER, phrase, phrase.names),
    "bare": lambda phrase: _deduction(DeductionKind.ANSWER, phrase, phrase.names),
    "suspects": _suspects,
    "genuine": lambda phrase: _deduction(DeductionKind.GENUINE, phrase, phrase.names),
    "tilted": lambda phrase: _deduction(DeductionKind.ON_PAN, phrase, None),
    "rest": lambda phrase: _deduction(DeductionKind.OFF_PAN, phrase, None),
    "fake": _direction,
    "way": _direction,
    "either_way": _direction,
    "none": lambda phrase: Deduction(phrase.place, DeductionKind.ANSWER, none=True),
    "maybe_none": lambda phrase: Deduction(phrase.place, DeductionKind.MAYBE, none=True),
    "impossible": lambda phrase: Deduction(phrase.place, DeductionKind.AMONG),
    "change_pans": lambda phrase: Statement(phrase.place, {"unchecked": ""}),
    "go": _jump,
    "like": _jump,
    "continues": lambda phrase: Continues(phrase.place),
    "sizes": _sizes,
    "statement": lambda phrase: Statement(phrase.place, facts(phrase.words[0])),
    "one": _one_fake,
    "groups": _groups,
    "naming": lambda phrase: Deduction(phrase.place, DeductionKind.EVERY, phrase.names, phrase.names),
    "extra": lambda phrase: Deduction(phrase.place, DeductionKind.EXTRA, phrase.names, phrase.names),
}
