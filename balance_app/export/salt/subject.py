"""One way through a salt puzzle, its solutions, or its tree, as something to export."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from balance_app.export.formats import MOST_NODES, Format
from balance_app.export.options import Options, Scope
from balance_app.export.salt.nodes import SaltVertex, merged
from balance_app.export.salt.strip import frames
from balance_app.export.subject import Strip, TreeSubject
from balance_app.export.trees import Vertex
from balance_app.salt import (
    Rules,
    SaltNode,
    SaltPuzzle,
    SaltResult,
    SaltTree,
    Solution,
    to_document,
    verify,
    with_fewer_cups,
    write_document,
)
from balance_app.search import Control
from balance_app.text import _
from balance_app.text.common import sentences, spaced
from balance_app.text.salt.results import (
    chosen_text,
    fault_text,
    orders_sentence,
    report,
    result_lines,
    result_text,
)
from balance_app.text.salt.ways import Way
from balance_app.text.salt.weighings import mass_text, masses_text, puzzle_text


def salt_title(puzzle: SaltPuzzle) -> str:
    targets = masses_text(puzzle.targets, puzzle.unit)
    if puzzle.total is None:
        return _("Salt: {targets} from a bag").format(targets=targets)
    total = mass_text(puzzle.total, puzzle.unit)
    return spaced(_("Salt: {targets} from {total}").format(targets=targets, total=total))


@dataclass(frozen=True)
class SaltSubject(TreeSubject):
    """With a `tree`, all of it can be exported under split rules, and its `expanded` rows under either.

    `expanded` holds the nodes that are on show, in their order. `levels` is the size of the whole tree.
    """

    result: SaltResult
    tree: SaltTree | None = None
    expanded: Sequence[SaltNode] = ()
    levels: Sequence[int] | None = None
    chosen: Solution | None = None
    game: Way | None = None

    @property
    def title(self) -> str:
        return salt_title(self.result.puzzle)

    @property
    def file_stem(self) -> str:
        total = self.result.puzzle.total
        return "salt-bag" if total is None else f"salt-{round(total)}"

    @property
    def scopes(self) -> tuple[Scope, ...]:
        """The likeliest choice first."""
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

    def notes(self) -> list[str]:
        return result_lines(self.result, self.levels)

    def tree_notes(self, form: Format, options: Options) -> list[str]:
        if options.scope is Scope.GAME:
            assert self.game
            return [puzzle_text(self.game.puzzle), self.game.outcome_sentence()]
        if options.scope is Scope.CHOSEN:
            assert self.chosen
            return list(filter(None, [*result_lines(self.result), chosen_text(self.result, self.chosen)]))
        orders = orders_sentence(self.result.numbering) if options.scope is Scope.SOLUTIONS else ""
        return self.notes() + ([sentences(orders, _("One order of each is shown."))] if orders else [])

    def captions(self, options: Options) -> list[str]:
        return [
            sentences(
                _("Each box is a weighing: the heap taken, its two parts, and how they were made."),
                _("A solution has a tick and a heavy frame."),
                "" if options.scope is Scope.SOLUTIONS else _("Heavy branches lead to one."),
            )
        ]

    def strip(self, options: Options, control: Control) -> Strip | None:
        if options.scope is Scope.SOLUTIONS and not self.result.solutions:
            return Strip(self.notes(), [], [])
        if options.trimmed or (way := self._way(options.scope, control)) is None:
            return None
        key = _("Poured salt is blue, weights are brass, and a heap used as a weight is grey.")
        return Strip(self.tree_notes(Format.SVG, options), [key], frames(way))

    def top(self, scope: Scope, control: Control) -> Vertex:
        result = self._replayed(scope, control)
        vertex = partial(SaltVertex, self.result, control=control, node=SaltNode.start(result.puzzle))
        if scope is Scope.TREE:
            return vertex(self.tree, paths=None)
        if scope is Scope.EXPANDED:
            return vertex(self.tree, paths=merged((node.steps for node in self.expanded), control))
        return vertex(None, paths=merged((solution.steps for solution in result.unlike_solutions), control))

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

    def listing(self, options: Options, control: Control) -> list[str] | None:
        title = [options.title] if options.title else []
        if options.scope in (Scope.GAME, Scope.CHOSEN) and (way := self._way(options.scope, control)):
            told = [] if options.summary else [line for passage in way.passages() for line in ("", *passage)]
            return title + self.tree_notes(Format.TEXT, options) + told
        if options.scope is not Scope.SOLUTIONS and not options.summary:
            return None
        result = self._replayed(options.scope, control)
        return title + report(result, summary=options.summary, levels=self.levels).splitlines()

    def _way(self, scope: Scope, control: Control) -> Way | None:
        """The only path in that scope."""
        if scope is Scope.GAME:
            return self.game
        if scope not in (Scope.CHOSEN, Scope.SOLUTIONS) or len(self._result_for(scope).solutions) != 1:
            return None
        [solution] = self._replayed(scope, control).solutions
        recipe = with_fewer_cups(self.result.puzzle, solution)
        return Way(self.result.puzzle, recipe.steps, recipe.groups)

    def _result_for(self, scope: Scope) -> SaltResult:
        if scope is not Scope.CHOSEN or self.chosen is None:
            return self.result
        weighings = len(self.chosen.steps)
        return replace(self.result, lower_bound=weighings, solutions=(self.chosen,), all_shortest=False)

    def _replayed(self, scope: Scope, control: Control) -> SaltResult:
        result = self._result_for(scope)
        if result.solutions and (fault := verify(to_document(result), control)):
            raise AssertionError(fault_text(fault))
        return result
