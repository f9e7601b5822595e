"""What a text says about the puzzle and about itself, apart from the plan."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import msgspec

from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.reading.clauses import (
    Clause,
    Deduction,
    DeductionKind,
    Given,
    Heading,
    Names,
    Statement,
    Weighed,
)
from balance_app.balls.reading.places import TextSpan, may_be_a_rule, not_understood
from balance_app.balls.reading.sentences import Sentence
from balance_app.errors import MalformedError


class Claim(NamedTuple):
    """Something that a text says about itself.

    `key` is one of the vocabulary's: takes, more, fewest, needs, beyond, cases or bits.
    """

    place: TextSpan
    key: str
    number: float
    sure: bool


@dataclass
class Preamble:
    """The rules and claims in a text. `plan` is the sentences that are left when those are taken out."""

    plan: list[Sentence] = field(default_factory=list)
    rules: dict[str, Any] = field(default_factory=dict)
    genuine: Names = ()
    claims: list[Claim] = field(default_factory=list)
    unchecked: list[TextSpan] = field(default_factory=list)
    _whole: bool = False
    _stated_at: dict[str, TextSpan] = field(default_factory=dict)
    _unsure: list[Statement] = field(default_factory=list)
    _groups: list[Statement] = field(default_factory=list)

    @classmethod
    def of(cls, sentences: Sequence[Sentence]) -> "Preamble":
        preamble = cls()
        planning = [each.line for each in sentences if any(map(_is_part_of_plan, each.clauses))]
        first, last = (planning[0], planning[-1]) if planning else (0, 0)
        begun = given = False
        for sentence in sentences:
            kept: list[Clause] = []
            for clause in sentence.clauses:
                begun |= _is_part_of_plan(clause)
                given |= isinstance(clause, Given)
                if not begun:
                    clause = preamble._as_rule(clause)
                if (
                    planning
                    and not (begun or given)
                    and isinstance(clause, Deduction)
                    and clause.kind is DeductionKind.ANSWER
                ):
                    raise may_be_a_rule(clause.place)  # "2 are fake" says how many, or which.
                if isinstance(clause, Statement):
                    preamble._take(clause, begun, within=begun and first <= sentence.line <= last)
                if not isinstance(clause, Statement):
                    kept.append(clause)
                if isinstance(clause, Deduction) and clause.kind in (
                    DeductionKind.EXTRA,
                    DeductionKind.EVERY,
                ):
                    raise not_understood(clause.place)
            if kept:
                preamble.plan.append(replace(sentence, clauses=tuple(kept)))
        return preamble

    def _as_rule(self, clause: Clause) -> Clause:
        """A clause before any weighing, where "the fake is heavy" is a rule and not a conclusion."""
        if not (isinstance(clause, Deduction) and is_rule(clause)) or (
            clause.kind is DeductionKind.EXTRA and self.genuine
        ):
            return clause
        if clause.kind is DeductionKind.EXTRA:
            self.genuine = clause.heavy or ()
            return Statement(clause.place, {"genuine": len(self.genuine)})
        if clause.kind is DeductionKind.EVERY:
            self._state("balls", len(set(clause.heavy or ())), clause.place)
            return replace(clause, kind=DeductionKind.MAYBE)
        if clause.kind is DeductionKind.MAYBE:
            self._state("maybe_none", True, clause.place)
            return Statement(clause.place)
        way = "either" if clause.heavy == clause.light else "heavy" if clause.heavy is None else "light"
        return Statement(clause.place, {"fake": way})

    def _take(self, statement: Statement, begun: bool, within: bool) -> None:
        for key, value in statement.facts.items():
            if key == "unchecked":
                self.unchecked.append(statement.place)
            elif key == "whole":
                self._whole |= statement.sure
            elif key in Puzzle.__struct_fields__ and not statement.sure:
                self._unsure.append(statement)
            elif key in ("legend", "hundredths"):
                continue
            elif statement.sure and (within or (begun and key not in ("takes", "fewest", "needs", "beyond"))):
                raise statement.place.error_quoting(
                    "“{words}” could be about one branch or about the whole puzzle. "
                    "Put it at the top, or leave it out."
                )
            elif key == "group":
                self._groups.append(statement)
            elif key in Puzzle.__struct_fields__:
                self._state(key, value, statement.place)
            else:
                number = int(value or 0) + int(statement.facts.get("hundredths", 0)) / 100
                self.claims.append(Claim(statement.place, key, number, statement.sure))

    def _state(self, rule: str, value: object, place: TextSpan) -> None:
        if self.rules.setdefault(rule, value) != value:
            raise self.conflict(rule, place)
        self._stated_at.setdefault(rule, place)

    def conflict(self, rule: str, place: TextSpan | None = None) -> MalformedError:
        place = place or self._stated_at[rule]
        return place.error_quoting("“{words}” differs from the rules given elsewhere.")

    def check_groups(self, first_pan: int) -> None:
        """Refuse a first weighing too small for the groups announced: "A against B" may mean groups."""
        for statement in self._groups:
            size = int(statement.facts["group"])
            if first_pan % size if size else first_pan == 1:
                raise statement.place.error_quoting(
                    "After “{words}”, name every ball of the groups to weigh, as in 1 2 3 v 4 5 6."
                )

    def _merged_with(self, rules: Puzzle) -> dict[str, Any]:
        """The text's rules, with `rules` for the rest unless the text states the whole puzzle."""
        return ({} if self._whole and "goal" in self.rules else msgspec.structs.asdict(rules)) | self.rules

    def is_digital(self, rules: Puzzle) -> bool:
        return rules.digital and "scale" in self._merged_with(rules)

    def ball_count(self, given: int | None) -> int | None:
        if given is not None and self.rules.get("balls", given) != given:
            raise self.conflict("balls")
        count: int | None = self.rules.get("balls", given)
        return count

    def genuine_count(self, rules: Puzzle) -> int:
        return int(self._merged_with(rules).get("genuine", 0))

    def puzzle(self, rules: Puzzle, balls: int) -> Puzzle:
        stated: dict[str, Any] = self._merged_with(rules) | {"balls": balls}
        if stated.get("fake", "either") != "either":
            stated["goal"] = rules.goal  # To find such a fake is to name it.
        puzzle = Puzzle(**stated)
        for statement in self._unsure:
            if any(getattr(puzzle, key, value) != value for key, value in statement.facts.items()):
                raise may_be_a_rule(statement.place)
        return puzzle


def is_rule(clause: Clause) -> bool:
    """Whether it states rules or claims, if it stands before the first weighing."""
    if not isinstance(clause, Deduction):
        return isinstance(clause, Statement)
    if clause.kind is DeductionKind.AMONG:
        return None in (clause.heavy, clause.light)
    return clause.kind in (DeductionKind.EXTRA, DeductionKind.EVERY) or (
        clause.kind is DeductionKind.MAYBE and clause.none
    )


def _is_part_of_plan(clause: Clause) -> bool:
    return not isinstance(clause, Statement | Deduction | Given | Heading) and not (
        isinstance(clause, Weighed) and clause.preview
    )
