"""Which nodes of a drawn tree are on show. However large the tree, they are few."""

from collections.abc import Hashable, Sequence
from typing import Generic, TypeVar

from msgspec.structs import replace

from balance_app.drawing.outline import Entry
from balance_app.gui.balls.tree.nodes import TreeNode
from balance_app.text import _
from balance_app.text.common import weighings

T = TypeVar("T", bound=TreeNode)

MOST_SHOWN = 250
"""How many nodes are shown, besides those along the ways to the game's position and to the focus."""

_LEVELS_KEPT = 20


class FoldState(Generic[T]):
    """Which nodes are unfolded, and three that are marked.

    The game stands `here`, and the way there is lit. `ringed` has the weighing that is on the pans, and
    `current` has the keyboard's focus.
    """

    def __init__(self, roots: Sequence[T], here: T, choices: dict[Hashable, bool]) -> None:
        self.roots, self.here, self.ringed, self.current = roots, here, here, here
        self.choices = choices
        """Whether the user has unfolded a node, or folded it, by its key."""
        self.levels = 0
        """How many levels are unfolded without the user asking."""

    def go_to(self, here: T, ringed: T) -> None:
        self.here, self.ringed, self.current = here, ringed, ringed
        for node in here.way:
            if self.choices.get(node.key) is False:
                del self.choices[node.key]

    @property
    def tops(self) -> Sequence[T]:
        """The nodes that the drawing starts from: the roots or, far down a long plan, one above the focus."""
        start = (self.current.depth // _LEVELS_KEPT - 1) * _LEVELS_KEPT
        return [self.current.way[start]] if start > 0 else self.roots

    def unfold_below(self) -> None:
        """Unfold level by level from the focus, up to `MOST_SHOWN` nodes. Earlier choices are forgotten."""
        self.choices.clear()
        waiting = [self.current]
        for node in waiting:
            if len(waiting) < MOST_SHOWN:
                self.choices[node.key] = True
                waiting += node.below

    def entries(self) -> dict[T, Entry]:
        """The nodes on show and their entries, level by level, each level from top to bottom."""
        lit, above = set(self.here.way), set(self.current.way[:-1])
        unfolded, waiting = set(self.ringed.way), list(self.tops)
        shown = {node: replace(node.entry, children=[], promising=node in lit) for node in waiting}
        first = waiting[0].depth
        if first:
            after = _("after {weighings}").format(weighings=weighings(first))
            shown[waiting[0]].notes += (after,)
        for node in waiting:
            wanted = self.choices.get(node.key, node in unfolded or node.depth < self.levels)
            has_room = len(waiting) < MOST_SHOWN or node in lit or node is self.current
            if node in above or (wanted and has_room and node.depth < first + 3 * _LEVELS_KEPT):
                for each in node.below:
                    shown[each] = replace(each.entry, children=[], promising=each in lit)
                    shown[node].children.append(shown[each])
                waiting += node.below
        return shown
