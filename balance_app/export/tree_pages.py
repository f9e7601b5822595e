"""Cutting a tree into parts that each fit a page at a legible size."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import msgspec

from balance_app.drawing.outline import Entry
from balance_app.drawing.shapes import Drawing
from balance_app.drawing.tree_layout import tree_drawing
from balance_app.errors import LimitError
from balance_app.search import Control

LEAST_SCALE = 0.72
"""The main text is then 7 points."""

# No page holds more, so a larger tree need not be laid out to learn that it does not fit.
_MOST_NODES_ON_A_PAGE = 250


@dataclass(eq=False)
class Part:
    """`root` goes on from the entry `join` in the part `parent`. `trail` is the way to it."""

    root: Entry
    trail: tuple[Entry, ...] = ()
    parent: "Part | None" = None
    join: Entry | None = None


class _Subtree(NamedTuple):
    whole: Entry
    shown: Entry
    """A copy of `whole` that ends at some depth."""

    def cut_ends(self, trail: tuple[Entry, ...] = ()) -> Iterator[tuple["_Subtree", tuple[Entry, ...]]]:
        """Each node whose children are left out, with the way to it."""
        if self.whole.children and not self.shown.children:
            yield self, trail
            return
        for whole, shown in zip(self.whole.children, self.shown.children, strict=True):
            yield from _Subtree(whole, shown).cut_ends((*trail, whole))


@dataclass(frozen=True)
class Cutter:
    """`reference` is as long as any cross-reference can be, to keep room until the real one is known."""

    width: float
    height: float
    reference: str
    control: Control

    def scale(self, drawing: Drawing, height: float) -> float:
        return min(self.width / drawing.width, height / drawing.height)

    def cut(self, root: Entry, first_height: float) -> list[Part]:
        """In reading order. The first has only `first_height`, since it shares its page with the title."""
        parts: list[Part] = []
        waiting = [Part(root)]
        while waiting:
            uncut = waiting.pop()
            parent, join, later = uncut.parent, uncut.join, []
            for piece in self._pieces(uncut.root, self.height if parts else first_height):
                parts.append(Part(piece.shown, uncut.trail, parent, join))
                parent, join = parts[-1], piece.shown
                later += [
                    Part(end.whole, trail, parent, end.shown) for end, trail in piece.cut_ends(uncut.trail)
                ]
            waiting += reversed(later)
        return parts

    def _pieces(self, root: Entry, height: float) -> list[_Subtree]:
        """The top of a tree: one piece, or several that share its root if it has many children."""
        if pieces := self._in_full(root, height):
            return pieces
        if piece := self._shallowest_cut(root, height):
            return [piece]
        if runs := self._runs(root, 1, height):
            return runs
        raise LimitError(
            "A weighing of this plan is too large for a page. Export it as .html.", field="format"
        )

    def _in_full(self, root: Entry, height: float) -> list[_Subtree]:
        """The whole tree, if it fits a page or if a page takes several of its many subtrees."""
        if not root.children or self._fits(root, height):
            return [self._top(root, root.height)]
        runs = self._runs(root, root.height, height) if len(root.children) > 3 else []
        return runs if len(runs) <= len(root.children) / 2 else []

    def _shallowest_cut(self, root: Entry, height: float) -> _Subtree | None:
        """Cutting high leaves a few full pages below, not many scraps."""
        best = None
        for depth in range(1, root.height):
            piece = self._top(root, depth)
            if not self._fits(piece.shown, height):
                break
            best = piece
            if all(self._in_full(end.whole, self.height) for end, _trail in piece.cut_ends()):
                break
        return best

    def _runs(self, root: Entry, depth: int, height: float) -> list[_Subtree]:
        """The root with as many of its children as fit, and again for the rest; none if one is too large."""

        def run(children: list[Entry]) -> _Subtree:
            return self._top(
                msgspec.structs.replace(root, children=children, more=True, reference=self.reference), depth
            )

        runs: list[_Subtree] = []
        for child in root.children:
            if runs and self._fits((longer := run([*runs[-1].whole.children, child])).shown, height):
                runs[-1] = longer
                continue
            height = self.height if runs else height
            runs.append(run([child]))
            if not self._fits(runs[-1].shown, height):
                return []
        runs[-1].shown.more = False
        return runs

    def _top(self, root: Entry, depth: int) -> _Subtree:
        piece = _Subtree(root, root.pruned(depth))
        for end, _trail in piece.cut_ends():
            end.shown.reference = self.reference
        return piece

    def _fits(self, root: Entry, height: float) -> bool:
        if any(islice(root.walk(), _MOST_NODES_ON_A_PAGE, None)):
            return False
        return self.scale(tree_drawing(root, self.control), height) >= LEAST_SCALE
