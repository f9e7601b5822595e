"""What a text says about the puzzle and about itself, apart from the plan."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import msgspec

from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.reading.clauses import (
    Clause,
    Deduction,
    Force,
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
    """`key` is one of the vocabulary's: takes, more, fewest, needs, beyond, cases or bits."""

    place: TextSpan
    key: str
    number: float
    sure: bool


@dataclass
class Preamble:
    """`plan` is the sentences that are left when the statements are taken out."""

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
        planning = [each.line for each in sentences if any(map(_plans, each.clauses))]
        first, last = (planning[0], planning[-1]) if planning else (0, 0)
        begun = given = False
        for sentence in sentences:
            kept: list[Clause] = []
            for clause in sentence.clauses:
                begun |= _plans(clause)
                given |= isinstance(clause, Given)
                if not begun:
                    clause = preamble._as_rule(clause)
                if (
                    planning
                    and not (begun or given)
                    and isinstance(clause, Deduction)
                    and clause.force is Force.ANSWER
                ):
                    raise may_be_a_rule(clause.place)  # "2 are fake" says how many, or which.
                if isinstance(clause, Statement):
                    preamble._take(clause, begun, within=begun and first <= sentence.line <= last)
                if not isinstance(clause, Statement):
                    kept.append(clause)
                if isinstance(clause, Deduction) and clause.force in (Force.EXTRA, Force.EVERY):
                    raise not_understood(clause.place)
            if kept:
                preamble.plan.append(replace(sentence, clauses=tuple(kept)))
        return preamble

    def _as_rule(self, clause: Clause) -> Clause:
        """Before any weighing, "the fake is heavy" is a rule and no conclusion."""
        if not (isinstance(clause, Deduction) and is_rule(clause)) or (
            clause.force is Force.EXTRA and self.genuine
        ):
            return clause
        if clause.force is Force.EXTRA:
            self.genuine = clause.heavy or ()
            return Statement(clause.place, {"genuine": len(self.genuine)})
        if clause.force is Force.EVERY:
            self._state("balls", len(set(clause.heavy or ())), clause.place)
            return replace(clause, force=Force.MAYBE)
        if clause.force is Force.MAYBE:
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
        """After "make three groups", A against B may well mean two groups, and not two balls."""
        for statement in self._groups:
            size = int(statement.facts["group"])
            if first_pan % size if size else first_pan == 1:
                raise statement.place.error_quoting(
                    "After “{words}”, name every ball of the groups to weigh, as in 1 2 3 v 4 5 6."
                )

    def _over(self, rules: Puzzle) -> dict[str, Any]:
        """The text's rules come before `rules`. A full statement of the puzzle leaves none to them."""
        return ({} if self._whole and "goal" in self.rules else msgspec.structs.asdict(rules)) | self.rules

    def is_digital(self, rules: Puzzle) -> bool:
        return rules.digital and "scale" in self._over(rules)

    def ball_count(self, given: int | None) -> int | None:
        if given is not None and self.rules.get("balls", given) != given:
            raise self.conflict("balls")
        count: int | None = self.rules.get("balls", given)
        return count

    def genuine_count(self, rules: Puzzle) -> int:
        return int(self._over(rules).get("genuine", 0))

    def puzzle(self, rules: Puzzle, balls: int) -> Puzzle:
        stated: dict[str, Any] = self._over(rules) | {"balls": balls}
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
    if clause.force is Force.AMONG:
        return None in (clause.heavy, clause.light)
    return clause.force in (Force.EXTRA, Force.EVERY) or (clause.force is Force.MAYBE and clause.none)


def _plans(clause: Clause) -> bool:
    return not isinstance(clause, Statement | Deduction | Given | Heading) and not (
        isinstance(clause, Weighed) and clause.preview
    )
