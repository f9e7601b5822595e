"""Finding the rows of the tree of weighings, a batch at a time.

Every method that takes a `Control` may search for long, so the window runs it in a worker.
"""

from collections import deque
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import NamedTuple

from balance_app.salt import MOST_WEIGHINGS, Children, Exhaustion, Rules, SaltNode, SaltResult, SaltTree, Step
from balance_app.salt.model.moves import effects
from balance_app.search import Control, Status, StoppedError

BATCH_SIZE = 40
_MOST_OPENED_UNASKED = 12
MOST_ROWS_AT_ONCE = 500
_DEPTH_OF_AN_ENDLESS_TREE = 3
_COUNTING_SECONDS = 4.0

Path = tuple[Step, ...]


class Row(NamedTuple):
    node: SaltNode
    rank: int
    """Its place among its parent's children."""
    leads_to_solution: bool


class Batch(NamedTuple):
    """Some of the `total` children of a node."""

    parent: SaltNode
    rows: list[Row]
    total: int


class FoundRows(NamedTuple):
    """Batches to show, parents first; the node to go to, if any; and whether some rows were left out."""

    batches: list[Batch]
    goal: SaltNode | None = None
    cut_short: bool = False


class Counts(NamedTuple):
    """The solutions below some nodes, and the nodes on each level, as far as a few seconds allowed."""

    solutions: dict[Path, int]
    levels: list[int]
    cancelled: bool = False


def tree_for(result: SaltResult) -> SaltTree | None:
    """The tree for a result: as deep as was allowed, but under free rules only as the shortest solution."""
    if result.status is Status.STOPPED:
        return None
    if result.weighings is not None and (result.puzzle.rules is Rules.FREE or result.most_weighings is None):
        depth = result.weighings
    elif isinstance(result.reason, Exhaustion):
        depth = result.lower_bound - 1
    elif result.most_weighings is None:
        depth = _DEPTH_OF_AN_ENDLESS_TREE
    else:
        depth = result.most_weighings
    return SaltTree(result.puzzle, min(depth, MOST_WEIGHINGS))


class TreeSearch:
    """Finds the rows of one tree. Unless solutions are `marked`, not even the rows' order gives them away."""

    def __init__(self, tree: SaltTree, *, marked: bool) -> None:
        self.tree, self.marked = tree, marked
        self._children: dict[Path, Children] = {}

    def first_rows(self, open_ways: Iterable[Path], control: Control) -> FoundRows:
        """The root's children, those of the first few of them, and the rows along each of `open_ways`."""
        batches = self.batch(self.tree.root, 0, control).batches
        batches += [
            self._batch(row.node, range(BATCH_SIZE), control)
            for row in batches[0].rows[:_MOST_OPENED_UNASKED]
        ]
        for steps in open_ways:
            batches += (
                self._way_to(node := self.tree.path(steps)[-1], control).batches
                + self.batch(node, 0, control).batches
            )
        return FoundRows([batch for batch in batches if not self.tree.is_leaf(batch.parent)])

    def batch(self, parent: SaltNode, start: int, control: Control) -> FoundRows:
        """The next children of `parent`, from the rank `start` on."""
        return FoundRows([self._batch(parent, range(start, start + BATCH_SIZE), control)])

    def _way_to(self, node: SaltNode, control: Control) -> FoundRows:
        """The first batch below each ancestor of `node`, with the row on the way if that comes later."""
        batches = []
        for parent, step in zip(self.tree.path(node.steps), node.steps, strict=False):
            ranks = {*range(BATCH_SIZE), self._rank(parent, step, control) or 0}
            batches.append(self._batch(parent, sorted(ranks), control))
        return FoundRows(batches)

    def follow(self, steps: Path, control: Control) -> FoundRows:
        """Go as far along a game's weighings as the tree has them, however the pans were loaded."""
        node = self.tree.root
        for step in steps:
            rank = self._rank(node, step, control)
            if rank is None:
                break
            node = self._children_of(node, control)[rank]
        return FoundRows(self._way_to(node, control).batches, node)

    def all_below(self, top: SaltNode, control: Control) -> FoundRows:
        """Every row below `top`, level by level, until there are too many or the search is stopped."""
        batches: list[Batch] = []
        waiting, rows = deque([top]), 0
        with suppress(StoppedError):
            while waiting and rows < MOST_ROWS_AT_ONCE:
                batch = self._batch(waiting[0], range(BATCH_SIZE), control)
                waiting.popleft()
                waiting += (row.node for row in batch.rows if not self.tree.is_leaf(row.node))
                batches.append(batch)
                rows += len(batch.rows)
        return FoundRows(batches, cut_short=bool(waiting))

    def count(self, rows: Collection[Row], with_levels: bool, control: Control) -> Counts:
        """Count the solutions below `rows`, deepest first, and then the nodes on each level."""
        counts = Counts({}, [])
        with suppress(StoppedError):
            brief = control.briefly(_COUNTING_SECONDS)
            for node, _rank, _leads in sorted(rows, key=lambda row: (-len(row.node.steps), row.rank)):
                counts.solutions[node.steps] = self.tree.count_solutions(node, brief)
        with suppress(StoppedError):
            for size in self.tree.level_sizes(control.briefly(_COUNTING_SECONDS)) if with_levels else ():
                counts.levels.append(size)
        return counts._replace(cancelled=control.cancelled)

    def _children_of(self, parent: SaltNode, control: Control) -> Children:
        if parent.steps not in self._children:
            find = self.tree.children if self.marked else self.tree.plain_children
            self._children[parent.steps] = find(parent, control)
        return self._children[parent.steps]

    def _rank(self, parent: SaltNode, step: Step, control: Control) -> int | None:
        for rank, child in enumerate(self._children_of(parent, control)):
            control.tick()
            if effects(child.steps[-1:]) == effects([step]):
                return rank
        return None

    def _batch(self, parent: SaltNode, ranks: Iterable[int], control: Control) -> Batch:
        children = self._children_of(parent, control)
        rows = []
        for rank in ranks:
            control.tick()
            if rank < len(children):
                rows.append(Row(children[rank], rank, children.leads_to_solution(rank)))
        return Batch(parent, rows, len(children))
