"""A line's words as sentences of clauses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from balance_app.balls.model.weighing import Outcome
from balance_app.balls.reading.clauses import (
    Clause,
    Condition,
    Deduction,
    Force,
    Heading,
    Jump,
    Statement,
    TableRow,
)
from balance_app.balls.reading.grammar import Parsed, Shapes
from balance_app.balls.reading.meanings import facts, meaning
from balance_app.balls.reading.places import TextSpan, no_divider, not_understood
from balance_app.balls.reading.words import TextLine, Word, unknown

_GAPS = {"COMMA", "COLON", "THEN", "PIPE", "DASH"}


@dataclass(frozen=True)
class Sentence:
    line: int
    indent: int
    clauses: tuple[Clause, ...]
    announces: bool = False
    """Whether it has an "if" or ends in a colon, and so cannot be a mere report of a result."""


def read_sentences(line: TextLine, words: Sequence[Word], indent: int, shapes: Shapes) -> list[Sentence]:
    words, reason = _without_reason(line, words)
    if places := unknown(line, words):
        error = not_understood(places[0])
        error.values["places"] = tuple(places)
        raise error
    sentences = []
    for part in _split(words):
        kinds = tuple(word.kind for word in part)
        parsed = shapes.parse(kinds)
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
    """The claim "2 weighings cannot be enough" is checked; the argument after its colon is only repeated."""
    kinds = [word.kind for word in words]
    weighs = any(kind == "VERSUS" and after.startswith("BALL") for kind, after in pairwise(kinds))
    if kinds[:2] == ["STATEMENT", "COLON"] and "beyond" in facts(words[0]) and words[2:] and not weighs:
        return words[:1], [line.place(words[1].end)]
    return words, []


def _split(words: Sequence[Word]) -> list[list[Word]]:
    """At full stops, after "… next.", and where a cell of a table starts another weighing."""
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
    """A condition needs no "if" at the start of a sentence: `C heavier: …`, `First weighing balanced: …`."""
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
    """Outcomes side by side are a row of a table. Its answer may stand before it."""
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
    """In "as in step 2, by symmetry, with heavy and light swapped" there is one jump."""
    for _jumping, group in groupby(clauses, lambda clause: isinstance(clause, Jump)):
        run = list(group)
        jumps = [each for each in run if isinstance(each, Jump)]
        targets = [each.target for each in jumps if each.target]
        changes = [each for each in jumps if each.flipped or each.old]
        if len(targets) > 1 or len(changes) > 1:
            raise not_understood(_joined(line, run))
        if len(jumps) > 1:
            chief = changes[0] if changes else replace(jumps[0], alike=True)
            run = [replace(chief, place=_joined(line, run), target=next(iter(targets), None))]
        yield from run


def _alternatives(line: TextLine, clauses: Sequence[Clause]) -> Iterator[Clause]:
    """In "1 heavy, 2 heavy or 6 light" there is one conclusion."""

    def names_suspects(clause: Clause) -> bool:
        return isinstance(clause, Deduction) and clause.force is not Force.GENUINE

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
            force = Force.MAYBE if any(each.force is Force.MAYBE for each in parts) else Force.AMONG
            yield Deduction(_joined(line, run), force, heavy, light, any(each.none for each in parts))
