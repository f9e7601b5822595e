"""The tree of weighings, a page at a time. All that takes a `Control` searches, so it runs in a worker."""

from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from balance_app.salt import MOST_WEIGHINGS, Children, Exhaustion, Rules, SaltNode, SaltResult, SaltTree, Step
from balance_app.salt.model.moves import effects
from balance_app.search import Control, Status, StoppedError

PAGE_SIZE = 40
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


class Page(NamedTuple):
    """Some of the `total` children of a node."""

    parent: SaltNode
    rows: list[Row]
    total: int


class Findings(NamedTuple):
    """Pages to show, parents first, and the node to go to."""

    pages: list[Page]
    goal: SaltNode | None = None
    cut_short: bool = False


class Tally(NamedTuple):
    """As much as could be counted in a few seconds."""

    solutions: dict[Path, int]
    levels: list[int]
    cancelled: bool = False


def tree_for(result: SaltResult) -> SaltTree | None:
    """As deep as was allowed, but under free rules no deeper than the shortest solution."""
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


class TreePager:
    """Unless solutions are `marked`, neither the rows nor their order tell where they are."""

    def __init__(self, tree: SaltTree, *, marked: bool) -> None:
        self.tree, self.marked = tree, marked
        self._children: dict[Path, Children] = {}

    def top(self, open_ways: Iterable[Path], control: Control) -> Findings:
        """Two levels below the first few rows, and the ways that are to be open."""
        pages = self.page(self.tree.root, 0, control).pages
        pages += [
            self._page(row.node, range(PAGE_SIZE), control) for row in pages[0].rows[:_MOST_OPENED_UNASKED]
        ]
        for steps in open_ways:
            pages += (
                self.way_to(node := self.tree.path(steps)[-1], control).pages
                + self.page(node, 0, control).pages
            )
        return Findings([page for page in pages if not self.tree.is_leaf(page.parent)])

    def page(self, parent: SaltNode, start: int, control: Control) -> Findings:
        return Findings([self._page(parent, range(start, start + PAGE_SIZE), control)])

    def way_to(self, node: SaltNode, control: Control) -> Findings:
        """The first page below each ancestor of `node`, with the row on the way if that comes later."""
        pages = []
        for parent, step in zip(self.tree.path(node.steps), node.steps, strict=False):
            ranks = {*range(PAGE_SIZE), self._rank(parent, step, control) or 0}
            pages.append(self._page(parent, sorted(ranks), control))
        return Findings(pages)

    def follow(self, steps: Path, control: Control) -> Findings:
        """Go as far along a game's weighings as the tree has them, however the pans were loaded."""
        node = self.tree.root
        for step in steps:
            rank = self._rank(node, step, control)
            if rank is None:
                break
            node = self._children_of(node, control)[rank]
        return Findings(self.way_to(node, control).pages, node)

    def all_below(self, top: SaltNode, control: Control) -> Findings:
        """Level by level, until the rows are too many or the search is stopped."""
        pages: list[Page] = []
        waiting, rows = deque([top]), 0
        with suppress(StoppedError):
            while waiting and rows < MOST_ROWS_AT_ONCE:
                page = self._page(waiting[0], range(PAGE_SIZE), control)
                waiting.popleft()
                waiting += (row.node for row in page.rows if not self.tree.is_leaf(row.node))
                pages.append(page)
                rows += len(page.rows)
        return Findings(pages, cut_short=bool(waiting))

    def tally(self, nodes: Sequence[SaltNode], control: Control, *, with_levels: bool) -> Tally:
        """Count the solutions below `nodes`, deepest first, and then the nodes on each level."""
        tally = Tally({}, [])
        with suppress(StoppedError):
            brief = control.briefly(_COUNTING_SECONDS)
            for node in sorted(nodes, key=lambda node: -len(node.steps)):
                tally.solutions[node.steps] = self.tree.count_solutions(node, brief)
        with suppress(StoppedError):
            for size in self.tree.level_sizes(control.briefly(_COUNTING_SECONDS)) if with_levels else ():
                tally.levels.append(size)
        return tally._replace(cancelled=control.cancelled)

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

    def _page(self, parent: SaltNode, ranks: Iterable[int], control: Control) -> Page:
        children = self._children_of(parent, control)
        rows = []
        for rank in ranks:
            control.tick()
            if rank < len(children):
                rows.append(Row(children[rank], rank, children.leads_to_solution(rank)))
        return Page(parent, rows, len(children))
