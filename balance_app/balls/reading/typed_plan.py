"""A plan as it was typed, and the steps by which it is read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import comb

from balance_app.balls.draft import Draft
from balance_app.balls.model.case import Direction
from balance_app.balls.model.knowledge import Knowledge
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.tree import Path
from balance_app.balls.model.weighing import Result, Weighing
from balance_app.balls.reading import labels
from balance_app.balls.reading.attaching import attach
from balance_app.balls.reading.clauses import Clause, Given, Sizes, Weighed
from balance_app.balls.reading.lines import ParsedText, parse_text
from balance_app.balls.reading.places import TextSpan, not_a_platter, not_understood
from balance_app.balls.reading.positions import conclusions_of, is_legal, numbers
from balance_app.balls.reading.sections import Sections
from balance_app.balls.reading.sentences import Sentence
from balance_app.balls.reading.statements import Claim, Preamble
from balance_app.balls.reading.unfolding import MAX_TYPED_NODES, Unfolded, Unfolder, unfold_sizes
from balance_app.balls.referee import knowledge_after
from balance_app.errors import LimitError, MalformedError, UnsupportedError
from balance_app.files import MEGABYTE
from balance_app.search import Control

MAX_TYPED_BYTES = 2 * MEGABYTE
MAX_REPLAYED = 20_000_000
"""The cases, each with every way to lie about it, times the weighings in the longest branch."""


@dataclass(frozen=True)
class TypedPlan:
    """A plan renumbered for `puzzle`. `labels` has the user's own name for each ball that appears."""

    puzzle: Puzzle
    weighings: tuple[tuple[tuple[int, ...], tuple[int, ...]], ...]
    """The weighings of a fixed plan; empty for any other."""
    labels: dict[int, str]
    title: str = ""
    given: tuple[Result, ...] = ()
    tree: Unfolded = field(default_factory=Unfolded)
    """The weighings and conclusions by path. A fixed plan has only conclusions here."""
    continues: bool = False
    """Whether the text says that it leaves something out."""
    claims: tuple[Claim, ...] = ()
    unchecked: tuple[TextSpan, ...] = ()
    """Notes and arguments, which have no bearing on the verdict."""
    closing: TextSpan | None = None

    @property
    def is_fixed(self) -> bool:
        return bool(self.weighings)

    @property
    def is_legal(self) -> bool:
        """Whether the rules allow every one of its weighings."""
        repeats = any(len({*left, *right}) < len(left + right) for left, right in self.weighings)
        return not repeats and all(is_legal(self.puzzle, each) for each in self._fixed or self.draft.values())

    def label(self, ball: int) -> str:
        """The text's name for a ball. One never named gets its number, or another if that is taken."""
        if ball in self.labels:
            return self.labels[ball]
        return str(ball + max(self._numbers_taken) if ball in self._numbers_taken else ball)

    @cached_property
    def _numbers_taken(self) -> set[int]:
        return {int(label) for label in self.labels.values() if label.isdigit()}

    def weighing_at(self, path: Path) -> Weighing | None:
        if self.is_fixed:
            return self._fixed[len(path)] if len(path) < len(self._fixed) else None
        return self.tree.draft.get(path)

    @cached_property
    def _fixed(self) -> list[Weighing]:
        return [Weighing(*pans) for pans in self.weighings]

    @cached_property
    def draft(self) -> Draft:
        """The weighings by path. Those of a fixed plan stop at a known answer, or at the size limit."""
        if not self.is_fixed:
            return self.tree.draft
        draft: dict[Path, Weighing] = {}
        pending: list[tuple[Path, Knowledge]] = [((), knowledge_after(self.puzzle))]
        while pending and len(draft) < MAX_TYPED_NODES:
            path, knowledge = pending.pop()
            if knowledge.answer_count > 1 and (weighing := self.weighing_at(path)):
                draft[path] = weighing
                if is_legal(self.puzzle, weighing):
                    pending += [
                        ((*path, each), knowledge.after(weighing, each))
                        for each in knowledge.outcomes(weighing)
                    ]
        return draft


def check_typed_size(text: str) -> None:
    if len(text) > MAX_TYPED_BYTES:
        raise LimitError("The limit for a typed plan is {limit} MB.", limit=MAX_TYPED_BYTES // MEGABYTE)


def parse_fixed_plan(text: str, rules: Puzzle, balls: int | None = None) -> TypedPlan:
    """As `read_strategy`, but only for a plan that is one list of weighings."""
    typed = read_strategy(text, rules, balls)
    if not typed.is_fixed:
        raise UnsupportedError("This plan depends on the outcomes, so it is not a fixed plan.")
    return typed


def read_strategy(
    text: str,
    rules: Puzzle,
    balls: int | None = None,
    *,
    at_least: int = 0,
    control: Control | None = None,
    by_sense: bool = True,
) -> TypedPlan:
    """Read a fixed or a branching plan. `places_of` an error are the words that were not understood.

    Rules that the text states come before `rules`, whose number of balls is ignored. Unless `balls` or the
    text says how many there are, the balls are those that are named, and `at_least` so many.
    Only in a whole text can a branch be given to its weighing `by_sense`, where the layout leaves a choice.
    """
    check_typed_size(text)
    control = control or Control()
    parsed = parse_text(text, control, digital=rules.digital)
    preamble = Preamble.of(parsed.sentences)
    if preamble.is_digital(rules):
        return _platters(parsed, preamble, rules, balls)
    if not preamble.plan:
        raise _no_weighing()
    puzzle, sentences, names = _numbered(preamble, rules, balls, at_least)
    sections = Sections(sentences)
    for size in [len(each.left) for each in sections.given or sections.sections[0].weighings][:1]:
        preamble.check_groups(size)
    given = tuple(
        Result(Weighing(numbers(each.left), numbers(each.right)), each.outcome) for each in sections.given
    )
    for each, (weighing, _outcome) in zip(sections.given, given, strict=True):
        if len(weighing.left | weighing.right) < len(each.left + each.right):
            raise not_understood(each.place)
    start = knowledge_after(puzzle, given)
    weighings, tree = _unfolded(sections, start, control, by_sense)
    if not (weighings or tree.draft or given or (start.solved and "balls" in preamble.rules)):
        raise _no_weighing()
    _check_work(puzzle, len(weighings) or max(map(len, tree.draft), default=0) + 1, fixed=bool(weighings))
    # What is claimed for a whole plan cannot be checked on a part of it.
    cut = any(each.cuts for each in sections.given)
    unchecked = parsed.notes + preamble.unchecked + sections.before_the_cut
    unchecked += [claim.place for claim in preamble.claims if cut]
    return TypedPlan(
        puzzle,
        weighings,
        {number: str(name) for name, number in names.items()},
        parsed.heading,
        given,
        tree,
        any(
            each.continues or any(weighed.preview for weighed in each.weighings) for each in sections.sections
        ),
        () if cut else tuple(preamble.claims),
        tuple(sorted(unchecked)),
        parsed.closing,
    )


def _check_work(puzzle: Puzzle, weighings: int, *, fixed: bool) -> None:
    """Refuse a plan too large to verify. Where cases share answers, the verifier limits its own work."""
    cases = puzzle.cases if puzzle.goal.finds_all else 1
    lies = puzzle.lies if fixed else 0  # A plan that branches spells out where each lie leads.
    if cases * weighings * sum(comb(weighings, told) << told for told in range(lies + 1)) > MAX_REPLAYED:
        raise LimitError(
            "The plan is too large to check: its cases times its weighings may be at most {limit:,}.",
            limit=MAX_REPLAYED,
        )


def _platters(parsed: ParsedText, preamble: Preamble, rules: Puzzle, balls: int | None) -> TypedPlan:
    """Read a plan for a digital scale, which must be fixed: a weighing's balls on each line."""
    platters = []
    for clause in _clauses(preamble.plan):
        if not isinstance(clause, Weighed) or clause.right or not isinstance(clause.left[0], int):
            raise not_a_platter(clause.place)
        platters.append(numbers(clause.left))
    if not platters:
        raise MalformedError("For a digital scale, write only the numbers of a weighing's balls.")
    labels.check_placings(_clauses(preamble.plan))
    named = max(map(max, platters)) - rules.genuine
    puzzle = preamble.puzzle(rules, preamble.ball_count(balls) or max(named, rules.balls))
    _check_work(puzzle, len(platters), fixed=True)
    return TypedPlan(
        puzzle,
        tuple((platter, ()) for platter in platters),
        {},
        parsed.heading,
        claims=tuple(preamble.claims),
        unchecked=tuple(sorted(parsed.notes + preamble.unchecked)),
        closing=parsed.closing,
    )


def _no_weighing() -> MalformedError:
    return MalformedError("There is no weighing here. Write one a line, such as 1 2 3 4 v 5 6 7 8.")


def _numbered(
    preamble: Preamble, rules: Puzzle, balls: int | None, at_least: int
) -> tuple[Puzzle, list[Sentence], dict[int | str, int]]:
    """The puzzle, the plan's sentences with its balls numbered, and the number for each name."""
    sentences = preamble.plan
    clauses = _clauses(sentences)
    labels.check_placings(clauses)
    balls = preamble.ball_count(balls)
    if balls is None and not any(isinstance(each, Given) for each in clauses):
        balls = next((each.total for each in clauses if isinstance(each, Sizes)), None)
    genuine = preamble.genuine_count(rules)
    total = (balls or at_least) + genuine if balls or at_least else None
    if labels.runs_digits_together(clauses, total):
        sentences = _changed(sentences, lambda clause: labels.spelled_out(clause, total or 0))
        clauses = _clauses(sentences)
    names = labels.names_in(clauses) | set(preamble.genuine)
    puzzle = preamble.puzzle(rules, max(1, at_least, len(names) - genuine) if balls is None else balls)
    labels.check_unweighed(clauses, puzzle.balls + puzzle.genuine)
    numbering = labels.numbers_for(names, puzzle, preamble.genuine)
    return puzzle, _changed(sentences, lambda clause: labels.renamed(clause, numbering)), numbering


def _clauses(sentences: Sequence[Sentence]) -> list[Clause]:
    return [clause for sentence in sentences for clause in sentence.clauses]


def _changed(sentences: Sequence[Sentence], change: Callable[[Clause], Clause]) -> list[Sentence]:
    return [replace(sentence, clauses=tuple(map(change, sentence.clauses))) for sentence in sentences]


def _unfolded(
    text: Sections, start: Knowledge, control: Control, by_sense: bool
) -> tuple[tuple[tuple[tuple[int, ...], tuple[int, ...]], ...], Unfolded]:
    """The weighings of a fixed plan, and the tree of any other."""
    first, *others = text.sections
    weighings = [each for each in first.weighings if not each.preview]
    if text.sizes:
        if others or weighings or text.rows:
            raise not_understood(text.sizes[0].place)
        tree = unfold_sizes(text.sizes, start, control)
        tree.conclusions[()] = list(conclusions_of(first, 0, start.puzzle, None))
        return (), tree
    branches = others or text.given or first.continues or first.jump or weighings != first.weighings
    if weighings and not branches and all(each.right for each in weighings):
        return tuple((numbers(each.left), numbers(each.right)) for each in weighings), _table(
            text, start.puzzle
        )
    if text.rows:
        raise _not_a_table_row(text.rows[0][0].place)
    attach(text, start, control, by_sense=by_sense)
    return (), Unfolder(text, control).unfold(start)


def _table(text: Sections, puzzle: Puzzle) -> Unfolded:
    """What a fixed plan concludes."""
    first, tree = text.sections[0], Unfolded()
    if any(before for before, _deduction in first.deductions):
        raise not_understood(first.deductions[-1][1].place)
    if first.deductions:
        tree.conclusions[()] = list(conclusions_of(first, 0, puzzle, None))
    for row, section in text.rows:
        if len(row.outcomes) != len(first.weighings) or section.goes_on or not section.deductions:
            raise _not_a_table_row(row.place)
        if row.only_side and puzzle.fake is Direction.LIGHT:
            raise not_understood(row.place)
        tree.conclusions.setdefault(row.outcomes, []).extend(conclusions_of(section, 0, puzzle, None))
    return tree


def _not_a_table_row(place: TextSpan) -> MalformedError:
    return place.error_quoting(
        "“{words}” names several outcomes. That is read only in the table of a fixed plan, "
        "with one outcome for each weighing and then the answer."
    )
