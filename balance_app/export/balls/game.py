"""A game of balls as something to export: a tree with one branch."""

from collections.abc import Mapping, Sequence
from functools import partial

from balance_app.balls import Case, Knowledge, Puzzle, Result, knowledge_after, solve
from balance_app.balls.formats.document import plan_json
from balance_app.balls.model.groups import NamedGroup
from balance_app.balls.model.tree import MAX_TREE_DEPTH
from balance_app.balls.plans.nodes import PlanNode, PlayedNode
from balance_app.balls.referee import learn
from balance_app.drawing.balls.nodes import node_entry, with_cases
from balance_app.drawing.outline import Entry, Role
from balance_app.errors import LimitError
from balance_app.export.balls.subject import BallTreeSubject
from balance_app.export.formats import MOST_NODES, Format
from balance_app.export.options import Options, Scope
from balance_app.export.subject import Document, Table
from balance_app.export.trees import LazyTree
from balance_app.search import Control
from balance_app.text import _, pgettext
from balance_app.text.balls.cases import answer_phrase
from balance_app.text.balls.nodes import NodeWording
from balance_app.text.balls.plans import answer_sentence, cases_left, plan_reason
from balance_app.text.balls.statement import instrument_of, puzzle_statement
from balance_app.text.common import sentences, weighings
from balance_app.text.instruments import outcome_name


class GameSubject(BallTreeSubject):
    """The weighings that a player made, and the `answer` that they gave, if any. It need not be right."""

    def __init__(
        self,
        puzzle: Puzzle,
        results: Sequence[Result],
        answer: Case | None = None,
        labels: Mapping[int, str] | None = None,
        groups: Sequence[NamedGroup] = (),
    ) -> None:
        super().__init__(puzzle, labels, groups)
        self.results, self.answer = tuple(results), answer
        self.known: list[Knowledge] = [knowledge_after(puzzle)]
        """The knowledge before each weighing, and after the last."""
        for made, result in enumerate(self.results):
            self.known.append(learn(self.known[-1], result, self.results[:made]))

    @property
    def name(self) -> str:
        return _("This game")

    @property
    def file_stem(self) -> str:
        return f"{super().file_stem}-game"

    def formats(self, scope: Scope = Scope.SOLUTIONS) -> tuple[Format, ...]:
        return tuple(Format)

    def can_trim(self, form: Format, scope: Scope) -> bool:
        return form in MOST_NODES and form is not Format.MARKDOWN and bool(self.results)

    def notes(self) -> list[str]:
        played = _("A game as it was played, with {weighings}.").format(
            weighings=weighings(len(self.results))
        )
        answer = answer_sentence(self.answer) if self.answer else ""
        return [
            puzzle_statement(self.puzzle),
            sentences(played, answer, self._verdict()),
        ]

    def document(self, form: Format, options: Options, control: Control) -> Document:
        if form is Format.TEXT and options.summary:
            return Document(self.notes())
        if form is Format.MARKDOWN:
            return Document(self.notes(), [self.table(control)])
        return self.tree_document(form, options, control, self.notes())

    def whole_tree(self, scope: Scope, control: Control, *, drawn: bool = False) -> LazyTree[PlanNode]:
        if len(self.results) > MAX_TREE_DEPTH:
            raise LimitError(
                "A game of more than {limit} weighings is too long to draw. Export it as .csv.",
                field="format",
                limit=MAX_TREE_DEPTH,
            )
        return LazyTree(PlayedNode(self.results, self.known, self.answer), partial(self._entry, drawn=drawn))

    def _entry(self, node: PlanNode, *, drawn: bool) -> Entry:
        entry = node_entry(node, NodeWording())
        if entry.role is Role.OPEN:
            entry.role, entry.text = Role.ANSWER, _("no answer yet")
        entry.played, entry.notes = not node.is_leaf, (cases_left(node.knowledge.case_count),)
        return with_cases(entry, node, NodeWording()) if drawn else entry

    def most_nodes(self, scope: Scope, control: Control) -> int:
        return len(self.known)

    def json(self, options: Options, control: Control) -> bytes:
        """A plan that has the game's weighings as `given`, and the solver's tree from there."""
        plan = solve(self.puzzle, given=self.results, control=control)
        return plan_json(plan, plan_reason(plan), summary=options.summary, control=control)

    def table(self, control: Control) -> Table:
        places = list(map(_, instrument_of(self.puzzle).pans))
        rows: list[list[str | float]] = []
        for made, (weighing, outcome) in enumerate(self.results, 1):
            pans = NodeWording().pans(weighing)[: len(places)]
            rows.append([made, *pans, outcome_name(outcome), self.known[made].case_count])
        if self.answer:
            rows.append(
                [_("Answer"), *[""] * len(places), answer_phrase(self.answer, lambda: self.results), ""]
            )
        return Table([pgettext("its number", "Weighing"), *places, _("Outcome"), _("Cases left")], rows)

    def _verdict(self) -> str:
        """Whether the weighings prove the answer. Whether a guess was right is not known here."""
        if self.answer is None:
            return _("No answer has been given.")
        if not self.known[-1].admits(self.answer):
            return _("The weighings rule it out.")
        doubted = self.known[-1].rival(self.answer) is not None
        return _("The weighings do not prove it.") if doubted else _("The weighings prove it.")
