"""A tree on pages: cut into parts that each fit at a legible size and refer to one another, or as rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import msgspec

from balance_app.drawing import palette
from balance_app.drawing.lettering import Font
from balance_app.drawing.outline import Entry, trail_phrase
from balance_app.drawing.shapes import Drawing, gap, stacked, text_lines
from balance_app.drawing.tree_layout import tree_drawing
from balance_app.drawing.tree_rows import tree_rows
from balance_app.errors import LimitError
from balance_app.export.paginator import LEAST_SCALE, Paginator
from balance_app.search import Control
from balance_app.text import _

_PART_HEADING = Font(13, bold=True)
_SMALL = Font(11)
_PART_HEADING_ROOM = 72
_LONGEST_NUMBER = 9999
_LONGEST_TRAIL = 4
# No page holds more, so a larger tree need not be laid out to learn that it does not fit.
_MOST_NODES_ON_A_PAGE = 250


def add_tree_rows(paginator: Paginator, root: Entry, control: Control) -> None:
    """As indented rows. Each new page says which node its first row is below."""
    for trail, row in tree_rows(root, paginator.width):
        control.tick()
        if trail and not paginator.has_room(row.height):
            paginator.turn_page()
            below = _("Continued below {trail}").format(trail=_short_trail(trail))
            paginator.add([*text_lines(below, _PART_HEADING, palette.INK, paginator.width), gap(6)])
        paginator.add([row])


def add_tree(paginator: Paginator, root: Entry, control: Control) -> None:
    """As a drawing, in numbered parts if need be.

    A part names the pages of others, which are known only once all are placed. So each is placed with the
    longest possible references, and then drawn again with the true ones.
    """
    width, height, pages = paginator.width, paginator.height, paginator.pages
    references = (_reference(_LONGEST_NUMBER, _LONGEST_NUMBER, rest) for rest in (False, True))
    cutter = TreeCutter(width, height - _PART_HEADING_ROOM, max(references, key=_SMALL.width), control)
    first_height = paginator.room if paginator.room > height / 4 else cutter.height
    parts = cutter.cut(root, first_height)
    places: dict[Part, tuple[int, int, float]] = {}
    for number, part in enumerate(parts, 1):
        drawing = tree_drawing(part.root, control)
        heading = _part_heading(part, number, _LONGEST_NUMBER, width)
        scale = min(1, cutter.scale(drawing, height - heading.height if number > 1 else first_height))
        paginator.add([stacked([heading, drawing.scaled(scale)])])
        places[part] = len(pages), len(pages[-1]) - 1, scale
        if part.join:
            part.join.reference = _reference(number, len(pages), bool(part.join.children))
    for number, part in enumerate(parts, 1):
        page, position, scale = places[part]
        origin = places[part.parent or parts[0]][0]
        heading = _part_heading(part, number, None if origin == page else origin, width)
        pages[page - 1][position] = stacked([heading, tree_drawing(part.root, control).scaled(scale)])


def _part_heading(part: "Part", number: int, origin: int | None, width: float) -> Drawing:
    """`origin` is the page that the part goes on from, if that is another. The first part has no heading."""
    if number == 1:
        return gap(0)
    trail = _short_trail(part.trail)
    template = _("Part {number}: {trail}") if trail else _("Part {number}")
    name = text_lines(template.format(number=number, trail=trail), _PART_HEADING, palette.INK, width)
    continued = _("Continued from page {page}.").format(page=origin) if origin else ""
    return stacked([gap(18), *name, *text_lines(continued, _SMALL, palette.MUTED, width), gap(6)])


def _short_trail(trail: Sequence[Entry]) -> str:
    return "… → " * (len(trail) > _LONGEST_TRAIL) + trail_phrase(trail[-_LONGEST_TRAIL:])


def _reference(part: int, page: int, only_the_rest: bool) -> str:
    template = _("more in part {part}, page {page}") if only_the_rest else _("see part {part}, page {page}")
    return template.format(part=part, page=page)


@dataclass(eq=False)
class Part:
    """What one page shows of a tree. It goes on from the entry `join` in `parent`, which `trail` leads to."""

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
class TreeCutter:
    """Cuts a tree into parts that each fit `width` and `height`.

    `reference` is as long as any cross-reference can be, to keep room until the real one is known.
    """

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
        """The fewest top levels below which every subtree fits, or else the most that fit here."""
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
