"""Laying out a tree from left to right.

Each level has a column and each subtree a band of rows to itself, so nothing can overlap. A step can have
dozens of leaves, so those are set side by side below horizontal lines, called rails.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from balance_app.drawing import palette
from balance_app.drawing.cards import Card, card, holds_branch
from balance_app.drawing.lettering import Font
from balance_app.drawing.outline import Entry, Role
from balance_app.drawing.shapes import Drawing, Inset, Line, Point, Shape, stacked, text_lines
from balance_app.search import Control

_LABEL = Font(11)
_MOST_LABEL_WIDTH = 104
_BESIDE_LABEL = 6
_BELOW_LABEL = 2
_STEM = 10
_BETWEEN_LEAVES = 5
_BETWEEN_SUBTREES = 10
_RAIL_LENGTH = 650
_ROOM_FOR_A_REFERENCE = 210
_ALONG_RAIL = 4
_BELOW_RAIL = 7


@dataclass
class _Band:
    """The strip of the drawing that a subtree has. `axis` is how far down it the root's middle lies."""

    card: Card
    label: Drawing
    height: float
    axis: float
    children: list[tuple[float, "_Band"]]
    """Each after its distance from the top of this band."""
    rails: Sequence[tuple[float, list[Card]]] = ()
    """Rows of leaves in place of children, each after its distance from the top."""


class PlacedCard(NamedTuple):
    entry: Entry
    inset: Inset


class TreeLayout:
    """Where the cards and branches of a tree go, or of several trees one below another."""

    def __init__(self, roots: Sequence[Entry], control: Control) -> None:
        self._control = control
        self._card_widths: defaultdict[int, dict[bool, float]] = defaultdict(dict)
        self._label_widths: defaultdict[int, float] = defaultdict(float)
        self.branches: list[Shape] = []
        self.cards: list[PlacedCard] = []
        self.width = 0.0
        self.height: float = -_BETWEEN_SUBTREES
        for band in [self._measure(root, 0) for root in roots]:
            self._place(band, 0, 0, self.height + _BETWEEN_SUBTREES)
            self.height += _BETWEEN_SUBTREES + band.height

    def _column(self, level: int) -> float:
        return max(self._card_widths[level].values())

    def _gutter(self, level: int) -> float:
        """The room for the branches that lead into this level."""
        label = self._label_widths[level]
        return _STEM + label + 2 * _BESIDE_LABEL if label else _STEM + _ALONG_RAIL

    def _measure(self, entry: Entry, level: int) -> _Band:
        self._control.tick()
        own = card(entry)
        branch = entry.branch if level and not holds_branch(entry) else ""
        label = stacked(text_lines(branch, _LABEL, palette.MUTED, _MOST_LABEL_WIDTH))
        widths = self._card_widths[level]
        widths[_is_answer(entry)] = max(widths.get(_is_answer(entry), 0), own.width)
        self._label_widths[level] = max(self._label_widths[level], label.width)
        above, below = max(own.height / 2, label.height + _BELOW_LABEL), own.height / 2
        if entry.children[1:] and all(holds_branch(child) and not child.children for child in entry.children):
            return self._with_rails(_Band(own, label, above + below, above, []), entry.children, level + 1)
        spacing = _BETWEEN_SUBTREES if any(child.children for child in entry.children) else _BETWEEN_LEAVES
        children, y = [], 0.0
        for child in entry.children:
            band = self._measure(child, level + 1)
            children.append((y, band))
            y += band.height + spacing
        if not children:
            return _Band(own, label, above + below, above, [])
        # Level with the middle child if there is one, so that its branch runs straight.
        axes = [top + band.axis for top, band in children]
        axis = (axes[len(axes) // 2] + axes[(len(axes) - 1) // 2]) / 2
        shift = max(0, above - axis)
        height = shift + max(y - spacing, axis + below)
        return _Band(own, label, height, axis + shift, [(top + shift, band) for top, band in children])

    def _with_rails(self, band: _Band, leaves: list[Entry], level: int) -> _Band:
        cards = [self._measure(leaf, level).card for leaf in leaves]
        rails, y = [], 0.0
        # Room is kept for any cross-reference, so that filling one in moves no card to another rail.
        widest = max(max(hung.width, _ROOM_FOR_A_REFERENCE * hung.entry.more) for hung in cards)
        most = max(1, int(_RAIL_LENGTH // widest))
        for start in range(0, len(cards), most):
            rails.append((y, row := cards[start : start + most]))
            y += _BELOW_RAIL + max(hung.height for hung in row) + _BETWEEN_SUBTREES
        height = max(y - _BETWEEN_SUBTREES, band.height)
        return _Band(band.card, band.label, height, height / 2, [], rails)

    def _hang(self, cards: list[Card], start: list[Point], width: float, y: float) -> None:
        """Put the cards side by side below a rail at `y`. The line `start` leads to the rail."""
        trunk = start[-1][0]
        for index, hung in sorted(enumerate(cards), key=lambda pair: pair[1].entry.promising):
            x = trunk + _ALONG_RAIL + index * (width + _ALONG_RAIL)
            drop = [(trunk, y), (x + width / 2, y), (x + width / 2, y + _BELOW_RAIL)]
            self.branches.append(_branch([*start, *drop], hung.entry))
            self._put(hung, width, x, y + _BELOW_RAIL)

    def _put(self, own: Card, width: float, x: float, y: float) -> None:
        self.cards.append(PlacedCard(own.entry, Inset(own.framed(width), x, y)))
        self.width = max(self.width, x + width)

    def _place(self, band: _Band, level: int, x: float, top: float) -> None:
        self._control.tick()
        width, y = self._card_widths[level][_is_answer(band.card.entry)], top + band.axis
        trunk = x + self._column(level) + _STEM
        # Heavy branches go last, so that they lie on top where they share the trunk.
        for offset, child in sorted(band.children, key=lambda child: child[1].card.entry.promising):
            child_x, child_y = trunk - _STEM + self._gutter(level + 1), top + offset + child.axis
            points = [(x + width, y), (trunk, y), (trunk, child_y), (child_x, child_y)]
            self.branches += [
                _branch(points, child.card.entry),
                Inset(child.label, trunk + _BESIDE_LABEL, child_y - child.label.height - _BELOW_LABEL),
            ]
            self._place(child, level + 1, child_x, top + offset)
        for offset, cards in sorted(band.rails, key=lambda rail: any(c.entry.promising for c in rail[1])):
            self._hang(cards, [(x + width, y), (trunk, y)], self._column(level + 1), top + offset)
        self._put(band.card, width, x, y - band.card.height / 2)


def _branch(points: list[Point], end: Entry) -> Line:
    return Line(points, palette.ACCENT, 2.4) if end.promising else Line(points, palette.RULE)


def _is_answer(entry: Entry) -> bool:
    """Answers have a width of their own, or one beside a wide weighing would be mostly empty."""
    return entry.role is Role.ANSWER


def tree_drawing(root: Entry, control: Control) -> Drawing:
    layout = TreeLayout([root], control)
    return Drawing(layout.width, layout.height, [*layout.branches, *(each.inset for each in layout.cards)])
