"""The tree of weighings, worked out only as far as it is looked at."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce

from balance_app.salt.model.masses import Masses
from balance_app.salt.model.moves import Position, Solution, Step, target_groups
from balance_app.salt.model.puzzle import Rules, SaltPuzzle, check_weighings
from balance_app.salt.plans import with_fewer_cups
from balance_app.salt.solvers.bounds import find_obstacle
from balance_app.salt.solvers.loads import check_room
from balance_app.salt.solvers.space import Cut, Space, State, space_for
from balance_app.salt.solvers.traversal import CutChoice, DepthFirstSearch, SolutionCounts, UnsharedSearch
from balance_app.search import Control


@dataclass(frozen=True)
class SaltNode:
    """A path from the root. Nodes are values: equal paths give equal nodes."""

    steps: tuple[Step, ...]
    position: Position
    groups: tuple[Masses, ...] | None
    """The heaps that make each target, if this node is a solution."""

    @classmethod
    def start(cls, puzzle: SaltPuzzle) -> "SaltNode":
        position = Position.start(puzzle)
        return cls((), position, target_groups(puzzle, position))

    def after(self, puzzle: SaltPuzzle, step: Step) -> "SaltNode":
        position = self.position.after(step)
        return SaltNode((*self.steps, step), position, target_groups(puzzle, position))

    @property
    def solution(self) -> Solution | None:
        return None if self.groups is None else Solution(self.steps, self.groups)

    def with_fewer_cups(self, puzzle: SaltPuzzle) -> "SaltNode":
        """The node as its recipe has it, if it is a solution. A changed node is in no tree."""
        if (solution := self.solution) is None or (recipe := with_fewer_cups(puzzle, solution)) == solution:
            return self
        return SaltNode(
            recipe.steps, reduce(Position.after, recipe.steps, Position.start(puzzle)), recipe.groups
        )


class Children:
    """A node's children. Each is built when it is asked for, so a page of them is cheap."""

    def __init__(self, parent: SaltNode, space: Space, choices: list[tuple[CutChoice, bool]]) -> None:
        self._parent = parent
        self._space = space
        self._choices = choices

    def __len__(self) -> int:
        return len(self._choices)

    def __iter__(self) -> Iterator[SaltNode]:
        return (self[index] for index in range(len(self)))

    def __getitem__(self, index: int) -> SaltNode:
        choice, _ = self._choices[index]
        return self._parent.after(self._space.puzzle, self._space.step(*choice))

    def leads_to_solution(self, index: int) -> bool:
        """Whether that child is a solution or has one below it."""
        return self._choices[index][1]


class SaltTree:
    """Every path of at most `depth` weighings. A solution is a leaf.

    Methods that take a `Control` search, and raise `StoppedError` if it ends them. What they have finished
    is remembered for the next call, and they may be called from any thread.
    """

    def __init__(self, puzzle: SaltPuzzle, depth: int) -> None:
        check_weighings(depth)
        self.puzzle = puzzle
        self.depth = depth
        self.root = SaltNode.start(puzzle)
        self._counts: SolutionCounts = {}
        self._unshared_counts: SolutionCounts = {}
        self._hopeless: bool | None = None

    def is_leaf(self, node: SaltNode) -> bool:
        """Whether `node` is a solution or on the last level. Other nodes may still have no weighing left."""
        return node.groups is not None or len(node.steps) >= self.depth

    def path(self, steps: Sequence[Step]) -> list[SaltNode]:
        """The root, and the node after each of `steps`."""
        nodes = [self.root]
        for step in steps:
            nodes.append(nodes[-1].after(self.puzzle, step))
        return nodes

    def children(self, node: SaltNode, control: Control | None = None) -> Children:
        """The weighings from a node, simplest first.

        Under free rules, those that lead to a solution without sharing a pan come first, and then the others
        that lead to one.
        """
        search, state, left = self._search_from(node, control)
        if self.is_leaf(node):
            return Children(node, search.space, [])
        leading = [
            choice
            for choice in (search.viable_choices(state, left) if left else ())
            if search.can_finish(search.space.after(state, choice.cut), left - 1)
        ]
        cuts = {choice.cut for choice in leading}
        marked = [(choice, choice.cut in cuts) for choice in search.choices(state)]
        if self.puzzle.rules is Rules.FREE:
            unshared = UnsharedSearch(search.space, self._unshared_counts)
            foremost = {
                cut
                for cut, setup in leading
                if not setup.shares_a_pan and unshared.can_finish(search.space.after(state, cut), left - 1)
            }
            marked.sort(key=lambda child: (child[0].cut not in foremost, not child[1]))
        return Children(node, search.space, marked)

    def plain_children(self, node: SaltNode, control: Control | None = None) -> Children:
        """The weighings from a node, simplest first, with no search for which of them lead to a solution."""
        search, state, _left = self._search_from(node, control)
        choices = () if self.is_leaf(node) else search.choices(state)
        return Children(node, search.space, [(choice, False) for choice in choices])

    def leads_to_solution(self, node: SaltNode, control: Control | None = None) -> bool:
        if self.is_leaf(node):
            return node.groups is not None
        search, state, left = self._search_from(node, control)
        return search.can_finish(state, left)

    def count_solutions(self, node: SaltNode, control: Control | None = None) -> int:
        """The solutions at or below `node`."""
        search, state, left = self._search_from(node, control)
        return search.count(state, left)

    def levels(self, control: Control | None = None) -> list[int]:
        """The number of nodes on each level below the root."""
        search, start, _ = self._search_from(self.root, control)
        space = search.space
        paths_to, sizes = Counter([start]), []
        for level in range(1, self.depth + 1):
            below: Counter[State] = Counter()
            size = 0
            for state, paths in paths_to.items():
                for heap in () if space.is_solved(state) else state.open:
                    pieces = space.pieces(state, heap)
                    space.control.tick(len(pieces))
                    size += paths * len(pieces)
                    for piece in pieces if level < self.depth else ():
                        below[space.after(state, Cut(heap, piece))] += paths
                check_room(len(below))
            paths_to = below
            sizes.append(size)
        return sizes

    def level_sizes(self, control: Control) -> Iterator[int]:
        """`levels` one at a time, since each may take a hundred times as long as the one before."""
        return (SaltTree(self.puzzle, depth).levels(control)[-1] for depth in range(1, self.depth + 1))

    def _search_from(self, node: SaltNode, control: Control | None) -> tuple[DepthFirstSearch, State, int]:
        """A search, the node's state, and the weighings left: 0 if arithmetic rules out any solution."""
        control = control or Control()
        if self._hopeless is None:
            self._hopeless = find_obstacle(self.puzzle, self.root.position, control) is not None
        space = space_for(self.puzzle, self.root.position, self.depth, control)
        left = 0 if self._hopeless else self.depth - len(node.steps)
        return DepthFirstSearch(space, self._counts), space.state(node.position), left
