"""A plan for balls as something to export."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

from balance_app.balls import Case, Plan, Puzzle
from balance_app.balls.formats.document import plan_json_pieces
from balance_app.balls.model.groups import NamedGroup
from balance_app.balls.model.tree import Path, Tree
from balance_app.balls.plans.group_sizes import follows_one_group
from balance_app.balls.plans.nodes import PlanNode, VerifiedNode
from balance_app.drawing.balls.nodes import node_entry, with_cases
from balance_app.drawing.outline import Entry, with_detail
from balance_app.errors import UnsupportedError
from balance_app.export.formats import MOST_NODES, Format
from balance_app.export.options import Options, Scope, Style
from balance_app.export.paginator import LEAST_SCALE, printable_size
from balance_app.export.subject import Document, Paragraph, Steps, Table
from balance_app.export.tables import column_widths
from balance_app.export.trees import LazyTree, TreeSubject, too_many_nodes
from balance_app.search import Control, Status
from balance_app.text import _, ngettext
from balance_app.text.balls.cases import answer_phrase
from balance_app.text.balls.groups import group_names
from balance_app.text.balls.nodes import NodeWording
from balance_app.text.balls.plans import against, next_step_sentence, plan_reason, plan_summary
from balance_app.text.balls.rules import flags
from balance_app.text.balls.solution import results_of, sizes_lines, words_lines
from balance_app.text.balls.statement import instrument_of, puzzle_title
from balance_app.text.instruments import outcome_name
from balance_app.text.wording import Noun, worded, wording

_QUICK_TO_BUILD = 10_000


class BallTreeSubject(TreeSubject):
    """What a plan and a game share: their puzzle, and the user's names for the balls and their groups."""

    has_noun = True

    def __init__(
        self, puzzle: Puzzle, labels: Mapping[int, str] | None, groups: Sequence[NamedGroup]
    ) -> None:
        self.puzzle, self.groups = puzzle, groups
        self.labels = labels or {}

    @property
    def title(self) -> str:
        return puzzle_title(self.puzzle)

    @property
    def file_stem(self) -> str:
        return f"{wording().noun}-{self.puzzle.balls}"

    def worded(self, noun: Noun) -> AbstractContextManager[None]:
        return worded(noun=noun, labels=self.labels, puzzle=self.puzzle, groups=group_names(self.groups))


class BallSubject(BallTreeSubject):
    """A plan, the solver's or the user's own, or the proof that there is none."""

    def __init__(
        self, plan: Plan, labels: Mapping[int, str] | None = None, groups: Sequence[NamedGroup] = ()
    ) -> None:
        super().__init__(plan.puzzle, labels, groups)
        self.plan = plan
        self._tree: Tree | None = None

    @property
    def name(self) -> str:
        return _("The solver's plan") if self.plan.method else _("My tree")

    @property
    def title(self) -> str:
        title, made = super().title, len(self.plan.given)
        after = ngettext("{title}, after {count} weighing", "{title}, after {count} weighings", made)
        return after.format(title=title, count=made) if made else title

    @property
    def styles(self) -> tuple[Style, ...]:
        sized = follows_one_group(self.puzzle) and not self.plan.fixed
        return tuple(Style) if sized else (Style.TREE, Style.WORDS)

    @property
    def solution(self) -> Plan:
        return self.plan

    @property
    def was_stopped(self) -> bool:
        return self.plan.finding.stopped is not None

    def formats(self, scope: Scope = Scope.SOLUTIONS) -> tuple[Format, ...]:
        if self.plan.status is not Status.SOLVED:
            return Format.TEXT, Format.JSON
        return tuple(
            form for form in Format if form is not Format.CSV or (self.plan.fixed and self.plan.weighings)
        )

    def can_trim(self, form: Format, scope: Scope) -> bool:
        tabled = self.plan.fixed and form in (Format.TEXT, Format.MARKDOWN)
        return form in MOST_NODES and bool(self.plan.weighings) and not tabled

    def document(self, form: Format, options: Options, control: Control) -> Document:
        notes = plan_summary(self.plan)
        if form is Format.TEXT and (options.summary or not self.plan.weighings):
            return Document(notes)
        if options.style is not Style.TREE and self.plan.weighings:
            return Document(notes, [self._steps(form, options.style, control)])
        if self.plan.fixed and self.plan.weighings and not options.trimmed:
            decoding = self._decoding_document(form, options, control, notes)
            if decoding:
                return decoding
        if options.subtree or form is Format.HTML:
            # What to weigh next is true only at the top, which a subtree lacks and a web page leaves.
            next_step = next_step_sentence(self.plan)
            notes = [note for note in notes if note != next_step]
        given = [
            with_detail(against(*NodeWording().pans(weighing)), outcome_name(outcome))
            for weighing, outcome in self.plan.given
        ]
        return self.tree_document(
            form, options, control, notes, [_(instrument_of(self.puzzle).tree_caption)], given
        )

    def json(self, options: Options, control: Control) -> Iterable[bytes]:
        return plan_json_pieces(self.plan, plan_reason(self.plan), options.summary, control)

    def whole_tree(self, scope: Scope, control: Control, *, drawn: bool = False) -> LazyTree[PlanNode]:
        node_wording = NodeWording()

        def entry_of(node: PlanNode) -> Entry:
            entry = node_entry(node, node_wording)
            return with_cases(entry, node, node_wording) if drawn else entry

        return LazyTree(VerifiedNode(self.plan, self._verified(control)), entry_of)

    def most_nodes(self, scope: Scope, control: Control) -> int:
        return _nodes_in(self._verified(control), control)

    def chosen_tree(self, form: Format, options: Options, control: Control) -> LazyTree[Any]:
        self.plan.check_tree_size()
        limit = MOST_NODES[form]
        many = self.puzzle.is_plain and self.plan.start.answer_count > max(limit, _QUICK_TO_BUILD)
        if many and not options.trimmed:
            # The leaves alone are too many, so refuse before spending seconds on building the tree.
            # Only a fixed plan goes on weighing where there is a single outcome.
            per_answer = len(self.plan.fixed.weighings) + 1 if self.plan.fixed else 2
            raise too_many_nodes(form, _depth_within(limit), self.plan.start.answer_count * per_answer)
        return super().chosen_tree(form, options, control)

    def _verified(self, control: Control) -> Tree:
        if self._tree is None:
            self._tree = self.plan.tree(control)
        return self._tree

    def _steps(self, form: Format, style: Style, control: Control) -> Steps:
        if self.puzzle.digital:
            raise UnsupportedError(
                "Words and sizes tell of a balance, not of a digital scale. Choose the tree style.",
                field="style",
            )
        if style is Style.SIZES:
            return Steps(sizes_lines(self.plan, control))
        as_list = form is Format.MARKDOWN
        return Steps(words_lines(self.plan, control, as_list=as_list))

    def table(self, control: Control) -> Table:
        """A fixed plan's decoding table: a column for each weighing, and the answer for each row."""
        header = [
            _("Weighing {number}: {weighing}").format(number=number, weighing=against(*pans))
            for number, pans in enumerate(self._fixed_pans(), 1)
        ]
        rows = []
        for pattern, answer in self._decoding(control):
            control.tick()
            rows.append([*map(outcome_name, pattern), answer])
        return Table([*header, _("Answer")], rows)

    def numbered_table(self, control: Control) -> tuple[list[str], Table]:
        """The weighings, and the decoding table headed by their numbers, since no pans fit a drawn head."""
        table = self.table(control)
        *weighings, answer = table.header
        return weighings, Table([*map(str, range(1, len(weighings) + 1)), answer], table.rows)

    def _decoding_document(
        self, form: Format, options: Options, control: Control, notes: list[str]
    ) -> Document | None:
        """A fixed plan as its weighings and what their outcomes mean, if the format can hold that."""
        if form is Format.TEXT:
            return Document(
                [], [self._listing([*filter(None, [options.title]), *notes], control)], has_heading=False
            )
        if form is Format.MARKDOWN:
            return Document(notes, [self.table(control)])
        if form is Format.PDF:
            weighings, table = self.numbered_table(control)
            page_width, _height = printable_size(options.paper)
            if sum(column_widths(table, control)) * LEAST_SCALE <= page_width:
                caption = _("Make every weighing, then look up the outcomes in the table.")
                return Document(notes, [Paragraph(weighings), table], [caption])
        return None

    def _listing(self, heading: list[str], control: Control) -> Paragraph:
        """Every line but the weighings is a comment, so that the text reads back as a typed plan."""
        check = _("To check this file: {command}").format(command=_verify_command(self.plan.puzzle))
        lines = [f"# {line}" for line in (*heading, check)]
        lines += [f"{left} v {right}" if right else left for left, right in self._fixed_pans()]
        lines.append("# " + _(instrument_of(self.puzzle).outcomes_key))
        for pattern, answer in self._decoding(control):
            control.tick()
            lines.append(f"# {' '.join(outcome.symbol for outcome in pattern)}   {answer}")
        return Paragraph(lines)

    def _fixed_pans(self) -> list[tuple[str, str]]:
        assert self.plan.fixed
        return [NodeWording().pans(weighing) for weighing in self.plan.fixed.weighings]

    def _decoding(self, control: Control) -> list[tuple[Path, str]]:
        """Each pattern of outcomes and its answer, sorted by pattern, which is what a reader looks up."""
        assert self.plan.fixed
        self._verified(control)
        table = self.plan.fixed.decoding_table(self.plan.start, control)
        results = partial(results_of, self.plan.fixed.weighings)
        return [(each, answer_phrase(table[each], partial(results, each))) for each in sorted(table)]


def _nodes_in(tree: Tree, control: Control) -> int:
    nodes, pending = 0, [tree]
    while pending:
        nodes += 1
        if not isinstance(node := pending.pop(), Case):
            control.tick()
            pending += node.below.values()
    return nodes


def _depth_within(nodes: int) -> int:
    """The depth to which even a full tree has no more than this many nodes."""
    depth = 0
    while (3 ** (depth + 2) - 1) // 2 <= nodes:
        depth += 1
    return depth


def _verify_command(puzzle: Puzzle) -> str:
    """The rules, and the number of balls, cannot be told from the weighings alone."""
    return f"balance-app verify FILE {flags(puzzle)}"
