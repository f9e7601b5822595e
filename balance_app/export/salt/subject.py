"""One way through a salt puzzle, its solutions, or its tree, as something to export."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from balance_app.drawing.outline import Entry
from balance_app.drawing.tree_rows import rows_caption
from balance_app.export.formats import MOST_NODES, PICTURES, Format
from balance_app.export.options import Options, Scope
from balance_app.export.salt.nodes import ExportedNode, merged
from balance_app.export.salt.strip import frames
from balance_app.export.subject import Document, Figure, Steps
from balance_app.export.trees import LazyTree, TreeSubject
from balance_app.salt import (
    Rules,
    SaltNode,
    SaltPuzzle,
    SaltResult,
    SaltTree,
    Solution,
    to_document,
    verify,
    write_document,
)
from balance_app.search import Control, Status
from balance_app.text import _
from balance_app.text.common import sentences, spaced
from balance_app.text.salt.results import (
    chosen_text,
    fault_text,
    orders_sentence,
    recipes,
    report,
    result_lines,
    result_text,
)
from balance_app.text.salt.ways import Way, needs_sentence
from balance_app.text.salt.weighings import mass_text, masses_text, puzzle_text

_READ_BESIDE_A_BALANCE = 1.2


def salt_title(puzzle: SaltPuzzle) -> str:
    targets = masses_text(puzzle.targets, puzzle.unit)
    if puzzle.total is None:
        return _("Salt: {targets} from a bag").format(targets=targets)
    total = mass_text(puzzle.total, puzzle.unit)
    return spaced(_("Salt: {targets} from {total}").format(targets=targets, total=total))


@dataclass(frozen=True)
class SaltSubject(TreeSubject):
    """A solver's `result`, and what else the window has of the same puzzle. Each adds a scope."""

    result: SaltResult
    tree: SaltTree | None = None
    """Under split rules all of it can be exported, and under either rules its `expanded` nodes."""
    expanded: Sequence[SaltNode] = ()
    """The nodes of the tree that are on show, in their order."""
    levels: Sequence[int] | None = None
    """How many nodes each level of the whole tree has, if they were counted."""
    chosen: Solution | None = None
    game: Way | None = None
    """What the player has done."""

    @property
    def title(self) -> str:
        return salt_title(self.result.puzzle)

    @property
    def file_stem(self) -> str:
        total = self.result.puzzle.total
        return "salt-bag" if total is None else f"salt-{round(total)}"

    @property
    def scopes(self) -> tuple[Scope, ...]:
        whole = self.tree and self.result.puzzle.rules is Rules.SPLIT
        offered = [
            (Scope.TREE, whole and (not self.chosen or 0 < sum(self.levels or ()) < MOST_NODES[Format.PNG])),
            (Scope.CHOSEN, self.chosen),
            (Scope.SOLUTIONS, self.result.solutions),
            (Scope.TREE, whole),
            (Scope.EXPANDED, self.tree and self.expanded),
            (Scope.GAME, self.game),
            (Scope.SOLUTIONS, True),
        ]
        return tuple(dict.fromkeys(scope for scope, there in offered if there))

    @property
    def solution(self) -> SaltResult:
        """With only the chosen solution if that is a shortest one, so that a worksheet's key shows it."""
        if self.chosen and self.chosen in self.result.solutions:
            return replace(self.result, solutions=(self.chosen,), all_shortest=False)
        return self.result

    @property
    def was_stopped(self) -> bool:
        return self.result.status is Status.STOPPED

    def formats(self, scope: Scope = Scope.SOLUTIONS) -> tuple[Format, ...]:
        if scope is Scope.GAME:
            return Format.PDF, Format.SVG, Format.PNG, Format.TEXT
        if scope is Scope.SOLUTIONS and not self.result.solutions:
            return Format.TEXT, Format.JSON
        # JSON would give a longer solution out as the shortest.
        longer = self._result_for(scope).weighings != self.result.weighings
        return tuple(
            form for form in Format if form is not Format.CSV and not (longer and form is Format.JSON)
        )

    def can_trim(self, form: Format, scope: Scope) -> bool:
        whole = scope in (Scope.GAME, Scope.CHOSEN) or (form is Format.TEXT and scope is Scope.SOLUTIONS)
        return form in MOST_NODES and not whole

    def document(self, form: Format, options: Options, control: Control) -> Document:
        return self._document(form, options, control)._replace(enlargement=_READ_BESIDE_A_BALANCE)

    def _document(self, form: Format, options: Options, control: Control) -> Document:
        scope = options.scope
        as_recipes = form is Format.TEXT or (form is Format.MARKDOWN and not options.trimmed)
        if as_recipes and (instructions := self._instructions(form, options, control)):
            return instructions
        notes = self._notes(scope)
        if scope is Scope.SOLUTIONS and not self.result.solutions:
            return Document(notes)
        if form in PICTURES and not options.trimmed and (way := self.only_way(scope, control)):
            key = _("Poured salt is blue, weights are brass, and a heap used as a weight is grey.")
            return Document([*notes, way.needs_sentence()], [Figure(frames(way))], [key])
        document = self.tree_document(form, options, control, notes, [_tree_caption(scope)])
        if form in (Format.HTML, Format.MARKDOWN):
            document = document._replace(notes=[*document.notes, self._needs(document.tree.root)])
        if form is Format.PDF and scope is Scope.EXPANDED:
            return Document(document.notes, [document.tree._replace(as_rows=True)], [rows_caption()])
        return document

    def _needs(self, root: Entry) -> str:
        """What must be fetched in order to follow any way down from `root`."""
        puzzle, entries = self.result.puzzle, [entry for _level, entry in root.walk()]
        cups = any(entry.cups for entry in entries)
        if all(len(entry.children) < 2 for entry in entries):
            return needs_sentence(puzzle, puzzle.weights, cups=cups)
        some = _("Some ways also need two empty cups of equal weight.") if cups else ""
        return sentences(needs_sentence(puzzle, puzzle.weights, cups=False), some)

    def _instructions(self, form: Format, options: Options, control: Control) -> Document | None:
        """The recipe of one way or of each solution, or a summary. `None` if a tree is wanted."""
        scope, summary = options.scope, options.summary and form is Format.TEXT
        if scope in (Scope.GAME, Scope.CHOSEN) and (way := self.only_way(scope, control)):
            return Document(self._notes(scope), [] if summary else [Steps(way.lines())])
        if scope is not Scope.SOLUTIONS and not summary:
            return None
        result = self._replayed(scope, control)
        if form is Format.MARKDOWN:
            return Document(self._notes(scope), [Steps(lines) for lines in recipes(result)])
        return Document(report(result, summary=summary, levels=self.levels).splitlines())

    def _notes(self, scope: Scope) -> list[str]:
        if scope is Scope.GAME:
            assert self.game
            return [puzzle_text(self.game.puzzle), self.game.outcome_sentence()]
        if scope is Scope.CHOSEN:
            assert self.chosen
            return list(filter(None, [*result_lines(self.result), chosen_text(self.result, self.chosen)]))
        notes = result_lines(self.result, self.levels)
        if scope is Scope.SOLUTIONS and (orders := orders_sentence(self.result.numbering)):
            notes.append(sentences(orders, _("Each is shown in one order.")))
        return notes

    def whole_tree(self, scope: Scope, control: Control, *, drawn: bool = False) -> LazyTree[ExportedNode]:
        result = self._replayed(scope, control)
        if scope is Scope.TREE:
            tree, paths = self.tree, None
        elif scope is Scope.EXPANDED:
            tree, paths = self.tree, merged((node.steps for node in self.expanded), control)
        else:
            tree, paths = None, merged((solution.steps for solution in result.unlike_solutions), control)
        start = SaltNode.start(result.puzzle)
        chosen = self.chosen if scope is Scope.CHOSEN else None
        top = ExportedNode(self.result, tree, control, start, paths, chosen=chosen)
        return LazyTree(top, ExportedNode.entry)

    def chosen_tree(self, form: Format, options: Options, control: Control) -> LazyTree[ExportedNode]:
        tree = super().chosen_tree(form, options, control)
        return replace(tree, entry_of=partial(ExportedNode.entry, form=form))

    def most_nodes(self, scope: Scope, control: Control) -> int | None:
        if scope in (Scope.SOLUTIONS, Scope.CHOSEN):
            return 1 + sum(len(solution.steps) for solution in self._result_for(scope).unlike_solutions)
        assert self.tree
        if scope is Scope.EXPANDED:
            return 1 + len(self.expanded)
        count = 1
        for size in self.tree.level_sizes(control):
            if (count := count + size) > MOST_NODES[Format.HTML]:
                return None
        return count

    def json(self, options: Options, control: Control) -> bytes:
        result = self._replayed(options.scope, control)
        reason = result_text(result) if result.reason else None
        return write_document(
            to_document(result, summary=options.summary, levels=self.levels, reason=reason)
        ).encode()

    def only_way(self, scope: Scope, control: Control) -> Way | None:
        """The one path that the scope holds, or `None` if it holds several or none."""
        if scope is Scope.GAME:
            return self.game
        if scope not in (Scope.CHOSEN, Scope.SOLUTIONS) or len(self._result_for(scope).solutions) != 1:
            return None
        [solution] = self._replayed(scope, control).solutions
        return Way.of(self.result.puzzle, solution)

    def _result_for(self, scope: Scope) -> SaltResult:
        if scope is not Scope.CHOSEN or self.chosen is None:
            return self.result
        weighings = len(self.chosen.steps)
        return replace(self.result, lower_bound=weighings, solutions=(self.chosen,), all_shortest=False)

    def _replayed(self, scope: Scope, control: Control) -> SaltResult:
        """The result for that scope, once the verifier has passed its solutions."""
        result = self._result_for(scope)
        if result.solutions and (fault := verify(to_document(result), control)):
            raise AssertionError(fault_text(fault))
        return result


def _tree_caption(scope: Scope) -> str:
    return sentences(
        _("Each box is a weighing: the heap taken, its two parts, and what stands on the pans."),
        _("A solution has a tick and a heavy frame."),
        "" if scope is Scope.SOLUTIONS else _("Heavy branches lead to one."),
    )
