"""Which nodes of a drawn tree are on show. However large the tree, they are few."""

from collections.abc import Hashable, Sequence
from typing import Generic, TypeVar

from msgspec.structs import replace

from balance_app.drawing.outline import Entry
from balance_app.gui.balls.tree.nodes import Twig
from balance_app.text import _
from balance_app.text.common import weighings

T = TypeVar("T", bound=Twig)

MOST_SHOWN = 250
"""Nodes, besides the branches along the ways to the position and to the focus."""

_LEVELS_KEPT = 20


class Foliage(Generic[T]):
    """The game stands `here`, and the way there is lit. `ringed` is on the pans; `current` has the focus."""

    def __init__(self, roots: Sequence[T], here: T, choices: dict[Hashable, bool]) -> None:
        self.roots, self.here, self.ringed, self.current = roots, here, here, here
        self.choices = choices
        """Whether the user has unfolded a node, or folded it, by its key."""
        self.levels = 0
        """How many are unfolded unasked."""

    def go_to(self, here: T, ringed: T) -> None:
        self.here, self.ringed, self.current = here, ringed, ringed
        for twig in here.way:
            if self.choices.get(twig.key) is False:
                del self.choices[twig.key]

    @property
    def tops(self) -> Sequence[T]:
        """Far down a very long plan, the drawing starts some way above the focus."""
        start = (self.current.depth // _LEVELS_KEPT - 1) * _LEVELS_KEPT
        return [self.current.way[start]] if start > 0 else self.roots

    def unfold_below(self) -> None:
        """Level by level from the focus, as far as the limit allows. Other branches give up their room."""
        self.choices.clear()
        waiting = [self.current]
        for twig in waiting:
            if len(waiting) < MOST_SHOWN:
                self.choices[twig.key] = True
                waiting += twig.below

    def entries(self) -> dict[T, Entry]:
        """What is on show, level by level, each level from top to bottom."""
        lit, above = set(self.here.way), set(self.current.way[:-1])
        unfolded, waiting = set(self.ringed.way), list(self.tops)
        shown = {twig: replace(twig.entry, children=[], promising=twig in lit) for twig in waiting}
        first = waiting[0].depth
        if first:
            after = _("after {weighings}").format(weighings=weighings(first))
            shown[waiting[0]].notes += (after,)
        for twig in waiting:
            wanted = self.choices.get(twig.key, twig in unfolded or twig.depth < self.levels)
            has_room = len(waiting) < MOST_SHOWN or twig in lit or twig is self.current
            if twig in above or (wanted and has_room and twig.depth < first + 3 * _LEVELS_KEPT):
                for each in twig.below:
                    shown[each] = replace(each.entry, children=[], promising=each in lit)
                    shown[twig].children.append(shown[each])
                waiting += twig.below
        return shown
