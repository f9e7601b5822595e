"""A plan for balls as something to export."""

from collections.abc import Iterable, Mapping, Sequence

from balance_app.balls import Case, Knowledge, Plan, Puzzle, Result, Shown, Weighing
from balance_app.balls.formats.document import plan_json_pieces
from balance_app.balls.model.tree import Path, Tree
from balance_app.balls.plans.group_sizes import follows_one_group
from balance_app.drawing.balls.nodes import answer_entry, branch_number, weighing_entry, with_cases
from balance_app.drawing.outline import Entry, with_detail
from balance_app.errors import UnsupportedError
from balance_app.export.balls.labelled import LabelledSubject
from balance_app.export.formats import MOST_NODES, Format
from balance_app.export.options import Options, Scope, Style
from balance_app.export.subject import Table, Vet, too_many_nodes
from balance_app.export.trees import Excerpt, Vertex
from balance_app.search import Control, Status
from balance_app.text import _, ngettext
from balance_app.text.balls.plans import against, next_step_sentence, outcome_name, plan_reason, plan_summary
from balance_app.text.balls.rules import flags
from balance_app.text.balls.solution import sizes_lines, words_lines

_QUICK_TO_BUILD = 10_000


class BallSubject(LabelledSubject):
    def __init__(self, plan: Plan, labels: Mapping[int, str] | None = None) -> None:
        super().__init__(plan.puzzle, labels)
        self.plan = plan
        # A list, so that the copies made for other nouns share the one tree.
        self._tree: list[Tree] = []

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

    def formats(self, scope: Scope = Scope.SOLUTIONS) -> tuple[Format, ...]:
        if self.plan.status is not Status.SOLVED:
            return Format.TEXT, Format.JSON
        return tuple(
            form for form in Format if form is not Format.CSV or (self.plan.fixed and self.plan.weighings)
        )

    def can_trim(self, form: Format, scope: Scope) -> bool:
        tabled = self.plan.fixed and form in (Format.TEXT, Format.MARKDOWN)
        return form in MOST_NODES and bool(self.plan.weighings) and not tabled

    def notes(self) -> list[str]:
        return plan_summary(self.plan, self.label, self.noun)

    def tree_notes(self, form: Format, options: Options) -> list[str]:
        """What to weigh next is true only at the top, which a subtree lacks and a web page leaves."""
        if options.subtree or form is Format.HTML:
            next_step = next_step_sentence(self.plan, self.label, self.noun)
            return [note for note in self.notes() if note != next_step]
        return self.notes()

    def given(self) -> list[str]:
        return [
            with_detail(
                against(self.pan_phrase(pans.left), self.pan_phrase(pans.right)), outcome_name(outcome)
            )
            for pans, outcome in self.plan.given
        ]

    def captions(self, options: Options) -> list[str]:
        if self.puzzle.digital:
            return [_("Start at the left. Load the scale as shown, and follow the branch for its reading.")]
        caption = _(
            "Start at the left. Load the pans as shown, weigh, and follow the branch for the outcome."
        )
        return [self.noun.reword(caption)]

    def top(self, scope: Scope, control: Control) -> Vertex:
        return _BallVertex(self, self._verified(control))

    def most_nodes(self, scope: Scope, control: Control) -> int:
        return _nodes_in(self._verified(control), control)

    def excerpt(self, form: Format, options: Options, control: Control, vet: Vet | None = None) -> Excerpt:
        self.plan.check_tree_size()
        limit = MOST_NODES[form]
        many = self.puzzle.is_plain and self.plan.start.answer_count > max(limit, _QUICK_TO_BUILD)
        if many and not options.trimmed:
            # The leaves alone are too many, so refuse before spending seconds on building the tree.
            # Only a fixed plan goes on weighing where there is a single outcome.
            per_answer = len(self.plan.fixed.weighings) + 1 if self.plan.fixed else 2
            raise too_many_nodes(form, _depth_within(limit), self.plan.start.answer_count * per_answer)
        return super().excerpt(form, options, control, vet)

    def json(self, options: Options, control: Control) -> Iterable[bytes]:
        return plan_json_pieces(self.plan, plan_reason(self.plan), options.summary, control)

    def table(self, control: Control) -> Table | None:
        """A fixed plan's decoding table."""
        if not (self.plan.fixed and self.plan.weighings):
            return None
        header = [
            _("Weighing {number}: {weighing}").format(number=number, weighing=against(*pans))
            for number, pans in enumerate(self._fixed_pans(), 1)
        ]
        rows = []
        for pattern, answer in self._decoding(control):
            control.tick()
            rows.append([*map(outcome_name, pattern), answer])
        caption = _("Make every weighing, then look up the outcomes in the table.")
        return Table([*header, _("Answer")], rows, caption)

    def prose(self, options: Options, control: Control, *, as_list: bool = False) -> list[str] | None:
        if options.style is Style.TREE or not self.plan.weighings:
            return None
        if self.puzzle.digital:
            raise UnsupportedError(
                "Words and sizes tell of a balance, not of a digital scale. Choose the tree style.",
                field="style",
            )
        if options.style is Style.SIZES:
            return sizes_lines(self.plan, self.noun, control)
        return words_lines(self.plan, self.labels, self.noun, control, as_list=as_list)

    def listing(self, options: Options, control: Control) -> list[str] | None:
        title = [options.title] if options.title else []
        if options.summary or self.plan.status is not Status.SOLVED or self.plan.weighings == 0:
            return title + self.notes()
        if prose := self.prose(options, control):
            return [*title, *self.notes(), "", *prose]
        if not self.plan.fixed:
            return None
        # Everything but the weighings is a comment, so that the text reads back as a typed plan.
        check = _("To check this file: {command}").format(command=_verify_command(self.plan.puzzle))
        lines = [f"# {line}" for line in (*title, *self.notes(), check)]
        lines += [f"{left} v {right}" if right else left for left, right in self._fixed_pans()]
        tilts = _("What the outcomes mean (> left heavy, = balanced, < right heavy):")
        lines.append("# " + (_("What the readings mean:") if self.puzzle.digital else tilts))
        for pattern, answer in self._decoding(control):
            control.tick()
            lines.append(f"# {' '.join(outcome.symbol for outcome in pattern)}   {answer}")
        return lines

    def _verified(self, control: Control) -> Tree:
        if not self._tree:
            self._tree.append(self.plan.tree(control))
        return self._tree[0]

    def _fixed_pans(self) -> list[tuple[str, str]]:
        assert self.plan.fixed
        return [
            (self.pan_phrase(pans.left), self.pan_phrase(pans.right)) for pans in self.plan.fixed.weighings
        ]

    def _decoding(self, control: Control) -> list[tuple[Path, str]]:
        """In the order of the outcomes, since that is what a reader has in hand."""
        assert self.plan.fixed
        self._verified(control)
        table = self.plan.fixed.decoding_table(self.plan.start, control)
        return [(pattern, self.answer_phrase(table[pattern])) for pattern in sorted(table)]


class _BallVertex(Vertex):
    __slots__ = ("_known", "_step", "_subject", "_tree")

    def __init__(
        self, subject: BallSubject, tree: Tree, step: "tuple[_BallVertex, Shown] | None" = None
    ) -> None:
        """`step` is the vertex above, and the outcome that leads from it."""
        self._subject, self._tree, self._step = subject, tree, step
        self._known: tuple[Knowledge, tuple[Result, ...]] | None = None

    @property
    def is_leaf(self) -> bool:
        return isinstance(self._tree, Case)

    def entry(self) -> Entry:
        subject, tree = self._subject, self._tree
        if isinstance(tree, Case):
            entry = answer_entry(tree, subject.answer_phrase(tree))
        else:
            entry = weighing_entry(subject.pan_phrase(tree.left), subject.pan_phrase(tree.right))
            entry.more = True
        if self._step:
            entry.branch, entry.number = outcome_name(self._step[1]), branch_number(self._step[1])
        return entry

    def pictured(self) -> Entry:
        entry = self.entry()
        return with_cases(entry, *self._position(), self._subject.label) if entry.more else entry

    def _position(self) -> tuple[Knowledge, tuple[Result, ...]]:
        """Only pictures need it, and a text can have a million nodes."""
        if self._step is None:
            return self._subject.plan.start, self._subject.plan.given
        if self._known is None:
            above, outcome = self._step
            assert not isinstance(above._tree, Case)
            result = Result(Weighing(above._tree.left, above._tree.right), outcome)
            known, results = above._position()
            self._known = known.after(*result), (*results, result)
        return self._known

    def below(self) -> Sequence[Vertex]:
        below = {} if isinstance(self._tree, Case) else self._tree.below
        return [_BallVertex(self._subject, tree, (self, outcome)) for outcome, tree in below.items()]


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
